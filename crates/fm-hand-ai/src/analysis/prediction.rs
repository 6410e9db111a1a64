//! The counts of a batch of sampled plays.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::tally::add_counts;
use crate::rules::CardId;

/// A play as the player would come to know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Forecast {
    /// This monster, alone in a free zone.
    Single(CardId),
    /// This card, as the result of combining in a monster zone.
    Combination(CardId),
    /// This card, in a spell zone.
    Set(CardId),
    /// This magic or ritual, from the hand.
    Activate(CardId),
    /// The game hangs.
    SoftLock,
}

/// The counts of a batch of samples.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Prediction {
    #[cfg_attr(feature = "serde", serde(with = "super::pairs"))]
    plays: BTreeMap<Forecast, u64>,
    attacks: BTreeMap<u16, u64>,
}

impl Prediction {
    /// The number of samples. It leaves out decks that could not have supplied the hidden cards.
    pub fn samples(&self) -> u64 {
        self.plays.values().sum()
    }

    /// Each play with its number of samples, the likeliest first.
    pub fn plays(&self) -> Vec<(Forecast, u64)> {
        let mut plays: Vec<_> = self.plays.iter().map(|(&play, &count)| (play, count)).collect();
        plays.sort_by_key(|&(_, count)| Reverse(count));
        plays
    }

    /// Each true ATK of a monster played, from the lowest, with its number of samples.
    pub fn attacks(&self) -> impl Iterator<Item = (u16, u64)> {
        self.attacks.iter().map(|(&attack, &count)| (attack, count))
    }

    pub(super) fn add(&mut self, play: Forecast, attack: Option<u16>) {
        *self.plays.entry(play).or_default() += 1;
        if let Some(attack) = attack {
            *self.attacks.entry(attack).or_default() += 1;
        }
    }

    /// Counts all the samples of another prediction.
    pub fn merge(&mut self, other: &Self) {
        add_counts(&mut self.plays, &other.plays);
        add_counts(&mut self.attacks, &other.attacks);
    }
}
