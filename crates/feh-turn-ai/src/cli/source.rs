//! The options that say which battle, or which of the game's data, a verb is about.

use std::path::{Path, PathBuf};

use tiebreak_support::cli::{Answer, Console, Failure, Input, Output};

use crate::formats::{BattleReader, GameData, GameMap};
use crate::rules::{Battle, Team};

#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    pub input: Input,
    /// The game's data, for its map files, heroes and skills: a checkout of feh-assets-json, or its joined form
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The player's units, placed in order on the starting places of a map file
    #[arg(long, value_name = "FILE", requires = "data")]
    team: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

impl Source {
    /// Answers each battle of the input. `phase` holds for a board that gives none.
    pub fn answer<A: Answer>(
        &self,
        console: &mut Console<'_>,
        phase: Team,
        answer: impl Fn(&Battle) -> Result<A, Failure> + Sync,
    ) -> Result<(), Failure> {
        self.with_reader(console, phase, |console, reader| {
            console.answer(&self.input, self.output, |text| answer(&reader.read(text)?))
        })
    }

    /// As [`answer`](Self::answer), one battle at a time, for a verb with threads of its own.
    pub fn answer_in_turn<A: Answer>(
        &self,
        console: &mut Console<'_>,
        phase: Team,
        answer: impl Fn(&Battle) -> Result<A, Failure>,
    ) -> Result<(), Failure> {
        self.with_reader(console, phase, |console, reader| {
            console.answer_in_turn(&self.input, self.output, |text| answer(&reader.read(text)?))
        })
    }

    fn with_reader(
        &self,
        console: &mut Console<'_>,
        phase: Team,
        work: impl FnOnce(&mut Console<'_>, BattleReader<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let data = self.data.as_deref().map(|folder| load(console, folder)).transpose()?;
        let team = data.as_ref().zip(self.team.as_deref());
        let team = team
            .map(|(data, path)| console.read(path, |text| data.team_from_json(text)))
            .transpose()?;
        work(console, BattleReader { phase, data: data.as_ref(), team: team.as_deref() })
    }
}

pub fn load(console: &mut Console<'_>, folder: &Path) -> Result<GameData, Failure> {
    GameData::files_in(folder)?.iter().try_for_each(|(_, path)| console.protect(path))?;
    Ok(GameData::load(folder)?)
}

pub fn maps(console: &mut Console<'_>, data: &GameData) -> Result<Vec<GameMap>, Failure> {
    let read =
        |path: &PathBuf| Ok(GameMap::from_reader(&path.to_string_lossy(), console.open(path)?)?);
    data.map_files()?.iter().map(read).collect()
}
