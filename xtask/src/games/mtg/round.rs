//! Checking and timing whole rounds on the Portal sets and their decks.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use mtg_combat::Budget;
use mtg_combat::cards::Cards;
use mtg_combat::round::{DeckFile, Match, Phase, Planner, Strategy, Tally};

use crate::cases::Report;

const SEED: u64 = 1;
/// Games of each deck against itself.
const GAMES: u64 = 800;
const LEAST_MODELLED: usize = 190;

fn read_set(folder: &Path, code: &str) -> Result<Cards> {
    Ok(Cards::load(folder.join(format!("data/mtgjson/{code}.json")))?)
}

/// `round` against `old` with each deck of the folder on both sides.
fn mirrors(folder: &Path) -> Result<Vec<(PathBuf, Match)>> {
    let portal = read_set(folder, "POR")?;
    let mut paths: Vec<_> =
        folder.join("decks").read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    let mirror = |path: PathBuf| {
        let file = DeckFile::from_text(&fs::read_to_string(&path)?, &portal);
        let deck = file.with_context(|| path.display().to_string())?.deck;
        Ok((path, Match::new((Strategy::Round, &deck), (Strategy::Old, &deck))))
    };
    paths.into_iter().map(mirror).collect()
}

pub(super) fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    if !folder.join("decks").exists() {
        return Ok(());
    }
    let modelled = |code| {
        let (all, modelled) =
            read_set(folder, code)?.iter().fold((0, 0), |(all, modelled), card| {
                (all + 1, modelled + usize::from(card.unmodelled.is_empty()))
            });
        println!("  {code}: {modelled} of {all} cards are fully modelled");
        ensure!(code != "POR" || modelled >= LEAST_MODELLED, "fewer than {LEAST_MODELLED}");
        Ok(())
    };
    report.group("Portal sets", ["POR", "P02", "PTK"].map(|code| (code, modelled(code))));

    let mut total = Tally::default();
    for (path, setting) in mirrors(folder)? {
        let result = setting.simulate(SEED, 0..GAMES);
        println!("  {}: round wins {} of {GAMES}", path.display(), result.wins);
        total.merge(&result);
    }
    let reaches = |part: u64, whole: u64, percent: u64| {
        ensure!(100 * part >= percent * whole, "{part} of {whole} is under {percent}%");
        Ok(())
    };
    let checks = [
        ("games won", reaches(total.wins, total.games(), 60)),
        ("plans proved", reaches(total.proved_plans, total.plans, 90)),
    ];
    report.group("round against old", checks);
    Ok(())
}

/// Prints how long the plans of the conformance games take.
pub(super) fn time_plans(folder: &Path) -> Result<()> {
    let mut planner = Planner::new();
    let mut plans: Vec<(Duration, bool, Phase)> = Vec::new();
    for (_, setting) in mirrors(folder)? {
        for position in (0..GAMES).flat_map(|game| setting.positions(SEED, game)) {
            let start = Instant::now();
            let plan = planner.plan(&position, &mut Budget::new(Planner::DEFAULT_BUDGET), &mut ());
            plans.push((start.elapsed(), plan.exact, position.phase()));
        }
    }
    plans.sort_by_key(|&(time, ..)| time);
    println!(
        "| Plans | Count | Proved | Median | 90% | 99% | Slowest |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (title, only) in [("all", None), ("before combat", Some(Phase::BeforeCombat))] {
        let plans: Vec<_> =
            plans.iter().filter(|plan| only.is_none_or(|phase| plan.2 == phase)).collect();
        ensure!(!plans.is_empty(), "the folder has no decks");
        let proved = 100.0 * plans.iter().filter(|plan| plan.1).count() as f64 / plans.len() as f64;
        let times = [50, 90, 99, 100]
            .map(|percent| format!("{:.1?}", plans[(plans.len() - 1) * percent / 100].0));
        println!("| {title} | {} | {proved:.2}% | {} |", plans.len(), times.join(" | "));
    }
    Ok(())
}
