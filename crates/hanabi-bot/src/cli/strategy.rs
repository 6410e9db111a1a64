//! The strategies by name.

use std::fmt::{self, Display};

use clap::{Args, ValueEnum};
use tiebreak_core::Trace;
use tiebreak_support::cli::choice;

use crate::analysis::Search;
use crate::policy::{Spec, Strategy, Tuned};
use crate::rules::{Foul, Game, Move, View};

#[derive(Args, Clone, Copy)]
pub struct Choice {
    /// Who plays: spec, tuned or search
    #[arg(long, value_name = "NAME", default_value = "tuned", value_parser = choice::<Builtin>)]
    pub strategy: Builtin,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Builtin {
    Spec,
    Tuned,
    Search,
}

impl Builtin {
    /// Looks the strategy up once a game, so that each gets a loop of its own.
    pub fn final_view(self, game: &Game) -> Result<View, Foul> {
        match self {
            Self::Spec => game.final_view(&Spec),
            Self::Tuned => game.final_view(&Tuned),
            Self::Search => game.final_view(&Search),
        }
    }
}

impl Strategy for Builtin {
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        match self {
            Self::Spec => Spec.choose(view, trace),
            Self::Tuned => Tuned.choose(view, trace),
            Self::Search => Search.choose(view, trace),
        }
    }
}

impl Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
