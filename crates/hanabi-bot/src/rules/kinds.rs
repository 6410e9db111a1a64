//! Cards as bits.
//!
//! Everything but input and output sees a card by its height on its stack, not by its printed
//! rank, so a reversed suit needs no special case. Bits run through the suits at each height:
//! the lowest bit of a set is its lowest card, and a shift moves every card up its stack.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{MAX_SUITS, RANKS};

/// A suit and a height. All copies of a card are of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind(u8);

impl Kind {
    #[inline]
    pub const fn new(suit: u8, height: u8) -> Self {
        Self((height - 1) * MAX_SUITS + suit)
    }

    #[inline]
    pub const fn suit(self) -> u8 {
        self.0 % MAX_SUITS
    }

    /// 1 for the card that starts a stack, 5 for the one that finishes it.
    #[inline]
    pub const fn height(self) -> u8 {
        self.0 / MAX_SUITS + 1
    }

    #[inline]
    pub const fn finishes_suit(self) -> bool {
        self.0 >= (RANKS - 1) * MAX_SUITS
    }

    #[inline]
    pub const fn alone(self) -> Kinds {
        Kinds(1 << self.0)
    }

    /// The lower cards of its suit.
    #[inline]
    pub const fn under(self) -> Kinds {
        Kinds(Kinds::of_suit(self.suit()).0 & (self.alone().0 - 1))
    }
}

/// A set of kinds. It iterates from low cards to high ones, and by suit within a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kinds(u32);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << (RANKS * MAX_SUITS)) - 1);

    #[inline]
    pub const fn of_height(height: u8) -> Self {
        Self(((1 << MAX_SUITS) - 1) << ((height - 1) * MAX_SUITS))
    }

    #[inline]
    pub const fn up_to_height(height: u8) -> Self {
        Self((1 << (height * MAX_SUITS)) - 1)
    }

    #[inline]
    pub const fn of_suit(suit: u8) -> Self {
        Self(0b000001_000001_000001_000001_000001 << suit)
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline]
    pub const fn contains(self, kind: Kind) -> bool {
        self.meets(kind.alone())
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline]
    pub const fn lowest(self) -> Option<Kind> {
        if self.is_empty() { None } else { Some(Kind(self.0.trailing_zeros() as u8)) }
    }

    #[inline]
    pub const fn highest(self) -> Option<Kind> {
        if self.is_empty() { None } else { Some(Kind(self.0.ilog2() as u8)) }
    }

    /// The member of a set that has exactly one.
    #[inline]
    pub const fn only(self) -> Option<Kind> {
        if self.has_several() { None } else { self.lowest() }
    }

    /// The cards that are played directly on these.
    #[inline]
    pub const fn successors(self) -> Self {
        Self(self.0 << MAX_SUITS & Self::ALL.0)
    }

    /// The cards that these are played directly on.
    #[inline]
    pub const fn predecessors(self) -> Self {
        Self(self.0 >> MAX_SUITS)
    }

    /// These cards and all higher ones of their suits.
    #[inline]
    pub const fn and_above(self) -> Self {
        let two = self.0 | self.0 << MAX_SUITS;
        let four = two | two << (2 * MAX_SUITS);
        Self((four | four << MAX_SUITS) & Self::ALL.0)
    }

    /// The same cards, with one suit counted from its other end.
    pub fn mirrored(self, suit: u8) -> Self {
        let cards = (self & Self::of_suit(suit)).into_iter();
        let mirrored: Self = cards.map(|card| Kind::new(suit, RANKS + 1 - card.height())).collect();
        mirrored | (self - Self::of_suit(suit))
    }

    /// Of the cards that the stacks still need, the next one of each suit.
    #[inline]
    pub const fn bottoms(self) -> Self {
        Self(self.0 & !self.successors().0)
    }
}

macro_rules! set_operators {
    ($($op:ident $method:ident, $assign:ident $assign_method:ident: |$a:ident, $b:ident| $bits:expr;)*) => {$(
        impl $op for Kinds {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $assign for Kinds {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    )*};
}

set_operators! {
    BitAnd bitand, BitAndAssign bitand_assign: |a, b| a & b;
    BitOr bitor, BitOrAssign bitor_assign: |a, b| a | b;
    Sub sub, SubAssign sub_assign: |a, b| a & !b;
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, |set, kind| set | kind.alone())
    }
}

impl IntoIterator for Kinds {
    type Item = Kind;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        Members(self)
    }
}

/// The kinds of a set.
#[derive(Clone, Debug)]
pub(crate) struct Members(Kinds);

impl Iterator for Members {
    type Item = Kind;

    #[inline]
    fn next(&mut self) -> Option<Kind> {
        let Self(Kinds(bits)) = self;
        let kind = Kinds(*bits).lowest()?;
        *bits &= *bits - 1;
        Some(kind)
    }
}

/// Cards with up to three copies of a kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bag {
    /// The kinds with at least one copy.
    pub any: Kinds,
    /// The kinds with at least two.
    pub twice: Kinds,
    /// The kinds with three.
    pub thrice: Kinds,
}

impl Bag {
    #[inline]
    pub fn add(&mut self, kind: Kind) {
        self.thrice |= self.twice & kind.alone();
        self.twice |= self.any & kind.alone();
        self.any |= kind.alone();
    }

    #[inline]
    pub fn remove(&mut self, kind: Kind) {
        self.any -= kind.alone() - self.twice;
        self.twice -= kind.alone() - self.thrice;
        self.thrice -= kind.alone();
    }

    #[inline]
    pub fn copies(self, kind: Kind) -> u8 {
        [self.any, self.twice, self.thrice].iter().map(|set| u8::from(set.contains(kind))).sum()
    }

    /// The copies of all these kinds.
    #[inline]
    pub fn count(self, kinds: Kinds) -> u8 {
        [self.any, self.twice, self.thrice].iter().map(|&set| (set & kinds).len()).sum()
    }

    /// Every copy, low cards first.
    pub fn cards(self) -> impl Iterator<Item = Kind> {
        self.any.into_iter().flat_map(move |kind| (0..self.copies(kind)).map(move |_| kind))
    }
}

impl FromIterator<Kind> for Bag {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        let mut bag = Self::default();
        kinds.into_iter().for_each(|kind| bag.add(kind));
        bag
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn those(is_member: impl Fn(Kind) -> bool) -> Kinds {
        Kinds::ALL.into_iter().filter(|&kind| is_member(kind)).collect()
    }

    #[test]
    fn each_mask_holds_the_cards_that_its_name_says() {
        for card in Kinds::ALL {
            let (suit, height) = (card.suit(), card.height());
            assert_eq!((Kind::new(suit, height), card.finishes_suit()), (card, height == RANKS));
            assert_eq!(Kinds::of_suit(suit), those(|other| other.suit() == suit));
            assert_eq!(Kinds::of_height(height), those(|other| other.height() == height));
            assert_eq!(Kinds::up_to_height(height), those(|other| other.height() <= height));
            let at = |heights: std::ops::Range<u8>| {
                those(|other| other.suit() == suit && heights.contains(&other.height()))
            };
            assert_eq!(card.under(), at(1..height));
            assert_eq!(card.alone().and_above(), at(height..RANKS + 1));
            assert_eq!(card.alone().successors(), at(height + 1..height + 2));
            assert_eq!(card.alone().predecessors(), at(height - 1..height));
        }
    }
}
