//! A board as plain data, and the checks on its numbers.

use super::error::check_name;
use super::{
    Attacking, Block, Creature, Land, Score, Set, SetupError, SetupErrorKind, Weights, check_list,
};

pub(super) const MAX_CREATURES: u32 = 1000;
pub(super) const LETHAL_POISON: i32 = 10;
pub(super) const MAX_FIGURE: i32 = 100_000;
pub(super) const MAX_LIFE: i32 = 1_000_000_000;
const MAX_PERMANENTS: usize = 20;
const MAX_WEIGHT: u32 = 10_000;

/// One side of a combat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Player {
    /// Life, at least 1.
    pub life: i32,
    /// Poison counters, 0 to 9.
    pub poison: u32,
    /// The land types controlled, for landwalk.
    pub lands: Set<Land>,
    /// The creatures. Their positions count from 0, with every copy counted.
    pub creatures: Vec<Creature>,
    /// The planeswalkers that they control, and the battles that they protect: up to 20. Only the
    /// defender's take part.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub permanents: Vec<Planeswalker>,
}

/// A planeswalker or a battle: something other than a player that can be attacked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Planeswalker {
    /// A label.
    pub name: Option<String>,
    /// Its loyalty or defense, at least 1. Each counter is worth a point of life.
    pub counters: u32,
    /// What losing the last counter costs on top. The default is `counters`.
    pub value: Option<u32>,
}

impl Planeswalker {
    /// One with so many counters.
    pub fn new(counters: u32) -> Self {
        Self { name: None, counters, value: None }
    }

    fn check(&self) -> Result<(), SetupError> {
        check_name(self.name.as_deref().unwrap_or_default())?;
        SetupError::unless_in_range("counters", self.counters, 1..=MAX_FIGURE as u32)?;
        SetupError::unless_in_range(
            "value",
            self.value.unwrap_or(0),
            0..=Score::LETHAL.0 as u32 - 1,
        )
    }
}

impl Player {
    /// A player with this life and these creatures.
    pub fn new(life: i32, creatures: impl IntoIterator<Item = Creature>) -> Self {
        Self {
            life,
            poison: 0,
            lands: Set::default(),
            creatures: creatures.into_iter().collect(),
            permanents: Vec::new(),
        }
    }

    /// Each creature, as often as it has copies.
    pub(crate) fn copies(&self) -> impl Iterator<Item = &Creature> {
        self.creatures
            .iter()
            .flat_map(|creature| std::iter::repeat_n(creature, creature.count as usize))
    }

    pub(crate) fn creature(&self, position: usize) -> Option<&Creature> {
        self.copies().nth(position)
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::new(20, [])
    }
}

/// A board as plain data, which may be wrong. [`Board::new`](super::Board::new) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Setup {
    /// The player whose turn it is.
    pub attacker: Player,
    /// The player who blocks.
    pub defender: Player,
    /// What life and poison are worth.
    pub weights: Weights,
    /// Blocks that the caller forbids, for rules that this crate does not model.
    pub cannot_block: Vec<Block>,
}

impl Setup {
    /// Two players under the default weights.
    pub fn new(attacker: Player, defender: Player) -> Self {
        Self { attacker, defender, ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        let attackers = self.attacker.check().map_err(|error| error.within("attacker"))?;
        let blockers = self.defender.check().map_err(|error| error.within("defender"))?;
        SetupError::unless_in_range("objective.life_weight", self.weights.life, 0..=MAX_WEIGHT)?;
        SetupError::unless_in_range(
            "objective.poison_weight",
            self.weights.poison,
            0..=MAX_WEIGHT,
        )?;
        SetupError::unless_in_range("objective.card_weight", self.weights.card, 0..=MAX_WEIGHT)?;
        self.check_orders()?;
        for (index, block) in self.cannot_block.iter().enumerate() {
            let ends =
                [("attacker", block.attacker.0, attackers), ("blocker", block.blocker.0, blockers)];
            if let Some(&(key, position, creatures)) =
                ends.iter().find(|(_, at, count)| at >= count)
            {
                let place = format_args!("cannot_block[{index}].{key}");
                return Err(SetupError::at(
                    place,
                    SetupErrorKind::NoSuchCreature { position, creatures },
                ));
            }
        }
        Ok(())
    }

    /// Only the attacker's creatures attack, only the defender's block, and what they attack is there.
    fn check_orders(&self) -> Result<(), SetupError> {
        let place = |side, index, key| format!("{side}.creatures[{index}].{key}");
        for (index, creature) in self.attacker.creatures.iter().enumerate() {
            let permanents = self.defender.permanents.len();
            match creature.attacking {
                Some(Attacking::Permanent(position)) if position as usize >= permanents => {
                    return Err(SetupError::at(
                        place("attacker", index, "attacking.permanent"),
                        SetupErrorKind::NoSuchPermanent { position, permanents },
                    ));
                }
                _ if creature.blocking.is_some() => {
                    return Err(SetupError::at(
                        place("attacker", index, "blocking"),
                        SetupErrorKind::WrongSide,
                    ));
                }
                _ => {}
            }
        }
        let misplaced =
            self.defender.creatures.iter().position(|creature| {
                creature.attacking.is_some_and(|what| what != Attacking::Nothing)
            });
        misplaced.map_or(Ok(()), |index| {
            Err(SetupError::at(place("defender", index, "attacking"), SetupErrorKind::WrongSide))
        })
    }
}

impl Player {
    /// Checks the numbers, and counts the creatures.
    fn check(&self) -> Result<usize, SetupError> {
        SetupError::unless_in_range("life", self.life, 1..=MAX_LIFE)?;
        SetupError::unless_in_range("poison", self.poison, 0..=LETHAL_POISON as u32 - 1)?;
        check_list("permanents", &self.permanents, 0..=MAX_PERMANENTS, Planeswalker::check)?;
        let mut total = 0;
        for (index, creature) in self.creatures.iter().enumerate() {
            creature.check().map_err(|error| error.within(format_args!("creatures[{index}]")))?;
            total += creature.count;
            if total > MAX_CREATURES {
                return Err(SetupError::at("creatures", SetupErrorKind::TooManyCreatures));
            }
        }
        Ok(total as usize)
    }
}

impl Creature {
    fn check(&self) -> Result<(), SetupError> {
        check_name(self.name.as_deref().unwrap_or_default())?;
        SetupError::unless_in_range("power", self.power, -MAX_FIGURE..=MAX_FIGURE)?;
        SetupError::unless_in_range("toughness", self.toughness, 1..=MAX_FIGURE)?;
        SetupError::unless_in_range("damage", self.damage, 0..=MAX_FIGURE as u32)?;
        SetupError::unless_in_range(
            "commander_damage",
            self.commander_damage.unwrap_or(0),
            0..=20,
        )?;
        self.card.as_ref().map_or(Ok(()), |card| card.check())?;
        SetupError::unless_in_range("toxic", self.toxic, 0..=MAX_FIGURE as u32)?;
        let dearest = Score::LETHAL.0 as u32 - 1;
        SetupError::unless_in_range("value", self.value.unwrap_or(0), 0..=dearest)?;
        SetupError::unless_in_range("count", self.count, 1..=MAX_CREATURES)
    }
}
