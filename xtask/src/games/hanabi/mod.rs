//! The tasks of `hanabi-bot`.

mod figures;
mod formats;
mod solver;
mod train;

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
        ("next.txt", "next fixtures/hanabi-bot/examples/endgame.json --strategy tuned --explain"),
        ("next-spec.json", "next --site-seed p3v0s1 --strategy spec --explain --json"),
        ("play-spec.txt", "play --site-seed p4v0s1 --strategy spec --explain"),
        ("play.txt", "play --players 2 --seed 1 --strategy tuned --explain"),
        ("play.json", "play --players 5 --seed 1 --json"),
        ("replay.txt", "replay fixtures/hanabi-bot/examples/endgame.json"),
        ("simulate.txt", "simulate --players 3 --games 500 --seed 1 --against spec --lost"),
        (
            "simulate-decks.json",
            "simulate --decks fixtures/hanabi-bot/examples/decks.txt --list --json",
        ),
        ("next-search.txt", "next fixtures/hanabi-bot/examples/endgame.json --explain"),
        ("next-mean.txt", "next fixtures/hanabi-bot/examples/lost.json --after 55 --explain"),
        ("review.json", "review fixtures/hanabi-bot/examples/lost.json --json"),
        ("next-two.txt", "next --players 2 --seed 3 --explain"),
        ("play-blind.txt", "play --site-seed p3v0s1 --strategy blind"),
        ("next-blind.txt", "next --site-seed p4v0s1 --strategy blind --explain"),
        ("play-up-or-down.txt", "play --site-seed p3v24s1"),
        ("solve.txt", "solve fixtures/hanabi-bot/examples/endgame.json --explain"),
        ("solve-lost.txt", "solve --site-seed p2v0s251 --best-score"),
        ("review.txt", "review fixtures/hanabi-bot/examples/lost.json --explain"),
        ("deal.txt", "deal --players 2 --seed 7 --games 2 --winnable"),
        ("survey.txt", "survey --players 2 --site --first-game 1 --games 500 --lost"),
    ],
    conformance,
    time: solver::time,
    figures: figures::tables,
    train: Some(train::run),
};

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    formats::check(&folder.join("data"), report)?;
    solver::check(folder, report)
}
