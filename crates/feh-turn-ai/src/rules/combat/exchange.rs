//! The hits of a combat, in their order.

use std::mem::{replace, take};

use super::duel::{Duel, Force, Role};
use super::side::Reduction;
use super::{Attack, Fate, Forecast, Hit};
use crate::rules::{Board, Hits, Perk, Set, Special, Strike};

/// Fights a combat on paper, telling `record` each hit.
pub(super) fn fight(board: &Board<'_>, attack: Attack, record: &mut impl FnMut(Hit)) -> Forecast {
    let mut duel = Duel::new(board, attack);
    let area_damage = duel.settle().area_damage();
    if let Some(damage) = area_damage {
        duel = Duel::new(board, attack);
        let [attacker, target] = &mut duel.parties;
        let hp_left = (target.hp - damage).max(1);
        attacker.cooldown = board.kit(attack.attacker).full_count;
        (target.hp, target.hp_at_start) = (hp_left, hp_left);
        let (striker, area, special) = (attack.attacker, true, true);
        record(Hit { striker, damage, healed: 0, hp_left, area, special, shielded: false });
        duel.settle();
    }
    let mut exchange = Exchange::new(&mut duel);
    exchange.fates[Role::Attacker].special_fired = area_damage.is_some();
    exchange.run(record);
    exchange.forecast()
}

impl Duel<'_> {
    /// What the attacker's area special deals to the target, if it is ready.
    #[inline]
    pub(super) fn area_damage(&self) -> Option<i32> {
        match self.profiles[Role::Attacker].kit.special {
            Some(Special::Area { percent, .. }) if self.parties[Role::Attacker].cooldown == 0 => {
                Some(self.blast(percent.into()))
            }
            _ => None,
        }
    }

    fn blast(&self, percent: i32) -> i32 {
        let (board, attacker) = (self.board, &self.parties[Role::Attacker]);
        let foe = self.parties[Role::Target].unit;
        let force = Force {
            atk: board.visible_stats(attacker.unit).atk,
            guard: self.targeted(Role::Attacker, board.visible_stats(foe), false),
            covered: board.field().terrain(board.tile(foe)).is_defensive(),
            halved: false,
        };
        let kinds = Set::from([Hits::All, Hits::Area, Hits::Special]);
        let damage = force.damage(&Strike::default(), 0) * percent / 100
            + self.sides[Role::Attacker].damage(kinds)
            + self.at_hit(Role::Attacker, true, |_| None).damage
            + self.sides[Role::Target].exposed;
        self.sides[Role::Target].reduction(kinds - Hits::Special, 0).apply(damage)
    }
}

/// What one hit does.
struct Blow {
    damage: i32,
    healed: i32,
    /// The special of the unit struck fires.
    shielded: bool,
}

struct Exchange<'d, 'a> {
    duel: &'d mut Duel<'a>,
    counters: bool,
    forces: [Force; 2],
    follows_up: [bool; 2],
    /// The damage of a unit's hit with no special on either side.
    plain_damage: [i32; 2],
    /// No skill tells one such hit from another.
    is_even: bool,
    /// But for the HP and the special counts, which the parties keep.
    fates: [Fate; 2],
    /// What is added to the unit's next hit.
    retorts: [i32; 2],
    /// The percentage that its special takes off the next hit on it.
    guards: [u8; 2],
    shield_used: [bool; 2],
    last_striker: Option<Role>,
}

impl<'d, 'a> Exchange<'d, 'a> {
    #[inline(always)]
    fn new(duel: &'d mut Duel<'a>) -> Self {
        let counters = duel.target_counters();
        let triangle = duel.triangle_percent(Role::Attacker);
        let terms = |role, triangle| {
            let force = duel.force(role, triangle);
            (force, duel.plain_damage(role, force))
        };
        let attack = terms(Role::Attacker, triangle);
        let counter = if counters { terms(Role::Target, -triangle) } else { Default::default() };
        Self {
            counters,
            forces: [attack.0, counter.0],
            plain_damage: [attack.1, counter.1],
            is_even: duel.is_even(Role::Attacker) && duel.is_even(Role::Target),
            follows_up: [
                duel.follows_up(Role::Attacker, counters),
                counters && duel.follows_up(Role::Target, true),
            ],
            fates: Role::BOTH.map(|role| Fate {
                wounded: duel.has(role.foe(), Perk::DenyHealing),
                mends: duel.sides[role].mends,
                ..Forecast::new(0, 0, 0).target
            }),
            guards: [0; 2],
            shield_used: [false; 2],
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
            let is_follow_up = self.fates[role].attacked;
            for _ in 0..self.duel.hits_per_attack(role) {
                let hit = self.hit(role, is_follow_up);
                record(hit);
                if hit.hp_left == 0 {
                    return;
                }
            }
        }
    }

