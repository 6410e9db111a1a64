//! The verb `match`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use tiebreak_support::batch;
use tiebreak_support::cli::{Batch, Color, Console, Failure, Output, Palette};
use tiebreak_support::stats::Rate;

use super::{ignored_lines, load_cards};
use crate::cards::{Cards, Ignored};
use crate::round::{Deck, DeckFile, Match, Planner, Strategy, Tally};

/// The progress bar moves after this many games a thread.
const GAMES_A_STEP: u64 = 100;

#[derive(Args)]
pub(super) struct Options {
    /// The first player's deck list, from Arena or MTGO
    #[arg(value_name = "DECK")]
    first: PathBuf,
    /// The second player's deck list
    #[arg(value_name = "DECK")]
    second: PathBuf,
    /// The first and the second player, each round or old
    #[arg(long, value_name = "FIRST,SECOND", default_value = "round,old", value_parser = players)]
    players: [Strategy; 2],
    /// A Scryfall or MTGJSON file with the decks' cards; repeatable
    #[arg(long, value_name = "FILE", required = true)]
    cards: Vec<PathBuf>,
    /// Play with cards that are not fully modelled: such creatures lack those abilities, and such
    /// spells stay in hand
    #[arg(long, alias = "allow-unmodeled")]
    allow_unmodelled: bool,
    /// Stop each plan after this much work
    #[arg(long, value_name = "UNITS", default_value_t = Planner::DEFAULT_BUDGET)]
    budget: u64,
    #[command(flatten)]
    batch: Batch,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Add each step of the first game, in which "you" is the first player
    #[arg(long)]
    explain: bool,
}

fn players(typed: &str) -> Result<[Strategy; 2], String> {
    let (first, second) = typed.split_once(',').ok_or("expected two players, as in round,old")?;
    let player = |name: &str| name.parse::<Strategy>().map_err(|error| error.to_string());
    Ok([player(first)?, player(second)?])
}

pub(super) fn run(options: &Options, console: &mut Console<'_>) -> Result<(), Failure> {
    let cards = load_cards(&options.cards, console)?;
    let first = read_deck(&options.first, &cards, options, console)?;
    let second = if options.second == options.first {
        first.clone()
    } else {
        read_deck(&options.second, &cards, options, console)?
    };
    let setting = Match::new((options.players[0], &first), (options.players[1], &second))
        .with_budget(options.budget);

    let Batch { seed, games, first_game, threads } = options.batch;
    let (progress, step) = (console.progress(games), GAMES_A_STEP * threads.count() as u64);
    let result = threads.run(|| {
        let mut result = Tally::default();
        for part in batch::parts(options.batch.range(), step) {
            result.merge(&setting.simulate(seed, part.clone()));
            progress.advance(part.end - part.start);
        }
        result
    })?;
    drop(progress);

    let format = console.format(Output { json: options.json, explain: options.explain });
    let mut explanation = format.trace();
    if explanation.is_some() {
        setting.game(seed, first_game, &mut explanation);
    }
    let ignored = Ignored::of(first.cards().iter().chain(second.cards()));
    let answer = Answer { result, players: options.players, ignored };
    console.print(format.reply(
        explanation.as_ref(),
        || answer.json(),
        || answer.text(format.palette),
    ))
}

fn read_deck(
    path: &Path,
    cards: &Cards,
    options: &Options,
    console: &mut Console<'_>,
) -> Result<Deck, Failure> {
    let read = if options.allow_unmodelled {
        DeckFile::from_text_with_unmodelled
    } else {
        DeckFile::from_text
    };
    let DeckFile { deck, sideboard } =
        read(&console.read(path)?, cards).map_err(|error| Failure::in_file(path, error))?;
    if sideboard > 0 {
        let size = deck.cards().len();
        console.warn(format_args!(
            "{}: the deck has {size} cards; a sideboard of {sideboard} is left out",
            path.display()
        ));
    }
    Ok(deck)
}

struct Answer {
    result: Tally,
    players: [Strategy; 2],
    ignored: Vec<Ignored>,
}

impl Answer {
    fn rate(&self) -> Rate {
        Rate { hits: self.result.wins, trials: self.result.games() }
    }

    fn json(&self) -> Value {
        let Tally { wins, losses, draws, turns, plans, proved_plans } = self.result;
        json!({
            "games": self.result.games(),
            "wins": wins,
            "losses": losses,
            "draws": draws,
            "turns": turns,
            "plans": plans,
            "proved_plans": proved_plans,
            "players": self.players,
            "win_rate": self.rate().share(),
            "interval": self.rate().interval(),
            "ignored": self.ignored,
        })
    }

    fn text(&self, palette: Palette) -> String {
        let Tally { wins, losses, draws, turns, plans, proved_plans } = self.result;
        let ([first, second], games) = (self.players, self.result.games());
        let mut lines = vec![
            palette.paint(
                Color::Bold,
                format_args!("{first} wins {} of {games} games against {second}", self.rate()),
            ),
            format!(
                "  {wins} won, {losses} lost, {draws} drawn; {:.1} turns a game",
                turns as f64 / games as f64
            ),
        ];
        lines.extend((plans > 0).then(|| format!("  {proved_plans} of {plans} plans proved best")));
        lines.extend(ignored_lines(&self.ignored, palette));
        lines.join("\n")
    }
}
