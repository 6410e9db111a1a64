//! Which moves are legal, and what they do.

use super::{Spot, View};
use crate::rules::recipe::Twists;
use crate::rules::{
    Card, Clue, ClueTurn, ClueType, Ending, IllegalAction, Kind, Kinds, Move, Ply, Seat, Tokens,
};

impl View {
    /// `None` for a card that the variant does not have.
    #[inline]
    pub(crate) fn kind(&self, card: Card) -> Option<Kind> {
        self.rules.variant().kind_if(self.downwards, card)
    }

    /// The same for a card of the game's own deck.
    #[inline]
    pub(crate) fn kind_of_own(&self, card: Card) -> Kind {
        let height = if card.is_start() { 1 } else { self.downwards.mirror(card.suit, card.rank) };
        Kind::new(card.suit, height)
    }

    /// The card of a kind, START aside.
    #[inline]
    pub(crate) fn card(&self, kind: Kind) -> Card {
        Card::new(kind.suit(), self.downwards.mirror(kind.suit(), kind.height()))
    }

    #[inline]
    pub(crate) fn move_of(&self, ply: Ply) -> Move {
        let card =
            |kind| if self.rules.is_regular() { self.card(kind) } else { self.own_card(kind) };
        match ply {
            Ply::Play(kind) => Move::Play(card(kind)),
            Ply::Discard(kind) => Move::Discard(card(kind)),
            Ply::Clue => Move::Clue,
        }
    }

    /// The copy of a kind that the player to move has.
    #[cold]
    fn own_card(&self, kind: Kind) -> Card {
        let mut cards = self.hand(self.to_move).chain(self.pile());
        cards.find(|&card| self.kind(card) == Some(kind)).unwrap_or(self.card(kind))
    }

    /// Checks a move in a game that is not over.
    #[inline(always)]
    pub(crate) fn ply_of(&self, chosen: Move) -> Result<Ply, IllegalAction> {
        let kind = |card| self.kind(card).ok_or(IllegalAction::NotInHand);
        let ply = match chosen {
            Move::Play(card) => Ply::Play(kind(card)?),
            Move::Discard(card) => Ply::Discard(kind(card)?),
            Move::Clue => Ply::Clue,
        };
        self.check(ply).map(|()| ply)
    }

