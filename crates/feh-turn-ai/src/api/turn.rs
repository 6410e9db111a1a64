//! `turn`: the enemy phase, after the player's moves if there are any.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, ReadError, Trace};
use tiebreak_support::names::Printable;

use super::picture::roster;
use super::story::{Story, UnitAfter};
use super::svg::Picture;
use super::words::Caveat;
use crate::analysis::{SlotOrderError, SlotOutcome};
use crate::formats::Move;
use crate::policy::EnemyPhase;
use crate::rules::{Battle, Board, Team, UnitId};

/// How many outcomes the text shows of all slot orders.
const OUTCOMES_SHOWN: usize = 20;

/// The options of [`turn`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TurnRequest {
    /// The player's moves, which are played first.
    pub moves: Option<Vec<Move>>,
    /// Also lists the distinct outcomes over all slot orders.
    pub any_slot_order: bool,
    /// Adds the reasons.
    pub explain: bool,
}

impl TurnRequest {
    /// The side that is to act on a board that does not say.
    pub const fn phase(&self) -> Team {
        if self.moves.is_some() { Team::Player } else { Team::Enemy }
    }
}

/// Why [`turn`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum TurnError {
    /// The player has no unit, as on most of the game's maps until a team is placed.
    #[error("the player has no units; a map may need `--team FILE`")]
    NoTeam,
    /// There are moves, but the player's phase is over.
    #[error("phase: `--moves` needs a board in the player's phase")]
    NotPlayersPhase,
    /// The move at this place cannot be played.
    #[error(transparent)]
    BadMove(ReadError),
    /// The slot orders were not all tried.
    #[error(transparent)]
    SlotOrders(#[from] SlotOrderError),
}

/// One turn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TurnAnswer {
    /// What the enemy does, in order.
    pub actions: Vec<Move>,
    /// The units at the end of the enemy phase.
    pub units: Vec<UnitAfter>,
    /// The map then.
    pub map: Vec<String>,
    /// What the player did first, if the board was in the player's phase.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Vec<Move>>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// How many slot orders there are, if all were tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<u32>,
    /// Their distinct outcomes, the commonest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<Vec<OrderOutcome>>,
    /// What the answer leaves out of the real battle.
    pub unmodelled: Vec<String>,
    #[serde(skip)]
    story: Story,
}

/// One way in which the enemy phase can end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OrderOutcome {
    /// What the enemy does under `order`.
    pub actions: Vec<Move>,
    /// The units afterwards.
    pub units: Vec<UnitAfter>,
    /// The map afterwards.
    pub map: Vec<String>,
    /// How many orders end so.
    pub orders: u32,
    /// The first of them, from the lowest slot up.
    pub order: Vec<String>,
    #[serde(skip)]
    ids: Vec<UnitId>,
}

/// Plays the enemy phase. Only `any_slot_order` spends the budget: one unit for each order.
///
/// ```
/// use feh_turn_ai::{Battle, Budget, api};
///
/// let battle = Battle::from_json(r#"{"map": ["...."], "units": [
///     {"team": "enemy", "pos": [0, 0], "weapon": "axe", "hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20},
///     {"team": "player", "pos": [3, 0], "weapon": "axe", "hp": 40, "atk": 45, "spd": 20, "def": 20, "res": 20}
/// ]}"#)?;
/// let answer = api::turn(&battle, &api::TurnRequest::default(), &mut Budget::unlimited())?;
/// assert_eq!(answer.actions[0].target.as_deref(), Some("p1"));
/// assert!(answer.to_string().contains("e1 moves to [2, 0] and attacks p1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails if the player has no unit, on a move that is not legal, and when the slot orders are too many.
pub fn turn(
    battle: &Battle,
    request: &TurnRequest,
    budget: &mut Budget<'_>,
) -> Result<TurnAnswer, TurnError> {
    let board = battle.board();
    if board.units().all(|unit| unit.team() == Team::Enemy) {
        return Err(TurnError::NoTeam);
    }
    let player = match &request.moves {
        Some(_) if board.phase() == Team::Enemy => return Err(TurnError::NotPlayersPhase),
        Some(moves) => Move::check_all(moves, board).map_err(TurnError::BadMove)?,
        None => Vec::new(),
    };
    let story = Story::new(&board, player);
    let outcomes = request.any_slot_order.then(|| outcomes(&story, budget)).transpose()?;
    let story = story.with_enemy_phase(request.explain);
    let mut explanation = request.explain.then(Explanation::new);
    story
        .reasons
        .iter()
        .flat_map(Explanation::reasons)
        .for_each(|it| explanation.record(it.clone()));
    let last = story.last.board();
    Ok(TurnAnswer {
        actions: story.enemy_moves(),
        units: UnitAfter::all(&last),
        map: last.rows(),
        player: (board.phase() == Team::Player).then(|| story.player_moves()),
        explanation,
        orders: outcomes.as_ref().map(|outcomes| outcomes.iter().map(|it| it.orders).sum()),
        outcomes,
        unmodelled: super::unmodelled(battle),
        story,
    })
}

/// The board as the enemy phase starts, after a story that ends before it.
fn middle(story: &Story) -> Board<'_> {
    *EnemyPhase::new(story.last.board()).board()
}

fn outcomes(story: &Story, budget: &mut Budget<'_>) -> Result<Vec<OrderOutcome>, SlotOrderError> {
    let board = middle(story);
    let named = |SlotOutcome { orders, order, outcome }| OrderOutcome {
        actions: outcome.actions().iter().map(|&action| Move::of(&board, action)).collect(),
        units: UnitAfter::all(&outcome.board),
        map: outcome.board.rows(),
        orders,
        order: order.iter().map(|&unit| board.name(unit).to_owned()).collect(),
        ids: order,
    };
    Ok(board.outcomes_by_slot_order(budget)?.into_iter().map(named).collect())
}

impl TurnAnswer {
    /// The board at the start of the next turn.
    pub fn next_turn(&self) -> Board<'_> {
        self.story.next()
    }

    /// A picture of the turn.
    pub fn svg(&self) -> String {
        let (first, steps) = (&self.story.first.board(), &self.story.steps());
        Picture { first, side: Team::Enemy, steps }.to_string()
    }

    fn show_outcomes(&self, outcomes: &[OrderOutcome], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, total) = (outcomes.len(), self.orders.unwrap_or(0));
        writeln!(f, "{count} distinct outcome(s) over {total} slot orders")?;
        let moves = Story::new(&self.story.first.board(), self.story.player.clone());
        for (number, it) in (1..).zip(outcomes).take(OUTCOMES_SHOWN) {
            let order = it.order.join(", ");
            writeln!(
                f,
                "\nOutcome {number}: {} order(s), such as {}",
                it.orders,
                Printable(&order)
            )?;
            let story = Story::new(&middle(&moves).with_slot_order(&it.ids), Vec::new());
            fmt::Display::fmt(&story.with_enemy_phase(self.explanation.is_some()), f)?;
        }
        if count > OUTCOMES_SHOWN {
            writeln!(f, "\nThese are the {OUTCOMES_SHOWN} commonest; `--json` lists them all")?;
        }
        Ok(())
    }
}

impl fmt::Display for TurnAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", roster(&self.story.first.board()))?;
        match &self.outcomes {
            Some(outcomes) => self.show_outcomes(outcomes, f)?,
            None => self.story.fmt(f)?,
        }
        Caveat(&self.unmodelled).fmt(f)
    }
}
