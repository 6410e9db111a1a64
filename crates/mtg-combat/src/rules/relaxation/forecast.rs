//! What may happen in the rest of a combat, whatever the block: an abstract interpretation.
//!
//! Each pass takes a [`Prognosis`] for granted, weighs all abilities under it, and arrives at a new
//! one. Deaths end bonuses and set off triggers, which cause further deaths, so passes are repeated
//! up to a fixed point.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::interval::{Payoff, Span};
use super::riders::{Cue, Rider};
use super::triggers::{Batch, Legacy, Yielding};
use super::{Assumptions, Demise, Scenario};
use crate::rules::game::{Id, Ledger, Listener, Scope, Seat, Unit};
use crate::rules::{AttackerId, Block, BlockerId, Body, Effect, Keyword, Land, Set, Trigger};

/// Without a fixed point after so many passes, there is no bound.
const MAX_PASSES: usize = 6;

/// A creature, by its position.
pub(super) type Place = (Seat, usize);

/// How far ahead a statement holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Horizon {
    /// Until the last combat damage is dealt.
    Fighting,
    End,
}

impl Horizon {
    pub const BOTH: [Self; 2] = [Self::Fighting, Self::End];

    /// Whether a creature with such an end may be gone by then.
    pub fn outlasts(self, demise: Demise) -> bool {
        demise >= if self == Self::Fighting { Demise::Early } else { Demise::Late }
    }
}

/// The changes that may come to a creature. Damage from a trigger counts as lost toughness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Drift {
    pub power: Span,
    pub toughness: Span,
    pub gained: Set<Keyword>,
    pub lost: Set<Keyword>,
}

impl Drift {
    pub fn add(&mut self, other: Self) {
        self.power = self.power + other.power.perhaps();
        self.toughness = self.toughness + other.toughness.perhaps();
        (self.gained, self.lost) = (self.gained | other.gained, self.lost | other.lost);
    }

    fn may_kill(&self) -> bool {
        self.toughness.0 < 0 || self.lost.contains(Keyword::Indestructible)
    }

    pub fn keywords(&self) -> Set<Keyword> {
        self.gained | self.lost
    }
}

/// What may become of a creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    /// Some legal block has it fight a creature.
    pub fights: bool,
    pub demise: Demise,
    /// The same, if no fate were assumed for it.
    pub threat: Demise,
    /// The earliest that it may die without being dealt combat damage.
    pub doom: Demise,
    /// By [`Horizon`].
    pub drifts: [Drift; 2],
    /// A static ability may begin to keep it alive, as on blocking, and then cease to.
    pub is_propped: bool,
}

impl Prospect {
    /// The changes that can decide a fight: after the last damage, only what may then kill it.
    pub fn drift(&self) -> Drift {
        let [fighting, end] = self.drifts;
        let is_mortal = self.fights || self.doom != Demise::Never;
        Drift {
            toughness: Span(
                if is_mortal { end.toughness.0 } else { fighting.toughness.0 },
                fighting.toughness.1,
            ),
            gained: fighting.gained & Keyword::OF_DAMAGE,
            lost: fighting.lost & Keyword::OF_DAMAGE | end.lost & Keyword::Indestructible,
            ..fighting
        }
    }

    /// Whether it may die after the others of its step, because a bonus ends or a trigger wounds it.
    pub fn may_linger(&self) -> bool {
        self.is_propped || self.drifts[1].may_kill()
    }

    fn foresee_doom(&mut self, body: &Body) {
        let dooms = self.drifts.iter().zip([Demise::Early, Demise::Late]);
        let mut dooms = dooms.filter(|(drift, _)| drift.may_kill() && health(body, drift) <= 0);
        self.doom = dooms.next().map_or(Demise::Never, |(_, doom)| doom);
    }
}

/// Tokens that may be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrivals {
    pub seat: Seat,
    pub unit: Unit,
    pub most: i32,
    pub horizon: Horizon,
}

/// What may become of the battlefield.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Prognosis {
    pub prospects: [Vec<Prospect>; 2],
    pub tokens: Vec<Arrivals>,
    /// How many creatures of each side may die before the regular damage.
    pub early_deaths: [i32; 2],
    /// A creature may leave without dying.
    pub exiles: bool,
    /// A trigger may gain each player life.
    pub heals: [bool; 2],
}

