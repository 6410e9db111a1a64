//! The results of a batch of games.

use std::collections::BTreeMap;

/// The first player's results over some games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// The games that the first player won.
    pub wins: u64,
    /// Those that the second player won.
    pub losses: u64,
    /// Those that both lost at once, or that outgrew the limits.
    pub draws: u64,
    /// The turns of both players, in all.
    pub turns: u64,
    /// The plans that [`Strategy::Round`](super::Strategy::Round) made.
    pub plans: u64,
    /// Those that were proved best.
    pub proved_plans: u64,
    /// How each of the first player's cards fared, by name.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "BTreeMap::is_empty"))]
    pub cards: BTreeMap<String, CardTally>,
}

/// What came of one card over some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct CardTally {
    /// The games in which a copy was drawn, in the opening hand or later.
    pub games: u64,
    /// Those of them that were won.
    pub wins: u64,
    /// The copies that were drawn.
    pub drawn: u64,
    /// How often a copy was cast or played.
    pub cast: u64,
}

impl Tally {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.saturating_add(self.losses).saturating_add(self.draws)
    }

    /// Adds the results of other games.
    pub fn merge(&mut self, other: &Self) {
        for (own, more) in [
            (&mut self.wins, other.wins),
            (&mut self.losses, other.losses),
            (&mut self.draws, other.draws),
            (&mut self.turns, other.turns),
            (&mut self.plans, other.plans),
            (&mut self.proved_plans, other.proved_plans),
        ] {
            *own = own.saturating_add(more);
        }
        for (name, more) in &other.cards {
            let own = self.cards.entry(name.clone()).or_default();
            for (own, more) in [
                (&mut own.games, more.games),
                (&mut own.wins, more.wins),
                (&mut own.drawn, more.drawn),
                (&mut own.cast, more.cast),
            ] {
                *own = own.saturating_add(more);
            }
        }
    }

    /// Counts one copy that was drawn in the one game of this tally.
    pub(super) fn note_card(&mut self, name: &str, casts: u64) {
        let card = self.cards.entry(name.to_string()).or_default();
        *card =
            CardTally { games: 1, wins: self.wins, drawn: card.drawn + 1, cast: card.cast + casts };
    }
}
