//! Compiling the rest of a combat, abilities and all, into a [`Model`] of keywords.
//!
//! A [`forecast`] says what the abilities may do, as intervals. A trigger on a death then becomes
//! part of a creature's value, one on damage a bounty, and a lord's bonus part of its subjects'
//! figures. That is exact as long as the fights stay independent. Where they do not, as when a lord
//! may die, every doubt is settled for one player. The result is then a bound: favouring the
//! defender no block scores more in the model than under the referee, and favouring the attacker
//! none scores less. What a model cannot hold stays apart as [`riders`], and tightens the bound on a
//! [`Skirmish`] of one attacker and one gang.

mod effects;
mod figures;
mod forecast;
mod interval;
mod queries;
mod riders;
mod scenario;
mod skirmish;
mod statics;
mod triggers;

use enumset::enum_set;
use smallvec::SmallVec;
use tiebreak_core::Budget;

use self::forecast::{Forecast, Place};
use self::riders::Remainder;
pub(crate) use self::scenario::Scenario;
use self::scenario::Splits;
pub(crate) use self::skirmish::{Outlay, Pursuit, Skirmish, fingerprint};
use super::game::{Id, Ledger, Listener, Pool, Scope, Seat, State, WIN};
use super::{
    Ability, AttackerId, Block, BlockerId, Body, Condition, Effect, Keyword, Load, Model, Score,
    Set, Stakes, Subject, Trigger, Type,
};

/// The triggers that can fire once attackers are declared and their own triggers have resolved.
pub(crate) const AFTER_BLOCKS: Set<Trigger> = Set::wrap(enum_set!(
    Trigger::Blocks
        | Trigger::BecomesBlocked
        | Trigger::BlockedByOne
        | Trigger::HitsPlayer
        | Trigger::Dies
        | Trigger::Leaves
        | Trigger::GainsLife
        | Trigger::LosesLife
        | Trigger::TakesDamage
        | Trigger::Draws
        | Trigger::Scries
        | Trigger::Enters
        | Trigger::Targeted
));
/// A leeway beyond which nothing is taken for granted about a creature's fights.
pub(crate) const WIDE: i32 = 100_000;

/// When a creature dies, or may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Demise {
    #[default]
    Never,
    /// In the regular damage step.
    Late,
    /// In the first-strike step, or later.
    Early,
}

/// Which gangs one attacker may get, by position.
#[derive(Clone, Debug)]
pub(crate) struct Restriction {
    pub attacker: AttackerId,
    pub barred: Vec<BlockerId>,
    /// With more than 0, it must be blocked by at least so many.
    pub least: usize,
}

/// What a relaxation is to be of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assumptions<'a> {
    pub favoured: Seat,
    pub scenario: &'a Scenario,
    /// These attackers may stay home after all.
    pub optional: &'a [Id],
    pub restriction: Option<&'a Restriction>,
    /// Creatures that fight alike are kept apart unless they are twins, since play goes on.
    pub keeps_apart: bool,
}

impl Assumptions<'_> {
    pub fn favouring(favoured: Seat) -> Self {
        Self {
            favoured,
            scenario: Scenario::ANY,
            optional: &[],
            restriction: None,
            keeps_apart: false,
        }
    }
}

/// A state with attackers declared, compiled. Positions are those of its creatures.
#[derive(Debug)]
pub(crate) struct Relaxation {
    pub model: Model,
    /// The balance at the end of combat is this plus the costs of the skirmishes.
    pub base: i64,
    /// The blocks that a lure forces. Their creatures take no part in the model.
    pub forced: Vec<Block>,
    /// It is a bound. Otherwise it is only a guide, unless it is [at risk](Self::is_at_risk).
    pub is_sound: bool,
    /// It is no mere bound: the referee gives every block the same value.
    pub is_exact: bool,
    /// Triggers can cost the attacking player life.
    pub may_backfire: bool,
    favoured: Seat,
    splits: Splits,
    remainder: Remainder,
}

/// A relaxation in the making.
struct Compiler<'a> {
    ledger: &'a Ledger<'a>,
    scope: Scope<'a>,
    assumptions: &'a Assumptions<'a>,
    bodies: [Vec<Body>; 2],
    barred: Vec<Block>,
    stakes: Stakes,
    base: i64,
    is_sound: bool,
    is_exact: bool,
    forecast: Forecast,
}

