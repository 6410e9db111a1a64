//! What filters, amounts and conditions may come to. `None` is a truth that may change.

use super::forecast::{Drift, Forecaster, Horizon, force};
use super::interval::Span;
use super::triggers::BLOCKING;
use super::{Demise, WIDE};
use crate::rules::game::{Id, Mark, Seat, Source, Unit};
use crate::rules::{Amount, Body, Condition, Effect, Filter, Keyword, Subject, Trigger};

/// The moment for which a question is asked.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub horizon: Horizon,
    /// The amount of the event.
    pub that_much: Span,
    /// The answer only matters while this permanent is there.
    pub survivor: Option<Id>,
    /// This creature has just died.
    pub deceased: Option<Id>,
}

impl Forecaster<'_> {
    /// The changes to a creature, unless it is one that has yet to be made.
    fn drift(&mut self, seat: Seat, id: Id, horizon: Horizon) -> Option<Drift> {
        self.is_curious = true;
        let Some(place) = self.place(seat, id) else {
            return self.scope.state[seat].unit(id).map(|_| Drift::default());
        };
        let mut drift = self.known[place].drifts[horizon as usize];
        if self.known[place].fights && self.bodies[seat.other() as usize].iter().any(Body::withers)
        {
            drift.add(Drift {
                power: Span(-WIDE, 0),
                toughness: Span(-WIDE, 0),
                ..Drift::default()
            });
        }
        Some(drift)
    }

    pub fn any_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.listeners.iter().any(|listener| listener.ability.any_effect(|_, effect| test(effect)))
    }

    /// Whether something may happen between now and the last combat damage.
    pub fn has_prelude(&self) -> bool {
        self.listens(BLOCKING)
            || self.bodies.iter().flatten().zip(self.known.prospects.iter().flatten()).any(
                |(body, prospect)| {
                    prospect.doom == Demise::Early
                        || (body.keywords | prospect.drifts[0].gained)
                            .intersects(Keyword::STRIKES_FIRST)
                },
            )
    }

    pub fn fits(
        &mut self,
        source: &Source,
        filter: &Filter,
        (seat, unit): (Seat, &Unit),
        horizon: Horizon,
    ) -> Option<bool> {
        let (scope, is_changeable) = (self.scope, filter.is_changeable());
        for part in
            filter.parts().filter(|part| is_changeable && scope.fits_kind(source, part, seat, unit))
        {
            let keywords = || part.with.into_iter().chain(part.without);
            let minds_figures = part.minds_figures() || part.minds_history();
            if part.damaged || part.blocking && seat == Seat::Defending {
                self.found.eager.extend(self.place(seat, unit.id));
                return None;
            } else if (part.tapped || part.untapped)
                && (self.assumptions.optional.contains(&unit.id)
                    || self
                        .any_effect(|effect| matches!(effect, Effect::Tap(_) | Effect::Untap(_))))
            {
                return None;
            } else if minds_figures || keywords().next().is_some() {
                let drift = self.drift(seat, unit.id, horizon)?;
                if minds_figures && (drift.power, drift.toughness) != Default::default()
                    || keywords().any(|keyword| drift.keywords().contains(keyword))
                {
                    return None;
                }
            }
        }
        Some(self.scope.fits(source, filter, seat, unit))
    }

    /// By how much the number of such permanents may change.
    fn turnover(&mut self, source: &Source, filter: &Filter, moment: Moment) -> Span {
        let (mut change, scope) = (Span::ZERO, self.scope);
        let minds_attack = filter.parts().any(|part| part.attacking);
        for (seat, unit) in scope.state.units() {
            let is_steady = self.fits(source, filter, (seat, unit), moment.horizon).is_some()
                && !(minds_attack && self.assumptions.optional.contains(&unit.id));
            let may_leave = Some(unit.id) != moment.survivor
                && moment.horizon.outlasts(self.demise(seat, unit));
            let fits = scope.fits(source, filter, seat, unit);
            self.found.conspicuous.extend(self.place(seat, unit.id).filter(|_| fits || !is_steady));
            if fits {
                change.0 -= i32::from(may_leave || !is_steady);
            } else {
                change.1 += i32::from(!is_steady);
            }
        }
        self.is_curious |= self.any_effect(|effect| effect.token().is_some());
        for tokens in self.known.tokens.iter().filter(|tokens| tokens.horizon <= moment.horizon) {
            if self.fits(source, filter, (tokens.seat, &tokens.unit), moment.horizon) != Some(false)
            {
                change = change + Span(0, tokens.most);
            }
        }
        change
    }

    fn life(&self, seat: Seat) -> Span {
        let side = self.bodies[seat as usize].iter().zip(&self.known.prospects[seat as usize]);
        let lifelink = side
            .filter(|(body, prospect)| {
                (body.keywords | prospect.drifts[0].gained).contains(Keyword::Lifelink)
            })
            .fold(0, |sum: i32, (body, prospect)| {
                sum.saturating_add(2 * force(body, &prospect.drifts[0]).1)
            });
        let has_triggers =
            self.listeners.iter().any(|other| other.ability.trigger != Trigger::Static);
        let now = self.scope.state[seat].life;
        Span(
            if seat == Seat::Defending || has_triggers { 1 } else { now },
            now.saturating_add(if self.known.heals[seat as usize] { WIDE } else { lifelink }),
        )
    }

    pub fn span(&mut self, source: &Source, amount: &Amount, moment: Moment) -> Span {
        let scope = self.scope;
        let now = || Span::exactly(scope.measure(source, amount));
        match amount {
            Amount::Fixed(_)
            | Amount::X
            | Amount::PerLand(..)
            | Amount::ManaValue(Subject::This | Subject::That) => now(),
            Amount::ThatMuch => moment.that_much,
            Amount::Times(factor, amount) => {
                self.span(source, amount, moment) * Span::exactly((*factor).into())
            }
            Amount::Plus(parts) => {
                self.span(source, &parts[0], moment) + self.span(source, &parts[1], moment)
            }
            Amount::PerCreature(each, filter) => {
                now() + self.turnover(source, filter, moment) * Span::exactly((*each).into())
            }
            Amount::Power(subject @ (Subject::This | Subject::That))
            | Amount::Toughness(subject @ (Subject::This | Subject::That)) => {
                let Some((seat, unit)) = own_or_doer(source, subject) else { return Span::ZERO };
                // Unless it may die of what comes later, the event finds it as the fight left it.
                let is_prompt = moment.deceased == Some(unit.id)
                    && self
                        .place(seat, unit.id)
                        .is_some_and(|place| !self.known[place].may_linger());
                let horizon = if is_prompt { Horizon::Fighting } else { moment.horizon };
                self.drift(seat, unit.id, horizon).map_or(Span::ANY, |drift| match amount {
                    Amount::Power(_) => (Span::exactly(unit.power) + drift.power).at_least(0),
                    _ => (Span::exactly(unit.toughness) + drift.toughness).at_least(0),
                })
            }
            _ => {
                self.is_curious = true;
                match amount {
                    // Life changes with the damage, in time to save a creature or not.
                    Amount::Life(whose) => source
                        .seat
                        .meaning(*whose)
                        .fold(Span::ZERO, |sum, seat| sum + self.life(seat)),
                    Amount::ThisTurn(..) => now() + Span::ANY,
                    _ if moment.horizon == Horizon::Fighting && !self.has_prelude() => now(),
                    Amount::InGraveyard(_) => now() + Span::ANY,
                    _ => Span::ANY,
                }
            }
        }
    }

    pub fn holds(
        &mut self,
        source: &Source,
        condition: &Condition,
        moment: Moment,
    ) -> Option<bool> {
        match condition {
            Condition::AtLeast(amount, least) => {
                let (amount, least) =
                    (self.span(source, amount, moment), self.span(source, least, moment));
                (amount.0 >= least.1 || amount.1 < least.0).then_some(amount.0 >= least.1)
            }
            Condition::Is(Subject::Host, filter) => {
                let &Mark::Permanent(seat, id) =
                    self.scope.marks(source, &Subject::Host).first()?
                else {
                    return None;
                };
                self.fits(source, filter, (seat, self.scope.state[seat].unit(id)?), moment.horizon)
            }
            Condition::Is(subject, filter) => {
                let (seat, unit) = own_or_doer(source, subject)?;
                // Only one that may die at home is the subject of an event without attacking.
                let may_be_home = self.assumptions.optional.contains(&unit.id)
                    && self.place(seat, unit.id).is_some_and(|place| {
                        self.known[place].doom != Demise::Never
                            || source.event.unit.is_some_and(|doer| doer.id != unit.id)
                    });
                (!may_be_home).then(|| self.fits(source, filter, (seat, unit), moment.horizon))?
            }
            Condition::YourTurn | Condition::Kicked => Some(self.scope.holds(source, condition)),
            Condition::Not(inner) => self.holds(source, inner, moment).map(|holds| !holds),
            Condition::All(parts) => {
                let truths: Vec<_> =
                    parts.iter().map(|part| self.holds(source, part, moment)).collect();
                if truths.contains(&Some(false)) {
                    Some(false)
                } else {
                    (!truths.contains(&None)).then_some(true)
                }
            }
        }
    }

    pub fn allows(
        &mut self,
        source: &Source,
        condition: Option<&Condition>,
        moment: Moment,
    ) -> Option<bool> {
        condition.map_or(Some(true), |condition| self.holds(source, condition, moment))
    }
}

fn own_or_doer<'s>(source: &'s Source, subject: &Subject) -> Option<(Seat, &'s Unit)> {
    match subject {
        Subject::This => Some((source.seat, &source.unit)),
        Subject::That => Some((source.event.seat, source.event.unit.as_ref()?)),
        _ => None,
    }
}
