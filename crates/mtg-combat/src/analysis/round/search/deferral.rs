//! Dominance between playing a card before combat and playing it afterwards.
//!
//! Most actions concern a few creatures at most. If all of those stay home, the combat is the same
//! without the action, and the action the same after the combat, when more is known. So an opening
//! is worth searching only with the attacks that need every one of its last actions.

use smallvec::SmallVec;

use super::awake::{awake, is_unconditional, watches};
use super::move_order::{Impact, Impacts};
use crate::rules::game::{Action, Id, Listener, Seat, State, Timing, Unit};
use crate::rules::{Effect, Keyword, Subject, Trigger};

/// Creatures of which one must attack, or else an action could as well wait.
pub(super) type Pretext = SmallVec<[Id; 4]>;

/// An action before combat, and what it changes.
pub(super) struct Deferral<'a> {
    pub impacts: &'a Impacts<'a>,
    pub action: Action,
    pub before: &'a State,
    pub after: &'a State,
}

impl Deferral<'_> {
    /// `None` if the action may have to come first whoever attacks.
    pub fn pretext(&self) -> Option<Pretext> {
        let Self { impacts, action, before, after } = *self;
        let abilities = &impacts.pool.card(action.card).abilities;
        let can_wait = if impacts.has(action, Impact::FLEETING) {
            impacts.is_steady(after) && impacts.is_steady(before)
        } else {
            action.ability.is_none_or(|index| abilities[usize::from(index)].trigger != Trigger::Tap)
        };
        let forced =
            |state| ready(state).filter(|unit| unit.has(Keyword::MustAttack)).map(|unit| unit.id);
        (can_wait && !after.is_over() && forced(before).eq(forced(after))).then_some(())?;
        let mut pretext: Pretext = ready(after).map(|unit| unit.id).collect();
        let begins = |state: &State| {
            let listeners = state.scope(impacts.pool).listeners(Trigger::CombatBegins);
            listeners.iter().any(|listener| watches(listener, Seat::Active))
        };
        match self.concerned() {
            Some(concerned) => pretext.retain(|id| concerned.contains(id)),
            None if begins(before) || begins(after) => return None,
            None => {}
        }
        Some(pretext)
    }

    /// The creatures that the action changes or relies on; `None` if it may bear on any combat.
    fn concerned(&self) -> Option<Pretext> {
        let Self { impacts, action, before, after } = *self;
        let [was, is] = [before, after].map(|state| &state[Seat::Defending]);
        let is_private = !impacts.has(action, Impact::TANGLED)
            && (&was.creatures, &was.others, was.lands) == (&is.creatures, &is.others, is.lands)
            && (was.life == is.life
                || !is.creatures.iter().any(|unit| unit.has(Keyword::Lifelink)));
        let [was, is] = [before, after].map(|state| &state[Seat::Active]);
        let none_is_gone = was.creatures.iter().all(|unit| is.position(unit.id).is_some());
        (is_private && none_is_gone && self.leaves_tricks_alone()).then_some(())?;

        let mut concerned = Pretext::from_elem(action.card, 1);
        for unit in is.units().filter(|&unit| was.unit(unit.id) != Some(unit)) {
            concerned.push(holder(unit));
        }
        concerned.extend(was.others.iter().filter(|unit| is.unit(unit.id).is_none()).map(holder));
        for listener in impacts.onlookers(before) {
            match listener.seat {
                Seat::Active => concerned.push(holder(listener.unit)),
                Seat::Defending => return None,
            }
        }
        for listener in awake(after.scope(impacts.pool), Seat::Active) {
            if self.may_tell(&listener) {
                (listener.seat == Seat::Active && is_personal(&listener)).then_some(())?;
                concerned.push(holder(listener.unit));
            }
        }
        Some(concerned)
    }

    /// Whether an ability may work differently in a combat that comes after the action.
    fn may_tell(&self, listener: &Listener<'_>) -> bool {
        let Listener { ability, unit, seat, .. } = *listener;
        let life_moves =
            Seat::BOTH.iter().any(|&seat| self.before[seat].life != self.after[seat].life);
        if self.before.find(unit.id).is_none() {
            true
        } else if ability.trigger == Trigger::Static {
            // What it makes of the action at once shows in the creatures' figures.
            !is_unconditional(ability) && (seat == Seat::Active || life_moves)
        } else {
            !is_unconditional(ability)
                || ability.any_effect(|_, effect| match effect {
                    Effect::Damage(..) | Effect::LoseLife(..) | Effect::GainLife(..)
                        if life_moves =>
                    {
                        true
                    }
                    _ => {
                        matches!(effect.subject(), Subject::Creatures(filter) if !filter.attacking)
                    }
                })
        }
    }

    /// Whether all that could be done after blocks could be done without the action too.
    fn leaves_tricks_alone(&self) -> bool {
        let Self { impacts, before, after, .. } = *self;
        let tricks =
            |state: &State| state.scope(impacts.pool).actions(Timing::Blocked(Seat::Active));
        let mut later = tricks(after);
        later.retain(|&trick| !impacts.has(trick, Impact::QUIET));
        later.is_empty() || {
            let earlier = tricks(before);
            let sources = |state: &State| {
                let side = &state[Seat::Active];
                let is_source = |unit: &&Unit| {
                    impacts
                        .pool
                        .card(unit.id)
                        .abilities
                        .iter()
                        .any(|ability| ability.mana().is_some())
                };
                side.lands.total() as usize + side.units().filter(is_source).count()
            };
            sources(after) <= sources(before)
                && impacts.onlookers(after).len() <= impacts.onlookers(before).len()
                && later
                    .iter()
                    .all(|&trick| earlier.contains(&trick) && !impacts.has(trick, Impact::TANGLED))
        }
    }
}

fn ready(state: &State) -> impl Iterator<Item = &Unit> {
    state[Seat::Active].creatures.iter().filter(|unit| unit.can_attack())
}

/// The creature that a permanent is, or is attached to.
fn holder(unit: &Unit) -> Id {
    unit.host.unwrap_or(unit.id)
}

/// Whether an ability of the attacking player does nothing in a combat that its holder is not in.
fn is_personal(Listener { ability, .. }: &Listener<'_>) -> bool {
    use Trigger::*;
    match ability.trigger {
        Static => ability
            .effects
            .iter()
            .all(|effect| matches!(effect.subject(), Subject::This | Subject::Host)),
        Attacks | AttacksAlone | BecomesBlocked | BlockedByOne | HitsPlayer | Dies | Leaves => {
            ability.watches.is_none()
        }
        _ => false,
    }
}
