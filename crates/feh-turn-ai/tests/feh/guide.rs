//! Steps of the guide that the reference cases do not show, as their simulator departs from it.

use crate::stage::*;

#[test]
fn a_fallen_foe_threatens_no_more() {
    let units = |hp| {
        let foe = player(1, 0, Sword).moving(Armor).hp(hp);
        [enemy(0, 0, Sword), enemy(4, 0, Sword).moving(Armor), foe, dummy(2, 2).stat(Stat::Def, 0)]
    };
    let map = &["........", "#.......", "........"];
    assert_eq!(phase(map, units(1)), ["e1 0,0 attack p1", "e2 3,0"]);
    let mut survives = units(40);
    survives[0] = enemy(0, 0, Sword).status(Status::Gravity);
    assert_eq!(phase(map, survives), ["e1 0,0 attack p1", "e2 4,1"]);
}

#[test]
fn the_chase_target_is_chosen_afresh_after_each_action() {
    let units =
        |weapon| [enemy(0, 1, weapon), enemy(3, 3, Sword).moving(Armor), dummy(0, 3), dummy(6, 3)];
    assert_eq!(phase(OPEN, units(Bow))[1], "e2 4,3");
    assert_eq!(phase(OPEN, units(Dagger))[1], "e2 2,3");
}

#[test]
fn an_unarmed_unit_follows_the_nearest_ally_even_the_first_to_move() {
    let units = [enemy(0, 0, Sword).unarmed(), enemy(7, 0, Sword).unarmed(), dummy(0, 7)];
    assert_eq!(phase(OPEN, units), ["e1 2,0", "e2 5,0"]);
}

#[test]
fn one_ally_out_of_reach_leaves_an_unarmed_unit_without_a_target() {
    let follower = || enemy(0, 0, Sword).unarmed();
    let allies = [enemy(4, 0, Sword).asleep(), enemy(7, 0, Sword).moving(Flier).asleep()];
    let units = || [follower(), dummy(0, 7)].into_iter().chain(allies.clone());
    assert_eq!(phase(OPEN, units()), ["e1 2,0"]);
    let mut map = OPEN.to_vec();
    map[0] = ".......^";
    assert!(phase(&map, units()).is_empty());
}

#[test]
fn a_unit_that_cedes_keeps_its_action_and_moves_once_the_way_is_clear() {
    let units = [enemy(0, 0, Sword).moving(Armor), enemy(1, 0, Bow), dummy(7, 0)];
    assert_eq!(phase(&["........"], units), ["e2 3,0", "e1 1,0"]);
}

#[test]
fn a_rallier_rallies_on_the_move_for_a_single_point() {
    let units = |bonus, foe| {
        let ally = enemy(1, 0, Sword).buffs([bonus, 0, 0, 0]);
        [ally, enemy(0, 0, Sword).skill("Rally Attack"), foe]
    };
    assert_eq!(phase(&["........"], units(3, far_threat(7, 0))), ["e1 3,0", "e2 2,0 assist e1"]);
    assert_eq!(phase(&["........"], units(4, far_threat(7, 0))), ["e1 3,0", "e2 2,0"]);
    // The ally has to threaten a foe or be threatened.
    assert_eq!(phase(&["........"], units(3, dummy(7, 0))), ["e1 3,0", "e2 2,0"]);
}

/// It threatens the tiles within 5.
fn far_threat(x: u8, y: u8) -> UnitSetup {
    player(x, y, WeaponType::RedTome).moving(Cavalry)
}

#[test]
fn rally_up_on_the_move_prefers_an_ally_that_was_not_passed_over() {
    let sleeper = |x, y, bonus| enemy(x, y, Sword).moving(Armor).asleep().buffs([bonus, 0, 0, 0]);
    let units = [
        sleeper(2, 0, 3),
        sleeper(2, 2, 3),
        sleeper(3, 1, 4),
        enemy(1, 1, Sword).moving(Armor).skill("Rally Up Atk"),
        far_threat(6, 1),
    ];
    assert_eq!(phase(&["........"; 3], units), ["e4 2,1 assist e3"]);
}

#[test]
fn a_ranged_unit_shuffles_beside_a_block_and_as_near_to_its_target_as_it_can() {
    let archer = || enemy(1, 0, Bow).asleep().edit(|unit| unit.breaks_blocks = false);
    assert_eq!(phase(&["1......."], [archer(), dummy(7, 0)]), ["e1 3,0"]);
    assert!(phase(&["#......."], [archer(), dummy(7, 0)]).is_empty());
}

