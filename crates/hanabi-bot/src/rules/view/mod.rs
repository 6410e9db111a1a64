//! The state of a game without the order of the pile.

mod facts;
mod moves;

use super::{Bag, Card, Ending, FATAL_STRIKE, Kinds, MAX_PLAYERS, Move, Rules, Seat, Tokens};

/// All that a strategy may know: every hand, and which cards are in the pile.
///
/// The order of the pile is not stored here, so nothing that is given a view can reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::saved::SavedView", try_from = "super::saved::SavedView")
)]
pub struct View {
    pub(super) rules: Rules,
    pub(super) hands: [Bag; MAX_PLAYERS],
    /// All hands together.
    pub(super) held: Bag,
    pub(super) pile: Bag,
    pub(super) played: Kinds,
    /// The cards that can still be played some day: not played, and not above a lost one.
    pub(super) needed: Kinds,
    /// The size of `needed`, which every decision asks for.
    pub(super) needed_count: u8,
    pub(super) pile_size: u8,
    pub(super) tokens: Tokens,
    pub(super) strikes: u8,
    pub(super) to_move: Seat,
    /// The turns that are left of the final round; all of them until it starts.
    pub(super) final_turns: u8,
    pub(super) abandoned: bool,
}

impl View {
    /// The table before the deal, with every card in the pile.
    pub(super) fn undealt(rules: Rules, pile: Bag) -> Self {
        Self {
            rules,
            hands: [Bag::default(); MAX_PLAYERS],
            held: Bag::default(),
            pile,
            played: Kinds::NONE,
            needed: pile.any,
            needed_count: rules.variant().top_score(),
            pile_size: rules.deck_size(),
            tokens: Tokens::FULL,
            strikes: 0,
            to_move: rules.setup().starting_player,
            final_turns: rules.players(),
            abandoned: false,
        }
    }

    /// The rules of the game.
    #[inline]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whose turn it is.
    #[inline]
    pub const fn to_move(&self) -> Seat {
        self.to_move
    }

    /// A player's cards, those to be played first coming first. Empty for an unknown seat.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = Card> + use<> {
        self.faces(self.hands.get(seat.index()).copied().unwrap_or_default())
    }

    /// The undrawn cards, sorted like a hand.
    pub fn pile(&self) -> impl Iterator<Item = Card> + use<> {
        self.faces(self.pile)
    }

    fn faces(&self, bag: Bag) -> impl Iterator<Item = Card> + use<> {
        let variant = *self.rules.variant();
        bag.cards().map(move |kind| variant.card(kind))
    }

    /// How many cards are undrawn.
    #[inline]
    pub const fn pile_size(&self) -> u8 {
        self.pile_size
    }

    /// How many cards of a suit have been played.
    pub fn stack(&self, suit: u8) -> u8 {
        let exists = suit < self.rules.variant().suits();
        if exists { (self.played & Kinds::of_suit(suit)).len() } else { 0 }
    }

    /// The whole clue tokens.
    #[inline]
    pub const fn clues(&self) -> u8 {
        self.tokens.whole()
    }

    /// Whether there is half a token besides, as happens in Clue Starved.
    pub const fn has_half_token(&self) -> bool {
        self.tokens.halves() % 2 == 1
    }

    /// The misplays so far.
    #[inline]
    pub const fn strikes(&self) -> u8 {
        self.strikes
    }

    /// How many turns are left, once the pile is empty.
    #[inline]
    pub fn final_turns(&self) -> Option<u8> {
        (self.pile_size == 0).then_some(self.final_turns)
    }

    /// Whether the card is the next one of its suit and a copy of it is left.
    pub fn is_playable(&self, card: Card) -> bool {
        self.has(self.playable(), card)
    }

    /// Whether the card can still be played some day.
    pub fn is_needed(&self, card: Card) -> bool {
        self.has(self.needed, card)
    }

    /// Whether the card is needed and only one copy is left.
    pub fn is_critical(&self, card: Card) -> bool {
        self.has(self.critical(), card)
    }

    fn has(&self, kinds: Kinds, card: Card) -> bool {
        self.rules.variant().kind(card).is_some_and(|kind| kinds.contains(kind))
    }

    /// How many more discards the team can afford and still play every needed card.
    #[inline]
    pub const fn pace(&self) -> i8 {
        (self.pile_size + self.final_turns) as i8 - self.needed_count as i8
    }

    /// The score as the site counts it: the cards played, or 0 after a strikeout or abandonment.
    #[inline]
    pub fn score(&self) -> u8 {
        if self.abandoned || self.strikes == FATAL_STRIKE { 0 } else { self.played.len() }
    }

    /// How the game ended; `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.is_over().then(|| match self {
            Self { abandoned: true, .. } => Ending::Abandoned,
            Self { strikes: FATAL_STRIKE, .. } => Ending::Strikeout,
            _ if self.is_perfect() => Ending::Perfect,
            Self { final_turns: 0, .. } => Ending::FinalRoundOver,
            _ => Ending::NothingPlayable,
        })
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        let can_still_play = |turns| self.hand_after(turns).meets(self.playable());
        self.needed.is_empty()
            || self.strikes == FATAL_STRIKE
            || self.abandoned
            || (self.pile_size == 0 && !(0..self.final_turns).any(can_still_play))
    }

    /// Every legal move, misplays included.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let view = *self;
        self.legal_plies().map(move |ply| view.move_of(ply))
    }
}
