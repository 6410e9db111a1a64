//! One function for each verb of the command: a typed request in, a typed answer out.
//!
//! An answer serializes as the command's `--json` and displays as its text; `{:#}` adds colours.

mod cards;
mod combat;
mod count;
mod matches;
mod picture;
mod plan;
mod resolve;

use std::fmt;

pub use cards::{CardsAnswer, Unmodelled, cards, deck_cards};
pub use combat::{
    Blocked, CombatAnswer, CombatRequest, CounterAttack, attack, attack_with, block, block_with,
};
pub use count::{CountAnswer, CountRequest, List, ListItem, count, list};
pub use matches::{CardResult, MatchAnswer, MatchRequest, play_match};
pub use plan::{PlanAnswer, PlanRequest, PlanStep, plan};
pub use resolve::{Resolution, ResolveAnswer, resolve};
use tiebreak_support::show::{Color, Palette};

use crate::cards::Ignored;

/// How sure an answer is, for people.
fn proof(is_exact: bool, ignored: &[Ignored]) -> &'static str {
    match (is_exact, ignored.is_empty()) {
        (true, true) => "proved best",
        (true, false) => "best only if the ignored text does not matter",
        (false, _) => "not proved best",
    }
}

fn headline(f: &mut fmt::Formatter<'_>, text: impl fmt::Display) -> fmt::Result {
    writeln!(f, "{}", Palette::of(f).paint(Color::BOLD, text))
}

fn warnings(f: &mut fmt::Formatter<'_>, ignored: &[Ignored]) -> fmt::Result {
    ignored.iter().try_for_each(|line| writeln!(f, "{}", Palette::of(f).paint(Color::YELLOW, line)))
}
