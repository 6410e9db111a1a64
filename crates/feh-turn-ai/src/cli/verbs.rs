//! Each verb's options, and the call that answers it.

use std::path::PathBuf;

use strum::VariantArray;
use tiebreak_core::{Budget, NameError};
use tiebreak_support::cli::{Console, Failure, Limits, Output, Threads};
use tiebreak_support::names;

use super::source::{self, Source};
use crate::api::{
    self, ForecastRequest, MapsRequest, SkillsRequest, SolveRequest, ThreatRequest, TurnError,
    TurnRequest,
};
use crate::formats::Move;
use crate::rules::{Board, Team, Tile};

#[derive(clap::Args)]
pub struct Turn {
    #[command(flatten)]
    source: Source,
    /// Play the player's moves in this file first
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Save the board at the start of the next turn
    #[arg(long, value_name = "FILE", conflicts_with_all = ["lines", "any_slot_order"])]
    out: Option<PathBuf>,
    /// Draw the phase to this file
    #[arg(long, value_name = "FILE", conflicts_with = "lines")]
    svg: Option<PathBuf>,
    /// List the distinct outcomes over all slot orders of up to 8 enemies
    #[arg(long)]
    any_slot_order: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Turn {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { source, any_slot_order, limits, .. } = self;
        if !any_slot_order && (limits.budget.is_some() || limits.time_limit.is_some()) {
            return Err(Failure::usage("`--budget` and `--time-limit` need `--any-slot-order`"));
        }
        let out = self.out.as_deref().map(|path| console.output(path)).transpose()?;
        let svg = self.svg.as_deref().map(|path| console.output(path)).transpose()?;
        let moves = self
            .moves
            .as_deref()
            .map(|path| console.read(path, Move::list_from_json))
            .transpose()?;
        let request =
            TurnRequest { moves, any_slot_order: *any_slot_order, explain: source.output.explain };
        source.answer(console, request.phase(), |battle| {
            let answer = limits.run(u64::MAX, |budget| api::turn(battle, &request, budget));
            let answer = answer.map_err(|error| match (&error, &self.moves) {
                (TurnError::BadMove(_), Some(path)) => Failure::in_file(path, error),
                _ => Failure::input(error),
            })?;
            svg.iter().try_for_each(|file| file.write(answer.svg()))?;
            out.iter().try_for_each(|file| file.write(answer.next_turn().to_json()))?;
            Ok(answer)
        })
    }
}

#[derive(clap::Args)]
pub struct Threat {
    #[command(flatten)]
    source: Source,
    /// Whose threat to show: enemy or player
    #[arg(long, default_value = "enemy", value_parser = side)]
    side: Team,
    /// Draw the threat to this file
    #[arg(long, value_name = "FILE", conflicts_with = "lines")]
    svg: Option<PathBuf>,
}

fn side(text: &str) -> Result<Team, NameError> {
    names::find("side", text, Team::VARIANTS, Into::into)
}

impl Threat {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let svg = self.svg.as_deref().map(|path| console.output(path)).transpose()?;
        let request = ThreatRequest { side: self.side, explain: self.source.output.explain };
        self.source.answer(console, Team::Enemy, |battle| {
            let answer = api::threat(battle, &request);
            svg.iter().try_for_each(|file| file.write(answer.svg()))?;
            Ok(answer)
        })
    }
}

#[derive(clap::Args)]
pub struct Forecast {
    #[command(flatten)]
    source: Source,
    /// The id of the unit that attacks
    attacker: String,
    /// The id of the unit that is attacked
    target: String,
    /// The tile to attack from (the nearest that fits if left out)
    #[arg(long, value_name = "X,Y", value_parser = tile)]
    from: Option<Tile>,
}

fn tile(text: &str) -> Result<Tile, &'static str> {
    let parse = || {
        let (x, y) = text.trim_matches(['[', ']']).split_once(',')?;
        Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)
    };
    parse().ok_or("expected a tile of the map, such as 3,4")
}

impl Forecast {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { source, attacker, target, from } = self;
        let request = ForecastRequest { attacker, target, from, explain: source.output.explain };
        source.answer(console, Team::Enemy, |battle| {
            api::forecast(battle, &request).map_err(Failure::input)
        })
    }
}

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    /// The turns allowed, the present one included [default: the map's limit or else 5; with --survive, 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(SolveRequest::MAX_TURNS)))]
    turns: Option<u8>,
    /// Look for a turn after which nobody dies, not for a win
    #[arg(long)]
    survive: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    threads: Threads,
}

impl Solve {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { source, turns, survive, limits, threads } = self;
        let request = SolveRequest { turns, survive, explain: source.output.explain };
        source.answer_in_turn(console, SolveRequest::PHASE, |battle| {
            let search = |budget: &mut Budget<'_>| api::solve(battle, &request, budget);
            let answer =
                threads.run(|| limits.run_long(source.input.lines, Board::DEFAULT_BUDGET, search));
            answer?.map_err(Failure::input)
        })
    }
}

/// The options of `maps` and `skills`.
#[derive(clap::Args)]
pub struct Catalogue {
    /// A name, or a part of one
    name: Option<String>,
    /// A checkout of feh-assets-json, or its joined form
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Catalogue {
    pub fn maps(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = source::load(console, &self.data)?;
        let maps = source::maps(console, &data)?;
        let request = MapsRequest { name: self.name, explain: self.output.explain };
        console.print(&api::maps(&data, &maps, &request)?, self.output)
    }

    pub fn skills(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = source::load(console, &self.data)?;
        let maps = if self.name.is_none() { source::maps(console, &data)? } else { Vec::new() };
        let request = SkillsRequest { name: self.name, explain: self.output.explain };
        console.print(&api::skills(&data, &maps, &request)?, self.output)
    }
}
