//! Plays the scenes of `tiebreaks.txt`, in each of which one step of one list decides.

use serde_json::{Value, json};

use crate::stage::*;

const SCENES: &str = include_str!("tiebreaks.txt");

/// Each list, with the number of its steps. III.C is never spoken, and is the same code as VII.F.
/// The Canto lists of IV.O, VII.O, VIII.M and VIII.S are the same code as VI.F.
const LISTS: &str = "I.B:4 IV.F:6 IV.G:4 IV.I:6 IV.J:4 IV.K:4 IV.L:4 IV.M:4 V.C:8 VI.C:5 VI.D:7 \
                     VI.F:8 VII.F:6 VII.G:5 VII.I:6 VII.J:4 VII.K:5 VII.L:4 VII.M:4 VIII.C:2 \
                     VIII.D:2 VIII.F:7 VIII.G:8 VIII.J:6 VIII.K:4 VIII.O:4 VIII.P:5 VIII.Q:4 VIII.R:2";

/// Each reason with its board.
fn scenes() -> Vec<[&'static str; 2]> {
    let lines: Vec<_> =
        SCENES.lines().filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
    lines.as_chunks().0.to_vec()
}

fn unit_file(text: &str) -> Value {
    let mut words = text.split_whitespace();
    let team = if words.next() == Some("e") { "enemy" } else { "player" };
    let pos: Value = serde_json::from_str(&format!("[{}]", words.next().unwrap())).unwrap();
    let mut unit = json!({"team": team, "pos": pos, "weapon": "sword", "hp": 40, "max_hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20, "skills": []});
    words.for_each(|word| crate::abilities::edit(&mut unit, word));
    unit
}

fn battle_of(scene: &str) -> Battle {
    let (map, units) = scene.trim().split_once(" | ").unwrap();
    let units: Value = units.split(';').map(unit_file).collect();
    let board = json!({"map": map.split('/').collect::<Value>(), "units": units});
    Battle::from_json(&board.to_string()).unwrap()
}

#[test]
fn each_step_is_retold_in_other_words_than_its_label() {
    let mut request = api::TurnRequest::default();
    request.explain = true;
    for [_, board] in scenes() {
        let answer = api::turn(&battle_of(board), &request, &mut Budget::unlimited()).unwrap();
        let text = answer.to_string();
        for reason in answer.explanation.unwrap().reasons().iter().filter(|it| it.values.is_some())
        {
            assert!(!text.contains(&format!(": {} (", reason.text)), "{reason} in\n{text}");
        }
        assert!(!text.contains("only candidate"));
    }
}

#[test]
fn each_step_decides_its_scene() {
    for [reason, board] in scenes() {
        let mut why = Explanation::new();
        battle_of(board).board().enemy_phase(&mut why);
        assert!(why.reasons().iter().any(|it| it.to_string() == reason), "no {reason} in\n{why}");
    }
}

#[test]
fn each_step_that_can_decide_has_a_scene() {
    let lists = LISTS.split_whitespace().filter_map(|list| list.split_once(':'));
    let steps = lists.flat_map(|(list, count)| {
        (1..=count.parse().unwrap()).map(move |step: u8| format!("{list}.{step}"))
    });
    let decided: Vec<_> = scenes().iter().filter_map(|it| it[0].split([' ', ':']).next()).collect();
    // Tiles that tie on steps 2 and 6 need equal movement. Without step 7, step 8 has its number.
    assert_eq!(steps.filter(|step| !decided.contains(&&**step)).collect::<Vec<_>>(), ["VI.F.7"]);
}
