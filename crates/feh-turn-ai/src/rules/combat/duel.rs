//! The terms of a combat, settled before its first hit: stats, counter, follow-ups and triangle.

use enumset::enum_set;
use tiebreak_core::Trace;

use super::side::{Extras, Reduction, Side};
use super::{Attack, Fate};
use crate::rules::kinds::Color;
use crate::rules::limits::MAX_STAT;
use crate::rules::situation::{Party, Situation};
use crate::rules::skill::Stage;
use crate::rules::unit::Profile;
use crate::rules::{Board, Hits, Perk, Set, Stat, Stats, Strike, UnitSet, WeaponType};

const PLAIN_HIT: Set<Hits> = Set::wrap(enum_set!(Hits::All | Hits::Combat));
const FOLLOW_UP_LEAD: i32 = 5;
const TRIANGLE_PERCENT: i32 = 20;

const DEFENSIVE_TILE_PERCENT: i32 = 30;

/// A part in a combat, and its index in the arrays of a [`Duel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Target,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Target];

    #[inline]
    pub const fn foe(self) -> Self {
        match self {
            Self::Attacker => Self::Target,
            Self::Target => Self::Attacker,
        }
    }
}

impl<T> std::ops::Index<Role> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}

impl<T> std::ops::IndexMut<Role> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role as usize]
    }
}

pub(super) struct Duel<'a> {
    pub board: &'a Board<'a>,
    pub profiles: [&'a Profile; 2],
    pub parties: [Party; 2],
    pub sides: [Side; 2],
}

impl Attack {
    /// The attacker and the target as the combat begins.
    #[inline]
    pub(super) fn parties(self, board: &Board<'_>) -> [Party; 2] {
        let attacker =
            Party { tile: self.from, initiates: true, ..Party::of(board, self.attacker) };
        [attacker, Party::of(board, self.target)]
    }
}

impl<'a> Duel<'a> {
    /// A duel that has yet to be [settled](Self::settle). It is large, so that is done in place.
    #[inline(always)]
    pub fn new(board: &'a Board<'a>, Attack { attacker, from, target }: Attack) -> Self {
        let mut duel = Self {
            board,
            profiles: [board.profile(attacker), board.profile(target)],
            parties: [Party::of(board, attacker), Party::of(board, target)],
            sides: [Side::default(), Side::default()],
        };
        duel.parties[Role::Attacker].tile = from;
        duel.parties[Role::Attacker].initiates = true;
        duel
    }

    /// As if nobody else were on the map.
    #[inline]
    pub fn alone(&mut self) -> &mut Self {
        self.parties.iter_mut().for_each(|party| party.alone = true);
        self
    }

    /// Applies the skills that work before the first hit.
    #[inline]
    pub fn settle(&mut self) -> &mut Self {
        if !(self.profiles[Role::Attacker].stages | self.profiles[Role::Target].stages).is_empty() {
            self.gather_stages();
        }
        self
    }

    fn gather_stages(&mut self) {
        let is_neutralized = self.gather(Stage::Neutralize);
        if is_neutralized {
            self.neutralize();
        }
        // Until something changes them, the stats are the visible ones.
        if self.gather(Stage::Stats) || is_neutralized {
            self.settle_stats();
        }
        if self.gather(Stage::LastStats) {
            self.settle_stats();
        }
        self.gather(Stage::Rest);
    }

    fn neutralize(&mut self) {
        for role in Role::BOTH {
            let (party, side) = (&mut self.parties[role], &self.sides[role]);
            party.bonuses = party.bonuses.without(self.sides[role.foe()].ignored_foe_bonuses);
            party.penalties = party.penalties.without(side.ignored_penalties);
            party.ignored_penalties = side.ignored_penalties;
        }
    }

    #[inline]
    fn settle_stats(&mut self) {
        for role in Role::BOTH {
            let Party { unit, bonuses, penalties, .. } = self.parties[role];
            let mut stats = self.board.base_stats(unit) + bonuses.widen() + penalties.widen();
            stats += self.sides[role].boost + self.sides[role.foe()].inflicted;
            self.parties[role].stats = stats.map(|stat| stat.clamp(0, 2 * MAX_STAT));
        }
    }

    /// The unit's extras with those that are judged at this hit. `fates` says how the combat has
    /// gone for each with it, and has nothing for an area special.
    #[inline]
    pub fn at_hit(&self, role: Role, firing: bool, fates: impl Fn(Role) -> Option<Fate>) -> Extras {
        let extras = self.sides[role].extras;
        if self.is_quiet(role, Stage::Hit) {
            return extras;
        }
        let party = Party { firing, fate: fates(role), ..self.parties[role] };
        let foe = Party { fate: fates(role.foe()), ..self.parties[role.foe()] };
        let mut side = Side::default();
        side.extras = extras;
        side.gather(Stage::Hit, self.board.situation(&party, &foe), self.muted());
        side.extras
    }

