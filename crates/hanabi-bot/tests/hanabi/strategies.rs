//! What holds for every strategy.

use hanabi_bot::{
    Card, Decks, Explanation, Game, IllegalAction, Move, Record, Search, Spec, Strategy, Tally,
    Trace, Tuned, View, simulate,
};
use proptest::prelude::{prop_assert_eq, proptest};
use tiebreak_core::Seeded;

use crate::table::*;

/// The same actions from a deck whose undrawn cards are in another order.
fn reordered(record: &Record, seed: u64) -> Game {
    let mut deck: Vec<Card> = record.start().deck().collect();
    let drawn = deck.len() - usize::from(record.game().view().pile_size());
    Seeded::new(seed).shuffle(&mut deck[drawn..]);
    let mut game = Game::new(*record.start().rules(), &deck).unwrap();
    record.actions().iter().for_each(|&action| game.apply(action).unwrap());
    game
}

fn assert_legal_and_blind(strategy: &impl Strategy, record: &Record, seed: u64) {
    let (game, other) = (record.game(), reordered(record, seed));
    let chosen = strategy.choose(game.view(), &mut ());
    let mut why = Explanation::new();
    assert_eq!(strategy.choose(other.view(), &mut why), chosen);
    assert!(
        game.view().is_over() || (game.action_for(chosen).is_ok() && !why.reasons().is_empty())
    );
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn reordering_the_undrawn_cards_never_changes_a_move(seed: u64, slips in 0..30_u32) {
        let whole = sloppy_game(Game::seeded(assorted_rules(seed), seed, 0), seed, slips, None);
        for turn in 0..=whole.actions().len() {
            assert_legal_and_blind(&Spec, &whole.truncated(turn), seed);
            assert_legal_and_blind(&Tuned, &whole.truncated(turn), seed);
        }
        let late_turn = whole.actions().len().saturating_sub(seed as usize % 30);
        // Its explanations take thousands of games each.
        if seed % 8 == 0 {
            assert_legal_and_blind(&Search::new(), &whole.truncated(late_turn), seed);
        }
    }

    #[test]
    fn a_game_ends_alike_with_and_without_a_record(seed: u64) {
        let mut record = Record::new(Game::seeded(assorted_rules(seed), seed, 0));
        record.play_out(&Tuned).unwrap();
        prop_assert_eq!(&record.start().final_view(&Tuned).unwrap(), record.game().view());
    }
}

#[test]
fn the_look_ahead_for_two_is_legal_and_blind() {
    let whole = sloppy_game(Game::seeded(standard(2), 1, 0), 1, 3, None);
    for turn in (0..whole.actions().len()).step_by(6) {
        assert_legal_and_blind(&Search::new(), &whole.truncated(turn), 1);
    }
}

#[test]
fn a_game_does_not_allocate() {
    for players in 2..=6 {
        let decks = Decks::seeded(standard(players), 1);
        let allocations = allocation_counter::measure(|| {
            for game in (0..200).filter_map(|index| decks.game(index)) {
                game.final_view(&Spec).unwrap();
                game.final_view(&Tuned).unwrap();
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn tuned_beats_the_specification_on_the_same_decks() {
    for (players, spec_percent) in [(2, 94.4), (3, 98.1), (4, 98.0), (5, 97.2)] {
        let both = Decks::seeded(standard(players), 7).compare(&Tuned, &Spec, 0..4000).unwrap();
        assert!((both.second.perfect() as f64 / 40.0 - spec_percent).abs() < 1.0, "{both:?}");
        assert!(both.only_first > both.only_second, "{both:?}");
        assert_eq!(
            both.first.perfect() + both.only_second,
            both.second.perfect() + both.only_first
        );
    }
}

#[test]
fn the_parts_of_a_batch_add_up() {
    let decks = Decks::seeded(standard(2), 3);
    let mut sum = Tally::default();
    for part in [0..1, 1..120, 120..300] {
        sum.merge(&simulate(&Tuned, standard(2), 3, part).unwrap());
    }
    assert_eq!(sum, decks.simulate(&Tuned, 0..300).unwrap());
    assert_eq!(decks.game(9), Some(Game::seeded(standard(2), 3, 9)));
    let given = Decks::given((0..300).filter_map(|index| decks.game(index)).collect());
    assert_eq!(sum, given.simulate(&Tuned, 0..u64::MAX).unwrap());
}

#[test]
fn an_illegal_move_of_a_callers_strategy_is_an_error() {
    struct Chatty;
    impl Strategy for Chatty {
        fn choose(&self, _: &View, _: &mut impl Trace) -> Move {
            Move::Clue
        }
    }
    let error = simulate(&Chatty, standard(3), 0, 3..9).unwrap_err();
    assert_eq!((error.game, error.index, error.broken), (Some(3), 8, IllegalAction::NoToken));
    assert!(error.to_string().starts_with("action 8 of game 3 is illegal: a clue needs"));
    assert_eq!(Decks::seeded(standard(3), 0).compare(&Tuned, &Chatty, 3..9), Err(error));
}
