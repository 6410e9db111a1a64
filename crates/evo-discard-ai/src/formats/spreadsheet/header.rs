//! Which column holds what.

use std::fmt::Display;

use strum::{IntoStaticStr, VariantArray};
use tiebreak_core::ReadError;
use tiebreak_support::names::{self, Printable};

use super::rows::SheetRow;

/// A row with this many known headings is the header row; those above it are titles.
const HEADINGS_OF_A_HEADER: usize = 3;

/// A column that means something to us.
#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Key {
    Name,
    Family,
    Rank,
    Cost,
    Life,
    Attack,
    Stage,
    Defense,
    Mage,
    Heal,
    RearOnly,
    NoAssassin,
    AlwaysBuild,
    Copies,
}

impl Key {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn is_required(self) -> bool {
        matches!(
            self,
            Self::Name | Self::Family | Self::Rank | Self::Cost | Self::Life | Self::Attack
        )
    }

    pub fn is_flag(self) -> bool {
        matches!(self, Self::Mage | Self::RearOnly | Self::NoAssassin | Self::AlwaysBuild)
    }

    fn is_called(self, heading: &str) -> bool {
        let synonyms: &[&str] = match self {
            Self::Life => &["health", "hp"],
            Self::Attack => &["atk"],
            Self::Defense => &["def", "defence"],
            Self::Copies => &["qty"],
            _ => &[],
        };
        synonyms.iter().chain([&self.name()]).any(|known| names::same(known, heading))
    }

    /// Whether a heading will do if no other is called so: `Cost (SP)`, `Mage?` or `Card name`.
    fn is_suggested_by(self, heading: &str) -> bool {
        let stand_ins: &[&str] = match self {
            Self::Name => &["card", "card name"],
            Self::Cost => &["spawn cost", "mana", "mana cost"],
            Self::Life => &["hit points"],
            Self::Copies => &["quantity"],
            _ => &[],
        };
        let word = heading.split(['(', '[']).next().unwrap_or_default();
        let word = word.trim_matches(['.', ':', '?', '*', ' ']);
        self.is_called(word) || stand_ins.iter().any(|known| names::same(known, word))
    }
}

pub(super) fn is_header(row: &SheetRow) -> bool {
    let is_there = |key: &&Key| row.cells.iter().any(|heading| key.is_suggested_by(heading));
    Key::VARIANTS.iter().filter(is_there).count() >= HEADINGS_OF_A_HEADER
}

/// The header row, understood.
pub(super) struct Header {
    pub row: SheetRow,
    /// By key.
    columns: [Option<usize>; Key::VARIANTS.len()],
}

impl Header {
    pub fn new(row: SheetRow) -> Result<Self, ReadError> {
        let mut header = Self { row, columns: [None; Key::VARIANTS.len()] };
        for &key in Key::VARIANTS {
            header.columns[key as usize] = header.locate(key)?;
        }
        Ok(header)
    }

    fn locate(&self, key: Key) -> Result<Option<usize>, ReadError> {
        let SheetRow { line, cells } = &self.row;
        for fits in [Key::is_called, Key::is_suggested_by] {
            let mut found = (0..cells.len()).filter(|&column| fits(key, &cells[column]));
            let Some(first) = found.next() else { continue };
            return found.next().map_or(Ok(Some(first)), |second| {
                let (name, first) = (key.name(), first + 1);
                let message = format!("column {first} also gives the `{name}`; rename one of them");
                Err(self.error(*line, second, message))
            });
        }
        if !key.is_required() {
            return Ok(None);
        }
        let is_free = |heading: &&str| !Key::VARIANTS.iter().any(|key| key.is_called(heading));
        let near = names::nearest(key.name(), cells.iter().filter(is_free));
        let missing = format!("the heading `{}` is missing", key.name());
        Err(match cells.iter().position(|heading| !heading.is_empty() && near.contains(&heading)) {
            Some(column) => self.error(*line, column, format_args!("{missing}; is this it?")),
            None => ReadError::at(format_args!("line {line}"), missing),
        })
    }

    pub fn column(&self, key: Key) -> Option<usize> {
        self.columns[key as usize]
    }

    pub fn key(&self, column: usize) -> Option<Key> {
        Key::VARIANTS.iter().copied().find(|&key| self.column(key) == Some(column))
    }

    pub fn heading(&self, column: usize) -> Option<&str> {
        self.row.cells.get(column).filter(|heading| !heading.is_empty())
    }

    /// The headings that mean nothing to us. Nobody expects `notes` to.
    pub fn skipped(&self) -> impl Iterator<Item = &str> {
        let unknown = (0..self.row.cells.len()).filter(|&column| self.key(column).is_none());
        unknown.filter_map(|column| self.heading(column)).filter(|name| !names::same(name, "notes"))
    }

    /// A fault at `line 4, column 5 (HP)`.
    pub fn error(&self, line: usize, column: usize, message: impl Display) -> ReadError {
        let heading = self.heading(column).map(|heading| format!(" ({})", Printable(heading)));
        let heading = heading.unwrap_or_default();
        ReadError::at(format_args!("line {line}, column {}{heading}", column + 1), message)
    }
}
