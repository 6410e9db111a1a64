//! Move ordering: what each action can mean for a round, so that orders that cannot matter are skipped.

use bitflags::bitflags;

use super::awake::{Listeners, watches};
use crate::rules::game::{Action, Id, Listener, Move, Picks, Pool, Seat, State, Unit};
use crate::rules::{
    Ability, Amount, Card, CardKind, CardType, Cost, Effect, Filter, Keyword, Land, Subject,
    Trigger, Type, Whose, Zone,
};

bitflags! {
    /// What playing a card, or activating an ability, may do.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Impact: u16 {
        /// It does the same whatever creatures there are, and changes nothing about this combat.
        const QUIET = 1;
        /// All that it does is over by the counter-attack.
        const FLEETING = 1 << 1;
        /// It can finish off a damaged creature.
        const WOUNDS = 1 << 2;
        const HEALS = 1 << 3;
        /// It may go better while a land is still in hand.
        const HOARDS = 1 << 4;
        /// What it does depends on what has been played before it.
        const TANGLED = 1 << 5;
        /// It only helps a creature to fight, so it loses nothing by waiting for the blocks.
        const TRICK = 1 << 6;
        /// It is not to be played, to see what it is worth.
        const BANNED = 1 << 7;
        /// It can cost the opponent life.
        const BURNS = 1 << 8;
        /// All that it does is to move an Equipment.
        const EQUIPS = 1 << 9;
    }
}

/// The impact of each card of a pool, worked out when it is first asked for.
#[derive(Debug)]
pub(super) struct Impacts<'a> {
    pub pool: &'a Pool,
    by_kind: Vec<std::cell::OnceCell<Impact>>,
    banned: Option<Id>,
}

