//! The post's variables, for callers who want to show them.

use super::hand::{Held, weakest};
use super::scan::Scan;
use super::{Relation, Status, emergency, mage};
use crate::rules::{Position, Row, Slot};

/// The post's flags. They are worked out afresh for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Flags {
    /// An enemy mage is on the board.
    pub mage: bool,
    /// Life is low and a strong enemy attacks an empty square.
    pub emergency: bool,
    /// The front row is maxed.
    pub front_max: bool,
    /// The back row is maxed.
    pub back_max: bool,
    /// An `always_build` card is in the hand.
    pub merlin: bool,
    /// The hand holds a build, affordable or not.
    pub build: bool,
}

/// What the AI sees in a position, whichever routine then acts.
///
/// ```
/// use evo_discard_ai::{Assessment, CardSet, Position, Setup, Slot};
///
/// let cards = CardSet::starter();
/// let mut setup = Setup::new(&cards);
/// setup.hand = ["Dire Wolf", "Mouse", "Wolf", "", ""].map(|name| cards.find(name));
/// let assessment = Assessment::of(&Position::new(setup)?);
/// assert!(assessment.flags.build);
/// assert_eq!(assessment.value_order(), [Slot::Two, Slot::Three, Slot::One]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Assessment {
    /// The post's flags.
    pub flags: Flags,
    /// The status of each own square.
    pub squares: Box<[Status]>,
    /// The relation of each hand slot.
    pub relations: Box<[Option<Relation>]>,
    /// The card to send against an enemy mage, even if it finds no square.
    pub assassin: Option<Slot>,
    value_order: Vec<Slot>,
}

impl Assessment {
    /// Assesses a position.
    pub fn of(position: &Position) -> Self {
        let scan = Scan::new(position, None);
        let mut relations = vec![None; scan.rules().hand_slots as usize];
        for held in scan.hand.cards() {
            relations[held.slot as usize] = scan.relation(&held);
        }
        let mut by_value: Vec<Held<'_>> = scan.hand.cards().collect();
        weakest().sort(&mut by_value);
        Self {
            flags: Flags {
                mage: scan.enemy_mages().next().is_some(),
                emergency: emergency::threatened(&scan).next().is_some(),
                front_max: scan.is_row_maxed(Row::Front),
                back_max: scan.is_row_maxed(Row::Back),
                merlin: scan.hand.has_merlin(),
                build: !scan.hand.builds().is_empty(),
            },
            squares: scan.rules().squares().map(|square| scan.status(square)).collect(),
            relations: relations.into(),
            assassin: mage::assassin(&scan, &mut ()).map(|held| held.slot),
            value_order: by_value.iter().map(|held| held.slot).collect(),
        }
    }

    /// The filled hand slots, weakest card first. Of identical cards the lower slot comes first.
    pub fn value_order(&self) -> &[Slot] {
        &self.value_order
    }
}
