//! The command line.

use feh_turn_ai::{Battle, Budget, GameData, GameMap, api};
use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure};

use crate::game_data::sample_data;
use crate::random::Dice;
use crate::reading::{damaged, fixture, read_fixture};

pub fn run(args: &[&str], input: &str) -> Result<String, Failure> {
    let args = ["feh-turn-ai"].iter().chain(args).map(Into::into).collect();
    let mut output = Vec::new();
    feh_turn_ai::cli::run(args, &mut Console::captured(input.as_bytes(), &mut output))?;
    Ok(String::from_utf8(output).unwrap())
}

pub fn answer(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&run(&[args, &["--json"]].concat(), input).unwrap()).unwrap()
}

#[test]
fn the_reference_cases_pass() {
    let cases = read_fixture("reference/cases.jsonl");
    let cases: Vec<Value> = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let inputs: String = cases.iter().map(|case| format!("{}\n", case["input"])).collect();
    let answers = run(&["turn", "-", "--lines"], &inputs).unwrap();
    assert_eq!(answers.lines().count(), cases.len());
    for (case, answer) in cases.iter().zip(answers.lines()) {
        let answer: Value = serde_json::from_str(answer).unwrap();
        for (key, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&answer[key], expected, "{}", case["name"]);
        }
    }
}

#[test]
fn each_action_carries_its_reasons() {
    let answer = answer(&["turn", &fixture("examples/dancer.json"), "--explain"], "");
    let first = answer["actions"][0]["explanation"].as_array().unwrap();
    assert!(
        first.iter().any(|reason| reason["rule"] == "VI.D.4" && reason["runner_up"].is_string())
    );
    assert_eq!(answer["explanation"][0], first[0]);
}

#[test]
fn names_stay_text_in_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("turn.svg");
    let board = read_fixture("examples/dancer.json").replacen(
        "\"team\"",
        r#""id": "<b>&\u001b", "team""#,
        1,
    );
    let text = run(&["turn", "-", "--svg", path.to_str().unwrap()], &board).unwrap();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    assert!(!text.contains('\u{1b}') && !svg.contains('\u{1b}'));
}

#[test]
fn a_saved_board_goes_on_with_the_next_turn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("next.json");
    let (board, next) = (fixture("examples/puzzle.json"), path.to_str().unwrap());
    let moves = read_fixture("examples/moves.json");
    let first = answer(&["turn", &board, "--moves", "-", "--out", next], &moves);
    assert_eq!(first["player"].as_array().unwrap().len(), 2);
    let saved: Value = serde_json::from_str(&std::fs::read_to_string(next).unwrap()).unwrap();
    assert_eq!((&saved["turn"], &saved["phase"]), (&json!(2), &json!("player")));
    assert_eq!(saved["units"][0]["hp"], first["units"][0]["hp"]);
    assert_eq!(answer(&["turn", next, "--moves", "-"], "[]")["player"], json!([]));
}

