//! What a state is worth.

use super::{Id, Pool, Seat, Side, State, Unit};
use crate::rules::{
    Ability, Card, CardKind, Creature, Effect, Keyword, Score, Scoring, Trigger, Type, Weights,
};

/// The worth of a won game. It is beyond any sum of values, so that sums need no care.
pub(crate) const WIN: i64 = 1 << 50;
pub(crate) const LOSS: i64 = -WIN;

/// What a plan weighs against creatures, as the player who plans sees it.
///
/// A creature without a value of its own is worth 12, and 12 for each point of power and 8 of
/// toughness, with more for evasion and abilities. A card in hand is played once that gains more
/// than the card is worth there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Values {
    /// A point of the player's own life.
    pub life: u32,
    /// A point of the opponent's life.
    pub opponent_life: u32,
    /// A poison counter.
    pub poison: u32,
    /// A land on the battlefield.
    pub land: u32,
    /// A creature card in hand, in percent of its value on the battlefield.
    pub creature_card: u32,
    /// A spell in hand that can take creatures off the battlefield.
    pub removal: u32,
    /// A spell in hand that does something else to creatures, gains life or deals damage.
    pub trick: u32,
    /// Any other spell in hand. It seldom gets better by waiting.
    pub spell: u32,
    /// A card in hand that is not known, such as one that is about to be drawn.
    pub unknown_card: u32,
    /// A +1/+1 counter.
    pub counter: u32,
}

impl Values {
    /// The values that suit these players: life is dearer to one who has less of it. They may
    /// change as the planner improves.
    pub fn suited_to(you: &Side, opponent: &Side) -> Self {
        Self::at(you.life, opponent.life)
    }

    pub(super) fn at(life: i32, opponent_life: i32) -> Self {
        let point = |life: i32, base: i32, danger: i32| (base + danger / life.max(2)) as u32;
        Self {
            life: point(life, 2, 85),
            opponent_life: point(opponent_life, 5, 120),
            poison: 12,
            land: 22,
            creature_card: 25,
            removal: 40,
            trick: 20,
            spell: 8,
            unknown_card: 27,
            counter: 20,
        }
    }

    /// The values of the `material` and `round` scores, in which only creatures and life count.
    pub(crate) fn of_combat(Weights { life, poison, card }: Weights) -> Self {
        Self {
            life,
            opponent_life: life,
            poison,
            land: 0,
            creature_card: 0,
            removal: 0,
            trick: 0,
            spell: 0,
            unknown_card: card,
            counter: 0,
        }
    }

    /// Those of the `material` score, with a little for lands and cards.
    pub(crate) fn of_old_ai(weights: Weights) -> Self {
        Self {
            land: 2,
            creature_card: 50,
            removal: 1,
            trick: 1,
            spell: 1,
            unknown_card: 2,
            counter: 2,
            ..Self::of_combat(weights)
        }
    }

    /// What a sorcery or instant in hand is worth: as much as its dearest effect.
    fn of_spell(&self, card: &Card) -> u32 {
        let is_trick = |way: &Ability, effect: &Effect| {
            way.hits_creatures(effect)
                || matches!(effect, Effect::GainLife(..) | Effect::Damage(..))
        };
        let worth = card.abilities.iter().map(|ability| match ability.is_removal() {
            true => self.removal,
            false if ability.any_effect(is_trick) => self.trick,
            false => self.spell,
        });
        worth.max().unwrap_or(self.spell)
    }
}

/// A permanent's value on a board: a creature's power and toughness, and 1 for any other token.
pub(crate) fn bulk(card: &Card) -> u32 {
    match &card.kind {
        CardKind::Creature(creature) => creature.bulk(),
        _ if card.types.contains(Type::Land) => 0,
        _ => card.cost.mana_value().max(1),
    }
}

/// A permanent's value over a whole game. What is neither creature nor land goes by its cost.
pub(crate) fn appraise(card: &Card) -> u32 {
    match &card.kind {
        CardKind::Creature(creature) => appraise_creature(card, creature),
        _ if card.types.contains(Type::Land) => 0,
        _ if card
            .abilities
            .iter()
            .any(|ability| ability.trigger == Trigger::Enters && ability.is_removal()) =>
        {
            8
        }
        _ => 10 + 12 * card.cost.mana_value().min(10),
    }
}

