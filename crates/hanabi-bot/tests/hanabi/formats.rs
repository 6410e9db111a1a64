use hanabi_bot::{Action, Ending, Game, LinkError, Record, Replay, Seat, SetupErrorKind, Tuned};
use proptest::prelude::*;
use serde_json::{Value, json};
use tiebreak_core::{Chance, Seeded};

use crate::table::*;

fn played(players: u8) -> Replay {
    let mut record = Record::new(Game::seeded(standard(players), 1, 0));
    record.play_out(&Tuned).unwrap();
    Replay::new(record).unwrap()
}

fn document(replay: &Replay) -> Value {
    serde_json::from_str(&replay.to_json()).unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Replay, String> {
    let mut game = document(&played(2));
    edit(&mut game);
    Replay::from_json(&game.to_string()).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(edit: impl FnOnce(&mut Value), message: &str) {
    let error = edited(edit).unwrap_err();
    assert!(error.contains(message), "{error}");
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn what_is_written_reads_back(seed: u64, turns in 0..120_usize) {
        let game = sloppy_game(Game::seeded(assorted_rules(seed), seed, 0), seed, 10, None);
        let replay = Replay::new(game.truncated(turns)).unwrap();
        prop_assert_eq!(&Replay::from_text(&replay.to_json()).unwrap(), &replay);
        let later = Record::new(*replay.record().game());
        prop_assert_eq!(serde_json::from_value::<Record>(json!(later)).unwrap(), later);
        match replay.to_link() {
            Ok(link) => {
                let again = Replay::from_text(&link).unwrap();
                prop_assert_eq!(again.record().actions(), replay.record().actions());
                prop_assert!(again.record().start().deck().eq(replay.record().start().deck()));
            }
            Err(error) => prop_assert!(error != LinkError::Ending),
        }
    }
}

#[test]
fn damaged_input_is_an_error_or_a_legal_game() {
    let mut chance = Seeded::new(1);
    for text in [played(3).to_json(), played(3).to_link().unwrap()] {
        let mut refused = 0;
        for _ in 0..1000 {
            let mut letters: Vec<char> = text.chars().collect();
            let place = chance.below("place", letters.len() as u32) as usize;
            let letter =
                "0159aZ,-#{}[]\"é".chars().nth(chance.below("letter", 15) as usize).unwrap();
            match chance.below("damage", 4) {
                0 => letters.truncate(place),
                1 => letters.insert(place, letter),
                2 => letters[place] = letter,
                _ => drop(letters.remove(place)),
            }
            match Replay::from_text(&String::from_iter(letters)) {
                Ok(replay) => assert!(Replay::from_json(&replay.to_json()).is_ok()),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 700, "{refused}");
    }
}

#[test]
fn a_link_that_is_cut_off_says_so() {
    let link = played(2).to_link().unwrap();
    for end in "https://hanab.live/replay-json/".len()..link.len() {
        let error = Replay::from_text(&link[..end]).unwrap_err();
        assert!(error.message().contains("cut off"), "{error}");
    }
}

#[test]
fn a_link_is_read_in_each_of_its_forms() {
    let replay = played(4);
    let link = replay.to_link().unwrap();
    for form in [
        format!("{link}#12"),
        format!("{link},p4v0s1"),
        format!(" <{link}>\n"),
        link.replace("replay-json", "shared-replay-json"),
        link.replace(',', "%2C"),
        link.rsplit('/').next().unwrap().replace('-', ""),
    ] {
        assert_eq!(Replay::from_text(&form).as_ref(), Ok(&replay), "{form}");
    }
    assert!(Replay::from_link(&format!("{link}9999")).unwrap_err().message().contains("id 9999"));
}

#[test]
fn named_actions_read_like_numbered_ones() {
    let named = edited(|game| {
        game["playerNames"] = game.as_object_mut().unwrap().remove("players").unwrap();
        game["options"] = json!({ "variantId": 0 });
        for action in game["actions"].as_array_mut().unwrap() {
            let target = &action["target"];
            *action = match action["type"].as_u64().unwrap() {
                0 => json!({ "type": "play", "order": target }),
                1 => json!({ "type": "discard", "order": target }),
                _ => {
                    json!({ "type": "clue", "receiverIndex": target, "clue": { "type": "rank", "rank": action["value"] } })
                }
            };
        }
    });
    assert_eq!(named, Ok(played(2)));
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(
        |game| game["actions"][3] = json!({"type": 0, "target": -1}),
        "actions[3]: illegal action: the card is not in the hand",
    );
    assert_refused(
        |game| game["actions"][2]["type"] = json!(9),
        "actions[2]: unknown action type 9",
    );
    assert_refused(
        |game| game["deck"][0] = json!({"suitIndex": 5, "rank": 1}),
        "extra rank 1 of suit 5",
    );
    assert_refused(
        |game| game["options"]["detrimentalCharacters"] = json!(true),
        "`detrimentalCharacters`",
    );
    assert_refused(
        |game| game["options"]["variant"] = json!("Sudoku (5 Suits)"),
        "options.variant: the variant `Sudoku (5 Suits)`",
    );
    assert_refused(|game| game["options"]["startingPlayer"] = json!(2), "options.startingPlayer");
    assert_refused(
        |game| game["players"] = json!(["Alice"]),
        "players: expected a length from 2 to 6, found 1",
    );
    assert_refused(|game| game["players"] = json!(vec!["Al"; 258]), "found 258");
    assert_refused(
        |game| game["actions"][1] = json!({"type": 4, "target": 0, "value": 260}),
        "actions[1]: 260 is no colour",
    );
    assert_refused(|game| game["deck"] = json!(vec![card("r1"); 1001]), "limit of 1000");
    assert_refused(
        |game| game["actions"].as_array_mut().unwrap().push(json!({"type": 0, "target": 49})),
        "already over",
    );
}

#[test]
fn a_seed_overrides_the_deck() {
    let replay =
        edited(|game| (game["seed"], game["actions"]) = (json!("p2v0s1"), json!(null))).unwrap();
    assert_eq!(replay.record().start().deck().next(), Some(card("b5")));
    assert!(replay.warnings()[0].contains("overrides"));
}

#[test]
fn actions_after_the_early_ending_only_get_a_warning() {
    let games = (0..).map(|seed| sloppy_game(Game::seeded(standard(4), seed, 0), seed, 5, None));
    let ends_early = |game: &Record| game.game().view().ending() == Some(Ending::NothingPlayable);
    let replay = Replay::new(games.take(100).find(ends_early).unwrap()).unwrap();
    let mut game = document(&replay);
    game["actions"].as_array_mut().unwrap().push(json!({"type": 1, "target": 0}));
    let longer = Replay::from_json(&game.to_string()).unwrap();
    assert_eq!(longer.record(), replay.record());
    assert!(longer.warnings()[0].contains("nothing more can be played"));
}

#[test]
fn names_notes_and_harmless_options_are_kept() {
    let options = json!({"variant": "No Variant", "timed": true, "timeBase": 120});
    let replay = edited(|game| {
        game["players"][0] = json!("Zoë");
        game["notes"] = json!([["mine"], []]);
        game["options"] = options.clone();
        game["options"]["detrimentalCharacters"] = json!(false);
    });
    let written = document(&replay.unwrap());
    assert_eq!((&written["players"][0], &written["notes"][0][0]), (&json!("Zoë"), &json!("mine")));
    assert_eq!(written["options"], options);
}

#[test]
fn a_vote_fits_json_but_no_link() {
    let mut replay = played(2).truncated(4);
    replay.push(Action::Abandon { by: None, code: 10 }).unwrap();
    assert_eq!(document(&replay)["actions"][4], json!({"type": 5, "target": -1, "value": 10}));
    assert_eq!((replay.to_link(), replay.name(Seat(1))), (Err(LinkError::Ending), "Bob"));
}

#[test]
fn a_record_that_starts_in_the_middle_is_not_exported() {
    let later = *played(2).truncated(1).record().game();
    assert_eq!(Replay::new(Record::new(later)).unwrap_err().kind(), &SetupErrorKind::NotADeal);
}

#[test]
fn a_link_is_read_up_to_its_limit() {
    let link = played(2).to_link().unwrap();
    assert_eq!(Replay::from_link(&format!("{link:4096}")), Ok(played(2)));
    assert!(Replay::from_link(&format!("{link:4097}")).unwrap_err().message().contains("4096"));
}

#[test]
fn notes_and_names_of_made_up_seats_and_cards_are_empty() {
    let mut replay = played(2);
    replay.add_note(Seat(255), hanabi_bot::CardIndex(0), "stray");
    replay.add_note(Seat(0), hanabi_bot::CardIndex(255), "stray");
    assert!(!replay.to_json().contains("stray") && replay.name(Seat(255)).is_empty());
}

#[test]
fn a_game_that_version_0_1_played_with_forbidden_clues_opens_whole() {
    let saved = include_str!("../../../../fixtures/hanabi-bot/examples/saved-0.1.json");
    let replay = Replay::from_json(saved).unwrap();
    let (record, mut game) = (replay.record(), serde_json::from_str::<Value>(saved).unwrap());
    assert_eq!((record.game().view().score(), record.actions().len()), (25, 42));
    assert!(replay.warnings()[0].contains("forbids the clues"));
    assert!(Replay::from_json(&replay.to_json()).unwrap().warnings().is_empty());

    game["actions"].as_array_mut().unwrap().pop();
    let unfinished = Replay::from_json(&game.to_string()).unwrap_err();
    assert!(unfinished.to_string().contains("must alternate"), "{unfinished}");
}
