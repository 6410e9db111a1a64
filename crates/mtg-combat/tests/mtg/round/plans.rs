//! Plans that a player would recognise, and each effect at work.

use mtg_combat::round::{Plan, Planner, PositionFile, Step};
use mtg_combat::{Budget, Explanation, Land, Score};
use serde_json::{Value, json};

fn solve(position: &Value) -> (Plan, Vec<String>) {
    let file = PositionFile::from_json(&position.to_string(), &crate::example_set()).unwrap();
    assert_eq!(file.ignored, []);
    let plan =
        Planner::new().plan(&file.position, &mut Budget::new(Planner::DEFAULT_BUDGET), &mut ());
    assert!(plan.exact);
    let steps = plan.steps.iter().map(|step| file.position.describe(step)).collect();
    (plan, steps)
}

/// The plan has steps that start like these, in this order.
#[track_caller]
fn assert_plan(position: &Value, expected: &[&str]) -> Plan {
    let (plan, steps) = solve(position);
    let mut rest = steps.iter();
    assert!(expected.iter().all(|start| rest.any(|step| step.starts_with(start))), "{steps:#?}");
    plan
}

fn sorcery(text: &str) -> Value {
    json!({"name": "Spell", "cost": "0", "type": "Sorcery", "text": text})
}

fn creature(figures: &str, text: &str) -> Value {
    json!({"card": figures, "name": "Beast", "cost": "0", "text": text})
}

#[test]
fn removal_on_the_one_blocker_makes_the_attack_lethal() {
    let position = json!({
        "you": {"lands": ["mountain"], "creatures": ["5/5 flying"], "hand": ["Cinder Dart", "Mountain"]},
        "opponent": {"life": 5, "creatures": ["3/3", "1/1 reach"]}});
    let steps =
        ["You play Mountain", "You cast Cinder Dart, targeting their 1/1", "You attack with 5/5"];
    assert_eq!(assert_plan(&position, &steps).score, Score::LETHAL);
}

#[test]
fn pump_comes_before_combat_and_the_sweeper_after_it() {
    // Sweeping first would kill the 2/2s before they strike.
    let position = json!({
        "you": {"lands": ["2 mountain", "2 forest"], "creatures": ["2/2 flying", "3/2 flying"], "hand": ["Hot Wind", "Sudden Bulk"]},
        "opponent": {"creatures": [{"card": "4/2", "count": 4}]}});
    let plan = assert_plan(
        &position,
        &["You cast Sudden Bulk", "You attack with 2/2 and 3/2", "Damage", "You cast Hot Wind"],
    );
    let Step::Cast { lands, .. } = &plan.steps[0] else { panic!("{plan:?}") };
    assert!(lands.contains(&Land::Forest) && lands.len() == 2);
}

#[test]
fn what_the_attack_needs_comes_before_it_and_the_rest_after() {
    let gear =
        |text| json!({"name": "Gear", "cost": "0", "type": "Artifact — Equipment", "text": text});
    let plan = |you: Value, life, steps: &[&str]| {
        assert_plan(&json!({"you": you, "opponent": {"life": life}}), steps).score
    };
    let boots = gear("Equipped creature has haste.\nEquip {1}");
    let you = json!({"lands": ["forest"], "hand": [creature("3/3", ""), boots]});
    assert_eq!(plan(you, 3, &["You cast", "You cast", "You", "You attack"]), Score::LETHAL);

    let pack = gear(
        "Whenever a land you control enters, equipped creature gets +2/+2 until end of turn.\nEquip {1}",
    );
    let you = json!({"lands": ["forest"], "creatures": ["1/1"], "hand": ["Forest", pack]});
    assert_eq!(plan(you, 3, &["You cast Gear", "You play Forest", "You attack"]), Score::LETHAL);

    let host = creature(
        "1/1",
        "Whenever another creature you control enters, this creature gets +1/+1 until end of turn.",
    );
    let you = json!({"creatures": [host], "hand": [creature("3/3", "")]});
    assert_eq!(plan(you, 2, &["You cast Beast", "You attack"]), Score::LETHAL);

    let text = "Whenever another creature enters, you gain 1 life.";
    let you = json!({"creatures": ["2/2", {"card": "1/1", "tapped": true, "text": text}], "hand": [creature("3/3", "")]});
    plan(you, 20, &["You attack with 2/2", "You cast Beast"]);
}

#[test]
fn a_trick_comes_early_for_what_it_sets_off() {
    let text = "Target creature gets +1/+1 until end of turn.";
    let trick = json!({"name": "Trick", "cost": "0", "type": "Instant", "text": text});
    for text in [
        "Whenever you cast an instant spell, tap target creature an opponent controls.",
        "At the beginning of combat on your turn, if you control a creature with power 4 or greater, this creature gains flying until end of turn.",
    ] {
        let you = json!({"creatures": [creature("3/3", text)], "hand": [trick]});
        let position = json!({"you": you, "opponent": {"life": 4, "creatures": ["5/5"]}});
        assert_eq!(assert_plan(&position, &["You cast Trick", "You attack"]).score, Score::LETHAL);
    }
}

