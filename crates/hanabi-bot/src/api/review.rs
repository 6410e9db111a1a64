//! The verb `review`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation};
use tiebreak_support::show::Why;

use super::text::{self, Narrator};
use super::{Error, Line, solver};
use crate::analysis::{Review, TurningPoint};
use crate::formats::{Replay, SiteAction};
use crate::rules::{Action, View};

/// The options of [`review`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// Whether to keep the SAT solver out.
    pub no_sat: bool,
    /// Whether to give the reasons.
    pub explain: bool,
}

/// Where a game was lost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewAnswer {
    /// The recorded score.
    pub score: u8,
    /// Whether the deal could be won; `None` when the budget ran out first.
    pub winnable: Option<bool>,
    /// The index of the action after which the top score was out of reach.
    pub lost_at: Option<usize>,
    /// Whether the budget was enough.
    pub proved: bool,
    /// Why the top score is out of reach, at the deal or after that action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What is to be said of that action.
    #[serde(flatten)]
    pub blame: Option<Blame>,
    /// A perfect game from before that action, or from where the record stops.
    #[serde(flatten)]
    pub line: Option<Line>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What was read but not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    given: Replay,
    #[serde(skip)]
    review: Review,
}

/// The judgement on the action that lost a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blame {
    /// An action that would have kept it winnable.
    pub instead: Option<SiteAction>,
    /// Whether a better move would have avoided the loss.
    pub mistake: bool,
    /// The chances of a perfect game.
    pub chances: Odds,
}

/// Chances for a team that sees all hands but not the order of the pile.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// After the action.
    pub action: f64,
    /// After the best move.
    pub best: f64,
    /// Whether every order of the pile was counted.
    pub exact: bool,
}

/// Reviews a played game.
///
/// # Errors
///
/// Would name an illegal action, which the solver's lines do not have.
pub fn review(
    game: &Replay,
    request: &ReviewRequest,
    budget: &mut Budget<'_>,
) -> Result<ReviewAnswer, Error> {
    let mut explanation = request.explain.then(Explanation::new);
    let review = solver(request.no_sat).review(game.record(), budget, &mut explanation);
    let actions = game.record().actions();
    let turns = actions.len() - usize::from(matches!(actions, [.., Action::Abandon { .. }]));
    let (obstacle, point, line) = match &review {
        Review::Lost(point) => {
            (Some(&point.obstacle), Some(point), Some((point.index, &point.rescue)))
        }
        Review::NeverLost { rest } if !rest.is_empty() => (None, None, Some((turns, rest))),
        Review::Unwinnable(obstacle) => (Some(obstacle), None, None),
        _ => (None, None, None),
    };
    Ok(ReviewAnswer {
        score: game.record().game().view().score(),
        winnable: review.is_deal_winnable(),
        lost_at: point.map(|point| point.index),
        proved: !matches!(review, Review::Undecided { .. }),
        reason: obstacle.map(ToString::to_string),
        blame: point.map(|point| Blame {
            instead: point.rescue.first().map(|&action| action.into()),
            mistake: point.is_mistake,
            chances: Odds { action: point.chance, best: point.best_chance, exact: point.is_exact },
        }),
        line: line.map(|(first, rest)| Line::new(game.truncated(first), rest)).transpose()?,
        explanation,
        warnings: game.warnings().to_vec(),
        given: game.clone(),
        review,
    })
}

impl Display for ReviewAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let narrator = Narrator::new(&self.given, f);
        let finding = match &self.review {
            Review::Unwinnable(obstacle) => {
                format!("The deal was not winnable. The reason is {obstacle}.")
            }
            Review::NeverLost { rest } if rest.is_empty() => "Nothing was lost.".into(),
            Review::NeverLost { .. } => "It was still winnable where the record stops.".into(),
            Review::Lost(point) => self.turning_point(point, narrator),
            Review::Undecided { .. } => text::UNDECIDED.into(),
        };
        let link = match &self.line {
            Some(Line { game, first, .. }) => {
                format!("A perfect game from there:\n{}", Narrator::new(game, f).link(*first))
            }
            None => narrator.link(0),
        };
        let result = text::result(self.given.record().game().view());
        write!(f, "{result}\n{finding}\n\n{link}\n{}", Why(self.explanation.as_ref()))
    }
}

impl ReviewAnswer {
    fn turning_point(&self, point: &TurningPoint, narrator: Narrator<'_>) -> String {
        let before = self.given.record().truncated(point.index);
        let words =
            |action: Option<&Action>| action.map(|&action| narrator.action(before.game(), action));
        format!(
            "The deal was winnable, and was lost on turn {} (action {}):\n\n{}\n\
             {}. After that the obstacle is {}.\nIt stays winnable if {}.\n{}",
            point.index + 1,
            point.index,
            narrator.board(before.game()),
            words(self.given.record().actions().get(point.index)).unwrap_or_default(),
            point.obstacle,
            words(point.rescue.first()).unwrap_or_default(),
            verdict_on(before.game().view(), point)
        )
    }
}

fn verdict_on(view: &View, point: &TurningPoint) -> String {
    let method = if point.is_exact { "" } else { "about " };
    let [chance, best_chance] =
        [point.chance, point.best_chance].map(|share| format!("{method}{:.1}%", 100.0 * share));
    let best = view.ply_of(point.best).map(|ply| view.describe(ply)).unwrap_or_default();
    let seen = format!(
        "with all hands in sight but not the pile's order, its chance of a perfect game was {chance}"
    );
    match point.is_mistake {
        true if point.best_chance > point.chance => {
            format!("A mistake: {seen}, against {best_chance} for \"{best}\".")
        }
        true => "A mistake: it loses whatever the order of the pile.".into(),
        false => format!("Bad luck: {seen}, and no move was clearly better."),
    }
}
