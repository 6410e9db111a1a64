//! A player's own heroes, on the made-up data. Ada has 17/5/10/6/4 at level 1 with 3 stars.

use serde_json::{Value, json};

use crate::game_data::sample_data;
use crate::stage::*;

fn team(unit: &Value) -> Result<UnitSetup, String> {
    let team = GameData::load(sample_data()).unwrap().team_from_json(&json!([unit]).to_string());
    team.map(|mut team| team.remove(0)).map_err(|error| error.to_string())
}

fn stats(mut unit: Value) -> [i32; 5] {
    (unit["hero"], unit["unarmed"]) = (json!("Ada: Rider"), json!(true));
    let UnitSetup { hp, stats: Stats { atk, spd, def, res }, .. } = team(&unit).unwrap();
    [hp, atk, spd, def, res]
}

#[test]
fn assets_flaws_merges_and_dragonflowers_change_the_stats() {
    assert_eq!(stats(json!({})), [37, 28, 37, 26, 29]);
    assert_eq!(stats(json!({"asset": "Atk", "flaw": "hp"})), [34, 31, 37, 26, 29]);
    // The order is HP, Spd, Def, Atk, Res, and without an asset the first three gain once more.
    assert_eq!(stats(json!({"merges": 1})), [39, 28, 39, 27, 29]);
    assert_eq!(stats(json!({"dragonflowers": 7})), [39, 29, 39, 27, 30]);
    // The asset puts Atk before Def, and the first merge cancels the flaw.
    assert_eq!(stats(json!({"merges": 2, "asset": "atk", "flaw": "res"})), [38, 32, 38, 27, 29]);
    assert_eq!(stats(json!({"merges": 10, "asset": "atk"})), [41, 35, 41, 30, 33]);
}

#[test]
fn a_hero_carries_its_own_weapon_unless_its_atk_is_typed() {
    let armed = team(&json!({"hero": "ada (rider)", "refine": "spd"})).unwrap();
    assert_eq!((armed.stats.atk, armed.weapon_skill.unwrap().name.as_str()), (44, "Blade"));
    let typed = team(&json!({"hero": "Ada - Rider", "atk": 40})).unwrap();
    assert_eq!((typed.stats.atk, typed.weapon_skill), (40, None));
}

#[test]
fn a_bad_team_is_refused_with_its_place_and_the_nearest_names() {
    let expected = [
        (
            json!({"hero": "B!Ada"}),
            "[0].hero: unknown hero `B!Ada`; did you mean `Ada: Rider` or `Ada: Queen`?",
        ),
        (json!({"hero": "PID_a", "merges": 11}), "[0].merges: expected a number from 0 to 10"),
        (json!({"hero": "PID_a", "dragonflowers": 31}), "[0].dragonflowers: expected a number"),
        (
            json!({"hero": "PID_a", "asset": "atk", "flaw": "atk"}),
            "[0].flaw: this is also the asset",
        ),
        (json!({"hero": "PID_a", "asset": "atck"}), "[0].asset: unknown"),
        (json!({"hero": "PID_a", "merge": 1}), "did you mean `merges`?"),
        (json!({"weapon": "axe", "merges": 1}), "[0].merges: this key needs a `hero`"),
    ];
    for (unit, message) in expected {
        let error = team(&unit).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_drill_is_found_by_its_title() {
    let data = GameData::load(sample_data()).unwrap();
    let text = crate::reading::read_fixture("examples/data/maps/P0001.json");
    let maps = ["PC002.json", "PC023.json", "PB023.json"]
        .map(|it| GameMap::from_reader(it, text.as_bytes()).unwrap());
    let ids = |name: &str| {
        let mut request = api::MapsRequest::default();
        request.name = Some(name.to_owned());
        Vec::from_iter(api::maps(&data, &maps, &request).unwrap().maps.into_iter().map(|it| it.id))
    };
    assert_eq!([ids("grandmaster 2"), ids("Skill Studies 23")], [["PC002"], ["PB023"]]);
    assert_eq!(ids("Grandmaster"), ["PC002", "PC023"]);
}
