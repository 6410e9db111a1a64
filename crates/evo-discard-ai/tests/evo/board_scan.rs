//! The maxed, mage, emergency and injured scans.

use evo_discard_ai::{Explanation, Fighter, Policy, Slot, Square, Status, decide};

use crate::scene::{holding, short};

#[test]
fn squares_have_four_statuses() {
    let assessment =
        holding("", 0).own("-, Rat, Rat, Hydra").enemy("Imp, -, Imp, Imp").assessment();
    assert_eq!(
        *assessment.squares,
        [Status::Empty, Status::Occupied, Status::Locked, Status::Maxed]
    );
}

#[test]
fn a_square_is_maxed_once_its_evolution_cannot_come() {
    let status =
        |hand, pile| holding(hand, 0).own("Rat").pile(pile).assessment().squares[Square::One];
    assert_eq!(status("", "Mouse"), Status::Maxed);
    assert_eq!(status("", "Plague Rat"), Status::Occupied);
    assert_eq!(status("Plague Rat", ""), Status::Occupied);
}

#[test]
fn two_maxed_rows_abort_even_the_discard() {
    let scene = || holding("Imp, Pup, Cub, Levy, Bones", 9).own("Titan, Hydra, Dragon, Rat");
    scene().gives("discard: drop 3");
    scene().pile("").gives("maxed: spacebar");
}

#[test]
fn a_maxed_back_row_drops_a_rear_only_card_from_a_full_hand() {
    let full = "Imp, Ember Seer, Cub, Levy, Bones";
    holding(full, 0).own("-, -, Titan, Hydra").gives("modified_maxed: drop 2");
    holding(full, 0).own("Titan, Hydra").gives("discard: drop 3");
    holding("Imp, Ember Seer", 0).own("-, -, Titan, Hydra").gives("draw: spacebar");
}

#[test]
fn the_assassin_is_the_most_evolved_affordable_card_and_then_the_dearest() {
    let assassin = |hand, points| holding(hand, points).enemy("Hag").assessment().assassin;
    assert_eq!(assassin("Wolf, Giant", 10), Some(Slot::Two));
    assert_eq!(assassin("Wolf, Giant", 9), Some(Slot::One));
    assert_eq!(assassin("Elder Troll, Longbowman", 9), Some(Slot::Two));
    assert_eq!(assassin("Longbowman, Wight", 9), Some(Slot::Two));
    assert_eq!(assassin("Imp, Abbess, Ash Paladin", 9), None);
    assert_eq!(assassin("Imp, Dabbler", 9), Some(Slot::Two), "a mage needs no attack of 3");
    assert_eq!(holding("Giant", 10).assessment().assassin, None);
}

#[test]
fn the_assassin_faces_the_most_evolved_mage_that_it_hurts_and_survives() {
    let scene = || holding("Wolf", 5).enemy("Witch, -, -, Hag");
    scene().gives("mage: 1 on 4");
    scene().own("-, -, -, Titan").gives("mage: 1 on 1");
    scene().edit("Hag", |hag| hag.defense = 4).gives("mage: 1 on 1");
    scene().edit("Hag", |hag| hag.attack = 11).gives("mage: 1 on 1");
    scene().own("Titan, -, -, Titan").gives("draw: spacebar");
}

#[test]
fn a_mage_assassin_strikes_from_the_quieter_square_of_the_row() {
    holding("Hag", 6).enemy("Witch").gives("mage: 1 on 2");
    holding("Hag", 6).enemy("Witch, Wolf").gives("mage: 1 on 1");
    holding("Ember Seer", 6).enemy("Witch").gives("draw: spacebar");
}

#[test]
fn the_healer_scan_turns_on_a_healer_that_undoes_the_damage() {
    // The Abbess heals 3. A Longbowman deals 3 to the Hag, and a Wight 4.
    holding("Longbowman", 7).enemy("Hag, Abbess").gives("mage: 1 on 2");
    holding("Wight", 7).enemy("Hag, Abbess").gives("mage: 1 on 1");
    holding("Longbowman", 7).enemy("Hag, -, Abbess").gives("mage: 1 on 1");
    holding("Longbowman", 7).enemy("Hag, Abbess").own("-, Titan").gives("draw: spacebar");
}

