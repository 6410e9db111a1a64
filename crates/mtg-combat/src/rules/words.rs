//! The fixed words of a board: keywords, colours and land types, and sets of them.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use tiebreak_core::support::names;

mod sealed {
    pub trait Sealed {
        fn index(self) -> u32;
    }
}

/// A [`Keyword`], [`Color`] or [`Land`]. Only this crate implements it.
pub trait Word: sealed::Sealed + Copy + 'static {
    /// Every word of the kind.
    const ALL: &'static [Self];

    /// The word as board files spell it.
    fn name(self) -> &'static str;
}

/// A name that is no keyword, colour or land type. Its message offers the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownWord(pub(crate) String);

macro_rules! words {
    ($(#[$doc:meta])* $type:ident $kind:literal { $($word:ident $name:literal $($alias:literal)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`")] $word,)*
        }

        impl sealed::Sealed for $type {
            #[inline]
            fn index(self) -> u32 {
                self as u32
            }
        }

        impl Word for $type {
            const ALL: &'static [Self] = &[$(Self::$word,)*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$word => $name,)*
                }
            }
        }

        impl $type {
            /// The word with this name, in any case and spacing.
            pub(crate) fn find(typed: &str) -> Option<Self> {
                let spellings = [$(($name, Self::$word), $(($alias, Self::$word),)?)*];
                spellings.into_iter().find(|(name, _)| names::same(name, typed)).map(|(_, word)| word)
            }
        }

        impl FromStr for $type {
            type Err = UnknownWord;

            fn from_str(typed: &str) -> Result<Self, UnknownWord> {
                Self::find(typed).ok_or_else(|| UnknownWord(names::unknown($kind, typed, [$($name,)*])))
            }
        }

        impl Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

words! {
    /// An ability that matters in combat: a keyword of the Comprehensive Rules, or a common line
    /// of rules text given a name.
    Keyword "keyword" {
        FirstStrike "first_strike",
        DoubleStrike "double_strike",
        Trample "trample",
        Deathtouch "deathtouch",
        Lifelink "lifelink",
        Indestructible "indestructible",
        Infect "infect",
        Wither "wither",
        Flying "flying",
        Reach "reach",
        Menace "menace",
        Fear "fear",
        Intimidate "intimidate",
        Shadow "shadow",
        Horsemanship "horsemanship",
        Skulk "skulk",
        Plainswalk "plainswalk",
        Islandwalk "islandwalk",
        Swampwalk "swampwalk",
        Mountainwalk "mountainwalk",
        Forestwalk "forestwalk",
        ProtectionFromWhite "protection_from_white",
        ProtectionFromBlue "protection_from_blue",
        ProtectionFromBlack "protection_from_black",
        ProtectionFromRed "protection_from_red",
        ProtectionFromGreen "protection_from_green",
        ProtectionFromArtifacts "protection_from_artifacts",
        ProtectionFromCreatures "protection_from_creatures",
        Defender "defender",
        Haste "haste",
        Vigilance "vigilance",
        CantBlock "cant_block",
        CantBeBlocked "cant_be_blocked",
        MustAttack "must_attack",
        MustBeBlocked "must_be_blocked",
        MaxOneBlocker "max_one_blocker",
        BlocksOnlyFlying "blocks_only_flying",
    }
}

words! {
    /// One of the five colours.
    Color "colour" {
        White "W" "white",
        Blue "U" "blue",
        Black "B" "black",
        Red "R" "red",
        Green "G" "green",
    }
}

words! {
    /// A basic land type.
    Land "land type" {
        Plains "plains",
        Island "island",
        Swamp "swamp",
        Mountain "mountain",
        Forest "forest",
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

/// A set of keywords, colours or land types. Make one from an array or an iterator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<W> {
    bits: u64,
    word: PhantomData<W>,
}

impl<W: Word> Set<W> {
    /// Whether the word is in the set.
    #[inline]
    pub fn contains(self, word: W) -> bool {
        self.bits >> word.index() & 1 == 1
    }

    /// Whether the sets share a word.
    #[inline]
    pub fn intersects(self, other: impl Into<Self>) -> bool {
        self.bits & other.into().bits != 0
    }

    /// Whether the set has no word.
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Adds a word.
    #[inline]
    pub fn insert(&mut self, word: W) {
        self.bits |= 1 << word.index();
    }

    /// Takes a word out.
    pub fn remove(&mut self, word: W) {
        self.bits &= !(1 << word.index());
    }

    /// The words, in their fixed order.
    pub fn iter(self) -> impl Iterator<Item = W> {
        super::bits(self.bits).map(|index| W::ALL[index])
    }
}

impl<W> Default for Set<W> {
    #[inline]
    fn default() -> Self {
        Self { bits: 0, word: PhantomData }
    }
}

impl<W: Word> Extend<W> for Set<W> {
    #[inline]
    fn extend<I: IntoIterator<Item = W>>(&mut self, words: I) {
        words.into_iter().for_each(|word| self.insert(word));
    }
}

impl<W: Word> FromIterator<W> for Set<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = W>>(words: I) -> Self {
        let mut set = Self::default();
        set.extend(words);
        set
    }
}

impl<W: Word, const N: usize> From<[W; N]> for Set<W> {
    #[inline]
    fn from(words: [W; N]) -> Self {
        words.into_iter().collect()
    }
}

impl<W: Word> Debug for Set<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Word::name)).finish()
    }
}

#[cfg(feature = "serde")]
impl<W: Word + serde::Serialize> serde::Serialize for Set<W> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, W: Word + serde::Deserialize<'de>> serde::Deserialize<'de> for Set<W> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<W>::deserialize(deserializer)?.into_iter().collect())
    }
}
