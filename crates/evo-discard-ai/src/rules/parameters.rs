//! The numbers and options that a caller can change.

use super::card_set::MAX_CARDS;
use super::error::MAX_NUMBER;
use super::{AnySetup, CardSet, MAX_SLOTS, MAX_SQUARES, SetupError};

pub(super) const MAX_COPIES: u32 = 100;
pub(super) const STARTING_LIFE: u32 = 300;
pub(super) const INCOME: u32 = 3;
pub(crate) const COPIES: u32 = 2;
const MAX_TURNS: u32 = 10_000;

/// The game's shape, the AI's thresholds and readings, and what it must know of combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Rules {
    /// The slots of a hand, 3 to 10. The post has 5.
    pub hand_slots: u32,
    /// The squares of each of a side's two rows, 1 to 4. The post has 2.
    pub row_squares: u32,
    /// An emergency needs the player's life to be below this. The post says 100.
    pub emergency_life: u32,
    /// An emergency needs an unblocked enemy with at least this attack. The post says 7.
    pub emergency_attack: u32,
    /// The least attack of an assassin that is no mage. The post says 3.
    pub assassin_attack: u32,
    /// The least that a hit deals, whatever the defense; 0 by default.
    pub min_damage: u32,
    /// What a card gains for each card beneath it.
    pub evolve_bonus: EvolveBonus,
    /// `TRAFFIC_JAM` waits for a full hand. On by default: read literally, the post throws away a
    /// sergeant that is alone in the hand.
    pub jam_needs_full_hand: bool,
    /// `BOARD_BUILD` looks at the latest draw alone, as the post literally says. Off by default.
    pub latest_draw_only: bool,
    /// Sergeants and captains outside a build are played just before `TRAFFIC_JAM`. Off by default.
    pub play_lone_cards: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hand_slots: 5,
            row_squares: 2,
            emergency_life: 100,
            emergency_attack: 7,
            assassin_attack: 3,
            min_damage: 0,
            evolve_bonus: EvolveBonus::default(),
            jam_needs_full_hand: true,
            latest_draw_only: false,
            play_lone_cards: false,
        }
    }
}

impl Rules {
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        SetupError::unless_in_range("rules.hand_slots", self.hand_slots, 3..=MAX_SLOTS as u32)?;
        let most = MAX_SQUARES as u32 / 2;
        SetupError::unless_in_range("rules.row_squares", self.row_squares, 1..=most)?;
        [
            ("rules.min_damage", self.min_damage),
            ("rules.evolve_bonus.life", self.evolve_bonus.life),
            ("rules.evolve_bonus.attack", self.evolve_bonus.attack),
            ("rules.evolve_bonus.defense", self.evolve_bonus.defense),
        ]
        .into_iter()
        .try_for_each(|(key, number)| SetupError::unless_in_range(key, number, 0..=MAX_NUMBER))
    }
}

/// What a card on the board gains for each card beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct EvolveBonus {
    /// 6 by default.
    pub life: u32,
    /// 2 by default.
    pub attack: u32,
    /// 1 by default.
    pub defense: u32,
}

impl Default for EvolveBonus {
    fn default() -> Self {
        Self { life: 6, attack: 2, defense: 1 }
    }
}

/// The cards and parameters of our own game. [`Arena::new`](crate::Arena::new) checks them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ArenaSetup {
    /// The cards of both players; [`CardSet::starter`] by default.
    pub cards: CardSet,
    /// The rules of both players.
    pub rules: Rules,
    /// Each player's life at the start; 300 by default.
    pub life: u32,
    /// Each player's spawn points at the start; 5 by default.
    pub spawn_points: u32,
    /// The spawn points gained at the end of a turn; 3 by default.
    pub income: u32,
    /// Income never takes a player's points above this. By default there is no cap.
    pub spawn_cap: Option<u32>,
    /// The cards drawn at the end of a turn, as far as slots are open; 1 by default.
    pub cards_per_turn: u32,
    /// The copies in each player's pile of a card that names no number; 2 by default.
    pub copies: u32,
    /// The turns that each player gets before the one with more life wins; 150 by default.
    pub turn_limit: u32,
}

impl Default for ArenaSetup {
    fn default() -> Self {
        Self {
            cards: CardSet::starter(),
            rules: Rules::default(),
            life: STARTING_LIFE,
            spawn_points: 5,
            income: INCOME,
            spawn_cap: None,
            cards_per_turn: 1,
            copies: COPIES,
            turn_limit: 150,
        }
    }
}

impl ArenaSetup {
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        SetupError::unless_of_length("cards", self.cards.cards().len(), 1..=MAX_CARDS)?;
        SetupError::unless_in_range("life", self.life, 1..=u32::MAX)?;
        SetupError::unless_in_range("cards_per_turn", self.cards_per_turn, 0..=MAX_SLOTS as u32)?;
        SetupError::unless_in_range("copies", self.copies, 1..=MAX_COPIES)?;
        SetupError::unless_in_range("turn_limit", self.turn_limit, 1..=MAX_TURNS)?;
        self.rules.check()
    }

    /// What each player has before the deal.
    pub(crate) fn start(&self) -> AnySetup {
        AnySetup {
            life: self.life,
            enemy_life: self.life,
            spawn_points: self.spawn_points,
            draw_pile: Some(self.cards.pile(self.copies)),
            rules: self.rules,
            income: self.income,
            spawn_cap: self.spawn_cap,
            cards_per_turn: self.cards_per_turn,
            turns_left: Some(self.turn_limit),
            ..AnySetup::shaped(&self.cards)
        }
    }
}
