//! The strategies by name.

use std::str::FromStr;

use strum::VariantArray;
use tiebreak_core::{Budget, NameError, Trace};
use tiebreak_support::names;

use super::{Search, Tuned};
use crate::policy::{Spec, Strategy};
use crate::rules::{Action, Foul, Game, Record, View};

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
            Self::Spec => Spec.choose(view, trace),
            Self::Tuned => Tuned.choose(view, trace),
            Self::Search => Search.choose_within(view, budget, trace),
        };
        record.game().action_for(chosen).map_err(|broken| Foul::at(record.actions().len(), broken))
    }
}

impl FromStr for Builtin {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        names::find("strategy", name, Self::VARIANTS, Into::into)
    }
}
