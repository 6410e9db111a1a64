//! `opponents`.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, ReadError, Trace};
use tiebreak_support::names::Printable;
use tiebreak_support::show::Why;

use super::warnings::Warnings;
use crate::formats::at_json_key;
use crate::rules::{
    CardId, DeckSource, Duelist, GameData, Opponent, SetupErrorKind, Terrain, ThreeWayChoice,
};

/// The options of [`opponents`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OpponentsRequest {
    /// Only this one, by name or number.
    pub opponent: Option<String>,
    /// Whether to add what the figures mean.
    pub explain: bool,
}

/// The answer of [`opponents`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OpponentsAnswer {
    /// The opponents, by number.
    pub opponents: Vec<Profile>,
    /// What a mod has broken in any of them.
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// One opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// Its number.
    pub id: u8,
    /// Its name.
    pub name: String,
    /// How it plays.
    #[serde(flatten)]
    pub figures: Opponent,
    /// The terrain on which the campaign's duel starts.
    pub terrain: Terrain,
    /// Its deck pool by falling weight, if it has one.
    pub deck: Option<Vec<PoolCard>>,
}

/// One card of a deck pool.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PoolCard {
    /// The card.
    pub card: CardId,
    /// Its name.
    pub name: String,
    /// Its weight, out of 2,048.
    pub weight: u16,
}

/// The opponents' figures, terrains and deck pools.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api};
///
/// let answer = api::opponents(&GameData::new(CardTable::sample()), &Default::default())?;
/// assert_eq!((answer.opponents.len(), &*answer.opponents[0].name), (39, "Simon Muran"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on an unknown opponent.
pub fn opponents(
    data: &GameData,
    request: &OpponentsRequest,
) -> Result<OpponentsAnswer, ReadError> {
    let named = request.opponent.as_deref().map(|name| data.roster.find(name)).transpose()?;
    let duelists = named.map_or(data.roster.duelists(), std::slice::from_ref);
    let profile = |duelist: &Duelist| {
        let mut deck: Option<Vec<_>> = match &duelist.deck {
            Some(DeckSource::Pool(pool)) => Some(
                pool.weights()
                    .map(|(card, weight)| PoolCard {
                        card,
                        name: data.cards.label(card).into(),
                        weight,
                    })
                    .collect(),
            ),
            _ => None,
        };
        deck.iter_mut().for_each(|deck| deck.sort_by_key(|one| Reverse(one.weight)));
        Profile {
            id: duelist.number,
            name: duelist.name.clone(),
            figures: duelist.opponent,
            terrain: duelist.terrain,
            deck,
        }
    };
    let fault = |duelist: &Duelist| {
        let error = duelist
            .check(&data.cards)
            .err()
            .filter(|error| !matches!(error.kind(), SetupErrorKind::NoPool(_)))?;
        Some(format!("{} cannot be played: {}", duelist.name, at_json_key(error)))
    };
    let mut explanation = request.explain.then(Explanation::new);
    explanation.note("hand", "the cards that it chooses from: five held, then the top of its deck");
    explanation.note(
        "fusion, improve",
        "the most cards in a combo, and the most that it adds to a monster",
    );
    explanation.note(
        "low LP, low deck",
        "below these it only improves monsters, and adds one card at most",
    );
    explanation.note(
        "spell, attack",
        "its chances of using the Duster, and of attacking a face-down monster",
    );
    explanation
        .note("plans", "best combo, improve, set a spell: with total domination, and without");
    Ok(OpponentsAnswer {
        opponents: duelists.iter().map(profile).collect(),
        warnings: duelists.iter().filter_map(fault).collect(),
        explanation,
    })
}

impl Display for OpponentsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:<24}Hand Fusion Improve Low LP Low deck Spell Attack Plans               Terrain    Sees face-down",
            "Opponent"
        )?;
        for Profile { id, name, figures: it, terrain, .. } in &self.opponents {
            let plans = [it.total_domination, it.lacks_total_domination].map(
                |ThreeWayChoice { find_best_combo, improve_monster, set_magic }| {
                    format!("{find_best_combo}/{improve_monster}/{set_magic}")
                },
            );
            write!(
                f,
                "{id:>2} {:<21}{:>4}{:>7}{:>8}",
                Printable(name),
                it.hand_size,
                it.max_fusion_length,
                it.max_improve_length
            )?;
            write!(
                f,
                "{:>7}{:>9}{:>5}%{:>6}%",
                it.low_lp_threshold,
                it.critical_deck_size,
                it.spell_probability,
                it.attack_probability
            )?;
            writeln!(
                f,
                " {:<20}{terrain:<11}{}",
                plans.join(", "),
                if it.sees_face_down { "yes" } else { "no" }
            )?;
        }
        if let [Profile { deck: Some(deck), .. }] = &self.opponents[..] {
            writeln!(f, "\nIts deck is dealt from these, by weights out of 2048:")?;
            deck.iter()
                .try_for_each(|one| writeln!(f, "{:>6}  {}", one.weight, Printable(&one.name)))?;
        }
        write!(f, "{}{}", Warnings(&self.warnings), Why(self.explanation.as_ref()))
    }
}
