//! Tests of planning a whole round.

mod boards;
mod brute;
#[cfg(feature = "json")]
mod files;
mod hands;
#[cfg(feature = "cli")]
mod matches;
#[cfg(feature = "json")]
mod plans;
#[cfg(feature = "json")]
mod text;

/// The path of an example file.
#[cfg(feature = "json")]
fn example(name: &str) -> String {
    format!("{}/../../fixtures/mtg-combat/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[cfg(feature = "json")]
fn example_set() -> mtg_combat::Cards {
    let mut cards = mtg_combat::Cards::new();
    cards.read(std::fs::File::open(example("set.json")).unwrap()).unwrap();
    cards
}
