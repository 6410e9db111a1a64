//! The cards in the hand, and the builds that they form.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;
use tiebreak_core::{Naming, Order, Tiebreak};

use crate::rules::{Action, AnySetup, Card, CardId, MAX_SLOTS, Slot, Square, Stack};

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
    pub rear_only: bool,
}

impl<'a> Run<'a> {
    /// The run with one more card on top.
    #[inline]
    pub fn beneath(self, top: Held<'a>) -> Self {
        let (cost, rear_only) = (self.cost + top.card.cost, self.rear_only || top.card.rear_only);
        Self { stack: self.stack.beneath(top.slot), top, cost, rear_only }
    }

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
    held: ArrayVec<Held<'a>, MAX_SLOTS>,
    /// A Bloom filter of their ids: most cards that are looked for are not there.
    filter: u64,
    setup: &'a AnySetup,
}

fn bit(id: CardId) -> u64 {
    1 << (id.index() % 64)
}

impl<'a> Hand<'a> {
    /// A hand that is yet to be [filled](Self::fill) where it stands, since moving it is slow.
    #[inline]
    pub(super) fn empty(setup: &'a AnySetup) -> Self {
        Self { held: ArrayVec::new(), filter: 0, setup }
    }

    #[inline]
    pub(super) fn fill(&mut self) {
        let (hand, cards) = (&self.setup.hand, self.setup.cards.cards());
        for (slot, id) in self.setup.rules.slots().zip(hand) {
            if let Some(id) = *id {
                self.held.push(Held { slot, id, card: &cards[id.index()] });
                self.filter |= bit(id);
            }
        }
    }

    #[inline]
    pub fn cards(&self) -> impl Iterator<Item = Held<'a>> {
        self.held.iter().copied()
    }

    /// The copy of a card that is in the lowest slot.
    #[inline]
    pub fn find(&self, id: CardId) -> Option<Held<'a>> {
        if self.may_hold(id) { self.cards().find(|held| held.id == id) } else { None }
    }

    #[inline]
    pub fn may_hold(&self, id: CardId) -> bool {
        self.filter & bit(id) != 0
    }

    pub fn is_full(&self) -> bool {
        self.held.len() == self.setup.rules.hand_slots as usize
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

    /// The longest run that ends in a card.
    pub fn longest_run(&self, top: Held<'a>) -> Run<'a> {
        let (mut run, mut bottom) = (Run::from(top), top);
        while let Some(below) = self.below(bottom) {
            (run, bottom) = (run.on_top_of(below), below);
        }
        run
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
                builds.push(self.longest_run(top));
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

/// Each card can be a build by itself, and every second one can end a longer one.
pub(crate) type Builds<'a> = ArrayVec<Run<'a>, { MAX_SLOTS + MAX_SLOTS / 2 }>;
