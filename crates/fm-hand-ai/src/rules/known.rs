//! The cards that the game and its AI know by number.

use super::{CardId, CardType};

const fn card(number: u16) -> CardId {
    CardId::literal(number)
}

pub const DARK_HOLE: CardId = card(336);
pub const RAIGEKI: CardId = card(337);
pub const SWORDS: CardId = card(348);
pub const SPELLBINDING_CIRCLE: CardId = card(349);
pub const MEGAMORPH: CardId = card(657);
pub const CRUSH_CARD: CardId = card(661);
pub const SHADOW_SPELL: CardId = card(669);
pub const DUSTER: CardId = card(672);
pub const FAKE_TRAP: CardId = card(690);

/// Crush Card destroys monsters with at least this much ATK.
pub const CRUSH_ATTACK: u16 = 1500;

/// Sparks to Tremendous Fire, with their damage.
pub const BURNS: [(CardId, u16); 5] =
    [(card(343), 50), (card(344), 100), (card(345), 200), (card(346), 500), (card(347), 1000)];

/// Dragon Capture Jar to Eternal Draught, with the type that each destroys.
pub const REMOVALS: [(CardId, CardType); 7] = [
    (card(329), CardType::Dragon),
    (card(653), CardType::Warrior),
    (card(656), CardType::Zombie),
    (card(660), CardType::Machine),
    (card(662), CardType::Insect),
    (card(663), CardType::Rock),
    (card(664), CardType::Fish),
];

/// House of Adhesive Tape to Widespread Ruin, with the highest ATK that each stops.
pub const ATTACK_TRAPS: [(CardId, u16); 6] = [
    (card(681), 500),
    (card(682), 1000),
    (card(683), 1500),
    (card(684), 2000),
    (card(685), 3000),
    (card(686), u16::MAX),
];
