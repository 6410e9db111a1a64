//! A position that comes from a caller's own game.

use super::{
    Card, FATAL_STRIKE, Kind, RANKS, Rules, Seat, SetupError, SetupErrorKind, Tokens, View,
};

/// A position as plain data. [`View::new`] checks it and works out what is in the pile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Position {
    /// Each player's cards.
    pub hands: Vec<Vec<Card>>,
    /// How many cards of each suit have been played. Suits that are left out have none.
    pub stacks: Vec<u8>,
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
        SetupError::unless_in_range("final_turns_taken", self.final_turns_taken, 0..=players)
    }
}

impl Default for Position {
    /// The start of a game, but for the hands.
    fn default() -> Self {
        Self {
            hands: Vec::new(),
            stacks: Vec::new(),
            discards: Vec::new(),
            clues: Tokens::FULL.whole(),
            half_token: false,
            strikes: 0,
            to_move: Seat(0),
            final_turns_taken: 0,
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

        let stack = |(suit, &height)| (1..=height).map(move |height| Kind::new(suit, height));
        let played = (0..).zip(&position.stacks).flat_map(stack);
        let unplayed = position.hands.iter().flatten().chain(&position.discards).copied();
        let [pile, extra] =
            variant.difference(played.clone().map(|k| variant.card(k)).chain(unplayed));
        if !extra.is_empty() {
            return Err(SetupError::at("", variant.wrong_cards(&[], &extra)));
        }
        if position.final_turns_taken > 0 && !pile.is_empty() {
            return Err(SetupError::at("final_turns_taken", SetupErrorKind::PileNotEmpty));
        }

        let kinds = |cards: &[Card]| cards.iter().filter_map(|&card| variant.kind(card)).collect();
        let mut view = Self::undealt(rules, kinds(&variant.cards().collect::<Vec<_>>()));
        view.final_turns = players - position.final_turns_taken;
        for turns in 0..players {
            let seat = position.to_move.after(turns, players);
            let hand = &position.hands[seat.index()];
            let fewest = rules.hand_size() - u8::from(turns >= view.final_turns);
            let place = format_args!("hands[{}]", seat.0);
            SetupError::unless_of_length(place, hand.len(), fewest..=rules.hand_size())?;
            view.hands[seat.index()] = kinds(hand);
        }
        view.held = kinds(&position.hands.concat());
        view.pile = kinds(&pile);
        view.pile_size = pile.len() as u8;
        view.played = played.collect();
        view.needed -= view.played;
        view.needed_count = view.needed.len();
        view.write_off_lost_cards();
        view.tokens = Tokens::at_most(2 * position.clues + u8::from(position.half_token));
        view.strikes = position.strikes;
        view.to_move = position.to_move;
        Ok(view)
    }

    /// The position as plain data, from which [`new`](Self::new) makes the same view.
    pub fn position(&self) -> Position {
        let (variant, players) = (self.rules.variant(), self.players());
        let hands: Vec<Vec<Card>> = self.rules.seats().map(|s| self.hand(s).collect()).collect();
        let played = self.played.into_iter().map(|kind| variant.card(kind));
        let [discards, _] = variant.difference(played.chain(self.pile()).chain(hands.concat()));
        Position {
            hands,
            stacks: (0..variant.suits()).map(|suit| self.stack(suit)).collect(),
            discards,
            clues: self.clues(),
            half_token: self.has_half_token(),
            strikes: self.strikes,
            to_move: self.to_move,
            final_turns_taken: players - self.final_turns,
        }
    }
}
