//! Board files and card files. The cards are made up.

use mtg_combat::cards::Cards;
use mtg_combat::*;
use serde_json::{Value, json};
use tiebreak_core::{Chance, Seeded};

fn cards(file: &Value) -> Cards {
    Cards::from_json(&file.to_string()).unwrap()
}

fn scryfall(name: &str, text: &str) -> Value {
    json!({"name": name, "type_line": "Creature — Test", "oracle_text": text, "power": "2", "toughness": "3", "colors": ["R"]})
}

fn read(entry: &Value, cards: &Cards) -> Result<(Creature, Vec<String>), String> {
    let board = json!({"attacker": {"creatures": [entry]}, "defender": {}});
    let file =
        BoardFile::from_json(&board.to_string(), cards).map_err(|error| error.to_string())?;
    Ok((
        file.board.setup().attacker.creatures[0].clone(),
        file.ignored.into_iter().map(|ignored| ignored.text).collect(),
    ))
}

#[track_caller]
fn assert_text(text: &str, shorthand: &str, ignored: &[&str]) {
    let (creature, unread) =
        read(&json!("Rook, the Test"), &cards(&scryfall("Rook, the Test", text))).unwrap();
    let figures = |creature: Creature| {
        (creature.power, creature.toughness, creature.colors, creature.keywords, creature.toxic)
    };
    assert_eq!(figures(creature), figures(format!("2/3 red {shorthand}").parse().unwrap()));
    assert_eq!(unread, ignored);
}

#[test]
fn rules_text_is_read_or_listed() {
    assert_text(
        "Flying, first strike (It hits first.)\nToxic 2",
        "flying first strike toxic 2",
        &[],
    );
    assert_text(
        "Protection from black and from red",
        "protection from black, protection from red",
        &[],
    );
    assert_text(
        "Rook can’t block.\nThis creature attacks each combat if able.",
        "cant block, must attack",
        &[],
    );
    assert_text(
        "Protection from everything",
        &["white", "blue", "black", "red", "green", "artifacts", "creatures"]
            .map(|what| format!("protection from {what}"))
            .join(", "),
        &[],
    );
    assert_text("Banding, reach", "reach", &["Banding, reach"]);
    assert_text("Protection from Demons", "", &["Protection from Demons"]);
    let conditional = "As long as it is day, Rook has flying, trample, and haste.";
    assert_text(conditional, "", &[conditional]);
    assert_text("LEVEL 2+\nFlying", "", &["LEVEL 2+", "Flying"]);
}

#[test]
fn each_face_has_its_own_text() {
    let faces = [scryfall("Pupil", ""), scryfall("Moth", "Flying")];
    let cards =
        cards(&json!([{"name": "Pupil // Moth", "keywords": ["Flying"], "card_faces": faces}]));
    let flies =
        |name: &str| read(&json!(name), &cards).unwrap().0.keywords.contains(Keyword::Flying);
    assert_eq!([flies("Pupil"), flies("pupil // moth"), flies("MOTH")], [false, false, true]);
}

#[test]
fn every_mtgjson_layout_is_read() {
    let face = json!({"name": "Cog // Gear", "faceName": "Gear", "type": "Artifact Creature — Test", "types": ["Artifact"], "power": "1", "toughness": "1"});
    let set =
        json!({"name": "A Set", "type": "core", "cards": [face, face], "languages": ["English"]});
    for data in [set.clone(), json!({"SET": set}), json!({"Cog // Gear": [face]})] {
        let cards = cards(&json!({"meta": {"version": "5"}, "data": data}));
        assert_eq!(cards.iter().count(), 1);
        assert!(read(&json!("Gear"), &cards).unwrap().0.artifact);
    }
}

