//! The operators that sets of tiles and sets of units share.

/// Both types wrap one integer: the set a mask, and the member the number of its bit.
macro_rules! set_operators {
    ($set:ident of $member:ident) => {
        impl From<$member> for $set {
            #[inline]
            fn from(member: $member) -> Self {
                Self(1 << member.0)
            }
        }

        impl FromIterator<$member> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | member)
            }
        }

        impl std::ops::BitAnd for $set {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl<T: Into<Self>> std::ops::BitOr<T> for $set {
            type Output = Self;

            #[inline]
            fn bitor(self, other: T) -> Self {
                Self(self.0 | other.into().0)
            }
        }

        impl<T: Into<Self>> std::ops::Sub<T> for $set {
            type Output = Self;

            #[inline]
            fn sub(self, other: T) -> Self {
                Self(self.0 & !other.into().0)
            }
        }

        impl<T: Into<Self>> std::ops::BitOrAssign<T> for $set {
            #[inline]
            fn bitor_assign(&mut self, other: T) {
                *self = *self | other;
            }
        }

        impl<T: Into<Self>> std::ops::SubAssign<T> for $set {
            #[inline]
            fn sub_assign(&mut self, other: T) {
                *self = *self - other;
            }
        }
    };
}

pub(super) use set_operators;
