//! The tasks of `mtg-combat`.

use super::Game;

pub const GAME: Game = Game {
    name: "mtg-combat",
    folder: "mtg",
    entry: mtg_combat::cli::run,
    demo: "--help",
    goldens: &[],
    conformance: |_, _| Ok(()),
    time: |_| Ok(()),
    figures: || Ok(String::new()),
};