/// Whether a static ability can change, or change anything, once blockers are declared.
fn may_waver(ability: &Ability, pool: &Pool) -> bool {
    let is_steady = |part: &Condition| matches!(part, Condition::YourTurn | Condition::Not(_));
    let has_proviso = ability
        .condition
        .as_ref()
        .is_some_and(|condition| condition.any_part(&mut |part| !is_steady(part)));
    ability.effects.iter().any(|effect| match effect {
        Effect::Ward(..)
        | Effect::Evade(..)
        | Effect::Shun(..)
        | Effect::EntersWith(_)
        | Effect::Discount(..) => false,
        Effect::Grant(_, keyword) | Effect::Remove(_, keyword)
            if !(Keyword::OF_DAMAGE | pool.minded).contains(*keyword) =>
        {
            false
        }
        _ => {
            has_proviso
                || *effect.subject() != Subject::This
                || effect.amounts().into_iter().flatten().any(|amount| !amount.is_fixed())
        }
    })
}

/// The abilities that may be at work after blocks.
fn listeners(scope: Scope<'_>) -> SmallVec<[Listener<'_>; 4]> {
    use Trigger::{Draws, Enters, GainsLife, Scries, Static, Targeted};
    let mut listeners = scope.listeners(AFTER_BLOCKS | Static);
    listeners.retain(|Listener { ability, .. }| match ability.trigger {
        Static => may_waver(ability, scope.pool),
        trigger => trigger != Enters || ability.watches.is_some(),
    });
    // Unless the combat itself sets off a trigger, none is set off.
    let has_lifelink = || {
        scope.state.units().any(|(_, unit)| unit.has(Keyword::Lifelink))
            || listeners.iter().any(|listener| {
                listener
                    .ability
                    .effects
                    .iter()
                    .any(|effect| matches!(effect, Effect::Grant(_, Keyword::Lifelink)))
            })
    };
    let is_dormant = |listener: &Listener<'_>| match listener.ability.trigger {
        GainsLife => !has_lifelink(),
        trigger => matches!(trigger, Static | Enters | Draws | Scries | Targeted),
    };
    if listeners.iter().all(is_dormant) {
        listeners.retain(|listener| listener.ability.trigger == Static);
    }
    listeners
}

impl Relaxation {
    /// `None` if the creatures are of too many kinds for a model.
    pub fn new(ledger: &Ledger<'_>, state: &State, assumptions: &Assumptions<'_>) -> Option<Self> {
        let scope = state.scope(ledger.pool);
        let mut compiler = Compiler {
            ledger,
            scope,
            assumptions,
            bodies: Seat::BOTH.map(|seat| scope.bodies(seat)),
            barred: scope.barred(),
            stakes: ledger.stakes(state),
            base: ledger.balance(state),
            is_sound: !state[Seat::Defending].is_fogged,
            is_exact: assumptions.scenario == Scenario::ANY,
            forecast: Forecast::default(),
        };
        compiler.muster();
        let listeners = listeners(scope);
        if !listeners.is_empty() {
            compiler.restrict_defender(&listeners);
            compiler.forecast = Forecast::new(
                ledger,
                scope,
                assumptions,
                &listeners,
                (&compiler.bodies, &compiler.barred),
            );
            compiler.settle_figures(&listeners);
        }
        compiler.finish(&listeners)
    }

    /// The balance for which a score of the model stands.
    pub fn balance(&self, score: Score) -> i64 {
        if score.is_lethal() { WIN } else { self.base + self.remainder.slack + i64::from(score.0) }
    }

    /// Whether it would be sound but that triggers may cost the attacker the game. Its skirmishes
    /// are then a bound under all [`Pursuit`]s together.
    pub fn is_at_risk(&self) -> bool {
        self.remainder.backfire.is_some()
    }

    /// Whether the model takes the defender to lose life that the skirmishes may spare it.
    pub fn fears_drains(&self) -> bool {
        self.remainder.healing < 0
    }

    /// What the skirmishes must keep within, given the model's capacity for this attack.
    pub fn capacity(&self, mut load: Load, pursuit: Pursuit) -> Outlay {
        let Remainder { healing, drain_capacity, backfire, backfires_early, .. } = self.remainder;
        load.0[Load::LIFE] -= healing;
        load.0[Load::EARLY_LIFE] -= healing;
        if pursuit == Pursuit::Points {
            return Outlay { cost: i64::MAX, load, drain: drain_capacity };
        }
        // The attacker may lose before the defender's drains and poison come, or even the damage.
        load.0[Load::POISON] = i32::MAX;
        load = if backfires_early { Load([i32::MAX; Load::KINDS]) } else { load };
        let backlash = -backfire.unwrap_or(WIDE);
        match pursuit {
            Pursuit::Backfire => Outlay { cost: backlash.into(), load, drain: i32::MAX },
            _ => Outlay { cost: i64::MAX, load, drain: backlash },
        }
    }
}

