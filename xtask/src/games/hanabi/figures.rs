//! The win rates of the strategies, and the share of winnable decks.

use anyhow::Result;
use hanabi_bot::{Decks, Rules, Search, Setup, Spec, Strategy, Tuned, simulate};
use tiebreak_core::support::stats::Rate;

use super::solver::{BUDGET, SOLVER};

/// No strategy was tuned on this seed.
const SEED: u64 = 2026;
const HEAD: &str = "| | 2 players | 3 | 4 | 5 | 6 |\n|---|--:|--:|--:|--:|--:|\n";

pub fn tables() -> Result<String> {
    let mut table = String::from(HEAD);
    for variant in ["No Variant", "6 Suits"] {
        table += &perfect_games("spec", &Spec, variant, 200_000)?;
        table += &perfect_games("tuned", &Tuned, variant, 200_000)?;
    }
    table += &perfect_games("search", &Search, "No Variant", 50_000)?;
    table += &row("winnable, No Variant, 100000 decks", "No Variant", |decks| {
        let survey = SOLVER.survey(decks, 0..100_000, &BUDGET);
        let share = Rate { hits: survey.winnable, trials: survey.games() };
        Ok(format!("{share}, {} undecided", survey.undecided))
    })?;
    Ok(table)
}

fn perfect_games(
    name: &str,
    strategy: &(impl Strategy + Sync),
    variant: &str,
    games: u64,
) -> Result<String> {
    row(&format!("`{name}`, {variant}, {games} decks"), variant, |decks| {
        Ok(Rate { hits: simulate(strategy, decks, 0..games)?.perfect(), trials: games }.to_string())
    })
}

fn row(title: &str, variant: &str, cell: impl Fn(&Decks) -> Result<String>) -> Result<String> {
    let mut row = format!("| {title} |");
    for players in 2..=6 {
        let rules = Rules::new(Setup::new(players).with_variant(variant.parse()?))?;
        row += &format!(" {} |", cell(&Decks::seeded(rules, SEED))?);
    }
    Ok(row + "\n")
}
