//! `--lines`: one answer for each line of the input.

use std::path::Path;

use serde::Serialize;

use super::{Console, Failure, render};
use crate::text::{Lines, MAX_INPUT_BYTES};

#[derive(Serialize)]
struct BadLine {
    error: String,
    line: usize,
}

pub(super) fn answer<S, A: Serialize>(
    console: &mut Console<'_>,
    path: &Path,
    scratch: impl Fn() -> S + Sync,
    answer: impl Fn(&mut S, &str) -> Result<A, Failure> + Sync,
) -> Result<(), Failure> {
    let (mut scratch, mut bad_lines, mut out) = (scratch(), 0_u64, Vec::new());
    for (index, line) in Lines::new(console.open(path)?, MAX_INPUT_BYTES).enumerate() {
        out.clear();
        let answered = match line.map_err(|error| Failure::in_file(path, error))? {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => {
                answer(&mut scratch, &line).and_then(|answer| render::json(&answer, &mut out))
            }
            Err(error) => Err(error.into()),
        };
        if let Err(error) = answered {
            bad_lines += 1;
            render::json(&BadLine { error: error.to_string(), line: index + 1 }, &mut out)?;
        }
        console.write(&out)?;
    }
    match bad_lines {
        0 => Ok(()),
        _ => Err(Failure::in_file(path, format_args!("{bad_lines} bad line(s)"))),
    }
}
