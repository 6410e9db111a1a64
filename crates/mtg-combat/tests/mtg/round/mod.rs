//! Tests of planning a whole round.

mod boards;
mod brute;
#[cfg(feature = "json")]
mod files;
mod hands;
mod made_up;
#[cfg(feature = "cli")]
mod matches;
#[cfg(feature = "json")]
mod plans;
mod replay;
#[cfg(feature = "json")]
mod text;
mod tricks;
