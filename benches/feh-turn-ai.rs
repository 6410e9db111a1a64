//! Benchmarks of `feh-turn-ai`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use feh_turn_ai::{Battle, Board, Budget, Explanation, Verdict};
use serde_json::Value;

const CASES: &str = include_str!("../fixtures/feh-turn-ai/reference/cases.jsonl");
const PUZZLE: &str = include_str!("../fixtures/feh-turn-ai/examples/puzzle.json");
const DANCER: &str = include_str!("../fixtures/feh-turn-ai/examples/dancer.json");

fn enemy_phase(criterion: &mut Criterion) {
    let read = |line| serde_json::from_str(line).expect("a case is JSON");
    let cases: Vec<Value> = CASES.lines().map(read).collect();
    let battle =
        |case: &Value| Battle::from_json(&case["input"].to_string()).expect("a case holds a board");
    let battles: Vec<Battle> = cases.iter().map(battle).collect();
    let expected: usize =
        cases.iter().filter_map(|it| it["expect"]["actions"].as_array()).map(Vec::len).sum();
    let boards = || black_box(&battles).iter().map(Battle::board);
    let mut group = criterion.benchmark_group("enemy phase");
    group.throughput(Throughput::Elements(battles.len() as u64));
    group.bench_function("reference cases", |bencher| {
        let silent = |board: Board<'_>| board.enemy_phase(&mut ()).actions().len();
        bencher.iter(|| assert_eq!(boards().map(silent).sum::<usize>(), expected));
    });
    group.bench_function("reference cases, explained", |bencher| {
        let explained =
            |board: Board<'_>| board.enemy_phase(&mut Explanation::new()).actions().len();
        bencher.iter(|| assert_eq!(boards().map(explained).sum::<usize>(), expected));
    });
    group.finish();
}

fn analysis(criterion: &mut Criterion) {
    let dancer = Battle::from_json(DANCER).expect("the example is a board");
    criterion.bench_function("all slot orders of 5 enemies", |bencher| {
        bencher.iter(|| {
            let outcomes = dancer.board().outcomes_by_slot_order(&mut Budget::unlimited());
            assert_eq!(outcomes.iter().flatten().map(|it| it.orders).sum::<u32>(), 120);
        });
    });
    let puzzle = Battle::from_json(PUZZLE).expect("the example is a board");
    let goal = puzzle.board().goal().expect("the example has a turn limit");
    criterion.bench_function("solve a three-turn puzzle", |bencher| {
        bencher.iter(|| {
            let verdict = puzzle.board().solve(goal, &mut Budget::unlimited(), &mut ());
            assert!(matches!(verdict, Verdict::Solved(_)));
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    enemy_phase(&mut criterion);
    analysis(&mut criterion);
    criterion.final_summary();
}
