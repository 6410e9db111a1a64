//! Checking and timing the hand AI on a file of cases.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fm_hand_ai::{CardTable, GameData, Position};
use serde::Deserialize;
use serde_json::Value;
use tiebreak_support::cli::Console;

use super::GAME;
use crate::cases;

#[derive(Deserialize)]
pub struct Case {
    name: String,
    input: Value,
    expect: Value,
}

/// Runs the cases that hold under a rule set through the command line. One that names no rule
/// set holds under both.
pub fn check_odds<'a>(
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

pub fn time(file: &Path) -> Result<()> {
    let data = match std::env::var_os("FM_CARDS") {
        Some(path) => GameData::load(path)?,
        None => GameData::new(CardTable::sample()),
    };
    for case in cases::read::<Case>(file)? {
        let position =
            Position::from_json(&case.input.to_string(), &data).context(case.name.clone())?;
        let checked = || Position::new(position.setup().clone(), &data.cards);
        cases::time(&case.name, || checked().map(|position| position.odds(&mut ())))?;
    }
    Ok(())
}
