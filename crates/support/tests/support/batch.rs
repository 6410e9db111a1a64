//! Ranges of games.

use tiebreak_support::batch;

#[test]
fn a_batch_keeps_the_order_of_its_games() {
    let games = batch::tally(3..1000, Vec::new, Vec::push, Extend::extend);
    assert!(games.into_iter().eq(3..1000));
}

#[test]
fn a_batch_fails_with_its_earliest_error() {
    let play = |played: &mut Vec<u64>, game| {
        played.push(game);
        if game % 300 == 299 { Err(game) } else { Ok(()) }
    };
    let run = |games| batch::try_tally(games, Vec::new, play, Extend::extend);
    assert_eq!([run(0..1000), run(300..600), run(7..10)], [Err(299), Err(599), Ok(vec![7, 8, 9])]);
}

#[test]
fn the_parts_of_a_batch_cover_it_unless_it_is_stopped() {
    assert!(batch::parts(3..10, &mut |_| 3).eq([3..6, 6..9, 9..10]));
    assert!(batch::parts(3..10, &mut |played| if played < 4 { 2 } else { 0 }).eq([3..5, 5..7]));
    assert_eq!(batch::parts(u64::MAX - 9..u64::MAX, &mut ()).count(), 1);
}
