//! Deck lists and position files, good and bad.

use mtg_combat::cards::Cards;
use mtg_combat::round::{CardRef, DeckFile, Pile, Planner, Position, PositionFile, Round, Who};
use mtg_combat::{Board, Budget};
use tiebreak_core::{Chance, Seeded};

use crate::{example, example_set};

const DEK: &str = "\u{feff}<?xml version=\"1.0\"?>\n<Deck>\n<Cards Quantity=\"5\" Sideboard=\"false\" Name=\"Forest\"/>\n\
    <Cards Quantity=\"3\" Sideboard=\"false\" Name=\"Fern Cub\"/>\n<Cards Quantity=\"2\" Sideboard=\"true\" Name=\"Nonesuch\"/>\n</Deck>";

#[test]
fn arena_and_mtgo_lists_give_the_same_deck() {
    let read = |text| {
        DeckFile::from_text(text, &example_set()).map(|file| (file.deck, file.sideboard)).unwrap()
    };
    let plain = read("5 Forest\n3 Fern Cub\n\n2 Nonesuch\n");
    assert_eq!((plain.0.cards().len(), plain.1), (8, 2));
    for text in [
        "About\nName Cubs\n\nCompanion\n1 Nonesuch\n\nDeck\n5 Forest (EXA) 20\n3 Fern Cub (EXA) 9\n\nSideboard\n2 Nonesuch (EXA) 1",
        "\n// mine\r\n5x forest\r\n3\tFERN  CUB\r\nSB: 2 Nonesuch\r\n",
        DEK,
    ] {
        assert_eq!(read(text), plain, "{text}");
    }
}

