//! The rank of a won duel.

use super::{DropPool, HELD, Side, Victory};

/// What the game counts of the player's doings, for the rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counters {
    /// Attacks that beat a monster in attack position.
    pub effective_attacks: u16,
    /// Attacks that a defender's DEF was too high for.
    pub defensive_wins: u16,
    /// Single cards played face-down, spells too.
    pub face_down_plays: u16,
    /// Fusion steps.
    pub fusions: u16,
    /// Equip steps.
    pub equips: u16,
    /// Cards of type Magic used, terrains too.
    pub pure_magic: u16,
    /// Own traps that sprang.
    pub traps_triggered: u16,
}

/// All that the rank of a won duel depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Scorecard {
    /// What the winner did.
    pub counters: Counters,
    /// The turns that the winner began.
    pub turns: u16,
    /// The cards drawn, the first five included: 40 less the deck count on the screen.
    pub cards_used: u16,
    /// The life points left.
    pub lp: u16,
    /// How the duel was won.
    pub ending: Victory,
}

impl Default for Scorecard {
    fn default() -> Self {
        let (counters, cards_used) = (Counters::default(), HELD as u16);
        Self { counters, turns: 0, cards_used, lp: Side::FULL_LP, ending: Victory::LifePoints }
    }
}

/// What each figure of a [`Scorecard`] is worth. The default is the original game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RankTable(
    /// For each figure, limits and points. The first limit above the figure applies.
    pub(crate) [[(i16, i16); 5]; 10],
);

impl Default for RankTable {
    fn default() -> Self {
        let rows = [
            ([5, 9, 29, 33], [12, 8, 0, -8, -12]),
            ([2, 4, 10, 20], [4, 2, 0, -2, -4]),
            ([2, 6, 10, 15], [0, -10, -20, -30, -40]),
            ([1, 11, 21, 31], [0, -2, -4, -6, -8]),
            ([1, 4, 7, 10], [2, -4, -8, -12, -16]),
            ([1, 3, 5, 7], [2, -8, -16, -24, -32]),
            ([9, 13, 33, 37], [15, 12, 0, -5, -7]),
            ([100, 1000, 7000, 8000], [-7, -5, 0, 4, 6]),
            ([1, 5, 10, 15], [4, 0, -4, -8, -12]),
            ([1, 5, 10, 15], [4, 0, -4, -8, -12]),
        ];
        Self(rows.map(|(limits, points): ([i16; 4], [i16; 5])| {
            std::array::from_fn(|step| {
                (limits.get(step).copied().unwrap_or(i16::MAX), points[step])
            })
        }))
    }
}

impl RankTable {
    /// Every score starts from this.
    pub const BASE: i32 = 50;

    /// The points for the ending and for each figure, under its key.
    pub fn points(&self, card: &Scorecard) -> impl Iterator<Item = (&'static str, i32)> {
        let ending = match card.ending {
            Victory::LifePoints => 2,
            Victory::DeckOut => -40,
            Victory::Exodia => 40,
        };
        let figures = [
            ("turns", card.turns),
            ("effective_attacks", card.counters.effective_attacks),
            ("defensive_wins", card.counters.defensive_wins),
            ("face_down_plays", card.counters.face_down_plays),
            ("pure_magic", card.counters.pure_magic),
            ("traps_triggered", card.counters.traps_triggered),
            ("cards_used", card.cards_used),
            ("lp", card.lp),
            ("fusions", card.counters.fusions),
            ("equips", card.counters.equips),
        ];
        let rows = figures.into_iter().zip(self.0).map(|((key, figure), row @ [.., last])| {
            let step = row.into_iter().find(|&(limit, _)| i32::from(figure) < limit.into());
            (key, step.unwrap_or(last).1.into())
        });
        [("ending", ending)].into_iter().chain(rows)
    }

    /// The score, which in the original game runs from -140 to 139.
    ///
    /// ```
    /// use fm_hand_ai::duel::{Rank, RankTable, Scorecard};
    ///
    /// let mut card = Scorecard::default();
    /// (card.turns, card.cards_used, card.counters.fusions) = (5, 13, 3);
    /// assert_eq!(Rank::of(RankTable::default().score(&card)).to_string(), "B-POW");
    /// ```
    pub fn score(&self, card: &Scorecard) -> i32 {
        Self::BASE + self.points(card).map(|(_, points)| points).sum::<i32>()
    }
}

/// A rank, from the highest scores to the lowest.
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
#[cfg_attr(feature = "serde", serde(rename_all = "SCREAMING-KEBAB-CASE"))]
#[strum(serialize_all = "SCREAMING-KEBAB-CASE")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rank {
    SPow,
    APow,
    BPow,
    CPow,
    DPow,
    DTec,
    CTec,
    BTec,
    ATec,
    STec,
}

impl Rank {
    /// All ten, from S-POW to S-TEC.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The rank for a score.
    pub fn of(score: i32) -> Self {
        Self::ALL[9 - score.clamp(0, 99) as usize / 10]
    }

    /// The starchips that it earns.
    pub const fn starchips(self) -> u8 {
        [5, 4, 3, 2, 1, 1, 2, 3, 4, 5][self as usize]
    }

    /// The pool that its reward is drawn from.
    pub const fn pool(self) -> DropPool {
        match self {
            Self::SPow | Self::APow => DropPool::SaPow,
            Self::ATec | Self::STec => DropPool::SaTec,
            _ => DropPool::Bcd,
        }
    }
}
