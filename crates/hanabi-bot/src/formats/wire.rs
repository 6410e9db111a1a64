//! Actions as the site writes them.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tiebreak_support::json::OrObject;
use tiebreak_support::names;

use super::ReadError;
use crate::rules::{Action, CardIndex, Clue, Seat};

const PLAY: u8 = 0;
const DISCARD: u8 = 1;
const COLOR_CLUE: u8 = 2;
const RANK_CLUE: u8 = 3;
const ENDED: u8 = 4;
const ENDED_BY_VOTE: u8 = 5;
/// The code of an ending that a player asked for.
const TERMINATED: i64 = 4;

/// An action as the three numbers of format 3.0.0, which replay links hold too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SiteAction {
    /// 0 plays, 1 discards, 2 clues a colour, 3 clues a rank, and 4 and 5 stop the game.
    #[serde(rename = "type")]
    pub kind: u8,
    /// The card's index in the deck, or a player.
    pub target: i64,
    /// The colour, the rank, or the code of the ending.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
}

/// An action of either JSON format: its type is a number or a name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AnyAction {
    #[serde(rename = "type")]
    kind: OrObject<IgnoredAny>,
    target: Option<i64>,
    value: Option<i64>,
    order: Option<i64>,
    receiver_index: Option<i64>,
    clue: Option<NamedClue>,
    player_index: Option<i64>,
}

#[derive(Clone, Copy, Deserialize)]
struct NamedClue {
    #[serde(rename = "type")]
    kind: ClueName,
    #[serde(alias = "color", alias = "rank")]
    value: i64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum ClueName {
    #[serde(alias = "colour")]
    Color,
    Rank,
}

impl AnyAction {
    pub fn action(&self) -> Result<Action, ReadError> {
        let missing = |key| ReadError::new(format_args!("the key `{key}` is missing"));
        let card = || self.order.ok_or_else(|| missing("order"));
        let (kind, target, value) = match &self.kind {
            &OrObject::Number(kind @ 0..=255) => {
                (kind as u8, self.target.ok_or_else(|| missing("target"))?, self.value)
            }
            OrObject::Name(name) => {
                match names::find("type", name, &["play", "discard", "clue", "gameOver"], |n| n)? {
                    "play" => (PLAY, card()?, None),
                    "discard" => (DISCARD, card()?, None),
                    "clue" => {
                        let to = self.receiver_index.ok_or_else(|| missing("receiverIndex"))?;
                        let NamedClue { kind, value } = self.clue.ok_or_else(|| missing("clue"))?;
                        (COLOR_CLUE + kind as u8, to, Some(value))
                    }
                    _ => (ENDED, self.player_index.unwrap_or(0).max(0), Some(TERMINATED)),
                }
            }
            _ => return Err(ReadError::at("type", "expected a number from 0 to 5, or a name")),
        };
        SiteAction { kind, target, value }.try_into()
    }
}

impl TryFrom<SiteAction> for Action {
    type Error = ReadError;

    fn try_from(wire: SiteAction) -> Result<Self, ReadError> {
        // A target out of range becomes one that the rules refuse, so that they word the error.
        let target = u8::try_from(wire.target).unwrap_or(u8::MAX);
        let value = || {
            let value = wire.value.unwrap_or(0);
            u8::try_from(value).map_err(|_| {
                ReadError::new(format_args!("{value} is no colour, rank or code of an ending"))
            })
        };
        Ok(match wire.kind {
            PLAY => Self::Play(CardIndex(target)),
            DISCARD => Self::Discard(CardIndex(target)),
            COLOR_CLUE => Self::Clue(Seat(target), Clue::Color(value()?)),
            RANK_CLUE => Self::Clue(Seat(target), Clue::Rank(value()?)),
            ENDED if wire.target >= 0 => Self::Abandon { by: Some(Seat(target)), code: value()? },
            ENDED | ENDED_BY_VOTE => Self::Abandon { by: None, code: value()? },
            other => {
                return Err(ReadError::new(format_args!(
                    "unknown action type {other}; expected 0 (play), 1 (discard), 2 or 3 (a clue), \
                     or 4 or 5 (the end)"
                )));
            }
        })
    }
}

impl From<Action> for SiteAction {
    fn from(action: Action) -> Self {
        let (kind, target, value) = match action {
            Action::Play(CardIndex(card)) => (PLAY, Some(card), None),
            Action::Discard(CardIndex(card)) => (DISCARD, Some(card), None),
            Action::Clue(Seat(to), Clue::Color(color)) => (COLOR_CLUE, Some(to), Some(color)),
            Action::Clue(Seat(to), Clue::Rank(rank)) => (RANK_CLUE, Some(to), Some(rank)),
            Action::Abandon { by: Some(Seat(by)), code } => (ENDED, Some(by), Some(code)),
            Action::Abandon { by: None, code } => (ENDED_BY_VOTE, None, Some(code)),
        };
        Self { kind, target: target.map_or(-1, i64::from), value: value.map(i64::from) }
    }
}
