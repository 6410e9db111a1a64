//! Whole duels, and their batches.

use std::collections::BTreeSet;

use fm_hand_ai::duel::{
    Action, Deal, Deck, Duel, DuelSetup, Ending, Event, IllegalAction, Ledger, Observer, Rank,
    RankTable, Roster, Scorecard, Seat, Sensible, Stance, Strategy, Victory, View,
};
use fm_hand_ai::{
    CardTable, CardType, Chance, Explanation, Play, Reason, Rules, Seeded, Slot, Star, TableSetup,
    Trace, Zone,
};

use crate::scene::{CARDS, COMBO, deck, duelist, id, ids};

fn duel(name: &str) -> Duel {
    Duel::new(DuelSetup::new(duelist(name), deck()), &CARDS).unwrap()
}

/// A duel from a fixed deal. Each list is repeated to fill its deck.
pub fn stacked(name: &str, player: &str, ai: &str) -> DuelSetup {
    let [player, ai] =
        [player, ai].map(ids).map(|list| std::array::from_fn(|i| list[i % list.len()]));
    DuelSetup::dealt(Roster::original().find(name).unwrap().clone(), Deal { player, ai })
}

#[derive(Default)]
pub struct Record {
    pub events: Vec<Event>,
    why: Explanation,
}

impl Trace for Record {
    fn is_on(&self) -> bool {
        true
    }

    fn record(&mut self, reason: Reason) {
        self.why.record(reason);
    }
}

impl Observer for Record {
    fn observe(&mut self, event: Event) {
        self.events.push(event);
    }
}

pub fn watch(setup: DuelSetup, player: &mut impl Strategy, seed: u64) -> Record {
    let mut record = Record::default();
    Duel::new(setup, &CARDS).unwrap().play(player, seed, 0, &mut record).unwrap();
    record
}

/// Always puts its first card in its first monster zone, and then repeats one action.
struct Stubborn(Action);

impl Strategy for Stubborn {
    fn play(&mut self, _: &View<'_>, _: &mut dyn Trace) -> Play {
        Play::Summon(Slot::new(0).into(), Zone::ALL[0])
    }

    fn act(&mut self, _: &View<'_>, _: &mut dyn Trace) -> Action {
        self.0
    }
}

#[test]
fn duels_against_each_opponent_end_with_every_card_accounted_for() {
    let mut endings = BTreeSet::new();
    for number in 1..=39 {
        let duel = duel(&number.to_string());
        for game in 0..60 {
            let mut ledger = Ledger::default();
            let result = duel.play(&mut Sensible::default(), number, game, &mut ledger).unwrap();
            assert!(ledger.balances(&result), "opponent {number}, game {game}");
            endings.insert(result.ending);
        }
    }
    assert!(
        Seat::ALL.iter().all(|&seat| endings.contains(&Ending::Won(seat, Victory::LifePoints)))
    );
}

#[test]
fn duels_stay_sound_when_a_randomizer_scrambles_types_and_recipes() {
    let all: Vec<_> = CARDS.iter().map(|card| card.id).collect();
    for seed in 0..20 {
        let mut chance = Seeded::new(seed);
        let mut table = TableSetup::default();
        table.cards.extend(CARDS.iter().cloned());
        for card in &mut table.cards {
            card.kind = *CardType::ALL
                .get(16 + chance.below("type", 9) as usize)
                .unwrap_or(&CardType::Inert);
        }
        for _ in 0..1000 {
            let [a, b, c] = [(); 3].map(|()| all[chance.below("card", all.len() as u32) as usize]);
            table.add_fusion([a, b], c);
            table.add_equip(a, c);
            table.add_ritual(b, [a; 3], c);
        }
        let cards = CardTable::new(table).unwrap();
        let duel = Duel::new(DuelSetup::new(duelist("Meadow Mage"), deck()), &cards).unwrap();
        for game in 0..20 {
            let mut ledger = Ledger::default();
            let result = duel.play(&mut Sensible::default(), seed, game, &mut ledger).unwrap();
            assert!(ledger.balances(&result), "table {seed}, game {game}");
        }
    }
}

#[test]
fn a_soft_lock_is_reported() {
    let mut table = TableSetup::default();
    table.cards.extend(CARDS.iter().cloned().map(|card| card.with_stats(0, 9999)));
    let cards = CardTable::new(table).unwrap();
    let duel = Duel::new(stacked("Pegasus", "Zoa", "Zoa"), &cards).unwrap();
    let result = duel.play(&mut Stubborn(Action::EndTurn), 0, 0, &mut ()).unwrap();
    assert_eq!(result.ending, Ending::SoftLock);
}

#[test]
fn a_duel_in_which_nothing_happens_ends_by_deck_out() {
    let duel = Duel::new(stacked("Jono", "Fake Trap", "Fake Trap"), &CARDS).unwrap();
    let result = duel.play(&mut Stubborn(Action::EndTurn), 0, 0, &mut ()).unwrap();
    assert_eq!((result.ending, result.turns), (Ending::Won(Seat::Ai, Victory::DeckOut), 37));
}

