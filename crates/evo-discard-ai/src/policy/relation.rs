//! How a card in the hand is related to the others (R3, R4).

use std::fmt::{self, Display};

use super::hand::Held;
use super::scan::Scan;
use crate::rules::{Card, Rank, Slot, Square};

/// The best use that a card in the hand has for another card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Relation {
    /// It is of one family with the card in that slot.
    Hand(Slot, RelationType),
    /// It is the next stage of the player's card on that square.
    Board(Square, RelationType),
}

/// The post's six types of relation, and one that it leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum RelationType {
    /// Type 1.
    PrivateCorporal,
    /// Type 2, the only one that needs no consecutive stages.
    PrivateSergeant,
    /// Type 3.
    CorporalSergeant,
    /// Type 4.
    SergeantSergeant,
    /// Type 5.
    CaptainCaptain,
    /// Type 6: any other pair of one family, such as duplicates. It counts as no relation.
    Useless,
    /// Consecutive stages of ranks that the post does not list, such as sergeant and captain.
    Unlisted,
}

impl RelationType {
    /// The type of two cards of one family.
    fn between(a: &Card, b: &Card) -> Self {
        let direct = a.evolves(b) || b.evolves(a);
        match (a.rank.min(b.rank), a.rank.max(b.rank)) {
            (Rank::Private, Rank::Sergeant) => Self::PrivateSergeant,
            _ if !direct => Self::Useless,
            (Rank::Private, Rank::Corporal) => Self::PrivateCorporal,
            (Rank::Corporal, Rank::Sergeant) => Self::CorporalSergeant,
            (Rank::Sergeant, Rank::Sergeant) => Self::SergeantSergeant,
            (Rank::Captain, Rank::Captain) => Self::CaptainCaptain,
            _ => Self::Unlisted,
        }
    }

    fn usefulness(self) -> u8 {
        match self {
            Self::Useless => 0,
            Self::PrivateSergeant => 1,
            Self::PrivateCorporal => 2,
            _ => 3,
        }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Hand(_, kind) | Self::Board(_, kind)) = self;
        let kind = match kind {
            RelationType::PrivateCorporal => "private-corporal",
            RelationType::PrivateSergeant => "private-sergeant",
            RelationType::CorporalSergeant => "corporal-sergeant",
            RelationType::SergeantSergeant => "sergeant-sergeant",
            RelationType::CaptainCaptain => "captain-captain",
            RelationType::Useless => "useless",
            RelationType::Unlisted => "direct",
        };
        match self {
            Self::Hand(slot, _) => write!(f, "{kind} with {slot}"),
            Self::Board(square, _) => write!(f, "{kind} with {square}"),
        }
    }
}

impl Scan<'_> {
    /// A relation to the board if there is one, or else the most useful one in the hand.
    pub(super) fn relation(&self, held: &Held<'_>) -> Option<Relation> {
        let on_board = self
            .own_cards()
            .find(|own| held.card.evolves(own.card))
            .map(|own| Relation::Board(own.square, RelationType::between(held.card, own.card)));
        on_board.or_else(|| {
            self.hand
                .cards()
                .filter(|other| other.card.family == held.card.family && other.slot != held.slot)
                .map(|other| (other.slot, RelationType::between(held.card, other.card)))
                .min_by_key(|(_, kind)| std::cmp::Reverse(kind.usefulness()))
                .map(|(slot, kind)| Relation::Hand(slot, kind))
        })
    }

    pub(super) fn is_related(&self, held: &Held<'_>) -> bool {
        !matches!(self.relation(held), None | Some(Relation::Hand(_, RelationType::Useless)))
    }
}
