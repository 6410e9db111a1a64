use std::collections::BTreeSet;

use hanabi_bot::{
    Action, Blind, Budget, Builtin, Card, DynStrategy, Explanation, Game, PlayerView, Record,
    Strategy, simulate,
};
use proptest::prelude::*;
use tiebreak_core::{Chance, Seeded};

use crate::table::*;

fn blind_game(deal: Game) -> Record {
    let mut record = Record::new(deal);
    record.play_out(&Blind::new()).unwrap();
    record
}

/// The same actions where the player to move holds other cards, that every clue touched alike.
fn with_another_hand(record: &Record, chance: &mut Seeded) -> Record {
    let (view, mut deck) = (record.player_view(), record.start().deck().collect::<Vec<Card>>());
    let own: Vec<_> = view.hand(view.seat()).collect();
    let top = deck.len() - usize::from(view.pile_size());
    for &index in own.iter().filter(|_| view.pile_size() > 0).cycle().take(20) {
        let undrawn = top + chance.below("card", view.pile_size().into()) as usize;
        if view.possibilities(index).contains(&deck[undrawn]) {
            deck.swap(index.0.into(), undrawn);
        }
    }
    let mut other = Record::new(Game::new(*record.start().rules(), &deck).unwrap());
    record.actions().iter().for_each(|&action| other.push(action).unwrap());
    other
}

#[test]
fn changing_a_players_own_cards_never_changes_their_move() {
    let (mut chance, mut changed) = (Seeded::new(1), 0);
    for players in 2..=5 {
        let whole = blind_game(Game::seeded(standard(players), 1, 0));
        for (turn, &action) in whole.actions().iter().enumerate() {
            let record = whole.truncated(turn);
            let other = with_another_hand(&record, &mut chance);
            changed += u32::from(other.game().view() != record.game().view());
            assert_eq!(other.player_view(), record.player_view());
            assert_eq!(
                Builtin::Blind.action(&other, &mut Budget::unlimited(), &mut ()),
                Ok(action)
            );
        }
    }
    assert!(changed > 150, "{changed}");
}

proptest! {
    #![proptest_config(config(60))]

    /// The team's one copy of the common knowledge tells nobody what they could not work out.
    #[test]
    fn each_player_alone_plays_as_the_team_does(seed: u64) {
        let whole = blind_game(Game::seeded(assorted_rules(seed), seed, 0));
        for (turn, &action) in whole.actions().iter().enumerate() {
            let view = whole.truncated(turn).player_view();
            prop_assert_eq!(Blind::taking_over(0).choose(&view, &mut ()), action, "turn {}", turn);
        }
    }

    #[test]
    fn any_game_can_be_asked_about_and_taken_over(seed: u64, slips in 0..30_u32, turn in 0..80_usize) {
        let given = sloppy_game(Game::seeded(assorted_rules(seed), seed, 0), seed, slips, None).truncated(turn);
        for blind in [Blind::new(), Blind::taking_over(0), Blind::taking_over(turn)] {
            prop_assert_eq!(given.clone().play_out(&blind), Ok(()));
        }
        prop_assert!(given.game().final_view(&Blind::new()).is_ok());
    }
}

#[test]
fn a_team_that_takes_over_reads_no_code_into_what_went_before() {
    let scores = (0..30).map(|index| {
        let mut record = sloppy_game(Game::seeded(standard(4), 1, index), 1, 0, Some(25));
        Builtin::Blind.play_out(&mut record, &mut Budget::unlimited(), false).unwrap();
        u32::from(record.game().view().score())
    });
    assert!(scores.sum::<u32>() > 30 * 24);
}

#[test]
fn it_is_nearly_as_strong_as_open_hands() {
    let boxed: Box<dyn DynStrategy<PlayerView>> = Box::new(Blind::new());
    for (players, variant, least) in [
        (2, "No Variant", 23.2),
        (3, "No Variant", 24.85),
        (5, "No Variant", 24.9),
        (4, "Rainbow (5 Suits)", 24.8),
        (4, "Alternating Clues (5 Suits)", 24.5),
    ] {
        let mean = simulate(&boxed, rules(players, variant), 7, 0..300).unwrap().mean_score();
        assert!(mean > least, "{players} players, {variant}: {mean}");
    }
}

#[test]
fn every_rule_decides_some_turn_and_says_so() {
    let mut labels = BTreeSet::new();
    let deals = (0..12).map(|index| Game::seeded(standard(2 + index as u8 % 2), 1, index));
    for deal in
        deals.chain([stacked(rules(2, "Null (5 Suits)"), "r1 r1 r2 r3 r4 p1 p1 p1 p2 p2", "")])
    {
        let reasons = Builtin::Blind
            .play_out(&mut Record::new(deal), &mut Budget::unlimited(), true)
            .unwrap();
        labels.extend(
            reasons.iter().flat_map(Explanation::reasons).map(|reason| reason.rule.clone()),
        );
    }
    let expected =
        "belief clue.1 clue.2 clue.3 discard exact gamble.1 gamble.2 gamble.3 play tokens.8";
    assert_eq!(labels.into_iter().collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn a_view_lists_exactly_the_legal_clues() {
    let whole = sloppy_game(
        Game::seeded(rules(3, "Alternating Clues & Brown (5 Suits)"), 1, 0),
        1,
        20,
        None,
    );
    for turn in 0..whole.actions().len() {
        let record = whole.truncated(turn);
        let (game, rules) = (*record.game(), record.game().rules());
        let all = rules
            .seats()
            .flat_map(|to| rules.variant().clues().map(move |clue| Action::Clue(to, clue)));
        assert!(
            record.player_view().legal_clues().eq(all.filter(|&clue| { game }.apply(clue).is_ok()))
        );
    }
}
