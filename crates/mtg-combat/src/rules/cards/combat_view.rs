//! What one combat can play of a card, and which of the rest could matter.

use std::collections::BTreeSet;
use std::fmt;

use enumset::EnumSetType;
use tiebreak_support::names::Printable;

use super::{
    Ability, Amount, Card, Condition, Cost, Effect, Filter, Subject, Target, Trigger, Type, Zone,
};
use crate::rules::{Creature, Keyword, Set};

/// A part of a card, such as a line of its rules text, that is not modelled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Ignored {
    /// The card's name.
    pub card: String,
    /// The part.
    pub text: String,
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ignored on {}: {}", Printable(&self.card), Printable(&self.text))
    }
}

/// An event that only some boards can bring about.
#[derive(Debug, EnumSetType)]
#[enumset(no_ops)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(crate) enum Cause {
    Entering,
    GainingLife,
    Drawing,
    Discarding,
    Sacrificing,
    Scrying,
    Milling,
    Countering,
    Targeting,
    Tempting,
    Exiling,
    NoncombatDamage,
    Untapping,
}

/// What a line of rules text means to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(crate) struct Caveat {
    /// The line, if it is not played and could change a score.
    pub text: Option<String>,
    /// It does nothing until one of these happens. With none, it is always at work.
    pub awaits: Set<Cause>,
    /// The event may be the other player's.
    pub watches_both: bool,
    pub causes: Set<Cause>,
}

impl Ignored {
    fn distinct<'a>(parts: impl Iterator<Item = (&'a String, &'a String)>) -> Vec<Self> {
        let mut seen = BTreeSet::new();
        parts
            .filter(|&part| seen.insert(part))
            .map(|(card, text)| Self { card: card.clone(), text: text.clone() })
            .collect()
    }

    /// What a game does not model of some cards, each part once.
    #[cfg(feature = "json")]
    pub(crate) fn of<'a>(cards: impl Iterator<Item = &'a Card>) -> Vec<Self> {
        Self::distinct(cards.flat_map(|card| card.unmodelled.iter().map(|text| (&card.name, text))))
    }

    /// The lines that a combat between these sides does not play, and that could matter to it.
    pub(crate) fn in_combat(sides: [&[Creature]; 2]) -> Vec<Self> {
        let caveats = |side: usize| {
            let cards = sides[side].iter().filter_map(|creature| creature.card.as_deref());
            cards.flat_map(move |card| card.caveats.iter().map(move |caveat| (side, card, caveat)))
        };
        let mut happens = sides.map(|side| {
            let gains = side.iter().any(|creature| creature.keywords.contains(Keyword::Lifelink));
            gains.then_some(Cause::GainingLife).into_iter().collect::<Set<_>>()
        });
        let is_awake = |caveat: &Caveat, side: usize, happens: [Set<Cause>; 2]| {
            caveat.awaits.is_empty()
                || caveat.awaits.intersects(happens[side])
                || caveat.watches_both && caveat.awaits.intersects(happens[1 - side])
        };
        let mut before = None;
        while before.replace(happens) != Some(happens) {
            for (side, _, caveat) in caveats(0).chain(caveats(1)) {
                if is_awake(caveat, side, happens) {
                    happens[side] = happens[side] | caveat.causes;
                }
            }
        }
        let awake = caveats(0)
            .chain(caveats(1))
            .filter(|&(side, _, caveat)| is_awake(caveat, side, happens));
        Self::distinct(
            awake.filter_map(|(_, card, caveat)| Some((&card.name, caveat.text.as_ref()?))),
        )
    }
}

impl Card {
    /// The card with only the abilities that a board plays.
    pub(crate) fn combat_view(&self) -> Self {
        let played = self
            .abilities
            .iter()
            .filter(|ability| ability.works_in_combat() && ability.suits_a_board());
        Self {
            abilities: played.cloned().collect(),
            kind: super::CardKind::Unplayable,
            ..self.clone()
        }
    }

    /// Adds an ability to such a card, or else says that it is left out.
    pub(crate) fn add_to_combat_view(&mut self, ability: Ability) {
        if ability.works_in_combat() && ability.suits_a_board() {
            self.abilities.push(ability);
        } else if ability.works_in_combat() || ability.trigger == Trigger::Activated {
            let text =
                format!("an ability on {:?} that needs more than a board holds", ability.trigger);
            self.unmodelled.push(text.clone());
            self.caveats.push(Caveat {
                text: Some(text),
                awaits: Set::EMPTY,
                watches_both: false,
                causes: Set::EMPTY,
            });
        }
    }
}

