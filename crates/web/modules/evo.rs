//! The module of the evolving-card game. `page/games/evo/verbs.ts` has the page's side of each call.

#![cfg(target_arch = "wasm32")]

use evo_discard_ai::api::{self, CheckRequest, PlayRequest, Report, SimulateRequest};
use evo_discard_ai::{ArenaSetup, CardFile, Contender, ReadError, Rules, Setting, Sweep};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;
use tiebreak_web::{Fault, Reply, Told, Watcher, reply, serve};
use wasm_bindgen::prelude::wasm_bindgen;

/// A card set as text; `None` is the built-in one.
type File = Option<String>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Options { file: File },
    Read { bytes: Vec<u8> },
    Write { file: File },
    Check { file: File, request: CheckRequest },
    Play { file: File, request: PlayRequest },
    Simulate { file: File, request: SimulateRequest },
    Sweep { file: File, request: SimulateRequest, sweep: String },
}

/// What the page's fields offer.
#[derive(Serialize)]
struct Options {
    players: &'static [Contender],
    /// Each with its value when it is not set.
    parameters: Vec<(&'static str, Option<Value>)>,
}

#[derive(Serialize)]
struct OwnRules {
    rules: Option<Rules>,
}

#[derive(Serialize)]
struct Plotted {
    headline: Option<String>,
    svg: Option<String>,
}

/// The game needs no data.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Session;

#[wasm_bindgen]
impl Session {
    /// A session.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self
    }

    /// Answers a call.
    ///
    /// # Errors
    ///
    /// Gives the place of what is wrong with it.
    pub fn answer(&self, call: &str, watcher: &Watcher) -> Reply {
        serve(call, |call| match call {
            Call::Options { file } => reply(&options(&cards(file).unwrap_or_default())?),
            Call::Read { bytes } => {
                let file = CardFile::from_bytes(&bytes)?;
                let rules = (file.rules != Rules::default()).then_some(file.rules);
                let answer = api::check(&file, &CheckRequest::default())?;
                reply(&Told { answer, telling: OwnRules { rules } })
            }
            Call::Write { file } => reply(&cards(file)?.to_csv()),
            Call::Check { file, request } => reply(&api::check(&cards(file)?, &request)?),
            Call::Play { file, request } => reply(&api::play(&cards(file)?, &request)?),
            Call::Simulate { file, request } => {
                let answer =
                    api::simulate(&cards(file)?, &request, &mut watcher.of(request.games))?;
                let headline = answer.report.as_ref().map(Report::headline);
                reply(&Told { telling: Plotted { headline, svg: answer.svg() }, answer })
            }
            Call::Sweep { file, request, sweep } => {
                let sweep: Sweep = sweep.parse().map_err(Fault::new)?;
                let progress = &mut watcher.of(request.games);
                let answer = api::sweep(&cards(file)?, &request, &sweep, progress)?;
                reply(&Told {
                    telling: Plotted { headline: None, svg: Some(answer.svg()) },
                    answer,
                })
            }
        })
    }
}

fn cards(file: File) -> Result<CardFile, ReadError> {
    file.map_or_else(|| Ok(CardFile::default()), |text| CardFile::from_bytes(text.as_bytes()))
}

/// A parameter's name is its path in the setup, or in the setup's rules.
fn options(file: &CardFile) -> Result<Options, Fault> {
    let mut setup = ArenaSetup::default();
    setup.rules = file.rules;
    let setup = serde_json::to_value(setup).map_err(Fault::new)?;
    let usual = |name: &str| {
        let path = format!("/{}", name.replace('.', "/"));
        setup.pointer(&path).or_else(|| setup["rules"].pointer(&path)).cloned()
    };
    let parameters = Setting::names().map(|name| (name, usual(name))).collect();
    Ok(Options { players: Contender::VARIANTS, parameters })
}
