//! The checks of a setup that need no map: counts and numbers.

use strum::VariantArray;

use super::error::check_name;
use super::limits::{
    MAX_MODIFIER, MAX_PER_TEAM, MAX_SKILLS, MAX_SLOT, MAX_STAT, MAX_TURN, MAX_UNITS,
};
use super::skill::Kit;
use super::{Setup, SetupError, SetupErrorKind, Stat, Team, UnitSetup};

impl Setup {
    pub(super) fn check_counts(&self) -> Result<(), SetupError> {
        SetupError::unless_of_length("units", self.units.len(), 0..=MAX_UNITS)?;
        for &team in Team::VARIANTS {
            let found = self.units.iter().filter(|it| it.team == team && it.is_on_board()).count();
            if found > MAX_PER_TEAM {
                return Err(SetupError::at("units", SetupErrorKind::TeamTooLarge { team, found }));
            }
        }
        SetupError::unless_in_range("turn", self.turn, 1..=MAX_TURN)?;
        SetupError::unless_in_range("last_turn", self.last_turn.unwrap_or(1), 1..=MAX_TURN)
    }
}

impl UnitSetup {
    pub(super) fn is_on_board(&self) -> bool {
        self.arrival.is_none() && !self.defeated
    }

    /// Checks all that does not depend on the map or on other units, and sorts the skills.
    pub(crate) fn check(&self) -> Result<Kit, SetupError> {
        for (key, name) in [("id", &self.id), ("label", &self.label)] {
            check_name(key, name.as_deref().unwrap_or_default())?;
        }
        self.check_stats()?;
        self.check_turns()?;
        SetupError::unless_in_range("slot", self.slot.unwrap_or(1), 1..=MAX_SLOT)?;
        SetupError::unless_of_length("skills", self.skills.len(), 0..=MAX_SKILLS)?;
        let kit = Kit::of(self)?;
        SetupError::unless_in_range("cooldown", self.cooldown.unwrap_or(0), 0..=kit.full_count)?;
        Ok(kit)
    }

    fn check_stats(&self) -> Result<(), SetupError> {
        let max_hp = self.max_hp.unwrap_or(MAX_STAT);
        SetupError::unless_in_range("max_hp", max_hp, 1..=MAX_STAT)?;
        SetupError::unless_in_range("hp", self.hp, 1..=max_hp)?;
        Stat::VARIANTS.iter().try_for_each(|&stat| {
            SetupError::unless_in_range(stat, self.stats[stat], 0..=MAX_STAT)?;
            SetupError::unless_in_range(stat, self.buffs[stat], 0..=MAX_MODIFIER)
                .map_err(|error| error.within("buffs"))?;
            SetupError::unless_in_range(stat, self.debuffs[stat], -MAX_MODIFIER..=0)
                .map_err(|error| error.within("debuffs"))
        })
    }

    fn check_turns(&self) -> Result<(), SetupError> {
        let turns = [
            ("start_turn", self.start_turn.unwrap_or(0)),
            ("delay", self.delay),
            ("arrival.turn", self.arrival.as_ref().map_or(0, |arrival| arrival.turn)),
        ];
        turns
            .iter()
            .try_for_each(|&(key, turn)| SetupError::unless_in_range(key, turn, 0..=MAX_TURN))
    }
}
