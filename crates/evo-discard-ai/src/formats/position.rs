//! A position as JSON gives it: cards by name, and lists that may be short.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json::OrObject;
use tiebreak_support::names;

use super::card::CardEntry;
use crate::rules::{AnySetup, CardId, CardSet, Position, Rules, Slot, Unit};

type Result<T> = std::result::Result<T, ReadError>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PositionEntry {
    pub cards: Option<Vec<CardEntry>>,
    #[serde(default)]
    hand: Vec<Option<String>>,
    #[serde(default)]
    board: Vec<Option<OrObject<UnitEntry>>>,
    #[serde(default)]
    enemy_board: Vec<Option<OrObject<UnitEntry>>>,
    life: Option<u32>,
    #[serde(default)]
    spawn_points: u32,
    draw_pile: Option<Vec<String>>,
    latest_draw: Option<Slot>,
    #[serde(default)]
    build_in_progress: bool,
    rules: Option<Rules>,
    enemy_life: Option<u32>,
    enemy_spawn_points: Option<u32>,
    enemy_hand_size: Option<u32>,
    income: Option<u32>,
    spawn_cap: Option<u32>,
    cards_per_turn: Option<u32>,
    turns_left: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitEntry {
    card: String,
    life: Option<u32>,
    #[serde(default)]
    evolutions: u8,
}

impl PositionEntry {
    /// The position over these cards, under these rules unless it has its own.
    pub fn to_position(&self, cards: &CardSet, rules: Rules) -> Result<Position> {
        let rules = self.rules.unwrap_or(rules);
        rules.check()?;
        let slots = (rules.hand_slots, "slots", "hand_slots");
        let squares = (2 * rules.row_squares, "squares", "row_squares");
        let board = |key, entries| padded(key, squares, entries, |entry| unit(cards, entry));
        let pile = |names: &Vec<String>| each("draw_pile", names, |name| find(cards, name));
        let defaults = AnySetup::shaped(cards);
        let setup = AnySetup {
            hand: padded("hand", slots, &self.hand, |name| find(cards, name))?,
            board: board("board", &self.board)?,
            enemy_board: board("enemy_board", &self.enemy_board)?,
            life: self.life.unwrap_or(defaults.life),
            spawn_points: self.spawn_points,
            draw_pile: self.draw_pile.as_ref().map(pile).transpose()?,
            latest_draw: self.latest_draw,
            build_in_progress: self.build_in_progress,
            rules,
            enemy_life: self.enemy_life.unwrap_or(defaults.enemy_life),
            enemy_spawn_points: self.enemy_spawn_points,
            enemy_hand_size: self.enemy_hand_size,
            income: self.income.unwrap_or(defaults.income),
            spawn_cap: self.spawn_cap,
            cards_per_turn: self.cards_per_turn.unwrap_or(defaults.cards_per_turn),
            turns_left: self.turns_left,
            ..defaults
        };
        Ok(Position::new(setup)?)
    }
}

/// Converts the items of the list under `key`.
fn each<E, T>(key: &str, entries: &[E], convert: impl Fn(&E) -> Result<T>) -> Result<Vec<T>> {
    let convert = |(index, entry)| convert(entry).map_err(|e| e.at_index(index).at_key(key));
    entries.iter().enumerate().map(convert).collect()
}

/// Converts a list of up to `most` places, and leaves the rest empty.
fn padded<E, T: Copy, const N: usize>(
    key: &str,
    (most, places, parameter): (u32, &str, &str),
    entries: &[Option<E>],
    convert: impl Fn(&E) -> Result<T>,
) -> Result<[Option<T>; N]> {
    if entries.len() > most as usize {
        let found = entries.len();
        let message = format!("expected at most {most} {places}, found {found}");
        return Err(ReadError::at(key, format!("{message}; `rules.{parameter}` sets how many")));
    }
    let given = each(key, entries, |entry| entry.as_ref().map(&convert).transpose())?;
    Ok(std::array::from_fn(|index| *given.get(index)?))
}

fn find(cards: &CardSet, name: &str) -> Result<CardId> {
    cards.find(name).ok_or_else(|| {
        let known = cards.cards().iter().map(|card| card.name.as_str());
        ReadError::new(names::unknown("card", name, known))
    })
}

fn unit(cards: &CardSet, entry: &OrObject<UnitEntry>) -> Result<Unit> {
    match entry {
        OrObject::Name(name) => find(cards, name).map(Unit::new),
        OrObject::Object(UnitEntry { card, life, evolutions }) => {
            let card = find(cards, card).map_err(|error| error.at_key("card"))?;
            Ok(Unit { card, life: *life, evolutions: *evolutions })
        }
        OrObject::Number(number) => {
            Err(ReadError::new(format!("expected a name, an object or null, found {number}")))
        }
    }
}
