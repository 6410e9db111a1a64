//! The figures that tell one computer opponent from another.

use super::{DECK_SIZE, NameError, Roster, SetupError, SetupErrorKind, Terrain};

/// The percentages with which an AI that has field control picks its plan. They must sum to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct ThreeWayChoice {
    /// Look for the strongest combo.
    pub find_best_combo: u8,
    /// Strengthen a monster on the field, the weakest first.
    pub improve_monster: u8,
    /// Set a spell.
    pub set_magic: u8,
}

impl ThreeWayChoice {
    pub(crate) fn weights(self) -> [u32; 3] {
        [self.find_best_combo, self.improve_monster, self.set_magic].map(u32::from)
    }
}

/// An opponent's figures. Start from one of the originals, and change what a mod changes.
///
/// ```
/// assert_eq!(fm_hand_ai::Opponent::named("Seto 3rd")?.hand_size, 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Opponent {
    /// How many cards it chooses from, 1 to 40: the five held, then the top of its deck.
    pub hand_size: u8,
    /// Below this many life points it always tries to improve a monster.
    pub low_lp_threshold: u16,
    /// With a deck count of this or less it adds only one card to a monster.
    pub critical_deck_size: u8,
    /// The most cards in a combo, 2 to 5, counting a monster on the field.
    pub max_fusion_length: u8,
    /// The most cards that it adds to improve a monster, 1 to 4.
    pub max_improve_length: u8,
    /// The percentage for using Harpie's Feather Duster, and for holding back burn and healing.
    pub spell_probability: u8,
    /// The percentage for attacking a face-down monster.
    pub attack_probability: u8,
    /// Its choice when even its weakest monster matches the player's best.
    pub total_domination: ThreeWayChoice,
    /// Its choice otherwise.
    pub lacks_total_domination: ThreeWayChoice,
    /// Whether it sees the player's face-down monsters.
    pub sees_face_down: bool,
    /// The terrain that it restores whenever it can.
    pub home_terrain: Option<Terrain>,
}

impl Opponent {
    /// The figures of one of the original 39, by name or by number written out.
    ///
    /// # Errors
    ///
    /// Offers the nearest names for an unknown one.
    pub fn named(name: &str) -> Result<Self, NameError> {
        Roster::original().find(name).map(|duelist| duelist.opponent)
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        let figures = [
            ("hand_size", self.hand_size, 1..=DECK_SIZE as u8),
            ("max_fusion_length", self.max_fusion_length, 2..=5),
            ("max_improve_length", self.max_improve_length, 1..=4),
            ("spell_probability", self.spell_probability, 0..=100),
            ("attack_probability", self.attack_probability, 0..=100),
        ];
        for (key, value, range) in figures {
            SetupError::unless_in_range(format_args!("opponent.{key}"), value, range)?;
        }
        let choices = [
            ("total_domination", self.total_domination),
            ("lacks_total_domination", self.lacks_total_domination),
        ];
        for (key, choice) in choices {
            let sum: u32 = choice.weights().iter().sum();
            if sum != 100 {
                let place = format_args!("opponent.{key}");
                return Err(SetupError::at(place, SetupErrorKind::BadSum(sum)));
            }
        }
        Ok(())
    }
}
