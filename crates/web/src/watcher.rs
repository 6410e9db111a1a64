//! Tells the page how far a batch of games has come.

use tiebreak_core::Progress;
use wasm_bindgen::prelude::wasm_bindgen;

/// How many times the progress bar moves.
const PARTS: u64 = 100;

#[wasm_bindgen]
extern "C" {
    /// The worker's function that hears of progress.
    #[derive(Debug)]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn report(this: &Watcher, share: f64);
}

impl Watcher {
    /// The pace of a batch of so many games. It never stops one: the page ends the worker instead.
    pub fn of(&self, games: u64) -> impl Progress {
        move |played: u64| {
            self.report(played as f64 / games.max(1) as f64);
            games.div_ceil(PARTS)
        }
    }
}
