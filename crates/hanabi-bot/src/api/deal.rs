//! The verb `deal`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, Trace};
use tiebreak_support::show::Why;

use super::text::{self, Narrator};
use super::{Error, solver};
use crate::analysis::{Decks, Solver, Verdict};
use crate::formats::Replay;
use crate::rules::Game;

/// In some variants next to no deck is winnable, and `deal` must still end.
const MAX_DECKS_SKIPPED: u64 = 100_000;

/// The options of [`deal`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DealRequest {
    /// The index of the first deck.
    pub first_game: u64,
    /// How many decks.
    pub games: u64,
    /// Whether to skip the decks that are not proved winnable.
    pub winnable: bool,
    /// Whether to give each game an opening clue, without which the site does not open it.
    pub for_site: bool,
    /// The units that the solver may spend on each deck.
    pub budget: u64,
    /// Whether to keep the SAT solver out.
    pub no_sat: bool,
    /// Whether to give the reasons.
    pub explain: bool,
}

impl Default for DealRequest {
    fn default() -> Self {
        let budget = Solver::DEFAULT_BUDGET;
        Self {
            first_game: 0,
            games: 1,
            winnable: false,
            for_site: false,
            budget,
            no_sat: false,
            explain: false,
        }
    }
}

/// A dealt game. Its JSON is that game alone.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct DealAnswer {
    /// The game.
    pub game: Replay,
    /// Its name: a site seed, or `game` and its index.
    #[serde(skip)]
    pub name: String,
    /// The reasons, if they were asked for.
    #[serde(skip)]
    pub explanation: Option<Explanation>,
}

/// Deals games, each as it is asked for. An error is the last item.
///
/// ```
/// use hanabi_bot::{Decks, Rules, Setup, api};
///
/// let (decks, mut request) = (Decks::site(Rules::new(Setup::new(2))?)?, api::DealRequest::default());
/// (request.first_game, request.winnable) = (251, true);
/// assert_eq!(api::deal(&decks, &request).next().unwrap()?.name, "p2v0s252");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn deal(
    decks: &Decks,
    request: &DealRequest,
) -> impl Iterator<Item = Result<DealAnswer, Error>> {
    let solve =
        |game: &Game| solver(request.no_sat).solve(game, &mut Budget::new(request.budget), &mut ());
    deal_with(decks, request, solve)
}

/// As [`deal`], for a caller who limits the solver in another way, such as by a clock.
pub fn deal_with(
    decks: &Decks,
    request: &DealRequest,
    solve: impl Fn(&Game) -> Verdict,
) -> impl Iterator<Item = Result<DealAnswer, Error>> {
    let mut next = Some(request.first_game);
    (0..request.games).map_while(move |dealt| {
        let first = next.take()?;
        let candidates = decks.within(first..first.saturating_add(MAX_DECKS_SKIPPED));
        let tried = candidates.end.saturating_sub(first);
        let will_do = |game: &Game| !request.winnable || solve(game).is_winnable() == Some(true);
        let found = candidates.into_iter().find_map(|i| Some((i, decks.game(i).filter(will_do)?)));
        let Some((index, game)) = found else {
            let error = if tried == 0 { Error::NoGames } else { Error::NoneWinnable(tried) };
            return (dealt == 0 || tried == MAX_DECKS_SKIPPED).then_some(Err(error));
        };
        next = Some(index + 1);
        let mut explanation = request.explain.then(Explanation::new);
        explanation.note("deal", format_args!("{} deck(s) skipped before this one", index - first));
        let name = text::label(index, decks.site_seed(index).as_deref());
        let game = Replay::of_deal(game);
        Some(Ok(DealAnswer {
            game: if request.for_site { game.for_site() } else { game },
            name,
            explanation,
        }))
    })
}

impl Display for DealAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (narrator, why) = (Narrator::new(&self.game, f), Why(self.explanation.as_ref()));
        let board = narrator.board(self.game.record().start());
        write!(f, "{}\n{board}{}\n{why}", self.name, narrator.link(0))
    }
}
