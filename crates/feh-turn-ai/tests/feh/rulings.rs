//! The rules that the Tactics Drills and the guide's changelog have settled.

use feh_turn_ai::skill::{Amount, CombatEffect, Condition, Hits, Measure};

use crate::stage::*;

const ROW: &[&str] = &["........"];

/// Whether an armored enemy walks left, to a foe that it would deal 20, or right, to one of 18.
fn chases_left(left: impl FnOnce(UnitSetup) -> UnitSetup, behind: UnitSetup) -> bool {
    let chaser = enemy(4, 0, Sword).moving(Armor).stat(Stat::Atk, 40);
    let units = [
        chaser,
        left(player(1, 0, Sword)),
        player(7, 0, Sword).stat(Stat::Def, 22),
        behind.stat(Stat::Def, 40),
    ];
    phase(ROW, units) == ["e1 3,0"]
}

#[test]
fn a_chase_is_judged_with_the_two_units_alone() {
    assert!(chases_left(|it| it, player(0, 0, Sword).skill("Spur Def 3")));
    let solo = Skill::new("Solo")
        .with([!Condition::allies_within(1, 1)], CombatEffect::Boost(Stats::new(0, 0, 6, 0)));
    assert!(!chases_left(|it| it.with(solo), player(0, 0, Sword)));
    assert!(!chases_left(|it| it.buffs([0, 0, 4, 0]), player(0, 0, Sword)));
}

#[test]
fn a_chase_overlooks_damage_reduction() {
    let wall = Skill::new("Wall").with([], CombatEffect::Reduce(Hits::All, Amount::flat(40)));
    assert!(chases_left(|it| it.with(wall), player(0, 0, Sword)));
}

#[test]
fn a_chaser_counts_as_having_moved_for_its_own_skills_alone() {
    let clash = |spaces, boost| {
        let moved = Condition::AtLeast(Measure::SpacesMoved, spaces);
        Skill::new("Clash").with([moved], CombatEffect::Boost(boost))
    };
    let chaser = enemy(3, 0, Sword).moving(Armor).with(clash(3, Stats::new(9, 0, 0, 0)));
    assert_eq!(phase(ROW, [chaser, dummy(0, 0), dummy(7, 0)]), ["e1 4,0"]);
    assert!(chases_left(|it| it.with(clash(2, Stats::new(0, 0, 6, 0))), player(0, 0, Sword)));
}

#[test]
fn a_chase_counts_one_hit_of_a_brave_weapon() {
    // The farther foe would take 4 more, and costs one more turn.
    let brave = enemy(3, 0, Sword).moving(Armor).edit(|it| it.brave = true);
    let units = [brave, dummy(0, 0), dummy(7, 0).stat(Stat::Def, 16)];
    assert_eq!(phase(ROW, units), ["e1 2,0"]);
}

#[test]
fn a_rally_on_the_move_needs_an_ally_in_the_fight() {
    let armor = |x| enemy(x, 0, Sword).moving(Armor);
    let units =
        |foe| [armor(2).buffs([3, 0, 0, 0]), armor(1).skill("Rally Attack"), player(foe, 0, Sword)];
    assert_eq!(phase(ROW, units(6)), ["e1 3,0", "e2 2,0 assist e1"]);
    assert_eq!(phase(ROW, units(7)), ["e1 3,0", "e2 2,0"]);
}

#[test]
fn a_debuffer_attacks_before_it_would_rally() {
    let rallier = enemy(0, 0, Bow).stat(Stat::Atk, 20).skill("Rally Speed");
    let first =
        |rallier| phase(&["....", "...."], [rallier, enemy(0, 1, Sword), dummy(2, 0)]).remove(0);
    assert!(first(rallier.clone()).ends_with("assist e2"));
    assert!(first(rallier.skill("Seal Def 3")).ends_with("attack p1"));
}

#[test]
fn lunge_needs_only_its_user_to_fit_after_a_kill() {
    let lands_on = |hp| {
        let flier = player(1, 0, Sword).moving(Flier).skill("Lunge");
        let battle =
            players_turn(&[".^.."], [flier, enemy(2, 0, Sword).hp(hp), enemy(3, 0, Sword)]);
        let mut board = battle.board();
        play(&mut board, "p1 1,0 attack e1");
        unit(&board, "p1").tile().unwrap().x()
    };
    assert_eq!([lands_on(10), lands_on(11)], [2, 1]);
}

#[test]
fn a_cavalier_under_gravity_enters_a_trench() {
    let slowed = enemy(0, 0, Sword).moving(Cavalry).status(Status::Gravity);
    assert_eq!(phase(&[".=...."], [slowed, dummy(5, 0)]), ["e1 1,0"]);
}

#[test]
fn a_staff_halves_fixed_damage_too_and_its_special_charges_in_combat() {
    let more = Skill::new("More").with([], CombatEffect::Damage(Hits::All, Amount::flat(10)));
    let battle = players_turn(
        ROW,
        [player(0, 0, Staff).with(more).skill("Heavenly Light"), enemy(2, 0, Sword)],
    );
    let mut board = battle.board();
    assert_eq!(hits_on(&board), [10]);
    play(&mut board, "p1 0,0 attack e1");
    assert_eq!(unit(&board, "p1").cooldown(), Some(1));
}

#[test]
fn rescue_fires_a_ready_special_but_does_not_charge_it() {
    let after_rescue = |count| {
        let healer =
            player(1, 0, Staff).skill("Rescue").skill("Imbue").edit(|it| it.cooldown = Some(count));
        let battle = players_turn(ROW, [healer, player(2, 0, Sword).hp(10), enemy(7, 0, Sword)]);
        let mut board = battle.board();
        play(&mut board, "p1 1,0 assist p2");
        (unit(&board, "p2").hp(), unit(&board, "p1").cooldown())
    };
    assert_eq!([after_rescue(0), after_rescue(1)], [(28, Some(1)), (18, Some(1))]);
}