    /// Whether no skill can touch the unit at that stage, as for most units at most stages.
    #[inline]
    fn is_quiet(&self, role: Role, stage: Stage) -> bool {
        !self.profiles[role].stages.contains(stage)
    }

    /// Whether no skill of the unit tells one hit from another, but for its special.
    #[inline]
    pub fn is_even(&self, role: Role) -> bool {
        self.is_quiet(role, Stage::Hit) && self.sides[role].is_even()
    }

    #[inline]
    fn muted(&self) -> UnitSet {
        self.sides[Role::Attacker].muted | self.sides[Role::Target].muted
    }

    /// Says whether any effect works.
    #[inline(always)]
    fn gather(&mut self, stage: Stage) -> bool {
        let (muted, mut found) = (self.muted(), false);
        for role in Role::BOTH {
            if self.is_quiet(role, stage) {
                continue;
            }
            let situation = self.board.situation(&self.parties[role], &self.parties[role.foe()]);
            found |= self.sides[role].gather(stage, situation, muted);
        }
        found
    }

    pub fn situation(&self, role: Role) -> Situation<'_> {
        self.board.situation(&self.parties[role], &self.parties[role.foe()])
    }

    #[inline]
    pub fn has(&self, role: Role, perk: Perk) -> bool {
        self.sides[role].has(perk)
    }

    #[inline]
    pub fn target_counters(&self) -> bool {
        let Some(range) = self.profiles[Role::Target].range else { return false };
        let reaches = self.profiles[Role::Attacker].range == Some(range)
            || self.has(Role::Target, Perk::CounterAnyRange);
        let denied =
            self.has(Role::Attacker, Perk::DenyCounter) || self.has(Role::Target, Perk::NoCounter);
        reaches && (!denied || self.has(Role::Target, Perk::AlwaysCounter))
    }

    #[inline]
    pub fn follows_up(&self, role: Role, countered: bool) -> bool {
        let (own, foe) = (&self.sides[role], &self.sides[role.foe()]);
        let mut balance = 0;
        if !foe.has(Perk::IgnoreFoeGuarantees) {
            balance += own.guarantees + if countered { own.guarantees_if_countered } else { 0 };
        }
        if !own.has(Perk::IgnoreDenials) {
            balance -= own.own_denials + foe.foe_denials;
        }
        let lead = self.parties[role].stats.spd - self.parties[role.foe()].stats.spd;
        balance > 0 || (balance == 0 && lead >= FOLLOW_UP_LEAD)
    }

    #[inline]
    pub fn hits_per_attack(&self, role: Role) -> i32 {
        1 + i32::from(self.has(role, Perk::Brave))
    }

    /// Nothing that reduces damage counts here.
    pub fn potential_damage(&self) -> i32 {
        let attacks = 1 + i32::from(self.follows_up(Role::Attacker, false));
        let force = self.force(Role::Attacker, self.triangle_percent(Role::Attacker));
        self.unreduced_damage(Role::Attacker, force) * attacks
    }

    /// What each unit's hits add up to if nobody falls and no special fires.
    pub fn plain_totals(&self) -> [i32; 2] {
        let counters = self.target_counters();
        Role::BOTH.map(|role| {
            let attacks = 1 + i32::from(self.follows_up(role, counters));
            let force = self.force(role, self.triangle_percent(role));
            let total = self.plain_damage(role, force) * self.hits_per_attack(role);
            if role == Role::Attacker || counters { total * attacks } else { 0 }
        })
    }

    #[inline(always)]
    fn unreduced_damage(&self, role: Role, force: Force) -> i32 {
        let added = self.sides[role].damage(PLAIN_HIT) + self.sides[role.foe()].exposed;
        force.finish(force.damage(&Strike::default(), 0) + added)
    }

    /// One of the unit's hits, with no special on either side.
    #[inline(always)]
    pub fn plain_damage(&self, role: Role, force: Force) -> i32 {
        let (own, foe) = (&self.sides[role], &self.sides[role.foe()]);
        let reduction = if own.has(Perk::Pierces) {
            Reduction::NONE
        } else {
            foe.reduction(PLAIN_HIT, own.halvings)
        };
        (reduction.apply(self.unreduced_damage(role, force)) - foe.block(PLAIN_HIT)).max(0)
    }

    /// What all of one unit's hits have in common.
    #[inline(always)]
    pub fn force(&self, role: Role, triangle_percent: i32) -> Force {
        let (striker, struck) = (&self.parties[role], &self.parties[role.foe()]);
        let mut atk = striker.stats.atk;
        if self.is_effective(role) {
            atk += atk / 2;
        }
        atk += atk * triangle_percent / 100;
        let wrathful =
            self.has(role, Perk::Wrathful) && !self.has(role.foe(), Perk::IgnoreWrathful);
        Force {
            atk,
            guard: self.targeted(role, struck.stats, self.has(role, Perk::AdaptiveHits)),
            covered: self.board.field().terrain(struck.tile).is_defensive(),
            halved: self.profiles[role].weapon == WeaponType::Staff && !wrathful,
        }
    }

    /// The one of a foe's Def and Res that the unit's weapon meets.
    #[inline(always)]
    pub fn targeted(&self, role: Role, stats: Stats, adapts: bool) -> i32 {
        if (adapts || self.has(role, Perk::Adaptive)) && !self.has(role.foe(), Perk::IgnoreAdaptive)
        {
            return stats.def.min(stats.res);
        }
        let is_magic = self.profiles[role].weapon.targets_res() || self.has(role, Perk::TargetsRes);
        stats[if is_magic { Stat::Res } else { Stat::Def }]
    }

    #[inline(always)]
    fn is_effective(&self, role: Role) -> bool {
        let (mut effective, foe) = (self.profiles[role].kit.effective, self.profiles[role.foe()]);
        let mut shield = foe.kit.shield;
        effective.widen(self.sides[role].effective);
        shield.widen(self.sides[role.foe()].shield);
        (effective.weapons - shield.weapons).contains(foe.weapon)
            || (effective.moves - shield.moves).contains(foe.move_type)
            || self.has(role.foe(), Perk::Vulnerable)
    }

    #[inline(always)]
    fn has_advantage(&self, role: Role) -> bool {
        let (own, foes) = (self.profiles[role].color, self.profiles[role.foe()].color);
        let perk = if foes == Color::Colorless { Perk::BeatsColorless } else { Perk::BeatsColors };
        own.beats(foes) || self.has(role, perk)
    }

    /// By how many percent the weapon triangle changes the unit's Atk.
    #[inline(always)]
    pub fn triangle_percent(&self, role: Role) -> i32 {
        let (winner, sign) = match (self.has_advantage(role), self.has_advantage(role.foe())) {
            (true, false) => (role, 1),
            (false, true) => (role.foe(), -1),
            _ => return 0,
        };
        let loser = winner.foe();
        let adept = |role| {
            let cancelled = self.has(role, Perk::CancelOwnTriangle)
                || self.has(role.foe(), Perk::CancelFoeTriangle);
            if cancelled { 0 } else { i32::from(self.sides[role].triangle) }
        };
        let extra = if self.has(loser, Perk::ReverseFoeAdvantage) {
            adept(loser) - adept(winner)
        } else if self.has(loser, Perk::CancelFoeAdvantage) {
            adept(loser)
        } else {
            adept(loser).max(adept(winner))
        };
        sign * (TRIANGLE_PERCENT + extra)
    }

    /// Says on which terms each unit fights.
    pub fn explain(&self, trace: &mut impl Trace) {
        let counters = self.target_counters();
        for role in Role::BOTH {
            let name = self.board.title(self.parties[role].unit);
            let Stats { atk, spd, def, res } = self.parties[role].stats;
            trace.note("stats", format_args!("{name} fights with {atk}/{spd}/{def}/{res}"));
            if role == Role::Target && !counters {
                return trace.note("order", format_args!("{name} cannot counter"));
            }
            let triangle = self.triangle_percent(role);
            let force = self.force(role, triangle);
            let remarks = [
                self.is_effective(role).then(|| ", effective".to_owned()),
                (triangle != 0).then(|| format!(", weapon triangle {triangle:+}%")),
                force.covered.then(|| ", and 30% more for the defensive tile".to_owned()),
                force.halved.then(|| ", halved for a staff".to_owned()),
            ];
            let remarks: String = remarks.into_iter().flatten().collect();
            let Force { atk, guard, .. } = force;
            trace
                .note("damage", format_args!("{name} strikes with {atk} against {guard}{remarks}"));
            if self.follows_up(role, counters || role == Role::Target) {
                trace.note("order", format_args!("{name} follows up"));
            }
        }
    }
}

/// One unit's Atk against the other's Def or Res.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Force {
    /// With effectiveness and the weapon triangle.
    pub atk: i32,
    pub guard: i32,
    /// The unit struck is on a defensive tile.
    pub covered: bool,
    pub halved: bool,
}

impl Force {
    /// The damage of a hit, before what skills add to it and take from it.
    #[inline]
    pub fn damage(self, strike: &Strike, boost: i32) -> i32 {
        let mut guard = self.guard - self.guard * i32::from(strike.pierce.min(100)) / 100;
        if self.covered {
            guard += guard * DEFENSIVE_TILE_PERCENT / 100;
        }
        let damage = (self.atk + boost - guard).clamp(0, 100 * MAX_STAT);
        damage + damage * i32::from(strike.multiply) / 100
    }

    /// A staff halves the damage once all has been added to it.
    #[inline]
    pub fn finish(self, damage: i32) -> i32 {
        damage >> u8::from(self.halved)
    }
}
