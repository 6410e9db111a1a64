//! What `tuned` and `search` must get right, and the strength of the players.

use evo_discard_ai::{
    Action, Arena, ArenaSetup, Budget, Card, CardSet, Contender, Explanation, Family, Fighter,
    Policy, Position, Rank, Search, Square,
};

use crate::scene::{Scene, holding, short};

#[test]
fn it_blocks_a_lethal_hit_with_anything() {
    holding("Imp", 2).life(6).enemy("-, Wight").ours_give("emergency: 1 on 2");
}

#[test]
fn it_takes_two_cheap_blockers_where_one_good_card_loses() {
    // The Wight would win its duel, and leave no points to stop the other Wolf.
    let scene = || holding("Wight, Imp, Cub", 7).life(4).enemy("Wolf, -, Wolf");
    for player in [Policy::Tuned, Policy::Search] {
        assert!(!short(player.decide(&scene().position(), &mut ())).contains(": 1 on"));
    }
}

#[test]
fn it_kills_a_mage_whose_splash_it_cannot_block() {
    holding("Wight", 7).life(4).enemy("-, Hag:4").ours_give("emergency: 1 on 2");
}

#[test]
fn it_wins_rather_than_blocks() {
    let scene = holding("Wolf", 5).life(3).enemy("Titan, Imp, -, Imp");
    scene.with(|setup| setup.enemy_life = 4).ours_give("build: 1 on 3");
}

#[test]
fn it_combines_plays_for_the_win() {
    let scene = || holding("Imp, Cub", 4).with(|setup| setup.enemy_life = 4);
    let decision = Policy::Tuned.decide(&scene().position(), &mut ());
    assert!(decision.reason(&scene().position()).contains("wins the game"));
}

#[test]
fn it_plays_out_once_no_card_is_to_come() {
    let plays = |scene: Scene| {
        let position = scene.position();
        [Policy::Tuned, Policy::Search]
            .map(|one| one.decide(&position, &mut ()).action.square().is_some())
    };
    assert_eq!(plays(holding("Imp", 2).pile("")), [true; 2]);
    assert_eq!(plays(holding("Imp", 2).with(|setup| setup.turns_left = Some(1))), [true; 2]);
    assert!(!plays(holding("Imp", 2))[0]);
    holding("Titan, Titan, Hydra, Hydra, Dragon", 0).pile("").ours_give("draw: spacebar");
}

#[test]
fn it_discards_what_it_can_never_pay_for() {
    let scene = holding("Imp, Pup, Titan, Cub, Levy", 0).edit("Titan", |titan| titan.cost = 999);
    scene.with(|setup| setup.turns_left = Some(100)).ours_give("discard: drop 3");
}

#[test]
fn it_keeps_the_cards_of_a_stack() {
    let position = holding("Cub, Bear, Cave Bear, Wolf, Orc", 0).position();
    let dropped = short(Policy::Tuned.decide(&position, &mut ()));
    assert!(["discard: drop 4", "discard: drop 5"].contains(&dropped.as_str()), "{dropped}");
}

#[test]
fn both_reckon_with_the_callers_damage() {
    let position = holding("Giant", 30).enemy("Wolf, Wolf, Wolf, Wolf").position();
    let only_the_third_is_safe = |attacker: &Fighter<'_>, defender: &Fighter<'_>| match (
        attacker.card.name.as_str(),
        defender.square,
    ) {
        ("Giant", Square::Three) | ("Wolf", Square::One | Square::Two | Square::Four) => 99,
        _ => 0,
    };
    for player in [Policy::Tuned, Policy::Search] {
        let decision = player.decide_with(&position, only_the_third_is_safe, &mut ());
        assert_eq!(decision.action.square(), Some(Square::Three));
    }
}

fn positions(game: u64) -> Vec<Position> {
    let (mut game, mut positions) = (Arena::default().deal(3, game), Vec::new());
    while game.outcome().is_none() {
        positions.push(game.position().clone());
        let decision = game.ask(&Contender::Tuned, &mut ());
        game.apply(decision, &mut ()).unwrap();
    }
    positions
}