impl<'a> Impacts<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self { pool, by_kind: pool.kinds().map(|_| Default::default()).collect(), banned: None }
    }

    pub fn has(&self, Action { card: id, ability }: Action, impact: Impact) -> bool {
        let card = self.pool.card(id);
        let own = match ability.map(|index| &card.abilities[usize::from(index)]) {
            Some(ability) => of_activating(ability),
            None => *self.by_kind[id.kind.index()].get_or_init(|| of_playing(card)),
        };
        own.intersects(impact)
            || impact.contains(Impact::BANNED)
                && self.banned.is_some_and(|banned| banned.kind == id.kind)
    }

    pub fn ban(&mut self, id: Id) {
        self.banned = Some(id);
    }

    /// Whether an action moves an Equipment that has just been moved, which could have gone there at once.
    pub fn is_detour(&self, earlier: &[(Move, Picks)], action: Action) -> bool {
        let actions = earlier.iter().rev().map_while(|(next, _)| match *next {
            Move::Act(_, other) if self.has(other, Impact::QUIET | Impact::EQUIPS) => Some(other),
            _ => None,
        });
        self.has(action, Impact::EQUIPS)
            && !self.pool.triggers.contains(Trigger::Targeted)
            && actions.into_iter().any(|other| other == action)
    }

    pub fn is_land(&self, action: Action) -> bool {
        action.ability.is_none() && self.pool.card(action.card).is(CardType::Land)
    }

    /// The actions that the active player could have mana for this turn.
    pub fn within_reach(&self, state: &State) -> impl Iterator<Item = Action> {
        let (side, pool) = (&state[Seat::Active], self.pool);
        let has_discounts = pool.triggers.contains(Trigger::Static);
        let mana = state.scope(pool).mana(Seat::Active) + u32::from(state.land_drops);
        let is_in_reach = move |id: Id| {
            let card = pool.card(id);
            let discount =
                if has_discounts { state.scope(pool).discount(Seat::Active, id) } else { 0 };
            card.cost.adjusted(-discount).mana_value() <= mana
                && !matches!(card.kind, CardKind::Ambush | CardKind::Unplayable)
        };
        let flashbacks = side.graveyard.iter().filter(move |&&id| {
            pool.card(id).flashback.is_some_and(|cost| cost.mana_value() <= mana)
        });
        let cards = side
            .hand
            .iter()
            .filter(move |&&id| is_in_reach(id))
            .chain(flashbacks)
            .map(|&card| Action { card, ability: None });
        let holders = side
            .units()
            .map(|unit| unit.id)
            .chain(side.hand.iter().chain(&side.graveyard).copied());
        let abilities = holders
            .filter(move |&id| {
                pool.printed(id)
                    .triggers
                    .intersects([Trigger::Activated, Trigger::ActivatedAsSorcery])
            })
            .flat_map(move |card| {
                let is_at_hand = move |ability: &Ability| {
                    ability.cost.itself.is_on_battlefield() == side.unit(card).is_some()
                };
                let is_usable = move |(_, ability): &(u8, &Ability)| {
                    ability.trigger.is_activated()
                        && ability.mana().is_none()
                        && ability.cost.mana.mana_value() <= mana
                        && is_at_hand(ability)
                };
                (0..)
                    .zip(&pool.card(card).abilities)
                    .filter(is_usable)
                    .map(move |(index, _)| Action { card, ability: Some(index) })
            });
        cards.chain(abilities)
    }

    /// Whether the active player could do something with this impact.
    pub fn in_reach(&self, state: &State, impact: Impact) -> bool {
        self.within_reach(state).any(|action| self.has(action, impact))
    }

    /// The abilities on the battlefield that react to what the active player plays, or cheapen it.
    pub fn onlookers<'s>(&'s self, state: &'s State) -> Listeners<'s> {
        use Trigger::*;
        let triggers = [
            Casts,
            Draws,
            Enters,
            Expends,
            GainsLife,
            LosesLife,
            TakesDamage,
            Scries,
            Targeted,
            Static,
        ];
        let mut listeners = state.scope(self.pool).listeners(triggers);
        listeners.retain(|listener| match listener.ability.trigger {
            Static => {
                matches!(listener.ability.effects[..], [Effect::Discount(Some(_), _)])
                    && listener.seat == Seat::Active
            }
            Enters if listener.ability.watches.is_none() => false,
            LosesLife | TakesDamage => true,
            _ => watches(listener, Seat::Active),
        });
        listeners
    }

    /// Whether nothing that the active player could do after combat depends on the creatures.
    pub fn is_steady(&self, state: &State) -> bool {
        self.within_reach(state).all(|action| self.has(action, Impact::QUIET | Impact::FLEETING))
            && self.onlookers(state).is_empty()
    }

    /// Whether a trick does nothing before the attack that it would not do after the blocks.
    pub fn lets_tricks_wait(&self, state: &State) -> bool {
        let acts_early = |listener: &Listener<'_>| {
            let is_cued = matches!(
                listener.ability.trigger,
                Trigger::Casts | Trigger::Expends | Trigger::Targeted
            );
            is_cued
                && listener
                    .ability
                    .any_effect(|way, effect| !is_trick(way, effect) && !is_quiet(way, effect))
        };
        let weighs_creatures = |listener: &Listener<'_>| {
            let ability = listener.ability;
            let is_weight = |amount: &Amount| match amount {
                Amount::PerCreature(_, filter) => filter.minds_figures(),
                _ => matches!(amount, Amount::Power(_) | Amount::Toughness(_)),
            };
            ability.any_amount(is_weight)
                || ability.watches.as_ref().is_some_and(Filter::minds_figures)
                || ability.any_effect(
                    |_, effect| matches!(effect, Effect::Shun(_, filter) if filter.minds_figures()),
                )
        };
        let listeners = state.scope(self.pool).listeners([
            Trigger::Attacks,
            Trigger::CombatBegins,
            Trigger::Static,
        ]);
        !self.onlookers(state).iter().any(acts_early) && !listeners.iter().any(weighs_creatures)
    }

    /// Whether a land is sure to be best played before anything else.
    pub fn is_land_first(&self, state: &State) -> bool {
        let (side, pool) = (&state[Seat::Active], self.pool);
        let lets_in = |unit: &Unit| {
            let is_held =
                |land: Land| side.hand.iter().any(|&id| pool.card(id).kind == CardKind::Land(land));
            Land::ALL
                .iter()
                .any(|&land| side.lands[land] == 0 && unit.has(land.walk()) && is_held(land))
        };
        let minds_lands = |(seat, unit): (Seat, &Unit)| {
            pool.card(unit.id).abilities.iter().any(|ability| {
                let is_at_work = ability.watches.is_some() || ability.works_in_combat();
                is_at_work
                    && (seat == Seat::Active || ability.trigger == Trigger::Dies)
                    && hoards(ability)
            })
        };
        !self.in_reach(state, Impact::HOARDS)
            && !state.units().any(minds_lands)
            && !state[Seat::Defending].creatures.iter().any(lets_in)
    }
}

