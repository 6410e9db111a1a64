//! Small enums with fixed names, and sets of them.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

/// An enum of at most 32 variants. Only [`named_enum`] implements it.
pub trait Member: Copy + 'static {
    const MEMBERS: &'static [Self];

    fn bit(self) -> u32;
}

/// Declares an enum whose variants have the given names in files and messages.
macro_rules! named_enum {
    ($(#[$meta:meta])* $enum:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum $enum {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nWritten `", $name, "`.")]
                #[cfg_attr(feature = "serde", serde(rename = $name))]
                $variant,
            )+
        }

        impl $enum {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl $crate::rules::set::Member for $enum {
            const MEMBERS: &'static [Self] = Self::ALL;

            #[inline]
            fn bit(self) -> u32 {
                1 << self as u32
            }
        }
    };
}
pub(super) use named_enum;

/// A set of weapon types, move types, stats, statuses or perks. In files it is a list of names.
///
/// ```
/// use feh_turn_ai::{MoveType, Set};
///
/// let mounted = Set::from([MoveType::Cavalry, MoveType::Flier]);
/// assert!(mounted.contains(MoveType::Flier));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T> {
    bits: u32,
    member: PhantomData<T>,
}

impl<T: Member> Set<T> {
    /// No members.
    pub const EMPTY: Self = Self::from_bits(0);
    /// Every member.
    pub const ALL: Self = Self::from_bits(u32::MAX);

    /// Bit `i` stands for the variant declared `i`th. Further bits are dropped.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self { bits: bits & (u32::MAX >> (32 - T::MEMBERS.len())), member: PhantomData }
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: T) -> bool {
        self.bits & member.bit() != 0
    }

    /// Whether the set has no members.
    pub const fn is_empty(&self) -> bool {
        self.bits == 0
    }

    /// The members, in the order of their declaration.
    pub fn iter(self) -> impl Iterator<Item = T> {
        T::MEMBERS.iter().copied().filter(move |&member| self.contains(member))
    }

    pub(crate) const fn meets(self, other: Self) -> bool {
        self.bits & other.bits != 0
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member> From<T> for Set<T> {
    #[inline]
    fn from(member: T) -> Self {
        Self::from_bits(member.bit())
    }
}

impl<T: Member, const N: usize> From<[T; N]> for Set<T> {
    #[inline]
    fn from(members: [T; N]) -> Self {
        members.into_iter().collect()
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | member)
    }
}

impl<T: Member, R: Into<Self>> BitOr<R> for Set<T> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: R) -> Self {
        Self::from_bits(self.bits | other.into().bits)
    }
}

impl<T: Member> BitAnd for Set<T> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.bits & other.bits)
    }
}

impl<T: Member, R: Into<Self>> Sub<R> for Set<T> {
    type Output = Self;

    #[inline]
    fn sub(self, other: R) -> Self {
        Self::from_bits(self.bits & !other.into().bits)
    }
}

impl<T: Member + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl<T: Member + serde::Serialize> serde::Serialize for Set<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<T>>().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Member + serde::Deserialize<'de>> serde::Deserialize<'de> for Set<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<T>::deserialize(deserializer).map(Self::from_iter)
    }
}
