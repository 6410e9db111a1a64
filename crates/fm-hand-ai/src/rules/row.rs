//! A row of five zones.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use tiebreak_core::OutOfRange;

/// One of the five places in a row. It counts from 0, and displays from 1 for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8"))]
pub struct Zone(u8);

impl Zone {
    /// The five zones, in order.
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// The place in the row, from 0 to 4.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for Zone {
    type Error = OutOfRange;

    fn try_from(index: u8) -> Result<Self, OutOfRange> {
        let zone = Self::ALL.get(usize::from(index)).copied();
        zone.ok_or(OutOfRange { found: index.into(), allowed: 0..=4 })
    }
}

impl Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "zone {}", self.0 + 1)
    }
}

/// Five zones, each empty or taken. Index it by [`Zone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row<T>(pub [Option<T>; 5]);

impl<T: Copy> Row<T> {
    /// The zones that are taken, in order, with what is in them.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Zone, T)> + Clone {
        (0..).zip(&self.0).filter_map(|(index, &content)| Some((Zone(index), content?)))
    }

    /// How many zones are taken.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// Whether all zones are free.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// The first free zone.
    pub fn first_free(&self) -> Option<Zone> {
        Zone::ALL.into_iter().find(|&zone| self[zone].is_none())
    }

    pub(crate) fn taken(&self) -> Zones {
        let mut zones = Zones::default();
        self.iter().for_each(|(zone, _)| zones.insert(zone));
        zones
    }

    /// The same row with only what passes the test.
    pub(crate) fn filtered(&self, keep: impl Fn(&T) -> bool) -> Self {
        Self(self.0.map(|content| content.filter(&keep)))
    }
}

impl<T> Default for Row<T> {
    fn default() -> Self {
        Self([const { None }; 5])
    }
}

impl<T> Index<Zone> for Row<T> {
    type Output = Option<T>;

    fn index(&self, zone: Zone) -> &Option<T> {
        &self.0[zone.index()]
    }
}

impl<T> IndexMut<Zone> for Row<T> {
    fn index_mut(&mut self, zone: Zone) -> &mut Option<T> {
        &mut self.0[zone.index()]
    }
}

/// A set of zones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zones(u8);

impl Zones {
    pub const ALL: Self = Self(0b1_1111);

    pub const fn contains(self, zone: Zone) -> bool {
        self.0 & 1 << zone.0 != 0
    }

    pub const fn insert(&mut self, zone: Zone) {
        self.0 |= 1 << zone.0;
    }

    pub const fn remove(&mut self, zone: Zone) {
        self.0 &= !(1 << zone.0);
    }
}
