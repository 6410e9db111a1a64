//! What holds for every position.

use std::cmp::Reverse;

use fm_hand_ai::duel::Roster;
use fm_hand_ai::{
    CardId, CardType, Explanation, Monster, Play, Position, Probability, Row, Rules, Seeded, Setup,
    Side, Slot, Terrain,
};
use proptest::prelude::*;
use proptest::{collection, option, sample};

use crate::scene::{CARDS, COMBO, Scene, against, seeded_runs};

fn card(keep: fn(CardType) -> bool) -> impl Strategy<Value = CardId> + Clone {
    let ids: Vec<_> = CARDS.iter().filter(|card| keep(card.kind)).map(|card| card.id).collect();
    sample::select(ids)
}

fn row<T: std::fmt::Debug + Clone>(
    content: impl Strategy<Value = T> + Clone,
) -> impl Strategy<Value = Row<T>> {
    let filled =
        move |density| proptest::array::uniform5(option::weighted(density, content.clone()));
    sample::select(&[0.01, 0.4, 0.99][..]).prop_flat_map(filled).prop_map(Row)
}

fn side() -> impl Strategy<Value = Side> {
    let modifier = sample::select(&[0, 0, 0, 500, -1000, i16::MAX, i16::MIN][..]);
    let monster = (card(CardType::is_monster), modifier, any::<bool>()).prop_map(|parts| {
        let mut monster = Monster::new(parts.0);
        (_, monster.modifier, monster.face_down) = parts;
        monster
    });
    (0..=8000_u16, row(monster), row(card(|kind| !kind.is_monster())), 0..2_u8).prop_map(|parts| {
        let mut side = Side::default();
        (side.lp, side.monsters, side.spells, side.swords_turns) = parts;
        side
    })
}

fn setup() -> impl Strategy<Value = Setup> {
    let opponents: Vec<_> = Roster::original().duelists().iter().map(|one| one.opponent).collect();
    let rules = sample::select(Rules::ALL);
    let rest = (sample::select(Terrain::ALL), side(), side(), 0..=35_u8, rules);
    (sample::select(opponents), collection::vec(card(|_| true), 1..=20), rest).prop_map(
        |(opponent, hand, rest)| {
            let mut setup = Setup::new(opponent, hand);
            let Setup { board, deck_size, rules, .. } = &mut setup;
            (board.terrain, board.ai, board.player, *deck_size, *rules) = rest;
            setup
        },
    )
}

fn is_legal(position: &Position, play: Play) -> bool {
    let kind = |card| CARDS.card(card).unwrap().kind;
    let held = |slot: Slot| kind(position.hand()[slot.index()]);
    let own = &position.board().ai;
    match play {
        Play::Activate(slot) => matches!(held(slot), CardType::Magic | CardType::Ritual),
        Play::Set(slot, _) => !held(slot).is_monster(),
        Play::Summon(_, zone) => {
            let result = position.outcome(play).unwrap().card;
            own.monsters[zone].is_some() || kind(result).is_monster()
        }
        Play::SoftLock => own.monsters.count() == 5,
        _ => false,
    }
}

/// The best hand combo on an empty board, by listing every order of cards and then folding.
fn plain_best_combo(setup: &Setup) -> Option<Vec<usize>> {
    let hand = &setup.hand[..setup.hand.len().min(setup.opponent.hand_size.into())];
    let limit =
        if setup.opponent.max_fusion_length > 2 { setup.opponent.max_fusion_length } else { 1 };
    let mut combos: Vec<_> =
        hand.iter().enumerate().map(|(slot, &card)| (vec![slot], card)).collect();
    for length in 1..usize::from(limit) {
        for (slots, under) in combos.clone().into_iter().filter(|(slots, _)| slots.len() == length)
        {
            for (slot, &next) in hand.iter().enumerate().filter(|(slot, _)| !slots.contains(slot)) {
                let on_top = setup.rules == Rules::Spec && CARDS.fits(next, under);
                let equipped = CARDS.fits(under, next).then_some(next).or(on_top.then_some(under));
                let result = CARDS.fusion(under, next).or(equipped);
                combos.extend(result.map(|card| ([&slots[..], &[slot]].concat(), card)));
            }
        }
    }
    combos.sort();
    let (mut best, mut best_score) = (Vec::new(), 0);
    for (slots, card) in combos {
        let terrain = if slots.len() > 1 { setup.board.terrain } else { Terrain::Normal };
        let score = CARDS.true_stats(Monster::new(card), terrain).unwrap_or_default().max_stat();
        if score > best_score || score == best_score && (2..best.len()).contains(&slots.len()) {
            (best, best_score) = (slots, score);
        }
    }
    (best_score > 0).then_some(best)
}

proptest! {
    #![proptest_config(seeded_runs(1500))]

    #[test]
    fn the_odds_are_ordered_legal_and_sum_to_one(setup in setup()) {
        let position = Position::new(setup, &CARDS).unwrap();
        let odds = position.odds(&mut ());
        let sum = odds.iter().try_fold(Probability::ZERO, |sum, &(_, p)| sum.checked_add(p));
        prop_assert_eq!(sum, Some(Probability::ONE));
        prop_assert!(odds.is_sorted_by_key(|&(play, p)| (Reverse(p), play)));
        prop_assert!(odds.iter().all(|&(play, _)| is_legal(&position, play)));
        prop_assert_eq!(position.odds(&mut Explanation::new()), odds);
    }

    #[test]
    fn deciding_allocates_nothing_and_gives_a_listed_play(setup in setup(), seed: u64) {
        let position = Position::new(setup, &CARDS).unwrap();
        let mut play = Play::SoftLock;
        let heap = allocation_counter::measure(|| {
            play = position.decide(&mut Seeded::new(seed), &mut ());
        });
        prop_assert_eq!(heap.count_total, 0);
        prop_assert!(position.odds(&mut ()).iter().any(|&(listed, _)| listed == play));
    }

    #[test]
    fn the_search_matches_a_plain_listing(mut setup in setup()) {
        (setup.board.ai, setup.board.player, setup.deck_size) = (Side::default(), Side::default(), 35);
        (setup.opponent.total_domination, setup.opponent.home_terrain) = (COMBO, None);
        if let Some(expected) = plain_best_combo(&setup) {
            let play = Scene(setup).position().decide(&mut Seeded::new(0), &mut ());
            let slots: Vec<_> = play.slots().iter().map(|slot| slot.index()).collect();
            prop_assert_eq!(slots, expected);
        }
    }
}

#[test]
fn sampled_frequencies_agree_with_the_odds() {
    const SAMPLES: u32 = 100_000;
    let hand = "Sparks, Fake Trap, Harpie's Feather Duster, Bear Trap, Megamorph";
    let scene = against("Jono", hand).own("Zoa").full_spell_row().player_has_a_set_card();
    let position = scene.position();
    let odds = position.odds(&mut ());
    let mut counts = vec![0_u32; odds.len()];
    let mut chance = Seeded::new(2026);
    for _ in 0..SAMPLES {
        let play = position.decide(&mut chance, &mut ());
        counts[odds.iter().position(|&(listed, _)| listed == play).unwrap()] += 1;
    }
    let term = |(&(_, p), count): (&(_, Probability), u32)| {
        let expected = p.to_f64() * f64::from(SAMPLES);
        (f64::from(count) - expected).powi(2) / expected
    };
    let chi_square: f64 = odds.iter().zip(counts).map(term).sum();
    assert_eq!(odds.len(), 13);
    assert!(chi_square < 26.2, "{chi_square} is past the 99th percentile for 12 degrees");
}
