//! A combat's mark on the board, and the effects that follow it.

use super::duel::{Duel, Role};
use super::{Attack, CombatModel, Forecast};
use crate::rules::grant::Ledger;
use crate::rules::situation::Party;
use crate::rules::{Alarm, Board, Modifiers, Shift, Special};

impl Board<'_> {
    /// Plays a legal attack, with the move before it.
    pub(in crate::rules) fn attack(&mut self, attack: Attack, model: &impl CombatModel) {
        let Some(savior) = self.savior(attack) else { return self.fight(attack, true, model) };
        self.engage(attack.target, Alarm::Attacked);
        let rescue = self.step_in(savior, attack.target);
        self.fight(Attack { target: savior, ..attack }, false, model);
        self.step_out(rescue);
    }

    fn fight(&mut self, attack: Attack, may_displace: bool, model: &impl CombatModel) {
        let Attack { attacker, from, target } = attack;
        let forecast = model.forecast(self, attack);
        let ledger = self.after_combat_grants(attack, &forecast);
        let displacement = self.displacement(attack, &forecast).filter(|_| may_displace);
        if forecast.attacker.special_fired {
            self.blast_bystanders(attack);
        }
        self.relocate(&[(attacker, from)]);
        for (unit, fate) in [(attacker, forecast.attacker), (target, forecast.target)] {
            if let Some(cooldown) = fate.cooldown {
                self.at_mut(unit).cooldown = cooldown.min(self.kit(unit).full_count);
            }
            self.put_hp(unit, fate.hp);
            self.state.spent.first_combat |= unit;
        }
        self.engage(target, Alarm::Attacked);
        self.end_action(attacker);
        if let Some(ledger) = &ledger {
            ledger.settle(self);
        }
        if forecast.attacker.hp <= 0 {
            return;
        }
        if let Some(shift) = displacement {
            self.shift(shift, attacker, target);
        }
        let kit = self.kit(attacker);
        if kit.act_again.iter().any(|clause| self.holds_for(attacker, &clause.when)) {
            self.act_again(attacker);
        }
        let is_ready = self.at(attacker).cooldown == 0;
        if is_ready && matches!(kit.special, Some(Special::Galeforce)) && self.act_again(attacker) {
            self.at_mut(attacker).cooldown = kit.full_count;
        }
    }

    /// The two units as the combat began, knowing how it ends.
    fn parties_after(&self, attack: Attack, forecast: &Forecast) -> [Party; 2] {
        let mut parties = attack.parties(self);
        parties[Role::Attacker].fate = Some(forecast.attacker);
        parties[Role::Target].fate = Some(forecast.target);
        parties
    }

    #[inline]
    fn after_combat_grants(&self, attack: Attack, forecast: &Forecast) -> Option<Ledger> {
        let clauses = [attack.attacker, attack.target].map(|unit| &self.kit(unit).after_combat);
        if clauses.iter().all(|clauses| clauses.is_empty()) {
            return None;
        }
        let parties = self.parties_after(attack, forecast);
        let mut ledger = Ledger::new();
        for role in Role::BOTH {
            let situation = self.situation(&parties[role], &parties[role.foe()]);
            situation.select(clauses[role]).for_each(|grant| ledger.add(grant, situation));
        }
        Some(ledger)
    }

    fn displacement(&self, attack: Attack, forecast: &Forecast) -> Option<Shift> {
        let clauses = &self.kit(attack.attacker).displacements;
        clauses.first()?;
        let [attacker, target] = self.parties_after(attack, forecast);
        self.situation(&attacker, &target).select(clauses).next().copied()
    }

    fn blast_bystanders(&mut self, attack: Attack) {
        let Some(Special::Area { blast, .. }) = self.kit(attack.attacker).special else { return };
        let before = *self;
        let (duel, centre) = (Duel::new(&before, attack), self.tile(attack.target));
        for foe in before.allies(attack.target).iter() {
            if blast.covers(centre, self.tile(foe)) {
                self.change_hp(foe, -duel.area_damage(foe).unwrap_or(0));
            }
        }
    }

    /// Charts G and H: the penalties for which the attacker counts as a debuffer, each with
    /// whether it is of the upper tier, are told to `debuff`. Returns whether it is an afflictor.
    #[inline]
    pub(crate) fn judge_hindrance(
        &self,
        attack: Attack,
        forecast: &Forecast,
        mut debuff: impl FnMut(Modifiers, bool),
    ) -> bool {
        let kit = self.kit(attack.attacker);
        if !forecast.attacker.attacked || (kit.debuffs.is_empty() && kit.afflictions.is_empty()) {
            return false;
        }
        let [attacker, target] = self.parties_after(attack, forecast);
        let situation = self.situation(&attacker, &target);
        situation.select(&kit.debuffs).for_each(|it| debuff(it.penalty, it.upper_tier));
        situation.select(&kit.afflictions).next().is_some()
    }
}
