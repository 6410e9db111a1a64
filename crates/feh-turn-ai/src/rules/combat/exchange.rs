//! The hits of a combat, in their order.

use super::duel::{Duel, Force, Role};
use super::side::Reduction;
use super::{Attack, Fate, Forecast, Hit};
use crate::rules::{Board, Hits, Perk, Special, Status, Strike, UnitId};

/// Fights a combat on paper, telling `record` each hit.
pub(super) fn fight(board: &Board<'_>, attack: Attack, record: &mut impl FnMut(Hit)) -> Forecast {
    let mut duel = Duel::new(board, attack);
    let area_damage = duel.area_damage(attack.target);
    if let Some(damage) = area_damage {
        let mut parties = attack.parties(board);
        parties[Role::Attacker].cooldown = board.kit(attack.attacker).full_count;
        let hp_left = (parties[Role::Target].hp - damage).max(1);
        parties[Role::Target].hp = hp_left;
        let (striker, area, special) = (attack.attacker, true, true);
        record(Hit { striker, damage, healed: 0, hp_left, area, special, shielded: false });
        duel = Duel::between(board, parties);
    }
    let mut exchange = Exchange::new(&mut duel);
    exchange.special_fired[Role::Attacker] = area_damage.is_some();
    exchange.run(record);
    exchange.forecast()
}

impl Duel<'_> {
    /// What the attacker's area special deals to a foe, if it is ready.
    #[inline]
    pub(super) fn area_damage(&self, foe: UnitId) -> Option<i32> {
        let Some(Special::Area { percent, .. }) = self.profiles[Role::Attacker].kit.special else {
            return None;
        };
        let (board, attacker) = (self.board, &self.parties[Role::Attacker]);
        if attacker.cooldown > 0 {
            return None;
        }
        let force = Force {
            atk: board.visible_stats(attacker.unit).atk,
            guard: self.targeted(Role::Attacker, board.visible_stats(foe)),
            covered: board.field().terrain(board.tile(foe)).is_defensive(),
            halved: false,
        };
        let extra = &self.sides[Role::Attacker].damage;
        let damage = force.damage(&Strike::default(), 0) * i32::from(percent) / 100
            + [Hits::All, Hits::Area, Hits::Special]
                .map(|hits| extra[hits as usize])
                .iter()
                .sum::<i32>()
            + self.at_hit(Role::Attacker, true, None).damage;
        let is_target = foe == self.parties[Role::Target].unit;
        let reduction = &self.sides[Role::Target].reduction;
        let reduction = reduction[Hits::All as usize].and(reduction[Hits::Area as usize]);
        Some(if is_target { reduction.apply(damage) } else { damage })
    }
}

struct Exchange<'d, 'a> {
    duel: &'d mut Duel<'a>,
    counters: bool,
    forces: [Force; 2],
    follows_up: [bool; 2],
    attacked: [bool; 2],
    special_fired: [bool; 2],
    /// What a special that has shielded the unit adds to its next hit.
    retorts: [i32; 2],
    last_striker: Option<Role>,
}

impl<'d, 'a> Exchange<'d, 'a> {
    #[inline]
    fn new(duel: &'d mut Duel<'a>) -> Self {
        let counters = duel.target_counters();
        let counter_force = if counters { duel.force(Role::Target) } else { Force::default() };
        Self {
            counters,
            forces: [duel.force(Role::Attacker), counter_force],
            follows_up: [
                duel.follows_up(Role::Attacker, counters),
                counters && duel.follows_up(Role::Target, true),
            ],
            attacked: [false; 2],
            special_fired: [false; 2],
            retorts: [0; 2],
            last_striker: None,
            duel,
        }
    }

    fn run(&mut self, record: &mut impl FnMut(Hit)) {
        let duel = &*self.duel;
        let is_free = !Role::BOTH.into_iter().any(|role| duel.has(role, Perk::FixedOrder));
        let vantage = is_free && duel.has(Role::Target, Perk::Vantage);
        let opener = if vantage { Role::Target } else { Role::Attacker };
        let [first, second] = [opener, opener.foe()];
        let [open, answer] =
            [first, second].map(|role| (role, role == Role::Attacker || self.counters));
        let [open_again, answer_again] = [first, second].map(|role| (role, self.follows_up[role]));
        let is_desperate = |role| {
            duel.has(role, Perk::Desperation)
                || (role == Role::Attacker && duel.has(Role::Target, Perk::FoeDesperation))
        };
        let order = match [first, second].map(|role| is_free && is_desperate(role)) {
            [true, _] => [open, open_again, answer, answer_again],
            [false, true] => [open, answer, answer_again, open_again],
            [false, false] => [open, answer, open_again, answer_again],
        };
        for (role, _) in order.into_iter().filter(|&(_, happens)| happens) {
            for _ in 0..self.duel.hits_per_attack(role) {
                let hit = self.hit(role);
                record(hit);
                if hit.hp_left == 0 {
                    return;
                }
            }
        }
    }

