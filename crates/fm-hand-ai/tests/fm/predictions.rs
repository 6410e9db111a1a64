//! Predictions with the hand hidden.

use std::collections::BTreeMap;

use fm_hand_ai::duel::{
    Deal, DeckSource, Duelist, Forecast, Generator, HiddenCard, PastTurn, Pool, Prediction,
    Situation, SituationSetup, Stance,
};
use fm_hand_ai::{Board, CardId, PlayKind, Position, Rules, Seeded, Setup, Zone};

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
    let monster = HiddenCard::Monster { zone: Zone::ALL[0], modifier: 0, stance: None };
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

/// Seto 3rd with a small pool, in which the limit of three copies matters.
fn seto() -> Duelist {
    let weights = [
        (380, 90),
        (1, 200),
        (391, 60),
        (93, 150),
        (4, 250),
        (16, 150),
        (45, 200),
        (58, 200),
        (26, 100),
        (41, 100),
        (24, 100),
        (50, 100),
        (337, 120),
        (686, 100),
        (657, 60),
        (2, 68),
    ];
    let mut seto = duelist("Seto 3rd");
    seto.deck = Some(DeckSource::Pool(
        Pool::new(weights.map(|(card, weight)| (CardId::new(card).unwrap(), weight))).unwrap(),
    ));
    seto.opponent.hand_size = 10;
    seto
}

fn board(own: &str, players: &str) -> Board {
    let mut board = Board::default();
    (board.ai.monsters, board.player.monsters) = (monsters(own), monsters(players));
    board
}

fn past(board: Board, action: PlayKind, played: &str) -> PastTurn {
    let mut turn = PastTurn::default();
    (turn.board, turn.action, turn.played) =
        (board, action, ids(played).into_iter().map(Some).collect());
    turn
}

/// The plain twin: deal as the game does, play each turn, and keep the duels that fit.
fn by_rejection(history: &[PastTurn], now: Board, deals: u32) -> BTreeMap<CardId, f64> {
    let (seto, mut counts, random) = (seto(), BTreeMap::new(), &mut Seeded::new(9));
    'deals: for _ in 0..deals {
        let mut pile =
            Deal::new(&deck(), seto.deck.as_ref().unwrap(), &mut Generator::new(random.next_u32()))
                .ai
                .to_vec();
        for turn in 0..=history.len() {
            let mut setup = Setup::new(seto.opponent, pile.clone());
            (setup.board, setup.deck_size) =
                (history.get(turn).map_or(now, |past| past.board), 35 - turn as u8);
            let position = Position::new(setup, &CARDS).unwrap();
            let play = position.decide(random, &mut ());
            let Some(past) = history.get(turn) else {
                *counts.entry(position.outcome(play).unwrap().card).or_insert(0.0) += 1.0;
                break;
            };
            if play.kind() != past.action
                || !play
                    .slots()
                    .iter()
                    .map(|slot| Some(pile[slot.index()]))
                    .eq(past.played.iter().copied())
            {
                continue 'deals;
            }
            let mut leaving: Vec<_> =
                play.slots().iter().map(|slot| slot.index()).filter(|&index| index < 5).collect();
            for (ahead, held) in play.swaps() {
                pile.swap(ahead.index(), held.index());
                leaving.push(held.index());
            }
            pile = (0..pile.len())
                .filter(|index| !leaving.contains(index))
                .map(|index| pile[index])
                .collect();
        }
    }
    let total: f64 = counts.values().sum();
    assert!(total > 700.0, "{total} duels are too few");
    counts.into_iter().map(|(card, count)| (card, count / total)).collect()
}

fn after(
    history: &[PastTurn],
    change: impl FnOnce(&mut SituationSetup),
) -> Result<Situation, String> {
    situation("Seto 3rd", |setup| {
        (setup.duelist, setup.history) = (seto(), Some(history.to_vec()));
        change(setup);
    })
}

