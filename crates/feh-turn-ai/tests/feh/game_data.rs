//! The game's data files, on a small made-up set of them.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::random::Dice;
use crate::reading::{damaged, fixture, read_fixture};
use crate::stage::*;

const TABLES: [&str; 8] =
    ["Skill", "Person", "Enemy", "Terrain", "Move", "Weapon", "Grow", "Names_USEN"];

fn five([hp, atk, spd, def, res]: [i32; 5]) -> Value {
    json!({"hp": hp, "atk": atk, "spd": spd, "def": def, "res": res})
}

/// A folder in the joined form, with invented heroes and skills.
pub fn sample_data() -> String {
    fixture("examples/data")
}

fn copy_of_sample_data() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for table in TABLES {
        let text = read_fixture(&format!("examples/data/{table}.json"));
        fs::write(folder.path().join(format!("{table}.json")), text).unwrap();
    }
    folder
}

/// The sample data with other skills, each of which has its `name_id` for a name.
pub fn data_with(skills: &[Value]) -> GameData {
    let folder = copy_of_sample_data();
    let names = skills.iter().filter_map(|skill| skill["name_id"].as_str()).chain(["unused"]);
    let names: Value = names.map(|name| json!({"key": name, "value": name})).collect();
    fs::write(folder.path().join("Names_USEN.json"), names.to_string()).unwrap();
    fs::write(folder.path().join("Skill.json"), serde_json::to_string(skills).unwrap()).unwrap();
    GameData::load(folder.path()).unwrap()
}

fn map() -> Value {
    serde_json::from_str(&read_fixture("examples/data/maps/P0001.json")).unwrap()
}

fn with_team(team: &Value) -> Result<Battle, String> {
    let data = GameData::load(sample_data()).unwrap();
    data.battle_from_json(&map().to_string(), Some(&team.to_string()))
        .map_err(|error| error.to_string())
}

#[test]
fn a_map_starts_with_the_players_first_turn() {
    let battle = with_team(&json!([])).unwrap();
    let board = battle.board();
    assert_eq!(board.rows(), ["...", ".F2", "...", "..D"]);
    assert_eq!(board.goal(), Some(Goal::Win { turns: 3, last_enemy_phase: false }));
    let (hero, sleeper) = (unit(&board, "p1"), unit(&board, "e1"));
    assert_eq!((hero.tile(), hero.stats().atk, hero.move_type()), (Some(tile(0, 3)), 32, Cavalry));
    assert!(!sleeper.is_awake() && sleeper.setup().unarmed);
    assert_eq!(battle.unmodelled(), ["Oddity"]);
    let mut next = board.enemy_phase(&mut ()).board();
    assert_eq!(unit(&next, "e2").tile(), None);
    next.end_phase();
    assert_eq!(unit(&next, "e2").tile(), Some(tile(2, 0)));
}

#[test]
fn a_hero_supplies_its_stats_and_its_own_weapon_wins() {
    let stats = |unit: Value| {
        let battle = with_team(&json!([unit])).unwrap();
        let board = battle.board();
        let hero = board.unit_on(tile(2, 3)).unwrap();
        let Stats { atk, spd, def, res } = hero.stats();
        [hero.max_hp(), atk, spd, def, res]
    };
    assert_eq!(stats(json!({"hero": "Ada: Rider", "unarmed": true})), [37, 28, 37, 26, 29]);
    assert_eq!(stats(json!({"hero": "PID_a", "level": 1, "rarity": 4})), [17, 21, 11, 7, 4]);
    assert_eq!(stats(json!({"hero": "PID_a", "level": 3, "rarity": 3})), [19, 23, 12, 8, 6]);
    assert_eq!(
        stats(json!({"hero": "ada: queen", "weapon_skill": "Blade", "def": 9})),
        [37, 38, 37, 9, 29]
    );
    assert_eq!(
        stats(json!({"hero": "PID_a", "weapon_skill": "Blade", "refine": "spd"})),
        [42, 44, 40, 26, 29]
    );
}

#[test]
fn unclear_names_list_the_candidates() {
    let expected = [
        (
            json!({"hero": "Ada"}),
            "hero: several heroes are called `Ada`; write `Ada: Rider` or `Ada: Queen`",
        ),
        (json!({"hero": "Brigand", "weapon_skill": "Blade"}), "write `SID_blade` or `SID_twin`"),
        (
            json!({"hero": "Nobody at all"}),
            "expected `Ada`, `Brigand`, `Ada: Rider` or `Ada: Queen`",
        ),
        (json!({"hero": "Brigant"}), "did you mean `Brigand`?"),
        (json!({"hero": "PID_a", "skills": ["Odity"]}), "did you mean `Oddity`?"),
        (json!({"hero": "PID_a", "weapon_skill": "Blade", "refine": "effect"}), "expected `spd`"),
        (json!({"hero": "PID_a", "level": 41}), "level: expected a number from 1 to 40, found 41"),
        (json!({"hero": "PID_a", "pos": [0, 0]}), "leave this key out"),
    ];
    for (unit, message) in expected {
        let error = with_team(&json!([unit])).unwrap_err();
        assert!(error.ends_with(message), "{error}");
    }
    let crowd = with_team(&json!([{"hero": "PID_a"}, {"hero": "PID_b"}])).unwrap_err();
    assert!(crowd.ends_with("the team has 2 units, but the map has 1 places"), "{crowd}");
}

