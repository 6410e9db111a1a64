//! What holds on every board.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::random::Dice;
use crate::stage::*;

/// The phase ends, each action passes the plain check of legality, and explaining changes nothing.
fn check_phase(board: Board<'_>) -> Board<'_> {
    let outcome = board.enemy_phase(&mut ());
    assert_eq!(outcome, board.enemy_phase(&mut Explanation::new()));
    assert_eq!(outcome, board.enemy_phase(&mut ()));
    let mut phase = EnemyPhase::new(board);
    for &action in outcome.actions() {
        let mut replay = *phase.board();
        assert!(replay.legal_actions().contains(&action), "{action:?} on {replay:?}");
        replay.play(action).unwrap();
        assert_eq!(phase.next_action(&mut ()), Some(action));
        assert!(
            replay
                .units()
                .map(|u| (u.tile(), u.hp()))
                .eq(phase.board().units().map(|u| (u.tile(), u.hp())))
        );
    }
    let tiles: Vec<_> = outcome.board().units().filter_map(Unit::tile).collect();
    assert_eq!(tiles.iter().copied().collect::<TileSet>().len(), tiles.len());
    outcome.board()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn phases_end_with_legal_actions_and_repeat(seed: u64, width in 1..=8_u8, height in 2..=10_u8) {
        let mut dice = Dice::new(seed);
        let most = (i32::from(width * height) / 2).min(20);
        let sides = [dice.between(1, most), dice.between(1, most)].map(|count| count as usize);
        check_phase(Battle::new(dice.setup([width, height], sides)).unwrap().board());
    }

    #[test]
    fn whole_turns_of_random_play_stay_valid_and_can_be_saved(seed: u64) {
        let mut dice = Dice::new(seed);
        let battle = dice.battle();
        let mut board = battle.board();
        for _ in 0..3 {
            board = check_phase(board);
            board.end_phase();
            let saved = Battle::new(board.to_setup()).unwrap();
            prop_assert_eq!(actions(&saved.board()), actions(&board));
            while let legal @ [_, ..] = &board.legal_actions()[..] {
                board.play(dice.pick(legal)).unwrap();
            }
        }
    }

    #[test]
    fn play_accepts_just_the_listed_actions(seed: u64) {
        let mut dice = Dice::new(seed);
        let battle = dice.battle();
        let board = battle.board();
        let legal = board.legal_actions();
        let ids: Vec<_> = board.units().map(Unit::id).collect();
        let tiles: Vec<_> = board.tiles().iter().collect();
        for _ in 0..300 {
            let other = dice.pick(&ids);
            let deeds = [Deed::Attack(other), Deed::Assist(other), Deed::Break(dice.pick(&tiles)), Deed::Move, Deed::Canto];
            let action = Action::new(dice.pick(&ids), dice.pick(&tiles), dice.pick(&deeds));
            prop_assert_eq!({ board }.play(action).is_ok(), legal.contains(&action));
        }
    }
}

#[test]
fn the_largest_board_plays_without_allocating() {
    for seed in 0..20 {
        let battle = Battle::new(Dice::new(seed).setup([8, 10], [20, 20])).unwrap();
        let mut actions = 0;
        let counts = allocation_counter::measure(|| {
            actions = battle.board().enemy_phase(&mut ()).actions().len();
        });
        assert_eq!(counts.count_total, 0);
        assert!(actions > 10);
    }
    assert!(size_of::<Board<'_>>() <= 1400);
}

/// One number for the AI's behaviour. A commit that changes it says why.
#[test]
fn the_decisions_on_random_boards_are_pinned() {
    let mut signature = 0_u64;
    for seed in 0..20_000 {
        let battle = Dice::new(seed).battle();
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        signature = actions(&battle.board()).concat().bytes().fold(signature, mix);
    }
    assert_eq!(signature, 4_637_351_407_346_289_242);
}
