//! A silent tiebreak beside the plain chain of comparisons that it replaces.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tiebreak_core::{Chance, Order, Seeded, Tiebreak};

const LISTS: usize = 1000;

#[derive(Debug, PartialEq)]
struct Tile {
    defensive: bool,
    threat: u32,
    teleport: bool,
    terrain: u32,
    distance: u32,
    priority: u32,
}

fn rules() -> Tiebreak<Tile, impl Order<Tile>> {
    Tiebreak::<Tile>::new("tile")
        .prefer("defense tile", |tile| tile.defensive)
        .lowest("enemy threat", |tile| tile.threat)
        .prefer("teleport", |tile| tile.teleport)
        .highest("terrain", |tile| tile.terrain)
        .lowest("distance", |tile| tile.distance)
        .highest("priority", |tile| tile.priority)
}

fn plain(tiles: &[Tile]) -> Option<&Tile> {
    tiles.iter().min_by(|a, b| {
        (b.defensive.cmp(&a.defensive))
            .then_with(|| a.threat.cmp(&b.threat))
            .then_with(|| b.teleport.cmp(&a.teleport))
            .then_with(|| b.terrain.cmp(&a.terrain))
            .then_with(|| a.distance.cmp(&b.distance))
            .then_with(|| b.priority.cmp(&a.priority))
    })
}

fn choosing(criterion: &mut Criterion) {
    let mut dice = Seeded::new(1);
    let mut tile = |priority| Tile {
        defensive: dice.percent("defensive", 10),
        threat: dice.below("threat", 3),
        teleport: dice.percent("teleport", 10),
        terrain: dice.below("terrain", 2),
        distance: dice.below("distance", 4),
        priority,
    };
    let lists: Vec<Vec<Tile>> = (0..LISTS).map(|_| (0..16).map(&mut tile).collect()).collect();
    let mut group = criterion.benchmark_group("best of 16 by six rules");
    group.throughput(Throughput::Elements(LISTS as u64));
    group.warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3));
    let mut bench = |name: &str, choose: fn(&[Tile]) -> Option<&Tile>| {
        assert!(lists.iter().all(|tiles| choose(tiles) == plain(tiles)));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                lists
                    .iter()
                    .filter_map(|tiles| choose(black_box(tiles)))
                    .map(|tile| tile.priority)
                    .sum::<u32>()
            });
        });
    };
    bench("then_with", plain);
    bench("Tiebreak::best", |tiles| rules().best(tiles, &mut ()));
    bench("Tiebreak::narrow", |tiles| rules().narrow(tiles, &mut ()));
}

criterion_group!(benches, choosing);
criterion_main!(benches);