#[test]
fn a_land_that_fetches_is_used_and_mana_at_a_price_is_not_free() {
    let land = |text| json!({"you": {"permanents": [{"name": "Waste", "type": "Land", "text": text}]}, "opponent": {}});
    let fetch = "{T}, Sacrifice Waste: Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.";
    assert!(solve(&land(fetch)).0.steps.iter().any(|step| matches!(step, Step::Activate { .. })));
    let filter = land("{1}, {T}: Add one mana of any color.").to_string();
    assert_eq!(PositionFile::from_json(&filter, &crate::example_set()).unwrap().ignored.len(), 1);
}

#[test]
fn the_land_is_one_that_the_hand_lacks() {
    let dear = json!({"card": "5/5", "name": "Beast", "cost": "{4}{G}"});
    for lands in [["Mountain", "Forest"], ["Forest", "Mountain"]] {
        let you = json!({"lands": ["mountain"], "hand": [lands[0], lands[1], dear]});
        assert_plan(&json!({"you": you, "opponent": {}}), &["You play Forest"]);
    }
}

#[test]
fn an_unexpected_block_changes_the_plan() {
    let you = |attacking| {
        json!({"lands": ["2 mountain"], "hand": ["Cinder Dart", "Kiln Guard"],
        "creatures": [{"card": "3/7", "attacking": attacking}]})
    };
    let values = json!({"opponent_life": 7, "removal": 30, "creature_card": 50});
    let before = json!({"values": values, "you": you(false), "opponent": {"life": 12, "creatures": ["2/6"]}});
    assert_plan(
        &before,
        &["You attack with 3/7", "The opponent blocks nothing", "You cast Kiln Guard"],
    );

    let blocked = json!({"phase": "blocked", "values": values, "you": you(true), "opponent": {"life": 12, "creatures": [{"card": "2/6", "blocking": 0}]}});
    assert_plan(&blocked, &["Damage", "You cast Cinder Dart, targeting their 2/6"]);
}

#[test]
fn an_instant_is_cast_when_attacked_and_only_then() {
    let you = json!({"lands": ["2 forest"], "creatures": ["Fern Cub"], "hand": ["Thorn Ambush", "Sudden Bulk"]});
    let attacked = json!({"phase": "attacked", "you": you, "opponent": {"creatures": [{"card": "3/4", "attacking": true}]}});
    assert_plan(
        &attacked,
        &[
            "You cast Thorn Ambush",
            "You block 3/4 with Fern Cub",
            "Damage: their 3/4 dies",
            "You attack",
        ],
    );

    let own_turn = json!({"you": {"lands": ["2 forest"], "creatures": ["Fern Cub"], "hand": ["Thorn Ambush"]}, "opponent": {"life": 4}});
    assert!(!solve(&own_turn).0.score.is_lethal());
}

#[test]
fn the_land_is_the_one_that_gives_the_colour() {
    let position = json!({"you": {"lands": ["mountain"], "hand": ["Mountain", "Forest", "Fern Cub"]}, "opponent": {}});
    assert_plan(&position, &["You play Forest", "You cast Fern Cub"]);
}

