//! The state of a game without the order of the pile, and how a move changes it.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;

use super::kinds::Bag;
use super::{
    Card, FATAL_STRIKE, Illegal, Kind, Kinds, MAX_CARDS, MAX_PLAYERS, Move, Ply, Rules, Seat,
    Tokens,
};

/// All that a strategy may know: every hand, and which cards are in the pile.
///
/// The order of the pile is not stored here, so nothing that is given a view can reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ending {
    /// Every suit is finished.
    Perfect,
    /// Everyone has had a turn since the last draw.
    FinalRoundOver,
    /// Each suit's next card is discarded, or held only by players with no turn left.
    NothingPlayable,
    /// Three misplays; the game scores 0.
    Strikeout,
    /// The game was stopped; it scores 0.
    Abandoned,
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Perfect => "a perfect game",
            Self::FinalRoundOver => "the final round is over",
            Self::NothingPlayable => "nothing more can be played",
            Self::Strikeout => "three strikes",
            Self::Abandoned => "the game was abandoned",
        })
    }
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

/// What the policies and searches read.
impl View {
    #[inline]
    pub(crate) const fn players(&self) -> u8 {
        self.rules.players()
    }

    #[inline]
    pub(crate) const fn tokens(&self) -> Tokens {
        self.tokens
    }

    #[inline]
    pub(crate) const fn needed(&self) -> Kinds {
        self.needed
    }

    #[inline]
    pub(crate) const fn played(&self) -> Kinds {
        self.played
    }

    #[inline]
    pub(crate) const fn playable(&self) -> Kinds {
        self.needed.bottoms()
    }

    #[inline]
    pub(crate) fn critical(&self) -> Kinds {
        self.needed - self.held.twice - self.pile.twice - (self.held.any & self.pile.any)
    }

    /// Each seat's cards, without their second copies.
    #[inline]
    pub(crate) fn hands(&self) -> [Kinds; MAX_PLAYERS] {
        self.hands.map(|hand| hand.any)
    }

    #[inline]
    pub(crate) const fn held(&self) -> Bag {
        self.held
    }

    #[inline]
    pub(crate) const fn undrawn(&self) -> Bag {
        self.pile
    }

    /// The undrawn cards in sorted order, for a caller to shuffle.
    pub(crate) fn sorted_pile(&self) -> ArrayVec<Kind, MAX_CARDS> {
        self.pile.cards().collect()
    }

    /// The cards of the player who acts `turns` from now, within one round.
    #[inline]
    pub(crate) fn bag_after(&self, turns: u8) -> Bag {
        self.hands[self.to_move.after(turns, self.players()).index()]
    }

    #[inline]
    pub(crate) fn hand_after(&self, turns: u8) -> Kinds {
        self.bag_after(turns).any
    }

    /// That player's cards that are not needed, or of which they hold a second copy.
    #[inline]
    pub(crate) fn trash_after(&self, turns: u8) -> Kinds {
        let hand = self.bag_after(turns);
        (hand.any - self.needed) | hand.twice
    }

    /// The pile's last card, when it may be played from there.
    #[inline]
    pub(crate) fn deck_play(&self) -> Kinds {
        if self.pile_size == 1 && self.rules.setup().deck_plays {
            self.pile.any
        } else {
            Kinds::NONE
        }
    }

    #[inline]
    pub(crate) fn is_perfect(&self) -> bool {
        self.score() == self.rules.variant().top_score()
    }

    /// Whether a copy is left of every card that a perfect game needs.
    #[inline]
    pub(crate) fn has_every_card(&self) -> bool {
        self.played.len() + self.needed_count == self.rules.variant().top_score()
    }

    pub(crate) fn name(&self, kind: Kind) -> impl Display + use<> {
        self.rules.variant().card_name(self.rules.variant().card(kind))
    }
}

/// Moves.
impl View {
    #[inline]
    pub(crate) fn move_of(&self, ply: Ply) -> Move {
        match ply {
            Ply::Play(kind) => Move::Play(self.rules.variant().card(kind)),
            Ply::Discard(kind) => Move::Discard(self.rules.variant().card(kind)),
            Ply::Clue => Move::Clue,
        }
    }

