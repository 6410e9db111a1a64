//! The ways for an attacker to assign its damage that could lead to different ends (rule 510.1).

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::Referee;
use crate::rules::game::{Event, Id, Listener, Seat, Unit};
use crate::rules::{Ability, Effect, Keyword, Subject, Trigger, Whose, sort_by_key};

/// An attacker has at most this many; a search that meets the limit is unproved.
const MAX_DIVISIONS: usize = 1000;
const MAX_STEPS: u64 = 50_000;

/// The damage to each blocker, and to what is attacked.
pub(super) type Blow = (SmallVec<[i32; 4]>, i32);

/// A blocker, as its attacker sees it. One that is gone needs nothing and takes nothing.
#[derive(Clone, Copy, Default)]
struct Share {
    is_there: bool,
    lethal: i32,
    /// More than this changes nothing for it.
    enough: i32,
    can_die: bool,
    is_prevented: bool,
    /// Damage that does not kill it can matter too.
    by_the_point: bool,
    /// Less than this then does as much as none.
    telling: i32,
    value: i64,
    is_twin: bool,
}

struct Assigner<'a> {
    shares: &'a [Share],
    tramples: bool,
    /// To kill more, and to hit the player harder, is never worse.
    is_monotone: bool,
    steps: u64,
    blows: Vec<Blow>,
}

