//! A plan in the terms of the position that it was asked for.

use std::fmt::{self, Display};

use crate::rules::{Assignment, Land, Score};

/// What to do for the rest of a round, and what the opponent is expected to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Plan {
    /// What you gain by the end of the round, in the units of [`Values`](crate::round::Values). It is
    /// [`Score::LETHAL`] if you win the game, and [`Score::LOST`] if you lose it.
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// Both players' steps, in order.
    pub steps: Vec<Step>,
}

/// A player, as the one who plans sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Who {
    /// The player who plans.
    You,
    /// The other player.
    Opponent,
}

/// One of the lists of a [`Side`](crate::round::Side).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Pile {
    /// `hand`
    Hand,
    /// `creatures`
    Creatures,
    /// `graveyard`
    Graveyard,
    /// `permanents`
    Permanents,
    /// No list of the position: the tokens that the plan makes. Their indices only tell them apart.
    Tokens,
}

/// A card, by where it is in the position. It keeps that name as the plan moves it. It displays
/// and serializes as a position file spells its place: `you.hand[2]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardRef {
    /// Whose it is.
    pub owner: Who,
    /// The list that it is in.
    pub pile: Pile,
    /// Its index there.
    pub index: usize,
}

/// One target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Aim {
    /// A creature, or a card in a graveyard.
    Card(CardRef),
    /// A player.
    Player(Who),
    /// One of a player's lands of a type.
    Land(Who, Land),
}

/// One step of a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "step", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Step {
    /// A land is played.
    #[non_exhaustive]
    PlayLand {
        /// The land.
        card: CardRef,
    },
    /// A spell is cast.
    #[non_exhaustive]
    Cast {
        /// The spell.
        card: CardRef,
        /// Its X, if its cost has one.
        x: Option<u32>,
        /// The basic lands tapped for it.
        lands: Vec<Land>,
        /// Its targets, or those of its trigger on entering.
        targets: Vec<Aim>,
        /// The other permanents that give mana for it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
        sources: Vec<CardRef>,
        /// Whether its kicker is paid.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
        kicked: bool,
        /// The index of its mode, if it has several.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        mode: Option<usize>,
        /// What is sacrificed to pay for it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        sacrificed: Option<CardRef>,
    },
    /// An ability is activated.
    #[non_exhaustive]
    Activate {
        /// Its card.
        card: CardRef,
        /// The ability's targets.
        targets: Vec<Aim>,
        /// The index of its mode, if it has several.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        mode: Option<usize>,
        /// What is sacrificed to pay for it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        sacrificed: Option<CardRef>,
    },
    /// Attackers are declared; none, if the player stays home.
    #[non_exhaustive]
    Attack {
        /// The attacking player.
        by: Who,
        /// The creatures.
        attackers: Vec<CardRef>,
    },
    /// A trigger is given its targets.
    #[non_exhaustive]
    Trigger {
        /// Its card.
        card: CardRef,
        /// The targets.
        targets: Vec<Aim>,
        /// The index of its mode, if it has several.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        mode: Option<usize>,
    },
    /// Blockers are declared.
    #[non_exhaustive]
    Block {
        /// The defending player.
        by: Who,
        /// Each blocker, and the attacker that it blocks.
        blocks: Vec<(CardRef, CardRef)>,
    },
    /// Combat damage is dealt.
    #[non_exhaustive]
    Damage {
        /// The attacking player, who assigns it.
        by: Who,
        /// What each attacker does.
        strikes: Vec<Strike>,
        /// The creatures that die.
        dead: Vec<CardRef>,
        /// Your life afterwards.
        life: i32,
        /// The opponent's life afterwards.
        opponent_life: i32,
    },
}

/// How one attacker assigns its damage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Strike {
    /// The attacker.
    pub attacker: CardRef,
    /// Its blockers, in the order of the assignments.
    pub blockers: Vec<CardRef>,
    /// Its damage in the first-strike step, if it has any.
    pub first_strike: Option<Assignment>,
    /// Its damage in the regular step, if it has any.
    pub regular: Option<Assignment>,
}

impl Display for CardRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = if self.owner == Who::You { "you" } else { "opponent" };
        let pile = match self.pile {
            Pile::Hand => "hand",
            Pile::Creatures => "creatures",
            Pile::Graveyard => "graveyard",
            Pile::Permanents => "permanents",
            Pile::Tokens => "tokens",
        };
        write!(f, "{owner}.{pile}[{}]", self.index)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for CardRef {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
