//! Each limit of a setup from both sides, and ids and forecasts that belong elsewhere.

use feh_turn_ai::skill::{Assist, Change, Condition, Grant, Targets};

use crate::random::Dice;
use crate::stage::*;

fn door(change: impl FnOnce(&mut Setup)) -> Result<Battle, SetupError> {
    let mut setup = Setup::new([".."], [enemy(0, 0, Sword), player(1, 0, Sword)]);
    change(&mut setup);
    Battle::new(setup)
}

fn passing(when: Vec<Condition>) -> Skill {
    Skill::new("Long").with(when, Effect::Pass)
}

#[test]
fn each_limit_is_the_last_value_that_passes() {
    type Setter = fn(&mut UnitSetup, usize);
    let limits: [(&str, usize, Setter); 16] = [
        ("hp", 999, |it, n| it.hp = n as i32),
        ("max_hp", 999, |it, n| it.max_hp = Some(n as i32)),
        ("res", 999, |it, n| it.stats.res = n as i32),
        ("buffs.spd", 99, |it, n| it.buffs.spd = n as i8),
        ("debuffs.def", 99, |it, n| it.debuffs.def = -(n as i8)),
        ("slot", 200, |it, n| it.slot = Some(n as u8)),
        ("start_turn", 99, |it, n| it.start_turn = Some(n as u8)),
        ("delay", 99, |it, n| it.delay = n as u8),
        ("arrival.turn", 99, |it, n| it.arrival = Some(Arrival::on_turn(n as u8))),
        ("id", 100, |it, n| it.id = Some("é".repeat(n))),
        ("label", 100, |it, n| it.label = Some("x".repeat(n))),
        ("weapon_skill.name", 100, |it, n| it.weapon_skill = Some(Skill::new("x".repeat(n)))),
        ("skills", 64, |it, n| it.skills = vec![Skill::new("Idle"); n]),
        ("skills", 256, |it, n| {
            it.skills.push((0..n).fold(Skill::new("Many"), |it, _| it.with([], Effect::Pass)));
        }),
        ("skills", 512, |it, n| {
            let grant = Grant::new([Targets::Unit; 2], [Change::Cure; 3]);
            let grant = grant.only([Condition::Any(vec![Condition::Armed; 4])]);
            it.weapon_skill = Some(Skill::new("Ten").with([], Effect::AfterCombat(grant)));
            it.skills.push(passing(vec![Condition::Armed; n - 10]));
        }),
        ("skills", 16, |it, n| {
            it.skills.push(passing(vec![(1..n).fold(Condition::Armed, |inner, _| !inner)]));
        }),
    ];
    for (key, limit, change) in limits {
        let with = |value| door(|setup| change(&mut setup.units[1], value));
        with(limit).unwrap().board().enemy_phase(&mut ());
        assert_eq!(with(limit + 1).unwrap_err().place(), format!("units[1].{key}"));
    }
    assert!(door(|setup| (setup.turn, setup.last_turn) = (99, Some(99))).is_ok());
    assert_eq!(door(|setup| setup.turn = 100).unwrap_err().place(), "turn");
    assert_eq!(door(|setup| setup.last_turn = Some(100)).unwrap_err().place(), "last_turn");
}

#[test]
fn a_battle_has_twenty_a_side_and_forty_eight_in_all() {
    let battle = |enemies, late| {
        let mut setup = Dice::new(0).setup([8, 10], [20, enemies]);
        let latecomer = enemy(0, 0, Sword).edit(|it| it.arrival = Some(Arrival::on_turn(2)));
        setup.units.extend(vec![latecomer; late]);
        Battle::new(setup)
    };
    assert!(battle(20, 8).is_ok());
    let kind = |enemies, late| battle(enemies, late).unwrap_err().kind().clone();
    assert!(
        matches!(kind(20, 9), SetupErrorKind::BadLength(BadLength { found: 49, allowed }) if *allowed.end() == 48)
    );
    assert!(matches!(
        kind(21, 0),
        SetupErrorKind::TeamTooLarge { team: Team::Enemy, found: 21, .. }
    ));
}

