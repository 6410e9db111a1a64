//! MTGO's `.dek` and Cockatrice's `.cod`.

use roxmltree::{Document, Node};
use tiebreak_core::ReadError;
use tiebreak_support::names;

use super::{ListedCard, Section, at_line, read_count};

/// The parser recurses, and a deck needs a tag a card.
const MAX_TAGS: usize = 1000;

pub(super) fn read(text: &str) -> Result<Vec<ListedCard>, ReadError> {
    if text.matches('<').count() > MAX_TAGS {
        return Err(ReadError::new(format_args!("more than {MAX_TAGS} XML tags")));
    }
    let document =
        Document::parse(text).map_err(|error| at_line(error.pos().row as usize, error))?;
    let rows = document
        .descendants()
        .filter(|node| node.has_tag_name("Cards") || node.has_tag_name("card"));
    rows.map(|row| entry(row, document.text_pos_at(row.range().start).row as usize)).collect()
}

fn entry(row: Node<'_, '_>, line: usize) -> Result<ListedCard, ReadError> {
    let attribute = |name| {
        row.attribute(name)
            .ok_or_else(|| at_line(line, format_args!("the attribute `{name}` is missing")))
    };
    let zone = row.parent().and_then(|zone| zone.attribute("name")).unwrap_or("main");
    let section = match row.attribute("Sideboard") {
        None if names::same(zone, "tokens") => Section::Notes,
        None if names::same(zone, "main") => Section::Main,
        None => Section::Sideboard,
        Some(flag) if names::same(flag, "false") => Section::Main,
        Some(flag) if names::same(flag, "true") => Section::Sideboard,
        Some(flag) => {
            return Err(at_line(
                line,
                format_args!("expected `true` or `false` for `Sideboard`, found `{flag}`"),
            ));
        }
    };
    let [count, name] =
        if row.has_tag_name("card") { ["number", "name"] } else { ["Quantity", "Name"] };
    Ok(ListedCard {
        line,
        count: read_count(line, attribute(count)?.trim())?,
        name: attribute(name)?.to_string(),
        section,
    })
}
