//! Parts of an answer's text for people.
//!
//! An answer's `Display` is plain, and its alternate form (`{:#}`) has a terminal's colours.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use tiebreak_core::Explanation;

use crate::names::Printable;

/// A terminal colour or weight.
#[derive(Clone, Copy, Debug)]
pub struct Color(Style);

#[expect(missing_docs, reason = "the names say it all")]
impl Color {
    pub const BOLD: Self = Self(Style::new().bold());
    pub const DIM: Self = Self(Style::new().dimmed());
    pub const RED: Self = Self(AnsiColor::Red.on_default());
    pub const GREEN: Self = Self(AnsiColor::Green.on_default());
    pub const YELLOW: Self = Self(AnsiColor::Yellow.on_default());
    pub const BLUE: Self = Self(AnsiColor::Blue.on_default());
    pub const MAGENTA: Self = Self(AnsiColor::Magenta.on_default());
    pub const CYAN: Self = Self(AnsiColor::Cyan.on_default());
}

/// Colours text, or leaves it plain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    colored: bool,
}

impl Palette {
    /// The palette that a formatter asks for.
    pub fn of(f: &fmt::Formatter<'_>) -> Self {
        Self { colored: f.alternate() }
    }

    /// The text in that colour.
    pub fn paint(self, Color(style): Color, text: impl Display) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// The closing section of a text that ends in a line break: the reasons, if there are any.
#[derive(Debug)]
pub struct Why<'a>(pub Option<&'a Explanation>);

impl Display for Why<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(explanation) = self.0 else { return Ok(()) };
        writeln!(f, "\nWhy:")?;
        let mut reasons = explanation.reasons().iter();
        reasons.try_for_each(|reason| writeln!(f, "  {}", Printable(&reason.to_string())))
    }
}
