//! The 39 duelists.

use tiebreak_support::names;

use super::table::keep_exact;
use super::{
    CardTable, DeckSource, Drops, NameError, Opponent, RankTable, SetupError, SetupErrorKind,
    Terrain, ThreeWayChoice,
};

/// The name; the low LP threshold; hand size, critical deck size, fusion length, improve length,
/// spell and attack probabilities; the three-way choice with total domination, and without.
type Figures = (&'static str, u16, [u8; 6], [u8; 3], [u8; 3]);

const COUNT: usize = 39;

const ORIGINALS: [Figures; COUNT] = [
    ("Simon Muran", 2000, [5, 10, 2, 1, 25, 50], [40, 30, 30], [30, 30, 40]),
    ("Teana", 3000, [5, 20, 2, 2, 25, 25], [30, 60, 10], [20, 60, 20]),
    ("Jono", 1000, [5, 5, 3, 1, 25, 75], [70, 15, 15], [70, 15, 15]),
    ("Villager1", 2000, [5, 10, 3, 2, 25, 50], [15, 15, 70], [20, 20, 60]),
    ("Villager2", 3000, [5, 20, 4, 1, 25, 75], [70, 15, 15], [30, 10, 60]),
    ("Villager3", 1000, [5, 5, 2, 3, 25, 25], [30, 60, 10], [40, 30, 30]),
    ("Seto", 2000, [10, 10, 4, 3, 50, 50], [70, 15, 15], [30, 40, 30]),
    ("Heishin", 2000, [20, 10, 3, 2, 75, 50], [30, 40, 30], [20, 60, 20]),
    ("Rex Raptor", 1000, [8, 5, 4, 2, 25, 75], [70, 15, 15], [70, 15, 15]),
    ("Weevil Underwood", 1000, [8, 5, 3, 3, 25, 50], [30, 60, 10], [30, 30, 40]),
    ("Mai Valentine", 2000, [10, 10, 4, 3, 75, 25], [15, 15, 70], [20, 60, 20]),
    ("Bandit Keith", 2000, [12, 10, 3, 2, 50, 50], [70, 15, 15], [40, 30, 30]),
    ("Shadi", 3000, [12, 20, 3, 2, 50, 25], [30, 30, 40], [20, 60, 20]),
    ("Yami Bakura", 2000, [14, 10, 4, 3, 75, 25], [15, 15, 70], [30, 40, 30]),
    ("Pegasus", 2000, [16, 10, 4, 3, 75, 0], [30, 30, 40], [20, 20, 60]),
    ("Isis", 2000, [16, 10, 4, 3, 75, 25], [30, 40, 30], [10, 60, 30]),
    ("Kaiba", 2000, [16, 10, 4, 3, 75, 50], [70, 15, 15], [30, 60, 10]),
    ("Mage Soldier", 1000, [12, 5, 2, 1, 25, 75], [40, 30, 30], [30, 30, 40]),
    ("Jono 2nd", 1000, [10, 5, 2, 2, 25, 75], [30, 60, 10], [20, 60, 20]),
    ("Teana 2nd", 3000, [10, 20, 3, 1, 25, 25], [70, 15, 15], [70, 15, 15]),
    ("Ocean Mage", 1000, [14, 5, 3, 2, 50, 50], [30, 40, 30], [40, 30, 30]),
    ("High Mage Secmeton", 2000, [16, 10, 3, 3, 50, 25], [30, 60, 10], [20, 60, 20]),
    ("Forest Mage", 1000, [14, 5, 3, 2, 50, 50], [15, 15, 70], [30, 40, 30]),
    ("High Mage Anubisius", 2000, [16, 10, 4, 3, 50, 25], [30, 30, 40], [20, 60, 20]),
    ("Mountain Mage", 1000, [14, 5, 4, 2, 50, 50], [70, 15, 15], [30, 10, 60]),
    ("High Mage Atenza", 2000, [16, 10, 4, 3, 50, 25], [15, 15, 70], [10, 60, 30]),
    ("Desert Mage", 1000, [14, 5, 3, 2, 50, 50], [15, 15, 70], [30, 30, 40]),
    ("High Mage Martis", 2000, [16, 10, 3, 3, 50, 25], [30, 60, 10], [20, 60, 20]),
    ("Meadow Mage", 1000, [14, 5, 4, 2, 50, 50], [70, 15, 15], [40, 30, 30]),
    ("High Mage Kepura", 2000, [16, 10, 4, 3, 50, 25], [40, 30, 30], [20, 60, 20]),
    ("Labyrinth Mage", 2000, [16, 10, 4, 3, 75, 75], [70, 15, 15], [30, 10, 60]),
    ("Seto 2nd", 1000, [18, 5, 2, 2, 50, 25], [30, 60, 10], [20, 60, 20]),
    ("Guardian Sebek", 1000, [20, 5, 3, 2, 50, 50], [15, 15, 70], [20, 20, 60]),
    ("Guardian Neku", 3000, [20, 20, 3, 1, 50, 75], [70, 15, 15], [70, 15, 15]),
    ("Heishin 2nd", 2000, [20, 10, 3, 2, 75, 0], [30, 40, 30], [30, 40, 30]),
    ("Seto 3rd", 2000, [20, 10, 3, 2, 75, 0], [30, 30, 40], [20, 60, 20]),
    ("DarkNite", 2000, [20, 10, 3, 2, 50, 0], [15, 15, 70], [20, 20, 60]),
    ("Nitemare", 1000, [20, 5, 3, 2, 75, 0], [70, 15, 15], [30, 60, 10]),
    ("Duel Master K", 2000, [15, 10, 4, 3, 50, 25], [30, 40, 30], [20, 60, 20]),
];

/// One computer opponent of a [`Roster`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Duelist {
    /// Its number in the game, from 1 to 39.
    pub number: u8,
    /// Its name, which a mod may have changed.
    pub name: String,
    /// How it plays.
    pub opponent: Opponent,
    /// Where its deck comes from; `None` until game data with deck pools is loaded.
    pub deck: Option<DeckSource>,
    /// The terrain on which a duel against it starts in the campaign.
    pub terrain: Terrain,
    /// Its rewards, in the order of [`DropPool::ALL`](super::DropPool::ALL); `None` until game
    /// data with them is loaded.
    pub drops: Option<[Drops; 3]>,
    /// How a win against it is scored.
    pub rank_table: RankTable,
    /// How many cards its deck pool has, if a mod has left too few for a deck.
    small_pool: Option<usize>,
}

