//! The rules once more, with lists in place of bits, as a twin for the engine and the searches.

use std::rc::Rc;

use hanabi_bot::{Card, ClueType, Game, Move, Rules};

/// What does not change in a game, as read off the variant's name.
#[derive(Debug, PartialEq, Eq)]
struct Book {
    rules: Rules,
    /// For each suit, the orders in which its stack may be built.
    orders: Vec<Vec<[u8; 5]>>,
    refund: u8,
    bonus: u8,
    discards_at_eight: bool,
    alternates: bool,
    /// Whether only the cards that are still needed matter.
    is_trash_alike: bool,
}

impl std::hash::Hash for Book {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    pub hands: Vec<Vec<Card>>,
    /// The top card is last.
    pub pile: Vec<Card>,
    /// The ranks played.
    pub stacks: Vec<Vec<u8>>,
    pub half_tokens: u8,
    pub strikes: u8,
    pub to_move: usize,
    pub last_clue: Option<ClueType>,
    turns_left: Option<usize>,
    book: Rc<Book>,
}

impl Book {
    fn new(rules: Rules) -> Self {
        let (name, suits) = (rules.variant().to_string(), rules.variant().suits());
        let has = |part| name.contains(part);
        let orders = |suit| match () {
            () if has("Up or Down") => {
                vec![[1, 2, 3, 4, 5], [7, 2, 3, 4, 5], [5, 4, 3, 2, 1], [7, 4, 3, 2, 1]]
            }
            () if has("Reversed") && suit == suits - 1 - u8::from(has("&")) => {
                vec![[5, 4, 3, 2, 1]]
            }
            () => vec![[1, 2, 3, 4, 5]],
        };
        let refund = if has("Starved") { 1 } else { 2 };
        Self {
            rules,
            orders: (0..suits).map(orders).collect(),
            refund,
            bonus: if has("Hole") { 0 } else { refund },
            discards_at_eight: has("Orange"),
            alternates: has("Alternating"),
            is_trash_alike: !(has("Up or Down") || has("Null") || has("Alternating")),
        }
    }
}

impl Plain {
    pub fn new(game: &Game) -> Self {
        let (view, rules) = (game.view(), game.rules());
        let mut pile: Vec<Card> = game.deck().collect();
        pile.reverse();
        pile.truncate(view.pile_size().into());
        let mut hands: Vec<Vec<Card>> =
            rules.seats().map(|seat| view.hand(seat).collect()).collect();
        hands.iter_mut().for_each(|hand| hand.sort());
        let stack = |suit| view.stack_cards(suit).map(|card| card.rank).collect();
        let turns_left = view.final_turns().unwrap_or(rules.players()).into();
        Self {
            hands,
            pile,
            stacks: (0..rules.variant().suits()).map(stack).collect(),
            half_tokens: 2 * view.clues() + u8::from(view.has_half_token()),
            strikes: view.strikes(),
            to_move: view.to_move().0.into(),
            last_clue: view.position().last_clue,
            turns_left: (!rules.setup().all_or_nothing).then_some(turns_left),
            book: Rc::new(Book::new(*rules)),
        }
    }

    /// The ranks that may still follow on a stack, for each of its orders.
    fn rests(&self, suit: u8) -> impl Iterator<Item = &[u8]> {
        let stack = &self.stacks[usize::from(suit)][..];
        self.book.orders[usize::from(suit)]
            .iter()
            .filter_map(move |order| order.strip_prefix(stack))
    }

    fn is_playable(&self, card: Card) -> bool {
        self.rests(card.suit).any(|rest| rest.first() == Some(&card.rank))
    }

    fn played(&self) -> usize {
        self.stacks.iter().map(Vec::len).sum()
    }

    /// How many more cards could be played, given time.
    fn reachable(&self) -> usize {
        let is_left =
            |card| self.hands.iter().flatten().chain(&self.pile).any(|&other| other == card);
        let run = |suit, rest: &[u8]| {
            rest.iter().take_while(|&&rank| is_left(Card::new(suit, rank))).count()
        };
        (0..self.stacks.len() as u8)
            .filter_map(|suit| self.rests(suit).map(|rest| run(suit, rest)).max())
            .sum()
    }