#[test]
fn each_effect_can_win_a_game() {
    let wins = |you: Value, opponent: Value| {
        solve(&json!({"you": you, "opponent": opponent})).0.score.is_lethal()
    };
    let guarded = || json!({"life": 3, "creatures": ["0/4 green"]});
    for text in [
        "Destroy target nonblack creature.",
        "Destroy all green creatures. They can't be regenerated.",
        "Return target creature to its owner's hand.",
        "Put target creature on top of its owner's library.",
        "Tap up to three target creatures without flying.",
        "Target creature gets -4/-4 until end of turn.",
        "Target creature gains flying until end of turn.",
        "Target creature can't block this turn.",
        "Target opponent loses 3 life.",
        "Spell deals damage to target creature equal to the number of Mountains you control.",
        "Target player draws 31 cards.",
    ] {
        assert!(
            wins(
                json!({"lands": ["4 mountain"], "creatures": ["3/3"], "hand": [sorcery(text)]}),
                guarded()
            ),
            "{text}"
        );
    }
    for text in [
        "Destroy target nongreen creature.",
        "Destroy target tapped creature.",
        "Spell deals 2 damage to any target.",
    ] {
        assert!(!wins(json!({"creatures": ["3/3"], "hand": [sorcery(text)]}), guarded()), "{text}");
    }
    for text in [
        "Whenever Beast attacks, you may tap target creature.",
        "Whenever this creature attacks, it gets +4/+0 and gains trample until end of turn.",
        "Beast can't be blocked by red and/or green creatures.",
        "Beast can't be blocked except by black creatures.",
        "{T}: Beast deals 3 damage to any target. Activate only during your turn, before attackers are declared.",
    ] {
        assert!(wins(json!({"creatures": [creature("3/3", text)]}), guarded()), "{text}");
    }
    assert!(wins(
        json!({"lands": ["3 forest"], "creatures": ["3/3", "0/1"], "hand": ["Sweet Musk"]}),
        guarded()
    ));
    assert!(wins(json!({"lands": ["4 mountain"], "hand": ["Long Fuse"]}), guarded()));
    assert!(!wins(json!({"lands": ["3 mountain"], "hand": ["Long Fuse"]}), guarded()));
    let fetch = sorcery(
        "Search your library for a Mountain card, put that card onto the battlefield, then shuffle.",
    );
    assert!(wins(json!({"lands": ["3 mountain"], "hand": ["Long Fuse", fetch]}), guarded()));
    let untap = sorcery("Untap all creatures you control.");
    assert!(wins(
        json!({"creatures": [{"card": "3/3 flying", "tapped": true}], "hand": [untap]}),
        guarded()
    ));
    let raise = sorcery("Return target creature card from your graveyard to the battlefield.");
    assert!(wins(json!({"graveyard": ["3/3 flying haste"], "hand": [raise]}), guarded()));
    let martyr = creature("1/1", "When Beast dies, it deals 3 damage to each opponent.");
    assert!(wins(
        json!({"lands": ["2 mountain"], "creatures": [martyr], "hand": ["Hot Wind"]}),
        guarded()
    ));
    let sailor = json!({"creatures": [creature("3/3", "Beast can't attack unless defending player controls an Island.")]});
    assert!(
        wins(sailor.clone(), json!({"life": 3, "lands": ["island"]}))
            && !wins(sailor, json!({"life": 3}))
    );
    let warded = json!({"life": 3, "creatures": ["0/1 protection from red"]});
    assert!(!wins(
        json!({"lands": ["2 mountain"], "creatures": ["3/3"], "hand": ["Hot Wind"]}),
        warded
    ));
}

#[test]
fn cards_life_and_lands_count_at_their_values() {
    let values = json!({"life": 1, "opponent_life": 2, "land": 10, "creature_card": 50, "trick": 0, "spell": 0, "unknown_card": 100, "tutor": 7});
    let score = |card: Value| {
        let opponent = json!({"lands": ["2 island"], "unknown_cards": 1});
        solve(&json!({"you": {"life": 9, "lands": ["forest"], "hand": [card]}, "opponent": opponent, "values": values})).0.score.0
    };
    assert_eq!(score(sorcery("Draw two cards. You lose half your life, rounded up.")), 195);
    assert_eq!(score(sorcery("Draw two cards, then discard a card at random.")), 100);
    assert_eq!(score(sorcery("Target player discards two cards.")), 100);
    assert_eq!(score(sorcery("You gain 3 life for each Island target opponent controls.")), 6);
    assert_eq!(score(sorcery("Destroy two target lands.")), 20);
    assert_eq!(score(sorcery("Destroy all lands.")), 10);
    let tutor = "Search your library for a card, then shuffle and put that card on top.";
    assert_eq!(score(sorcery(tutor)), 7);
    let hungry = |price| {
        json!({"card": "3/4", "name": "Beast", "cost": "0", "value": 50,
        "text": format!("When Beast enters, sacrifice it unless you {price}.")})
    };
    assert_eq!(score(hungry("sacrifice a Forest")), 15);
    assert_eq!(score(hungry("sacrifice two Forests")), 0);
    assert_eq!(score(hungry("discard a creature card")), 0);
}

#[test]
fn an_explanation_weighs_each_spell_and_attacker() {
    let text = std::fs::read_to_string(crate::example("position.json")).unwrap();
    let position = PositionFile::from_json(&text, &crate::example_set()).unwrap().position;
    let mut why = Explanation::new();
    let plan = Planner::new().plan(&position, &mut Budget::unlimited(), &mut why);
    assert_eq!(plan, Planner::new().plan(&position, &mut Budget::unlimited(), &mut ()));
    let rules: Vec<_> = why.reasons().iter().map(|reason| &*reason.rule).collect();
    assert!(["spell", "attack", "proof"].iter().all(|rule| rules.contains(rule)), "{why}");
}

