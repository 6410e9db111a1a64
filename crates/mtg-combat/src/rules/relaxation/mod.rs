//! Compiling the rest of a combat, abilities and all, into a [`Model`] of keywords.
//!
//! A trigger on a death becomes part of a creature's value, one on damage a bounty, and a lord's
//! bonus part of its subjects' figures. That is exact as long as the fights stay independent. Where
//! they do not, as when a lord may die, every doubt is settled for one player. The result is then a
//! bound: favouring the defender no block scores more in the model than under the referee, and
//! favouring the attacker none scores less.

mod drift;
mod payoffs;

use enumset::enum_set;
use smallvec::SmallVec;
use tiebreak_core::Budget;

use self::drift::Drift;
use super::game::{Id, Ledger, Listener, Scope, Seat, State};
use super::{AttackerId, Block, BlockerId, Body, Keyword, Model, Set, Stakes, Trigger, Type};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Demise {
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
    /// It need only hold for the blocks under which these attackers meet these ends.
    pub scenario: &'a [(Id, Demise)],
    /// These attackers may stay home after all.
    pub optional: &'a [Id],
    pub restriction: Option<&'a Restriction>,
    /// Creatures that fight alike are kept apart unless they are twins, since play goes on.
    pub keeps_apart: bool,
}

impl Assumptions<'_> {
    pub fn favouring(favoured: Seat) -> Self {
        Self { favoured, scenario: &[], optional: &[], restriction: None, keeps_apart: false }
    }
}

/// A state with attackers declared, compiled. Positions are those of its creatures.
#[derive(Debug)]
pub(crate) struct Relaxation {
    pub model: Model,
    /// The balance at the end of combat is this plus the model's score.
    pub base: i64,
    /// The sum of the blockers' [tolls](Body::toll).
    pub tolls: i64,
    /// The blocks that a lure forces. Their creatures take no part in the model.
    pub forced: Vec<Block>,
    /// It is a bound. Otherwise it is only a guide.
    pub is_sound: bool,
    /// It is no mere bound: the referee gives every block the same value.
    pub is_exact: bool,
    /// The attackers whose deaths cause doubts, and the earliest that they may die. A scenario that
    /// fixes their ends gives a tighter bound.
    pub keystones: SmallVec<[(Id, Demise); 2]>,
    /// Triggers can cost the attacking player life.
    pub may_backfire: bool,
}

/// A relaxation in the making.
struct Compiler<'a> {
    ledger: &'a Ledger<'a>,
    scope: Scope<'a>,
    assumptions: &'a Assumptions<'a>,
    listeners: SmallVec<[Listener<'a>; 4]>,
    bodies: [Vec<Body>; 2],
    barred: Vec<Block>,
    stakes: Stakes,
    base: i64,
    is_sound: bool,
    is_exact: bool,
    keystones: SmallVec<[(Id, Demise); 2]>,
    drifts: Vec<Drift>,
    /// The earliest that each creature may die.
    demises: [SmallVec<[Demise; 16]>; 2],
    may_backfire: bool,
}

