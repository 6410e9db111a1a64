//! When a card does something, and to what.

use enumset::EnumSetType;

use super::{Amount, CardType, Condition, Cost, Effect, Filter, Subject, Whose};

/// Effects that happen together and in order, or that hold all the time.
///
/// ```
/// use mtg_combat::cards::{Ability, Effect, Filter, Subject, Trigger, Whose};
///
/// let elves = Subject::Creatures(Filter::of(Whose::Yours).with_subtype("Elf").others());
/// let lord = Ability::new(Trigger::Static, [Effect::Pump(elves, 1.into(), 1.into())]);
/// let mourner = Ability::new(Trigger::Dies, [Effect::Draw(Subject::YOU, 1.into())])
///     .watching(Filter::of(Whose::Yours));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Ability {
    /// When they happen.
    pub trigger: Trigger,
    /// To what the trigger's event must happen; the card itself if nothing is given. For the events
    /// of a player only `whose` counts, and nothing stands for the controller.
    pub watches: Option<Filter>,
    /// The event must happen to the creature that the card is attached to, in place of that.
    pub watches_host: bool,
    /// It triggers once for events that happen together, if they are at least so many. With 0 it
    /// triggers for each.
    pub together: u8,
    /// It triggers only on this card drawn, spell cast or mana spent in a turn, counted from 1.
    pub nth: Option<u8>,
    /// It triggers, or can be activated, only once in a turn.
    pub once_a_turn: bool,
    /// It triggers, holds or can be activated only while this is true.
    pub condition: Option<Condition>,
    /// What activating it costs.
    pub cost: Cost,
    /// What [`Subject::Target`] may be. A spell cannot be cast without its targets, and a trigger
    /// without them does nothing.
    pub target: Option<Target>,
    /// What [`Subject::SecondTarget`] may be.
    pub second_target: Option<Target>,
    /// What happens: up to 16 effects.
    pub effects: Vec<Effect>,
    /// If there are any, its controller chooses one, whose targets and effects stand for its own.
    pub modes: Vec<Ability>,
}

impl Ability {
    /// An ability with no target.
    pub fn new(trigger: Trigger, effects: impl IntoIterator<Item = Effect>) -> Self {
        Self { trigger, effects: effects.into_iter().collect(), ..Self::default() }
    }

    /// The same with a target.
    #[must_use]
    pub fn targeting(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The same, for events that happen to such permanents.
    #[must_use]
    pub fn watching(self, filter: Filter) -> Self {
        Self { watches: Some(filter), ..self }
    }

    /// The same, under a condition.
    #[must_use]
    pub fn only_if(self, condition: Condition) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// Its modes, or else itself.
    pub(crate) fn ways(&self) -> &[Self] {
        if self.modes.is_empty() { std::slice::from_ref(self) } else { &self.modes }
    }

    /// Whether any effect passes, in any mode or branch. The test also gets the effect's mode.
    pub(crate) fn any_effect<'a>(
        &'a self,
        mut test: impl FnMut(&'a Self, &'a Effect) -> bool,
    ) -> bool {
        fn walk<'a>(effects: &'a [Effect], test: &mut dyn FnMut(&'a Effect) -> bool) -> bool {
            effects.iter().any(|effect| match effect {
                Effect::If(_, then, otherwise) => {
                    test(effect) || walk(then, test) || walk(otherwise, test)
                }
                Effect::May(_, then) => test(effect) || walk(then, test),
                _ => test(effect),
            })
        }
        self.ways().iter().any(|way| walk(&way.effects, &mut |effect| test(way, effect)))
    }

    /// Whether any amount passes, of an effect or of a condition.
    pub(crate) fn any_amount(&self, mut test: impl FnMut(&Amount) -> bool) -> bool {
        self.condition.as_ref().is_some_and(|condition| condition.any_amount(&mut test))
            || self.any_effect(|_, effect| match effect {
                Effect::If(condition, ..) => condition.any_amount(&mut test),
                _ => {
                    effect.amounts().into_iter().flatten().any(|amount| amount.any_part(&mut test))
                }
            })
    }

    /// Whether any part of a description of permanents passes, wherever in the ability it stands.
    pub(crate) fn any_filter(&self, test: &mut dyn FnMut(&Filter) -> bool) -> bool {
        let mut test = |filter: &Filter| filter.parts().any(&mut *test);
        let mut describes = |condition: &Condition| {
            condition.any_part(&mut |part| matches!(part, Condition::Is(_, filter) if test(filter)))
        };
        self.condition.as_ref().is_some_and(&mut describes)
            || self.any_effect(
                |_, effect| matches!(effect, Effect::If(condition, ..) if describes(condition)),
            )
            || self.watches.as_ref().is_some_and(&mut test)
            || self.any_amount(
                |amount| matches!(amount, Amount::PerCreature(_, filter) if test(filter)),
            )
            || self.any_effect(|way, effect| match effect.subject() {
                Subject::Creatures(filter) => test(filter),
                subject => way
                    .target_of(subject)
                    .and_then(|target| target.creatures.as_ref())
                    .is_some_and(&mut test),
            })
    }

    pub(crate) fn target_of(&self, subject: &Subject) -> Option<&Target> {
        match subject {
            Subject::Target => self.target.as_ref(),
            Subject::SecondTarget => self.second_target.as_ref(),
            _ => None,
        }
    }

