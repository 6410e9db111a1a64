//! The command line.

use serde_json::{Value, json};
use tiebreak_core::support::cli::{Console, Failure};

use crate::readers::CARDS_JSON;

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
