//! The solver's way on from a recorded game.

use serde_json::{Value, json};
use tiebreak_support::cli::{Failure, Palette};

use super::text::{self, Narrator};
use crate::formats::Replay;
use crate::rules::Action;

/// A game that leaves a recorded one after so many actions.
pub struct Line {
    pub replay: Replay,
    pub first: usize,
}

impl Line {
    pub fn new(mut replay: Replay, actions: &[Action]) -> Result<Self, Failure> {
        let first = replay.record().actions().len();
        actions.iter().try_for_each(|&action| replay.push(action)).map_err(Failure::input)?;
        Ok(Self { replay, first })
    }

    pub fn add_to(&self, answer: &mut Value) {
        answer["game"] = self.replay.to_document();
        answer["link"] = json!(text::link(&self.replay, self.first).ok());
    }

    pub fn text(&self, palette: Palette) -> String {
        let narrator = Narrator { replay: &self.replay, palette };
        format!("{}\n{}", narrator.turns(self.first, &[]), narrator.link(self.first))
    }
}
