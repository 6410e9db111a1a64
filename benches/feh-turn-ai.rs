//! Benchmarks of `feh-turn-ai`.

fn main() {}
