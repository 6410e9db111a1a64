//! A skill in the middle of its translation.

use strum::VariantArray;

use std::mem::take;

use super::limits::{self, Moment};
use crate::formats::game::rows::{Five, SkillRow, class};
use crate::rules::{
    Amount, Class, Clause, CombatEffect, Condition, Effect, Grant, Measure, Modifiers, Perk, Set,
    Stat, Stats, Status,
};

/// The limit whose condition is the foe's class, as the `target` masks give it.
const FOE_CLASS: u16 = 9;

/// Five parameters, each of which is 0 once it has been taken.
#[derive(Clone, Copy)]
pub(super) struct Parameters([i16; 5]);

impl Parameters {
    pub fn take(&mut self, index: usize) -> i16 {
        take(&mut self.0[index])
    }

    /// Takes one that must fit a smaller type.
    pub fn number<T: TryFrom<i16>>(&mut self, index: usize) -> Option<T> {
        self.take(index).try_into().ok()
    }

    /// Takes one if it has this value.
    pub fn is(&mut self, index: usize, value: i16) -> bool {
        self.0[index] == value && self.take(index) == value
    }

    /// Takes the last four, as stats.
    pub fn stats(&mut self) -> Option<Modifiers> {
        modifiers([1, 2, 3, 4].map(|index| self.take(index)))
    }

    /// Takes the last four, and gives each that is not 0 with its stat.
    pub fn each(&mut self) -> impl Iterator<Item = (Stat, i16)> + use<> {
        let values = [1, 2, 3, 4].map(|index| self.take(index));
        Stat::VARIANTS.iter().copied().zip(values).filter(|&(_, value)| value != 0)
    }
}

pub(super) fn modifiers(values: [i16; 4]) -> Option<Modifiers> {
    let [atk, spd, def, res] = values.map(|value| i8::try_from(value).ok());
    Some(Stats::new(atk?, spd?, def?, res?))
}

/// The stats that modifiers change.
pub(super) fn changed(modifiers: Modifiers) -> Set<Stat> {
    Stat::VARIANTS.iter().copied().filter(|&stat| modifiers[stat] != 0).collect()
}

/// A share of a measure of the foe.
pub(super) fn share_of_foe(percent: i16, of: Measure) -> Amount {
    Amount { of_other: true, ..Amount::share(percent, of) }
}

/// The game's numbers for the statuses that are modelled.
pub(super) fn status(number: i16) -> Option<Status> {
    Some(match number {
        0 => Status::Gravity,
        1 => Status::Panic,
        2 => Status::NoCounter,
        3 => Status::ExtraMove,
        4 => Status::TriangleAdept,
        5 => Status::Guard,
        6 => Status::Orders,
        7 => Status::Isolation,
        8 => Status::DragonSlayer,
        9 => Status::BonusDoubler,
        12 => Status::Dominance,
        24 => Status::NullPanic,
        37 => Status::Charge,
        _ => return None,
    })
}

/// Methods that return `None` have met something unknown.
pub(super) struct Draft<'a> {
    /// As the game has it. Its parameters are read through the fields below.
    pub row: &'a SkillRow,
    pub is_refined: bool,
    pub first: Parameters,
    pub second: Parameters,
    range: u8,
    shape: u8,
    target: Class,
    limits: [(u16, [i16; 2]); 2],
    /// Which limits have found their way into a clause.
    limits_used: [bool; 2],
    clauses: Vec<Clause>,
}

impl<'a> Draft<'a> {
    pub fn new(row: &'a SkillRow, is_refined: bool) -> Self {
        Self {
            row,
            is_refined,
            first: Parameters(row.skill_params.0),
            second: Parameters(row.skill_params2.0),
            range: row.skill_range,
            shape: row.range_shape,
            target: class(row.target_wep, row.target_mov),
            limits: [(row.limit1_id, row.limit1_params), (row.limit2_id, row.limit2_params)],
            limits_used: [row.limit1_id == 0, row.limit2_id == 0],
            clauses: Vec::new(),
        }
    }

    pub fn is_used_up(&self) -> bool {
        [self.first.0, self.second.0] == [Five::default().0; 2]
            && (self.range, self.shape, self.target) == (0, 0, Class::ANY)
            && self.limits_used == [true; 2]
    }

    pub fn into_clauses(self) -> Vec<Clause> {
        self.clauses
    }

    pub fn discard_parameters(&mut self) -> Option<()> {
        (self.first.0, self.target) = ([0; 5], Class::ANY);
        Some(())
    }

    pub fn range(&mut self) -> u8 {
        take(&mut self.range)
    }

    pub fn shape(&mut self) -> u8 {
        take(&mut self.shape)
    }

    pub fn target(&mut self) -> Class {
        take(&mut self.target)
    }

