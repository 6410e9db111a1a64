//! The rules once more, with lists in place of bits, as a twin for the engine and the searches.

use hanabi_bot::{Card, Game, Move};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    pub hands: Vec<Vec<Card>>,
    /// The top card is last.
    pub pile: Vec<Card>,
    pub stacks: Vec<u8>,
    pub half_tokens: u8,
    pub strikes: u8,
    pub to_move: usize,
    turns_left: usize,
    reversed_suit: Option<u8>,
    refund: u8,
    deck_plays: bool,
}

impl Plain {
    pub fn new(game: &Game) -> Self {
        let (view, rules) = (game.view(), game.rules());
        let name = rules.variant().to_string();
        let suits = rules.variant().suits();
        let mut pile: Vec<Card> = game.deck().collect();
        pile.reverse();
        pile.truncate(view.pile_size().into());
        let mut hands: Vec<Vec<Card>> =
            rules.seats().map(|seat| view.hand(seat).collect()).collect();
        hands.iter_mut().for_each(|hand| hand.sort());
        Self {
            hands,
            pile,
            stacks: (0..suits).map(|suit| view.stack(suit)).collect(),
            half_tokens: 2 * view.clues() + u8::from(view.has_half_token()),
            strikes: view.strikes(),
            to_move: view.to_move().0.into(),
            turns_left: view.final_turns().unwrap_or(rules.players()).into(),
            reversed_suit: name
                .contains("Reversed")
                .then(|| suits - 1 - u8::from(name.contains('&'))),
            refund: if name.contains("Starved") { 1 } else { 2 },
            deck_plays: rules.setup().deck_plays,
        }
    }

    pub fn height(&self, card: Card) -> u8 {
        if self.reversed_suit == Some(card.suit) { 6 - card.rank } else { card.rank }
    }

    fn is_playable(&self, card: Card) -> bool {
        self.stacks[usize::from(card.suit)] + 1 == self.height(card)
    }

    pub fn score(&self) -> u8 {
        if self.strikes == 3 { 0 } else { self.stacks.iter().sum() }
    }

    /// No game scores more than the cards that are left allow, nor plays more than one a draw.
    pub fn score_bound(&self) -> u8 {
        let left = || self.hands.iter().flatten().chain(&self.pile);
        let is_left =
            |suit, height| left().any(|&card| (card.suit, self.height(card)) == (suit, height));
        let reachable =
            |(suit, &top): (u8, &u8)| (top + 1..=5).take_while(|&h| is_left(suit, h)).count();
        let cards: usize = (0..).zip(&self.stacks).map(reachable).sum();
        self.score() + cards.min(self.pile.len() + self.turns_left) as u8
    }

    /// The same game with one face for all cards that have been played already.
    pub fn with_trash_alike(&self) -> Self {
        let is_trash = |card: Card| self.height(card) <= self.stacks[usize::from(card.suit)];
        let faces =
            (0..self.stacks.len() as u8).flat_map(|suit| [1, 5].map(|rank| Card::new(suit, rank)));
        let face = faces.into_iter().find(|&card| is_trash(card));
        let mut game = self.clone();
        for card in game.hands.iter_mut().flatten().chain(&mut game.pile) {
            *card = face.filter(|_| is_trash(*card)).unwrap_or(*card);
        }
        game.hands.iter_mut().for_each(|hand| hand.sort());
        game
    }

    pub fn is_over(&self) -> bool {
        let to_act = (0..self.turns_left).map(|turn| (self.to_move + turn) % self.hands.len());
        let mut within_reach = to_act.flat_map(|seat| &self.hands[seat]).chain(&self.pile);
        self.strikes == 3 || !within_reach.any(|&card| self.is_playable(card))
    }

    pub fn moves(&self) -> Vec<Move> {
        let hand = self.hands[self.to_move].iter().copied();
        let from_pile =
            self.pile.iter().copied().filter(|_| self.deck_plays && self.pile.len() == 1);
        let plays = hand.clone().chain(from_pile).map(Move::Play);
        let discards = hand.filter(|_| self.half_tokens < 16).map(Move::Discard);
        let mut moves = Vec::new();
        for chosen in plays.chain(discards).chain((self.half_tokens >= 2).then_some(Move::Clue)) {
            if !moves.contains(&chosen) && !self.is_over() {
                moves.push(chosen);
            }
        }
        moves
    }

    pub fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.turns_left -= usize::from(self.pile.is_empty());
        next.to_move = (self.to_move + 1) % self.hands.len();
        let (Move::Play(card) | Move::Discard(card)) = chosen else {
            next.half_tokens -= 2;
            return next;
        };
        let hand = &mut next.hands[self.to_move];
        hand.extend(next.pile.pop());
        hand.sort();
        hand.remove(hand.binary_search(&card).unwrap());
        let returns_token = match chosen {
            Move::Play(_) if self.is_playable(card) => {
                next.stacks[usize::from(card.suit)] += 1;
                self.height(card) == 5
            }
            Move::Play(_) => {
                next.strikes += 1;
                false
            }
            _ => true,
        };
        next.half_tokens = (self.half_tokens + u8::from(returns_token) * self.refund).min(16);
        next
    }
}
