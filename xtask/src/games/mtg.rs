//! The tasks of `mtg-combat`.

mod round;

use std::fmt::Write;

use std::path::Path;

use anyhow::{Result, ensure};
use mtg_combat::cards::Cards;
use mtg_combat::round::{Planner, Round, RoundDecision};
use mtg_combat::{Board, BoardFile, Budget, Decision, Method, Score, Solver};
use serde::Deserialize;
use serde_json::Value;

use super::Game;
use crate::cases::{self, Report};

pub const GAME: Game = Game {
    name: "mtg-combat",
    folder: "mtg",
    entry: mtg_combat::cli::run,
    demo: "block fixtures/mtg-combat/examples/wurm.json --explain",
    goldens: &[
        ("block.txt", "block fixtures/mtg-combat/examples/wurm.json --explain"),
        ("block.json", "block fixtures/mtg-combat/examples/wurm.json --explain --json"),
        ("block-keywords.txt", "block fixtures/mtg-combat/examples/keywords.json --explain"),
        ("block-chunks.txt", "block fixtures/mtg-combat/examples/swarm.json --method chunks"),
        ("attack.txt", "attack fixtures/mtg-combat/examples/keywords.json --explain"),
        ("attack-swarm.txt", "attack fixtures/mtg-combat/examples/swarm.json --explain"),
        (
            "attack-cards.txt",
            "attack fixtures/mtg-combat/examples/named.json --cards fixtures/mtg-combat/examples/cards.json",
        ),
        (
            "resolve.txt",
            "resolve fixtures/mtg-combat/examples/lords.json --cards fixtures/mtg-combat/examples/modern.json",
        ),
        (
            "resolve.json",
            "resolve fixtures/mtg-combat/examples/lords.json --cards fixtures/mtg-combat/examples/modern.json --json",
        ),
        (
            "block-abilities.txt",
            "block fixtures/mtg-combat/examples/lords.json --cards fixtures/mtg-combat/examples/modern.json --explain",
        ),
        (
            "attack-abilities.json",
            "attack fixtures/mtg-combat/examples/lords.json --cards fixtures/mtg-combat/examples/modern.json --json",
        ),
        ("count.txt", "count fixtures/mtg-combat/examples/five.json"),
        (
            "count-list.txt",
            "count fixtures/mtg-combat/examples/wurm.json --eliminate illegal-pairs --list combats",
        ),
        ("attack-round.txt", "attack fixtures/mtg-combat/examples/race.json --explain"),
        ("block-round.json", "block fixtures/mtg-combat/examples/race.json --json"),
        (
            "plan.txt",
            "plan fixtures/mtg-combat/examples/position.json --cards fixtures/mtg-combat/examples/set.json --explain",
        ),
        (
            "plan-attacked.json",
            "plan fixtures/mtg-combat/examples/attacked.json --cards fixtures/mtg-combat/examples/set.json --explain --json",
        ),
        ("cards.txt", "cards fixtures/mtg-combat/examples/set.json"),
        (
            "match.txt",
            "match fixtures/mtg-combat/examples/embers.txt fixtures/mtg-combat/examples/thicket.txt --cards fixtures/mtg-combat/examples/set.json --games 10 --seed 1 --per-card --explain",
        ),
    ],
    conformance,
    time,
    figures,
    train: None,
};

#[derive(Deserialize)]
struct Case {
    name: String,
    command: Command,
    input: Value,
    /// A case without one has only to be proved.
    expect: Option<Expected>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    Block,
    Attack,
}

#[derive(Deserialize)]
struct Expected {
    score: Score,
}

impl Case {
    fn board(&self) -> Result<Board> {
        Ok(Board::from_json(&self.input.to_string())?)
    }

    fn file(&self) -> Result<BoardFile> {
        Ok(BoardFile::from_json(&self.input.to_string(), &Cards::new())?)
    }

    fn plan(&self, planner: &mut Planner, round: &Round) -> RoundDecision {
        let budget = &mut Budget::new(Solver::DEFAULT_BUDGET);
        match self.command {
            Command::Block => planner.block(round, budget, &mut ()),
            Command::Attack => planner.attack(round, budget, &mut ()),
        }
    }

    fn decide(&self, solver: &mut Solver, board: &Board) -> Decision {
        let budget = &mut Budget::new(Solver::DEFAULT_BUDGET);
        match self.command {
            Command::Block => solver.block(board, budget, &mut ()),
            Command::Attack => solver.attack(board, budget, &mut ()),
        }
    }

