//! Tests of one combat.

#[cfg(feature = "json")]
mod abilities;
mod boards;
mod brute_force;
#[cfg(feature = "json")]
mod cards;
#[cfg(feature = "cli")]
mod cli;
mod enumeration;
mod limits;
mod properties;
#[cfg(feature = "json")]
mod reference;
mod rules;
