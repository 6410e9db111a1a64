//! The counts of a batch of sampled plays.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::tally::add_counts;
use crate::rules::CardId;

/// Chains are pooled into so many groups, whose spread shows how much their samples are worth.
const GROUPS: usize = 32;
/// How many samples of a chain count as one, where there are too few chains to tell.
const ASSUMED_CORRELATION: f64 = 20.0;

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
    #[cfg_attr(feature = "serde", serde(with = "crate::analysis::pairs"))]
    plays: BTreeMap<Forecast, u64>,
    attacks: BTreeMap<u16, u64>,
    /// For each group of chains, its samples and the sum of their ATK.
    groups: [(u64, u64); GROUPS],
}

impl Prediction {
    /// The number of samples.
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

    /// How many samples are worth one independent deal: 1 on the first turn, and more after it,
    /// when neighbouring samples share most of their deck. An interval must be widened by its root.
    pub fn design_effect(&self) -> f64 {
        let groups: Vec<_> = self.groups.iter().filter(|group| group.0 > 0).collect();
        let samples = self.samples() as f64;
        let moment = |power: fn(f64) -> f64| {
            self.attacks().map(|(attack, count)| power(attack.into()) * count as f64).sum::<f64>()
                / samples
        };
        let mean = moment(|attack| attack);
        let variance = moment(|attack| attack * attack) - mean * mean;
        let gaps = groups.iter().map(|&&(count, sum)| sum as f64 - count as f64 * mean);
        let spread = gaps.map(|gap| gap * gap).sum::<f64>();
        match groups.len() {
            0 => 1.0,
            count @ 4.. if variance >= 1.0 => {
                (spread * count as f64 / (count - 1) as f64 / (samples * variance)).max(1.0)
            }
            _ => ASSUMED_CORRELATION,
        }
    }

    pub(super) fn add(&mut self, play: Forecast, attack: Option<u16>, chain: Option<u64>) {
        if let Some(chain) = chain {
            let (count, sum) = &mut self.groups[(chain % GROUPS as u64) as usize];
            (*count, *sum) = (*count + 1, *sum + u64::from(attack.unwrap_or(0)));
        }
        *self.plays.entry(play).or_default() += 1;
        if let Some(attack) = attack {
            *self.attacks.entry(attack).or_default() += 1;
        }
    }

    /// Counts all the samples of another prediction.
    pub fn merge(&mut self, other: &Self) {
        add_counts(&mut self.plays, &other.plays);
        add_counts(&mut self.attacks, &other.attacks);
        for (own, theirs) in self.groups.iter_mut().zip(other.groups) {
            *own = (own.0 + theirs.0, own.1 + theirs.1);
        }
    }
}
