//! The tasks of `feh-turn-ai`.

use super::Game;

pub const GAME: Game = Game {
    name: "feh-turn-ai",
    folder: "feh",
    entry: feh_turn_ai::cli::run,
    demo: "--help",
    goldens: &[],
    conformance: |_, _| Ok(()),
    time: |_| Ok(()),
    figures: || Ok(String::new()),
};