#[test]
fn a_fault_is_placed_in_the_map_or_the_team_that_has_it() {
    let data = GameData::load(sample_data()).unwrap();
    let place = |pointer, value: Value| {
        let mut map = map();
        *map.pointer_mut(pointer).unwrap() = value;
        let error = data.battle_from_json(&map.to_string(), Some(r#"[{"hero": "PID_a"}]"#));
        error.unwrap_err().place().to_owned()
    };
    // The first unit of the file is a reinforcement, and so the last of the battle.
    assert_eq!(place("/units/0/stats/atk", json!(1000)), "units[0].atk");
    assert_eq!(place("/units/0/spawn_count", json!(46)), "units");
    assert_eq!(place("/player_pos/0/x", json!(0)), "player_pos[0]");
    assert_eq!(place("/turns_to_win", json!(100)), "turns_to_win");
    assert_eq!(place("/field/terrain/0", json!([0])), "field.terrain");
    let error = with_team(&json!([{"hero": "PID_a", "atk": 1000}])).unwrap_err();
    assert!(error.starts_with("team[0].atk: "), "{error}");
}

#[test]
fn a_parameter_that_nothing_takes_makes_a_skill_unmodelled() {
    let battle =
        with_team(&json!([{"hero": "PID_a", "skills": ["Leftover", "Vantage 3"]}])).unwrap();
    assert_eq!(battle.unmodelled(), ["Leftover", "Oddity"]);
}

#[test]
fn a_missing_or_damaged_file_is_named() {
    for name in TABLES {
        let (folder, file) = (copy_of_sample_data(), format!("{name}.json"));
        let path = folder.path().join(&file);
        let error = || GameData::load(folder.path()).unwrap_err();
        for content in ["[{\"id_tag\": ", "[]", "[\"x\"]"] {
            fs::write(&path, content).unwrap();
            assert_eq!(error().file(), Some(&*path), "{}", error());
        }
        fs::remove_file(&path).unwrap();
        assert_eq!(error().file(), Some(&*path), "{}", error());
    }
}

#[test]
fn a_checkout_reads_as_the_joined_form_does() {
    let (joined, checkout) = (sample_data(), tempfile::tempdir().unwrap());
    let copy = |from: &str, to: &str| {
        let to = checkout.path().join("files/assets").join(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(format!("{joined}/{from}.json"), to).unwrap();
    };
    for name in ["Terrain", "Move", "Weapon", "Grow"] {
        copy(name, &format!("Common/SRPG/{name}.json"));
    }
    for name in ["Skill", "Person", "Enemy"] {
        copy(name, &format!("Common/SRPG/{name}/00_first.json"));
    }
    copy("Names_USEN", "USEN/Message/Data/Data_0.json");
    copy("maps/P0001", "Common/SRPGMap/P0001.json");
    let setup = |folder: &Path| {
        let data = GameData::load(folder).unwrap();
        let text = fs::read_to_string(&data.map_files().unwrap()[0]).unwrap();
        data.battle_from_json(&text, None).unwrap().board().to_setup()
    };
    assert_eq!(setup(checkout.path()), setup(joined.as_ref()));
}

#[test]
fn damaged_maps_teams_and_skills_are_refused_or_played_without_a_panic() {
    let (data, mut dice) = (GameData::load(sample_data()).unwrap(), Dice::new(2));
    let (map, team) =
        (map().to_string(), r#"[{"hero": "PID_a", "level": 20, "rarity": 4, "hp": 10}]"#);
    let mut played = 0;
    for _ in 0..500 {
        let battles = [
            data.battle_from_json(&damaged(&map, &mut dice), None),
            data.battle_from_json(&map, Some(&damaged(team, &mut dice))),
        ];
        for battle in battles.iter().flatten() {
            battle.board().enemy_phase(&mut ());
            played += 1;
        }
    }
    assert!(played > 20);

    let wild = |dice: &mut Dice| {
        five([0; 5].map(|_| dice.pick(&[0, 0, 0, 1, -1, 2, 5, 100, 127, -128, 32767, -32768])))
    };
    let row = |index: usize| {
        json!({
            "id_tag": format!("SID_{index}"), "category": dice.pick(&[1, 2, 3, 3, 3, 3]),
            "timing_id": dice.pick(&[0, 1, 1, 1, 2, 3, 4, 6, 8, 11, 15, 21, 28, 29]), "ability_id": dice.between(1, 380),
            "skill_params": wild(&mut dice), "skill_params2": wild(&mut dice),
            "limit1_id": dice.between(0, 95) * dice.between(0, 1), "limit1_params": [dice.pick(&[0, 2, -32768]), dice.pick(&[1, 32767])],
        })
    };
    let rows: Vec<_> = (0..6000).map(row).collect();
    for (_, skill) in data_with(&rows).skills() {
        let units = [
            enemy(0, 0, Sword).with(skill.clone()),
            enemy(0, 1, Sword).hp(1),
            player(1, 0, Sword).with(skill),
        ];
        players_turn(&["..", ".."], units).board().enemy_phase(&mut ());
    }
}
