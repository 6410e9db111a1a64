//! The solver against its plain twins, on seeded boards.

use mtg_combat::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::boards::{assert_reached, attack, block, dealt, giants};
use super::brute_force::BruteForce;

fn config(usual: u32) -> ProptestConfig {
    ProptestConfig {
        cases: crate::cases(usual),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn agrees_with_brute_force(setup: &Setup) {
    let board = Board::new(setup.clone()).unwrap();
    let mut brute_force = BruteForce::new(setup);
    let (block, attack) = (block(&board), attack(&board));
    assert_eq!((block.score.0, block.exact), (brute_force.block(), true), "{setup:?}");
    assert_eq!((attack.score.0, attack.exact), (brute_force.attack(), true), "{setup:?}");
    assert_eq!(board.check_attack(attack.play.attackers()), Ok(()));
    assert_reached(&board, &block);
    assert_reached(&board, &attack);
}

fn agrees_with_enumeration(setup: Setup) {
    let board = Board::new(setup).unwrap();
    let mut enumeration = Solver::with_method(Method::Enumerate(Enumeration::safe()));
    let listed = enumeration.block(&board, &mut Budget::unlimited(), &mut ());
    let solved = block(&board);
    assert_eq!((solved.score, solved.exact), (listed.score, listed.exact), "{:?}", board.setup());
    assert_reached(&board, &solved);
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn one_fight_agrees_with_brute_force(seed: u64, blockers in 1..=4_usize) {
        let mut setup = dealt(seed, 1, blockers, 1);
        setup.attacker.creatures[0].power += 1;
        agrees_with_brute_force(&setup);
    }

    #[test]
    fn small_boards_agree_with_brute_force(seed: u64, attackers in 0..=3_usize, blockers in 0..=3_usize) {
        agrees_with_brute_force(&dealt(seed, attackers, blockers, 1));
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn four_a_side_agree_with_brute_force(seed: u64) {
        agrees_with_brute_force(&dealt(seed, 4, 4, 1));
    }

    #[test]
    fn copies_agree_with_brute_force(seed: u64) {
        agrees_with_brute_force(&dealt(seed, 2, 2, 2));
    }

    #[test]
    fn larger_boards_agree_with_the_enumeration(seed: u64) {
        agrees_with_enumeration(dealt(seed, 5, 6, 1));
        // Past eight blockers the solver takes another path.
        agrees_with_enumeration(dealt(seed, 2, 9, 1));
        agrees_with_enumeration(dealt(seed, 3, 2, 3));
    }

    #[test]
    fn the_best_attack_is_the_best_of_all_replies(seed: u64, swarm: bool) {
        let board = Board::new(if swarm { dealt(seed, 2, 3, 4) } else { dealt(seed, 7, 7 + seed as usize % 4, 1) }).unwrap();
        let mut solver = Solver::new();
        let attacks = (0..1_u32 << board.attackers().len())
            .map(|set| board.attackers().filter(|id| set >> id.0 & 1 == 1).collect::<Vec<_>>())
            .filter(|attackers| board.check_attack(attackers).is_ok());
        let best = attacks.map(|attackers| solver.reply(&board, &attackers, &mut Budget::unlimited(), &mut ()).unwrap().score).max();
        let found = attack(&board);
        prop_assert_eq!((Some(found.score), found.exact), (best, true));
        assert_reached(&board, &found);
    }

    #[test]
    fn classes_change_nothing(seed: u64) {
        let merged = dealt(seed, 3, 3, 4);
        let mut apart = merged.clone();
        // Under `block`, summoning sickness and haste only tell creatures apart.
        for player in [&mut apart.attacker, &mut apart.defender] {
            let copies = player.creatures.iter().flat_map(|creature| (0..creature.count).map(|copy| {
                let mut single = creature.clone().times(1);
                single.summoning_sick = copy & 1 == 1;
                single.keywords.extend((copy & 2 == 2).then_some(Keyword::Haste));
                single
            }));
            player.creatures = copies.collect();
        }
        let [merged, apart] = [merged, apart].map(|setup| block(&Board::new(setup).unwrap()));
        prop_assert_eq!((merged.score, merged.exact), (apart.score, apart.exact));
    }

    #[test]
    fn any_budget_gives_a_legal_play_and_a_true_bound(seed: u64, units in 0..3000_u64, method in 0..3_usize) {
        let board = Board::new(dealt(seed, 4, 4, 2)).unwrap();
        let mut solver = Solver::with_method([Method::Exact, Method::Chunks, Method::Enumerate(Enumeration::new())][method]);
        let (hurried, best) = (solver.block(&board, &mut Budget::new(units), &mut ()), block(&board));
        assert_reached(&board, &hurried);
        prop_assert!(hurried.bound <= best.score && best.score <= hurried.score);
        prop_assert!(!hurried.exact || hurried.score == best.score);

        let (hurried, best) = (solver.attack(&board, &mut Budget::new(units), &mut ()), attack(&board));
        assert_reached(&board, &hurried);
        prop_assert_eq!(board.check_attack(hurried.play.attackers()), Ok(()));
        prop_assert!(best.score <= hurried.bound);
        prop_assert!(!hurried.exact || hurried.score == best.score);
    }

    #[test]
    fn explaining_changes_nothing(seed: u64) {
        let board = Board::new(dealt(seed, 4, 4, 2)).unwrap();
        let mut why = Explanation::new();
        prop_assert_eq!(Solver::new().block(&board, &mut Budget::unlimited(), &mut why), block(&board));
        prop_assert_eq!(Solver::new().attack(&board, &mut Budget::unlimited(), &mut why), attack(&board));
        prop_assert_eq!(why.reasons().iter().filter(|reason| reason.rule == "proof").count(), 2);
    }

    #[test]
    fn no_single_blocker_is_idle(seed: u64) {
        let board = Board::new(dealt(seed, 4, 5, 2)).unwrap();
        let best = block(&board);
        for dropped in best.play.blocks().iter().filter(|_| !best.score.is_lethal()) {
            let rest = best.play.blocks().iter().copied().filter(|block| block != dropped).collect();
            let without = board.resolve(&Play::new(best.play.attackers().to_vec(), rest), &mut Budget::unlimited());
            prop_assert!(without.map_or(true, |combat| combat.score > best.score));
        }
    }

    #[test]
    fn requirements_are_met_as_far_as_they_can_be(seed: u64) {
        let mut setup = dealt(seed, 4, 5, 1);
        for (index, creature) in setup.attacker.creatures.iter_mut().enumerate() {
            creature.keywords = [Keyword::MustBeBlocked].into();
            creature.keywords.extend((seed >> index & 1 == 1).then_some(Keyword::Menace));
        }
        let pairs = (0..20).filter(|pair| seed >> (8 + pair) & 1 == 1);
        setup.cannot_block = pairs.map(|pair| Block { attacker: AttackerId(pair % 4), blocker: BlockerId(pair / 4) }).collect();
        let board = Board::new(setup.clone()).unwrap();
        let best = block(&board);
        prop_assert_eq!(best.score.0, BruteForce::new(&setup).block());
        assert_reached(&board, &best);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn more_budget_never_gives_a_worse_play_or_a_false_result(seed: u64, size in 2..=5_usize, life in 1..8) {
        let mut setup = dealt(seed, size, size + 1 + 4 * (seed as usize % 2), 1);
        setup.defender.life = life;
        let board = Board::new(setup).unwrap();
        let (least, most) = (block(&board).score, attack(&board).score);
        let (mut blocked, mut attacked) = (Score::LETHAL, Score::LOST);
        for units in [0, 10, 30, 100, 300, 1000, 3000, 10_000] {
            let cut = Solver::new().block(&board, &mut Budget::new(units), &mut ());
            let reached = board.resolve(&cut.play, &mut Budget::unlimited()).unwrap().score;
            prop_assert!(cut.bound <= least && reached <= blocked, "{units}: {cut:?} after {blocked}");
            prop_assert_eq!(reached.is_lethal(), least.is_lethal());
            blocked = reached;

            let cut = Solver::new().attack(&board, &mut Budget::new(units), &mut ());
            let reached = Solver::new().reply(&board, cut.play.attackers(), &mut Budget::unlimited(), &mut ()).unwrap().score;
            prop_assert!(most <= cut.bound && attacked <= reached, "{units}: {cut:?} after {attacked}");
            prop_assert_eq!(cut.score.is_lethal(), reached.is_lethal());
            attacked = reached;
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn a_giant_agrees_with_the_enumeration(seed: u64) {
        agrees_with_enumeration(giants(seed, 1, 11));
    }

    /// The wider gaps of these boards are closed by branching on the giants' gangs. Copies that are
    /// told apart, and blockers in another order, lead the search another way.
    #[test]
    fn giants_score_the_same_however_they_are_listed(seed: u64) {
        let mut setup = giants(seed, 2, 13);
        let first = Board::new(setup.clone()).unwrap();
        setup.defender.creatures.reverse();
        let twin = setup.attacker.creatures[0].clone().times(1);
        setup.attacker.creatures = vec![twin.clone(), twin.with(Keyword::Haste)];
        let (best, other) = (block(&first), block(&Board::new(setup).unwrap()));
        prop_assert_eq!((best.score, best.exact), (other.score, true));
        assert_reached(&first, &best);
    }
}

/// A change in pruning shows here without a clock.
#[test]
fn the_work_on_fixed_boards_is_pinned() {
    let mut budget = Budget::unlimited();
    for seed in 0..60 {
        let size = 5 + seed as usize % 6;
        let board = Board::new(dealt(seed, size, size, 1)).unwrap();
        Solver::new().block(&board, &mut budget, &mut ());
        Solver::new().attack(&board, &mut budget, &mut ());
    }
    assert_eq!(budget.spent(), 233_491);
}
