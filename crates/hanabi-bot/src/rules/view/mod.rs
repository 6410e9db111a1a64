//! The state of a game without the order of the pile.

mod facts;
mod moves;
mod two_way;

use super::{
    Bag, Card, ClueType, Ending, FATAL_STRIKE, Kinds, MAX_PLAYERS, MAX_SUITS, Move, Rules, Seat,
    Suits, Tokens,
};
pub use two_way::Direction;
pub(super) use two_way::Spot;

/// All that a strategy with open hands may know: every hand, and which cards are in the pile.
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
    /// An ending that the cards and counters do not show, or not at a glance.
    pub(super) stopped: Option<Ending>,
    /// Kept only where clues must alternate.
    pub(super) last_clue: Option<ClueType>,
    /// The suits whose heights count from the 5.
    pub(super) downwards: Suits,
    /// Where each suit's START card is. In the bags it is one more copy of the first card.
    pub(super) starts: [Spot; MAX_SUITS as usize],
    /// The cards that could be played if their stack went the other way, as it still may.
    pub(super) turning: Kinds,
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
            final_turns: rules.final_turns(),
            stopped: None,
            last_clue: None,
            downwards: rules.variant().reversed(),
            starts: [Spot::Gone; MAX_SUITS as usize],
            turning: Kinds::NONE,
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
        self.faces(self.hands.get(seat.index()).copied().unwrap_or_default(), Spot::Hand(seat))
    }

    /// The undrawn cards, sorted like a hand.
    pub fn pile(&self) -> impl Iterator<Item = Card> + use<> {
        self.faces(self.pile, Spot::Pile)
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

    /// How many turns are left, once the pile is empty; never any under `allOrNothing`.
    #[inline]
    pub fn final_turns(&self) -> Option<u8> {
        (self.pile_size == 0 && !self.rules.setup().all_or_nothing).then_some(self.final_turns)
    }

    /// Whether the card is the next one of its suit and a copy of it is left.
    pub fn is_playable(&self, card: Card) -> bool {
        self.has(self.playable() | self.turning, card)
    }

    /// Whether the card can still be played some day.
    pub fn is_needed(&self, card: Card) -> bool {
        self.directions_of(card.suit).any(|view| view.has(view.needed, card))
    }

    /// Whether the card is needed and no other can take its place.
    pub fn is_critical(&self, card: Card) -> bool {
        self.directions_of(card.suit).all(|view| view.has(view.critical(), card))
    }

    fn has(&self, kinds: Kinds, card: Card) -> bool {
        self.kind(card).is_some_and(|kind| kinds.contains(kind))
    }

    /// How many more discards the team can afford and still play every needed card.
    #[inline]
    pub const fn pace(&self) -> i8 {
        (self.pile_size + self.final_turns) as i8 - self.needed_count as i8
    }

    /// The score as the site counts it: the cards played, or 0 after an [`Ending`] that says so.
    #[inline]
    pub fn score(&self) -> u8 {
        let is_void =
            self.stopped.is_some() || self.strikes == FATAL_STRIKE || self.is_softlocked();
        if is_void { 0 } else { self.played.len() }
    }

    /// How the game ended; `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.is_over().then(|| match self {
            Self { strikes: FATAL_STRIKE, .. } => Ending::Strikeout,
            Self { stopped: Some(ending), .. } => *ending,
            _ if self.is_softlocked() => Ending::Softlock,
            _ if self.is_perfect() => Ending::Perfect,
            Self { final_turns: 0, .. } => Ending::FinalRoundOver,
            _ => Ending::NothingPlayable,
        })
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.needed.is_empty()
            || self.strikes == FATAL_STRIKE
            || self.stopped.is_some()
            || (self.pile_size == 0 && self.is_played_out())
    }

    /// Whether a game without a pile has ended.
    #[inline]
    fn is_played_out(&self) -> bool {
        if self.rules.setup().all_or_nothing {
            return self.is_softlocked();
        }
        let playable = self.playable() | self.turning;
        !(0..self.final_turns).any(|turns| self.hand_after(turns).meets(playable))
    }

    #[inline]
    fn is_softlocked(&self) -> bool {
        self.rules.setup().all_or_nothing && self.hand_after(0).is_empty() && !self.can_clue()
    }

    /// Every legal move, misplays included.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let mut hand: Vec<Card> = self.hand(self.to_move).collect();
        hand.dedup();
        let from_pile =
            self.pile().take(self.deck_play().len().into()).filter(|card| !hand.contains(card));
        let plays = hand.iter().copied().chain(from_pile).map(Move::Play);
        let moves = plays.chain([Move::Clue]).chain(hand.iter().copied().map(Move::Discard));
        let is_legal = |&chosen: &Move| !self.is_over() && self.ply_of(chosen).is_ok();
        moves.filter(is_legal).collect::<Vec<_>>().into_iter()
    }
}
