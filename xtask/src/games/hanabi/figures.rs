//! The win rates of the strategies, and the share of winnable decks.

use anyhow::Result;
use hanabi_bot::{Blind, Game, Rules, Search, Setup, Spec, Strategy, Tuned, simulate};
use tiebreak_core::Rate;
use tiebreak_support::batch;

use super::solver::solve;

/// No strategy was tuned on this seed.
const SEED: u64 = 2026;
const HEAD: &str = "| | 2 players | 3 | 4 | 5 | 6 |\n|---|--:|--:|--:|--:|--:|\n";

pub fn tables() -> Result<String> {
    let mut table = String::from(HEAD);
    for variant in ["No Variant", "6 Suits"] {
        table += &perfect_games("spec", &Spec, variant, 200_000)?;
        table += &perfect_games("tuned", &Tuned, variant, 200_000)?;
    }
    table += &perfect_games("search", &Search::new(), "No Variant", 50_000)?;
    table += &row("`blind`, No Variant, 20000 decks; mean score", "No Variant", |rules| {
        let tally = simulate(&Blind::new(), rules, SEED, 0..20_000)?;
        Ok(format!(
            "{}; {:.3}",
            Rate { hits: tally.perfect(), trials: tally.games() },
            tally.mean_score()
        ))
    })?;
    table += &row("winnable, No Variant, 100000 decks", "No Variant", |rules| {
        Ok(winnable(rules, 100_000))
    })?;
    Ok(table)
}

fn winnable(rules: Rules, games: u64) -> String {
    let count = |(won, open): &mut (u64, u64), index| {
        let verdict = solve(&Game::seeded(rules, SEED, index)).is_winnable();
        *won += u64::from(verdict == Some(true));
        *open += u64::from(verdict.is_none());
    };
    let merge = |sum: &mut (u64, u64), (won, open)| *sum = (sum.0 + won, sum.1 + open);
    let (won, open) = batch::tally(0..games, || (0, 0), count, merge);
    format!("{}, {open} undecided", Rate { hits: won, trials: games })
}

fn perfect_games(
    name: &str,
    strategy: &(impl Strategy + Sync),
    variant: &str,
    games: u64,
) -> Result<String> {
    row(&format!("`{name}`, {variant}, {games} decks"), variant, |rules| {
        Ok(Rate { hits: simulate(strategy, rules, SEED, 0..games)?.perfect(), trials: games }
            .to_string())
    })
}

fn row(title: &str, variant: &str, cell: impl Fn(Rules) -> Result<String>) -> Result<String> {
    let mut row = format!("| {title} |");
    for players in 2..=6 {
        let rules = Rules::new(Setup::new(players).with_variant(variant.parse()?))?;
        row += &format!(" {} |", cell(rules)?);
    }
    Ok(row + "\n")
}
