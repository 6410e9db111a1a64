//! Cards as a spreadsheet saves them. Each row becomes the object that JSON would have given.

use std::fmt::Display;

use csv::{ReaderBuilder, StringRecord, Trim};
use serde_json::{Map, Value};
use tiebreak_core::ReadError;
use tiebreak_support::{json, names};

use super::card::{self, CardEntry, NamedFlag};
use crate::rules::CardSet;

type Result<T> = std::result::Result<T, ReadError>;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A row with this many known headings is the header row; those above it are titles.
const HEADINGS_OF_A_HEADER: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Text,
    Number,
    Flag,
    Remark,
}

#[derive(Clone, Copy, PartialEq)]
struct Column {
    key: &'static str,
    content: Content,
    required: bool,
}

const COLUMNS: [Column; 14] = {
    const fn required(key: &'static str, content: Content) -> Column {
        Column { key, content, required: true }
    }
    const fn optional(key: &'static str, content: Content) -> Column {
        Column { key, content, required: false }
    }
    [
        required("name", Content::Text),
        required("family", Content::Number),
        required("rank", Content::Text),
        required("cost", Content::Number),
        required("life", Content::Number),
        required("attack", Content::Number),
        optional("stage", Content::Number),
        optional("defense", Content::Number),
        optional("mage", Content::Flag),
        optional("heal", Content::Number),
        optional("rear_only", Content::Flag),
        optional("no_assassin", Content::Flag),
        optional("always_build", Content::Flag),
        optional("notes", Content::Remark),
    ]
};

/// A row that is not empty, and the line on which it starts.
struct Row {
    line: usize,
    cells: StringRecord,
}

pub(super) fn has_header(text: &str) -> bool {
    SEPARATORS.into_iter().any(|separator| rows(text, separator).any(|row| is_header(&row)))
}

pub(super) fn read(text: &str) -> Result<(CardSet, Vec<NamedFlag>)> {
    let (lines, entries): (Vec<usize>, Vec<CardEntry>) = entries(text)?.into_iter().unzip();
    card::checked(&entries).map_err(|error| match card_and_key(error.place()) {
        Some((index, key)) => at_cell(lines[index], key, error.kind()),
        None => error.into(),
    })
}

/// The parts of a place such as `cards[3].life`.
fn card_and_key(place: &str) -> Option<(usize, &str)> {
    let (index, key) = place.strip_prefix("cards[")?.split_once("].")?;
    Some((index.parse().ok()?, key))
}

/// The cards, each with its line.
fn entries(text: &str) -> Result<Vec<(usize, CardEntry)>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    for separator in SEPARATORS {
        let mut rows = rows(text.trim_start_matches('\u{feff}'), separator);
        if let Some(header) = rows.find(is_header) {
            let columns = columns(&header)?;
            // Pasted tables repeat their header.
            let cards = rows.filter(|row| row.cells != header.cells);
            return cards.map(|row| Ok((row.line, card(&row, &columns)?))).collect();
        }
    }
    Err(ReadError::new(
        "no header row; expected the headings name, family, rank, cost, life and attack, \
         separated by commas, semicolons or tabs",
    ))
}

fn at_cell(line: usize, key: &str, message: impl Display) -> ReadError {
    ReadError::at(format_args!("line {line}, {key}"), message)
}

fn at_line(line: usize, message: impl Display) -> ReadError {
    ReadError::at(format_args!("line {line}"), message)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut format = ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Reading cannot fail: the text is in memory and valid, and rows may be of any length.
    let records = format.from_reader(text.as_bytes()).into_records().map_while(csv::Result::ok);
    records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).map(|cells| {
        // A record's position is that of the empty lines before it.
        let line = cells.position().map_or(0, |start| {
            let rest = text.as_bytes().get(start.byte() as usize..).unwrap_or_default();
            start.line() as usize + rest.iter().take_while(|&&byte| byte == b'\n').count()
        });
        Row { line, cells }
    })
}

fn column(heading: &str) -> Option<Column> {
    COLUMNS.into_iter().find(|column| names::same(column.key, heading))
}

fn is_header(row: &Row) -> bool {
    row.cells.iter().filter_map(column).count() >= HEADINGS_OF_A_HEADER
}

/// What each cell of a row means; `None` under an empty heading.
fn columns(header: &Row) -> Result<Vec<Option<Column>>> {
    let refuse = |message: String| Err(at_line(header.line, message));
    let mut columns = Vec::new();
    for heading in &header.cells {
        let column = column(heading);
        if column.is_none() && !heading.is_empty() {
            return refuse(
                names::unknown("heading", heading, COLUMNS.map(|column| column.key)).to_string(),
            );
        }
        if column.is_some() && columns.contains(&column) {
            return refuse(format!("the heading `{heading}` is repeated"));
        }
        columns.push(column);
    }
    match COLUMNS.into_iter().find(|&column| column.required && !columns.contains(&Some(column))) {
        Some(missing) => refuse(format!("the heading `{}` is missing", missing.key)),
        None => Ok(columns),
    }
}

fn card(row: &Row, columns: &[Option<Column>]) -> Result<CardEntry> {
    let mut object = Map::new();
    for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let Some(Some(Column { key, content, .. })) = columns.get(index) else {
            let message = format!("`{cell}` is in column {}, which has no heading", index + 1);
            return Err(at_line(row.line, message));
        };
        let refuse = |wanted| at_cell(row.line, key, format!("expected {wanted}, found `{cell}`"));
        let value = match content {
            Content::Text => Value::from(cell),
            Content::Number => number(cell).ok_or_else(|| refuse("a plain whole number"))?.into(),
            Content::Flag => flag(cell).ok_or_else(|| refuse("yes or no"))?.into(),
            Content::Remark => continue,
        };
        object.insert((*key).to_owned(), value);
    }
    if let Some(empty) = COLUMNS.iter().find(|c| c.required && !object.contains_key(c.key)) {
        return Err(at_cell(row.line, empty.key, "the cell is empty, but every card needs it"));
    }
    json::from_value(&object.into()).map_err(|e| at_cell(row.line, e.place(), e.message()))
}

/// `12`, `12.0`, `12,00` or `1.2E+01`. Three zeros could be thousands, so `1,000` and `1.000` are
/// refused.
fn number(cell: &str) -> Option<i64> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return Some(number as i64).filter(|&whole| whole as f64 == number);
    }
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    let is_whole = fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_whole)
}

fn flag(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" => Some(true),
        "no" | "n" | "false" | "-" => Some(false),
        _ => number(cell).filter(|number| matches!(number, 0 | 1)).map(|number| number == 1),
    }
}
