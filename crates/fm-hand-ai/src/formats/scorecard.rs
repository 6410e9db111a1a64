//! The JSON form of a won duel's figures.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use crate::rules::{Counters, DECK_SIZE, Scorecard, SetupError, Victory};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ScorecardFile {
    turns: u16,
    effective_attacks: u16,
    defensive_wins: u16,
    face_down_plays: u16,
    fusions: u16,
    equips: u16,
    pure_magic: u16,
    traps_triggered: u16,
    cards_used: Option<u16>,
    lp: Option<u16>,
    ending: Option<Victory>,
}

impl Scorecard {
    /// Reads the JSON format of the command `rank`.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key, or a number out of range.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let (file, usual): (ScorecardFile, _) = (json::from_str(text)?, Self::default());
        let ScorecardFile {
            effective_attacks,
            defensive_wins,
            face_down_plays,
            fusions,
            equips,
            pure_magic,
            traps_triggered,
            ..
        } = file;
        let cards_used = file.cards_used.unwrap_or(usual.cards_used);
        SetupError::unless_in_range("cards_used", cards_used, 0..=DECK_SIZE as u16)?;
        Ok(Self {
            counters: Counters {
                effective_attacks,
                defensive_wins,
                face_down_plays,
                fusions,
                equips,
                pure_magic,
                traps_triggered,
            },
            turns: file.turns,
            cards_used,
            lp: file.lp.unwrap_or(usual.lp),
            ending: file.ending.unwrap_or(usual.ending),
        })
    }
}
