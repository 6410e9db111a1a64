//! How static abilities may end, begin or change in the middle of a combat.

use super::forecast::{Drift, Forecaster, Horizon};
use super::interval::Span;
use super::queries::Moment;
use super::{AFTER_BLOCKS, Demise};
use crate::rules::game::{Listener, Seat, Source, Unit};
use crate::rules::{Effect, Keyword, Set, Subject, Trigger};

/// How a static ability stands to one subject.
#[derive(Clone, Copy)]
struct Hold {
    now: bool,
    is_steady: bool,
}

impl Forecaster<'_> {
    pub fn weigh_statics(&mut self) {
        for listener in
            self.listeners.iter().filter(|listener| listener.ability.trigger == Trigger::Static)
        {
            let (source, changes) = (listener.source(), self.changes);
            for horizon in Horizon::BOTH {
                self.weigh_static(listener, &source, horizon);
            }
            let is_lord =
                listener.ability.effects.iter().any(|effect| *effect.subject() != Subject::This);
            if self.changes > changes && is_lord {
                self.blame(listener.seat, listener.unit.id);
            }
        }
    }

    fn weigh_static(&mut self, listener: &Listener<'_>, source: &Source, horizon: Horizon) {
        let (scope, condition) = (self.scope, listener.ability.condition.as_ref());
        let moment = Moment {
            horizon,
            that_much: Span::ZERO,
            survivor: Some(source.unit.id),
            deceased: None,
        };
        let holds = self.allows(source, condition, moment);
        if holds == Some(false) {
            return;
        }
        let own = Hold { now: scope.allows(source, condition), is_steady: holds.is_some() };
        let may_end = horizon.outlasts(self.demise(listener.seat, listener.unit));
        let end = if horizon == Horizon::Fighting { Demise::Early } else { Demise::Late };
        for effect in &listener.ability.effects {
            let amounts = effect.amounts().map(|amount| {
                amount.map(|amount| {
                    (scope.measure(source, amount), self.span(source, amount, moment))
                })
            });
            if let Effect::NoLifeGain(who) = effect {
                for mark in
                    scope.marks(source, who).into_iter().filter(|_| may_end || !own.is_steady)
                {
                    let change = &mut self.found.life_gain_changes[mark.seat() as usize];
                    *change = end.max(*change);
                    self.changes += 1;
                }
                continue;
            }
            let is_constant = amounts.iter().flatten().all(|(_, span)| span.is_exact());
            if own.is_steady
                && !may_end
                && is_constant
                && !matches!(effect.subject(), Subject::Creatures(filter) if filter.is_changeable())
            {
                continue;
            }
            let weigh = |this: &mut Self, (seat, unit): (Seat, &Unit), fit: Hold| {
                let stays =
                    !may_end || unit.id == source.unit.id || source.unit.host == Some(unit.id);
                let hold = Hold {
                    now: own.now && fit.now,
                    is_steady: own.is_steady && fit.is_steady && stays,
                };
                match effect {
                    Effect::Bestow(_, given)
                        if !hold.is_steady && AFTER_BLOCKS.contains(given.trigger) =>
                    {
                        this.require(hold.now);
                        this.gifts_end = this.gifts_end.max(end);
                    }
                    _ => this.weigh_change(effect, amounts, (seat, unit), hold, horizon),
                }
            };
            match effect.subject() {
                Subject::Creatures(filter) => {
                    for seat in Seat::BOTH {
                        for unit in &scope.state[seat].creatures {
                            match self.fits(source, filter, (seat, unit), horizon) {
                                Some(false) => {}
                                Some(true) => {
                                    weigh(self, (seat, unit), Hold { now: true, is_steady: true });
                                }
                                None => {
                                    let now = scope.fits(source, filter, seat, unit);
                                    weigh(self, (seat, unit), Hold { now, is_steady: false });
                                }
                            }
                        }
                    }
                }
                subject => {
                    for affected in scope.affected(source, subject) {
                        weigh(self, affected, Hold { now: true, is_steady: true });
                    }
                }
            }
        }
    }

    /// `amounts` has what each number of the effect is now, and what it may come to.
    fn weigh_change(
        &mut self,
        effect: &Effect,
        amounts: [Option<(i32, Span)>; 2],
        (seat, unit): (Seat, &Unit),
        hold: Hold,
        horizon: Horizon,
    ) {
        let is_constant = amounts.iter().flatten().all(|(_, span)| span.is_exact());
        let Some(place) = self.place(seat, unit.id).filter(|_| !hold.is_steady || !is_constant)
        else {
            return;
        };
        let (printed, mut drift) = (self.ledger.pool.printed(unit.id), Drift::default());
        match *effect {
            Effect::Grant(_, keyword) if hold.now => {
                drift.lost = Set::from(keyword) - (printed.keywords - unit.removed) - unit.granted;
            }
            Effect::Remove(_, keyword) if !hold.now => drift.lost = keyword.into(),
            Effect::Grant(_, keyword) | Effect::Remove(_, keyword) => drift.gained = keyword.into(),
            Effect::Pump(..) | Effect::Base(..) | Effect::Define(..) => {
                // With no rival for the base figures, setting them is a bonus on the printed ones.
                let is_bonus = matches!(effect, Effect::Pump(..));
                let is_base = |other: &Effect| matches!(other, Effect::Base(..));
                let rivals = |other: &Effect| {
                    !std::ptr::eq(other, effect)
                        && (is_base(other)
                            || is_base(effect) && matches!(other, Effect::Define(..)))
                };
                let statics = self.scope.listeners(Trigger::Static);
                self.require(
                    is_bonus
                        || !statics.iter().any(|other| other.ability.effects.iter().any(rivals)),
                );
                let without = if is_bonus { [0, 0] } else { [printed.power, printed.toughness] };
                [drift.power, drift.toughness] = std::array::from_fn(|figure| {
                    amounts[figure].map_or(Span::ZERO, |(now, span)| {
                        let span = if hold.is_steady {
                            span
                        } else {
                            span.hull(Span::exactly(without[figure]))
                        };
                        span - if hold.now { now } else { without[figure] }
                    })
                });
            }
            _ => {}
        }
        self.found.prognosis.prospects[seat as usize][place.1].is_propped |=
            drift.toughness.1 > 0 || drift.gained.contains(Keyword::Indestructible);
        self.change(place, horizon..=horizon, drift);
    }
}
