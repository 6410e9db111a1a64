//! The card that a won duel gives.

use super::pool::{TOTAL_WEIGHT, reachable};
use super::{CardId, Generator};

/// One of an opponent's three pools of rewards.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum DropPool {
    /// For S-POW and A-POW.
    #[cfg_attr(feature = "serde", serde(rename = "SAPow"))]
    #[strum(to_string = "SAPow")]
    SaPow,
    /// For B, C and D of either kind.
    #[cfg_attr(feature = "serde", serde(rename = "BCD"))]
    #[strum(to_string = "BCD")]
    Bcd,
    /// For S-TEC and A-TEC.
    #[cfg_attr(feature = "serde", serde(rename = "SATec"))]
    #[strum(to_string = "SATec")]
    SaTec,
}

impl DropPool {
    /// All three, in the game's order.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// The weighted cards of one pool of rewards.
///
/// ```
/// use fm_hand_ai::CardId;
/// use fm_hand_ai::duel::{Drops, Generator};
///
/// let [common, rare] = [4, 657].map(|number| CardId::new(number).unwrap());
/// let drops = Drops::new([(common, 2000), (rare, 48)]);
/// assert_eq!(drops.won(Generator::BOOT), Some(common));
/// let wait = drops.waits(Generator::BOOT, rare).next().unwrap();
/// assert_eq!(drops.won(Generator::BOOT.after(wait)), Some(rare));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<(CardId, u16)>"))]
pub struct Drops(Vec<(CardId, u16)>);

impl Drops {
    /// A pool from cards and their weights. As in the game, weight past the first 2,048 is never
    /// reached, and a pool with less can give nothing.
    pub fn new(weights: impl IntoIterator<Item = (CardId, u16)>) -> Self {
        Self(reachable(weights))
    }

    /// The cards that can be won, by number, with their exact chances out of 2,048.
    pub fn weights(&self) -> &[(CardId, u16)] {
        &self.0
    }

    /// The card that the generator's next draw gives.
    pub fn won(&self, mut generator: Generator) -> Option<CardId> {
        let (roll, mut sum) = (generator.draw() % TOTAL_WEIGHT, 0);
        let reaches = |&&(_, weight): &&(CardId, u16)| {
            sum += weight;
            sum > roll
        };
        self.0.iter().find(reaches).map(|&(card, _)| card)
    }

    /// The numbers of draws that give this card if they are spent first, from the smallest. There
    /// are none if the pool lacks it.
    pub fn waits(&self, generator: Generator, card: CardId) -> impl Iterator<Item = u32> {
        let tried = if self.0.iter().any(|&(held, _)| held == card) { u32::MAX } else { 0 };
        (0..tried).filter(move |&wait| self.won(generator.after(wait)) == Some(card))
    }
}

impl From<Vec<(CardId, u16)>> for Drops {
    fn from(weights: Vec<(CardId, u16)>) -> Self {
        Self::new(weights)
    }
}
