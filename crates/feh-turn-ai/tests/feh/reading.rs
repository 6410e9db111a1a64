//! Board files: skills of their own, and bad input.

use serde_json::{Value, json};

use crate::random::Dice;
use crate::stage::*;

pub fn fixture(path: &str) -> String {
    format!("{}/../../fixtures/feh-turn-ai/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn read_fixture(path: &str) -> String {
    std::fs::read_to_string(fixture(path)).unwrap()
}

/// The text with a few bytes overwritten, dropped or repeated.
pub fn damaged(text: &str, dice: &mut Dice) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..dice.between(1, 3) {
        let at = dice.between(0, bytes.len() as i32 - 1) as usize;
        match dice.between(0, 3) {
            0 => _ = bytes.remove(at),
            1 => bytes.insert(at, bytes[at]),
            _ if bytes[at].is_ascii_digit() => bytes[at] = dice.pick(b"0123456789-"),
            _ => bytes[at] = dice.pick(b"09-.,:[]{}\"#F e"),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn board(change: impl FnOnce(&mut Value)) -> Result<Battle, String> {
    let unit = |team, x| json!({"team": team, "pos": [x, 0], "weapon": "sword", "hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20});
    let mut board = json!({"map": ["...", ".#F"], "units": [unit("enemy", 0), unit("player", 1)]});
    change(&mut board);
    Battle::from_json(&board.to_string()).map_err(|error| error.to_string())
}

#[test]
fn bad_boards_are_refused_with_the_place_and_the_reason() {
    let of_board = [
        ("map", json!(["...", ".."]), "map[1]: 2 tiles, but the first row has 3"),
        ("map", json!(["........."]), "map: 9 wide and 1 high"),
        ("map", json!(vec!["..."; 11]), "map: 3 wide and 11 high"),
        ("map", json!([]), "map: 0 wide"),
        ("map", json!(["..x"]), "map[0]: unknown tile 'x'"),
        ("turn", json!(0), "turn: expected a number from 1 to 99, found 0"),
        (
            "skills",
            json!(vec![json!({"name": "", "effects": []}); 1001]),
            "skills: expected a length from 0 to 1000",
        ),
        (
            "skills",
            json!([{"name": "A b", "effects": []}, {"name": "ab", "effects": []}]),
            "skills[1].name: `ab` is defined twice",
        ),
        (
            "skills",
            json!([{"name": "A", "effects": vec![json!({"then": "pass"}); 257]}]),
            "skills[0]: `A` takes the unit past",
        ),
        ("maps", json!(0), "unknown key `maps`; did you mean `map`?"),
    ];
    for (key, value, message) in of_board {
        let error = board(|board| board[key] = value).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    let of_unit = [
        ("pos", json!([0, 0]), "pos: e1 already stands on [0, 0]"),
        ("pos", json!([1, 1]), "pos: infantry cannot stand on the `#` at [1, 1]"),
        ("pos", json!([3, 0]), "pos: [3, 0] is off the map"),
        ("id", json!("e1"), "id: two units are called `e1`"),
        ("hp", json!(0), "hp: expected a number from 1 to 999, found 0"),
        ("max_hp", json!(39), "hp: expected a number from 1 to 39, found 40"),
        ("atk", json!(1000), "atk: expected a number from 0 to 999, found 1000"),
        ("debuffs", json!({"def": 7}), "debuffs.def: expected a number from -99 to 0, found 7"),
        (
            "skills",
            json!(["Vantge 3"]),
            "skills[0]: unknown skill `Vantge 3`; did you mean `Vantage 3`",
        ),
        ("skills", json!(["Luna"]), "skills[0]: `Luna` belongs under `special`"),
        ("assist", json!("Lunge"), "assist: `Lunge` belongs under `skills`"),
        ("hero", json!("Lyn"), "hero: this key needs the game's data"),
    ];
    for (key, value, message) in of_unit {
        let error = board(|board| board["units"][1][key] = value).unwrap_err();
        assert!(error.starts_with(&format!("units[1].{message}")), "{error}");
    }
}

#[test]
fn a_board_can_define_skills() {
    let battle = board(|board| {
        let effect = json!({"when": ["initiates", {"other": {"hp_at_least": 100}}], "then": {"in_combat": {"boost": {"atk": 7}}}});
        board["skills"] = json!([{"name": "Ambush", "effects": [effect], "unmodelled": true}]);
        board["units"][0]["skills"] = json!(["ambush"]);
        board["units"][1]["weapon"] = json!("Colorless Bow");
    });
    let battle = battle.unwrap();
    assert_eq!(hits_on(&battle.board()), [17]);
    assert_eq!(battle.unmodelled(), ["Ambush"]);
}

#[test]
fn damaged_boards_are_refused_or_played_without_a_panic() {
    let (text, mut dice) = (read_fixture("examples/dancer.json"), Dice::new(0));
    let read = (0..1500).filter_map(|_| Battle::from_json(&damaged(&text, &mut dice)).ok());
    assert!(
        read.map(|battle| battle.board().enemy_phase(&mut ()).actions().len()).sum::<usize>() > 100
    );
}

#[test]
fn a_board_may_be_typed_before_its_start_of_turn_skills() {
    let atk = |is_before: bool| {
        let battle = board(|board| {
            board["start_of_turn"] = json!(is_before);
            board["units"][1]["team"] = json!("enemy");
            board["units"][1]["skills"] = json!(["Hone Atk 3"]);
        });
        unit(&battle.unwrap().board(), "e1").stats().atk
    };
    assert_eq!([atk(false), atk(true)], [30, 34]);
}