    fn is_void(&self) -> bool {
        let setup = self.book.rules.setup();
        let lacks_a_card = || self.played() + self.reachable() < 5 * self.stacks.len();
        self.strikes == 3
            || ((setup.speedrun || setup.all_or_nothing) && lacks_a_card())
            || (setup.all_or_nothing && self.hands[self.to_move].is_empty() && !self.can_clue())
    }

    pub fn score(&self) -> u8 {
        if self.is_void() { 0 } else { self.played() as u8 }
    }

    /// No game scores more than the cards that are left allow, nor plays more than one a draw.
    pub fn score_bound(&self) -> u8 {
        let turns = self.turns_left.map_or(usize::MAX, |turns| self.pile.len() + turns);
        if self.is_void() { 0 } else { (self.played() + self.reachable().min(turns)) as u8 }
    }

    pub fn is_trash_alike(&self) -> bool {
        self.book.is_trash_alike
    }

    /// The same game with one face for all cards that have been played already.
    pub fn with_trash_alike(&self) -> Self {
        let is_trash = |card: Card| self.stacks[usize::from(card.suit)].contains(&card.rank);
        let mut firsts = (0..)
            .zip(&self.stacks)
            .filter_map(|(suit, stack)| Some(Card::new(suit, *stack.first()?)));
        let face = firsts.next().filter(|_| self.book.is_trash_alike);
        let mut game = self.clone();
        for card in game.hands.iter_mut().flatten().chain(&mut game.pile) {
            *card = face.filter(|_| is_trash(*card)).unwrap_or(*card);
        }
        game.hands.iter_mut().for_each(|hand| hand.sort());
        game
    }

    pub fn is_over(&self) -> bool {
        let turns = 0..self.turns_left.unwrap_or(self.hands.len());
        let to_act = turns.map(|turn| (self.to_move + turn) % self.hands.len());
        let mut within_reach = to_act.flat_map(|seat| &self.hands[seat]).chain(&self.pile);
        self.is_void() || !within_reach.any(|&card| self.is_playable(card))
    }

    fn can_clue(&self) -> bool {
        let variant = self.book.rules.variant();
        let others = || {
            (0..self.hands.len())
                .filter(|&seat| seat != self.to_move)
                .flat_map(|seat| &self.hands[seat])
        };
        let mut clues = variant.clues().filter(|clue| Some(clue.clue_type()) != self.last_clue);
        self.half_tokens >= 2 && clues.any(|clue| others().any(|&card| variant.touches(clue, card)))
    }

    pub fn moves(&self) -> Vec<Move> {
        if self.is_over() {
            return Vec::new();
        }
        let hand = self.hands[self.to_move].iter().copied();
        let may_take = self.book.rules.setup().deck_plays && self.pile.len() == 1;
        let plays =
            hand.clone().chain(self.pile.iter().copied().filter(|_| may_take)).map(Move::Play);
        let discards = hand
            .filter(|_| self.half_tokens < 16 || self.book.discards_at_eight)
            .map(Move::Discard);
        let mut moves = Vec::new();
        for chosen in plays.chain(discards).chain(self.can_clue().then_some(Move::Clue)) {
            if !moves.contains(&chosen) {
                moves.push(chosen);
            }
        }
        moves
    }

    /// The first clue of a game is of the type given; later ones have no choice.
    pub fn after(&self, chosen: Move, first_clue: ClueType) -> Self {
        let mut next = self.clone();
        next.turns_left = self.turns_left.map(|turns| turns - usize::from(self.pile.is_empty()));
        next.to_move = (self.to_move + 1) % self.hands.len();
        let (Move::Play(card) | Move::Discard(card)) = chosen else {
            next.half_tokens -= 2;
            next.last_clue = self.book.alternates.then_some(match self.last_clue {
                Some(ClueType::Rank) => ClueType::Color,
                Some(ClueType::Color) => ClueType::Rank,
                None => first_clue,
            });
            return next;
        };
        let hand = &mut next.hands[self.to_move];
        hand.extend(next.pile.pop());
        hand.sort();
        hand.remove(hand.binary_search(&card).unwrap());
        let stack = &mut next.stacks[usize::from(card.suit)];
        let returned = match chosen {
            Move::Play(_) if self.is_playable(card) => {
                stack.push(card.rank);
                if stack.len() == 5 { self.book.bonus } else { 0 }
            }
            Move::Play(_) => {
                next.strikes += 1;
                0
            }
            _ => self.book.refund,
        };
        next.half_tokens = (self.half_tokens + returned).min(16);
        next
    }
}
