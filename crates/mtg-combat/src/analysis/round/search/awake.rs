//! The abilities that can have a say in a combat in which nothing is cast.

use smallvec::SmallVec;

use crate::rules::game::{Listener, Scope, Seat};
use crate::rules::{Ability, Condition, Effect, Keyword, Set, Subject, Trigger};

pub(super) type Listeners<'a> = SmallVec<[Listener<'a>; 4]>;

/// Whether an event of one player, or of their creatures, can be what a listener awaits.
pub(super) fn watches(listener: &Listener<'_>, seat: Seat) -> bool {
    match &listener.ability.watches {
        Some(filter) => listener.seat.means(filter.whose, seat),
        None => listener.ability.watches_host || listener.seat == seat,
    }
}

/// The abilities that are at work from now to the end of the next attack of `attacker`.
pub(super) fn awake(scope: Scope<'_>, attacker: Seat) -> Listeners<'_> {
    use Trigger::*;
    let unprompted = Set::ALL - [Cast, Tap, Activated, ActivatedAsSorcery, Casts, Expends];
    let is_next_turn = attacker == Seat::Defending;
    let mut listeners = scope.listeners(unprompted);
    listeners.retain(|listener| match listener.ability.trigger {
        Attacks | AttacksAlone | BecomesBlocked | BlockedByOne | HitsPlayer | CombatBegins => {
            watches(listener, attacker)
        }
        Blocks => watches(listener, attacker.other()),
        Upkeep => is_next_turn && watches(listener, attacker),
        EndStep => is_next_turn && watches(listener, Seat::Active),
        Enters => listener.ability.watches.is_some(),
        Static => listener.ability.effects.iter().any(|effect| match effect {
            Effect::Discount(..) | Effect::EntersWith(_) | Effect::Attach(_) => false,
            _ => listener.unit.host.is_some() || *effect.subject() != Subject::Host,
        }),
        _ => true,
    });
    // These await what only another trigger can bring about.
    let is_echo = |listener: &Listener<'_>| match listener.ability.trigger {
        Enters | Draws | Scries | Targeted => true,
        GainsLife => !scope.state.units().any(|(_, unit)| unit.has(Keyword::Lifelink)),
        Static => matches!(listener.ability.effects[..], [Effect::Ward(..)]),
        _ => false,
    };
    let is_inert = |listener: &Listener<'_>| {
        listener.ability.trigger == Static
            && !listener
                .ability
                .any_effect(|_, effect| matches!(effect, Effect::Grant(_, Keyword::Lifelink)))
    };
    if listeners.iter().all(|listener| is_echo(listener) || is_inert(listener)) {
        listeners.retain(|listener| !is_echo(listener));
    }
    listeners
}

/// Whether what an ability does is the same whatever else is in play, in hand or has happened.
pub(super) fn is_unconditional(ability: &Ability) -> bool {
    ability.target.is_none()
        && ability.modes.is_empty()
        && ability.nth.is_none()
        && matches!(ability.condition, None | Some(Condition::YourTurn))
        && !ability.any_amount(|amount| !amount.is_fixed())
        && !ability.any_effect(|_, effect| {
            matches!(
                effect,
                Effect::If(..) | Effect::May(..) | Effect::Sacrifice(..) | Effect::Discard(..)
            )
        })
}
