//! The three methods of `mtg-combat` on the same boards, and its plans for a whole round.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mtg_combat::cards::Cards;
use mtg_combat::round::{DeckFile, Match, Planner, Position, Round, Strategy};
use mtg_combat::{
    Board, Budget, Creature, Decision, Elimination, Enumeration, Keyword, Method, Player, Setup,
    Solver,
};
use serde_json::Value;
use tiebreak_core::{Chance, Seeded};

const BOARDS: &str = include_str!("../fixtures/mtg-combat/reference/boards.jsonl");
const TAIL: &str = include_str!("../fixtures/mtg-combat/reference/tail.jsonl");
const FAMILIES: &str = include_str!("../fixtures/mtg-combat/reference/families.jsonl");
const SET: &str = include_str!("../fixtures/mtg-combat/examples/set.json");
const MODERN: &str = include_str!("../fixtures/mtg-combat/examples/modern.json");
const ABILITY_BUDGET: u64 = Solver::DEFAULT_BUDGET / 20;
const DECKS: [&str; 2] = [
    include_str!("../fixtures/mtg-combat/examples/embers.txt"),
    include_str!("../fixtures/mtg-combat/examples/thicket.txt"),
];

type Search = fn(&mut Solver, &Board, &mut Budget<'_>, &mut ()) -> Decision;

fn boards(file: &str, command: &str, size: u64) -> Vec<Board> {
    let cases = file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let wanted = cases.filter(|case| case["command"] == command && case["size"] == size);
    wanted.map(|case| Board::from_json(&case["input"].to_string()).unwrap()).collect()
}

fn pruning(criterion: &mut Criterion) {
    let eliminations = |eliminations: Enumeration| Method::Enumerate(eliminations);
    let methods = [
        ("plain enumeration", eliminations(Enumeration::new()), 5),
        ("safe eliminations", eliminations(Enumeration::safe()), 7),
        (
            "all eliminations",
            eliminations(Enumeration::new().eliminate(Elimination::ALL.iter().copied())),
            7,
        ),
        ("exact", Method::Exact, 200),
    ];
    let sets = [5, 7, 10, 12, 16, 40, 200].map(|size| (format!("{size:03}"), BOARDS, size));
    for command in ["block", "attack"] {
        let mut group = criterion.benchmark_group(command);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
        for (set, file, size) in sets.iter().chain([&("tail".to_string(), TAIL, 16)]) {
            let boards = boards(file, command, *size);
            group.throughput(Throughput::Elements(boards.len() as u64));
            // Enumerating every attack on seven a side takes over a second a board.
            let is_practical = |method: Method, largest: u64| {
                *size <= if command == "attack" && method != Method::Exact { 5 } else { largest }
            };
            for (name, method, _) in
                methods.iter().filter(|&&(_, method, largest)| is_practical(method, largest))
            {
                let mut solver = Solver::with_method(*method);
                let mut solve = |board| match command {
                    "block" => solver.block(board, &mut Budget::unlimited(), &mut ()),
                    _ => solver.attack(board, &mut Budget::unlimited(), &mut ()),
                };
                group.bench_function(format!("{set}/{name}"), |bencher| {
                    bencher.iter(|| {
                        boards.iter().map(|board| solve(black_box(board)).score.0).sum::<i32>()
                    });
                });
            }
        }
    }
}

/// Boards of twelve a side from five families, with the scores that an earlier solver proved.
fn families(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("families");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    let cases: Vec<Value> =
        FAMILIES.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for kind in
        cases.chunk_by(|a, b| (&a["family"], &a["command"]) == (&b["family"], &b["command"]))
    {
        let [family, command] = ["family", "command"].map(|key| kind[0][key].as_str().unwrap());
        let search: Search = if command == "block" { Solver::block } else { Solver::attack };
        let board = |case: &Value| Board::from_json(&case["input"].to_string()).unwrap();
        let (boards, mut solver): (Vec<_>, _) = (kind.iter().map(board).collect(), Solver::new());
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(format!("{command}/{family}"), |bencher| {
            bencher.iter(|| {
                for (board, case) in boards.iter().zip(kind) {
                    let best =
                        search(&mut solver, black_box(board), &mut Budget::unlimited(), &mut ());
                    assert!(best.exact && case["expect"]["score"] == best.score.0);
                }
            });
        });
    }
}

/// Seeded boards of made-up cards, with their abilities and with their keywords alone.
fn abilities(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("abilities");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    let cards = Cards::from_json(MODERN).unwrap();
    let rich: Vec<_> = cards.iter().filter_map(|card| Creature::from_card(&card)).collect();
    let strip = |creature: &Creature| {
        let mut plain = Creature::new(creature.power, creature.toughness);
        plain.keywords = creature.keywords
            & [
                Keyword::Flying,
                Keyword::FirstStrike,
                Keyword::DoubleStrike,
                Keyword::Trample,
                Keyword::Deathtouch,
                Keyword::Lifelink,
            ];
        plain
    };
    let plain: Vec<_> = rich.iter().map(strip).collect();
    for (size, (name, pool)) in [5, 8, 12]
        .into_iter()
        .flat_map(|size| [(size, ("abilities", &rich)), (size, ("keywords", &plain))])
    {
        let mut dice = Seeded::new(size);
        // As in a real set, about one creature in four has text that a combat plays.
        let mut creature = || {
            let index = dice.below("card", pool.len() as u32) as usize;
            if dice.below("text", 4) == 0 { pool[index].clone() } else { plain[index].clone() }
        };
        let mut player = || Player::new(20, (0..size).map(|_| creature()));
        let boards: Vec<_> =
            (0..10).map(|_| Board::new(Setup::new(player(), player())).unwrap()).collect();
        group.throughput(Throughput::Elements(boards.len() as u64));
        for (command, search) in [("block", Solver::block as Search), ("attack", Solver::attack)] {
            let mut solver = Solver::new();
            let mut solve = |board: &Board| {
                search(&mut solver, board, &mut Budget::new(ABILITY_BUDGET), &mut ())
            };
            for board in &boards {
                assert_eq!(board.check_blocks(&solve(board).play), Ok(()));
            }
            group.bench_function(format!("{command}/{size:03}/{name}"), |bencher| {
                bencher
                    .iter(|| boards.iter().filter(|&board| solve(black_box(board)).exact).count());
            });
        }
    }
}

/// Every position from which `round` plans in ten seeded games of each deck against itself.
fn positions() -> Vec<Position> {
    let cards = Cards::from_json(SET).unwrap();
    let of_deck = |list| {
        let deck = DeckFile::from_text(list, &cards).unwrap().deck;
        let setting = Match::new((Strategy::Round, &deck), (Strategy::Old, &deck));
        (0..10).flat_map(move |game| setting.positions(1, game))
    };
    DECKS.into_iter().flat_map(of_deck).collect()
}

fn rounds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("round");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(2));
    let (mut planner, budget) = (Planner::new(), || Budget::new(Planner::DEFAULT_BUDGET));

    let positions = positions();
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("plan/positions of games", |bencher| {
        let mut plan = |position| planner.plan(black_box(position), &mut budget(), &mut ());
        bencher.iter(|| positions.iter().filter(|&position| plan(position).exact).count());
    });

    for (command, size) in [("block", 5), ("block", 10), ("attack", 5), ("attack", 10)] {
        let rounds: Vec<_> = boards(BOARDS, command, size)
            .into_iter()
            .map(|board| Round::new(board).unwrap())
            .collect();
        let mut decide = |round| match command {
            "block" => planner.block(black_box(round), &mut budget(), &mut ()),
            _ => planner.attack(black_box(round), &mut budget(), &mut ()),
        };
        group.throughput(Throughput::Elements(rounds.len() as u64));
        group.bench_function(format!("{command}/{size:03}"), |bencher| {
            bencher.iter(|| rounds.iter().filter(|&round| decide(round).exact).count());
        });
    }
}

criterion_group!(benches, pruning, families, abilities, rounds);
criterion_main!(benches);
