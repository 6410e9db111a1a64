//! Checking the built-in figures and the readers against the public data.

use std::path::Path;

use anyhow::{Result, ensure};
use fm_hand_ai::duel::{Roster, Sort};
use fm_hand_ai::{CardTable, Opponent};
use serde::Deserialize;
use serde_json::Value;

pub fn check_opponents(path: &Path) -> Result<Vec<(String, Result<()>)>> {
    let rows: Vec<Value> = serde_json::from_slice(&std::fs::read(path)?)?;
    let roster = Roster::original();
    let check = |row: &Value| {
        let duelist = roster.find(row["name"].as_str().unwrap_or_default())?;
        ensure!(row["id"] == duelist.number, "it has the number {}", duelist.number);
        ensure!(Opponent::deserialize(row)? == duelist.opponent, "its figures differ");
        Ok(())
    };
    Ok(rows.iter().map(|row| (row["name"].to_string(), check(row))).collect())
}

/// The second table lists the fusions that the first only gains by the game's over-reads.
pub fn check_tables(plain: &CardTable, listed: &CardTable) -> Result<()> {
    ensure!(plain.iter().eq(listed.iter()), "the cards differ");
    for a in plain.iter().map(|card| card.id) {
        ensure!(plain.ritual(a) == listed.ritual(a), "ritual {a} differs");
        for b in plain.iter().map(|card| card.id) {
            ensure!(plain.fusion(a, b) == listed.fusion(a, b), "{a} + {b} differs");
            ensure!(plain.fits(a, b) == listed.fits(a, b), "equip {a} for {b} differs");
        }
    }
    Ok(())
}

pub fn check_sample(full: &CardTable) -> Result<()> {
    let sample = CardTable::sample();
    for card in sample.iter() {
        let a = card.id;
        ensure!(full.card(a) == Some(card), "card {a} differs");
        for b in sample.iter().map(|card| card.id) {
            ensure!(sample.fusion(a, b) == full.fusion(a, b), "{a} + {b} differs");
            ensure!(sample.fits(a, b) == full.fits(a, b), "equip {a} for {b} differs");
        }
    }
    Ok(())
}

/// YGOFM-gamedata has each card's place under each of the deck screen's sorts.
pub fn check_sorts(path: &Path, cards: &CardTable) -> Result<Vec<(Sort, Result<()>)>> {
    let rows: Vec<Value> = serde_json::from_slice(&std::fs::read(path)?)?;
    let columns = ["cardId", "abcSort", "maxSort", "atkSort", "defSort", "typeSort"];
    let check = |sort: Sort, column: &str| {
        let mut list: Vec<_> = cards.iter().map(|card| card.id).collect();
        sort.apply(&mut list, cards);
        let places = list.iter().map(|card| rows[usize::from(card.number()) - 1][column].as_u64());
        ensure!(places.is_sorted(), "the order differs from the column {column}");
        Ok(())
    };
    Ok(Sort::ALL.iter().zip(columns).map(|(&sort, column)| (sort, check(sort, column))).collect())
}
