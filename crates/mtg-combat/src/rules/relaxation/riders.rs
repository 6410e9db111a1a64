//! What triggers add to the fights: first into the model, as far as it can hold them.

use super::forecast::{Horizon, Place};
use super::interval::{Payoff, Span, Yield};
use super::scenario::Demands;
use super::{Compiler, Demise, WIDE};
use crate::rules::game::Seat;
use crate::rules::{AttackerId, BlockerId, Body, Keyword, Load, Model, Scoring, Stakes};

/// The event of a creature that a rider awaits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    Death,
    /// Its death in the first-strike step, while every watcher is still there.
    EarlyDeath,
    /// It blocks, or becomes blocked.
    Fight,
    /// Each creature that blocks it.
    Blocker,
    /// Each step in which its lifelink works.
    Lifelink,
    /// Each step in which it damages the player.
    Hit,
    /// Each point of that damage.
    Damage,
}

/// What an event of one creature yields.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rider {
    pub place: Place,
    pub cue: Cue,
    pub horizon: Horizon,
    pub payoff: Payoff,
}

/// What a relaxation knows beyond its model.
#[derive(Debug, Default)]
pub(super) struct Remainder {
    pub riders: Vec<Rider>,
    /// The points that the model is taken to get from them, whatever the block.
    pub slack: i64,
    /// The life that the model lets the defender get from them in time for the regular damage, or lose.
    pub healing: i32,
    /// A model whose score is the life that a fight costs the defender, sure drains included.
    pub drains: Option<Box<Model>>,
    /// The most of that which the defender survives.
    pub drain_capacity: i32,
    pub backfire: Option<i32>,
    pub backfires_early: bool,
    pub demands: Demands,
    pub eager: Vec<Place>,
    pub conspicuous: Vec<Place>,
    pub echoes: Vec<(Place, Cue, u64)>,
}

impl Cue {
    /// How often it can happen to a creature that faces so many.
    pub fn most(self, body: &Body, foes: usize) -> i32 {
        let strikes = 1 + i32::from(body.has(Keyword::DoubleStrike) || body.leeway[0] == WIDE);
        match self {
            Self::Death | Self::EarlyDeath | Self::Fight => 1,
            Self::Blocker => foes as i32,
            Self::Lifelink | Self::Hit => strikes,
            Self::Damage => strikes * body.power.max(0) + body.leeway[0],
        }
    }
}

