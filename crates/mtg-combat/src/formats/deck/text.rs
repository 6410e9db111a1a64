//! One grammar for all lists in text: headings, and rows of a count, a name and marks.

use tiebreak_core::ReadError;
use tiebreak_support::names;

use super::{ListedCard, Section, at_line, read_count};
use crate::formats::Cards;

const MAX_SIDEBOARD: usize = 15;
const SMALLEST_DECK: usize = 40;

const SECTIONS: [(Section, &[&str]); 4] = [
    (Section::Main, &["deck", "main", "main deck", "mainboard", "decklist"]),
    (
        Section::Sideboard,
        &["sideboard", "side", "sb", "maybeboard", "maybe", "considering", "tokens"],
    ),
    (Section::Notes, &["companion", "about", "metadata"]),
    (Section::Commander, &["commander", "commanders"]),
];

/// The words of headings that only group cards, such as `Instants and Sorceries`.
const GROUPS: [&str; 15] = [
    "land",
    "creature",
    "spell",
    "instant",
    "sorcery",
    "sorceries",
    "sorc",
    "artifact",
    "enchantment",
    "planeswalker",
    "battle",
    "other",
    "noncreature",
    "and",
    "card",
];
/// What may follow a name: Forge's set, categories, a finish, tags or a remark, and labels.
const MARKS: [&str; 6] = ["|", " [", " *", " #", " ^", " <"];

enum Line<'a> {
    Blank,
    Remark,
    Heading(Section),
    /// A heading such as `Lands (17)`.
    Group,
    Row(&'a str),
}

/// Where the reader is in a list.
struct List<'a> {
    cards: &'a Cards,
    entries: Vec<ListedCard>,
    section: Section,
    /// The section ends at the next blank line, as Arena's `About` and `Companion` do.
    is_brief: bool,
    /// The first entry after each blank line.
    breaks: Vec<usize>,
    has_main_heading: bool,
    /// Something other than blank lines says how the cards are divided.
    is_marked: bool,
}

pub(super) fn read(text: &str, cards: &Cards) -> Result<Vec<ListedCard>, ReadError> {
    let mut list = List {
        cards,
        entries: Vec::new(),
        section: Section::Main,
        is_brief: false,
        breaks: Vec::new(),
        has_main_heading: false,
        is_marked: false,
    };
    for (line, row) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        list.take(line, row.trim())?;
    }
    list.finish()
}

