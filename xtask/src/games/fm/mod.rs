//! The tasks of `fm-hand-ai`.

mod data;
mod duels;
mod first_plays;
mod positions;

use std::path::Path;

use anyhow::Result;
use fm_hand_ai::GameData;

use self::duels::Dump;
use self::positions::{Case, check_odds};
use super::Game;
use crate::cases::{self, Report};

/// A command on the invented cards of the examples, with their deck and opponent.
macro_rules! on_demo_mod {
    ($command:literal) => {
        concat!(
            $command,
            " --opponent 7 --deck fixtures/fm-hand-ai/examples/deck.txt",
            " --cards fixtures/fm-hand-ai/examples/demo-mod"
        )
    };
}

pub const GAME: Game = Game {
    name: "fm-hand-ai",
    folder: "fm",
    entry: fm_hand_ai::cli::run,
    demo: "odds fixtures/fm-hand-ai/examples/jono.json --explain",
    goldens: &[
        ("odds.txt", "odds fixtures/fm-hand-ai/examples/jono.json --explain"),
        ("odds.json", "odds fixtures/fm-hand-ai/examples/jono.json --json --explain"),
        ("decide.txt", "decide fixtures/fm-hand-ai/examples/seto.json --seed 1 --explain"),
        ("decide.json", "decide fixtures/fm-hand-ai/examples/seto.json --seed 1 --json"),
        (
            "predict.txt",
            "predict fixtures/fm-hand-ai/examples/board.json --games 5000 --explain \
             --cards fixtures/fm-hand-ai/examples/demo-mod",
        ),
        ("predict.json", on_demo_mod!("predict --games 1000 --json")),
        ("deal.txt", on_demo_mod!("deal --rng-state 0x55555555")),
        ("find.txt", on_demo_mod!("deal --budget 100000 --find 103 101 103 104 112 106")),
        ("duel.txt", on_demo_mod!("duel --games 1000")),
        ("duel.json", on_demo_mod!("duel --games 1000 --json")),
        ("log.txt", on_demo_mod!("duel --log 0 --explain")),
        ("log.json", on_demo_mod!("duel --log 0 --json")),
    ],
    conformance,
    time: positions::time,
    figures: || Ok(String::new()),
    train: None,
};

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    let files = folder.join("data");
    let cases: Vec<Case> = cases::read(&folder.join("cases.jsonl"))?;
    let cards = files.join("Cards.json");
    report.group("positions, by the guide", check_odds(&cases, &cards, "spec")?);
    report.group("positions, by the game's code", check_odds(&cases, &cards, "game_code")?);
    report.group("opponents", data::check_opponents(&files.join("opponents.json"))?);

    let (plain, game) = (GameData::load(cards)?, &GameData::load(files.join("gamedata"))?);
    let tables = [
        ("both agree", data::check_tables(&plain.cards, &game.cards)),
        ("the sample is an excerpt", data::check_sample(&plain.cards)),
    ];
    report.group("card tables", tables);

    let dumps: Vec<Dump> = cases::read(&files.join("deck_deals.jsonl"))?;
    report.group("emulator deals", dumps.iter().map(|dump| (&dump.name, dump.check_deal(game))));
    report.group("states found", dumps.iter().map(|dump| (&dump.name, dump.check_search(game))));
    let duelists = game.roster.duelists().iter();
    let duels = duelists.map(|one| (&one.name, duels::check_duels(one, &dumps, game)));
    report.group("opponents with 1,000 sound duels", duels);
    report.group("predictions", [("first plays", duels::check_predictions(game))]);
    Ok(())
}
