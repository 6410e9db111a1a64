//! What holds for all cards, positions and games.

use evo_discard_ai::{
    Action, Arena, ArenaSetup, Assessment, Card, CardSet, Contender, Explanation, Family, Policy,
    Position, Rank, Routine, Rules, Seat, Seeded, Setup, Slot, Stage, Strategy as _, Unit, decide,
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
    fn rules()(options: [bool; 3], min_damage in 0..2_u32, bonus in array::uniform3(figure(0))) -> Rules {
        let mut rules = Rules::default();
        [rules.jam_needs_full_hand, rules.latest_draw_only, rules.play_lone_cards] = options;
        [rules.evolve_bonus.life, rules.evolve_bonus.attack, rules.evolve_bonus.defense] = bonus;
        rules.min_damage = min_damage;
        rules
    }
}

fn board() -> impl Strategy<Value = [Option<(Index, Option<u32>, u8)>; 4]> {
    let evolutions = select(&[0, 0, 0, 0, 0, 1, 2, u8::MAX][..]);
    array::uniform4(option::of((any::<Index>(), option::of(1..9_u32), evolutions)))
}

prop_compose! {
    fn position()(
        (cards, rules) in (card_set(), rules()),
        hand in array::uniform5(option::weighted(0.9, any::<Index>())),
        boards in array::uniform2(board()),
        (life, points) in (1..200_u32, prop_oneof![9 => 0..30_u32, 1 => Just(u32::MAX)]),
        pile in option::of(collection::vec(any::<Index>(), 0..6)),
        latest in select(&Slot::ALL[..]),
        in_progress: bool,
    ) -> Position {
        let ids: Vec<_> = cards.ids().collect();
        let id = |index: Index| *index.get(&ids);
        let unit = |(index, life, evolutions)| {
            let mut unit = Unit::new(id(index));
            (unit.life, unit.evolutions) = (life, evolutions);
            unit
        };
        let mut setup = Setup::new(&cards);
        setup.hand = hand.map(|index| index.map(id));
        [setup.board, setup.enemy_board] = boards.map(|board| board.map(|square| square.map(unit)));
        setup.draw_pile = pile.map(|pile| pile.into_iter().map(id).collect());
        setup.latest_draw = setup.hand[latest].map(|_| latest);
        (setup.life, setup.spawn_points) = (life, points);
        (setup.rules, setup.build_in_progress) = (rules, in_progress);
        Position::new(setup).unwrap()
    }
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn every_decision_is_legal(position in position(), seed: u64) {
        for player in Contender::VARIANTS {
            let decision = player.choose(&position, &mut Seeded::new(seed), &mut ());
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
        let is_full = position.setup().hand.iter().all(Option::is_some);
        prop_assert!(!is_full || decision.action != Action::Spacebar || decision.routine == Routine::Maxed);
    }

    #[test]
    fn the_survey_agrees_with_a_plain_reading(position in position()) {
        let held = || Slot::ALL.into_iter().filter_map(|slot| Some((slot, position.held(slot)?)));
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
    #![proptest_config(config(600))]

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
            let decision = game.ask(&players[usize::from(game.mover() == Seat::B)], &mut ());
            prop_assert_eq!(game.apply(decision, &mut ()), Ok(()));
            (turns, actions) = if decision.action == Action::Spacebar { (turns + 1, 0) } else { (turns, actions + 1) };
            prop_assert!(actions <= 5 && turns <= 2 * turn_limit);
            prop_assert!(Position::new(game.position().setup().clone()).is_ok());
        }
    }
}
