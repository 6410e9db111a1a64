//! `rank`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, ReadError, Trace};
use tiebreak_support::show::{Color, Palette, Why};

use crate::rules::{DropPool, GameData, Rank, RankTable, Scorecard};

/// The options of [`rank`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RankRequest {
    /// The opponent, which only matters where a mod scores each differently.
    pub opponent: Option<String>,
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The answer of [`rank`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankAnswer {
    /// The score, which is not clamped.
    pub score: i32,
    /// Its rank.
    pub rank: Rank,
    /// The starchips won.
    pub starchips: u8,
    /// The pool that the reward is drawn from.
    pub pool: DropPool,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// The rank of a won duel.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api, duel::Scorecard};
///
/// let card = Scorecard::from_json(r#"{"turns": 5, "fusions": 3, "cards_used": 13}"#)?;
/// let answer = api::rank(&GameData::new(CardTable::sample()), &card, &Default::default())?;
/// assert_eq!((answer.rank.to_string(), answer.starchips), ("B-POW".into(), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on an unknown opponent.
pub fn rank(
    data: &GameData,
    card: &Scorecard,
    request: &RankRequest,
) -> Result<RankAnswer, ReadError> {
    let table = data.roster.find(request.opponent.as_deref().unwrap_or("1"))?.rank_table;
    let mut explanation = request.explain.then(Explanation::new);
    explanation.note("start", RankTable::BASE);
    table.points(card).for_each(|(key, points)| explanation.note(key, format_args!("{points:+}")));
    let (score, rank) = (table.score(card), Rank::of(table.score(card)));
    Ok(RankAnswer { score, rank, starchips: rank.starchips(), pool: rank.pool(), explanation })
}

impl Display for RankAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, starchips, pool, .. } = self;
        let (rank, plural) =
            (Palette::of(f).paint(Color::BOLD, self.rank), if *starchips == 1 { "" } else { "s" });
        writeln!(
            f,
            "{rank}, with {score} points: {starchips} starchip{plural} and a card from the {pool} pool."
        )?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