impl Ability {
    /// Whether it can hold or trigger between the beginning of combat and its end.
    pub(crate) fn works_in_combat(&self) -> bool {
        use Trigger::*;
        match self.trigger {
            Cast | Tap | Activated | ActivatedAsSorcery | Upkeep | EndStep | Casts | Expends => {
                false
            }
            Enters => self.watches.as_ref().is_some_and(|filter| {
                filter.admits(Type::Creature) || filter.admits(Type::Artifact)
            }),
            Static => self.any_effect(|_, effect| match effect {
                Effect::Bestow(_, ability) => ability.works_in_combat(),
                _ => !matches!(
                    effect,
                    Effect::Define(..) | Effect::EntersWith(_) | Effect::Discount(..)
                ),
            }),
            _ => true,
        }
    }

    /// Whether a board holds all that it depends on, and its score all that it yields.
    pub(crate) fn suits_a_board(&self) -> bool {
        let is_known = |condition: &Condition| {
            !condition.any_amount(&mut |amount| !amount.suits_a_board())
                && !condition.any_part(&mut |part| match part {
                    Condition::Is(_, filter) => filter.minds_history(),
                    part => *part == Condition::Kicked,
                })
        };
        let is_listed = |target: &Target| {
            target.lands.is_none()
                && target.graveyard.is_none()
                && target.creatures.as_ref().is_none_or(is_on_a_board)
        };
        let mut has_drawn = false;
        self.nth.is_none()
            && self.watches.as_ref().is_none_or(|filter| !filter.minds_history())
            && self.condition.as_ref().is_none_or(is_known)
            && self
                .ways()
                .iter()
                .all(|way| way.target.iter().chain(&way.second_target).all(is_listed))
            && !self.any_effect(|_, effect| {
                has_drawn |= matches!(effect, Effect::Draw(..));
                let is_idle =
                    matches!(effect, Effect::Scry(_) | Effect::Surveil(_) | Effect::Mill(..));
                let is_unknown =
                    |amount: &Amount| amount.any_part(&mut |part| !part.suits_a_board());
                let suits = match effect {
                    _ if !is_idle && effect.amounts().into_iter().flatten().any(is_unknown) => {
                        false
                    }
                    Effect::If(condition, ..) => is_known(condition),
                    Effect::Discard(subject, _) => has_drawn && *subject == Subject::YOU,
                    _ => effect.suits_a_board(),
                };
                // A keyword does nothing for a permanent that is no creature.
                let is_for_creatures = matches!(effect, Effect::Grant(Subject::Creatures(filter), _) if !filter.minds_history());
                !suits || !is_for_creatures && !effect.subject().suits_a_board()
            })
    }
}

fn is_on_a_board(filter: &Filter) -> bool {
    !filter.minds_history() && !filter.goes_beyond_creatures()
}

impl Subject {
    fn suits_a_board(&self) -> bool {
        match self {
            Self::Creatures(filter) => {
                !filter.minds_history() && !filter.subtypes.is_empty() || is_on_a_board(filter)
            }
            Self::Lands(_) | Self::Host => false,
            _ => true,
        }
    }
}

impl Amount {
    fn suits_a_board(&self) -> bool {
        match self {
            Self::Fixed(_) | Self::HalfYourLife | Self::ThatMuch | Self::Life(_) => true,
            Self::PerCreature(_, filter) => is_on_a_board(filter),
            Self::Power(subject) | Self::Toughness(subject) | Self::ManaValue(subject) => {
                subject.suits_a_board()
            }
            _ => false,
        }
    }
}

impl Effect {
    fn suits_a_board(&self) -> bool {
        use Effect::*;
        let is_played = |ability: &Ability| !ability.works_in_combat() || ability.suits_a_board();
        match self {
            Move(subject, zone) => {
                *zone == Zone::Graveyard
                    || *zone == Zone::Exile && matches!(subject, Subject::Target | Subject::Foes)
            }
            Sacrifice(_, filter) | Evade(_, filter) | Shun(_, filter) => is_on_a_board(filter),
            Create(_, _, token, _) => token.abilities.iter().all(is_played),
            Bestow(_, ability) => is_played(ability),
            May(cost, _) => {
                cost.sacrifice.as_deref().is_none_or(is_on_a_board)
                    && Cost { life: 0, sacrifice: None, ..cost.clone() } == Cost::FREE
            }
            _ => !matches!(
                self,
                Banish(_)
                    | Attach(_)
                    | Amass(..)
                    | DiscardAtRandom(..)
                    | Duress(..)
                    | Redraw(_)
                    | Dig(..)
                    | FetchLand(_)
                    | Search(..)
                    | SacrificeUnless(_)
                    | Define(..)
            ),
        }
    }
}
