//! A user's own decks.

use std::io::Read;

use serde_json::Value;
use tiebreak_support::{json, text};

use super::export::Export;
use super::link::looks_like_link;
use super::{ReadError, Replay, Variants};
use crate::analysis::Decks;
use crate::rules::{Card, Game, Rules};

const MAX_DECKS: usize = 500_000;
const MAX_BYTES: u64 = 64 << 20;

impl Decks {
    /// Reads one deck a line, or one JSON document. A deck is a game, a link, a site seed or a bare
    /// list of cards. `rules` are for bare lists; a whole game brings its own.
    ///
    /// # Errors
    ///
    /// Names the line or the place of the first deck that cannot be read.
    pub fn from_reader(
        source: impl Read,
        rules: Option<Rules>,
        variants: &Variants,
    ) -> Result<Self, ReadError> {
        Reader { rules, variants }.file(&text::read(source, MAX_BYTES)?).map(Self::given)
    }
}

struct Reader<'a> {
    variants: &'a Variants,
    rules: Option<Rules>,
}

impl Reader<'_> {
    fn file(&self, text: &str) -> Result<Vec<Game>, ReadError> {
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
            return Err(ReadError::new(format_args!(
                "expected 1 to {MAX_DECKS} decks, one a line"
            )));
        }
        let deal = |(number, line): (u64, _)| {
            self.line(line).map_err(|error| ReadError::at(format_args!("line {number}"), error))
        };
        lines().map(deal).collect()
    }

    fn line(&self, line: &str) -> Result<Game, ReadError> {
        if looks_like_link(line) {
            self.deal_of(&Replay::from_text_with(line, self.variants)?)
        } else if line.starts_with(['{', '[']) {
            self.document(&parse(line)?)
        } else {
            let rules = self.variants.rules_of_site_seed(line).map_err(|error| {
                ReadError::new(format_args!("not a game, a list of cards or a link; {error}"))
            })?;
            self.deal_of(&Replay::of_site_seed(rules, line))
        }
    }

    fn document(&self, document: &Value) -> Result<Game, ReadError> {
        if !document.is_array() {
            return self.deal_of(&json::from_value::<Export>(document)?.replay(self.variants)?);
        }
        let rules =
            self.rules.ok_or_else(|| ReadError::new("a bare list of cards needs --players"))?;
        Game::new(rules, &json::from_value::<Vec<Card>>(document)?)
            .map_err(|error| ReadError::new(error.kind()))
    }

    fn deal_of(&self, replay: &Replay) -> Result<Game, ReadError> {
        let deal = *replay.record().start();
        match (self.rules.map(|rules| rules.players()), deal.rules().players()) {
            (Some(asked), own) if asked != own => Err(ReadError::new(format_args!(
                "the game has {own} players, but --players is {asked}"
            ))),
            _ => Ok(deal),
        }
    }
}

/// A parsed document takes many times the memory of its text.
fn parse(document: &str) -> Result<Value, ReadError> {
    if document.len() as u64 > text::MAX_INPUT_BYTES {
        return Err(ReadError::new(format_args!(
            "one JSON document has at most {} bytes; put one game on each line",
            text::MAX_INPUT_BYTES
        )));
    }
    json::from_str(document)
}