    #[inline]
    fn hit(&mut self, role: Role) -> Hit {
        let foe = role.foe();
        let strike = match self.ready_special(role) {
            Some(Special::Strike(strike)) => Some(strike),
            _ => None,
        };
        let special_fired = self.special_fired[role] || strike.is_some();
        let so_far = Fate { attacked: true, special_fired, ..self.fate(role) };
        let extras = self.duel.at_hit(role, strike.is_some(), Some(so_far));
        let (raw, reduction) = self.raw_damage(role, strike);
        let raw = raw + extras.damage + std::mem::take(&mut self.retorts[role]);
        let (damage, shielded) = self.withstand(foe, raw, reduction);
        if shielded {
            let reflected = if self.duel.has(foe, Perk::Reflect) { raw - damage } else { 0 };
            self.retorts[foe] = self.duel.sides[foe].retort + reflected;
        }

        let duel = &mut *self.duel;
        let removed = damage.min(duel.parties[foe].hp);
        let side = &duel.sides[role];
        let drain =
            i32::from(side.drain) + extras.drain + strike.map_or(0, |strike| strike.drain.into());
        let lacking = duel.profiles[role].max_hp - duel.parties[role].hp;
        let healed = (removed * drain / 100 + side.heal_per_hit + extras.healing).min(lacking);
        duel.parties[foe].hp -= removed;
        duel.parties[role].hp += healed;

        self.attacked[role] = true;
        self.last_striker = Some(role);
        self.charge(role, Perk::ChargeDealing, strike.is_some());
        self.charge(foe, Perk::ChargeTaking, shielded);
        let (striker, hp_left) = (self.duel.parties[role].unit, self.duel.parties[foe].hp);
        Hit { striker, damage, healed, hp_left, area: false, special: strike.is_some(), shielded }
    }

    #[inline]
    fn ready_special(&self, role: Role) -> Option<&'a Special> {
        let special = self.duel.profiles[role].kit.special.as_ref();
        special.filter(|_| self.duel.parties[role].cooldown == 0)
    }

    /// The damage of the next hit, and the share of it that the foe's passive skills stop.
    #[inline]
    fn raw_damage(&self, role: Role, strike: Option<&Strike>) -> (i32, Reduction) {
        let (own, foe) = (&self.duel.sides[role], &self.duel.sides[role.foe()]);
        let mut damage = match strike {
            None => self.forces[role].damage(&Strike::default(), 0),
            Some(strike) => {
                let boost = self.duel.situation(role).amount(&strike.boost) + own.special_boost;
                let mut force = self.forces[role];
                if own.has(Perk::SpecialAdapts) && !foe.has(Perk::IgnoreAdaptive) {
                    let stats = self.duel.parties[role.foe()].stats;
                    force.guard = stats.def.min(stats.res);
                }
                force.damage(strike, boost)
            }
        };
        let is_first = !self.attacked[role];
        let kinds = [
            (Hits::All, true),
            (Hits::First, is_first),
            (Hits::Later, !is_first),
            (Hits::FirstBeforeFollowUp, is_first && self.follows_up[role]),
            (Hits::Consecutive, self.last_striker == Some(role)),
            (Hits::Special, strike.is_some()),
        ];
        let mut reduction = Reduction::NONE;
        for (hits, applies) in kinds {
            if applies {
                damage += own.damage[hits as usize];
                if foe.reduction[hits as usize] != Reduction::NONE {
                    reduction = reduction.and(foe.reduction[hits as usize]);
                }
            }
        }
        let pierces = strike.is_some() && own.has(Perk::SpecialPierces);
        (damage, if pierces { Reduction::NONE } else { reduction })
    }

    /// The damage that the unit takes, and whether its special fires against it.
    #[inline]
    fn withstand(&self, role: Role, damage: i32, reduction: Reduction) -> (i32, bool) {
        let (hp, distance) = (self.duel.parties[role].hp, self.duel.profiles[Role::Attacker].range);
        match self.ready_special(role) {
            Some(&Special::Shield { range, percent }) if range.is_none() || range == distance => {
                let damage = reduction.and(Reduction::percent(percent.into())).apply(damage);
                ((damage - self.duel.sides[role].special_block).max(0), true)
            }
            Some(Special::Miracle) if hp > 1 && reduction.apply(damage) >= hp => {
                ((hp - 1 - self.duel.sides[role].special_block).max(0), true)
            }
            _ => (reduction.apply(damage), false),
        }
    }

    /// Resets a special that has fired, or else charges it. `faster` is the perk that helps.
    #[inline]
    fn charge(&mut self, role: Role, faster: Perk, fired: bool) {
        let (duel, foe) = (&mut *self.duel, role.foe());
        let kit = &duel.profiles[role].kit;
        if fired {
            self.special_fired[role] = true;
            duel.parties[role].cooldown = kit.full_count;
        } else if duel.parties[role].cooldown > 0
            && !matches!(kit.special, Some(Special::OnHeal(_)))
        {
            let hastened = duel.has(role, faster) && !duel.has(foe, Perk::IgnoreFoeCharge);
            let guarded = duel.has(foe, Perk::Guard) || duel.has_status(role, Status::Guard);
            let slowed = guarded && !duel.has(role, Perk::IgnoreGuard);
            let cooldown = &mut duel.parties[role].cooldown;
            *cooldown = cooldown.saturating_sub(1 + u8::from(hastened) - u8::from(slowed));
        }
    }

    #[inline]
    fn fate(&self, role: Role) -> Fate {
        Fate {
            hp: self.duel.parties[role].hp,
            attacked: self.attacked[role],
            special_fired: self.special_fired[role],
            cooldown: Some(self.duel.parties[role].cooldown),
        }
    }

    fn forecast(&self) -> Forecast {
        let [attacker, target] = Role::BOTH.map(|role| self.fate(role));
        let plain_damage = self.duel.plain_damage(self.forces[Role::Attacker]);
        Forecast { attacker, target, plain_damage, follows_up: self.follows_up[Role::Attacker] }
    }
}
