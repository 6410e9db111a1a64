//! A user's own decks.

use std::path::Path;

use serde_json::Value;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::{InputError, json, text};

use crate::formats::{Replay, SITE_SHUFFLE, looks_like_link};
use crate::rules::{Card, Game, Rules};

const MAX_DECKS: usize = 500_000;
const MAX_BYTES: u64 = 64 << 20;

/// Reads one deck a line, or one JSON document. `rules` are for bare lists of cards; a whole game
/// brings its own.
pub fn read(
    console: &Console<'_>,
    path: &Path,
    rules: Option<Rules>,
) -> Result<Vec<Game>, Failure> {
    let reader = Reader { rules };
    let deals = text::read(console.open(path)?, MAX_BYTES).and_then(|text| reader.file(&text));
    deals.map_err(|error| Failure::in_file(path, error))
}

struct Reader {
    rules: Option<Rules>,
}

impl Reader {
    fn file(&self, text: &str) -> Result<Vec<Game>, InputError> {
        let is_entry =
            |line: &str| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//");
        let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_entry(line));
        let is_spread = lines().next().is_some_and(|(_, line)| matches!(line, "[" | "{" | "[{"));
        match parse(text) {
            Ok(Value::Array(games)) if games.first().is_some_and(|g| g.get("rank").is_none()) => {
                let deal = |(index, game)| self.document(game).map_err(|e| e.at_index(index));
                return games.iter().enumerate().map(deal).collect();
            }
            Ok(one @ (Value::Object(_) | Value::Array(_))) => {
                return Ok(vec![self.document(&one)?]);
            }
            Err(error) if is_spread => return Err(error),
            _ => {}
        }
        if !(1..=MAX_DECKS).contains(&lines().count()) {
            return Err(InputError::new(format_args!(
                "expected 1 to {MAX_DECKS} decks, one a line"
            )));
        }
        let deal = |(number, line): (u64, _)| {
            self.line(line).map_err(|error| InputError::at(format_args!("line {number}"), error))
        };
        lines().map(deal).collect()
    }

    fn line(&self, line: &str) -> Result<Game, InputError> {
        if looks_like_link(line) {
            self.deal_of(&Replay::from_link(line).map_err(InputError::new)?)
        } else if line.starts_with(['{', '[']) {
            self.document(&parse(line)?)
        } else {
            let rules = Rules::of_site_seed(line).map_err(|error| {
                InputError::new(format_args!("not a game, a list of cards or a link; {error}"))
            })?;
            self.checked(Game::of_site_seed(rules, line, &SITE_SHUFFLE))
        }
    }

    fn document(&self, document: &Value) -> Result<Game, InputError> {
        if !document.is_array() {
            return self.deal_of(&Replay::from_document(document)?);
        }
        let rules =
            self.rules.ok_or_else(|| InputError::new("a bare list of cards needs --players"))?;
        Game::new(rules, &json::from_value::<Vec<Card>>(document)?)
            .map_err(|error| InputError::new(error.kind()))
    }

    fn deal_of(&self, replay: &Replay) -> Result<Game, InputError> {
        self.checked(*replay.record().start())
    }

    fn checked(&self, deal: Game) -> Result<Game, InputError> {
        match (self.rules.map(|rules| rules.players()), deal.rules().players()) {
            (Some(asked), own) if asked != own => Err(InputError::new(format_args!(
                "the game has {own} players, but --players is {asked}"
            ))),
            _ => Ok(deal),
        }
    }
}

/// A parsed document takes many times the memory of its text.
fn parse(document: &str) -> Result<Value, InputError> {
    if document.len() as u64 > text::MAX_INPUT_BYTES {
        return Err(InputError::new(format_args!(
            "one JSON document has at most {} bytes; put one game on each line",
            text::MAX_INPUT_BYTES
        )));
    }
    json::parse(document)
}
