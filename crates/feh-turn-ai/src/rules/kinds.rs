//! Teams, move types and weapon types.

use tiebreak_support::declare::named_enum;

use super::Set;

named_enum! {
    /// A side of the battle. The AI plays `Enemy`.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    Team { Player = "player", Enemy = "enemy", }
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

named_enum! {
    /// How a unit moves.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    MoveType { Infantry = "infantry", Armor = "armor", Cavalry = "cavalry", Flier = "flier", }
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

named_enum! {
    /// A kind of weapon with its colour.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    WeaponType {
        Sword = "sword", Lance = "lance", Axe = "axe",
        RedBow = "red_bow", BlueBow = "blue_bow", GreenBow = "green_bow",
        #[cfg_attr(feature = "serde", serde(alias = "colorless_bow"))]
        Bow = "bow",
        RedDagger = "red_dagger", BlueDagger = "blue_dagger", GreenDagger = "green_dagger",
        #[cfg_attr(feature = "serde", serde(alias = "colorless_dagger"))]
        Dagger = "dagger",
        RedTome = "red_tome", BlueTome = "blue_tome", GreenTome = "green_tome",
        ColorlessTome = "colorless_tome",
        Staff = "staff",
        RedBreath = "red_breath", BlueBreath = "blue_breath", GreenBreath = "green_breath",
        ColorlessBreath = "colorless_breath",
        RedBeast = "red_beast", BlueBeast = "blue_beast", GreenBeast = "green_beast",
        ColorlessBeast = "colorless_beast",
    }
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

// The variants are in the order of the game's own table, on which the spans and its files rely.
impl WeaponType {
    /// Bows of every colour.
    pub const BOWS: Set<Self> = Self::span(Self::RedBow, Self::Bow);
    /// Daggers of every colour.
    pub const DAGGERS: Set<Self> = Self::span(Self::RedDagger, Self::Dagger);
    /// Tomes of every colour.
    pub const TOMES: Set<Self> = Self::span(Self::RedTome, Self::ColorlessTome);
    /// Breaths of every colour: the dragons.
    pub const BREATHS: Set<Self> = Self::span(Self::RedBreath, Self::ColorlessBreath);
    /// Beasts of every colour.
    pub const BEASTS: Set<Self> = Self::span(Self::RedBeast, Self::ColorlessBeast);
    /// Every type with a range of 2.
    pub const RANGED: Set<Self> = Self::span(Self::RedBow, Self::Staff);

    const fn span(first: Self, last: Self) -> Set<Self> {
        Set::from_bits((2 << last as u32) - (1 << first as u32))
    }

    /// The distance at which it attacks: 1 or 2.
    #[inline]
    pub fn range(self) -> u8 {
        1 + u8::from(Self::RANGED.contains(self))
    }

    pub(crate) fn targets_res(self) -> bool {
        Self::span(Self::RedTome, Self::ColorlessBreath).contains(self)
    }

    pub(crate) const fn color(self) -> Color {
        use WeaponType::*;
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
