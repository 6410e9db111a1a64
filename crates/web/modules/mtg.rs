//! Magic's module. `page/games/mtg/verbs.ts` has the page's side of each call.

#![cfg(target_arch = "wasm32")]

use mtg_combat::api::{self, CombatRequest, PlanRequest};
use mtg_combat::cards::Cards;
use mtg_combat::round::{Planner, PositionFile};
use mtg_combat::{BoardFile, Budget, Creature, ReadError, Solver};
use serde::Deserialize;
use serde::de::IgnoredAny;
use tiebreak_support::json;
use tiebreak_web::{Fault, Reply, Source, decode, example_files, plain_json, reply, serve};
use wasm_bindgen::prelude::wasm_bindgen;

const EXAMPLE_CARDS: &[(&str, &[u8])] =
    example_files!("mtg-combat/examples": "cards.json", "modern.json", "set.json");

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Names,
    Read { bytes: Vec<u8> },
    Check { file: String },
    Faces { creatures: Vec<String> },
    Block { file: String, request: CombatRequest },
    Attack { file: String, request: CombatRequest },
    Resolve { file: String },
    Plan { file: String, request: PlanRequest },
}

/// The key that a position has and a board has not.
#[derive(Deserialize)]
struct PositionMark {
    #[serde(rename = "you")]
    _you: IgnoredAny,
}

/// The cards that may be named.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    cards: Cards,
}

#[wasm_bindgen]
impl Session {
    /// The cards of these files, and the invented ones of the example.
    ///
    /// # Errors
    ///
    /// Names the file that is refused.
    #[wasm_bindgen(constructor)]
    pub fn new(files: Vec<Source>) -> Result<Self, Fault> {
        let mut cards = Cards::new();
        for file in files {
            cards.merge(&Cards::from_reader(file.open()).map_err(|error| file.blame(error))?);
        }
        for &(_, bytes) in EXAMPLE_CARDS {
            cards.merge(&Cards::from_reader(bytes)?);
        }
        Ok(Self { cards })
    }

    /// Answers a call.
    ///
    /// # Errors
    ///
    /// Gives the place of what is wrong with it.
    pub fn answer(&self, call: &str) -> Reply {
        let board = |file: &str| BoardFile::from_json(file, &self.cards);
        let budget = || Budget::new(Solver::DEFAULT_BUDGET);
        serve(call, |call| match call {
            Call::Names => reply(&self.cards.names().collect::<Vec<_>>()),
            Call::Read { bytes } => {
                let file = decode(&bytes)?;
                self.check(&file)?;
                plain_json(&file)
            }
            Call::Check { file } => reply(&self.check(&file)?),
            Call::Faces { creatures } => {
                reply(&creatures.iter().map(|it| self.face(it)).collect::<Vec<_>>())
            }
            Call::Block { file, request } => {
                reply(&api::block(&board(&file)?, &request, &mut budget())?)
            }
            Call::Attack { file, request } => {
                reply(&api::attack(&board(&file)?, &request, &mut budget())?)
            }
            Call::Resolve { file } => reply(&api::resolve(&board(&file)?, &mut budget())?),
            Call::Plan { file, request } => {
                let position = PositionFile::from_json(&file, &self.cards)?;
                reply(&api::plan(&position, &request, &mut Budget::new(Planner::DEFAULT_BUDGET)))
            }
        })
    }

    /// Reads a board or a position, whichever the file is.
    fn check(&self, file: &str) -> Result<(), ReadError> {
        match json::from_str::<PositionMark>(file) {
            Ok(_) => PositionFile::from_json(file, &self.cards).map(drop),
            Err(_) => BoardFile::from_json(file, &self.cards).map(drop),
        }
    }

    /// Each is read on a board of its own, so that one fault does not blank the whole table.
    fn face(&self, creature: &str) -> Option<Creature> {
        let file = format!(r#"{{"attacker": {{"creatures": [{creature}]}}, "defender": {{}}}}"#);
        let file = BoardFile::from_json(&file, &self.cards).ok()?;
        file.board.setup().attacker.creatures.first().cloned()
    }
}
