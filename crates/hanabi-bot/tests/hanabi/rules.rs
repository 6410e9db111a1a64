use std::collections::HashSet;

use hanabi_bot::{
    Action, Card, CardIndex, Clue, ClueType, Ending, Game, HandSize, IllegalAction, Position,
    Record, Rules, Seat, Setup, SetupErrorKind, SiteShuffle, Variant, View,
};
use proptest::prelude::*;

use crate::plain::Plain;
use crate::table::*;

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_engine_agrees_with_its_plain_twin(seed: u64, slips in 0..60_u32) {
        let record = sloppy_game(Game::seeded(assorted_rules(seed), seed, 0), seed, slips, None);
        let mut plain = Plain::new(record.start());
        for (game, action) in record.turns() {
            prop_assert_eq!(&Plain::new(&game), &plain);
            let legal: HashSet<_> = game.view().legal_moves().collect();
            prop_assert_eq!(legal, plain.moves().into_iter().collect());
            plain = plain.after(match action {
                Action::Play(index) => hanabi_bot::Move::Play(game.card(index).unwrap()),
                Action::Discard(index) => hanabi_bot::Move::Discard(game.card(index).unwrap()),
                _ => hanabi_bot::Move::Clue,
            }, if let Action::Clue(_, clue) = action { clue.clue_type() } else { ClueType::Rank });
        }
        prop_assert!(plain.is_over());
        prop_assert_eq!(record.game().view().score(), plain.score());
    }

    #[test]
    fn a_position_given_as_plain_data_is_the_same_view(seed: u64, turn in 0..90_usize) {
        let rules = assorted_rules(seed);
        let record = sloppy_game(Game::seeded(rules, seed, 0), seed, 10, None).truncated(turn);
        let view = record.game().view();
        let mut position = Position::new(rules.seats().map(|s| view.hand(s).collect()).collect());
        position.played = record.turns().filter_map(|(game, action)| match action {
            Action::Play(index) => game.card(index).filter(|&card| game.view().is_playable(card)),
            _ => None,
        }).collect();
        position.last_clue = record.actions().iter().rev().find_map(|action| match action {
            Action::Clue(_, clue) => Some(clue.clue_type()),
            _ => None,
        });
        position.discards = record.turns().filter_map(|(game, action)| match action {
            Action::Discard(index) => game.card(index),
            Action::Play(index) => game.card(index).filter(|&card| !game.view().is_playable(card)),
            _ => None,
        }).collect();
        (position.clues, position.half_token) = (view.clues(), view.has_half_token());
        (position.strikes, position.to_move) = (view.strikes(), view.to_move());
        position.final_turns_taken = view.final_turns().map_or(0, |left| rules.players() - left);
        prop_assert_eq!(&View::new(rules, &position).unwrap(), view);
        prop_assert_eq!(&View::new(rules, &view.position()).unwrap(), view);
    }
}

#[test]
fn hands_have_the_sites_sizes() {
    assert_eq!([2, 3, 4, 5, 6].map(|players| standard(players).hand_size()), [5, 5, 4, 4, 3]);
    let mut setup = Setup::new(6);
    setup.hand_size = HandSize::OneExtra;
    assert_eq!(Rules::new(setup).unwrap().hand_size(), 4);
    setup.hand_size = HandSize::OneLess;
    assert_eq!(Rules::new(setup).unwrap().hand_size(), 2);
}

#[test]
fn a_setup_that_cannot_be_played_is_refused() {
    let refusal = |setup| Rules::new(setup).unwrap_err().to_string();
    assert_eq!(refusal(Setup::new(1)), "players: expected a number from 2 to 6, found 1");
    assert_eq!(refusal(Setup::new(7)), "players: expected a number from 2 to 6, found 7");
    let mut setup = Setup::new(5).with_variant("Black & Gray (3 Suits)".parse().unwrap());
    let error = Rules::new(setup).unwrap_err();
    assert!(matches!(error.kind(), SetupErrorKind::DeckTooSmall { dealt: 20, deck: 20, .. }));
    setup.starting_player = Seat(5);
    assert_eq!(refusal(setup), "starting_player: expected a number from 0 to 4, found 5");
}

#[test]
fn an_impossible_position_is_refused() {
    let good = Position::new(vec![cards("r1 r2 r3 r4 r5"), cards("b1 b2 b3 b4 b5")]);
    let refused = |fault: fn(&mut Position), message: &str| {
        let mut position = good.clone();
        fault(&mut position);
        let error = View::new(standard(2), &position).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    };
    assert!(View::new(standard(2), &good).is_ok());
    refused(|position| drop(position.hands.pop()), "hands: expected a length of 2, found 1");
    refused(|position| position.hands[1].truncate(4), "hands[1]: expected a length of 5");
    refused(|position| position.hands[0][0] = Card::new(255, 0), "the cards do not fit");
    refused(|position| position.stacks = vec![0, 6], "stacks[1]: expected a number from 0 to 5");
    refused(|position| position.stacks = vec![0; 6], "stacks: expected a length from 0 to 5");
    refused(|position| position.discards = cards("r5"), "the cards do not fit");
    refused(|position| position.played = cards("g1 g3"), "played[1]: this card cannot");
    refused(|position| position.clues = 9, "clues");
    refused(|position| (position.clues, position.half_token) = (3, true), "half_token");
    refused(|position| position.strikes = 4, "strikes");
    refused(|position| position.to_move = Seat(2), "to_move");
    refused(|position| position.final_turns_taken = 1, "final_turns_taken: the final round");
    refused(|position| position.final_turns_taken = 3, "final_turns_taken: expected");

    let mut above_eight = good.clone();
    above_eight.half_token = true;
    let error = View::new(rules(2, "Clue Starved (5 Suits)"), &above_eight).unwrap_err();
    assert_eq!((error.place(), error.kind()), ("half_token", &SetupErrorKind::HalfToken));
}

