//! The faults of card sets.

use evo_discard_ai::{Arena, ArenaSetup, Card, CardSet, Family, Fault, Rank, Stage};

/// The faults of one family, whose cards are named after their stages and cost 8.
fn faults(family: &[(u32, Rank)], change: impl FnOnce(&mut ArenaSetup)) -> Vec<Fault> {
    let card = |&(stage, rank): &(u32, Rank)| {
        Card::new(stage.to_string(), Family(1), rank).with_stage(Stage(stage)).with_cost(8)
    };
    let mut setup = ArenaSetup::default();
    setup.cards = CardSet::new(family.iter().map(card).collect::<Vec<_>>()).unwrap();
    change(&mut setup);
    Arena::new(setup).unwrap().faults()
}

#[test]
fn the_built_in_set_has_none() {
    assert_eq!(Arena::default().faults(), []);
}

#[test]
fn a_gap_strands_the_card_before_it() {
    let gap = Fault::Gap { family: Family(1), after: Stage(1), before: Stage(4) };
    let found = faults(&[(4, Rank::Captain), (1, Rank::Private)], |_| ());
    assert_eq!(found, [Fault::NeverPlayed { card: "1".into() }, gap]);
}

#[test]
fn a_lone_sergeant_is_played_only_with_the_option() {
    assert_eq!(faults(&[(3, Rank::Sergeant)], |_| ()), [Fault::NeverPlayed { card: "3".into() }]);
    assert_eq!(faults(&[(3, Rank::Sergeant)], |setup| setup.rules.play_lone_cards = true), []);
}

#[test]
fn a_card_can_cost_more_than_a_game_gives() {
    let captain = [(1, Rank::Captain)];
    let dear = |most_points| [Fault::Unaffordable { card: "1".into(), cost: 8, most_points }];
    assert_eq!(faults(&captain, |setup| setup.turn_limit = 2), []);
    assert_eq!(faults(&captain, |setup| setup.turn_limit = 1), dear(5));
    assert_eq!(faults(&captain, |setup| setup.spawn_cap = Some(7)), dear(7));
}

#[test]
fn a_rank_should_not_fall() {
    let found = faults(&[(1, Rank::Captain), (2, Rank::Sergeant)], |_| ());
    assert_eq!(found, [Fault::RankFalls { card: "2".into() }]);
}
