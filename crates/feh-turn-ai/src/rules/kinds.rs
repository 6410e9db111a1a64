//! Teams, move types and weapon types.

use enumset::{EnumSetType, enum_set};
use strum::{Display, IntoStaticStr, VariantArray};

use self::WeaponType::*;
use super::Set;

/// A side of the battle. The AI plays `Enemy`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Team {
    Player,
    Enemy,
}

impl Team {
    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Player => Self::Enemy,
            Self::Enemy => Self::Player,
        }
    }
}

/// How a unit moves.
#[derive(Debug, PartialOrd, Ord, Hash, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MoveType {
    Infantry,
    Armor,
    Cavalry,
    Flier,
}

impl MoveType {
    pub(crate) const fn movement(self) -> u8 {
        match self {
            Self::Armor => 1,
            Self::Infantry | Self::Flier => 2,
            Self::Cavalry => 3,
        }
    }
}

/// A kind of weapon with its colour.
#[derive(Debug, PartialOrd, Ord, Hash, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum WeaponType {
    Sword,
    Lance,
    Axe,
    RedBow,
    BlueBow,
    GreenBow,
    #[cfg_attr(feature = "serde", serde(alias = "colorless_bow"))]
    Bow,
    RedDagger,
    BlueDagger,
    GreenDagger,
    #[cfg_attr(feature = "serde", serde(alias = "colorless_dagger"))]
    Dagger,
    RedTome,
    BlueTome,
    GreenTome,
    ColorlessTome,
    Staff,
    RedBreath,
    BlueBreath,
    GreenBreath,
    ColorlessBreath,
    RedBeast,
    BlueBeast,
    GreenBeast,
    ColorlessBeast,
}

/// A corner of the weapon triangle, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Color {
    Red,
    Blue,
    Green,
    Colorless,
}

impl Color {
    pub const fn beats(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Red, Self::Green) | (Self::Green, Self::Blue) | (Self::Blue, Self::Red)
        )
    }
}

// The variants are in the order of the game's own table, on which its files rely.
impl WeaponType {
    /// Bows of every colour.
    pub const BOWS: Set<Self> = Set::wrap(enum_set!(RedBow | BlueBow | GreenBow | Bow));
    /// Daggers of every colour.
    pub const DAGGERS: Set<Self> =
        Set::wrap(enum_set!(RedDagger | BlueDagger | GreenDagger | Dagger));
    /// Tomes of every colour.
    pub const TOMES: Set<Self> =
        Set::wrap(enum_set!(RedTome | BlueTome | GreenTome | ColorlessTome));
    /// Breaths of every colour: the dragons.
    pub const BREATHS: Set<Self> =
        Set::wrap(enum_set!(RedBreath | BlueBreath | GreenBreath | ColorlessBreath));
    /// Beasts of every colour.
    pub const BEASTS: Set<Self> =
        Set::wrap(enum_set!(RedBeast | BlueBeast | GreenBeast | ColorlessBeast));
    /// Every type with a range of 2.
    pub const RANGED: Set<Self> = Set::wrap(enum_set!(
        RedBow
            | BlueBow
            | GreenBow
            | Bow
            | RedDagger
            | BlueDagger
            | GreenDagger
            | Dagger
            | RedTome
            | BlueTome
            | GreenTome
            | ColorlessTome
            | Staff
    ));

    /// The distance at which it attacks: 1 or 2.
    #[inline]
    pub fn range(self) -> u8 {
        1 + u8::from(Self::RANGED.contains(self))
    }

    pub(crate) fn targets_res(self) -> bool {
        (RedTome..=ColorlessBreath).contains(&self)
    }

    pub(crate) const fn color(self) -> Color {
        match self {
            Sword | RedBow | RedDagger | RedTome | RedBreath | RedBeast => Color::Red,
            Lance | BlueBow | BlueDagger | BlueTome | BlueBreath | BlueBeast => Color::Blue,
            Axe | GreenBow | GreenDagger | GreenTome | GreenBreath | GreenBeast => Color::Green,
            Bow | Dagger | ColorlessTome | Staff | ColorlessBreath | ColorlessBeast => {
                Color::Colorless
            }
        }
    }
}