impl std::ops::Index<Place> for Prognosis {
    type Output = Prospect;

    fn index(&self, (seat, position): Place) -> &Prospect {
        &self.prospects[seat as usize][position]
    }
}

/// A target for the one trigger of the defender's that wounds one attacker, once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    /// The trigger.
    pub key: (Id, *const Effect),
    pub shooter: Place,
    pub target: usize,
    pub wound: i32,
    pub horizon: Horizon,
}

/// The points that one trigger of the attacker's surely yields if any of some events happens.
#[derive(Debug)]
pub(super) struct Windfall {
    pub points: i32,
    pub cues: Vec<(Place, Cue)>,
}

/// What one pass finds.
#[derive(Debug, Default)]
pub(super) struct Forecast {
    pub prognosis: Prognosis,
    pub riders: Vec<Rider>,
    /// What is charged to no creature: all of it, and what may come before the regular damage.
    pub loose: Payoff,
    pub loose_early: Payoff,
    /// The earliest that it may change whether each player can gain life.
    pub life_gain_changes: [Demise; 2],
    /// The creatures whose deaths cause doubts.
    pub keystones: SmallVec<[Place; 2]>,
    pub shots: Vec<Shot>,
    pub windfall: Option<Windfall>,
    /// The creatures for which one more blocker may matter, even if it changes no fight.
    pub eager: Vec<Place>,
    /// The creatures of which more matters than their value and the triggers that they set off.
    pub conspicuous: Vec<Place>,
    /// A fingerprint of each trigger that an event of a creature sets off.
    pub echoes: Vec<(Place, Cue, u64)>,
    /// A trigger may kill one of each side's creatures between blocks and the first damage.
    pub is_ambushed: [bool; 2],
    pub is_unsound: bool,
    /// Some payoff is that of one choice among several.
    pub is_guess: bool,
}

/// One pass.
pub(super) struct Forecaster<'a> {
    pub ledger: &'a Ledger<'a>,
    pub scope: Scope<'a>,
    pub assumptions: &'a Assumptions<'a>,
    pub listeners: &'a [Listener<'a>],
    pub bodies: &'a [Vec<Body>; 2],
    pub known: &'a Prognosis,
    pub found: Forecast,
    /// The earliest that an ability which another gives may be lost.
    pub gifts_end: Demise,
    /// How many changes to creatures have been noted.
    pub changes: usize,
    /// How many triggers have been weighed.
    pub triggered: usize,
    /// How often the prognosis has been touched.
    pub touches: usize,
    pub yieldings: SmallVec<[Yielding; 2]>,
    pub batches: Vec<Batch>,
    /// What the watchers of an event surely yield if they are still there.
    pub forgone: Payoff,
    /// The bonuses that early deaths bring, before they are limited to as many as can happen.
    pub legacies: Vec<Legacy>,
    /// The pass has read figures, keywords or counts from `known`.
    pub is_curious: bool,
}

