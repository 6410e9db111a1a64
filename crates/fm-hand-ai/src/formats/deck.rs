//! Deck lists: a JSON array, or one card a line as people type them.

use std::fmt::Display;

use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::parts::{Reference, card_list};
use crate::rules::{CardId, CardTable, DECK_SIZE, Deck, MAX_COPIES, Sort};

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
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// As in the file.
    Listed,
    /// By number, but for a JSON array that is in order of type or of a falling stat. That is no
    /// accident: it is a copy of the deck screen, and gets that sort.
    #[default]
    Auto,
    /// By [`Sort::Number`].
    Number,
    /// By [`Sort::Name`].
    Name,
    /// By [`Sort::Max`].
    Max,
    /// By [`Sort::Attack`].
    Attack,
    /// By [`Sort::Defense`].
    Defense,
    /// By [`Sort::Type`].
    Type,
}

impl Order {
    /// The deck screen's sorts, as [`Sort::ALL`] has them.
    pub const SORTS: [Self; 6] =
        [Self::Number, Self::Name, Self::Max, Self::Attack, Self::Defense, Self::Type];

    fn sort(self) -> Option<Sort> {
        Self::SORTS.iter().position(|&order| order == self).map(|index| Sort::ALL[index])
    }
}

/// A deck as its file lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct DeckList {
    listed: Deck,
    is_array: bool,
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
            typed_list(&lines, cards)?
        };
        Ok(Self { listed: Deck::as_listed(&list, cards)?, is_array })
    }

    /// The deck in that order.
    pub fn sorted(&self, order: Order, cards: &CardTable) -> Deck {
        self.settle(order, cards).sort().map_or(self.listed, |sort| self.listed.sorted(sort, cards))
    }

    /// The order that [`Order::Auto`] stands for; any other stays as it is.
    pub fn settle(&self, order: Order, cards: &CardTable) -> Order {
        if order != Order::Auto {
            return order;
        }
        let fits = |order: &Order| {
            self.is_array
                && order.sort().is_some_and(|sort| sort.roughly_fits(self.listed.cards(), cards))
        };
        let fitting =
            [Order::Type, Order::Max, Order::Attack, Order::Defense].into_iter().filter(fits);
        fitting.min_by_key(|&order| !self.is_exactly(order, cards)).unwrap_or(Order::Number)
    }

    /// Whether the file has the cards just as that order does.
    pub(crate) fn is_exactly(&self, order: Order, cards: &CardTable) -> bool {
        self.sorted(order, cards) == self.listed
    }
}

/// Lines above the first card are a title or a header, if a whole deck follows them.
fn typed_list<'a>(
    lines: &(impl Iterator<Item = (usize, &'a str)> + Clone),
    cards: &CardTable,
) -> Result<Vec<CardId>, ReadError> {
    let is_title = |&(_, line): &(_, &str)| !cards.recognises(split_count(line, cards).1);
    let below = counted_lines(lines.clone().skip_while(is_title), cards);
    below.and_then(|list| {
        if list.len() == DECK_SIZE { Ok(list) } else { counted_lines(lines.clone(), cards) }
    })
}

fn counted_lines<'a>(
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

/// A name can itself start or end with a number, as `7 Colored Fish` does, and a number can be a
/// count or a card. So the likeliest reading that gives a known name is taken.
fn split_count<'a>(line: &'a str, cards: &CardTable) -> (u16, &'a str) {
    let line = without_own_number(line, cards).unwrap_or(line);
    let readings = readings(line);
    let known = readings.clone().filter(|&(_, name)| cards.recognises(name));
    let likeliest = known.min_by_key(|&(count, _)| usize::from(count) > MAX_COPIES);
    likeliest.or_else(|| readings.clone().nth(1)).unwrap_or((1, line))
}

/// The line as a name alone, after a count, and before one.
fn readings(line: &str) -> impl Iterator<Item = (u16, &str)> + Clone {
    let count_first = line.split_once(is_separator);
    let count_last = line.rsplit_once(is_separator).map(|(name, count)| (count, name));
    let counted = [count_first, count_last].into_iter().flatten();
    let counted =
        counted.filter_map(|(count, name)| Some((parse_count(count)?, without_times(name))));
    std::iter::once((1, line)).chain(counted)
}

/// What follows the card's own number in `022 Summoned Skull` or `22,Summoned Skull,2`. In
/// `2 Mystical Elf` the one digit is a count, though it is that card's number too.
fn without_own_number<'a>(line: &'a str, cards: &CardTable) -> Option<&'a str> {
    let (number, rest) = line.split_once(is_separator)?;
    let (id, rest) = (CardId::new(number.parse().ok()?)?, trim(rest));
    let (_, name) = readings(rest).find(|&(_, name)| cards.recognises(name))?;
    let may_be_count = number.len() == 1 && name == rest;
    (!may_be_count && cards.find(name) == Ok(id)).then_some(rest)
}

/// `3`, `x3`, `3x` or `(3)`; a spreadsheet may write `3.0`.
fn parse_count(typed: &str) -> Option<u16> {
    let number: f64 = typed.trim_matches(['(', ')']).trim_matches(is_times).parse().ok()?;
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
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '"')
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_separator)
}
