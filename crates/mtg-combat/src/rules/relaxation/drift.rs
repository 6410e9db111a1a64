//! Changes to a creature's figures that may come in the middle of a combat.

use super::{Compiler, Demise, WIDE};
use crate::rules::game::{Id, Listener, Mark, Seat, Source};
use crate::rules::{Amount, Condition, Effect, Keyword, Set, Subject, Trigger, Whose};

/// The most creatures that a count is taken to gain in one combat.
const MOST_NEW: i32 = 8;

/// A change that may come to a creature.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drift {
    pub seat: Seat,
    pub id: Id,
    pub power: i32,
    pub toughness: i32,
    pub gained: Set<Keyword>,
    pub lost: Set<Keyword>,
    /// It may come before the last damage is dealt.
    pub is_early: bool,
}

impl Drift {
    /// What an effect adds to a creature, given its amounts.
    pub fn of(effect: &Effect, [power, toughness]: [i32; 2], seat: Seat, id: Id) -> Self {
        let none = Self {
            seat,
            id,
            power: 0,
            toughness: 0,
            gained: Set::EMPTY,
            lost: Set::EMPTY,
            is_early: true,
        };
        match *effect {
            Effect::Pump(..) => Self { power, toughness, ..none },
            Effect::Counters(..) => Self { power, toughness: power, ..none },
            Effect::Grant(_, keyword) => Self { gained: keyword.into(), ..none },
            Effect::Remove(_, keyword) => Self { lost: keyword.into(), ..none },
            _ => none,
        }
    }

    fn undone(self) -> Self {
        Self {
            power: -self.power,
            toughness: -self.toughness,
            gained: self.lost,
            lost: self.gained,
            ..self
        }
    }
}

/// How a static ability may change during the combat.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Frailty {
    /// The earliest that it may weaken or end.
    falls: Demise,
    /// It may also begin or grow.
    may_rise: bool,
}

