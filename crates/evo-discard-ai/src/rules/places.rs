//! Hand slots and squares, numbered from 1 as in the post.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use strum::VariantArray;

use super::Rules;

pub(crate) const MAX_SLOTS: usize = Slot::VARIANTS.len();
pub(crate) const MAX_SQUARES: usize = Square::VARIANTS.len();

/// A place in the hand; [`Rules::slots`] gives those that a game has. It indexes an array, and
/// serializes as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slot {
    One,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
}

/// A place on one side of the board; [`Rules::squares`] gives those that a game has. It faces the
/// enemy's square of the same number, indexes an array, and serializes as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Square {
    One,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
}

/// Half of one side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Row {
    /// The lower numbers: in the post, squares 1 and 2.
    Front,
    /// The higher numbers.
    Back,
}

impl Rules {
    /// The hand slots, in order.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot> + Clone + use<> {
        Slot::VARIANTS[..MAX_SLOTS.min(self.hand_slots as usize)].iter().copied()
    }

    /// One side's squares, front row first.
    #[inline]
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        Square::VARIANTS[..2 * self.row_length()].iter().copied()
    }

    /// The row that a square is in.
    #[inline]
    pub fn row_of(&self, square: Square) -> Row {
        if (square as u32) < self.row_squares { Row::Front } else { Row::Back }
    }

    #[inline]
    pub(crate) fn squares_of(&self, row: Row) -> impl Iterator<Item = Square> + Clone + use<> {
        let length = self.row_length();
        Square::VARIANTS[row as usize * length..][..length].iter().copied()
    }

    /// The other squares of a square's row.
    #[inline]
    pub(crate) fn beside(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        self.squares_of(self.row_of(square)).filter(move |&other| other != square)
    }

    #[inline]
    fn row_length(&self) -> usize {
        (MAX_SQUARES / 2).min(self.row_squares as usize)
    }
}

macro_rules! numbered {
    ($place:ident, $word:literal) => {
        impl $place {
            #[doc = concat!("The ", $word, " of that number, counting from 1.")]
            pub fn from_number(number: usize) -> Option<Self> {
                Self::VARIANTS.get(number.checked_sub(1)?).copied()
            }

            /// Its number, counting from 1.
            pub const fn number(self) -> usize {
                self as usize + 1
            }
        }

        impl Display for $place {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} {}", $word, self.number())
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $place {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u8(*self as u8 + 1)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $place {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let (number, last) = (u8::deserialize(from)?, Self::VARIANTS.len());
                Self::from_number(number.into()).ok_or_else(|| {
                    let text = format!("expected a {} from 1 to {last}, found {number}", $word);
                    serde::de::Error::custom(text)
                })
            }
        }

        impl<T> Index<$place> for [T] {
            type Output = T;

            #[inline]
            fn index(&self, place: $place) -> &T {
                &self[place as usize]
            }
        }

        impl<T> IndexMut<$place> for [T] {
            #[inline]
            fn index_mut(&mut self, place: $place) -> &mut T {
                &mut self[place as usize]
            }
        }
    };
}

numbered!(Slot, "slot");
numbered!(Square, "square");
