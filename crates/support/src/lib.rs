#![doc = include_str!("../README.md")]

pub mod batch;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "json")]
pub mod json;
pub mod names;
#[cfg(feature = "json")]
pub mod show;
#[cfg(feature = "json")]
pub mod text;
