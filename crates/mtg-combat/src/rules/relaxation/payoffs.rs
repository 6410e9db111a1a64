//! What the triggers of a combat may yield, as intervals.

use std::ops::{Add, Mul};

use smallvec::SmallVec;

use super::drift::Drift;
use super::{Compiler, Demise, WIDE};
use crate::rules::game::{Event, Id, Listener, Mark, Seat, Source, Unit};
use crate::rules::{
    Ability, Amount, Body, Condition, Cost, Effect, Keyword, Load, Subject, Trigger, Whose, Zone,
};

/// Triggers that set each other off further than this are beyond a bound.
const MAX_DEPTH: u32 = 3;
/// With fewer cards in a library, a draw may lose the game.
const SAFE_LIBRARY: u32 = 12;

/// The least and the most that a number may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Span(i64, i64);

impl Span {
    fn exactly(number: i64) -> Self {
        Self(number, number)
    }

    fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0), self.1.saturating_add(other.1))
    }
}

impl Mul for Span {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let times = |factor: i64| {
            Self::exactly(self.0.saturating_mul(factor))
                .hull(Self::exactly(self.1.saturating_mul(factor)))
        };
        times(other.0).hull(times(other.1))
    }
}

/// The attacker's points apart from poison; the life that each seat loses; the life that the
/// defender gains; and the defender's poison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Payoff([Span; 5]);

impl Payoff {
    const POINTS: usize = 0;
    const LOSS: usize = 1;
    const HEALING: usize = 3;
    const POISON: usize = 4;

    fn of(part: usize, amount: Span) -> Self {
        let mut payoff = Self::default();
        payoff.0[part] = amount;
        payoff
    }

    /// So much worth for a player.
    fn worth(seat: Seat, each: i64, count: Span) -> Self {
        Self::of(
            Self::POINTS,
            count * Span::exactly(if seat == Seat::Active { each } else { -each }),
        )
    }

    fn hull(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part].hull(other.0[part])))
    }

    /// This, or nothing.
    fn perhaps(self) -> Self {
        self.hull(Self::default())
    }

    fn times(self, count: Span) -> Self {
        Self(self.0.map(|span| span * count))
    }
}

impl Add for Payoff {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

/// A creature with the power by which it deals combat damage.
fn dealing(body: &Body) -> Body {
    let mut dealing = *body;
    dealing.power = if body.has(Keyword::DamageByToughness) { body.toughness } else { body.power };
    dealing
}

/// How and when an event may happen.
#[derive(Clone, Copy)]
struct Occasion {
    amount: Span,
    /// Damage is still to come afterwards.
    is_early: bool,
    /// How often such events can happen in time to change a fight.
    most_in_time: usize,
    /// How many triggers lie between it and the combat itself.
    depth: u32,
}

/// The triggers of one combat, being weighed.
struct Appraiser<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    /// What all the events together may yield, and those of the first step.
    total: Payoff,
    early: Payoff,
    /// The abilities that trigger once for many events, and the most that they yield.
    batches: SmallVec<[(Id, *const Ability, Payoff); 2]>,
    /// Each change that an ability has been seen to make to a creature.
    changes: SmallVec<[(Id, *const Effect, Id); 4]>,
    /// A creature may die after the others of its step, because a bonus ends.
    has_cascade: bool,
    reads_figures: bool,
}

impl Compiler<'_> {
    /// Adds to each creature what its death and its damage set off.
    pub(super) fn weigh_triggers(&mut self) {
        if self.listeners.iter().all(|listener| listener.ability.trigger == Trigger::Static) {
            return;
        }
        let has_cascade =
            self.drifts.iter().any(|drift| drift.toughness < 0 || !drift.lost.is_empty());
        let (total, early) = Default::default();
        let mut appraiser = Appraiser {
            compiler: self,
            total,
            early,
            batches: SmallVec::new(),
            changes: SmallVec::new(),
            has_cascade,
            reads_figures: false,
        };
        let state = appraiser.compiler.scope.state;
        for seat in Seat::BOTH {
            for (position, unit) in state[seat].creatures.iter().enumerate() {
                appraiser.weigh_death(seat, position, unit);
                appraiser.weigh_fighting(seat, position, unit);
            }
        }
        appraiser.finish();
    }
}

