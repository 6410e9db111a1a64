//! Predictions with the hand hidden.

use fm_hand_ai::duel::{Forecast, HiddenCard, Prediction, Situation, SituationSetup};
use fm_hand_ai::{Rules, Zone};

use crate::scene::{CARDS, COMBO, deck, duelist, id, ids, monsters};

fn situation(name: &str, change: impl FnOnce(&mut SituationSetup)) -> Result<Situation, String> {
    let mut setup = SituationSetup::new(duelist(name));
    change(&mut setup);
    Situation::new(setup, &CARDS).map_err(|error| error.to_string())
}

fn predict(name: &str, change: impl FnOnce(&mut SituationSetup)) -> Prediction {
    situation(name, change).unwrap().predict(0, 0..2000)
}

fn count(prediction: &Prediction, wanted: Forecast) -> u64 {
    prediction.plays().iter().find(|&&(play, _)| play == wanted).map_or(0, |&(_, count)| count)
}

#[test]
fn a_card_seen_three_times_is_not_dealt_again() {
    let ultimate = Forecast::Single(id("380"));
    assert!(count(&predict("Seto 3rd", |_| {}), ultimate) > 100);
    let prediction = predict("Seto 3rd", |setup| setup.seen = Some(ids("380, 380, 380")));
    assert_eq!((count(&prediction, ultimate), prediction.samples()), (0, 2000));
}

#[test]
fn its_cards_on_the_board_count_as_seen_by_default() {
    let prediction =
        predict("Seto 3rd", |setup| setup.board.ai.monsters = monsters("380, 380, 380"));
    assert_eq!(count(&prediction, Forecast::Single(id("380"))), 0);
}

#[test]
fn a_hidden_monster_takes_the_best_card_out_of_its_hand() {
    let mean = |prediction: Prediction| {
        let (attacks, counts): (Vec<_>, Vec<_>) =
            prediction.attacks().map(|(attack, count)| (u64::from(attack) * count, count)).unzip();
        attacks.iter().sum::<u64>() / counts.iter().sum::<u64>()
    };
    let next_attack = |hidden: &[HiddenCard]| {
        mean(predict("Simon Muran", |setup| {
            setup.duelist.opponent.total_domination = COMBO;
            setup.duelist.opponent.hand_size = 20;
            setup.hidden = hidden.to_vec();
        }))
    };
    let monster = HiddenCard::Monster { zone: Zone::ALL[0], modifier: 0 };
    assert!(next_attack(&[monster]) + 200 < next_attack(&[]));
}

#[test]
fn g5_counts_the_deck_by_turns_and_spec_by_cards() {
    let uses_spells = |rules, turn| {
        let prediction = predict("Seto", |setup| {
            (setup.rules, setup.turn) = (rules, Some(turn));
            setup.seen = Some(ids("Zanki, Zanki, Zoa, Zoa"));
            setup.board.ai.monsters = monsters("Kuriboh");
            setup.board.player.monsters = monsters("380");
        });
        count(&prediction, Forecast::Activate(id("Raigeki"))) > 0
    };
    assert!(uses_spells(Rules::Spec, 3));
    assert!(!uses_spells(Rules::GameCode, 3));
    assert!(uses_spells(Rules::GameCode, 4));
}

#[test]
fn duel_master_k_draws_from_what_is_left_of_the_players_deck() {
    assert!(situation("Duel Master K", |_| {}).unwrap_err().contains("copy of the player's deck"));
    let prediction = predict("Duel Master K", |setup| {
        (setup.player_deck, setup.seen) = (Some(deck()), Some(ids("1, 1, 1")));
    });
    assert_eq!(count(&prediction, Forecast::Single(id("1"))), 0);
    assert!(count(&prediction, Forecast::Set(id("Bear Trap"))) > 0);
}

#[test]
fn an_impossible_situation_is_refused() {
    let error = |change: fn(&mut SituationSetup)| situation("Jono", change).unwrap_err();
    assert!(error(|setup| setup.duelist.deck = None).contains("no deck pool is loaded"));
    assert!(error(|setup| setup.seen = Some(ids("1, 1, 1, 1"))).starts_with("seen: 4 copies"));
    assert!(error(|setup| setup.turn = Some(0)).starts_with("turn"));
    let most = |setup: &mut SituationSetup| {
        setup.seen = Some(CARDS.iter().take(36).map(|card| card.id).collect());
    };
    assert!(error(most).contains("too few left"));
    let unheld =
        situation("39", |setup| (setup.player_deck, setup.seen) = (Some(deck()), Some(ids("Zoa"))));
    assert!(unheld.unwrap_err().starts_with("seen[0]: its deck cannot hold this Zoa"));
}
