//! A combat's mark on the board, and the effects that follow it.

use super::duel::{Duel, Role};
use super::{Attack, CombatModel, Forecast};
use crate::rules::grant::Ledger;
use crate::rules::situation::Party;
use crate::rules::{Alarm, Board, Grant, Modifiers, Shift, Special, UnitId};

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
        let mut ledger = Ledger::default();
        self.note_after_combat(&mut ledger, attack, &forecast);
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
        ledger.settle(self);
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
        let fires = match &kit.special {
            _ if self.at(attacker).cooldown > 0 => false,
            Some(Special::Galeforce) => self.act_again(attacker),
            Some(Special::Encore(grant)) => self.encore(attacker, grant),
            _ => false,
        };
        if fires {
            self.at_mut(attacker).cooldown = kit.full_count;
        }
    }

    /// It counts as the holder's extra action of the turn, whoever gets it.
    fn encore(&mut self, unit: UnitId, grant: &Grant) -> bool {
        let (mut ledger, holder) = (Ledger::default(), Party::of(self, unit));
        ledger.add(grant, self.situation(&holder, &holder));
        let fires = !ledger.is_empty() && !self.state.spent.extra_action.contains(unit);
        if fires {
            self.state.spent.extra_action |= unit;
            ledger.settle(self);
        }
        fires
    }

    /// The two units as the combat began, knowing how it ends.
    fn parties_after(&self, attack: Attack, forecast: &Forecast) -> [Party; 2] {
        let mut parties = attack.parties(self);
        parties[Role::Attacker].fate = Some(forecast.attacker);
        parties[Role::Target].fate = Some(forecast.target);
        parties
    }

    #[inline]
    fn note_after_combat(&self, ledger: &mut Ledger, attack: Attack, forecast: &Forecast) {
        for (unit, fate) in [(attack.attacker, forecast.attacker), (attack.target, forecast.target)]
        {
            if fate.mends > 0 {
                ledger.heal(unit, fate.mends);
            }
            if fate.wounded {
                ledger.wounded |= unit;
            }
        }
        let clauses = [attack.attacker, attack.target].map(|unit| &self.kit(unit).after_combat);
        if clauses.iter().all(|clauses| clauses.is_empty()) {
            return;
        }
        let parties = self.parties_after(attack, forecast);
        for role in Role::BOTH {
            let situation = self.situation(&parties[role], &parties[role.foe()]);
            situation.select(clauses[role]).for_each(|grant| ledger.add(grant, situation));
        }
    }

    fn displacement(&self, attack: Attack, forecast: &Forecast) -> Option<Shift> {
        let clauses = &self.kit(attack.attacker).displacements;
        clauses.first()?;
        let [attacker, target] = self.parties_after(attack, forecast);
        self.situation(&attacker, &target).select(clauses).next().copied()
    }

    fn blast_bystanders(&mut self, attack: Attack) {
        let Some(Special::Area { blast, .. }) = self.kit(attack.attacker).special else { return };
        let (before, centre) = (*self, self.tile(attack.target));
        for foe in before.allies(attack.target).iter() {
            if blast.covers(centre, self.tile(foe)) {
                let mut duel = Duel::new(&before, Attack { target: foe, ..attack });
                self.change_hp(foe, -duel.settle().area_damage().unwrap_or(0));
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
