//! Benchmarks of `hanabi-bot`.

fn main() {}
