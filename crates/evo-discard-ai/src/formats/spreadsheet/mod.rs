//! Cards as a designer's spreadsheet saves them.

mod cell;
mod header;
mod rows;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use tiebreak_core::ReadError;
use tiebreak_support::names::{self, Printable};

use self::cell::Parsed;
use self::header::{Header, Key, is_header};
use self::rows::{SEPARATORS, SheetRow, rows};
pub(super) use self::write::write;
use super::card::{self, CardEntry, NamedFlag};
use crate::rules::{CardSet, Family, SetupError, Stage};

type Result<T> = std::result::Result<T, ReadError>;

/// What a spreadsheet held besides cards. It displays as a line for each kind of thing skipped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SheetNotes {
    /// The headings that mean nothing to the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped_columns: Vec<String>,
    /// The rows that had text in their first cell alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub section_titles: Vec<String>,
    /// The families that were named, in the order of their numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub family_names: Vec<(Family, String)>,
}

impl Display for SheetNotes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [("columns", &self.skipped_columns), ("section titles", &self.section_titles)];
        lists.iter().filter(|(_, list)| !list.is_empty()).try_for_each(|(what, list)| {
            writeln!(f, "note: skipped these {what}: {}", Printable(&list.join(", ")))
        })
    }
}

pub(super) fn has_header(text: &str) -> bool {
    separator(text).is_some()
}

fn separator(text: &str) -> Option<u8> {
    SEPARATORS.into_iter().find(|&one| rows(text, one).flatten().any(|row| is_header(&row)))
}

pub(super) fn read(text: &str) -> Result<(CardSet, Vec<NamedFlag>, SheetNotes)> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // With no header to be found, an unclosed quote may have swallowed it.
    let all: Vec<SheetRow> =
        rows(&text, separator(&text).unwrap_or(b',')).collect::<Result<_>>()?;
    let mut all = all.into_iter();
    let header = Header::new(all.find(is_header).ok_or_else(|| {
        ReadError::new(
            "no header row; expected the headings name, family, rank, cost, life and attack, \
             separated by commas, semicolons or tabs",
        )
    })?)?;

    let mut notes = SheetNotes::default();
    notes.skipped_columns.extend(header.skipped().map(String::from));
    let mut records = Vec::new();
    // Pasted tables repeat their header.
    for row in all.filter(|row| row.cells != header.row.cells) {
        let record = Record { header: &header, row };
        match record.section_title() {
            Some(title) => notes.section_titles.push(title.into()),
            None if record.is_unused() => {}
            None => records.push(record),
        }
    }
    let families = number_families(&records, &mut notes.family_names);
    let entries: Vec<_> = records.iter().map(|one| one.entry(&families)).collect::<Result<_>>()?;
    let (cards, named_flags) = card::checked(&entries).map_err(|error| locate(error, &records))?;
    Ok((cards, named_flags, notes))
}

