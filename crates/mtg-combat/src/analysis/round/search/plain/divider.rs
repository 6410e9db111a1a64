//! The divisions of an attacker's damage that could lead to different endings.

use smallvec::SmallVec;
use tiebreak_core::Exhausted;

use super::endings::Detail;
use crate::rules::fight::{DamageStep, Replay};
use crate::rules::{Body, Keyword};

/// A number for each blocker of a gang.
type Amounts = SmallVec<[i32; 4]>;
type Status = Result<(), Exhausted>;

/// Lists divisions. What one leaves over is placed when the fight is played.
pub(super) struct Divisions<'a> {
    attacker: &'a Body,
    gang: &'a [&'a Body],
    strikes_twice: bool,
    /// More than whole kills can matter, so every amount is tried.
    by_the_point: bool,
}

impl<'a> Divisions<'a> {
    pub fn new(attacker: &'a Body, gang: &'a [&'a Body], detail: Detail) -> Self {
        let strikes_twice = attacker.early_power() > 0 && attacker.late_power() > 0;
        let outlasts = |blocker: &&Body| {
            blocker.has(Keyword::Indestructible) || blocker.is_protected_from(attacker)
        };
        let mut divider = Self { attacker, gang, strikes_twice, by_the_point: false };
        // Such a double striker may want a blocker alive, or only soaked, for its second blow.
        let is_subtle = strikes_twice
            && (attacker.has(Keyword::Lifelink) && divider.needed() <= attacker.power
                || attacker.keywords.intersects([Keyword::Lifelink, Keyword::Trample])
                    && gang.iter().any(outlasts));
        divider.by_the_point =
            !detail.is_monotone || detail.wounds || attacker.withers() || is_subtle;
        divider
    }

    /// Lethal damage for the whole gang.
    fn needed(&self) -> i32 {
        self.gang.iter().map(|blocker| self.lethal(blocker.toughness - blocker.damage)).sum()
    }

    /// Whether a division leaves enough over for one more kill, and so cannot be best.
    fn is_wasteful(&self, plan: &[i32], needs: &[i32], power: i32) -> bool {
        let left = power - plan.iter().sum::<i32>();
        let could_die = |((&given, need), blocker): ((&i32, &i32), &&Body)| {
            given == 0 && (1..=left).contains(need) && !blocker.is_protected_from(self.attacker)
        };
        !self.by_the_point && plan.iter().zip(needs).zip(self.gang).any(could_die)
    }

    fn lethal(&self, toughness_left: i32) -> i32 {
        if self.attacker.has(Keyword::Deathtouch) { 1 } else { toughness_left.max(1) }
    }

    /// Whether giving lethal damage to whatever it can is sure to be best.
    pub fn has_no_choice(&self) -> bool {
        let is_shielded =
            || self.gang.iter().any(|blocker| blocker.is_protected_from(self.attacker));
        match self.gang {
            [] => true,
            [_] if !self.attacker.has(Keyword::Trample) => true,
            _ => !self.by_the_point && self.needed() <= self.attacker.power && !is_shielded(),
        }
    }

    /// Visits the damage to each blocker in the first step and in the regular step.
    pub fn each_division(&self, visit: &mut dyn FnMut(&[i32], &[i32]) -> Status) -> Status {
        let power = self.attacker.early_power();
        let needs: Amounts = self
            .gang
            .iter()
            .map(|blocker| self.lethal(blocker.toughness - blocker.damage))
            .collect();
        self.divide(&needs, power, &mut Amounts::new(), &mut |kills| {
            if !self.is_wasteful(kills, &needs, power) {
                self.each_late_division(kills, visit)?;
            }
            // What is left can soften up one blocker. Spread over several, it would do no more.
            let left = power - kills.iter().sum::<i32>();
            let may_soften =
                |&index: &usize| kills[index] == 0 && (1..needs[index]).contains(&left);
            for index in (0..kills.len())
                .filter(|_| self.strikes_twice && !self.by_the_point)
                .filter(may_soften)
            {
                let mut early = Amounts::from(kills);
                early[index] = left;
                self.each_late_division(&early, visit)?;
            }
            Ok(())
        })
    }

    fn each_late_division(
        &self,
        early: &[i32],
        visit: &mut dyn FnMut(&[i32], &[i32]) -> Status,
    ) -> Status {
        let mut replay = Replay::new(self.attacker, self.gang.iter().copied());
        replay.step(DamageStep::Early, Some(early));
        let striker = &replay.attacker;
        let power =
            if striker.dead { 0 } else { (self.attacker.late_power() - striker.counters).max(0) };
        let needs: Amounts = (replay.blockers.iter().zip(self.gang))
            .map(|(blocker, body)| {
                if blocker.dead { 0 } else { self.lethal((body.toughness - blocker.marked).max(1)) }
            })
            .collect();
        self.divide(&needs, power, &mut Amounts::new(), &mut |late| {
            if self.is_wasteful(late, &needs, power) { Ok(()) } else { visit(early, late) }
        })
    }

    /// Visits each way to extend a plan. `needs` is what kills each blocker, or 0 if it is dead.
    fn divide(
        &self,
        needs: &[i32],
        left: i32,
        plan: &mut Amounts,
        visit: &mut dyn FnMut(&[i32]) -> Status,
    ) -> Status {
        let Some((blocker, &need)) = self.gang.get(plan.len()).zip(needs.get(plan.len())) else {
            return visit(plan);
        };
        let (enough, stride) = match need {
            0 => (0, 1),
            _ if self.by_the_point => (blocker.toughness, 1),
            _ => (need, need),
        };
        // Leftover damage is never put on a protected blocker unless the plan says so.
        let may_waste =
            self.by_the_point && left > enough && blocker.is_protected_from(self.attacker);
        for damage in
            (0..=enough.min(left)).step_by(stride as usize).chain(may_waste.then_some(left))
        {
            plan.push(damage);
            self.divide(needs, left - damage, plan, visit)?;
            plan.pop();
        }
        Ok(())
    }
}
