//! The tasks of `evo-discard-ai`.

use std::path::Path;

use anyhow::{Result, ensure};
use evo_discard_ai::{Arena, ArenaSetup, Contender, Position, decide};
use serde::Deserialize;
use serde_json::Value;
use tiebreak_core::Rate;
use tiebreak_support::cli::Console;

use super::Game;
use crate::cases::{self, Report};

const SEED: u64 = 1;
const GAMES: u64 = 20_000;

pub const GAME: Game = Game {
    name: "evo-discard-ai",
    folder: "evo",
    entry: evo_discard_ai::cli::run,
    demo: "decide fixtures/evo-discard-ai/examples/healer.json --explain",
    goldens: &[
        ("decide.txt", "decide fixtures/evo-discard-ai/examples/build.json --explain"),
        ("decide.json", "decide fixtures/evo-discard-ai/examples/build.json --explain --json"),
        ("decide-healer.txt", "decide fixtures/evo-discard-ai/examples/healer.json --explain"),
        (
            "decide-tuned.txt",
            "decide fixtures/evo-discard-ai/examples/healer.json --explain --player tuned",
        ),
        ("check.txt", "check fixtures/evo-discard-ai/examples/faulty.csv"),
        ("check.json", "check fixtures/evo-discard-ai/examples/faulty.csv --json"),
        ("simulate.txt", "simulate spec current --games 200 --seed 1"),
        ("simulate.json", "simulate greedy strong --games 200 --seed 1 --json"),
        ("sweep.txt", "simulate tuned random --games 50 --seed 1 --sweep income=1..6"),
        ("watch.txt", "watch spec tuned --seed 7 --set life=120 --explain"),
        ("watch.json", "watch current spec --seed 7 --set turn_limit=2 --json"),
    ],
    conformance,
    time,
    figures,
    train: None,
};

#[derive(Deserialize)]
struct Case {
    name: String,
    input: Value,
    expect: Value,
}

impl Case {
    /// Compares the binary's own answer on the keys that the case lists.
    fn check(&self) -> Result<()> {
        let args = [GAME.name, "decide", "-", "--json"].map(Into::into).to_vec();
        let (input, mut output) = (self.input.to_string(), Vec::new());
        (GAME.entry)(args, &mut Console::captured(input.as_bytes(), &mut output))?;
        let answer = serde_json::from_slice(&output)?;
        ensure!(includes(&answer, &self.expect), "expected {}, got {answer}", self.expect);
        Ok(())
    }
}

fn includes(answer: &Value, expected: &Value) -> bool {
    let Some(keys) = expected.as_object() else { return answer == expected };
    keys.iter().all(|(key, value)| answer.get(key).is_some_and(|found| includes(found, value)))
}

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    let cases: Vec<Case> = cases::read(&folder.join("cases.jsonl"))?;
    report.group("positions", cases.iter().map(|case| (&case.name, case.check())));
    Ok(())
}

fn time(file: &Path) -> Result<()> {
    for case in cases::read::<Case>(file)? {
        let setup = Position::from_json(&case.input.to_string())?.into_setup();
        cases::time(&case.name, || {
            Position::new(std::hint::black_box(&setup).clone()).map(|at| decide(&at, &mut ()))
        })?;
    }
    Ok(())
}

fn figures() -> Result<String> {
    use Contender::{Current, Greedy, Random, Spec, SpecNoDiscard, Strong, Tuned};

    let defaults = ArenaSetup::default();
    let mut text = String::from("| Players | The first wins |\n|---|--:|\n");
    let pairs =
        [(Spec, Random), (Spec, Greedy), (Spec, Strong), (SpecNoDiscard, Current), (Tuned, Strong)];
    for (a, b) in pairs {
        text += &format!("| `{a}` v `{b}` | {} |\n", win_rate(a, b, &defaults)?);
    }
    text += "\n| Income | `spec` v `current` | with `play_lone_cards` | `tuned` v `current` \
             | `tuned` v `spec` |\n|--:|--:|--:|--:|--:|\n";
    for income in 1..=6 {
        let mut plain = defaults.clone();
        plain.income = income;
        let mut lone = plain.clone();
        lone.rules.play_lone_cards = true;
        text += &format!("| {income} |");
        for (a, b, setup) in [
            (Spec, Current, &plain),
            (Spec, Current, &lone),
            (Tuned, Current, &plain),
            (Tuned, Spec, &plain),
        ] {
            text += &format!(" {} |", win_rate(a, b, setup)?);
        }
        text.push('\n');
    }
    Ok(text)
}

fn win_rate(a: Contender, b: Contender, setup: &ArenaSetup) -> Result<Rate> {
    let tally = Arena::new(setup.clone())?.simulate(&a, &b, SEED, 0..GAMES)?;
    Ok(Rate { hits: tally.wins, trials: tally.games() })
}
