//! Conformance of the solver: the settled decks, and reviews of real games.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use hanabi_bot::{Action, Budget, Game, Replay, Review, Rules, Solver, Verdict};
use serde::Deserialize;
use serde_json::Value;

use super::formats::RealGame;
use crate::cases::{self, Report};

#[derive(Deserialize)]
struct Case {
    name: String,
    input: Value,
    expect: Option<Expect>,
}

#[derive(Deserialize)]
struct Expect {
    winnable: bool,
}

impl Case {
    fn game(&self) -> Result<Game> {
        Ok(*Replay::from_json(&self.input.to_string())?.record().game())
    }
}

const SOLVER: Solver = Solver::new().with_sat();
const BUDGET: Budget<'static> = Budget::new(Solver::DEFAULT_BUDGET);

pub fn solve(game: &Game) -> Verdict {
    SOLVER.solve(game, &mut { BUDGET }, &mut ())
}

pub fn check(folder: &Path, report: &mut Report) -> Result<()> {
    for file in ["cases.jsonl", "data/published_hard_decks.jsonl"] {
        let decks: Vec<Case> = cases::read(&folder.join(file))?;
        report.group(file, decks.iter().map(|case| (&case.name, settle(case))));
    }
    let games: Vec<RealGame> = cases::read(&folder.join("data/real_games.jsonl"))?;
    report.group("reviews", games.iter().map(|game| (&game.name, review(game))));
    Ok(())
}

pub fn time(file: &Path) -> Result<()> {
    for case in cases::read::<Case>(file)? {
        let game = case.game()?;
        let (setup, deck) = (*game.rules().setup(), game.deck().collect::<Vec<_>>());
        cases::time(&case.name, || Game::new(Rules::new(setup)?, &deck).map(|deal| solve(&deal)))?;
    }
    Ok(())
}

fn settle(case: &Case) -> Result<()> {
    let game = case.game()?;
    let verdict = solve(&game);
    let expected = case.expect.as_ref().map(|expect| expect.winnable);
    ensure!(verdict.is_winnable() == expected, "found {:?}", verdict.is_winnable());
    if let Verdict::Winnable { actions, .. } = verdict { wins(game, &actions) } else { Ok(()) }
}

fn wins(mut game: Game, actions: &[Action]) -> Result<()> {
    actions.iter().try_for_each(|&action| game.apply(action))?;
    ensure!(game.view().score() == game.rules().variant().top_score(), "its line does not win");
    Ok(())
}

fn review(case: &RealGame) -> Result<()> {
    let replay = Replay::from_json(&case.game.to_string())?;
    let record = replay.record();
    ensure!(SOLVER.losses(record, &mut { BUDGET }).proved, "its losses are undecided");
    match SOLVER.review(record, &mut { BUDGET }, &mut ()) {
        Review::Lost(point) => {
            let after = solve(record.truncated(point.index + 1).game());
            ensure!(after.is_winnable() == Some(false), "not lost after {}", point.index);
            wins(*record.truncated(point.index).game(), &point.rescue)
        }
        Review::Undecided { .. } => bail!("undecided"),
        _ => Ok(()),
    }
}
