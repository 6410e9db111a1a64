use hanabi_bot::{Action, Budget, Cause, Clue, Game, Loss, Move, Record, Seat, Solver};
use proptest::prelude::*;

use crate::table::*;

fn losses(record: &Record) -> Vec<Loss> {
    let found = Solver::new().losses(record, &mut Budget::new(20_000_000));
    assert!(found.proved);
    found.losses
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn the_losses_are_where_the_best_score_falls(seed: u64, slips in 5..25_u32) {
        let name = ["3 Suits", "Up or Down (3 Suits)"][usize::from(seed % 5 == 0)];
        let record = sloppy_game(Game::seeded(rules(2 + seed as u8 % 3, name), seed, 0), seed, slips, None);
        let best = |actions| Solver::new().best_score(record.truncated(actions).game(), &mut Budget::unlimited()).score;
        let scores: Vec<u8> = (0..=record.actions().len()).map(best).collect();
        let falls = scores.windows(2).enumerate().filter(|(_, pair)| pair[1] < pair[0]);
        let found = losses(&record).into_iter().map(|loss| (loss.index, [loss.score_before, loss.best_score]));
        prop_assert!(found.eq(falls.map(|(index, pair)| (index, [pair[0], pair[1]]))));
    }
}

#[test]
fn a_loss_says_who_last_could_have_clued_the_card() {
    let after = |first: Clue| {
        let deal = stacked(standard(3), "r5 y1 g1 b1 p2 r1 r2 r3 r4 y2 y3 y4 y5 g2 g3", "");
        let mut record = Record::new(deal);
        for action in [
            Action::Clue(Seat(1), Clue::Rank(1)),
            Action::Clue(Seat(0), first),
            Action::Clue(Seat(1), Clue::Rank(2)),
        ] {
            record.push(action).unwrap();
        }
        record.push_move(discard("r5")).unwrap();
        let loss = losses(&record).remove(0);
        (loss.index, loss.is_unclued, loss.last_chance_to_clue, loss.judgement.cause)
    };
    assert_eq!(after(Clue::Rank(1)), (3, true, Some(2), Cause::EveryOrder));
    assert_eq!(after(Clue::Color(0)), (3, false, None, Cause::EveryOrder));
}

#[test]
fn a_card_whose_twin_lies_last_is_bad_luck_only_without_a_better_move() {
    let cause = |hands: &str, last: Move| {
        let mut record = Record::new(stacked(standard(2), hands, &hands[..2]));
        [Move::Clue, Move::Clue, last]
            .into_iter()
            .for_each(|chosen| assert!(record.push_move(chosen).is_ok()));
        losses(&record)[0].judgement.cause
    };
    let jammed = "b4 y4 g4 r5 p5 g5 b5 y5 r4 p4";
    assert_eq!(cause(jammed, discard("b4")), Cause::Luck);
    assert_eq!(cause(jammed, play("b4")), Cause::Misplay);
    assert_eq!(cause("b4 y4 y4 r5 y5 g5 b5 p5 r4 p4", discard("b4")), Cause::KeptTrash);
    assert_eq!(cause("b2 y4 g4 r5 y5 g5 b5 p5 r4 p4", discard("b2")), Cause::WorseOdds);
}
