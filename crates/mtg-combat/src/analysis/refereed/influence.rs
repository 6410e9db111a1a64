//! How one creature's attack bears on the others, and so which bounds hold while it is undecided.

use smallvec::SmallVec;

use crate::rules::game::{Event, Listener, Scope, Seat, Unit};
use crate::rules::{Ability, Amount, Condition, Effect, Filter, Keyword, Subject, Trigger, Whose};

/// What a creature's attack sets off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Influence {
    None,
    /// Something that helps, which a bound counts even if it stays home.
    Helpful,
    /// No bound holds while it is open.
    Decisive,
}

fn minds_attack(filter: &Filter) -> bool {
    filter
        .parts()
        .any(|part| part.attacking || part.attacking_player || part.tapped || part.untapped)
}

/// Whether a condition can hold for one attack and not for another.
fn turns_on_attack(condition: &Condition) -> bool {
    let counts = |amount: &Amount| match amount {
        Amount::PerCreature(_, filter) => minds_attack(filter),
        amount => matches!(amount, Amount::ThisTurn(..)),
    };
    condition.any_amount(&mut |amount| counts(amount))
        || condition
            .any_part(&mut |part| matches!(part, Condition::Is(_, filter) if minds_attack(filter)))
}

/// Whether a trigger on attacking can only help the attacker, the more so the more creatures attack.
fn only_helps(ability: &Ability) -> bool {
    ability.condition.as_ref().is_none_or(|condition| !turns_on_attack(condition))
        && ability.ways().iter().all(|way| way.effects.iter().all(|effect| helps(way, effect)))
}

fn helps(way: &Ability, effect: &Effect) -> bool {
    let (subject, is_target) = (effect.subject(), way.target_of(effect.subject()).is_some());
    let is_ours = match subject {
        Subject::Creatures(filter) => filter.whose == Whose::Yours || filter.attacking,
        _ => {
            way.target_of(subject).is_some_and(|target| {
                target.creatures.as_ref().is_none_or(|filter| filter.whose != Whose::Opponents)
            }) || matches!(subject, Subject::This | Subject::That | Subject::Players(Whose::Yours))
        }
    };
    let is_theirs =
        is_target || matches!(subject, Subject::ThatPlayer | Subject::Players(Whose::Opponents));
    match effect {
        Effect::Scry(_) | Effect::Surveil(_) | Effect::Mill(..) | Effect::Mana(_) => true,
        // A larger attack can pay what a smaller one does, and decline the rest.
        Effect::May(_, then) => then.iter().all(|effect| helps(way, effect)),
        Effect::If(condition, then, otherwise) => {
            let is_fixed = matches!(condition, Condition::Is(_, filter) if !filter.minds_figures());
            is_fixed
                && !turns_on_attack(condition)
                && then.iter().chain(otherwise).all(|effect| helps(way, effect))
        }
        Effect::Draw(..) => *subject == Subject::YOU,
        Effect::Discard(..) => {
            *subject == Subject::YOU && way.any_effect(|_, other| matches!(other, Effect::Draw(..)))
        }
        Effect::LoseLife(..) | Effect::Poison(..) | Effect::Tap(_) => is_theirs,
        Effect::Damage(..) => is_theirs && !way.hits_creatures(effect),
        Effect::Lure(_) | Effect::Grant(_, Keyword::MustBeBlocked) => false,
        _ => effect.is_boon() && is_ours,
    }
}

/// Whether what a helpful trigger does may set off something that is not.
fn has_echo(scope: Scope<'_>, attack_triggers: &[Listener<'_>]) -> bool {
    use Trigger::{Draws, Enters, GainsLife, LosesLife, Scries, TakesDamage, Targeted};
    let echoes =
        scope.listeners([GainsLife, LosesLife, TakesDamage, Draws, Enters, Scries, Targeted]);
    let may_cause = |trigger| {
        let causes = |effect: &Effect| match effect {
            Effect::GainLife(..) => trigger == GainsLife,
            Effect::LoseLife(..) | Effect::Damage(..) => {
                matches!(trigger, LosesLife | TakesDamage | GainsLife)
            }
            Effect::Draw(..) => trigger == Draws,
            Effect::Scry(_) => trigger == Scries,
            effect => {
                effect.token().is_some() && trigger == Enters
                    || trigger == Targeted
                        && matches!(effect.subject(), Subject::Target | Subject::SecondTarget)
            }
        };
        let is_heard = |listener: &&Listener<'_>| listener.seat == Seat::Active;
        attack_triggers
            .iter()
            .chain(echoes.iter().filter(is_heard))
            .any(|listener| listener.ability.any_effect(|_, effect| causes(effect)))
    };
    echoes.iter().any(|&Listener { seat, ability, .. }| {
        // These are about the defender's life, and the others about the attacker's doings.
        let about = if matches!(ability.trigger, LosesLife | TakesDamage) {
            Seat::Defending
        } else {
            Seat::Active
        };
        let hears =
            seat.means(ability.watches.as_ref().map_or(Whose::Yours, |filter| filter.whose), about);
        hears
            && (ability.trigger != Enters || ability.watches.is_some())
            && !(seat == Seat::Active && only_helps(ability))
            && may_cause(ability.trigger)
    })
}

