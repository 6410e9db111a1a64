//! The `round` objective on boards.

use mtg_combat::Keyword::*;
use mtg_combat::round::{Planner, Round, RoundDecision};
use mtg_combat::{
    AttackerId, Block, BlockerId, Board, Budget, Color, Creature, Explanation, Keyword, Land,
    Player, Score, Setup, SetupErrorKind, Solver, Weights,
};
use tiebreak_core::{Chance, Seeded};

use super::brute::{Army, Combat, Swings};
use crate::{cases, pick};

/// The keywords that the search treats specially come up more often than the rest.
const SPECIAL: [Keyword; 14] = [
    Vigilance,
    Vigilance,
    Wither,
    Infect,
    Lifelink,
    Trample,
    FirstStrike,
    DoubleStrike,
    MustAttack,
    MustBeBlocked,
    Menace,
    Deathtouch,
    Indestructible,
    Skulk,
];

fn creature(dice: &mut Seeded, most_keywords: u32) -> Creature {
    let mut creature = Creature::new(
        dice.below("power", 6) as i32 - i32::from(dice.percent("weak", 10)),
        1 + dice.below("toughness", 5) as i32,
    );
    for _ in 0..dice.below("keywords", most_keywords + 1) {
        let keywords = if dice.percent("special", 65) { &SPECIAL } else { crate::KEYWORDS };
        creature.keywords.insert(pick(dice, keywords));
    }
    creature.colors.insert(pick(dice, Color::ALL));
    creature.artifact = dice.percent("artifact", 10);
    creature.toxic = dice.percent("toxic", 8).into();
    creature.value = dice.percent("valued", 30).then(|| dice.below("value", 12));
    creature.damage = if dice.percent("damaged", 10) {
        dice.below("damage", creature.toughness as u32)
    } else {
        0
    };
    (creature.tapped, creature.summoning_sick) =
        (dice.percent("tapped", 8), dice.percent("sick", 8));
    creature
}

fn setup(dice: &mut Seeded, sizes: [u32; 2]) -> Setup {
    let most_keywords = dice.below("richness", 4);
    let [attacker, defender] = sizes.map(|size| {
        let mut player = Player::new(1 + dice.below("life", 16) as i32, []);
        for _ in 0..size {
            let twin = player.creatures.last().cloned().filter(|_| dice.percent("twin", 15));
            player.creatures.push(twin.unwrap_or_else(|| creature(dice, most_keywords)));
        }
        player.poison = pick(dice, &[0, 0, 7]);
        player.lands.insert(pick(dice, Land::ALL));
        player
    });
    let mut setup = Setup::new(attacker, defender);
    setup.weights = Weights::new(pick(dice, &[1, 1, 0, 3]), pick(dice, &[2, 0, 5]));
    if sizes[0] * sizes[1] > 0 && dice.percent("barred", 15) {
        let [attacker, blocker] = sizes.map(|size| dice.below("position", size) as usize);
        setup
            .cannot_block
            .push(Block { attacker: AttackerId(attacker), blocker: BlockerId(blocker) });
    }
    setup
}

fn round(setup: Setup) -> Round {
    Round::new(Board::new(setup).unwrap()).unwrap()
}

fn typed(life: i32, creatures: &[&str]) -> Player {
    Player::new(life, creatures.iter().map(|text| text.parse().unwrap()))
}

/// The play is legal, and the two combats add up to the score.
fn assert_sound(round: &Round, decision: &RoundDecision) {
    round.board().check_blocks(&decision.play).unwrap();
    let (first, second) = (
        decision.combat.score,
        decision.counter_attack.as_ref().map_or(Score(0), |combat| combat.score),
    );
    let expected = if second.is_lethal() { Score(-second.0) } else { Score(first.0 - second.0) };
    assert_eq!(decision.score, expected);
}

fn agrees_with_brute_force(setup: &Setup) {
    let (attacker, defender) = (Army::new(&setup.attacker), Army::new(&setup.defender));
    let mut swings = Swings::new(setup.weights.life, setup.weights.poison);
    let (life, poison) = (swings.life, swings.poison);
    let lead = |ours: &Army, theirs: &Army| ours.worth(life, poison) - theirs.worth(life, poison);
    let then = &mut |ours, theirs| {
        swings.after(lead(&ours, &theirs) - lead(&attacker, &defender), ours, theirs)
    };
    let mut combat = Combat::new(&attacker, &defender);
    combat.barred =
        setup.cannot_block.iter().map(|block| (block.attacker.0, block.blocker.0)).collect();

    let (round, mut planner) = (round(setup.clone()), Planner::new());
    let attack = planner.attack(&round, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ());
    round.board().check_attack(attack.play.attackers()).unwrap();
    let block = planner.block(&round, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ());
    let everyone = (1 << attacker.creatures.len()) - 1;
    for (decision, best) in
        [(attack, combat.best_attack(then)), (block, combat.best_block(everyone, then))]
    {
        assert_eq!(
            (i64::from(decision.score.0), decision.exact),
            (best, true),
            "{setup:?}\n{decision:?}"
        );
        assert_sound(&round, &decision);
        let gang =
            |&id: &AttackerId| (id.0, decision.play.gang(id).map(|blocker| 1 << blocker.0).sum());
        let gangs: Vec<_> = decision.play.attackers().iter().map(gang).collect();
        assert_eq!(combat.best_damage(&gangs, then), best, "{setup:?}");
    }
}

