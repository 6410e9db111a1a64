//! Our own game: the deal, the end of a turn and the end of the game. None of it is from the post.

use std::cmp::Ordering;

use tiebreak_core::{Chance, Seeded, Trace};

use super::combat::{Combat, Damage};
use super::{Action, AnySetup, ArenaSetup, IllegalAction, Position, Slot};

/// One of the two players of a game, in the order that they were named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Seat {
    /// The player named first, who moves first in the even games of a batch.
    A,
    /// The player named second.
    B,
}

impl Seat {
    /// The opponent's seat.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// That player took all of the other's life, or had more at the turn limit.
    Win(Seat),
    /// Both had the same life at the turn limit.
    Draw,
}

impl Outcome {
    /// Who won, unless it was a draw.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw => None,
        }
    }
}

/// All that one player has.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    /// It is up to date at the start and the end of every turn.
    view: Position,
    /// Each draw takes a random card, so the pile has no order that `view` could give away.
    shuffler: Seeded,
}

impl Side {
    /// A side from a sound setup, which first draws so many cards.
    pub fn new(setup: AnySetup, draws: u32, shuffler: Seeded) -> Self {
        let mut side = Self { view: Position(setup), shuffler };
        for _ in 0..draws {
            side.draw();
        }
        side
    }

    /// Draws into the lowest open slot, if there is one and a card is left.
    fn draw(&mut self) -> Option<Slot> {
        let AnySetup { hand, draw_pile, latest_draw, rules, .. } = &mut self.view.0;
        let slot = rules.slots().find(|&slot| hand[slot].is_none())?;
        let pile = draw_pile.as_mut().filter(|pile| !pile.is_empty())?;
        let index = self.shuffler.below("draw", u32::try_from(pile.len()).ok()?);
        hand[slot] = Some(pile.swap_remove(index as usize));
        *latest_draw = Some(slot);
        *latest_draw
    }

    /// Takes note of what anybody can see of the other side's hand and points.
    #[inline]
    fn observe(&mut self, other: &Self) {
        let (own, other) = (&mut self.view.0, &other.view.0);
        own.enemy_spawn_points = Some(other.spawn_points);
        own.enemy_hand_size = Some(other.hand.iter().map(|id| u32::from(id.is_some())).sum());
    }
}

/// The whole state of a game.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    sides: [Side; 2],
    mover: Seat,
    /// By both players together.
    turns_ended: u32,
    outcome: Option<Outcome>,
}

impl Table {
    /// Seats two sides, the first of which is to move.
    pub fn new([mut first, mut second]: [Side; 2], mover: Seat) -> Self {
        first.observe(&second);
        second.observe(&first);
        let sides = if mover == Seat::A { [first, second] } else { [second, first] };
        Self { sides, mover, turns_ended: 0, outcome: None }
    }

    /// Deals from a checked setup. The cards go with the order of play, whoever is `first`.
    pub fn deal(setup: &ArenaSetup, first: Seat, dealer: &mut Seeded) -> Self {
        let start = setup.start();
        let mut side =
            |start| Side::new(start, setup.rules.hand_slots, Seeded::new(dealer.next_u64()));
        Self::new([side(start.clone()), side(start)], first)
    }

    pub fn mover(&self) -> Seat {
        self.mover
    }

    pub fn view(&self, seat: Seat) -> &Position {
        &self.sides[seat as usize].view
    }

    pub fn position(&self) -> &Position {
        self.view(self.mover)
    }

    pub fn life(&self, seat: Seat) -> u32 {
        self.view(seat).0.life
    }

    /// The number of the mover's own turn, from 1.
    pub fn turn(&self) -> u32 {
        self.turns_ended / 2 + 1
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Takes the mover's action, and remembers for its next one whether it `waits_for_build`.
    pub fn apply(
        &mut self,
        action: Action,
        waits_for_build: bool,
        damage: Option<Damage<'_>>,
        trace: &mut impl Trace,
    ) -> Result<(), IllegalAction> {
        if self.outcome.is_some() {
            return Err(IllegalAction::GameOver);
        }
        let view = &mut self.sides[self.mover as usize].view;
        view.move_cards(action)?;
        view.0.build_in_progress = waits_for_build;
        if matches!(action, Action::Spacebar) {
            self.end_turn(damage, trace);
        }
        Ok(())
    }

    fn end_turn(&mut self, damage: Option<Damage<'_>>, trace: &mut impl Trace) {
        let [a, b] = &mut self.sides;
        let (mover, waiter) = if self.mover == Seat::A { (a, b) } else { (b, a) };
        let (own, enemy) = (&mut mover.view.0, &mut waiter.view.0);
        let combat = Combat { cards: &own.cards, rules: &own.rules, custom: damage };
        let unblocked = combat.strike(&mut own.board, &mut own.enemy_board, trace);
        own.enemy_life = own.enemy_life.saturating_sub(unblocked);
        enemy.life = own.enemy_life;
        enemy.board = own.enemy_board;
        enemy.enemy_board = own.board;
        if enemy.life == 0 {
            self.outcome = Some(Outcome::Win(self.mover));
            return;
        }
        own.spawn_points = own.points_after(1);
        own.turns_left = own.turns_left.map(|turns| turns.saturating_sub(1));
        let is_over = enemy.turns_left == Some(0);
        for _ in 0..own.cards_per_turn {
            if let Some(card) = mover.draw().and_then(|slot| mover.view.held(slot)) {
                trace.note("draw", &card.name);
            }
        }
        waiter.observe(mover);
        if is_over {
            self.outcome = Some(match self.life(Seat::A).cmp(&self.life(Seat::B)) {
                Ordering::Greater => Outcome::Win(Seat::A),
                Ordering::Less => Outcome::Win(Seat::B),
                Ordering::Equal => Outcome::Draw,
            });
            return;
        }
        self.turns_ended += 1;
        self.mover = self.mover.other();
    }
}
