//! The checked doors, and modded tables.

use fm_hand_ai::{
    Card, CardId, CardTable, CardType, Explanation, Monster, Opponent, Position, Row, Setup,
    TableSetup, Terrain,
};

use crate::scene::{CARDS, COMBO, always, id, spells};

fn number(number: u16) -> CardId {
    CardId::new(number).unwrap()
}

fn dragons(count: u16) -> TableSetup {
    let mut setup = TableSetup::default();
    let dragon = |n| Card::new(number(n), format!("Dragon {n}"), CardType::Dragon).with_stats(n, 0);
    setup.cards.extend((1..=count).map(dragon));
    setup
}

#[test]
fn names_match_loosely_and_unknown_ones_get_offers() {
    assert_eq!(id("blue eyes WHITE dragon"), number(1));
    assert_eq!(id("26"), id("Battle Ox"));
    let error = CARDS.find("Babby Dragon").unwrap_err().to_string();
    assert!(error.contains("did you mean `Baby Dragon`") && error.contains("--cards"), "{error}");
    assert!(CARDS.find("3").unwrap_err().to_string().contains("load the full table"));
    assert_eq!(Opponent::named("villager 1"), Opponent::named("4"));
    assert!(Opponent::named("Seto 3").unwrap_err().to_string().contains("`Seto 3rd`"));
}

#[test]
fn a_shared_name_lists_its_cards() {
    let mut setup = dragons(3);
    setup.cards[2].name = "Dragon 1".into();
    let error = CardTable::new(setup).unwrap().find("dragon 1").unwrap_err();
    assert_eq!(error.to_string(), "`dragon 1` names cards 1, 3; give the number instead");
}

#[test]
fn a_bad_table_is_refused() {
    let refusal = |damage: fn(&mut TableSetup)| {
        let mut setup = dragons(3);
        damage(&mut setup);
        CardTable::new(setup).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(|setup| setup.cards.clear()),
        "cards: expected a length from 1 to 722, found 0"
    );
    assert_eq!(
        refusal(|setup| setup.cards[0].id = number(2)),
        "cards[1].id: card 2 is listed twice; each card needs its own number"
    );
    assert!(refusal(|setup| setup.cards[0].stats.defense = 10_000).contains("0 to 9999"));
    let fusion = refusal(|setup| {
        setup.add_fusion([number(1); 2], number(9));
    });
    assert_eq!(fusion, "fusions[0]: card 9 is not in the table");
}

#[test]
fn a_bad_position_is_refused_with_its_place() {
    let place = |damage: fn(&mut Setup)| {
        let error = Position::new(always(COMBO, "Zanki").with(damage).0, &CARDS).unwrap_err();
        error.place().to_string()
    };
    assert_eq!(place(|setup| setup.hand.clear()), "hand");
    assert_eq!(place(|setup| setup.hand = vec![id("Zanki"); 41]), "hand");
    assert_eq!(place(|setup| setup.hand.push(number(3))), "hand[1]");
    assert_eq!(place(|setup| setup.deck_size = 36), "deck_size");
    assert_eq!(place(|setup| setup.opponent.hand_size = 0), "opponent.hand_size");
    assert_eq!(place(|setup| setup.opponent.max_fusion_length = 6), "opponent.max_fusion_length");
    assert_eq!(place(|setup| setup.opponent.max_improve_length = 5), "opponent.max_improve_length");
    assert_eq!(place(|s| s.opponent.total_domination.set_magic = 1), "opponent.total_domination");
    assert_eq!(
        place(|setup| setup.board.player.spells = spells("-, Zoa")),
        "board.player.spells[1]"
    );
    let spell_as_monster = |setup: &mut Setup| {
        setup.board.ai.monsters = Row([Some(Monster::new(id("Raigeki"))); 5]);
    };
    assert_eq!(place(spell_as_monster), "board.ai.monsters[0]");
}

#[test]
fn a_position_at_every_limit_is_answered() {
    let scene = always(COMBO, &"Zoa,".repeat(40)).with(|setup| {
        let opponent = &mut setup.opponent;
        (opponent.hand_size, opponent.max_fusion_length, opponent.max_improve_length) = (40, 5, 4);
        (opponent.spell_probability, opponent.attack_probability) = (100, 100);
    });
    assert_eq!((scene.position().hand().len(), &*scene.odds()), (40, "play 0 @0"));
    let error = Position::new(scene.with(|setup| setup.opponent.hand_size = 41).0, &CARDS);
    let expected = "opponent.hand_size: expected a number from 1 to 40, found 41";
    assert_eq!(error.unwrap_err().to_string(), expected);
}

#[test]
fn a_mod_changes_boosts_and_its_first_recipe_counts() {
    let [a, b, c] = [1, 2, 3].map(number);
    let mut setup = dragons(3);
    setup.set_boost(Terrain::Mountain, CardType::Dragon, 70);
    for result in [c, a] {
        setup.add_fusion([a, b], result);
        setup.add_ritual(a, [b; 3], result);
    }
    let cards = CardTable::new(setup).unwrap();
    assert_eq!((cards.fusion(b, a), cards.ritual(a)), (Some(c), Some(([b; 3], c))));
    assert_eq!(cards.true_stats(Monster::new(c), Terrain::Mountain).unwrap().to_string(), "73/70");
}

#[test]
fn terrains_add_and_take_500_within_the_caps() {
    let on = |name, terrain| CARDS.true_stats(Monster::new(id(name)), terrain).unwrap().to_string();
    assert_eq!(on("Great White", Terrain::Umi), "2100/1300");
    assert_eq!(on("Metalzoa", Terrain::Umi), "2500/1800");
    assert_eq!(on("Flame Manipulator", Terrain::Yami), "1400/1500");
    assert_eq!(on("Petit Angel", Terrain::Yami), "100/400");
    assert_eq!(CARDS.true_stats(Monster::new(id("Raigeki")), Terrain::Yami), None);
}

#[test]
fn a_table_in_which_everything_fuses_in_cycles_gets_an_answer() {
    let mut table = dragons(60);
    for (a, b) in (1..=60).flat_map(|a| (a..=60).map(move |b| (a, b))) {
        let result = number((a + b) % 60 + 1);
        table.add_fusion([number(a), number(b)], result);
    }
    let cards = CardTable::new(table).unwrap();
    let mut opponent = Opponent::named("Seto 3rd").unwrap();
    (opponent.max_fusion_length, opponent.total_domination) = (5, COMBO);
    let position =
        Position::new(Setup::new(opponent, (1..=20).map(number).collect()), &cards).unwrap();
    let odds = position.odds(&mut Explanation::new());
    assert_eq!(position.outcome(odds[0].0).unwrap().card, number(60));
    assert_eq!(odds[0].0.slots().len(), 4, "three cards reach 59 at most");
}

#[test]
fn names_that_differ_only_by_an_accent_are_told_apart() {
    let mut setup = dragons(2);
    (setup.cards[0].name, setup.cards[1].name) = ("Rose".into(), "Rosé".into());
    let cards = CardTable::new(setup).unwrap();
    assert_eq!(cards.find_all(["rose", "ROSÉ"]).unwrap(), [number(1), number(2)]);
}
