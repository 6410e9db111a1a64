//! What the five modules share: calls and answers as JSON, the user's files, and progress.
//!
//! Each module exports a `Session`, which is made from the game's data files and has one method,
//! `answer`. `docs/web.md` describes the whole.

#![cfg(target_arch = "wasm32")]

mod call;
mod file;
mod watcher;

pub use call::{Fault, Reply, Told, decode, plain_json, reply, serve};
pub use file::{File, Source};
pub use watcher::Watcher;
