//! The fixed words of a board: keywords, colours and land types, and sets of them.

use tiebreak_support::declare::{enum_set, named_enum};

use super::spelling::spelled;

named_enum! {
    /// An ability that matters in combat: a keyword of the Comprehensive Rules, or a common line
    /// of rules text given a name.
    #[non_exhaustive]
    Keyword {
        FirstStrike = "first_strike",
        DoubleStrike = "double_strike",
        Trample = "trample",
        Deathtouch = "deathtouch",
        Lifelink = "lifelink",
        Indestructible = "indestructible",
        Infect = "infect",
        Wither = "wither",
        Flying = "flying",
        Reach = "reach",
        Menace = "menace",
        Fear = "fear",
        Intimidate = "intimidate",
        Shadow = "shadow",
        Horsemanship = "horsemanship",
        Skulk = "skulk",
        Plainswalk = "plainswalk",
        Islandwalk = "islandwalk",
        Swampwalk = "swampwalk",
        Mountainwalk = "mountainwalk",
        Forestwalk = "forestwalk",
        ProtectionFromWhite = "protection_from_white",
        ProtectionFromBlue = "protection_from_blue",
        ProtectionFromBlack = "protection_from_black",
        ProtectionFromRed = "protection_from_red",
        ProtectionFromGreen = "protection_from_green",
        ProtectionFromArtifacts = "protection_from_artifacts",
        ProtectionFromCreatures = "protection_from_creatures",
        Defender = "defender",
        Haste = "haste",
        Vigilance = "vigilance",
        /// It can't block.
        CantBlock = "cant_block",
        /// It can't be blocked.
        CantBeBlocked = "cant_be_blocked",
        /// It attacks each combat if able.
        MustAttack = "must_attack",
        /// It must be blocked if able.
        MustBeBlocked = "must_be_blocked",
        /// It can't be blocked by more than one creature.
        MaxOneBlocker = "max_one_blocker",
        /// It can block only creatures with flying.
        BlocksOnlyFlying = "blocks_only_flying",
    }
}

named_enum! {
    /// One of the five colours. It parses from its letter or its word.
    #[non_exhaustive]
    Color {
        White = "W",
        Blue = "U",
        Black = "B",
        Red = "R",
        Green = "G",
    }
}

named_enum! {
    /// A basic land type.
    #[non_exhaustive]
    Land {
        Plains = "plains",
        Island = "island",
        Swamp = "swamp",
        Mountain = "mountain",
        Forest = "forest",
    }
}

spelled!(Keyword, "keyword");
spelled!(Color, "colour", or ["white", "blue", "black", "red", "green"]);
spelled!(Land, "land type");

enum_set! {
    /// A set of [`Keyword`], [`Color`] or [`Land`] values. Make one from an array or an iterator.
    Set(u64) of Keyword, Color, Land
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
