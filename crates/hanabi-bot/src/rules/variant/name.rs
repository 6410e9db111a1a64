//! How a variant follows from its name: one or two parts, and a number of suits.

use std::fmt::{self, Display};
use std::str::FromStr;

use tiebreak_core::NameError;
use tiebreak_support::names;

use super::recipe::{Recipe, SpecialRank, Twists, unsupported};
use super::suit::{Suit, Touch};
use super::{MIN_SUITS, Variant, ids};
use crate::rules::{MAX_SUITS, RANKS, SetupError, SetupErrorKind};

const STANDARD: &str = "No Variant";

/// The six-suit variants whose names do not say so.
const UNCOUNTED: [&str; 3] = ["Dual-Color Mix", "Ambiguous Mix", "Ambiguous & Dual-Color Mix"];

const TWISTS: [(&str, Twists); 14] = [
    ("Clue Starved", Twists::CLUE_STARVED),
    ("Scarce Ones", Twists::SCARCE_ONES),
    ("Up or Down", Twists::UP_OR_DOWN),
    ("Throw It in a Hole", Twists::IN_A_HOLE),
    ("Alternating Clues", Twists::ALTERNATING),
    ("Color Blind", Twists::COLOR_BLIND),
    ("Number Blind", Twists::NUMBER_BLIND),
    ("Totally Blind", Twists::COLOR_BLIND.union(Twists::NUMBER_BLIND)),
    ("Odds and Evens", Twists::ODDS_AND_EVENS),
    ("Funnels", Twists::FUNNELS),
    ("Chimneys", Twists::CHIMNEYS),
    ("Synesthesia", Twists::SYNESTHESIA),
    ("Cow & Pig", Twists::MUFFLED),
    ("Duck", Twists::MUFFLED),
];

const OTHER_PARTS: [&str; 5] =
    ["Reversed", "Critical Fours", "Color Mute", "Number Mute", "Sudoku"];

/// What may come before `-Ones` and `-Fives`: all but the last are touched as that suit is.
const RANK_PARTS: [&str; 9] = [
    "Rainbow",
    "Pink",
    "White",
    "Brown",
    "Omni",
    "Null",
    "Muddy-Rainbow",
    "Light-Pink",
    "Deceptive",
];

/// The suits that come before the special ones, unless a family has others. A variant takes the
/// start of the first list that is long enough.
const PLAIN: &[&str] = &["Red, Blue", "Red, Green, Blue", "Red, Yellow, Green, Blue, Purple, Teal"];

#[rustfmt::skip]
const FAMILIES: [(&str, &[&str]); 13] = [
    ("Ambiguous", &["Tomato, Mahogany, Berry, Navy", "Tomato, Mahogany, Emerald, Olive, Berry, Navy"]),
    ("Very Ambiguous", &["Berry, Navy, Sky", "Tomato, Mahogany, Carrot, Berry, Navy, Sky"]),
    ("Extremely Ambiguous", &["Ice, Aqua, Sky, Berry, Navy, Ocean"]),
    ("Matryoshka", &["Ruby, Yam, Geas, Beatnik, Plum, Taupe"]),
    ("Dual-Color", &[
        "Tangerine, Violet, Jade",
        "Tangerine, Lime, Cyan, Indigo, Cardinal",
        "Tangerine, Violet, Maroon, Jade, Tan, Cobalt",
    ]),
    ("Special Mix", &["Black, Rainbow, Pink, White, Brown, Null"]),
    ("Ambiguous Mix", &["Tomato, Mahogany, Sky, Navy, Black, White"]),
    ("Dual-Color Mix", &["Tangerine, Violet, Jade, Black, Rainbow, White"]),
    ("Ambiguous & Dual-Color Mix", &["Peach, Tangerine, Magenta, Violet, Lime, Jungle"]),
    ("Candy Corn Mix", &["Red, Tangerine, Yellow, White, Brown, Cocoa Rainbow"]),
    ("Holiday Mix", &["Dark Pink, Green, White, Sky, Navy", "Light Pink, Red, Green, White, Sky, Navy"]),
    ("Valentine Mix", &["Red, Pink, White, Light Pink, Cocoa Rainbow, Null"]),
    ("RGB Mix", &["Red, Gold, Green, Cyan, Blue, Violet"]),
];

/// Every part that a name may have, in its pieces, as the site spells it.
fn known_parts() -> impl Iterator<Item = [&'static str; 2]> {
    let twists = TWISTS.iter().map(|twist| twist.0).chain(OTHER_PARTS);
    let whole = Suit::special().chain(twists).chain(FAMILIES.iter().map(|family| family.0));
    let ranks = RANK_PARTS.into_iter().flat_map(|part| [[part, "-Ones"], [part, "-Fives"]]);
    whole.map(|part| [part, ""]).chain(Suit::special().map(|suit| [suit, " Reversed"])).chain(ranks)
}

/// A part as the site spells it.
fn spelled(typed: &str) -> Option<String> {
    let key = names::fold(typed);
    let is_typed = |&[start, end]: &[&str; 2]| {
        let middle = key.len().saturating_sub(end.len().saturating_sub(1));
        key.split_at_checked(middle)
            .is_some_and(|(a, b)| names::same(a, start) && names::same(b, end))
    };
    known_parts().find(is_typed).map(|pieces| pieces.concat())
}

