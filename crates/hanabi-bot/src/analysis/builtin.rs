//! The strategies by name.

use std::str::FromStr;

use strum::VariantArray;
use tiebreak_core::{Budget, Explanation, NameError, Trace};
use tiebreak_support::names;

use super::{Blind, Search, Tuned};
use crate::policy::{Spec, Strategy};
use crate::rules::{Action, Foul, Game, Move, Record, View};

/// One of this crate's strategies. It is parsed from its name and displays as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Builtin {
    /// [`Spec`].
    Spec,
    /// [`Tuned`].
    Tuned,
    /// [`Search`].
    Search,
    /// [`Blind`].
    Blind,
}

impl Builtin {
    /// As [`Game::final_view`].
    ///
    /// # Errors
    ///
    /// Stops at the first illegal move.
    pub fn final_view(self, game: &Game) -> Result<View, Foul> {
        match self {
            Self::Spec => game.final_view(&Spec),
            Self::Tuned => game.final_view(&Tuned),
            Self::Search => game.final_view(&Search),
            Self::Blind => game.final_view(&Blind::new()),
        }
    }

    /// The next action of a game. Only `search` spends the budget.
    ///
    /// # Errors
    ///
    /// Fails when the game is over.
    pub fn action(
        self,
        record: &Record,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<Action, Foul> {
        let view = record.game().view();
        let chosen = match self {
            Self::Blind if view.is_over() => Move::Clue,
            Self::Blind => return Ok(Blind::new().choose(&record.player_view(), trace)),
            Self::Spec => Spec.choose(view, trace),
            Self::Tuned => Tuned.choose(view, trace),
            Self::Search => Search.choose_within(view, budget, trace),
        };
        record.game().action_for(chosen).map_err(|broken| Foul::at(record.actions().len(), broken))
    }

    /// Plays a game to its end, and gives the reasons for each action if they are asked for.
    ///
    /// # Errors
    ///
    /// Stops at the first illegal move.
    pub fn play_out(
        self,
        record: &mut Record,
        budget: &mut Budget<'_>,
        explain: bool,
    ) -> Result<Vec<Explanation>, Foul> {
        let blind = (self == Self::Blind).then(|| blind_team(record)).transpose()?;
        let mut reasons = Vec::new();
        while !record.game().view().is_over() {
            let mut why = explain.then(Explanation::new);
            record.push(match blind {
                Some(blind) => blind.choose(&record.player_view(), &mut why),
                None => self.action(record, budget, &mut why)?,
            })?;
            reasons.extend(why);
        }
        Ok(reasons)
    }
}

/// A team that goes on with its own game, or takes over another's.
fn blind_team(record: &Record) -> Result<Blind, Foul> {
    let mut own = Record::new(*record.start());
    own.play_out(&Blind::new())?;
    let is_own = own.actions().starts_with(record.actions());
    Ok(Blind::taking_over(if is_own { 0 } else { record.actions().len() }))
}

impl FromStr for Builtin {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        names::find("strategy", name, Self::VARIANTS, Into::into)
    }
}
