//! The tests of `evo-discard-ai`, in one binary.

#[cfg(feature = "json")]
mod balance;
mod board_scan;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "serde")]
mod faults;
#[cfg(feature = "json")]
mod formats;
mod game;
mod hand_actions;
mod properties;
mod scene;
mod shape;
#[cfg(feature = "json")]
mod sheets;
mod tuned;
