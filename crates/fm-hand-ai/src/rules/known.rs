//! The cards that the game and its AI know by number.

use super::{CardId, CardType, Terrain};

const fn card(number: u16) -> CardId {
    CardId::literal(number)
}

const STOP_DEFENSE: CardId = card(320);
pub const DARK_HOLE: CardId = card(336);
pub const RAIGEKI: CardId = card(337);
pub const SWORDS: CardId = card(348);
pub const SPELLBINDING_CIRCLE: CardId = card(349);
const DARK_PIERCING_LIGHT: CardId = card(350);
const CURSEBREAKER: CardId = card(655);
pub const MEGAMORPH: CardId = card(657);
pub const CRUSH_CARD: CardId = card(661);
pub const SHADOW_SPELL: CardId = card(669);
pub const DUSTER: CardId = card(672);
pub const GOBLIN_FAN: CardId = card(687);
pub const SIMOCHI: CardId = card(688);
pub const REVERSE_TRAP: CardId = card(689);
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

/// Mooyan Curry to Dian Keto, with the life points that each restores.
const HEALS: [(CardId, u16); 5] =
    [(card(338), 200), (card(339), 500), (card(340), 1000), (card(341), 2000), (card(342), 5000)];

pub fn holds_exodia(hand: &[CardId]) -> bool {
    EXODIA.iter().all(|piece| hand.contains(piece))
}

pub const EXODIA: [CardId; 5] = [card(17), card(18), card(19), card(20), card(21)];

/// What a magic card does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Burn(u16),
    Heal(u16),
    Removal(CardType),
    Terrain(Terrain),
    /// Adds this to the modifier of each enemy monster.
    Curse(i16),
    Cursebreaker,
    CrushCard,
    DarkHole,
    DarkPiercingLight,
    Duster,
    Raigeki,
    StopDefense,
    Swords,
}

impl Effect {
    pub fn of(card: CardId) -> Option<Self> {
        Some(match card {
            CURSEBREAKER => Self::Cursebreaker,
            CRUSH_CARD => Self::CrushCard,
            DARK_HOLE => Self::DarkHole,
            DARK_PIERCING_LIGHT => Self::DarkPiercingLight,
            DUSTER => Self::Duster,
            RAIGEKI => Self::Raigeki,
            SHADOW_SPELL => Self::Curse(-1000),
            SPELLBINDING_CIRCLE => Self::Curse(-500),
            STOP_DEFENSE => Self::StopDefense,
            SWORDS => Self::Swords,
            _ => (look_up(&BURNS, card).map(Self::Burn))
                .or_else(|| look_up(&HEALS, card).map(Self::Heal))
                .or_else(|| look_up(&REMOVALS, card).map(Self::Removal))
                .or_else(|| Terrain::of_card(card).map(Self::Terrain))?,
        })
    }
}

pub fn look_up<T: Copy>(list: &[(CardId, T)], card: CardId) -> Option<T> {
    list.iter().find(|&&(listed, _)| listed == card).map(|&(_, value)| value)
}
