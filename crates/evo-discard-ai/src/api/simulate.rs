//! `simulate`: a batch of games, or one batch for each value of a parameter.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Progress, Rate};
use tiebreak_support::batch;

use super::picture;
use crate::analysis::{Arena, Contender, Tally, Usage};
use crate::formats::{CardFile, Setting, SettingValue, Sweep};
use crate::rules::{Seat, SetupError};

/// The options of [`simulate`] and [`sweep`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SimulateRequest {
    /// The player for whom results are counted; `tuned` by default.
    pub a: Contender,
    /// Its opponent; `tuned` by default.
    pub b: Contender,
    /// Changes to the game's parameters.
    pub set: Vec<Setting>,
    /// Equal seeds give equal results.
    pub seed: u64,
    /// How many games to play; 1,000 by default.
    pub games: u64,
    /// The index of the first game.
    pub first_game: u64,
}

impl Default for SimulateRequest {
    fn default() -> Self {
        let (a, b) = (Contender::Tuned, Contender::Tuned);
        Self { a, b, set: Vec::new(), seed: 0, games: 1000, first_game: 0 }
    }
}

/// The results of a batch, counted for player A.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimulateAnswer {
    /// The games played.
    pub games: u64,
    /// Those that A won.
    pub wins: u64,
    /// Those that B won.
    pub losses: u64,
    /// Those that neither won.
    pub draws: u64,
    /// A's share of all games.
    pub win_rate: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// The games won by whoever began.
    pub first_mover_wins: u64,
    /// The first mover's turns in all games together.
    pub turns: u64,
    /// What decided the players' actions.
    pub routines: Routines,
    /// In a sweep, the parameter's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<SettingValue>,
    /// What was asked.
    #[serde(skip)]
    pub request: SimulateRequest,
}

/// The routines that fired at all.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Routines {
    /// Of player A.
    pub a: Vec<Usage>,
    /// Of player B.
    pub b: Vec<Usage>,
}

/// The results of one batch for each value of a parameter.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SweepAnswer {
    /// The parameter's name.
    pub sweep: &'static str,
    /// The batches, in the order of the values.
    pub rows: Vec<SimulateAnswer>,
}

/// Plays a batch of games.
///
/// ```
/// use evo_discard_ai::{CardFile, Contender, api};
///
/// let mut request = api::SimulateRequest::default();
/// (request.b, request.games) = (Contender::Random, 20);
/// let answer = api::simulate(&CardFile::default(), &request, &mut ())?;
/// assert!(answer.wins > answer.losses);
/// # Ok::<(), evo_discard_ai::SetupError>(())
/// ```
///
/// # Errors
///
/// Fails on a parameter out of range.
pub fn simulate(
    file: &CardFile,
    request: &SimulateRequest,
    progress: &mut dyn Progress,
) -> Result<SimulateAnswer, SetupError> {
    Ok(play(&[super::arena(file, &request.set)?], request, progress).remove(0))
}

/// Plays the same games once for each value of a parameter. To `progress`, a game under all the
/// values is one game.
///
/// # Errors
///
/// Fails on a parameter out of range.
pub fn sweep(
    file: &CardFile,
    request: &SimulateRequest,
    sweep: &Sweep,
    progress: &mut dyn Progress,
) -> Result<SweepAnswer, SetupError> {
    let arena = |setting| super::arena(file, request.set.iter().chain([setting]));
    let arenas: Vec<_> = sweep.settings().iter().map(arena).collect::<Result<_, _>>()?;
    let mut rows = play(&arenas, request, progress);
    for (row, setting) in rows.iter_mut().zip(sweep.settings()) {
        row.value = Some(setting.value());
    }
    Ok(SweepAnswer { sweep: sweep.name(), rows })
}

fn play(
    arenas: &[Arena],
    request: &SimulateRequest,
    progress: &mut dyn Progress,
) -> Vec<SimulateAnswer> {
    let SimulateRequest { a, b, seed, games, first_game, .. } = *request;
    let mut tallies = vec![Tally::default(); arenas.len()];
    for part in batch::parts(first_game..first_game.saturating_add(games), progress) {
        for (tally, arena) in tallies.iter_mut().zip(arenas) {
            let played = arena.simulate(&a, &b, seed, part.clone());
            tally.merge(&played.expect("built-in players keep to the rules"));
        }
    }
    tallies.iter().map(|tally| SimulateAnswer::new(tally, request)).collect()
}

impl SimulateAnswer {
    fn new(tally: &Tally, request: &SimulateRequest) -> Self {
        let Tally { wins, losses, draws, first_mover_wins, turns, .. } = *tally;
        let won = Rate { hits: wins, trials: tally.games() };
        let [a, b] = [Seat::A, Seat::B].map(|seat| tally.usage(seat).collect());
        Self {
            games: won.trials,
            wins,
            losses,
            draws,
            win_rate: won.share(),
            interval: won.interval(),
            first_mover_wins,
            turns,
            routines: Routines { a, b },
            value: None,
            request: request.clone(),
        }
    }

    pub(super) fn title(&self) -> String {
        let SimulateRequest { a, b, set, seed, .. } = &self.request;
        let settings: String = set.iter().map(|setting| format!(", {setting}")).collect();
        format!("{a} against {b} in our own game: {} games, seed {seed}{settings}", self.games)
    }

    pub(super) fn of_games(&self, hits: u64) -> Rate {
        Rate { hits, trials: self.games }
    }

    pub(super) fn mean_turns(&self) -> f64 {
        self.turns as f64 / self.games.max(1) as f64
    }

    fn routine_table(&self, usages: &[Usage]) -> String {
        let all_decisions = usages.iter().map(|usage| usage.decisions).sum();
        let percent = |hits, trials| format!("{:.2}%", 100.0 * Rate { hits, trials }.share());
        let mut rows =
            vec![["routine", "action", "times", "of decisions", "of games"].map(String::from)];
        rows.extend(usages.iter().map(|&Usage { routine, action, decisions, games }| {
            [
                routine.to_string(),
                action.to_string(),
                decisions.to_string(),
                percent(decisions, all_decisions),
                percent(games, self.games),
            ]
        }));
        picture::table(&rows, 2)
    }
}

impl Display for SimulateAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, losses, draws, routines, request: SimulateRequest { a, b, .. }, .. } =
            self;
        let (won, first) = (self.of_games(*wins), self.of_games(self.first_mover_wins));
        writeln!(
            f,
            "{}\n\n{a} wins {won}: {wins} won, {losses} lost, {draws} drawn",
            self.title()
        )?;
        writeln!(
            f,
            "The first mover wins {first}. A game takes {:.1} turns each.",
            self.mean_turns()
        )?;
        write!(f, "\nRoutines of A ({a}):\n{}", self.routine_table(&routines.a))?;
        write!(f, "\nRoutines of B ({b}):\n{}", self.routine_table(&routines.b))
    }
}

impl Display for SweepAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = [self.sweep, "won", "lost", "drawn", "win rate (95% interval)", "turns"];
        let mut rows = vec![headings.map(String::from)];
        rows.extend(self.rows.iter().map(|row| {
            [
                row.value.map(|value| value.to_string()).unwrap_or_default(),
                row.wins.to_string(),
                row.losses.to_string(),
                row.draws.to_string(),
                row.of_games(row.wins).to_string(),
                format!("{:.1}", row.mean_turns()),
            ]
        }));
        let title = self.rows.first().map(SimulateAnswer::title).unwrap_or_default();
        write!(f, "{title}\n\n{}", picture::table(&rows, 0))
    }
}