#[test]
fn made_up_cards_seats_and_indices_are_harmless() {
    let deal = Game::seeded(rules(2, "Reversed (5 Suits)"), 1, 0);
    let view = deal.view();
    for number in 0..=u8::MAX {
        let accepts = |action| { deal }.apply(action).is_ok();
        let (seat, index) = (Seat(number), CardIndex(number));
        assert_eq!(deal.card(index).is_some(), number < 50);
        assert_eq!(accepts(Action::Play(index)), number < 5);
        assert_eq!(accepts(Action::Abandon { by: Some(seat), code: number }), number < 2);
        assert_eq!([deal.hand(seat).count(), view.hand(seat).count()] == [0, 0], number >= 2);
        assert_eq!(view.stack(number), 0);
        for clue in [Clue::Rank(number), Clue::Color(number)] {
            assert!(number == 1 || !accepts(Action::Clue(seat, clue)));
            assert!(number <= 5 || !accepts(Action::Clue(Seat(1), clue)));
        }
        for card in [Card::new(number, 3), Card::new(4, number), Card::new(number, number)] {
            let exists = card.suit < 5 && (1..=5).contains(&card.rank);
            assert_eq!(view.is_needed(card), exists);
            assert!(exists || !(view.is_playable(card) || view.is_critical(card)));
            assert!(exists || deal.action_for(hanabi_bot::Move::Play(card)).is_err());
            let name = deal.rules().variant().card_name(card).to_string();
            assert!(name.contains(&card.rank.to_string()) || name.contains("START"));
        }
    }
}

#[test]
fn a_wrong_deck_names_the_cards_missing_and_extra() {
    let mut deck: Vec<Card> = Variant::default().cards().collect();
    (deck[0], deck[49]) = (card("b5"), Card::new(9, 7));
    assert_eq!(
        Game::new(standard(2), &deck).unwrap_err().to_string(),
        "deck: the cards do not fit the variant: \
         missing red 1, purple 5; extra blue 5, rank 7 of suit 9"
    );
}

#[test]
fn each_illegal_action_names_its_rule_and_changes_nothing() {
    let mut record = Record::new(stacked(standard(2), "r1 r1 r1 r2 r2 b3 b3 b4 b4 b5", ""));
    let clue = |to, clue| Action::Clue(Seat(to), clue);
    for (action, rule) in [
        (Action::Play(CardIndex(5)), IllegalAction::NotInHand),
        (Action::Play(CardIndex(10)), IllegalAction::NotInHand),
        (Action::Play(CardIndex(200)), IllegalAction::NotInHand),
        (Action::Discard(CardIndex(0)), IllegalAction::DiscardAtFullTokens),
        (clue(0, Clue::Rank(1)), IllegalAction::ClueToSelf),
        (clue(2, Clue::Rank(1)), IllegalAction::NoSuchSeat),
        (clue(1, Clue::Rank(6)), IllegalAction::NoSuchRank),
        (clue(1, Clue::Color(5)), IllegalAction::NoSuchColor),
        (clue(1, Clue::Rank(1)), IllegalAction::EmptyClue),
        (clue(1, Clue::Color(0)), IllegalAction::EmptyClue),
    ] {
        assert_eq!(record.push(action).unwrap_err().broken, rule);
        assert_eq!(record.game(), record.start());
    }
    for _ in 0..8 {
        record.push_move(hanabi_bot::Move::Clue).unwrap();
    }
    let error = record.push(clue(1, Clue::Rank(3))).unwrap_err();
    assert_eq!((error.index, error.broken), (8, IllegalAction::NoToken));
    record.push(Action::Play(CardIndex(0))).unwrap();
    record.push(Action::Abandon { by: None, code: 10 }).unwrap();
    let view = record.game().view();
    assert_eq!((view.ending(), view.score()), (Some(Ending::Abandoned), 0));
    assert_eq!(
        record.push(Action::Play(CardIndex(5))).unwrap_err().broken,
        IllegalAction::GameOver
    );
}

#[test]
fn a_site_seed_gives_the_sites_deck() {
    let shuffle = SiteShuffle::new();
    for name in ["p2v0s1", "legacy-1-p2v0s1"] {
        let game = Game::of_site_seed(Rules::of_site_seed(name).unwrap(), name, &shuffle);
        assert_eq!(game.deck().take(8).collect::<Vec<_>>(), cards("b5 p4 b3 r4 g1 b3 b1 r1"));
    }
    for name in ["p2s1", "p2v0s1,", "p2v0s1 p2v0s2"] {
        assert_eq!(Rules::of_site_seed(name).unwrap_err().kind(), &SetupErrorKind::SeedName);
    }
}