#[test]
fn search_keeps_to_its_budget_and_is_tuned_without_one() {
    for position in positions(0) {
        let mut budget = Budget::new(150);
        Search::decide(&position, &mut budget, &mut ());
        assert!(budget.spent() <= 151);
        let unaided = Search::decide(&position, &mut Budget::new(0), &mut ());
        assert_eq!(unaided, Policy::Tuned.decide(&position, &mut ()));
    }
}

#[test]
fn search_learns_nothing_from_the_order_of_its_pile() {
    for position in positions(1) {
        let mut setup = position.setup().clone();
        setup.draw_pile.as_mut().unwrap().reverse();
        let mut why = Explanation::new();
        let reversed = Policy::Search.decide(&Position::new(setup).unwrap(), &mut why);
        assert_eq!(reversed, Policy::Search.decide(&position, &mut ()));
        assert!(!why.reasons().is_empty());
    }
}

#[test]
fn tuned_plays_alike_whatever_the_units_of_the_figures() {
    for position in positions(2) {
        let mut setup = position.setup().clone();
        let mut cards = setup.cards.cards().to_vec();
        cards.iter_mut().for_each(|card| card.cost *= 16);
        setup.cards = CardSet::new(cards).unwrap();
        (setup.spawn_points, setup.income) = (16 * setup.spawn_points, 16 * setup.income);
        let [plain, scaled]: [Action; 2] = [position, Position::new(setup).unwrap()]
            .map(|at| Policy::Tuned.decide(&at, &mut ()).action);
        assert_eq!(plain, scaled);
    }
}

fn percent_won(
    a: Contender,
    b: Contender,
    games: u64,
    change: impl FnOnce(&mut ArenaSetup),
) -> u64 {
    let mut setup = ArenaSetup::default();
    change(&mut setup);
    100 * Arena::new(setup).unwrap().simulate(&a, &b, 1, 0..games).unwrap().wins / games
}

#[test]
fn spec_beats_current_but_only_by_discarding() {
    assert!(percent_won(Contender::Spec, Contender::Current, 2000, |_| ()) >= 88);
    assert!(percent_won(Contender::SpecNoDiscard, Contender::Current, 1000, |_| ()) < 10);
}

#[test]
fn tuned_beats_the_others_at_any_life_and_income() {
    for rival in [Contender::Spec, Contender::Greedy, Contender::Strong, Contender::Current] {
        for (life, income) in [(20, 1), (20, 6), (60, 3), (300, 1), (300, 6)] {
            let won =
                percent_won(Contender::Tuned, rival, 200, |s| (s.life, s.income) = (life, income));
            assert!(won >= 55, "{won}% against {rival} at life {life}, income {income}");
        }
    }
}

#[test]
fn tuned_beats_spec_and_beats_current_at_every_income() {
    assert!(percent_won(Contender::Tuned, Contender::Spec, 500, |_| ()) >= 55);
    for income in 1..=6 {
        let won = percent_won(Contender::Tuned, Contender::Current, 1500, |s| s.income = income);
        assert!(won >= 90, "income {income}");
    }
}

#[test]
fn tuned_is_thrown_neither_by_a_dear_card_nor_by_the_shape() {
    let with_relic = |setup: &mut ArenaSetup| {
        let relic =
            Card::new("Relic", Family(99), Rank::Captain).with_cost(999).with_figures(900, 90, 9);
        setup.cards = CardSet::new([setup.cards.cards(), &[relic]].concat()).unwrap();
    };
    assert!(percent_won(Contender::Tuned, Contender::Current, 200, with_relic) >= 90);
    for shape in [(3, 1), (10, 4)] {
        let reshape = |s: &mut ArenaSetup| (s.rules.hand_slots, s.rules.row_squares) = shape;
        assert!(percent_won(Contender::Tuned, Contender::Greedy, 200, reshape) >= 70, "{shape:?}");
    }
}

#[test]
fn search_beats_tuned() {
    assert!(percent_won(Contender::Search, Contender::Tuned, 80, |setup| setup.life = 60) > 52);
}
