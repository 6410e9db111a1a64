//! A position that comes from a caller's own game.

use super::{Card, FATAL_STRIKE, Kind, RANKS, Rules, Seat, SetupError, Tokens, View};

/// A position as plain data. [`View::new`] checks it and works out what is in the pile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
        Self { hands, clues: Tokens::FULL.whole(), ..Self::default() }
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
        let require = |holds: bool, rule| holds.then_some(()).ok_or(SetupError::Position(rule));
        require(position.hands.len() == usize::from(players), "each player needs one hand")?;
        require(position.stacks.len() <= variant.suits().into(), "more stacks than suits")?;
        require(position.stacks.iter().all(|&height| height <= RANKS), "a stack is above 5")?;
        require(position.strikes <= FATAL_STRIKE, "more than 3 strikes")?;
        require(position.final_turns_taken <= players, "the final round has one turn each")?;
        if position.to_move.0 >= players {
            return Err(SetupError::NoSuchSeat { seat: position.to_move.0, players });
        }

        let stack = |(suit, &height)| (1..=height).map(move |height| Kind::new(suit, height));
        let played = (0..).zip(&position.stacks).flat_map(stack);
        let unplayed = position.hands.iter().flatten().chain(&position.discards).copied();
        let [pile, extra] =
            variant.difference(played.clone().map(|k| variant.card(k)).chain(unplayed));
        if !extra.is_empty() {
            return Err(variant.wrong_cards(&[], &extra));
        }
        let is_final_round = pile.is_empty();
        require(is_final_round || position.final_turns_taken == 0, "the pile is not empty yet")?;

        let kinds = |cards: &[Card]| cards.iter().filter_map(|&card| variant.kind(card)).collect();
        let mut view = Self::undealt(rules, kinds(&variant.cards().collect::<Vec<_>>()));
        view.final_turns = players - position.final_turns_taken;
        for turns in 0..players {
            let seat = position.to_move.after(turns, players);
            let hand = &position.hands[seat.index()];
            let full = usize::from(rules.hand_size());
            let fewest = full - usize::from(turns >= view.final_turns);
            require((fewest..=full).contains(&hand.len()), "a hand has the wrong size")?;
            view.hands[seat.index()] = kinds(hand);
        }
        view.held = kinds(&position.hands.concat());
        view.pile = kinds(&pile);
        view.pile_size = pile.len() as u8;
        view.played = played.collect();
        view.needed -= view.played;
        view.needed_count = view.needed.len();
        view.write_off_lost_cards();
        view.tokens = Tokens::new(position.clues, position.half_token)
            .ok_or(SetupError::Position("more than 8 clue tokens"))?;
        view.strikes = position.strikes;
        view.to_move = position.to_move;
        Ok(view)
    }
}
