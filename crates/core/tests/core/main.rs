//! Tests of the core.

mod budget;
mod chance;
mod tiebreak;
mod vocabulary;

fn seeded_config() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
