//! The player's moves, as a person would give them.

use crate::rules::{
    Action, Arrival, CardId, CardType, Field, IllegalAction, Observer, Origin, Placement, Play,
    Slot, Slots, Stance, Star, Zone,
};

/// One move of the player's turn. A new monster takes its primary star unless `star` names the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "action", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Move {
    /// Plays cards to a monster zone.
    Play {
        /// The cards, in order.
        hand: Slots,
        /// The zone, whose monster becomes the first card of the chain.
        zone: Zone,
        /// The new monster's guardian star.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        star: Option<Star>,
        /// Whether a single monster in a free zone is hidden.
        #[cfg_attr(feature = "serde", serde(default))]
        face_down: bool,
    },
    /// Sets a card.
    Set {
        /// The card.
        hand: [Slot; 1],
        /// The spell zone.
        zone: Zone,
    },
    /// Uses a magic or ritual from the hand.
    Activate {
        /// The card.
        hand: [Slot; 1],
        /// The guardian star of a ritual's monster.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        star: Option<Star>,
    },
    /// Uses a set card.
    Use {
        /// Its spell zone.
        spell: Zone,
        /// For an equip, its monster's zone.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        zone: Option<Zone>,
        /// The guardian star of a monster that it brings.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        star: Option<Star>,
    },
    /// Attacks, turning to attack position first.
    Attack {
        /// The attacker's zone.
        zone: Zone,
        /// The enemy's zone, or `None` for a direct attack.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        target: Option<Zone>,
    },
    /// Changes a monster's position.
    Turn {
        /// Its zone.
        zone: Zone,
        /// Its new position.
        stance: Stance,
    },
}

impl Move {
    pub(super) fn of_play(play: Play) -> Option<Self> {
        Some(match play {
            Play::Summon(hand, zone) => Self::Play { hand, zone, star: None, face_down: false },
            Play::Set(slot, zone) => Self::Set { hand: [slot], zone },
            Play::Activate(slot) => Self::Activate { hand: [slot], star: None },
            Play::SoftLock => return None,
        })
    }

    pub(super) fn of_action(action: Action) -> Option<Self> {
        Some(match action {
            Action::Activate { spell } => Self::Use { spell, zone: None, star: None },
            Action::Equip { spell, monster } => {
                Self::Use { spell, zone: Some(monster), star: None }
            }
            Action::Attack { attacker, target } => Self::Attack { zone: attacker, target },
            Action::Turn { monster, stance } => Self::Turn { zone: monster, stance },
            Action::EndTurn => return None,
        })
    }

    /// The same move, with this star for the monster that it brings.
    pub(super) const fn under(mut self, chosen: Option<Star>) -> Self {
        if let Self::Play { star, .. } | Self::Activate { star, .. } | Self::Use { star, .. } =
            &mut self
        {
            *star = chosen;
        }
        self
    }

    /// The play, if it is one from the hand.
    pub const fn play(self) -> Option<Play> {
        match self {
            Self::Play { hand, zone, .. } => Some(Play::Summon(hand, zone)),
            Self::Set { hand: [slot], zone } => Some(Play::Set(slot, zone)),
            Self::Activate { hand: [slot], .. } => Some(Play::Activate(slot)),
            _ => None,
        }
    }

    /// Carries it out, and gives the monster that it brings. After an error the field is spoilt.
    pub(super) fn make(
        self,
        field: &mut Field<'_>,
        hand: &[CardId],
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        let (arrival, star, face_down) = match self {
            Self::Play { hand: slots, zone, star, face_down } => {
                (field.play(Play::Summon(slots, zone), hand, observer)?, star, face_down)
            }
            Self::Set { hand: [slot], zone } => {
                (field.play(Play::Set(slot, zone), hand, observer)?, None, false)
            }
            Self::Activate { hand: [slot], star } => {
                (field.play(Play::Activate(slot), hand, observer)?, star, false)
            }
            Self::Use { spell, zone, star } => {
                let kind = field.board.player.spells[spell].map(|card| field.cards.kind(card));
                if kind.is_some_and(|kind| (kind == CardType::Equip) != zone.is_some()) {
                    return Err(IllegalAction::MisaimedSpell);
                }
                let action = zone
                    .map_or(Action::Activate { spell }, |monster| Action::Equip { spell, monster });
                (field.act(action, observer)?, star, false)
            }
            Self::Attack { zone, target } => {
                (field.act(Action::Attack { attacker: zone, target }, observer)?, None, false)
            }
            Self::Turn { zone, stance } => {
                (field.act(Action::Turn { monster: zone, stance }, observer)?, None, false)
            }
        };
        if face_down && arrival.is_none_or(|arrival| arrival.origin != Origin::Alone) {
            return Err(IllegalAction::CannotHide);
        }
        let stars = match (arrival, self) {
            (Some(arrival), _) => field.cards.stars(arrival.card),
            // A monster that stays on the field keeps its star.
            (None, Self::Play { zone, .. } | Self::Use { zone: Some(zone), .. }) => {
                [field.board.player.monsters[zone].and_then(|monster| monster.star); 2]
            }
            (None, _) => [None; 2],
        };
        if let Some(star) = star.filter(|_| !stars.contains(&star)) {
            return Err(IllegalAction::NoSuchStar(star));
        }
        if let Some(arrival) = arrival {
            field.settle(
                arrival,
                Placement { second_star: star.is_some() && star != stars[0], face_up: !face_down },
                observer,
            );
        }
        Ok(arrival)
    }
}
