//! `--lines`: one answer for each line of the input.
//!
//! Lines that have already arrived are answered together. Every answer is written
//! before the input is waited for, so a caller may send one line at a time.

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::{ParallelIterator, ParallelSlice};
use serde::Serialize;
use tiebreak_core::ReadError;

use super::{Console, Failure, render};
use crate::text::{Lines, MAX_INPUT_BYTES};

/// Groups of lines grow or shrink to take about this long, so that answers are not held back.
const GROUP_TIME: Duration = Duration::from_millis(20);
/// A group is cut finer than the threads, since some lines take much longer than others.
const SHARES_PER_THREAD: usize = 4;

struct Line {
    number: usize,
    text: Result<String, ReadError>,
}

#[derive(Serialize)]
struct BadLine {
    error: String,
    line: usize,
}

/// The answers to some lines.
#[derive(Default)]
struct Answers {
    json: Vec<u8>,
    bad_lines: usize,
}

pub(super) fn answer_in_parallel<A: Serialize>(
    console: &mut Console<'_>,
    path: &Path,
    answer: impl Fn(&str) -> Result<A, Failure> + Sync,
) -> Result<(), Failure> {
    let answer_share = |lines: &[Line]| answer_each(lines, &answer);
    answer_groups(console, path, |group| {
        let threads = rayon::current_num_threads();
        if group.len() == 1 || threads == 1 {
            return Ok(vec![answer_share(group)?]);
        }
        group
            .par_chunks(group.len().div_ceil(SHARES_PER_THREAD * threads))
            .map(answer_share)
            .collect()
    })
}

pub(super) fn answer_in_turn<A: Serialize>(
    console: &mut Console<'_>,
    path: &Path,
    mut answer: impl FnMut(&str) -> Result<A, Failure>,
) -> Result<(), Failure> {
    answer_groups(console, path, |group| Ok(vec![answer_each(group, &mut answer)?]))
}

fn answer_groups(
    console: &mut Console<'_>,
    path: &Path,
    mut answer: impl FnMut(&[Line]) -> Result<Vec<Answers>, Failure>,
) -> Result<(), Failure> {
    let mut lines = Lines::new(console.open(path)?, MAX_INPUT_BYTES);
    let (mut group, mut group_size) = (Vec::new(), 1);
    let (mut number, mut bad_lines) = (0, 0);
    while let Some(text) = lines.next() {
        number += 1;
        group.push(Line { number, text: text.map_err(|error| Failure::in_file(path, error))? });
        if group.len() < group_size && lines.is_ready() {
            continue;
        }
        let began = Instant::now();
        let shares = answer(&group)?;
        let next_size =
            if began.elapsed() < GROUP_TIME { 2 * group.len() } else { group.len() / 2 };
        group_size = next_size.max(rayon::current_num_threads());
        group.clear();
        for answers in shares {
            bad_lines += answers.bad_lines;
            console.write(&answers.json)?;
        }
    }
    match bad_lines {
        0 => Ok(()),
        _ => Err(Failure::in_file(path, format_args!("{bad_lines} bad line(s)"))),
    }
}

fn answer_each<A: Serialize>(
    lines: &[Line],
    mut answer: impl FnMut(&str) -> Result<A, Failure>,
) -> Result<Answers, Failure> {
    let mut answers = Answers::default();
    for line in lines {
        let answered = match &line.text {
            Ok(text) if text.trim().is_empty() => continue,
            Ok(text) => answer(text).and_then(|answer| render::json(&answer, &mut answers.json)),
            Err(error) => Err(error.clone().into()),
        };
        if let Err(error) = answered {
            answers.bad_lines += 1;
            let bad_line = BadLine { error: error.to_string(), line: line.number };
            render::json(&bad_line, &mut answers.json)?;
        }
    }
    Ok(answers)
}
