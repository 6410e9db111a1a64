//! The win rates of the strategies.

use anyhow::Result;
use hanabi_bot::{Decks, Rules, Setup, Spec, Strategy, Tuned, simulate};
use tiebreak_core::support::stats::Rate;

/// No strategy was tuned on this seed.
const SEED: u64 = 2026;
const HEAD: &str = "| | 2 players | 3 | 4 | 5 | 6 |\n|---|--:|--:|--:|--:|--:|\n";

pub fn tables() -> Result<String> {
    let mut table = String::from(HEAD);
    for variant in ["No Variant", "6 Suits"] {
        table += &perfect_games("spec", &Spec, variant, 200_000)?;
        table += &perfect_games("tuned", &Tuned, variant, 200_000)?;
    }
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
