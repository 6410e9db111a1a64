//! A position that comes from a caller's own game.

use super::recipe::Twists;
use super::view::Spot;
use super::{
    Bag, Card, ClueType, FATAL_STRIKE, Kind, RANKS, Rules, Seat, SetupError, SetupErrorKind,
    Tokens, View,
};

/// A position as plain data. [`View::new`] checks it and works out what is in the pile.
///
/// ```
/// use hanabi_bot::{Card, Move, Position, Rules, Setup, Strategy, Tuned, View};
///
/// let hand = |suit| (1..=5).map(|rank| Card::new(suit, rank)).collect();
/// let mut position = Position::new(vec![hand(0), hand(1)]);
/// position.stacks = vec![1];
/// let view = View::new(Rules::new(Setup::new(2))?, &position)?;
/// assert_eq!(Tuned.choose(&view, &mut ()), Move::Play(Card::new(0, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Position {
    /// Each player's cards.
    pub hands: Vec<Vec<Card>>,
    /// How many cards of each suit have been played. Suits that are left out have none.
    pub stacks: Vec<u8>,
    /// Cards that were played on top of those, in their order. In Up or Down a count does not tell
    /// them, so list them all here.
    pub played: Vec<Card>,
    /// The cards that were discarded or misplayed.
    pub discards: Vec<Card>,
    /// The whole clue tokens.
    pub clues: u8,
    /// Whether there is half a token besides, as happens in Clue Starved.
    pub half_token: bool,
    /// The misplays so far.
    pub strikes: u8,
    /// Whose turn it is.
    pub to_move: Seat,
    /// How many turns have been taken since the last card was drawn.
    pub final_turns_taken: u8,
    /// The type of the last clue. It matters only in Alternating Clues.
    pub last_clue: Option<ClueType>,
}

impl Position {
    /// These hands at the start of a game: 8 tokens, and the first player to move.
    pub fn new(hands: Vec<Vec<Card>>) -> Self {
        Self { hands, ..Self::default() }
    }

    /// Checks each field against the rules alone.
    fn check_counts(&self, rules: &Rules) -> Result<(), SetupError> {
        let (variant, players) = (rules.variant(), rules.players());
        SetupError::unless_of_length("hands", self.hands.len(), players..=players)?;
        SetupError::unless_of_length("stacks", self.stacks.len(), 0..=variant.suits())?;
        for (suit, &height) in self.stacks.iter().enumerate() {
            SetupError::unless_in_range(format_args!("[{suit}]"), height, 0..=RANKS)
                .map_err(|error| error.within("stacks"))?;
        }
        SetupError::unless_in_range("clues", self.clues, 0..=Tokens::FULL.whole())?;
        let may_have_half = variant.refund() == Tokens::HALF && self.clues < Tokens::FULL.whole();
        if self.half_token && !may_have_half {
            return Err(SetupError::at("half_token", SetupErrorKind::HalfToken));
        }
        SetupError::unless_in_range("strikes", self.strikes, 0..=FATAL_STRIKE)?;
        SetupError::unless_in_range("to_move", self.to_move.0, 0..=players - 1)?;
        let final_round = if rules.setup().all_or_nothing { 0 } else { players };
        SetupError::unless_in_range("final_turns_taken", self.final_turns_taken, 0..=final_round)
    }
}

impl Default for Position {
    /// The start of a game, but for the hands.
    fn default() -> Self {
        Self {
            hands: Vec::new(),
            stacks: Vec::new(),
            played: Vec::new(),
            discards: Vec::new(),
            clues: Tokens::FULL.whole(),
            half_token: false,
            strikes: 0,
            to_move: Seat(0),
            final_turns_taken: 0,
            last_clue: None,
        }
    }
}

