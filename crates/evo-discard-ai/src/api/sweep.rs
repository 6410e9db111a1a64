//! `simulate --sweep`: one batch for each value of a parameter.

use std::fmt::{self, Display};

use serde::Serialize;
use tiebreak_core::Progress;

use super::simulate::{SimulateAnswer, SimulateRequest, play_batches};
use super::{Share, picture};
use crate::formats::{CardFile, Sweep};
use crate::rules::SetupError;

/// The results of one batch for each value of a parameter.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SweepAnswer {
    /// The parameter's name.
    pub sweep: &'static str,
    /// The batches, in the order of the values.
    pub rows: Vec<SimulateAnswer>,
}

/// Plays the same games once for each value of a parameter. To `progress`, a game under all the
/// values is one game.
///
/// ```
/// use evo_discard_ai::{CardFile, api};
///
/// let mut request = api::SimulateRequest::default();
/// (request.games, request.set) = (10, vec!["life=100".parse()?]);
/// let answer = api::sweep(&CardFile::default(), &request, &"life=20,300".parse()?, &mut ())?;
/// assert!(answer.rows[0].mean_turns < answer.rows[1].mean_turns);
/// // The sweep takes the place of a setting of the same parameter.
/// assert!(!answer.to_string().contains("life=100"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    let mut request = request.clone();
    request.set.retain(|setting| setting.name() != sweep.name());
    let arena = |setting| super::arena(file, request.set.iter().chain([setting]));
    let arenas: Vec<_> = sweep.settings().iter().map(arena).collect::<Result<_, _>>()?;
    let mut rows = play_batches(file, &arenas, &request, progress);
    for (row, setting) in rows.iter_mut().zip(sweep.settings()) {
        row.value = Some(setting.value());
    }
    Ok(SweepAnswer { sweep: sweep.name(), rows })
}

impl Display for SweepAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let value =
            |row: &SimulateAnswer| row.value.map(|value| value.to_string()).unwrap_or_default();
        let headings = [
            self.sweep,
            "won",
            "lost",
            "drawn",
            "win rate (95% interval)",
            "first mover wins",
            "turns",
            "stalled",
        ];
        let mut rows = vec![headings.map(String::from)];
        rows.extend(self.rows.iter().map(|row| {
            [
                value(row),
                row.wins.to_string(),
                row.losses.to_string(),
                row.draws.to_string(),
                Share { share: row.win_rate, interval: row.interval }.to_string(),
                row.first_mover.to_string(),
                format!("{:.1}", row.mean_turns),
                format!("{:.1}%", 100.0 * row.stalled.share),
            ]
        }));
        write!(f, "{}\n\n{}", first.title(), picture::table(&rows, 0))?;
        if first.report.is_some() {
            writeln!(f)?;
        }
        for (row, report) in self.rows.iter().filter_map(|row| Some((row, row.report.as_ref()?))) {
            writeln!(f, "{}={}: {}", self.sweep, value(row), report.headline())?;
        }
        first.sheet.fmt(f)
    }
}
