//! Legality, damage assignment, and the choice among equal plays.

use mtg_combat::*;

use super::boards::{attack, block, board, play, setup};

fn resolve(board: &Board, play: &Play) -> Combat {
    board.resolve(play, &mut Budget::unlimited()).unwrap()
}

#[test]
fn each_illegal_block_names_its_rule() {
    let board = board(
        &["2/2 flying", "3/3 menace", "1/1 must be blocked", "4/4 max one blocker"],
        20,
        &["1/1", "2/2"],
    );
    let check = |attackers: &[usize], blocks: &[(usize, usize)]| {
        board.check_blocks(&play(attackers, blocks))
    };
    assert_eq!(check(&[0, 0], &[]), Err(IllegalAction::BadAttacker(AttackerId(0))));
    assert_eq!(check(&[9], &[]), Err(IllegalAction::BadAttacker(AttackerId(9))));
    assert_eq!(check(&[3], &[(3, 7)]), Err(IllegalAction::BadBlocker(BlockerId(7))));
    assert_eq!(check(&[2, 3], &[(2, 0), (3, 0)]), Err(IllegalAction::BadBlocker(BlockerId(0))));
    assert_eq!(check(&[0], &[(3, 0)]), Err(IllegalAction::NotAttacking(AttackerId(3))));
    assert!(matches!(check(&[0], &[(0, 0)]), Err(IllegalAction::CannotBlock(_))));
    assert_eq!(check(&[1], &[(1, 0)]), Err(IllegalAction::GangSize(AttackerId(1))));
    assert_eq!(check(&[3], &[(3, 0), (3, 1)]), Err(IllegalAction::GangSize(AttackerId(3))));
    assert!(matches!(
        check(&[1, 2], &[(1, 0), (1, 1)]),
        Err(IllegalAction::MustBeBlocked { blocked: 0, possible: 1, .. })
    ));
    assert_eq!(check(&[1, 2], &[(2, 1)]), Ok(()));
}

#[test]
fn each_illegal_attack_names_its_rule() {
    let board = board(&["0/4 defender", "2/2 must attack", "1/1"], 20, &[]);
    assert_eq!(
        board.check_attack(&[AttackerId(0)]),
        Err(IllegalAction::CannotAttack(AttackerId(0)))
    );
    assert_eq!(board.check_attack(&[AttackerId(2)]), Err(IllegalAction::MustAttack(AttackerId(1))));
    assert_eq!(board.check_attack(&[AttackerId(1)]), Ok(()));
}

#[test]
fn a_forbidden_pair_binds_one_copy_only() {
    let mut setup = setup(&["1/1", "1/1"], 20, &["2/2"]);
    setup.cannot_block.push(Block { attacker: AttackerId(0), blocker: BlockerId(0) });
    assert_eq!(block(&Board::new(setup).unwrap()).play, play(&[0, 1], &[(1, 0)]));
}

#[test]
fn a_reply_blocks_only_the_copies_that_attack() {
    let board = board(&["1/1", "1/1", "1/1"], 20, &["2/2", "2/2"]);
    let reply = Solver::new().reply(&board, &[AttackerId(2)], &mut Budget::unlimited(), &mut ());
    assert_eq!(reply.unwrap().play, play(&[2], &[(2, 0)]));
}

#[test]
fn damage_is_a_knapsack_not_the_dearest_first() {
    let mut setup = setup(&["4/9"], 20, &["1/3", "1/2", "1/2"]);
    setup.defender.creatures[0].value = Some(5);
    let combat = resolve(&Board::new(setup).unwrap(), &play(&[0], &[(0, 0), (0, 1), (0, 2)]));
    assert_eq!(combat.fights[0].regular.as_ref().unwrap().to_blockers, [0, 2, 2]);
    assert_eq!(combat.outcome.dead_blockers, [BlockerId(1), BlockerId(2)]);
}

