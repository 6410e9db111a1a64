//! The verb `match`.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::Rate;
use tiebreak_support::batch;
use tiebreak_support::names::Printable;
use tiebreak_support::show::Why;

use super::{headline, warnings};
use crate::cards::Ignored;
use crate::round::{CardTally, Deck, Match, Planner, Strategy, Tally};
use crate::{Explanation, Progress};

/// The options of [`play_match`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchRequest {
    /// The first and the second player.
    pub players: [Strategy; 2],
    /// The work of each plan.
    pub budget: u64,
    /// Equal seeds give equal games.
    pub seed: u64,
    /// How many games to play.
    pub games: u64,
    /// The index of the first game.
    pub first_game: u64,
    /// Add each step of the first game.
    pub explain: bool,
    /// Add the results of each card of the first deck.
    pub per_card: bool,
}

impl Default for MatchRequest {
    fn default() -> Self {
        let players = [Strategy::Round, Strategy::Old];
        Self {
            players,
            budget: Planner::DEFAULT_BUDGET,
            seed: 0,
            games: 1000,
            first_game: 0,
            explain: false,
            per_card: false,
        }
    }
}

/// The first player's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchAnswer {
    /// How many games were played.
    pub games: u64,
    /// How they ended.
    #[serde(flatten)]
    pub tally: Tally,
    /// The first and the second player.
    pub players: [Strategy; 2],
    /// The share of games won.
    pub win_rate: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// If they were asked for, the results of the first deck's cards, the best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_card: Option<Vec<CardResult>>,
    /// What is not modelled of the decks' cards.
    pub ignored: Vec<Ignored>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// How one card of the first deck fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardResult {
    /// Its name.
    pub card: String,
    /// How often it was drawn and cast.
    #[serde(flatten)]
    pub tally: CardTally,
    /// The share won of the games in which it was drawn.
    pub win_rate: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

impl CardResult {
    fn new((card, tally): (String, CardTally)) -> Self {
        let rate = Rate { hits: tally.wins, trials: tally.games };
        Self { card, tally, win_rate: rate.share(), interval: rate.interval() }
    }
}

/// Plays seeded games between two decks.
///
/// ```
/// use mtg_combat::round::Deck;
/// use mtg_combat::{Creature, api};
///
/// let deck = Deck::new(vec![Creature::new(2, 2).into(); 20])?;
/// let mut request = api::MatchRequest::default();
/// request.games = 2;
/// assert_eq!(api::play_match([&deck, &deck], &request, &mut ()).games, 2);
/// # Ok::<(), mtg_combat::SetupError>(())
/// ```
pub fn play_match(
    decks: [&Deck; 2],
    request: &MatchRequest,
    progress: &mut dyn Progress,
) -> MatchAnswer {
    let MatchRequest { players, budget, seed, games, first_game, explain, per_card } = *request;
    let setting = Match::new((players[0], decks[0]), (players[1], decks[1])).with_budget(budget);
    let mut tally = Tally::default();
    for part in batch::parts(first_game..first_game.saturating_add(games), progress) {
        tally.merge(&setting.simulate(seed, part));
    }
    let mut explanation = explain.then(Explanation::new);
    if explain && tally.games() > 0 {
        setting.game(seed, first_game, &mut explanation);
    }
    let rate = Rate { hits: tally.wins, trials: tally.games() };
    let mut cards: Vec<_> =
        std::mem::take(&mut tally.cards).into_iter().map(CardResult::new).collect();
    cards.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
    MatchAnswer {
        per_card: per_card.then_some(cards),
        games: rate.trials,
        tally,
        players,
        win_rate: rate.share(),
        interval: rate.interval(),
        ignored: Ignored::of(decks.iter().flat_map(|deck| deck.cards())),
        explanation,
    }
}

impl fmt::Display for MatchAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { wins, losses, draws, turns, plans, proved_plans, .. } = self.tally;
        let ([first, second], games) = (self.players, self.games);
        let rate = Rate { hits: wins, trials: games };
        headline(f, format_args!("{first} wins {rate} of {games} games against {second}"))?;
        let length = turns as f64 / games.max(1) as f64;
        writeln!(f, "  {wins} won, {losses} lost, {draws} drawn; {length:.1} turns a game")?;
        if plans > 0 {
            writeln!(f, "  {proved_plans} of {plans} plans proved best")?;
        }
        if let Some(cards) = &self.per_card {
            let width = cards.iter().map(|result| result.card.chars().count()).max().unwrap_or(0);
            headline(
                f,
                format_args!(
                    "  {:width$}  {:>6}  {:>6}  {:>6}  won when drawn",
                    "", "games", "drawn", "cast"
                ),
            )?;
            for CardResult { card, tally: CardTally { games, wins, drawn, cast }, .. } in cards {
                let (card, rate) =
                    (Printable(card).to_string(), Rate { hits: *wins, trials: *games });
                writeln!(f, "  {card:width$}  {games:6}  {drawn:6}  {cast:6}  {rate}")?;
            }
        }
        warnings(f, &self.ignored)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
