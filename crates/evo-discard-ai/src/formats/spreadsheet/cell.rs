//! What people type in a cell.

use strum::VariantArray;
use tiebreak_support::names;

use crate::rules::Rank;

/// The cell's value, or what is wrong with it.
pub(super) type Parsed<T> = Result<T, String>;

pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

pub(super) fn number(cell: &str) -> Parsed<u32> {
    whole(cell).ok_or_else(|| format!("expected a plain whole number of 0 or more, found `{cell}`"))
}

/// `12`, `12.0`, `12,00` or `1.2E+01`. Three zeros could be thousands, so `1,000` and `1.000` are
/// refused.
fn whole(cell: &str) -> Option<u32> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return Some(number as u32).filter(|&whole| f64::from(whole) == number);
    }
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    let is_whole = fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_whole)
}

/// Whether a cell is meant as a number, even a bad one.
pub(super) fn is_numeric(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && cell.replace(',', ".").parse::<f64>().is_ok()
}

/// Whether a cell is a name, and not a number or a spreadsheet's error such as `#REF!`. In a column
/// that also has numbers, anything like one is taken for a slip.
pub(super) fn is_name(cell: &str, among_numbers: bool) -> bool {
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']) || cell == "#N/A";
    let is_slip = cell.contains(char::is_numeric)
        || cell.eq_ignore_ascii_case("n/a")
        || cell.parse::<f64>().is_ok();
    !(is_blank(cell) || is_numeric(cell) || is_error || among_numbers && is_slip)
}

pub(super) fn flag(cell: &str) -> Parsed<bool> {
    match (cell.to_lowercase().as_str(), whole(cell)) {
        ("yes" | "y" | "true" | "x" | "✓" | "✔", _) | (_, Some(1)) => Ok(true),
        ("no" | "n" | "false" | "-" | "–" | "—", _) | (_, Some(0)) => Ok(false),
        _ => Err(format!("expected yes or no, found `{cell}`")),
    }
}

pub(super) fn rank(cell: &str) -> Parsed<Rank> {
    names::find("rank", cell, Rank::VARIANTS, Into::into).map_err(|error| error.to_string())
}
