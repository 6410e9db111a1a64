//! The tasks of `evo-discard-ai`.

use super::Game;

pub const GAME: Game = Game {
    name: "evo-discard-ai",
    folder: "evo",
    entry: evo_discard_ai::cli::run,
    demo: "--help",
    goldens: &[],
    conformance: |_, _| Ok(()),
    time: |_| Ok(()),
    figures: || Ok(String::new()),
};
