//! Deck lists and hidden-hand boards, as people type them.

use fm_hand_ai::duel::{Deck, Situation};
use fm_hand_ai::{Card, CardId, CardTable, CardType, GameData, TableSetup};

use crate::readers::damaged;
use crate::scene::{CARDS, DECK, deck, duelist};

fn typed(line: impl Fn(u8, &str) -> String) -> String {
    let names: Vec<_> = DECK.split(", ").collect();
    let count = |name| if name == names[13] { 1 } else { 3 };
    names.iter().map(|&name| line(count(name), name) + "\n").collect()
}

#[test]
fn every_way_of_writing_a_count_gives_the_same_deck() {
    let forms = [
        "{c} {n}",
        "{c}x {n}",
        "{c} X {n}",
        "{n} x{c}",
        "{n} × {c}",
        "{c},\"{n}\"",
        "{n};{c};",
        "{c}.0,{n}",
        "{n}\t{c}",
        "{n}: {c}",
        "{n} ({c})",
    ];
    for form in forms {
        let text =
            typed(|count, name| form.replace("{c}", &count.to_string()).replace("{n}", name));
        assert_eq!(Deck::from_text(&format!("# Mine\n\n{text}"), &CARDS), Ok(deck()), "{form}");
    }
    let sheet =
        format!("My race deck\nCount;Card\n\n{}", typed(|count, name| format!("{count};{name}")));
    assert_eq!(Deck::from_text(&sheet, &CARDS), Ok(deck()));
    let one_a_line = typed(|count, name| format!("{name}\n").repeat(count.into()));
    assert_eq!(Deck::from_text(&one_a_line.to_uppercase(), &CARDS), Ok(deck()));
    let json = serde_json::to_string(&deck().cards()[..]).unwrap();
    assert_eq!(Deck::from_text(&format!("// Mine\n{json}"), &CARDS), Ok(deck()));
}

#[test]
fn a_cards_number_is_not_taken_for_a_count() {
    let number = |name: &str| CARDS.find(name).unwrap().number();
    let list: String = deck()
        .cards()
        .iter()
        .map(|&card| format!("{:03} {}\n", card.number(), CARDS.name(card).unwrap()))
        .collect();
    let mut sheet = String::from("No.,Name,Qty\n");
    sheet += &typed(|count, name| format!("{},{name},{count}", number(name)));
    for text in [list, sheet] {
        assert_eq!(Deck::from_text(&text, &CARDS), Ok(deck()), "{text}");
    }
    let text = typed(|count, name| format!("{count} {name}"));
    let zanki = format!("{},3", number("Zanki"));
    assert_eq!(Deck::from_text(&text.replace("3 Zanki", &zanki), &CARDS), Ok(deck()));
}

#[test]
fn a_name_may_start_with_a_number() {
    let mut table = TableSetup::default();
    table.cards.extend(CARDS.iter().cloned());
    let fish = CardId::new(440).unwrap();
    table.cards.push(Card::new(fish, "7 Colored Fish", CardType::Fish));
    let cards = CardTable::new(table).unwrap();
    let text = typed(|count, name| format!("{count} {name}"));
    for three in ["3 7 Colored Fish", "7 Colored Fish x3", "7 Colored Fish\n2 440"] {
        let deck = Deck::from_text(&text.replace("3 Zanki", three), &cards).unwrap();
        assert_eq!(deck.cards().iter().filter(|&&card| card == fish).count(), 3);
    }
}

#[test]
fn a_short_deck_a_fourth_copy_and_a_misspelt_name_are_refused() {
    let text = typed(|count, name| format!("{count} {name}"));
    let error =
        |from, to| Deck::from_text(&text.replace(from, to), &CARDS).unwrap_err().to_string();
    assert_eq!(error("3 Zanki", "2 Zanki"), "expected a length of 40, found 39");
    assert_eq!(
        error("1 Swords of Revealing Light", "Zanki"),
        "4 copies of Zanki; a deck holds at most 3"
    );
    assert!(
        error("Zanki", "Zenki").starts_with("line 3: unknown card `Zenki`; did you mean `Zanki`")
    );
    assert!(error("3 Zanki", "60000 Zanki").contains("over 1000"));
    assert!(error("3 Zanki", "3.5 Zanki").starts_with("line 3: unknown card `3.5 Zanki`"));
}

#[test]
fn a_board_is_read_up_to_its_limits_and_refused_by_key_past_them() {
    let mut data = GameData::new(CARDS.clone());
    data.roster.duelists_mut()[2] = duelist("Jono");
    let read = |ai: &str| {
        let situation =
            Situation::from_json(&format!(r#"{{"opponent": 3, "ai": {{{ai}}}}}"#), &data);
        situation.map(|it| it.predict(0, 0..5).samples()).map_err(|error| error.place().to_string())
    };
    let seen = |count| {
        let numbers: Vec<_> = CARDS.iter().take(count).map(|card| card.id.number()).collect();
        read(&format!(r#""seen": {numbers:?}"#))
    };
    assert_eq!([read(r#""turn": 36"#), read(r#""turn": 37"#)], [Ok(5), Err("ai.turn".into())]);
    assert_eq!([seen(35), seen(36)], [Ok(5), Err("ai.seen".into())]);
}

#[test]
fn the_players_turn_or_the_deck_count_tells_the_ais_turn() {
    let mut data = GameData::new(CARDS.clone());
    data.roster.duelists_mut()[2] = duelist("Jono");
    let predict = |keys: &str| {
        let situation = Situation::from_json(&format!(r#"{{"opponent": 3, {keys}}}"#), &data);
        situation.map(|it| it.predict(0, 0..50)).map_err(|error| error.place().to_string())
    };
    let sixth = predict(r#""ai": {"turn": 6}"#);
    assert_ne!(predict(r#""ai": {}"#), sixth);
    assert_eq!(predict(r#""player": {"turn": 6}"#), sixth);
    assert_eq!(predict(r#""ai": {"deck_size": 30}"#), sixth);
    assert_eq!(predict(r#""player": {"turn": 37}"#), Err("player.turn".into()));
}

#[test]
fn damaged_decks_and_boards_never_panic() {
    let list = typed(|count, name| format!("{count} {name}"));
    let read = damaged(&list, 1000).filter(|text| Deck::from_text(text, &CARDS).is_ok()).count();
    assert!((1..1000).contains(&read));

    let mut data = GameData::new(CARDS.clone());
    data.roster.duelists_mut()[2] = duelist("Jono");
    let board = r#"{"opponent": 3, "player": {"monsters": [1]}, "ai": {"turn": 12, "deck_size": 20,
        "seen": [4, 16], "monsters": [69, {"face_down": true}], "spells": [{"face_down": true}]}}"#;
    let predict = |text: String| Some(Situation::from_json(&text, &data).ok()?.predict(0, 0..3));
    assert!((1..600).contains(&damaged(board, 600).filter_map(predict).count()));
}
