use std::collections::HashMap;

use hanabi_bot::{
    Budget, Chances, ClueType, Decks, Explanation, Game, HandSize, Move, Rules, Search, Strategy,
    Tuned,
};
use proptest::prelude::*;

use crate::plain::Plain;
use crate::table::*;

/// What a move is worth, by trying every move and every draw. `worth` is that of a final score.
fn brute_force(
    game: &Plain,
    chosen: Move,
    worth: &dyn Fn(u8) -> f64,
    known: &mut HashMap<Plain, f64>,
) -> f64 {
    let draws = game.pile.len().max(1);
    let after_drawing = |top: usize| {
        let mut game = game.clone();
        game.pile.rotate_left(top);
        let mut next = game.after(chosen, ClueType::Rank).with_trash_alike();
        next.pile.sort();
        if next.is_over() {
            return worth(next.score());
        }
        if let Some(&found) = known.get(&next) {
            return found;
        }
        let (bound, mut best) = (worth(next.score_bound()), 0.0_f64);
        for reply in next.moves() {
            if best < bound {
                best = best.max(brute_force(&next, reply, worth, known));
            }
        }
        known.insert(next, best);
        best
    };
    (0..draws).map(after_drawing).sum::<f64>() / draws as f64
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn the_last_cards_are_played_as_well_as_by_brute_force(seed: u64, slips in 0..8_u32, pile in 0..4_u8) {
        let rules = assorted_rules(seed);
        // Without a final round the plain twin would take minutes.
        prop_assume!(!rules.setup().all_or_nothing);
        let is_small = rules.players() <= 3 && Plain::new(&Game::seeded(rules, seed, 0)).is_trash_alike();
        let pile = if is_small { pile } else { pile % 2 };
        let record = sloppy_game(Game::seeded(rules, seed, 0), seed, slips, Some(pile));
        let (view, plain) = (record.game().view(), Plain::new(record.game()));
        let is_perfect = |score| f64::from(score == rules.variant().top_score());
        let chances = Chances::new(view, &mut Budget::unlimited()).unwrap();
        let mut known = HashMap::new();
        for (choice, chance) in chances.moves().filter(|_| chances.is_exact()) {
            prop_assert!((chance - brute_force(&plain, choice, &is_perfect, &mut known)).abs() < 1e-9, "{:?}", choice);
        }
        let mut is_best = |worth: &dyn Fn(u8) -> f64| {
            known.clear();
            let ours = brute_force(&plain, Search::new().choose(view, &mut ()), worth, &mut known);
            plain.moves().into_iter().all(|other| brute_force(&plain, other, worth, &mut known) < ours + 1e-9)
        };
        match chances.moves().next().filter(|_| chances.is_exact()) {
            Some((_, 0.0)) => prop_assert!(is_best(&f64::from)),
            Some(_) => prop_assert!(is_best(&is_perfect)),
            None => {}
        }
    }
}

#[test]
fn search_wins_many_of_the_decks_that_tuned_loses() {
    let deals = (0..).map(|index| Game::seeded(standard(4), 7, index));
    let lost = deals.filter(|deal| deal.final_view(&Tuned).unwrap().score() < 25);
    let tally = Decks::given(lost.take(8).collect()).simulate(&Search::new(), 0..8).unwrap();
    assert!(tally.perfect() >= 2, "{tally:?}");
}

#[test]
fn without_a_budget_search_is_tuned() {
    let record = sloppy_game(Game::seeded(standard(4), 1, 0), 1, 0, None);
    for (game, _) in record.turns() {
        let starved = Search::new().choose_within(game.view(), &mut Budget::new(0), &mut ());
        assert_eq!(starved, Tuned.choose(game.view(), &mut ()));
    }
    assert!(Chances::new(record.start().view(), &mut Budget::new(100)).is_err());
}

#[test]
fn two_players_get_estimates_only_in_the_game_that_was_learnt() {
    let is_estimated = |rules| {
        let mut why = Explanation::new();
        Search::new().choose(stacked(rules, "r1 y1 g1 b1", "").view(), &mut why);
        why.reasons().iter().any(|reason| reason.rule == "estimate")
    };
    assert!(is_estimated(standard(2)) && is_estimated(rules(2, "Reversed (5 Suits)")));
    for variant in ["6 Suits", "Black (5 Suits)", "Clue Starved (5 Suits)", "Scarce Ones (5 Suits)"]
    {
        assert!(!is_estimated(rules(2, variant)), "{variant}");
    }
    let mut setup = *standard(2).setup();
    setup.hand_size = HandSize::OneExtra;
    assert!(!is_estimated(Rules::new(setup).unwrap()) && !is_estimated(standard(3)));
}

#[test]
fn two_players_give_up_the_card_that_is_wanted_last() {
    let hands = "r5 y5 g5 b2 p4 | r2 r3 y2 y3 b5";
    let view = position([0; 5], hands, &Rest::Discards("r2 r3 y2 y3"), 3);
    decides(&Search::new(), &view, discard("p4"), "estimate");
}
