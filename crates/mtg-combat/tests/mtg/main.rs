//! Tests of one combat and of whole rounds.

mod combat;
mod round;

use mtg_combat::Keyword;
use tiebreak_core::{Chance, Seeded};

/// So many seeded cases, scaled by `PROPTEST_CASES`: 256 is the usual run.
fn cases(usual: u32) -> u32 {
    usual * proptest::prelude::ProptestConfig::default().cases / 256
}

fn pick<T: Clone>(dice: &mut Seeded, items: &[T]) -> T {
    items[dice.below("item", items.len() as u32) as usize].clone()
}

/// The keywords that the plain rules of the tests know.
const KEYWORDS: &[Keyword] = Keyword::ALL.split_at(37).0;

/// The path of an example file.
#[cfg(feature = "json")]
fn example(name: &str) -> String {
    format!("{}/../../fixtures/mtg-combat/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[cfg(feature = "json")]
fn example_set() -> mtg_combat::cards::Cards {
    mtg_combat::cards::Cards::load(example("set.json")).unwrap()
}
