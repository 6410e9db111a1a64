//! `threat`: the danger area.

use std::path::PathBuf;

use serde_json::json;
use tiebreak_core::Trace;
use tiebreak_support::cli::{Console, Failure, write_whole};
use tiebreak_support::json::from_value;

use super::source::Source;
use crate::formats::picture::{Panel, roster, side_by_side};
use crate::formats::svg;
use crate::rules::{Board, Team, Tile, Unit};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Whose threat to show: enemy or player
    #[arg(long, default_value = "enemy", value_parser = side)]
    side: Team,
    /// Draw the threat to this file
    #[arg(long, value_name = "FILE", conflicts_with = "lines")]
    svg: Option<PathBuf>,
}

fn side(text: &str) -> Result<Team, String> {
    from_value(&json!(text)).map_err(|error| error.to_string())
}

impl Args {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, Team::Enemy, |battle, format| {
            let board = &battle.board();
            if let Some(path) = &self.svg {
                let picture = svg::Picture { first: board, threat_of: self.side, steps: &[] };
                write_whole(path, picture.to_string())?;
            }
            let threat = board.threat_map(self.side);
            let danger = |tile| self.attackers(board, tile).count() as u8;
            let mut trace = format.trace();
            self.explain(board, &mut trace);
            let as_json = || {
                let (threat, danger) = (grid(board, |tile| threat.at(tile)), grid(board, danger));
                json!({ "side": self.side, "threat": threat, "danger": danger })
            };
            let as_text = || {
                let pictures = side_by_side(&[
                    Panel::of("Board", board, format.palette),
                    Panel::counts("Danger", board, format.palette, danger),
                    Panel::counts("Threat", board, format.palette, |tile| threat.at(tile)),
                ]);
                format!(
                    "{}\n{pictures}\nDanger: how many {} units could attack the tile now, with warps \
                     and with units in the way.\nThreat: how many could on foot if no unit were in \
                     the way, which is what the AI weighs.\n",
                    roster(board),
                    self.side,
                )
            };
            Ok(format.reply(trace.as_ref(), as_json, as_text))
        })
    }

    fn attackers<'b>(&self, board: &'b Board<'_>, tile: Tile) -> impl Iterator<Item = Unit<'b>> {
        board.units().filter(move |it| it.team() == self.side && it.attack_area().contains(tile))
    }

    fn explain(&self, board: &Board<'_>, trace: &mut impl Trace) {
        for unit in board.units().filter(|unit| unit.team() != self.side) {
            let Some(tile) = unit.tile() else { continue };
            let names: Vec<_> = self.attackers(board, tile).map(Unit::name).collect();
            let names = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
            trace.note("danger", format_args!("{} can be attacked by {names}", unit.name()));
        }
    }
}

fn grid(board: &Board<'_>, count: impl Fn(Tile) -> u8) -> Vec<Vec<u8>> {
    let (width, height) = (board.width(), board.height());
    let row = |y| (0..width).filter_map(|x| Tile::new(x, y)).map(&count).collect();
    (0..height).map(row).collect()
}
