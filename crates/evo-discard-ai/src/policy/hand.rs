//! The cards in the hand, and the builds that they form.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;
use tiebreak_core::{Naming, Order, Tiebreak};

use crate::rules::{Action, Card, CardId, Row, Setup, Slot, Square, Stack};

/// A card in the hand.
#[derive(Clone, Copy)]
pub(crate) struct Held<'a> {
    pub slot: Slot,
    pub id: CardId,
    pub card: &'a Card,
}

impl Display for Held<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.card.name, self.slot)
    }
}

/// R8, weakest first. Identical cards tie, so the lower slot is used.
pub(crate) fn weakest<'a>() -> Tiebreak<Held<'a>, impl Order<Held<'a>>, impl Naming<Held<'a>>> {
    Tiebreak::<Held<'a>>::new("card value")
        .lowest("lower spawn cost", |held| held.card.cost)
        .lowest("less life + attack + defense", |held| held.card.value().figures)
        .lowest("lower family", |held| held.card.family.0)
        .lowest("earlier stage", |held| held.card.stage.0)
        .named(|held| *held)
}

/// One card, or consecutive stages, that can be played together.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub stack: Stack,
    pub top: Held<'a>,
    pub cost: u32,
    rear_only: bool,
}

impl Run<'_> {
    fn on_top_of(self, bottom: Held<'_>) -> Self {
        Self {
            stack: self.stack.on_top_of(bottom.slot),
            cost: self.cost + bottom.card.cost,
            rear_only: self.rear_only || bottom.card.rear_only,
            ..self
        }
    }

    pub fn len(&self) -> usize {
        self.stack.slots().len()
    }

    pub fn contains(&self, held: &Held<'_>) -> bool {
        self.stack.slots().contains(&held.slot)
    }

    /// R24: one rear-only card keeps the whole run off the front row.
    pub fn may_stand_on(&self, square: Square) -> bool {
        !self.rear_only || square.row() == Row::Back
    }

    pub fn play_on(&self, square: Square) -> Action {
        Action::Play { stack: self.stack, square }
    }
}

impl<'a> From<Held<'a>> for Run<'a> {
    fn from(top: Held<'a>) -> Self {
        Self { stack: top.slot.into(), top, cost: top.card.cost, rear_only: top.card.rear_only }
    }
}

impl Display for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.len() {
            1 => self.top.fmt(f),
            len => write!(f, "the {len}-card build of {}", self.top.card.name),
        }
    }
}

pub(crate) struct Hand<'a> {
    /// The filled slots, in order.
    held: ArrayVec<Held<'a>, 5>,
    setup: &'a Setup,
}

impl<'a> Hand<'a> {
    #[inline]
    pub fn of(setup: &'a Setup) -> Self {
        let mut held = ArrayVec::new();
        for slot in Slot::ALL {
            if let Some(id) = setup.hand[slot] {
                held.push(Held { slot, id, card: setup.cards.card(id) });
            }
        }
        Self { held, setup }
    }

    pub fn cards(&self) -> impl Iterator<Item = Held<'a>> {
        self.held.iter().copied()
    }

    /// The copy of a card that is in the lowest slot.
    #[inline]
    pub fn find(&self, id: CardId) -> Option<Held<'a>> {
        let slot = Slot::ALL.into_iter().find(|&slot| self.setup.hand[slot] == Some(id))?;
        Some(Held { slot, id, card: self.setup.cards.card(id) })
    }

    pub fn is_full(&self) -> bool {
        self.held.is_full()
    }

    /// R16.
    pub fn has_merlin(&self) -> bool {
        self.cards().any(|held| held.card.always_build)
    }

    /// The card in the hand that this one evolves.
    #[inline]
    fn below(&self, held: Held<'a>) -> Option<Held<'a>> {
        self.find(self.setup.cards.previous_stage(held.id)?)
    }

    /// The runs that end in a card: the card alone, and then ever longer ones.
    pub fn runs_up_to(&self, top: Held<'a>) -> impl Iterator<Item = Run<'a>> {
        let lengthen = |&(run, bottom): &(Run<'a>, _)| {
            self.below(bottom).map(|below| (run.on_top_of(below), below))
        };
        std::iter::successors(Some((top.into(), top)), lengthen).map(|(run, _)| run)
    }

    /// Each `always_build` card alone (R16), and the longest runs of two or more cards that end in
    /// a sergeant or captain (R20).
    pub fn builds(&self) -> Builds<'a> {
        let mut builds = Builds::new();
        for top in self.cards().filter(|held| held.card.is_strong() || held.card.always_build) {
            if top.card.always_build {
                builds.push(top.into());
            }
            if self.below(top).is_some() && self.ends_build(top) {
                builds.extend(self.runs_up_to(top).last());
            }
        }
        builds
    }

    /// Whether it is the lowest copy of a strong card, and no longer run has a strong top.
    fn ends_build(&self, top: Held<'a>) -> bool {
        let above = |held: &Held<'a>| self.find(self.setup.cards.next_stage(held.id)?);
        let upwards = std::iter::successors(self.find(top.id), above);
        upwards.filter(|held| held.card.is_strong()).last().is_some_and(|end| end.slot == top.slot)
    }
}

/// Five cards make at most five builds of one card and two longer ones.
pub(crate) type Builds<'a> = ArrayVec<Run<'a>, 7>;
