//! The verbs `next`, `play` and `replay`.

use clap::Args;
use serde_json::json;
use tiebreak_support::cli::{Console, Failure, Reply};
use tiebreak_core::{Explanation, Trace};

use super::source::Source;
use super::strategy::Choice;
use super::text::{self, Narrator};
use crate::formats::{Replay, WireAction};
use crate::policy::Strategy;
use crate::rules::{Action, Clue};

#[derive(Args)]
pub struct Next {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    source: Source,
}

impl Next {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, |replay, format| {
            let game = replay.record().game();
            if let Some(ending) = game.view().ending() {
                let hint = "--after N gives an earlier position";
                return Err(Failure::input(format_args!(
                    "the game is over ({ending}), so nobody moves; {hint}"
                )));
            }
            let mut trace = format.trace();
            let action = game
                .action_for(self.choice.strategy.choose(game.view(), &mut trace))
                .map_err(Failure::input)?;
            let narrator = Narrator { replay: &replay, palette: format.palette };
            Ok(format.reply(
                trace.as_ref(),
                || json!({ "action": WireAction::from(action) }),
                || format!("{}\n{}.", narrator.board(game), narrator.action(game, action)),
            ))
        })
    }
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    source: Source,
}

impl Play {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, |mut replay, format| {
            let (start, first) = (*replay.record().game(), replay.record().actions().len());
            let mut reasons = Vec::new();
            while !replay.record().game().view().is_over() {
                let mut trace = format.trace();
                let chosen = self.choice.strategy.choose(replay.record().game().view(), &mut trace);
                let action = replay.record().game().action_for(chosen).map_err(Failure::input)?;
                replay.push(action).map_err(Failure::input)?;
                reasons.extend(trace);
            }
            if format.json {
                annotate(&mut replay, first, &reasons);
                return Ok(Reply::Json(replay.to_document()));
            }
            let narrator = Narrator { replay: &replay, palette: format.palette };
            Ok(Reply::Text(format!(
                "{}\n{}\n{}\n{}",
                narrator.board(&start),
                narrator.turns(first, &reasons),
                text::result(replay.record().game().view()),
                narrator.link(first)
            )))
        })
    }
}

/// Puts the reasons of the turns from `first` on into the acting player's notes, on the card that
/// was played, discarded or clued.
fn annotate(replay: &mut Replay, first: usize, reasons: &[Explanation]) {
    let record = replay.record().clone();
    for ((index, (game, action)), why) in record.turns().enumerate().skip(first).zip(reasons) {
        let card = match action {
            Action::Play(card) | Action::Discard(card) => Some(card),
            Action::Clue(to, Clue::Rank(rank)) => {
                game.hand(to).find(|(_, card)| card.rank == rank).map(|(index, _)| index)
            }
            _ => None,
        };
        if let Some(card) = card {
            let why: Vec<_> = why.reasons().iter().map(ToString::to_string).collect();
            replay.add_note(
                game.view().to_move(),
                card,
                format!("turn {}: {}", index + 1, why.join("; ")),
            );
        }
    }
}

#[derive(Args)]
pub struct Recount {
    #[command(flatten)]
    source: Source,
}

impl Recount {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, |replay, format| {
            let game = replay.record().game();
            let view = game.view();
            let mut trace = format.trace();
            trace.note("score", text::result(view));
            let narrator = Narrator { replay: &replay, palette: format.palette };
            Ok(format.reply(
                trace.as_ref(),
                || json!({ "score": view.score(), "over": view.is_over(), "ending": view.ending() }),
                || format!("{}\n{}\n{}", narrator.turns(0, &[]), narrator.board(game), text::result(view)),
            ))
        })
    }
}