#[test]
fn damage_goes_for_the_win_before_the_best_material() {
    let outcome = |life| {
        let board = board(&["4/4 trample deathtouch wither"], life, &["0/4 indestructible"]);
        let outcome = resolve(&board, &play(&[0], &[(0, 0)])).outcome;
        (outcome.defender_life, outcome.dead_blockers.len())
    };
    assert_eq!((outcome(20), outcome(3)), ((20, 1), (0, 0)));
}

#[test]
fn the_game_ends_after_the_first_strike_step() {
    let board = board(&["3/3 first strike", "2/2"], 3, &["4/4 lifelink"]);
    let combat = resolve(&board, &play(&[0, 1], &[(1, 0)]));
    assert_eq!((combat.score, combat.outcome.defender_life), (Score::LETHAL, 0));
    assert_eq!(combat.outcome.dead_attackers, []);
}

#[test]
fn creatures_that_add_nothing_stay_out() {
    assert_eq!(
        attack(&board(&["0/2 flying", "2/2 flying", "2/2"], 20, &["0/4"])).play.attackers(),
        [AttackerId(1)]
    );
    assert_eq!(attack(&board(&["3/3", "3/3", "3/3"], 5, &[])).play.attackers().len(), 2);
    assert_eq!(block(&board(&["0/5"], 20, &["1/1", "2/2"])).play.blocks(), []);
    assert_eq!(block(&board(&["1/1"], 20, &["3/3", "3/3"])).play.blocks().len(), 1);
}

#[test]
fn a_lost_defender_lets_little_damage_through() {
    let board = board(&["1/1", "9/9 flying", "7/7", "5/5 trample"], 4, &["1/1", "0/3"]);
    let decision = block(&board);
    assert!(decision.exact && decision.score.is_lethal());
    assert_eq!(decision.play, play(&[0, 1, 2, 3], &[(2, 0), (3, 1)]));
}

#[test]
fn the_explanation_gives_the_damage_and_the_next_best_gang() {
    let mut why = Explanation::new();
    Solver::new().block(&board(&["3/3"], 20, &["4/4", "0/5"]), &mut Budget::unlimited(), &mut why);
    assert_eq!(
        why.to_string(),
        "fight: 3/3 #0 assigns 3 to 4/4 #0; dead: the attacker; worth -6\n\
         block.2 score: -6 against -6 (3/3 #0: 4/4 #0 over 4/4 #0 + 0/5 #1)\n\
         proof: no block does better than -6\n"
    );
}

#[test]
fn ids_from_another_board_are_refused() {
    let (board, budget) = (board(&["2/2"], 20, &["2/2"]), &mut Budget::unlimited());
    for stranger in [1, usize::MAX] {
        let (attacker, blocker) = (AttackerId(stranger), BlockerId(stranger));
        assert_eq!((board.attacker(attacker), board.blocker(blocker)), (None, None));
        assert!(
            !board.can_block(blocker, AttackerId(0)) && !board.can_block(BlockerId(0), attacker)
        );
        assert!(board.check_attack(&[attacker]).is_err());
        assert!(Solver::new().reply(&board, &[attacker], budget, &mut ()).is_err());
        for play in
            [play(&[stranger], &[]), play(&[0], &[(0, stranger)]), play(&[0], &[(stranger, 0)])]
        {
            assert!(board.resolve(&play, budget).is_err());
        }
    }
}

#[test]
fn words_parse_however_they_are_typed() {
    assert_eq!("First Strike".parse(), Ok(Keyword::FirstStrike));
    assert_eq!(["u", "BLUE"].map(str::parse), [Ok(Color::Blue), Ok(Color::Blue)]);
    assert_eq!("single_kill".parse(), Ok(AttackerOrder::SingleKill));
    let error = "forrest".parse::<Land>().unwrap_err();
    assert_eq!(error.to_string(), "unknown land type `forrest`; did you mean `forest`?");
    for text in ["flying", "2/x", "2/2 toxic", "2/2 flyng"] {
        assert!(text.parse::<Creature>().is_err(), "{text}");
    }
}
