//! The three methods of `mtg-combat` on the same boards.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mtg_combat::{Board, Budget, Elimination, Enumeration, Method, Solver};
use serde_json::Value;

const BOARDS: &str = include_str!("../fixtures/mtg-combat/reference/boards.jsonl");
const TAIL: &str = include_str!("../fixtures/mtg-combat/reference/tail.jsonl");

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
            for (name, method, _) in methods.iter().filter(|(_, _, largest)| size <= largest) {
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

criterion_group!(benches, pruning);
criterion_main!(benches);