#[test]
fn giving_hp_before_combat_is_judged_at_the_tile_that_it_would_be_given_from() {
    // The foe threatens the donor where it stands, but not on the far side of the ally.
    let units = [
        enemy(2, 0, Sword).unarmed().skill("Ardent Sacrifice"),
        enemy(3, 0, Sword).hp(20),
        player(0, 0, Sword).moving(Armor),
    ];
    let why = reasons(&["........"], units.clone());
    assert!(why.contains("IV.F.2 enemy threat: 0 against 1"), "{why}");
    assert_eq!(phase(&["........"], units)[0], "e1 4,0 assist e2");
}

#[test]
fn hp_is_not_given_before_combat_from_a_more_threatened_tile() {
    let donor = enemy(2, 0, Sword).unarmed().skill("Ardent Sacrifice");
    let units = [donor, enemy(3, 0, Sword).hp(20), player(0, 0, Sword).moving(Armor)];
    assert_eq!(phase(&["...."], units)[0], "e2 1,0 attack p1");
}

#[test]
fn a_unit_on_its_best_tile_picks_the_block_by_the_next_best() {
    let units = [enemy(1, 1, Sword).moving(Armor), dummy(4, 1)];
    let map = &["#####", "..1..", "#####"];
    assert!(reasons(map, units.clone()).contains("VIII.I"));
    assert_eq!(phase(map, units), ["e1 1,1 break 2,1"]);
}

#[test]
fn step_four_is_skipped_when_nobody_threatens() {
    let units = |foe| {
        [
            enemy(0, 0, Staff).skill("Heal"),
            enemy(1, 0, Sword).hp(20),
            enemy(1, 1, Sword).skill("Ardent Sacrifice"),
            foe,
        ]
    };
    let why = reasons(OPEN, units(dummy(7, 7)));
    assert!(why.contains("VII.M.1") && !why.contains("IV."), "{why}");
    assert!(reasons(OPEN, units(dummy(4, 0))).contains("IV.M"));
}

#[test]
fn a_movement_assist_ranks_by_stat_total_and_not_by_defensive_tile() {
    let last_action = |atk| {
        let fighter = |x| enemy(x, 2, Sword).moving(Armor);
        let helper = enemy(2, 1, Sword).unarmed().skill("Reposition");
        let foe = |x| player(x, 3, Sword).moving(Armor);
        let map = &["#.#.#", "#D..#", "#.#.#", "#.#.#"];
        let units = [fighter(1), fighter(3).stat(Stat::Atk, atk), helper, foe(1), foe(3)];
        phase(map, units).pop().unwrap()
    };
    assert_eq!(last_action(31), "e3 3,1 assist e2");
    assert_eq!(last_action(29), "e3 1,1 assist e1");
}

#[test]
fn canto_goes_as_many_spaces_away_as_it_can_whatever_they_cost() {
    let attacker = enemy(3, 0, Sword).skill("S/R Far Trace 3");
    let mut units = [attacker, dummy(4, 0)];
    let map = ["..F..", "###.#", "###.#", "###.#"];
    assert_eq!(phase(&map, units.clone()), ["e1 3,0 attack p1", "e1 3,2 canto"]);
    units[0].pos = [3, 2];
    assert_eq!(phase(&map, units), ["e1 3,0 attack p1"], "no movement is left");
}

#[test]
fn rally_up_reaches_an_intended_target_through_another_ally() {
    let rallier = enemy(0, 0, Sword).moving(Armor).skill("Rally Up Atk");
    let units = [rallier, enemy(2, 0, Sword).moving(Armor), enemy(4, 0, Sword), dummy(7, 0)];
    assert_eq!(phase(&["........"], units)[..2], ["e1 1,0 assist e2", "e3 6,0 attack p1"]);
}

#[test]
fn a_warp_makes_a_unit_threaten_so_that_it_is_rallied_first() {
    let units = |hp| {
        let rallier = enemy(1, 0, Sword).unarmed().skill("Rally Attack");
        let anchor = enemy(7, 5, Sword).unarmed().hp(hp);
        [enemy(0, 0, Sword).skill("Wings of Mercy 3"), rallier, anchor, dummy(7, 7)]
    };
    assert_eq!(phase(OPEN, units(20))[..2], ["e2 1,0 assist e1", "e1 7,6 attack p1"]);
    assert!(!reasons(OPEN, units(21)).contains("IV.M"));
}

