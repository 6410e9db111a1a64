//! Benchmarks of `evo-discard-ai`.

fn main() {}