/// Where a duel is fought, which sets its starting terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Mode {
    /// In the story, where the mages and the guardians have terrains of their own.
    #[default]
    Campaign,
    /// In Free Duel, which always starts on none.
    Free,
}

impl Duelist {
    fn original(number: u8, figures: Figures) -> Self {
        let (name, low_lp_threshold, row, dominating, not_dominating) = figures;
        let [hand_size, critical_deck_size, fusion, improve, spell, attack] = row;
        let choice = |[find_best_combo, improve_monster, set_magic]: [u8; 3]| ThreeWayChoice {
            find_best_combo,
            improve_monster,
            set_magic,
        };
        let opponent = Opponent {
            hand_size,
            low_lp_threshold,
            critical_deck_size,
            max_fusion_length: fusion,
            max_improve_length: improve,
            spell_probability: spell,
            attack_probability: attack,
            total_domination: choice(dominating),
            lacks_total_domination: choice(not_dominating),
            sees_face_down: matches!(number, 8 | 15 | 35..=38),
            home_terrain: match number {
                21 => Some(Terrain::Umi),
                23 => Some(Terrain::Forest),
                25 => Some(Terrain::Mountain),
                27 => Some(Terrain::Wasteland),
                29 => Some(Terrain::Sogen),
                34 => Some(Terrain::Yami),
                _ => None,
            },
        };
        let deck = (number == 39).then_some(DeckSource::Mirror);
        let terrain = match number {
            21 | 22 => Terrain::Umi,
            23 | 24 => Terrain::Forest,
            25 | 26 => Terrain::Mountain,
            27 | 28 => Terrain::Wasteland,
            29 | 30 => Terrain::Sogen,
            33 | 34 => Terrain::Yami,
            _ => Terrain::Normal,
        };
        let (drops, rank_table, small_pool) = Default::default();
        Self { number, name: name.into(), opponent, deck, terrain, drops, rank_table, small_pool }
    }

