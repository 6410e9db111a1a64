//! Cards out, as a sheet.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::SheetNotes;
use super::header::Key;
use crate::rules::{Card, CardSet};

/// A sheet that reads back as the same cards.
pub(crate) fn write(cards: &CardSet, notes: &SheetNotes) -> String {
    let flag = |is_set| if is_set { "yes" } else { "no" }.to_owned();
    // Names are numbered as they appear, so they are only safe to write while that order holds.
    let mut seen = BTreeSet::new();
    let order = cards.cards().iter().map(|card| card.family).filter(|&family| seen.insert(family));
    let named = notes.family_names.iter().map(|named| named.0);
    let has_names = order.eq(named.clone()) && named.zip(1..).all(|(family, n)| family.0 == n);
    let cell = |card: &Card, key: &Key| match key {
        Key::Name => quoted(&card.name),
        Key::Family if has_names => quoted(&notes.family_names[card.family.0 as usize - 1].1),
        Key::Family => card.family.0.to_string(),
        Key::Rank => card.rank.to_string(),
        Key::Cost => card.cost.to_string(),
        Key::Life => card.life.to_string(),
        Key::Attack => card.attack.to_string(),
        Key::Stage => card.stage.0.to_string(),
        Key::Defense => card.defense.to_string(),
        Key::Mage => flag(card.mage),
        Key::Heal => card.heal.to_string(),
        Key::RearOnly => flag(card.rear_only),
        Key::NoAssassin => flag(card.no_assassin),
        Key::AlwaysBuild => flag(card.always_build),
        Key::Copies => card.copies.map(|copies| copies.to_string()).unwrap_or_default(),
    };
    let line = |cells: Vec<String>| cells.join(",") + "\n";
    let header = line(Key::VARIANTS.iter().map(|key| key.name().into()).collect());
    let rows = cards
        .cards()
        .iter()
        .map(|card| line(Key::VARIANTS.iter().map(|key| cell(card, key)).collect()));
    std::iter::once(header).chain(rows).collect()
}

/// A spreadsheet would run a cell that starts as a formula does. A space, which the reader trims,
/// keeps it text.
fn quoted(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { " " } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
