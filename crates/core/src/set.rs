//! Sets of the variants of a plain enum.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::ops::{BitAnd, BitOr, Sub};

use enumset::{EnumSet, EnumSetType};

/// A set of the variants of one of a game's enums, such as its keywords, in one integer. It
/// serializes as a list.
///
/// It wraps `enumset`'s, so that a new version of that crate breaks no caller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T: EnumSetType>(EnumSet<T>);

impl<T: EnumSetType> Set<T> {
    /// No members.
    pub const EMPTY: Self = Self(EnumSet::empty());
    /// Every member.
    pub const ALL: Self = Self(EnumSet::all());

    /// For the games' constants: `Set::wrap(enum_set!(A | B))`.
    #[doc(hidden)]
    pub const fn wrap(members: EnumSet<T>) -> Self {
        Self(members)
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: T) -> bool {
        self.0.contains(member)
    }

    /// Whether the sets share a member.
    #[inline]
    pub fn intersects(self, other: impl Into<Self>) -> bool {
        !self.0.is_disjoint(other.into().0)
    }

    /// Whether the set has no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a member.
    #[inline]
    pub fn insert(&mut self, member: T) {
        self.0.insert(member);
    }

    /// Takes a member out.
    #[inline]
    pub fn remove(&mut self, member: T) {
        self.0.remove(member);
    }

    /// The members, in the order of their declaration.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + Clone {
        self.0.iter()
    }
}

impl<T: EnumSetType> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: EnumSetType> Hash for Set<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T: EnumSetType> From<T> for Set<T> {
    fn from(member: T) -> Self {
        Self(EnumSet::only(member))
    }
}

impl<T: EnumSetType, const N: usize> From<[T; N]> for Set<T> {
    fn from(members: [T; N]) -> Self {
        Self(members.into())
    }
}

impl<T: EnumSetType> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self(members.into_iter().collect())
    }
}

impl<T: EnumSetType> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        self.0.extend(members);
    }
}

impl<T: EnumSetType, R: Into<Self>> BitOr<R> for Set<T> {
    type Output = Self;

    fn bitor(self, other: R) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: EnumSetType, R: Into<Self>> BitAnd<R> for Set<T> {
    type Output = Self;

    fn bitand(self, other: R) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<T: EnumSetType, R: Into<Self>> Sub<R> for Set<T> {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        Self(self.0 - other.into().0)
    }
}

impl<T: EnumSetType + Debug> Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl<T: EnumSetType + serde::Serialize> serde::Serialize for Set<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(feature = "serde")]
impl<'de, T: EnumSetType + serde::Deserialize<'de>> serde::Deserialize<'de> for Set<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        alloc::vec::Vec::<T>::deserialize(deserializer).map(Self::from_iter)
    }
}
