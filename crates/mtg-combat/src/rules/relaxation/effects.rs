//! What the effects of a trigger may yield, and how they may change creatures.

use smallvec::SmallVec;

use super::forecast::{Arrivals, Drift, Forecaster, Horizon, Place, Shot};
use super::interval::{Payoff, Span, Yield};
use super::riders::Cue;
use super::triggers::{Legacy, Occasion};
use super::{Demise, WIDE};
use crate::rules::game::{Event, Id, Listener, Mark, Seat, Source, Unit};
use crate::rules::{
    Ability, Arrival, Card, Cost, Effect, Filter, Keyword, Set, Subject, Target, Trigger, Type,
    Whose, Zone,
};

/// With fewer cards in a library for each card of one draw, the draws of a combat may lose the game.
const SAFE_LIBRARY: u32 = 12;

/// One mode of a trigger, as it resolves.
#[derive(Clone, Copy)]
struct Resolving<'r> {
    source: &'r Source,
    way: &'r Ability,
    trigger: Trigger,
    occasion: Occasion,
}

impl Forecaster<'_> {
    pub fn weigh_ability(
        &mut self,
        source: &Source,
        ability: &Ability,
        occasion: Occasion,
    ) -> Payoff {
        let mut options = SmallVec::<[Payoff; 2]>::new();
        for way in ability.ways() {
            // "That many" then counts what was destroyed.
            let destroys = way.effects.iter().any(|effect| matches!(effect, Effect::Destroy(_)));
            let occasion =
                Occasion { amount: if destroys { Span::ANY } else { occasion.amount }, ..occasion };
            let resolution = Resolving { source, way, trigger: ability.trigger, occasion };
            let payoff = self.effects(resolution, &way.effects);
            let mut targets = way.target.iter().chain(&way.second_target);
            let may_fizzle =
                targets.any(|target| target.creatures.is_some() && target.players.is_none());
            options.push(if may_fizzle { payoff.perhaps() } else { payoff });
        }
        self.choose(source.seat, &options)
    }

    /// What a player gets from a choice. The bound may make the choices of the player that it
    /// does not favour, since any of them is open to that player.
    fn choose(&mut self, seat: Seat, options: &[Payoff]) -> Payoff {
        let hull = options.iter().copied().reduce(Payoff::hull).unwrap_or_default();
        let sign = if seat == Seat::Active { 1 } else { -1 };
        let surest = |payoff: &&Payoff| {
            (
                payoff[Yield::Backlash].1 == 0,
                sign * payoff[Yield::Points].end(seat == Seat::Defending),
            )
        };
        match options.iter().max_by_key(surest) {
            Some(best) if hull.is_only_points() => {
                let (sure, all) = (best[Yield::Points], hull[Yield::Points]);
                Payoff::of(
                    Yield::Points,
                    if seat == Seat::Active { Span(sure.0, all.1) } else { Span(all.0, sure.1) },
                )
            }
            Some(&best) if seat != self.assumptions.favoured && best != hull => {
                self.found.is_guess = true;
                best
            }
            _ => hull,
        }
    }

    fn effects(&mut self, resolution: Resolving<'_>, effects: &[Effect]) -> Payoff {
        effects.iter().fold(Payoff::NOTHING, |sum, effect| sum + self.effect(resolution, effect))
    }

    fn effect(&mut self, resolution: Resolving<'_>, effect: &Effect) -> Payoff {
        let (Resolving { source, way, occasion, .. }, scope) = (resolution, self.scope);
        let moment = self.moment(source, occasion);
        let amounts = effect
            .amounts()
            .map(|amount| amount.map_or(Span::ONE, |amount| self.span(source, amount, moment)));
        let mut on = |this: &mut Self, mark| this.on_mark(resolution, effect, mark, amounts);
        match (effect, effect.subject()) {
            (Effect::If(condition, then, otherwise), _) => match self
                .holds(source, condition, moment)
            {
                Some(holds) => self.effects(resolution, if holds { then } else { otherwise }),
                None => self.effects(resolution, then).hull(self.effects(resolution, otherwise)),
            },
            (Effect::May(cost, then), _) => {
                self.require(
                    cost.sacrifice.is_none()
                        && cost.discard == 0
                        && cost.itself == Default::default(),
                );
                let mut payoff = self.effects(resolution, then);
                if *cost != Cost::FREE {
                    payoff = (payoff
                        + self.lose_life(source.seat, Span::exactly(cost.life.into()), occasion))
                    .perhaps();
                }
                self.choose(source.seat, &[Payoff::NOTHING, payoff])
            }
            (_, Subject::Foes) => {
                self.on_foes(source, effect);
                Payoff::NOTHING
            }
            (_, Subject::Creatures(filter)) => {
                // The group may have tokens in it by then.
                self.is_curious |= self.ledger.values.counter > 0;
                self.require(self.ledger.values.counter == 0 || self.known.tokens.is_empty());
                self.require(!filter.admits(Type::Land));
                self.fitting(source, filter)
                    .into_iter()
                    .fold(Payoff::NOTHING, |sum, mark| sum + on(self, mark))
            }
            (_, subject) => match way.target_of(subject) {
                Some(target) => self.on_target(resolution, effect, target, &mut on),
                None => {
                    self.require(!matches!(subject, Subject::TargetsOwner | Subject::Lands(_)));
                    scope
                        .marks(source, subject)
                        .into_iter()
                        .fold(Payoff::NOTHING, |sum, mark| sum + on(self, mark))
                }
            },
        }
    }

    /// The permanents that may come to fit a description.
    fn fitting(&mut self, source: &Source, filter: &Filter) -> SmallVec<[Mark; 16]> {
        let units = self.scope.state.units();
        let fitting =
            units.filter(|&unit| self.fits(source, filter, unit, Horizon::End) != Some(false));
        fitting.map(|(seat, unit)| Mark::Permanent(seat, unit.id)).collect()
    }

    fn on_target(
        &mut self,
        Resolving { source, way, occasion, .. }: Resolving<'_>,
        effect: &Effect,
        target: &Target,
        on: &mut dyn FnMut(&mut Self, Mark) -> Payoff,
    ) -> Payoff {
        let (state, subject) = (self.scope.state, effect.subject());
        let is_walker = |unit: &Unit| unit.types(self.ledger.pool).contains(Type::Planeswalker);
        let may_hit_walker = target.players == Some(Whose::Either)
            && target.creatures.is_some()
            && state.units().any(|(_, unit)| is_walker(unit));
        self.require(target.graveyard.is_none() && target.lands.is_none() && !may_hit_walker);
        let mut marks = target
            .creatures
            .as_ref()
            .map(|filter| self.fitting(source, filter))
            .unwrap_or_default();
        marks.extend(
            target
                .players
                .into_iter()
                .flat_map(|whose| source.seat.meaning(whose))
                .map(Mark::Player),
        );
        // The referee aims at the other side only for want of targets.
        let may_be_forced = target.players.is_none() && target.least > 0;
        let side = way.natural_side(subject).filter(|_| !may_be_forced);
        marks.retain(|mark| side.is_none_or(|whose| source.seat.means(whose, mark.seat())));
        // Who is left to aim at may matter.
        let places = marks.iter().filter_map(|&mark| {
            if let Mark::Permanent(seat, id) = mark { self.place(seat, id) } else { None }
        });
        let places: Vec<_> = places.collect();
        self.found.conspicuous.extend(places);
        let (mut players, mut hull) = (SmallVec::<[Payoff; 3]>::new(), None::<Payoff>);
        for mark in marks {
            let mut payoff = on(self, mark);
            if let Mark::Permanent(seat, id) = mark {
                let life = self.scope.ward(mark)[1];
                if seat != source.seat && life > 0 {
                    // It need not be paid.
                    let price = self.lose_life(source.seat, Span(0, life), occasion);
                    self.found.is_guess = true;
                    payoff += if source.seat == self.assumptions.favoured {
                        price
                    } else {
                        Payoff::NOTHING
                    };
                } else if let Some(unit) = state[seat].unit(id).filter(|_| seat == source.seat) {
                    payoff += self.raise(
                        Trigger::Targeted,
                        &Event::of(seat, unit),
                        occasion.echo(Span::ONE, 1),
                    );
                }
                payoff = payoff.perhaps();
            } else {
                players.push(payoff);
            }
            hull = Some(hull.map_or(payoff, |hull| hull.hull(payoff)));
        }
        let is_alone =
            !way.any_effect(|_, other| other.subject() == subject && !std::ptr::eq(other, effect));
        match (target.least, target.most, hull.unwrap_or_default()) {
            // Only a player is sure to be there for the choosing.
            (1, 1, hull) if is_alone => {
                players.insert(0, hull);
                self.choose(source.seat, &players)
            }
            (1, 1, hull) => hull,
            (_, most, hull) => hull * Span(0, most.into()),
        }
    }

    /// What happens only to the creatures that one fights is covered by its striking harder and sooner.
    fn on_foes(&mut self, source: &Source, effect: &Effect) {
        let (seat, id) = source
            .event
            .unit
            .map_or((source.seat, source.unit.id), |unit| (source.event.seat, unit.id));
        let is_shielded = self.bodies[0].iter().any(|body| body.has(Keyword::TakesNoCombatDamage));
        let is_like_damage =
            matches!(effect, Effect::Damage(..) | Effect::Destroy(_)) && !is_shielded;
        let is_subtle = self.is_subtle(source, effect);
        self.require(effect.is_bane() && !is_subtle);
        self.require(
            seat != self.assumptions.favoured || seat == Seat::Defending && is_like_damage,
        );
        self.found.prognosis.exiles |= matches!(effect, Effect::Move(..));
        self.found.is_ambushed[seat.other() as usize] = true;
        let gained = [Keyword::DoubleStrike, Keyword::Deathtouch].into();
        let power = Span(0, if seat == Seat::Active { WIDE } else { 1 });
        if let Some(place) = self.place(seat, id) {
            self.change(
                place,
                Horizon::Fighting..=Horizon::End,
                Drift { power, gained, ..Drift::default() },
            );
        }
    }

    /// The keywords that a trigger's source may have.
    fn keywords(&self, source: &Source) -> Set<Keyword> {
        let gained =
            self.place(source.seat, source.unit.id).map(|place| self.known[place].drifts[1].gained);
        source.unit.keywords | gained.unwrap_or_default()
    }

    /// Whether an effect deals damage that does more than hurt.
    fn is_subtle(&mut self, source: &Source, effect: &Effect) -> bool {
        let is_damage = matches!(effect, Effect::Damage(..) | Effect::DividedDamage(_));
        self.is_curious |= is_damage && self.any_effect(|other| matches!(other, Effect::Grant(..)));
        matches!(effect, Effect::DamageFrom(..) | Effect::Fight(..) | Effect::Banish(_))
            || is_damage && self.keywords(source).intersects(Keyword::WITHERS)
            || is_damage
                && self.keywords(source).contains(Keyword::Lifelink)
                && !matches!(effect.subject(), Subject::Players(_) | Subject::ThatPlayer)
    }

    fn lose_life(&mut self, seat: Seat, amount: Span, occasion: Occasion) -> Payoff {
        Payoff::worth(seat, -self.ledger.life(seat), amount)
            + Payoff::of(if seat == Seat::Active { Yield::Backlash } else { Yield::Drain }, amount)
            + self.follow(Trigger::LosesLife, seat, amount, occasion)
    }

    fn gain_life(&mut self, seat: Seat, amount: Span, occasion: Occasion) -> Payoff {
        self.found.prognosis.heals[seat as usize] = true;
        let is_steady = self.found.life_gain_changes[seat as usize] == Demise::Never;
        if is_steady && !self.scope.can_gain_life(seat) {
            return Payoff::NOTHING;
        }
        let payoff = Payoff::worth(seat, self.ledger.life(seat), amount)
            + Payoff::of(Yield::Healing, if seat == Seat::Defending { amount } else { Span::ZERO })
            + self.follow(Trigger::GainsLife, seat, amount, occasion);
        if is_steady { payoff } else { payoff.perhaps() }
    }

    /// What an event of a player sets off in its turn, if its amount is more than 0.
    fn follow(&mut self, trigger: Trigger, seat: Seat, amount: Span, occasion: Occasion) -> Payoff {
        if amount.1 <= 0 {
            return Payoff::NOTHING;
        }
        let payoff =
            self.raise(trigger, &Event::of_player(seat, 1), occasion.echo(amount.at_least(1), 1));
        if amount.0 > 0 { payoff } else { payoff.perhaps() }
    }

    fn on_mark(
        &mut self,
        resolution: Resolving<'_>,
        effect: &Effect,
        mark: Mark,
        amounts: [Span; 2],
    ) -> Payoff {
        let is_subtle = self.is_subtle(resolution.source, effect);
        self.require(!is_subtle);
        match mark {
            Mark::Player(seat) => self.on_player(resolution, effect, seat, amounts[0].at_least(0)),
            Mark::Permanent(seat, id) | Mark::Buried(seat, id) => {
                self.on_permanent(resolution, effect, (seat, id), amounts)
            }
            Mark::Land(..) => Payoff::NOTHING,
        }
    }

    fn on_player(
        &mut self,
        Resolving { source, occasion, .. }: Resolving<'_>,
        effect: &Effect,
        seat: Seat,
        amount: Span,
    ) -> Payoff {
        let (ledger, side) = (self.ledger, &self.scope.state[seat]);
        let card = i64::from(ledger.values.unknown_card);
        match effect {
            Effect::Damage(..) => {
                let lifelink = self
                    .keywords(source)
                    .contains(Keyword::Lifelink)
                    .then(|| self.gain_life(source.seat, amount, occasion));
                self.lose_life(seat, amount, occasion)
                    + self.follow(Trigger::TakesDamage, seat, amount, occasion)
                    + lifelink.unwrap_or_default().perhaps()
            }
            Effect::LoseLife(..) => self.lose_life(seat, amount, occasion),
            Effect::GainLife(..) => self.gain_life(seat, amount, occasion),
            Effect::Poison(..) if seat == Seat::Defending => Payoff::of(Yield::Poison, amount),
            Effect::Draw(..) if side.library / SAFE_LIBRARY >= amount.1 as u32 => {
                let each = self.raise(
                    Trigger::Draws,
                    &Event::of_player(seat, 1),
                    occasion.echo(Span::ONE, amount.1),
                );
                (Payoff::worth(seat, card, Span::ONE) + each) * amount
            }
            // On a board it follows a draw. In a game it may take a better card, or none.
            Effect::Discard(..) if side.hand.is_empty() && ledger.values.land == 0 => {
                Payoff::worth(seat, -card, amount)
            }
            Effect::Discard(..) => Payoff::worth(seat, -4 * card, amount).perhaps(),
            Effect::Create(_, _, token, arrival) => {
                self.create(seat, (token, *arrival), amount, occasion)
            }
            Effect::Scry(_) => self.follow(Trigger::Scries, seat, amount, occasion),
            Effect::Surveil(_)
            | Effect::Mill(..)
            | Effect::Arrange(_)
            | Effect::Peek(_)
            | Effect::Mana(_) => Payoff::NOTHING,
            _ => {
                self.require(false);
                Payoff::NOTHING
            }
        }
    }

    fn create(
        &mut self,
        seat: Seat,
        (token, arrival): (&Card, Arrival),
        amount: Span,
        occasion: Occasion,
    ) -> Payoff {
        let (ledger, state) = (self.ledger, self.scope.state);
        let Some(kind) = ledger.pool.find(token) else { return Payoff::NOTHING };
        let unit = Unit {
            is_fleeting: arrival.fleeting,
            tapped: arrival.tapped,
            ..Unit::new(ledger.pool, Id::of_token(u16::MAX, kind))
        };
        let is_creature = unit.types(ledger.pool).contains(Type::Creature);
        let is_inert = token
            .abilities
            .iter()
            .all(|ability| !ability.works_in_combat() && ability.trigger != Trigger::Enters);
        self.require(is_inert && !arrival.attacking && !token.types.contains(Type::Legendary));
        let hits_group = |way: &Ability, effect: &Effect| {
            let is_removal =
                effect.wounds() || matches!(effect, Effect::Destroy(_) | Effect::Move(..));
            is_removal && way.hits_creatures(effect) && *effect.subject() != Subject::Foes
        };
        let mut may_die = unit.toughness <= 0
            || self.listeners.iter().any(|listener| listener.ability.any_effect(hits_group));
        self.scope.each_static(&mut |_, effect| {
            may_die |= effect.wounds()
                || matches!(effect, Effect::Base(_, _, Some(toughness)) if *toughness == 0.into());
        });
        let watches_deaths = |listener: &Listener<'_>| {
            matches!(listener.ability.trigger, Trigger::Dies | Trigger::Leaves)
                && listener.ability.watches.is_some()
        };
        may_die &= is_creature;
        self.require(
            !(is_creature && ledger.pool.bestows
                || may_die && self.listeners.iter().any(watches_deaths)),
        );
        let most = amount.1.saturating_mul(occasion.repeats);
        self.touches += 1;
        self.found.prognosis.tokens.push(Arrivals { seat, unit, most, horizon: occasion.horizon });
        let entering = self.raise(
            Trigger::Enters,
            &Event::of(seat, &unit),
            occasion.echo(Span::ONE, amount.1),
        );
        let worth =
            Payoff::worth(seat, ledger.worth(state, seat, &unit), Span(i32::from(!may_die), 1));
        (worth + entering) * amount
    }

    fn on_permanent(
        &mut self,
        resolution: Resolving<'_>,
        effect: &Effect,
        (seat, id): (Seat, Id),
        amounts: [Span; 2],
    ) -> Payoff {
        let (Resolving { source, trigger, occasion, .. }, ledger) = (resolution, self.ledger);
        let is_gone = matches!(trigger, Trigger::Dies | Trigger::Leaves)
            && source.event.unit.is_some_and(|unit| unit.id == id);
        let (place, mut drift) = (self.place(seat, id), Drift::default());
        let times = Span(0, occasion.repeats);
        match *effect {
            Effect::Tap(_) | Effect::Untap(_) | Effect::Stun(_) | Effect::Lure(_) => {}
            Effect::Move(_, Zone::Hand) if is_gone => {
                return Payoff::worth(seat, ledger.pool.value(id), Span(0, 1));
            }
            Effect::Move(_, Zone::Graveyard | Zone::Exile) | Effect::Destroy(_)
                if place.is_some() || is_gone =>
            {
                self.found.prognosis.exiles |=
                    !is_gone && matches!(effect, Effect::Move(_, Zone::Exile));
                drift.toughness = Span(-WIDE, 0);
            }
            Effect::Damage(..) | Effect::DividedDamage(_)
                if place.is_some() || id.serial().is_some() =>
            {
                let has_deathtouch = self.keywords(source).contains(Keyword::Deathtouch);
                drift.toughness =
                    if has_deathtouch { Span::ANY } else { amounts[0] * times } * Span(-1, 0);
            }
            Effect::Pump(..) => {
                (drift.power, drift.toughness) = (amounts[0] * times, amounts[1] * times);
            }
            Effect::Counters(..) => {
                (drift.power, drift.toughness) = (amounts[0] * times, amounts[0] * times);
            }
            Effect::Grant(_, keyword) => drift.gained = keyword.into(),
            Effect::Remove(_, keyword) => drift.lost = keyword.into(),
            _ => self.require(false),
        }
        if let Some(place) = place.filter(|_| !is_gone) {
            self.affect(resolution, effect, place, drift);
        }
        let each = if matches!(effect, Effect::Counters(..)) && !is_gone {
            ledger.values.counter
        } else {
            0
        };
        Payoff::worth(seat, each.into(), amounts[0]).perhaps()
    }

    fn affect(&mut self, resolution: Resolving<'_>, effect: &Effect, place: Place, drift: Drift) {
        let Resolving { source, way, trigger, occasion } = resolution;
        let within = occasion.horizon..=Horizon::End;
        let is_bonus = drift.power.0 == 0 && drift.toughness.0 == 0 && drift.keywords().is_empty();
        if let (Some((death, Cue::Death)), Horizon::Fighting, true) =
            (occasion.origin, occasion.horizon, is_bonus)
        {
            self.legacies.push(Legacy {
                heir: place,
                death,
                figures: [drift.power.1, drift.toughness.1],
            });
            return self.change(place, Horizon::End..=Horizon::End, drift);
        }
        // The defender's one shot at an attacker can be split by its target, as long as that leaves
        // the attacker's earlier choices alone: the target has no first strike.
        let unit = &self.scope.state[place.0].creatures[place.1];
        let is_one_shot = (source.seat, place.0, trigger)
            == (Seat::Defending, Seat::Active, Trigger::Dies)
            && source.event.unit.is_some_and(|dead| dead.id == source.unit.id)
            && matches!((&way.target, &way.effects[..]), (Some(Target { most: 1, .. }), [only]) if *only.subject() == Subject::Target)
            && self
                .found
                .shots
                .first()
                .is_none_or(|shot| shot.key == (source.unit.id, std::ptr::from_ref(effect)));
        let keywords = unit.keywords | self.known[place].drift().gained;
        let has_a_say = keywords.intersects(Keyword::STRIKES_FIRST | Keyword::DamageByToughness);
        if let Some(shooter) = self
            .place(source.seat, source.unit.id)
            .filter(|_| is_one_shot && !has_a_say && drift.toughness.0 < 0)
        {
            let (key, wound) = ((source.unit.id, std::ptr::from_ref(effect)), drift.toughness.0);
            self.found.shots.push(Shot {
                key,
                shooter,
                target: place.1,
                wound,
                horizon: occasion.horizon,
            });
        }
        self.change(place, within, drift);
    }
}