#[test]
fn the_healer_scan_explains_itself() {
    let mut why = Explanation::new();
    decide(&holding("Wolf, Longbowman", 7).enemy("Hag, Abbess").position(), &mut why);
    let why = why.to_string();
    assert!(why.contains("assassin.1 more evolved: sergeant at stage 3 against corporal"), "{why}");
    assert!(why.contains("healer scan: Abbess heals 3"), "{why}");
}

#[test]
fn an_emergency_needs_low_life_and_one_strong_unblocked_enemy() {
    let flag = |life, own, enemy| {
        holding("", 0).life(life).own(own).enemy(enemy).assessment().flags.emergency
    };
    assert!(flag(99, "", "Serpent"));
    assert!(!flag(100, "", "Serpent"));
    assert!(!flag(99, "Imp", "Serpent"));
    assert!(!flag(99, "", "Wight, Hag"), "6 and 4 do not add up");
    assert!(flag(99, "Imp", "Archmage"), "a mage reaches the whole row");
    let evolved = holding("", 0).life(99).enemy("Wight");
    assert!(
        evolved
            .with(|s| s.enemy_board[0].as_mut().unwrap().evolutions = 1)
            .assessment()
            .flags
            .emergency
    );
}

#[test]
fn an_emergency_blocks_the_most_attack_with_the_best_survivor_or_the_cheapest() {
    let scene = |hand, points| holding(hand, points).life(50).enemy("Serpent, -, Titan");
    scene("Goblin, Wight, Giant", 9).gives("emergency: 2 on 3");
    scene("Skeleton, Wight", 12).gives("emergency: 1+2 on 3");
    scene("Pup, Cub, Slinger", 3).gives("emergency: 3 on 3");
    scene("Giant", 9).gives("draw: spacebar");
    holding("Ember Seer", 6).life(50).enemy("Titan, -, Serpent").gives("emergency: 1 on 3");
}

#[test]
fn mage_comes_before_emergency_and_emergency_before_injured() {
    let scene = |enemy| holding("Plague Rat", 7).life(50).own("Rat:1").enemy(enemy);
    scene("Wolf, -, Titan, Witch").gives("mage: 1 on 4");
    scene("Wolf, -, Titan").gives("emergency: 1 on 3");
    scene("Wolf").gives("injured: 1 on 1");
}

#[test]
fn the_injured_scan_evolves_a_card_that_would_fall() {
    // A Wolf deals 3 to a Rat. Unhurt, the Rat waits for the Archmage to be paid for.
    let scene = |own, points| holding("Archmage, Plague Rat", points).own(own).enemy("Wolf");
    scene("Rat:3", 7).gives("injured: 2 on 1");
    scene("Rat:4", 7).gives("build: spacebar");
    scene("Rat:3", 6).gives("build: spacebar");
    holding("Ember Seer", 9).own("Adept:1").enemy("Wolf").gives("draw: spacebar");
}

#[test]
fn survival_adds_the_mage_beside_and_the_least_damage() {
    holding("Plague Rat", 7).own("Rat:6, Titan").enemy("Wolf, Hag").gives("injured: 1 on 1");
    holding("Plague Rat", 7).own("Rat:7, Titan").enemy("Wolf, Hag").gives("board_build: 1 on 1");
    let scene = holding("Plague Rat", 7).own("Rat:7").enemy("Wolf");
    scene.with(|setup| setup.rules.min_damage = 7).gives("injured: 1 on 1");
}

#[test]
fn survival_can_use_the_callers_damage() {
    let position = holding("Plague Rat", 7).own("Rat").enemy("Wolf, Hag").position();
    let deadly = |_: &Fighter<'_>, _: &Fighter<'_>| u32::MAX;
    assert_eq!(short(Policy::Spec.decide_with(&position, deadly, &mut ())), "injured: 1 on 1");
}
