//! The JSON form of a position.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::at_json_key;
use super::parts::{OpponentFile, Reference, RowFile, SideFile, card_list};
use crate::rules::{Board, Duelist, GameData, MAX_DECK_COUNT, Position, Rules, Setup, Terrain};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PositionFile {
    opponent: OpponentFile,
    #[serde(default)]
    terrain: Terrain,
    #[serde(default)]
    rules: Rules,
    ai: AiWithHand,
    #[serde(default)]
    player: SideFile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AiWithHand {
    hand: Vec<Reference>,
    deck_size: Option<u8>,
    lp: Option<u16>,
    #[serde(default)]
    monsters: RowFile,
    #[serde(default)]
    spells: RowFile,
}

impl Position {
    /// Reads a position in the command line's JSON format.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key or name, or whatever [`Position::new`]
    /// refuses.
    pub fn from_json(text: &str, data: &GameData) -> Result<Self, ReadError> {
        let (file, cards): (PositionFile, _) = (json::from_str(text)?, &data.cards);
        let AiWithHand { hand, deck_size, lp, monsters, spells } = file.ai;
        let Duelist { name, opponent, .. } = file.opponent.resolve(&data.roster)?;
        let ai = SideFile { lp, monsters, spells, swords_turns: 0 };
        let setup = Setup {
            opponent,
            hand: card_list(&hand, cards).map_err(|error| error.at_key("ai.hand"))?,
            deck_size: deck_size.unwrap_or(MAX_DECK_COUNT),
            board: Board {
                terrain: file.terrain,
                ai: ai.resolve(cards, None).map_err(|error| error.at_key("ai"))?,
                player: file.player.resolve(cards, None).map_err(|error| error.at_key("player"))?,
            },
            rules: file.rules,
        };
        Ok(Self { name: Some(name), ..Self::new(setup, cards).map_err(at_json_key)? })
    }
}
