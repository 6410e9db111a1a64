//! `check`: the faults of a card set.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_support::names::Printable;

use crate::analysis::Fault;
use crate::formats::{CardFile, NamedFlag, Setting, SheetNotes};
use crate::rules::{CardSet, SetupError};

/// The options of [`check`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// Changes to the game's parameters.
    pub set: Vec<Setting>,
}

/// A card set as it was understood, and what is odd about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckAnswer {
    /// The cards, with all defaults filled in.
    pub cards: CardSet,
    /// How many families they form.
    pub families: usize,
    /// What is legal, but probably not meant.
    pub faults: Vec<Finding>,
    /// The flags that cards got by their names.
    pub named_flags: Vec<NamedFlag>,
    /// What else their spreadsheet held.
    #[serde(flatten)]
    pub sheet: SheetNotes,
}

/// A fault with its sentence.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The fault.
    #[serde(flatten)]
    pub fault: Fault,
    /// The same for people.
    pub message: String,
}

impl Finding {
    fn new(fault: Fault, sheet: &SheetNotes) -> Self {
        let mut message = fault.to_string();
        if let Fault::Gap { family, .. } = fault
            && let Some((_, name)) = sheet.family_names.iter().find(|named| named.0 == family)
        {
            message = message.replacen(&family.0.to_string(), name, 1);
        }
        Self { fault, message }
    }
}

/// Finds the faults of a card set.
///
/// ```
/// use evo_discard_ai::{CardFile, api};
///
/// let file = CardFile::from_bytes(b"name,family,rank,cost,life,attack\nWhale,1,captain,900,40,9")?;
/// let answer = api::check(&file, &api::CheckRequest::default())?;
/// assert!(answer.faults[0].message.starts_with("Whale can never be played"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on a parameter out of range.
pub fn check(file: &CardFile, request: &CheckRequest) -> Result<CheckAnswer, SetupError> {
    let faults = super::arena(file, &request.set)?.faults().into_iter();
    let families: BTreeSet<_> = file.cards.cards().iter().map(|card| card.family).collect();
    Ok(CheckAnswer {
        cards: file.cards.clone(),
        families: families.len(),
        faults: faults.map(|fault| Finding::new(fault, &file.sheet)).collect(),
        named_flags: file.named_flags.clone(),
        sheet: file.sheet.clone(),
    })
}

impl Display for CheckAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cards, faults) = (self.cards.cards().len(), self.faults.len());
        writeln!(f, "Cards: {cards}, families: {}, faults: {faults}", self.families)?;
        for finding in &self.faults {
            writeln!(f, "fault: {}", Printable(&finding.message))?;
        }
        for NamedFlag { card, flag } in &self.named_flags {
            writeln!(f, "note: {} is {flag} because of its name", Printable(card))?;
        }
        self.sheet.fmt(f)
    }
}
