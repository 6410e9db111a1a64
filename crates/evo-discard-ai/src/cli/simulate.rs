//! `simulate`: a batch of games, or one batch for each value of a parameter.

use clap::Args;
use serde_json::{Value, json};
use tiebreak_support::batch;
use tiebreak_support::cli::{Batch, Console, Failure, Reply};
use tiebreak_support::stats::Rate;

use super::options::{self, Pairing};
use super::parameter::Sweep;
use super::picture;
use crate::{Arena, Foul, Seat, Tally, Usage};

/// The progress bar moves after so many games.
const GAMES_PER_STEP: u64 = 20_000;

#[derive(Args)]
pub(super) struct Simulate {
    #[command(flatten)]
    pairing: Pairing,
    /// Play a batch for each value of one parameter: income=1..6 or life=120,300,500
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<Sweep>,
    #[command(flatten)]
    batch: Batch,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let setup = self.pairing.setup(console)?;
        let arena =
            |extra| options::arena(setup.clone(), self.pairing.settings.all.iter().chain(extra));
        let reply = if let Some(sweep) = &self.sweep {
            let arenas: Result<Vec<_>, _> = sweep.settings.iter().map(Some).map(arena).collect();
            self.sweep_reply(sweep, &self.play(&arenas?, console)?)
        } else {
            self.batch_reply(&self.play(&[arena(None)?], console)?[0])
        };
        console.print(reply)
    }

    fn play(&self, arenas: &[Arena], console: &Console<'_>) -> Result<Vec<Tally>, Failure> {
        let (Pairing { a, b, .. }, games) = (&self.pairing, self.batch.range());
        let progress = console.progress(self.batch.games * arenas.len() as u64);
        let play_in = |arena: &Arena| {
            let mut tally = Tally::default();
            for part in batch::parts(games.clone(), GAMES_PER_STEP) {
                tally.merge(&arena.simulate(a, b, self.batch.seed, part.clone())?);
                progress.advance(part.end - part.start);
            }
            Ok::<_, Foul>(tally)
        };
        let tallies =
            self.batch.threads.run(|| arenas.iter().map(play_in).collect::<Result<_, _>>());
        tallies?.map_err(Failure::input)
    }

    fn title(&self) -> String {
        let (Pairing { a, b, settings, .. }, Batch { games, seed, .. }) =
            (&self.pairing, self.batch);
        let settings: String = settings.all.iter().map(|setting| format!(", {setting}")).collect();
        format!("{a} against {b} in our own game: {games} games, seed {seed}{settings}")
    }

    fn batch_reply(&self, tally: &Tally) -> Reply {
        if self.json {
            return Reply::Json(as_json(tally));
        }
        let Tally { wins, losses, draws, .. } = tally;
        let mut text = format!(
            "{}\n\n{} wins {}: {wins} won, {losses} lost, {draws} drawn\n\
             The first mover wins {}. A game takes {:.1} turns each.\n",
            self.title(),
            self.pairing.a,
            of_games(*wins, tally),
            of_games(tally.first_mover_wins, tally),
            mean_turns(tally),
        );
        for seat in [Seat::A, Seat::B] {
            let player = self.pairing.player(seat);
            text += &format!("\nRoutines of {seat:?} ({player}):\n{}", routines(tally, seat));
        }
        Reply::Text(text)
    }

    fn sweep_reply(&self, sweep: &Sweep, tallies: &[Tally]) -> Reply {
        let batches = sweep.settings.iter().zip(tallies);
        if self.json {
            let rows = batches.map(|(setting, tally)| {
                let mut row = as_json(tally);
                row["value"] = setting.value();
                row
            });
            return Reply::Json(json!({ "sweep": sweep.name, "rows": rows.collect::<Vec<_>>() }));
        }
        let headings = [sweep.name, "won", "lost", "drawn", "win rate (95% interval)", "turns"];
        let mut rows = vec![headings.map(String::from)];
        rows.extend(batches.map(|(setting, tally)| {
            [
                setting.value().to_string(),
                tally.wins.to_string(),
                tally.losses.to_string(),
                tally.draws.to_string(),
                of_games(tally.wins, tally).to_string(),
                format!("{:.1}", mean_turns(tally)),
            ]
        }));
        Reply::Text(format!("{}\n\n{}", self.title(), picture::table(&rows, 0)))
    }
}

fn of_games(hits: u64, tally: &Tally) -> Rate {
    Rate { hits, trials: tally.games() }
}

fn mean_turns(tally: &Tally) -> f64 {
    tally.turns as f64 / tally.games() as f64
}

fn as_json(tally: &Tally) -> Value {
    let win_rate = of_games(tally.wins, tally);
    let usage = |seat| tally.usage(seat).collect::<Vec<_>>();
    json!({
        "games": tally.games(),
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "win_rate": win_rate.share(),
        "interval": win_rate.interval(),
        "first_mover_wins": tally.first_mover_wins,
        "turns": tally.turns,
        "routines": { "a": usage(Seat::A), "b": usage(Seat::B) },
    })
}

fn routines(tally: &Tally, seat: Seat) -> String {
    let all_decisions = tally.usage(seat).map(|usage| usage.decisions).sum();
    let percent = |hits, trials| format!("{:.2}%", 100.0 * Rate { hits, trials }.share());
    let mut rows =
        vec![["routine", "action", "times", "of decisions", "of games"].map(String::from)];
    rows.extend(tally.usage(seat).map(|Usage { routine, action, decisions, games }| {
        [
            routine.to_string(),
            action.to_string(),
            decisions.to_string(),
            percent(decisions, all_decisions),
            percent(games, tally.games()),
        ]
    }));
    picture::table(&rows, 2)
}