fn check_random_boards(first: u64, usual: u32, sizes: impl Fn(&mut Seeded) -> [u32; 2]) {
    for game in first..first + u64::from(cases(usual)) {
        let dice = &mut Seeded::for_game(7, game);
        let sizes = sizes(dice);
        agrees_with_brute_force(&setup(dice, sizes));
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    check_random_boards(0, 1000, |dice| [0, 1].map(|_| pick(dice, &[0, 1, 2, 2, 3, 3, 3])));
}

#[test]
fn four_a_side_agrees_with_brute_force() {
    check_random_boards(10_000, 100, |_| [4, 4]);
}

#[test]
fn large_attacks_agree_with_brute_force() {
    let keywords =
        [Vigilance, Vigilance, Lifelink, Trample, FirstStrike, DoubleStrike, Flying, Menace];
    for game in 0..cases(40).into() {
        let dice = &mut Seeded::for_game(12, game);
        let mut setup = setup(dice, [5, 3]);
        for player in [&mut setup.attacker, &mut setup.defender] {
            for creature in &mut player.creatures {
                let chosen =
                    [(); 2].map(|()| dice.percent("keyword", 40).then(|| pick(dice, &keywords)));
                (creature.keywords, creature.toxic) = (chosen.into_iter().flatten().collect(), 0);
            }
        }
        (setup.attacker.life, setup.defender.life) =
            (setup.attacker.life / 2 + 1, setup.defender.life + 4);
        agrees_with_brute_force(&setup);
    }
}

#[test]
fn sixteen_a_side_is_proved() {
    for game in 0..cases(3).into() {
        let dice = &mut Seeded::for_game(13, game);
        let [attacker, defender] = [30, 15].map(|life| {
            let creature = |_| {
                let [power, toughness] = [(); 2].map(|()| 1 + dice.below("figure", 5) as i32);
                Creature::new(power, toughness)
                    .with(pick(dice, &[Vigilance, Flying, Trample, Reach, Haste, Lifelink]))
            };
            Player::new(life, (0..16).map(creature))
        });
        let round = round(Setup::new(attacker, defender));
        for decide in [Planner::attack, Planner::block] {
            let decision = decide(
                &mut Planner::new(),
                &round,
                &mut Budget::new(Solver::DEFAULT_BUDGET),
                &mut (),
            );
            assert!(decision.exact, "game {game}");
            assert_sound(&round, &decision);
        }
    }
}

#[test]
fn double_strikers_against_gangs_agree_with_brute_force() {
    for game in 0..cases(400).into() {
        let dice = &mut Seeded::for_game(11, game);
        let mut setup = setup(dice, [1, 4]);
        let striker = &mut setup.attacker.creatures[0];
        (striker.power, striker.toughness) = (striker.power + 1, striker.toughness + 3);
        striker.keywords = [DoubleStrike, pick(dice, &[Trample, Vigilance, MustBeBlocked])].into();
        agrees_with_brute_force(&setup);
    }
}

#[test]
fn a_blocker_stays_home_against_a_lethal_swing_back() {
    let round = round(Setup::new(typed(4, &["3/3 flying"]), typed(20, &["4/2"])));
    let material = Solver::new().attack(round.board(), &mut Budget::unlimited(), &mut ());
    assert_eq!(material.play.attackers(), [AttackerId(0)]);

    let mut why = Explanation::new();
    let decision = Planner::new().attack(&round, &mut Budget::unlimited(), &mut why);
    assert!(decision.exact && decision.play.attackers().is_empty());
    assert!(
        why.to_string()
            .contains("0 against the attacker's loss (3/3 #0 stays home over attacking)"),
        "{why}"
    );
}

#[test]
fn vigilance_attacks_and_still_guards() {
    let round = round(Setup::new(typed(4, &["3/3 flying vigilance"]), typed(20, &["4/2"])));
    assert_eq!(Planner::new().attack(&round, &mut Budget::unlimited(), &mut ()).score, Score(3));
}

#[test]
fn a_good_block_is_declined_for_a_lethal_swing_back() {
    let round = round(Setup::new(typed(3, &["5/3"]), typed(20, &["3/1"])));
    assert_eq!(
        Solver::new().block(round.board(), &mut Budget::unlimited(), &mut ()).play.blocks().len(),
        1
    );
    let decision =
        Planner::new().reply(&round, &[AttackerId(0)], &mut Budget::unlimited(), &mut ()).unwrap();
    assert_eq!((decision.score, decision.play.blocks().len()), (Score::LOST, 0));
    assert!(
        Planner::new().reply(&round, &[AttackerId(1)], &mut Budget::unlimited(), &mut ()).is_err()
    );
}

#[test]
fn any_budget_gives_a_legal_play_and_says_that_it_is_unproved() {
    let swarm = Player::new(
        900,
        [Creature::new(2, 2).times(500), Creature::new(3, 1).with(Wither).times(500)],
    );
    let mut setups = vec![
        Setup::new(swarm.clone(), swarm),
        Setup::new(typed(20, &["100/100 wither trample"]), typed(200, &["3/9"; 20])),
    ];
    setups.extend((0..8).map(|game| setup(&mut Seeded::for_game(8, game), [14, 14])));
    for round in setups.into_iter().map(round) {
        for units in [0, 3000, 200_000] {
            let attack = Planner::new().attack(&round, &mut Budget::new(units), &mut ());
            round.board().check_attack(attack.play.attackers()).unwrap();
            assert_sound(&round, &attack);
            assert_sound(&round, &Planner::new().block(&round, &mut Budget::new(units), &mut ()));
            assert!(units > 0 || !attack.exact);
        }
    }
}

#[test]
fn a_score_that_only_two_combats_could_reach_is_refused() {
    let mut setup = Setup::new(typed(1000, &["1/1"]), typed(2, &["500/500"]));
    setup.weights = Weights::new(5000, 0);
    let error = Round::new(Board::new(setup).unwrap()).unwrap_err();
    assert!(matches!(error.kind(), SetupErrorKind::ScoreTooLarge(_)));
}
