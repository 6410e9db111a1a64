//! The commands.

use evo_discard_ai::{Budget, CardFile, Position, api};
use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure};

const CASES: &str = include_str!("../../../../fixtures/evo-discard-ai/reference/cases.jsonl");
const POSITION: &str = include_str!("../../../../fixtures/evo-discard-ai/examples/build.json");
const STARTER: &str = include_str!("../../../../fixtures/evo-discard-ai/examples/starter.csv");

fn run(command: &str, input: &str) -> (String, Result<(), Failure>) {
    let args = ["evo-discard-ai"].into_iter().chain(command.split(' ')).map(Into::into).collect();
    let mut output = Vec::new();
    let result =
        evo_discard_ai::cli::run(args, &mut Console::captured(input.as_bytes(), &mut output));
    (String::from_utf8(output).unwrap(), result)
}

fn answer(command: &str, input: &str) -> Value {
    let (output, result) = run(&format!("{command} --json"), input);
    result.unwrap();
    serde_json::from_str(&output).unwrap()
}

#[test]
fn the_reference_cases_hold() {
    assert_eq!(CASES.lines().count(), 41);
    for line in CASES.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let answer = answer("decide -", &case["input"].to_string());
        for (key, expected) in case["expect"].as_object().unwrap() {
            let holds = match expected.as_object() {
                Some(flags) => flags.iter().all(|(flag, value)| answer[key][flag] == *value),
                None => answer.get(key) == Some(expected),
            };
            assert!(holds, "{}: {key} in {answer}", case["name"]);
        }
    }
}

#[test]
fn an_answer_has_exactly_its_keys() {
    let mut found = answer("decide -", POSITION);
    assert!(
        found["reason"].take().as_str().unwrap().starts_with("Play Adept + Red Mage on square 4")
    );
    let flags = json!({"mage": false, "emergency": false, "front_max": false, "back_max": false, "merlin": false, "build": true});
    let expected = json!({
        "action": "play", "slots": [4, 1], "square": 4, "row": "back", "routine": "build",
        "flags": flags, "squares": ["maxed", "empty", "empty", "empty"], "assassin": null,
        "value_order": [2, 4, 1], "reason": null,
    });
    assert_eq!(found, expected);
    assert_eq!(answer("decide - --player Tuned", POSITION)["slots"], json!([4, 1]));
}

#[test]
fn a_bad_line_does_not_stop_the_others() {
    let (output, result) = run("decide - --lines", "{}\n{\"cards\": []}\n");
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines[0]["error"], "the key `cards` is missing");
    assert_eq!(lines[1]["action"], "spacebar");
    assert_eq!(result.unwrap_err().status(), 1);
}

#[test]
fn batches_are_the_same_on_any_threads_and_when_split() {
    let batch = |options: &str| answer(&format!("simulate current random --seed 9 {options}"), "");
    let whole = batch("--games 101 --threads 1");
    assert_eq!(batch("--games 101 --threads 2"), whole);
    assert_eq!(batch("--games 101 --threads 7"), whole);
    let parts = [batch("--games 33"), batch("--games 68 --first-game 33")];
    for key in ["games", "wins", "losses", "draws", "turns"] {
        assert_eq!(whole[key], parts.iter().map(|part| part[key].as_u64().unwrap()).sum::<u64>());
    }
}

#[test]
fn a_sweep_is_one_batch_for_each_value() {
    let mut sweep = answer("simulate spec current --games 20 --sweep Income=1..2,5", "");
    assert_eq!(sweep["rows"].as_array().unwrap().len(), 3);
    let last = sweep["rows"][2].as_object_mut().unwrap();
    assert_eq!(last.remove("value"), Some(json!(5)));
    assert_eq!(sweep["rows"][2], answer("simulate spec current --games 20 --set income=5", ""));
}

#[test]
fn every_parameter_changes_the_games() {
    let batch = |more: &str| answer(&format!("simulate spec greedy --games 60{more}"), "");
    let usual = batch("");
    let settings = "hand_slots=4 row_squares=3 life=99 spawn_points=30 income=2 spawn_cap=9 cards_per_turn=2 copies=1 \
        turn_limit=9 min_damage=4 evolve_bonus.life=0 evolve_bonus_attack=0 evolve_bonus.defense=0 \
        emergency_life=300 emergency_attack=1 assassin_attack=9 jam_needs_full_hand=false \
        latest_draw_only=true play-lone-cards=yes";
    for setting in settings.split(' ') {
        assert_ne!(batch(&format!(" --set {setting}")), usual, "{setting}");
    }
}

#[test]
fn cards_and_their_rules_come_from_a_file() {
    let command = "simulate spec current --games 20";
    assert_eq!(answer(&format!("{command} --cards -"), STARTER), answer(command, ""));
    let file = json!({"cards": answer("check", "")["cards"], "rules": {"min_damage": 4}});
    let expected = answer(&format!("{command} --set min_damage=4"), "");
    assert_eq!(answer(&format!("{command} --cards -"), &file.to_string()), expected);
}

#[test]
fn watch_shows_the_game_that_simulate_counts() {
    for index in 0..4 {
        let game = format!("current random --seed 2 --first-game {index}");
        let (watched, counted) = (
            answer(&format!("watch {game}"), ""),
            answer(&format!("simulate {game} --games 1"), ""),
        );
        assert_eq!(watched["winner"] == "A", counted["wins"] == 1);
        assert_eq!(watched["turns"].as_array().unwrap().last().unwrap()["turn"], counted["turns"]);
    }
}

