//! Benchmarks of `mtg-combat`.

fn main() {}
