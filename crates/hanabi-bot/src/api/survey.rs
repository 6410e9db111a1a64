//! The verb `survey`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, Progress, Rate, Trace};
use tiebreak_support::show::Why;

use super::{Error, range, solver, text};
use crate::analysis::{Decks, ObstacleKind, Solver, Verdict};
use crate::rules::Game;

/// The options of [`survey`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SurveyRequest {
    /// The index of the first deck.
    pub first_game: u64,
    /// How many decks.
    pub games: u64,
    /// Whether to list the decks that are not winnable.
    pub lost: bool,
    /// The units that the solver may spend on each deck.
    pub budget: u64,
    /// Whether to keep the SAT solver out.
    pub no_sat: bool,
    /// Whether to give the reasons.
    pub explain: bool,
}

impl Default for SurveyRequest {
    fn default() -> Self {
        let budget = Solver::DEFAULT_BUDGET;
        Self { first_game: 0, games: 1000, lost: false, budget, no_sat: false, explain: false }
    }
}

/// How many decks can be won, with their order known.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SurveyAnswer {
    /// All decks.
    pub games: u64,
    /// Those that can be won.
    pub winnable: u64,
    /// Those that cannot.
    pub unwinnable: u64,
    /// Those for which the budget ran out.
    pub undecided: u64,
    /// The 95% interval of the share that is proved winnable.
    pub winnable_interval: [f64; 2],
    /// The decks that are lost for each reason.
    pub reasons: BTreeMap<ObstacleKind, u64>,
    /// The decks that are lost or undecided, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<Vec<LostDeck>>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// A deck that does not count as winnable.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LostDeck {
    /// Its index.
    pub game: u64,
    /// Its name, if it is one of the site's.
    pub site_seed: Option<String>,
    /// Why.
    pub reason: String,
}

/// Counts the winnable decks of a range.
///
/// ```
/// use hanabi_bot::{Decks, Rules, Setup, api};
///
/// let (decks, mut request) = (Decks::site(Rules::new(Setup::new(2))?)?, api::SurveyRequest::default());
/// (request.first_game, request.games) = (251, 2);
/// let answer = api::survey(&decks, &request, &mut ())?;
/// assert_eq!((answer.winnable, answer.unwinnable), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on a range that holds no deck, or too many to list.
pub fn survey(
    decks: &Decks,
    request: &SurveyRequest,
    progress: &mut dyn Progress,
) -> Result<SurveyAnswer, Error> {
    let solve =
        |game: &Game| solver(request.no_sat).solve(game, &mut Budget::new(request.budget), &mut ());
    survey_with(decks, request, progress, solve)
}

/// As [`survey`], for a caller who limits the solver in another way, such as by a clock.
///
/// # Errors
///
/// As [`survey`].
pub fn survey_with(
    decks: &Decks,
    request: &SurveyRequest,
    progress: &mut dyn Progress,
    solve: impl Fn(&Game) -> Verdict + Sync,
) -> Result<SurveyAnswer, Error> {
    let count = |answer: &mut SurveyAnswer, game, deal: &Game| {
        answer.games += 1;
        let reason = match solve(deal) {
            Verdict::Winnable { .. } => return Ok::<(), Error>(()),
            Verdict::Lost(obstacle) => {
                *answer.reasons.entry(obstacle.kind()).or_default() += 1;
                obstacle.to_string()
            }
            Verdict::Undecided => {
                answer.undecided += 1;
                "undecided".into()
            }
        };
        if request.lost {
            let site_seed = decks.site_seed(game);
            answer.lost.get_or_insert_default().push(LostDeck { game, site_seed, reason });
        }
        Ok(())
    };
    let games = range(decks, request.first_game, request.games, request.lost)?;
    let mut answer = decks.try_tally(games, progress, count, SurveyAnswer::merge)?;
    answer.unwinnable = answer.reasons.values().sum();
    answer.winnable = answer.games - answer.unwinnable - answer.undecided;
    answer.winnable_interval = answer.share().interval();
    answer.lost = request.lost.then(|| answer.lost.unwrap_or_default());
    answer.explanation = request.explain.then(Explanation::new);
    answer
        .explanation
        .note("intervals", "95%, by Wilson; an undecided deck counts as not winnable");
    Ok(answer)
}

impl SurveyAnswer {
    fn merge(&mut self, later: Self) {
        self.games += later.games;
        self.undecided += later.undecided;
        for (kind, decks) in later.reasons {
            *self.reasons.entry(kind).or_default() += decks;
        }
        self.lost.get_or_insert_default().extend(later.lost.into_iter().flatten());
    }

    const fn share(&self) -> Rate {
        Rate { hits: self.winnable, trials: self.games }
    }
}

impl Display for SurveyAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, undecided, .. } = self;
        let proved = if *undecided > 0 { "proved " } else { "" };
        writeln!(f, "{games} decks: {} {proved}winnable, {undecided} undecided", self.share())?;
        self.reasons
            .iter()
            .try_for_each(|(kind, count)| writeln!(f, "  {count:6} lost: {kind}"))?;
        for (row, LostDeck { game, site_seed, reason }) in self.lost.iter().flatten().enumerate() {
            let gap = if row == 0 { "\n" } else { "" };
            writeln!(f, "{gap}{}: {reason}", text::label(*game, site_seed.as_deref()))?;
        }
        Why(self.explanation.as_ref()).fmt(f)
    }
}
