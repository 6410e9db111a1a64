//! The command line.

use std::io::Cursor;

use fm_hand_ai::duel::{Deck, Generator, Sort};
use fm_hand_ai::{CardId, GameData, Position, api};
use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure};

use crate::readers::{CARDS_JSON, damaged};
use crate::scene::{CARDS, deck};

const JONO: &str =
    r#"{"opponent": "Jono", "ai": {"hand": ["Baby Dragon", "Time Wizard", "Fake Trap"]}}"#;

pub fn run(args: &[&str], input: &str) -> (String, Result<(), Failure>) {
    let args = ["fm-hand-ai"].iter().chain(args).map(Into::into).collect();
    let mut output = Vec::new();
    let status = fm_hand_ai::cli::run(args, &mut Console::captured(input.as_bytes(), &mut output));
    (String::from_utf8(output).unwrap(), status)
}

pub fn answer(args: &[&str], input: &str) -> Value {
    let (output, status) = run(args, input);
    status.unwrap();
    serde_json::from_str(&output).unwrap()
}

#[test]
fn a_play_says_what_a_remake_needs() {
    let play = &answer(&["odds", "-", "--json"], JONO)["plays"][0];
    let keys =
        ["probability", "action", "hand", "zone", "card", "guardian_star", "face_down", "swaps"];
    assert_eq!(
        json!(keys.map(|key| &play[key])),
        json!(["17/20", "play", [0, 1], 0, 69, "mars", false, []])
    );
}

#[test]
fn decide_prints_one_of_those_plays() {
    let odds = answer(&["odds", "-", "--json"], JONO);
    let play = answer(&["decide", "-", "--seed", "3", "--json"], JONO);
    assert!(odds["plays"].as_array().unwrap().contains(&play));
}

#[test]
fn a_bad_line_does_not_stop_the_rest() {
    let (output, status) = run(&["odds", "-", "--lines"], &format!("{{}}\n{JONO}\n"));
    let lines: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["error"].is_string() && lines[1]["plays"].is_array());
    assert_eq!(status.unwrap_err().status(), 1);
}

#[test]
fn cards_are_loaded_from_a_file_or_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Cards.json");
    let position = r#"{"opponent": 3, "ai": {"hand": ["Newt", "Newt"]}}"#;
    let args = |path| ["odds", "-", "--json", "--cards", path];
    let (_, status) = run(&args(folder.path().to_str().unwrap()), position);
    assert!(status.unwrap_err().to_string().contains("cardinfo.json"));
    std::fs::write(&file, CARDS_JSON).unwrap();
    for path in [folder.path(), &file] {
        assert_eq!(answer(&args(path.to_str().unwrap()), position)["plays"][0]["name"], "Wyrm");
    }
}

#[test]
fn bad_usage_has_status_2() {
    for args in [&["odds"][..], &["odds", "-", "--rules", "house"], &[]] {
        assert_eq!(run(args, JONO).1.unwrap_err().status(), 2);
    }
}

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/fm-hand-ai/examples");

/// The JSON answer of a command on the demo mod, against its one opponent.
fn on_demo(command: &str) -> Value {
    let (cards, deck) = (format!("{EXAMPLES}/demo-mod"), format!("{EXAMPLES}/deck.txt"));
    let common = ["--opponent", "The Rival", "--cards", &cards, "--deck", &deck, "--json"];
    answer(&command.split(' ').chain(common).collect::<Vec<_>>(), "")
}

#[test]
fn batches_are_the_same_on_any_number_of_threads_and_when_split() {
    for (verb, count) in [("duel", "/player_wins"), ("predict", "/attack/at_least/4/count")] {
        let run = |options: &str| on_demo(&format!("{verb} --seed 5 {options}"));
        let whole = run("--games 60 --threads 1");
        assert_eq!(run("--games 60 --threads 2"), whole);
        assert_eq!(run("--games 60 --threads 7"), whole);
        let count = |answer: &Value| answer.pointer(count).unwrap().as_u64().unwrap();
        let parts = [run("--games 22"), run("--games 38 --first-game 22")];
        assert_eq!(parts.iter().map(count).sum::<u64>(), count(&whole));
    }
}

#[test]
fn a_log_is_of_the_same_duel_as_in_the_batch() {
    for game in 0..5 {
        let log = on_demo(&format!("duel --log {game}"));
        let batch = on_demo(&format!("duel --games 1 --first-game {game}"));
        assert_eq!(log["player_wins"], batch["player_wins"]);
        assert_eq!(log["length"], batch["turns"]["counts"][0][0]);
    }
}

