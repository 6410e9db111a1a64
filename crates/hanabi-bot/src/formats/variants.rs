//! The site's own list of variants, for those that are newer than this crate.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use strum::VariantArray;
use tiebreak_core::NameError;
use tiebreak_support::{json, names, text};

use super::ReadError;
use crate::rules::recipe::{Recipe, SpecialRank, Twists, unsupported};
use crate::rules::suit::{Color, Suit, Touch};
use crate::rules::{Rules, SetupError, Variant};

/// The keys of the list that each switch a rule on.
const SWITCHES: [(&str, Twists); 13] = [
    ("clueStarved", Twists::CLUE_STARVED),
    ("scarceOnes", Twists::SCARCE_ONES),
    ("upOrDown", Twists::UP_OR_DOWN),
    ("throwItInAHole", Twists::IN_A_HOLE),
    ("alternatingClues", Twists::ALTERNATING),
    ("colorCluesTouchNothing", Twists::COLOR_BLIND),
    ("rankCluesTouchNothing", Twists::NUMBER_BLIND),
    ("oddsAndEvens", Twists::ODDS_AND_EVENS),
    ("funnels", Twists::FUNNELS),
    ("chimneys", Twists::CHIMNEYS),
    ("synesthesia", Twists::SYNESTHESIA),
    ("cowAndPig", Twists::MUFFLED),
    ("duck", Twists::MUFFLED),
];

/// The variants that names and ids stand for. The default knows those that are built in; a list
/// that was read goes before them.
///
/// ```
/// use hanabi_bot::Variants;
///
/// let list = r#"[{"id": 9000, "name": "Duet", "suits": ["Red", "Pink", "Gray Reversed"]}]"#;
/// let variants = Variants::from_bytes(list.as_bytes())?;
/// assert_eq!(variants.with_id(9000)?.cards().count(), 25);
/// assert_eq!(variants.named("6 suits")?.id(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Variants {
    /// A variant that cannot be played is an error only for whoever asks for it.
    by_id: BTreeMap<u32, Result<Variant, NameError>>,
    ids: BTreeMap<String, u32>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    id: u32,
    name: String,
    suits: Option<Vec<String>>,
    clue_colors: Option<Vec<String>>,
    clue_ranks: Option<Vec<u8>>,
    special_rank: Option<u8>,
    critical_rank: Option<u8>,
    #[serde(rename = "newID")]
    _new_id: Option<IgnoredAny>,
    #[serde(flatten)]
    rules: BTreeMap<String, serde_json::Value>,
}

impl Variants {
    /// Reads the site's `variants.json`, or a table with an id and a name on each line.
    ///
    /// # Errors
    ///
    /// Names the place of bad JSON or of a bad line.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::from_text(&text::read(bytes, text::MAX_INPUT_BYTES)?)
    }

    pub(crate) fn from_text(text: &str) -> Result<Self, ReadError> {
        let is_table = !text.trim_start().starts_with(['[', '{', '/']);
        let mut list = Self::default();
        for entry in if is_table { table(text)? } else { json::from_str(text)? } {
            list.ids.insert(names::fold(&entry.name), entry.id);
            list.by_id.insert(entry.id, entry.variant());
        }
        Ok(list)
    }

    /// The variant of a name, whatever its case and spacing.
    ///
    /// # Errors
    ///
    /// Offers the nearest names, or says which rule is not modelled.
    pub fn named(&self, name: &str) -> Result<Variant, NameError> {
        let listed = self.ids.get(&names::fold(name)).and_then(|id| self.by_id.get(id));
        listed.map_or_else(|| name.parse(), Clone::clone)
    }

    /// The variant of an id.
    ///
    /// # Errors
    ///
    /// As [`Variant::from_id`].
    pub fn with_id(&self, id: u32) -> Result<Variant, SetupError> {
        match self.by_id.get(&id) {
            Some(listed) => listed.clone().map_err(|error| SetupError::at("", error.into())),
            None => Variant::from_id(id),
        }
    }

    /// As [`Rules::of_site_seed`].
    ///
    /// # Errors
    ///
    /// Fails on another form of name, or an unknown variant id.
    pub fn rules_of_site_seed(&self, name: &str) -> Result<Rules, SetupError> {
        Rules::of_site_seed_by(name, |id| self.with_id(id))
    }
}

/// Whatever stands above the first row with an id is a title or a header.
fn table(text: &str) -> Result<Vec<Entry>, ReadError> {
    const EXPECTED: &str = "expected an id and a name, in that order";
    fn cells(line: &str) -> impl Iterator<Item = &str> {
        let cells = line.split(['\t', ';', ',']).map(|cell| cell.trim().trim_matches('"'));
        cells.filter(|cell| !cell.is_empty())
    }
    let entry = |line| {
        let mut cells = cells(line);
        let id = cells.next()?;
        let id = id.strip_suffix(".0").unwrap_or(id).parse().ok()?;
        Some(Entry { id, name: cells.next()?.into(), ..Entry::default() })
    };
    let rows = (1..).zip(text.lines()).filter(|(_, line)| cells(line).next().is_some());
    let mut rows = rows
        .map(|(number, line)| (number, entry(line)))
        .skip_while(|(_, entry)| entry.is_none())
        .peekable();
    rows.peek().ok_or_else(|| ReadError::new(format_args!("no variants found; {EXPECTED}")))?;
    rows.map(|(number, entry)| {
        entry.ok_or_else(|| ReadError::at(format_args!("line {number}"), EXPECTED))
    })
    .collect()
}

impl Entry {
    fn variant(self) -> Result<Variant, NameError> {
        let Some(suits) = &self.suits else {
            return self.name.parse().map(|variant: Variant| variant.listed_as(self.id));
        };
        let unknown = |kind, name: &str| {
            unsupported(
                &self.name,
                format_args!("its {kind} `{}` is not modelled", names::Printable(name)),
            )
        };
        let mut recipe = Recipe {
            special: SpecialRank { rank: self.special_rank.unwrap_or(0), ..SpecialRank::default() },
            critical_rank: self.critical_rank.unwrap_or(0),
            clue_ranks: self.clue_ranks.clone(),
            ..Recipe::default()
        };
        for name in suits {
            recipe.suits.push(Suit::named(name).ok_or_else(|| unknown("suit", name))?);
        }
        let color = |name: &String| {
            names::find("colour", name, Color::VARIANTS, Into::into)
                .map_err(|_| unknown("colour", name))
        };
        recipe.clue_colors = self
            .clue_colors
            .as_ref()
            .map(|colors| colors.iter().map(color).collect())
            .transpose()?;
        for (rule, _) in self.rules.iter().filter(|(_, value)| **value != false && !value.is_null())
        {
            match rule.as_str() {
                "specialRankAllClueColors" => recipe.special.by_color = Touch::All,
                "specialRankNoClueColors" => recipe.special.by_color = Touch::Never,
                "specialRankAllClueRanks" => recipe.special.by_rank = Touch::All,
                "specialRankNoClueRanks" => recipe.special.by_rank = Touch::Never,
                "specialRankDeceptive" => recipe.special.by_rank = Touch::Crossed,
                _ => {
                    let switch = SWITCHES.iter().find(|switch| switch.0 == rule);
                    recipe.twists |= switch.ok_or_else(|| unknown("rule", rule))?.1;
                }
            }
        }
        recipe.variant(&self.name).map(|variant| variant.listed_as(self.id))
    }
}