    /// The side at which a target is best aimed, if all that happens to it helps or all of it hurts.
    pub(crate) fn natural_side(&self, subject: &Subject) -> Option<Whose> {
        let all_are = |test: fn(&Effect) -> bool| {
            self.any_effect(|_, effect| effect.subject() == subject)
                && !self.any_effect(|_, effect| {
                    [subject, &Subject::TargetsOwner].contains(&effect.subject()) && !test(effect)
                })
        };
        all_are(Effect::is_boon)
            .then_some(Whose::Yours)
            .or_else(|| all_are(Effect::is_bane).then_some(Whose::Opponents))
    }

    /// Whether one of its effects can happen to permanents other than the card itself.
    pub(crate) fn hits_creatures(&self, effect: &Effect) -> bool {
        match effect.subject() {
            Subject::Creatures(_) | Subject::Foes | Subject::That | Subject::Host => true,
            subject => self.target_of(subject).is_some_and(|target| target.creatures.is_some()),
        }
    }

    /// Whether it can take creatures off the battlefield.
    pub(crate) fn is_removal(&self) -> bool {
        self.any_effect(|way, effect| {
            matches!(effect, Effect::Sacrifice(..))
                || way.hits_creatures(effect)
                    && (effect.wounds()
                        || matches!(
                            effect,
                            Effect::Destroy(_) | Effect::Move(..) | Effect::Banish(_)
                        ))
        })
    }

    /// Whether it can finish off a damaged creature.
    pub(crate) fn wounds(&self) -> bool {
        self.any_effect(|way, effect| effect.wounds() && way.hits_creatures(effect))
    }
}

/// The moment of an [`Ability`].
#[derive(Debug, Default, Hash, EnumSetType)]
#[enumset(no_ops)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Trigger {
    /// The sorcery or instant is cast.
    #[default]
    Cast,
    /// The permanent enters the battlefield.
    Enters,
    /// The creature is declared as an attacker.
    Attacks,
    /// The permanent goes from the battlefield to the graveyard.
    Dies,
    /// Its controller taps the creature for it, on their own turn and before attacking.
    Tap,
    /// Its effects hold while the permanent is on the battlefield.
    Static,
    /// Its controller pays its cost, whenever they could cast an instant.
    Activated,
    /// Its controller pays its cost, whenever they could cast a sorcery.
    ActivatedAsSorcery,
    /// The creature is the only one that is declared as an attacker.
    AttacksAlone,
    /// The creature blocks.
    Blocks,
    /// The creature becomes blocked.
    BecomesBlocked,
    /// The same, once for each blocker.
    BlockedByOne,
    /// The creature deals combat damage to a player.
    HitsPlayer,
    /// The permanent leaves the battlefield.
    Leaves,
    /// The permanent becomes the target of a spell or ability of its controller.
    Targeted,
    /// The player's upkeep begins.
    Upkeep,
    /// Combat begins on the player's turn.
    CombatBegins,
    /// The player's end step begins.
    EndStep,
    /// The player gains life.
    GainsLife,
    /// The player loses life.
    LosesLife,
    /// The player is dealt damage.
    TakesDamage,
    /// The player draws a card.
    Draws,
    /// The player scries.
    Scries,
    /// The player casts such a spell.
    Casts,
    /// The player spends a mana on a spell.
    Expends,
}

impl Trigger {
    pub(crate) fn is_activated(self) -> bool {
        matches!(self, Self::Tap | Self::Activated | Self::ActivatedAsSorcery)
    }
}

/// What may be chosen as the targets of an [`Ability`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Target {
    /// These creatures, or other permanents.
    pub creatures: Option<Filter>,
    /// These players.
    pub players: Option<Whose>,
    /// These players' lands, whatever their type.
    pub lands: Option<Whose>,
    /// Such cards in the controller's graveyard.
    pub graveyard: Option<CardType>,
    /// What those cards must be besides.
    pub buried: Option<Filter>,
    /// The fewest targets: 0 for "up to" and "you may".
    pub least: u8,
    /// The most targets: no fewer than `least`, and up to 20.
    pub most: u8,
}

impl Target {
    pub(crate) const NOTHING: Self = Self {
        creatures: None,
        players: None,
        lands: None,
        graveyard: None,
        buried: None,
        least: 1,
        most: 1,
    };

    /// One creature or player.
    pub fn any() -> Self {
        Self { players: Some(Whose::Either), ..Self::creature() }
    }

    /// One creature.
    pub fn creature() -> Self {
        Self::matching(Filter::default())
    }

    /// One creature that fits a description.
    pub fn matching(filter: Filter) -> Self {
        Self { creatures: Some(filter), ..Self::NOTHING }
    }

    /// One player.
    pub fn player() -> Self {
        Self { players: Some(Whose::Either), ..Self::NOTHING }
    }

    /// One land.
    pub fn land() -> Self {
        Self { lands: Some(Whose::Either), ..Self::NOTHING }
    }

    /// One card in the controller's graveyard.
    pub fn in_graveyard(card_type: CardType) -> Self {
        Self { graveyard: Some(card_type), ..Self::NOTHING }
    }

    /// From `least` to `most` different such targets.
    #[must_use]
    pub fn between(self, least: u8, most: u8) -> Self {
        Self { least, most, ..self }
    }
}
