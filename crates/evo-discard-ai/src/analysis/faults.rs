//! What is legal in a card set, but probably not meant.

use std::fmt::{self, Display};

use crate::rules::{ArenaSetup, Card, Family, Rank, Stage};

/// Something in a card set that its designer should look at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Fault {
    /// A family skips a stage, so the cards on either side of the gap cannot be stacked.
    #[non_exhaustive]
    Gap {
        /// The family.
        family: Family,
        /// The last stage before the gap.
        after: Stage,
        /// The first stage past it.
        before: Stage,
    },
    /// No player can ever pay for a card.
    #[non_exhaustive]
    Unaffordable {
        /// The card's name.
        card: String,
        /// Its cost.
        cost: u32,
        /// The most points that a player can have in a game.
        most_points: u32,
    },
    /// The post's AI never plays a card of its own accord: it is no captain, evolves no card and
    /// starts no build.
    #[non_exhaustive]
    NeverPlayed {
        /// The card's name.
        card: String,
    },
    /// A card has a lower rank than the card that it evolves.
    #[non_exhaustive]
    RankFalls {
        /// The card's name.
        card: String,
    },
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gap { family: Family(family), after: Stage(after), before: Stage(before) } => {
                write!(f, "family {family} has a gap: no card between stages {after} and {before}")
            }
            Self::Unaffordable { card, cost, most_points } => write!(
                f,
                "{card} can never be played: it costs {cost}, and no player gets more than \
                 {most_points} points"
            ),
            Self::NeverPlayed { card } => write!(
                f,
                "{card} is never played by `spec`, except as an assassin or in an emergency: it \
                 is no captain, evolves no card and starts no build"
            ),
            Self::RankFalls { card } => write!(f, "{card} ranks below the card that it evolves"),
        }
    }
}

pub(super) fn find(setup: &ArenaSetup) -> Vec<Fault> {
    let in_piles = setup.cards.cards().iter().filter(|card| card.copies != Some(0));
    let mut cards: Vec<&Card> = in_piles.collect();
    cards.sort_by_key(|card| (card.family, card.stage));
    let most_points = setup.start().points_after(setup.turn_limit - 1);
    let mut faults = Vec::new();
    let mut previous: Option<&Card> = None;
    for line in cards.chunk_by(|earlier, later| later.evolves(earlier)) {
        let first = line[0];
        if let Some(last) = previous.filter(|last| last.family == first.family) {
            faults.push(Fault::Gap {
                family: first.family,
                after: last.stage,
                before: first.stage,
            });
        }
        faults.extend(in_line(setup, line, most_points));
        previous = line.last().copied();
    }
    faults
}

/// The faults among consecutive stages of one family.
fn in_line(setup: &ArenaSetup, line: &[&Card], most_points: u32) -> impl Iterator<Item = Fault> {
    let unaffordable = line.iter().filter(move |card| card.cost > most_points).map(move |card| {
        Fault::Unaffordable { card: card.name.clone(), cost: card.cost, most_points }
    });

    // A later stage can at least evolve the one before it, so only the first needs a way in.
    let never_played = line.split_first().and_then(|(first, later)| {
        let goes_alone = first.always_build
            || first.rank == Rank::Captain
            || setup.rules.play_lone_cards && first.is_strong();
        let starts_build = later.iter().any(|card| card.is_strong());
        (!goes_alone && !starts_build).then(|| Fault::NeverPlayed { card: first.name.clone() })
    });

    let falling = line.windows(2).filter(|pair| pair[1].rank < pair[0].rank);
    let falling = falling.map(|pair| Fault::RankFalls { card: pair[1].name.clone() });
    unaffordable.chain(never_played).chain(falling)
}
