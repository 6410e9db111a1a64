//! Reading a battle from a board file or from one of the game's map files.

use serde::Deserialize;
use serde::de::IgnoredAny;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::GameData;
use super::board::BoardFile;
use crate::rules::{Battle, Team, UnitSetup};

/// Reads the files that `docs/formats.md` describes.
///
/// ```
/// use feh_turn_ai::{BattleReader, Team};
///
/// let battle = BattleReader::new(Team::Player).read(r#"{"map": [".F"], "units": []}"#)?;
/// assert_eq!(battle.board().phase(), Team::Player);
/// # Ok::<(), feh_turn_ai::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BattleReader<'a> {
    /// The side that is to act on a board that does not say.
    pub phase: Team,
    /// With this it reads the game's map files too, and boards that name its heroes and skills.
    pub data: Option<&'a GameData>,
    /// Units from [`GameData::team_from_json`], which take a map's starting places.
    pub team: Option<&'a [UnitSetup]>,
}

/// The key that only a map file has.
#[derive(Deserialize)]
struct MapMark {
    #[serde(rename = "field")]
    _field: IgnoredAny,
}

impl BattleReader<'_> {
    /// A reader without the game's data.
    pub const fn new(phase: Team) -> Self {
        Self { phase, data: None, team: None }
    }

    /// Reads one file.
    ///
    /// # Errors
    ///
    /// Names the place of bad JSON, of an unknown key or name, or of what [`Battle::new`] refuses.
    pub fn read(&self, text: &str) -> Result<Battle, ReadError> {
        match (json::from_str::<BoardFile>(text), self.data) {
            (Ok(_), _) if self.team.is_some() => {
                Err(ReadError::new("a team needs one of the game's map files, not a board"))
            }
            (Ok(board), None) => board.into_battle(self.phase, &|_, _| Ok(())),
            (Ok(board), Some(data)) => {
                board.into_battle(self.phase, &|unit, own| data.outfit(unit, own))
            }
            (Err(error), _) if json::from_str::<MapMark>(text).is_err() => Err(error),
            (Err(_), Some(data)) => data.map_battle(&json::from_str(text)?, self.team),
            (Err(_), None) => {
                Err(ReadError::new("this is one of the game's map files; it needs `--data DIR`"))
            }
        }
    }
}

impl Battle {
    /// Reads a board file, as `docs/formats.md` describes it.
    ///
    /// # Errors
    ///
    /// As [`BattleReader::read`].
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        BattleReader::new(Team::Enemy).read(text)
    }
}

impl GameData {
    /// Reads one of the game's map files, which starts with the player's first turn, or a board
    /// file that may name the game's heroes and skills. `team` is the text of a team file, whose
    /// units take a map's starting places.
    ///
    /// # Errors
    ///
    /// As [`BattleReader::read`].
    pub fn battle_from_json(&self, text: &str, team: Option<&str>) -> Result<Battle, ReadError> {
        let team = team.map(|text| self.team_from_json(text).map_err(|error| error.at_key("team")));
        let team = team.transpose()?;
        BattleReader { phase: Team::Enemy, data: Some(self), team: team.as_deref() }.read(text)
    }
}