#[test]
fn skills_that_make_no_sense_are_named() {
    let kind = |unit| door(|setup| setup.units[0] = unit).unwrap_err().kind().clone();
    let unit = || enemy(0, 0, Sword);
    let second = |name: &str| SetupErrorKind::SecondOfItsKind(name.into());
    assert_eq!(kind(unit().skill("Swap").skill("Dance")), second("Dance"));
    assert_eq!(kind(unit().skill("Luna").skill("Sol")), second("Sol"));
    let fussy = Skill::new("Fussy").with([Condition::Armed], Assist::Refresh);
    assert_eq!(kind(unit().with(fussy)), SetupErrorKind::NeedlessCondition("Fussy".into()));
    for name in ["Luna", "Swap"] {
        let wielder = unit().edit(|it| it.weapon_skill = Skill::builtin(name).ok());
        assert_eq!(kind(wielder), SetupErrorKind::NotAWeapon(name.into()));
    }
}

#[test]
fn ids_and_tiles_of_a_larger_battle_are_refused_without_a_panic() {
    let large = Battle::new(Dice::new(0).setup([8, 10], [20, 20])).unwrap();
    let ids: Vec<_> = large.board().units().map(Unit::id).collect();
    let small = battle(&["..."], [enemy(0, 0, Sword).skill("Swap"), player(1, 0, Sword)]);
    let (mut board, own, foreign, far) = (small.board(), ids[0], ids[39], tile(7, 9));
    let here = tile(0, 0);
    let refused = [
        (Action::new(foreign, here, Deed::Move), IllegalAction::Absent),
        (Action::new(own, far, Deed::Move), IllegalAction::OutOfReach),
        (Action::new(own, here, Deed::Attack(foreign)), IllegalAction::BadTarget),
        (Action::new(own, here, Deed::Assist(foreign)), IllegalAction::BadAssist),
        (Action::new(own, here, Deed::Break(far)), IllegalAction::BadTarget),
        (Action::new(own, here, Deed::Canto), IllegalAction::NoCanto),
        (Action::new(ids[1], tile(1, 0), Deed::Move), IllegalAction::NoAction),
    ];
    for (action, fault) in refused {
        assert_eq!(board.play(action), Err(fault));
    }
    assert_eq!(board, small.board());
    for attack in [Attack::new(foreign, here, own), Attack::new(own, here, foreign)] {
        assert_eq!(board.combat(attack, &mut ()), Err(IllegalAction::Absent));
        assert_eq!(GameCombat.forecast(&board, attack).plain_damage, 0);
        assert_eq!(GameCombat.potential_damage(&board, attack), 0);
    }
    let on_itself = Attack::new(own, far, own);
    assert_eq!(board.combat(on_itself, &mut ()), Err(IllegalAction::BadTarget));
    assert_eq!(GameCombat.forecast(&board, on_itself).plain_damage, 10);
    assert!(board.unit(foreign).is_none() && board.unit_on(far).is_none());
    assert_eq!((board.terrain(far), board.threat_map(Team::Enemy).at(far)), (Terrain::Wall, 0));
}

#[test]
fn wild_forecasts_leave_a_valid_board() {
    struct Wild(i32, i32);
    impl CombatModel for Wild {
        fn forecast(&self, _: &Board<'_>, _: Attack) -> Forecast {
            let mut forecast = Forecast::new(self.0, self.1, self.0);
            (forecast.follows_up, forecast.attacker.special_fired) = (true, true);
            forecast.target.cooldown = Some(u8::MAX);
            forecast
        }
    }
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let [own, foes] = [(); 2].map(|()| dice.pick(&[i32::MIN, 0, 1, i32::MAX]));
        let battle = dice.battle();
        let end = EnemyPhase::with_model(battle.board(), Wild(own, foes)).finish(&mut ()).board();
        Battle::new(end.to_setup()).unwrap();
    }
}
