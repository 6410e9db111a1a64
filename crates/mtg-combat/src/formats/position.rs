//! The position file.

use serde::Deserialize;
use tiebreak_core::support::InputError;
use tiebreak_core::support::json::{self, OrObject};

use super::cards::Face;
use super::{Cards, Ignored, ReadError};
use crate::rules::{
    Card, CardKind, Color, Creature, Keyword, Land, ManaCost, Permanent, Phase, Position,
    PositionSetup, Set, ShorthandError, Side, Values,
};

/// No list of a position is longer, so longer ones are refused before they are built.
const MAX_COPIES: usize = 1000;

/// A position read from JSON, and what was left out of its cards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PositionFile {
    /// The position.
    pub position: Position,
    /// Each part of a card in play or in hand that is not modelled, once for each card.
    pub ignored: Vec<Ignored>,
}

impl PositionFile {
    /// Reads a position whose cards may be named from `cards`.
    ///
    /// # Errors
    ///
    /// Fails on bad JSON, an unknown key, word or card, and as [`Position::new`] does.
    pub fn from_json(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        let setup = json::from_str(text)
            .and_then(|typed: TypedPosition| typed.setup(cards))
            .map_err(ReadError)?;
        let creatures = setup.you.creatures.iter().chain(&setup.opponent.creatures);
        let ignored =
            Ignored::of(setup.you.hand.iter().chain(creatures.map(|permanent| &permanent.card)));
        Ok(Self { position: Position::new(setup)?, ignored })
    }
}

