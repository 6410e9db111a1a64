//! What an assist can be.

use crate::rules::Modifiers;

/// An action on an ally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Assist {
    /// The target may act again, unless it has this assist too: Dance.
    Refresh,
    /// A staff's heal.
    Heal(Heal),
    /// Grants bonuses.
    Rally {
        /// The bonuses.
        bonus: Modifiers,
        /// Allies within so many spaces of the target get them too, but not the user.
        #[cfg_attr(feature = "serde", serde(default))]
        spread: u8,
    },
    /// Turns the target's penalties into bonuses.
    HarshCommand {
        /// It also ends bad statuses.
        #[cfg_attr(feature = "serde", serde(default))]
        cure: bool,
    },
    /// Gives the target up to all but 1 of the user's HP, and works as Harsh Command.
    Sacrifice {
        /// It also ends bad statuses.
        #[cfg_attr(feature = "serde", serde(default))]
        cure: bool,
    },
    /// The target gains so much HP and the user loses it: Ardent Sacrifice.
    Donate(u8),
    /// The two swap HP: Reciprocal Aid.
    SwapHp,
    /// The two change places over 3 spaces: Foul Play.
    DistantSwap,
    /// Moves one of the two, or both.
    Move {
        /// How.
        shift: Shift,
        /// The user then acts again, once a turn.
        #[cfg_attr(feature = "serde", serde(default))]
        again: bool,
    },
}

impl Assist {
    /// The distance at which it is used.
    pub(crate) const fn range(&self) -> u8 {
        match self {
            Self::DistantSwap => 3,
            Self::Heal(Heal { distant: true, .. }) => 2,
            _ => 1,
        }
    }

    pub(crate) const fn shift(&self) -> Option<Shift> {
        match *self {
            Self::Move { shift, .. }
            | Self::Heal(Heal { rider: Some(Rider::Shift(shift)), .. }) => Some(shift),
            Self::DistantSwap => Some(Shift::Swap),
            _ => None,
        }
    }

    pub(crate) const fn family(&self) -> Option<AssistFamily> {
        match self {
            _ if self.shift().is_some() => Some(AssistFamily::Movement),
            Self::Refresh => Some(AssistFamily::Refresh),
            Self::Rally { .. } => Some(AssistFamily::Rally),
            Self::Heal(_) => Some(AssistFamily::Heal),
            _ => None,
        }
    }
}

/// The assists that another skill can react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum AssistFamily {
    /// Dance and its kind.
    Refresh,
    /// Every Rally, but not Harsh Command.
    Rally,
    /// Whatever moves a unit, heals such as Rescue too.
    Movement,
    /// The other staff heals.
    Heal,
}

/// A staff's heal: `flat` plus a share of the user's visible Atk, and at least `minimum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Heal {
    /// The fixed part.
    pub flat: i8,
    /// The share of Atk.
    pub atk_percent: u8,
    /// The least that it restores.
    pub minimum: u8,
    /// Its range is 2, not 1.
    pub distant: bool,
    /// The HP that an ally must lack for the AI to heal it before combat (Chart F of the guide).
    pub threshold: u8,
    /// What else it does.
    pub rider: Option<Rider>,
}

impl Heal {
    /// A heal of a fixed amount, which the AI uses before combat on an ally that lacks 10 HP.
    pub const fn new(flat: i8) -> Self {
        Self { flat, atk_percent: 0, minimum: 0, distant: false, threshold: 10, rider: None }
    }
}

impl Default for Heal {
    fn default() -> Self {
        Self::new(0)
    }
}

/// What a [`Heal`] does besides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Rider {
    /// The user is healed as much: Reconcile.
    Mutual,
    /// It adds the HP that the user lacks, and the user regains half of that.
    Martyr,
    /// It adds twice the HP by which the target is below half.
    Rehabilitate,
    /// It ends the target's penalties and bad statuses: Restore.
    Cure,
    /// It moves the two if they fit, and fires the special but does not charge it: Rescue.
    Shift(Shift),
}

/// A way of moving a user and its target. Nothing moves unless both can stand where they land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Shift {
    /// They change places. After combat this is Lunge.
    Swap,
    /// The target goes behind the user.
    Reposition,
    /// The user steps back and the target takes its tile. After combat this is Drag Back.
    DrawBack,
    /// The user steps back. After combat this is Hit and Run.
    Retreat,
    /// The user goes beyond the target.
    Pivot,
    /// The target is pushed one space. After combat this is Knock Back.
    Shove,
    /// The target is pushed two spaces, or else one.
    Smite,
}
