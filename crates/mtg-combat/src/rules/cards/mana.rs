//! Costs, and basic lands by number.

use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::Filter;
use crate::rules::{Color, Land, ParseError, Set};

/// A cost such as `{X}{2}{R}{R/G}`, which is also how one is written. The braces may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct ManaCost {
    generic: u8,
    /// The coloured symbols, by the land that gives each.
    colored: Lands,
    /// Its hybrid symbols, which are all alike.
    hybrid: u8,
    hybrid_colors: Set<Color>,
    has_x: bool,
}

impl ManaCost {
    const MAX_VALUE: u32 = 99;
    pub(crate) const FREE: Self = Self::generic(0);
    /// The cost of a card whose real one is not modelled: more mana than a game can have.
    #[cfg(feature = "json")]
    pub(crate) const UNPAYABLE: Self = Self::generic(u8::MAX);

    pub(crate) const fn generic(generic: u8) -> Self {
        Self { generic, colored: Lands([0; 5]), hybrid: 0, hybrid_colors: Set::EMPTY, has_x: false }
    }

    /// The total amount of mana, with X as 0.
    pub fn mana_value(self) -> u32 {
        u32::from(self.generic) + self.colored.total() + u32::from(self.hybrid)
    }

    pub(crate) fn has_x(self) -> bool {
        self.has_x
    }

    /// The lands that its coloured symbols call for.
    pub(crate) fn colored(self) -> Lands {
        self.colored
    }

    pub(crate) fn colors(self) -> Set<Color> {
        self.hybrid_colors | self.colored.types().iter().map(Land::color).collect::<Set<_>>()
    }

    /// How many of its symbols only these colours can pay.
    pub(crate) fn demand(self, colors: Set<Color>) -> u32 {
        let hybrid = if (self.hybrid_colors - colors).is_empty() { self.hybrid } else { 0 };
        colors.iter().map(|color| u32::from(self.colored.0[color as usize])).sum::<u32>()
            + u32::from(hybrid)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            generic: self.generic.saturating_add(other.generic),
            colored: self.colored.plus(other.colored),
            hybrid: self.hybrid.saturating_add(other.hybrid),
            hybrid_colors: self.hybrid_colors | other.hybrid_colors,
            has_x: self.has_x || other.has_x,
        }
    }

    /// The same with more generic mana, or less.
    pub(crate) fn adjusted(self, change: i32) -> Self {
        Self {
            generic: i32::from(self.generic).saturating_add(change).clamp(0, u8::MAX.into()) as u8,
            ..self
        }
    }
}

impl FromStr for ManaCost {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let error = || {
            ParseError::new(format_args!(
                "expected a mana cost such as {{X}}{{2}}{{R}}, of up to {} mana, found `{text}`",
                Self::MAX_VALUE
            ))
        };
        let color = |letter: Option<&str>| letter.and_then(Color::find).ok_or_else(error);
        let mut cost = Self::default();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(['{', '}', ' ']);
            let Some(symbol) = rest.chars().next() else { return Ok(cost) };
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (token, mut after) = rest.split_at(digits.max(symbol.len_utf8()));
            if digits > 0 {
                cost.generic = cost.generic.saturating_add(token.parse().map_err(|_| error())?);
            } else if token.eq_ignore_ascii_case("x") && !cost.has_x {
                cost.has_x = true;
            } else if after.starts_with('/') {
                let colors = Set::from([color(Some(token))?, color(after.get(1..2))?]);
                if cost.hybrid > 0 && colors != cost.hybrid_colors {
                    return Err(error());
                }
                (cost.hybrid, cost.hybrid_colors, after) = (cost.hybrid + 1, colors, &after[2..]);
            } else {
                cost.colored.0[color(Some(token))? as usize] += 1;
            }
            if cost.mana_value() > Self::MAX_VALUE {
                return Err(error());
            }
            rest = after;
        }
    }
}

/// What an ability costs, or a spell besides its mana. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Cost {
    /// Mana.
    pub mana: ManaCost,
    /// Tapping the permanent itself.
    pub tap: bool,
    /// Life.
    pub life: u8,
    /// Discarding so many cards.
    pub discard: u8,
    /// Sacrificing one such permanent.
    pub sacrifice: Option<Box<Filter>>,
    /// Where the card itself is, and what becomes of it.
    pub itself: Itself,
}

impl Cost {
    pub(crate) const FREE: Self = Self {
        mana: ManaCost::FREE,
        tap: false,
        life: 0,
        discard: 0,
        sacrifice: None,
        itself: Itself::Stays,
    };
}

/// The part that a card plays in its own ability's [`Cost`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Itself {
    /// It stays on the battlefield.
    #[default]
    Stays,
    /// It is sacrificed.
    Sacrificed,
    /// It is discarded from the hand.
    Discarded,
    /// It must be in the graveyard.
    Buried,
    /// It is exiled from the graveyard.
    Exiled,
}

/// How many lands there are of each type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lands([u8; 5]);

impl Lands {
    pub fn total(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    pub fn types(self) -> Set<Land> {
        Land::ALL.iter().copied().filter(|&land| self[land] > 0).collect()
    }

    /// Each land, as often as it is there.
    pub fn iter(self) -> impl Iterator<Item = Land> {
        Land::ALL.iter().flat_map(move |&land| std::iter::repeat_n(land, self[land].into()))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_add(other.0[index])))
    }
}

impl FromIterator<Land> for Lands {
    fn from_iter<I: IntoIterator<Item = Land>>(lands: I) -> Self {
        let mut counts = Self::default();
        lands.into_iter().for_each(|land| counts[land] = counts[land].saturating_add(1));
        counts
    }
}

impl Index<Land> for Lands {
    type Output = u8;

    fn index(&self, land: Land) -> &u8 {
        &self.0[land as usize]
    }
}

impl IndexMut<Land> for Lands {
    fn index_mut(&mut self, land: Land) -> &mut u8 {
        &mut self.0[land as usize]
    }
}

impl Itself {
    pub(crate) fn is_on_battlefield(self) -> bool {
        matches!(self, Self::Stays | Self::Sacrificed)
    }
}