fn appraise_creature(card: &Card, creature: &Creature) -> u32 {
    use Keyword::*;
    let power = creature.power.max(0);
    let per_power = |keyword| match keyword {
        CantBeBlocked | DoubleStrike => 10,
        Flying | Horsemanship | Shadow => 8,
        Plainswalk | Islandwalk | Swampwalk | Mountainwalk | Forestwalk => 5,
        Fear | Intimidate | Menace | FirstStrike | Lifelink | Infect | Indestructible => 4,
        Trample | Vigilance | Deathtouch | Wither | Reach | Skulk | MaxOneBlocker => 2,
        BlocksOnlyFlying | MustAttack => -2,
        CantBlock => -3,
        Defender => -8,
        _ => 0,
    };
    let figures = 12 + 12 * power + 8 * creature.toughness;
    // Only these work turn after turn.
    let abilities = card.abilities.iter().map(|ability| {
        let helps = |effect: &Effect| effect.is_boon() || matches!(effect, Effect::Tap(_));
        match ability.trigger {
            Trigger::Tap => 55,
            Trigger::Attacks if ability.effects.iter().all(helps) => 12,
            Trigger::Enters if ability.watches.is_none() => 0,
            Trigger::Dies | Trigger::Attacks if ability.watches.is_none() => 0,
            Trigger::Static
                if ability.any_effect(|_, effect| {
                    matches!(effect, Effect::Define(..) | Effect::EntersWith(_))
                }) =>
            {
                20
            }
            Trigger::Static if !ability.any_effect(Ability::hits_creatures) => 0,
            _ => 12,
        }
    });
    let keywords: i32 = (creature.keywords | card.keywords).iter().map(per_power).sum();
    (figures + power * keywords + abilities.sum::<i32>()).clamp(1, Card::MAX_VALUE as i32) as u32
}

/// Weighs states, always for the active player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledger<'a> {
    pub pool: &'a Pool,
    pub values: Values,
    /// Whose view `values` takes.
    pub viewer: Seat,
}

impl<'a> Ledger<'a> {
    pub fn new(pool: &'a Pool, values: Values, viewer: Seat) -> Self {
        Self { pool, values, viewer }
    }

    /// The same ledger once the turn has passed.
    pub fn turned(&self) -> Self {
        Self { viewer: self.viewer.other(), ..*self }
    }

    pub fn life(&self, seat: Seat) -> i64 {
        let life = if seat == self.viewer { self.values.life } else { self.values.opponent_life };
        life.into()
    }

    pub fn scoring(&self) -> Scoring {
        let (life, lifelink) = (self.life(Seat::Defending), self.life(Seat::Active));
        Scoring { creature: 1, life, early_life: 0, lifelink, poison: self.values.poison.into() }
    }

    /// What a permanent is worth to its controller.
    pub fn worth(&self, state: &State, seat: Seat, unit: &Unit) -> i64 {
        let printed = self.pool.printed(unit.id);
        let (value, counters) = (i64::from(printed.value), i64::from(unit.counters.max(0)));
        if unit.is_fleeting {
            0
        } else if printed.types.contains(Type::Creature) {
            value + counters * i64::from(self.values.counter)
        } else if printed.types.contains(Type::Land) {
            self.values.land.into()
        } else {
            match unit.host.and_then(|host| state.find(host)) {
                // It takes most of an enemy's worth away, and an Equipment is of more use when worn.
                Some((side, host)) if side != seat => self.worth(state, side, host) * 3 / 4,
                Some((_, host)) if printed.types.contains(Type::Artifact) => {
                    value + value / 3 + self.pool.value(host.id) / 16
                }
                _ => value + counters * self.life(seat),
            }
        }
    }

    /// What the active player has, less what the other has. If both lose, the viewer does.
    pub fn balance(&self, state: &State) -> i64 {
        let loser =
            [self.viewer, self.viewer.other()].into_iter().find(|&seat| state[seat].is_out());
        match loser {
            Some(Seat::Active) => LOSS,
            Some(Seat::Defending) => WIN,
            None => self.assets(state, Seat::Active) - self.assets(state, Seat::Defending),
        }
    }

    fn assets(&self, state: &State, seat: Seat) -> i64 {
        let (side, values) = (&state[seat], &self.values);
        side.units().map(|unit| self.worth(state, seat, unit)).sum::<i64>()
            + side.hand.iter().map(|&id| self.in_hand(id)).sum::<i64>()
            + i64::from(side.unknown) * i64::from(values.unknown_card)
            + i64::from(side.lands.total()) * i64::from(values.land)
            + i64::from(side.life) * self.life(seat)
            - i64::from(side.poison) * i64::from(values.poison)
    }

    fn in_hand(&self, id: Id) -> i64 {
        let card = self.pool.card(id);
        match card.kind {
            CardKind::Permanent
                if card
                    .abilities
                    .iter()
                    .any(|ability| ability.is_removal() && ability.trigger == Trigger::Enters) =>
            {
                self.values.removal.into()
            }
            CardKind::Creature(_) | CardKind::Permanent => {
                self.pool.value(id) * i64::from(self.values.creature_card) / 100
            }
            CardKind::Sorcery | CardKind::Instant | CardKind::Ambush => {
                self.values.of_spell(card).into()
            }
            CardKind::Land(_) | CardKind::Unplayable => 0,
        }
    }

    /// The viewer's score for getting from one balance to another.
    pub fn score(&self, from: i64, to: i64) -> Score {
        let most = i64::from(Score::LETHAL.0) - i64::from(to.abs() < WIN);
        let gain = (to - from).clamp(-most, most);
        Score::from_points(if self.viewer == Seat::Active { gain } else { -gain })
    }
}
