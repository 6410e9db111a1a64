//! Deck lists: Arena's text, and MTGO's text and `.dek`.

use tiebreak_support::{InputError, names};

use super::{Cards, ReadError};
use crate::analysis::Deck;
use crate::rules::SetupError;

const MAX_SIDEBOARD: usize = 15;

/// A deck read from a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeckFile {
    /// The main deck.
    pub deck: Deck,
    /// How many cards the sideboard has. They take no part in a match, and are not looked up.
    pub sideboard: usize,
}

/// One row of a list.
struct Entry {
    line: usize,
    count: usize,
    name: String,
    section: Section,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Main,
    Sideboard,
    /// MTGO's sideboard, which has no heading.
    AfterBlankLine,
    /// Rows that repeat cards or name none.
    Notes,
    Commander,
}

const HEADINGS: [(&str, Section); 9] = [
    ("deck", Section::Main),
    ("main", Section::Main),
    ("main deck", Section::Main),
    ("mainboard", Section::Main),
    ("sideboard", Section::Sideboard),
    ("maybeboard", Section::Sideboard),
    ("companion", Section::Notes),
    ("about", Section::Notes),
    ("commander", Section::Commander),
];

impl DeckFile {
    /// Reads an Arena or MTGO list of fully modelled cards.
    ///
    /// # Errors
    ///
    /// Names each card that is not fully modelled with its line, and fails as
    /// [`from_text_with_unmodelled`](Self::from_text_with_unmodelled) does.
    pub fn from_text(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        Self::read(text, cards, false).map_err(ReadError)
    }

    /// Reads an Arena or MTGO list that may have cards that are not fully modelled.
    ///
    /// # Errors
    ///
    /// Gives the line of a row that is no count and name or names an unknown card, and fails as
    /// [`Deck::with_unmodelled`] does.
    pub fn from_text_with_unmodelled(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        Self::read(text, cards, true).map_err(ReadError)
    }

    fn read(text: &str, cards: &Cards, allows_unmodelled: bool) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{feff}');
        let entries =
            if text.trim_start().starts_with('<') { read_xml(text) } else { read_text(text) }?;
        let (mut main, mut sideboard, mut refused) = (Vec::new(), 0, Vec::new());
        for Entry { line, count, name, section } in entries {
            if section != Section::Main {
                sideboard += count;
                if section == Section::AfterBlankLine && sideboard > MAX_SIDEBOARD {
                    let message = "the cards after a blank line are the sideboard, and these are more than 15; \
                                   remove the blank line, or write `Sideboard` above them";
                    return Err(at_line(line, message));
                }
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
            return Err(InputError::new(format_args!(
                "not fully modelled: {names}; to play all the same, pass --allow-unmodelled"
            )));
        }
        let deck = Deck::with_unmodelled(main).map_err(SetupError::into_input_error)?;
        Ok(Self { deck, sideboard })
    }
}

fn at_line(line: usize, message: impl std::fmt::Display) -> InputError {
    InputError::at(format_args!("line {line}"), message)
}

fn read_count(line: usize, count: &str) -> Result<usize, InputError> {
    let parsed = count.parse().ok().filter(|count| (1..=Deck::MAX_CARDS).contains(count));
    parsed.ok_or_else(|| {
        at_line(
            line,
            format_args!("expected a count from 1 to {}, found `{count}`", Deck::MAX_CARDS),
        )
    })
}

fn read_text(text: &str) -> Result<Vec<Entry>, InputError> {
    let (mut entries, mut section, mut has_rows) = (Vec::new(), Section::Main, false);
    for (line, row) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim)) {
        let title = row.trim_start_matches(['/', '#']).split([':', '(']).next().unwrap_or(row);
        if let Some(&(_, heading)) = HEADINGS.iter().find(|(name, _)| names::same(name, title)) {
            (section, has_rows) = (heading, false);
        } else if row.is_empty() && has_rows {
            section = match section {
                Section::Main => Section::AfterBlankLine,
                Section::Notes => Section::Main,
                other => other,
            };
            has_rows = false;
        } else if row.is_empty() || row.starts_with("//") || row.starts_with('#') {
            continue;
        } else if section == Section::Commander {
            return Err(at_line(line, "a commander is not modelled"));
        } else {
            has_rows = true;
            if section != Section::Notes {
                entries.push(read_row(line, row, section)?);
            }
        }
    }
    Ok(entries)
}

/// `4 Name`, `4x Name`, `4 Name (SET) 187` or `SB: 4 Name`.
fn read_row(line: usize, row: &str, section: Section) -> Result<Entry, InputError> {
    let (row, section) =
        row.strip_prefix("SB:").map_or((row, section), |row| (row.trim(), Section::Sideboard));
    let parts = row
        .split_once(char::is_whitespace)
        .filter(|_| row.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
    let (count, name) = parts.ok_or_else(|| {
        at_line(line, format_args!("expected a count and a name, as in `4 Forest`, found `{row}`"))
    })?;
    let is_printing = |rest: &str| {
        rest.split_once(')').is_some_and(|(set, _)| set.chars().all(char::is_alphanumeric))
    };
    let name =
        name.rsplit_once(" (").filter(|(_, rest)| is_printing(rest)).map_or(name, |(name, _)| name);
    Ok(Entry {
        line,
        count: read_count(line, count.trim_end_matches(['x', 'X']))?,
        name: name.trim().to_string(),
        section,
    })
}

fn read_xml(text: &str) -> Result<Vec<Entry>, InputError> {
    /// The parser recurses, and a deck needs a tag a card.
    const MAX_TAGS: usize = 1000;
    if text.matches('<').count() > MAX_TAGS {
        return Err(InputError::new(format_args!("more than {MAX_TAGS} XML tags")));
    }
    let document = roxmltree::Document::parse(text)
        .map_err(|error| at_line(error.pos().row as usize, error))?;
    let row = |node: roxmltree::Node<'_, '_>| {
        let line = document.text_pos_at(node.range().start).row as usize;
        let attribute = |name| {
            node.attribute(name)
                .ok_or_else(|| at_line(line, format_args!("the attribute `{name}` is missing")))
        };
        let section = match node.attribute("Sideboard").unwrap_or("false") {
            flag if names::same(flag, "false") => Section::Main,
            flag if names::same(flag, "true") => Section::Sideboard,
            flag => {
                return Err(at_line(
                    line,
                    format_args!("expected `true` or `false` for `Sideboard`, found `{flag}`"),
                ));
            }
        };
        Ok(Entry {
            line,
            count: read_count(line, attribute("Quantity")?.trim())?,
            name: attribute("Name")?.to_string(),
            section,
        })
    };
    document.descendants().filter(|node| node.has_tag_name("Cards")).map(row).collect()
}