impl Relaxation {
    /// `None` if the creatures are of too many kinds for a model.
    pub fn new(ledger: &Ledger<'_>, state: &State, assumptions: &Assumptions<'_>) -> Option<Self> {
        let scope = state.scope(ledger.pool);
        let mut listeners = scope.listeners(AFTER_BLOCKS | Trigger::Static);
        listeners.retain(|listener| {
            listener.ability.trigger != Trigger::Enters || listener.ability.watches.is_some()
        });
        let mut compiler = Compiler {
            ledger,
            scope,
            assumptions,
            bodies: Seat::BOTH.map(|seat| scope.bodies(seat)),
            barred: scope.barred(),
            stakes: ledger.stakes(state),
            base: ledger.balance(state),
            is_sound: !state[Seat::Defending].is_fogged,
            is_exact: true,
            keystones: SmallVec::new(),
            drifts: Vec::new(),
            demises: Default::default(),
            may_backfire: false,
            listeners,
        };
        compiler.muster();
        if !compiler.listeners.is_empty() {
            compiler.foresee_deaths();
            compiler.weigh_statics();
            compiler.weigh_triggers();
        }
        compiler.finish()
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

    fn foresee_deaths(&mut self) {
        let state = self.scope.state;
        self.demises =
            Seat::BOTH.map(|seat| SmallVec::from_elem(Demise::Never, state[seat].creatures.len()));
        let threat = |from: &Body| {
            if from.keywords.intersects(Keyword::STRIKES_FIRST) {
                Demise::Early
            } else {
                Demise::Late
            }
        };
        let mut earliest = Demise::Late;
        for (a, attacker) in self.bodies[0]
            .iter()
            .enumerate()
            .filter(|(_, body)| body.can_attack() && !body.is_unblockable(self.stakes.lands))
        {
            for (b, blocker) in
                self.bodies[1].iter().enumerate().filter(|(_, body)| body.can_block(attacker))
            {
                self.demises[0][a] = self.demises[0][a].max(threat(blocker));
                self.demises[1][b] = self.demises[1][b].max(threat(attacker));
                earliest = earliest.max(threat(attacker)).max(threat(blocker));
            }
        }
        for seat in Seat::BOTH {
            for (demise, unit) in self.demises[seat as usize].iter_mut().zip(&state[seat].creatures)
            {
                // One that only a bonus keeps alive may go with it, fight or no fight.
                if unit.damage
                    >= self.ledger.pool.printed(unit.id).toughness + unit.boost[1] + unit.counters
                {
                    *demise = earliest;
                }
                *demise = self
                    .assumptions
                    .scenario
                    .iter()
                    .find(|(id, _)| *id == unit.id)
                    .map_or(*demise, |&(_, end)| end);
            }
        }
    }

    fn demise(&self, seat: Seat, id: Id) -> Demise {
        self.scope.state[seat]
            .position(id)
            .map_or(Demise::Never, |position| self.demises[seat as usize][position])
    }

    /// Notes a creature whose death is a cause of doubt.
    fn blame(&mut self, seat: Seat, id: Id) {
        let Some(position) = self.scope.state[seat].position(id) else { return };
        // A first striker may have a say in its own end, so no block fixes that.
        let has_a_say =
            self.bodies[seat as usize][position].keywords.intersects(Keyword::STRIKES_FIRST);
        if seat == Seat::Active
            && !has_a_say
            && self.keystones.iter().all(|&(known, _)| known != id)
        {
            self.keystones.push((id, self.demises[0][position]));
        }
    }

    /// Turns the keywords that the fast solver lacks into those that it has.
    fn translate_keywords(&mut self) {
        let state = self.scope.state;
        let is_subtle =
            self.bodies[1].iter().any(|body| body.has(Keyword::Lifelink) || body.withers());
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
                    self.is_sound &= seat == Seat::Defending || !is_subtle;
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
        let is_required = self.bodies[0].iter().any(|body| {
            body.can_attack() && body.keywords.intersects([Keyword::MustBeBlocked, Keyword::Lure])
        });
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
            may_aim |= unit.prey.is_some() || self.assumptions.optional.contains(&unit.id);
            let most = body.early_power() + body.late_power();
            if unit.prey.is_some() && !is_for_attacker {
                (body.spares_player, body.bounty, self.is_exact) = (true, 0, false);
                body.keywords.remove(Keyword::Lifelink);
                body.leeway = if body.has(Keyword::Trample) { WIDE } else { body.leeway };
            } else if let Some(needed) =
                unit.commander_needs().filter(|&needed| needed <= most + 2 * body.leeway)
            {
                // A hit that is sure to win is as good as ten poison counters.
                let is_sure = body.leeway == 0
                    && (needed == 1 || !body.has(Keyword::Trample) && needed <= body.power);
                body.toxic += if is_sure || is_for_attacker { 10 } else { 0 };
                self.is_exact &= is_sure;
                body.leeway =
                    if body.has(Keyword::Trample) && !is_sure { WIDE } else { body.leeway };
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

    /// The fast solver needs values of at least 0. A death that pays its own side is charged apart.
    fn floor_values(&mut self) -> i64 {
        let mut tolls = 0;
        for seat in Seat::BOTH {
            for body in self.bodies[seat as usize].iter_mut().filter(|body| body.value < 0) {
                let gain = -std::mem::take(&mut body.value);
                self.is_exact = false;
                match (seat, self.assumptions.favoured) {
                    (Seat::Active, Seat::Active) => self.base += i64::from(gain),
                    (Seat::Defending, Seat::Defending) => {
                        (body.toll, tolls) = (gain, tolls + i64::from(gain));
                    }
                    _ => {}
                }
            }
        }
        tolls
    }

    /// Holds the model to the scenario and the restriction, by prizes that outweigh all else.
    fn constrain(&mut self) -> Option<()> {
        let state = self.scope.state;
        if self.assumptions.restriction.is_none()
            && self.assumptions.scenario.iter().all(|&(_, end)| end == Demise::Never)
        {
            return Some(());
        }
        let range = Model::of_bodies(&self.bodies, &[], self.stakes)?.score_range();
        let prize = (range.end() - range.start() + 1).min(WIDE.into()) as i32;
        for &(id, end) in self.assumptions.scenario.iter().filter(|&&(_, end)| end != Demise::Never)
        {
            let attacker = AttackerId(state[Seat::Active].position(id)?);
            let body = &mut self.bodies[0][attacker.0];
            (body.value, self.base) = (body.value + prize, self.base + i64::from(prize));
            if end == Demise::Early && body.least_blockers() == 1 {
                let is_slow = |(_, body): &(usize, &Body)| {
                    !body.keywords.intersects(Keyword::STRIKES_FIRST | Keyword::CantBlockAlone)
                };
                let is_pointless = self.assumptions.restriction.is_none()
                    && self.bodies[1].iter().all(|body| !body.has(Keyword::CantBlockAlone));
                let slow = self.bodies[1]
                    .iter()
                    .enumerate()
                    .filter(is_slow)
                    .filter(|_| is_pointless && !self.bodies[0][attacker.0].has(Keyword::Lure));
                self.barred.extend(slow.map(|(b, _)| Block { attacker, blocker: BlockerId(b) }));
            }
        }
        if let Some(&Restriction { attacker, ref barred, least }) = self.assumptions.restriction {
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
        self.base += fight.score;
        self.stakes.survivable = self.stakes.survivable - fight.load;
        let body = &mut self.bodies[0][attacker.0];
        (body.power, body.keywords) = (0, Set::from([Keyword::CantBeBlocked, Keyword::MustAttack]));
        gang.iter().for_each(|blocker| self.bodies[1][blocker.0].set_available(false));
        Some(gang.into_iter().map(|blocker| Block { attacker, blocker }).collect())
    }

    fn finish(mut self) -> Option<Relaxation> {
        let state = self.scope.state;
        self.apply_drifts();
        self.translate_keywords();
        self.weigh_aims();
        let tolls = self.floor_values();
        self.constrain()?;
        let forced = self.settle_lure()?;
        let is_exact = self.is_exact && self.is_sound;
        for seat in Seat::BOTH.into_iter().filter(|_| !is_exact || self.assumptions.keeps_apart) {
            let units = &state[seat].creatures;
            for (body, unit) in self.bodies[seat as usize].iter_mut().zip(units) {
                body.tag = units
                    .iter()
                    .position(|other| other.id == unit.id || state.are_twins(other, unit))
                    .unwrap_or_default() as u16;
            }
        }
        let model = Model::of_bodies(&self.bodies, &self.barred, self.stakes)?;
        let fits = model.overflow().is_none();
        let Self { base, keystones, may_backfire, .. } = self;
        Some(Relaxation {
            model,
            base,
            tolls,
            forced,
            is_sound: self.is_sound && fits,
            is_exact: is_exact && fits,
            keystones,
            may_backfire,
        })
    }
}
