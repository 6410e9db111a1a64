//! The tasks of `fm-hand-ai`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fm_hand_ai::{CardTable, GameData, Opponent, Position, Roster};
use serde::Deserialize;
use serde_json::Value;
use tiebreak_core::support::cli::Console;

use super::Game;
use crate::cases::{self, Report};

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
    ],
    conformance,
    time,
    figures: || Ok(String::new()),
};

#[derive(Deserialize)]
struct Case {
    name: String,
    input: Value,
    expect: Value,
}

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    let data = folder.join("data");
    let cases: Vec<Case> = cases::read(&folder.join("cases.jsonl"))?;
    let cards = data.join("Cards.json");
    report.group("positions", check_odds(&cases, &cards, "spec")?);
    report.group("positions, by the game's code", check_odds(&cases, &cards, "game_code")?);
    report.group("opponents", check_opponents(&data.join("opponents.json"))?);
    let (json, tables) = (GameData::load(cards)?, GameData::load(data.join("gamedata"))?);
    let checks = [
        ("both agree", check_tables(&json.cards, &tables.cards)),
        ("the sample is an excerpt", check_sample(&json.cards)),
    ];
    report.group("card tables", checks);
    Ok(())
}

/// Runs the cases that hold under a rule set through the command line. One that names no rule
/// set holds under both.
fn check_odds<'a>(
    cases: &'a [Case],
    cards: &Path,
    rules: &str,
) -> Result<Vec<(&'a str, Result<()>)>> {
    let applies = |case: &&Case| case.input.get("rules").is_none_or(|named| named == rules);
    let cases: Vec<_> = cases.iter().filter(applies).collect();
    let input: String = cases.iter().map(|case| format!("{}\n", case.input)).collect();
    let args = [GAME.name, "odds", "-", "--lines", "--rules", rules, "--cards"].map(Into::into);
    let args = args.into_iter().chain([cards.into()]).collect();
    let mut output = Vec::new();
    let status = (GAME.entry)(args, &mut Console::captured(input.as_bytes(), &mut output));
    let output = String::from_utf8(output)?;
    ensure!(output.lines().count() == cases.len(), "answers are missing: {status:?}");
    let checked = cases.into_iter().zip(output.lines());
    Ok(checked.map(|(case, line)| (case.name.as_str(), compare(line, &case.expect))).collect())
}

fn compare(line: &str, expected: &Value) -> Result<()> {
    let mut answer: Value = serde_json::from_str(line)?;
    let plays = answer["plays"].as_array_mut().with_context(|| line.to_string())?;
    for play in plays.iter_mut().filter_map(Value::as_object_mut) {
        play.retain(|key, _| ["probability", "action", "hand", "zone"].contains(&key.as_str()));
    }
    ensure!(answer == *expected, "expected {expected}, found {answer}");
    Ok(())
}

fn check_opponents(path: &Path) -> Result<Vec<(String, Result<()>)>> {
    let rows: Vec<Value> = serde_json::from_slice(&std::fs::read(path)?)?;
    let roster = Roster::original();
    let check = |row: &Value| {
        let duelist = roster.find(row["name"].as_str().unwrap_or_default())?;
        ensure!(row["id"] == duelist.number, "it has the number {}", duelist.number);
        ensure!(Opponent::deserialize(row)? == duelist.opponent, "its figures differ");
        Ok(())
    };
    Ok(rows.iter().map(|row| (row["name"].to_string(), check(row))).collect())
}

/// The second table may have more fusions: it includes those that come from a glitch.
fn check_tables(plain: &CardTable, with_glitches: &CardTable) -> Result<()> {
    ensure!(plain.iter().eq(with_glitches.iter()), "the cards differ");
    for a in plain.iter().map(|card| card.id) {
        ensure!(plain.ritual(a) == with_glitches.ritual(a), "ritual {a} differs");
        for b in plain.iter().map(|card| card.id) {
            let fusion = plain.fusion(a, b);
            ensure!(fusion.is_none() || fusion == with_glitches.fusion(a, b), "{a} + {b} differs");
            ensure!(plain.fits(a, b) == with_glitches.fits(a, b), "equip {a} for {b} differs");
        }
    }
    Ok(())
}

fn check_sample(full: &CardTable) -> Result<()> {
    let sample = CardTable::sample();
    for card in sample.iter() {
        let a = card.id;
        ensure!(full.card(a) == Some(card), "card {a} differs");
        for b in sample.iter().map(|card| card.id) {
            ensure!(sample.fusion(a, b) == full.fusion(a, b), "{a} + {b} differs");
            ensure!(sample.fits(a, b) == full.fits(a, b), "equip {a} for {b} differs");
        }
    }
    Ok(())
}

fn time(file: &Path) -> Result<()> {
    let data = match std::env::var_os("FM_CARDS") {
        Some(path) => GameData::load(path)?,
        None => GameData::new(CardTable::sample()),
    };
    for case in cases::read::<Case>(file)? {
        let position =
            Position::from_json(&case.input.to_string(), &data).context(case.name.clone())?;
        cases::time(&case.name, || std::hint::black_box(&position).odds(&mut ()));
    }
    Ok(())
}
