//! The fixed words of a board: keywords, colours and land types, and sets of them.

use enumset::{EnumSetType, enum_set};
use strum::{Display, IntoStaticStr, VariantArray};

use super::Set;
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
    /// It can't attack alone.
    CantAttackAlone,
    /// It can't block alone.
    CantBlockAlone,
    /// It blocks each combat if able.
    MustBlock,
    /// All creatures able to block it do so.
    Lure,
    /// It can't be blocked except by three or more creatures.
    MinThreeBlockers,
    /// It assigns combat damage equal to its toughness.
    DamageByToughness,
    /// The combat damage that it would deal is prevented.
    DealsNoCombatDamage,
    /// The combat damage that it would be dealt is prevented.
    TakesNoCombatDamage,
    Hexproof,
    Shroud,
    Changeling,
    Flash,
    /// It enters the battlefield tapped.
    EntersTapped,
    /// It doesn't untap during its controller's untap step.
    DoesntUntap,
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

impl Keyword {
    /// Those that a creature on a board is without.
    pub(crate) const OUTSIDE_COMBAT: [Self; 3] =
        [Self::Flash, Self::EntersTapped, Self::DoesntUntap];

    /// Those that the fast solver knows only once they are compiled.
    pub(crate) const COMPILED: Set<Self> = Set::wrap(enum_set!(
        Self::CantAttackAlone
            | Self::CantBlockAlone
            | Self::MustBlock
            | Self::Lure
            | Self::MinThreeBlockers
            | Self::DamageByToughness
            | Self::DealsNoCombatDamage
            | Self::TakesNoCombatDamage
    ));
    /// Those that still matter once blockers are declared.
    pub(crate) const OF_DAMAGE: Set<Self> = Set::wrap(enum_set!(
        Self::FirstStrike
            | Self::DoubleStrike
            | Self::Trample
            | Self::Deathtouch
            | Self::Lifelink
            | Self::Indestructible
            | Self::Infect
            | Self::Wither
            | Self::DamageByToughness
            | Self::DealsNoCombatDamage
            | Self::TakesNoCombatDamage
    ));
    /// Those that depend on more than the blocker's reach.
    pub(crate) const RARE_EVASION: Set<Self> = Set::wrap(enum_set!(
        Self::Fear
            | Self::Intimidate
            | Self::Shadow
            | Self::Horsemanship
            | Self::Skulk
            | Self::ProtectionFromWhite
            | Self::ProtectionFromBlue
            | Self::ProtectionFromBlack
            | Self::ProtectionFromRed
            | Self::ProtectionFromGreen
            | Self::ProtectionFromArtifacts
            | Self::ProtectionFromCreatures
    ));
    pub(crate) const STRIKES_FIRST: Set<Self> =
        Set::wrap(enum_set!(Self::FirstStrike | Self::DoubleStrike));
    pub(crate) const WITHERS: Set<Self> = Set::wrap(enum_set!(Self::Wither | Self::Infect));

    /// Whether a creature is the worse for it.
    pub(crate) fn is_drawback(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Defender
                | CantBlock
                | MustAttack
                | BlocksOnlyFlying
                | CantAttackAlone
                | CantBlockAlone
                | MustBlock
                | DealsNoCombatDamage
                | DoesntUntap
        )
    }
}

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
    pub(crate) fn color(self) -> Color {
        Color::ALL[self as usize]
    }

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
