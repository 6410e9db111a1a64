//! The module of Heroes. `page/games/feh/verbs.ts` has the page's side of each call.

#![cfg(target_arch = "wasm32")]

use std::path::Path;

use feh_turn_ai::api::{self, MapsRequest, SolveRequest, Standing, ThreatRequest, TurnRequest};
use feh_turn_ai::{Battle, BattleReader, Board, Budget, GameData, GameMap, Move, ReadError, Team};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tiebreak_support::json;
use tiebreak_web::{Fault, Reply, Source, Told, decode, example_files, plain_json, reply, serve};
use wasm_bindgen::prelude::wasm_bindgen;

const EXAMPLE_DATA: &[(&str, &[u8])] = example_files!(
    "feh-turn-ai/examples/data":
    "Enemy.json", "Grow.json", "Move.json", "Names_USEN.json", "Person.json", "Skill.json",
    "Terrain.json", "Weapon.json", "maps/P0001.json", "maps/T0001.json"
);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Names,
    Maps,
    Map { file: String, team: Vec<String> },
    Read { bytes: Vec<u8> },
    Standing { file: String, moves: Vec<Move> },
    Save { file: String, moves: Vec<Move> },
    Turn { file: String, request: TurnRequest },
    Solve { file: String, effort: u64, request: SolveRequest },
}

/// The key that a board has and one of the game's map files has not.
#[derive(Deserialize)]
struct BoardMark {
    #[serde(rename = "map")]
    _map: IgnoredAny,
}

#[derive(Serialize)]
struct EnemyPhase {
    #[serde(flatten)]
    playback: api::Playback,
    /// The board file of the player's next turn.
    next: String,
}

/// The game's data, and its maps, which are read when they are wanted.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    data: GameData,
    files: Vec<Source>,
}

#[wasm_bindgen]
impl Session {
    /// The data of these files, or with none the invented data of the example.
    ///
    /// # Errors
    ///
    /// Names the file that is missing or refused.
    #[wasm_bindgen(constructor)]
    pub fn new(files: Vec<Source>) -> Result<Self, Fault> {
        let data = match &files[..] {
            [] => GameData::from_files(EXAMPLE_DATA.iter().copied()),
            files => GameData::from_files(files.iter().map(|file| (file.path(), file.open()))),
        }?;
        Ok(Self { data, files })
    }

    /// Answers a call.
    ///
    /// # Errors
    ///
    /// Gives the place of what is wrong with it.
    pub fn answer(&self, call: &str) -> Reply {
        serve(call, |call| match call {
            Call::Names => reply(&self.data.catalogue()),
            Call::Maps => reply(&api::maps(&self.data, &self.maps()?, &MapsRequest::default())?),
            Call::Map { file, team } => Ok(self.map(&file, &team)?.board().to_json()),
            Call::Read { bytes } => {
                let file = decode(&bytes)?;
                let battle = self.reader(Team::Player).read(&file)?;
                // A board stays as it was typed, with its heroes by name.
                match json::from_str::<BoardMark>(&file) {
                    Ok(_) => plain_json(&file),
                    Err(_) => Ok(battle.board().to_json()),
                }
            }
            Call::Standing { file, moves } => {
                let standing = self.standing(&file, &moves)?;
                let answer = api::threat(&standing.battle, &ThreatRequest::default());
                reply(&Told { answer, telling: standing })
            }
            Call::Save { file, moves } => {
                Ok(self.standing(&file, &moves)?.battle.board().to_json())
            }
            Call::Turn { file, request } => {
                let battle = self.reader(request.phase()).read(&file)?;
                let budget = &mut Budget::new(Board::DEFAULT_BUDGET);
                let answer = api::turn(&battle, &request, budget).map_err(Fault::new)?;
                let playback = api::playback(&battle, &request.moves.unwrap_or_default())?;
                let telling = EnemyPhase { next: playback.next.board().to_json(), playback };
                reply(&Told { answer, telling })
            }
            Call::Solve { file, effort, request } => {
                let battle = self.reader(SolveRequest::PHASE).read(&file)?;
                let budget = &mut Budget::new(Board::DEFAULT_BUDGET.saturating_mul(effort));
                let answer = api::solve(&battle, &request, budget).map_err(Fault::new)?;
                reply(&Told { telling: answer.frames(&battle)?, answer })
            }
        })
    }

    fn reader(&self, phase: Team) -> BattleReader<'_> {
        let mut reader = BattleReader::new(phase);
        reader.data = Some(&self.data);
        reader
    }

    fn standing(&self, file: &str, moves: &[Move]) -> Result<Standing, ReadError> {
        api::standing(&self.reader(Team::Enemy).read(file)?, moves)
    }

    fn maps(&self) -> Result<Vec<GameMap>, ReadError> {
        let is_map = |path: &str| {
            let folder = Path::new(path).parent();
            folder.is_some_and(|it| it.ends_with("SRPGMap") || it.ends_with("maps"))
        };
        if self.files.is_empty() {
            let maps = EXAMPLE_DATA.iter().filter(|(path, _)| is_map(path));
            return maps.map(|&(path, bytes)| GameMap::from_reader(path, bytes)).collect();
        }
        let maps = self.files.iter().filter(|file| is_map(&file.path()));
        maps.map(|file| GameMap::from_reader(&file.path(), file.open())).collect()
    }

    /// A map that brings no units of the player's gets as many of the team as it has places for.
    fn map(&self, path: &str, team: &[String]) -> Result<Battle, ReadError> {
        let example = EXAMPLE_DATA.iter().find(|(name, _)| *name == path);
        let text = match (self.files.iter().find(|file| file.path() == path), example) {
            (Some(file), _) => file.text(),
            (None, Some((_, bytes))) => decode(bytes),
            (None, None) => Err(ReadError::new("the data has no such map")),
        }?;
        let battle = self.data.battle_from_json(&text, None)?;
        if battle.board().units().any(|unit| unit.team() == Team::Player) {
            return Ok(battle);
        }
        let with_first = |count| {
            let team = format!("[{}]", team[..count].join(","));
            self.data.battle_from_json(&text, Some(&team)).ok()
        };
        Ok((1..=team.len()).rev().find_map(with_first).unwrap_or(battle))
    }
}
