//! Benchmarks of `fm-hand-ai`, on a generated table with the size and density of the real one.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fm_hand_ai::duel::{
    Deck, DeckSource, Duel, DuelSetup, Pool, Roster, Search, Seat, Sensible, Situation,
    SituationSetup, StateSearch, Tabletop, TabletopSetup,
};
use fm_hand_ai::{
    Budget, Card, CardId, CardTable, CardType, Chance, Monster, Opponent, Position, Probability,
    Seeded, Setup, Star, TableSetup,
};

const FUSIONS: usize = 25_000;
const EQUIPS: usize = 4_000;
const STATES: u64 = 100_000;
/// As many as one core takes at a time.
const SAMPLES: u64 = 200;
const HANDS: usize = 200;

fn pick<T: Copy>(chance: &mut Seeded, items: &[T]) -> T {
    items[chance.below("pick", items.len() as u32) as usize]
}

/// Spells have the numbers that they have in the game, so that their effects work.
fn kind(chance: &mut Seeded, number: u16) -> CardType {
    match number {
        320 | 329..=350 | 653 | 655 | 656 | 660..=664 | 669 | 672 => CardType::Magic,
        301..=328 | 657 => CardType::Equip,
        681..=690 => CardType::Trap,
        _ => pick(chance, &CardType::ALL[..20]),
    }
}

fn generated_table() -> CardTable {
    let chance = &mut Seeded::new(1);
    let mut setup = TableSetup::default();
    for id in (1..=CardId::MAX).filter_map(CardId::new) {
        let card = Card::new(id, format!("Card {id}"), kind(chance, id.number()));
        let [attack, defense] = [30, 24].map(|limit| 100 * chance.below("stat", limit) as u16);
        let [primary, secondary] = [(); 2].map(|()| pick(chance, Star::ALL));
        setup.cards.push(card.with_stats(attack, defense).with_stars(primary, secondary));
    }
    let ids = |keep: fn(CardType) -> bool| -> Vec<CardId> {
        setup.cards.iter().filter(|card| keep(card.kind)).map(|card| card.id).collect()
    };
    let (monsters, equips) = (ids(CardType::is_monster), ids(|kind| kind == CardType::Equip));
    for _ in 0..FUSIONS {
        let [a, b, result] = [(); 3].map(|()| pick(chance, &monsters));
        setup.add_fusion([a, b], result);
    }
    for _ in 0..EQUIPS {
        setup.add_equip(pick(chance, &equips), pick(chance, &monsters));
    }
    CardTable::new(setup).unwrap()
}

fn hand_ai(criterion: &mut Criterion) {
    let cards = generated_table();
    let all: Vec<_> = cards.iter().map(|card| card.id).collect();
    let monsters: Vec<_> = cards.iter().filter(|card| card.kind.is_monster()).collect();
    let chance = &mut Seeded::new(2);
    let mut group = criterion.benchmark_group("fm-hand-ai");
    group.throughput(Throughput::Elements(HANDS as u64));
    for (hand_size, length) in [(5, 3), (20, 4)] {
        let mut opponent = Opponent::named("Kaiba").unwrap();
        (opponent.hand_size, opponent.max_fusion_length) = (hand_size, length);
        let position = |_| {
            let hand = (0..hand_size).map(|_| pick(chance, &all)).collect();
            let mut setup = Setup::new(opponent, hand);
            setup.board.ai.monsters.0[..2]
                .fill_with(|| Some(Monster::new(pick(chance, &monsters).id)));
            Position::new(setup, &cards).unwrap()
        };
        let positions: Vec<_> = (0..HANDS).map(position).collect();
        let shape = format!("{HANDS} hands of {hand_size}, fusion length {length}");
        for odds in positions.iter().map(|position| position.odds(&mut ())) {
            let sum = odds.iter().try_fold(Probability::ZERO, |sum, play| sum.checked_add(play.1));
            assert_eq!(sum, Some(Probability::ONE));
        }
        group.bench_function(format!("odds, {shape}"), |bencher| {
            bencher.iter(|| positions.iter().for_each(|one| drop(black_box(one.odds(&mut ())))));
        });
        group.bench_function(format!("decide, {shape}"), |bencher| {
            bencher.iter(|| {
                for position in &positions {
                    black_box(position.decide(chance, &mut ()));
                }
            });
        });
    }
    group.finish();
}

