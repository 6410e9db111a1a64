//! The verb `solve`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation};
use tiebreak_support::show::Why;

use super::text::{self, Narrator};
use super::{Error, solver};
use crate::analysis::{Obstacle, ObstacleKind, Verdict};
use crate::formats::Replay;
use crate::rules::{Action, Foul};

/// The options of [`solve`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveRequest {
    /// Whether to find the best score, if the top one is out of reach.
    pub best_score: bool,
    /// Whether to keep the SAT solver out.
    pub no_sat: bool,
    /// Whether to give the reasons.
    pub explain: bool,
}

/// Whether the top score can be reached, with the order of the deck known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveAnswer {
    /// `None` when the budget ran out.
    pub winnable: Option<bool>,
    /// Why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The kind of that reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason_kind: Option<ObstacleKind>,
    /// The best score that was found, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_score: Option<u8>,
    /// Whether no game scores more than that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
    /// A game that reaches the top or the best score.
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
}

/// A whole game that branches off a recorded one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The game.
    pub game: Replay,
    /// Its link, if one can hold it, which opens where it branches off.
    pub link: Option<String>,
    /// How many actions the two games share.
    #[serde(skip)]
    pub first: usize,
}

impl Line {
    pub(super) fn new(mut game: Replay, actions: &[Action]) -> Result<Self, Foul> {
        let first = game.record().actions().len();
        actions.iter().try_for_each(|&action| game.push(action))?;
        Ok(Self { link: text::link(&game, first).ok(), game, first })
    }
}

/// Settles a game from where its record stops.
///
/// ```
/// use hanabi_bot::{Budget, Replay, api};
///
/// let game = Replay::from_site_seed("p2v0s251")?;
/// let answer = api::solve(&game, &api::SolveRequest::default(), &mut Budget::new(100_000))?;
/// assert_eq!(answer.winnable, Some(false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Would name an illegal action, which the solver's lines do not have.
pub fn solve(
    game: &Replay,
    request: &SolveRequest,
    budget: &mut Budget<'_>,
) -> Result<SolveAnswer, Error> {
    let (solver, position) = (solver(request.no_sat), game.record().game());
    let mut explanation = request.explain.then(Explanation::new);
    let verdict = solver.solve(position, budget, &mut explanation);
    let (best, actions) = match &verdict {
        Verdict::Winnable { actions } => {
            (Some((position.rules().variant().top_score(), true)), Some(actions.clone()))
        }
        _ if request.best_score => {
            let best = solver.best_score(position, budget);
            (Some((best.score, best.proved)), Some(best.actions))
        }
        _ => (None, None),
    };
    let (best_score, proved) = best.filter(|_| request.best_score).unzip();
    let obstacle = if let Verdict::Lost(obstacle) = &verdict { Some(obstacle) } else { None };
    Ok(SolveAnswer {
        winnable: verdict.is_winnable(),
        reason: obstacle.map(ToString::to_string),
        reason_kind: obstacle.map(Obstacle::kind),
        best_score,
        proved,
        line: actions.map(|actions| Line::new(game.clone(), &actions)).transpose()?,
        explanation,
        warnings: game.warnings().to_vec(),
        given: game.clone(),
    })
}

impl Display for SolveAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, first) = (self.given.record().game(), self.given.record().actions().len());
        let narrator = Narrator::new(self.line.as_ref().map_or(&self.given, |line| &line.game), f);
        writeln!(f, "{}", narrator.board(game))?;
        match (&self.reason, self.winnable) {
            (Some(reason), _) => writeln!(f, "Not winnable. The reason is {reason}.")?,
            (_, None) => writeln!(f, "{}", text::UNDECIDED)?,
            _ => writeln!(f, "Winnable: {} can be reached.", game.rules().variant().top_score())?,
        }
        if let Some((score, proved)) = self.best_score.zip(self.proved) {
            writeln!(f, "The best score is {}{score}.", if proved { "" } else { "at least " })?;
        }
        let rest = format!("{}\n{}", narrator.turns(first, &[]), narrator.link(first));
        write!(f, "\n{}\n{}", rest.trim_start_matches('\n'), Why(self.explanation.as_ref()))
    }
}
