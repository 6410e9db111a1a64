//! Whole duels, and the sensible player.

use std::collections::BTreeSet;

use fm_hand_ai::{
    Action, CardTable, CardType, Chance, Deal, Duel, DuelSetup, Ending, Equip, Event, Explanation,
    Fusion, Observer, Play, Player, Reason, Rules, Seat, Seeded, Sensible, Slot, Stance, Star,
    TableSetup, Trace, Victory, View, Zone,
};

use crate::ledger::Ledger;
use crate::scene::{CARDS, COMBO, deck, duelist, id, ids};

fn duel(name: &str, change: impl FnOnce(&mut DuelSetup)) -> Duel<'static> {
    let mut setup = DuelSetup::new(duelist(name), deck());
    change(&mut setup);
    Duel::new(setup, &CARDS).unwrap()
}

/// Each list is repeated to fill its deck.
fn deal(player: &str, ai: &str) -> Deal {
    let [player, ai] =
        [player, ai].map(ids).map(|list| std::array::from_fn(|i| list[i % list.len()]));
    Deal { player, ai }
}

#[derive(Default)]
struct Record {
    events: Vec<Event>,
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

fn watch(duel: &Duel<'_>, deal: &Deal, player: &mut impl Player, seed: u64) -> (Ending, Record) {
    let mut record = Record::default();
    let result = duel.play_deal(deal, player, &mut Seeded::new(seed), &mut record);
    (result.unwrap().ending, record)
}

/// Always puts its first card in its first monster zone, and then repeats one action.
struct Stubborn(Action);

impl Player for Stubborn {
    fn play(&mut self, _: &View<'_>, _: &mut dyn Trace) -> Play {
        Play::Summon(Slot(0).into(), Zone::ALL[0])
    }

