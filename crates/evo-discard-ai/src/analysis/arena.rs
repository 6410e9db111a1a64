//! Batches of games between two players.

use std::ops::Range;

use tiebreak_support::batch;

use super::balance::CardLog;
use super::tally::Firings;
use super::{Balance, Fault, Game, Strategy, Tally, faults};
use crate::rules::{Action, ArenaSetup, IllegalAction, Outcome, Seat, SetupError};

/// Our own game, with checked parameters: a bench on which to try players and cards.
///
/// ```
/// use evo_discard_ai::{Arena, ArenaSetup, Contender};
///
/// let mut setup = ArenaSetup::default();
/// setup.income = 5;
/// let tally = Arena::new(setup)?.simulate(&Contender::Tuned, &Contender::Spec, 1, 0..200)?;
/// assert!(tally.wins > tally.losses);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arena {
    setup: ArenaSetup,
}

/// A player chose an illegal action. No built-in player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("player {seat:?} broke the rules in game {game}: {broken}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Foul {
    /// The game's index.
    pub game: u64,
    /// The player at fault.
    pub seat: Seat,
    /// The rule that it broke.
    pub broken: IllegalAction,
}

impl Arena {
    /// Checks the parameters.
    ///
    /// # Errors
    ///
    /// Fails on a number out of range, or an empty card set.
    pub fn new(setup: ArenaSetup) -> Result<Self, SetupError> {
        setup.check()?;
        Ok(Self { setup })
    }

    /// The cards and parameters.
    pub fn setup(&self) -> &ArenaSetup {
        &self.setup
    }

    /// What is odd about the cards under these parameters, family by family.
    pub fn faults(&self) -> Vec<Fault> {
        faults::find(&self.setup)
    }

    /// Deals one game of a batch. Games 0 and 1 are one deal with the seats swapped, as are games
    /// 2 and 3, and so on.
    pub fn deal(&self, seed: u64, game: u64) -> Game {
        Game::deal(&self.setup, seed, game)
    }

    /// Plays a range of games between `a` and `b`. With the feature `rayon` it uses all threads
    /// of the current pool, which does not change the result.
    ///
    /// # Errors
    ///
    /// Gives the earliest game in which a player chose an illegal action.
    pub fn simulate(
        &self,
        a: &(impl Strategy + Sync),
        b: &(impl Strategy + Sync),
        seed: u64,
        games: Range<u64>,
    ) -> Result<Tally, Foul> {
        let play =
            |tally: &mut Tally, index| self.play((a, b), (seed, index), tally, |_, _| ()).map(drop);
        batch::try_tally(games, Tally::default, play, |tally, later| tally.merge(&later))
    }

    /// As [`simulate`](Self::simulate), and also follows every card.
    ///
    /// # Errors
    ///
    /// Gives the earliest game in which a player chose an illegal action.
    pub fn balance(
        &self,
        a: &(impl Strategy + Sync),
        b: &(impl Strategy + Sync),
        seed: u64,
        games: Range<u64>,
    ) -> Result<Balance, Foul> {
        let play = |balance: &mut Balance, index| {
            let mut log = CardLog::default();
            let note = |game: &Game, action| log.note(game, action);
            let (game, outcome) = self.play((a, b), (seed, index), &mut balance.tally, note)?;
            balance.add_game(&game, outcome, log);
            Ok(())
        };
        let empty = || Balance::new(self.setup.cards.cards().len());
        batch::try_tally(games, empty, play, |balance, later| balance.merge(&later))
    }

    /// Plays one game into the tally, showing `observe` each action before it is taken.
    fn play(
        &self,
        (a, b): (&impl Strategy, &impl Strategy),
        (seed, index): (u64, u64),
        tally: &mut Tally,
        mut observe: impl FnMut(&Game, Action),
    ) -> Result<(Game, Outcome), Foul> {
        let mut game = self.deal(seed, index);
        let mut firings = Firings::default();
        // Each action but spacebar takes a card from the hand, and the turns are limited.
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let seat = game.mover();
            let decision = match seat {
                Seat::A => game.ask(a, &mut ()),
                Seat::B => game.ask(b, &mut ()),
            };
            firings.count(seat, &decision);
            observe(&game, decision.action);
            game.apply(decision, &mut ()).map_err(|broken| Foul { game: index, seat, broken })?;
        };
        tally.add_game(&game, outcome, Game::first_mover(index), &firings);
        Ok((game, outcome))
    }
}
