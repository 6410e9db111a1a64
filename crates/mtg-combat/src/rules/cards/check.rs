//! The checks on a card that is to take part in a game.

use super::{Ability, Card, CardKind, Effect, Trigger};
use crate::rules::error::check_name;
use crate::rules::{Creature, SetupError, SetupErrorKind};

// No printed card comes near these, and they bound the work of resolving one.
pub(crate) const MAX_ABILITIES: usize = 8;
pub(crate) const MAX_EFFECTS: usize = 16;
const MAX_TARGETS: u8 = 20;
/// Tokens that make tokens, and abilities that give abilities, go no deeper than this.
const MAX_DEPTH: usize = 4;

impl Card {
    /// The largest printed power, toughness or toxic value.
    pub(crate) const MAX_FIGURE: i32 = 1000;
    /// The most that a creature card may be worth.
    pub(crate) const MAX_VALUE: u32 = 10_000;

    /// The numbers in effects need no check: their types bound them.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        self.check_within(0)
    }

    fn check_within(&self, depth: usize) -> Result<(), SetupError> {
        check_name(&self.name)?;
        if let CardKind::Creature(creature) = &self.kind {
            let may_be_empty = self.abilities_on(Trigger::Static).next().is_some() || depth > 0;
            check_figures(creature, i32::from(!may_be_empty))?;
        }
        SetupError::unless_of_length("abilities", self.abilities.len(), 0..=MAX_ABILITIES)?;
        self.abilities.iter().enumerate().try_for_each(|(index, ability)| {
            let checked = if self.can_use(ability) {
                ability.check(depth)
            } else {
                Err(SetupError::at("trigger", SetupErrorKind::MisplacedAbility))
            };
            checked.map_err(|error| error.within(format_args!("abilities[{index}]")))
        })
    }

    fn can_use(&self, ability: &Ability) -> bool {
        match (&self.kind, ability.trigger) {
            (CardKind::Unplayable, _) => true,
            (CardKind::Land(_), _) => false,
            (_, Trigger::Static | Trigger::Activated) => true,
            (_, trigger) => (trigger == Trigger::Cast) == self.is_spell(),
        }
    }
}

impl Ability {
    fn check(&self, depth: usize) -> Result<(), SetupError> {
        SetupError::unless_of_length("depth", depth, 0..=MAX_DEPTH)?;
        SetupError::unless_of_length("modes", self.modes.len(), 0..=MAX_ABILITIES)?;
        for way in self.ways() {
            for target in way.target.iter().chain(&way.second_target) {
                SetupError::unless_in_range("target.most", target.most, 0..=MAX_TARGETS)?;
                SetupError::unless_in_range("target.least", target.least, 0..=target.most)?;
            }
            SetupError::unless_of_length("effects", way.effects.len(), 0..=MAX_EFFECTS)?;
        }
        let mut checked = Ok(());
        self.any_effect(|_, effect| {
            checked = match effect {
                Effect::Bestow(_, ability) => ability.check(depth + 1),
                _ => effect.token().map_or(Ok(()), |token| token.check_within(depth + 1)),
            };
            checked.is_err()
        });
        checked
    }
}

fn check_figures(creature: &Creature, least_toughness: i32) -> Result<(), SetupError> {
    SetupError::unless_in_range("power", creature.power, -Card::MAX_FIGURE..=Card::MAX_FIGURE)?;
    SetupError::unless_in_range(
        "toughness",
        creature.toughness,
        least_toughness..=Card::MAX_FIGURE,
    )?;
    SetupError::unless_in_range("toxic", creature.toxic, 0..=Card::MAX_FIGURE as u32)?;
    SetupError::unless_in_range("count", creature.count, 1..=1)?;
    SetupError::unless_in_range("value", creature.value.unwrap_or(0), 0..=Card::MAX_VALUE)
}