#[test]
fn sacrifice_and_donor_heals_rank_targets_by_the_amount_healed() {
    for assist in ["Sacrifice", "Reciprocal Aid"] {
        let hurt = |x, hp| enemy(x, 0, Sword).asleep().hp(hp);
        let units = [hurt(0, 10), hurt(2, 25), enemy(1, 0, Sword).skill(assist), dummy(7, 7)];
        assert_eq!(phase(OPEN, units), ["e3 1,0 assist e1"]);
    }
}

#[test]
fn harsh_command_picks_the_largest_penalty() {
    let ally = |x, penalty| enemy(x, 1, Sword).debuffs([penalty, 0, 0, 0]);
    let commander = enemy(1, 0, Sword).unarmed().skill("Harsh Command");
    let units = [ally(0, -7), ally(2, -3), commander, dummy(1, 3)];
    assert!(phase(OPEN, units)[0].ends_with("assist e1"));
}

#[test]
fn distances_have_no_upper_limit() {
    let map = &["........", "#######.", "........", ".#######", "........"];
    assert_eq!(phase(map, [enemy(0, 0, Sword), dummy(7, 4)]), ["e1 2,0"]);
}

#[test]
fn a_movement_assist_clears_the_tile_that_an_attacker_needs() {
    let map = &["#.##", "....", "#.##"];
    let units = |assist| {
        let helper = enemy(1, 0, Sword).unarmed().skill(assist);
        [enemy(0, 1, Sword).moving(Armor), enemy(1, 1, Sword).unarmed(), helper, dummy(2, 1)]
    };
    assert_eq!(phase(map, units("Shove"))[..2], ["e3 1,0 assist e2", "e1 1,1 attack p1"]);
    assert!(!reasons(map, units("Swap")).contains("IV.M"), "a swap leaves the tile taken");
}

#[test]
fn a_dancer_attacks_when_it_deals_five() {
    let units = |atk| {
        [
            enemy(0, 0, Sword).stat(Stat::Atk, 40),
            enemy(1, 1, Sword).stat(Stat::Atk, atk).skill("Dance"),
            dummy(1, 0).hp(99),
        ]
    };
    assert_eq!(phase(OPEN, units(25))[1], "e2 1,1 attack p1");
    assert!(
        reasons(OPEN, units(25)).contains("e2 does not assist before combat: it deals 5 to p1")
    );
    assert!(phase(OPEN, units(24))[1].ends_with("assist e1"));
}

#[test]
fn assisting_is_judged_from_a_tile_that_ignores_the_combat_result() {
    // Next to the spur the dancer deals 5 and more; III.C alone picks the tile away from it.
    let dancer = enemy(0, 0, Sword).moving(Cavalry).stat(Stat::Atk, 23).skill("Dance");
    let spur = enemy(0, 3, Sword).unarmed().asleep().skill("Spur Atk 3");
    let first = enemy(2, 1, Sword).stat(Stat::Atk, 35).moving(Armor);
    let map = &["....", "....", "....", ".###"];
    let actions = phase(map, [dancer, spur, first, dummy(1, 2).hp(99)]);
    assert!(actions[1].ends_with("assist e3"), "{actions:?}");
}

#[test]
fn debuffers_and_then_afflictors_attack_before_harder_hitters() {
    let at = |x, y| enemy(x, y, Sword).moving(Armor);
    let units = [
        at(1, 0).stat(Stat::Atk, 45),
        at(0, 1).skill("Poison Strike 3"),
        at(2, 1).skill("Seal Def 3"),
        dummy(1, 1).hp(99),
    ];
    let order: Vec<_> = phase(OPEN, units).iter().map(|action| action[..2].to_owned()).collect();
    assert_eq!(order, ["e3", "e2", "e1"]);
}

#[test]
fn a_combat_model_of_the_callers_decides_the_attack_and_its_result() {
    struct FirstSlotFalls;
    impl CombatModel for FirstSlotFalls {
        fn forecast(&self, board: &Board<'_>, attack: Attack) -> Forecast {
            let target = board.unit(attack.target).unwrap();
            Forecast::new(7, if target.slot() == 1 { 0 } else { target.hp() }, 0)
        }
    }
    let battle = battle(OPEN, [enemy(1, 0, Sword), dummy(0, 0), dummy(2, 0)]);
    assert_eq!(actions(&battle.board()), ["e1 1,0 attack p2"]);
    let end = EnemyPhase::with_model(battle.board(), FirstSlotFalls).finish(&mut ()).board();
    assert_eq!(end.units().map(Unit::hp).collect::<Vec<_>>(), [7, 0, 40]);
}

