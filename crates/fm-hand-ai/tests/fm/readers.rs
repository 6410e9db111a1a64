//! The JSON formats, whole and damaged.

use fm_hand_ai::{CardId, CardTable, CardType, Chance, GameData, Position, Seeded, Star, api};
use serde_json::{Value, json};

use crate::scene::CARDS;

pub const POSITION: &str = r#"{"opponent": {"base": "Jono", "hand_size": 6, "home_terrain": null},
  "terrain": "mountain", "rules": "game_code",
  "ai": {"lp": 6200, "deck_size": 31, "hand": ["Baby Dragon", "Time Wizard", 26],
         "monsters": [null, {"card": "Zanki", "modifier": 500}], "spells": ["Sparks"]},
  "player": {"monsters": [{"card": 1, "face_down": true}], "swords_turns": 1}}"#;

pub const CARDS_JSON: &str = r#"[
  {"Id": 1, "Name": "Newt", "Type": 11, "Attack": 300, "Defense": 200, "GuardianStarA": 6,
   "GuardianStarB": 9, "Stars": 10, "Equip": null, "Ritual": null,
   "Fusions": [{"_card1": 1, "_card2": 1, "_result": 2}]},
  {"Id": 2, "Name": "Wyrm", "Type": 0, "Attack": 1900, "Defense": 900, "GuardianStarA": 1,
   "GuardianStarB": 8, "Fusions": []},
  {"Id": 3, "Name": "Scales", "Type": 23, "Attack": 0, "Defense": 0, "GuardianStarA": 0,
   "GuardianStarB": 0, "Equip": [2]},
  {"Id": 4, "Name": "Rite", "Type": 22, "Attack": 0, "Defense": 0, "GuardianStarA": 0,
   "GuardianStarB": 0, "Ritual": {"RitualCard": 4, "Card1": 1, "Card2": 1, "Card3": 1, "Result": 2}}
]"#;

/// Copies of a text, each with a few stretches cut out or replaced.
pub fn damaged(text: &str, count: u64) -> impl Iterator<Item = String> {
    const SCRAPS: [&str; 12] =
        ["", "0", "-1", "9", "99999999999999999999", "null", "[", "}", "\"", ",", "x3", "\n"];
    (0..count).map(move |seed| {
        let mut chance = Seeded::new(seed);
        let mut copy = text.to_string();
        for _ in 0..=chance.below("cuts", 2) {
            let start = chance.below("start", copy.len() as u32) as usize;
            let end = copy.len().min(start + chance.below("length", 4) as usize);
            copy.replace_range(start..end, SCRAPS[chance.below("scrap", 12) as usize]);
        }
        copy
    })
}

fn sample() -> GameData {
    GameData::new(CARDS.clone())
}

#[test]
fn the_reference_cases_on_the_sample_table_hold() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/fm-hand-ai/reference/cases.jsonl");
    let data = sample();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let odds = Position::from_json(&case["input"].to_string(), &data).unwrap().odds(&mut ());
        let expected = case["expect"]["plays"].as_array().unwrap();
        assert_eq!(odds.len(), expected.len(), "{}", case["name"]);
        for ((play, probability), expected) in odds.iter().zip(expected) {
            let hand = Some(play.slots()).filter(|slots| !slots.is_empty());
            let found = json!([probability, hand, play.zone()]);
            let keys = ["probability", "hand", "zone"].map(|key| &expected[key]);
            assert_eq!(found, json!(keys), "{}", case["name"]);
        }
    }
}

#[test]
fn a_position_error_has_its_place_and_cause() {
    let data = sample();
    let error =
        |from, to| Position::from_json(&POSITION.replace(from, to), &data).unwrap_err().to_string();
    assert_eq!(
        error("\"Zanki\"", "\"Raigeki\""),
        "ai.monsters[1]: Raigeki (Magic) belongs among the spells, not the monsters"
    );
    assert_eq!(error("[null,", "[1, 1, 1, 1, null,"), "ai.monsters: a row has 5 zones, not 6");
    assert_eq!(
        error(
            "\"hand_size\": 6",
            r#""total_domination": {"find_best_combo": 50, "improve_monster": 30, "set_magic": 30}"#
        ),
        "opponent.total_domination: the three percentages must sum to 100, not 110"
    );
    assert!(error("31", "36").starts_with("ai.deck_size: expected a number from 0 to 35"));
    assert!(error("Time Wizard", "Time Wizzard").starts_with("ai.hand[1]: unknown card"));
    assert!(error("26]", "723]").ends_with("cards are numbered 1 to 722"));
    assert!(error("\"Jono\"", "40").contains("there is no opponent 40"));
    assert!(error("modifier", "bonus").starts_with("ai.monsters[1]: unknown key `bonus`"));
    assert!(error("mountain", "mountian").contains("did you mean `mountain`"));
}

