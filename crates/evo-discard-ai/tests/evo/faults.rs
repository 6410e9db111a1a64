//! The faults of card sets.

use evo_discard_ai::{Arena, ArenaSetup, Card, CardSet, Family, Rank, Stage};
use serde_json::{Value, json};

/// The faults of one family, whose cards are named after their stages and cost 8.
fn faults(family: &[(u32, Rank)], change: impl FnOnce(&mut ArenaSetup)) -> Value {
    let card = |&(stage, rank): &(u32, Rank)| {
        Card::new(stage.to_string(), Family(1), rank).with_stage(Stage(stage)).with_cost(8)
    };
    let mut setup = ArenaSetup::default();
    setup.cards = CardSet::new(family.iter().map(card).collect::<Vec<_>>()).unwrap();
    change(&mut setup);
    json!(Arena::new(setup).unwrap().faults())
}

#[test]
fn the_built_in_set_has_none() {
    assert_eq!(Arena::default().faults(), []);
}

#[test]
fn a_gap_strands_the_card_before_it() {
    let gap = json!({"kind": "gap", "family": 1, "after": 1, "before": 4});
    let found = faults(&[(4, Rank::Captain), (1, Rank::Private)], |_| ());
    assert_eq!(found, json!([{"kind": "never_played", "card": "1"}, gap]));
}

#[test]
fn a_lone_sergeant_is_played_only_with_the_option() {
    assert_eq!(
        faults(&[(3, Rank::Sergeant)], |_| ()),
        json!([{"kind": "never_played", "card": "3"}])
    );
    assert_eq!(
        faults(&[(3, Rank::Sergeant)], |setup| setup.rules.play_lone_cards = true),
        json!([])
    );
}

#[test]
fn a_card_can_cost_more_than_a_game_gives() {
    let captain = [(1, Rank::Captain)];
    let dear =
        |most: u32| json!([{"kind": "unaffordable", "card": "1", "cost": 8, "most_points": most}]);
    assert_eq!(faults(&captain, |setup| setup.turn_limit = 2), json!([]));
    assert_eq!(faults(&captain, |setup| setup.turn_limit = 1), dear(5));
    assert_eq!(faults(&captain, |setup| setup.spawn_cap = Some(7)), dear(7));
}

#[test]
fn a_stage_with_no_copies_is_a_gap() {
    let found = faults(&[(1, Rank::Captain), (2, Rank::Captain), (3, Rank::Captain)], |setup| {
        let mut cards = setup.cards.cards().to_vec();
        cards[1].copies = Some(0);
        setup.cards = CardSet::new(cards).unwrap();
    });
    assert_eq!(found, json!([{"kind": "gap", "family": 1, "after": 1, "before": 3}]));
}

#[test]
fn a_rank_should_not_fall() {
    let found = faults(&[(1, Rank::Captain), (2, Rank::Sergeant)], |_| ());
    assert_eq!(found, json!([{"kind": "rank_falls", "card": "2"}]));
}
