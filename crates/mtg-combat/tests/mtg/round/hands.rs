//! Plans on small hands, against every order of every card at every target.

use mtg_combat::Keyword::*;
use mtg_combat::cards::{Ability, Amount, Card, Effect, Filter, Subject, Target, Trigger, Whose};
use mtg_combat::round::{Planner, Position, PositionSetup, Side, Values};
use mtg_combat::{Budget, Creature, Land, Player};
use tiebreak_core::{Chance, Seeded};

use super::brute::{Army, Body, Combat, Swings, Table, WIN};
use crate::{cases, pick};

pub const LANDS: [Land; 2] = [Land::Mountain, Land::Forest];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spell {
    Land(usize),
    Bear,
    Rider,
    Imp,
    Dart,
    Fuse,
    Quake,
    Doom,
    Bulk,
    Musk,
    Snare,
    Salve,
}

const SPELLS: [Spell; 13] = {
    use Spell::*;
    [Land(0), Land(1), Bear, Rider, Imp, Dart, Fuse, Quake, Doom, Bulk, Musk, Snare, Salve]
};

impl Spell {
    /// Its one coloured symbol, as an index into `LANDS`, and its generic mana.
    pub fn cost(self) -> (usize, i32) {
        match self {
            Self::Land(_) | Self::Fuse => (0, 0),
            Self::Rider | Self::Dart | Self::Quake => (0, 1),
            Self::Imp | Self::Doom => (0, 2),
            Self::Bulk | Self::Snare | Self::Salve => (1, 0),
            Self::Bear | Self::Musk => (1, 1),
        }
    }

    pub fn creature(self) -> Option<Creature> {
        match self {
            Self::Bear => Some(Creature::new(2, 3).worth(16)),
            Self::Rider => Some(Creature::new(2, 1).with(Haste).worth(10)),
            Self::Imp => Some(Creature::new(2, 2).worth(12)),
            _ => None,
        }
    }

    pub fn damage(self, x: i32) -> i32 {
        match self {
            Self::Imp => 2,
            Self::Dart => 3,
            Self::Doom => 99,
            _ => x,
        }
    }

    /// What it does to the creature that it targets.
    pub fn hit(self, body: &mut Body, x: i32) {
        match self {
            Self::Bulk => {
                (body.power, body.toughness, body.pump) =
                    (body.power + 3, body.toughness + 3, body.pump + 3);
            }
            Self::Musk => body.lured = true,
            Self::Snare => body.tapped = true,
            _ => body.damage += self.damage(x),
        }
    }

    pub fn in_hand(self, values: Values) -> u32 {
        match (self, self.creature()) {
            (Self::Land(_), _) => 0,
            (_, Some(creature)) => creature.value.unwrap() * values.creature_card / 100,
            (Self::Dart | Self::Fuse | Self::Quake | Self::Doom, _) => values.removal,
            (_, None) => values.trick,
        }
    }

