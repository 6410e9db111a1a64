//! A plan's public steps, played again by a bookkeeper that shares no rules with the library.

use std::collections::HashMap;

use mtg_combat::Keyword::{Deathtouch, FirstStrike, Trample, Vigilance};
use mtg_combat::cards::{Ability, CardKind, Effect, Subject, Trigger};
use mtg_combat::round::{Aim, CardRef, Pile, Planner, Position, Step, Strike, Values, Who};
use mtg_combat::{Budget, Land};
use tiebreak_core::{Chance, Seeded};

use super::brute::{Body, WIN};
use super::hands::{Deal, LANDS, Spell};
use crate::{cases, pick};

struct Bookkeeper {
    life: [i32; 2],
    creatures: HashMap<CardRef, Body>,
    /// The creatures whose death costs the other player 1 life.
    spiteful: Vec<CardRef>,
    hand: Vec<Option<Spell>>,
    untapped: Vec<Land>,
    lands_played: u32,
}

impl Bookkeeper {
    fn balance(&self, values: Values) -> i64 {
        let sign = |who| if who == Who::You { 1 } else { -1 };
        let held: u32 = self.hand.iter().flatten().map(|spell| spell.in_hand(values)).sum();
        self.creatures.iter().map(|(card, body)| sign(card.owner) * body.value).sum::<i64>()
            + i64::from(held + self.lands_played * values.land)
            + i64::from(self.life[0]) * i64::from(values.life)
            - i64::from(self.life[1]) * i64::from(values.opponent_life)
    }

    fn body(&mut self, card: CardRef) -> &mut Body {
        self.creatures.get_mut(&card).expect("it is on the battlefield")
    }

    fn is_over(&self) -> bool {
        self.life.iter().any(|&life| life <= 0)
    }

    /// Buries the dead. The triggers of the player whose turn it is resolve last.
    fn check_state(&mut self, active: Who) {
        let dead = self.creatures.extract_if(|_, body| body.damage >= body.toughness);
        let mut dead: Vec<_> = dead.map(|(card, _)| card).collect();
        dead.sort_by_key(|card| card.owner == active);
        for card in dead {
            if self.spiteful.contains(&card) && !self.is_over() {
                self.life[1 - card.owner as usize] -= 1;
            }
        }
    }

    fn cast(&mut self, card: CardRef, x: i32, lands: &[Land], targets: &[Aim]) {
        let spell = self.hand[card.index].take().unwrap();
        let (color, generic) = spell.cost();
        assert!(lands.contains(&LANDS[color]) && lands.len() as i32 == 1 + generic + x);
        for land in lands {
            self.untapped.remove(self.untapped.iter().position(|own| own == land).unwrap());
        }
        let arrival = spell.creature().map(|creature| Body { sick: true, ..Body::new(&creature) });
        self.creatures.extend(arrival.map(|body| (card, body)));
        match (spell, targets) {
            (Spell::Salve, []) => self.life[0] += 4,
            (Spell::Quake, []) => {
                self.life = self.life.map(|life| life - 2);
                self.creatures.values_mut().for_each(|body| body.damage += 2);
            }
            (Spell::Bear | Spell::Rider, []) => {}
            (_, &[Aim::Player(who)]) => self.life[who as usize] -= spell.damage(x),
            (_, &[Aim::Card(target)]) => spell.hit(self.body(target), x),
            _ => panic!("{spell:?} at {targets:?}"),
        }
        self.check_state(Who::You);
    }

    fn hurt(&mut self, victim: CardRef, source: &Body, damage: i32) {
        self.body(victim).damage += if source.has(Deathtouch) { 99 * damage } else { damage };
    }

