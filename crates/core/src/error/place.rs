//! Where in some data a fault is.

use alloc::string::{String, ToString};
use core::fmt::{self, Display};

/// A path such as `units[3].pos`, or words such as `line 3`. It is empty for the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Place(String);

impl Place {
    /// The place that `text` names.
    pub fn new(text: impl Display) -> Self {
        Self(text.to_string())
    }

    /// The same place, seen from the value that holds it at `outer`.
    pub fn within(self, outer: impl Display) -> Self {
        let outer = outer.to_string();
        let needs_dot = !outer.is_empty() && !self.0.is_empty() && !self.0.starts_with('[');
        let dot = if needs_dot { "." } else { "" };
        Self::new(format_args!("{outer}{dot}{}", self.0))
    }

    /// The place as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Writes `place: fault`, or the fault alone if it concerns the whole.
    pub fn introduce(&self, fault: impl Display, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { write!(f, "{fault}") } else { write!(f, "{}: {fault}", self.0) }
    }
}
