//! Our own game: the deal, the end of a turn and the end of the game. None of it is from the post.

use std::cmp::Ordering;

use tiebreak_core::{Chance, Seeded, Trace};

use super::{Action, ArenaSetup, IllegalAction, Position, Setup, Slot, Square, Unit};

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
struct Side {
    /// Its boards are only up to date during this side's turn.
    view: Position,
    /// Each draw takes a random card, so the pile has no order that `view` could give away.
    shuffler: Seeded,
}

impl Side {
    fn dealt(setup: &ArenaSetup, shuffler: Seeded) -> Self {
        let copies = setup.copies as usize;
        let mut pile = Vec::with_capacity(setup.cards.cards().len() * copies);
        for id in setup.cards.ids() {
            pile.extend(std::iter::repeat_n(id, copies));
        }
        let view = Position(Setup {
            life: setup.life,
            spawn_points: setup.spawn_points,
            draw_pile: Some(pile),
            rules: setup.rules,
            ..Setup::new(&setup.cards)
        });
        let mut side = Self { view, shuffler };
        while side.draw().is_some() {}
        side
    }

    /// Draws into the lowest open slot, if there is one and a card is left.
    fn draw(&mut self) -> Option<Slot> {
        let Setup { hand, draw_pile, latest_draw, .. } = &mut self.view.0;
        let slot = Slot::ALL.into_iter().find(|&slot| hand[slot].is_none())?;
        let pile = draw_pile.as_mut().filter(|pile| !pile.is_empty())?;
        let index = self.shuffler.below("draw", u32::try_from(pile.len()).ok()?);
        hand[slot] = Some(pile.swap_remove(index as usize));
        *latest_draw = Some(slot);
        *latest_draw
    }
}

/// The whole state of a game.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    setup: ArenaSetup,
    sides: [Side; 2],
    mover: Seat,
    /// By both players together.
    turns_ended: u32,
    outcome: Option<Outcome>,
}

impl Table {
    /// Deals from a checked setup. The cards go with the order of play, whoever is `first`.
    pub fn deal(setup: &ArenaSetup, first: Seat, dealer: &mut Seeded) -> Self {
        let mut sides = [(); 2].map(|()| Side::dealt(setup, Seeded::new(dealer.next_u64())));
        sides.swap(0, first as usize);
        Self { setup: setup.clone(), sides, mover: first, turns_ended: 0, outcome: None }
    }

    pub fn mover(&self) -> Seat {
        self.mover
    }

    pub fn position(&self) -> &Position {
        &self.sides[self.mover as usize].view
    }

    pub fn life(&self, seat: Seat) -> u32 {
        self.sides[seat as usize].view.0.life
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
        trace: &mut impl Trace,
    ) -> Result<(), IllegalAction> {
        if self.outcome.is_some() {
            return Err(IllegalAction::GameOver);
        }
        let view = &mut self.sides[self.mover as usize].view;
        view.move_cards(action)?;
        view.0.build_in_progress = waits_for_build;
        if action == Action::Spacebar {
            self.end_turn(trace);
        }
        Ok(())
    }

    fn end_turn(&mut self, trace: &mut impl Trace) {
        let [a, b] = &mut self.sides;
        let (mover, waiter) = if self.mover == Seat::A { (a, b) } else { (b, a) };
        let enemy = &mut waiter.view.0;
        for square in Square::ALL {
            if mover.view.0.board[square].is_none() {
                continue;
            }
            enemy.life = enemy.life.saturating_sub(attack(&mut mover.view, square, trace));
            heal(&mut mover.view, square, trace);
        }
        if enemy.life == 0 {
            self.outcome = Some(Outcome::Win(self.mover));
            return;
        }
        let own = &mut mover.view.0;
        (enemy.board, enemy.enemy_board) = (own.enemy_board, own.board);
        own.spawn_points = self.setup.points_after(own.spawn_points, 1);
        for _ in 0..self.setup.cards_per_turn {
            if let Some(card) = mover.draw().and_then(|slot| mover.view.held(slot)) {
                trace.note("draw", &card.name);
            }
        }
        if self.turns_ended + 1 == 2 * self.setup.turn_limit {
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

/// Lets the card on a square hit all that it reaches. Returns what gets through to the player.
fn attack(view: &mut Position, from: Square, trace: &mut impl Trace) -> u32 {
    let mut unblocked = 0;
    for target in [from, from.beside()] {
        let Some(attacker) = view.own(from).filter(|own| own.reaches(target)) else { break };
        let name = &attacker.card.name;
        let Some(defender) = view.enemy(target) else {
            trace.note("attack", format_args!("{name} hits the player for {}", attacker.attack));
            unblocked += attacker.attack;
            continue;
        };
        let damage = view.0.rules.damage(&attacker, &defender);
        let life = defender.life.saturating_sub(damage);
        let (victim, fate) = (&defender.card.name, if life == 0 { ", which falls" } else { "" });
        trace.note("attack", format_args!("{name} deals {damage} to {victim}{fate}"));
        let square = &mut view.0.enemy_board[target];
        *square = square.filter(|_| life > 0).map(|unit| Unit { life: Some(life), ..unit });
    }
    unblocked
}

/// Lets the card on a square heal the other card of its row.
fn heal(view: &mut Position, from: Square, trace: &mut impl Trace) {
    let Some(healer) = view.own(from).filter(|own| own.card.heal > 0) else { return };
    let Some(patient) = view.own(from.beside()) else { return };
    let gain = healer.card.heal.min(patient.full_life.saturating_sub(patient.life));
    if gain > 0 {
        let life = Some(patient.life + gain);
        trace.note("heal", format_args!("{} gives {} {gain}", healer.card.name, patient.card.name));
        let square = &mut view.0.board[from.beside()];
        *square = square.map(|unit| Unit { life, ..unit });
    }
}