impl Referee<'_> {
    /// Chooses how an attacker assigns its damage in a step.
    pub(super) fn divide(&mut self, attacker: &Unit, gang: &[Id], step: usize) -> Blow {
        let (force, tramples) = (attacker.force(), attacker.has(Keyword::Trample));
        let units: SmallVec<[Option<&Unit>; 4]> =
            gang.iter().map(|&id| self.state[Seat::Defending].unit(id)).collect();
        let is_aimless =
            attacker.prey.is_some_and(|prey| self.state[Seat::Defending].unit(prey).is_none());
        let to_each = |damage| units.iter().map(|unit| unit.map_or(0, |_| damage)).collect();
        match units.iter().flatten().count() {
            0 => {
                return (
                    to_each(0),
                    if (tramples || !attacker.is_blocked) && !is_aimless { force } else { 0 },
                );
            }
            1 if !tramples || is_aimless => return (to_each(force), 0),
            _ => {}
        }
        let strikes_again = step == 0 && attacker.has(Keyword::DoubleStrike);
        let wounds_matter = strikes_again
            || attacker.keywords.intersects(Keyword::WITHERS)
            || self.can_finish_off();
        let mut shares: SmallVec<[Share; 4]> = units
            .iter()
            .map(|unit| {
                unit.map_or_else(Share::default, |unit| self.share(attacker, unit, wounds_matter))
            })
            .collect();
        for index in 1..shares.len() {
            shares[index].is_twin =
                units[index - 1].zip(units[index]).is_some_and(|(a, b)| self.state.are_twins(a, b));
        }
        let is_monotone = !strikes_again && !self.may_regret(attacker, gang);
        let mut divider = Assigner {
            shares: &shares,
            tramples: tramples && !is_aimless,
            is_monotone,
            steps: 0,
            blows: Vec::new(),
        };
        divider.extend(&mut SmallVec::new(), force);
        let Assigner { steps, mut blows, .. } = divider;
        self.script.work += 2 * steps + self.state.size();
        self.script.is_partial |= blows.len() >= MAX_DIVISIONS || steps >= MAX_STEPS;
        sort_by_key(&mut blows, |(amounts, to_player)| {
            let killed = shares
                .iter()
                .zip(amounts)
                .filter(|(share, damage)| share.can_die && **damage >= share.enough);
            Reverse((killed.map(|(share, _)| share.value).sum::<i64>(), *to_player))
        });
        let pick = self.script.choose(Seat::Active, blows.len());
        if blows.is_empty() {
            let first = shares.iter().position(|share| share.is_there);
            return (
                (0..shares.len())
                    .map(|index| if Some(index) == first { force } else { 0 })
                    .collect(),
                0,
            );
        }
        blows.swap_remove(pick)
    }

    fn share(&self, attacker: &Unit, blocker: &Unit, wounds_matter: bool) -> Share {
        let left = (blocker.toughness - blocker.damage).max(0);
        let lethal = if attacker.has(Keyword::Deathtouch) { left.min(1) } else { left };
        let is_prevented =
            self.is_protected(blocker, attacker) || blocker.has(Keyword::TakesNoCombatDamage);
        let (is_tough, withers) =
            (blocker.has(Keyword::Indestructible), attacker.keywords.intersects(Keyword::WITHERS));
        let own_toughness =
            self.pool.printed(blocker.id).toughness + blocker.boost[1] + blocker.counters;
        // Lifelink comes with the damage, and may bring a bonus in time.
        let may_grow = self.pool.minds_life
            && self.state[Seat::Defending]
                .creatures
                .iter()
                .any(|unit| unit.blocking.is_some() && unit.has(Keyword::Lifelink));
        let was_tough = self.pool.printed(blocker.id).keywords.contains(Keyword::Indestructible);
        let is_frail = wounds_matter || may_grow || is_tough != was_tough;
        Share {
            is_there: true,
            lethal,
            enough: match (is_tough && !is_prevented, withers) {
                _ if may_grow => attacker.force().max(lethal),
                (true, true) => blocker.toughness,
                (true, false) if wounds_matter => left,
                _ => lethal,
            },
            can_die: !is_prevented && (!is_tough || withers),
            is_prevented,
            by_the_point: !is_prevented && (is_frail || blocker.toughness != own_toughness),
            telling: if is_frail {
                1
            } else {
                (own_toughness.min(blocker.toughness) - blocker.damage).max(1)
            },
            value: self.pool.value(blocker.id),
            is_twin: false,
        }
    }

    /// Whether something could yet add to the damage on a blocker this turn.
    fn can_finish_off(&self) -> bool {
        let (scope, side) = (self.scope(), &self.state[Seat::Active]);
        let mana = scope.mana(Seat::Active) + u32::from(self.state.land_drops);
        let wounds = |id: Id, is_in_play: bool| {
            self.pool.card(id).abilities.iter().any(|ability| {
                let is_past = is_in_play
                    && ability.watches.is_none()
                    && matches!(
                        ability.trigger,
                        Trigger::Enters | Trigger::Attacks | Trigger::Static | Trigger::Tap
                    );
                !is_past && ability.wounds()
            })
        };
        // The defender's own creatures are safe from what it can aim at the other side.
        let only_aims_away = |id: Id| {
            let hits_own = |way: &Ability, effect: &Effect| {
                let filter = way
                    .target_of(effect.subject())
                    .map(|target| target.creatures.as_ref().filter(|_| target.players.is_none()));
                effect.wounds()
                    && way.hits_creatures(effect)
                    && filter.is_none_or(|filter| {
                        filter.is_some_and(|filter| filter.whose != Whose::Opponents)
                    })
            };
            !self.pool.card(id).abilities.iter().any(|ability| ability.any_effect(hits_own))
        };
        side.hand
            .iter()
            .any(|&id| self.pool.card(id).cost.mana_value() <= mana && wounds(id, false))
            || side.units().any(|unit| wounds(unit.id, true))
            || self.state[Seat::Defending]
                .units()
                .any(|unit| wounds(unit.id, true) && !only_aims_away(unit.id))
    }

    /// Whether a kill or a hit in this fight could set off something that the attacker dislikes.
    fn may_regret(&self, attacker: &Unit, gang: &[Id]) -> bool {
        use Trigger::{Dies, HitsPlayer, Leaves, LosesLife, TakesDamage};
        let listeners = self.scope().listeners([Dies, Leaves, HitsPlayer, TakesDamage, LosesLife]);
        let is_forced =
            self.state[Seat::Defending].creatures.iter().any(|unit| unit.has(Keyword::MustAttack));
        // A first strike may spare the attacker a death that it wants, and a lord's takes others along.
        let may_spread = attacker.keywords.intersects(Keyword::STRIKES_FIRST)
            || gang.iter().any(|&id| self.pool.printed(id).triggers.contains(Trigger::Static));
        let is_welcome = |effect: &Effect| match effect.subject() {
            Subject::This => effect.is_boon(),
            Subject::Players(Whose::Yours) => {
                effect.is_boon()
                    || matches!(
                        effect,
                        Effect::Draw(..) | Effect::Scry(_) | Effect::Surveil(_) | Effect::Mill(..)
                    )
            }
            _ => false,
        };
        let has_echo = || {
            self.scope()
                .listeners([Trigger::Draws, Trigger::Enters, Trigger::GainsLife, Trigger::Scries])
                .iter()
                .any(|listener| {
                    listener.ability.any_effect(|_, effect| !is_welcome(effect))
                        || listener.seat == Seat::Defending
                            && listener
                                .ability
                                .watches
                                .as_ref()
                                .is_some_and(|filter| filter.whose != Whose::Yours)
                })
        };
        let is_regretted = |listener: &Listener<'_>| {
            let hears = |&id: &Id| {
                let event = self.state[Seat::Defending]
                    .unit(id)
                    .map(|unit| Event::of(Seat::Defending, unit));
                event.is_some_and(|event| {
                    self.scope().concerns(listener, &listener.source(), &event)
                })
            };
            let is_harmless = || {
                listener.seat == Seat::Active
                    && !has_echo()
                    && !listener.ability.any_effect(|_, effect| !is_welcome(effect))
            };
            gang.contains(&listener.unit.id)
                || match listener.ability.trigger {
                    Dies | Leaves
                        if may_spread
                            || listener.ability.ways().iter().any(|way| {
                                way.target.as_ref().is_some_and(|target| target.creatures.is_some())
                            }) =>
                    {
                        listener.ability.watches.is_some() || listener.unit.id == attacker.id
                    }
                    Dies | Leaves => gang.iter().any(hears) && !is_harmless(),
                    _ => attacker.has(Keyword::Trample) && !is_harmless(),
                }
        };
        is_forced || listeners.iter().any(is_regretted)
    }
}

