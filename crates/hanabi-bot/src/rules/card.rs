//! The plain names of things at the table.

/// A card's face. Suits count from 0 and ranks from 1, as on hanab.live.
///
/// Any numbers may be put in: a card that the variant does not have is in no hand and never needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Card {
    /// The suit's place in the variant: red, yellow, green, blue and purple in the standard game.
    #[cfg_attr(feature = "serde", serde(rename = "suitIndex"))]
    pub suit: u8,
    /// The printed number, 1 to 5, or [`START`](Self::START).
    pub rank: u8,
}

impl Card {
    /// The rank of a START card, which begins a stack in Up or Down.
    pub const START: u8 = 7;

    /// The card of that suit and rank.
    pub const fn new(suit: u8, rank: u8) -> Self {
        Self { suit, rank }
    }

    #[inline]
    pub(crate) const fn is_start(self) -> bool {
        self.rank == Self::START
    }
}

/// One physical card, by its place in the deck before the deal. The top card is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CardIndex(pub u8);

impl CardIndex {
    /// The cards of a set that has one bit for each.
    pub(crate) fn all_in(set: u64) -> impl Iterator<Item = Self> {
        let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Self(rest.trailing_zeros() as u8))
    }
}

/// A player, by their place at the table. The first to be dealt cards is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seat(pub u8);

impl Seat {
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat that acts `turns` later, for at most one round.
    #[inline]
    pub(crate) const fn after(self, turns: u8, players: u8) -> Self {
        let seat = self.0 + turns;
        Self(if seat >= players { seat - players } else { seat })
    }
}
