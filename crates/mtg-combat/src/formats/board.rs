//! The board file.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json::{self, OrObject};

use super::Cards;
use super::cards::Face;
use super::creature::typed_creature;
use crate::rules::{
    AttackerId, Attacking, Block, Board, Creature, Ignored, Land, Planeswalker, Player, Round, Set,
    Setup, Weights,
};

/// A board read from JSON, and the rules text of its cards that was left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardFile {
    /// The board.
    pub board: Board,
    /// The same, if its objective is `round`.
    pub round: Option<Round>,
    /// Each line that is not modelled and could matter, once for each card.
    pub ignored: Vec<Ignored>,
    /// It was read with a card file, so its answers say what was ignored.
    pub(crate) has_cards: bool,
}

impl From<Board> for BoardFile {
    fn from(board: Board) -> Self {
        Self { ignored: board.ignored(), board, round: None, has_cards: false }
    }
}

impl From<Round> for BoardFile {
    fn from(round: Round) -> Self {
        let board = round.board().clone();
        Self { round: Some(round), ..board.into() }
    }
}

impl BoardFile {
    /// Reads a board whose creatures may be named from `cards`.
    ///
    /// # Errors
    ///
    /// Fails on bad JSON, an unknown key, word or card, a card whose power or toughness is not a
    /// plain number and is not given, and as [`Board::new`] and [`Round::new`] do.
    pub fn from_json(text: &str, cards: &Cards) -> Result<Self, ReadError> {
        Self::read(json::from_str(text)?, cards)
    }

    /// Reads the attacker's creatures, the word `vs`, and the defender's creatures. Each is a short
    /// text or a card's name. `life` is the defender's.
    ///
    /// # Errors
    ///
    /// Fails unless `vs` comes once, and as [`from_json`](Self::from_json) does.
    pub fn from_words(
        words: &[impl AsRef<str>],
        life: Option<i32>,
        cards: &Cards,
    ) -> Result<Self, ReadError> {
        let sides: Vec<_> = words.split(|word| Self::parts_sides(word.as_ref())).collect();
        let [attacker, defender] = sides[..] else {
            return Err(ReadError::new(
                "expected the word `vs` once, between the attacker's creatures and the defender's",
            ));
        };
        let player = |words: &[_], life| {
            let entry = |word| OrObject::Name(AsRef::<str>::as_ref(word).to_string());
            TypedPlayer {
                life,
                creatures: words.iter().map(entry).collect(),
                ..TypedPlayer::default()
            }
        };
        let (attacker, defender) = (player(attacker, None), player(defender, life));
        Self::read(
            TypedBoard {
                attacker,
                defender,
                objective: TypedObjective::default(),
                cannot_block: Vec::new(),
            },
            cards,
        )
    }

    /// What an answer lists as ignored, if it has such a list.
    pub(crate) fn warnings(&self) -> Option<&[Ignored]> {
        (self.has_cards || !self.ignored.is_empty()).then_some(&self.ignored)
    }

    fn parts_sides(word: &str) -> bool {
        word.trim_end_matches('.').eq_ignore_ascii_case("vs")
    }