impl Compiler<'_> {
    fn favours(&self, seat: Seat) -> bool {
        self.assumptions.favoured == seat
    }

    /// Gives each body its value and its part in the combat.
    fn muster(&mut self) {
        let state = self.scope.state;
        for seat in Seat::BOTH {
            for (body, unit) in self.bodies[seat as usize].iter_mut().zip(&state[seat].creatures) {
                body.value = self.ledger.worth(state, seat, unit) as i32;
                if seat == Seat::Active {
                    body.set_available(unit.attacking);
                    body.keywords = body.keywords - Keyword::MustAttack;
                    body.keywords.extend(
                        (!self.assumptions.optional.contains(&unit.id))
                            .then_some(Keyword::MustAttack),
                    );
                }
                self.is_sound &= unit.counters <= 0
                    || self.ledger.values.counter == 0
                    || !state[seat.other()]
                        .creatures
                        .iter()
                        .any(|foe| foe.keywords.intersects(Keyword::WITHERS));
            }
        }
        let is_creature = |&(_, jailer): &(Id, Id)| {
            Seat::BOTH.iter().any(|&seat| state[seat].position(jailer).is_some())
        };
        self.is_sound &=
            !Seat::BOTH.iter().any(|&seat| state[seat].banished.iter().any(is_creature));
        for (owner, unit) in Seat::BOTH
            .into_iter()
            .flat_map(|seat| state[seat].others.iter().map(move |unit| (seat, unit)))
        {
            let Some((seat, position)) = unit.host.and_then(|host| {
                Seat::BOTH.into_iter().find_map(|seat| Some((seat, state[seat].position(host)?)))
            }) else {
                continue;
            };
            let kept = if unit.types(self.ledger.pool).contains(Type::Enchantment) {
                0
            } else {
                self.ledger.pool.value(unit.id)
            };
            let lost = (self.ledger.worth(state, owner, unit) - kept) as i32;
            self.bodies[seat as usize][position].value += if owner == seat { lost } else { -lost };
        }
    }

    /// Whether the defender may be bound to block somehow, so that a bound cannot forbid it a block.
    fn has_requirements(&self) -> bool {
        self.bodies[0].iter().any(|body| {
            body.can_attack() && body.keywords.intersects([Keyword::MustBeBlocked, Keyword::Lure])
        })
    }

    /// A bound that favours the attacker may forbid the defender anything. It is tighter if nobody
    /// blocks a creature that strikes back at others, and if no watcher walks into a first strike.
    fn restrict_defender(&mut self, listeners: &[Listener<'_>]) {
        use Trigger::{BecomesBlocked, BlockedByOne, Dies, Leaves};
        if self.favours(Seat::Defending) || self.has_requirements() {
            return;
        }
        for &Listener { seat, unit, ability, .. } in listeners {
            let Some(position) = self.scope.state[seat].position(unit.id) else { continue };
            let is_own = matches!(ability.trigger, Dies | Leaves | BecomesBlocked | BlockedByOne)
                && ability.watches.is_none();
            if seat == Seat::Active && is_own && ability.is_removal() {
                self.bodies[0][position].keywords.insert(Keyword::CantBeBlocked);
                self.is_exact = false;
            } else if seat == Seat::Defending && matches!(ability.trigger, Dies | Leaves) && !is_own
            {
                for (attacker, _) in self.bodies[0]
                    .iter()
                    .enumerate()
                    .filter(|(_, body)| body.can_attack() && body.early_power() > 0)
                {
                    self.barred.push(Block {
                        attacker: AttackerId(attacker),
                        blocker: BlockerId(position),
                    });
                    self.is_exact = false;
                }
            }
        }
    }

    /// Turns the keywords that the fast solver lacks into those that it has.
    fn translate_keywords(&mut self) {
        let state = self.scope.state;
        let is_required = self.has_requirements();
        let has_wither = self.bodies[1].iter().any(Body::withers);
        // Indestructible stands for prevention, but does not stop lifelink or wither.
        for (a, _) in self.bodies[0]
            .iter()
            .enumerate()
            .filter(|(_, body)| body.has(Keyword::TakesNoCombatDamage))
        {
            for (b, _) in self.bodies[1]
                .iter()
                .enumerate()
                .filter(|(_, body)| body.has(Keyword::Lifelink) || body.withers())
            {
                self.is_exact = false;
                if self.assumptions.favoured == Seat::Active {
                    self.is_sound &= !is_required;
                    self.barred.push(Block { attacker: AttackerId(a), blocker: BlockerId(b) });
                }
            }
        }
        for seat in Seat::BOTH {
            for body in self.bodies[seat as usize]
                .iter_mut()
                .filter(|body| body.keywords.intersects(Keyword::COMPILED))
            {
                body.power =
                    if body.has(Keyword::DamageByToughness) { body.toughness } else { body.power };
                body.power = if body.has(Keyword::DealsNoCombatDamage) { 0 } else { body.power };
                if body.has(Keyword::TakesNoCombatDamage) {
                    body.keywords.insert(if seat == Seat::Active {
                        Keyword::Indestructible
                    } else {
                        Keyword::ProtectionFromCreatures
                    });
                    body.leeway[1] =
                        if seat == Seat::Active && has_wither { WIDE } else { body.leeway[1] };
                }
                self.is_sound &= seat == Seat::Active || !body.has(Keyword::MustBlock);
                body.keywords.remove(Keyword::MustBlock);
                if seat == Seat::Active
                    && body.has(Keyword::MinThreeBlockers)
                    && body.has(Keyword::MustBeBlocked)
                {
                    body.keywords.remove(Keyword::MustBeBlocked);
                    self.is_sound = false;
                }
            }
        }
        for body in self.bodies[1].iter_mut().filter(|body| body.has(Keyword::CantBlockAlone)) {
            (self.is_exact, self.is_sound) = (false, self.is_sound && !is_required);
            body.keywords
                .extend((self.assumptions.favoured == Seat::Active).then_some(Keyword::CantBlock));
        }
        // Skulk compares the powers as they were.
        for (a, body) in
            self.bodies[0].iter_mut().enumerate().filter(|(_, body)| body.has(Keyword::Skulk))
        {
            body.keywords.remove(Keyword::Skulk);
            let stronger = state[Seat::Defending]
                .creatures
                .iter()
                .enumerate()
                .filter(|(_, unit)| unit.power > state[Seat::Active].creatures[a].power);
            self.barred.extend(
                stronger.map(|(b, _)| Block { attacker: AttackerId(a), blocker: BlockerId(b) }),
            );
        }
    }

    /// Commanders, planeswalkers and battles.
    fn weigh_aims(&mut self) {
        let (state, is_for_attacker) = (self.scope.state, self.favours(Seat::Active));
        let mut may_aim = false;
        for (body, unit) in self.bodies[0]
            .iter_mut()
            .zip(&state[Seat::Active].creatures)
            .filter(|(_, unit)| unit.attacking)
        {
            if unit.prey.is_some() || unit.commander_damage.is_some() {
                self.forecast.conspicuous.extend(
                    state[Seat::Active].position(unit.id).map(|position| (Seat::Active, position)),
                );
            }
            may_aim |= unit.prey.is_some() || self.assumptions.optional.contains(&unit.id);
            let most = body.early_power() + body.late_power();
            if unit.prey.is_some() && !is_for_attacker {
                (body.spares_player, body.bounty, self.is_exact) = (true, 0, false);
                body.keywords.remove(Keyword::Lifelink);
                body.leeway = if body.has(Keyword::Trample) { [WIDE; 2] } else { body.leeway };
            } else if let Some(needed) =
                unit.commander_needs().filter(|&needed| needed <= most + body.leeway[0])
            {
                // A hit that is sure to win is as good as ten poison counters.
                let is_sure = body.leeway == [0; 2]
                    && (needed == 1 || !body.has(Keyword::Trample) && needed <= body.power);
                body.toxic += if is_sure || is_for_attacker { 10 } else { 0 };
                self.is_exact &= is_sure;
                body.leeway =
                    if body.has(Keyword::Trample) && !is_sure { [WIDE; 2] } else { body.leeway };
            }
        }
        let infects = self.bodies[0].iter().any(|body| body.has(Keyword::Infect));
        for unit in state[Seat::Defending]
            .others
            .iter()
            .filter(|unit| unit.types(self.ledger.pool).contains(Type::Planeswalker))
        {
            if may_aim && is_for_attacker {
                self.base += if infects {
                    self.ledger.worth(state, Seat::Defending, unit)
                } else {
                    self.ledger.pool.value(unit.id)
                };
                self.is_exact = false;
            }
        }
    }

    /// Holds the model to the fates and the restriction, by prizes that outweigh all else.
    fn constrain(&mut self) -> Option<()> {
        let Assumptions { scenario: Scenario { fates, .. }, restriction, .. } = *self.assumptions;
        // A first striker has a say in its own end, so no block fixes that.
        let must_die = |&((seat, position), end): &(Place, Demise), bodies: &[Body]| {
            seat == Seat::Active && end != Demise::Never && bodies[position].early_power() == 0
        };
        if restriction.is_none() && !fates.iter().any(|fate| must_die(fate, &self.bodies[0])) {
            return Some(());
        }
        let range = Model::of_bodies(&self.bodies, &[], self.stakes)?.score_range();
        let prize = (range.end() - range.start() + 1).min(WIDE.into()) as i32;
        for fate in fates {
            if must_die(fate, &self.bodies[0]) {
                self.bodies[0][fate.0.1].value += prize;
                self.base += i64::from(prize);
            }
        }
        if let Some(&Restriction { attacker, ref barred, least }) = restriction {
            self.barred.extend(barred.iter().map(|&blocker| Block { attacker, blocker }));
            let body = &mut self.bodies[0][attacker.0];
            body.require_blockers(least);
            body.ransom = if least > 0 { 2 * prize } else { 0 };
        }
        Some(())
    }

    /// A lone lure takes every blocker that is able, so its fight is a constant.
    fn settle_lure(&mut self) -> Option<Vec<Block>> {
        let is_lure = |body: &Body| body.has(Keyword::Lure) && body.can_attack();
        let Some(attacker) = self.bodies[0].iter().position(is_lure).map(AttackerId) else {
            return Some(Vec::new());
        };
        let model = Model::of_bodies(&self.bodies, &self.barred, self.stakes)?;
        let gang: Vec<BlockerId> =
            model.blockers().filter(|&blocker| model.can_block(blocker, attacker)).collect();
        let demands = self.bodies[0]
            .iter()
            .filter(|body| is_lure(body) || body.has(Keyword::MustBeBlocked) && body.can_attack())
            .count();
        let is_forced = demands == 1
            && self.bodies[0][attacker.0].admits(gang.len())
            && self.assumptions.restriction.is_none_or(|other| other.attacker != attacker);
        let fight = is_forced
            .then(|| model.fight(attacker, gang.iter().copied(), &mut Budget::new(1 << 20)).ok())
            .flatten();
        self.bodies[0].iter_mut().for_each(|body| body.keywords.remove(Keyword::Lure));
        let Some(fight) = fight else {
            self.is_sound = false;
            return Some(Vec::new());
        };
        self.loosen_riders(attacker, &gang);
        self.base += fight.score;
        self.stakes.survivable = self.stakes.survivable - fight.load;
        let body = &mut self.bodies[0][attacker.0];
        // Without indestructible, the damage that it already has could count as its death.
        let kept = body.keywords & Keyword::Indestructible;
        (body.power, body.keywords) = (0, kept | [Keyword::CantBeBlocked, Keyword::MustAttack]);
        gang.iter().for_each(|blocker| self.bodies[1][blocker.0].set_available(false));
        Some(gang.into_iter().map(|blocker| Block { attacker, blocker }).collect())
    }

    fn finish(mut self, listeners: &[Listener<'_>]) -> Option<Relaxation> {
        let state = self.scope.state;
        self.translate_keywords();
        self.weigh_aims();
        self.absorb_riders();
        self.assume_outcomes();
        self.constrain()?;
        let forced = self.settle_lure()?;
        let (mut remainder, may_backfire) = self.remainder();
        let is_exact = self.is_exact && self.is_sound;
        let place = |listener: &Listener<'_>| {
            Some((listener.seat, state[listener.seat].position(listener.unit.id)?))
        };
        remainder.conspicuous.extend(listeners.iter().filter(|_| !is_exact).filter_map(place));
        for seat in Seat::BOTH.into_iter().filter(|_| {
            !is_exact && self.assumptions.favoured == Seat::Defending
                || self.assumptions.keeps_apart
        }) {
            let units = &state[seat].creatures;
            let is_named =
                |position| self.forecast.names(self.assumptions.scenario, (seat, position));
            for (position, (body, unit)) in
                self.bodies[seat as usize].iter_mut().zip(units).enumerate()
            {
                let is_twin = |&other: &usize| {
                    state.are_twins(&units[other], unit) && !is_named(other) && !is_named(position)
                };
                body.tag = (0..position).find(is_twin).unwrap_or(position) as u16;
            }
        }
        let model = Model::of_bodies(&self.bodies, &self.barred, self.stakes)?;
        let is_sound = self.is_sound && model.overflow().is_none();
        let splits = self.splits();
        Some(Relaxation {
            model,
            base: self.base,
            forced,
            is_sound: is_sound && remainder.backfire.is_none(),
            is_exact: is_exact && is_sound,
            may_backfire,
            splits,
            favoured: self.assumptions.favoured,
            remainder: Remainder { backfire: remainder.backfire.filter(|_| is_sound), ..remainder },
        })
    }
}
