//! What a duelist can choose, besides its play from the hand, and why a choice is refused.

use super::{Slot, Stance, Star, Zone};

/// One of the things that a duelist does, in any order, after its play from the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Action {
    /// Uses a set magic or ritual.
    Activate {
        /// Its spell zone.
        spell: Zone,
    },
    /// Puts a set equip on an own monster.
    Equip {
        /// Its spell zone.
        spell: Zone,
        /// The monster's zone.
        monster: Zone,
    },
    /// Attacks, which also turns the attacker face-up and to attack position.
    Attack {
        /// The attacker's zone.
        attacker: Zone,
        /// The enemy's zone, or `None` for a direct attack.
        target: Option<Zone>,
    },
    /// Sets the position of a monster that has not attacked.
    Turn {
        /// Its zone.
        monster: Zone,
        /// Its new position.
        stance: Stance,
    },
    /// Ends the turn.
    EndTurn,
}

/// How a new monster takes the field. Start from the default, which is the AI's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Placement {
    /// With its second guardian star, in place of the primary one.
    pub second_star: bool,
    /// Face-up even if it is a single card in a free zone. Any other monster always is.
    pub face_up: bool,
}

/// Why a [`Play`](super::Play) or an [`Action`] is against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum IllegalAction {
    /// The play uses no card.
    #[error("a turn must play a card")]
    NoCardPlayed,
    /// The hand does not reach to this slot.
    #[error("the hand has no {0}")]
    EmptySlot(Slot),
    /// The card in this slot cannot be activated.
    #[error("{0} is no magic or ritual, so it cannot be activated")]
    NoMagic(Slot),
    /// The card in this slot is a monster, and was sent to a spell zone.
    #[error("{0} is a monster, so it cannot go to a spell zone")]
    MonsterSet(Slot),
    /// This spell zone has nothing to activate.
    #[error("no magic or ritual is set in {0}")]
    NoSetMagic(Zone),
    /// This spell zone has no equip.
    #[error("no equip is set in {0}")]
    NoSetEquip(Zone),
    /// This monster zone of the duelist's own is empty.
    #[error("there is no monster in {0}")]
    NoMonster(Zone),
    /// This monster zone of the enemy's is empty.
    #[error("the enemy has no monster in {0}")]
    NoTarget(Zone),
    /// The monster in this zone can neither attack again nor change position this turn.
    #[error("the monster in {0} has already attacked")]
    HasAttacked(Zone),
    /// It is the opening turn, or the duelist is under Swords of Revealing Light.
    #[error("no attack is allowed this turn")]
    AttacksBarred,
    /// A direct attack was made past a monster.
    #[error("a direct attack needs an empty monster row")]
    Guarded,
    /// A play from the hand came after another move.
    #[error("only the turn's first move may be from the hand")]
    LatePlay,
    /// A set equip was used with no monster named, or another card with one.
    #[error("an equip needs its monster's zone, and no other card takes one")]
    MisaimedSpell,
    /// The move brings no new monster that has this guardian star.
    #[error("this move brings no monster that can take the guardian star {0}")]
    NoSuchStar(Star),
    /// A combination was to be face-down.
    #[error("only a single monster in a free zone can be face-down")]
    CannotHide,
    /// A move came after the duel had ended.
    #[error("the duel is already over")]
    DuelOver,
    /// A hundred actions did not end the turn.
    #[error("the turn does not end")]
    EndlessTurn,
}
