//! The vocabulary of effects.

use std::sync::Arc;

use super::{Ability, Amount, Card, Condition, Cost, Filter, Whose};
use crate::rules::{Color, Keyword, Land, Set};

/// One thing that a spell or ability does. It passes over subjects that it makes no sense for, as
/// drawing does over creatures.
///
/// A change to a creature lasts until end of turn or, under [`Trigger::Static`], for as long as
/// its source stays. The last group has a meaning only under that trigger.
///
/// [`Trigger::Static`]: super::Trigger::Static
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Effect {
    /// Deals damage to creatures, planeswalkers and players.
    Damage(Subject, Amount),
    /// The second subject deals that damage, in place of the card itself.
    DamageFrom(Subject, Amount, Subject),
    /// Damage that is divided among the targets, with at least 1 for each.
    DividedDamage(Amount),
    /// Two creatures deal their power to each other.
    Fight(Subject, Subject),
    /// Destroys permanents.
    Destroy(Subject),
    /// Moves permanents, or cards in a graveyard. To [`Zone::Hand`] it is a bounce.
    Move(Subject, Zone),
    /// Exiles permanents until the card itself leaves the battlefield.
    Banish(Subject),
    /// Players sacrifice such a permanent of their choice.
    Sacrifice(Subject, Filter),
    /// Taps permanents.
    Tap(Subject),
    /// Untaps permanents.
    Untap(Subject),
    /// Permanents miss their next untapping, or a player's creatures and lands do.
    Stun(Subject),
    /// Adds power and toughness.
    Pump(Subject, Amount, Amount),
    /// Sets base power and toughness, where they are given.
    Base(Subject, Option<Amount>, Option<Amount>),
    /// Gives a keyword.
    Grant(Subject, Keyword),
    /// Takes a keyword away.
    Remove(Subject, Keyword),
    /// All creatures able to block the subject do so.
    Lure(Subject),
    /// Puts on +1/+1 counters, or -1/-1 counters if the amount is negative.
    Counters(Subject, Amount),
    /// Attaches the card itself to a creature.
    Attach(Subject),
    /// Players create so many tokens.
    Create(Subject, Amount, Arc<Card>, Arrival),
    /// The controller creates a token copy of each subject.
    Copy(Subject),
    /// Puts counters on the controller's token of this kind, which is made first if need be.
    Amass(Amount, Arc<Card>),
    /// Players gain life.
    GainLife(Subject, Amount),
    /// Players lose life.
    LoseLife(Subject, Amount),
    /// Players get poison counters.
    Poison(Subject, Amount),
    /// Players draw cards.
    Draw(Subject, Amount),
    /// Players discard cards of their choice.
    Discard(Subject, Amount),
    /// Players discard cards at random.
    DiscardAtRandom(Subject, Amount),
    /// Players discard the dearest such card that they hold.
    Duress(Subject, Filter),
    /// Players shuffle their hands away, and draw as many cards.
    Redraw(Subject),
    /// Players mill cards.
    Mill(Subject, Amount),
    /// The controller scries.
    Scry(Amount),
    /// The controller surveils.
    Surveil(Amount),
    /// The controller looks at the top cards, and takes up to so many that fit. The rest go to a zone.
    Dig(Amount, u8, Filter, Zone),
    /// The controller puts the top cards back in the best order.
    Arrange(Amount),
    /// The controller sees players' hands. No player here remembers them.
    Peek(Subject),
    /// Puts a basic land from the controller's library onto the battlefield: of this type, or of any.
    FetchLand(Option<Land>),
    /// Moves such a card from the controller's library to a zone.
    Search(Filter, Zone),
    /// The controller may play so many more lands this turn.
    ExtraLands(u8),
    /// Players take no combat damage this turn.
    Fog(Subject),
    /// Players skip the combat of their next turn.
    SkipCombat(Subject),
    /// One mana of one of these colours, or colourless. It is the only effect of its ability, which
    /// is activated while a cost is paid.
    Mana(Set<Color>),
    /// The creature is sacrificed unless its controller pays.
    SacrificeUnless(Price),
    /// The first effects if the condition holds, and otherwise the second.
    If(Condition, Vec<Effect>, Vec<Effect>),
    /// The controller may pay the cost, and then the effects happen.
    May(Cost, Vec<Effect>),

    /// Such creatures can't block the subject.
    Evade(Subject, Filter),
    /// The subject can't block such creatures.
    Shun(Subject, Filter),
    /// The subject has one more triggered ability.
    Bestow(Subject, Box<Ability>),
    /// An opponent must pay so much mana, and so much life, to target the subject.
    Ward(Subject, u8, u8),
    /// Players can't gain life.
    NoLifeGain(Subject),
    /// What a `*` in the card's own power and toughness stands for.
    Define(Option<Amount>, Option<Amount>),
    /// The card itself enters with so many +1/+1 counters.
    EntersWith(Amount),
    /// Such spells cost so much less; with no description, the card itself does.
    Discount(Option<Filter>, Amount),
}

/// How a token enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Arrival {
    /// It is tapped.
    pub tapped: bool,
    /// It is attacking, though it was never declared.
    pub attacking: bool,
    /// It is sacrificed at end of turn, and so is worth nothing.
    pub fleeting: bool,
}

