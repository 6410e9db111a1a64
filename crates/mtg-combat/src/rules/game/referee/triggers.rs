//! Triggering, and the stack (rule 603).

use smallvec::SmallVec;

use super::{Entry, Particulars, Referee};
use crate::rules::game::{Event, Id, Listener, Mark, Pool, Scope, Seat, Source};
use crate::rules::{Ability, Amount, Condition, Cost, Effect, Subject, Trigger, sort_by_key};

/// Triggers that keep setting each other off stop after this many, or after this much work.
const MAX_TRIGGERS: usize = 5000;
const MAX_WORK: u64 = 2_000_000;

/// An ability that has triggered.
#[derive(Clone, Debug)]
pub(super) struct Pending {
    source: Source,
    /// The card whose text has the ability.
    author: Id,
    /// Its place there: the index of an ability, and of the effect that bestows it if one does.
    place: (usize, Option<usize>),
    mode: usize,
}

impl Pending {
    fn ability<'p>(&self, pool: &'p Pool) -> &'p Ability {
        let own = &pool.card(self.author).abilities[self.place.0];
        match self.place.1.map(|index| &own.effects[index]) {
            Some(Effect::Bestow(_, given)) => given,
            _ => own,
        }
    }
}

impl Scope<'_> {
    /// Whether an event is one that an ability awaits, its condition aside.
    pub fn concerns(self, listener: &Listener<'_>, source: &Source, event: &Event) -> bool {
        let is_watched = match (&listener.ability.watches, &event.unit) {
            (None, Some(unit)) => unit.id == listener.unit.id,
            (None, None) => event.seat == listener.seat,
            (Some(filter), Some(unit)) => self.fits(source, filter, event.seat, unit),
            (Some(filter), None) => listener.seat.means(filter.whose, event.seat),
        };
        // What an Aura or an Equipment says of "this creature", it says of its host.
        let is_host = listener.ability.watches_host
            && event.unit.is_some_and(|unit| listener.unit.host == Some(unit.id));
        (if listener.ability.watches_host { is_host } else { is_watched })
            && listener.ability.nth.is_none_or(|nth| i32::from(nth) == event.amount)
    }

    /// Where an ability is written.
    fn place_of(self, listener: &Listener<'_>) -> Option<(Id, (usize, Option<usize>))> {
        if listener.bit != 0 {
            return Some((listener.unit.id, (listener.bit.trailing_zeros() as usize, None)));
        }
        let is_it = |effect: &Effect| matches!(effect, Effect::Bestow(_, given) if std::ptr::eq(&**given, listener.ability));
        self.listeners(Trigger::Static).iter().find_map(|giver| {
            let index = giver.ability.effects.iter().position(is_it)?;
            Some((giver.unit.id, (giver.bit.trailing_zeros() as usize, Some(index))))
        })
    }
}

/// When a trigger had best resolve among its player's others: makers of tokens first, so that
/// bonuses reach them, and last those that read the state, or cost life in a `race` for it.
fn urgency(ability: &Ability, is_race: bool) -> u8 {
    let minds_order = |_, effect: &Effect| match effect {
        Effect::Damage(who, _) | Effect::LoseLife(who, _) => is_race && *who == Subject::YOU,
        Effect::If(Condition::Is(Subject::That, _), ..) if ability.trigger == Trigger::Dies => {
            false
        }
        Effect::May(cost, _) => *cost != Cost::FREE,
        _ => matches!(effect, Effect::If(..)),
    };
    let reads_state = |amount: &Amount| !amount.is_fixed() && *amount != Amount::ThatMuch;
    if ability.any_amount(reads_state) && ability.condition.is_none()
        || ability.any_effect(minds_order)
    {
        FLEXIBLE
    } else {
        u8::from(!ability.any_effect(|_, effect| effect.token().is_some()))
    }
}

/// Whether a trigger may gain its player life, or bring the other nearer to losing.
fn races(ability: &Ability, pool: &Pool) -> bool {
    ability.any_effect(|_, effect| match effect {
        Effect::Draw(..) => pool.triggers.contains(Trigger::Draws),
        Effect::Create(..) => pool.triggers.contains(Trigger::Enters),
        Effect::Damage(who, _) | Effect::LoseLife(who, _) => *who != Subject::YOU,
        _ => !matches!(
            effect,
            Effect::Pump(..) | Effect::Counters(..) | Effect::Surveil(_) | Effect::Mill(..)
        ),
    })
}

/// The urgency of the triggers whose order is a real choice.
const FLEXIBLE: u8 = 2;

