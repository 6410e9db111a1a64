//! Groups of options that mean the same in every binary. Take them with `#[command(flatten)]`.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use tiebreak_core::{Budget, NameError};

use super::Failure;
use super::interrupt::CtrlC;
use crate::names;

const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_THREADS: i64 = 1024;
const MAX_SECONDS: f64 = 1e9;

/// One input file, or a batch with one input a line.
#[derive(Args, Clone, Debug)]
pub struct Input {
    /// The input file, or - for standard input
    pub file: PathBuf,
    /// FILE is JSON Lines: answer each line at once with one line of JSON
    #[arg(long)]
    pub lines: bool,
}

/// The form of the answer.
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Output {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Add the reasons
    #[arg(long)]
    pub explain: bool,
}

/// How many threads to use.
#[derive(Args, Clone, Copy, Debug)]
pub struct Threads {
    /// Threads to use (all cores if left out)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl Threads {
    /// The number asked for, or the number of cores.
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// Runs `work` in a pool of that many threads.
    ///
    /// # Errors
    ///
    /// Fails when the threads cannot be started.
    pub fn run<T: Send>(self, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).build();
        Ok(pool.map_err(Failure::input)?.install(work))
    }
}

/// A seeded batch of games.
#[derive(Args, Clone, Copy, Debug)]
pub struct Batch {
    /// The seed; equal seeds give equal results
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How many games to play
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub games: u64,
    /// The index of the first game, to split a batch over several runs
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=u64::MAX - MAX_GAMES))]
    pub first_game: u64,
    /// How many threads to use.
    #[command(flatten)]
    pub threads: Threads,
}

impl Batch {
    /// The indices of the games.
    pub fn range(self) -> Range<u64> {
        self.first_game..self.first_game + self.games
    }
}

/// Limits on a search.
#[derive(Args, Clone, Copy, Debug)]
pub struct Limits {
    /// Stop the search for each answer after this much work, which is the same on every machine
    #[arg(long, value_name = "UNITS")]
    pub budget: Option<u64>,
    /// Stop the search for each answer after this long, not counting loading; lifts the default budget
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

impl Limits {
    /// Runs `search` under these limits, with the clock starting now.
    pub fn run<T>(self, default_units: u64, search: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        self.run_long(true, default_units, search)
    }

    /// As [`run`](Self::run), for a search that may be long. Ctrl-C ends it as its budget would,
    /// unless it is one of many: then Ctrl-C ends the process.
    pub fn run_long<T>(
        self,
        is_one_of_many: bool,
        default_units: u64,
        search: impl FnOnce(&mut Budget<'_>) -> T,
    ) -> T {
        let ctrl_c = (!is_one_of_many).then(CtrlC::catch);
        let is_stopped = || ctrl_c.as_ref().is_some_and(CtrlC::was_pressed);
        let deadline = self.time_limit.map(|limit| Instant::now() + limit);
        let units =
            self.budget.unwrap_or(if deadline.is_some() { u64::MAX } else { default_units });
        let stop = || is_stopped() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        search(&mut Budget::new(units).with_stop(&stop))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 0.5")
}

/// A `value_parser` for a fixed word, whatever its case, hyphens or underscores.
///
/// # Errors
///
/// Offers the nearest words for an unknown one.
pub fn choice<T: ValueEnum>(typed: &str) -> Result<T, NameError> {
    let words: Vec<_> = T::value_variants()
        .iter()
        .filter_map(|variant| Some((variant, variant.to_possible_value()?)))
        .collect();
    let found = words.iter().find(|(_, word)| names::same(word.get_name(), typed));
    found
        .map(|&(variant, _)| variant.clone())
        .ok_or_else(|| names::unknown("name", typed, words.iter().map(|(_, word)| word.get_name())))
}