    fn act(&mut self, _: &View<'_>, _: &mut dyn Trace) -> Action {
        self.0
    }
}

#[test]
fn a_thousand_duels_against_each_opponent_end_with_every_card_accounted_for() {
    let mut endings = BTreeSet::new();
    for number in 1..=39 {
        let duel = duel(&number.to_string(), |_| {});
        for game in 0..1000 {
            let mut ledger = Ledger::default();
            let result = duel.play(number, game, &mut Sensible::default(), &mut ledger).unwrap();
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
            card.kind = CardType::ALL[16 + chance.below("type", 8) as usize];
        }
        for _ in 0..1000 {
            let [a, b, c] = [(); 3].map(|()| all[chance.below("card", all.len() as u32) as usize]);
            table.fusions.push(Fusion { materials: [a, b], result: c });
            table.equips.push(Equip { card: a, monster: c });
        }
        let cards = CardTable::new(table).unwrap();
        let duel = Duel::new(DuelSetup::new(duelist("Meadow Mage"), deck()), &cards).unwrap();
        for game in 0..50 {
            let mut ledger = Ledger::default();
            let result = duel.play(seed, game, &mut Sensible::default(), &mut ledger).unwrap();
            assert!(ledger.balances(&result), "table {seed}, game {game}");
        }
    }
}

#[test]
fn a_soft_lock_is_reported() {
    let mut table = TableSetup::default();
    table.cards.extend(CARDS.iter().cloned().map(|card| card.with_stats(0, 9999)));
    let cards = CardTable::new(table).unwrap();
    let duel = Duel::new(DuelSetup::new(duelist("Pegasus"), deck()), &cards).unwrap();
    let (ending, _) = watch(&duel, &deal("Zoa", "Zoa"), &mut Stubborn(Action::EndTurn), 0);
    assert_eq!(ending, Ending::SoftLock);
}

#[test]
fn a_duel_in_which_nothing_happens_ends_by_deck_out() {
    let (duel, traps) = (duel("Jono", |_| {}), deal("Fake Trap", "Fake Trap"));
    let result =
        duel.play_deal(&traps, &mut Sensible::default(), &mut Seeded::new(0), &mut ()).unwrap();
    assert_eq!((result.ending, result.turns), (Ending::Won(Seat::Ai, Victory::DeckOut), 37));
}

#[test]
fn g5_makes_the_deck_count_fall_by_one_a_turn() {
    let first_low_count = |rules| {
        let duel = duel("Jono", |setup| {
            setup.rules = rules;
            setup.duelist.opponent.total_domination = COMBO;
            setup.duelist.opponent.critical_deck_size = 34;
        });
        let deal = deal("Fake Trap", "Baby Dragon, Time Wizard");
        let why = watch(&duel, &deal, &mut Stubborn(Action::EndTurn), 0).1.why;
        why.reasons()
            .iter()
            .find(|reason| reason.rule == "critical deck size")
            .unwrap()
            .text
            .clone()
    };
    assert!(first_low_count(Rules::Spec).starts_with("33 cards"));
    assert!(first_low_count(Rules::GameCode).starts_with("34 cards"));
}

#[test]
fn only_a_ritual_gives_the_ai_a_random_star() {
    let duel = duel("Villager1", |setup| setup.duelist.opponent.attack_probability = 0);
    let deal = deal("Kuriboh", "1, 1, 1, Ultimate Dragon");
    let mut stars = BTreeSet::new();
    for seed in 0..40 {
        for event in watch(&duel, &deal, &mut Stubborn(Action::EndTurn), seed).1.events {
            if let Event::Arrived { seat: Seat::Ai, monster, .. } = event {
                stars.insert((monster.card.number(), monster.star.unwrap()));
            }
        }
    }
    assert_eq!(stars, [(1, Star::Sun), (380, Star::Sun), (380, Star::Venus)].into());
}

#[test]
fn a_player_that_breaks_a_rule_or_never_stops_is_an_error() {
    let error = |action| duel("Jono", |_| {}).simulate(0, 0..50, || Stubborn(action)).unwrap_err();
    let zone = Zone::ALL[4];
    assert!(error(Action::Activate { spell: zone }).to_string().contains("no magic"));
    let mut spinning = Stubborn(Action::Turn { monster: Zone::ALL[0], stance: Stance::Defense });
    let result = duel("Jono", |_| {}).play_deal(
        &deal("Zoa", "Zoa"),
        &mut spinning,
        &mut Seeded::new(0),
        &mut (),
    );
    assert_eq!(result.unwrap_err().to_string(), "illegal move: the turn does not end");
}

fn sensible_events(player: &str, ai: &str) -> Vec<Event> {
    let duel = duel("Jono", |setup| setup.duelist.opponent.total_domination = COMBO);
    watch(&duel, &deal(player, ai), &mut Sensible::default(), 0).1.events
}

fn arrivals(events: &[Event]) -> Vec<(u16, Option<Star>)> {
    let own = |event: &Event| match *event {
        Event::Arrived { seat: Seat::Player, monster, stats, .. } => {
            Some((stats.attack, monster.star))
        }
        _ => None,
    };
    events.iter().filter_map(own).collect()
}

#[test]
fn the_sensible_player_finds_the_best_fusion_and_equips_it() {
    let events =
        sensible_events("Megamorph, Oscillo Hero #2, Zoa, Baby Dragon, Skull Servant", "Kuriboh");
    assert_eq!(arrivals(&events)[0].0, 3800, "Twin-headed Thunder Dragon with Megamorph");
}

#[test]
fn the_sensible_player_picks_the_star_that_wins() {
    // The AI's Thousand Dragon has Mars, which beats the primary star of Battle Ox.
    let events = sensible_events("Battle Ox", "Baby Dragon, Time Wizard");
    let stars: Vec<_> = arrivals(&events).into_iter().map(|(_, star)| star.unwrap()).collect();
    assert_eq!(stars[..2], [Star::Jupiter, Star::Moon]);
}

#[test]
fn the_sensible_player_never_attacks_what_it_sees_it_cannot_beat() {
    let events = sensible_events("Battle Ox", "Baby Dragon, Time Wizard");
    let dragon = Some(id("Thousand Dragon"));
    assert!(
        !events
            .iter()
            .any(|event| matches!(*event, Event::Attacked { target, .. } if target == dragon))
    );
}

#[test]
fn the_sensible_player_keeps_raigeki_until_it_is_behind() {
    let uses_it = |ai| {
        let raigeki = Event::Activated { seat: Seat::Player, card: id("Raigeki") };
        sensible_events("Zanki, Zanki, Zanki, Zanki, Zanki, Raigeki", ai).contains(&raigeki)
    };
    assert!(uses_it("Baby Dragon, Time Wizard"));
    assert!(!uses_it("Kuriboh"));
}
