//! The JSON form of a position with the AI's hand hidden.

use serde::Deserialize;
use tiebreak_support::{InputError, json};

use super::ReadError;
use super::parts::{Entry, OpponentFile, Reference, RowFile, SideFile, card_list};
use crate::analysis::{HiddenCard, Situation, SituationSetup};
use crate::rules::{GameData, Row, Rules, SetupError, Side, Terrain, Zone};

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

/// The entries of a row that name their card. The others go to `hide`.
fn split<T: Copy>(
    row: RowFile,
    key: &str,
    known: impl Fn(&Entry) -> Result<T, InputError>,
    mut hide: impl FnMut(Zone, &Entry),
) -> Result<Row<T>, InputError> {
    row.resolve(key, |zone, entry| {
        if entry.card.is_none() && entry.face_down {
            hide(zone, entry);
            return Ok(None);
        }
        known(entry).map(Some)
    })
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
        let hidden = &mut setup.hidden;
        let hide =
            |zone, &Entry { modifier, .. }: &_| hidden.push(HiddenCard::Monster { zone, modifier });
        board.ai.monsters = split(monsters, "ai.monsters", |entry| entry.monster(cards), hide)?;
        let hide = |zone, _: &_| hidden.push(HiddenCard::Spell { zone });
        board.ai.spells = split(spells, "ai.spells", |entry| entry.card(cards), hide)?;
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
            .and_then(|setup| Self::new(setup, &data.cards).map_err(SetupError::at_json_key))
            .map_err(ReadError)
    }
}