impl Compiler<'_> {
    /// Notes the drifts by which static abilities may end, begin or change.
    pub(super) fn weigh_statics(&mut self) {
        let scope = self.scope;
        for listener in self
            .listeners
            .clone()
            .iter()
            .filter(|listener| listener.ability.trigger == Trigger::Static)
        {
            let source = listener.source();
            let (holds, frailty) = (
                scope.allows(&source, listener.ability.condition.as_ref()),
                self.frailty(listener, &source),
            );
            let own_end = self.demise(listener.seat, listener.unit.id);
            for effect in &listener.ability.effects {
                if let (Effect::NoLifeGain(who), true) = (effect, holds || frailty.may_rise) {
                    self.stop_life_gain(
                        &source,
                        who,
                        holds && own_end.max(frailty.falls) != Demise::Early,
                    );
                } else if own_end != Demise::Never
                    || frailty.falls != Demise::Never
                    || frailty.may_rise
                {
                    self.weigh_static(&source, effect, holds, frailty, own_end);
                }
            }
        }
        // A keyword that comes or goes may change what another ability applies to.
        let moving =
            self.drifts.iter().fold(Set::EMPTY, |all, drift| all | drift.gained | drift.lost);
        let is_moved = |_, effect: &Effect| matches!(effect.subject(), Subject::Creatures(filter) if filter.with.or(filter.without).is_some_and(|keyword| moving.contains(keyword)));
        self.is_sound &= moving.is_empty()
            || !self.listeners.iter().any(|listener| {
                listener.ability.trigger == Trigger::Static && listener.ability.any_effect(is_moved)
            });
    }

    fn weigh_static(
        &mut self,
        source: &Source,
        effect: &Effect,
        holds: bool,
        frailty: Frailty,
        own_end: Demise,
    ) {
        let scope = self.scope;
        let now = effect.amounts().map(|amount| {
            amount.map_or(0, |amount| scope.measure(source, amount).clamp(-WIDE, WIDE))
        });
        for (seat, unit) in scope.affected(source, effect.subject()) {
            let falls =
                if unit.id == source.unit.id { frailty.falls } else { frailty.falls.max(own_end) };
            let printed = self.ledger.pool.printed(unit.id);
            let mut drift = Drift::of(effect, now, seat, unit.id);
            drift.gained = drift.gained - printed.keywords - unit.granted;
            match effect {
                // With no rival for the base figures, their end is the end of a bonus.
                Effect::Base(_, power, toughness)
                    if !frailty.may_rise && self.sets_base_alone() =>
                {
                    drift.power = power.as_ref().map_or(0, |_| now[0] - printed.power);
                    drift.toughness = toughness.as_ref().map_or(0, |_| now[1] - printed.toughness);
                }
                Effect::Base(..) | Effect::Define(..)
                    if falls != Demise::Never || frailty.may_rise =>
                {
                    self.is_sound = false;
                }
                Effect::Bestow(_, given)
                    if falls == Demise::Early && super::AFTER_BLOCKS.contains(given.trigger) =>
                {
                    self.is_sound = false;
                }
                _ => {}
            }
            if holds
                && falls != Demise::Never
                && self.add_drift(Drift { is_early: falls == Demise::Early, ..drift.undone() })
                && own_end != Demise::Never
                && unit.id != source.unit.id
            {
                self.blame(source.seat, source.unit.id);
            }
            if frailty.may_rise {
                let most = effect.amounts().map(|amount| match amount {
                    Some(&Amount::Fixed(amount)) if !holds => amount.into(),
                    None | Some(Amount::Fixed(_)) => 0,
                    Some(amount) => {
                        if amount.is_negative() {
                            -WIDE
                        } else if let Amount::PerCreature(each, _) = amount {
                            MOST_NEW * i32::from(*each)
                        } else {
                            WIDE
                        }
                    }
                });
                self.add_drift(Drift {
                    is_early: self.has_early_step(),
                    ..Drift::of(effect, most, seat, unit.id)
                });
            }
        }
    }

    fn sets_base_alone(&self) -> bool {
        let effects = self.listeners.iter().flat_map(|listener| &listener.ability.effects);
        effects.filter(|effect| matches!(effect, Effect::Base(..) | Effect::Define(..))).count()
            == 1
    }

    pub(super) fn has_early_step(&self) -> bool {
        self.bodies.iter().flatten().any(|body| body.keywords.intersects(Keyword::STRIKES_FIRST))
    }

    /// Keeps the part of a drift that could matter, and says whether there is one.
    pub(super) fn add_drift(&mut self, mut drift: Drift) -> bool {
        let Some(position) = self.scope.state[drift.seat].position(drift.id) else { return false };
        let (unit, is_mortal) = (
            &self.scope.state[drift.seat].creatures[position],
            self.demises[drift.seat as usize][position] != Demise::Never,
        );
        if !drift.is_early {
            // After the last damage, only what may then kill it counts.
            drift = Drift {
                power: 0,
                toughness: drift.toughness.min(0),
                gained: Set::EMPTY,
                lost: drift.lost & Keyword::Indestructible,
                ..drift
            };
        }
        let is_spared = self.assumptions.scenario.iter().any(|&(id, _)| id == drift.id);
        let fights = unit.attacking || drift.seat == Seat::Defending && !unit.tapped;
        let has_figures = drift.power != 0 && fights
            || drift.toughness != 0
                && (is_mortal || is_spared || unit.has(Keyword::DamageByToughness));
        let matters = has_figures
            || (drift.gained | drift.lost).intersects(Keyword::OF_DAMAGE) && (fights || is_mortal);
        self.drifts.extend(matters.then_some(drift));
        matters
    }

    fn frailty(&self, listener: &Listener<'_>, source: &Source) -> Frailty {
        let (scope, ability) = (self.scope, listener.ability);
        let anytime = if self.has_early_step() { Demise::Early } else { Demise::Late };
        let makes_tokens = || {
            self.listeners
                .iter()
                .any(|other| other.ability.any_effect(|_, effect| effect.token().is_some()))
        };
        let mut frailty = Frailty { falls: Demise::Never, may_rise: false };
        ability.any_amount(|amount| {
            match amount {
                Amount::Fixed(_) | Amount::PerLand(..) => {}
                Amount::PerCreature(_, filter) => {
                    scope.each_matching(source, filter, |mark| match mark {
                        Mark::Permanent(seat, id) if id != source.unit.id => {
                            frailty.falls = frailty.falls.max(self.demise(seat, id));
                        }
                        _ => {}
                    });
                    frailty.may_rise |= makes_tokens();
                }
                Amount::Life(Whose::Yours) if !self.may_change_life(source.seat) => {}
                Amount::InGraveyard(_) | Amount::ThisTurn(..) => frailty.may_rise = true,
                _ => frailty = Frailty { falls: anytime, may_rise: true },
            }
            false
        });
        let minds = |test: fn(&Condition) -> bool| {
            ability
                .condition
                .as_ref()
                .is_some_and(|condition| condition.any_part(&mut |part| test(part)))
        };
        if minds(
            |part| matches!(part, Condition::Is(_, filter) if filter.minds_history() || filter.minds_figures()),
        ) && self.listeners.iter().any(|other| other.ability.trigger != Trigger::Static)
        {
            frailty.may_rise = true;
        }
        if minds(|part| matches!(part, Condition::Not(_)))
            && (frailty.may_rise || frailty.falls != Demise::Never)
        {
            frailty = Frailty { falls: anytime, may_rise: true };
        }
        frailty
    }

    fn may_change_life(&self, seat: Seat) -> bool {
        seat == Seat::Defending
            || self.bodies[0].iter().any(|body| body.has(Keyword::Lifelink))
            || self.listeners.iter().any(|listener| listener.ability.trigger != Trigger::Static)
    }

    fn stop_life_gain(&mut self, source: &Source, who: &Subject, is_sure: bool) {
        for seat in self.scope.marks(source, who).into_iter().map(Mark::seat) {
            let is_favoured = self.favours(seat);
            for body in
                self.bodies[seat as usize].iter_mut().filter(|body| body.has(Keyword::Lifelink))
            {
                self.is_exact &= is_sure;
                body.leeway = if is_sure { body.leeway } else { WIDE };
                if is_sure || !is_favoured {
                    body.keywords.remove(Keyword::Lifelink);
                }
            }
        }
    }

    /// Lets each drift happen if it helps the favoured player, and notes the doubt either way.
    pub(super) fn apply_drifts(&mut self) {
        for drift in std::mem::take(&mut self.drifts) {
            let (seat, is_favoured) = (drift.seat, self.favours(drift.seat));
            let Some(position) = self.scope.state[seat].position(drift.id) else { continue };
            let body = &mut self.bodies[seat as usize][position];
            let helpful = |change: i32| if is_favoured { change.max(0) } else { change.min(0) };
            let (gained, lost) =
                (drift.gained & Keyword::OF_DAMAGE, drift.lost & Keyword::OF_DAMAGE);
            self.is_exact = false;
            self.is_sound &= !(gained | lost).intersects(Keyword::COMPILED | Keyword::WITHERS);
            let doubt = if (gained | lost).is_empty() {
                2 * drift.power.abs() + drift.toughness.abs()
            } else {
                WIDE
            };
            body.leeway = (body.leeway + doubt).min(WIDE);
            body.power = (body.power + helpful(drift.power)).clamp(-WIDE, WIDE);
            body.toughness = (body.toughness + helpful(drift.toughness)).min(WIDE);
            body.keywords = if is_favoured { body.keywords | gained } else { body.keywords - lost };
            if body.toughness <= body.damage
                && !(body.has(Keyword::Indestructible) && body.toughness > 0)
            {
                // It may die without a fight.
                body.toughness = body.damage + 1;
                let value = i64::from(std::mem::take(&mut body.value).max(0));
                self.base += if seat == Seat::Active { -value } else { value };
                self.is_sound &= !drift.is_early;
            }
        }
    }
}
