//! `solve`: player moves that win, or that lose nobody.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation};
use tiebreak_support::show::Why;

use super::picture::{roster, roster_of};
use super::story::{Story, UnitAfter};
use super::words::Caveat;
use crate::analysis::{Goal, Turn, Verdict};
use crate::formats::Move;
use crate::rules::{Battle, Board, Team};

/// For a board that has no limit of its own.
const DEFAULT_TURNS: u8 = 5;

/// The options of [`solve`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveRequest {
    /// The turns allowed, the present one included. Left out, it is the map's limit or else 5;
    /// with `survive`, 1.
    pub turns: Option<u8>,
    /// Looks for turns after which nobody has fallen, not for a win.
    pub survive: bool,
    /// Adds the reasons of the search and of the enemy's actions.
    pub explain: bool,
}

impl SolveRequest {
    /// The side that is to act on a board that does not say.
    pub const PHASE: Team = Team::Player;
    /// The most that `turns` may be.
    pub const MAX_TURNS: u8 = 20;

    fn goal(&self, board: &Board<'_>) -> Result<Goal, SolveError> {
        let win =
            |turns| Goal::Win { turns, last_enemy_phase: board.battle.setup.last_enemy_phase };
        Ok(match self.turns {
            Some(turns) if !(1..=Self::MAX_TURNS).contains(&turns) => {
                return Err(SolveError::Turns(turns));
            }
            turns if self.survive => Goal::Survive { turns: turns.unwrap_or(1) },
            Some(turns) => win(turns),
            None => board.goal().unwrap_or(win(DEFAULT_TURNS)),
        })
    }
}

/// Why [`solve`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The player has no unit on the board.
    #[error("the player has no units; a map may need `--team FILE`")]
    NoTeam,
    /// The request allows so many turns, which is out of range.
    #[error("turns: expected a number from 1 to {max}, found {0}", max = SolveRequest::MAX_TURNS)]
    Turns(u8),
}

/// What a search has found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveAnswer {
    /// False only after a complete search with nothing unmodelled, and `None` if it is not known.
    pub solved: Option<bool>,
    /// The solution.
    pub turns: Vec<SolvedTurn>,
    /// The turns that were allowed.
    pub turn_limit: u8,
    /// The units of the budget that were spent.
    pub work: u64,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What the answer leaves out of the real battle.
    pub unmodelled: Vec<String>,
    #[serde(skip)]
    battle: Battle,
    #[serde(skip)]
    goal: Goal,
    #[serde(skip)]
    is_complete: bool,
}

/// One turn of a solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolvedTurn {
    /// Its number.
    pub turn: u8,
    /// The player's actions. The other units wait.
    pub player: Vec<Move>,
    /// The enemy's.
    pub enemy: Vec<Move>,
    /// The units afterwards.
    pub units: Vec<UnitAfter>,
    /// The map afterwards.
    pub map: Vec<String>,
    #[serde(skip)]
    story: Story,
}

/// Searches the player's moves, as [`Board::solve`] does. The command line's budget is
/// [`Board::DEFAULT_BUDGET`].
///
/// ```
/// use feh_turn_ai::{Battle, Budget, api};
///
/// let battle = Battle::from_json(r#"{"map": ["...."], "units": [
///     {"team": "enemy", "pos": [0, 0], "weapon": "axe", "hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20},
///     {"team": "player", "pos": [3, 0], "weapon": "axe", "hp": 40, "atk": 45, "spd": 20, "def": 20, "res": 20}
/// ]}"#)?;
/// let answer = api::solve(&battle, &api::SolveRequest::default(), &mut Budget::new(10_000))?;
/// assert_eq!(answer.solved, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails if the player has no unit, or the request allows too many turns.
pub fn solve(
    battle: &Battle,
    request: &SolveRequest,
    budget: &mut Budget<'_>,
) -> Result<SolveAnswer, SolveError> {
    let board = battle.board();
    if board.team(Team::Player).is_empty() {
        return Err(SolveError::NoTeam);
    }
    let (goal, spent) = (request.goal(&board)?, budget.spent());
    let mut explanation = request.explain.then(Explanation::new);
    let verdict = board.solve(goal, budget, &mut explanation);
    let is_complete = verdict == Verdict::Impossible;
    let (solved, turns) = match verdict {
        Verdict::Solved(turns) => (Some(true), turns),
        Verdict::Impossible => (battle.unmodelled().is_empty().then_some(false), Vec::new()),
        Verdict::Undecided => (None, Vec::new()),
    };
    Ok(SolveAnswer {
        solved,
        turns: replay(battle.clone(), goal, turns, request.explain),
        turn_limit: goal.turns(),
        work: budget.spent() - spent,
        explanation,
        unmodelled: super::unmodelled(battle),
        battle: battle.clone(),
        goal,
        is_complete,
    })
}

fn replay(mut battle: Battle, goal: Goal, turns: Vec<Turn>, explain: bool) -> Vec<SolvedTurn> {
    let play = |(turn, turns_left): (Turn, u8)| {
        let mut story = Story::new(&battle.board(), turn.player);
        if story.last.board().winner().is_none() && goal.has_enemy_phase(turns_left) {
            story = story.with_enemy_phase(explain);
        }
        battle = story.next().to_battle();
        let last = story.last.board();
        SolvedTurn {
            turn: last.turn(),
            player: story.player_moves(),
            enemy: story.enemy_moves(),
            units: UnitAfter::all(&last),
            map: last.rows(),
            story,
        }
    };
    turns.into_iter().zip((1..=goal.turns()).rev()).map(play).collect()
}

impl fmt::Display for SolveAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut known = self.battle.board().living();
        f.write_str(&roster(&self.battle.board()))?;
        for SolvedTurn { turn, story, .. } in &self.turns {
            let first = story.first.board();
            write!(f, "\nTurn {turn}\n{}", roster_of(&first, first.living() - known))?;
            story.fmt(f)?;
            known |= first.living();
        }
        let aim = match self.goal {
            Goal::Win { turns, .. } => format!("win within {turns} turn(s) with nobody lost"),
            Goal::Survive { turns } => format!("live through {turns} turn(s) with nobody lost"),
        };
        match self.solved {
            Some(true) => writeln!(f, "\nSolved: these moves {aim}."),
            Some(false) => writeln!(f, "\nNo solution: no moves {aim}."),
            None if self.is_complete => writeln!(
                f,
                "\nUndecided: by the rules that are modelled no moves {aim}, but the game may have a way that needs what is not."
            ),
            None => writeln!(
                f,
                "\nUndecided: the search found no moves that {aim} before it had to stop. \
                 `--budget` or `--time-limit` gives it more."
            ),
        }?;
        write!(f, "{}{}", Why(self.explanation.as_ref()), Caveat(&self.unmodelled))
    }
}
