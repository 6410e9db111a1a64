//! The vocabulary of effects.

use super::{Filter, Target, Whose};
use crate::rules::{Keyword, Land};

/// One thing that a spell or ability does. It passes over subjects that it makes no sense for, as
/// drawing does over creatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Effect {
    /// Deals damage to creatures and players.
    Damage(Subject, Amount),
    /// Destroys creatures and lands.
    Destroy(Subject),
    /// Moves creatures, or cards in a graveyard. To [`Zone::Hand`] it is a bounce.
    Move(Subject, Zone),
    /// Taps creatures.
    Tap(Subject),
    /// Untaps creatures.
    Untap(Subject),
    /// Adds power and toughness until end of turn.
    Pump(Subject, Amount, Amount),
    /// Gives a keyword until end of turn.
    Grant(Subject, Keyword),
    /// All creatures able to block the subject this turn do so.
    Lure(Subject),
    /// Players gain life.
    GainLife(Subject, Amount),
    /// Players lose life.
    LoseLife(Subject, Amount),
    /// Players draw cards.
    Draw(Subject, Amount),
    /// Players discard cards of their choice.
    Discard(Subject, Amount),
    /// Players discard cards at random.
    DiscardAtRandom(Subject, Amount),
    /// Puts a land from the controller's library onto the battlefield: of this type, or of any.
    FetchLand(Option<Land>),
    /// The creature is sacrificed unless its controller pays.
    SacrificeUnless(Price),
}

/// What an [`Effect`] happens to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Subject {
    /// Each of the ability's targets.
    Target,
    /// The owner of each target.
    TargetsOwner,
    /// The card itself.
    This,
    /// Each of these players.
    Players(Whose),
    /// Each such creature.
    Creatures(Filter),
    /// Each land of this type, or of any.
    Lands(Option<Land>),
}

impl Subject {
    /// The card's controller.
    pub const YOU: Self = Self::Players(Whose::Yours);
    /// The other player.
    pub const OPPONENT: Self = Self::Players(Whose::Opponents);
}

/// A number in an [`Effect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// So much for each such creature.
    PerCreature(i16, Filter),
    /// So much for each such land.
    PerLand(i16, Whose, Land),
    /// Half the controller's life, rounded up.
    HalfYourLife,
}

impl From<i16> for Amount {
    fn from(amount: i16) -> Self {
        Self::Fixed(amount)
    }
}

/// Where [`Effect::Move`] puts a card. Each is its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Zone {
    /// The hand.
    Hand,
    /// The battlefield.
    Battlefield,
    /// The top of the library.
    TopOfLibrary,
    /// The library, which is then shuffled.
    Library,
}

/// A description of cards outside the battlefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum CardType {
    /// Every card.
    Any,
    /// Creature cards.
    Creature,
    /// Land cards.
    Land,
    /// Sorcery cards.
    Sorcery,
}

/// What [`Effect::SacrificeUnless`] asks for. It is paid whenever it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Price {
    /// Sacrificing so many lands of a type.
    Lands(u8, Land),
    /// Discarding such a card.
    Discard(CardType),
    /// Discarding a card at random.
    DiscardAtRandom,
}

impl Effect {
    pub(crate) fn subject(self) -> Subject {
        match self {
            Self::Damage(subject, _)
            | Self::Destroy(subject)
            | Self::Move(subject, _)
            | Self::Tap(subject)
            | Self::Untap(subject)
            | Self::Pump(subject, ..)
            | Self::Grant(subject, _)
            | Self::Lure(subject)
            | Self::GainLife(subject, _)
            | Self::LoseLife(subject, _)
            | Self::Draw(subject, _)
            | Self::Discard(subject, _)
            | Self::DiscardAtRandom(subject, _) => subject,
            Self::FetchLand(_) => Subject::YOU,
            Self::SacrificeUnless(_) => Subject::This,
        }
    }

    /// Its numbers, with zeros for those that it lacks.
    pub(crate) fn amounts(self) -> [Amount; 2] {
        match self {
            Self::Pump(_, power, toughness) => [power, toughness],
            Self::Damage(_, amount)
            | Self::GainLife(_, amount)
            | Self::LoseLife(_, amount)
            | Self::Draw(_, amount)
            | Self::Discard(_, amount)
            | Self::DiscardAtRandom(_, amount) => [amount, 0.into()],
            _ => [0.into(); 2],
        }
    }

    /// Whether it can only help its subject.
    pub(crate) fn is_boon(self) -> bool {
        let is_gain = |amount| {
            !matches!(
                amount,
                Amount::Fixed(..0) | Amount::PerCreature(..0, _) | Amount::PerLand(..0, ..)
            )
        };
        match self {
            Self::Pump(_, power, toughness) => is_gain(power) && is_gain(toughness),
            Self::Grant(_, keyword) => !matches!(
                keyword,
                Keyword::Defender
                    | Keyword::CantBlock
                    | Keyword::MustAttack
                    | Keyword::BlocksOnlyFlying
            ),
            Self::Untap(_) | Self::Lure(_) | Self::GainLife(..) => true,
            _ => false,
        }
    }

    /// Whether it can happen to creatures, in an ability with this target.
    pub(crate) fn hits_creatures(self, target: Option<&Target>) -> bool {
        match self.subject() {
            Subject::Target => target.is_some_and(|target| target.creatures.is_some()),
            subject => matches!(subject, Subject::Creatures(_)),
        }
    }

    /// Whether it can take creatures off the battlefield, in an ability with this target.
    pub(crate) fn is_removal(self, target: Option<&Target>) -> bool {
        self.hits_creatures(target)
            && matches!(self, Self::Damage(..) | Self::Destroy(_) | Self::Move(..))
    }

    /// Whether it can only hurt its subject.
    pub(crate) fn is_bane(self) -> bool {
        matches!(
            self,
            Self::Damage(..)
                | Self::Destroy(_)
                | Self::Tap(_)
                | Self::LoseLife(..)
                | Self::Discard(..)
                | Self::DiscardAtRandom(..)
        )
    }
}
