//! The ways to name a game on the command line.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::{ArgGroup, Args};
use tiebreak_support::cli::{Answer, Console, Failure, Input, Output};

use super::dealing::{Dealing, VariantList};
use crate::api;
use crate::formats::{Replay, Variants, looks_like_link};
use crate::rules::Game;

/// A long pipe must not fill the memory with warnings.
const MAX_WARNINGS: usize = 100;

/// One game, or under `--lines` one a line.
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["file", "site_seed", "players"]))]
pub struct Source {
    /// A file with a hanab.live game, - for standard input, or a replay link
    #[arg(value_name = "GAME", conflicts_with = "Dealing")]
    file: Option<PathBuf>,
    /// GAME is JSON Lines: answer each line at once with one line of JSON
    #[arg(long, conflicts_with_all = ["site_seed", "players"])]
    pub lines: bool,
    /// Use only the first N recorded actions
    #[arg(long, value_name = "N", conflicts_with_all = ["site_seed", "players"])]
    after: Option<usize>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    variants: VariantList,
    #[command(flatten)]
    dealing: Dealing,
    /// Deal from this seed of ours [default: 0]
    #[arg(long, conflicts_with_all = ["file", "site_seed"])]
    seed: Option<u64>,
    /// Deal this game of the seed, as numbered by `simulate` [default: 0]
    #[arg(long, value_name = "INDEX", conflicts_with_all = ["file", "site_seed"])]
    game: Option<u64>,
    /// Deal the site's deck of this name, such as p2v0s1
    #[arg(long, value_name = "NAME", conflicts_with = "Dealing")]
    site_seed: Option<String>,
}

impl Source {
    /// Answers each game, and then warns of what was read but not used.
    pub fn answer<A: Answer>(
        &self,
        console: &mut Console<'_>,
        verb: impl Fn(&Replay) -> Result<A, api::Error> + Sync,
    ) -> Result<(), Failure> {
        let variants = self.variants.open(console)?;
        let warnings = Mutex::new(BTreeSet::new());
        let respond = |replay: Replay| {
            if let Ok(mut warnings) = warnings.lock()
                && warnings.len() < MAX_WARNINGS
            {
                warnings.extend(replay.warnings().iter().cloned());
            }
            Ok(verb(&self.after.map(|actions| replay.truncated(actions)).unwrap_or(replay))?)
        };
        let outcome = match &self.file {
            Some(file) if as_link(file).is_none() => {
                let input = Input { file: file.clone(), lines: self.lines };
                console.answer(&input, self.output, |text| {
                    respond(Replay::from_text_with(text, &variants)?)
                })
            }
            _ => {
                let output = Output { json: self.output.json || self.lines, ..self.output };
                respond(self.spelled_out(&variants)?)
                    .and_then(|answer| console.print(&answer, output))
            }
        };
        warnings.into_inner().into_iter().flatten().for_each(|warning| console.warn(warning));
        outcome
    }

    /// The game that the arguments themselves describe.
    fn spelled_out(&self, variants: &Variants) -> Result<Replay, Failure> {
        let (seed, game) = (self.seed.unwrap_or(0), self.game.unwrap_or(0));
        Ok(match (self.file.as_deref().and_then(as_link), &self.site_seed) {
            (Some(link), _) => Replay::from_text_with(link, variants)?,
            (_, Some(name)) => Replay::of_site_seed(variants.rules_of_site_seed(name)?, name),
            _ => Replay::of_deal(Game::seeded(self.dealing.rules(variants)?, seed, game)),
        })
    }
}

fn as_link(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| looks_like_link(text) && !argument.exists())
}