#[test]
fn g5_makes_the_deck_count_fall_by_one_a_turn() {
    let first_low_count = |rules| {
        let mut setup = stacked("Jono", "Fake Trap", "Baby Dragon, Time Wizard");
        setup.rules = rules;
        setup.duelist.opponent.total_domination = COMBO;
        setup.duelist.opponent.critical_deck_size = 34;
        let why = watch(setup, &mut Stubborn(Action::EndTurn), 0).why;
        let low = why.reasons().iter().find(|reason| reason.rule == "critical deck size");
        low.unwrap().text.clone()
    };
    assert!(first_low_count(Rules::Spec).starts_with("33 cards"));
    assert!(first_low_count(Rules::GameCode).starts_with("34 cards"));
}

#[test]
fn only_a_ritual_gives_the_ai_a_random_star() {
    let mut setup = stacked("Villager1", "Kuriboh", "1, 1, 1, Ultimate Dragon");
    setup.duelist.opponent.attack_probability = 0;
    let mut stars = BTreeSet::new();
    for seed in 0..40 {
        for event in watch(setup.clone(), &mut Stubborn(Action::EndTurn), seed).events {
            if let Event::Arrived { seat: Seat::Ai, monster, .. } = event {
                stars.insert((monster.card.number(), monster.star.unwrap()));
            }
        }
    }
    assert_eq!(stars, [(1, Star::Sun), (380, Star::Sun), (380, Star::Venus)].into());
}

#[test]
fn a_player_that_breaks_a_rule_or_never_stops_commits_a_foul() {
    let spell = Zone::ALL[4];
    let foul =
        duel("Jono").simulate(|| Stubborn(Action::Activate { spell }), 0, 7..50).unwrap_err();
    assert_eq!((foul.game, foul.turn, foul.broken), (7, 1, IllegalAction::NoSetMagic(spell)));
    let mut spinning = Stubborn(Action::Turn { monster: Zone::ALL[0], stance: Stance::Defense });
    let duel = Duel::new(stacked("Jono", "Zoa", "Zoa"), &CARDS).unwrap();
    assert_eq!(
        duel.play(&mut spinning, 0, 3, &mut ()).unwrap_err().to_string(),
        "the player broke the rules on turn 1 of game 3: the turn does not end"
    );
}

#[test]
fn the_tallies_of_two_ranges_add_up() {
    let tally = |games| duel("Jono").simulate(Sensible::default, 4, games).unwrap();
    let mut joined = tally(0..20);
    joined.merge(&tally(20..50));
    assert_eq!((joined.games(), &joined), (50, &tally(0..50)));
}

#[test]
fn two_decks_meet_the_same_opposing_decks() {
    let same = duel("Kaiba").compare(&duel("Kaiba"), Sensible::default, 1, 0..40).unwrap();
    assert_eq!(
        (same.difference.value(), same.difference.margin(), &same.first),
        (0.0, 0.0, &same.second)
    );
    let weak: Vec<_> =
        CARDS.iter().filter(|card| card.stats.attack < 600).map(|card| card.id).take(40).collect();
    let weak =
        Duel::new(DuelSetup::new(duelist("Kaiba"), Deck::new(&weak, &CARDS).unwrap()), &CARDS)
            .unwrap();
    let both = duel("Kaiba").compare(&weak, Sensible::default, 1, 0..40).unwrap();
    let gap = both.first.wins(Seat::Player) as f64 - both.second.wins(Seat::Player) as f64;
    assert!(gap > 10.0 && (both.difference.value() - gap / 40.0).abs() < 1e-9, "{both:?}");
    assert_eq!(
        Rank::ALL.iter().map(|&rank| both.first.ranked(rank)).sum::<u64>(),
        both.first.wins(Seat::Player)
    );
}

#[test]
fn a_win_is_ranked_by_the_cards_drawn_and_the_turns_begun() {
    // The AI fuses harmless monsters, and so runs out of cards first.
    let mut setup = stacked("Jono", "Fake Trap", "Baby Dragon, Time Wizard");
    (setup.duelist.opponent.total_domination, setup.duelist.opponent.critical_deck_size) =
        (COMBO, 0);
    let mut table = TableSetup::default();
    table.cards.extend(CARDS.iter().cloned().map(|card| card.with_stats(0, 100)));
    table
        .cards
        .iter_mut()
        .filter(|card| card.id == id("Thousand Dragon"))
        .for_each(|card| card.stats.defense = 200);
    table.add_fusion([id("Baby Dragon"), id("Time Wizard")], id("Thousand Dragon"));
    let duel = Duel::new(setup, &CardTable::new(table).unwrap()).unwrap();
    let result = duel.play(&mut Stubborn(Action::EndTurn), 0, 0, &mut ()).unwrap();
    assert_eq!(result.ending, Ending::Won(Seat::Player, Victory::DeckOut));
    let mut card = Scorecard::default();
    (card.turns, card.cards_used, card.ending) =
        (result.turns.into(), 4 + u16::from(result.turns), Victory::DeckOut);
    assert_eq!(result.rank, Some(Rank::of(RankTable::default().score(&card))));
}