#[test]
fn find_recovers_the_state_of_a_deal() {
    let state = Generator::BOOT.after(4321).state();
    let deal = on_demo(&format!("deal --rng-state {state:#x}"));
    let opening: Vec<_> =
        deal["player_deck"].as_array().unwrap().iter().map(Value::to_string).collect();
    let search = on_demo(&format!("deal --budget 5000 --find {}", opening[..30].join(",")));
    let expected =
        json!([{ "calls_since_boot": 4321, "rng_state": state, "deal": deal, "order": "number" }]);
    assert_eq!(search["matches"], expected);
}

#[test]
fn a_board_gives_its_rules_deck_count_and_hidden_modifiers() {
    let monsters = [(); 5].map(|()| json!({ "face_down": true, "modifier": 9999 }));
    let ai = json!({ "deck_size": 17, "monsters": monsters });
    let board = json!({ "opponent": 7, "rules": "spec", "ai": ai }).to_string();
    let cards = format!("{EXAMPLES}/demo-mod");
    let answer = answer(&["predict", "-", "--cards", &cards, "--games", "50", "--json"], &board);
    let conditions = answer["conditions"].as_str().unwrap();
    assert!(conditions.contains("a deck count of 17 and the spec rules"), "{conditions}");
    assert_eq!(answer["plays"][0]["action"], "soft_lock");
}

#[test]
fn a_table_without_pools_says_what_to_load() {
    let error = run(&["predict", "--opponent", "Jono"], "").1.unwrap_err().to_string();
    assert!(error.starts_with("opponent: no deck pool is loaded for Jono"), "{error}");
}

#[test]
fn a_damaged_gamedata_folder_is_refused_by_file_and_never_panics() {
    let folder = tempfile::tempdir().unwrap();
    let tables = std::fs::read_dir(format!("{EXAMPLES}/demo-mod")).unwrap().map(|entry| {
        let entry = entry.unwrap();
        (folder.path().join(entry.file_name()), std::fs::read_to_string(entry.path()).unwrap())
    });
    let tables: Vec<_> = tables.collect();
    tables.iter().for_each(|(path, text)| std::fs::write(path, text).unwrap());
    for (path, text) in &tables {
        for copy in damaged(text, 40) {
            std::fs::write(path, copy).unwrap();
            let _either = GameData::load(folder.path());
        }
        std::fs::write(path, &text[..text.len() / 2]).unwrap();
        let error = GameData::load(folder.path()).unwrap_err().to_string();
        assert!(error.starts_with(path.to_str().unwrap()), "{error}");
        std::fs::write(path, text).unwrap();
    }
    let (path, text) = tables.iter().find(|(path, _)| path.ends_with("droppool.json")).unwrap();
    std::fs::write(path, text.replacen("Deck", "Deck.", 1)).unwrap();
    let error = GameData::load(folder.path()).unwrap_err();
    assert_eq!((error.file(), error.place()), (Some(&**path), "[0].poolType"));
}

#[test]
fn a_deck_is_shuffled_from_number_order_unless_the_screen_had_another() {
    let dealt = |list: &[CardId], order| {
        let args = [
            "deal",
            "--opponent",
            "39",
            "--deck",
            "-",
            "--rng-state",
            "1",
            "--json",
            "--order",
            order,
        ];
        answer(&args, &json!(list).to_string())
    };
    let mut list = *deck().cards();
    let by_number = dealt(&list, "number");
    list.reverse();
    assert_eq!(dealt(&list, "auto"), by_number);
    assert_ne!(dealt(&list, "listed")["player_deck"], by_number["player_deck"]);
    // The game breaks ties by name, whatever the file does.
    list.sort_by_key(|&card| CARDS.card(card).unwrap().kind);
    assert_eq!(dealt(&list, "auto"), dealt(deck().cards(), "type"));
    assert_ne!(dealt(&list, "auto")["player_deck"], dealt(&list, "listed")["player_deck"]);
    let by_name = dealt(deck().sorted(Sort::Name, &CARDS).cards(), "auto");
    assert!(by_name["warnings"][0].as_str().unwrap().ends_with("give --order name"));
    list[..2].fill(CardId::new(17).unwrap());
    assert!(dealt(&list, "number")["warnings"][0].as_str().unwrap().contains("Right Leg"));
}