#[test]
fn after_combat_a_staff_heals_before_a_dancer_dances() {
    let helpers =
        [enemy(0, 1, Sword).skill("Dance"), enemy(0, 0, Staff).moving(Armor).skill("Mend")];
    let others = [enemy(1, 1, Bow), player(3, 1, Bow).stat(Stat::Atk, 23)];
    let actions = phase(&["..##", "..#."], helpers.into_iter().chain(others));
    assert_eq!(actions[..3], ["e3 1,1 attack p1", "e2 1,0 assist e3", "e1 0,1 assist e3"]);
}

#[test]
fn canto_prefers_a_warp_among_equal_tiles() {
    let attacker = enemy(2, 0, Sword).skill("S/R Far Trace 3").status(Status::Orders);
    let units = [attacker, enemy(1, 0, Sword).unarmed().asleep(), dummy(2, 1)];
    assert_eq!(phase(&[".....", "##.##"], units)[1], "e1 4,0 canto");
    let attacker = enemy(2, 0, Sword).skill("S/R Far Trace 3").skill("Wings of Mercy 3");
    let units = [attacker, enemy(0, 1, Sword).unarmed().asleep().hp(1), dummy(2, 1)];
    assert_eq!(phase(&[".#...", ".#.##"], units)[1], "e1 0,0 canto");
}

#[test]
fn a_rally_on_the_move_goes_by_stat_total_and_then_by_slot() {
    let target = |res| {
        let allies = [enemy(1, 0, Sword).stat(Stat::Res, res), enemy(1, 2, Sword)]
            .map(|it| it.buffs([3, 0, 0, 0]));
        let others = [enemy(0, 1, Sword).moving(Armor).skill("Rally Attack"), far_threat(5, 1)];
        phase(&["........"; 3], allies.map(Dress::asleep).into_iter().chain(others))
    };
    assert_eq!(target(21), ["e3 1,1 assist e1"]);
    assert_eq!(target(20), ["e3 1,1 assist e2"]);
}

#[test]
fn a_rally_on_the_move_goes_first_by_the_amount() {
    let allies = [enemy(1, 0, Sword).buffs([2, 2, 0, 0]), enemy(1, 2, Sword).buffs([3, 2, 0, 0])];
    let others = [enemy(0, 1, Sword).moving(Armor).skill("Rally Atk/Spd"), far_threat(5, 1)];
    let units = allies.map(Dress::asleep).into_iter().chain(others);
    assert_eq!(phase(&["........"; 3], units), ["e3 1,1 assist e1"]);
}

#[test]
fn restore_takes_an_ally_without_debuffs_first() {
    let target = |hp| {
        let cursed = enemy(2, 0, Sword).hp(5).debuffs([-3, 0, 0, 0]);
        let allies = [enemy(0, 0, Sword).hp(hp), cursed].map(Dress::asleep);
        phase(OPEN, allies.into_iter().chain([enemy(1, 0, Staff).skill("Restore"), dummy(7, 7)]))
    };
    assert_eq!(target(39), ["e3 1,0 assist e1"]);
    assert_eq!(target(40), ["e3 1,0 assist e2"]);
}

#[test]
fn slot_orders_give_each_distinct_outcome_once() {
    let twins =
        battle(&["..."], [enemy(0, 0, Sword), enemy(2, 0, Sword), player(1, 0, Sword).hp(15)]);
    let outcomes = twins.board().outcomes_by_slot_order(&mut Budget::unlimited()).unwrap();
    let hurt = |it: &SlotOutcome<'_>| (it.orders, unit(&it.outcome.board(), "e1").hp());
    assert_eq!(outcomes.iter().map(hurt).collect::<Vec<_>>(), [(1, 40), (1, 30)]);

    let crowd = |count| battle(OPEN, (0..count).map(|i| enemy(i % 8, i / 8, Sword).asleep()));
    let eight = crowd(8);
    let outcomes = eight.board().outcomes_by_slot_order(&mut Budget::unlimited()).unwrap();
    assert_eq!(outcomes.iter().map(|it| it.orders).collect::<Vec<_>>(), [40_320]);
    let too_many = crowd(9).board().outcomes_by_slot_order(&mut Budget::unlimited()).err();
    assert_eq!(too_many, Some(SlotOrderError::TooManyEnemies(9)));
}
