//! Deck lists: a JSON array, or one card a line as people type them.

use std::cmp::Reverse;
use std::fmt::Display;

use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::parts::{Reference, card_list};
use crate::rules::{CardId, CardTable, Deck, Stats};

/// Past this many cards, a list is refused without counting the rest.
const MAX_LISTED: usize = 1000;

impl Deck {
    /// Reads a JSON array of 40 names or numbers, or a typed list with lines such as
    /// `3 Baby Dragon`, `Baby Dragon x3` and `Raigeki`. Lines that start with `#` or `//` are
    /// comments. The deck is sorted by number.
    ///
    /// # Errors
    ///
    /// Gives the line of an unknown name with the nearest ones, or what [`Deck::new`] refuses.
    pub fn from_text(text: &str, cards: &CardTable) -> Result<Self, ReadError> {
        DeckList::from_text(text, cards).map(|list| list.sorted(Order::Number, cards))
    }
}

/// The order from which a listed deck is shuffled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// By card number.
    Number,
    /// As in the file.
    Listed,
    /// By number, but for a JSON array that is sorted as the deck screen sorts by a stat or by
    /// type. That is no accident: it is a copy of the game's memory.
    #[default]
    Auto,
}

/// A deck as its file lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct DeckList {
    listed: Deck,
    is_array: bool,
}

fn is_sorted_on_screen(list: &[CardId], cards: &CardTable) -> bool {
    let falls = |stat: fn(Stats) -> u16| {
        list.is_sorted_by_key(|&card| Reverse(stat(cards.base_stats(card))))
    };
    list.is_sorted_by_key(|&card| cards.kind(card))
        || falls(|stats| stats.attack)
        || falls(|stats| stats.defense)
        || falls(Stats::max_stat)
}

impl DeckList {
    /// Reads what [`Deck::from_text`] does, and keeps its order.
    ///
    /// # Errors
    ///
    /// As [`Deck::from_text`].
    pub fn from_text(text: &str, cards: &CardTable) -> Result<Self, ReadError> {
        let text = text.trim_start_matches('\u{feff}');
        let is_content =
            |line: &str| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//");
        let lines = (1..).zip(text.lines().map(trim)).filter(|&(_, line)| is_content(line));
        let is_array =
            lines.clone().next().is_some_and(|(_, line)| line.starts_with(['[', '{', '/']));
        let list = if is_array {
            card_list(&json::from_str::<Vec<Reference>>(text)?, cards)?
        } else {
            typed_list(lines, cards)?
        };
        Ok(Self { listed: Deck::as_listed(&list, cards)?, is_array })
    }

    /// The deck in that order.
    pub fn sorted(&self, order: Order, cards: &CardTable) -> Deck {
        match order {
            Order::Listed => self.listed,
            Order::Auto if self.is_array && is_sorted_on_screen(self.listed.cards(), cards) => {
                self.listed
            }
            Order::Auto | Order::Number => self.listed.by_number(),
        }
    }
}

fn typed_list<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    cards: &CardTable,
) -> Result<Vec<CardId>, ReadError> {
    let mut list = Vec::new();
    for (number, line) in lines {
        let at_line = |fault: &dyn Display| ReadError::at(format_args!("line {number}"), fault);
        let (count, name) = split_count(line, cards);
        let card = cards.find(name).map_err(|error| at_line(&error))?;
        if list.len() + usize::from(count) > MAX_LISTED {
            return Err(at_line(&format_args!("expected 40 cards, found over {MAX_LISTED}")));
        }
        list.extend(std::iter::repeat_n(card, count.into()));
    }
    Ok(list)
}

/// A name can itself start or end with a number, as `7 Colored Fish` does, so the first reading
/// that gives a known name is taken.
fn split_count<'a>(line: &'a str, cards: &CardTable) -> (u16, &'a str) {
    let count_first = line.split_once(is_separator);
    let count_last = line.rsplit_once(is_separator).map(|(name, count)| (count, name));
    let counted = [count_first, count_last]
        .into_iter()
        .flatten()
        .filter_map(|(count, name)| Some((parse_count(count)?, without_times(name))));
    let mut readings = std::iter::once((1, line)).chain(counted.clone());
    (readings.find(|&(_, name)| cards.recognises(name)))
        .or_else(|| counted.clone().next())
        .unwrap_or((1, line))
}

/// `3`, `x3` or `3x`; a spreadsheet may write `3.0`.
fn parse_count(typed: &str) -> Option<u16> {
    let number: f64 = typed.trim_matches(is_times).parse().ok()?;
    let count = number as u16;
    (f64::from(count) == number).then_some(count)
}

/// The name in `3 x Name` or `Name x 3`.
fn without_times(name: &str) -> &str {
    let name = trim(name);
    let after = name.strip_prefix(is_times).filter(|rest| rest.starts_with(is_separator));
    let before = name.strip_suffix(is_times).filter(|rest| rest.ends_with(is_separator));
    trim(after.or(before).unwrap_or(name))
}

fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

/// Spreadsheets save commas, semicolons or tabs where people type spaces, and may add quotes.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_separator)
}
