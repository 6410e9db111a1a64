//! The JSON form of a position with the AI's hand hidden.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::at_json_key;
use super::parts::{Entry, OpponentFile, Reference, RowFile, SideFile, card_list};
use crate::analysis::{HiddenCard, Situation, SituationSetup};
use crate::rules::{Deck, GameData, Row, Rules, Side, Terrain, Zone};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SituationFile {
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
    known: impl Fn(&Entry) -> Result<T, ReadError>,
    mut hide: impl FnMut(Zone, &Entry),
) -> Result<Row<T>, ReadError> {
    row.resolve(key, |zone, entry| {
        if entry.card.is_none() && entry.face_down {
            hide(zone, entry);
            return Ok(None);
        }
        known(entry).map(Some)
    })
}

impl SituationFile {
    fn resolve(self, data: &GameData) -> Result<SituationSetup, ReadError> {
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

/// What is known besides a board's file, and takes precedence over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// The rule set.
    pub rules: Option<Rules>,
    /// The player's deck.
    pub deck: Option<Deck>,
}

impl Overrides {
    fn check(&self, mut setup: SituationSetup, data: &GameData) -> Result<Situation, ReadError> {
        (setup.rules, setup.player_deck) = (self.rules.unwrap_or(setup.rules), self.deck);
        Situation::new(setup, &data.cards).map_err(at_json_key)
    }
}

impl Situation {
    /// Reads a situation in the JSON format of the command `predict`.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key or name, or whatever [`Situation::new`]
    /// refuses.
    pub fn from_json(text: &str, data: &GameData) -> Result<Self, ReadError> {
        Self::from_json_with(text, data, &Overrides::default())
    }

    /// As [`from_json`](Self::from_json), with what the file does not say.
    ///
    /// # Errors
    ///
    /// As [`from_json`](Self::from_json).
    pub fn from_json_with(
        text: &str,
        data: &GameData,
        given: &Overrides,
    ) -> Result<Self, ReadError> {
        given.check(json::from_str::<SituationFile>(text)?.resolve(data)?, data)
    }

    /// The first turn of the opponent with that name or number, on an empty board.
    ///
    /// # Errors
    ///
    /// Fails on an unknown name, and as [`Situation::new`] does.
    pub fn opening(opponent: &str, data: &GameData, given: &Overrides) -> Result<Self, ReadError> {
        given.check(SituationSetup::new(data.roster.find(opponent)?.clone()), data)
    }
}