impl Position {
    /// Reads a position that names no cards but basic lands. For one that does, and to learn what
    /// was left out of rules text, see [`PositionFile`].
    ///
    /// # Errors
    ///
    /// Fails as [`PositionFile::from_json`] does, and on rules text that is not modelled.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let file = PositionFile::from_json(text, &Cards::new())?;
        match file.ignored.first() {
            None => Ok(file.position),
            Some(Ignored { card, text }) => {
                Err(ReadError(InputError::at(card, format_args!("not modelled: {text}"))))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedPosition {
    you: TypedSide,
    opponent: TypedSide,
    #[serde(default)]
    phase: Phase,
    #[serde(default)]
    land_played: bool,
    #[serde(default)]
    values: TypedValues,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedValues {
    life: Option<u32>,
    opponent_life: Option<u32>,
    poison: Option<u32>,
    land: Option<u32>,
    spell: Option<u32>,
    unknown_card: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedSide {
    life: Option<i32>,
    poison: u32,
    lands: Vec<String>,
    tapped_lands: Vec<String>,
    creatures: Vec<OrObject<TypedCard>>,
    hand: Vec<OrObject<TypedCard>>,
    unknown_cards: u32,
    graveyard: Vec<OrObject<TypedCard>>,
    library: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedCard {
    card: Option<String>,
    count: Option<usize>,
    name: Option<String>,
    cost: Option<String>,
    #[serde(rename = "type")]
    type_line: Option<String>,
    text: Option<String>,
    power: Option<i32>,
    toughness: Option<i32>,
    keywords: Option<Set<Keyword>>,
    colors: Option<Set<Color>>,
    artifact: Option<bool>,
    toxic: Option<u32>,
    value: Option<u32>,
    tapped: bool,
    summoning_sick: bool,
    damage: u32,
    boost: [i32; 2],
    granted: Set<Keyword>,
    lured: bool,
    attacking: bool,
    blocking: Option<usize>,
}

impl TypedPosition {
    fn setup(self, cards: &Cards) -> Result<PositionSetup, InputError> {
        let you = self.you.side(cards).map_err(|error| error.at_key("you"))?;
        let opponent = self.opponent.side(cards).map_err(|error| error.at_key("opponent"))?;
        let (typed, usual) = (self.values, Values::at(you.life, opponent.life));
        let values = Values {
            life: typed.life.unwrap_or(usual.life),
            opponent_life: typed.opponent_life.unwrap_or(usual.opponent_life),
            poison: typed.poison.unwrap_or(usual.poison),
            land: typed.land.unwrap_or(usual.land),
            spell: typed.spell.unwrap_or(usual.spell),
            unknown_card: typed.unknown_card.unwrap_or(usual.unknown_card),
        };
        Ok(PositionSetup {
            you,
            opponent,
            phase: self.phase,
            land_played: self.land_played,
            values: Some(values),
        })
    }
}

impl TypedSide {
    fn side(self, cards: &Cards) -> Result<Side, InputError> {
        let usual = Side::default();
        let off_the_battlefield = |entry, needs_cost| {
            let typed = TypedCard::from_entry(entry)?;
            let permanent = typed.permanent(cards, needs_cost)?;
            if permanent != Permanent::from(permanent.card.clone()) {
                return Err(InputError::new(
                    "only a card under `creatures` can be tapped, damaged or in combat",
                ));
            }
            Ok((permanent.card, typed.count))
        };
        let creature = |entry| {
            let typed = TypedCard::from_entry(entry)?;
            Ok((typed.permanent(cards, false)?, typed.count))
        };
        Ok(Side {
            life: self.life.unwrap_or(usual.life),
            poison: self.poison,
            lands: expand("lands", self.lands, |entry| lands(&entry))?,
            tapped_lands: expand("tapped_lands", self.tapped_lands, |entry| lands(&entry))?,
            creatures: expand("creatures", self.creatures, creature)?,
            hand: expand("hand", self.hand, |entry| off_the_battlefield(entry, true))?,
            unknown_cards: self.unknown_cards,
            graveyard: expand("graveyard", self.graveyard, |entry| {
                off_the_battlefield(entry, false)
            })?,
            library: self.library.unwrap_or(usual.library),
        })
    }
}

/// Reads a list whose entries may stand for several copies.
fn expand<E, T: Clone>(
    key: &str,
    entries: Vec<E>,
    read: impl Fn(E) -> Result<(T, Option<usize>), InputError>,
) -> Result<Vec<T>, InputError> {
    let mut items = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let place = |error: InputError| error.at_index(index).at_key(key);
        let (item, count) = read(entry).map_err(place)?;
        match count.unwrap_or(1) {
            0 => return Err(place(InputError::new("expected a count of at least 1"))),
            count if count > MAX_COPIES - items.len() => {
                return Err(place(InputError::new("far too many cards")));
            }
            count => items.extend(std::iter::repeat_n(item, count)),
        }
    }
    Ok(items)
}

/// `forest`, or `3 forests`.
fn lands(entry: &str) -> Result<(Land, Option<usize>), InputError> {
    let counted =
        entry.trim().split_once(' ').and_then(|(count, name)| Some((count.parse().ok()?, name)));
    let name = counted.map_or(entry, |(_, name)| name);
    let singular = name.strip_suffix(['s', 'S']).and_then(Land::find);
    Ok((
        singular.map_or_else(|| name.parse(), Ok).map_err(InputError::new)?,
        counted.map(|(count, _)| count),
    ))
}

impl TypedCard {
    fn from_entry(entry: OrObject<Self>) -> Result<Self, InputError> {
        match entry {
            OrObject::Object(typed) => Ok(typed),
            OrObject::Name(text) => Ok(Self { card: Some(text), ..Self::default() }),
            OrObject::Number(number) => Err(InputError::new(format_args!(
                "expected a card's name or an object, found {number}"
            ))),
        }
    }

    fn permanent(&self, cards: &Cards, needs_cost: bool) -> Result<Permanent, InputError> {
        let Self {
            tapped, summoning_sick, damage, boost, granted, lured, attacking, blocking, ..
        } = *self;
        let card = self.read(cards, needs_cost)?;
        Ok(Permanent {
            card,
            tapped,
            summoning_sick,
            damage,
            boost,
            granted,
            lured,
            attacking,
            blocking,
        })
    }

    fn read(&self, cards: &Cards, needs_cost: bool) -> Result<Card, InputError> {
        let (mut face, shorthand) =
            match self.card.as_deref().map(|text| (text, text.parse::<Creature>())) {
                Some((name, Err(ShorthandError::Figures))) => {
                    (cards.face(name)?.into_owned(), None)
                }
                Some((_, Err(error))) => return Err(InputError::new(error)),
                Some((_, Ok(creature))) => (self.blank(needs_cost)?, Some(creature)),
                None => (self.blank(needs_cost)?, None),
            };
        let power = self.power.or(shorthand.as_ref().map(|creature| creature.power));
        let toughness = self.toughness.or(shorthand.as_ref().map(|creature| creature.toughness));
        self.override_in(&mut face)?;
        let mut card = face.card_with(power, toughness);
        card.colors = self.colors.unwrap_or(card.colors);
        let CardKind::Creature(creature) = &mut card.kind else {
            let is_spoken_of = power.is_some()
                || toughness.is_some()
                || self.keywords.is_some()
                || self.value.is_some();
            let is_creature = face.has_type("Creature");
            return match (is_creature, is_spoken_of) {
                (true, _) if !needs_cost || face.power.is_empty() || is_spoken_of => {
                    Err(InputError::new(
                        "give the creature's current `power`, and a `toughness` of at least 1",
                    ))
                }
                (false, true) => Err(InputError::new(format_args!(
                    "{} is not a creature, so it has no figures",
                    card.name
                ))),
                _ => Ok(card),
            };
        };
        if let Some(shorthand) = shorthand {
            creature.keywords.extend(shorthand.keywords.iter());
            (creature.artifact, creature.toxic) =
                (creature.artifact || shorthand.artifact, creature.toxic.max(shorthand.toxic));
            card.colors.extend(shorthand.colors.iter());
        }
        creature.keywords = self.keywords.unwrap_or(creature.keywords);
        creature.artifact = self.artifact.unwrap_or(creature.artifact);
        creature.toxic = self.toxic.unwrap_or(creature.toxic);
        creature.value = self.value;
        if card.name.is_empty() {
            card.name = creature.label();
        }
        Ok(card)
    }

    /// The start of a card that is written out: a creature token.
    fn blank(&self, needs_cost: bool) -> Result<Face, InputError> {
        if needs_cost && self.cost.is_none() {
            return Err(InputError::new(
                "a card that is written out needs a `cost`, as in {\"card\": \"2/2\", \"cost\": \"{1}{G}\"}",
            ));
        }
        Ok(Face { type_line: "Creature".to_string(), is_token: true, ..Face::default() })
    }

    fn override_in(&self, face: &mut Face) -> Result<(), InputError> {
        if let Some(cost) = &self.cost {
            let parsed: ManaCost = cost.parse().map_err(|error| InputError::at("cost", error))?;
            face.colors.extend(parsed.colors().iter());
            face.mana_cost.clone_from(cost);
        }
        for (field, typed) in [
            (&mut face.name, &self.name),
            (&mut face.type_line, &self.type_line),
            (&mut face.text, &self.text),
        ] {
            typed.iter().for_each(|typed| field.clone_from(typed));
        }
        if face.name.is_empty() && !face.has_type("Creature") {
            return Err(InputError::new("the key `name` is missing"));
        }
        Ok(())
    }
}
