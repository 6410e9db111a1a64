//! The tasks of `fm-hand-ai`.

use super::Game;

pub const GAME: Game = Game {
    name: "fm-hand-ai",
    folder: "fm",
    entry: fm_hand_ai::cli::run,
    demo: "--help",
    goldens: &[],
    conformance: |_, _| Ok(()),
    time: |_| Ok(()),
    figures: || Ok(String::new()),
};