    fn deal_damage(&mut self, by: Who, strikes: &[Strike], is_early: bool) {
        let before = self.creatures.clone();
        let power = |body: &Body| if body.has(FirstStrike) == is_early { body.power } else { 0 };
        for Strike { attacker: card, blockers, first_strike, regular, .. } in strikes {
            let Some(attacker) = before.get(card) else { continue };
            for blocker in blockers.iter().filter_map(|blocker| before.get(blocker)) {
                self.hurt(*card, blocker, power(blocker));
            }
            let Some(assignment) = [regular, first_strike][usize::from(is_early)] else { continue };
            let shares = blockers.iter().zip(&assignment.to_blockers).filter(|share| *share.1 > 0);
            let mut dealt = assignment.to_player;
            assert!(dealt == 0 || blockers.is_empty() || attacker.has(Trample));
            self.life[1 - by as usize] -= dealt;
            for (&blocker, &damage) in shares {
                self.hurt(blocker, attacker, damage);
                dealt += damage;
            }
            assert!(dealt <= power(attacker));
        }
        self.check_state(by);
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::PlayLand { card, .. } => {
                let Some(Spell::Land(land)) = self.hand[card.index].take() else { panic!() };
                self.untapped.push(LANDS[land]);
                self.lands_played += 1;
                assert_eq!(self.lands_played, 1);
            }
            Step::Cast { card, x, lands, targets, .. } => {
                self.cast(*card, x.unwrap_or(0) as i32, lands, targets);
            }
            Step::Attack { by, attackers, .. } => {
                for (card, body) in self.creatures.iter_mut().filter(|_| *by == Who::Opponent) {
                    (body.power, body.toughness) =
                        (body.power - body.pump, body.toughness - body.pump);
                    (body.damage, body.pump) = (0, 0);
                    body.tapped &= card.owner == Who::You;
                }
                for &card in attackers {
                    let body = self.body(card);
                    assert!(card.owner == *by && body.can_attack());
                    body.tapped = !body.has(Vigilance);
                }
            }
            Step::Block { blocks, .. } => {
                for (blocker, attacker) in blocks {
                    let [blocker, attacker] = [blocker, attacker].map(|card| self.creatures[card]);
                    assert!(blocker.can_block(&attacker, Default::default()));
                }
            }
            Step::Damage { by, strikes, dead, life, opponent_life, .. } => {
                let alive = self.creatures.len();
                self.deal_damage(*by, strikes, true);
                if !self.is_over() {
                    self.deal_damage(*by, strikes, false);
                }
                if !self.is_over() {
                    assert_eq!(self.life, [*life, *opponent_life]);
                    assert_eq!(alive - self.creatures.len(), dead.len());
                    assert!(dead.iter().all(|card| !self.creatures.contains_key(card)));
                }
            }
            _ => panic!("{step:?}"),
        }
    }
}

#[test]
fn the_steps_of_a_plan_add_up_to_its_score_whatever_the_budget() {
    let mut tricks = 0;
    for game in 0..cases(300).into() {
        let dice = &mut Seeded::for_game(21, game);
        let Deal { players, hand, values, mut setup, .. } = Deal::new(dice);
        for card in setup.you.hand.iter_mut().filter(|card| card.kind == CardKind::Sorcery) {
            card.kind = pick(dice, &[CardKind::Sorcery, CardKind::Instant]);
        }
        let mut books = Bookkeeper {
            life: players.each_ref().map(|player| player.life),
            creatures: HashMap::new(),
            spiteful: Vec::new(),
            hand: hand.into_iter().map(Some).collect(),
            untapped: setup.you.lands.clone(),
            lands_played: 0,
        };
        for (owner, side) in [(Who::You, &mut setup.you), (Who::Opponent, &mut setup.opponent)] {
            for (index, permanent) in side.creatures.iter_mut().enumerate() {
                let card = CardRef { owner, pile: Pile::Creatures, index };
                books.creatures.insert(card, Body::new(&players[owner as usize].creatures[index]));
                if dice.percent("spiteful", 20) {
                    let spite = Effect::LoseLife(Subject::OPPONENT, 1.into());
                    permanent.card.abilities.push(Ability::new(Trigger::Dies, [spite]));
                    books.spiteful.push(card);
                }
            }
        }
        let budget = &mut Budget::new(pick(dice, &[0, 5000, Planner::DEFAULT_BUDGET]));
        let plan = Planner::new().plan(&Position::new(setup).unwrap(), budget, &mut ());
        let start = books.balance(values);
        plan.steps.iter().for_each(|step| books.take(step));
        let score = match books.life {
            [..=0, _] => -WIN,
            [_, ..=0] => WIN,
            _ => books.balance(values) - start,
        };
        assert_eq!(i64::from(plan.score.0), score, "game {game}: {:#?}", plan.steps);
        let is_trick = |pair: &&[Step]| matches!(pair, [Step::Block { .. }, Step::Cast { .. }]);
        tricks += plan.steps.windows(2).filter(is_trick).count();
    }
    assert!(tricks > 0);
}
