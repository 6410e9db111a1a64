//! What an answer warns of.

use std::fmt::{self, Display};

use tiebreak_support::names::Printable;

use crate::rules::{CardId, CardTable, Deck, HELD, Side};

pub fn of_deck(deck: &Deck, cards: &CardTable) -> Vec<String> {
    let warning = |piece| {
        format!(
            "the deck has {} more than once, which the unmodified game does not allow",
            cards.label(piece)
        )
    };
    deck.repeated_exodia().map(warning).collect()
}

/// The glitch fusions that a hand can run into, by itself or on its own side of the board.
pub fn of_hand(hand: &[CardId], own: &Side, cards: &CardTable) -> Vec<String> {
    if cards.glitches().is_empty() {
        return Vec::new();
    }
    let mut reached = hand.to_vec();
    reached.extend(own.cards());
    for _ in 1..hand.len().min(HELD) {
        let fused = reached
            .iter()
            .flat_map(|&under| hand.iter().filter_map(move |&added| cards.fusion(under, added)));
        reached.extend(fused.collect::<Vec<_>>());
        reached.sort_unstable();
        reached.dedup();
    }
    let meets = |a, b| reached.contains(a) && hand.contains(b);
    let near = cards.glitches().iter().filter(|[a, b]| meets(a, b) || meets(b, a));
    let warning = |&[a, b]: &[CardId; 2]| {
        format!(
            "{} + {} gives a glitch card with no data, and is taken as no fusion",
            cards.label(a),
            cards.label(b)
        )
    };
    near.map(warning).collect()
}

/// Displays a line for each.
pub struct Warnings<'a>(pub &'a [String]);

impl Display for Warnings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|warning| writeln!(f, "Warning: {}.", Printable(warning)))
    }
}
