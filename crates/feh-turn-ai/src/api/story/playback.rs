//! A turn action by action, for a program that lets a person play it or step through it.

use serde::Serialize;
use tiebreak_core::{Explanation, ReadError};

use super::{Step, Story};
use crate::api::words::sentence;
use crate::api::{SolveAnswer, View};
use crate::formats::Move;
use crate::rules::{Battle, GameCombat, Team};

/// A move, and what comes of it in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Described {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// Who does what, and who is hurt or moved by it.
    pub sentence: String,
}

/// A move, and the board after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// The move.
    #[serde(flatten)]
    pub described: Described,
    /// For an enemy's move, why the AI chose it.
    pub reasons: Explanation,
    /// The board after it.
    pub view: View,
}

/// The player's phase so far.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The moves made.
    pub played: Vec<Described>,
    /// The board after them.
    pub view: View,
    /// Every move that the player may make next.
    pub options: Vec<Described>,
    /// The same board, to ask other verbs about.
    #[serde(skip)]
    pub battle: Battle,
}

/// The enemy phase that follows the player's moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Playback {
    /// One for each action of an enemy.
    pub frames: Vec<Frame>,
    /// Who has won by the end of it.
    pub winner: Option<Team>,
    /// The start of the player's next turn.
    #[serde(skip)]
    pub next: Battle,
}

/// Makes the player's moves so far, and lists those that can follow.
///
/// ```
/// use feh_turn_ai::{Battle, api};
///
/// let battle = Battle::from_json(
///     r#"{"map": ["..."], "phase": "player", "units": [
///     {"team": "player", "pos": [0, 0], "weapon": "sword", "hp": 9, "atk": 9, "spd": 1, "def": 1, "res": 1},
///     {"team": "enemy", "pos": [2, 0], "weapon": "axe", "hp": 1, "atk": 1, "spd": 1, "def": 1, "res": 1}]}"#,
/// )?;
/// let options = api::standing(&battle, &[])?.options;
/// assert!(options.iter().any(|option| option.sentence.ends_with("e1 falls")));
/// # Ok::<(), feh_turn_ai::ReadError>(())
/// ```
///
/// # Errors
///
/// Names the move that is illegal.
pub fn standing(battle: &Battle, moves: &[Move]) -> Result<Standing, ReadError> {
    let story = after_moves(battle, moves)?;
    // A battle that is saved loses a pending Canto, so the last step's own board is used.
    let steps = story.steps();
    let board = steps.last().map_or(battle.board(), |&(.., after)| after);
    let option = |action| {
        let mut after = board;
        after.apply(action, &GameCombat);
        Described::of(&(board, action, after))
    };
    let can_move = board.phase() == Team::Player && board.winner().is_none();
    Ok(Standing {
        played: steps.iter().map(Described::of).collect(),
        view: View::of(&board),
        options: board.legal_actions().into_iter().filter(|_| can_move).map(option).collect(),
        battle: board.to_battle(),
    })
}

/// Plays the enemy phase as [`turn`](crate::api::turn) does, and keeps the board after each action.
///
/// ```
/// use feh_turn_ai::{Battle, Team, api};
///
/// let battle = Battle::from_json(
///     r#"{"map": ["..."], "units": [
///     {"team": "player", "pos": [0, 0], "weapon": "sword", "hp": 1, "atk": 1, "spd": 1, "def": 1, "res": 1},
///     {"team": "enemy", "pos": [2, 0], "weapon": "lance", "hp": 9, "atk": 9, "spd": 1, "def": 1, "res": 1}]}"#,
/// )?;
/// let playback = api::playback(&battle, &[])?;
/// assert_eq!((playback.frames.len(), playback.winner), (1, Some(Team::Enemy)));
/// # Ok::<(), feh_turn_ai::ReadError>(())
/// ```
///
/// # Errors
///
/// Names the move that is illegal.
pub fn playback(battle: &Battle, moves: &[Move]) -> Result<Playback, ReadError> {
    let story = after_moves(battle, moves)?.with_enemy_phase(true);
    Ok(Playback {
        frames: story.frames().split_off(story.player.len()),
        winner: story.last.board().winner(),
        next: story.next().to_battle(),
    })
}