/// Whether an ability awaits a land, or could make use of one in hand or lose one in play.
fn hoards(ability: &Ability) -> bool {
    let is_land = |filter: &Filter| filter.admits(Type::Land);
    ability.trigger == Trigger::Enters && ability.watches.as_ref().is_some_and(is_land)
        || ability.cost.discard > 0
        || ability.any_amount(|amount| match amount {
            Amount::PerCreature(_, filter) => is_land(filter),
            Amount::PerLand(_, whose, _) => *whose == Whose::Opponents,
            _ => matches!(amount, Amount::Hand(_) | Amount::InHand(_)),
        })
        || ability.any_effect(|_, effect| match effect {
            Effect::Discard(who, _) | Effect::DiscardAtRandom(who, _) | Effect::Redraw(who) => {
                matches!(who, Subject::Players(Whose::Yours | Whose::Either))
                    || ability.trigger == Trigger::Dies
            }
            Effect::May(cost, _) => cost.discard > 0,
            _ => matches!(effect, Effect::Destroy(Subject::Lands(_)) | Effect::SacrificeUnless(_)),
        })
}

/// Of lands that do as well this round, the one that the hand lacks most comes first, and then the
/// one of which there are fewest.
pub(super) fn land_order(pool: &Pool, state: &State, next: &Move) -> i64 {
    let Move::Act(seat, Action { card, .. }) = *next else { return i64::MIN };
    let CardKind::Land(land) = pool.card(card).kind else { return i64::MIN };
    i64::from(state[seat].lands[land]) - 256 * state[seat].need_for(pool, land) as i64
}

fn of_playing(card: &Card) -> Impact {
    let keywords = card.keywords
        | if let CardKind::Creature(creature) = &card.kind {
            creature.keywords
        } else {
            Default::default()
        };
    let has_haste = keywords.contains(Keyword::Haste);
    let arrives =
        |ability: &&Ability| ability.trigger == Trigger::Cast || ability.trigger == Trigger::Enters;
    let on_arrival = |test: fn(&Ability, &Effect) -> bool| {
        card.abilities
            .iter()
            .filter(arrives)
            .all(|ability| !ability.any_effect(|way, effect| !test(way, effect)))
    };
    let is_creature = card.is(CardType::Creature);
    let bears_on_combat = card.abilities.iter().any(|ability| match ability.trigger {
        Trigger::Static => {
            !is_creature
                || ability.any_effect(|way, effect| {
                    way.hits_creatures(effect) || matches!(effect, Effect::Discount(Some(_), _))
                })
        }
        Trigger::Activated | Trigger::ActivatedAsSorcery => {
            !card.is(CardType::Land) && (!is_creature || !ability.cost.tap && ability.is_removal())
        }
        trigger => {
            ability.watches.is_some() && ability.works_in_combat()
                || matches!(
                    trigger,
                    Trigger::CombatBegins | Trigger::GainsLife | Trigger::Casts | Trigger::Expends
                )
        }
    });
    let is_free = card.extra_cost == Cost::FREE && card.kicker.is_none_or(|_| on_arrival(is_quiet));
    let mut impact = card
        .abilities
        .iter()
        .filter(arrives)
        .fold(Impact::empty(), |impact, ability| impact | of_effects(ability));
    impact.set(Impact::QUIET, !has_haste && !bears_on_combat && is_free && on_arrival(is_quiet));
    impact.set(
        Impact::FLEETING,
        card.is_spell() && !impact.contains(Impact::QUIET) && on_arrival(is_fleeting),
    );
    impact.set(
        Impact::TRICK,
        card.kind == CardKind::Instant && !impact.contains(Impact::QUIET) && on_arrival(is_trick),
    );
    if !is_free {
        impact.insert(Impact::TANGLED);
    }
    impact.set(Impact::HOARDS, card.extra_cost.discard > 0 || card.abilities.iter().any(hoards));
    impact
}

