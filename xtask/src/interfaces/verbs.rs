//! Each verb's inputs, and the call that a user of the library makes for it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use tiebreak_core::Budget;
use tiebreak_support::json;

use crate::cases::{self, mean_seconds};
use crate::games::example;

/// Each verb, with its arguments for the examples and for the real data, if it reads any.
#[rustfmt::skip]
pub const RUNS: &[(&str, [&str; 2])] = &[
    ("mtg-combat block", ["=wurm.json", "=wurm.json --cards @mtg/data/modern/FDN.json"]),
    ("mtg-combat attack", ["=keywords.json", "=keywords.json --cards @mtg/data/mtgjson/ISD.json"]),
    ("mtg-combat resolve", ["=lords.json --cards =modern.json", "=lords.json --cards =modern.json --cards @mtg/data/modern/FDN.json"]),
    ("mtg-combat count", ["=five.json", "=five.json --cards @mtg/data/modern/FDN.json"]),
    ("mtg-combat plan", ["=position.json --cards =set.json", "=position.json --cards =set.json --cards @mtg/data/modern/FDN.json"]),
    ("mtg-combat cards", ["=set.json", "@mtg/data/modern/FDN.json"]),
    ("fm-hand-ai odds", ["=jono.json", "=jono.json --cards @fm/data/gamedata"]),
    ("fm-hand-ai decide", ["=seto.json", "=seto.json --cards @fm/data/Cards.json"]),
    ("fm-hand-ai best", ["=table.json", "=table.json --cards @fm/data/gamedata"]),
    ("fm-hand-ai apply", ["=moves.json", "=moves.json --cards @fm/data/gamedata"]),
    ("fm-hand-ai field", ["=field.json", "=field.json --cards @fm/data/gamedata"]),
    ("fm-hand-ai rank", ["=won.json", "=won.json --cards @fm/data/gamedata"]),
    ("fm-hand-ai deal --opponent 7 --rng-state 1", ["--deck =deck.txt --cards =demo-mod", "--deck @fm/data/decks/starter.txt --cards @fm/data/gamedata"]),
    ("fm-hand-ai drops --opponent 7", ["--cards =demo-mod", "--cards @fm/data/gamedata"]),
    ("fm-hand-ai opponents", ["", "--cards @fm/data/gamedata"]),
    ("feh-turn-ai turn", ["=dancer.json", "@feh/data/maps/PB020.json --data @feh/data"]),
    ("feh-turn-ai threat", ["=dancer.json", "@feh/data/maps/PB020.json --data @feh/data"]),
    ("feh-turn-ai forecast", ["=dancer.json e1 p1", "=dancer.json e1 p1 --data @feh/data"]),
    ("feh-turn-ai solve", ["=puzzle.json", "@feh/data/maps/PA001.json --data @feh/data"]),
    ("feh-turn-ai maps", ["Brigand --data =data", "Ursula --data @feh/data"]),
    ("feh-turn-ai skills", ["Pep --data =data", "Wrath --data @feh/data"]),
    ("hanabi-bot next", ["=endgame.json", "--site-seed p3v107s1 --variants @hanabi/data/variants.tsv"]),
    ("hanabi-bot play", ["--site-seed p2v0s1", ""]),
    ("hanabi-bot replay", ["=lost.json", "@hanabi/data/exports/no_variant.json"]),
    ("hanabi-bot solve", ["=endgame.json", "@hanabi/data/exports/no_variant.json"]),
    ("hanabi-bot review", ["=lost.json", "@hanabi/data/exports/no_variant.json"]),
    ("hanabi-bot deal", ["--players 3 --winnable", ""]),
    ("evo-discard-ai decide", ["=healer.json", ""]),
    ("evo-discard-ai check", ["=designer.csv", ""]),
    ("evo-discard-ai watch", ["tuned spec --cards =designer.csv", ""]),
];

/// A verb that takes `--lines`.
pub struct Piped {
    pub command: String,
    /// What the lines are.
    pub inputs: String,
    pub lines: Vec<String>,
    /// The seconds of the library's call for a line, which it reads first.
    pub library: fn(&str) -> Result<f64>,
}

pub fn piped() -> Result<Vec<Piped>> {
    Ok([mtg()?, fm()?, feh()?, hanabi()?, evo()?].into_iter().flatten().collect())
}

