use std::collections::HashSet;

use hanabi_bot::{
    Action, Budget, ClueType, Game, Move, ObstacleKind, Record, Review, Solver, Tuned, Verdict,
};
use proptest::prelude::*;

use crate::plain::Plain;
use crate::table::*;

fn solve(game: &Game) -> Verdict {
    Solver::new().solve(game, &mut Budget::new(5_000_000), &mut ())
}

fn review(record: &Record) -> Review {
    Solver::new().review(record, &mut Budget::new(5_000_000), &mut ())
}

fn score_after(mut game: Game, actions: &[Action]) -> u8 {
    actions.iter().for_each(|&action| game.apply(action).unwrap());
    assert!(game.view().is_over());
    game.view().score()
}

/// Whether any sequence of legal moves scores so much.
fn can_score(game: &Plain, score: u8, tried: &mut HashSet<Plain>) -> bool {
    if game.is_over() {
        return game.score() >= score;
    }
    game.score_bound() >= score
        && tried.insert(game.with_trash_alike())
        && game
            .moves()
            .into_iter()
            .any(|chosen| can_score(&game.after(chosen, ClueType::Rank), score, tried))
}

fn agrees_with_brute_force(game: &Game) {
    let top_score = game.rules().variant().top_score();
    let best = Solver::new().best_score(game, &mut Budget::unlimited());
    assert!(best.proved && score_after(*game, &best.actions) == best.score);
    assert!(!can_score(&Plain::new(game), best.score + 1, &mut HashSet::new()));
    match solve(game) {
        Verdict::Winnable { actions, .. } => {
            assert_eq!([score_after(*game, &actions), best.score], [top_score; 2]);
        }
        verdict => assert!(verdict.is_winnable() == Some(false) && best.score < top_score),
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn late_positions_agree_with_brute_force(seed: u64, slips in 0..12_u32, pile in 0..5_u8) {
        let deal = Game::seeded(assorted_rules(seed), seed, 0);
        agrees_with_brute_force(sloppy_game(deal, seed, slips, Some(pile)).game());
    }

    #[test]
    fn small_deals_agree_with_brute_force(seed: u64, players in prop::sample::select(&[3, 4, 6][..])) {
        agrees_with_brute_force(&Game::seeded(rules(players, "Black & Gray (3 Suits)"), seed, 0));
    }

    #[test]
    fn a_review_names_the_action_between_won_and_lost(seed: u64, slips in 0..10_u32) {
        let record = sloppy_game(Game::seeded(rules(2 + seed as u8 % 3, "3 Suits"), seed, 0), seed, slips, None);
        let is_winnable_after = |actions| solve(record.truncated(actions).game()).is_winnable();
        match review(&record) {
            Review::Lost(point) => {
                prop_assert_eq!([point.index, point.index + 1].map(is_winnable_after), [Some(true), Some(false)]);
                prop_assert_eq!(score_after(*record.truncated(point.index).game(), &point.rescue), 15);
            }
            Review::Unwinnable(_) => prop_assert_eq!(is_winnable_after(0), Some(false)),
            Review::NeverLost { rest, .. } => prop_assert_eq!((rest.len(), record.game().view().score()), (0, 15)),
            other => panic!("{other:?}"),
        }
    }
}

#[track_caller]
fn assert_lost(game: &Game, kind: ObstacleKind, words: &str) {
    let Verdict::Lost(obstacle) = solve(game) else { panic!("not lost") };
    assert!(obstacle.kind() == kind && obstacle.to_string().contains(words), "{obstacle}");
}

#[test]
fn each_loss_has_a_reason_in_a_players_words() {
    assert_lost(
        &stacked(rules(2, "Black (5 Suits)"), "", "p4"),
        ObstacleKind::BottomCard,
        "black 4",
    );
    assert_lost(
        &stacked(standard(2), "", "r2 r2"),
        ObstacleKind::Pace,
        "red 2, red 3, red 4, red 5",
    );
    let clogged =
        stacked(rules(2, "Black (6 Suits)"), "r5 y5 g5 b5 p5 t2 t3 t4 t5 r2 r2 y2 y2 t1", "");
    assert_lost(&clogged, ObstacleKind::HandSize, "10 slots");
    assert_lost(
        &stacked(standard(5), "r4 r4 r5", "r3 r3"),
        ObstacleKind::LastCards,
        "the first player holds red 4, red 5",
    );

    let mut record = Record::new(stacked(standard(2), "r5", ""));
    record.push_move(play("r5")).unwrap();
    assert_lost(record.game(), ObstacleKind::LostCard, "red 5");
}

#[test]
fn a_play_from_the_pile_voids_the_bottom_card() {
    let mut setup = *rules(3, "Black (5 Suits)").setup();
    setup.deck_plays = true;
    assert_eq!(
        solve(&stacked(hanabi_bot::Rules::new(setup).unwrap(), "", "p4")).is_winnable(),
        Some(true)
    );
}

#[test]
fn a_review_tells_a_mistake_from_bad_luck() {
    let turning_point = |record: &Record| match review(record) {
        Review::Lost(point) => Some(point),
        _ => None,
    };
    let mut record = Record::new(stacked(standard(2), "r5 r1 y1 g1 b1", ""));
    for chosen in [Move::Clue, Move::Clue, discard("r5")] {
        assert!(matches!(review(&record), Review::NeverLost { .. }));
        record.push_move(chosen).unwrap();
    }
    let blunder = turning_point(&record).unwrap();
    assert!(blunder.index == 2 && blunder.is_mistake && blunder.chance == 0.0);

    let tuned_games = (0..200).map(|index| {
        let mut record = Record::new(Game::seeded(standard(2), 1, index));
        record.play_out(&Tuned).unwrap();
        record
    });
    let losses: Vec<_> = tuned_games.filter_map(|record| turning_point(&record)).collect();
    let unlucky = losses.iter().filter(|point| !point.is_mistake).count();
    assert!(unlucky * 2 > losses.len(), "{unlucky} of {}", losses.len());
}

#[cfg(feature = "json")]
#[test]
fn the_reference_decks_are_settled() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/hanabi-bot/reference/decks.jsonl");
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let replay = hanabi_bot::Replay::from_json(&case["input"].to_string()).unwrap();
        let verdict = solve(replay.record().game());
        assert_eq!(verdict.is_winnable(), case["expect"]["winnable"].as_bool(), "{}", case["name"]);
    }
}