#[test]
fn find_discovers_the_deck_screens_sort() {
    let deal = on_demo("deal --calls-since-boot 77 --order defense");
    let opening: Vec<_> =
        deal["player_deck"].as_array().unwrap().iter().map(Value::to_string).collect();
    let found = &on_demo(&format!("deal --budget 200 --find {}", opening.join(",")))["matches"];
    assert_eq!(
        (&found[0]["calls_since_boot"], &found[0]["order"], &found[1]),
        (&json!(77), &json!("defense"), &Value::Null)
    );
}

#[test]
fn a_board_that_apply_gives_can_be_given_back() {
    let text = r#"{"player": {"hand": ["Zanki"]}, "moves": [{"action": "Play", "hand": [0], "zone": 2, "star": "JUPITER"}]}"#;
    let board = answer(&["apply", "-", "--json"], text);
    let again = json!({"player": board["player"], "ai": board["ai"], "moves": []}).to_string();
    assert_eq!(answer(&["apply", "-", "--json"], &again)["player"], board["player"]);
    let refusal =
        |from, to| run(&["apply", "-"], &text.replace(from, to)).1.unwrap_err().to_string();
    assert!(
        refusal("\"star\": \"JUPITER\"", "\"target\": 0")
            .contains("moves[0].target: this action takes no such key")
    );
    assert!(refusal("\"zone\": 2", "\"zone\": 5").contains("moves[0].zone"));
    assert!(
        refusal(
            "\"hand\": [\"Zanki\"]}",
            "\"hand\": [93]}, \"ai\": {\"spells\": [{\"face_down\": true}]}"
        )
        .contains("ai.spells[0]: this question needs")
    );
}

#[test]
fn the_mode_gives_the_terrain_unless_something_else_does() {
    let terrain = |options: &[&str], keys: &str| {
        let text = run(
            &[&["best", "-"], options].concat(),
            &format!(r#"{{"opponent": "High Mage Atenza"{keys}}}"#),
        )
        .0;
        text.lines().next().unwrap().replace("Terrain: ", "")
    };
    let given = r#", "terrain": "umi""#;
    let found = [
        terrain(&[], ""),
        terrain(&["--mode", "free"], ""),
        terrain(&[], given),
        terrain(&["--terrain", "yami"], given),
    ];
    assert_eq!(found, ["Mountain", "Normal", "Umi", "Yami"]);
}

#[test]
fn the_api_gives_the_binarys_answer() {
    let position = Position::from_json(JONO, &GameData::new(CARDS.clone())).unwrap();
    let mut request = api::OddsRequest::default();
    request.explain = true;
    let odds = api::odds(&position, &request);
    assert_eq!(json!(odds), answer(&["odds", "-", "--json", "--explain"], JONO));
    assert_eq!(odds.to_string(), run(&["odds", "-", "--explain"], JONO).0);

    let tables = std::fs::read_dir(format!("{EXAMPLES}/demo-mod")).unwrap().map(Result::unwrap);
    let bytes =
        tables.map(|file| (file.file_name(), Cursor::new(std::fs::read(file.path()).unwrap())));
    let data = GameData::from_files(bytes).unwrap();
    let list = std::fs::read_to_string(format!("{EXAMPLES}/deck.txt")).unwrap();
    let request = serde_json::from_str(r#"{"opponent": "7", "games": 30}"#).unwrap();
    let duels = api::duel(&data, &Deck::from_text(&list, &data.cards).unwrap(), &request, &mut ());
    let printed = serde_json::to_string(&duels.unwrap()).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), on_demo("duel --games 30"));
}

#[test]
fn game_data_survives_serde() {
    let data = GameData::load(format!("{EXAMPLES}/demo-mod")).unwrap();
    assert_eq!(serde_json::from_value::<GameData>(json!(data)).unwrap(), data);
}

#[test]
fn a_history_in_which_the_ai_brings_the_terrain_began_without_it() {
    let cards = format!("{EXAMPLES}/demo-mod");
    let turn = json!({"ai": {"monsters": ["Storm Drake"]}, "action": "activate", "played": ["High Peaks"]});
    let predict = |history| {
        let board = json!({"opponent": 7, "terrain": "mountain", "history": history}).to_string();
        run(&["predict", "-", "--cards", &cards, "--games", "10"], &board)
            .1
            .map_err(|error| error.to_string())
    };
    assert_eq!(predict(json!([turn])), Ok(()));
    assert!(
        predict(json!([turn, turn]))
            .unwrap_err()
            .contains("history[1]: no deal was found in which it plays High Peaks")
    );
}
