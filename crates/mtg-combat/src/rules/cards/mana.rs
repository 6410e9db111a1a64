//! Mana costs, and the lands that pay them.

use std::ops::{Index, IndexMut};
use std::str::FromStr;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use crate::rules::{Color, Land, ParseError, Set};

/// A cost such as `{X}{2}{R}{R}`, which is also how one is written. The braces may be left out.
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
    has_x: bool,
}

impl ManaCost {
    const MAX_VALUE: u32 = 99;

    /// The cost of a card whose real one is not modelled: more mana than a game can have.
    #[cfg(feature = "json")]
    pub(crate) const UNPAYABLE: Self =
        Self { generic: u8::MAX, colored: Lands([0; 5]), has_x: false };

    /// The total amount of mana, with X as 0.
    pub fn mana_value(self) -> u32 {
        u32::from(self.generic) + self.colored.total()
    }

    pub(crate) fn has_x(self) -> bool {
        self.has_x
    }

    /// The lands that its coloured symbols call for.
    pub(crate) fn colored(self) -> Lands {
        self.colored
    }

    pub(crate) fn colors(self) -> Set<Color> {
        self.colored.types().iter().map(|land| Color::ALL[land as usize]).collect()
    }

    /// How much mana is over once it is paid from these lands, if it can be.
    pub(crate) fn surplus(self, untapped: Lands) -> Option<u32> {
        untapped.without(self.colored)?.total().checked_sub(self.generic.into())
    }

    /// The ways to pay it that could be best. Lands beyond those `wanted` later go first.
    pub(crate) fn payments(
        self,
        x: u32,
        untapped: Lands,
        wanted: Lands,
        budget: &mut Budget<'_>,
    ) -> Result<Payments, Exhausted> {
        let mut ways = Payments::new();
        let Some(mut free) = untapped.without(self.colored) else { return Ok(ways) };
        let (mut paid, mut owed) = (self.colored, u32::from(self.generic) + x);
        for &land in Land::ALL {
            let spare = u32::from(free[land].saturating_sub(wanted[land])).min(owed);
            paid[land] += spare as u8;
            free[land] -= spare as u8;
            owed -= spare;
        }
        spread(owed, Land::ALL, (free, paid), &mut ways, budget).map(|()| ways)
    }
}

type Payments = SmallVec<[Lands; 2]>;

/// Adds each way to take `owed` more lands of these types from the `free` ones.
fn spread(
    owed: u32,
    types: &[Land],
    (free, paid): (Lands, Lands),
    ways: &mut Payments,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    budget.spend(1)?;
    if owed == 0 {
        ways.push(paid);
    } else if let [land, others @ ..] = types {
        for taken in 0..=owed.min(free[*land].into()) {
            let mut paid = paid;
            paid[*land] += taken as u8;
            spread(owed - taken, others, (free, paid), ways, budget)?;
        }
    }
    Ok(())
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
        let mut cost = Self::default();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(['{', '}', ' ']);
            let Some(symbol) = rest.chars().next() else { return Ok(cost) };
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (token, after) = rest.split_at(digits.max(symbol.len_utf8()));
            if digits > 0 {
                cost.generic = cost.generic.saturating_add(token.parse().map_err(|_| error())?);
            } else if token.eq_ignore_ascii_case("x") && !cost.has_x {
                cost.has_x = true;
            } else {
                cost.colored[Land::ALL[Color::find(token).ok_or_else(error)? as usize]] += 1;
            }
            if cost.mana_value() > Self::MAX_VALUE {
                return Err(error());
            }
            rest = after;
        }
    }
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

    /// What is left once `other` is taken, if it is all there.
    pub fn without(mut self, other: Self) -> Option<Self> {
        for (count, taken) in self.0.iter_mut().zip(other.0) {
            *count = count.checked_sub(taken)?;
        }
        Some(self)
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
