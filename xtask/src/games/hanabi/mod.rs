//! The tasks of `hanabi-bot`.

mod figures;
mod formats;

use std::path::Path;

use anyhow::Result;

use super::Game;
use crate::cases::Report;

pub const GAME: Game = Game {
    name: "hanabi-bot",
    folder: "hanabi",
    entry: hanabi_bot::cli::run,
    demo: "next fixtures/hanabi-bot/examples/endgame.json --explain",
    goldens: &[
        ("next.txt", "next fixtures/hanabi-bot/examples/endgame.json --explain"),
        ("next-spec.json", "next --site-seed p3v0s1 --strategy spec --explain --json"),
        ("play-spec.txt", "play --site-seed p4v0s1 --strategy spec --explain"),
        ("play.txt", "play --players 2 --seed 1 --explain"),
        ("play.json", "play --players 5 --seed 1 --json"),
        ("replay.txt", "replay fixtures/hanabi-bot/examples/endgame.json"),
        ("simulate.txt", "simulate --players 3 --games 500 --seed 1 --against spec --lost"),
    ],
    conformance,
    time: |_| Ok(()),
    figures: figures::tables,
};

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    formats::check(&folder.join("data"), report)
}
