//! One seeded game, a decision at a time.

use tiebreak_core::{Seeded, Trace};

use super::Strategy;
use crate::policy::Decision;
use crate::rules::{ArenaSetup, IllegalAction, Outcome, Position, Seat, Table};

/// A game under way: see [`Arena::deal`](super::Arena::deal).
///
/// ```
/// use evo_discard_ai::{Arena, Contender, Seat};
///
/// let arena = Arena::default();
/// let mut game = arena.deal(7, 0);
/// while game.outcome().is_none() {
///     let player = if game.mover() == Seat::A { Contender::Spec } else { Contender::Greedy };
///     let decision = game.ask(&player, &mut ());
///     game.apply(decision, &mut ())?;
/// }
/// assert!(game.turn() <= arena.setup().turn_limit);
/// # Ok::<(), evo_discard_ai::IllegalAction>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    table: Table,
    /// The players' randomness. The piles have their own, so no player can change the deal.
    chance: Seeded,
}

impl Game {
    pub(super) fn deal(setup: &ArenaSetup, seed: u64, index: u64) -> Self {
        let mut dealer = Seeded::for_game(seed, index / 2);
        let table = Table::deal(setup, Self::first_mover(index), &mut dealer);
        Self { table, chance: Seeded::for_game(dealer.next_u64(), index) }
    }

    pub(super) fn first_mover(index: u64) -> Seat {
        if index.is_multiple_of(2) { Seat::A } else { Seat::B }
    }

    /// Who is to act, or acted last if the game is over.
    pub fn mover(&self) -> Seat {
        self.table.mover()
    }

    /// What the mover sees.
    pub fn position(&self) -> &Position {
        self.table.position()
    }

    /// What a player saw when the latest turn began or ended; for the mover, what it sees now.
    pub(crate) fn view(&self, seat: Seat) -> &Position {
        self.table.view(seat)
    }

    /// Whether the game ran into the turn limit.
    pub fn has_stalled(&self) -> bool {
        self.outcome().is_some() && self.life(Seat::A).min(self.life(Seat::B)) > 0
    }

    /// The life that a player has left.
    pub fn life(&self, seat: Seat) -> u32 {
        self.table.life(seat)
    }

    /// Which of its own turns the mover is in, from 1.
    pub fn turn(&self) -> u32 {
        self.table.turn()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.table.outcome()
    }

    /// Asks a player what the mover should do.
    pub fn ask(&mut self, player: &impl Strategy, trace: &mut impl Trace) -> Decision {
        player.choose(self.table.position(), &mut self.chance, trace)
    }

    /// Carries out the mover's decision. The trace is told of attacks, healing and draws.
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, when the action is illegal or the game is over.
    pub fn apply(
        &mut self,
        decision: Decision,
        trace: &mut impl Trace,
    ) -> Result<(), IllegalAction> {
        self.table.apply(decision.action, decision.waits_for_build(), None, trace)
    }
}