    fn card(self) -> Card {
        let (color, generic) = self.cost();
        let x = if self == Self::Fuse { "X" } else { "" };
        let cost = format!("{x}{generic}{}", ["R", "G"][color]).parse().unwrap();
        let name = format!("{self:?}");
        let aimed = |target, effect| Card::sorcery(&name, cost, Some(target), [effect]);
        let damage = |subject, amount: i16| Effect::Damage(subject, amount.into());
        match self {
            Self::Land(land) => Card::land(LANDS[land]),
            Self::Bear | Self::Rider => Card::creature(&name, cost, self.creature().unwrap()),
            Self::Imp => Card::creature(&name, cost, self.creature().unwrap()).with(
                Ability::new(Trigger::Enters, [damage(Subject::Target, 2)])
                    .targeting(Target::creature()),
            ),
            Self::Dart => aimed(Target::any(), damage(Subject::Target, 3)),
            Self::Fuse => aimed(Target::any(), Effect::Damage(Subject::Target, Amount::X)),
            Self::Quake => {
                let everyone =
                    [Subject::Creatures(Filter::default()), Subject::Players(Whose::Either)];
                Card::sorcery(&name, cost, None, everyone.map(|subject| damage(subject, 2)))
            }
            Self::Doom => aimed(Target::creature(), Effect::Destroy(Subject::Target)),
            Self::Bulk => {
                aimed(Target::creature(), Effect::Pump(Subject::Target, 3.into(), 3.into()))
            }
            Self::Musk => aimed(Target::creature(), Effect::Lure(Subject::Target)),
            Self::Snare => aimed(Target::creature(), Effect::Tap(Subject::Target)),
            Self::Salve => {
                Card::sorcery(&name, cost, None, [Effect::GainLife(Subject::YOU, 4.into())])
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Game {
    armies: [Army; 2],
    hand: Vec<Spell>,
    untapped: [i32; 2],
    land_played: bool,
}

impl Game {
    /// Every game that one more card leads to.
    fn moves(&self) -> Vec<Self> {
        let mut moves = Vec::new();
        for (index, &spell) in self.hand.iter().enumerate() {
            let mut next = self.clone();
            next.hand.remove(index);
            if let Spell::Land(land) = spell {
                next.untapped[land] += 1;
                next.land_played = true;
                moves.extend((!self.land_played).then_some(next));
                continue;
            }
            let (color, generic) = spell.cost();
            next.untapped[color] -= 1;
            next.armies[0].creatures.extend(
                spell.creature().map(|creature| Body { sick: true, ..Body::new(&creature) }),
            );
            for (red, green) in (0..=next.untapped[0])
                .flat_map(|red| (0..=next.untapped[1]).map(move |green| (red, green)))
            {
                if red + green == generic || spell == Spell::Fuse {
                    let paid = Self {
                        untapped: [next.untapped[0] - red, next.untapped[1] - green],
                        ..next.clone()
                    };
                    paid.resolve(spell, red + green, &mut moves);
                }
            }
        }
        moves
    }

    fn resolve(&self, spell: Spell, x: i32, moves: &mut Vec<Self>) {
        let mut add = |change: &dyn Fn(&mut [Army; 2])| {
            let mut next = self.clone();
            change(&mut next.armies);
            next.armies
                .iter_mut()
                .for_each(|army| army.creatures.retain(|body| body.damage < body.toughness));
            moves.push(next);
        };
        match spell {
            Spell::Bear | Spell::Rider => return add(&|_| {}),
            Spell::Salve => return add(&|armies| armies[0].life += 4),
            Spell::Quake => {
                return add(&|armies| {
                    for army in armies {
                        army.life -= 2;
                        army.creatures.iter_mut().for_each(|body| body.damage += 2);
                    }
                });
            }
            _ => {}
        }
        for side in 0..2 {
            if matches!(spell, Spell::Dart | Spell::Fuse) {
                add(&|armies| armies[side].life -= spell.damage(x));
            }
            for index in 0..self.armies[side].creatures.len() {
                add(&|armies| spell.hit(&mut armies[side].creatures[index], x));
            }
        }
    }
}

struct Brute {
    values: Values,
    swings: Swings,
    start: i64,
    known: Table<(Game, bool), i64>,
}

impl Brute {
    fn balance(&self, game: &Game) -> i64 {
        let Values { life, opponent_life, poison, land, .. } = self.values;
        let held = |card: &Spell| card.in_hand(self.values);
        game.armies[0].worth(life.into(), poison.into())
            - game.armies[1].worth(opponent_life.into(), poison.into())
            + i64::from(
                game.hand.iter().map(held).sum::<u32>() + land * u32::from(game.land_played),
            )
    }

    fn best(&mut self, game: &Game, has_fought: bool) -> i64 {
        let [ours, theirs] = &game.armies;
        if ours.life <= 0 || theirs.life <= 0 {
            return if ours.life <= 0 { -WIN } else { WIN };
        } else if let Some(&value) = self.known.get(&(game.clone(), has_fought)) {
            return value;
        }
        let passing = if has_fought {
            self.swings.after(self.balance(game) - self.start, ours.clone(), theirs.clone())
        } else {
            Combat::new(ours, theirs).best_attack(&mut |ours, theirs| {
                self.best(&Game { armies: [ours, theirs], ..game.clone() }, true)
            })
        };
        let value =
            game.moves().iter().map(|next| self.best(next, has_fought)).fold(passing, i64::max);
        self.known.insert((game.clone(), has_fought), value);
        value
    }
}

fn player(dice: &mut Seeded) -> Player {
    let keywords =
        [Flying, Vigilance, Trample, FirstStrike, MaxOneBlocker, Menace, CantBlock, Deathtouch];
    let life = 1 + dice.below("life", 14) as i32;
    let creatures = (0..pick(dice, &[0, 1, 2, 2, 3, 3])).map(|_| {
        let mut creature =
            Creature::new(dice.below("power", 5) as i32, 1 + dice.below("toughness", 4) as i32);
        creature.keywords.extend(dice.percent("keyword", 40).then(|| pick(dice, &keywords)));
        creature.tapped = dice.percent("tapped", 10);
        creature.worth(6 + dice.below("value", 20))
    });
    Player::new(life, creatures)
}

/// A random position, and its parts.
pub struct Deal {
    pub players: [Player; 2],
    pub hand: Vec<Spell>,
    pub untapped: [u32; 2],
    pub values: Values,
    pub setup: PositionSetup,
}

impl Deal {
    pub fn new(dice: &mut Seeded) -> Self {
        let players = [player(dice), player(dice)];
        let hand: Vec<Spell> = (0..=dice.below("cards", 3)).map(|_| pick(dice, &SPELLS)).collect();
        let untapped = [1 + dice.below("mountains", 3), dice.below("forests", 3)];
        let mut values = Values::suited_to(&Side::default(), &Side::default());
        (values.life, values.opponent_life) = (pick(dice, &[1, 2, 4]), pick(dice, &[1, 2, 4]));
        (values.land, values.removal) = (3, pick(dice, &[0, 5]));
        (values.creature_card, values.trick) = (50, values.removal / 2);

        let [you, opponent] =
            players.each_ref().map(|player| Side::new(player.life, player.creatures.clone()));
        let mut setup = PositionSetup::new(you, opponent);
        setup.you.hand = hand.iter().map(|spell| spell.card()).collect();
        setup.you.lands = LANDS
            .iter()
            .zip(untapped)
            .flat_map(|(&land, count)| vec![land; count as usize])
            .collect();
        setup.values = Some(values);
        Self { players, hand, untapped, values, setup }
    }
}

#[test]
fn small_hands_agree_with_brute_force() {
    for game in 0..cases(600).into() {
        let dice = &mut Seeded::for_game(9, game);
        let Deal { players, hand, untapped, values, setup } = Deal::new(dice);
        let position = Position::new(setup).unwrap();
        let plan = Planner::new().plan(&position, &mut Budget::unlimited(), &mut ());

        let armies = players.each_ref().map(Army::new);
        let start =
            Game { armies, hand, untapped: untapped.map(|count| count as i32), land_played: false };
        let mut brute = Brute {
            values,
            swings: Swings::new(values.life, values.poison),
            start: 0,
            known: Table::default(),
        };
        brute.start = brute.balance(&start);
        let steps: Vec<_> = plan.steps.iter().map(|step| position.describe(step)).collect();
        assert_eq!(
            (i64::from(plan.score.0), plan.exact),
            (brute.best(&start, false), true),
            "{start:?} {values:?} {steps:?}"
        );
    }
}
