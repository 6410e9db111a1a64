//! The exact search, and the public face of all methods. `docs/search.md` names its techniques.
//!
//! Once blocks are fixed the fights of a model are independent, so its search has layers: `gangs`
//! finds the gangs worth trying on one attacker, `packing` picks one for each attacker from a limited
//! supply of blockers, `reply` drives those two to the best block, and `attack` searches over
//! attacks with `reply` as its oracle. `subsets` does all that more simply for a few blockers.
//!
//! `refereed` builds on that for creatures with abilities, `round` plans a whole round, and
//! `matches` plays games with it.

mod attack;
mod counts;
mod explain;
mod gangs;
mod growth;
mod matches;
mod matchup;
mod minimal_attack;
mod model_solver;
mod packing;
mod range;
mod refereed;
mod refutations;
mod reply;
mod round;
mod solver;
mod subsets;

pub use matches::{CardTally, Deck, Match, Strategy, Tally};
pub use round::{Aim, CardRef, Pile, Plan, Planner, RoundDecision, Step, Strike, Who};
pub use solver::{Decision, Method, Solver};
