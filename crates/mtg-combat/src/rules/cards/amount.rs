//! Numbers and conditions that depend on the game.

use super::{Filter, Subject, Whose};
use crate::rules::Land;

/// A number in an [`Effect`](super::Effect) or a [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Amount {
    /// So much.
    Fixed(i16),
    /// The X of the spell's cost.
    X,
    /// So much for each such permanent.
    PerCreature(i16, Filter),
    /// So much for each such land.
    PerLand(i16, Whose, Land),
    /// Half the controller's life, rounded up.
    HalfYourLife,
    /// The damage, life or creatures of the event that triggered it; or the permanents that the
    /// effect before it took away.
    ThatMuch,
    /// The subjects' total power.
    Power(Subject),
    /// Their total toughness.
    Toughness(Subject),
    /// Their total mana value.
    ManaValue(Subject),
    /// Their +1/+1 counters.
    Counters(Subject),
    /// These players' life.
    Life(Whose),
    /// The cards in these players' hands.
    Hand(Whose),
    /// Such cards in hands. Only known cards count.
    InHand(Filter),
    /// Such cards in graveyards.
    InGraveyard(Filter),
    /// How much of something these players have done this turn.
    ThisTurn(Whose, Deed),
    /// A multiple of an amount.
    Times(i16, Box<Amount>),
    /// A sum.
    Plus(Box<[Amount; 2]>),
}

impl From<i16> for Amount {
    fn from(amount: i16) -> Self {
        Self::Fixed(amount)
    }
}

impl Amount {
    /// Whether it, or any amount within it, passes.
    pub(crate) fn any_part(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Times(_, amount) => amount.any_part(test),
            Self::Plus(parts) => parts.iter().any(|amount| amount.any_part(test)),
            _ => test(self),
        }
    }

    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self, Self::Fixed(_))
    }

    pub(crate) fn is_negative(&self) -> bool {
        matches!(
            self,
            Self::Fixed(..0)
                | Self::PerCreature(..0, _)
                | Self::PerLand(..0, ..)
                | Self::Times(..0, _)
        )
    }
}

/// What is counted for each player through a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Deed {
    /// Creatures declared as attackers.
    Attacked,
    /// Their creatures that died.
    Died,
    /// Life gained.
    GainedLife,
    /// Life lost.
    LostLife,
    /// Cards drawn.
    Drew,
    /// Spells cast.
    Cast,
    /// Mana spent on spells.
    Expended,
    /// Creatures that entered on their side.
    Summoned,
}

impl Deed {
    pub(crate) const KINDS: usize = 8;
}

/// Something that is true or false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Condition {
    /// The first amount is no less than the second.
    AtLeast(Amount, Amount),
    /// It is the controller's turn.
    YourTurn,
    /// Some subject fits the description.
    Is(Subject, Filter),
    /// The card's kicker was paid.
    Kicked,
    /// The opposite.
    Not(Box<Condition>),
    /// Each of these.
    All(Vec<Condition>),
}

impl Condition {
    /// There is such a permanent.
    pub fn exists(filter: Filter) -> Self {
        Self::AtLeast(Amount::PerCreature(1, filter), 1.into())
    }

    /// Whether it, or any condition within it, passes.
    pub(crate) fn any_part(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Not(inner) => inner.any_part(test),
                Self::All(parts) => parts.iter().any(|part| part.any_part(test)),
                _ => false,
            }
    }

    pub(crate) fn any_amount(&self, test: &mut dyn FnMut(&Amount) -> bool) -> bool {
        self.any_part(
            &mut |part| matches!(part, Self::AtLeast(a, b) if a.any_part(test) || b.any_part(test)),
        )
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}
