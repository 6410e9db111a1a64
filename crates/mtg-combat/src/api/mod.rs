//! One function for each verb of the command: a typed request in, a typed answer out.
//!
//! An answer serializes as the command's `--json` and displays as its text; `{:#}` adds colours.

mod cards;
mod combat;
mod count;
mod matches;
mod picture;
mod plan;

use std::fmt;

pub use cards::{CardsAnswer, Unmodelled, cards};
pub use combat::{Blocked, CombatAnswer, CombatRequest, CounterAttack, attack, block};
pub use count::{CountAnswer, CountRequest, List, ListItem, count, list};
pub use matches::{MatchAnswer, MatchRequest, play_match};
pub use plan::{PlanAnswer, PlanRequest, PlanStep, plan};
use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use crate::cards::Ignored;

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ignored on {}: {}", Printable(&self.card), Printable(&self.text))
    }
}

fn headline(f: &mut fmt::Formatter<'_>, text: impl fmt::Display) -> fmt::Result {
    writeln!(f, "{}", Palette::of(f).paint(Color::BOLD, text))
}

fn warnings(f: &mut fmt::Formatter<'_>, ignored: &[Ignored]) -> fmt::Result {
    ignored.iter().try_for_each(|line| writeln!(f, "{}", Palette::of(f).paint(Color::YELLOW, line)))
}
