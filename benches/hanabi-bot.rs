//! Benchmarks of `hanabi-bot`, on one thread and with the shuffle included.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use hanabi_bot::{
    Blind, Budget, Decks, Game, Rules, Search, Setup, Sight, Solver, Spec, Strategy, Tuned,
};

const SEED: u64 = 2026;

/// Times `work` on the same decks in every iteration, since some take far longer than others. Its
/// mean for each number of players must be at least `least`.
fn per_deck(
    criterion: &mut Criterion,
    name: &str,
    games: u64,
    least: f64,
    work: impl Fn(&Game) -> u8,
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(games));
    for players in 2..=6 {
        let rules = Rules::new(Setup::new(players)).expect("2 to 6 may play");
        let decks = Decks::seeded(rules, SEED);
        group.bench_function(format!("{players} players, {games} decks"), |bencher| {
            bencher.iter(|| {
                let deals = (0..games).filter_map(|index| decks.game(black_box(index)));
                let total: u32 = deals.map(|game| u32::from(work(&game))).sum();
                assert!(f64::from(total) >= least * games as f64, "{name} came to {total}");
            });
        });
    }
    group.finish();
}

fn games<V: Sight>(
    criterion: &mut Criterion,
    name: &str,
    games: u64,
    least: f64,
    strategy: &impl Strategy<V>,
) {
    per_deck(criterion, name, games, least, |game| {
        game.final_view(strategy).expect("its moves are legal").score()
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    games(&mut criterion, "spec", 5000, 24.85, &Spec);
    games(&mut criterion, "tuned", 5000, 24.9, &Tuned);
    games(&mut criterion, "search", 50, 24.8, &Search::new());
    games(&mut criterion, "blind", 500, 23.2, &Blind::new());
    per_deck(&mut criterion, "solve", 2000, 0.975, |game| {
        let verdict = Solver::new().with_sat().solve(game, &mut Budget::unlimited(), &mut ());
        verdict.is_winnable().expect("the budget has no end").into()
    });
    criterion.final_summary();
}