#[test]
fn huge_choices_and_endless_loops_end_unproved() {
    let crowd: Vec<_> = (1..=40).map(|toughness| format!("2/{toughness}")).collect();
    let echo =
        creature("1/1", "When Beast enters, return it to its owner's hand and you gain 1 life.");
    for hand in [json!([sorcery("Tap up to ten target creatures."), "Long Fuse"]), json!([echo])] {
        let position = json!({"you": {"lands": ["40 mountain"], "creatures": crowd, "hand": hand}, "opponent": {"life": 500, "creatures": crowd}});
        let position =
            PositionFile::from_json(&position.to_string(), &crate::example_set()).unwrap().position;
        assert!(!Planner::new().plan(&position, &mut Budget::new(500_000), &mut ()).exact);
    }
}

#[test]
fn an_amount_is_fixed_before_its_effect_changes_anything() {
    // The deaths do not lower the damage to the creatures that are hit later.
    let text = "When Beast enters, it deals damage to each other creature equal to the number of other creatures.";
    let mut beast = creature("1/1 deathtouch lifelink", text);
    beast["value"] = json!(0);
    let position = json!({"you": {"hand": [beast]}, "values": {"life": 1},
        "opponent": {"creatures": [{"card": "0/9", "value": 0, "count": 3}]}});
    assert_eq!(solve(&position).0.score, Score(9));
}

#[test]
fn a_spell_is_held_for_as_much_as_its_kind_is_worth() {
    let values = json!({"life": 100, "removal": 3, "trick": 2, "spell": 1, "unknown_card": 100});
    let score = |text| {
        let opponent = json!({"creatures": [{"card": "0/1", "value": 100}]});
        solve(&json!({"you": {"hand": [sorcery(text)]}, "opponent": opponent, "values": values}))
            .0
            .score
            .0
    };
    let texts = [
        "Destroy target creature.",
        "Tap target creature. Draw a card.",
        "You gain 1 life.",
        "Draw a card.",
    ];
    assert_eq!(texts.map(score), [97, 98, 98, 99]);
}

#[test]
fn a_creature_is_appraised_by_its_figures_keywords_and_abilities() {
    let worth = |figures, text| {
        let you = json!({"hand": [creature(figures, text)]});
        solve(&json!({"you": you, "opponent": {}, "values": {"creature_card": 0}})).0.score.0
    };
    assert_eq!(
        [worth("2/3", ""), worth("2/3 flying", ""), worth("2/3 defender", "")],
        [64, 80, 46]
    );
    let texts = [
        "{T}: Draw a card. Activate only during your turn, before attackers are declared.",
        "Whenever Beast attacks, it gets +1/+0 until end of turn.",
        "Whenever Beast attacks, you lose 1 life.",
    ];
    assert_eq!(texts.map(|text| worth("2/3", text)), [144, 76, 64]);
}

#[test]
fn only_targets_that_are_alike_stand_in_for_each_other() {
    let raise = sorcery("Return target creature card from your graveyard to the battlefield.");
    for graveyard in [["1/1", "1/1", "5/5"], ["5/5", "1/1", "1/1"]] {
        let position = json!({"you": {"graveyard": graveyard, "hand": [raise]}, "opponent": {}});
        assert_plan(&position, &["You cast Spell, targeting your 5/5"]);
    }
    let sailor = creature("5/5", "Beast can't attack unless defending player controls a Swamp.");
    let position = json!({"you": {"life": 5, "lands": ["2 island", "swamp"], "hand": [sorcery("Destroy target creature or land. You gain 0 life.")]},
        "opponent": {"creatures": [sailor, sailor]}});
    assert_plan(&position, &["You cast Spell, targeting your swamp"]);
}

#[test]
fn what_has_happened_to_a_creature_counts() {
    let wins = |ours: Value, theirs: Value| {
        let opponent = json!({"life": 3, "creatures": theirs});
        solve(&json!({"you": {"creatures": ours}, "opponent": opponent})).0.score.is_lethal()
    };
    let wall = || json!(["0/4"]);
    assert!(wins(json!([{"card": "1/1 flying", "boost": [2, 0]}]), wall()));
    assert!(wins(json!([{"card": "3/3", "granted": ["flying"]}]), wall()));
    assert!(wins(json!(["4/4 trample"]), json!([{"card": "0/4", "damage": 3}])));
    assert!(wins(json!(["3/3", {"card": "0/1", "lured": true}]), wall()));
    assert!(!wins(json!([{"card": "3/3 flying", "summoning_sick": true}]), wall()));
}

#[test]
fn a_second_copy_of_a_legend_stays_in_hand() {
    let legend = json!({"card": "3/3", "name": "Hero", "cost": "0", "type": "Legendary Creature"});
    let (_, steps) =
        solve(&json!({"you": {"creatures": [legend], "hand": [legend]}, "opponent": {}}));
    assert!(steps.iter().all(|step| !step.starts_with("You cast")), "{steps:#?}");
}