/// What an [`Effect`] happens to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Subject {
    /// Each of the ability's targets.
    Target,
    /// Each of its second targets.
    SecondTarget,
    /// The owner of each target.
    TargetsOwner,
    /// The card itself.
    This,
    /// The permanent to which the trigger's event happened, or which was sacrificed as a cost.
    That,
    /// The player whom that event concerns: the one hit, or else the controller of [`That`](Self::That).
    ThatPlayer,
    /// The creatures that block it, or the one that it blocks.
    Foes,
    /// The creature to which the card itself is attached.
    Host,
    /// Each of these players.
    Players(Whose),
    /// Each such creature, or other permanent.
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
    /// The battlefield, tapped.
    BattlefieldTapped,
    /// The bottom of the library.
    BottomOfLibrary,
    /// The graveyard. From the battlefield it is a sacrifice.
    Graveyard,
    /// Exile.
    Exile,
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
    pub(crate) fn subject(&self) -> &Subject {
        use Effect::*;
        match self {
            Damage(subject, _)
            | DamageFrom(subject, ..)
            | Fight(_, subject)
            | Destroy(subject)
            | Move(subject, _)
            | Banish(subject)
            | Sacrifice(subject, _)
            | Tap(subject)
            | Untap(subject)
            | Stun(subject)
            | Pump(subject, ..)
            | Base(subject, ..)
            | Grant(subject, _)
            | Remove(subject, _)
            | Lure(subject)
            | Counters(subject, _)
            | Attach(subject)
            | Create(subject, ..)
            | Copy(subject)
            | GainLife(subject, _)
            | LoseLife(subject, _)
            | Poison(subject, _)
            | Draw(subject, _)
            | Discard(subject, _)
            | DiscardAtRandom(subject, _)
            | Duress(subject, _)
            | Redraw(subject)
            | Mill(subject, _)
            | Peek(subject)
            | Fog(subject)
            | SkipCombat(subject)
            | Evade(subject, _)
            | Shun(subject, _)
            | Bestow(subject, _)
            | Ward(subject, ..)
            | NoLifeGain(subject) => subject,
            DividedDamage(_) => &Subject::Target,
            SacrificeUnless(_) | Define(..) | EntersWith(_) => &Subject::This,
            Amass(..) | Scry(_) | Surveil(_) | Dig(..) | Arrange(_) | FetchLand(_) | Search(..)
            | ExtraLands(_) | Mana(_) | If(..) | May(..) | Discount(..) => {
                &Subject::Players(Whose::Yours)
            }
        }
    }

    /// Its numbers.
    pub(crate) fn amounts(&self) -> [Option<&Amount>; 2] {
        use Effect::*;
        match self {
            Pump(_, power, toughness) => [Some(power), Some(toughness)],
            Base(_, power, toughness) | Define(power, toughness) => {
                [power.as_ref(), toughness.as_ref()]
            }
            Damage(_, amount)
            | DamageFrom(_, amount, _)
            | DividedDamage(amount)
            | Counters(_, amount)
            | Create(_, amount, ..)
            | Amass(amount, _)
            | GainLife(_, amount)
            | LoseLife(_, amount)
            | Poison(_, amount)
            | Draw(_, amount)
            | Discard(_, amount)
            | DiscardAtRandom(_, amount)
            | Mill(_, amount)
            | Scry(amount)
            | Surveil(amount)
            | Dig(amount, ..)
            | Arrange(amount)
            | EntersWith(amount)
            | Discount(_, amount) => [Some(amount), None],
            _ => [None; 2],
        }
    }

    /// The token that it makes.
    pub(crate) fn token(&self) -> Option<&Arc<Card>> {
        match self {
            Self::Create(_, _, token, _) | Self::Amass(_, token) => Some(token),
            _ => None,
        }
    }

    fn shrinks(&self) -> bool {
        matches!(self, Self::Pump(..) | Self::Counters(..))
            && self.amounts().into_iter().flatten().any(Amount::is_negative)
    }

    /// Whether it adds to the damage on a creature, or takes from its toughness.
    pub(crate) fn wounds(&self) -> bool {
        match self {
            Self::Pump(_, _, toughness) | Self::Counters(_, toughness) => toughness.is_negative(),
            _ => matches!(
                self,
                Self::Damage(..) | Self::DamageFrom(..) | Self::DividedDamage(_) | Self::Fight(..)
            ),
        }
    }

    /// Whether it can only help its subject.
    pub(crate) fn is_boon(&self) -> bool {
        use Effect::*;
        match self {
            Pump(..) | Counters(..) => !self.shrinks(),
            Grant(_, keyword) => !keyword.is_drawback(),
            Remove(_, keyword) => keyword.is_drawback(),
            _ => {
                matches!(self, Untap(_) | Lure(_) | GainLife(..) | Create(..) | Amass(..) | Fog(_))
            }
        }
    }

    /// Whether it can only hurt its subject.
    pub(crate) fn is_bane(&self) -> bool {
        use Effect::*;
        match self {
            Pump(_, power, toughness) => {
                [power, toughness].iter().all(|&amount| amount.is_negative() || *amount == 0.into())
            }
            Counters(_, amount) => amount.is_negative(),
            Grant(_, keyword) => keyword.is_drawback(),
            Move(_, zone) => *zone == Zone::Exile,
            _ => matches!(
                self,
                Damage(..)
                    | DamageFrom(..)
                    | DividedDamage(_)
                    | Destroy(_)
                    | Banish(_)
                    | Sacrifice(..)
                    | Tap(_)
                    | Stun(_)
                    | LoseLife(..)
                    | Poison(..)
                    | Discard(..)
                    | DiscardAtRandom(..)
                    | Duress(..)
                    | Peek(_)
                    | SkipCombat(_)
            ),
        }
    }
}
