//! The tasks of `hanabi-bot`.

use super::Game;

pub const GAME: Game = Game {
    name: "hanabi-bot",
    folder: "hanabi",
    entry: hanabi_bot::cli::run,
    demo: "--help",
    goldens: &[],
    conformance: |_, _| Ok(()),
    time: |_| Ok(()),
    figures: || Ok(String::new()),
};
