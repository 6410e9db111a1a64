//! The position file.

mod card;

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json::{self, OrObject};

use self::card::TypedCard;
use super::Cards;
use crate::rules::{Ignored, Land, Permanent, Phase, Position, PositionSetup, Side, Values};

/// A position read from JSON, and what was left out of its cards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PositionFile {
    /// The position.
    pub position: Position,
    /// Each part of a card in play or in hand that is not modelled, once for each card.
    pub ignored: Vec<Ignored>,
}

impl From<Position> for PositionFile {
    fn from(position: Position) -> Self {
        Self { position, ignored: Vec::new() }
    }
}

impl PositionFile {
    /// Reads a position whose cards may be named from `cards`.
    ///
    /// # Errors
    ///
    /// Fails on bad JSON, an unknown key, word or card, and as [`Position::new`] does.
    pub fn from_json(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        let setup = json::from_str(text).and_then(|typed: TypedPosition| typed.setup(cards))?;
        let creatures = [&setup.you, &setup.opponent]
            .into_iter()
            .flat_map(|side| side.creatures.iter().chain(&side.permanents));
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
                Err(ReadError::at(card, format_args!("not modelled: {text}")))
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
    creature_card: Option<u32>,
    removal: Option<u32>,
    trick: Option<u32>,
    spell: Option<u32>,
    unknown_card: Option<u32>,
    counter: Option<u32>,
    tutor: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedSide {
    life: Option<i32>,
    poison: u32,
    lands: Vec<String>,
    tapped_lands: Vec<String>,
    creatures: Vec<OrObject<TypedCard>>,
    permanents: Vec<OrObject<TypedCard>>,
    hand: Vec<OrObject<TypedCard>>,
    unknown_cards: u32,
    graveyard: Vec<OrObject<TypedCard>>,
    library: Option<u32>,
}

impl TypedPosition {
    fn setup(self, cards: &Cards) -> Result<PositionSetup, ReadError> {
        let you = self.you.side(cards).map_err(|error| error.at_key("you"))?;
        let opponent = self.opponent.side(cards).map_err(|error| error.at_key("opponent"))?;
        let (typed, usual) = (self.values, Values::suited_to(&you, &opponent));
        let values = Values {
            life: typed.life.unwrap_or(usual.life),
            opponent_life: typed.opponent_life.unwrap_or(usual.opponent_life),
            poison: typed.poison.unwrap_or(usual.poison),
            land: typed.land.unwrap_or(usual.land),
            creature_card: typed.creature_card.unwrap_or(usual.creature_card),
            removal: typed.removal.unwrap_or(usual.removal),
            trick: typed.trick.unwrap_or(usual.trick),
            spell: typed.spell.unwrap_or(usual.spell),
            unknown_card: typed.unknown_card.unwrap_or(usual.unknown_card),
            counter: typed.counter.unwrap_or(usual.counter),
            tutor: typed.tutor.unwrap_or(usual.tutor),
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
    fn side(self, cards: &Cards) -> Result<Side, ReadError> {
        let usual = Side::default();
        let off_the_battlefield = |entry, needs_cost| {
            let typed = TypedCard::from_entry(entry)?;
            let permanent = typed.permanent(cards, needs_cost)?;
            if permanent != Permanent::from(permanent.card.clone()) {
                return Err(ReadError::new(
                    "only a card on the battlefield can be tapped, damaged or in combat",
                ));
            }
            Ok((permanent.card, typed.copies()))
        };
        let creature = |entry| {
            let typed = TypedCard::from_entry(entry)?;
            Ok((typed.permanent(cards, false)?, typed.copies()))
        };
        Ok(Side {
            life: self.life.unwrap_or(usual.life),
            poison: self.poison,
            lands: expand("lands", self.lands, Side::MAX_LANDS, |entry| lands(&entry))?,
            tapped_lands: expand("tapped_lands", self.tapped_lands, Side::MAX_LANDS, |entry| {
                lands(&entry)
            })?,
            creatures: expand("creatures", self.creatures, Side::MAX_CREATURES, creature)?,
            permanents: expand("permanents", self.permanents, Side::MAX_CREATURES, creature)?,
            hand: expand("hand", self.hand, Side::MAX_HAND, |entry| {
                off_the_battlefield(entry, true)
            })?,
            unknown_cards: self.unknown_cards,
            graveyard: expand("graveyard", self.graveyard, Side::MAX_GRAVEYARD, |entry| {
                off_the_battlefield(entry, false)
            })?,
            library: self.library.unwrap_or(usual.library),
        })
    }
}

/// Reads a list whose entries may stand for several copies. One that is too long is refused before
/// it is built.
fn expand<E, T: Clone>(
    key: &str,
    entries: Vec<E>,
    most: usize,
    read: impl Fn(E) -> Result<(T, usize), ReadError>,
) -> Result<Vec<T>, ReadError> {
    let mut items = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let place = |error: ReadError| error.at_index(index).at_key(key);
        let (item, count) = read(entry).map_err(place)?;
        match count {
            0 => return Err(place(ReadError::new("expected a count of at least 1"))),
            count if count > most - items.len() => {
                return Err(place(ReadError::new(format_args!(
                    "more than {most} cards in this list"
                ))));
            }
            count => items.extend(std::iter::repeat_n(item, count)),
        }
    }
    Ok(items)
}

/// `forest`, or `3 forests`.
fn lands(entry: &str) -> Result<(Land, usize), ReadError> {
    let counted = entry
        .trim()
        .split_once(char::is_whitespace)
        .and_then(|(count, name)| Some((count.parse().ok()?, name)));
    let name = counted.map_or(entry, |(_, name)| name);
    let singular = name.strip_suffix(['s', 'S']).and_then(Land::find);
    Ok((
        singular.map_or_else(|| name.parse(), Ok).map_err(ReadError::new)?,
        counted.map_or(1, |(count, _)| count),
    ))
}
