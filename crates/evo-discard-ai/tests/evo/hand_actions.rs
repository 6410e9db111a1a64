//! Relations, BUILD, `BOARD_BUILD`, `TRAFFIC_JAM` and the discard priorities.

use evo_discard_ai::{Explanation, Rank, Relation, RelationType, Slot, Square, decide};

use crate::scene::holding;

#[test]
fn relations_have_the_posts_types() {
    for (hand, kind) in [
        ("Mouse, Rat", RelationType::PrivateCorporal),
        ("Mouse, Plague Rat", RelationType::PrivateSergeant),
        ("Plague Rat, Rat, Mouse", RelationType::CorporalSergeant),
        ("Troll, Elder Troll", RelationType::SergeantSergeant),
        ("Titan, Giant", RelationType::CaptainCaptain),
        ("Troll, Troll", RelationType::Useless),
    ] {
        let relation = holding(hand, 0).assessment().relations[Slot::One];
        assert_eq!(relation, Some(Relation::Hand(Slot::Two, kind)), "{hand}");
    }
    let relations = holding("Rat, Imp, Pup", 0).own("Wolf, Mouse").assessment().relations;
    let (evolution, stranger, earlier) = (relations[0], relations[1], relations[2]);
    assert_eq!(evolution, Some(Relation::Board(Square::Two, RelationType::PrivateCorporal)));
    assert_eq!((stranger, earlier), (None, None));
}

#[test]
fn a_build_is_the_longest_run_that_ends_strong() {
    holding("Plague Rat, Mouse, Rat", 15).gives("build: 2+3+1 on 1");
    holding("Plague Rat, Mouse, Rat", 14).gives("build: spacebar");
    holding("Mouse, Rat", 30).gives("draw: spacebar");
    holding("Mouse, Plague Rat", 30).gives("draw: spacebar");
    holding("Titan, Giant, Giant, Titan", 30).gives("build: 2+1 on 1");
    let promoted =
        holding("Mouse, Rat, Plague Rat", 30).edit("Rat", |rat| rat.rank = Rank::Sergeant);
    promoted.edit("Plague Rat", |rat| rat.rank = Rank::Captain).gives("build: 1+2+3 on 1");
}

#[test]
fn the_best_build_with_a_square_is_taken() {
    holding("Troll, Elder Troll, Giant, Titan", 30).gives("build: 3+4 on 1");
    holding("Troll, Elder Troll, Giant, Titan", 20).gives("build: spacebar");
    let scene = holding("Adept, Ember Seer, Archer, Longbowman", 30).own("-, -, Rat, Rat");
    scene.edit("Ember Seer", |seer| seer.cost = 9).gives("build: 3+4 on 1");
}

#[test]
fn merlin_goes_before_other_builds_and_before_the_board() {
    holding("Giant, Titan, Archmage", 30).gives("build: 3 on 1");
    holding("Plague Rat, Archmage", 30).own("Rat").gives("build: 2 on 2");
}

#[test]
fn a_build_in_progress_goes_before_the_board() {
    let scene = || holding("Plague Rat, Giant, Titan", 9).own("Rat");
    scene().gives("board_build: 1 on 1");
    scene().with(|setup| setup.build_in_progress = true).gives("build: spacebar");
}

#[test]
fn the_stagnation_scan_never_waits_with_a_full_hand_or_no_square() {
    holding("Giant, Titan, Imp, Wolf, Orc", 0).gives("discard: drop 3");
    holding("Giant, Titan", 0).own("Rat, Rat, Rat, Rat").gives("draw: spacebar");
}

#[test]
fn placement_goes_by_evolution_then_family_then_square() {
    let scene = |enemy| holding("Troll, Elder Troll", 15).enemy(enemy);
    scene("-, Cub, Rat").gives("build: 1+2 on 3");
    scene("Rat, Bear, Bear, Wolf").gives("build: 1+2 on 2");
    // The build has 24 life and 2 defense.
    scene("Imp, Titan").edit("Titan", |titan| titan.attack = 25).gives("build: 1+2 on 2");
    scene("Imp, Titan").edit("Titan", |titan| titan.attack = 26).gives("build: 1+2 on 1");
}

#[test]
fn a_mage_takes_the_quietest_square() {
    holding("Witch, Hag", 10).enemy("Imp, Imp, -, Imp").gives("build: 1+2 on 3");
    holding("Witch, Hag", 10).enemy("Wolf, Wight, Pup, Imp").gives("build: 1+2 on 4");
    holding("Adept, Ember Seer", 10).enemy("-, -, Wolf, Imp").gives("build: 1+2 on 4");
}

