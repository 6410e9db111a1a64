//! The checks on a card that is to take part in a game.

use super::{Ability, Card, CardKind, Trigger};
use crate::rules::error::check_name;
use crate::rules::{Creature, SetupError, SetupErrorKind};

// No printed card comes near these, and they bound the work of resolving one.
const MAX_ABILITIES: usize = 8;
pub(crate) const MAX_EFFECTS: usize = 16;
const MAX_TARGETS: u8 = 20;

impl Card {
    /// The largest printed power, toughness or toxic value.
    pub(crate) const MAX_FIGURE: i32 = 1000;
    /// The most that a creature card may be worth.
    pub(crate) const MAX_VALUE: u32 = 10_000;

    /// The numbers in effects need no check: their types bound them.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        check_name(&self.name)?;
        if let CardKind::Creature(creature) = &self.kind {
            check_figures(creature)?;
        }
        SetupError::unless_of_length("abilities", self.abilities.len(), 0..=MAX_ABILITIES)?;
        self.abilities.iter().enumerate().try_for_each(|(index, ability)| {
            self.check_ability(ability, &self.abilities[..index])
                .map_err(|error| error.within(format_args!("abilities[{index}]")))
        })
    }

    fn check_ability(&self, ability: &Ability, earlier: &[Ability]) -> Result<(), SetupError> {
        let can_be_used = match (&self.kind, ability.trigger) {
            (CardKind::Unplayable, _) => true,
            (CardKind::Land(_), _) => false,
            (CardKind::Creature(_), Trigger::Tap) => {
                earlier.iter().all(|other| other.trigger != Trigger::Tap)
            }
            (_, trigger) => (trigger == Trigger::Cast) == (self.arrival() == Trigger::Cast),
        };
        if !can_be_used {
            return Err(SetupError::at("trigger", SetupErrorKind::MisplacedAbility));
        }
        if let Some(target) = ability.target {
            SetupError::unless_in_range("target.most", target.most, 0..=MAX_TARGETS)?;
            SetupError::unless_in_range("target.least", target.least, 0..=target.most)?;
        }
        SetupError::unless_of_length("effects", ability.effects.len(), 0..=MAX_EFFECTS)
    }
}

fn check_figures(creature: &Creature) -> Result<(), SetupError> {
    SetupError::unless_in_range("power", creature.power, -Card::MAX_FIGURE..=Card::MAX_FIGURE)?;
    SetupError::unless_in_range("toughness", creature.toughness, 1..=Card::MAX_FIGURE)?;
    SetupError::unless_in_range("toxic", creature.toxic, 0..=Card::MAX_FIGURE as u32)?;
    SetupError::unless_in_range("count", creature.count, 1..=1)?;
    SetupError::unless_in_range("value", creature.value.unwrap_or(0), 0..=Card::MAX_VALUE)
}
