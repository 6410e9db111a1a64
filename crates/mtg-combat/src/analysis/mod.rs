//! The exact search, and the public face of all methods.
//!
//! Once blocks are fixed the fights are independent, so the search has layers: `gangs` finds the
//! gangs worth trying on one attacker, `packing` picks one for each attacker from a limited
//! supply of blockers, `reply` drives those two to the best block, and `attack` searches over
//! attacks with `reply` as its oracle.

mod attack;
mod counts;
mod explain;
mod gangs;
mod growth;
mod idle;
mod matchup;
mod packing;
mod range;
mod reply;
mod solver;

pub use solver::{DEFAULT_BUDGET, Decision, Method, Solver};
