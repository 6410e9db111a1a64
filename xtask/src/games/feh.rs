//! The tasks of `feh-turn-ai`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use feh_turn_ai::api::{self, SolveAnswer, SolveRequest, TurnRequest};
use feh_turn_ai::{Battle, Budget, GameData, Team};
use serde::Deserialize;
use serde_json::{Map, Value};
use tiebreak_support::cli::Console;

use super::Game;
use crate::cases::{self, Report};

/// The work allowed for each drill, which keeps all of them to under a minute on one core.
const DRILL_BUDGET: u64 = 1_000_000;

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
        ("solve.txt", example!("solve" "puzzle.json")),
        ("survive.json", example!("solve" "puzzle.json" "--survive --json")),
        ("threat.txt", example!("threat" "dancer.json" "--explain")),
        ("forecast.txt", example!("forecast" "dancer.json" "e1 p1 --explain")),
        ("maps.txt", "maps Brigand --data fixtures/feh-turn-ai/examples/data"),
        ("skills.txt", "skills --data fixtures/feh-turn-ai/examples/data"),
        ("skill.txt", "skills Pep --data fixtures/feh-turn-ai/examples/data --explain"),
        (
            "team.txt",
            example!("solve" "data/maps/T0001.json" "--data fixtures/feh-turn-ai/examples/data \
                     --team fixtures/feh-turn-ai/examples/team.json --survive"),
        ),
    ],
    conformance,
    time,
    figures: || Ok(String::new()),
    train: None,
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
    let folder = folder.join("data");
    if !folder.is_dir() {
        println!("  maps: skipped, there is no {}", folder.display());
        return Ok(());
    }
    let data = GameData::load(&folder)?;
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let battle = || Ok(data.battle_from_json(&std::fs::read_to_string(&path)?, None)?);
        (name, battle())
    };
    let maps: Vec<(String, Result<Battle>)> = data.map_files()?.into_iter().map(read).collect();
    let loads = |battle: &Result<Battle>| battle.as_ref().map(drop).map_err(|it| anyhow!("{it:#}"));
    report.group("maps that load", maps.iter().map(|(name, battle)| (name, loads(battle))));
    let battles =
        maps.iter().filter_map(|(name, battle)| Some((name.as_str(), battle.as_ref().ok()?)));
    drills(battles.filter(|(_, battle)| battle.board().goal().is_some()).collect(), report);
    Ok(())
}

/// Each drill has a solution, so a proof that a wholly modelled one has none is a failure.
fn drills(mut drills: Vec<(&str, &Battle)>, report: &mut Report) {
    let total = drills.len();
    drills.retain(|(_, battle)| battle.unmodelled().is_empty());
    let solve =
        |battle| api::solve(battle, &SolveRequest::default(), &mut Budget::new(DRILL_BUDGET));
    let answers: Vec<_> = drills.iter().map(|&(_, battle)| solve(battle)).collect();
    let solved = answers.iter().flatten().filter(|answer| answer.solved == Some(true)).count();
    println!(
        "  drills: {} of {total} wholly modelled, and {solved} solved within {DRILL_BUDGET} units each",
        drills.len()
    );
    let checks = drills.iter().zip(answers).map(|(&(name, battle), answer)| {
        (name, answer.map_err(Into::into).and_then(|answer| replay(battle.clone(), &answer)))
    });
    report.group("drills that are not impossible, and replay if solved", checks);
}

/// Plays a solution as `turn --moves --out` would, through a saved board after each turn.
fn replay(mut battle: Battle, answer: &SolveAnswer) -> Result<()> {
    ensure!(answer.solved != Some(false), "proved impossible, so a rule is wrong");
    for turn in &answer.turns {
        let mut request = TurnRequest::default();
        request.moves = Some(turn.player.clone());
        let played = api::turn(&battle, &request, &mut Budget::unlimited())?;
        ensure!(played.actions == turn.enemy, "the enemy plays turn {} otherwise", turn.turn);
        battle = Battle::from_json(&played.next_turn().to_json())?;
    }
    let has_won = battle.board().winner() == Some(Team::Player);
    ensure!(has_won || answer.turns.is_empty(), "the line does not win when it is replayed");
    Ok(())
}

fn time(file: &Path) -> Result<()> {
    for case in cases::read::<Case>(file)? {
        let setup = Battle::from_json(&case.input.to_string())?.board().to_setup();
        cases::time(&case.name, || {
            let battle = Battle::new(std::hint::black_box(&setup).clone());
            battle.map(|battle| battle.board().enemy_phase(&mut ()).actions().len())
        })?;
    }
    Ok(())
}
