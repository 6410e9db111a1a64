//! A card: its number, type, figures and guardian stars.

use std::fmt::{self, Display};
use std::num::NonZeroU16;

/// A card's number, from 1 to 722. The game knows special cards by number, whatever their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct CardId(NonZeroU16);

impl CardId {
    /// The highest number.
    pub const MAX: u16 = 722;
    pub(crate) const COUNT: usize = Self::MAX as usize;

    /// The card with that number; `None` outside 1 to 722.
    pub const fn new(number: u16) -> Option<Self> {
        match NonZeroU16::new(number) {
            Some(number) if number.get() <= Self::MAX => Some(Self(number)),
            _ => None,
        }
    }

    /// For numbers that are written in this crate's source.
    pub(crate) const fn literal(number: u16) -> Self {
        Self::new(number).expect("card numbers in the source are in range")
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..=Self::MAX).filter_map(Self::new)
    }

    /// The number.
    pub const fn number(self) -> u16 {
        self.0.get()
    }

    /// The card's place in a table of all cards.
    pub(crate) const fn index(self) -> usize {
        self.number() as usize - 1
    }
}

impl Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for CardId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u16::deserialize(deserializer)?;
        let refusal = || serde::de::Error::custom(super::error::no_such_card(number));
        Self::new(number).ok_or_else(refusal)
    }
}

/// A monster's type, or one of the four kinds of spell.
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
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum CardType {
    Dragon,
    Spellcaster,
    Zombie,
    Warrior,
    #[strum(to_string = "Beast-Warrior")]
    BeastWarrior,
    Beast,
    #[strum(to_string = "Winged Beast")]
    WingedBeast,
    Fiend,
    Fairy,
    Insect,
    Dinosaur,
    Reptile,
    Fish,
    #[strum(to_string = "Sea Serpent")]
    SeaSerpent,
    Machine,
    Thunder,
    Aqua,
    Pyro,
    Rock,
    Plant,
    Magic,
    Trap,
    Ritual,
    Equip,
    /// A number past the last type, as randomizers write: no monster, and it does nothing.
    Inert,
}

impl CardType {
    /// Those of the unmodified game, in its order.
    pub const ALL: &[Self] =
        <Self as strum::VariantArray>::VARIANTS.split_at(Self::Inert as usize).0;

    /// Whether cards of this type are monsters.
    pub const fn is_monster(self) -> bool {
        (self as u8) < Self::Magic as u8
    }

    /// Whether a card of this type can be used straight from the hand.
    pub(crate) const fn is_cast(self) -> bool {
        matches!(self, Self::Magic | Self::Ritual)
    }
}

/// A guardian star.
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
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Star {
    Mars,
    Jupiter,
    Saturn,
    Uranus,
    Pluto,
    Neptune,
    Mercury,
    Sun,
    Moon,
    Venus,
    /// One of the numbers 11 to 15, as randomizers write.
    Nameless,
}

impl Star {
    /// Those of the unmodified game, in its order.
    pub const ALL: &[Self] =
        <Self as strum::VariantArray>::VARIANTS.split_at(Self::Nameless as usize).0;

    /// Whether this star has the advantage when it attacks `other`.
    pub const fn beats(self, other: Self) -> bool {
        self.edge(other) > 0
    }

    /// 1, 0 or -1, for an attacker with this star.
    pub(crate) const fn edge(self, other: Self) -> i32 {
        // There are two cycles, in each of which a star beats the next.
        let (prey, hunter) = match self {
            Self::Mars => (Self::Jupiter as u8, Self::Neptune as u8),
            Self::Neptune => (Self::Mars as u8, Self::Pluto as u8),
            Self::Mercury => (Self::Sun as u8, Self::Venus as u8),
            Self::Venus | Self::Nameless => (Self::Mercury as u8, Self::Moon as u8),
            _ => (self as u8 + 1, self as u8 - 1),
        };
        (other as u8 == prey) as i32 - (other as u8 == hunter) as i32
    }
}

/// Attack and defence points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    /// ATK.
    pub attack: u16,
    /// DEF.
    pub defense: u16,
}

impl Stats {
    /// No stat goes higher.
    pub const CAP: u16 = 9999;

    /// The larger of the two, by which the AI judges most things.
    pub fn max_stat(self) -> u16 {
        self.attack.max(self.defense)
    }

    pub(crate) fn shifted(self, change: i32) -> Self {
        let shift = |stat: u16| (i32::from(stat) + change).clamp(0, Self::CAP.into()) as u16;
        Self { attack: shift(self.attack), defense: shift(self.defense) }
    }
}

impl Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.attack, self.defense)
    }
}

/// A card as it is printed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Card {
    /// Its number.
    pub id: CardId,
    /// Its name.
    pub name: String,
    /// Its type.
    pub kind: CardType,
    /// Its base stats, which count for monsters alone.
    pub stats: Stats,
    /// Its guardian stars, the primary one first.
    pub stars: [Option<Star>; 2],
}

impl Card {
    /// A card with no stats or stars, as spells are.
    pub fn new(id: CardId, name: impl Into<String>, kind: CardType) -> Self {
        Self { id, name: name.into(), kind, stats: Stats::default(), stars: [None; 2] }
    }

    /// The same card with these base stats.
    #[must_use]
    pub fn with_stats(self, attack: u16, defense: u16) -> Self {
        Self { stats: Stats { attack, defense }, ..self }
    }

    /// The same card with these guardian stars.
    #[must_use]
    pub fn with_stars(self, primary: Star, secondary: Star) -> Self {
        Self { stars: [Some(primary), Some(secondary)], ..self }
    }
}
