//! Reading, checking and timing files of cases.

use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

/// Each case is repeated for about this long.
const TIMING_WINDOW: Duration = Duration::from_millis(5);

/// The lines of a JSON Lines file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let parse = |(index, line)| {
        serde_json::from_str(line)
            .with_context(|| format!("{}, line {}", path.display(), index + 1))
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

/// Prints the case's name, a tab, and the mean microseconds of `call`.
pub fn time<T>(name: &str, call: impl FnMut() -> T) -> Result<()> {
    Ok(writeln!(io::stdout(), "{name}\t{:.2}", mean_seconds(call) * 1e6)?)
}

pub fn mean_seconds<T>(mut call: impl FnMut() -> T) -> f64 {
    let mut mean_of = |calls: u32| {
        let start = Instant::now();
        for _ in 0..calls {
            black_box(call());
        }
        start.elapsed().as_secs_f64() / f64::from(calls)
    };
    // The first call warms the caches and says how many fit the window.
    let first = mean_of(1);
    mean_of((TIMING_WINDOW.as_secs_f64() / first).clamp(2.0, 10_000.0) as u32)
}

/// The running count of a conformance run.
#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
}

impl Report {
    /// Counts one group of named checks, printing each failure and the group's total.
    pub fn group<N: Display>(
        &mut self,
        title: &str,
        checks: impl IntoIterator<Item = (N, Result<()>)>,
    ) {
        let (mut passed, mut total) = (0, 0);
        for (name, result) in checks {
            total += 1;
            match result {
                Ok(()) => passed += 1,
                Err(error) => println!("  FAILED {name}: {error:#}"),
            }
        }
        println!("  {title}: {passed} of {total}");
        self.passed += passed;
        self.failed += total - passed;
    }

    pub fn finish(self) -> Result<()> {
        println!("{} passed, {} failed", self.passed, self.failed);
        ensure!(self.failed == 0, "some cases failed");
        ensure!(self.passed > 0, "the folder holds no cases");
        Ok(())
    }
}