impl List<'_> {
    fn take(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        match classify(text) {
            Line::Remark => {}
            Line::Blank if self.is_brief => (self.section, self.is_brief) = (Section::Main, false),
            Line::Blank => self.breaks.push(self.entries.len()),
            Line::Heading(section) => {
                (self.section, self.is_brief) = (section, false);
                self.has_main_heading |= section == Section::Main;
                self.is_marked |= section == Section::Sideboard
                    || section == Section::Main && !self.entries.is_empty()
                    || text.starts_with('[');
            }
            Line::Group => {
                self.is_marked = true;
                if self.section != Section::Sideboard {
                    self.section = Section::Main;
                }
            }
            Line::Row(_) if self.section == Section::Notes => self.is_brief = true,
            Line::Row(row) => self.row(line, row)?,
        }
        Ok(())
    }

    fn row(&mut self, line: usize, row: &str) -> Result<(), ReadError> {
        let not_understood = || {
            at_line(
                line,
                format_args!("expected a count and a name, as in `4 Forest`, found `{row}`"),
            )
        };
        let aside =
            row.get(..3).filter(|start| start.eq_ignore_ascii_case("SB:")).map(|_| row[3..].trim());
        let (count, rest) = (aside.unwrap_or(row).split_once(char::is_whitespace))
            .filter(|(count, _)| count.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
            .ok_or_else(not_understood)?;
        let rest = rest.trim_start();
        let rest = rest.strip_prefix("x ").unwrap_or(rest);
        let printed = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let rest = printed.map_or(rest, |(_, rest)| rest).trim_start();
        let end = MARKS.iter().filter_map(|mark| rest.find(mark)).min().unwrap_or(rest.len());
        let (name, marks) = (rest[..end].trim(), rest[end..].to_lowercase());
        let category = marks.split_once(" [").and_then(|(_, rest)| rest.split([',', ']']).next());
        let section = match category
            .map(|first| (section_named(first.split('{').next().unwrap_or(first)), first))
        {
            _ if marks.contains("*cmdr*") || marks.contains("!commander") => Section::Commander,
            _ if aside.is_some() => Section::Sideboard,
            Some((Some(Section::Commander), _)) => Section::Commander,
            Some((Some(Section::Sideboard), first)) if !first.starts_with("tokens") => {
                Section::Sideboard
            }
            Some((_, first)) if first.contains("{nodeck}") => Section::Sideboard,
            _ => self.section,
        };
        self.is_marked |= aside.is_some() || category.is_some();
        let name = if self.cards.contains(name) { name } else { without_printing(name) };
        let count = read_count(line, count.trim_end_matches(['x', 'X']))?;
        self.entries.push(ListedCard { line, count, name: name.to_string(), section });
        Ok(())
    }

    /// Of exactly two groups with no marks, the second is MTGO's sideboard.
    fn finish(mut self) -> Result<Vec<ListedCard>, ReadError> {
        self.breaks.retain(|&first| 0 < first && first < self.entries.len());
        self.breaks.dedup();
        if let ([first], false) = (&self.breaks[..], self.is_marked) {
            let (main, rest) = self.entries.split_at_mut(*first);
            let size =
                |entries: &[ListedCard]| entries.iter().map(|entry| entry.count).sum::<usize>();
            let (is_whole, is_few) = (size(main) >= SMALLEST_DECK, size(rest) <= MAX_SIDEBOARD);
            if self.has_main_heading && !(is_whole && is_few) {
                return Ok(self.entries);
            } else if !is_whole && !is_few {
                let message = "the cards after a blank line are the sideboard, and these are more than 15; \
                               remove the blank line, or write `Sideboard` above them";
                return Err(at_line(rest[0].line, message));
            }
            for entry in rest.iter_mut().filter(|entry| entry.section == Section::Main) {
                entry.section = Section::Sideboard;
            }
        }
        Ok(self.entries)
    }
}

fn section_named(title: &str) -> Option<Section> {
    let is_named = |titles: &[&str]| titles.iter().any(|known| names::same(known, title));
    SECTIONS.iter().find(|(_, titles)| is_named(titles)).map(|&(section, _)| section)
}

fn classify(text: &str) -> Line<'_> {
    let is_comment = text.starts_with("//") || text.starts_with('#');
    // A heading may have a count on either side, and any punctuation.
    let title = text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let title = title.trim_end_matches("cards").trim_end_matches(|c: char| !c.is_alphabetic());
    let is_group = |word: &str| {
        GROUPS.contains(&word) || word.strip_suffix('s').is_some_and(|word| GROUPS.contains(&word))
    };
    let mut words = title.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    match section_named(title) {
        _ if text.is_empty() => Line::Blank,
        Some(section) => Line::Heading(section),
        None if text.starts_with('[') && text.ends_with(']') => Line::Heading(Section::Sideboard),
        None if !title.is_empty() && words.all(is_group) => Line::Group,
        None if is_comment
            || ["NAME:", "AUTHOR:", "LAYOUT "].iter().any(|key| text.starts_with(key)) =>
        {
            Line::Remark
        }
        None => Line::Row(text),
    }
}

/// Drops `(SET)` or `(SET) 169` from the end of a name.
fn without_printing(name: &str) -> &str {
    let is_printing = |rest: &str| {
        rest.split_once(')')
            .is_some_and(|(set, number)| !set.contains(' ') && !number.trim().contains(' '))
    };
    name.rsplit_once(" (")
        .filter(|(_, rest)| is_printing(rest))
        .map_or(name, |(name, _)| name.trim())
}