impl SolveAnswer {
    /// The solution of `battle`, with the board after each action of either side.
    ///
    /// # Errors
    ///
    /// Fails if the answer is that of another battle.
    pub fn frames(&self, battle: &Battle) -> Result<Vec<Frame>, ReadError> {
        let (mut battle, mut frames) = (battle.clone(), Vec::new());
        for turn in &self.turns {
            let story = after_moves(&battle, &turn.player)?.with_enemy_phase(true);
            // The last turn may end before the enemy's phase.
            frames.extend(story.frames().into_iter().take(story.player.len() + turn.enemy.len()));
            battle = story.next().to_battle();
        }
        Ok(frames)
    }
}

fn after_moves(battle: &Battle, moves: &[Move]) -> Result<Story, ReadError> {
    let board = battle.board();
    if board.phase() == Team::Enemy && !moves.is_empty() {
        return Err(ReadError::at("phase", "moves need a board in the player's phase"));
    }
    Ok(Story::new(&board, Move::check_all(moves, board)?))
}

impl Described {
    fn of((before, action, after): &Step<'_>) -> Self {
        Self { action: Move::of(before, *action), sentence: sentence(before, *action, after) }
    }
}

impl Story {
    fn frames(&self) -> Vec<Frame> {
        let unexplained = self.player.iter().map(|_| Explanation::new());
        let frame = |(step, reasons): (&Step<'_>, _)| Frame {
            described: Described::of(step),
            reasons,
            view: View::of(&step.2),
        };
        self.steps().iter().zip(unexplained.chain(self.sentences.clone())).map(frame).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, api};

    const DUEL: &str = r#"{"map": ["......"], "phase": "player", "last_turn": 3, "units": [
        {"team": "player", "pos": [0, 0], "weapon": "sword", "hp": 40, "atk": 20, "spd": 1, "def": 5, "res": 1},
        {"team": "enemy", "pos": [5, 0], "weapon": "sword", "hp": 30, "atk": 10, "spd": 1, "def": 5, "res": 1}]}"#;

    #[test]
    fn every_option_can_be_played_and_its_playback_is_the_turn() {
        let battle = Battle::from_json(DUEL).unwrap();
        let options = standing(&battle, &[]).unwrap().options;
        assert_eq!(options.len(), 3);
        for option in options {
            let moves = vec![option.action];
            let after = standing(&battle, &moves).unwrap();
            assert!(after.options.is_empty() && after.played[0].sentence == option.sentence);

            let frames = playback(&battle, &moves).unwrap().frames;
            let request = api::TurnRequest { moves: Some(moves), ..Default::default() };
            let turn = api::turn(&battle, &request, &mut Budget::unlimited()).unwrap();
            let [Frame { described, view, reasons }] = &frames[..] else {
                panic!("one enemy acts")
            };
            assert_eq!(described.action, turn.actions[0]);
            assert!(
                view.units.iter().zip(&turn.units).all(|(a, b)| (a.pos, a.hp) == (b.pos, b.hp))
            );
            assert!(!reasons.reasons().is_empty());
        }
    }

    #[test]
    fn a_solution_ends_with_the_last_enemy_gone() {
        let battle = Battle::from_json(DUEL).unwrap();
        let answer = api::solve(&battle, &Default::default(), &mut Budget::unlimited()).unwrap();
        let frames = answer.frames(&battle).unwrap();
        let stands: Vec<_> = frames.iter().map(|it| it.view.units[1].pos.is_some()).collect();
        assert_eq!(stands.iter().position(|stands| !stands), Some(frames.len() - 1));
    }
}
