//! `predict`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use tiebreak_core::Trace;
use tiebreak_support::cli::{
    Batch, Console, Failure, Format, Input, Output, Progress, Reply,
};
use tiebreak_support::json;

use super::options::{Cards, parts, read_deck, word};
use crate::analysis::{Prediction, Situation, SituationSetup};
use crate::formats::SituationFile;
use crate::formats::answer::predictions;
use crate::formats::deck::Order;
use crate::rules::{Deck, GameData, Rules, SetupError};

#[derive(Args)]
#[command(group = ArgGroup::new("situation").required(true).args(["file", "opponent"]))]
#[command(mut_arg("games", |games| {
    games.visible_alias("samples").default_value("100000").help("How many deals to sample")
}))]
pub struct Predict {
    /// The board, or - for standard input
    file: Option<PathBuf>,
    /// FILE is JSON Lines: answer each line at once with one line of JSON
    #[arg(long, conflicts_with = "opponent")]
    lines: bool,
    /// In place of a file: this opponent's first play, on an empty board
    #[arg(long)]
    opponent: Option<String>,
    /// Your deck, which only Duel Master K needs
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    batch: Batch,
    /// The rule set: spec or game-code (default: the file's, else game-code)
    #[arg(long, value_parser = word::<Rules>)]
    rules: Option<Rules>,
    #[command(flatten)]
    output: Output,
}

impl Predict {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let deck = self
            .deck
            .as_ref()
            .map(|path| read_deck(path, Order::Number, &data.cards, console))
            .transpose()?;
        // A bar for one answer would mean nothing to a stream of them.
        let progress = (!self.lines).then(|| console.progress(self.batch.games));
        let mut job = Job { options: &self, data: &data, deck, progress };
        let Some(file) = self.file.clone() else {
            let name = self.opponent.as_deref().unwrap_or_default();
            let setup =
                SituationSetup::new(data.roster.find(name).map_err(Failure::input)?.clone());
            let reply = job.answer(setup, console.format(self.output))?;
            return console.print(reply);
        };
        console.answer(&Input { file, lines: self.lines }, self.output, |text, format| {
            job.answer(json::from_str::<SituationFile>(text)?.resolve(&data)?, format)
        })
    }
}

struct Job<'a> {
    options: &'a Predict,
    data: &'a GameData,
    deck: Option<Deck>,
    progress: Option<Progress>,
}

impl Job<'_> {
    fn answer(&mut self, mut setup: SituationSetup, format: Format) -> Result<Reply, Failure> {
        let Predict { batch, rules, .. } = *self.options;
        setup.rules = rules.unwrap_or(setup.rules);
        setup.player_deck = self.deck;
        let ai_name = setup.duelist.name.clone();
        let situation = Situation::new(setup, &self.data.cards).map_err(SetupError::at_json_key)?;
        // Taking the bar drops it, and so clears it, before the answer is printed.
        let progress = self.progress.take();
        let prediction = batch.threads.run(|| {
            let mut prediction = Prediction::default();
            for part in parts(batch.range()) {
                prediction.merge(&situation.predict(batch.seed, part.clone()));
                progress.iter().for_each(|bar| bar.advance(part.end - part.start));
            }
            prediction
        })?;
        let Some(&(likeliest, _)) = prediction.plays().first() else {
            return Err(Failure::input("no deck that was dealt could supply its face-down cards"));
        };
        let mut trace = format.trace();
        let is_typical =
            |&index: &u64| situation.sample(batch.seed, index, &mut ()) == Some(likeliest);
        if trace.is_on()
            && let Some(index) = batch.range().find(is_typical)
        {
            trace.note("sample", format_args!("{index} is the first to give the likeliest play"));
            situation.sample(batch.seed, index, &mut trace);
        }
        Ok(format.reply(
            trace.as_ref(),
            || predictions::json(&situation, &prediction),
            || predictions::text(&situation, &ai_name, &prediction),
        ))
    }
}