#[test]
fn a_star_must_be_given() {
    let mut card = scryfall("Blob", "");
    card["toughness"] = json!("1+*");
    let cards = cards(&card);
    assert!(
        read(&json!("Blob"), &cards)
            .unwrap_err()
            .contains(r#"toughness of Blob is 1+*; give its current value, as in {"card": "Blob""#)
    );
    assert_eq!(read(&json!({"card": "Blob", "toughness": 4}), &cards).unwrap().0.toughness, 4);
}

#[test]
fn a_bad_name_says_what_would_be_right() {
    let token = |power: &str| json!({"name": "Wisp", "type_line": "Token Creature", "power": power, "toughness": "1"});
    let cards = cards(
        &json!([scryfall("Ridge Hawk", ""), token("1"), token("2"), {"name": "Zap", "type_line": "Sorcery"}]),
    );
    let error = |name: &str| read(&json!(name), &cards).unwrap_err();
    assert_eq!(
        error("Rige Hawk"),
        "attacker.creatures[0]: unknown card `Rige Hawk`; did you mean `Ridge Hawk`?"
    );
    assert!(error("Wisp").ends_with(r#"write one of "1/1", "2/1""#));
    assert!(error("Zap").ends_with("Zap is not a creature: Sorcery"));
    assert!(error("2/2 flyng").ends_with("did you mean `flying`?"));
    assert!(read(&json!("Ridge Hawk"), &Cards::new()).unwrap_err().contains("--cards"));
    assert!(
        read(&json!({"power": 1, "toughnes": 1}), &cards)
            .unwrap_err()
            .ends_with("did you mean `toughness`?")
    );
}

#[test]
fn a_file_without_cards_is_refused() {
    let error = |text: &str| Cards::from_json(text).unwrap_err().to_string();
    assert!(error("{}").starts_with("no cards found"));
    assert!(error(r#"[{"name": "Ri"#).starts_with("the file is cut off"));
    assert!(error("4 Ridge Hawk").starts_with("not a readable card file"));
    let wordy = scryfall("Bore", &"a".repeat(5000)).to_string();
    assert!(error(&wordy).contains("more than 5000 bytes"));
    assert_eq!(Cards::load("none.json").unwrap_err().file(), Some("none.json".as_ref()));
}

#[test]
fn merged_files_keep_the_first_printing() {
    let mut first = cards(&scryfall("Hawk", "Flying"));
    first.merge(&cards(&json!([scryfall("Hawk", "Reach"), scryfall("Mole", "")])));
    assert_eq!(first.iter().map(|card| card.name).collect::<Vec<_>>(), ["Hawk", "Mole"]);
    assert_eq!(read(&json!("Hawk"), &first).unwrap().0.keywords, Keyword::Flying.into());
}

#[test]
fn a_long_file_streams_in_little_memory() {
    let printing = format!("{},", scryfall("Ridge Hawk", &"Flying ".repeat(100))).repeat(3000);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("[{printing}{{}}]")).unwrap();
    let memory = allocation_counter::measure(|| drop(Cards::load(&file).unwrap()));
    assert!(printing.len() > 2_000_000 && memory.bytes_max < 600_000, "{memory:?}");
}

#[test]
fn a_value_without_end_is_refused() {
    use std::io::{Read, repeat};
    let error = Cards::from_reader(br#"[{"name": ""#.chain(repeat(b'a'))).unwrap_err();
    assert!(error.message().contains("more than 16 MB without a card"), "{error}");
}

#[test]
fn damaged_files_are_read_or_refused() {
    let card_file = json!([scryfall("Hawk", "Flying (a)\nHawk can't block.\nToxic 1")]).to_string();
    let board = r#"{"attacker": {"creatures": ["Hawk", "3/3 toxic 2", {"power": 2, "toughness": 2, "count": 3}]},
                    "defender": {"life": 7, "creatures": ["1/4 reach"]}, "cannot_block": [{"attacker": 1, "blocker": 0}]}"#;
    let mut dice = Seeded::new(1);
    let mut damage = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        let at = dice.below("place", bytes.len() as u32) as usize;
        bytes[at] = b"0123456789-/ ,\"{}[](e"[dice.below("byte", 21) as usize];
        bytes
    };
    let mut answered = 0;
    for _ in 0..2000 {
        let cards =
            Cards::from_json(&String::from_utf8_lossy(&damage(&card_file))).unwrap_or_default();
        if let Ok(file) = BoardFile::from_json(&String::from_utf8_lossy(&damage(board)), &cards) {
            super::boards::assert_reached(&file.board, &super::boards::block(&file.board));
            answered += 1;
        }
    }
    assert!(answered > 10);
}

#[test]
fn packed_json_lines_are_read_to_their_end() {
    let pack = |name| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut packer, format!("{}\n", scryfall(name, "")).as_bytes())
            .unwrap();
        packer.finish().unwrap()
    };
    let joined = [pack("Hawk"), pack("Mole")].concat();
    assert_eq!(Cards::from_reader(&joined[..]).unwrap().iter().count(), 2);
    assert!(Cards::from_reader(&joined[..joined.len() - 4]).is_err());
}

#[test]
fn a_name_means_a_card_before_a_face_before_a_token() {
    let art = json!({"name": "Hawk", "layout": "art_series", "type_line": "Card"});
    let token =
        json!({"name": "Hawk", "type_line": "Token Creature", "power": "1", "toughness": "1"});
    let face = json!({"name": "Egg // Hawk", "card_faces": [scryfall("Egg", ""), scryfall("Hawk", "Reach")]});
    let keywords = |file: Value| read(&json!("hawk"), &cards(&file)).unwrap().0.keywords;
    assert_eq!(
        keywords(json!([art, token, face, scryfall("Hawk", "Flying")])),
        Keyword::Flying.into()
    );
    assert_eq!(keywords(json!([art, token, face])), Keyword::Reach.into());
    assert_eq!(cards(&json!([art, token])).iter().count(), 0);
    let accented = cards(&json!([scryfall("Róc", "Flying"), scryfall("Roc", "Reach")]));
    assert_eq!(read(&json!("Roc"), &accented).unwrap().0.keywords, Keyword::Reach.into());
}