/// Gives each family name, in order of first appearance, the next number that the sheet leaves free.
fn number_families(
    records: &[Record<'_>],
    named: &mut Vec<(Family, String)>,
) -> BTreeMap<String, Family> {
    let cells = records.iter().filter_map(|record| record.text(Key::Family));
    let taken: BTreeSet<u32> = cells.clone().filter_map(|text| cell::number(text).ok()).collect();
    let (mut families, mut last) = (BTreeMap::new(), 0);
    for name in cells.filter(|text| cell::is_name(text, !taken.is_empty())) {
        families.entry(names::fold(name)).or_insert_with(|| {
            last += 1 + (last + 1..).take_while(|number| taken.contains(number)).count() as u32;
            named.push((Family(last), name.into()));
            Family(last)
        });
    }
    families
}

/// Turns a place such as `cards[3].life` into the cell that it came from.
fn locate(error: SetupError, records: &[Record<'_>]) -> ReadError {
    let in_cell = || {
        let (index, key) = error.place().strip_prefix("cards[")?.split_once("].")?;
        let key = Key::VARIANTS.iter().find(|known| known.name() == key)?;
        Some(records.get(index.parse::<usize>().ok()?)?.error(*key, error.kind()))
    };
    in_cell().unwrap_or_else(|| error.into())
}

/// A row below the header.
struct Record<'a> {
    header: &'a Header,
    row: SheetRow,
}

impl Record<'_> {
    /// The cells that somebody filled in. A column of check boxes says `FALSE` in every row.
    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.row.cells.iter().enumerate().filter(|&(column, text)| {
            let is_flag = || self.header.key(column).is_some_and(Key::is_flag);
            !(text.is_empty() || is_flag() && cell::flag(text) == Ok(false))
        })
    }

    fn section_title(&self) -> Option<&str> {
        let mut filled = self.filled();
        let (column, title) = filled.next().filter(|_| filled.next().is_none())?;
        let is_first = (0..column).all(|earlier| self.header.heading(earlier).is_none());
        (is_first && !cell::is_numeric(title)).then_some(title)
    }

    /// Whether it has nothing but skipped columns, such as a running number or a formula.
    fn is_unused(&self) -> bool {
        self.filled().all(|(column, _)| self.header.key(column).is_none())
    }

    fn text(&self, key: Key) -> Option<&str> {
        self.row.cells.get(self.header.column(key)?).filter(|text| !text.is_empty())
    }

    fn error(&self, key: Key, message: impl Display) -> ReadError {
        // Only a stage can be at fault without a column, and then it came from the rank.
        let column = self.header.column(key).or(self.header.column(Key::Rank));
        self.header.error(self.row.line, column.unwrap_or(0), message)
    }

    fn optional<T>(&self, key: Key, parse: impl Fn(&str) -> Parsed<T>) -> Result<Option<T>> {
        let text = self.text(key).filter(|text| key.is_flag() || !cell::is_blank(text));
        text.map(parse).transpose().map_err(|message| self.error(key, message))
    }

    fn required<T>(&self, key: Key, parse: impl Fn(&str) -> Parsed<T>) -> Result<T> {
        let empty = || format!("the cell is empty, but every card needs its {}", key.name());
        self.text(key).ok_or_else(empty).and_then(parse).map_err(|message| self.error(key, message))
    }

    fn entry(&self, families: &BTreeMap<String, Family>) -> Result<CardEntry> {
        // A separator inside a cell would shift all that follows it.
        if let Some((column, text)) =
            self.filled().find(|&(at, _)| self.header.heading(at).is_none())
        {
            let message = format_args!("`{text}` is in a column that has no heading");
            return Err(self.header.error(self.row.line, column, message));
        }
        let family = |text: &str| match families.get(&names::fold(text)) {
            Some(&family) if !cell::is_numeric(text) => Ok(family),
            _ => cell::number(text).map(Family),
        };
        Ok(CardEntry {
            name: self.required(Key::Name, |name| Ok(name.into()))?,
            family: self.required(Key::Family, family)?,
            rank: self.required(Key::Rank, cell::rank)?,
            stage: self.optional(Key::Stage, cell::number)?.map(Stage),
            cost: self.required(Key::Cost, cell::number)?,
            life: self.required(Key::Life, cell::number)?,
            attack: self.required(Key::Attack, cell::number)?,
            defense: self.optional(Key::Defense, cell::number)?.unwrap_or(0),
            mage: self.optional(Key::Mage, cell::flag)?.unwrap_or(false),
            heal: self.optional(Key::Heal, cell::number)?.unwrap_or(0),
            rear_only: self.optional(Key::RearOnly, cell::flag)?,
            no_assassin: self.optional(Key::NoAssassin, cell::flag)?,
            always_build: self.optional(Key::AlwaysBuild, cell::flag)?,
            copies: self.optional(Key::Copies, cell::number)?,
        })
    }
}
