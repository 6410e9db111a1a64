//! Duo and Harmonized buttons.

use feh_turn_ai::skill::{Area, Change, Condition, Grant, Measure, Pick, Targets};

use crate::stage::*;

fn button(grant: Grant) -> Skill {
    Skill::new("Duo").with([], Effect::Button(grant))
}

fn can_press(board: &Board<'_>) -> bool {
    board.legal_actions().iter().any(|action| action.deed == Deed::Duo)
}

#[test]
fn a_button_takes_no_action_and_works_once_unless_it_comes_back() {
    let strike = button(Grant::new([Targets::Foes(Area::Columns(1))], [Change::Hp(-20)]));
    let lift = Grant::new([Targets::Unit], [Change::Lift(Status::ButtonUsed)]);
    let odd = Condition::Turns { first: 1, last: 99, every: 2 };
    let hero = player(0, 0, Sword).with(strike.with([odd], Effect::StartOfTurn(lift)));
    let battle =
        players_turn(OPEN, [hero, enemy(1, 7, Sword).asleep(), enemy(2, 7, Sword).asleep()]);
    let mut board = battle.board();
    play(&mut board, "p1 0,0 duo");
    assert_eq!(["e1", "e2"].map(|name| unit(&board, name).hp()), [20, 40]);
    assert!(!unit(&board, "p1").has_acted());
    let turns = [1, 2, 3].map(|_| {
        let can = can_press(&board);
        board.end_phase();
        board.end_phase();
        can
    });
    assert_eq!(turns, [false, false, true]);
}

#[test]
fn only_the_player_has_a_button() {
    let hero = enemy(0, 0, Sword).with(button(Grant::new([Targets::Unit], [Change::Hp(9)])));
    assert!(!can_press(&battle(OPEN, [hero, dummy(7, 7)]).board()));
}

#[test]
fn the_solver_presses_a_button_after_everyone_has_acted() {
    let mut encore =
        Grant::new([Targets::Allies(Area::Within(2))], [Change::Refresh]).only([Condition::Acted]);
    encore.pick = Some(Pick::SoleHighest(Measure::Hp));
    let singer = player(0, 1, Sword).unarmed().with(button(encore)).edit(|it| it.acted = true);
    let battle = players_turn(
        &["...", "..."],
        [player(1, 0, Sword), singer, enemy(0, 0, Sword).hp(1), enemy(2, 0, Sword).hp(1)],
    );
    let goal = Goal::Win { turns: 1, last_enemy_phase: false };
    let Verdict::Solved(turns) = battle.board().solve(goal, &mut Budget::unlimited(), &mut ())
    else {
        panic!("not solved");
    };
    assert_eq!(short(&battle.board(), turns[0].player[1]), "p2 0,1 duo");
}
