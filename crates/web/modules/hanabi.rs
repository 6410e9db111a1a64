//! Hanabi's module. `page/games/hanabi/verbs.ts` has the page's side of each call.

#![cfg(target_arch = "wasm32")]

use hanabi_bot::api::{self, NextRequest, PlayRequest, ReviewRequest, SolveRequest};
use hanabi_bot::{Budget, ReadError, Replay, Solver, Variants};
use serde::Deserialize;
use tiebreak_web::{Fault, Reply, Source, Told, decode, reply, serve};
use wasm_bindgen::prelude::wasm_bindgen;

/// `after` is the number of the game's actions to keep.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Read { bytes: Vec<u8> },
    Steps { game: String },
    Review { game: String, request: ReviewRequest },
    Solve { game: String, after: usize, request: SolveRequest },
    Next { game: String, after: usize, request: NextRequest },
    Play { game: String, after: usize, request: PlayRequest },
}

/// The variants that may be named.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    variants: Variants,
}

#[wasm_bindgen]
impl Session {
    /// The built-in variants, and those of the site's list if it is given.
    ///
    /// # Errors
    ///
    /// Names the place at which the list is damaged.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::needless_pass_by_value, reason = "wasm-bindgen lends no slice of objects")]
    pub fn new(files: Vec<Source>) -> Result<Self, Fault> {
        let variants = match &files[..] {
            [] => Variants::default(),
            [file] => (file.text().and_then(|text| Variants::from_bytes(text.as_bytes())))
                .map_err(|error| file.blame(error))?,
            _ => return Err(Fault::new("choose the one file variants.json")),
        };
        Ok(Self { variants })
    }

    /// Answers a call.
    ///
    /// # Errors
    ///
    /// Gives the place of what is wrong with it.
    pub fn answer(&self, call: &str) -> Reply {
        let read = |game: String| Replay::from_text_with(&game, &self.variants);
        let budget = &mut Budget::new(Solver::DEFAULT_BUDGET);
        serve(call, |call| match call {
            Call::Read { bytes } => reply(&self.pasted(decode(&bytes)?.trim())?),
            Call::Steps { game } => reply(&api::steps(&read(game)?)),
            Call::Review { game, request } => {
                reply(&api::review(&read(game)?, &request, budget).map_err(Fault::new)?)
            }
            Call::Solve { game, after, request } => {
                let game = read(game)?.truncated(after);
                reply(&api::solve(&game, &request, budget).map_err(Fault::new)?)
            }
            Call::Next { game, after, request } => {
                let mut game = read(game)?.truncated(after);
                let answer =
                    api::next(&game, &request, &mut Budget::unlimited()).map_err(Fault::new)?;
                game.push(answer.action.try_into()?).map_err(Fault::new)?;
                let telling = api::steps(&game).frames.pop().and_then(|frame| frame.sentence);
                reply(&Told { answer, telling })
            }
            Call::Play { game, after, request } => {
                let game = read(game)?.truncated(after);
                reply(&api::play(&game, &request, &mut Budget::unlimited()).map_err(Fault::new)?)
            }
        })
    }

    /// A link, a game's JSON, or a seed such as `p3v0s1`, which neither of those starts like.
    fn pasted(&self, text: &str) -> Result<Replay, ReadError> {
        if let [b'p' | b'P', b'0'..=b'9', ..] = text.as_bytes() {
            let seed = format!("p{}", &text[1..]);
            return Ok(Replay::of_site_seed(self.variants.rules_of_site_seed(&seed)?, &seed));
        }
        Replay::from_text_with(text, &self.variants)
    }
}