/// Games are played one by one, since a batch would use every core.
fn simulation(criterion: &mut Criterion) {
    let cards = generated_table();
    let every = |step| cards.iter().step_by(step).map(|card| card.id);
    let deck = Deck::new(&every(17).take(40).collect::<Vec<_>>(), &cards).unwrap();
    let pool = Pool::new(every(7).map(|card| (card, 20))).unwrap();
    let mut roster = Roster::original();
    for duelist in roster.duelists_mut() {
        duelist.deck.get_or_insert_with(|| DeckSource::Pool(pool.clone()));
    }
    let pairing = |duelist| Duel::new(DuelSetup::new(duelist, deck), &cards).unwrap();
    let duels: Vec<_> = roster.duelists().iter().cloned().map(pairing).collect();
    let seto = SituationSetup::new(roster.find("Seto 3rd").unwrap().clone());
    let situation = Situation::new(seto.clone(), &cards).unwrap();
    let mut later = seto;
    later.turn = Some(9);
    let later = Situation::new(later, &cards).unwrap();
    let tally = duels[0].simulate(Sensible::default, 0, 0..50).unwrap();
    assert!(tally.wins(Seat::Player) > 25 && tally.games() == 50);

    let mut group = criterion.benchmark_group("fm-hand-ai");
    let mut games = 0..;
    group.throughput(Throughput::Elements(duels.len() as u64));
    group.bench_function("duels, one against each opponent", |bencher| {
        bencher.iter(|| {
            for (duel, game) in duels.iter().zip(&mut games) {
                black_box(duel.play(&mut Sensible::default(), 0, game, &mut ()).unwrap());
            }
        });
    });
    group.throughput(Throughput::Elements(1));
    group.sample_size(10).bench_function(
        "duel, the searching player against Seto 3rd",
        |bencher| {
            bencher.iter(|| {
                duels[35].play(&mut Search::default(), 0, games.next().unwrap(), &mut ()).unwrap()
            });
        },
    );
    group.throughput(Throughput::Elements(SAMPLES));
    for (turn, situation) in [(1, situation), (9, later)] {
        group.bench_function(
            format!("predict, {SAMPLES} samples of Seto 3rd's turn {turn}"),
            |bencher| {
                bencher.iter(|| {
                    assert_eq!(
                        situation.predict(games.next().unwrap(), 0..SAMPLES).samples(),
                        SAMPLES
                    );
                });
            },
        );
    }
    group.throughput(Throughput::Elements(STATES));
    group.bench_function(format!("find, {STATES} states"), |bencher| {
        let find = || StateSearch::run(&deck, &deck.cards()[..5], &cards, &mut Budget::new(STATES));
        bencher.iter(|| assert_eq!(u64::from(find().unwrap().searched), STATES));
    });
    group.finish();
}

/// Full hands, with up to four monsters and two set cards a side.
fn best(criterion: &mut Criterion) {
    let (cards, chance) = (generated_table(), &mut Seeded::new(3));
    let all: Vec<_> = cards.iter().map(|card| card.id).collect();
    let (monsters, spells): (Vec<_>, Vec<_>) =
        cards.iter().partition(|card| card.kind.is_monster());
    let table = |index: usize| {
        let mut setup = TabletopSetup::default();
        setup.hand = (0..5).map(|_| pick(chance, &all)).collect();
        setup.board.ai.lp = 1000 + 30 * index as u16;
        for (side, count) in
            [(&mut setup.board.player, index % 5), (&mut setup.board.ai, index / 5 % 5)]
        {
            side.monsters.0[..count].fill_with(|| Some(Monster::new(pick(chance, &monsters).id)));
            side.spells.0[..index % 3].fill_with(|| Some(pick(chance, &spells).id));
        }
        Tabletop::new(setup, &cards).unwrap()
    };
    let tables: Vec<_> = (0..HANDS).map(table).collect();
    let solve =
        |table: &Tabletop| (table.monsters(), table.lethal(&mut Budget::unlimited()).unwrap());
    for table in &tables {
        if let (_, Some(moves)) = solve(table) {
            assert_eq!(table.apply(&moves, &mut ()).unwrap().winner, Some(Seat::Player));
        }
    }
    let mut group = criterion.benchmark_group("fm-hand-ai");
    group.throughput(Throughput::Elements(HANDS as u64));
    group.bench_function(format!("best without a deck, {HANDS} tables"), |bencher| {
        bencher.iter(|| tables.iter().for_each(|table| drop(black_box(solve(table)))));
    });
    group.finish();
}

criterion_group!(benches, hand_ai, simulation, best);
criterion_main!(benches);