impl View {
    /// Checks a position, so that a strategy can be asked about it without this crate's
    /// [`Game`](super::Game).
    ///
    /// # Errors
    ///
    /// Fails on cards that the variant does not have, hands of the wrong size, and counts out of
    /// range.
    pub fn new(rules: Rules, position: &Position) -> Result<Self, SetupError> {
        let (variant, players) = (rules.variant(), rules.players());
        position.check_counts(&rules)?;

        let card = |suit, height| Card::new(suit, variant.reversed().mirror(suit, height));
        let stack = |(suit, &height)| (1..=height).map(move |height| card(suit, height));
        let counted = (0..).zip(&position.stacks).flat_map(stack);
        let played: Vec<Card> = counted.chain(position.played.iter().copied()).collect();
        let unplayed = position.hands.iter().flatten().chain(&position.discards).copied();
        let [pile, extra] = variant.difference(played.iter().copied().chain(unplayed));
        if !extra.is_empty() {
            return Err(SetupError::at("", variant.wrong_cards(&[], &extra)));
        }
        if position.final_turns_taken > 0 && !pile.is_empty() {
            return Err(SetupError::at("final_turns_taken", SetupErrorKind::PileNotEmpty));
        }

        let mut view =
            Self::undealt(rules, variant.cards().filter_map(|card| variant.kind(card)).collect());
        for (index, &card) in played.iter().enumerate() {
            view.put_on_stack(card).ok_or_else(|| {
                let index = index + position.played.len() - played.len();
                SetupError::at(format_args!("played[{index}]"), SetupErrorKind::NotPlayable)
            })?;
        }
        view.final_turns -= position.final_turns_taken;
        for turns in 0..players {
            let seat = position.to_move.after(turns, players);
            let hand = &position.hands[seat.index()];
            let fewest = match rules.setup().all_or_nothing && pile.is_empty() {
                true => 0,
                false => rules.hand_size() - u8::from(turns >= view.final_turns),
            };
            let place = format_args!("hands[{}]", seat.0);
            SetupError::unless_of_length(place, hand.len(), fewest..=rules.hand_size())?;
            view.hands[seat.index()] = view.gather(hand.iter().copied(), Spot::Hand(seat));
        }
        view.held = view.hands.iter().flat_map(|hand| hand.cards()).collect();
        view.pile = view.gather(pile.iter().copied(), Spot::Pile);
        view.pile_size = pile.len() as u8;
        view.tokens = Tokens::at_most(2 * position.clues + u8::from(position.half_token));
        view.strikes = position.strikes;
        view.to_move = position.to_move;
        view.last_clue = position.last_clue.filter(|_| variant.has(Twists::ALTERNATING));
        view.settle();
        Ok(view)
    }

    /// Builds a stack before the other cards are placed; `None` if the card does not fit.
    fn put_on_stack(&mut self, card: Card) -> Option<()> {
        let next = self.stack(card.suit) + 1;
        if self.kind(card)?.height() != next && self.direction(card.suit).is_none() {
            self.downwards = self.downwards.toggled(card.suit);
        }
        let placed = self.gather([card], Spot::Stack).any;
        self.played |= placed;
        (placed.lowest().map(Kind::height) == Some(next)).then_some(())
    }

    /// The bag of the cards that are at a spot.
    pub(super) fn gather(&mut self, cards: impl IntoIterator<Item = Card>, spot: Spot) -> Bag {
        let kinds = cards.into_iter().filter_map(|card| {
            if card.is_start() {
                self.starts[usize::from(card.suit)] = spot;
            }
            self.kind(card)
        });
        kinds.collect()
    }

    /// The position as plain data, from which [`new`](Self::new) makes the same view.
    pub fn position(&self) -> Position {
        let suits = 0..self.rules.variant().suits();
        let hands: Vec<Vec<Card>> = self.rules.seats().map(|s| self.hand(s).collect()).collect();
        let played: Vec<Card> = suits.clone().flat_map(|suit| self.stack_cards(suit)).collect();
        let elsewhere = played.iter().copied().chain(self.pile()).chain(hands.concat());
        let [discards, _] = self.rules.variant().difference(elsewhere);
        let (stacks, played) = match self.rules.is_two_way() {
            true => (Vec::new(), played),
            false => (suits.map(|suit| self.stack(suit)).collect(), Vec::new()),
        };
        Position {
            hands,
            stacks,
            played,
            discards,
            clues: self.clues(),
            half_token: self.has_half_token(),
            strikes: self.strikes,
            to_move: self.to_move,
            final_turns_taken: self.rules.final_turns() - self.final_turns,
            last_clue: self.last_clue,
        }
    }
}