    #[inline]
    fn hit(&mut self, role: Role, is_follow_up: bool) -> Hit {
        let (foe, is_first) = (role.foe(), !replace(&mut self.fates[role].attacked, true));
        if is_first {
            self.before_first_hit(role);
        }
        let strike = match self.ready_special(role) {
            Some(Special::Strike(strike)) => Some(strike),
            _ => None,
        };
        let is_plain = self.is_even
            && strike.is_none()
            && !matches!(self.ready_special(foe), Some(Special::Shield { .. } | Special::Miracle))
            && (self.retorts[role], self.guards[foe]) == (0, 0);
        let Blow { damage, healed, shielded } = if is_plain {
            Blow { damage: self.plain_damage[role], healed: 0, shielded: false }
        } else {
            self.blow(role, strike, is_first, is_follow_up)
        };
        let hp_left = (self.duel.parties[foe].hp - damage).max(0);
        self.duel.parties[foe].hp = hp_left;
        self.duel.parties[role].hp += healed;

        self.last_striker = Some(role);
        self.charge(role, Perk::ChargeDealing, strike.is_some());
        self.charge(foe, Perk::ChargeTaking, shielded);
        let striker = self.duel.parties[role].unit;
        Hit { striker, damage, healed, hp_left, area: false, special: strike.is_some(), shielded }
    }

    /// Works out a hit with all that specials and skills do to it.
    #[inline(never)]
    fn blow(
        &mut self,
        role: Role,
        strike: Option<&Strike>,
        is_first: bool,
        is_follow_up: bool,
    ) -> Blow {
        let foe = role.foe();
        self.fates[role].special_fired |= strike.is_some();
        let kinds = self.kinds(role, is_first, is_follow_up, strike.is_some());
        let extras = self.duel.at_hit(role, strike.is_some(), |role| Some(self.fate(role)));
        let added = extras.damage + take(&mut self.retorts[role]);
        let raw = self.forces[role].finish(self.raw_damage(role, strike, kinds) + added);
        let (damage, shielded) = self.withstand(foe, raw, kinds);
        self.arm_retort(foe, [raw, damage], is_first, shielded);
        if let Some(strike) = strike {
            self.retorts[role] = self.duel.sides[role].retort;
            self.guards[role] = strike.shield;
        }
        let removed = damage.min(self.duel.parties[foe].hp);
        let drain = extras.drain + strike.map_or(0, |strike| strike.drain.into());
        let healed = self.healing(role, removed * drain / 100 + extras.healing);
        Blow { damage, healed, shielded }
    }

    #[inline]
    fn before_first_hit(&mut self, role: Role) {
        let change = self.duel.sides[role.foe()].delay - self.duel.sides[role].hasten;
        if change != 0 {
            let full_count = self.duel.profiles[role].kit.full_count.into();
            let cooldown = &mut self.duel.parties[role].cooldown;
            *cooldown = (i32::from(*cooldown) + change).clamp(0, full_count) as u8;
        }
    }