    /// The `target` masks as a condition on a unit, or no condition if they allow all.
    pub fn target_filter(&mut self) -> Vec<Condition> {
        match self.target() {
            Class::ANY => Vec::new(),
            Class { weapons, moves } if self.row.target_either => {
                let either = [Class::wielding(weapons), Class::moving(moves)];
                vec![Condition::Any(either.map(Condition::Is).to_vec())]
            }
            class => vec![Condition::Is(class)],
        }
    }

    /// The same, on the other unit.
    pub fn foe_filter(&mut self) -> Vec<Condition> {
        self.target_filter().into_iter().map(Condition::of_other).collect()
    }

    pub fn has_limit(&self, id: u16) -> bool {
        self.limits.iter().any(|limit| limit.0 == id)
    }

    /// Takes a limit that the ability reads in a way of its own.
    pub fn take_limit(&mut self, id: u16) -> Option<[i16; 2]> {
        let index = self.limits.iter().position(|limit| limit.0 == id)?;
        self.limits_used[index] = true;
        Some(take(&mut self.limits[index]).1)
    }

    /// The conditions of the limits that speak of this moment.
    pub fn conditions(&mut self, moment: Moment) -> Option<Vec<Condition>> {
        let mut conditions = Vec::new();
        for (index, (id, parameters)) in self.limits.into_iter().enumerate() {
            if !limits::applies(id, moment) {
                continue;
            }
            self.limits_used[index] = true;
            if id == FOE_CLASS {
                self.target = class(self.row.target_wep, self.row.target_mov);
                conditions.extend(self.foe_filter());
            } else {
                conditions.push(limits::condition(id, parameters)?);
            }
        }
        Some(conditions)
    }

    pub fn add(&mut self, when: impl Into<Vec<Condition>>, then: impl Into<Effect>) {
        self.clauses.push(Clause { when: when.into(), then: then.into() });
    }

    pub fn always(&mut self, then: impl Into<Effect>) {
        self.add([], then);
    }

    /// Adds an effect under the limits of a combat, and some further conditions.
    pub fn limited_if(&mut self, more: &[Condition], then: impl Into<Effect>) -> Option<()> {
        let when = [&self.conditions(Moment::Combat)?, more].concat();
        self.add(when, then);
        Some(())
    }

    pub fn limited(&mut self, then: impl Into<Effect>) -> Option<()> {
        self.limited_if(&[], then)
    }

    pub fn perks(&mut self, perks: &[Perk]) -> Option<()> {
        perks.iter().try_for_each(|&perk| self.limited(perk))
    }

    /// The perks whose parameters among the first five are 1.
    pub fn flagged_perks(&mut self, perks: &[Perk]) -> Option<()> {
        let flagged = (0..).zip(perks).filter(|&(index, _)| self.first.is(index, 1));
        let flagged: Vec<Perk> = flagged.map(|(_, &perk)| perk).collect();
        self.perks(&flagged)
    }

    /// Changes the stats of the unit (0), of its foe (1), or of both in opposite ways (2).
    pub fn boost_or_inflict(&mut self, whom: i16, stats: Modifiers) -> Option<()> {
        match whom {
            _ if stats.is_none() => Some(()),
            0 => self.limited(CombatEffect::Boost(stats)),
            1 => self.limited(CombatEffect::Inflict(stats)),
            2 => self.boost_or_inflict(0, stats).and(self.boost_or_inflict(1, -stats)),
            _ => None,
        }
    }

    /// Takes the first stats as a boost, and says which they are.
    pub fn boost(&mut self) -> Option<Set<Stat>> {
        let stats = self.first.stats()?;
        self.boost_or_inflict(0, stats).map(|()| changed(stats))
    }

    /// Takes the first stats as a change to the foe's, and says which they are.
    pub fn inflict(&mut self) -> Option<Set<Stat>> {
        let stats = self.first.stats()?;
        self.boost_or_inflict(1, stats).map(|()| changed(stats))
    }

    /// Takes the first five as [`boost_or_inflict`](Self::boost_or_inflict) does.
    pub fn boost_by_mode(&mut self) -> Option<()> {
        let (whom, stats) = (self.first.take(0), self.first.stats()?);
        self.boost_or_inflict(whom, stats)
    }

    pub fn start_of_turn(&mut self, more: &[Condition], grant: Grant) -> Option<()> {
        let when = [&self.conditions(Moment::StartOfTurn)?, more].concat();
        self.add(when, Effect::StartOfTurn(grant));
        Some(())
    }

    /// The conditions after a combat: the holder has to survive, unless it only has to attack.
    pub fn after_combat_conditions(&mut self) -> Option<Vec<Condition>> {
        let mut when = self.conditions(Moment::AfterCombat)?;
        if !when.contains(&Condition::Attacked) {
            when.push(Condition::Survives);
        }
        Some(when)
    }

    pub fn after_combat(&mut self, more: &[Condition], grant: Grant) -> Option<()> {
        let when = [&self.after_combat_conditions()?, more].concat();
        self.add(when, Effect::AfterCombat(grant));
        Some(())
    }
}