fn parts_of(stem: &str) -> Result<[String; 2], NameError> {
    if let Some(only) = names::fold(stem).is_empty().then(String::new).or_else(|| spelled(stem)) {
        return Ok([only, String::new()]);
    }
    let part = |typed: &str| {
        spelled(typed).ok_or_else(|| {
            let known: Vec<String> = known_parts().map(|pieces| pieces.concat()).collect();
            names::unknown(
                "variant",
                typed.trim(),
                known.iter().map(String::as_str).chain([STANDARD]),
            )
        })
    };
    let (first, second) = stem.rsplit_once('&').unwrap_or((stem, ""));
    Ok([part(first)?, part(second)?])
}

/// Splits `Black (6 Suits)` or `6 Suits` into the stem and the number, which is 0 if there is none.
fn split_count(name: &str) -> (&str, u8) {
    let counted = || {
        let start = name.find(|c: char| c == '(' || c.is_ascii_digit())?;
        let count = names::fold(&name[start..]);
        Some((&name[..start], count.trim_matches(['(', ')']).strip_suffix("suits")?.parse().ok()?))
    };
    match counted() {
        Some(counted) => counted,
        None if names::same(name, STANDARD) => ("", 5),
        None if UNCOUNTED.iter().any(|known| names::same(known, name)) => (name, MAX_SUITS),
        None => (name, 0),
    }
}

fn full_name((parts, suits): ids::Entry<'_>) -> String {
    match (parts, suits) {
        (["", _], 5) => STANDARD.into(),
        (["", _], _) => format!("{suits} Suits"),
        ([only, ""], MAX_SUITS) if UNCOUNTED.contains(&only) => only.into(),
        ([only, ""], _) => format!("{only} ({suits} Suits)"),
        ([first, second], _) => format!("{first} & {second} ({suits} Suits)"),
    }
}

/// The variant of parts that are spelt as on the site.
fn build(entry @ (parts, count): ids::Entry<'_>) -> Result<Variant, NameError> {
    let name = full_name(entry);
    let (mut recipe, mut family, mut special) = (Recipe::default(), PLAIN, Vec::new());
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        let rank_part = |ending, rank| part.strip_suffix(ending).map(|like| (like, rank));
        if let Some((_, twists)) = TWISTS.iter().find(|twist| twist.0 == part) {
            recipe.twists |= *twists;
        } else if let Some((_, suits)) = FAMILIES.iter().find(|family| family.0 == part) {
            family = suits;
        } else if let Some((like, rank)) = rank_part("-Ones", 1).or(rank_part("-Fives", RANKS)) {
            let traits = Suit::named(like).map(Suit::traits);
            let (by_color, by_rank) =
                traits.map_or((Touch::Own, Touch::Crossed), |suit| (suit.by_color, suit.by_rank));
            recipe.special = SpecialRank { rank, by_color, by_rank };
            let others = (1..=RANKS).filter(|&other| other != rank || by_rank == Touch::Own);
            recipe.clue_ranks = Some(others.collect());
        }
        match part {
            "Critical Fours" => recipe.critical_rank = 4,
            "Color Mute" => recipe.clue_colors = Some(Vec::new()),
            "Number Mute" | "Synesthesia" => recipe.clue_ranks = Some(Vec::new()),
            "Odds and Evens" => recipe.clue_ranks = Some(vec![1, 2]),
            "Sudoku" => return Err(unsupported(&name, "each stack starts at another rank")),
            _ => special.extend(Suit::named(part)),
        }
    }
    let ordinary = usize::from(count) - special.len();
    let list = family.iter().find(|list| list.split(", ").count() >= ordinary).unwrap_or(&"");
    recipe.suits = list.split(", ").take(ordinary).filter_map(Suit::named).chain(special).collect();
    if let Some(last) = recipe.suits.last_mut() {
        last.is_reversed |= parts.contains(&"Reversed");
    }
    recipe.variant(&name)
}

impl Variant {
    /// The variant with this id on hanab.live.
    ///
    /// # Errors
    ///
    /// Fails for an id that is newer than this crate, and for a variant that is not supported.
    pub fn from_id(id: u32) -> Result<Self, SetupError> {
        let entry = ids::entry(id).ok_or(SetupErrorKind::UnknownVariantId(id));
        entry.and_then(|entry| Ok(build(entry)?)).map_err(|kind| SetupError::at("", kind))
    }

    /// The same variant, with the id that a list gives it.
    #[cfg(feature = "json")]
    pub(crate) fn listed_as(self, id: u32) -> Self {
        Self { listed_id: Some(id), ..self }
    }

    /// The variant's id on hanab.live; `None` for a mix of parts that the site does not offer.
    pub fn id(&self) -> Option<u32> {
        self.listed_id.or_else(|| {
            let (stem, suits) = split_count(&self.name);
            let [first, second] = parts_of(stem).ok()?;
            ids::id(([&first, &second], suits))
        })
    }
}

impl Default for Variant {
    fn default() -> Self {
        build((["", ""], 5)).expect("the standard game has a valid recipe")
    }
}

impl FromStr for Variant {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let (stem, suits) = split_count(name);
        let [first, second] = parts_of(stem)?;
        if (MIN_SUITS..=MAX_SUITS).contains(&suits) {
            return build(([&first, &second], suits));
        }
        let example = build(([&first, &second], 5))?;
        Err(NameError::new(format!(
            "the variant `{}` needs a number of suits from 3 to 6, as in `{example}`",
            names::Printable(name)
        )))
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Variant {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Variant {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
