//! What each kind of assist does.

use crate::stage::*;

/// The HP of a user with 30 of 40, and of its target with 10 of 40, after the assist.
fn hp_after(assist: &str, special: Option<&str>) -> [i32; 2] {
    let mut user = enemy(0, 0, Staff).hp(30).skill(assist);
    if let Some(special) = special {
        user = user.ready(special);
    }
    let x = if assist.starts_with("Physic") { 2 } else { 1 };
    let battle = battle(OPEN, [user, enemy(x, 0, Sword).hp(10), dummy(7, 7)]);
    let mut board = battle.board();
    play(&mut board, "e1 0,0 assist e2");
    ["e1", "e2"].map(|name| unit(&board, name).hp())
}

#[test]
fn heals_restore_their_amounts() {
    let expected = [
        ("Heal", [30, 15]),
        ("Mend", [30, 20]),
        ("Physic", [30, 18]),
        ("Physic+", [30, 25]),
        ("Recover", [30, 25]),
        ("Recover+", [30, 35]),
        ("Reconcile", [37, 17]),
        ("Martyr", [35, 27]),
        ("Martyr+", [35, 35]),
        ("Rehabilitate", [30, 37]),
        ("Rehabilitate+", [30, 37]),
        ("Restore", [30, 18]),
        ("Rescue+", [30, 25]),
        ("Ardent Sacrifice", [20, 20]),
        ("Reciprocal Aid", [10, 30]),
        ("Sacrifice", [1, 39]),
    ];
    for (assist, hp) in expected {
        assert_eq!(hp_after(assist, None), hp, "{assist}");
    }
    assert_eq!(hp_after("Heal", Some("Imbue")), [30, 25]);
}

#[test]
fn healing_specials_reach_every_ally_and_reset() {
    let units = |special| {
        let healer = enemy(0, 0, Staff).skill("Heal").ready(special);
        [healer, enemy(1, 0, Sword).hp(10), enemy(7, 0, Sword).hp(10), dummy(7, 7)]
    };
    let (light, balm) =
        (battle(OPEN, units("Heavenly Light")), battle(OPEN, units("Solid-Earth Balm")));
    let [mut light, mut balm] = [light.board(), balm.board()];
    play(&mut light, "e1 0,0 assist e2");
    play(&mut balm, "e1 0,0 assist e2");
    assert_eq!((unit(&light, "e3").hp(), unit(&light, "e1").cooldown()), (20, Some(2)));
    assert_eq!(unit(&balm, "e3").buffs(), Stats::new(0, 0, 4, 0));
}

#[test]
fn only_some_assists_end_bad_statuses() {
    for (assist, bonus, cured) in
        [("Harsh Command", 5, false), ("Harsh Command+", 5, true), ("Restore", 0, true)]
    {
        let ally = enemy(1, 0, Sword).debuffs([-5, 0, 0, 0]).status(Status::Gravity);
        let battle = battle(OPEN, [enemy(0, 0, Staff).skill(assist), ally, dummy(7, 7)]);
        let mut board = battle.board();
        play(&mut board, "e1 0,0 assist e2");
        let ally = unit(&board, "e2");
        assert_eq!((ally.stats().atk, ally.status().is_empty()), (30 + bonus, cured), "{assist}");
    }
}

#[test]
fn smite_crosses_units_and_water_but_no_wall() {
    let lands = |map, other: UnitSetup| {
        let battle = battle(&[map], [enemy(0, 0, Sword).skill("Smite"), enemy(1, 0, Sword), other]);
        let mut board = battle.board();
        let smite = board
            .legal_actions()
            .into_iter()
            .find(|it| short(&board, *it) == "e1 0,0 assist e2")?;
        board.play(smite).unwrap();
        unit(&board, "e2").tile().map(Tile::x)
    };
    assert_eq!(lands("..^..", dummy(4, 0)), Some(3));
    assert_eq!(lands(".....", dummy(2, 0)), Some(3));
    assert_eq!(lands(".....", dummy(3, 0)), Some(2));
    assert_eq!(lands("..#..", dummy(4, 0)), None);
}

#[test]
fn future_vision_gives_one_more_action_a_turn() {
    let battle =
        battle(OPEN, [enemy(0, 0, Sword).skill("Future Vision"), enemy(1, 0, Sword), dummy(7, 7)]);
    let mut board = battle.board();
    play(&mut board, "e1 0,0 assist e2");
    assert!(!unit(&board, "e1").has_acted());
    play(&mut board, "e1 1,0 assist e2");
    assert!(unit(&board, "e1").has_acted());
}

#[test]
fn rescue_pulls_back_an_unhurt_ally_after_combat() {
    let rescuer = enemy(1, 0, Staff).unarmed().skill("Return");
    let foe = player(3, 0, Sword).moving(Armor).status(Status::NoCounter);
    let actions = phase(&["...."], [rescuer, enemy(2, 0, Sword), foe]);
    assert_eq!(actions, ["e2 2,0 attack p1", "e1 1,0 assist e2"]);
}