fn of_activating(ability: &Ability) -> Impact {
    let all =
        |test: fn(&Ability, &Effect) -> bool| !ability.any_effect(|way, effect| !test(way, effect));
    let mut impact = of_effects(ability);
    let costs_no_fighter = ability.cost.sacrifice.is_none()
        && ability.cost.discard == 0
        && ability.trigger != Trigger::Tap;
    impact.set(
        Impact::QUIET,
        costs_no_fighter
            && !ability.cost.tap
            && !ability.cost.itself.is_on_battlefield()
            && all(is_quiet),
    );
    impact.set(Impact::FLEETING, all(is_fleeting));
    impact.set(Impact::HOARDS, hoards(ability));
    impact.set(
        Impact::EQUIPS,
        costs_no_fighter && matches!(ability.effects[..], [Effect::Attach(_)]),
    );
    if !costs_no_fighter {
        impact.insert(Impact::TANGLED);
    }
    impact.set(Impact::TRICK, ability.trigger == Trigger::Activated && all(is_trick));
    impact
}

fn is_fleeting(_: &Ability, effect: &Effect) -> bool {
    match effect {
        Effect::Pump(..) => !effect.wounds(),
        _ => matches!(
            effect,
            Effect::Grant(..)
                | Effect::Remove(..)
                | Effect::Lure(_)
                | Effect::Tap(_)
                | Effect::Fog(_)
                | Effect::If(..)
        ),
    }
}

fn is_trick(_: &Ability, effect: &Effect) -> bool {
    match *effect {
        Effect::Pump(..) | Effect::Counters(..) => effect.is_boon(),
        Effect::Grant(_, keyword) => {
            Keyword::OF_DAMAGE.contains(keyword) || keyword == Keyword::Hexproof
        }
        _ => matches!(effect, Effect::GainLife(..) | Effect::Scry(_) | Effect::If(..)),
    }
}

fn is_quiet(way: &Ability, effect: &Effect) -> bool {
    let aims_at_players = way.target.as_ref().is_none_or(|target| {
        target.creatures.is_none() && target.lands.is_none() && target.graveyard.is_none()
    });
    let adds_power = match effect {
        Effect::Create(_, _, token, _) => {
            of_playing(token).intersection(Impact::QUIET).is_empty() && token.is(CardType::Creature)
                || token.abilities.iter().any(|ability| ability.mana().is_some())
        }
        _ => matches!(
            effect,
            Effect::FetchLand(_)
                | Effect::Search(..)
                | Effect::ExtraLands(_)
                | Effect::Sacrifice(..)
                | Effect::Amass(..)
                | Effect::May(..)
        ),
    };
    aims_at_players
        && way.condition.is_none()
        && matches!(effect.subject(), Subject::Players(_) | Subject::Target)
        && !adds_power
        && !of_effect(way, effect).contains(Impact::TANGLED)
}

fn of_effects(ability: &Ability) -> Impact {
    let mut impact = Impact::empty();
    impact.set(
        Impact::TANGLED,
        ability.condition.is_some()
            || ability.ways().iter().any(|way| {
                way.second_target.is_some()
                    || way.target.as_ref().is_some_and(|target| target.least > 1)
            }),
    );
    ability.any_effect(|way, effect| {
        impact |= of_effect(way, effect);
        false
    });
    impact
}

fn of_effect(way: &Ability, effect: &Effect) -> Impact {
    let hits_caster = matches!(effect.subject(), Subject::Players(Whose::Yours | Whose::Either));
    let mut impact = match effect {
        Effect::GainLife(..) => Impact::HEALS,
        Effect::Discard(..) | Effect::DiscardAtRandom(..) | Effect::Redraw(_) if hits_caster => {
            Impact::TANGLED
        }
        Effect::Destroy(Subject::Lands(_))
        | Effect::Move(_, Zone::Battlefield)
        | Effect::SacrificeUnless(_)
        | Effect::Copy(_) => Impact::TANGLED,
        Effect::If(condition, ..) if *condition != crate::rules::Condition::Kicked => {
            Impact::TANGLED
        }
        _ => Impact::empty(),
    };
    let can_hit_opponent =
        matches!(effect.subject(), Subject::Players(Whose::Either | Whose::Opponents))
            || way.target_of(effect.subject()).is_some_and(|target| target.players.is_some());
    if can_hit_opponent && matches!(effect, Effect::Damage(..) | Effect::LoseLife(..)) {
        impact |= Impact::BURNS;
    }
    if effect.wounds() && way.hits_creatures(effect) {
        impact |= Impact::WOUNDS;
    }
    if effect.amounts().into_iter().flatten().any(|amount| {
        amount.any_part(&mut |part| {
            !matches!(part, Amount::Fixed(_) | Amount::X | Amount::PerLand(..))
        })
    }) {
        impact |= Impact::TANGLED;
    }
    impact
}
