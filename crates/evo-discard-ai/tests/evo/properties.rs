//! What holds for all cards, positions and games.

use evo_discard_ai::{
    Action, AnySetup, Arena, ArenaSetup, Assessment, Card, CardSet, Contender, Decision,
    Explanation, Family, Game, Policy, Position, Rank, Routine, Rules, Search, Seat, Seeded, Slot,
    Stage, Strategy as _, Unit, decide,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use proptest::{array, collection, option};
use strum::VariantArray;

const RANKS: &[Rank] = &[Rank::Private, Rank::Corporal, Rank::Sergeant, Rank::Captain];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn choose(player: Contender, position: &Position, seed: u64) -> Decision {
    match player {
        Contender::Search => Search::new(60).choose(position, &mut Seeded::new(seed), &mut ()),
        _ => player.choose(position, &mut Seeded::new(seed), &mut ()),
    }
}

/// Mostly small, sometimes at the limit.
fn figure(min: u32) -> impl Strategy<Value = u32> {
    (min..40).prop_map(|number| if number == 39 { 1_000_000 } else { number.div_ceil(3) })
}

/// Few families, so that relations are common, with any ranks, gaps and flags.
fn card_set() -> impl Strategy<Value = CardSet> {
    let flags = array::uniform5(proptest::bool::weighted(0.15));
    let card = (select(RANKS), figure(1), array::uniform3(figure(0)), flags);
    collection::btree_map((1..=3_u32, 1..=6_u32), card, 1..14).prop_map(|cards| {
        let cards = cards.into_iter().map(|((family, stage), (rank, life, figures, flags))| {
            let ([cost, attack, defense], heals) = (figures, flags[4]);
            let mut card = Card::new(format!("{family}.{stage}"), Family(family), rank)
                .with_stage(Stage(stage))
                .with_cost(cost)
                .with_figures(life, attack, defense / 3);
            [card.mage, card.rear_only, card.no_assassin, card.always_build, _] = flags;
            card.heal = if heals { attack } else { 0 };
            card
        });
        CardSet::new(cards.collect::<Vec<_>>()).unwrap()
    })
}

prop_compose! {
    fn rules()(shape in prop_oneof![Just((5, 2)), (3..=10_u32, 1..=4_u32)], options: [bool; 3], min_damage in 0..2_u32, bonus in array::uniform3(figure(0))) -> Rules {
        let mut rules = Rules::default();
        [rules.jam_needs_full_hand, rules.latest_draw_only, rules.play_lone_cards] = options;
        [rules.evolve_bonus.life, rules.evolve_bonus.attack, rules.evolve_bonus.defense] = bonus;
        (rules.hand_slots, rules.row_squares) = shape;
        rules.min_damage = min_damage;
        rules
    }
}

fn board() -> impl Strategy<Value = [Option<(Index, Option<u32>, u8)>; 8]> {
    let evolutions = select(&[0, 0, 0, 0, 0, 1, 2, u8::MAX][..]);
    array::uniform8(option::of((any::<Index>(), option::of(1..9_u32), evolutions)))
}

prop_compose! {
    fn position()(
        (cards, rules) in (card_set(), rules()),
        hand in array::uniform10(option::weighted(0.9, any::<Index>())),
        boards in array::uniform2(board()),
        (lives, points) in (array::uniform2(prop_oneof![1..12_u32, 1..200_u32]), prop_oneof![9 => 0..30_u32, 1 => Just(u32::MAX)]),
        pile in option::of(collection::vec(any::<Index>(), 0..6)),
        latest in select(Slot::VARIANTS),
        (income, cap, turns_left) in (0..7_u32, option::of(0..20_u32), option::of(1..9_u32)),
        in_progress: bool,
    ) -> Position {
        let ids: Vec<_> = cards.ids().collect();
        let id = |index: Index| *index.get(&ids);
        let unit = |(index, life, evolutions)| {
            let mut unit = Unit::new(id(index));
            (unit.life, unit.evolutions) = (life, evolutions);
            unit
        };
        let mut setup = AnySetup::shaped(&cards);
        setup.hand = hand.map(|index| index.map(id));
        [setup.board, setup.enemy_board] = boards.map(|board| board.map(|square| square.map(unit)));
        setup.hand[rules.hand_slots as usize..].fill(None);
        setup.board[2 * rules.row_squares as usize..].fill(None);
        setup.enemy_board[2 * rules.row_squares as usize..].fill(None);
        (setup.income, setup.spawn_cap, setup.turns_left) = (income, cap, turns_left);
        setup.draw_pile = pile.map(|pile| pile.into_iter().map(id).collect());
        setup.latest_draw = setup.hand[latest].map(|_| latest);
        ([setup.life, setup.enemy_life], setup.spawn_points) = (lives, points);
        (setup.rules, setup.build_in_progress) = (rules, in_progress);
        Position::new(setup).unwrap()
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn every_decision_is_legal(position in position(), seed: u64) {
        for player in Contender::VARIANTS {
            let decision = choose(*player, &position, seed);
            prop_assert_eq!(position.check(decision.action), Ok(()), "{} {:?}", player, decision);
        }
    }

    #[test]
    fn explaining_changes_nothing_and_silence_allocates_nothing(position in position()) {
        for policy in [Policy::Spec, Policy::Tuned] {
            let (mut silent, mut why) = (None, Explanation::new());
            let allocations = allocation_counter::measure(|| silent = Some(policy.decide(&position, &mut ())));
            prop_assert_eq!(allocations.count_total, 0);
            prop_assert_eq!(silent, Some(policy.decide(&position, &mut why)));
            prop_assert!(!why.reasons().is_empty());
        }
    }

    #[test]
    fn a_full_hand_never_stagnates(position in position()) {
        let decision = decide(&position, &mut ());
        let is_full = position.setup().rules.slots().all(|slot| position.held(slot).is_some());
        prop_assert!(!is_full || decision.action != Action::Spacebar || decision.routine == Routine::Maxed);
    }

    #[test]
    fn the_survey_agrees_with_a_plain_reading(position in position()) {
        let held = || position.setup().rules.slots().filter_map(|slot| Some((slot, position.held(slot)?)));
        let evolves = |top: &Card| held().any(|(_, c)| c.family == top.family && c.stage.0 + 1 == top.stage.0);
        let has_build = held().any(|(_, top)| top.always_build || top.rank >= Rank::Sergeant && evolves(top));
        let mut order: Vec<_> = held().collect();
        order.sort_by_key(|(slot, c)| (c.cost, c.life + c.attack + c.defense, c.family, c.stage, *slot));
        let assessment = Assessment::of(&position);
        prop_assert_eq!(assessment.flags.build, has_build);
        prop_assert!(assessment.value_order().iter().eq(order.iter().map(|(slot, _)| slot)));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_turn_and_game_ends(
        (cards, rules) in (card_set(), rules()),
        players in array::uniform2(select(Contender::VARIANTS)),
        income in prop_oneof![0..8_u32, Just(u32::MAX)],
        (copies, cards_per_turn, turn_limit) in (1..5_u32, 0..=5_u32, 1..60_u32),
        seed: u64,
    ) {
        let mut setup = ArenaSetup::default();
        (setup.cards, setup.rules, setup.income) = (cards, rules, income);
        (setup.copies, setup.cards_per_turn, setup.turn_limit) = (copies, cards_per_turn, turn_limit);
        let arena = Arena::new(setup).unwrap();
        let mut game = arena.deal(seed, seed);
        let (mut turns, mut actions) = (0, 0);
        while game.outcome().is_none() {
            let decision = choose(players[usize::from(game.mover() == Seat::B)], game.position(), seed ^ u64::from(turns));
            prop_assert_eq!(game.apply(decision, &mut ()), Ok(()));
            (turns, actions) = if decision.action == Action::Spacebar { (turns + 1, 0) } else { (turns, actions + 1) };
            prop_assert!(actions <= rules.hand_slots && turns <= 2 * turn_limit);
            prop_assert!(Position::new(game.position().setup().clone()).is_ok());
        }
    }
}

/// 2 if the mover wins with this spacebar, 0 if it then loses to a mere spacebar, and else 1.
fn fate(mut game: Game) -> u8 {
    for result in [2, 0] {
        game.apply(Decision::new(Action::Spacebar, Routine::Other, ""), &mut ()).unwrap();
        if game.outcome().is_some() {
            return result;
        }
    }
    1
}

/// The best fate after any plays at all, by brute force.
fn best_fate(game: &Game) -> u8 {
    let plays = game.position().legal_actions().filter(|action| action.square().is_some());
    let after = |play| {
        let mut game = game.clone();
        game.apply(Decision::new(play, Routine::Other, ""), &mut ()).unwrap();
        best_fate(&game)
    };
    plays.map(after).fold(fate(game.clone()), u8::max)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn tuned_misses_no_win_and_no_way_to_live(cards in card_set(), life in 1..30_u32, seed: u64) {
        let mut setup = ArenaSetup::default();
        (setup.cards, setup.life, setup.income) = (cards, life, 6);
        let mut game = Arena::new(setup).unwrap().deal(seed, 0);
        while game.outcome().is_none() && game.turn() < 8 {
            let (best, mut trial) = (best_fate(&game), game.clone());
            loop {
                let decision = trial.ask(&Contender::Tuned, &mut ());
                if decision.action == Action::Spacebar {
                    break;
                }
                trial.apply(decision, &mut ()).unwrap();
            }
            prop_assert_eq!(fate(trial), best, "{:?}", game.position());
            let mover = game.mover();
            while game.outcome().is_none() && game.mover() == mover {
                let decision = game.ask(&Contender::Random, &mut ());
                game.apply(decision, &mut ()).unwrap();
            }
        }
    }
}