    fn check(&self) -> Result<()> {
        let judge = |score: Score, exact: bool| {
            let expected = self.expect.as_ref().map_or(score, |expect| expect.score);
            ensure!(exact, "not proved");
            ensure!(score == expected, "scored {score}, expected {expected}");
            Ok(())
        };
        let BoardFile { board, round, .. } = self.file()?;
        if let Some(round) = round {
            let RoundDecision { play, score, exact, .. } = self.plan(&mut Planner::new(), &round);
            judge(score, exact)?;
            return Ok(board.check_blocks(&play)?);
        }
        let Decision { play, score, exact, .. } = self.decide(&mut Solver::new(), &board);
        judge(score, exact)?;
        if self.command == Command::Attack {
            board.check_attack(play.attackers())?;
        }
        let reached = board.resolve(&play, &mut Budget::unlimited())?.score;
        ensure!(reached == score, "the play reaches {reached}, not {score}");
        Ok(())
    }
}

fn conformance(folder: &Path, report: &mut Report) -> Result<()> {
    for file in ["cases.jsonl", "boards.jsonl", "tail.jsonl", "hard.jsonl"] {
        if folder.join(file).exists() {
            let cases: Vec<Case> = cases::read(&folder.join(file))?;
            report.group(file, cases.iter().map(|case| (&case.name, case.check())));
        }
    }
    let sources = ["data/mtgjson", "data/scryfall"]
        .into_iter()
        .filter_map(|source| folder.join(source).read_dir().ok());
    let files: Vec<_> = sources.flatten().map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    report.group("card files", files.iter().map(|path| (path.display(), check_cards(path))));
    round::conformance(folder, report)
}

/// The file loads, and if it is Portal, a board of its card names gets a proved attack.
fn check_cards(path: &Path) -> Result<()> {
    let cards = Cards::load(path)?;
    if path.ends_with("POR.json") {
        let names = cards.iter().count();
        ensure!(names == 200, "Portal has 200 names, not {names}");
        let text = r#"{"attacker": {"creatures": ["Wind Drake", "Hulking Goblin", "Charging Bandits"]},
                       "defender": {"creatures": ["Grizzly Bears", "Wall of Swords"]}}"#;
        let file = BoardFile::from_json(text, &cards)?;
        ensure!(Solver::new().attack(&file.board, &mut Budget::unlimited(), &mut ()).exact);
        ensure!(file.ignored.is_empty(), "the bandits' trigger is played");
    }
    Ok(())
}

/// Times a file of cases, or the plans of matches between the decks of a folder.
fn time(file: &Path) -> Result<()> {
    if file.is_dir() {
        return round::time_plans(file);
    }
    let (mut solver, mut planner) = (Solver::new(), Planner::new());
    for case in cases::read::<Case>(file)? {
        let BoardFile { board, round, .. } = case.file()?;
        let door = || Board::new(board.setup().clone());
        if round.is_some() {
            cases::time(&case.name, || {
                door().and_then(Round::new).map(|round| case.plan(&mut planner, &round))
            })?;
        } else {
            cases::time(&case.name, || door().map(|board| case.decide(&mut solver, &board)))?;
        }
    }
    Ok(())
}

/// How much the old AI's chunks lose against the best block.
fn figures() -> Result<String> {
    let cases: Vec<Case> = cases::read(Path::new("fixtures/mtg-combat/reference/boards.jsonl"))?;
    let mut table = String::from(
        "| Size | Boards | Chunks worse | Mean loss, in average creatures |\n|---|--:|--:|--:|\n",
    );
    for size in [5, 7, 10, 12, 16] {
        let mut losses = Vec::new();
        for case in &cases {
            let mut setup = case.board()?.setup().clone();
            // Chunks cannot see lethal damage at all, so the comparison leaves it out.
            setup.defender.life = 1000;
            let creatures = || setup.attacker.creatures.iter().chain(&setup.defender.creatures);
            let average =
                creatures().filter_map(|creature| creature.value).map(f64::from).sum::<f64>()
                    / creatures().count() as f64;
            let board = Board::new(setup)?;
            let score = |method| {
                Solver::with_method(method).block(&board, &mut Budget::unlimited(), &mut ()).score
            };
            if board.attackers().len() == size && !score(Method::Chunks).is_lethal() {
                losses.push(f64::from(score(Method::Chunks).0 - score(Method::Exact).0) / average);
            }
        }
        let worse = losses.iter().filter(|&&loss| loss > 0.0).count();
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        writeln!(table, "| {size}v{size} | {} | {worse} | {mean:.1} |", losses.len())?;
    }
    Ok(table)
}
