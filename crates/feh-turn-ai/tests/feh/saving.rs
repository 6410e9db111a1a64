//! Saved boards, which every later release has to open.

use feh_turn_ai::skill::*;
use serde::de::value::{Error, StrDeserializer};
use serde_json::Value;

use crate::random::Dice;
use crate::reading::read_fixture;
use crate::stage::*;

/// The boards that `turn --out` has written, oldest first. None may ever change: for new words,
/// add a board.
const SAVED: [&str; 2] = ["examples/saved-0.1.json", "examples/saved-0.2.json"];

#[test]
fn a_saved_board_reads_back_whole() {
    for seed in 0..100 {
        let mut setup = Dice::new(seed).setup([6, 8], [4, 6]);
        // Under other names the skills have to be written out.
        let skills = setup.units.iter_mut().flat_map(|unit| &mut unit.skills);
        skills.step_by(2).for_each(|skill| skill.name.push('*'));
        let battle = Battle::new(setup).unwrap();
        let mut board = battle.board().enemy_phase(&mut ()).board();
        board.end_phase();
        assert_eq!(
            Battle::from_json(&board.to_json()).unwrap().board().to_setup(),
            board.to_setup()
        );
    }
}

#[test]
fn the_board_of_the_first_release_opens_and_plays_on() {
    let battle = Battle::from_json(&read_fixture(SAVED[0])).unwrap();
    let mut board = battle.board();
    assert_eq!((board.turn(), board.phase()), (2, Team::Player));
    assert_eq!(battle.unmodelled(), ["Ambush", "weather"]);
    // 30 Atk and 7 from Ambush against 20 Def; the counter meets a Def that Hex has lowered by 3.
    assert_eq!(hits_on(&board), [17, -13]);
    play(&mut board, "p1 0,0 attack e1");
    assert!(unit(&board, "e1").status().contains(Status::Gravity));
    assert_eq!(actions(&board), ["e3 2,0 attack p1", "e1 1,0 attack p1", "e2 5,2"]);
}

/// Whether `new` has all that `old` has. Later releases may write more keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => old.iter().all(|(key, it)| keeps(&new[key], it)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn nothing_of_a_saved_board_is_lost_in_reading() {
    for text in SAVED.map(read_fixture) {
        let again = Battle::from_json(&text).unwrap().board().to_json();
        let [new, old] = [&again, &text].map(|text| serde_json::from_str(text).unwrap());
        assert!(keeps(&new, &old), "{again}");
    }
}

/// The words of an enum, as serde lists them when it meets an unknown one.
fn words<T: serde::de::DeserializeOwned>() -> Vec<String> {
    let error = T::deserialize(StrDeserializer::<Error>::new("?")).err().unwrap().to_string();
    error.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[test]
fn the_saved_boards_use_every_word() {
    macro_rules! words_of {
        ($($enum:ty),+) => { [$(words::<$enum>()),+].concat() };
    }
    let mut words = words_of!(
        Area,
        Assist,
        AssistFamily,
        Blast,
        Canto,
        Change,
        CombatEffect,
        Condition,
        Effect,
        Hits,
        Measure,
        MoveType,
        Perk,
        Pick,
        Rider,
        Shift,
        Special,
        Stat,
        Status,
        Targets,
        WeaponType
    );
    assert!(words.len() > 200);
    let text = SAVED.map(read_fixture).concat();
    words.retain(|word| !text.contains(&format!("\"{word}\"")));
    // These two are only read.
    assert_eq!(words, ["colorless_bow", "colorless_dagger"]);
}

#[test]
fn a_board_that_is_saved_within_a_phase_keeps_who_has_acted() {
    let units = [player(0, 0, Sword), player(0, 1, Sword).skill("Dance"), enemy(1, 0, Sword)];
    let battle = players_turn(OPEN, units);
    let mut board = battle.board();
    play(&mut board, "p1 0,0 attack e1");
    let saved = Battle::from_json(&board.to_json()).unwrap();
    assert_eq!(saved.board().legal_actions(), board.legal_actions());
    play(&mut saved.board(), "p2 0,1 assist p1");
}

#[test]
fn a_battle_and_its_actions_go_through_serde() {
    let battle = Battle::from_json(&read_fixture("examples/dancer.json")).unwrap();
    let again: Battle = serde_json::from_str(&serde_json::to_string(&battle).unwrap()).unwrap();
    let actions = battle.board().enemy_phase(&mut ()).actions().to_vec();
    let text = serde_json::to_string(again.board().enemy_phase(&mut ()).actions()).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Action>>(&text).unwrap(), actions);
    assert!(serde_json::from_str::<UnitId>("48").is_err());
    assert!(serde_json::from_str::<Tile>("[8, 0]").is_err());
}