impl<'a> Appraiser<'_, 'a> {
    fn listens(&self, triggers: &[Trigger]) -> bool {
        self.compiler.listeners.iter().any(|listener| triggers.contains(&listener.ability.trigger))
    }

    /// Counts a payoff towards the totals, and gives the points that the favoured player hopes for.
    fn settle(&mut self, payoff: Payoff, is_early: bool) -> i64 {
        self.total = self.total + payoff.perhaps();
        self.early = if is_early { self.early + payoff.perhaps() } else { self.early };
        let Span(least, most) = payoff.0[Payoff::POINTS]
            + payoff.0[Payoff::POISON] * Span::exactly(self.compiler.stakes.scoring.poison);
        self.compiler.is_exact &= least == most;
        self.compiler.is_sound &= least.saturating_abs().max(most) < i64::from(WIDE);
        if self.compiler.favours(Seat::Active) { most } else { least }
            .clamp((-WIDE).into(), WIDE.into())
    }

    fn weigh_death(&mut self, seat: Seat, position: usize, unit: &Unit) {
        let demise = self.compiler.demises[seat as usize][position];
        let is_assumed = self.compiler.assumptions.scenario.iter().any(|&(id, _)| id == unit.id);
        if demise == Demise::Never && !is_assumed
            || !self.listens(&[Trigger::Dies, Trigger::Leaves])
        {
            return;
        }
        // An attacker's first strike kills as many as it has power, and a blocker's only one.
        let kills = |seat: usize, most: i32| {
            self.compiler.bodies[seat]
                .iter()
                .map(|body| dealing(body).early_power().min(most) as usize)
                .sum::<usize>()
        };
        let most_in_time = if self.has_cascade { usize::MAX } else { kills(0, WIDE) + kills(1, 1) };
        let occasion = Occasion {
            amount: Span(1, 1),
            is_early: demise == Demise::Early,
            most_in_time,
            depth: self.has_cascade.into(),
        };
        let event = Event::of(seat, unit);
        let payoff = self.raise(Trigger::Dies, &event, occasion)
            + self.raise(Trigger::Leaves, &event, occasion);
        let points = self.settle(payoff, occasion.is_early) as i32;
        self.compiler.bodies[seat as usize][position].value +=
            if seat == Seat::Active { -points } else { points };
    }

    fn weigh_fighting(&mut self, seat: Seat, position: usize, unit: &Unit) {
        let body = self.compiler.bodies[seat as usize][position];
        if !unit.attacking && (seat == Seat::Active || unit.tapped) {
            return;
        }
        let strikes = Span(0, 1 + i64::from(body.has(Keyword::DoubleStrike)));
        let is_early = body.keywords.intersects(Keyword::STRIKES_FIRST);
        let force = i64::from(unit.force());
        let occasion =
            Occasion { amount: Span(1, force), is_early, most_in_time: usize::MAX, depth: 0 };
        let event =
            Event { victim: unit.attacking.then_some(Seat::Defending), ..Event::of(seat, unit) };
        let mut loose = Payoff::default();
        if body.has(Keyword::Lifelink) {
            loose =
                self.raise(Trigger::GainsLife, &Event::of_player(seat, 1), occasion).times(strikes);
        }
        let blocking = Occasion { amount: Span(1, 1), is_early: true, ..occasion };
        if self.listens(&[Trigger::Blocks, Trigger::BecomesBlocked, Trigger::BlockedByOne]) {
            let once = self
                .raise(
                    if unit.attacking { Trigger::BecomesBlocked } else { Trigger::Blocks },
                    &event,
                    blocking,
                )
                .perhaps();
            let drifts = self.compiler.drifts.len();
            let each = if unit.attacking {
                self.raise(Trigger::BlockedByOne, &event, blocking)
            } else {
                Payoff::default()
            };
            // Such a trigger is a reason of its own to add a blocker.
            self.compiler.is_sound &= (unit.attacking || once == Payoff::default())
                && drifts == self.compiler.drifts.len();
            if each != Payoff::default() {
                self.compiler.bodies[0][position].leeway = WIDE;
            }
            let points =
                self.settle(once + each.times(Span(0, self.compiler.bodies[1].len() as i64)), true);
            self.compiler.base += points;
        }
        if unit.attacking
            && force > 0
            && self.listens(&[Trigger::HitsPlayer, Trigger::TakesDamage, Trigger::LosesLife])
        {
            let amount =
                if body.has(Keyword::Trample) { occasion.amount } else { Span::exactly(force) };
            let (occasion, hit) =
                (Occasion { amount, ..occasion }, Event::of_player(Seat::Defending, 1));
            let shared = self.raise(Trigger::TakesDamage, &hit, occasion)
                + self.raise(Trigger::LosesLife, &hit, occasion);
            let mut payoff = self.raise(Trigger::HitsPlayer, &event, occasion) + shared.perhaps();
            if let Span(least, most) = payoff.0[Payoff::POISON]
                && least == most
            {
                self.compiler.bodies[0][position].toxic += least.min(WIDE.into()) as i32;
                payoff.0[Payoff::POISON] = Span::default();
            }
            self.total = self.total + payoff.times(Span(0, strikes.1 - 1));
            let points = self.settle(payoff, is_early);
            self.compiler.bodies[0][position].bounty = points.max(0) as i32;
            if points < 0 {
                self.compiler.is_exact = false;
                self.compiler.base +=
                    if self.compiler.favours(Seat::Active) { 0 } else { points * strikes.1 };
            }
        }
        let points = self.settle(loose, is_early);
        self.compiler.base += points;
    }

    /// What the abilities that await an event yield.
    fn raise(&mut self, trigger: Trigger, event: &Event, occasion: Occasion) -> Payoff {
        let mut sum = Payoff::default();
        for index in 0..self.compiler.listeners.len() {
            let listener = self.compiler.listeners[index];
            if listener.ability.trigger == trigger && listener.unit.spent & listener.bit == 0 {
                let event = Event { amount: listener.ability.nth.map_or(1, i32::from), ..*event };
                let source = Source { event, ..listener.source() };
                if self.compiler.scope.concerns(&listener, &source, &event) {
                    sum = sum + self.trigger(&listener, &source, occasion);
                }
            }
        }
        sum
    }

    fn trigger(&mut self, listener: &Listener<'a>, source: &Source, occasion: Occasion) -> Payoff {
        let ability = listener.ability;
        let is_settled = ability.condition.as_ref().is_none_or(|condition| {
            !condition
                .any_part(&mut |part| matches!(part, Condition::AtLeast(..) | Condition::Is(..)))
        });
        if is_settled && !self.compiler.scope.allows(source, ability.condition.as_ref()) {
            return Payoff::default();
        } else if occasion.depth > MAX_DEPTH {
            self.compiler.is_sound = false;
            return Payoff::default();
        }
        let is_batch = ability.once_a_turn || ability.together > 0;
        let amount = if is_batch { Span(1, WIDE.into()) } else { occasion.amount };
        let ways = ability
            .ways()
            .iter()
            .map(|way| self.effects(source, way, &way.effects, Occasion { amount, ..occasion }));
        let payoff = ways.reduce(Payoff::hull).unwrap_or_default();
        let is_own = source.event.unit.is_some_and(|unit| unit.id == listener.unit.id);
        let may_be_gone = !is_own
            && self.compiler.demise(listener.seat, listener.unit.id)
                >= if occasion.depth > 0 { Demise::Late } else { Demise::Early };
        if payoff == Payoff::default() {
            payoff
        } else if is_batch {
            let key = (listener.unit.id, std::ptr::from_ref(ability));
            let steps = Span(
                0,
                if ability.once_a_turn {
                    1
                } else if occasion.depth > 0 {
                    8
                } else {
                    2
                },
            );
            self.batches.retain(|batch| (batch.0, batch.1) != key);
            self.batches.push((key.0, key.1, payoff.times(steps)));
            Payoff::default()
        } else if may_be_gone {
            self.compiler.blame(listener.seat, listener.unit.id);
            payoff.perhaps()
        } else if is_settled
            && ability.nth.is_none()
            && !ability.watches.as_ref().is_some_and(|filter| {
                filter.minds_figures() || filter.minds_history() || filter.blocking
            })
        {
            payoff
        } else {
            payoff.perhaps()
        }
    }

    fn effects(
        &mut self,
        source: &Source,
        way: &'a Ability,
        effects: &'a [Effect],
        occasion: Occasion,
    ) -> Payoff {
        effects
            .iter()
            .fold(Payoff::default(), |sum, effect| sum + self.effect(source, way, effect, occasion))
    }

    fn span(&mut self, source: &Source, amount: &Amount, occasion: Occasion) -> Span {
        let now = i64::from(self.compiler.scope.measure(source, amount));
        match amount {
            Amount::Fixed(_) | Amount::X | Amount::PerLand(..) | Amount::ManaValue(_) => {
                Span::exactly(now)
            }
            Amount::PerCreature(each, _) => {
                Span(0, 0).hull(Span::exactly(now + 8 * i64::from(*each)))
            }
            Amount::Times(factor, amount) => {
                self.span(source, amount, occasion) * Span::exactly((*factor).into())
            }
            Amount::ThatMuch
            | Amount::Power(Subject::This | Subject::That)
            | Amount::Toughness(Subject::This | Subject::That) => {
                self.reads_figures = true;
                if *amount == Amount::ThatMuch { occasion.amount } else { Span::exactly(now) }
            }
            _ => Span(0, WIDE.into()),
        }
    }

    fn effect(
        &mut self,
        source: &Source,
        way: &'a Ability,
        effect: &'a Effect,
        occasion: Occasion,
    ) -> Payoff {
        let amounts = effect
            .amounts()
            .map(|amount| amount.map_or(Span(1, 1), |amount| self.span(source, amount, occasion)));
        match effect {
            Effect::If(_, then, otherwise) => {
                return self
                    .effects(source, way, then, occasion)
                    .hull(self.effects(source, way, otherwise, occasion));
            }
            Effect::May(cost, then)
                if *cost == Cost::FREE
                    && matches!(then[..], [Effect::Draw(Subject::Players(Whose::Yours), _)])
                    && !self.listens(&[Trigger::Draws]) =>
            {
                return self.effects(source, way, then, occasion);
            }
            Effect::May(cost, then) => {
                self.compiler.is_sound &= cost.sacrifice.is_none() && cost.discard == 0;
                return (self.lose_life(source.seat, Span::exactly(cost.life.into()), occasion)
                    + self.effects(source, way, then, occasion))
                .perhaps();
            }
            _ => {}
        }
        let (scope, subject) = (self.compiler.scope, effect.subject());
        let Some(target) = way.target_of(subject) else {
            let marks = match subject {
                Subject::Foes => scope
                    .marks(source, &Subject::Creatures(crate::rules::Filter::of(Whose::Opponents))),
                _ => scope.marks(source, subject),
            };
            self.compiler.is_sound &= *subject != Subject::TargetsOwner;
            let sum = marks.into_iter().fold(Payoff::default(), |sum, mark| {
                sum + self.on_mark(source, effect, mark, amounts, occasion)
            });
            return if *subject == Subject::Foes { sum.perhaps() } else { sum };
        };
        // Its controller picks at their best, so the wrong side need not be weighed.
        let side = if effect.is_boon() {
            Some(source.seat)
        } else {
            effect.is_bane().then_some(source.seat.other())
        };
        let mut marks: SmallVec<[Mark; 16]> = target
            .players
            .into_iter()
            .flat_map(|whose| source.seat.meaning(whose))
            .map(Mark::Player)
            .collect();
        let is_sure = target.creatures.is_none()
            && target.least == 1
            && way.effects.iter().all(|other| other.subject() != subject || other.is_bane());
        target
            .creatures
            .iter()
            .for_each(|filter| scope.each_matching(source, filter, |mark| marks.push(mark)));
        let may_be_forced = target.players.is_none() && target.least > 0;
        marks.retain(|mark| may_be_forced || side.is_none_or(|seat| mark.seat() == seat));
        self.compiler.is_sound &= target.graveyard.is_none() && target.lands.is_none();
        let options =
            marks.into_iter().map(|mark| self.on_mark(source, effect, mark, amounts, occasion));
        let payoff = options.reduce(Payoff::hull).unwrap_or_default();
        if is_sure { payoff } else { payoff.times(Span(0, target.most.into())) }
    }

    fn lose_life(&mut self, seat: Seat, amount: Span, occasion: Occasion) -> Payoff {
        Payoff::worth(seat, -self.compiler.ledger.life(seat), amount)
            + Payoff::of(Payoff::LOSS + seat as usize, amount)
            + self.follow(Trigger::LosesLife, seat, amount, occasion)
    }

    /// What an event that a trigger causes sets off in its turn.
    fn follow(&mut self, trigger: Trigger, seat: Seat, amount: Span, occasion: Occasion) -> Payoff {
        let payoff = self.raise(
            trigger,
            &Event::of_player(seat, 1),
            Occasion { amount, depth: occasion.depth + 1, ..occasion },
        );
        if amount.0 > 0 { payoff } else { payoff.perhaps() }
    }

    fn on_mark(
        &mut self,
        source: &Source,
        effect: &'a Effect,
        mark: Mark,
        amounts: [Span; 2],
        occasion: Occasion,
    ) -> Payoff {
        match mark {
            Mark::Player(seat) => self.on_player(source, effect, seat, amounts[0], occasion),
            Mark::Permanent(seat, id) => {
                self.on_permanent(source, effect, (seat, id), amounts, occasion)
            }
            Mark::Land(..) | Mark::Buried(..) => {
                self.compiler.is_sound = false;
                Payoff::default()
            }
        }
    }

    fn on_player(
        &mut self,
        source: &Source,
        effect: &Effect,
        seat: Seat,
        amount: Span,
        occasion: Occasion,
    ) -> Payoff {
        let (ledger, side) = (self.compiler.ledger, &self.compiler.scope.state[seat]);
        let card = i64::from(ledger.values.unknown_card);
        match effect {
            Effect::Damage(..)
                if !source.unit.keywords.intersects([Keyword::Lifelink, Keyword::Infect]) =>
            {
                self.lose_life(seat, amount, occasion)
                    + self.follow(Trigger::TakesDamage, seat, amount, occasion)
            }
            Effect::LoseLife(..) => self.lose_life(seat, amount, occasion),
            Effect::GainLife(..) => {
                let healing = if seat == Seat::Defending { amount } else { Span::default() };
                let payoff = Payoff::worth(seat, ledger.life(seat), amount)
                    + Payoff::of(Payoff::HEALING, healing)
                    + self.follow(Trigger::GainsLife, seat, amount, occasion);
                if self.compiler.scope.can_gain_life(seat) { payoff } else { payoff.perhaps() }
            }
            Effect::Poison(..) if seat == Seat::Defending => Payoff::of(Payoff::POISON, amount),
            Effect::Draw(..) if side.library >= SAFE_LIBRARY => {
                (Payoff::worth(seat, card, Span(1, 1))
                    + self.follow(Trigger::Draws, seat, Span(1, 1), occasion))
                .times(amount)
            }
            // On a board it follows a draw. In a game it may take a better card, or none.
            Effect::Discard(..) if side.hand.is_empty() && ledger.values.land == 0 => {
                Payoff::worth(seat, -card, amount)
            }
            Effect::Discard(..) => Payoff::worth(seat, -4 * card, amount).perhaps(),
            Effect::Create(_, _, token, arrival)
                if token.abilities.iter().all(|ability| {
                    !ability.works_in_combat() && ability.trigger != Trigger::Enters
                }) =>
            {
                let Some(kind) = ledger.pool.find(token) else { return Payoff::default() };
                let unit = Unit {
                    is_fleeting: arrival.fleeting,
                    ..Unit::new(ledger.pool, Id::of_token(u16::MAX, kind))
                };
                self.compiler.is_sound &= !arrival.attacking;
                let entering = self.raise(
                    Trigger::Enters,
                    &Event::of(seat, &unit),
                    Occasion {
                        amount: Span(1, 1),
                        depth: occasion.depth + 1,
                        most_in_time: usize::MAX,
                        ..occasion
                    },
                );
                self.compiler.is_sound &=
                    amount.1 <= 1 || !self.listens(&[Trigger::Enters]) || !occasion.is_early;
                (Payoff::worth(
                    seat,
                    ledger.worth(self.compiler.scope.state, seat, &unit),
                    Span(1, 1),
                ) + entering)
                    .times(amount)
            }
            Effect::Scry(_) => self.follow(Trigger::Scries, seat, amount, occasion),
            Effect::Surveil(_)
            | Effect::Mill(..)
            | Effect::Arrange(_)
            | Effect::Peek(_)
            | Effect::Mana(_) => Payoff::default(),
            _ => {
                self.compiler.is_sound = false;
                Payoff::default()
            }
        }
    }

    fn on_permanent(
        &mut self,
        source: &Source,
        effect: &'a Effect,
        (seat, id): (Seat, Id),
        amounts: [Span; 2],
        occasion: Occasion,
    ) -> Payoff {
        let (ledger, state) = (self.compiler.ledger, self.compiler.scope.state);
        let is_doer = source.event.unit.is_some_and(|unit| unit.id == id);
        let is_dead = is_doer
            && self.compiler.listeners.iter().any(|listener| {
                listener.unit.id == source.unit.id
                    && matches!(listener.ability.trigger, Trigger::Dies | Trigger::Leaves)
                    && listener.ability.any_effect(|_, own| std::ptr::eq(own, effect))
            });
        let Some(unit) = state[seat].unit(id) else { return Payoff::default() };
        match effect {
            Effect::Tap(_) | Effect::Untap(_) | Effect::Stun(_) | Effect::Lure(_) => {
                Payoff::default()
            }
            Effect::Move(_, Zone::Hand | Zone::Battlefield | Zone::BattlefieldTapped)
                if is_dead =>
            {
                self.compiler.is_sound &= matches!(effect, Effect::Move(_, Zone::Hand));
                Payoff::worth(seat, ledger.pool.value(id), Span(0, 1))
            }
            _ if is_dead => Payoff::default(),
            Effect::Pump(..) | Effect::Counters(..) | Effect::Grant(..)
                if effect.is_boon() || matches!(effect, Effect::Grant(..)) =>
            {
                let key = (source.unit.id, std::ptr::from_ref(effect), id);
                if occasion.is_early
                    && self.changes.iter().filter(|&&change| change == key).count()
                        < occasion.most_in_time
                {
                    self.changes.push(key);
                    self.compiler.add_drift(Drift::of(
                        effect,
                        amounts.map(|amount| amount.1.min(WIDE.into()) as i32),
                        seat,
                        id,
                    ));
                }
                let each =
                    if matches!(effect, Effect::Counters(..)) { ledger.values.counter } else { 0 };
                Payoff::worth(seat, each.into(), amounts[0]).perhaps()
            }
            // It may be taken away, with all that its death and its own abilities bring.
            _ if effect.is_bane() && state[seat].position(id).is_some() => {
                let is_against_favoured = self.compiler.favours(seat);
                self.compiler.is_sound &=
                    is_against_favoured || !occasion.is_early && !self.has_cascade;
                if occasion.is_early {
                    self.compiler.bodies.iter_mut().flatten().for_each(|body| body.leeway = WIDE);
                } else if let (Seat::Active, true, Some(position)) =
                    (seat, effect.wounds(), state[seat].position(id))
                {
                    // A blocker's damage can then count although it does not kill.
                    let most = amounts
                        .iter()
                        .map(|span| span.1.max(span.0.saturating_abs()))
                        .fold(0, i64::max)
                        .min(WIDE.into());
                    let leeway = &mut self.compiler.bodies[0][position].leeway;
                    *leeway = (*leeway + most as i32).min(WIDE);
                }
                let after = Occasion { amount: Span(1, 1), depth: occasion.depth + 1, ..occasion };
                let mourning = if id == source.unit.id || occasion.depth >= 2 {
                    Payoff::default()
                } else {
                    self.raise(Trigger::Dies, &Event::of(seat, unit), after)
                };
                (Payoff::worth(seat, -ledger.worth(state, seat, unit), Span(1, 1)) + mourning)
                    .perhaps()
            }
            _ => {
                self.compiler.is_sound = false;
                Payoff::default()
            }
        }
    }

    /// Adds what is charged to no creature, and allows for the life that triggers move.
    fn finish(mut self) {
        for (_, _, payoff) in std::mem::take(&mut self.batches) {
            let points = self.settle(payoff, self.compiler.has_early_step());
            self.compiler.base += points;
        }
        let (compiler, total) = (self.compiler, self.total.0);
        let withers = compiler.bodies.iter().flatten().any(Body::withers);
        compiler.is_sound &=
            !self.reads_figures || compiler.drifts.iter().all(|drift| !drift.is_early) && !withers;
        let most = |span: Span| span.1.min(WIDE.into()) as i32;
        let (backlash, drain, poison) =
            (most(total[Payoff::LOSS]), most(total[Payoff::LOSS + 1]), most(total[Payoff::POISON]));
        let healing = most(self.early.0[Payoff::HEALING]);
        let is_for_attacker = compiler.favours(Seat::Active);
        compiler.may_backfire = backlash > 0;
        if backlash >= compiler.scope.state[Seat::Active].life {
            compiler.is_exact = false;
            compiler.is_sound &= is_for_attacker;
        }
        let attackers = compiler.bodies[0].iter().filter(|body| body.can_attack());
        let damage: i64 = attackers
            .map(dealing)
            .map(|body| i64::from(body.early_power() + body.late_power()))
            .sum();
        let survivable = &mut compiler.stakes.survivable.0;
        compiler.is_exact &= poison == 0
            && (drain + healing == 0
                || damage + i64::from(drain) <= i64::from(survivable[Load::LIFE]));
        for kind in [Load::LIFE, Load::EARLY_LIFE] {
            survivable[kind] += if is_for_attacker { -drain } else { healing };
        }
        survivable[Load::POISON] -= if is_for_attacker { poison } else { 0 };
    }
}
