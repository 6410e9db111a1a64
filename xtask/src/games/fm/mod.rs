//! The tasks of `fm-hand-ai`.

mod data;
mod decks;
mod duels;
mod first_plays;
mod positions;
mod train;

use std::path::Path;

use anyhow::Result;
use fm_hand_ai::GameData;

use self::duels::Dump;
use self::positions::{Case, check_odds};
use super::Game;
use crate::cases::{self, Report};

/// A command on the invented cards of the examples.
macro_rules! on_demo_cards {
    ($($words:literal),+) => {
        concat!($($words),+, " --cards fixtures/fm-hand-ai/examples/demo-mod")
    };
}

/// The same, with their deck and opponent.
macro_rules! on_demo_mod {
    ($command:literal) => {
        on_demo_cards!($command, " --opponent 7 --deck fixtures/fm-hand-ai/examples/deck.txt")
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
            on_demo_cards!(
                "predict fixtures/fm-hand-ai/examples/board.json --games 5000 --explain"
            ),
        ),
        ("predict.json", on_demo_mod!("predict --games 1000 --json")),
        ("deal.txt", on_demo_mod!("deal --rng-state 0x55555555")),
        ("find.txt", on_demo_mod!("deal --budget 100000 --find 103 101 103 104 112 106")),
        ("duel.txt", on_demo_mod!("duel --games 300")),
        ("duel.json", on_demo_mod!("duel --games 300 --json")),
        ("log.txt", on_demo_mod!("duel --log 0 --explain")),
        ("log.json", on_demo_mod!("duel --log 0 --json")),
        (
            "history.txt",
            on_demo_cards!("predict fixtures/fm-hand-ai/examples/history.json --games 4000"),
        ),
        ("apply.txt", "apply fixtures/fm-hand-ai/examples/moves.json"),
        ("apply.json", "apply fixtures/fm-hand-ai/examples/moves.json --json --explain"),
        ("field.txt", "field fixtures/fm-hand-ai/examples/field.json --explain"),
        ("field.json", "field fixtures/fm-hand-ai/examples/field.json --json"),
        ("best.txt", "best fixtures/fm-hand-ai/examples/table.json"),
        ("best.json", "best fixtures/fm-hand-ai/examples/table.json --json"),
        (
            "advice.txt",
            on_demo_cards!(
                "best fixtures/fm-hand-ai/examples/advice.json --budget 2000 --explain \
--deck fixtures/fm-hand-ai/examples/deck.txt"
            ),
        ),
        ("search.txt", on_demo_mod!("duel --games 4 --player search")),
        ("rank.txt", "rank fixtures/fm-hand-ai/examples/won.json --explain"),
        ("rank.json", "rank fixtures/fm-hand-ai/examples/won.json --json"),
        (
            "drops.txt",
            on_demo_cards!(
                "drops --opponent 7 --rank S-POW --card 118 --calls-since-boot 5000 --explain"
            ),
        ),
        ("drops.json", on_demo_cards!("drops --opponent 7 --json")),
        ("opponents.txt", "opponents"),
        ("opponents.json", on_demo_cards!("opponents --opponent 7 --json")),
    ],
    conformance,
    time: positions::time,
    figures: duels::final_six,
    train: Some(train::run),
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

    report.group(
        "deck sorts",
        data::check_sorts(&files.join("gamedata/cardinfo.json"), &plain.cards)?,
    );

    let dumps: Vec<Dump> = cases::read(&files.join("deck_deals.jsonl"))?;
    report.group("emulator deals", dumps.iter().map(|dump| (&dump.name, dump.check_deal(game))));
    report.group("states found", dumps.iter().map(|dump| (&dump.name, dump.check_search(game))));
    let duelists = game.roster.duelists().iter();
    let duels = duelists.map(|one| (&one.name, duels::check_duels(one, &dumps, game)));
    report.group("opponents with 300 sound duels", duels);
    report.group("predictions", [("first plays", duels::check_predictions(game))]);
    Ok(())
}
