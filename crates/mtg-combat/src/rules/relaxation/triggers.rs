//! The events of a combat, and the triggers that await them.

use super::forecast::{Drift, Forecaster, Horizon, Place, Windfall, force};
use super::interval::{Payoff, Span, Yield};
use super::queries::Moment;
use super::riders::{Cue, Rider};
use super::{Demise, WIDE, fingerprint};
use crate::rules::game::{Event, Id, Listener, Seat, Source, Unit};
use crate::rules::{Ability, Effect, Keyword, Subject, Trigger, Type};

/// Triggers that set each other off further than this are beyond a bound.
const MAX_DEPTH: u32 = 3;

pub(super) const BLOCKING: [Trigger; 3] =
    [Trigger::Blocks, Trigger::BecomesBlocked, Trigger::BlockedByOne];

/// How and when an event may happen.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub amount: Span,
    pub horizon: Horizon,
    /// How often it may happen.
    pub repeats: i32,
    /// How many triggers or checks of state lie between it and the damage.
    pub depth: u32,
    /// The event of a creature that it follows from.
    pub origin: Option<(Place, Cue)>,
}

impl Occasion {
    fn new(amount: Span, is_early: bool) -> Self {
        let horizon = if is_early { Horizon::Fighting } else { Horizon::End };
        Self { amount, horizon, repeats: 1, depth: 0, origin: None }
    }

    /// An event that this one causes, up to so many times.
    pub fn echo(self, amount: Span, times: i32) -> Self {
        Self { amount, repeats: self.repeats.saturating_mul(times), depth: self.depth + 1, ..self }
    }
}

/// A bonus that a creature gets if another dies before the regular damage.
pub(super) struct Legacy {
    pub heir: Place,
    pub death: Place,
    pub figures: [i32; 2],
}

/// What one trigger yields.
#[derive(Clone, Copy)]
pub(super) struct Yielding {
    /// The ability, the player whom its event concerns, and whether the event is its source's own.
    key: (Id, *const Ability, Seat, bool),
    payoff: Payoff,
    /// It does not ask whose event it was.
    is_anonymous: bool,
}

/// The most that an ability yields which triggers once for many events.
pub(super) struct Batch {
    key: (Id, *const Ability),
    payoff: Payoff,
    horizon: Horizon,
    /// What it surely yields.
    sure: Windfall,
}