    fn read(typed: TypedBoard, cards: &Cards) -> Result<Self, ReadError> {
        let reader = Reader { cards };
        let is_round = matches!(typed.objective.kind, ObjectiveKind::Round);
        let board = Board::new(reader.setup(typed)?)?;
        let round = is_round.then(|| Round::new(board.clone())).transpose()?;
        Ok(Self { ignored: board.ignored(), board, round, has_cards: !cards.is_empty() })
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
        let error = || ReadError::at("objective.kind", "a `round` is read by `Round::from_json`");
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
        Ok(file.round.map_or_else(|| Self::new(file.board), Ok)?)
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
    permanents: Vec<TypedPlaneswalker>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedPlaneswalker {
    card: Option<String>,
    name: Option<String>,
    counters: u32,
    value: Option<u32>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected true, false or {\"permanent\": N}")]
enum TypedAttack {
    Player(bool),
    Permanent { permanent: u32 },
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypedObjective {
    kind: ObjectiveKind,
    life_weight: Option<u32>,
    poison_weight: Option<u32>,
    card_weight: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ObjectiveKind {
    #[default]
    Material,
    Round,
}

typed_creature! {
    struct TypedCreature {
        attacking: Option<TypedAttack>,
        blocking: Option<usize>,
        commander_damage: Option<u8>,
    }
}

struct Reader<'a> {
    cards: &'a Cards,
}

impl Reader<'_> {
    fn setup(&self, typed: TypedBoard) -> Result<Setup, ReadError> {
        let TypedObjective { life_weight, poison_weight, card_weight, .. } = typed.objective;
        let usual = Weights::default();
        Ok(Setup {
            attacker: self.player(typed.attacker).map_err(|error| error.at_key("attacker"))?,
            defender: self.player(typed.defender).map_err(|error| error.at_key("defender"))?,
            weights: Weights {
                life: life_weight.unwrap_or(usual.life),
                poison: poison_weight.unwrap_or(usual.poison),
                card: card_weight.unwrap_or(usual.card),
            },
            cannot_block: typed.cannot_block,
        })
    }

    fn player(&self, typed: TypedPlayer) -> Result<Player, ReadError> {
        let creature = |(index, entry)| {
            self.creature(entry).map_err(|error| error.at_index(index).at_key("creatures"))
        };
        let permanent = |(index, typed): (usize, TypedPlaneswalker)| {
            let face = typed
                .card
                .as_deref()
                .filter(|_| !self.cards.is_empty())
                .map(|name| self.cards.face(name));
            let face = face
                .transpose()
                .map_err(|error| ReadError::new(error).at_index(index).at_key("permanents"))?;
            let name = typed.name.or(face.map(|face| face.name.clone())).or(typed.card);
            Ok(Planeswalker { name, counters: typed.counters, value: typed.value })
        };
        Ok(Player {
            permanents: typed
                .permanents
                .into_iter()
                .enumerate()
                .map(permanent)
                .collect::<Result<_, ReadError>>()?,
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

    fn creature(&self, entry: OrObject<TypedCreature>) -> Result<Creature, ReadError> {
        let typed = TypedCreature::from_entry(entry)?;
        let mut base = match (typed.shorthand()?, &typed.card) {
            (Some(creature), _) => creature,
            (None, Some(name)) => {
                Self::card(self.cards.creature(name).map_err(ReadError::new)?, &typed)?
            }
            (None, None) => {
                let missing = |key| ReadError::new(format_args!("the key `{key}` is missing"));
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
            attacking: typed.attacking.map(|attack| match attack {
                TypedAttack::Player(true) => Attacking::Player,
                TypedAttack::Player(false) => Attacking::Nothing,
                TypedAttack::Permanent { permanent } => Attacking::Permanent(permanent),
            }),
            blocking: typed.blocking.map(AttackerId),
            commander_damage: typed.commander_damage,
            ..base
        })
    }

    fn card(card: &Face, typed: &TypedCreature) -> Result<Creature, ReadError> {
        let figure = |key: &str, given: Option<i32>, printed: &str, least: i32| {
            given.or(printed.parse().ok().filter(|&figure| figure >= least)).ok_or_else(|| {
                let name = &card.name;
                ReadError::new(format_args!(
                    "the printed {key} of {name} is {printed}; give its current value, as in \
                     {{\"card\": \"{name}\", \"{key}\": 3}}"
                ))
            })
        };
        let power = figure("power", typed.power, &card.power, i32::MIN)?;
        let toughness = figure("toughness", typed.toughness, &card.toughness, 1)?;
        Ok(Creature { power, toughness, ..card.creature().clone() })
    }
}
