//! A variant as plain data, which its name or the site's list fills in.

use arrayvec::ArrayString;
use tiebreak_core::NameError;
use tiebreak_support::names::Printable;

use super::suit::{Color, Suit, Touch};
use super::{MAX_COLORS, MIN_SUITS, Suits, Variant};
use crate::rules::{MAX_SUITS, RANKS, Tokens};

bitflags::bitflags! {
    /// The rules that a variant changes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Twists: u16 {
        /// A refund is half a token.
        const CLUE_STARVED = 1;
        /// There are two 1s of a suit.
        const SCARCE_ONES = 1 << 1;
        /// A stack runs either way, and may begin with a START card.
        const UP_OR_DOWN = 1 << 2;
        /// Played cards are hidden, and a finished suit returns no token.
        const IN_A_HOLE = 1 << 3;
        /// No two clues in a row are of one type.
        const ALTERNATING = 1 << 4;
        /// Colour clues touch nothing, and may always be given.
        const COLOR_BLIND = 1 << 5;
        /// The same for rank clues.
        const NUMBER_BLIND = 1 << 6;
        /// The clue 1 touches odd ranks, and 2 even ones.
        const ODDS_AND_EVENS = 1 << 7;
        /// A rank clue also touches lower ranks.
        const FUNNELS = 1 << 8;
        /// A rank clue also touches higher ranks.
        const CHIMNEYS = 1 << 9;
        /// Each rank has a colour, which touches it too.
        const SYNESTHESIA = 1 << 10;
        /// The players do not hear all that a clue says.
        const MUFFLED = 1 << 11;
    }
}

/// A rank that clues touch in their own way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SpecialRank {
    pub rank: u8,
    pub by_color: Touch,
    pub by_rank: Touch,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    pub suits: Vec<Suit>,
    pub twists: Twists,
    pub special: SpecialRank,
    /// The rank that has one copy a suit, or 0.
    pub critical_rank: u8,
    /// Unless given, the colours of the suits.
    pub clue_colors: Option<Vec<Color>>,
    /// Unless given, all five.
    pub clue_ranks: Option<Vec<u8>>,
}

/// The error for a variant that cannot be played here.
pub(crate) fn unsupported(name: &str, reason: impl std::fmt::Display) -> NameError {
    NameError::new(format!("the variant `{}` is not supported: {reason}", Printable(name)))
}

impl Recipe {
    pub fn variant(self, name: &str) -> Result<Variant, NameError> {
        let Self { suits, twists, special, critical_rank, .. } = self;
        let refuse = |reason| unsupported(name, reason);
        if !(MIN_SUITS.into()..=MAX_SUITS.into()).contains(&suits.len()) {
            return Err(refuse("it must have 3 to 6 suits"));
        }
        let colors = self.clue_colors.unwrap_or_else(|| {
            let mut colors = Vec::new();
            for color in suits.iter().flat_map(|suit| suit.traits().colors) {
                colors.extend(Some(*color).filter(|color| !colors.contains(color)));
            }
            colors
        });
        let ranks = self.clue_ranks.unwrap_or_else(|| (1..=RANKS).collect());
        if colors.len() > MAX_COLORS || ranks.iter().any(|rank| !(1..=RANKS).contains(rank)) {
            return Err(refuse("its clues may name at most 8 colours, and the ranks 1 to 5"));
        }
        let reversed = (0..).zip(&suits).filter(|(_, suit)| suit.is_reversed);
        let reversed = reversed.fold(Suits::default(), |set, (index, _)| set.toggled(index));
        if twists.contains(Twists::UP_OR_DOWN) && reversed != Suits::default() {
            return Err(refuse("a stack that runs either way cannot be reversed"));
        }
        let refund = if twists.contains(Twists::CLUE_STARVED) { Tokens::HALF } else { Tokens::ONE };
        Ok(Variant {
            name: ArrayString::from(name).map_err(|_| refuse("its name is too long"))?,
            listed_id: None,
            suit_count: suits.len() as u8,
            suits: padded(&suits),
            reversed,
            color_count: colors.len() as u8,
            colors: padded(&colors),
            clue_ranks: ranks.iter().fold(0, |set, rank| set | 1 << rank),
            twists,
            special,
            critical_rank,
            refund,
            bonus: if twists.contains(Twists::IN_A_HOLE) { Tokens::default() } else { refund },
        })
    }
}

fn padded<T: Copy + Default, const N: usize>(items: &[T]) -> [T; N] {
    std::array::from_fn(|index| items.get(index).copied().unwrap_or_default())
}