impl Forecaster<'_> {
    pub fn weigh_triggers(&mut self) {
        let state = self.scope.state;
        let mourns = self.listens([Trigger::Dies, Trigger::Leaves]);
        let minds_blocks = self.listens(BLOCKING);
        let minds_damage = self.listens([
            Trigger::HitsPlayer,
            Trigger::TakesDamage,
            Trigger::LosesLife,
            Trigger::GainsLife,
        ]);
        let rates = self.weigh_shared_damage();
        let hears_all =
            self.listeners.iter().any(|Listener { ability, .. }| match ability.trigger {
                Trigger::Static
                | Trigger::Enters
                | Trigger::Draws
                | Trigger::Scries
                | Trigger::Targeted => false,
                Trigger::GainsLife | Trigger::LosesLife | Trigger::TakesDamage => true,
                _ => ability.watches.is_some() || ability.watches_host,
            });
        for seat in Seat::BOTH {
            for (position, unit) in state[seat].creatures.iter().enumerate() {
                let place = (seat, position);
                if !hears_all && self.listeners.iter().all(|listener| listener.unit.id != unit.id) {
                    continue;
                }
                if mourns && self.known[place].demise != Demise::Never {
                    self.weigh_death(place, unit);
                }
                if minds_blocks && self.known[place].fights {
                    self.weigh_block(place, unit);
                }
                if minds_damage && (unit.attacking || self.known[place].fights) {
                    self.weigh_damage(place, unit, rates);
                }
            }
        }
        self.limit_legacies();
        for Batch { payoff, horizon, sure, .. } in std::mem::take(&mut self.batches) {
            self.found.loosen(payoff, horizon);
            if self.found.windfall.is_none()
                && !sure.cues.is_empty()
                && payoff.is_only_points()
                && payoff[Yield::Points].0 == 0
            {
                self.found.windfall = Some(sure);
            }
        }
        // An Aura or a planeswalker may go too, and that is weighed nowhere.
        let may_go = |unit: &Unit| {
            unit.host.is_some() || unit.types(self.ledger.pool).contains(Type::Planeswalker)
        };
        let is_missed = |listener: &Listener<'_>| {
            matches!(listener.ability.trigger, Trigger::Dies | Trigger::Leaves)
                && state.units().any(|(seat, unit)| {
                    may_go(unit)
                        && self.scope.concerns(listener, &listener.source(), &Event::of(seat, unit))
                })
        };
        self.require(!mourns || !self.listeners.iter().any(is_missed));
    }

    fn ride(&mut self, place: Place, cue: Cue, horizon: Horizon, payoff: Payoff) {
        if payoff != Payoff::NOTHING {
            self.found
                .riders
                .reserve(self.bodies[0].len() * usize::from(self.found.riders.is_empty()));
            self.found.riders.push(Rider { place, cue, horizon, payoff });
        }
    }

    fn weigh_death(&mut self, place: Place, unit: &Unit) {
        let (prospect, event, changes) =
            (&self.known[place], Event::of(place.0, unit), self.changes);
        let occasion = Occasion {
            depth: prospect.may_linger().into(),
            origin: Some((place, Cue::Death)),
            ..Occasion::new(Span::ONE, prospect.demise == Demise::Early)
        };
        self.forgone = Payoff::NOTHING;
        let dying = self.raise(Trigger::Dies, &event, occasion);
        if (place.0, self.assumptions.favoured, prospect.demise)
            == (Seat::Active, Seat::Defending, Demise::Early)
            && !self.listens(BLOCKING)
            && !self.known.exiles
        {
            self.ride(place, Cue::EarlyDeath, Horizon::Fighting, self.forgone);
        }
        let payoff = self.raise(Trigger::Leaves, &event, occasion)
            + if self.known.exiles { dying.perhaps() } else { dying };
        self.ride(place, Cue::Death, occasion.horizon, payoff);
        let is_own = |listener: &Listener<'_>| {
            listener.unit.id == unit.id
                && listener.ability.watches.is_none()
                && matches!(listener.ability.trigger, Trigger::Dies | Trigger::Leaves)
        };
        if place.0 == Seat::Active && self.changes > changes && self.listeners.iter().any(is_own) {
            self.blame(place.0, unit.id);
        }
    }

    fn weigh_block(&mut self, place: Place, unit: &Unit) {
        let event =
            Event { victim: unit.attacking.then_some(Seat::Defending), ..Event::of(place.0, unit) };
        let events: &[_] = match place.0 {
            Seat::Active => {
                &[(Trigger::BecomesBlocked, Cue::Fight), (Trigger::BlockedByOne, Cue::Blocker)]
            }
            Seat::Defending => &[(Trigger::Blocks, Cue::Fight)],
        };
        for &(trigger, cue) in events {
            let repeats = if cue == Cue::Blocker { self.bodies[1].len() as i32 } else { 1 };
            let triggered = self.triggered;
            let payoff = self.raise(
                trigger,
                &event,
                Occasion { repeats, origin: Some((place, cue)), ..Occasion::new(Span::ONE, true) },
            );
            self.ride(place, cue, Horizon::Fighting, payoff);
            self.found.eager.extend(
                (self.triggered > triggered && trigger != Trigger::BecomesBlocked).then_some(place),
            );
        }
    }

    /// The defender is dealt damage, and loses life, once in a step for all attackers. What grows in
    /// proportion to that can be charged to each: this returns its rates, for damage and for life.
    fn weigh_shared_damage(&mut self) -> [Payoff; 2] {
        [Trigger::TakesDamage, Trigger::LosesLife].map(|trigger| {
            if !self.listens(trigger) {
                return Payoff::NOTHING;
            }
            let attackers = self.bodies[0].iter().zip(&self.known.prospects[0]);
            let total = attackers.fold(2, |sum: i32, (body, prospect)| {
                (sum + 2 * force(body, &prospect.drifts[0]).1).min(WIDE)
            });
            let (event, steps) =
                (Event::of_player(Seat::Defending, 1), 1 + i32::from(self.has_prelude()));
            // The ends of a payoff are concave and convex in the amount, so two points tell.
            let [one, all] = [1, total].map(|amount| {
                self.raise(trigger, &event, Occasion::new(Span::exactly(amount), steps > 1))
            });
            if one * Span::exactly(total) == all {
                return one;
            }
            self.found.loosen(
                one.hull(all) * Span(0, steps),
                Occasion::new(Span::ONE, steps > 1).horizon,
            );
            Payoff::NOTHING
        })
    }

    fn weigh_damage(&mut self, place: Place, unit: &Unit, [per_damage, per_life]: [Payoff; 2]) {
        let (body, drift) = (self.body(place), self.known[place].drift());
        let (keywords, force) = (body.keywords | drift.gained, force(body, &drift));
        let is_early = keywords.intersects(Keyword::STRIKES_FIRST);
        let horizon = Occasion::new(force, is_early).horizon;
        let raise = |this: &mut Self, (trigger, cue), event: &Event, amount| {
            let mut step = |is_early| {
                this.raise(
                    trigger,
                    event,
                    Occasion { origin: Some((place, cue)), ..Occasion::new(amount, is_early) },
                )
            };
            let first = step(is_early);
            if keywords.contains(Keyword::DoubleStrike) { first.hull(step(false)) } else { first }
        };
        let withers = self.bodies[place.0.other() as usize]
            .iter()
            .any(|foe| foe.withers() && foe.early_power() > 0);
        let amount = Span(if withers { 1 } else { force.0.max(1) }, force.1);
        if force.1 > 0 && keywords.contains(Keyword::Lifelink) {
            let payoff = raise(
                self,
                (Trigger::GainsLife, Cue::Lifelink),
                &Event::of_player(place.0, 1),
                Span(1, force.1),
            );
            self.ride(place, Cue::Lifelink, horizon, payoff);
        }
        if force.1 > 0 && unit.attacking {
            let tramples = keywords.contains(Keyword::Trample);
            let amount = if tramples { Span(1, force.1) } else { amount };
            let event = Event { victim: Some(Seat::Defending), ..Event::of(place.0, unit) };
            let mut payoff = raise(self, (Trigger::HitsPlayer, Cue::Hit), &event, amount);
            let rate = if body.has(Keyword::Infect) { per_damage } else { per_damage + per_life };
            if tramples && self.assumptions.favoured == Seat::Defending {
                self.ride(place, Cue::Damage, horizon, rate);
            } else {
                payoff += rate * amount;
            }
            self.ride(place, Cue::Hit, horizon, payoff);
        }
    }

    /// Only so many creatures can die early, so only the largest bonuses count.
    fn limit_legacies(&mut self) {
        let mut legacies = std::mem::take(&mut self.legacies);
        while let Some(&Legacy { heir, death: (seat, _), .. }) = legacies.first() {
            let run: Vec<_> = legacies
                .extract_if(.., |other| (other.heir, other.death.0) == (heir, seat))
                .collect();
            let [power, toughness] = [0, 1].map(|figure| {
                let sum = |run: &[Legacy]| {
                    run.iter()
                        .fold(0, |sum: i32, legacy| sum.saturating_add(legacy.figures[figure]))
                };
                let mut each: Vec<i32> = run.chunk_by(|a, b| a.death == b.death).map(sum).collect();
                each.sort_unstable();
                let largest =
                    each.into_iter().rev().take(self.known.early_deaths[seat as usize] as usize);
                Span(0, largest.fold(0, i32::saturating_add))
            });
            self.change(
                heir,
                Horizon::Fighting..=Horizon::Fighting,
                Drift { power, toughness, ..Drift::default() },
            );
        }
    }

    /// What the abilities that await an event yield.
    pub fn raise(&mut self, trigger: Trigger, event: &Event, occasion: Occasion) -> Payoff {
        let mut sum = Payoff::NOTHING;
        for listener in self.listeners {
            let ability = listener.ability;
            let is_own = event.unit.is_some_and(|unit| unit.id == listener.unit.id);
            let may_hear = || match &ability.watches {
                _ if ability.watches_host => true,
                Some(filter) => {
                    filter.inverted
                        || filter.parts().any(|part| listener.seat.means(part.whose, event.seat))
                }
                None => is_own || event.unit.is_none(),
            };
            if ability.trigger != trigger || listener.unit.spent & listener.bit != 0 || !may_hear()
            {
                continue;
            }
            let event = Event { amount: ability.nth.map_or(1, i32::from), ..*event };
            let source = Source { event, ..listener.source() };
            let concerns = match (&ability.watches, &event.unit) {
                (Some(filter), Some(unit)) if !ability.watches_host => {
                    self.fits(&source, filter, (event.seat, unit), Horizon::End)
                }
                _ => Some(self.scope.concerns(listener, &source, &event)),
            };
            if concerns != Some(false) {
                sum += self.trigger(
                    listener,
                    &source,
                    concerns.is_some() && ability.nth.is_none(),
                    occasion,
                );
            }
        }
        sum
    }

    fn trigger(
        &mut self,
        listener: &Listener<'_>,
        source: &Source,
        is_sure: bool,
        occasion: Occasion,
    ) -> Payoff {
        let (ability, is_own) =
            (listener.ability, source.event.unit.is_some_and(|unit| unit.id == listener.unit.id));
        let amount = if ability.together > 0 { Span(1, WIDE) } else { occasion.amount };
        let occasion = Occasion { amount, ..occasion };
        let holds = self.allows(source, ability.condition.as_ref(), self.moment(source, occasion));
        if holds == Some(false) {
            return Payoff::NOTHING;
        } else if occasion.depth > MAX_DEPTH {
            self.require(false);
            return Payoff::NOTHING;
        }
        self.triggered += 1;
        let Yielding { key, payoff, is_anonymous } = self.appraise(listener, source, occasion);
        if let Some((place, cue)) =
            occasion.origin.filter(|_| self.assumptions.favoured == Seat::Defending)
        {
            if !(is_sure && is_anonymous && matches!(cue, Cue::Death | Cue::Hit)) {
                self.found.conspicuous.push(place);
            }
            self.found.echoes.push((place, cue, fingerprint((key, place.0))));
        }
        let horizon = if occasion.depth > 0 { Horizon::End } else { Horizon::Fighting };
        let is_orphan = !is_own && horizon.outlasts(self.demise(listener.seat, listener.unit));
        if is_orphan && payoff != Payoff::NOTHING {
            self.blame(listener.seat, listener.unit.id);
        }
        let is_sure =
            is_sure && holds.is_some() && !(listener.bit == 0 && horizon.outlasts(self.gifts_end));
        if is_sure
            && is_orphan
            && occasion.depth == 0
            && !ability.once_a_turn
            && ability.together == 0
        {
            for part in [Yield::Points, Yield::Drain] {
                self.forgone += Payoff::of(part, Span::exactly(payoff[part].0.max(0)));
            }
        }
        let payoff = if is_sure && !is_orphan { payoff } else { payoff.perhaps() };
        if payoff == Payoff::NOTHING || !ability.once_a_turn && ability.together == 0 {
            payoff
        } else if ability.once_a_turn || occasion.depth == 0 {
            self.batch(listener, payoff, occasion);
            Payoff::NOTHING
        } else {
            payoff.perhaps()
        }
    }

    /// What a trigger yields as it resolves. Most yield the same for each event, and are weighed once.
    fn appraise(
        &mut self,
        &Listener { unit, ability, .. }: &Listener<'_>,
        source: &Source,
        occasion: Occasion,
    ) -> Yielding {
        let Event { seat, victim, unit: doer, .. } = source.event;
        let key = (
            unit.id,
            std::ptr::from_ref(ability),
            victim.unwrap_or(seat),
            doer.is_some_and(|doer| doer.id == unit.id),
        );
        if let Some(&known) = self.yieldings.iter().find(|known| known.key == key) {
            return known;
        }
        let is_anonymous = ability.condition.is_none()
            && !ability.any_amount(|amount| !amount.is_fixed())
            && !ability.any_effect(|_, effect| {
                matches!(effect, Effect::If(..)) || *effect.subject() == Subject::That
            });
        let before = (self.triggered, self.touches);
        let yielding =
            Yielding { key, payoff: self.weigh_ability(source, ability, occasion), is_anonymous };
        self.yieldings
            .extend((is_anonymous && before == (self.triggered, self.touches)).then_some(yielding));
        yielding
    }

    /// One trigger stands for many events, so it is charged to none of them.
    fn batch(
        &mut self,
        &Listener { unit, ability, .. }: &Listener<'_>,
        payoff: Payoff,
        occasion: Occasion,
    ) {
        let steps = if ability.once_a_turn || !self.has_prelude() { 1 } else { 2 };
        let key = (unit.id, std::ptr::from_ref(ability));
        let index = self.batches.iter().position(|batch| batch.key == key).unwrap_or_else(|| {
            let sure = Windfall { points: WIDE, cues: Vec::new() };
            self.batches.push(Batch { key, payoff: Payoff::NOTHING, horizon: Horizon::End, sure });
            self.batches.len() - 1
        });
        let (batch, least) = (&mut self.batches[index], payoff[Yield::Points].0);
        (batch.payoff, batch.horizon) =
            (batch.payoff.hull(payoff * Span(0, steps)), batch.horizon.min(occasion.horizon));
        if let Some(origin @ ((Seat::Active, _), _)) = occasion.origin
            && (least > 0 && ability.together <= 1 && occasion.depth == 0 && !self.known.exiles)
        {
            batch.sure.points = batch.sure.points.min(least);
            batch.sure.cues.push(origin);
        }
    }

    /// The moment at which a trigger resolves.
    pub fn moment(&self, source: &Source, occasion: Occasion) -> Moment {
        let has_died = |unit: &Unit| {
            self.place(source.event.seat, unit.id)
                .is_some_and(|place| occasion.origin == Some((place, Cue::Death)))
        };
        let deceased = source.event.unit.filter(has_died).map(|unit| unit.id);
        Moment { horizon: Horizon::End, that_much: occasion.amount, survivor: None, deceased }
    }
}
