//! The pace of a batch on the command line.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tiebreak_core::Progress;

use super::interrupt::CtrlC;

/// Parts grow until one takes this long: long enough to keep all threads busy, and short enough
/// to heed Ctrl-C.
const PART_TIME: Duration = Duration::from_millis(250);

/// Moves a progress bar between the parts of a batch, and ends it at Ctrl-C.
pub(super) struct Pace {
    bar: ProgressBar,
    ctrl_c: Option<CtrlC>,
    part: u64,
    part_began: Option<Instant>,
    /// The games played when Ctrl-C was heeded.
    pub stopped_after: Option<u64>,
}

impl Pace {
    /// The bar shows only on a terminal, and clears itself.
    pub fn new(games: u64, threads: usize, is_process: bool) -> Self {
        let bar = if is_process { ProgressBar::new(games) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left");
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            ctrl_c: is_process.then(CtrlC::catch),
            part: 2 * threads as u64,
            part_began: None,
            stopped_after: None,
        }
    }
}

impl Progress for Pace {
    fn next_part(&mut self, played: u64) -> u64 {
        self.bar.set_position(played);
        if self.ctrl_c.as_ref().is_some_and(CtrlC::was_pressed) {
            self.stopped_after = Some(played);
            return 0;
        }
        if self.part_began.replace(Instant::now()).is_some_and(|began| began.elapsed() < PART_TIME)
        {
            self.part = self.part.saturating_mul(2);
        }
        self.part
    }
}
