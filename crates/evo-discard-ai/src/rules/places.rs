//! The five hand slots and the four squares, numbered from 1 as in the post.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

/// A place in the hand. It indexes an array of five, and serializes as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slot {
    One,
    Two,
    Three,
    Four,
    Five,
}

impl Slot {
    /// The slots in order.
    pub const ALL: [Self; 5] = [Self::One, Self::Two, Self::Three, Self::Four, Self::Five];
}

/// A place on one side of the board. It faces the enemy's square of the same number, indexes an
/// array of four, and serializes as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Square {
    One,
    Two,
    Three,
    Four,
}

impl Square {
    /// The squares in order.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    /// The row that it is in.
    pub const fn row(self) -> Row {
        match self {
            Self::One | Self::Two => Row::Front,
            Self::Three | Self::Four => Row::Back,
        }
    }

    /// The other square of its row.
    #[must_use]
    pub const fn beside(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// Half of one side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Row {
    /// Squares 1 and 2.
    Front,
    /// Squares 3 and 4.
    Back,
}

impl Row {
    pub(crate) const fn squares(self) -> [Square; 2] {
        match self {
            Self::Front => [Square::One, Square::Two],
            Self::Back => [Square::Three, Square::Four],
        }
    }
}

macro_rules! numbered {
    ($place:ident, $word:literal) => {
        impl $place {
            #[doc = concat!("The ", $word, " of that number, counting from 1.")]
            pub fn from_number(number: usize) -> Option<Self> {
                Self::ALL.get(number.checked_sub(1)?).copied()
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
                let (number, last) = (u8::deserialize(from)?, Self::ALL.len());
                Self::from_number(number.into()).ok_or_else(|| {
                    let text = format!("expected a {} from 1 to {last}, found {number}", $word);
                    serde::de::Error::custom(text)
                })
            }
        }

        impl<T> Index<$place> for [T; $place::ALL.len()] {
            type Output = T;

            fn index(&self, place: $place) -> &T {
                &self[place as usize]
            }
        }

        impl<T> IndexMut<$place> for [T; $place::ALL.len()] {
            fn index_mut(&mut self, place: $place) -> &mut T {
                &mut self[place as usize]
            }
        }
    };
}

numbered!(Slot, "slot");
numbered!(Square, "square");
