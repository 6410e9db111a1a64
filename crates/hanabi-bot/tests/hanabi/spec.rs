//! One position for each rule of the specification.

use hanabi_bot::{Move, Spec};

use crate::table::Rest::{Discards, Pile};
use crate::table::*;

#[test]
fn stalls_with_a_playable_card() {
    let lone_five = "r5 b1 b1 b2 b3 | y4 y5 g5 g1 g1";
    let view = |clues| position([4, 3, 4, 5, 5], lone_five, &Pile("p1 p1 p2"), clues);
    decides(&Spec, &view(3), Move::Clue, "hold.1");
    decides(&Spec, &view(0), play("r5"), "play");

    let lone_four = position([3, 4, 5, 5, 5], "r4 b1 b1 b2 b3 | r5 y5 g2 g1 g1", &Pile("p1 p1"), 3);
    decides(&Spec, &lone_four, Move::Clue, "hold.2");

    let hands = "r3 b1 b1 b2 b3 | r4 r5 g2 g1 g1";
    decides(&Spec, &position([2, 5, 5, 5, 5], hands, &Pile("p1"), 3), Move::Clue, "hold.3");

    let hands = "r4 y5 b1 b2 b3 | r4 g3 g2 g1 g1 | r5 y4 y1 y1 y2";
    decides(&Spec, &position([3, 3, 5, 5, 5], hands, &Pile("p1 p1"), 3), Move::Clue, "hold.4");
}

#[test]
fn orders_its_plays() {
    let hands = "r4 y5 b1 b2 b3 | r4 r5 g2 g1 g1";
    decides(&Spec, &position([3, 4, 5, 5, 5], hands, &Pile(""), 3), play("y5"), "play.1");
    let hands = "r4 y5 r5 b2 b3 | r4 g3 g2 g1 g1";
    decides(&Spec, &position([3, 4, 5, 5, 5], hands, &Pile("p1"), 0), play("y5"), "play.2");

    let opening = |stacks, hands, discards| position(stacks, hands, &Discards(discards), 4);
    let hands = "r2 y2 b4 b4 b5 | g3 g3 g4 g4 g5";
    decides(
        &Spec,
        &opening([1, 0, 0, 0, 0], "r2 y1 b4 b4 b5 | g3 g3 g4 g4 g5", ""),
        play("y1"),
        "play.3",
    );
    decides(&Spec, &opening([1, 1, 0, 0, 0], hands, "y2"), play("y2"), "play.4");
    decides(
        &Spec,
        &opening([1, 1, 0, 0, 0], "r2 y2 b4 b4 b5 | r2 g3 g4 g4 g5", ""),
        play("y2"),
        "play.5",
    );
    decides(&Spec, &opening([1, 1, 0, 0, 0], hands, ""), play("r2"), "play.6");
}

#[test]
fn discards_the_least_bad_card() {
    let forced = |hands, discards| position([1, 0, 0, 0, 0], hands, &Discards(discards), 0);
    decides(&Spec, &forced("r1 y2 b3 b4 b5 | y2 g3 g4 g4 g5", ""), discard("r1"), "tokens.0");
    decides(&Spec, &forced("r5 y2 b3 b4 b5 | y2 g3 g4 g4 g5", ""), discard("y2"), "discard.1");
    decides(&Spec, &forced("r5 y2 b3 b4 b5 | y2 b3 g4 g4 g5", ""), discard("y2"), "discard.2");
    decides(&Spec, &forced("r5 y2 b3 b4 b5 | g3 g3 g4 g4 g5", ""), discard("b4"), "discard.1");
    decides(&Spec, &forced("r5 y2 b3 b4 b5 | g3 g3 g4 g4 g5", "b4"), discard("b3"), "discard.1");
    decides(
        &Spec,
        &forced("r5 y2 b3 b4 p4 | g3 g3 g4 g4 g5", "y2 b3 b4 p4"),
        discard("r5"),
        "discard.1",
    );
}

#[test]
fn stalls_without_a_playable_card() {
    let hands = "r4 b1 b1 b2 b3 | r5 g3 g2 g1 g1";
    decides(&Spec, &position([2, 5, 5, 5, 5], hands, &Pile("r3 p1"), 8), Move::Clue, "tokens.8");
    decides(&Spec, &position([2, 5, 5, 5, 5], hands, &Pile("r3 p1"), 3), Move::Clue, "stall.1");
    decides(&Spec, &position([2, 5, 5, 5, 5], hands, &Pile("r3"), 1), Move::Clue, "stall.3");

    let hands = "r5 y5 b5 p1 p1 | g1 g1 r1 y1 b1";
    decides(&Spec, &position([1; 5], hands, &Discards(""), 5), Move::Clue, "stall.2");
    decides(&Spec, &position([1; 5], hands, &Discards(""), 4), discard("p1"), "close.1");

    let hands = "r5 b1 b1 b2 b3 | r3 r4 g2 g1 g1";
    decides(
        &Spec,
        &position([2, 5, 5, 5, 5], hands, &Pile("p1 p1 p2 p3"), 1),
        Move::Clue,
        "stall.4",
    );
}

#[test]
fn closes_by_comparing_discards() {
    let opening = |hands| position([1, 0, 0, 0, 0], hands, &Discards(""), 3);
    decides(&Spec, &opening("r5 y2 b3 b4 b5 | r1 g3 g2 g4 g5"), Move::Clue, "close.2");
    decides(&Spec, &opening("r5 y2 b3 b4 b5 | p3 g3 g2 y5 g5"), discard("b4"), "close.3");
}
