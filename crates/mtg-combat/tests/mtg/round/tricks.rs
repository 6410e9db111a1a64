//! Plans with instants, against every attack, every block, and every use of them after blocks.

use mtg_combat::Keyword::{Deathtouch, FirstStrike, Lifelink, Trample};
use mtg_combat::cards::{Card, CardKind, Effect, Subject, Target};
use mtg_combat::round::{Phase, Planner, Position, PositionSetup, Side, Values};
use mtg_combat::{Budget, Creature, Keyword, Land, Score};
use tiebreak_core::{Chance, Seeded};

use crate::{cases, pick};

type Trick = ([i16; 2], Option<Keyword>);

const TRICKS: [Trick; 4] = [
    ([3, 3], None),
    ([1, 0], Some(FirstStrike)),
    ([0, 2], Some(Deathtouch)),
    ([2, 0], Some(Trample)),
];

fn card(&([power, toughness], keyword): &Trick) -> Card {
    let pump = Effect::Pump(Subject::Target, power.into(), toughness.into());
    let effects =
        [pump].into_iter().chain(keyword.map(|keyword| Effect::Grant(Subject::Target, keyword)));
    let mut card = Card::sorcery("Trick", "G".parse().unwrap(), Some(Target::creature()), effects);
    card.kind = CardKind::Instant;
    card
}

fn score(setup: PositionSetup) -> Score {
    let plan =
        Planner::new().plan(&Position::new(setup).unwrap(), &mut Budget::unlimited(), &mut ());
    assert!(plan.exact);
    plan.score
}

/// The best that the tricks make of a declared block. The planner sees only their results.
fn after_blocks(setup: &PositionSetup, tricks: &[Trick]) -> Score {
    let [([power, toughness], keyword), rest @ ..] = tricks else { return score(setup.clone()) };
    let cast = |target: usize| {
        let mut next = setup.clone();
        let creature = &mut next.you.creatures[target];
        creature.boost =
            [creature.boost[0] + i32::from(*power), creature.boost[1] + i32::from(*toughness)];
        creature.granted.extend(*keyword);
        after_blocks(&next, rest)
    };
    (0..setup.you.creatures.len()).map(cast).fold(after_blocks(setup, rest), Score::max)
}

fn best_attack(setup: &PositionSetup, tricks: &[Trick]) -> Score {
    let (own, others) = (setup.you.creatures.len(), setup.opponent.creatures.len() as u32);
    let attack = |set: usize| {
        let sent: Vec<usize> = (0..own).filter(|index| set >> index & 1 == 1).collect();
        let choices = sent.len() + 1;
        let block = |code: usize| {
            let mut next = setup.clone();
            next.phase = if sent.is_empty() { Phase::AfterCombat } else { Phase::Blocked };
            for &index in &sent {
                (next.you.creatures[index].attacking, next.you.creatures[index].tapped) =
                    (true, true);
            }
            for (digit, blocker) in (0..).zip(&mut next.opponent.creatures) {
                blocker.blocking = sent.get(code / choices.pow(digit) % choices).copied();
            }
            after_blocks(&next, tricks)
        };
        (0..choices.pow(others)).map(block).min().unwrap()
    };
    (0..1 << own).map(attack).max().unwrap()
}

#[test]
fn small_hands_with_tricks_agree_with_brute_force() {
    for case in 0..cases(120).into() {
        let dice = &mut Seeded::for_game(20, case);
        let mut side = || {
            let life = 1 + dice.below("life", 10) as i32;
            let creatures = (0..pick(dice, &[1, 2, 2, 3])).map(|_| {
                let mut creature = Creature::new(
                    dice.below("power", 4) as i32,
                    1 + dice.below("toughness", 4) as i32,
                );
                creature.keywords.extend(
                    dice.percent("keyword", 30)
                        .then(|| pick(dice, &[Trample, FirstStrike, Lifelink])),
                );
                creature
            });
            Side::new(life, creatures)
        };
        let mut setup = PositionSetup::new(side(), side());
        let tricks: Vec<_> = (0..=dice.below("cards", 2)).map(|_| pick(dice, &TRICKS)).collect();
        let mut values = Values::suited_to(&setup.you, &setup.opponent);
        (values.trick, setup.you.lands) = (0, vec![Land::Forest; 2]);
        setup.values = Some(values);
        let truth = best_attack(&setup, &tricks);
        setup.you.hand = tricks.iter().map(card).collect();
        assert_eq!(score(setup), truth, "case {case}");
    }
}
