//! Settling the doubts about figures and keywords for the favoured player.
//!
//! It rests on monotony: once no creature has a negative value, a stronger creature is never worse
//! for its player. Lifelink breaks that in a few ways, and is then made a rider.

use super::forecast::{Drift, Horizon, Place, force};
use super::interval::{Payoff, Span, Yield};
use super::riders::{Cue, Rider};
use super::{Compiler, Demise, WIDE};
use crate::rules::game::{Listener, Seat};
use crate::rules::{Effect, Keyword};

impl Compiler<'_> {
    pub(super) fn settle_figures(&mut self, listeners: &[Listener<'_>]) {
        self.is_sound &= !self.forecast.is_unsound;
        self.is_exact &= !self.forecast.is_guess;
        let places = |seat: Seat| {
            (0..self.bodies[seat as usize].len()).map(move |position| (seat, position))
        };
        let drifts: Vec<_> = Seat::BOTH
            .into_iter()
            .flat_map(places)
            .filter_map(|place| Some((place, self.drift(place)?)))
            .collect();
        let mut detached = Vec::new();
        if !drifts.is_empty() {
            self.is_exact = false;
            detached = self.detach_lifelink(&drifts);
            drifts.into_iter().for_each(|(place, drift)| self.apply(place, drift));
        }
        let stops_gains = |listener: &Listener<'_>| {
            listener.ability.effects.iter().any(|effect| matches!(effect, Effect::NoLifeGain(_)))
        };
        for seat in Seat::BOTH.into_iter().filter(|_| listeners.iter().any(stops_gains)) {
            let is_steady = self.forecast.life_gain_changes[seat as usize] != Demise::Early;
            let can_gain =
                if is_steady { self.scope.can_gain_life(seat) } else { self.favours(seat) };
            for body in
                self.bodies[seat as usize].iter_mut().filter(|body| body.has(Keyword::Lifelink))
            {
                self.is_exact &= is_steady;
                body.leeway = if is_steady { body.leeway } else { [WIDE; 2] };
                if !can_gain {
                    body.keywords.remove(Keyword::Lifelink);
                }
            }
        }
        // This comes last, since more doubt must never mean less leeway: a block could then fall
        // between two scenarios.
        detached.into_iter().for_each(|place| self.doubt_lifelink(place));
    }

    /// The changes to a creature, if they can matter.
    fn drift(&self, place: Place) -> Option<Drift> {
        let prospect = &self.forecast.prognosis[place];
        let (drift, body) = (prospect.drift(), &self.bodies[place.0 as usize][place.1]);
        let strikes = || {
            let force = force(body, &drift);
            place.0 == Seat::Active
                && body.can_attack()
                && !(force.is_exact() && drift.keywords().is_empty())
        };
        (drift != Drift::default()
            && (prospect.fights || prospect.doom != Demise::Never || strikes()))
        .then_some(drift)
    }

    /// Lifelink needs something to deal damage to. So a player may gain less life if the foe dies
    /// sooner, and more if it is tougher. Returns the creatures of which that may be so.
    fn detach_lifelink(&mut self, drifts: &[(Place, Drift)]) -> Vec<Place> {
        let drift = |place: Place| {
            drifts.iter().find(|(other, _)| *other == place).map(|&(_, drift)| drift)
        };
        let keywords = |place: Place| {
            self.bodies[place.0 as usize][place.1].keywords
                | drift(place).unwrap_or_default().gained
        };
        let of = |seat: Seat| drifts.iter().filter(move |(place, _)| place.0 == seat);
        let may_vanish =
            |seat| of(seat).any(|&(place, _)| self.forecast.prognosis[place].doom == Demise::Early);
        let may_toughen = |seat| {
            of(seat).any(|(_, drift)| {
                drift.toughness != Span::ZERO || drift.keywords().contains(Keyword::Indestructible)
            })
        };
        let first_blockers = || {
            let blockers = (0..self.bodies[1].len()).map(|position| (Seat::Defending, position));
            blockers.filter(|&place| keywords(place).intersects(Keyword::STRIKES_FIRST))
        };
        let is_in_doubt = |&place: &Place| match place.0 {
            _ if !keywords(place).contains(Keyword::Lifelink)
                || !self.forecast.prognosis[place].fights =>
            {
                false
            }
            seat if may_vanish(seat.other())
                || self.forecast.is_ambushed[seat.other() as usize] =>
            {
                true
            }
            Seat::Active => {
                keywords(place).contains(Keyword::DoubleStrike)
                    && (drift(place).is_some() || may_toughen(Seat::Defending))
            }
            Seat::Defending => {
                let strikes_late = |other: Place| {
                    !keywords(other).contains(Keyword::FirstStrike)
                        || keywords(other).contains(Keyword::DoubleStrike)
                        || drift(other).is_some()
                };
                let is_decisive = |first: Place| {
                    (first != place || keywords(place).contains(Keyword::DoubleStrike))
                        && (drift(first).is_some() || may_toughen(Seat::Active))
                };
                strikes_late(place) && first_blockers().any(is_decisive)
            }
        };
        let places = |seat: Seat| {
            (0..self.bodies[seat as usize].len()).map(move |position| (seat, position))
        };
        let detached: Vec<Place> =
            Seat::BOTH.into_iter().flat_map(places).filter(is_in_doubt).collect();
        for &place @ (seat, position) in &detached {
            let gain =
                force(&self.bodies[seat as usize][position], &drift(place).unwrap_or_default())
                    .perhaps();
            let healing = if seat == Seat::Defending { gain } else { Span::ZERO };
            let payoff = Payoff::worth(seat, self.ledger.life(seat), gain)
                + Payoff::of(Yield::Healing, healing);
            self.forecast.riders.push(Rider {
                place,
                cue: Cue::Lifelink,
                horizon: Horizon::Fighting,
                payoff,
            });
        }
        detached
    }

    fn doubt_lifelink(&mut self, (seat, position): Place) {
        let body = &mut self.bodies[seat as usize][position];
        body.keywords.remove(Keyword::Lifelink);
    }

    /// Lets the changes happen that help the favoured player, and notes the doubt either way.
    fn apply(&mut self, place @ (seat, position): Place, drift: Drift) {
        let (is_favoured, doom) = (self.favours(seat), self.forecast.prognosis[place].doom);
        self.is_sound &= !drift.keywords().intersects(Keyword::COMPILED | Keyword::WITHERS);
        // What may be gone before it absorbs anything had better not block at all.
        self.is_sound &= (seat, is_favoured, doom) != (Seat::Defending, false, Demise::Early)
            || !self.has_requirements();
        let body = &mut self.bodies[seat as usize][position];
        let may_fail = body.has(Keyword::Deathtouch)
            && (force(body, &drift).0 == 0) != (force(body, &drift).1 == 0);
        let (force, unchanged) = (force(body, &drift), body.toughness);
        let strikes = 1 + i32::from(body.has(Keyword::DoubleStrike));
        let toughness = drift.toughness.end(true) - drift.toughness.end(false).max(-body.toughness);
        body.leeway = match drift.keywords().is_empty() && doom != Demise::Early && !may_fail {
            true => [strikes * (force.1 - force.0), toughness].map(|doubt| doubt.min(WIDE)),
            false => [WIDE; 2],
        };
        body.power = (body.power + drift.power.end(is_favoured)).clamp(-WIDE, WIDE);
        body.toughness = (body.toughness + drift.toughness.end(is_favoured)).min(WIDE);
        body.keywords =
            if is_favoured { body.keywords | drift.gained } else { body.keywords - drift.lost };
        if !is_favoured && doom != Demise::Never {
            // It may die without a fight.
            self.is_sound &= !body.has(Keyword::DamageByToughness);
            body.toughness = unchanged.min(body.damage + 1);
            let value = body.value.max(0);
            body.value -= value;
            self.base += i64::from(if seat == Seat::Active { -value } else { value });
            if doom == Demise::Early {
                body.power = 0;
                body.keywords.extend((seat == Seat::Defending).then_some(Keyword::CantBlock));
            }
        }
    }
}
