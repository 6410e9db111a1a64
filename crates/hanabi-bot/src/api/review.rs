//! The verb `review`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation};
use tiebreak_support::show::Why;

use super::text::{self, Narrator};
use super::{Error, Line, solver};
use crate::analysis::{Cause, Judgement, Loss, Losses, Review};
use crate::formats::{Replay, SiteAction};
use crate::rules::{Action, Ending, Game};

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
    /// Whether that action plays or discards a card that no clue had touched.
    pub unclued: bool,
    /// If so, the latest earlier action of another player who saw the card and had a token.
    pub last_chance_to_clue: Option<usize>,
    /// The best score of the deal; `None` when the budget ran out first.
    pub best_score: Option<u8>,
    /// Every action that lowered the best score that can be reached with the deck known.
    pub losses: Vec<LostPoints>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What was read but not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    given: Replay,
    #[serde(skip)]
    found: Losses,
}

/// An action that cost points.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LostPoints {
    /// Its index.
    pub action: usize,
    /// The best score after it.
    pub best_score: u8,
    /// An action that would have kept the score.
    pub instead: Option<SiteAction>,
    /// Whether its cause is anything but luck.
    pub mistake: bool,
    /// Why it cost points.
    pub cause: Cause,
    /// Whether it plays or discards a card that no clue had touched.
    pub unclued: bool,
    /// If so, the latest earlier action of another player who saw the card and had a token.
    pub last_chance_to_clue: Option<usize>,
}

impl From<&Loss> for LostPoints {
    fn from(loss: &Loss) -> Self {
        Self {
            action: loss.index,
            best_score: loss.best_score,
            instead: loss.rescue.first().map(|&action| action.into()),
            mistake: loss.judgement.is_mistake(),
            cause: loss.judgement.cause,
            unclued: loss.is_unclued,
            last_chance_to_clue: loss.last_chance_to_clue,
        }
    }
}

/// The judgement on the action that lost a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blame {
    /// An action that would have kept it winnable.
    pub instead: Option<SiteAction>,
    /// Whether its cause is anything but luck.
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
/// ```
/// use hanabi_bot::{Budget, Replay, api};
///
/// let (deal, budget) = (Replay::from_site_seed("p3v0s1")?, &mut Budget::unlimited());
/// let played = api::play(&deal, &api::PlayRequest::default(), budget)?;
/// assert!(api::review(&played.game, &api::ReviewRequest::default(), budget)?.losses.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    let found = solver(request.no_sat).losses(game.record(), budget);
    let turns = game.record().turn_count();
    let (obstacle, point, line) = match &review {
        Review::Lost(point) => {
            (Some(&point.obstacle), Some(point), Some((point.index, &point.rescue)))
        }
        Review::NeverLost { rest } if !rest.is_empty() => (None, None, Some((turns, rest))),
        Review::Unwinnable(obstacle) => (Some(obstacle), None, None),
        _ => (None, None, None),
    };
    let first = found.losses.first().filter(|_| point.is_some());
    Ok(ReviewAnswer {
        score: game.record().game().view().score(),
        winnable: review.is_deal_winnable(),
        lost_at: point.map(|point| point.index),
        proved: found.proved,
        reason: obstacle.map(ToString::to_string),
        blame: point.map(|point| Blame {
            instead: point.rescue.first().map(|&action| action.into()),
            mistake: point.is_mistake,
            chances: Odds { action: point.chance, best: point.best_chance, exact: point.is_exact },
        }),
        line: line.map(|(first, rest)| Line::new(game.truncated(first), rest)).transpose()?,
        unclued: first.is_some_and(|loss| loss.is_unclued),
        last_chance_to_clue: first.and_then(|loss| loss.last_chance_to_clue),
        best_score: found.deal_score,
        losses: found.losses.iter().map(LostPoints::from).collect(),
        explanation,
        warnings: game.warnings().to_vec(),
        given: game.clone(),
        found,
    })
}