#[test]
fn illegal_and_damaged_moves_are_refused() {
    let try_moves =
        |moves: &str| run(&["turn", &fixture("examples/puzzle.json"), "--moves", "-"], moves);
    let error = try_moves(r#"[{"unit": "p1", "action": "move", "to": [0, 0]}]"#).unwrap_err();
    assert_eq!(error.to_string(), "standard input: [0]: p1: the unit cannot reach that tile");
    let error = try_moves(r#"{"player": [{"unit": "p1"}]}"#).unwrap_err();
    assert_eq!(error.to_string(), "standard input: player[0]: the key `action` is missing");
    let (moves, mut dice) = (read_fixture("examples/moves.json"), Dice::new(1));
    let refused = (0..300).filter(|_| try_moves(&damaged(&moves, &mut dice)).is_err()).count();
    assert!((1..300).contains(&refused));
}

#[test]
fn a_solution_is_the_same_on_any_number_of_threads_and_can_be_played_turn_by_turn() {
    let puzzle = fixture("examples/puzzle.json");
    let solutions =
        ["1", "2", "7"].map(|threads| answer(&["solve", &puzzle, "--threads", threads], ""));
    assert!(solutions.iter().all(|it| *it == solutions[0]));
    assert_eq!((&solutions[0]["solved"], &solutions[0]["unmodelled"]), (&json!(true), &json!([])));

    let folder = tempfile::tempdir().unwrap();
    let mut board = puzzle;
    for (number, turn) in solutions[0]["turns"].as_array().unwrap().iter().enumerate() {
        let next = folder.path().join(format!("{number}.json")).to_str().unwrap().to_owned();
        let played = answer(&["turn", &board, "--moves", "-", "--out", &next], &turn.to_string());
        assert_eq!((&played["actions"], &played["units"]), (&turn["enemy"], &turn["units"]));
        board = next;
    }
}

#[test]
fn a_file_that_cannot_be_written_is_the_one_that_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/turn.svg");
    let (board, path) = (fixture("examples/dancer.json"), path.to_str().unwrap());
    for (verb, option) in [("turn", "--out"), ("turn", "--svg"), ("threat", "--svg")] {
        let error = run(&[verb, &board, option, path], "").unwrap_err().to_string();
        assert!(error.starts_with(path), "{error}");
    }
}

#[test]
fn each_slot_order_costs_one_unit_of_the_budget() {
    let board = fixture("examples/dancer.json");
    let orders = |units| run(&["turn", &board, "--any-slot-order", "--budget", units], "");
    assert!(orders("120").unwrap().contains("over 120 slot orders"));
    assert!(orders("119").unwrap_err().to_string().contains("budget ran out"));
    assert_eq!(run(&["turn", &board, "--budget", "9"], "").unwrap_err().status(), 2);
}

#[test]
fn solved_is_false_only_after_a_complete_search() {
    let solved = |option, value| {
        answer(&["solve", &fixture("examples/puzzle.json"), option, value], "")["solved"].clone()
    };
    assert_eq!(solved("--turns", "1"), json!(false));
    assert_eq!(solved("--budget", "10"), Value::Null);
}

#[test]
fn the_games_data_serves_every_verb() {
    let folder = sample_data();
    let data = ["--data", &folder];
    let with_data = |args: &[&str], input| answer(&[args, &data].concat(), input);
    let maps = with_data(&["maps", "briga"], "");
    let map = maps["maps"][0]["file"].as_str().unwrap();
    assert_eq!(maps["maps"][0]["enemies"], json!(["Brigand"]));
    assert_eq!(with_data(&["skills"], "")["skills"], json!({"modelled": 4, "total": 6}));
    let survived =
        with_data(&["solve", map, "--survive", "--team", "-"], r#"[{"hero": "Ada: Queen"}]"#);
    assert_eq!((&survived["solved"], &survived["unmodelled"]), (&json!(true), &json!(["Oddity"])));
    for verb in [&["turn", map][..], &["threat", map], &["forecast", map, "Ada", "e1"]] {
        assert_eq!(with_data(verb, "")["unmodelled"], json!(["Oddity"]));
        assert!(run(&[verb, &data].concat(), "").unwrap().contains("may differ: Oddity"));
    }
    assert!(run(&["turn", map], "").unwrap_err().to_string().contains("--data"));
}

#[test]
fn the_api_answers_as_the_binary_does() {
    #[track_caller]
    fn same(args: &[&str], answer: &(impl serde::Serialize + std::fmt::Display)) {
        let json = serde_json::to_string(answer).unwrap();
        assert_eq!(run(&[args, &["--json"]].concat(), "").unwrap().trim_end(), json);
        assert_eq!(run(args, "").unwrap(), answer.to_string());
    }
    let (file, folder) = (fixture("examples/puzzle.json"), sample_data());
    let battle = &Battle::from_json(&read_fixture("examples/puzzle.json")).unwrap();
    let budget = &mut Budget::unlimited();
    same(&["turn", &file], &api::turn(battle, &Default::default(), budget).unwrap());
    same(&["threat", &file], &api::threat(battle, &Default::default()));
    same(&["solve", &file], &api::solve(battle, &Default::default(), budget).unwrap());
    let request = api::ForecastRequest::new("p1", "e1");
    same(&["forecast", &file, "p1", "e1"], &api::forecast(battle, &request).unwrap());

    let open = |path: &std::path::Path| {
        (path.to_str().unwrap().to_owned(), std::fs::File::open(path).unwrap())
    };
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let data = GameData::from_files(files.filter(|it| it.is_file()).map(|it| open(&it))).unwrap();
    let maps = ["P0001", "T0001"]
        .map(|id| open(&std::path::Path::new(&folder).join("maps").join(format!("{id}.json"))));
    let maps = maps.map(|(name, file)| GameMap::from_reader(&name, file).unwrap());
    same(&["maps", "--data", &folder], &api::maps(&data, &maps, &Default::default()).unwrap());
    same(&["skills", "--data", &folder], &api::skills(&data, &maps, &Default::default()).unwrap());
}

#[test]
fn no_output_replaces_an_input_or_the_other_output() {
    let folder = tempfile::tempdir().unwrap();
    let [board, other] =
        ["board.json", "other"].map(|it| folder.path().join(it).to_str().unwrap().to_owned());
    let text = read_fixture("examples/dancer.json");
    std::fs::write(&board, &text).unwrap();
    for options in [&["--out", &board][..], &["--svg", &board], &["--out", &other, "--svg", &other]]
    {
        assert!(run(&[&["turn", &board], options].concat(), "").is_err());
    }
    assert_eq!(std::fs::read_to_string(board).unwrap(), text);
    assert!(!std::path::Path::new(&other).exists());
}

const CHASE: &str = r#"{"map": ["........"], "units": [
    {"team": "enemy", "pos": [4, 0], "move": "armor", "weapon": "axe", "hp": 40, "atk": 57, "spd": 30, "def": 25, "res": 25, "label": "Hector"},
    {"team": "player", "pos": [1, 0], "weapon": "axe", "hp": 40, "atk": 40, "spd": 30, "def": 20, "res": 25, "label": "Marth"},
    {"team": "player", "pos": [7, 0], "weapon": "axe", "hp": 40, "atk": 40, "spd": 30, "def": 34, "res": 25, "label": "Roy"}
]}"#;