/// A crate's fixtures.
struct Fixtures(&'static str);

impl Fixtures {
    fn example(&self, verb: &str, file: &str, library: fn(&str) -> Result<f64>) -> Result<Piped> {
        let input: Value = json::from_str(&fs::read_to_string(example(self.0, file))?)?;
        let (command, lines) = (format!("{} {verb}", self.0), vec![input.to_string()]);
        Ok(Piped { command, inputs: format!("`{file}`"), lines, library })
    }

    /// Up to 40 of a file's reference cases, spread over those whose names have this start.
    fn cases(
        &self,
        verb: &str,
        [file, start]: [&str; 2],
        library: fn(&str) -> Result<f64>,
    ) -> Result<Piped> {
        #[derive(Deserialize)]
        struct Case {
            name: String,
            input: Value,
        }
        let mut cases: Vec<Case> =
            cases::read(&Path::new("fixtures").join(self.0).join("reference").join(file))?;
        cases.retain(|case| case.name.starts_with(start));
        let lines: Vec<_> = cases
            .iter()
            .step_by(cases.len().div_ceil(40))
            .map(|case| case.input.to_string())
            .collect();
        let inputs = format!("{} cases {start}", lines.len()).trim_end_matches([' ', '-']).into();
        Ok(Piped { command: format!("{} {verb}", self.0), inputs, lines, library })
    }
}

fn mtg() -> Result<Vec<Piped>> {
    use mtg_combat::cards::Cards;
    use mtg_combat::{Board, BoardFile, Solver, api};

    fn search<const ATTACKS: bool>(line: &str) -> Result<f64> {
        let (board, mut solver) = (Board::from_json(line)?, Solver::new());
        let search = if ATTACKS { Solver::attack } else { Solver::block };
        Ok(mean_seconds(|| {
            let board = Board::new(board.setup().clone());
            board.map(|board| search(&mut solver, &board, &mut Budget::unlimited(), &mut ()))
        }))
    }
    let fixtures = Fixtures("mtg-combat");
    Ok(vec![
        fixtures.cases("block", ["boards.jsonl", "block-5-"], search::<false>)?,
        fixtures.cases("block", ["boards.jsonl", "block-16-"], search::<false>)?,
        fixtures.cases("attack", ["boards.jsonl", "attack-5-"], search::<true>)?,
        fixtures.cases("attack", ["boards.jsonl", "attack-16-"], search::<true>)?,
        fixtures.example("resolve", "wurm.json", |line| {
            let file = BoardFile::from_json(line, &Cards::new())?;
            Ok(mean_seconds(|| api::resolve(&file, &mut Budget::unlimited())))
        })?,
    ])
}

fn fm() -> Result<Vec<Piped>> {
    use fm_hand_ai::duel::Tabletop;
    use fm_hand_ai::{CardTable, GameData, Position, api};

    fn data() -> GameData {
        GameData::new(CardTable::sample())
    }
    let fixtures = Fixtures("fm-hand-ai");
    Ok(vec![
        fixtures.cases("odds", ["cases.jsonl", ""], |line| {
            let data = data();
            let position = Position::from_json(line, &data)?;
            let checked = || Position::new(position.setup().clone(), &data.cards);
            Ok(mean_seconds(|| checked().map(|position| position.odds(&mut ()))))
        })?,
        fixtures.example("apply", "moves.json", |line| {
            let (table, moves) = Tabletop::with_moves_from_json(line, &data())?;
            Ok(mean_seconds(|| api::apply(&table, &moves, &Default::default())))
        })?,
        fixtures.example("field", "field.json", |line| {
            let table = Tabletop::from_json(line, &data())?;
            Ok(mean_seconds(|| api::field(&table, &Default::default())))
        })?,
        fixtures.example("best", "table.json", |line| {
            let table = Tabletop::from_json(line, &data())?;
            Ok(mean_seconds(|| {
                api::best(&table, None, &Default::default(), &mut Budget::unlimited())
            }))
        })?,
    ])
}

fn feh() -> Result<Vec<Piped>> {
    use feh_turn_ai::{Battle, api};

    let fixtures = Fixtures("feh-turn-ai");
    Ok(vec![
        fixtures.cases("turn", ["cases.jsonl", ""], |line| {
            let setup = Battle::from_json(line)?.board().to_setup();
            let phase = |battle: Battle| battle.board().enemy_phase(&mut ()).actions().len();
            Ok(mean_seconds(|| Battle::new(setup.clone()).map(phase)))
        })?,
        fixtures.cases("threat", ["cases.jsonl", ""], |line| {
            let battle = Battle::from_json(line)?;
            Ok(mean_seconds(|| api::threat(&battle, &Default::default())))
        })?,
        fixtures.example("solve --threads 1", "puzzle.json", |line| {
            let battle = Battle::from_json(line)?;
            Ok(mean_seconds(|| api::solve(&battle, &Default::default(), &mut Budget::unlimited())))
        })?,
    ])
}

fn hanabi() -> Result<Vec<Piped>> {
    use hanabi_bot::{Game, Replay, Tuned, api};

    let fixtures = Fixtures("hanabi-bot");
    Ok(vec![
        fixtures.cases("play --strategy tuned", ["decks.jsonl", ""], |line| {
            let deal = *Replay::from_json(line)?.record().start();
            let deck: Vec<_> = deal.deck().collect();
            Ok(mean_seconds(|| Game::new(*deal.rules(), &deck).map(|game| game.final_view(&Tuned))))
        })?,
        fixtures.example("next", "endgame.json", |line| {
            let game = Replay::from_json(line)?;
            Ok(mean_seconds(|| api::next(&game, &Default::default(), &mut Budget::unlimited())))
        })?,
        fixtures.example("solve", "endgame.json", |line| {
            let game = Replay::from_json(line)?;
            Ok(mean_seconds(|| api::solve(&game, &Default::default(), &mut Budget::unlimited())))
        })?,
        fixtures.example("review", "lost.json", |line| {
            let game = Replay::from_json(line)?;
            Ok(mean_seconds(|| api::review(&game, &Default::default(), &mut Budget::unlimited())))
        })?,
    ])
}

fn evo() -> Result<Vec<Piped>> {
    use evo_discard_ai::{Position, decide};

    Ok(vec![Fixtures("evo-discard-ai").cases("decide", ["cases.jsonl", ""], |line| {
        let setup = Position::from_json(line)?.into_setup();
        Ok(mean_seconds(|| Position::new(setup.clone()).map(|at| decide(&at, &mut ()))))
    })?])
}
