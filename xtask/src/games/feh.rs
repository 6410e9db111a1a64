//! The tasks of `feh-turn-ai`.

use std::path::Path;

use anyhow::{Result, ensure};
use feh_turn_ai::Battle;
use serde::Deserialize;
use serde_json::{Map, Value};
use tiebreak_core::support::cli::Console;

use super::Game;
use crate::cases::{self, Report};

macro_rules! example {
    ($verb:literal $file:literal $($options:literal)?) => {
        concat!($verb, " fixtures/feh-turn-ai/examples/", $file $(, " ", $options)?)
    };
}

pub const GAME: Game = Game {
    name: "feh-turn-ai",
    folder: "feh",
    entry: feh_turn_ai::cli::run,
    demo: example!("turn" "dancer.json" "--explain"),
    goldens: &[
        ("turn.txt", example!("turn" "dancer.json" "--explain")),
        ("turn.json", example!("turn" "dancer.json" "--json")),
        ("slot-orders.txt", example!("turn" "dancer.json" "--any-slot-order")),
        (
            "moves.txt",
            example!("turn" "puzzle.json" "--moves fixtures/feh-turn-ai/examples/moves.json"),
        ),
        ("threat.txt", example!("threat" "dancer.json" "--explain")),
        ("forecast.txt", example!("forecast" "dancer.json" "e1 p1 --explain")),
    ],
    conformance,
    time,
    figures: || Ok(String::new()),
};

#[derive(Deserialize)]
struct Case {
    name: String,
    input: Value,
    #[serde(default)]
    expect: Map<String, Value>,
}

impl Case {
    fn check(&self) -> Result<()> {
        let (input, mut output) = (self.input.to_string(), Vec::new());
        let args = [GAME.name, "turn", "-", "--json"].map(Into::into).to_vec();
        (GAME.entry)(args, &mut Console::captured(input.as_bytes(), &mut output))?;
        let answer: Value = serde_json::from_slice(&output)?;
        for (key, expected) in &self.expect {
            ensure!(answer[key] == *expected, "{key} is {}, not {expected}", answer[key]);
        }
        Ok(())
    }
}

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    let cases: Vec<Case> = cases::read(&folder.join("cases.jsonl"))?;
    report.group("enemy phases", cases.iter().map(|case| (&case.name, case.check())));
    Ok(())
}

fn time(file: &Path) -> Result<()> {
    for case in cases::read::<Case>(file)? {
        let battle = Battle::from_json(&case.input.to_string())?;
        cases::time(&case.name, || std::hint::black_box(&battle).board().enemy_phase(&mut ()));
    }
    Ok(())
}
