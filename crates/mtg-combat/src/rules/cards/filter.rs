//! Descriptions of permanents and cards.

use enumset::{EnumSetType, enum_set};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::rules::{Color, Keyword, Set, spelled};

/// A word before the dash of a type line.
#[derive(Debug, Hash, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the game's own")]
#[non_exhaustive]
pub enum Type {
    Creature,
    Artifact,
    Enchantment,
    Land,
    Planeswalker,
    Battle,
    Instant,
    Sorcery,
    Legendary,
    Basic,
    Token,
}

spelled!(Type, "type");

impl Type {
    /// The types of permanents.
    pub const PERMANENTS: Set<Self> = Set::wrap(enum_set!(
        Self::Creature
            | Self::Artifact
            | Self::Enchantment
            | Self::Land
            | Self::Planeswalker
            | Self::Battle
    ));
}

/// A word after the dash of a type line. Its singular and its plural are equal.
///
/// ```
/// use mtg_combat::cards::Subtype;
///
/// assert_eq!(Subtype::from("Elf"), Subtype::from("Elves"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "String"))]
pub struct Subtype(String);

impl From<&str> for Subtype {
    fn from(word: &str) -> Self {
        let word = word.to_lowercase();
        let singular = match word.as_str() {
            "mice" => "mouse",
            "oxen" => "ox",
            "fungi" => "fungus",
            "pegasi" => "pegasus",
            "octopi" => "octopus",
            "homunculi" => "homunculus",
            word => word,
        };
        let stem = singular.trim_end_matches(['s', 'e']);
        Self(match (stem.strip_suffix('y'), stem.strip_suffix('v')) {
            (Some(start), _) => format!("{start}i"),
            (_, Some(start)) => format!("{start}f"),
            _ => stem.to_string(),
        })
    }
}

impl From<String> for Subtype {
    fn from(word: String) -> Self {
        word.as_str().into()
    }
}

/// Whose things are meant, as the card's controller sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Whose {
    /// Both players'.
    #[default]
    Either,
    /// The controller's.
    Yours,
    /// The opponent's.
    Opponents,
}

/// A description of permanents or cards. The default fits all creatures, and each field narrows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Filter {
    /// Who controls them.
    pub whose: Whose,
    /// They have one of these types. With none given, they are creatures.
    pub types: Set<Type>,
    /// They have all of these as well.
    pub also: Set<Type>,
    /// They have none of these.
    pub not_types: Set<Type>,
    /// They have one of these subtypes, if any is given.
    pub subtypes: Vec<Subtype>,
    /// They have none of these.
    pub not_subtypes: Vec<Subtype>,
    /// They have one of these colours, if any is given.
    pub colors: Set<Color>,
    /// They have none of these colours.
    pub not_colors: Set<Color>,
    /// They have this keyword.
    pub with: Option<Keyword>,
    /// They lack this keyword.
    pub without: Option<Keyword>,
    /// They have at least this power.
    pub least_power: Option<i32>,
    /// They have at most this power.
    pub most_power: Option<i32>,
    /// They have at least this toughness.
    pub least_toughness: Option<i32>,
    /// They have at most this toughness.
    pub most_toughness: Option<i32>,
    /// They have at least this mana value.
    pub least_mana_value: Option<i32>,
    /// They have at most this mana value.
    pub most_mana_value: Option<i32>,
    /// They are tapped.
    pub tapped: bool,
    /// They are untapped.
    pub untapped: bool,
    /// They are attacking; with `blocking`, they do either.
    pub attacking: bool,
    /// They are attacking a player, and no planeswalker or battle.
    pub attacking_player: bool,
    /// They are blocking.
    pub blocking: bool,
    /// They have a +1/+1 counter.
    pub grown: bool,
    /// They carry an Equipment.
    pub equipped: bool,
    /// They have a counter, or carry an Equipment or one of their controller's Auras.
    pub modified: bool,
    /// They have damage marked on them.
    pub damaged: bool,
    /// The card itself is left out.
    pub other: bool,
    /// The description is turned round: it fits the creatures that it would not.
    pub inverted: bool,
    /// Those that fit this description count too.
    pub or: Option<Box<Filter>>,
}

impl Filter {
    /// All creatures of a player, or of both.
    pub fn of(whose: Whose) -> Self {
        Self { whose, ..Self::default() }
    }

    /// Everything with one of these types.
    pub fn of_types(types: impl Into<Set<Type>>) -> Self {
        Self { types: types.into(), ..Self::default() }
    }

    /// The same, for those of one more subtype.
    #[must_use]
    pub fn with_subtype(mut self, subtype: &str) -> Self {
        self.subtypes.push(subtype.into());
        self
    }

    /// The same without the card itself.
    #[must_use]
    pub fn others(self) -> Self {
        Self { other: true, ..self }
    }

    /// It and its alternatives.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |filter| filter.or.as_deref())
    }

    pub(crate) fn admits(&self, card_type: Type) -> bool {
        self.parts().any(|part| {
            !part.not_types.contains(card_type)
                && (part.types.contains(card_type)
                    || part.types.is_empty() && card_type == Type::Creature)
        })
    }

    /// Whether it can fit a permanent that a board does not list.
    pub(crate) fn goes_beyond_creatures(&self) -> bool {
        !self.parts().all(|part| part.attacking || part.blocking)
            && [Type::Artifact, Type::Enchantment, Type::Land]
                .into_iter()
                .any(|other| self.admits(other))
    }

    pub(crate) fn minds_figures(&self) -> bool {
        self.parts().any(|part| {
            part.least_power
                .or(part.most_power)
                .or(part.least_toughness)
                .or(part.most_toughness)
                .is_some()
        })
    }

    /// Whether a combat can change what fits it, other than by deaths.
    pub(crate) fn is_changeable(&self) -> bool {
        self.minds_figures()
            || self.minds_history()
            || self.parts().any(|part| {
                part.with.or(part.without).is_some()
                    || part.blocking
                    || part.tapped
                    || part.untapped
            })
    }

    pub(crate) fn minds_history(&self) -> bool {
        self.parts().any(|part| part.grown || part.equipped || part.modified || part.damaged)
    }
}