impl Forecast {
    pub fn new(
        ledger: &Ledger<'_>,
        scope: Scope<'_>,
        assumptions: &Assumptions<'_>,
        listeners: &[Listener<'_>],
        (bodies, barred): (&[Vec<Body>; 2], &[Block]),
    ) -> Self {
        let lands = scope.state[Seat::Defending].lands.types();
        let foresee = |prognosis: &mut Prognosis| {
            prognosis.foresee_deaths(bodies, barred, assumptions.scenario);
        };
        let has_triggers = listeners.iter().any(|other| other.ability.trigger != Trigger::Static);
        let mut known = Prognosis::calm(bodies, lands);
        foresee(&mut known);
        for passes in 1.. {
            let mut pass = Forecaster {
                ledger,
                scope,
                assumptions,
                listeners,
                bodies,
                known: &known,
                found: Self { prognosis: known.calmed(), ..Self::default() },
                gifts_end: Demise::Never,
                changes: 0,
                triggered: 0,
                touches: 0,
                yieldings: SmallVec::new(),
                batches: Vec::new(),
                forgone: Payoff::NOTHING,
                legacies: Vec::new(),
                is_curious: false,
            };
            pass.weigh_statics();
            if has_triggers {
                pass.weigh_triggers();
            }
            let Forecaster { mut found, is_curious, touches, .. } = pass;
            if (passes, touches) == (1, 0) && !(is_curious && found.prognosis.heals.contains(&true))
            {
                return Self { prognosis: known, ..found };
            }
            foresee(&mut found.prognosis);
            let is_settled = if is_curious {
                found.prognosis == known
            } else {
                found.prognosis.agrees_with(&known, has_triggers)
            };
            if is_settled || passes == MAX_PASSES {
                found.is_unsound |= !is_settled;
                found.take_aim(assumptions.scenario, &bodies[0]);
                return found;
            }
            known = found.prognosis;
        }
        Self::default()
    }

    /// Notes what may be yielded without a creature to charge it to.
    pub fn loosen(&mut self, payoff: Payoff, horizon: Horizon) {
        self.loose += payoff.perhaps();
        if horizon == Horizon::Fighting {
            self.loose_early += payoff.perhaps();
        }
    }

    /// Spares the attackers at which the shot is not aimed. What may follow from their deaths stays.
    fn take_aim(&mut self, scenario: &Scenario, attackers: &[Body]) {
        // The fate of a keystone must not depend on the aim.
        let is_spared = |shot: &&Shot| {
            scenario.aim.is_some_and(|aim| aim != Some(shot.target))
                && scenario.fates.iter().all(|fate| fate.0 != (Seat::Active, shot.target))
        };
        for shot in self.shots.iter().filter(is_spared) {
            let prospect = &mut self.prognosis.prospects[0][shot.target];
            for drift in &mut prospect.drifts[shot.horizon as usize..] {
                drift.toughness.0 -= shot.wound;
            }
            prospect.foresee_doom(&attackers[shot.target]);
        }
    }
}

impl Prognosis {
    /// Nothing changes, and nobody dies.
    fn calm(bodies: &[Vec<Body>; 2], lands: Set<Land>) -> Self {
        let mut prospects = bodies.each_ref().map(|side| vec![Prospect::default(); side.len()]);
        let [attackers, blockers] = &mut prospects;
        for (attacker, own) in bodies[0].iter().zip(attackers) {
            if attacker.can_attack() && !attacker.is_unblockable(lands) {
                for (blocker, other) in bodies[1].iter().zip(&mut *blockers) {
                    if !(own.fights && other.fights) && blocker.can_block(attacker) {
                        (own.fights, other.fights) = (true, true);
                    }
                }
            }
        }
        Self { prospects, ..Self::default() }
    }

    /// The same fights, with nothing else foreseen.
    fn calmed(&self) -> Self {
        let calm =
            |prospect: &Prospect| Prospect { fights: prospect.fights, ..Prospect::default() };
        Self {
            prospects: self.prospects.each_ref().map(|side| side.iter().map(calm).collect()),
            ..Self::default()
        }
    }

    /// Whether the two are the same in all that a pass reads without being curious.
    fn agrees_with(&self, other: &Self, has_triggers: bool) -> bool {
        let pairs = self.prospects.iter().flatten().zip(other.prospects.iter().flatten());
        pairs.into_iter().all(|(a, b)| {
            let read = |it: &Prospect| (it.drift(), it.doom, it.is_propped);
            a.demise == b.demise && (!has_triggers || read(a) == read(b))
        }) && (!has_triggers
            || (self.early_deaths, self.exiles) == (other.early_deaths, other.exiles))
    }

