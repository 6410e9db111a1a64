//! A game with its history.

use super::{Action, Foul, Game, Move};

/// A starting position and the legal actions that were taken from it.
///
/// ```
/// use hanabi_bot::{Game, Record, Rules, Setup, Tuned};
///
/// let mut record = Record::new(Game::seeded(Rules::new(Setup::new(3))?, 1, 0));
/// record.play_out(&Tuned)?;
/// assert!(record.game().view().is_over());
/// assert_eq!(record.truncated(0).game(), record.start());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::saved::SavedRecord", try_from = "super::saved::SavedRecord")
)]
pub struct Record {
    start: Game,
    actions: Vec<Action>,
    game: Game,
}

impl Record {
    /// A record with no actions yet.
    pub const fn new(start: Game) -> Self {
        Self { start, actions: Vec::new(), game: start }
    }

    /// The position before the first action.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// The position after the last action.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The actions so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// How many of them are turns, which abandoning the game is not.
    pub(crate) fn turn_count(&self) -> usize {
        self.actions.len() - usize::from(matches!(self.actions[..], [.., Action::Abandon { .. }]))
    }

    /// Each action with the position that it was taken in.
    pub fn turns(&self) -> impl Iterator<Item = (Game, Action)> {
        self.actions.iter().scan(self.start, |game, &action| {
            let before = *game;
            game.apply(action).ok().map(|()| (before, action))
        })
    }

    /// The record as it stood after at most so many actions.
    #[must_use]
    pub fn truncated(&self, actions: usize) -> Self {
        match self.turns().nth(actions) {
            Some((game, _)) => {
                Self { start: self.start, actions: self.actions[..actions].to_vec(), game }
            }
            None => self.clone(),
        }
    }

    /// Takes an action.
    ///
    /// # Errors
    ///
    /// Names the rule that the action breaks, and leaves the record as it was.
    pub fn push(&mut self, action: Action) -> Result<(), Foul> {
        let index = self.actions.len();
        self.game.apply(action).map_err(|broken| Foul::at(index, broken))?;
        self.actions.push(action);
        Ok(())
    }

    /// Takes the action that carries out a move, and returns it.
    ///
    /// # Errors
    ///
    /// Names the rule that the move breaks, and leaves the record as it was.
    pub fn push_move(&mut self, chosen: Move) -> Result<Action, Foul> {
        let index = self.actions.len();
        let action = self.game.action_for(chosen).map_err(|broken| Foul::at(index, broken))?;
        self.game.take(action);
        self.actions.push(action);
        Ok(action)
    }
}