    /// Checks a move in a game that is not over.
    #[inline]
    pub(crate) fn ply_of(&self, chosen: Move) -> Result<Ply, Illegal> {
        let kind = |card| self.rules.variant().kind(card).ok_or(Illegal::NotInHand);
        let ply = match chosen {
            Move::Play(card) => Ply::Play(kind(card)?),
            Move::Discard(card) => Ply::Discard(kind(card)?),
            Move::Clue => Ply::Clue,
        };
        self.check(ply).map(|()| ply)
    }

    #[inline]
    pub(crate) fn check(&self, ply: Ply) -> Result<(), Illegal> {
        let hand = self.hands[self.to_move.index()].any;
        match ply {
            Ply::Play(kind) if hand.contains(kind) || self.deck_play().contains(kind) => Ok(()),
            Ply::Play(_) => Err(Illegal::NotInHand),
            Ply::Discard(kind) if !hand.contains(kind) => Err(Illegal::NotInHand),
            Ply::Discard(_) if self.tokens == Tokens::FULL => Err(Illegal::DiscardAtFullTokens),
            Ply::Clue if self.clues() == 0 => Err(Illegal::NoToken),
            Ply::Discard(_) | Ply::Clue => Ok(()),
        }
    }

    pub(crate) fn legal_plies(&self) -> impl Iterator<Item = Ply> + use<> {
        let (view, hand) = (*self, self.hand_after(0));
        let plays = (hand | self.deck_play()).into_iter().map(Ply::Play);
        let plies = plays.chain([Ply::Clue]).chain(hand.into_iter().map(Ply::Discard));
        plies.filter(move |&ply| !view.is_over() && view.check(ply).is_ok())
    }

    /// Makes a legal move. `pile` holds the undrawn cards, the top one last; what it has beyond
    /// [`pile_size`](Self::pile_size) is ignored, so one slice serves a whole game.
    #[inline(always)]
    pub(crate) fn make(&mut self, ply: Ply, pile: &[Kind]) {
        let top = self.pile_size.checked_sub(1).map(|top| pile[usize::from(top)]);
        self.make_drawing(ply, top);
    }

    /// Makes a legal move, given the top card of the pile.
    #[inline(always)]
    pub(crate) fn make_drawing(&mut self, ply: Ply, top: Option<Kind>) {
        let refund = self.rules.variant().refund();
        match ply {
            Ply::Clue => self.tokens = self.tokens.after_clues(1).unwrap_or_default(),
            Ply::Play(kind) if self.playable().contains(kind) => {
                self.replace(kind, top);
                self.played |= kind.alone();
                self.needed -= kind.alone();
                self.needed_count -= 1;
                let refund = if kind.finishes_suit() { refund } else { Tokens::default() };
                self.tokens = self.tokens.plus(refund);
            }
            Ply::Play(kind) => {
                self.replace(kind, top);
                self.strikes += 1;
                self.write_off_lost_cards();
            }
            Ply::Discard(kind) => {
                self.replace(kind, top);
                self.tokens = self.tokens.plus(refund);
                self.write_off_lost_cards();
            }
        }
        self.final_turns -= u8::from(top.is_none());
        self.to_move = self.to_move.after(1, self.players());
    }

    /// Draws first, so that a play from the pile needs no case of its own.
    #[inline(always)]
    fn replace(&mut self, kind: Kind, top: Option<Kind>) {
        if let Some(top) = top {
            self.draw(self.to_move, top);
        }
        self.hands[self.to_move.index()].remove(kind);
        self.held.remove(kind);
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, seat: Seat, kind: Kind) {
        self.hands[seat.index()].add(kind);
        self.held.add(kind);
        self.pile.remove(kind);
        self.pile_size -= 1;
    }

    #[inline(always)]
    pub(super) fn write_off_lost_cards(&mut self) {
        let lost = self.needed - self.held.any - self.pile.any;
        if !lost.is_empty() {
            self.needed -= lost.and_above();
            self.needed_count = self.needed.len();
        }
    }
}
