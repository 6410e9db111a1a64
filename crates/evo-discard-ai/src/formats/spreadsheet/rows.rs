//! A sheet's text as rows of cells, each with its line.

use csv::{ReaderBuilder, StringRecord, Trim};
use strum::VariantArray;
use tiebreak_core::ReadError;
use tiebreak_support::names;

use crate::rules::Rank;

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";
/// A card has six cells that it cannot do without.
const CELLS_OF_A_CARD: usize = 6;

/// A row that is not empty, and the line on which it starts.
pub(super) struct SheetRow {
    pub line: usize,
    pub cells: StringRecord,
}

/// The rows of a text whose lines end in `\n`. A row with an unclosed quote is an error.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<SheetRow, ReadError>> {
    let mut format = ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    let mut reader = format.from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().clone(), StringRecord::new());
        // Reading cannot fail: the text is in memory and valid, and rows may be of any length.
        reader.read_record(&mut cells).ok().filter(|&is_row| is_row)?;
        let raw = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        let row = raw.trim_start_matches('\n');
        let line = start.line() as usize + raw.len() - row.len();
        Some(match unclosed_quote(row, separator.into()) {
            None => Ok(SheetRow { line, cells }),
            Some((column, before)) => Err(ReadError::at(
                format_args!("line {}, column {column}", line + before.matches('\n').count()),
                "the quote that opens here is never closed; end the cell with a `\"`",
            )),
        })
    });
    all.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.iter().all(str::is_empty)))
}

/// The column of a quote that is not closed, and the text before it. The CSV reader lets such a
/// cell run on to the end of the file, or to whatever quote comes next.
fn unclosed_quote(row: &str, separator: char) -> Option<(usize, &str)> {
    let (mut rest, mut column) = (row, 1);
    loop {
        if let Some(quoted) = rest.strip_prefix('"') {
            let Some((_, after)) = split_at_closing_quote(quoted)
                .filter(|(cell, after)| !runs_on(cell, after, separator))
            else {
                return Some((column, &row[..row.len() - rest.len()]));
            };
            rest = after;
        }
        (rest, column) = (rest.split_once(separator)?.1, column + 1);
    }
}

fn split_at_closing_quote(quoted: &str) -> Option<(&str, &str)> {
    let mut end = quoted.find('"')?;
    while quoted[end..].starts_with("\"\"") {
        end += 2 + quoted[end + 2..].find('"')?;
    }
    Some((&quoted[..end], &quoted[end + 1..]))
}

/// Whether a cell of several lines was ended by a quote that belongs to another: one in the middle
/// of a cell, or one past the rows of other cards.
fn runs_on(cell: &str, after: &str, separator: char) -> bool {
    let is_rank = |word| Rank::VARIANTS.iter().any(|rank| names::same(rank.into(), word));
    let is_card = |line| {
        let mut cells = str::split(line, separator);
        cells.clone().count() >= CELLS_OF_A_CARD && cells.any(is_rank)
    };
    let next = after.trim_start_matches(' ').chars().next();
    cell.contains('\n')
        && (next.is_some_and(|c| c != separator && c != '\n') || cell.lines().skip(1).any(is_card))
}
