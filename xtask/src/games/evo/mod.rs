//! The tasks of `evo-discard-ai`.

mod sets;
mod train;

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
        (
            "decide-search.txt",
            "decide fixtures/evo-discard-ai/examples/healer.json --explain --player search",
        ),
        ("check-designer.txt", "check fixtures/evo-discard-ai/examples/designer.csv"),
        (
            "balance.txt",
            "simulate tuned tuned --cards fixtures/evo-discard-ai/examples/designer.csv --set life=60 --per-card",
        ),
        (
            "balance.json",
            "simulate greedy strong --cards fixtures/evo-discard-ai/examples/designer.csv --games 40 --per-card --json",
        ),
        (
            "watch-shape.txt",
            "watch search spec --set life=15 --set hand_slots=7 --set row_squares=3",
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
    train: Some(train::run),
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

/// The lives and incomes of the ladder's cells.
const LIVES: [u32; 3] = [20, 60, 300];
const INCOMES: [u32; 3] = [1, 3, 6];
/// Generated sets that the trainer leaves alone, which join the built-in one.
const UNSEEN_SETS: u64 = 4;

fn figures() -> Result<String> {
    use Contender::{Current, Greedy, Random, Search, Spec, SpecNoDiscard, Strong, Tuned};

    let mut text = String::from("| Players | Life 20 | Life 60 | Life 300 | Mean | Worst cell |\n");
    text += "|---|--:|--:|--:|--:|--:|\n";
    for rival in [Spec, Greedy, Strong, Current] {
        text += &ladder_row(Tuned, rival, 1000)?;
    }
    text += &ladder_row(Search, Tuned, 40)?;

    let defaults = ArenaSetup::default();
    text += "\n| Players | The first wins |\n|---|--:|\n";
    for (a, b) in [(Spec, Random), (Spec, Greedy), (Spec, Strong), (SpecNoDiscard, Current)] {
        text += &format!("| `{a}` v `{b}` | {} |\n", win_rate(a, b, &defaults)?);
    }
    text += "\n| Income | `spec` v `current` | with `play_lone_cards` |\n|--:|--:|--:|\n";
    for income in 1..=6 {
        let mut setup = defaults.clone();
        setup.income = income;
        let plain = win_rate(Spec, Current, &setup)?;
        setup.rules.play_lone_cards = true;
        text += &format!("| {income} | {plain} | {} |\n", win_rate(Spec, Current, &setup)?);
    }
    Ok(text)
}

/// The share of the decided games that `a` takes, over the cells of set, life and income.
fn ladder_row(a: Contender, b: Contender, games: u64) -> Result<String> {
    let mut all_sets = (0..UNSEEN_SETS).map(sets::cards).collect::<Result<Vec<_>>>()?;
    all_sets.push(ArenaSetup::default().cards);
    let mean = |cells: &[f64]| cells.iter().sum::<f64>() / cells.len() as f64;
    let (mut row, mut cells) = (format!("| `{a}` v `{b}` |"), Vec::new());
    for life in LIVES {
        let first = cells.len();
        for (cards, income) in all_sets.iter().flat_map(|set| INCOMES.map(|income| (set, income))) {
            let mut setup = ArenaSetup::default();
            (setup.cards, setup.life, setup.income) = (cards.clone(), life, income);
            let tally = Arena::new(setup)?.simulate(&a, &b, SEED, 0..games)?;
            cells
                .push(100.0 * Rate { hits: tally.wins, trials: tally.wins + tally.losses }.share());
        }
        row += &format!(" {:.1}% |", mean(&cells[first..]));
    }
    let worst = cells.iter().copied().fold(f64::MAX, f64::min);
    Ok(format!("{row} {:.1}% | {worst:.1}% |\n", mean(&cells)))
}

fn win_rate(a: Contender, b: Contender, setup: &ArenaSetup) -> Result<Rate> {
    let tally = Arena::new(setup.clone())?.simulate(&a, &b, SEED, 0..GAMES)?;
    Ok(Rate { hits: tally.wins, trials: tally.games() })
}
