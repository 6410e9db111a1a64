//! Reading rules text.

use mtg_combat::cards::{Ability, Card, CardKind, Cards, Effect, Subject, Target, Trigger};
use serde_json::json;

pub fn read(type_line: &str, cost: &str, text: &str) -> Card {
    let card = json!({"name": "Thing", "type_line": type_line, "mana_cost": cost, "power": "2", "toughness": "2", "oracle_text": text});
    Cards::from_json(&card.to_string()).unwrap().card("thing").unwrap()
}

#[test]
fn text_gives_what_a_caller_would_build() {
    let effects =
        [Effect::Damage(Subject::Target, 4.into()), Effect::GainLife(Subject::YOU, 4.into())];
    let drain = read(
        "Sorcery",
        "{3}{B}",
        "Thing deals 4 damage to any target and you gain 4 life. (A reminder.)",
    );
    assert_eq!(drain.abilities, [Ability::new(Trigger::Cast, effects).targeting(Target::any())]);
    assert_eq!((drain.kind, drain.cost), (CardKind::Sorcery, "3B".parse().unwrap()));

    let killer = read(
        "Creature",
        "{B}",
        "Flying\nWhen Thing enters the battlefield, you may destroy target creature.",
    );
    let destroy = Ability::new(Trigger::Enters, [Effect::Destroy(Subject::Target)]);
    assert_eq!(killer.abilities, [destroy.targeting(Target::creature().between(0, 1))]);
    assert!(killer.unmodelled.is_empty());
}

#[test]
fn a_spell_with_any_part_unread_is_not_modelled_and_cannot_be_cast() {
    for text in [
        "Destroy target creature with the least power.",
        "Destroy target creature. Proliferate.",
        "Target creature gets +2/+2.",
        "Target creature gains banding until end of turn.",
        "Counter target spell.",
        "Return another permanent you control to its owner's hand.",
        "Thing deals X damage to any target.",
        "Create a 1/1 red Goblin creature token. It gains haste until end of turn.",
        "Draw a card.\nRebound",
        "Draw a card",
    ] {
        let card = read("Sorcery", "{U}", text);
        assert_eq!(card.unmodelled, [text.lines().last().unwrap()]);
        assert_eq!(card.kind, CardKind::Unplayable);
    }
}

#[test]
fn a_creature_keeps_the_lines_that_are_read() {
    let card = read("Creature", "{U}", "When Thing dies, draw a card.\n{T}: Proliferate.");
    assert_eq!((card.abilities.len(), card.unmodelled), (1, vec!["{T}: Proliferate.".to_string()]));
}

#[test]
fn types_and_costs_beyond_the_model_are_named() {
    assert_eq!(read("Planeswalker", "{W}", "").unmodelled, ["the type Planeswalker"]);

    assert_eq!(read("Creature", "{W/P}", "").unmodelled, ["the mana cost {W/P}"]);
    assert!(read("Basic Snow Land — Island", "", "({T}: Add {U}.)").unmodelled.is_empty());
}
