//! The solver, against a plain exhaustive search.

use crate::random::Dice;
use crate::stage::*;

/// Tries every action and every end of the turn, with no merging and no pruning.
fn can_reach(board: Board<'_>, goal: Goal) -> bool {
    if board.units().any(|unit| unit.team() == Team::Player && unit.hp() == 0) {
        return false;
    }
    let (turns, last_enemy_phase, rest) = match goal {
        _ if board.winner() == Some(Team::Player) => return true,
        Goal::Survive { turns: 0 } => return true,
        Goal::Survive { turns } => (turns, true, Goal::Survive { turns: turns - 1 }),
        Goal::Win { turns: 0, .. } => return false,
        Goal::Win { turns, last_enemy_phase } => {
            (turns, last_enemy_phase, Goal::Win { turns: turns - 1, last_enemy_phase })
        }
        _ => unreachable!(),
    };
    let by_acting = |action| {
        let mut after = board;
        after.play(action).unwrap();
        can_reach(after, goal)
    };
    let by_ending = || {
        let mut after = board.enemy_phase(&mut ()).board();
        after.end_phase();
        can_reach(after, rest)
    };
    let may_end = board.pending_canto().is_none() && (turns > 1 || last_enemy_phase);
    board.legal_actions().into_iter().any(by_acting) || (may_end && by_ending())
}

fn tiny(seed: u64) -> Battle {
    let mut dice = Dice::new(seed);
    let sides = [dice.between(1, 2), dice.between(1, 3)].map(|count| count as usize);
    let mut setup = dice.setup([3, 3], sides);
    setup.phase = Team::Player;
    for unit in &mut setup.units {
        unit.stats.atk += if unit.team == Team::Player { 20 } else { 10 };
    }
    if dice.percent(20) {
        setup.units.last_mut().unwrap().arrival = Some(Arrival::on_turn(2));
    }
    Battle::new(setup).unwrap()
}

#[test]
fn the_solver_agrees_with_an_exhaustive_search_on_tiny_boards() {
    let goals = [
        Goal::Win { turns: 1, last_enemy_phase: true },
        Goal::Win { turns: 2, last_enemy_phase: false },
        Goal::Win { turns: 2, last_enemy_phase: true },
        Goal::Survive { turns: 1 },
        Goal::Survive { turns: 2 },
    ];
    let mut solved = 0;
    for (seed, goal) in (0..500).zip(goals.into_iter().cycle()) {
        let battle = tiny(seed);
        let verdict = battle.board().solve(goal, &mut Budget::unlimited(), &mut ());
        let expected = can_reach(battle.board(), goal);
        assert_ne!(verdict, Verdict::Undecided, "seed {seed}");
        assert_eq!(verdict != Verdict::Impossible, expected, "seed {seed}");
        solved += u32::from(expected);
    }
    assert!((100..400).contains(&solved), "{solved}");
}

#[test]
fn a_search_that_runs_out_of_budget_proves_nothing() {
    let battle = players_turn(OPEN, [player(0, 0, Sword), enemy(7, 7, Sword)]);
    let goal = Goal::Win { turns: 2, last_enemy_phase: true };
    assert_eq!(battle.board().solve(goal, &mut Budget::new(20), &mut ()), Verdict::Undecided);
    assert_eq!(battle.board().solve(goal, &mut Budget::unlimited(), &mut ()), Verdict::Impossible);
}

#[test]
fn a_solution_lists_no_needless_wait() {
    let units = [player(0, 0, Sword), player(1, 0, Sword), enemy(7, 0, Sword)];
    let battle = players_turn(&["..#....."], units);
    let goal = Goal::Survive { turns: 2 };
    let Verdict::Solved(turns) = battle.board().solve(goal, &mut Budget::unlimited(), &mut ())
    else {
        panic!("not solved");
    };
    assert_eq!(turns.len(), 2);
    assert!(turns.iter().all(|turn| turn.player.is_empty()), "{turns:?}");
}

#[test]
fn a_dance_on_a_unit_that_only_waited_is_found() {
    // Waiting ends Gravity, and only then can the foe be reached.
    let mut blocker = dummy(2, 0);
    blocker.acted = true;
    let units = [
        player(1, 0, Sword).status(Status::Gravity),
        player(0, 0, Sword).unarmed().moving(Armor).skill("Dance"),
        blocker,
        enemy(4, 0, Sword).hp(1),
    ];
    let battle = players_turn(&["....."], units);
    let goal = Goal::Win { turns: 1, last_enemy_phase: false };
    let Verdict::Solved(turns) = battle.board().solve(goal, &mut Budget::unlimited(), &mut ())
    else {
        panic!("not solved");
    };
    let actions: Vec<_> = turns[0].player.iter().map(|&it| short(&battle.board(), it)).collect();
    assert_eq!(actions, ["p1 1,0", "p2 0,0 assist p1", "p1 3,0 attack e1"]);
}