#[test]
fn explanations_name_the_units_and_give_the_figures() {
    let text = run(&["turn", "-", "--explain"], CHASE).unwrap();
    let sentence = text.lines().find(|line| line.contains("Hector heads for Marth")).unwrap();
    assert!(["37", "Roy", "23", "(VIII.C.1)"].iter().all(|part| sentence.contains(part)), "{text}");
}

#[test]
fn the_picture_shades_what_the_enemy_can_attack_and_names_the_units() {
    let battle = Battle::from_json(CHASE).unwrap();
    let svg = api::turn(&battle, &Default::default(), &mut Budget::unlimited()).unwrap().svg();
    assert_eq!(svg.matches("M0 0h24").count(), 5);
    assert!(svg.contains(">Hector<") && svg.contains(">axe armor<"));
}

#[test]
fn nothing_is_called_impossible_while_something_is_unmodelled() {
    let board = CHASE.replacen('{', r#"{"unmodelled": ["weather"], "#, 1);
    let args = ["solve", "-", "--turns", "1"];
    assert_eq!(
        [CHASE, &board].map(|it| answer(&args, it)["solved"].clone()),
        [json!(false), Value::Null]
    );
    assert!(!run(&args, &board).unwrap().contains("No solution"));
}

#[test]
fn a_turn_needs_a_team_and_the_danger_area_does_not() {
    let (map, data) = (fixture("examples/data/maps/T0001.json"), sample_data());
    assert!(run(&["turn", &map, "--data", &data], "").unwrap_err().to_string().contains("--team"));
    assert!(run(&["threat", &map, "--data", &data], "").is_ok());
}
