//! What each effect does.

use smallvec::SmallVec;

use super::{Entry, Particulars, Referee};
use crate::rules::game::state::MAX_BOOST;
use crate::rules::game::{Event, Id, Kind, Mark, Seat, Source, Unit};
use crate::rules::{Ability, Arrival, Card, Cost, Effect, Keyword, Price, Subject, Trigger, Zone};

/// Budget units for one effect on one subject.
const EFFECT_COST: u64 = 6;
/// A side gets no more tokens than make this many permanents; a search that meets the limit is unproved.
const MAX_PERMANENTS: usize = 1200;

impl Referee<'_> {
    /// Carries out one mode of a spell or ability, unless all its targets are gone (rule 608.2b).
    /// A check of the state must follow.
    pub(super) fn resolve(&mut self, mut source: Source, way: &Ability) {
        let is_there = |&mark: &Mark| !matches!(mark, Mark::Permanent(seat, id) if self.state[seat].unit(id).is_none());
        let targets = || source.targets.iter().flatten();
        if targets().next().is_none() || targets().any(is_there) {
            self.perform_all(&mut source, &way.effects);
        }
    }

    fn perform_all(&mut self, source: &mut Source, effects: &[Effect]) {
        // A group that gets a bonus and a keyword is picked out once for both.
        let is_one_change = |a: &Effect, b: &Effect| matches!((a, b), (Effect::Pump(first, ..) | Effect::Grant(first, _), Effect::Pump(second, ..) | Effect::Grant(second, _)) if first == second);
        for (index, change) in effects.chunk_by(is_one_change).enumerate() {
            if index > 0 {
                self.state.refresh(self.pool);
            }
            change.iter().for_each(|effect| self.perform(source, effect));
        }
    }

    fn perform(&mut self, source: &mut Source, effect: &Effect) {
        let scope = self.scope();
        // An amount is fixed before the effect changes anything (rule 608.2h).
        let amounts =
            effect.amounts().map(|amount| amount.map(|amount| scope.measure(source, amount)));
        let mut marks = scope.marks(source, effect.subject());
        let count = amounts[0].unwrap_or(0).max(0);
        self.script.work += self.state.size() + EFFECT_COST * (1 + marks.len() as u64);
        match effect {
            Effect::If(condition, then, otherwise) => {
                let branch = if self.scope().holds(source, condition) { then } else { otherwise };
                self.perform_all(source, branch);
            }
            Effect::May(cost, then) => self.offer(source, cost, then),
            Effect::Damage(..) => {
                self.strike(source, &Subject::This, marks.iter().map(|&mark| (mark, count)));
            }
            Effect::DamageFrom(_, _, dealer) => {
                self.strike(source, dealer, marks.iter().map(|&mark| (mark, count)));
            }
            Effect::DividedDamage(_) => self.divide_damage(source, &marks, count),
            Effect::Fight(first, _) => self.fight(source, first, &marks),
            Effect::Destroy(_) => {
                marks.retain(|&mut mark| match mark {
                    Mark::Permanent(seat, id) => self.state[seat]
                        .unit(id)
                        .is_some_and(|unit| !unit.has(Keyword::Indestructible)),
                    mark => matches!(mark, Mark::Land(..)),
                });
                source.event.amount = marks.len() as i32;
                self.move_all(&marks, Zone::Graveyard);
            }
            Effect::Move(_, zone) => self.move_all(&marks, *zone),
            Effect::Banish(_) => self.banish(source, &marks),
            _ => {
                for mark in marks {
                    match mark {
                        Mark::Player(seat) => self.affect_player(source, effect, seat, count),
                        Mark::Permanent(seat, id) => {
                            self.affect_permanent(source, effect, (seat, id), amounts);
                        }
                        Mark::Land(seat, land) => {
                            let side = &mut self.state[seat];
                            let change = i8::from(matches!(effect, Effect::Untap(_)))
                                - i8::from(matches!(effect, Effect::Tap(_)));
                            side.untapped[land] = side.untapped[land]
                                .saturating_add_signed(change)
                                .min(side.lands[land]);
                        }
                        Mark::Buried(..) => {}
                    }
                }
            }
        }
    }

    fn offer(&mut self, source: &mut Source, cost: &Cost, then: &[Effect]) {
        if self.can_pay(source, cost)
            && self.script.choose(source.seat, 2) == 0
            && self.pay(source, cost, cost.mana, &mut Particulars::default())
        {
            self.perform_all(source, then);
        }
    }

    fn affect_permanent(
        &mut self,
        source: &Source,
        effect: &Effect,
        (seat, id): (Seat, Id),
        amounts: [Option<i32>; 2],
    ) {
        let [power, toughness] =
            amounts.map(|amount| amount.unwrap_or(0).clamp(-MAX_BOOST, MAX_BOOST));
        let (printed, is_creature) =
            (self.pool.printed(id), self.state[seat].position(id).is_some());
        let Some(unit) = self.state[seat].unit_mut(id) else { return };
        match *effect {
            Effect::Tap(_) => unit.tapped = true,
            Effect::Untap(_) if unit.tapped && unit.stun > 0 => unit.stun -= 1,
            Effect::Untap(_) => unit.tapped = false,
            Effect::Stun(_) => unit.stun = unit.stun.saturating_add(1),
            Effect::Pump(..) => unit.pump(power, toughness),
            Effect::Base(..) => unit.pump(
                amounts[0].map_or(0, |_| power - printed.power),
                amounts[1].map_or(0, |_| toughness - printed.toughness),
            ),
            Effect::Grant(_, keyword) => unit.granted.insert(keyword),
            Effect::Remove(_, keyword) => unit.removed.insert(keyword),
            Effect::Lure(_) => unit.granted.insert(Keyword::Lure),
            Effect::Counters(..) if is_creature => unit.counters += power,
            Effect::Attach(_) => self.state[source.seat]
                .unit_mut(source.unit.id)
                .into_iter()
                .for_each(|own| own.host = Some(id)),
            Effect::Copy(_) => self.create(source.seat, id.kind, 1, Arrival::default()),
            Effect::SacrificeUnless(price) => self.demand(seat, id, price),
            _ => {}
        }
    }

    fn affect_player(&mut self, source: &mut Source, effect: &Effect, seat: Seat, count: i32) {
        match effect {
            Effect::GainLife(..) => drop(self.gain_life(seat, count)),
            Effect::LoseLife(..) => self.lose_life(seat, count),
            Effect::Poison(..) => {
                self.state[seat].poison = self.state[seat].poison.saturating_add(count);
            }
            Effect::Create(_, _, token, arrival) => self
                .pool
                .find(token)
                .into_iter()
                .for_each(|kind| self.create(seat, kind, count, *arrival)),
            Effect::Amass(_, token) => self.amass(seat, token, count),
            Effect::Sacrifice(_, filter) => drop(self.sacrifice(source, seat, filter)),
            Effect::Stun(_) => self.state[seat].is_stunned = true,
            Effect::Fog(_) => self.state[seat].is_fogged = true,
            // On their own turn the flag would end this turn's combat, which is as useless to them.
            Effect::SkipCombat(_) => self.state[seat].skips_combat = true,
            Effect::ExtraLands(more) if seat == Seat::Active => {
                self.state.land_drops = self.state.land_drops.saturating_add(*more);
            }
            _ => self.handle_cards(source, effect, seat, count as u32),
        }
    }

    /// Deals damage outside combat.
    fn strike(
        &mut self,
        source: &Source,
        dealer: &Subject,
        blows: impl Iterator<Item = (Mark, i32)>,
    ) {
        let scope = self.scope();
        let found = scope
            .marks(source, dealer)
            .first()
            .and_then(|&mark| Some((mark.seat(), scope.last_seen(source, mark)?)));
        let Some((own, dealer)) = found else { return };
        let mut dealt = 0_i32;
        for (mark, damage) in blows.filter(|&(_, damage)| damage > 0) {
            dealt = dealt.saturating_add(match mark {
                Mark::Permanent(seat, id) => self.damage_permanent(&dealer, seat, id, damage),
                Mark::Player(seat) => {
                    if dealer.has(Keyword::Infect) {
                        self.state[seat].poison = self.state[seat].poison.saturating_add(damage);
                    } else {
                        self.lose_life(seat, damage);
                    }
                    self.raise(Trigger::TakesDamage, &[Event::of_player(seat, damage)]);
                    damage
                }
                Mark::Land(..) | Mark::Buried(..) => 0,
            });
        }
        if dealer.has(Keyword::Lifelink) {
            self.gain_life(own, dealt);
        }
    }

    fn divide_damage(&mut self, source: &Source, marks: &[Mark], mut left: i32) {
        let mut blows = SmallVec::<[(Mark, i32); 4]>::new();
        for (index, &mark) in marks.iter().enumerate() {
            let most = (left - (marks.len() - 1 - index) as i32).max(0);
            let options = if index + 1 == marks.len() { 1 } else { most as usize };
            let share = most - self.script.choose(source.seat, options) as i32;
            left -= share;
            blows.push((mark, share));
        }
        self.strike(source, &Subject::This, blows.into_iter());
    }

    fn fight(&mut self, source: &Source, first: &Subject, second: &[Mark]) {
        let scope = self.scope();
        let first = scope.affected(source, first).next().map(|(seat, unit)| (seat, *unit));
        let second = second.first().and_then(|&mark| match mark {
            Mark::Permanent(seat, id) => Some((seat, *self.state[seat].unit(id)?)),
            _ => None,
        });
        for ((own, dealer), (seat, victim)) in
            first.zip(second).into_iter().flat_map(|(a, b)| [(a, b), (b, a)])
        {
            let blow = (Mark::Permanent(seat, victim.id), dealer.power);
            self.strike(&Source::new(own, &dealer), &Subject::This, std::iter::once(blow));
        }
    }

    fn create(&mut self, seat: Seat, kind: Kind, count: i32, arrival: Arrival) {
        let room = MAX_PERMANENTS.saturating_sub(self.state[seat].units().count());
        let count = (count as usize).min(room);
        self.script.is_partial |= count == room;
        self.script.work += EFFECT_COST * count as u64;
        let mut tokens = SmallVec::<[(Seat, Unit); 2]>::new();
        for _ in 0..count {
            let unit = Unit::new(self.pool, Id::of_token(self.state.tokens_made, kind));
            self.state.tokens_made = self.state.tokens_made.saturating_add(1);
            let attacking = arrival.attacking && seat == Seat::Active;
            tokens.push((
                seat,
                Unit { tapped: arrival.tapped, attacking, is_fleeting: arrival.fleeting, ..unit },
            ));
        }
        if let Some(log) = &mut self.log {
            log.entries.extend(tokens.iter().map(|(_, unit)| Entry::Token(seat, unit.id)));
        }
        self.enter(&tokens, 0);
    }

    fn amass(&mut self, seat: Seat, token: &Card, count: i32) {
        let Some(kind) = self.pool.find(token) else { return };
        if self.state[seat].creatures.iter().all(|unit| unit.id.kind != kind) {
            self.create(seat, kind, 1, Arrival::default());
        }
        if let Some(army) = self.state[seat].creatures.iter_mut().find(|unit| unit.id.kind == kind)
        {
            army.counters += count.min(MAX_BOOST);
        }
    }

    /// Takes the price of keeping a creature, or else the creature.
    fn demand(&mut self, seat: Seat, id: Id, price: Price) {
        let is_paid = match price {
            Price::Lands(count, land) if self.state[seat].lands[land] < count => false,
            Price::Lands(count, land) => {
                self.move_all(&vec![Mark::Land(seat, land); count.into()], Zone::Graveyard);
                true
            }
            Price::Discard(card_type) => self.state[seat].discard(self.pool, card_type),
            Price::DiscardAtRandom => self.discard_at_random(seat),
        };
        if !is_paid {
            self.move_all(&[Mark::Permanent(seat, id)], Zone::Graveyard);
        }
    }
}
