//! Reading positions and card sets.

use evo_discard_ai::{CardSet, Chance, Position, Seeded, Square, decide};

const POSITION: &str = include_str!("../../../../fixtures/evo-discard-ai/examples/build.json");
const STARTER: &str = include_str!("../../../../fixtures/evo-discard-ai/examples/starter.csv");
const SHEET: &str =
    "name,family,rank,cost,life,attack,mage\nRat,1,private,2,6,2,\nWitch,6,sergeant,6,9,4,yes\n";

#[test]
fn a_bad_position_names_the_key() {
    for (from, to, message) in [
        ("\"life\": 240", "\"lives\": 240", "unknown key `lives`; did you mean `life`?"),
        ("\"Rat\", null", "\"Rot\", null", "hand[1]: unknown card `Rot`; did you mean `Rat`?"),
        ("{\"card\": \"Troll\"", "{\"card\": \"Trol\"", "enemy_board[2].card: unknown card `Trol`"),
        ("\"name\": \"Adept\"", "\"name\": \"rat\"", "cards[1].name: the name `rat` is repeated"),
        ("\"stage\": 3", "\"stage\": 2", "cards[2].stage: `Adept` has the same family and stage"),
        ("null, \"Adept\"", "null, null, null, null", "hand: expected at most 5 slots, found 6"),
        ("[\"Troll\"]", "[null, null, null, null, null]", "board: expected at most 4 squares"),
        ("[\"Troll\"]", "[7]", "board[0]: expected a name, an object or null, found 7"),
        ("\"life\": 16", "\"life\": 0", "cards[3].life: expected a number from 1 to 1000000"),
        ("\"family\": 13", "\"family\": 0", "cards[3].family: expected a number from 1 to"),
        ("\"cost\": 7", "\"cost\": -1", "cards[3].cost: expected a number of at least 0"),
        ("\"cost\": 7", "\"cost\": 1000001", "cards[3].cost: expected a number from 0 to 1000000"),
        ("\"life\": 9}", "\"life\": 0}", "enemy_board[2].life: expected a number from 1 to"),
        ("\"private\"", "\"privat\"", "cards[0].rank: unknown name `privat`; did you mean"),
        ("\"life\": 240", "\"latest_draw\": 3", "latest_draw: that hand slot is empty"),
        ("\"life\": 240", "\"latest_draw\": 0", "latest_draw: expected a slot from 1 to 10"),
        ("\"life\": 240", "\"draw_pile\": [\"Yeti\"]", "draw_pile[0]: unknown card `Yeti`"),
        ("\"life\": 240", "\"rules\": {\"min_damag\": 1}", "rules: unknown key `min_damag`"),
    ] {
        let error = Position::from_json(&POSITION.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn rules_override_the_defaults_one_by_one() {
    let text = POSITION
        .replace("\"life\": 240", "\"rules\": {\"evolve_bonus\": {\"attack\": 10.0}} /* typed */")
        .replace("[\"Troll\"]", "[{\"card\": \"TROLL\", \"evolutions\": 2},]");
    let position = Position::from_json(&text).unwrap();
    let troll = position.own(Square::One).unwrap();
    assert_eq!((troll.life, troll.attack, troll.defense), (28, 26, 3));
}

#[test]
fn the_posts_four_names_set_flags_unless_the_file_does() {
    let sheet = "name,family,rank,cost,life,attack,always_build\nred mage,1,captain,1,1,1\n\
                 FIRE KNIGHT,2,captain,1,1,1\nMaster Cleric,3,captain,1,1,1\nMerlin,4,captain,1,1,1";
    let flags = |sheet: &str| {
        let cards = CardSet::from_csv(sheet).unwrap();
        cards
            .cards()
            .iter()
            .map(|c| [c.rear_only, c.no_assassin, c.always_build].map(u8::from))
            .collect::<Vec<_>>()
    };
    assert_eq!(flags(sheet), [[1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1]]);
    assert_eq!(flags(&format!("{sheet},no"))[3], [0, 0, 0]);
}

#[test]
fn the_built_in_set_reads_back_from_both_formats() {
    let cards = CardSet::starter();
    assert_eq!(CardSet::from_csv(STARTER).unwrap(), cards);
    assert_eq!(CardSet::from_json(&serde_json::to_string(cards.cards()).unwrap()).unwrap(), cards);
}

#[test]
fn a_sheet_as_people_save_it_reads_like_a_clean_one() {
    let clean = CardSet::from_csv(SHEET).unwrap();
    for sheet in [
        SHEET.replace(',', ";"),
        SHEET.replace(',', "\t").replace('\n', "\r"),
        format!(
            "\u{feff}sep=;\r\nMy cards, name and rank;;\r\n;;\r\n{}",
            SHEET.replace(',', " ; ")
        ),
        SHEET.replace('\n', ",,\n\n,,,\n"),
        SHEET
            .replace("name,family", "Name,FAMILY")
            .replace("private", "Private")
            .replace("yes", "TRUE"),
        SHEET.replace(",9,", ",9.0,").replace(",4,", ",\"4,00\","),
        SHEET.replace("\nWitch", "\nname,family,rank,cost,life,attack,mage\nWitch"),
    ] {
        assert_eq!(CardSet::from_csv(&sheet).as_ref(), Ok(&clean), "{sheet}");
    }
}

#[test]
fn a_set_has_at_most_a_thousand_cards() {
    let sheet = |cards| {
        let rows: String = (1..=cards).map(|n| format!("c{n},{n},captain,1,1,1\n")).collect();
        CardSet::from_csv(&format!("name,family,rank,cost,life,attack\n{rows}"))
    };
    assert!(sheet(1000).is_ok());
    assert_eq!(
        sheet(1001).unwrap_err().to_string(),
        "cards: expected a length from 0 to 1000, found 1001"
    );
}

#[test]
fn damaged_files_give_an_answer_or_a_message() {
    const SPLINTERS: [&str; 12] =
        ["", "\"", ",", ";", "\n", "-", "0", "99999999999", "null", "[", "}", "é"];
    let mut dice = Seeded::new(1);
    let mut damage = |text: &str| {
        let mut roll = |n: usize| dice.below("damage", n as u32) as usize;
        let start = roll(text.len());
        let end = text.len().min(start + roll(4));
        [&text[..start], SPLINTERS[roll(SPLINTERS.len())], &text[end..]].concat()
    };
    for _ in 0..2000 {
        let json = damage(POSITION);
        match Position::from_json(&json) {
            Ok(position) => assert_eq!(position.check(decide(&position, &mut ()).action), Ok(())),
            Err(error) => {
                assert!(!error.message().is_empty());
                assert!(CardSet::from_json(&json).is_err());
            }
        }
        match CardSet::from_csv(&damage(SHEET)) {
            Ok(cards) => assert!(cards.cards().len() <= 2),
            Err(error) => assert!(!error.message().is_empty()),
        }
    }
}

#[test]
fn a_number_may_have_an_exponent() {
    assert_eq!(CardSet::from_csv(&SHEET.replace(",9,", ",0.9E+01,")), CardSet::from_csv(SHEET));
}
