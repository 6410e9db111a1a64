//! The JSON form of a position with the AI's hand hidden.

use serde::Deserialize;
use tiebreak_core::support::{InputError, json};

use super::ReadError;
use super::parts::{Entry, OpponentFile, Reference, RowFile, SideFile, card_list};
use crate::analysis::{Situation, SituationSetup};
use crate::rules::{GameData, Row, Rules, SetupError, Side, Terrain};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SituationFile {
    opponent: OpponentFile,
    terrain: Option<Terrain>,
    rules: Option<Rules>,
    #[serde(default)]
    ai: AiFile,
    #[serde(default)]
    player: SideFile,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AiFile {
    seen: Option<Vec<Reference>>,
    turn: Option<u8>,
    deck_size: Option<u8>,
    lp: Option<u16>,
    monsters: RowFile,
    spells: RowFile,
}

/// Splits a row into the entries that name their card and those that do not.
fn split<K: Copy, U: Copy>(
    row: RowFile,
    key: &str,
    known: impl Fn(&Entry) -> Result<K, InputError>,
    unknown: impl Fn(&Entry) -> U,
) -> Result<(Row<K>, Row<U>), InputError> {
    let both = row.resolve(key, |entry| match entry.card {
        None if entry.face_down => Ok((None, Some(unknown(entry)))),
        _ => Ok((Some(known(entry)?), None)),
    })?;
    Ok((Row(both.0.map(|zone| zone?.0)), Row(both.0.map(|zone| zone?.1))))
}

impl SituationFile {
    pub fn resolve(self, data: &GameData) -> Result<SituationSetup, InputError> {
        let GameData { cards, roster } = data;
        let AiFile { seen, turn, deck_size, lp, monsters, spells } = self.ai;
        let mut setup = SituationSetup::new(self.opponent.resolve(roster)?);
        let board = &mut setup.board;
        board.terrain = self.terrain.unwrap_or(board.terrain);
        board.player = self.player.resolve(cards).map_err(|error| error.at_key("player"))?;
        board.ai.lp = lp.unwrap_or(Side::FULL_LP);
        (board.ai.monsters, setup.unknown_monsters) =
            split(monsters, "ai.monsters", |entry| entry.monster(cards), |entry| entry.modifier)?;
        (board.ai.spells, setup.unknown_spells) =
            split(spells, "ai.spells", |entry| entry.card(cards), |_| ())?;
        let seen = seen.map(|seen| card_list(&seen, cards)).transpose();
        let seen = seen.map_err(|error| error.at_key("ai.seen"))?;
        let rules = self.rules.unwrap_or(setup.rules);
        Ok(SituationSetup { seen, turn, deck_size, rules, ..setup })
    }
}

impl<'a> Situation<'a> {
    /// Reads a situation in the JSON format of the command `predict`.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key or name, or whatever [`Situation::new`]
    /// refuses.
    pub fn from_json(text: &str, data: &'a GameData) -> Result<Self, ReadError> {
        json::from_str(text)
            .and_then(|file: SituationFile| file.resolve(data))
            .and_then(|setup| Self::new(setup, &data.cards).map_err(SetupError::into_fault))
            .map_err(ReadError::new)
    }
}
