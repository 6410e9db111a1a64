//! The JSON form of a position.

use serde::Deserialize;
use tiebreak_support::{InputError, json};

use super::ReadError;
use super::parts::{OpponentFile, Reference, RowFile, SideFile, card_list};
use crate::rules::{
    Board, Duelist, GameData, MAX_DECK_COUNT, Position, Rules, Setup, SetupError, Terrain,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PositionFile {
    opponent: OpponentFile,
    #[serde(default)]
    terrain: Terrain,
    #[serde(default)]
    pub rules: Rules,
    ai: AiFile,
    #[serde(default)]
    player: SideFile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AiFile {
    hand: Vec<Reference>,
    deck_size: Option<u8>,
    lp: Option<u16>,
    #[serde(default)]
    monsters: RowFile,
    #[serde(default)]
    spells: RowFile,
}

impl PositionFile {
    pub fn resolve(self, data: &GameData) -> Result<(Duelist, Position<'_>), InputError> {
        let GameData { cards, roster } = data;
        let AiFile { hand, deck_size, lp, monsters, spells } = self.ai;
        let duelist = self.opponent.resolve(roster)?;
        let ai = SideFile { lp, monsters, spells, swords_turns: 0 };
        let setup = Setup {
            opponent: duelist.opponent,
            hand: card_list(&hand, cards).map_err(|error| error.at_key("ai.hand"))?,
            deck_size: deck_size.unwrap_or(MAX_DECK_COUNT),
            board: Board {
                terrain: self.terrain,
                ai: ai.resolve(cards).map_err(|error| error.at_key("ai"))?,
                player: self.player.resolve(cards).map_err(|error| error.at_key("player"))?,
            },
            rules: self.rules,
        };
        Ok((duelist, Position::new(setup, cards).map_err(SetupError::at_json_key)?))
    }
}

impl<'a> Position<'a> {
    /// Reads a position in the command line's JSON format.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key or name, or whatever [`Position::new`]
    /// refuses.
    pub fn from_json(text: &str, data: &'a GameData) -> Result<Self, ReadError> {
        let resolved = json::from_str(text).and_then(|file: PositionFile| file.resolve(data));
        resolved.map(|(_, position)| position).map_err(ReadError)
    }
}
