//! Deck lists, as the common programs export them.

mod text;
mod xml;

use tiebreak_core::ReadError;

use super::Cards;
use crate::analysis::Deck;

/// A deck read from a list.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct DeckFile {
    /// The main deck.
    pub deck: Deck,
    /// How many cards the sideboard has. They take no part in a match, and are not looked up.
    pub sideboard: usize,
}

/// One row of a list.
struct ListedCard {
    line: usize,
    count: usize,
    name: String,
    section: Section,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Main,
    /// The sideboard, and whatever else lies outside the deck.
    Sideboard,
    /// Rows that repeat cards or name none.
    Notes,
    Commander,
}

impl DeckFile {
    /// Reads a list of fully modelled cards.
    ///
    /// # Errors
    ///
    /// Names each card that is not fully modelled with its line, and fails as
    /// [`from_text_with_unmodelled`](Self::from_text_with_unmodelled) does.
    pub fn from_text(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        Self::read(text, cards, false)
    }

    /// Reads a list that may have cards that are not fully modelled.
    ///
    /// # Errors
    ///
    /// Gives the line of a row that is no count and name or names an unknown card, and fails as
    /// [`Deck::with_unmodelled`] does.
    pub fn from_text_with_unmodelled(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        Self::read(text, cards, true)
    }

    fn read(text: &str, cards: &Cards, allows_unmodelled: bool) -> Result<Self, ReadError> {
        let text = text.trim_start_matches('\u{feff}');
        let entries = if text.trim_start().starts_with('<') {
            xml::read(text)
        } else {
            text::read(text, cards)
        }?;
        let (mut main, mut sideboard, mut refused) = (Vec::new(), 0, Vec::new());
        for ListedCard { line, count, name, section } in entries {
            if section == Section::Commander {
                return Err(at_line(line, "a commander is not modelled"));
            } else if section != Section::Main {
                sideboard += if section == Section::Sideboard { count } else { 0 };
            } else if main.len() + count > Deck::MAX_CARDS {
                return Err(at_line(
                    line,
                    format_args!("more than {} cards in the deck", Deck::MAX_CARDS),
                ));
            } else {
                let card = cards.face(&name).map_err(|error| at_line(line, error))?.card();
                card.check().map_err(|error| at_line(line, error))?;
                refused.extend(
                    card.unmodelled
                        .first()
                        .map(|part| format!("{} on line {line} ({part})", card.name)),
                );
                main.extend(std::iter::repeat_n(card, count));
            }
        }
        if !allows_unmodelled && !refused.is_empty() {
            let names = refused.join("; ");
            return Err(ReadError::new(format_args!(
                "not fully modelled: {names}; to play all the same, pass --allow-unmodelled"
            )));
        }
        let deck = Deck::with_unmodelled(main)?;
        Ok(Self { deck, sideboard })
    }
}

fn at_line(line: usize, message: impl std::fmt::Display) -> ReadError {
    ReadError::at(format_args!("line {line}"), message)
}

fn read_count(line: usize, count: &str) -> Result<usize, ReadError> {
    let parsed = count.parse().ok().filter(|count| (1..=Deck::MAX_CARDS).contains(count));
    parsed.ok_or_else(|| {
        at_line(
            line,
            format_args!("expected a count from 1 to {}, found `{count}`", Deck::MAX_CARDS),
        )
    })
}