    #[inline(always)]
    pub(crate) fn check(&self, ply: Ply) -> Result<(), IllegalAction> {
        let hand = self.hands[self.to_move.index()].any;
        match ply {
            Ply::Play(kind) if hand.contains(kind) || self.deck_play().contains(kind) => Ok(()),
            Ply::Play(_) => Err(IllegalAction::NotInHand),
            Ply::Discard(kind) if !hand.contains(kind) => Err(IllegalAction::NotInHand),
            Ply::Discard(_) if !self.can_discard() => Err(IllegalAction::DiscardAtFullTokens),
            Ply::Clue if self.clues() == 0 => Err(IllegalAction::NoToken),
            Ply::Clue if !self.can_clue() => Err(IllegalAction::EmptyClue),
            Ply::Discard(_) | Ply::Clue => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn can_discard(&self) -> bool {
        self.tokens < Tokens::FULL || self.rules.allows_discard_at_full()
    }

    #[inline]
    pub(crate) fn can_clue(&self) -> bool {
        self.clues() > 0 && (self.rules.is_regular() || self.first_clue(None).is_some())
    }

    /// A legal clue for the nearest player who can get one, of this type if one is given.
    #[cold]
    pub(crate) fn first_clue(&self, only: Option<ClueType>) -> Option<(Seat, Clue)> {
        let clues = self
            .rules
            .variant()
            .clues()
            .filter(|clue| only.is_none_or(|only| only == clue.clue_type()));
        let mut seats = (1..self.players()).map(|turns| self.to_move.after(turns, self.players()));
        seats.find_map(|to| {
            Some((
                to,
                clues
                    .clone()
                    .find(|&clue| self.clue_turn().check(to, clue, self.hand(to)).is_ok())?,
            ))
        })
    }

    pub(crate) const fn clue_turn(&self) -> ClueTurn<'_> {
        ClueTurn {
            rules: &self.rules,
            giver: self.to_move,
            tokens: self.tokens,
            last: self.last_clue,
        }
    }

    pub(crate) fn legal_plies(&self) -> impl Iterator<Item = Ply> {
        let (hand, is_over) = (self.hand_after(0), self.is_over());
        let plays = (hand | self.deck_play()).into_iter().map(Ply::Play);
        let plies = plays.chain([Ply::Clue]).chain(hand.into_iter().map(Ply::Discard));
        plies.filter(move |&ply| !is_over && self.check(ply).is_ok())
    }

    /// The legal moves. In a regular game one card stands for all that can never be played.
    pub(crate) fn distinct_moves(&self) -> impl Iterator<Item = Move> {
        let dead =
            if self.rules.is_regular() { self.hand_after(0) - self.needed } else { Kinds::NONE };
        let repeats = dead - dead.lowest().map_or(Kinds::NONE, Kind::alone);
        self.legal_moves().filter(move |&chosen| match chosen {
            Move::Play(card) | Move::Discard(card) => !repeats.contains(self.kind_of_own(card)),
            Move::Clue => true,
        })
    }

    /// Makes a legal move under any rules, given the top card of the pile.
    pub(crate) fn advance(&mut self, chosen: Move, top: Option<Card>) {
        let (Move::Play(card) | Move::Discard(card)) = chosen else {
            if self.rules.variant().has(Twists::ALTERNATING) {
                self.last_clue = self.first_clue(None).map(|(_, clue)| clue.clue_type());
            }
            return self.make_drawing(Ply::Clue, top.map(|top| self.kind_of_own(top)));
        };
        let is_play = chosen == Move::Play(card);
        if is_play && self.turning.contains(self.kind_of_own(card)) {
            self.turn(card.suit);
        }
        let kind = self.kind_of_own(card);
        let rest = if is_play && self.playable().contains(kind) { Spot::Stack } else { Spot::Gone };
        for (card, spot) in [(top, Spot::Hand(self.to_move)), (Some(card), rest)] {
            if let Some(start) = card.filter(|card| card.is_start()) {
                self.starts[usize::from(start.suit)] = spot;
            }
        }
        let ply = if is_play { Ply::Play(kind) } else { Ply::Discard(kind) };
        self.make_drawing(ply, top.map(|top| self.kind_of_own(top)));
        if self.rules.is_two_way() {
            self.settle();
        }
    }

    /// Makes a legal move as a [regular](crate::Rules::is_regular) game has it. `pile` holds the undrawn cards, the top one last; what it has beyond
    /// [`pile_size`](Self::pile_size) is ignored, so one slice serves a whole game.
    #[inline(always)]
    pub(crate) fn make(&mut self, ply: Ply, pile: &[Kind]) {
        let top = self.pile_size.checked_sub(1).map(|top| pile[usize::from(top)]);
        self.make_drawing(ply, top);
    }

    /// The same, given the top card of the pile.
    #[inline(always)]
    pub(crate) fn make_drawing(&mut self, ply: Ply, top: Option<Kind>) {
        let (refund, bonus) = (self.rules.variant().refund(), self.rules.variant().bonus());
        match ply {
            Ply::Clue => self.tokens = self.tokens.after_clues(1).unwrap_or_default(),
            Ply::Play(kind) if self.playable().contains(kind) => {
                self.replace(kind, top);
                self.played |= kind.alone();
                self.needed -= kind.alone();
                self.needed_count -= 1;
                let bonus = if kind.finishes_suit() { bonus } else { Tokens::default() };
                self.tokens = self.tokens.plus(bonus);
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
        if top.is_none() {
            self.final_turns -= u8::from(!self.rules.setup().all_or_nothing);
        }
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
    pub(in crate::rules) fn draw(&mut self, seat: Seat, kind: Kind) {
        self.hands[seat.index()].add(kind);
        self.held.add(kind);
        self.pile.remove(kind);
        self.pile_size -= 1;
    }

    #[inline(always)]
    fn write_off_lost_cards(&mut self) {
        let lost = self.needed - self.held.any - self.pile.any;
        if !lost.is_empty() {
            self.needed -= lost.and_above();
            self.needed_count = self.needed.len();
            self.stopped = self.must_stop().then_some(Ending::CardLost);
        }
    }

    pub(super) fn must_stop(&self) -> bool {
        let setup = self.rules.setup();
        (setup.speedrun || setup.all_or_nothing) && !self.has_every_card()
    }
}