#[test]
fn board_build_takes_the_dearest_affordable_evolution_and_the_locked_square() {
    holding("Goblin, Plague Rat", 7).own("Imp, Rat").gives("board_build: 2 on 2");
    holding("Goblin, Plague Rat", 6).own("Imp, Rat").gives("board_build: 1 on 1");
    holding("Goblin", 4).own("Imp, -, Imp").enemy("-, -, Cub").gives("board_build: 1 on 3");
}

#[test]
fn board_build_can_be_held_to_the_latest_draw() {
    let scene = |latest| {
        holding("Goblin, Cub, Goblin", 9).own("Imp").with(|setup| {
            setup.rules.latest_draw_only = true;
            setup.latest_draw = latest;
        })
    };
    scene(Some(Slot::Three)).gives("board_build: 3 on 1");
    scene(Some(Slot::Two)).gives("draw: spacebar");
    scene(None).gives("draw: spacebar");
}

#[test]
fn lone_cards_are_played_only_on_request() {
    let scene = |hand| holding(hand, 10).with(|setup| setup.rules.play_lone_cards = true);
    holding("Wight, Giant, Imp", 10).gives("draw: spacebar");
    scene("Wight, Giant, Imp").gives("build: 2 on 1");
    scene("Wolf, Imp").gives("draw: spacebar");
    scene("Giant, Titan, Wight, Imp, Cub").gives("build: 3 on 1");
}

#[test]
fn traffic_jam_can_be_read_literally() {
    let scene = |hand| holding(hand, 0).with(|setup| setup.rules.jam_needs_full_hand = false);
    holding("Wight", 0).gives("draw: spacebar");
    scene("Wight").gives("traffic_jam: drop 1");
    scene("").gives("draw: spacebar");
}

#[test]
fn traffic_jam_plays_the_most_evolved_captain_that_it_can() {
    let hand = "Giant, Hydra, Wight, Drake, Troll";
    holding(hand, 10).gives("traffic_jam: 2 on 1");
    holding(hand, 10).edit("Hydra", |hydra| hydra.cost = 11).gives("traffic_jam: 1 on 1");
}

#[test]
fn traffic_jam_has_four_discard_priorities() {
    holding("Troll, Elder Troll, Giant, Titan, Iron Golem", 0).gives("traffic_jam: drop 5");
    holding("Troll, Elder Troll, Giant, Titan, Serpent", 0).gives("traffic_jam: drop 5");
    holding("Serpent, Hydra, Elder Troll, Troll, Dragon", 0).gives("traffic_jam: drop 4");
    holding("Titan, Dragon, Hydra, Wizard, Titan", 0).gives("traffic_jam: drop 4");
    // The third priority spares a cheaper card that is in no build.
    let scene = holding("Giant, Titan, Plague Rat, Drake, Dragon", 0).own("Rat");
    scene.gives("traffic_jam: drop 4");
}

#[test]
fn ordinary_discards_have_three_priorities_and_then_those_of_traffic_jam() {
    holding("Imp, Goblin, Archer, Pup, Wight", 0).gives("discard: drop 4");
    holding("Imp, Goblin, Archer, Troll, Wight", 0).gives("discard: drop 3");
    holding("Imp, Goblin, Titan, Troll, Wight", 0).gives("discard: drop 1");
    holding("Rat, Plague Rat, Titan, Troll, Wight", 0).gives("discard: drop 5");
    holding("Rat, Plague Rat, Titan, Hydra, Dragon", 0).gives("discard: drop 1");
}

#[test]
fn duplicates_are_unrelated_and_an_evolution_of_the_board_is_related() {
    holding("Wolf, Imp, Imp, Troll, Wight", 0).gives("discard: drop 2");
    holding("Goblin, Wolf, Titan, Troll, Wight", 0).own("Imp").gives("discard: drop 2");
}

#[test]
fn the_next_stage_is_a_better_relation_than_the_one_after() {
    let relation = holding("Mouse, Plague Rat, Rat", 0).assessment().relations[Slot::One];
    assert_eq!(relation, Some(Relation::Hand(Slot::Three, RelationType::PrivateCorporal)));
}

#[test]
fn only_a_spacebar_for_a_build_keeps_it_in_progress() {
    let waits = |hand, points| decide(&holding(hand, points).position(), &mut ()).waits_for_build();
    assert!(waits("Troll, Elder Troll", 0));
    assert!(!waits("Troll, Elder Troll", 99) && !waits("Troll", 0));
}

#[test]
fn a_jam_never_breaks_a_build_of_one_card() {
    let hand = holding("Archmage, Giant, Titan, Troll, Elder Troll", 0);
    hand.edit("Archmage", |card| card.cost = 1).gives("traffic_jam: drop 4");
}

#[test]
fn a_discard_is_explained_by_card_and_slot() {
    let mut why = Explanation::new();
    decide(&holding("Wolf, Imp, Troll, Giant, Wight", 0).position(), &mut why);
    assert!(why.to_string().contains("only candidate (Imp in slot 2)"), "{why}");
}