impl Display for ReviewAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.given.record().game().view();
        writeln!(f, "{}", text::result(end))?;
        match (self.winnable, &self.reason) {
            (Some(true), _) => writeln!(f, "The deal was winnable.")?,
            (Some(false), Some(reason)) => {
                writeln!(f, "The deal was not winnable. The reason is {reason}.")?;
                self.best_score
                    .iter()
                    .try_for_each(|best| writeln!(f, "Its best score was {best}."))?;
            }
            _ => {}
        }
        self.found.losses.iter().try_for_each(|loss| self.write_loss(loss, f))?;
        if !self.proved {
            writeln!(f, "\n{}", text::UNDECIDED)?;
        } else if self.losses.is_empty() {
            let is_cut_short = end.ending().is_none_or(|ending| ending == Ending::Abandoned);
            writeln!(
                f,
                "No action lost a point{}.",
                if is_cut_short { " up to where the record stops" } else { "" }
            )?;
        }
        match &self.line {
            Some(Line { game, first, .. }) => {
                writeln!(
                    f,
                    "\nA perfect game from turn {} on:\n{}",
                    first + 1,
                    Narrator::new(game, f).link(*first)
                )?;
            }
            None => writeln!(f, "\n{}", Narrator::new(&self.given, f).link(0))?,
        }
        Why(self.explanation.as_ref()).fmt(f)
    }
}

impl ReviewAnswer {
    fn write_loss(&self, loss: &Loss, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (narrator, record) = (Narrator::new(&self.given, f), self.given.record());
        let &Loss { index, score_before, best_score, .. } = loss;
        let before = |index| *record.truncated(index).game();
        let (game, turn) = (before(index), index + 1);
        let words = |action: Action| narrator.action(&game, action);
        writeln!(
            f,
            "\nTurn {turn} (action {index}): the best score falls from {score_before} to {best_score}."
        )?;
        writeln!(f, "{}{}.", narrator.board(&game), words(record.actions()[index]))?;
        if let Some(reason) = self.reason.as_ref().filter(|_| self.lost_at == Some(index)) {
            writeln!(f, "After that the obstacle is {reason}.")?;
        }
        if loss.is_unclued {
            write!(
                f,
                "No clue had touched that card, and {} could not see it. ",
                narrator.name(game.view().to_move())
            )?;
            match loss.last_chance_to_clue {
                Some(chance) => {
                    let name = narrator.name(before(chance).view().to_move());
                    writeln!(
                        f,
                        "The last chance to clue it was {name}'s, on turn {}.",
                        chance + 1
                    )?;
                }
                None => writeln!(f, "Nobody had a chance to clue it.")?,
            }
        }
        if let Some(&instead) = loss.rescue.first() {
            writeln!(f, "{score_before} stays within reach if {}.", words(instead))?;
        }
        writeln!(f, "{}", verdict_on(&game, loss))
    }
}

/// A player sees no card of their own, so a fault is always the team's.
fn verdict_on(game: &Game, loss: &Loss) -> String {
    let Judgement { cause, worth, best, best_worth, is_exact } = loss.judgement;
    let method = if is_exact { "" } else { "about " };
    let is_chance = loss.score_before == game.rules().variant().top_score();
    let [worth, best_worth] = [worth, best_worth].map(|worth| match is_chance {
        true => format!("{method}{:.1}%", 100.0 * worth),
        false => format!("{method}{worth:.2}"),
    });
    let figure = if is_chance { "chance of a perfect game" } else { "mean score" };
    let seen =
        format!("with all hands in sight but not the pile's order, its {figure} was {worth}");
    let fault = match cause {
        Cause::Luck => return format!("Bad luck: {seen}, and no move was clearly better."),
        Cause::Misplay => "the card could not be played".into(),
        Cause::EveryOrder => "it costs points whatever the order of the pile".into(),
        Cause::KeptTrash => {
            "that hand held a useless card, and discarding it draws the same one".into()
        }
        Cause::WorseOdds => {
            format!("{seen}, against {best_worth} for \"{}\"", game.view().describe(best))
        }
    };
    format!("The team could have avoided this: {fault}.")
}
