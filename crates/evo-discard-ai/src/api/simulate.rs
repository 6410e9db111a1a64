//! `simulate`: a batch of games.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Progress, Rate};
use tiebreak_support::batch;

use super::{Entrant, Lengths, Report, Share, picture};
use crate::analysis::{Arena, Balance, Contender, Tally, Usage};
use crate::formats::{CardFile, Setting, SettingValue, SheetNotes};
use crate::rules::{Seat, SetupError};

/// The options of [`simulate`] and [`sweep`](super::sweep).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SimulateRequest {
    /// The player for whom results are counted; `tuned` by default.
    pub a: Contender,
    /// Its opponent; `tuned` by default.
    pub b: Contender,
    /// What `search` may spend on a decision, if not its default.
    pub budget: Option<u64>,
    /// Changes to the game's parameters.
    pub set: Vec<Setting>,
    /// Equal seeds give equal results.
    pub seed: u64,
    /// How many games to play; 1,000 by default.
    pub games: u64,
    /// The index of the first game.
    pub first_game: u64,
    /// Whether to follow every card, for a balance report.
    pub per_card: bool,
}

impl Default for SimulateRequest {
    fn default() -> Self {
        let (a, b) = (Contender::Tuned, Contender::Tuned);
        Self {
            a,
            b,
            budget: None,
            set: Vec::new(),
            seed: 0,
            games: 1000,
            first_game: 0,
            per_card: false,
        }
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
    /// The first mover's share of the decided games.
    pub first_mover: Share,
    /// The mean length of a game, in turns of each player.
    pub mean_turns: f64,
    /// Its 95% interval.
    pub turns_interval: [f64; 2],
    /// The share of games that ran into the turn limit.
    pub stalled: Share,
    /// The figures of the cards, if they were asked for.
    #[serde(flatten)]
    pub report: Option<Report>,
    /// What was skipped in the cards' spreadsheet.
    #[serde(flatten)]
    pub sheet: SheetNotes,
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
    Ok(play_batches(file, &[super::arena(file, &request.set)?], request, progress).remove(0))
}

/// Plays each part in every arena, so that all have had the same games when `progress` stops.
pub(super) fn play_batches(
    file: &CardFile,
    arenas: &[Arena],
    request: &SimulateRequest,
    progress: &mut dyn Progress,
) -> Vec<SimulateAnswer> {
    const FAIR_PLAY: &str = "built-in players keep to the rules";

    let SimulateRequest { a, b, budget, seed, games, first_game, per_card, .. } = *request;
    let [a, b] = [a, b].map(|player| Entrant { player, budget });
    let mut results =
        vec![Balance::new(if per_card { file.cards.cards().len() } else { 0 }); arenas.len()];
    for part in batch::parts(first_game..first_game.saturating_add(games), progress) {
        for (result, arena) in results.iter_mut().zip(arenas) {
            if per_card {
                result.merge(&arena.balance(&a, &b, seed, part.clone()).expect(FAIR_PLAY));
            } else {
                result.tally.merge(&arena.simulate(&a, &b, seed, part.clone()).expect(FAIR_PLAY));
            }
        }
    }
    results.into_iter().map(|result| SimulateAnswer::new(file, result, request)).collect()
}

impl SimulateAnswer {
    fn new(file: &CardFile, result: Balance, request: &SimulateRequest) -> Self {
        let tally = &result.tally;
        let Tally { wins, losses, draws, first_mover_wins, turns, length, stalled, .. } = *tally;
        let won = Rate { hits: wins, trials: tally.games() };
        let [a, b] = [Seat::A, Seat::B].map(|seat| tally.usage(seat).collect());
        // As in a `Share`, the two games of a deal count as one.
        let margin = length.margin() * std::f64::consts::SQRT_2;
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
            first_mover: Share::of(Rate { hits: first_mover_wins, trials: wins + losses }),
            mean_turns: length.value(),
            turns_interval: [(length.value() - margin).max(0.0), length.value() + margin],
            stalled: Share::of(Rate { hits: stalled, ..won }),
            report: request.per_card.then(|| Report::new(&file.cards, result)),
            sheet: SheetNotes { family_names: Vec::new(), ..file.sheet.clone() },
            request: request.clone(),
        }
    }

    pub(super) fn title(&self) -> String {
        let SimulateRequest { a, b, set, seed, .. } = &self.request;
        let settings: String = set.iter().map(|setting| format!(", {setting}")).collect();
        format!("{a} against {b} in our own game: {} games, seed {seed}{settings}", self.games)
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
        let (won, [low, high]) = (Rate { hits: *wins, trials: self.games }, self.turns_interval);
        writeln!(
            f,
            "{}\n\n{a} wins {won}: {wins} won, {losses} lost, {draws} drawn",
            self.title()
        )?;
        writeln!(f, "The first mover wins {} of the decided games.", self.first_mover)?;
        write!(f, "A game takes {:.1} turns each ({low:.1} to {high:.1})", self.mean_turns)?;
        if let Some(Report { lengths: Lengths { usual: [short, long], .. }, .. }) = &self.report {
            write!(f, ", and nine in ten take {short} to {long}")?;
        }
        writeln!(f, ".\n{} of the games stall at the turn limit.", self.stalled)?;
        if let Some(report) = &self.report {
            write!(f, "\n{report}")?;
        } else {
            write!(f, "\nRoutines of A ({a}):\n{}", self.routine_table(&routines.a))?;
            write!(f, "\nRoutines of B ({b}):\n{}", self.routine_table(&routines.b))?;
        }
        self.sheet.fmt(f)
    }
}