#[test]
fn check_reports_where_names_set_flags() {
    let expected = json!([{"card": "Red Mage", "flag": "rear_only"}]);
    assert_eq!(answer("check -", POSITION)["named_flags"], expected);
}

#[test]
fn bad_usage_and_bad_input_say_what_is_wrong() {
    for (command, status, message) in [
        ("simulate spek current", 2, "did you mean `spec`"),
        ("simulate spec current --set incom=1", 2, "did you mean `income`"),
        ("simulate spec current --set income=-1", 2, "income takes a whole number"),
        ("simulate spec current --set copies=101", 2, "copies: expected a number from 1 to 100"),
        ("simulate spec current --sweep income=6..1", 2, "runs backwards"),
        ("simulate spec current --sweep income=0..4294967295", 2, "at most 1000 values"),
        ("watch spec current --cards -", 1, "standard input: it has no cards"),
        ("decide -", 1, "expected an object, found a list"),
    ] {
        let failure = run(command, "[]").1.unwrap_err();
        assert_eq!(failure.status(), status, "{command}");
        assert!(failure.to_string().contains(message), "{failure}");
    }
}

#[test]
fn names_cannot_steer_the_terminal() {
    let position = POSITION.replace("Adept", "Ad\\u001b[2Jept").replace("Troll", "Tr\\u001boll");
    for command in [
        "decide - --explain",
        "check -",
        "simulate spec greedy --cards - --games 9 --per-card",
        "watch spec greedy --cards - --explain",
    ] {
        let (output, result) = run(command, &position);
        assert!(result.is_ok() && !output.contains('\u{1b}'), "{output}");
    }
}

#[test]
fn the_binary_ends_with_the_status_of_its_failure() {
    let status = |args: &[&str]| {
        let binary = env!("CARGO_BIN_EXE_evo-discard-ai");
        std::process::Command::new(binary).args(args).output().unwrap().status.code()
    };
    assert_eq!(
        [status(&["check"]), status(&["decide", "-"]), status(&["dance"])],
        [0, 1, 2].map(Some)
    );
}

#[test]
fn the_api_answers_as_the_binary_does() {
    let line = |command: &str, input| run(&format!("{command} --json"), input).0.trim().to_owned();
    let position = Position::from_json(POSITION).unwrap();
    let decided = api::decide(&position, &Default::default(), &mut Budget::new(0));
    assert_eq!(serde_json::to_string(&decided).unwrap(), line("decide -", POSITION));
    let request = json!({"a": "spec", "b": "greedy", "games": 9, "set": ["income=5"]});
    let request = serde_json::from_value(request).unwrap();
    let simulated = api::simulate(&CardFile::default(), &request, &mut ()).unwrap();
    let command = "simulate spec greedy --games 9 --set income=5";
    assert_eq!(serde_json::to_string(&simulated).unwrap(), line(command, ""));
}

#[test]
fn a_stopped_sweep_covers_the_same_games_in_every_row() {
    let (sweep, mut stop) = ("income=1..3".parse().unwrap(), |played| u64::from(played < 4));
    let answer = api::sweep(&CardFile::default(), &Default::default(), &sweep, &mut stop).unwrap();
    assert!(answer.rows.iter().all(|row| row.games == 4));
    assert!(answer.to_string().contains(": 4 games"));
}

#[test]
fn a_position_comes_back_through_serde() {
    let position = Position::from_json(POSITION).unwrap();
    let saved = serde_json::to_string(&position).unwrap();
    assert_eq!(serde_json::from_str::<Position>(&saved).unwrap(), position);
    assert!(serde_json::from_str::<Position>(&saved.replace("240", "0")).is_err());
}

#[test]
fn a_position_takes_its_cards_from_a_sheet() {
    let sheet =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/evo-discard-ai/examples/starter.csv");
    let command = format!("decide - --cards {sheet}");
    let position = r#"{"hand": ["Dire Wolf", null, null, null, null, "wolf"], "spawn_points": 12, "rules": {"hand_slots": 6}}"#;
    assert_eq!(answer(&command, position)["slots"], json!([6, 1]));
    assert!(run(&command, POSITION).1.unwrap_err().to_string().contains("cards: they differ"));
}

#[test]
fn a_budget_of_nothing_makes_search_play_as_tuned() {
    let batch =
        |player: &str| answer(&format!("simulate {player} greedy --games 6 --budget 0"), "");
    assert_eq!(batch("search"), batch("tuned"));
}

#[test]
fn a_plot_is_written_but_never_over_the_cards() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cards.csv");
    std::fs::write(&path, STARTER).unwrap();
    let command = format!("simulate spec greedy --games 4 --svg {}", path.display());
    assert_eq!(
        run(&format!("{command} --cards {}", path.display()), "").1.unwrap_err().status(),
        1
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), STARTER);
    for (options, heading) in
        [("", "draws the card first"), (" --sweep life=9,20", "changes with life")]
    {
        run(&format!("{command}{options}"), "").1.unwrap();
        assert!(std::fs::read_to_string(&path).unwrap().contains(heading));
    }
}
