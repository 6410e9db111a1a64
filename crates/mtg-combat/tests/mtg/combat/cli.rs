//! The verbs `block`, `attack` and `count`.

use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure};

const WURM: &str = r#"{"attacker": {"creatures": ["6/4", {"card": "1/1 flying", "count": 2}]},
                       "defender": {"life": 5, "creatures": ["2/2", "2/2", "0/7"]}}"#;

fn run(command: &str, input: &str) -> (String, Result<(), Failure>) {
    let mut output = Vec::new();
    let args = format!("mtg-combat {command}").split(' ').map(Into::into).collect();
    let result = mtg_combat::cli::run(args, &mut Console::captured(input.as_bytes(), &mut output));
    (String::from_utf8(output).unwrap(), result)
}

fn answer(command: &str, input: &str) -> Value {
    serde_json::from_str(&run(command, input).0).unwrap()
}

#[test]
fn a_block_in_json() {
    let answer = answer("block - --json", WURM);
    assert_eq!(
        (&answer["score"], &answer["exact"], &answer["lethal"]),
        (&json!(0), &json!(true), &json!(false))
    );
    assert_eq!(answer["blocks"], json!([{"attacker": 0, "blockers": [0, 1]}]));
    let outcome = json!({"dead_attackers": [0], "dead_blockers": [0, 1], "attacker_life": 20, "defender_life": 3, "defender_poison": 0});
    assert_eq!(answer["outcome"], outcome);
}

#[test]
fn every_method_finds_the_attack() {
    for method in
        ["exact", "enumerate", "Enumerate --eliminate illegal_pairs --order power", "chunks"]
    {
        let answer = answer(&format!("attack - --json --method {method}"), WURM);
        assert_eq!(
            (&answer["attackers"], &answer["exact"]),
            (&json!([1, 2]), &json!(true)),
            "{method}"
        );
    }
}

#[test]
fn a_short_budget_is_admitted() {
    assert_eq!(answer("block - --json --budget 0", WURM)["exact"], false);
    assert_eq!(answer("count - --json --budget 5 --eliminate all", WURM)["exact"], false);
    assert!(
        run("count - --list combats --budget 5", WURM).0.contains("warning: the list is cut short")
    );
}

#[test]
fn counts_and_lists() {
    assert_eq!(
        answer("count - --json", WURM),
        json!({"attacks": 7, "blocker_lists": 15, "combats": 105})
    );
    assert_eq!(run("count - --list blocker-lists --json", WURM).0.lines().count(), 15);
}

#[test]
fn bad_input_and_bad_usage_have_their_statuses() {
    let (output, result) = run("block - --json", r#"{"attacker": {}, "defender": {"life": 0}}"#);
    let failure = result.unwrap_err();
    assert_eq!((output.as_str(), failure.status()), ("", 1));
    assert!(failure.to_string().starts_with("standard input: defender.life: expected"));
    assert_eq!(run("block - --eliminate all", WURM).1.unwrap_err().status(), 2);
}

#[test]
fn the_api_gives_the_binarys_answer() {
    use mtg_combat::{Board, Budget, Solver, api};
    let board = Board::from_json(WURM).unwrap().into();
    let budget = &mut Budget::new(Solver::DEFAULT_BUDGET);
    let answer = api::attack(&board, &Default::default(), budget).unwrap();
    assert_eq!(serde_json::to_string(&answer).unwrap() + "\n", run("attack - --json", WURM).0);
    assert_eq!(answer.to_string(), run("attack -", WURM).0);
}

#[test]
fn a_board_in_words() {
    assert_eq!(
        answer("block 6/4 1/1,flying 1/1,flying VS 2/2 2/2 0/7 --life 5 --json", ""),
        answer("block - --json", WURM)
    );
    assert!(run("block 6/4 2/2", "").1.unwrap_err().to_string().contains("`vs`"));
    assert_eq!(run("block - --life 3", WURM).1.unwrap_err().status(), 2);
}