    fn foresee_deaths(&mut self, bodies: &[Vec<Body>; 2], barred: &[Block], scenario: &Scenario) {
        let mut first_strikers = SmallVec::<[(Place, i32); 4]>::new();
        for seat in Seat::BOTH {
            let side = bodies[seat as usize].iter().zip(&mut self.prospects[seat as usize]);
            for (position, (body, prospect)) in side.enumerate() {
                prospect.foresee_doom(body);
                prospect.demise =
                    if prospect.fights { Demise::Late } else { Demise::Never }.max(prospect.doom);
                let keywords = body.keywords | prospect.drifts[0].gained;
                if prospect.fights && keywords.intersects(Keyword::STRIKES_FIRST) {
                    first_strikers.push(((seat, position), force(body, &prospect.drifts[0]).1));
                }
                self.early_deaths[seat as usize] += i32::from(prospect.doom == Demise::Early);
            }
        }
        let mut harms = SmallVec::<[i32; 16]>::new();
        for ((seat, position), force) in first_strikers {
            let (own, other) = (seat as usize, seat.other() as usize);
            let striker = &bodies[own][position];
            let has_deathtouch = (striker.keywords | self[(seat, position)].drifts[0].gained)
                .contains(Keyword::Deathtouch);
            let mut victims = SmallVec::<[i32; 16]>::new();
            harms.resize(bodies[0].len(), 0);
            for (at, (body, prospect)) in
                bodies[other].iter().zip(&mut self.prospects[other]).enumerate()
            {
                let harm = if seat == Seat::Active
                    && body.can_block(striker)
                    && !barred
                        .contains(&Block { attacker: AttackerId(position), blocker: BlockerId(at) })
                {
                    force
                } else if seat == Seat::Defending && striker.can_block(body) {
                    harms[at] = harms[at].saturating_add(force);
                    harms[at]
                } else {
                    continue;
                };
                let health =
                    if has_deathtouch { 1 } else { health(body, &prospect.drifts[0]).max(1) };
                if prospect.fights && harm >= health {
                    prospect.demise = Demise::Early;
                    victims.push(health);
                }
            }
            victims.sort_unstable();
            let needs = victims.iter().scan(0, |sum: &mut i32, &health| {
                *sum = sum.saturating_add(health);
                Some(*sum)
            });
            // A blocker's first strike kills one creature at most.
            let kills = if seat == Seat::Active {
                needs.take_while(|&sum| sum <= force).count()
            } else {
                victims.len().min(1)
            };
            self.early_deaths[other] += kills as i32;
        }
        self.prospects.iter_mut().flatten().for_each(|prospect| prospect.threat = prospect.demise);
        for &((seat, position), end) in &scenario.fates {
            self.prospects[seat as usize][position].demise = end;
        }
    }
}

/// The least damage that may kill a creature.
fn health(body: &Body, drift: &Drift) -> i32 {
    body.toughness + drift.toughness.end(false) - body.damage
}

/// The combat damage that a creature may assign in one step.
pub(super) fn force(body: &Body, drift: &Drift) -> Span {
    let (figure, change) = if body.has(Keyword::DamageByToughness) {
        (body.toughness, drift.toughness)
    } else {
        (body.power, drift.power)
    };
    let force = (Span::exactly(figure) + change).at_least(0);
    Span(force.end(false), force.end(true))
}

impl<'a> Forecaster<'a> {
    pub fn place(&self, seat: Seat, id: Id) -> Option<Place> {
        Some((seat, self.scope.state[seat].position(id)?))
    }

    pub fn body(&self, (seat, position): Place) -> &'a Body {
        &self.bodies[seat as usize][position]
    }

    pub fn listens(&self, triggers: impl Into<Set<Trigger>>) -> bool {
        let triggers = triggers.into();
        self.listeners.iter().any(|listener| triggers.contains(listener.ability.trigger))
    }

    /// The earliest that a permanent may leave. An Aura goes with its host.
    pub fn demise(&self, seat: Seat, unit: &Unit) -> Demise {
        let host = || Seat::BOTH.into_iter().find_map(|seat| self.place(seat, unit.host?));
        self.place(seat, unit.id)
            .or_else(host)
            .map_or(Demise::Never, |place| self.known[place].demise)
    }

    /// Notes a change that may come within these horizons.
    pub fn change(
        &mut self,
        (seat, position): Place,
        within: RangeInclusive<Horizon>,
        drift: Drift,
    ) {
        let prospect = &mut self.found.prognosis.prospects[seat as usize][position];
        self.touches += 1;
        let before = prospect.drift();
        prospect.drifts[*within.start() as usize..=*within.end() as usize]
            .iter_mut()
            .for_each(|sum| sum.add(drift));
        self.changes += usize::from(prospect.drift() != before);
    }

    /// Notes a creature whose death is a cause of doubt.
    pub fn blame(&mut self, seat: Seat, id: Id) {
        let place = self.place(seat, id).filter(|place| !self.found.keystones.contains(place));
        self.found.keystones.extend(place);
    }

    /// Gives up the claim to a bound unless something holds.
    pub fn require(&mut self, holds: bool) {
        self.found.is_unsound |= !holds;
    }
}
