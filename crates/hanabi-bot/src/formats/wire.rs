//! Actions as the three numbers of format 3.0.0, which replay links hold too.

use serde::{Deserialize, Serialize};
use tiebreak_support::InputError;

use crate::rules::{Action, CardIndex, Clue, Seat};

pub(super) const PLAY: u8 = 0;
pub(super) const DISCARD: u8 = 1;
pub(super) const COLOR_CLUE: u8 = 2;
pub(super) const RANK_CLUE: u8 = 3;
pub(super) const ENDED: u8 = 4;
const ENDED_BY_VOTE: u8 = 5;
/// The code of an ending that a player asked for.
pub(super) const TERMINATED: i64 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct WireAction {
    #[serde(rename = "type")]
    pub kind: u8,
    pub target: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
}

impl TryFrom<WireAction> for Action {
    type Error = InputError;

    fn try_from(wire: WireAction) -> Result<Self, InputError> {
        // A target out of range becomes one that the rules refuse, so that they word the error.
        let target = u8::try_from(wire.target).unwrap_or(u8::MAX);
        let value = || {
            let value = wire.value.unwrap_or(0);
            u8::try_from(value).map_err(|_| {
                InputError::new(format_args!("{value} is no colour, rank or code of an ending"))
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
                return Err(InputError::new(format_args!(
                    "unknown action type {other}; expected 0 (play), 1 (discard), 2 or 3 (a clue), \
                     or 4 or 5 (the end)"
                )));
            }
        })
    }
}

impl From<Action> for WireAction {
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
