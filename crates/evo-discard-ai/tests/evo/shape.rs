//! Hands and boards of other sizes than the post's.

use evo_discard_ai::{
    Action, AnySetup, Arena, ArenaSetup, CardSet, IllegalAction, Position, Setup, SetupErrorKind,
    Slot, Square, Unit,
};

use crate::scene::holding;

#[test]
fn a_hand_is_full_at_its_own_size() {
    holding("Imp, Pup, Cub", 0).shape(3, 2).gives("discard: drop 3");
    holding("Imp, Pup, Cub, Levy, Bones", 0).shape(6, 2).gives("draw: spacebar");
    let late = "-, -, -, -, -, -, -, -, Troll, Elder Troll";
    holding(late, 20).shape(10, 2).gives("build: 9+10 on 1");
}

#[test]
fn the_back_row_begins_after_the_front_row() {
    holding("Adept, Ember Seer", 10).shape(5, 1).gives("build: 1+2 on 2");
    holding("Adept, Ember Seer", 10).shape(5, 4).gives("build: 1+2 on 5");
    holding("Imp", 0).shape(5, 1).own("Titan, Hydra").gives("maxed: spacebar");
}

#[test]
fn a_mage_threatens_its_whole_row_and_no_other() {
    let emergency = |own| {
        holding("", 0).shape(5, 3).life(9).own(own).enemy("Archmage").assessment().flags.emergency
    };
    assert!(emergency("Imp, Imp"));
    assert!(!emergency("Imp, Imp, Imp"));
}

#[test]
fn the_healers_of_a_row_add_up() {
    // A Wight deals 4 to the Hag. The Novice heals 1, and the Abbess 3.
    holding("Wight", 7).shape(5, 3).enemy("Hag, Novice, Abbess").gives("mage: 1 on 3");
    holding("Wight", 7).shape(5, 3).enemy("Hag, -, Abbess").gives("mage: 1 on 1");
}

#[test]
fn a_game_deals_the_whole_hand() {
    let mut setup = ArenaSetup::default();
    (setup.rules.hand_slots, setup.rules.row_squares) = (8, 1);
    let game = Arena::new(setup).unwrap().deal(0, 0);
    assert_eq!(game.position().setup().hand.iter().flatten().count(), 8);
    let play = Action::Play { stack: Slot::One.into(), square: Square::Three };
    assert_eq!(game.position().check(play), Err(IllegalAction::NoSquare(Square::Three)));
}

#[test]
fn the_door_refuses_other_shapes_and_cards_outside_the_shape() {
    let cards = CardSet::starter();
    assert_eq!(
        Position::new(Setup::<2, 4>::shaped(&cards)).unwrap_err().place(),
        "rules.hand_slots"
    );
    let mut setup = AnySetup::shaped(&cards);
    setup.rules.row_squares = 3;
    setup.board[Square::Seven] = cards.find("Imp").map(Unit::new);
    let error = Position::new(setup).unwrap_err();
    assert_eq!((error.place(), error.kind()), ("board[6]", &SetupErrorKind::OutsideShape));
}
