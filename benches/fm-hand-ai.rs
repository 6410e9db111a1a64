//! Benchmarks of `fm-hand-ai`.

fn main() {}