#[test]
fn a_bad_deck_list_is_refused_with_its_line() {
    for (text, expected) in [
        ("9 Forest\nFern Cub", "line 2: expected a count and a name"),
        ("9 Forest\n0 Fern Cub", "line 2: expected a count from 1 to 250"),
        ("9 Forest\n2 Fren Cub", "line 2: unknown card `Fren Cub`; did you mean `Fern Cub`?"),
        ("200 Forest\n51 Fern Cub", "line 2: more than 250 cards"),
        ("23 Fern Cub\n\n17 Forest", "line 3: the cards after a blank line are the sideboard"),
        ("Commander\n1 Fern Cub", "line 2: a commander is not modelled"),
        ("9 Forest\n2 Odd Hourglass", "not fully modelled: Odd Hourglass on line 2"),
        (&DEK.replace("true", "yes"), "line 5: expected `true` or `false`"),
        ("6 Forest", "deck: expected a length from 7 to 250, found 6"),
        ("<Deck>\n<Cards Quantity=\"9\"/></Deck>", "line 2: the attribute `Name` is missing"),
    ] {
        let error = DeckFile::from_text(text, &example_set()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_bad_position_is_refused_with_its_key() {
    for (you, opponent, expected) in [
        (
            r#""hand": ["Forest", "Hot Wnd"]"#,
            "",
            "you.hand[1]: unknown card `Hot Wnd`; did you mean `Hot Wind`?",
        ),
        (r#""hand": ["2/2"]"#, "", "you.hand[0]: a card that is written out needs a `cost`"),
        (
            r#""hand": [{"card": "2/2", "cost": "{Q}"}]"#,
            "",
            "you.hand[0].cost: expected a mana cost",
        ),
        (
            r#""hand": [{"card": "Fern Cub", "tapped": true}]"#,
            "",
            "you.hand[0]: only a card on the battlefield",
        ),
        (r#""hand": [{"card": "Forest", "count": 21}]"#, "", "you.hand[0]: more than 20 cards"),
        (r#""lands": ["2 forrest"]"#, "", "you.lands[0]: unknown land type"),
        (r#""lands": ["99999999999 forest"]"#, "", "you.lands[0]: more than 40 cards"),
        (
            r#""creatures": [{"card": "2/2", "count": 2}, "1001/1"]"#,
            "",
            "you.creatures[1].power: expected",
        ),
        (r#""life": 0"#, "", "you.life: expected a number from 1"),
        (r#""mana": 3"#, "", "you"),
        (r#""creatures": ["Hot Wind"]"#, "", "you.creatures[0]: Hot Wind is not a creature"),
        (
            r#""creatures": [{"card": "2/2", "damage": 2}]"#,
            "",
            "you.creatures[0].damage: expected a number from 0 to 1",
        ),
        (
            r#""creatures": [{"card": "2/2", "attacking": true}]"#,
            "",
            "you.creatures[0].attacking: only",
        ),
        ("", r#""hand": ["Forest"]"#, "opponent.hand: the opponent's hand is unknown"),
    ] {
        let text = format!(r#"{{"you": {{{you}}}, "opponent": {{{opponent}}}}}"#);
        let error = PositionFile::from_json(&text, &example_set()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let flown_over = r#"{"phase": "blocked", "you": {"creatures": [{"card": "2/2 flying", "attacking": true}]},
        "opponent": {"creatures": [{"card": "2/2", "blocking": 0}]}}"#;
    let error = PositionFile::from_json(flown_over, &Cards::new()).unwrap_err();
    assert_eq!(error.to_string(), "opponent.creatures: blocker 0 cannot block attacker 0");
}

#[test]
fn a_round_is_never_read_as_one_combat() {
    let text = std::fs::read_to_string(example("race.json")).unwrap();
    assert_eq!(Board::from_json(&text).unwrap_err().place(), "objective.kind");
    assert_eq!(Round::from_json(&text).unwrap().board().attackers().len(), 2);
}

fn damaged(text: &str, dice: &mut Seeded) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..=dice.below("edits", 2) {
        let at = dice.below("place", chars.len() as u32) as usize;
        match dice.below("edit", 3) {
            0 => drop(chars.remove(at)),
            1 => chars.insert(at, chars[dice.below("source", chars.len() as u32) as usize]),
            _ => {
                chars[at] =
                    crate::pick(dice, &['9', '0', '-', ' ', '\n', '(', 'é', '\0', '"', '/']);
            }
        }
    }
    chars.into_iter().collect()
}

#[test]
fn damaged_input_gets_an_answer_or_an_error() {
    let (cards, dice) = (example_set(), &mut Seeded::new(3));
    let [position, attacked, list] = ["position.json", "attacked.json", "thicket.txt"]
        .map(|name| std::fs::read_to_string(example(name)).unwrap());
    let rules = "Thing deals X damage to each creature without flying and each player. Up to two target creatures get +2/-1 until end of turn.";
    let mut accepted = [0; 3];
    for _ in 0..400 {
        for file in [&position, &attacked]
            .into_iter()
            .filter_map(|text| PositionFile::from_json(&damaged(text, dice), &cards).ok())
        {
            Planner::new().plan(&file.position, &mut Budget::new(20_000), &mut ());
            accepted[0] += 1;
        }
        accepted[1] += [&list, DEK]
            .into_iter()
            .filter(|text| DeckFile::from_text(&damaged(text, dice), &cards).is_ok())
            .count();
        accepted[2] += usize::from(
            super::text::read("Sorcery", &damaged("{X}{2}{R}", dice), &damaged(rules, dice))
                .unmodelled
                .is_empty(),
        );
    }
    assert!(accepted.iter().all(|count| (1..600).contains(count)), "{accepted:?}");
}

#[test]
fn the_keys_of_a_card_replace_what_it_starts_from() {
    let position = |card| format!(r#"{{"you": {{"creatures": [{card}]}}, "opponent": {{}}}}"#);
    let read = |card| {
        let position = Position::from_json(&position(card)).unwrap();
        position
            .card(CardRef { owner: Who::You, pile: Pile::Creatures, index: 0 })
            .cloned()
            .unwrap()
    };
    assert_eq!(
        read(r#"{"card": "1/2 red flying", "power": 3, "colors": ["G"], "keywords": []}"#).colors,
        read(r#""3/2 green""#).colors
    );
}

#[test]
fn every_export_has_the_same_deck() {
    let cards = crate::example_set();
    let lists = [
        "5 Forest\n3 Island\n\n2 Swamp\n",
        "// About: a try\n5 Forest (POR) 215s *F* #ramp\n\n3 Island\n\nSIDEBOARD:\n2 Swamp",
        "2x Swamp (por) 1 [Cuts{noDeck},Land]\n5x Forest [Core{noPrice}]\n3x Island [Land,Sideboard]",
        "[metadata]\nName=Two\n[Avatar]\n\n[main]\n5 Forest|POR|2\n3 Island\n[Sideboard]\n2 Swamp",
        "NAME:Two\n5 [POR:1] Forest\n3 [POR#2] Island # keep\nSB: 2 [POR] Swamp\nLAYOUT MAIN:(1,1)",
        "Lands (5)\n5 Forest\n\nOther Spells (3)\n3 Island\n// 2 Sideboard\n// 2 Land\n2 Swamp",
        r#"<d><zone name="main"><card number="5" name="Forest"/><card number="3" name="Island"/></zone>
           <zone name="side"><card number="2" name="Swamp"/></zone></d>"#,
    ];
    let files = lists.map(|list| DeckFile::from_text(list, &cards).unwrap());
    for (file, list) in files.iter().zip(lists) {
        assert_eq!((&file.deck, file.sideboard), (&files[0].deck, 2), "{list}");
    }
    for list in ["9 Forest\n1 Island *CMDR*", "9 Forest\n1x Island [Commander{top}]"] {
        assert!(DeckFile::from_text(list, &cards).unwrap_err().to_string().contains("commander"));
    }
}