impl Assigner<'_> {
    fn extend(&mut self, amounts: &mut SmallVec<[i32; 4]>, left: i32) {
        self.steps += 1;
        let Some(&share) = self.shares.get(amounts.len()) else {
            return self.finish(amounts, left);
        };
        let most =
            amounts.last().filter(|_| share.is_twin).map_or(left, |&before| before.min(left));
        let mut next = Some(share.enough.min(most));
        while let Some(damage) =
            next.filter(|_| self.blows.len() < MAX_DIVISIONS && self.steps < MAX_STEPS)
        {
            if share.by_the_point || [0, share.lethal, share.enough].contains(&damage) {
                amounts.push(damage);
                self.extend(amounts, left - damage);
                amounts.pop();
            }
            let lower = if share.by_the_point && damage > share.telling {
                damage - 1
            } else if damage > share.lethal {
                share.lethal
            } else {
                0
            };
            next = (damage > 0).then_some(lower);
        }
    }

    /// Places what is left over: on the player, as overkill, or where it kills nothing.
    fn finish(&mut self, amounts: &SmallVec<[i32; 4]>, left: i32) {
        let given = || {
            self.shares
                .iter()
                .zip(amounts.iter().copied())
                .enumerate()
                .filter(|(_, (share, _))| share.is_there)
        };
        let is_open = self.tramples && given().all(|(_, (share, damage))| damage >= share.lethal);
        let could_do_more = |(_, (share, damage)): (usize, (&Share, i32))| {
            share.can_die
                && damage < share.enough
                && (share.by_the_point && left > 0 && damage + left >= share.telling
                    || share.enough - damage <= left)
        };
        if left == 0 || is_open {
            self.blows.push((amounts.clone(), left));
        }
        if left == 0 || self.is_monotone && (is_open || given().any(could_do_more)) {
            return;
        }
        let sink = |is_prevented: bool| {
            let is_sink = |share: &Share, damage| {
                damage >= share.enough || !share.can_die && !share.by_the_point
            };
            given()
                .find(|&(_, (share, damage))| {
                    share.is_prevented == is_prevented && is_sink(share, damage)
                })
                .map(|(index, _)| index)
        };
        for index in [sink(false), sink(true)].into_iter().flatten() {
            let mut overkill = amounts.clone();
            overkill[index] += left;
            self.blows.push((overkill, 0));
        }
        if sink(false).is_none() {
            let (mut spread, mut left) = (amounts.clone(), left);
            for (index, (share, damage)) in given().filter(|(_, (share, _))| !share.is_prevented) {
                let harmless = if share.by_the_point { share.telling } else { share.enough } - 1;
                let more = (harmless - damage).clamp(0, left);
                (spread[index], left) = (damage + more, left - more);
            }
            self.blows.extend((left == 0).then_some((spread, 0)));
        }
    }
}