/// The influence of each of the attacking player's creatures.
pub(super) fn influences(scope: Scope<'_>) -> Vec<Influence> {
    let listeners = scope.listeners(Trigger::Attacks);
    let statics =
        if scope.pool.minds_declarations || scope.pool.minds_history || !listeners.is_empty() {
            scope.listeners(Trigger::Static)
        } else {
            SmallVec::new()
        };
    let is_entangled = |&Listener { ability, .. }: &Listener<'_>| {
        let is_own_form = matches!(ability.condition, Some(Condition::Is(Subject::This, _)))
            && ability.effects.iter().all(|effect| *effect.subject() == Subject::This);
        ability
            .condition
            .as_ref()
            .is_some_and(|condition| !is_own_form && turns_on_attack(condition))
            || ability.any_amount(
                |amount| matches!(amount, Amount::PerCreature(_, filter) if minds_attack(filter)),
            )
    };
    // More power can let more creatures block.
    let is_shy = || {
        let minds_power = |effect: &Effect| matches!(effect, Effect::Shun(_, filter) | Effect::Grant(Subject::Creatures(filter), _) | Effect::Evade(Subject::Creatures(filter), _) if filter.parts().any(|part| part.most_power.or(part.most_toughness).is_some()));
        scope.state[Seat::Active].creatures.iter().any(|unit| unit.has(Keyword::Skulk))
            || statics.iter().any(|listener| listener.ability.effects.iter().any(minds_power))
    };
    let is_entangled = statics.iter().any(is_entangled);
    let may_hurt = !listeners.is_empty() && (has_echo(scope, &listeners) || is_shy());
    let influence = |unit: &Unit| {
        let of_listener = |listener: &Listener<'_>| {
            let ability = listener.ability;
            let is_own = ability.watches.is_none() && !ability.watches_host;
            let may_concern = || {
                let may_come_to_fit = |part: &Filter| {
                    listener.seat.means(part.whose, Seat::Active)
                        && (part.with.or(part.without).is_some()
                            || part.minds_figures()
                            || minds_attack(part))
                };
                ability.watches.iter().flat_map(Filter::parts).any(may_come_to_fit)
                    || scope.concerns(listener, &listener.source(), &Event::of(Seat::Active, unit))
            };
            let touches = |way: &Ability, effect: &Effect| {
                way.hits_creatures(effect)
                    || matches!(effect, Effect::Create(_, _, _, arrival) if arrival.attacking)
            };
            let is_private = |effect: &Effect| match effect {
                Effect::Pump(subject, ..) | Effect::Grant(subject, _) => *subject == Subject::This,
                _ => matches!(effect, Effect::Surveil(_) | Effect::Mill(..) | Effect::Mana(_)),
            };
            match () {
                () if if is_own { listener.unit.id != unit.id } else { !may_concern() } => {
                    Influence::None
                }
                () if listener.seat == Seat::Defending
                    || may_hurt
                    || !only_helps(ability)
                    || is_own && ability.any_effect(touches) =>
                {
                    Influence::Decisive
                }
                () if is_own && !ability.any_effect(|_, effect| !is_private(effect)) => {
                    Influence::None
                }
                () => Influence::Helpful,
            }
        };
        let is_forcing =
            is_entangled || unit.keywords.intersects([Keyword::Lure, Keyword::CantAttackAlone]);
        listeners
            .iter()
            .map(of_listener)
            .chain(is_forcing.then_some(Influence::Decisive))
            .max()
            .unwrap_or(Influence::None)
    };
    scope.state[Seat::Active].creatures.iter().map(influence).collect()
}
