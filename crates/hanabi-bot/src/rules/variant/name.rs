//! Variants by name and by id.

use std::fmt::{self, Display};
use std::str::FromStr;

use tiebreak_core::NameError;
use tiebreak_support::names;

use super::Variant;
use super::catalogue::{Colors, Effect, IDS, Part, UNCOUNTED};
use crate::rules::{MAX_SUITS, SetupError, SetupErrorKind, Tokens};

pub(super) const MIN_SUITS: u8 = 3;
const STANDARD: &str = "No Variant";

impl Variant {
    /// The variant with this id on hanab.live.
    ///
    /// # Errors
    ///
    /// Fails for an id that is not known, as are all those of variants with unchecked clues.
    pub fn from_id(id: u32) -> Result<Self, SetupError> {
        let known = known_ids().find(|known| known.0 == id);
        known
            .and_then(|(_, stem, suits)| Self::build(parts_of(stem).ok()?, suits).ok())
            .ok_or_else(|| SetupError::at("", SetupErrorKind::UnknownVariantId(id)))
    }

    /// The variant's id on hanab.live, if [`from_id`](Self::from_id) knows it.
    pub fn id(&self) -> Option<u32> {
        let stem = self.stem();
        known_ids().find(|known| (known.1, known.2) == (&stem, self.suits)).map(|known| known.0)
    }

    /// The name without the number of suits.
    fn stem(&self) -> String {
        self.parts.iter().flatten().map(|part| part.name()).collect::<Vec<_>>().join(" & ")
    }

    /// The parts that are suits, each with the suit that it takes.
    fn special_suits(&self) -> impl Iterator<Item = (u8, Part)> + use<> {
        let is_suit = |part: &Part| matches!(part.effect(), Effect::Suit(_));
        (0..self.suits).rev().zip(self.parts.into_iter().flatten().rev().filter(is_suit))
    }

    pub(crate) fn suit_name(&self, suit: u8) -> String {
        let named = || self.special_suits().filter(|(_, part)| part.name() != "Reversed");
        if let Some((_, part)) = named().find(|&(special, _)| special == suit) {
            return part.name().trim_end_matches(" Reversed").to_lowercase();
        }
        let colors: &[&str] = match usize::from(self.suits) - named().count() {
            ..=2 => &["red", "blue", "green"],
            3 => &["red", "green", "blue", "yellow"],
            _ => &["red", "yellow", "green", "blue", "purple", "teal"],
        };
        colors[usize::from(suit)].into()
    }

    pub(super) fn build(parts: [Option<Part>; 2], suits: u8) -> Result<Self, NameError> {
        let mut variant = Self { parts, ..Self::plain(suits) };
        for part in parts.into_iter().flatten() {
            match part.effect() {
                Effect::Suit(_) => {}
                Effect::OtherClues => variant.checks_clues = false,
                Effect::Mix([of_five, of_six]) => {
                    variant.checks_clues = false;
                    if let Some(suit) = if suits == MAX_SUITS { of_six } else { of_five } {
                        variant.single_copies.set(suit, true);
                    }
                }
                Effect::ClueStarved => variant.refund = Tokens::HALF,
                Effect::CriticalFours => variant.copies[3] = 1,
                Effect::ScarceOnes => variant.copies[0] = 2,
                Effect::Unsupported(reason) => {
                    let message = format!("the variant `{variant}` is not supported: {reason}");
                    return Err(NameError::new(message));
                }
            }
        }
        for (index, part) in variant.special_suits() {
            if let Effect::Suit(suit) = part.effect() {
                variant.single_copies.set(index, suit.single_copies);
                variant.reversed.set(index, suit.reversed);
                variant.all_colors.set(index, suit.colors == Colors::All);
                variant.no_color.set(index, suit.colors == Colors::None);
                variant.checks_clues &= suit.colors != Colors::Unchecked;
            }
        }
        Ok(variant)
    }
}

/// Each id with the stem of its name and its number of suits.
fn known_ids() -> impl Iterator<Item = (u32, &'static str, u8)> {
    IDS.iter().flat_map(|&(stem, ids)| {
        ids.iter().zip((MIN_SUITS..=MAX_SUITS).rev()).map(move |(&id, suits)| (id, stem, suits))
    })
}

fn parts_of(stem: &str) -> Result<[Option<Part>; 2], NameError> {
    if stem.is_empty() {
        return Ok([None; 2]);
    }
    let part = |typed: &str| {
        Part::all().find(|part| names::same(part.name(), typed)).ok_or_else(|| {
            let known = Part::all().map(Part::name).chain([STANDARD]);
            names::unknown("variant", typed.trim(), known)
        })
    };
    // Wording an error is slow, and a batch asks for every deck.
    let is_one_part = || Part::all().any(|part| names::same(part.name(), stem));
    match stem.split_once('&') {
        Some((first, second)) if !is_one_part() => Ok([Some(part(first)?), Some(part(second)?)]),
        _ => Ok([Some(part(stem)?), None]),
    }
}

/// Splits `Black (6 Suits)` or `6 Suits` into the stem and the number.
fn split_count(name: &str) -> Option<(&str, u8)> {
    let start = name.find(|c: char| c == '(' || c.is_ascii_digit())?;
    let count = names::fold(&name[start..]);
    let suits = count.trim_matches(['(', ')']).strip_suffix("suits")?.parse().ok()?;
    let stem = &name[..start];
    Some((if names::fold(stem).is_empty() { "" } else { stem }, suits))
}

impl FromStr for Variant {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        if names::same(name, STANDARD) {
            return Ok(Self::default());
        }
        let is_uncounted = UNCOUNTED.iter().any(|known| names::same(known, name));
        let (stem, suits) = match split_count(name) {
            Some(counted) => counted,
            None => (name, if is_uncounted { MAX_SUITS } else { 0 }),
        };
        let parts = parts_of(stem)?;
        if (MIN_SUITS..=MAX_SUITS).contains(&suits) {
            return Self::build(parts, suits);
        }
        let example = Self::build(parts, 5)?;
        Err(NameError::new(format!(
            "the variant `{}` needs a number of suits from 3 to 6, as in `{example}`",
            names::Printable(name)
        )))
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.stem().as_str(), self.suits) {
            ("", 5) => f.write_str(STANDARD),
            ("", suits) => write!(f, "{suits} Suits"),
            (stem, MAX_SUITS) if UNCOUNTED.contains(&stem) => f.write_str(stem),
            (stem, suits) => write!(f, "{stem} ({suits} Suits)"),
        }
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
