//! The board file.

use serde::Deserialize;
use tiebreak_support::InputError;
use tiebreak_support::json::{self, OrObject};

use super::cards::Face;
use super::creature::typed_creature;
use super::{Cards, Ignored, ReadError};
use crate::rules::{Block, Board, Creature, Land, Player, Round, Set, Setup, Weights};

/// A board read from JSON, and the rules text of its cards that was left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardFile {
    /// The board.
    pub board: Board,
    /// The same, if its objective is `round`.
    pub round: Option<Round>,
    /// Each line that is not modelled, once for each card.
    pub ignored: Vec<Ignored>,
}

impl BoardFile {
    /// Reads a board whose creatures may be named from `cards`.
    ///
    /// # Errors
    ///
    /// Fails on bad JSON, an unknown key, word or card, a card whose power or toughness is not a
    /// plain number and is not given, and as [`Board::new`] and [`Round::new`] do.
    pub fn from_json(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        let mut reader = Reader { cards, ignored: Vec::new() };
        let typed: TypedBoard = json::from_str(text).map_err(ReadError)?;
        let is_round = matches!(typed.objective.kind, Kind::Round);
        let board =
            Board::new(reader.setup(typed).map_err(ReadError)?).map_err(ReadError::of_setup)?;
        let round =
            is_round.then(|| Round::new(board.clone())).transpose().map_err(ReadError::of_setup)?;
        Ok(Self { board, round, ignored: reader.ignored })
    }
}

impl Board {
    /// Reads a board that names no cards. For one that does, see [`BoardFile`].
    ///
    /// # Errors
    ///
    /// Fails as [`BoardFile::from_json`] does, and on the objective `round`: see [`Round`].
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let file = BoardFile::from_json(text, &Cards::new())?;
        let error = || {
            ReadError(InputError::at("objective.kind", "a `round` is read by `Round::from_json`"))
        };
        file.round.is_none().then_some(file.board).ok_or_else(error)
    }
}

impl Round {
    /// Reads a board that names no cards, whichever objective it states.
    ///
    /// # Errors
    ///
    /// Fails as [`BoardFile::from_json`] does.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let file = BoardFile::from_json(text, &Cards::new())?;
        file.round.map_or_else(|| Self::new(file.board), Ok).map_err(ReadError::of_setup)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedBoard {
    attacker: TypedPlayer,
    defender: TypedPlayer,
    #[serde(default)]
    objective: TypedObjective,
    #[serde(default)]
    cannot_block: Vec<Block>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedPlayer {
    life: Option<i32>,
    poison: u32,
    lands: Set<Land>,
    creatures: Vec<OrObject<TypedCreature>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedObjective {
    kind: Kind,
    life_weight: Option<u32>,
    poison_weight: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Material,
    Round,
}

typed_creature! {
    struct TypedCreature {}
}

struct Reader<'a> {
    cards: &'a Cards,
    ignored: Vec<Ignored>,
}

impl Reader<'_> {
    fn setup(&mut self, typed: TypedBoard) -> Result<Setup, InputError> {
        let TypedObjective { life_weight, poison_weight, .. } = typed.objective;
        let usual = Weights::default();
        Ok(Setup {
            attacker: self.player(typed.attacker).map_err(|error| error.at_key("attacker"))?,
            defender: self.player(typed.defender).map_err(|error| error.at_key("defender"))?,
            weights: Weights::new(
                life_weight.unwrap_or(usual.life),
                poison_weight.unwrap_or(usual.poison),
            ),
            cannot_block: typed.cannot_block,
        })
    }

    fn player(&mut self, typed: TypedPlayer) -> Result<Player, InputError> {
        let creature = |(index, entry)| {
            self.creature(entry).map_err(|error| error.at_index(index).at_key("creatures"))
        };
        Ok(Player {
            life: typed.life.unwrap_or(Player::default().life),
            poison: typed.poison,
            lands: typed.lands,
            creatures: typed
                .creatures
                .into_iter()
                .enumerate()
                .map(creature)
                .collect::<Result<_, _>>()?,
        })
    }

    fn creature(&mut self, entry: OrObject<TypedCreature>) -> Result<Creature, InputError> {
        let typed = TypedCreature::from_entry(entry)?;
        let mut base = match (typed.shorthand()?, &typed.card) {
            (Some(creature), _) => creature,
            (None, Some(name)) => {
                self.card(self.cards.creature(name).map_err(InputError::new)?, &typed)?
            }
            (None, None) => {
                let missing = |key| InputError::new(format_args!("the key `{key}` is missing"));
                Creature::new(
                    typed.power.ok_or_else(|| missing("power"))?,
                    typed.toughness.ok_or_else(|| missing("toughness"))?,
                )
            }
        };
        typed.override_in(&mut base);
        Ok(Creature {
            name: typed.name.or(base.name),
            count: typed.count.unwrap_or(1),
            damage: typed.damage.unwrap_or(0),
            tapped: typed.tapped.unwrap_or(false),
            summoning_sick: typed.summoning_sick.unwrap_or(false),
            ..base
        })
    }

    fn card(&mut self, card: &Face, typed: &TypedCreature) -> Result<Creature, InputError> {
        let figure = |key: &str, given: Option<i32>, printed: &str, least: i32| {
            given.or(printed.parse().ok().filter(|&figure| figure >= least)).ok_or_else(|| {
                let name = &card.name;
                InputError::new(format_args!(
                    "the printed {key} of {name} is {printed}; give its current value, as in \
                     {{\"card\": \"{name}\", \"{key}\": 3}}"
                ))
            })
        };
        let power = figure("power", typed.power, &card.power, i32::MIN)?;
        let toughness = figure("toughness", typed.toughness, &card.toughness, 1)?;
        let (creature, unread) = card.creature(power, toughness);
        if self.ignored.iter().all(|ignored| ignored.card != card.name) {
            self.ignored
                .extend(unread.into_iter().map(|text| Ignored { card: card.name.clone(), text }));
        }
        Ok(creature)
    }
}
