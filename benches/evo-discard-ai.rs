//! Benchmarks of `evo-discard-ai`, all on one thread.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use evo_discard_ai::{Arena, Contender, Decision, Explanation, Outcome, Policy, Position, Seat};

const SEED: u64 = 1;
const GAMES: u64 = 200;

/// Deals and plays one game, showing `visit` each position.
fn play(
    arena: &Arena,
    [a, b]: [Contender; 2],
    index: u64,
    mut visit: impl FnMut(&Position),
) -> Outcome {
    let mut game = arena.deal(SEED, index);
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        visit(game.position());
        let player = if game.mover() == Seat::A { a } else { b };
        let decision = game.ask(&player, &mut ());
        game.apply(decision, &mut ()).expect("built-in players keep to the rules");
    }
}

fn games(criterion: &mut Criterion) {
    use Contender::{Current, Spec, Tuned};

    let arena = Arena::default();
    let mut group = criterion.benchmark_group("games");
    group.throughput(Throughput::Elements(GAMES));
    for players @ [a, b] in [[Spec, Current], [Spec, Spec], [Tuned, Current]] {
        let a_wins = |&index: &u64| play(&arena, players, index, |_| ()) == Outcome::Win(Seat::A);
        let wins = arena.simulate(&a, &b, SEED, 0..GAMES).expect("no foul").wins;
        assert!(wins >= GAMES / 2, "{a} takes at least half of its games against {b}");
        group.bench_function(format!("{a} v {b}"), |bencher| {
            bencher.iter(|| assert_eq!((0..black_box(GAMES)).filter(a_wins).count() as u64, wins));
        });
    }
    group.finish();
}

fn decisions(criterion: &mut Criterion) {
    let (arena, mut positions) = (Arena::default(), Vec::new());
    for index in 0..8 {
        let players = [Contender::Spec, Contender::Tuned];
        play(&arena, players, index, |position| positions.push(position.clone()));
    }
    let mut group = criterion.benchmark_group("decide");
    group.throughput(Throughput::Elements(positions.len() as u64));
    let mut bench = |name: &str, decide: &dyn Fn(&Position) -> Decision| {
        assert!(positions.iter().all(|position| position.check(decide(position).action).is_ok()));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for position in &positions {
                    black_box(decide(position));
                }
            });
        });
    };
    bench("spec", &|position| Policy::Spec.decide(position, &mut ()));
    bench("tuned", &|position| Policy::Tuned.decide(position, &mut ()));
    bench("search", &|position| Policy::Search.decide(position, &mut ()));
    bench("spec, explained", &|position| Policy::Spec.decide(position, &mut Explanation::new()));
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    games(&mut criterion);
    decisions(&mut criterion);
    criterion.final_summary();
}
