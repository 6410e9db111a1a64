//! `drops`.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, NameError, ReadError, Trace};
use tiebreak_support::names::{self, Printable};
use tiebreak_support::show::Why;

use super::text::name;
use crate::rules::{CardId, CardTable, DropPool, GameData, Generator, Rank};

const WAITS: usize = 10;

/// The options of [`drops`]. It needs an opponent or a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DropsRequest {
    /// Only this opponent's, by name or number.
    pub opponent: Option<String>,
    /// Only those of this rank, such as `S-POW`, or pool, such as `SAPow`.
    pub rank: Option<String>,
    /// Only this card, by name or number.
    pub card: Option<String>,
    /// The generator just before the reward is drawn, which needs an opponent and a rank.
    pub rng_state: Option<Generator>,
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The answer of [`drops`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DropsAnswer {
    /// Every row that fits, by falling weight.
    pub drops: Vec<DropRow>,
    /// Given a state, the card that it wins. A mod's pool can give none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won: Option<Option<CardId>>,
    /// Given a state and a card, the ten smallest numbers of draws that, spent first, give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waits: Option<Vec<u32>>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    cards: CardTable,
}

/// One card of one pool.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DropRow {
    /// The opponent's number.
    pub opponent: u8,
    /// The pool.
    pub pool: DropPool,
    /// The card.
    pub card: CardId,
    /// Its name.
    pub name: String,
    /// Its exact chance, out of 2,048.
    pub weight: u16,
    /// The opponent's name.
    pub opponent_name: String,
}

fn pool_named(typed: &str) -> Result<DropPool, NameError> {
    let ranks = Rank::ALL.iter().map(|&rank| (rank.into(), rank.pool()));
    let words: Vec<(&str, _)> =
        ranks.chain(DropPool::ALL.iter().map(|&pool| (pool.into(), pool))).collect();
    names::find("rank", typed, &words, |(word, _)| word).map(|(_, pool)| pool)
}

/// Who drops a card, what an opponent drops, and the draws to spend for a card.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api, duel::Drops};
///
/// // `GameData::load` gives the real pools.
/// let mut data = GameData::new(CardTable::sample());
/// let [none, prizes] = [Drops::default(), Drops::new([(data.cards.find("Megamorph")?, 64)])];
/// data.roster.duelists_mut()[14].drops = Some([none.clone(), none, prizes]);
///
/// let mut request = api::DropsRequest::default();
/// request.card = Some("Megamorph".into());
/// let row = &api::drops(&data, &request)?.drops[0];
/// assert_eq!((&*row.opponent_name, row.pool.to_string(), row.weight), ("Pegasus", "SATec".into(), 64));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on an unknown name, a request that says too little, and data with no drop pools.
pub fn drops(data: &GameData, request: &DropsRequest) -> Result<DropsAnswer, ReadError> {
    let opponent = request.opponent.as_deref().map(|name| data.roster.find(name)).transpose()?;
    let pool = request.rank.as_deref().map(pool_named).transpose()?;
    let card = request.card.as_deref().map(|name| data.cards.find(name)).transpose()?;
    if opponent.is_none() && card.is_none() {
        return Err(ReadError::new("give an opponent or a card"));
    }
    let duelists = opponent.map_or(data.roster.duelists(), std::slice::from_ref);
    let all = duelists.iter().flat_map(|duelist| {
        DropPool::ALL
            .iter()
            .zip(duelist.drops.iter().flatten())
            .map(move |(&pool, drops)| (duelist, pool, drops))
    });
    let pools: Vec<_> = all.filter(|one| pool.is_none_or(|pool| one.1 == pool)).collect();
    let Some(&(_, _, first)) = pools.first() else {
        return Err(ReadError::new(
            "no drop pool is loaded; give --cards a YGOFM-gamedata folder, a disc image or the game's two files, since Cards.json and the built-in sample have none",
        ));
    };
    if request.rng_state.is_some() && (opponent.is_none() || pool.is_none()) {
        return Err(ReadError::new("a state of the generator needs an opponent and a rank"));
    }
    let mut drops = Vec::new();
    for (duelist, pool, weighted) in pools {
        let fitting = weighted.weights().iter().filter(|one| card.is_none_or(|card| one.0 == card));
        drops.extend(fitting.map(|&(card, weight)| {
            let (name, opponent_name) = (data.cards.label(card).into(), duelist.name.clone());
            DropRow { opponent: duelist.number, pool, card, name, weight, opponent_name }
        }));
    }
    drops.sort_by_key(|row| Reverse(row.weight));
    let mut explanation = request.explain.then(Explanation::new);
    explanation.note("reward", "one draw picks a number up to 2048, and the pool's cards are walked by number until their weights reach it");
    if let Some(mut state) = request.rng_state {
        let draw = state.draw();
        explanation
            .note("draw", format_args!("the next is {draw}, which picks {}", draw % 2048 + 1));
    }
    Ok(DropsAnswer {
        drops,
        won: request.rng_state.map(|state| first.won(state)),
        waits: request
            .rng_state
            .zip(card)
            .map(|(state, card)| first.waits(state, card).take(WAITS).collect()),
        explanation,
        cards: data.cards.clone(),
    })
}

impl Display for DropsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.drops.is_empty() {
            writeln!(f, "No such drop.")?;
        } else {
            writeln!(f, " Chance  In 2048  {:<24}Pool   Card", "Opponent")?;
        }
        for DropRow { opponent, pool, name, weight, opponent_name, .. } in &self.drops {
            let percent = f64::from(*weight) / 20.48;
            writeln!(
                f,
                "{percent:>6.2}%  {weight:>7}  {opponent:>2} {:<21}{pool:<7}{}",
                Printable(opponent_name),
                Printable(name)
            )?;
        }
        if let Some(won) = self.won {
            writeln!(
                f,
                "\nThis state wins {}.",
                won.map_or(Printable("nothing"), |card| name(&self.cards, card))
            )?;
        }
        if let Some(waits @ [_, ..]) = self.waits.as_deref() {
            let waits: Vec<_> = waits.iter().map(u32::to_string).collect();
            writeln!(
                f,
                "For the card, first spend one of these numbers of draws: {}.",
                waits.join(", ")
            )?;
            writeln!(f, "A failed combination spends one.")?;
        }
        Why(self.explanation.as_ref()).fmt(f)
    }
}
