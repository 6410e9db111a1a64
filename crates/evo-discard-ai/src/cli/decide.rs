//! `decide`: the next action in a position.

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tiebreak_support::cli::{Color, Console, Failure, Input, Output, Palette, choice};
use tiebreak_support::names::Printable;

use super::picture::{self, Side};
use crate::{Assessment, Decision, Policy, Position, Slot, Square};

#[derive(Args)]
pub(super) struct Decide {
    #[command(flatten)]
    input: Input,
    /// Who decides: spec (the post's AI) or tuned (ours)
    #[arg(long, default_value = "spec", value_parser = choice::<PolicyName>)]
    player: PolicyName,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum PolicyName {
    Spec,
    Tuned,
}

impl Decide {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let policy = match self.player {
            PolicyName::Spec => Policy::Spec,
            PolicyName::Tuned => Policy::Tuned,
        };
        console.answer(&self.input, self.output, |text, format| {
            let position = Position::from_json(text)?;
            let mut trace = format.trace();
            let decision = policy.decide(&position, &mut trace);
            Ok(format.reply(
                trace.as_ref(),
                || as_json(&position, &decision),
                || as_text(&position, &decision, format.palette),
            ))
        })
    }
}

/// The answer for programs, which is also each move of `watch --json`.
pub(super) fn as_json(position: &Position, decision: &Decision) -> Value {
    let (action, assessment) = (decision.action, Assessment::of(position));
    json!({
        "action": action.kind(),
        "slots": action.slots(),
        "square": action.square(),
        "row": action.square().map(Square::row),
        "routine": decision.routine,
        "flags": assessment.flags,
        "squares": assessment.squares,
        "assassin": assessment.assassin,
        "value_order": assessment.value_order(),
        "reason": decision.reason(position),
    })
}

fn as_text(position: &Position, decision: &Decision, palette: Palette) -> String {
    let setup = position.setup();
    let own = Side {
        heading: format!("AI: {} life, {} points", setup.life, setup.spawn_points),
        cards: Square::ALL.map(|square| position.own(square)),
    };
    let enemy = Side { heading: "Enemy".into(), cards: Square::ALL.map(|s| position.enemy(s)) };
    let reason = palette.paint(Color::Bold, Printable(&decision.reason(position)));
    let board = picture::board(&own, &enemy, palette);
    format!("{board}\n{}\n[{}] {reason}", hand(position), decision.routine)
}

fn hand(position: &Position) -> String {
    let relations = Assessment::of(position).relations;
    let row = |slot: Slot| {
        let Some(card) = position.held(slot) else {
            return [slot.to_string(), ".".into(), String::new(), String::new()];
        };
        [
            slot.to_string(),
            format!("{}{}", Printable(&card.name), picture::marks(card)),
            format!("{}, cost {}", card.rank, card.cost),
            relations[slot].map(|relation| relation.to_string()).unwrap_or_default(),
        ]
    };
    picture::table(&Slot::ALL.map(row), 4)
}
