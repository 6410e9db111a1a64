//! What a state is worth.

use super::{Id, Permanent, Pool, Seat, Side, State, Unit};
use crate::rules::{
    Ability, Card, CardKind, CardType, Creature, Effect, Keyword, Score, Scoring, Trigger, Type,
    Weights, Zone,
};

/// The worth of a won game. It is beyond any sum of values, so that sums need no care.
pub(crate) const WIN: i64 = 1 << 50;
pub(crate) const LOSS: i64 = -WIN;

/// What a plan weighs against creatures, as the player who plans sees it.
///
/// A creature without a value of its own is worth 12, and 14 for each point of power and 8 of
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
    /// What a spell in hand that puts a chosen card on top of the library gains by being cast. The
    /// draw itself comes after the round.
    #[cfg_attr(feature = "serde", serde(default))]
    pub tutor: u32,
}

/// What the default values ask about a player.
#[derive(Clone, Copy)]
struct Standing {
    life: i32,
    /// The printed power of their creatures, with counters.
    power: i64,
    lands: usize,
}

impl Standing {
    fn of_side(side: &Side) -> Self {
        let power = |permanent: &Permanent| match &permanent.card.kind {
            CardKind::Creature(creature) => {
                creature.power.saturating_add(permanent.counters).max(0).into()
            }
            _ => 0_i64,
        };
        let others = side.permanents.iter().filter(|other| other.card.is(CardType::Land));
        Self {
            life: side.life,
            power: side.creatures.iter().map(power).sum(),
            lands: side.lands.len() + side.tapped_lands.len() + others.count(),
        }
    }

    fn of_seat(pool: &Pool, state: &State, seat: Seat) -> Self {
        let side = &state[seat];
        let power = |unit: &Unit| i64::from((pool.printed(unit.id).power + unit.counters).max(0));
        Self {
            life: side.life,
            power: side.creatures.iter().map(power).sum(),
            lands: side.land_count(pool) as usize,
        }
    }
}

impl Values {
    /// The values that suit these players: life is dearer to one who has less of it and faces more
    /// power, and a land to one who has fewer. They may change as the planner improves.
    pub fn suited_to(you: &Side, opponent: &Side) -> Self {
        Self::between(Standing::of_side(you), Standing::of_side(opponent))
    }

    pub(super) fn at(pool: &Pool, state: &State, seat: Seat) -> Self {
        let [you, opponent] = [seat, seat.other()].map(|seat| Standing::of_seat(pool, state, seat));
        Self::between(you, opponent)
    }

    /// The figures are tuned on games between random decks. The opponent's life weighs more, since
    /// a plan sees all that an attack risks, and not what the counter-attack risks in its turn.
    fn between(you: Standing, opponent: Standing) -> Self {
        let point = |victim: Standing, foe: Standing, [base, danger, per_power]: [i64; 3]| {
            (base + (danger + per_power * foe.power.min(20)) / i64::from(victim.life.max(2))) as u32
        };
        Self {
            life: point(you, opponent, [3, 90, 5]),
            opponent_life: point(opponent, you, [5, 60, 14]),
            poison: 12,
            land: 66 - 8 * you.lands.min(7) as u32,
            creature_card: 15,
            removal: 40,
            trick: 17,
            spell: 8,
            unknown_card: 27,
            counter: 22,
            tutor: 28,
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
            tutor: 0,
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
        CantBlock => -2,
        Defender => -9,
        _ => 0,
    };
    let figures = 12 + 14 * power + 8 * creature.toughness;
    // Only these work turn after turn.
    let abilities = card.abilities.iter().map(|ability| {
        let helps = |effect: &Effect| effect.is_boon() || matches!(effect, Effect::Tap(_));
        match ability.trigger {
            Trigger::Tap => 80,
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
            // One that only fetches another is worth less than what it fetches.
            let gives_mana =
                self.pool.card(unit.id).abilities.iter().any(|own| own.mana().is_some());
            i64::from(self.values.land) / if gives_mana { 1 } else { 2 }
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
                let is_tutor = card
                    .abilities
                    .iter()
                    .flat_map(|ability| &ability.effects)
                    .any(|effect| matches!(effect, Effect::Search(_, Zone::TopOfLibrary)));
                i64::from(self.values.of_spell(card))
                    - if is_tutor { self.values.tutor.into() } else { 0 }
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
