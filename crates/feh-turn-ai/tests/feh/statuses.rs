//! What the statuses do.

use crate::stage::*;

#[test]
fn each_status_changes_a_combat_as_its_description_says() {
    let same = |unit| unit;
    type Change = fn(UnitSetup) -> UnitSetup;
    // The status of the attacker or of the target, how both differ from plain swords, and the hits.
    let cases: [(Status, bool, Change, Change, &[i32]); 21] = [
        (Status::ResonanceBlades, true, same, same, &[14, -10]),
        (Status::ResonanceShields, false, |it| it.stat(Stat::Spd, 30), same, &[6, -10]),
        (Status::Exposure, false, same, same, &[20, -10]),
        (Status::Dodge, false, same, |it| it.stat(Stat::Spd, 24), &[9, -10]),
        (Status::Vantage, false, same, same, &[-10, 10]),
        (Status::Desperation, true, |it| it.stat(Stat::Spd, 25), same, &[10, 10, -10]),
        (Status::FollowUp, true, same, same, &[10, -10, 10]),
        (Status::DenyFollowUp, false, |it| it.stat(Stat::Spd, 25), same, &[10, -10]),
        (
            Status::NullFollowUp,
            true,
            |it| it.stat(Stat::Spd, 21),
            |it| it.skill("Quick Riposte 3"),
            &[10, -10],
        ),
        (Status::Treachery, true, |it| it.buffs([0, 0, 0, 6]), same, &[16, -10]),
        (
            Status::Treachery,
            true,
            |it| it.buffs([0, 0, 0, 6]).status(Status::Ploy),
            same,
            &[10, -10],
        ),
        (Status::Hexblade, true, same, |it| it.stat(Stat::Res, 15), &[15, -10]),
        (Status::FoePenaltyDoubler, true, same, |it| it.debuffs([0, 0, -3, 0]), &[16, -10]),
        (Status::GrandStrategy, true, |it| it.debuffs([-5, 0, 0, 0]), same, &[15, -10]),
        (Status::IgnorePenalties, true, |it| it.debuffs([-5, 0, 0, 0]), same, &[10, -10]),
        (Status::IgnoreFoeBonuses, true, same, |it| it.buffs([0, 0, 6, 0]), &[10, -10]),
        (Status::Discord, false, same, same, &[12, -8]),
        (Status::Sabotage, false, same, |it| it.debuffs([0, 0, -3, 0]), &[16, -10]),
        (Status::DeepStar, false, |it| it.edit(|it| it.brave = true), same, &[2, 2, -10]),
        (
            Status::DeepWounds,
            true,
            |it| it.hp(20).ready("Sol"),
            |it| it.stat(Stat::Atk, 42),
            &[10, -22],
        ),
        (
            Status::RallySpectrum,
            true,
            |it| it.skill("Glimmer"),
            |it| it.stat(Stat::Spd, 25),
            &[22, -5],
        ),
    ];
    for (status, of_attacker, attacker, target, expected) in cases {
        let mut units = [attacker(enemy(0, 0, Sword)), target(player(1, 0, Sword))];
        units[usize::from(!of_attacker)].status.insert(status);
        assert_eq!(hits(OPEN, units), expected, "{status}");
    }
}

#[test]
fn some_statuses_look_at_the_allies() {
    let with_ally = |status, ally: UnitSetup| {
        hits(OPEN, [enemy(0, 0, Sword).status(status), player(1, 0, Sword), ally])
    };
    assert_eq!(
        with_ally(Status::DualStrike, enemy(0, 1, Sword).status(Status::DualStrike)),
        [10, 10, -10]
    );
    assert_eq!(with_ally(Status::DualStrike, enemy(0, 1, Sword)), [10, -10]);
    assert_eq!(with_ally(Status::Feud, enemy(0, 1, Sword).skill("Spur Atk 3")), [10, -10]);
}

#[test]
fn some_statuses_change_the_map() {
    let reach = |unit: UnitSetup| {
        battle(&[".F......"], [unit]).board().units().next().unwrap().reach().len()
    };
    let fast = enemy(0, 0, Sword).status(Status::ExtraMove);
    assert_eq!(
        [fast.clone(), fast.clone().status(Status::Unhindered), fast.status(Status::Stall)]
            .map(reach),
        [3, 4, 2]
    );

    let poisoned = |status| {
        let battle =
            battle(OPEN, [enemy(0, 0, Sword).skill("Poison Strike 3"), dummy(1, 0).status(status)]);
        unit(&battle.board().enemy_phase(&mut ()).board(), "p1").hp()
    };
    assert_eq!([Status::EnGarde, Status::Orders].map(poisoned), [30, 20]);

    let honer = enemy(0, 0, Sword).skill("Hone Atk 3").status(Status::FalseStart);
    let battle = players_turn(OPEN, [honer, enemy(0, 1, Sword), dummy(7, 7)]);
    let mut board = battle.board();
    board.end_phase();
    assert_eq!(unit(&board, "e2").buffs().atk, 0);
}

#[test]
fn grand_strategy_keeps_penalties_but_not_bad_statuses() {
    let planner = player(0, 0, Sword)
        .debuffs([-5, 0, 0, 0])
        .status(Status::GrandStrategy)
        .status(Status::Isolation);
    let battle = players_turn(OPEN, [planner, enemy(7, 7, Sword)]);
    let mut board = battle.board();
    play(&mut board, "p1 0,0");
    let planner = unit(&board, "p1");
    assert_eq!((planner.debuffs().atk, planner.status()), (-5, Status::GrandStrategy.into()));
    board.end_phase();
    board.end_phase();
    assert_eq!(unit(&board, "p1").debuffs().atk, 0);
}