impl Referee<'_> {
    /// Notes the abilities that trigger on some events, which happen together.
    #[inline]
    pub(super) fn raise(&mut self, trigger: Trigger, events: &[Event]) {
        if self.pool.triggers.contains(trigger) && !events.is_empty() {
            self.gather(trigger, events);
        }
    }

    fn gather(&mut self, trigger: Trigger, events: &[Event]) {
        let scope = self.state.scope(self.pool);
        let mut used_up = SmallVec::<[_; 2]>::new();
        self.script.work += 4 + self.state.size() / 2;
        for listener in scope.listeners(trigger) {
            let (ability, source) = (listener.ability, listener.source());
            self.script.work += 4 * events.len() as u64;
            let mut seen: SmallVec<[Event; 2]> = events
                .iter()
                .filter(|event| scope.concerns(&listener, &source, event))
                .copied()
                .collect();
            if ability.together > 0 {
                let amount = seen.iter().map(|event| event.amount).fold(0, i32::saturating_add);
                let batch = seen
                    .first()
                    .filter(|_| seen.len() >= usize::from(ability.together))
                    .map(|&first| Event { amount, ..first });
                seen = batch.into_iter().collect();
            }
            for event in seen {
                let source = Source { event, ..source.clone() };
                let is_spent = listener.unit.spent & listener.bit != 0;
                if is_spent || !scope.allows(&source, ability.condition.as_ref()) {
                    continue;
                }
                self.triggered += 1;
                if self.triggered > MAX_TRIGGERS || self.script.work > MAX_WORK {
                    self.script.is_partial = true;
                    break;
                }
                self.waiting.extend(scope.place_of(&listener).map(|(author, place)| Pending {
                    source,
                    author,
                    place,
                    mode: 0,
                }));
                if ability.once_a_turn {
                    used_up.push((listener.seat, listener.unit.id, listener.bit));
                    break;
                }
            }
        }
        for (seat, id, bit) in used_up {
            self.state[seat].unit_mut(id).into_iter().for_each(|unit| unit.spent |= bit);
        }
    }

    /// Checks the state and resolves triggers until none is left, or the game has ended.
    pub fn settle(&mut self) {
        let mut stack = Vec::new();
        loop {
            self.check_state();
            if self.state.is_over() {
                return self.waiting.clear();
            }
            if !self.waiting.is_empty() {
                let waiting = std::mem::take(&mut self.waiting);
                for seat in Seat::BOTH {
                    self.put_on_stack(seat, &waiting, &mut stack);
                }
                continue;
            }
            let Some(pending) = stack.pop() else { return };
            let ability = pending.ability(self.pool);
            if self.script.work > MAX_WORK {
                self.script.is_partial = true;
            } else if self.scope().allows(&pending.source, ability.condition.as_ref()) {
                self.resolve(pending.source, &ability.ways()[pending.mode]);
            }
        }
    }

    /// One player orders their triggers and chooses their modes and targets.
    fn put_on_stack(&mut self, seat: Seat, waiting: &[Pending], stack: &mut Vec<Pending>) {
        let pool = self.pool;
        let is_race = waiting
            .iter()
            .any(|pending| pending.source.seat == seat && races(pending.ability(pool), pool));
        let mut order: SmallVec<[(u8, &Pending); 4]> = waiting
            .iter()
            .filter(|pending| pending.source.seat == seat)
            .map(|pending| (urgency(pending.ability(pool), is_race), pending))
            .collect();
        sort_by_key(&mut order, |&(urgency, _)| urgency);
        // A flexible trigger may go before any run of triggers that differ from it.
        for index in order.partition_point(|&(urgency, _)| urgency < FLEXIBLE)..order.len() {
            let is_alike =
                |a: &Pending, b: &Pending| (a.author.kind, a.place) == (b.author.kind, b.place);
            let starts_run = |at: usize| {
                at == 0
                    || order[at].0.max(order[at - 1].0) == FLEXIBLE
                        && !is_alike(order[at].1, order[at - 1].1)
            };
            let earlier = (0..index)
                .rev()
                .filter(|&at| starts_run(at) && !is_alike(order[at].1, order[index].1));
            let places: SmallVec<[usize; 4]> = std::iter::once(index).chain(earlier).collect();
            let place = places[self.script.choose(seat, places.len())];
            order[place..=index].rotate_right(1);
        }
        let bottom = stack.len();
        for (_, pending) in order {
            if self.script.work > MAX_WORK {
                self.script.is_partial = true;
                break;
            }
            let (mut pending, ability) = (pending.clone(), pending.ability(pool));
            let mut terms = Particulars::default();
            let Some(mode) = self.aim(&mut pending.source, ability, &mut terms) else { continue };
            let [mana, life] = self.ward_on(&pending.source);
            if life > 0 && self.script.choose(seat, 2) == 1
                || mana > 0
                    && !self.pay_mana(
                        seat,
                        crate::rules::ManaCost::FREE.adjusted(mana),
                        None,
                        &mut terms,
                    )
            {
                continue;
            }
            self.lose_life(seat, life);
            self.announce_targets(&pending.source);
            if !terms.targets.is_empty() || terms.mode.is_some() {
                self.tell(|| Entry::Triggered(pending.source.unit.id, ability.trigger, terms));
            }
            stack.push(Pending { mode, ..pending });
        }
        stack[bottom..].reverse();
    }

    pub(super) fn announce_targets(&mut self, source: &Source) {
        let own = source.targets.iter().flatten().filter_map(|&mark| match mark {
            Mark::Permanent(seat, id) if seat == source.seat => {
                Some(Event::of(seat, self.state[seat].unit(id)?))
            }
            _ => None,
        });
        let events: SmallVec<[Event; 1]> = own.collect();
        self.raise(Trigger::Targeted, &events);
    }
}