    #[inline]
    fn ready_special(&self, role: Role) -> Option<&'a Special> {
        let special = self.duel.profiles[role].kit.special.as_ref();
        special.filter(|_| self.duel.parties[role].cooldown == 0)
    }

    /// All that the unit's next hit is.
    #[inline]
    fn kinds(&self, role: Role, is_first: bool, is_follow_up: bool, fires: bool) -> Set<Hits> {
        let some = |kind: Hits, holds| if holds { kind.into() } else { Set::EMPTY };
        Set::from(Hits::All)
            | Hits::Combat
            | if is_first { Hits::First } else { Hits::Later }
            | if is_follow_up { Hits::FollowUp } else { Hits::FirstAttack }
            | some(Hits::FirstBeforeFollowUp, is_first && self.follows_up[role])
            | some(Hits::Consecutive, self.last_striker == Some(role))
            | some(Hits::Special, fires)
    }

    /// The damage of the next hit, before anything takes from it.
    #[inline]
    fn raw_damage(&self, role: Role, strike: Option<&Strike>, kinds: Set<Hits>) -> i32 {
        let (own, foe) = (&self.duel.sides[role], &self.duel.sides[role.foe()]);
        let damage = match strike {
            None => self.forces[role].damage(&Strike::default(), 0),
            Some(strike) => {
                let boost = self.duel.situation(role).amount(&strike.boost) + own.special_boost;
                let mut force = self.forces[role];
                if own.has(Perk::SpecialAdapts) {
                    force.guard =
                        self.duel.targeted(role, self.duel.parties[role.foe()].stats, true);
                }
                force.damage(strike, boost)
            }
        };
        damage + own.damage(kinds) + foe.exposed
    }

    /// The damage that the unit takes, and whether its special fires against it.
    #[inline]
    fn withstand(&mut self, role: Role, raw: i32, kinds: Set<Hits>) -> (i32, bool) {
        let extras = self.duel.at_hit(role, false, |role| Some(self.fate(role)));
        let (own, foe) = (&self.duel.sides[role], &self.duel.sides[role.foe()]);
        let has = |always, on_special| {
            foe.has(always) || (foe.has(on_special) && kinds.contains(Hits::Special))
        };
        let mut reduction = if has(Perk::Pierces, Perk::SpecialPierces) {
            Reduction::NONE
        } else {
            own.reduction(kinds, foe.halvings)
        };
        if self.guards[role] > 0 {
            reduction = reduction.and(Reduction::percent(take(&mut self.guards[role]).into()));
        }
        if extras.shield > 0 && !replace(&mut self.shield_used[role], true) {
            reduction = reduction.and(Reduction::percent(extras.shield.into()));
        }
        let (hp, distance) = (self.duel.parties[role].hp, self.duel.profiles[Role::Attacker].range);
        let reduced = |reduction: Reduction| (reduction.apply(raw) - own.block(kinds)).max(0);
        let is_lethal = |damage| hp > 1 && damage >= hp;
        let special =
            self.ready_special(role).filter(|_| !has(Perk::DenyShield, Perk::SpecialDeniesShield));
        let (damage, shielded) = match special {
            Some(&Special::Shield { range, percent }) if range.is_none() || range == distance => {
                let once = Reduction::percent(percent.max(own.special_shield).into());
                let shield = if own.has(Perk::DoubleShield) { once.and(once) } else { once };
                ((reduced(reduction.and(shield)) - own.special_block).max(0), true)
            }
            Some(Special::Miracle) if is_lethal(reduced(reduction)) => {
                ((hp - 1 - own.special_block).max(0), true)
            }
            _ => (reduced(reduction), false),
        };
        if extras.endures && is_lethal(damage) && !replace(&mut self.fates[role].endured, true) {
            return (hp - 1, shielded);
        }
        (damage, shielded)
    }

    /// Notes what a hit that the unit has taken adds to its next one.
    #[inline]
    fn arm_retort(&mut self, role: Role, [raw, taken]: [i32; 2], is_first: bool, shielded: bool) {
        let side = &self.duel.sides[role];
        let reflects =
            (shielded && side.has(Perk::Reflect)) || (is_first && side.has(Perk::ReflectFirst));
        let reflected = if reflects { raw - taken } else { 0 };
        let rebound = if is_first { raw * i32::from(side.rebound) / 100 } else { 0 };
        if shielded {
            self.retorts[role] = side.retort + reflected.max(rebound);
        } else {
            self.retorts[role] += reflected.max(rebound);
        }
    }

    /// How much of some HP the unit regains.
    #[inline]
    fn healing(&self, role: Role, hp: i32) -> i32 {
        let (duel, party) = (&*self.duel, &self.duel.parties[role]);
        let hp = match hp {
            0 => return 0,
            _ if !self.fates[role].wounded && duel.board.can_heal(party.unit) => hp,
            _ if duel.has(role, Perk::HalfHealing) => hp / 2,
            _ => 0,
        };
        hp.min(duel.profiles[role].max_hp - party.hp)
    }

    /// Resets a special that has fired, or else charges it. `faster` is the perk that helps.
    #[inline]
    fn charge(&mut self, role: Role, faster: Perk, fired: bool) {
        let (duel, foe) = (&mut *self.duel, role.foe());
        if fired {
            self.fates[role].special_fired = true;
            duel.parties[role].cooldown = duel.profiles[role].kit.full_count;
        } else if duel.parties[role].cooldown > 0 {
            let hastened = duel.has(role, faster) && !duel.has(foe, Perk::IgnoreFoeCharge);
            let guarded = duel.has(foe, Perk::Guard) || duel.has(role, Perk::Guarded);
            let slowed = guarded && !duel.has(role, Perk::IgnoreGuard);
            let cooldown = &mut duel.parties[role].cooldown;
            *cooldown = cooldown.saturating_sub(1 + u8::from(hastened) - u8::from(slowed));
        }
    }

    #[inline]
    fn fate(&self, role: Role) -> Fate {
        let party = &self.duel.parties[role];
        Fate { hp: party.hp, cooldown: Some(party.cooldown), ..self.fates[role] }
    }

    #[inline]
    fn forecast(&self) -> Forecast {
        Forecast {
            attacker: self.fate(Role::Attacker),
            target: self.fate(Role::Target),
            plain_damage: self.plain_damage[Role::Attacker],
            follows_up: self.follows_up[Role::Attacker],
        }
    }
}
