//! Writing clauses under conditions that pile up.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::words::{at_least, fit, flat, foe, push_flat, share};
use crate::rules::{
    Amount, Area, AssistFamily, Clause, CombatEffect, Condition, Effect, Grant, Measure, Modifiers,
    Perk, Stat,
};

/// Where the effects of a [`Scope`] work.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// With the holder. The function gives a grant its moment.
    Holder(fn(Grant) -> Effect),
    Allies(Area),
    Foes(Area),
}

/// Each effect that it is given works under all the conditions that it has been given before.
pub(super) struct Scope<'d> {
    clauses: &'d RefCell<Vec<Clause>>,
    place: Place,
    when: Vec<Condition>,
}

impl<'d> Scope<'d> {
    pub fn new(clauses: &'d RefCell<Vec<Clause>>, place: Place, when: Vec<Condition>) -> Self {
        Self { clauses, place, when: Vec::new() }.when(Condition::All(when))
    }

    pub fn when(mut self, condition: Condition) -> Self {
        push_flat(&mut self.when, condition);
        self
    }

    pub fn with(self, effect: impl Into<Effect>) -> Self {
        let then = match (effect.into(), self.place) {
            (Effect::InCombat(effect), Place::Allies(area)) => Effect::Support(area, effect),
            (Effect::InCombat(effect), Place::Foes(area)) => Effect::Hinder(area, effect),
            (effect, _) => effect,
        };
        self.clauses.borrow_mut().push(Clause { when: self.when.clone(), then });
        self
    }

    /// An effect under one more condition, which later effects do not have.
    fn only_with(self, condition: Condition, effect: CombatEffect) -> Self {
        Self { when: self.when.clone(), ..self }.when(condition).with(effect);
        self
    }

    pub fn with_if(self, is_given: bool, effect: impl Into<Effect>) -> Self {
        if is_given { self.with(effect) } else { self }
    }

    pub fn with_each(
        self,
        sizes: impl Iterator<Item = (Stat, i32)>,
        effect: impl Fn(Stat, i32) -> CombatEffect,
    ) -> Self {
        sizes.fold(self, |scope, (stat, size)| scope.with(effect(stat, size)))
    }

    pub fn with_larger(self, amounts: [Amount; 2], effect: fn(Amount) -> CombatEffect) -> Self {
        let first_is_larger = Condition::Exceeds(amounts.into());
        self.only_with(first_is_larger.clone(), effect(amounts[0]))
            .only_with(!first_is_larger, effect(amounts[1]))
    }

    /// One effect for each value of a measure. The last is for all that are higher too.
    pub fn by_count(
        self,
        measure: Measure,
        counts: RangeInclusive<i32>,
        effect: impl Fn(i32) -> CombatEffect,
    ) -> Self {
        let last = *counts.end();
        counts.fold(self, |scope, count| {
            let below_next = (count < last).then(|| !at_least(measure, count + 1));
            let exactly = [at_least(measure, count)].into_iter().chain(below_next).collect();
            scope.only_with(Condition::All(exactly), effect(count))
        })
    }

    /// An amount that is `most` less twice the full count of the foe's special, but at least
    /// `least`, which it also is against a foe without one.
    pub fn by_foes_special(
        self,
        most: i32,
        least: i32,
        effect: fn(Amount) -> CombatEffect,
    ) -> Self {
        let rest = Amount { flat: fit(most - least), ..share(-200, Measure::FullCount).of_other() };
        self.with(effect(flat(least))).only_with(foe(at_least(Measure::FullCount, 1)), effect(rest))
    }

    pub fn perks(self, perks: &[Perk]) -> Self {
        perks.iter().fold(self, |scope, &perk| scope.with(perk))
    }

    pub fn boost(self, stats: Modifiers) -> Self {
        self.with_if(!stats.is_none(), CombatEffect::Boost(stats))
    }

    pub fn inflict(self, stats: Modifiers) -> Self {
        self.with_if(!stats.is_none(), CombatEffect::Inflict(stats))
    }

    /// Changes the stats of the unit (0), of its foe (1), or of both in opposite ways (2).
    pub fn by_mode(self, whose: i32, stats: Modifiers) -> Self {
        match whose {
            0 => self.boost(stats),
            1 => self.inflict(stats),
            _ => self.boost(stats).inflict(-stats),
        }
    }

    pub fn grant(self, grant: Grant) -> Self {
        match self.place {
            Place::Holder(moment) if !grant.changes.is_empty() => self.with(moment(grant)),
            _ => self,
        }
    }

    /// A grant after an assist that the holder uses.
    pub fn used(self, family: AssistFamily, grant: Grant) -> Self {
        self.with(Effect::AfterAssist { family, or_targeted: false, grant })
    }

    /// A grant after an assist that the holder uses or receives.
    pub fn either_way(self, family: AssistFamily, grant: Grant) -> Self {
        self.with(Effect::AfterAssist { family, or_targeted: true, grant })
    }
}