#[test]
fn a_null_home_terrain_differs_from_a_missing_one() {
    let data = sample();
    let restores = |overrides| {
        let text = format!(
            r#"{{"opponent": {{"base": "Ocean Mage"{overrides}}}, "ai": {{"hand": ["Umi", 1]}}}}"#
        );
        Position::from_json(&text, &data).unwrap().odds(&mut ()).len() == 1
    };
    assert!(restores(""));
    assert!(!restores(r#", "home_terrain": null"#));
}

#[test]
fn cards_json_is_read_whole() {
    let cards = CardTable::from_json(CARDS_JSON).unwrap();
    let [newt, wyrm, scales, rite] =
        ["Newt", "Wyrm", "Scales", "Rite"].map(|name| cards.find(name).unwrap());
    assert_eq!(cards.fusion(newt, newt), Some(wyrm));
    assert!(cards.fits(scales, wyrm) && !cards.fits(scales, newt));
    assert_eq!(cards.ritual(rite), Some(([newt; 3], wyrm)));
    assert_eq!(cards.card(newt).unwrap().stars[0], Some(fm_hand_ai::Star::Neptune));
    let typed = CARDS_JSON.replace("300", "300.0 /* ATK */");
    assert_eq!(CardTable::from_json(&typed).unwrap(), cards);
}

#[test]
fn a_damaged_table_has_its_place_and_cause() {
    let error =
        |from, to| CardTable::from_json(&CARDS_JSON.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("\"Attack\": 1900,", ""), "[1]: the key `Attack` is missing");
    assert!(error("\"_result\": 2", "\"_result\": -1").starts_with("[0].Fusions[0]._result:"));
    assert!(error("\n]", "").contains("not valid JSON"));
}

#[test]
fn damaged_json_never_panics() {
    let data = sample();
    let answered = damaged(POSITION, 3000)
        .filter_map(|text| Some(Position::from_json(&text, &data).ok()?.odds(&mut ())))
        .count();
    assert!((1..3000).contains(&answered));
    let read = damaged(CARDS_JSON, 1000).filter(|text| CardTable::from_json(text).is_ok()).count();
    assert!((1..1000).contains(&read));
}

#[test]
fn a_randomized_table_loads() {
    let read = |from, to| CardTable::from_json(&CARDS_JSON.replace(from, to)).unwrap();
    let newt = CardId::new(1).unwrap();
    assert_eq!(read("\"Type\": 11", "\"Type\": 24").card(newt).unwrap().kind, CardType::Inert);
    assert_eq!(read("A\": 6", "A\": 15").card(newt).unwrap().stars[0], Some(Star::Nameless));
    for (from, to) in
        [("t\": 2}]", "t\": 0}]"), ("t\": 2}]", "t\": 1000}]"), ("_card2\": 1", "_card2\": 900")]
    {
        assert_eq!(read(from, to).fusion(newt, newt), None);
    }
    assert!(read("\"Result\": 2", "\"Result\": 3").ritual(CardId::new(4).unwrap()).is_some());
}

#[test]
fn a_glitch_fusion_is_named_only_where_it_comes_up() {
    let data = GameData::new(
        CardTable::from_json(&CARDS_JSON.replace("t\": 2}]", "t\": 1000}]")).unwrap(),
    );
    let warnings = |hand| {
        let text = format!(r#"{{"opponent": 3, "ai": {{"hand": {hand}}}}}"#);
        api::odds(&Position::from_json(&text, &data).unwrap(), &Default::default()).warnings
    };
    assert!(warnings("[1, 1]")[0].starts_with("Newt + Newt gives a glitch card"));
    assert!(warnings("[2, 3]").is_empty());
}

#[test]
fn only_a_whole_table_gains_the_over_read_fusions() {
    let table = |count: u16| {
        let row = |id: u16| {
            let partners: &[u16] = match id {
                1 => &[9],
                5 => &[300, 301],
                _ => &[],
            };
            let fusions: Vec<_> = partners
                .iter()
                .map(|partner| json!({"_card1": id, "_card2": partner, "_result": 7}))
                .collect();
            json!({"Id": id, "Name": "", "Type": 0, "Attack": 0, "Defense": 0, "GuardianStarA": 1, "GuardianStarB": 1, "Fusions": fusions})
        };
        CardTable::from_json(&json!((1..=count).map(row).collect::<Vec<_>>()).to_string()).unwrap()
    };
    // Card 5's list starts with its count, 2, and then the high bits of 300, 7, 301 and 7.
    let [a, b] = [1, 2].map(|number| CardId::new(number).unwrap());
    assert_eq!([table(722).fusion(a, b), table(721).fusion(a, b)], [CardId::new(0b1_0001), None]);
}