#[test]
fn a_prediction_agrees_with_dealing_and_rejecting() {
    let (behind, ahead) = (board("", "Zanki"), board("Zoa", ""));
    let cases = [
        (vec![], 4000),
        (vec![past(behind, PlayKind::Play, "1")], 10_000),
        (
            vec![
                past(behind, PlayKind::Play, "1"),
                past(ahead, PlayKind::Set, "Raigeki"),
                past(behind, PlayKind::Play, "1"),
            ],
            120_000,
        ),
    ];
    for (history, deals) in cases {
        let prediction = after(&history, |setup| setup.board = behind).unwrap().predict(3, 0..6000);
        for (card, expected) in by_rejection(&history, behind, deals) {
            let found = count(&prediction, Forecast::Single(card)) as f64 / 6000.0;
            assert!(
                (found - expected).abs() < 0.045,
                "{} turns, {card}: {found} for {expected}",
                history.len()
            );
        }
    }
}

#[test]
fn a_rare_history_is_answered_and_an_impossible_one_is_refused_by_its_turn() {
    let lone = |card| past(board("", "Zanki"), PlayKind::Play, card);
    let rising =
        ["Skull Servant", "Time Wizard", "Baby Dragon", "Zanki", "Zoa", "1", "380"].map(lone);
    assert_eq!(after(&rising, |_| {}).unwrap().predict(0, 0..50).samples(), 50);

    let refusal = |history: &[PastTurn]| after(history, |_| {}).unwrap_err();
    assert!(
        refusal(&[lone("1"), lone("Metalzoa")])
            .starts_with("history[1].played[0]: its deck cannot hold this Metalzoa")
    );
    assert!(refusal(&["1"; 4].map(lone)).starts_with("history[3].played[0]: 4 copies"));
    let fused = lone("Baby Dragon, Time Wizard");
    assert!(
        refusal(&[lone("1"), fused]).starts_with(
            "history[1]: no deal was found in which it plays Baby Dragon + Time Wizard"
        )
    );
    assert!(
        after(&[], |setup| setup.turn = Some(1))
            .unwrap_err()
            .starts_with("turn: this follows from `history`")
    );
}

#[test]
fn an_unseen_card_is_the_one_that_its_turn_played() {
    let mut unseen = past(board("", "Zanki"), PlayKind::Play, "");
    unseen.played = vec![None];
    let hidden = |stance| vec![HiddenCard::Monster { zone: Zone::ALL[0], modifier: 0, stance }];
    let ultimates = |stance| {
        let situation = after(std::slice::from_ref(&unseen), |setup| {
            (setup.board, setup.hidden) = (board("", "380"), hidden(stance));
        });
        count(&situation.unwrap().predict(0, 0..2000), Forecast::Single(id("380")))
    };
    // A monster that it left in defence is no Blue-eyes, so there was none in its hand.
    assert!(3 * ultimates(Some(Stance::Defense)) < 2 * ultimates(Some(Stance::Attack)));
    let error = after(&[], |setup| setup.hidden = hidden(None)).unwrap_err();
    assert!(error.starts_with("board.ai.monsters[0]: no earlier turn"), "{error}");
}

#[test]
fn the_turn_and_the_cards_seen_stand_for_a_history_on_the_same_board() {
    let behind = board("", "Zanki");
    let share = |situation: Situation| {
        count(&situation.predict(0, 0..4000), Forecast::Single(id("380"))) as f64 / 4000.0
    };
    let told =
        share(after(&[past(behind, PlayKind::Play, "1")], |setup| setup.board = behind).unwrap());
    let seen = |list: &str| {
        share(
            after(&[], |setup| {
                (setup.history, setup.board, setup.turn, setup.seen) =
                    (None, behind, Some(2), Some(ids(list)));
            })
            .unwrap(),
        )
    };
    assert!((seen("1") - told).abs() < 0.02 && told < 0.08 && seen("380") > 0.1, "{told}");
    assert!(seen("Raigeki") > 0.25, "a spell says nothing of its monsters");
}

#[test]
fn a_monster_too_weak_to_have_been_its_best_is_taken_as_fused() {
    // The pool has too few cards below Kuriboh to fill a hand of 30.
    let situation = after(&[], |setup| {
        (setup.history, setup.board, setup.duelist.opponent.hand_size) =
            (None, board("Zoa", "Zanki"), 30);
        (setup.turn, setup.seen) = (Some(3), Some(ids("Zoa, Kuriboh")));
    });
    assert_eq!(situation.unwrap().predict(0, 0..10).samples(), 10);
}