impl Compiler<'_> {
    fn most(&self, &Rider { place: (seat, position), cue, .. }: &Rider) -> Span {
        Span(0, cue.most(&self.bodies[seat as usize][position], self.bodies[1].len()))
    }

    /// The points that the favoured player hopes for.
    fn hope(&mut self, payoff: Payoff) -> i32 {
        let points = (payoff
            + Payoff::worth(Seat::Active, self.stakes.scoring.poison, payoff[Yield::Poison]))
            [Yield::Points];
        self.is_exact &= points.is_exact();
        self.is_sound &= !payoff.is_unbounded() && points.end(true).max(-points.end(false)) < WIDE;
        points.end(self.favours(Seat::Active))
    }

    /// Makes the points of a death part of a value, and those of a hit a bounty. The fast solver
    /// needs both to be at least 0, so what is less stays with a rider.
    pub(super) fn absorb_riders(&mut self) {
        let is_for_attacker = self.favours(Seat::Active);
        for mut rider in std::mem::take(&mut self.forecast.riders) {
            let (seat, position) = rider.place;
            if rider.cue == Cue::Death && self.forecast.prognosis[rider.place].doom != Demise::Never
            {
                self.forecast.loosen(rider.payoff, rider.horizon);
                continue;
            } else if rider.cue == Cue::Death {
                let points = self.hope(rider.payoff);
                self.bodies[seat as usize][position].value +=
                    if seat == Seat::Active { -points } else { points };
                rider.payoff[Yield::Points] = Span::ZERO;
                // Its points are in the value, but it can still end the game.
                let poison = std::mem::take(&mut rider.payoff[Yield::Poison]);
                self.forecast.loose[Yield::Poison].1 += poison.1;
            } else if rider.cue == Cue::Hit && !self.bodies[0][position].spares_player {
                let poison = std::mem::take(&mut rider.payoff[Yield::Poison]);
                let points = self.hope(rider.payoff);
                let body = &mut self.bodies[0][position];
                (body.toxic, body.bounty) =
                    (body.toxic + poison.end(is_for_attacker), points.max(0));
                rider.payoff[Yield::Points] = Span::exactly(points.min(0));
                self.is_exact &= poison.is_exact();
            }
            self.forecast.riders.extend((rider.payoff != Payoff::NOTHING).then_some(rider));
        }
        for seat in Seat::BOTH {
            for (position, body) in
                self.bodies[seat as usize].iter_mut().enumerate().filter(|(_, body)| body.value < 0)
            {
                let (place, horizon) = ((seat, position), Horizon::End);
                let payoff =
                    Payoff::worth(seat, (-std::mem::take(&mut body.value)).into(), Span::ONE);
                let prospect = self.forecast.prognosis.prospects[seat as usize].get(position);
                let is_own = |rider: &&mut Rider| (rider.place, rider.cue) == (place, Cue::Death);
                if prospect.is_some_and(|prospect| prospect.doom != Demise::Never) {
                    self.forecast.loosen(payoff, horizon);
                } else if let Some(rider) = self.forecast.riders.iter_mut().find(is_own) {
                    rider.payoff += payoff;
                } else {
                    self.forecast.riders.push(Rider { place, cue: Cue::Death, horizon, payoff });
                }
            }
        }
    }

    /// The fight of a lure is no skirmish, so its riders come loose.
    pub(super) fn loosen_riders(&mut self, attacker: AttackerId, gang: &[BlockerId]) {
        for rider in std::mem::take(&mut self.forecast.riders) {
            let (seat, position) = rider.place;
            if if seat == Seat::Active {
                position == attacker.0
            } else {
                gang.contains(&BlockerId(position))
            } {
                self.forecast.loosen(rider.payoff * self.most(&rider), rider.horizon);
            } else {
                self.forecast.riders.push(rider);
            }
        }
    }

    /// Allows in the model for what the riders still hold, and says whether they may cost the
    /// attacker life.
    pub(super) fn remainder(&mut self) -> (Remainder, bool) {
        let mut riders = std::mem::take(&mut self.forecast.riders);
        let mut remainder = Remainder {
            drain_capacity: self.stakes.survivable.0[Load::LIFE],
            demands: self.demands(),
            conspicuous: std::mem::take(&mut self.forecast.conspicuous),
            echoes: std::mem::take(&mut self.forecast.echoes),
            eager: std::mem::take(&mut self.forecast.eager),
            ..Remainder::default()
        };
        remainder.slack = -remainder.demands.prizes();
        self.base -= remainder.slack;
        if riders.is_empty() && self.forecast.loose == Payoff::NOTHING {
            return (remainder, false);
        }
        let (loose, loose_early) = (self.forecast.loose, self.forecast.loose_early);
        let bound =
            riders.iter().fold(Payoff::NOTHING, |sum, rider| sum + rider.payoff * self.most(rider));
        self.base += i64::from(self.hope(loose));
        remainder.slack += i64::from(self.hope(bound));
        let most = |part| (loose + bound)[part].end(true);
        let healing = self.early(&riders, Yield::Healing);
        let (life, is_for_attacker) =
            (self.scope.state[Seat::Active].life, self.favours(Seat::Active));
        if most(Yield::Backlash) >= life {
            self.is_exact = false;
            remainder.backfire =
                (!is_for_attacker).then_some(life - loose[Yield::Backlash].end(true));
            remainder.backfires_early = self.early(&riders, Yield::Backlash)
                + loose_early[Yield::Backlash].end(true)
                >= life;
        }
        let attackers = self.bodies[0].iter().filter(|body| body.can_attack());
        let damage: i64 =
            attackers.map(|body| i64::from(body.early_power() + body.late_power())).sum();
        let shift = if is_for_attacker {
            -most(Yield::Drain)
        } else {
            healing + loose_early[Yield::Healing].end(true)
        };
        // A lure's blockers may have lifelink that comes too late for a first strike.
        let capacity = remainder.drain_capacity.min(self.stakes.survivable.0[Load::EARLY_LIFE]);
        let is_close = damage + i64::from(most(Yield::Drain)) > i64::from(capacity);
        let moves_life = most(Yield::Drain) + healing + loose_early[Yield::Healing].1 > 0;
        self.is_exact &= most(Yield::Poison) == 0 && !(is_close && moves_life);
        let survivable = &mut self.stakes.survivable.0;
        (survivable[Load::LIFE], survivable[Load::EARLY_LIFE]) =
            (survivable[Load::LIFE] + shift, survivable[Load::EARLY_LIFE] + shift);
        survivable[Load::POISON] -= if is_for_attacker { most(Yield::Poison) } else { 0 };
        if is_for_attacker {
            remainder.healing = shift;
            remainder.drain_capacity = survivable[Load::LIFE].min(survivable[Load::EARLY_LIFE])
                - shift
                - loose[Yield::Drain].end(true);
            // A drain on blocking comes before a first strike's lifelink could make up for it.
            let has_early_gains = self.bodies[1]
                .iter()
                .any(|body| body.has(Keyword::Lifelink) && body.early_power() > 0);
            let is_prompt = |rider: &Rider| {
                matches!(rider.cue, Cue::Fight | Cue::Blocker) && rider.payoff[Yield::Drain].1 > 0
            };
            self.is_sound &= !has_early_gains
                || !riders.iter().any(is_prompt) && loose_early[Yield::Drain].1 == 0;
        } else {
            remainder.healing = healing;
            remainder.drain_capacity += loose[Yield::Healing].end(true);
            remainder.drains = is_close.then(|| self.drains(&mut riders)).flatten().map(Box::new);
        }
        (Remainder { riders, ..remainder }, most(Yield::Backlash) > 0)
    }

    /// The most that the riders may yield before the regular damage.
    fn early(&self, riders: &[Rider], part: Yield) -> i32 {
        let (mut others, mut deaths, mut largest) = (Span::ZERO, [Span::ZERO; 2], [0; 2]);
        for rider in riders.iter().filter(|rider| rider.horizon == Horizon::Fighting) {
            let (seat, amount) = (rider.place.0 as usize, rider.payoff[part]);
            if rider.cue == Cue::Death {
                (deaths[seat], largest[seat]) =
                    (deaths[seat] + amount, largest[seat].max(amount.end(true)));
            } else {
                others = others + amount * self.most(rider);
            }
        }
        let of = |seat: usize| {
            deaths[seat]
                .end(true)
                .min(largest[seat].saturating_mul(self.forecast.prognosis.early_deaths[seat]))
        };
        others.end(true) + of(0) + of(1)
    }

    /// Moves the sure drains of kills and hits, which the attacker can aim for, into a model.
    fn drains(&self, riders: &mut [Rider]) -> Option<Model> {
        let is_aimed_for = |rider: &&mut Rider| {
            let spares =
                rider.place.0 == Seat::Active && self.bodies[0][rider.place.1].spares_player;
            matches!((rider.place.0, rider.cue), (Seat::Defending, Cue::Death) | (_, Cue::Hit))
                && rider.payoff[Yield::Drain].0 > 0
                && !spares
        };
        let mut drains = riders.iter_mut().filter(is_aimed_for).peekable();
        drains.peek()?;
        let mut bodies = self.bodies.clone();
        bodies
            .iter_mut()
            .flatten()
            .for_each(|body| (body.value, body.bounty, body.ransom) = (0, 0, 0));
        for Rider { place: (seat, position), payoff, .. } in drains {
            let body = &mut bodies[*seat as usize][*position];
            *(if *seat == Seat::Active { &mut body.bounty } else { &mut body.value }) +=
                std::mem::take(&mut payoff[Yield::Drain].0).min(WIDE);
        }
        let scoring = Scoring { creature: 1, life: 1, ..Scoring::NOTHING };
        Model::of_bodies(&bodies, &[], Stakes { scoring, ..self.stakes })
    }
}
