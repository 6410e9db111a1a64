//! A variant: which cards there are, and which clues touch them.

mod clues;
mod ids;
mod name;
pub(crate) mod recipe;
pub(crate) mod suit;

use std::fmt::{self, Display};
use std::iter::repeat_n;

use arrayvec::ArrayString;

use super::{Card, Kind, MAX_SUITS, RANKS, SetupErrorKind, Tokens};
use recipe::{SpecialRank, Twists};
use suit::{Color, Suit};

const MIN_SUITS: u8 = 3;
const MAX_COLORS: usize = 8;
const MAX_NAME_BYTES: usize = 64;

/// One of hanab.live's variants. The default is the standard game, `No Variant`.
///
/// It is parsed from the site's name, whatever its case and spacing, and displays as that name.
///
/// ```
/// use hanabi_bot::Variant;
///
/// let variant: Variant = "black (6 suits)".parse()?;
/// assert_eq!(variant.to_string(), "Black (6 Suits)");
/// assert_eq!((variant.id(), variant.cards().count()), (Some(2), 55));
/// # Ok::<(), hanabi_bot::NameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    name: ArrayString<MAX_NAME_BYTES>,
    /// The id of a variant that came from a list.
    listed_id: Option<u32>,
    suit_count: u8,
    suits: [Suit; MAX_SUITS as usize],
    reversed: Suits,
    color_count: u8,
    colors: [Color; MAX_COLORS],
    /// One bit for each rank that a clue may name.
    clue_ranks: u8,
    twists: Twists,
    special: SpecialRank,
    critical_rank: u8,
    refund: Tokens,
    bonus: Tokens,
}

/// A set of suits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Suits(u8);

impl Suits {
    #[inline]
    pub const fn contains(self, suit: u8) -> bool {
        self.0 >> suit & 1 == 1
    }

    pub const fn toggled(self, suit: u8) -> Self {
        Self(self.0 ^ 1 << suit)
    }

    /// Turns a rank into a height or a height into a rank, if these suits run downwards.
    #[inline]
    pub const fn mirror(self, suit: u8, number: u8) -> u8 {
        if self.contains(suit) { RANKS + 1 - number } else { number }
    }
}

impl Variant {
    /// How many suits there are, 3 to 6.
    pub const fn suits(&self) -> u8 {
        self.suit_count
    }

    /// The score of a perfect game.
    pub const fn top_score(&self) -> u8 {
        self.suit_count * RANKS
    }

    /// The whole deck, by suit and then by rank.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        let variant = *self;
        self.faces().flat_map(move |card| repeat_n(card, variant.copies(card).into()))
    }

    /// Every card that a variant of so many suits may have, once.
    fn faces(&self) -> impl Iterator<Item = Card> + use<> {
        (0..self.suit_count).flat_map(|suit| {
            (1..=RANKS).chain([Card::START]).map(move |rank| Card::new(suit, rank))
        })
    }

    /// A card's name, such as `red 3`.
    pub fn card_name(&self, card: Card) -> impl Display + use<> {
        CardName((card.suit < self.suit_count).then(|| self.suit(card.suit)), card)
    }

    /// A suit's name, such as `dark prism`; `None` past the last.
    pub fn suit_name(&self, suit: u8) -> Option<String> {
        (suit < self.suit_count).then(|| self.suit(suit).traits().name.to_lowercase())
    }

    /// Whether the site swaps its buttons to play and to discard this card, as it does for orange
    /// ones. Actions are always named for what happens to the card.
    pub fn is_inverted(&self, card: Card) -> bool {
        card.suit < self.suit_count && self.suit(card.suit).is_inverted()
    }

    pub(crate) fn has_inverted_suit(&self) -> bool {
        (0..self.suit_count).any(|suit| self.suit(suit).is_inverted())
    }

    fn suit(&self, index: u8) -> Suit {
        self.suits[usize::from(index)]
    }

    #[inline]
    pub(crate) const fn has(&self, twist: Twists) -> bool {
        self.twists.intersects(twist)
    }

    fn copies(&self, card: Card) -> u8 {
        let Some(kind) = self.kind(card) else { return 0 };
        match kind.height() {
            _ if self.suit(card.suit).traits().is_dark || card.rank == self.critical_rank => 1,
            1 if self.has(Twists::UP_OR_DOWN) => 1,
            1 if self.has(Twists::SCARCE_ONES) && card.rank == 1 => 2,
            1 => 3,
            RANKS => 1,
            _ => 2,
        }
    }

    /// Whether it differs from `No Variant` at most in its clues and in reversed suits.
    pub(crate) fn plays_like_the_standard_game(&self) -> bool {
        let twists =
            Twists::CLUE_STARVED | Twists::SCARCE_ONES | Twists::UP_OR_DOWN | Twists::IN_A_HOLE;
        (self.suit_count, self.critical_rank) == (5, 0)
            && !self.has(twists)
            && (0..self.suit_count).all(|suit| !self.suit(suit).traits().is_dark)
    }

    /// What a discard returns.
    #[inline]
    pub(crate) const fn refund(&self) -> Tokens {
        self.refund
    }

    /// What a finished suit returns.
    #[inline]
    pub(crate) const fn bonus(&self) -> Tokens {
        self.bonus
    }

    pub(crate) const fn reversed(&self) -> Suits {
        self.reversed
    }

    /// `None` for a card that the variant does not have.
    #[inline]
    pub(crate) fn kind(&self, card: Card) -> Option<Kind> {
        self.kind_if(self.reversed, card)
    }

    /// The kind of a card where these suits run downwards. START is one more first card.
    #[inline]
    pub(crate) fn kind_if(&self, downwards: Suits, Card { suit, rank }: Card) -> Option<Kind> {
        match rank {
            _ if suit >= self.suit_count => None,
            1..=RANKS => Some(Kind::new(suit, downwards.mirror(suit, rank))),
            Card::START if self.has(Twists::UP_OR_DOWN) => Some(Kind::new(suit, 1)),
            _ => None,
        }
    }

    /// The variant's cards that are not among `cards`, and those of `cards` that it does not have.
    pub(super) fn difference(&self, cards: impl IntoIterator<Item = Card>) -> [Vec<Card>; 2] {
        let mut found = [[0; Card::START as usize + 1]; MAX_SUITS as usize];
        let is_extra = |&card: &Card| {
            let copies = self.copies(card);
            copies == 0 || {
                let found = &mut found[usize::from(card.suit)][usize::from(card.rank)];
                std::mem::replace(found, copies.min(*found + 1)) == copies
            }
        };
        let extra = cards.into_iter().filter(is_extra).collect();
        let missing = self.faces().flat_map(|card| {
            let found = found[usize::from(card.suit)][usize::from(card.rank)];
            repeat_n(card, (self.copies(card) - found).into())
        });
        [missing.collect(), extra]
    }

    pub(super) fn wrong_cards(&self, missing: &[Card], extra: &[Card]) -> SetupErrorKind {
        let names = |cards: &[Card]| cards.iter().map(|&c| self.card_name(c).to_string()).collect();
        SetupErrorKind::WrongCards { missing: names(missing), extra: names(extra) }
    }
}

struct CardName(Option<Suit>, Card);

impl Display for CardName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Card { suit, rank } = self.1;
        match self.0.map(|suit| suit.traits().name.to_lowercase()) {
            Some(name) if self.1.is_start() => write!(f, "{name} START"),
            Some(name) => write!(f, "{name} {rank}"),
            None => write!(f, "rank {rank} of suit {suit}"),
        }
    }
}