    /// The terrain on which a duel against it starts.
    pub const fn starting_terrain(&self, mode: Mode) -> Terrain {
        match mode {
            Mode::Campaign => self.terrain,
            Mode::Free => Terrain::Normal,
        }
    }

    /// Gives it the weights of its deck pool and of its three pools of rewards, unless they are
    /// all 0. The game's data has a deck pool even for Duel Master K, which is never used.
    #[cfg(feature = "json")]
    pub(crate) fn offer_pools(&mut self, [weights, drops @ ..]: [Vec<(super::CardId, u16)>; 4]) {
        self.drops = Some(drops.map(Drops::new)).filter(|drops| *drops != <[Drops; 3]>::default());
        if self.deck.is_none() && weights.iter().any(|&(_, weight)| weight > 0) {
            match super::Pool::new(weights).as_ref().map_err(SetupError::kind) {
                Ok(pool) => self.deck = Some(DeckSource::Pool(pool.clone())),
                Err(&SetupErrorKind::SmallPool(found)) => self.small_pool = Some(found),
                Err(_) => {}
            }
        }
    }

    /// Checks all that a duel needs of it, and gives the source of its deck.
    pub(crate) fn check(&self, cards: &CardTable) -> Result<&DeckSource, SetupError> {
        self.opponent.check().map_err(|error| error.within("duelist"))?;
        let fault = || {
            self.small_pool.map_or_else(
                || SetupErrorKind::NoPool(self.name.clone()),
                SetupErrorKind::SmallPool,
            )
        };
        let source = self.deck.as_ref().ok_or_else(|| SetupError::at("duelist.deck", fault()))?;
        if let DeckSource::Pool(pool) = source {
            let known = pool.weights().try_for_each(|(card, _)| cards.require(card).map(drop));
            known.map_err(|missing| SetupError::at("duelist.deck", missing))?;
        }
        Ok(source)
    }
}

/// The 39 duelists, by number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Roster(#[cfg_attr(feature = "serde", serde(with = "super::array"))] [Duelist; COUNT]);

impl Roster {
    /// The duelists of the North American release.
    pub fn original() -> Self {
        Self(std::array::from_fn(|index| Duelist::original(index as u8 + 1, ORIGINALS[index])))
    }

    /// All of them, by number.
    pub fn duelists(&self) -> &[Duelist] {
        &self.0
    }

    /// All of them, for a mod to change.
    pub fn duelists_mut(&mut self) -> &mut [Duelist] {
        &mut self.0
    }

    /// The duelist with that name, whatever its case and spaces, or that number written out. One
    /// that a mod has renamed still answers to its original name.
    ///
    /// # Errors
    ///
    /// Offers the nearest names for an unknown one, and the numbers for one that duelists share.
    pub fn find(&self, name: &str) -> Result<&Duelist, NameError> {
        if let Ok(number) = name.trim().parse() {
            return self.numbered(number);
        }
        let mut named: Vec<_> = self.0.iter().filter(|one| names::same(&one.name, name)).collect();
        keep_exact(&mut named, name, |one| &one.name);
        match named[..] {
            [duelist] => Ok(duelist),
            [] => {
                let original = ORIGINALS.iter().position(|row| names::same(row.0, name));
                let known = self.0.iter().map(|duelist| duelist.name.as_str());
                let unknown = || names::unknown("opponent", name, known);
                original.map(|index| &self.0[index]).ok_or_else(unknown)
            }
            _ => {
                let numbers = named.iter().map(|duelist| duelist.number);
                Err(super::error::shared_name(name, "opponents", numbers))
            }
        }
    }

    pub(crate) fn numbered(&self, number: i64) -> Result<&Duelist, NameError> {
        Self::index(number).map(|index| &self.0[index])
    }

    #[cfg(feature = "json")]
    pub(crate) fn numbered_mut(&mut self, number: i64) -> Result<&mut Duelist, NameError> {
        Self::index(number).map(|index| &mut self.0[index])
    }

    fn index(number: i64) -> Result<usize, NameError> {
        match usize::try_from(number) {
            Ok(number @ 1..=COUNT) => Ok(number - 1),
            _ => {
                Err(NameError::new(format!("there is no opponent {number}; expected 1 to {COUNT}")))
            }
        }
    }
}
