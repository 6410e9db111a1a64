//! The fixed words of a board: keywords, colours and land types, and sets of them.

use enumset::EnumSetType;
use strum::{Display, IntoStaticStr, VariantArray};

use super::spelling::spelled;

/// An ability that matters in combat: a keyword of the Comprehensive Rules, or a common line
/// of rules text given a name.
#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the game's own")]
#[non_exhaustive]
pub enum Keyword {
    FirstStrike,
    DoubleStrike,
    Trample,
    Deathtouch,
    Lifelink,
    Indestructible,
    Infect,
    Wither,
    Flying,
    Reach,
    Menace,
    Fear,
    Intimidate,
    Shadow,
    Horsemanship,
    Skulk,
    Plainswalk,
    Islandwalk,
    Swampwalk,
    Mountainwalk,
    Forestwalk,
    ProtectionFromWhite,
    ProtectionFromBlue,
    ProtectionFromBlack,
    ProtectionFromRed,
    ProtectionFromGreen,
    ProtectionFromArtifacts,
    ProtectionFromCreatures,
    Defender,
    Haste,
    Vigilance,
    /// It can't block.
    CantBlock,
    /// It can't be blocked.
    CantBeBlocked,
    /// It attacks each combat if able.
    MustAttack,
    /// It must be blocked if able.
    MustBeBlocked,
    /// It can't be blocked by more than one creature.
    MaxOneBlocker,
    /// It can block only creatures with flying.
    BlocksOnlyFlying,
}

/// One of the five colours. It parses from its letter or its word.
#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[expect(missing_docs, reason = "the names are the game's own")]
#[non_exhaustive]
pub enum Color {
    #[strum(serialize = "W")]
    White,
    #[strum(serialize = "U")]
    Blue,
    #[strum(serialize = "B")]
    Black,
    #[strum(serialize = "R")]
    Red,
    #[strum(serialize = "G")]
    Green,
}

/// A basic land type.
#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the game's own")]
#[non_exhaustive]
pub enum Land {
    Plains,
    Island,
    Swamp,
    Mountain,
    Forest,
}

spelled!(Keyword, "keyword");
spelled!(Color, "colour", or ["white", "blue", "black", "red", "green"]);
spelled!(Land, "land type");

impl Color {
    pub(crate) fn protection(self) -> Keyword {
        match self {
            Self::White => Keyword::ProtectionFromWhite,
            Self::Blue => Keyword::ProtectionFromBlue,
            Self::Black => Keyword::ProtectionFromBlack,
            Self::Red => Keyword::ProtectionFromRed,
            Self::Green => Keyword::ProtectionFromGreen,
        }
    }
}

impl Land {
    pub(crate) fn walk(self) -> Keyword {
        match self {
            Self::Plains => Keyword::Plainswalk,
            Self::Island => Keyword::Islandwalk,
            Self::Swamp => Keyword::Swampwalk,
            Self::Mountain => Keyword::Mountainwalk,
            Self::Forest => Keyword::Forestwalk,
        }
    }
}
