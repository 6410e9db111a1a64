//! Static abilities: the layers of rule 613, and the abilities that await an event.

use smallvec::SmallVec;

use super::state::MAX_BOOST;
use super::{Mark, Pool, Scope, Seat, Source, State, Unit};
use crate::rules::setup::MAX_FIGURE;
use crate::rules::{Ability, Effect, Keyword, Set, Subject, Trigger};

/// The order in which continuous effects apply.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Keywords,
    Stars,
    Base,
    Bonus,
    /// Keywords again, for grants that depend on figures or on other grants.
    LateKeywords,
}

/// An ability of a permanent on the battlefield.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    pub seat: Seat,
    pub unit: &'a Unit,
    pub ability: &'a Ability,
    /// Its bit in [`Unit::spent`].
    pub bit: u8,
}

impl Listener<'_> {
    pub fn source(&self) -> Source {
        Source::new(self.seat, self.unit)
    }
}

impl<'a> Scope<'a> {
    /// Visits the abilities with one of these triggers, given ones among them.
    pub fn each_listener(self, triggers: Set<Trigger>, visit: &mut dyn FnMut(Listener<'a>)) {
        if !self.pool.triggers.intersects(triggers) {
            return;
        }
        for seat in Seat::BOTH {
            for unit in self.state[seat]
                .units()
                .filter(|unit| self.pool.printed(unit.id).triggers.intersects(triggers))
            {
                for (index, ability) in self.pool.card(unit.id).abilities.iter().enumerate() {
                    if triggers.contains(ability.trigger) {
                        visit(Listener { seat, unit, ability, bit: 1 << index });
                    }
                }
            }
        }
        if self.pool.bestows && triggers != Trigger::Static.into() {
            self.each_static(&mut |source, effect| match effect {
                Effect::Bestow(subject, ability) if triggers.contains(ability.trigger) => {
                    for (seat, unit) in self.affected(source, subject) {
                        visit(Listener { seat, unit, ability, bit: 0 });
                    }
                }
                _ => {}
            });
        }
    }

    pub fn listeners(self, triggers: impl Into<Set<Trigger>>) -> SmallVec<[Listener<'a>; 4]> {
        let mut listeners = SmallVec::new();
        self.each_listener(triggers.into(), &mut |listener| listeners.push(listener));
        listeners
    }

    /// Visits the effects of the static abilities whose conditions hold.
    pub fn each_static(self, visit: &mut dyn FnMut(&Source, &'a Effect)) {
        self.each_listener(Trigger::Static.into(), &mut |listener| {
            let source = listener.source();
            if self.allows(&source, listener.ability.condition.as_ref()) {
                listener.ability.effects.iter().for_each(|effect| visit(&source, effect));
            }
        });
    }

    /// The subjects that are on the battlefield.
    pub fn affected(
        self,
        source: &Source,
        subject: &Subject,
    ) -> impl Iterator<Item = (Seat, &'a Unit)> + use<'a> {
        self.marks(source, subject).into_iter().filter_map(move |mark| match mark {
            Mark::Permanent(seat, id) => Some((seat, self.state[seat].unit(id)?)),
            _ => None,
        })
    }

    pub fn can_gain_life(self, seat: Seat) -> bool {
        let mut can = true;
        self.each_static(&mut |source, effect| {
            can &= !matches!(effect, Effect::NoLifeGain(who) if self.marks(source, who).contains(&Mark::Player(seat)));
        });
        can
    }

    /// The mana and the life that an opponent pays to target a permanent.
    pub fn ward(self, mark: Mark) -> [i32; 2] {
        let mut toll = [0; 2];
        self.each_static(&mut |source, effect| {
            if let Effect::Ward(subject, mana, life) = effect
                && self.marks(source, subject).contains(&mark)
            {
                toll = [toll[0] + i32::from(*mana), toll[1] + i32::from(*life)];
            }
        });
        toll
    }
}

impl State {
    pub fn scope<'a>(&'a self, pool: &'a Pool) -> Scope<'a> {
        Scope { pool, state: self }
    }

    /// Works out every permanent's figures and keywords.
    pub fn refresh(&mut self, pool: &Pool) {
        let mut statics = SmallVec::<[(Seat, Unit, &Ability); 4]>::new();
        for seat in Seat::BOTH {
            for unit in self[seat].units_mut() {
                let printed = pool.printed(unit.id);
                unit.counters = unit.counters.clamp(-MAX_FIGURE, MAX_FIGURE);
                unit.power = printed.power + unit.boost[0] + unit.counters;
                unit.toughness = printed.toughness + unit.boost[1] + unit.counters;
                unit.keywords = (printed.keywords - unit.removed) | unit.granted;
                if pool.shapes(unit.id) {
                    statics.extend(
                        pool.card(unit.id)
                            .abilities_on(Trigger::Static)
                            .map(|ability| (seat, *unit, ability)),
                    );
                }
            }
        }
        if statics.is_empty() {
            return;
        }
        for layer in [Layer::Keywords, Layer::Stars, Layer::Base, Layer::Bonus, Layer::LateKeywords]
        {
            for (seat, unit, ability) in &statics {
                for effect in ability.effects.iter().filter(|effect| layer.has(ability, effect)) {
                    self.apply_static(pool, &Source::new(*seat, unit), ability, effect);
                }
            }
        }
    }

    fn apply_static(&mut self, pool: &Pool, source: &Source, ability: &Ability, effect: &Effect) {
        let scope = self.scope(pool);
        if !scope.allows(source, ability.condition.as_ref()) {
            return;
        }
        let measure = |amount| scope.measure(source, amount).clamp(-MAX_BOOST, MAX_BOOST);
        let [power, toughness] = effect.amounts().map(|amount| amount.map(measure));
        for mark in scope.marks(source, effect.subject()) {
            let Mark::Permanent(seat, id) = mark else { continue };
            let Some(unit) = self[seat].unit_mut(id) else { continue };
            match *effect {
                Effect::Grant(_, keyword) => unit.keywords.insert(keyword),
                Effect::Remove(_, keyword) => unit.keywords.remove(keyword),
                Effect::Lure(_) => unit.keywords.insert(Keyword::Lure),
                Effect::Pump(..) => {
                    unit.power = (unit.power + power.unwrap_or(0)).clamp(-MAX_FIGURE, MAX_FIGURE);
                    unit.toughness =
                        (unit.toughness + toughness.unwrap_or(0)).clamp(-MAX_FIGURE, MAX_FIGURE);
                }
                _ => {
                    unit.power =
                        power.map_or(unit.power, |base| base + unit.boost[0] + unit.counters);
                    unit.toughness = toughness
                        .map_or(unit.toughness, |base| base + unit.boost[1] + unit.counters);
                }
            }
        }
    }
}

impl Layer {
    fn has(self, ability: &Ability, effect: &Effect) -> bool {
        match effect {
            Effect::Grant(subject, _) | Effect::Remove(subject, _) | Effect::Lure(subject) => {
                let minds_figures = || {
                    matches!(subject, Subject::Creatures(filter) if filter.minds_figures())
                        || ability.any_amount(|amount| matches!(amount, crate::rules::Amount::PerCreature(_, filter) if filter.minds_figures()))
                };
                self == Self::LateKeywords || self == Self::Keywords && !minds_figures()
            }
            Effect::Define(..) => self == Self::Stars,
            Effect::Base(..) => self == Self::Base,
            Effect::Pump(..) => self == Self::Bonus,
            _ => false,
        }
    }
}
