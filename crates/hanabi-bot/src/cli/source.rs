//! The ways to name a game on the command line.

use std::collections::BTreeSet;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use serde_json::json;
use tiebreak_support::cli::{Console, Failure, Format, Input, Output, Reply};

use super::table::Table;
use crate::formats::{Replay, SITE_SHUFFLE, looks_like_link};
use crate::rules::{Game, Rules};

/// A verb's answer for one game.
pub type Answer = Result<Reply, Failure>;

/// A long pipe must not fill the memory with warnings.
const MAX_WARNINGS: usize = 100;

/// One game, or under `--lines` one a line.
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["file", "site_seed", "players"]))]
pub struct Source {
    /// A file with a hanab.live game, - for standard input, or a replay link
    #[arg(value_name = "GAME", conflicts_with = "Table")]
    file: Option<PathBuf>,
    /// GAME is JSON Lines: answer each line at once with one line of JSON
    #[arg(long, conflicts_with_all = ["site_seed", "players"])]
    lines: bool,
    /// Use only the first N recorded actions
    #[arg(long, value_name = "N", conflicts_with_all = ["site_seed", "players"])]
    after: Option<usize>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    table: Table,
    /// Deal from this seed of ours [default: 0]
    #[arg(long, conflicts_with_all = ["file", "site_seed"])]
    seed: Option<u64>,
    /// Deal this game of the seed, as numbered by `simulate` [default: 0]
    #[arg(long, value_name = "INDEX", conflicts_with_all = ["file", "site_seed"])]
    game: Option<u64>,
    /// Deal the site's deck of this name, such as p2v0s1
    #[arg(long, value_name = "NAME", conflicts_with = "Table")]
    site_seed: Option<String>,
}

impl Source {
    /// Answers each game, and then warns of what was read but not used.
    pub fn answer(
        &self,
        console: &mut Console<'_>,
        mut answer: impl FnMut(Replay, Format) -> Answer,
    ) -> Result<(), Failure> {
        let mut warnings = BTreeSet::new();
        let mut respond = |replay: Replay, format| {
            let room = MAX_WARNINGS.saturating_sub(warnings.len());
            warnings.extend(replay.warnings().iter().take(room).cloned());
            let own_warnings = replay.warnings().to_vec();
            let shortened = self.after.map(|actions| replay.truncated(actions));
            answer(shortened.unwrap_or(replay), format)
                .map(|reply| with_warnings(reply, &own_warnings))
        };
        let outcome = match &self.file {
            Some(file) if as_link(file).is_none() => {
                let input = Input { file: file.clone(), lines: self.lines };
                console.answer(&input, self.output, |text, format| {
                    respond(Replay::from_text(text)?, format)
                })
            }
            _ => {
                let output = Output { json: self.output.json || self.lines, ..self.output };
                let reply = respond(self.spelled_out()?, console.format(output));
                reply.and_then(|reply| console.print(reply))
            }
        };
        warnings.into_iter().for_each(|warning| console.warn(warning));
        outcome
    }

    /// The game that the arguments themselves describe.
    fn spelled_out(&self) -> Result<Replay, Failure> {
        if let Some(link) = self.file.as_deref().and_then(as_link) {
            return Ok(Replay::from_link(link)?);
        }
        let deal = match &self.site_seed {
            Some(name) => {
                let rules = Rules::of_site_seed(name).map_err(Failure::input)?;
                Game::of_site_seed(rules, name, &SITE_SHUFFLE)
            }
            None => {
                Game::seeded(self.table.rules()?, self.seed.unwrap_or(0), self.game.unwrap_or(0))
            }
        };
        Ok(Replay::of_deal(deal))
    }
}

fn as_link(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| looks_like_link(text) && !argument.exists())
}

/// An answer that is itself a game stays as the site expects it.
fn with_warnings(mut reply: Reply, warnings: &[String]) -> Reply {
    if let Reply::Json(answer) = &mut reply
        && answer.get("deck").is_none()
        && !warnings.is_empty()
    {
        answer["warnings"] = json!(warnings);
    }
    reply
}
