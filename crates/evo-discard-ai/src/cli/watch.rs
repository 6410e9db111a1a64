//! `watch`: one game, turn by turn.

use clap::Args;
use serde_json::{Value, json};
use tiebreak_support::cli::{Color, Console, Failure, Format, Output, Palette, Reply};
use tiebreak_support::names::Printable;

use super::decide;
use super::options::{self, Pairing};
use super::picture::{self, Side};
use crate::{Action, Decision, Explanation, Game, Outcome, Position, Seat, Slot, Square};

#[derive(Args)]
pub(super) struct Watch {
    #[command(flatten)]
    pairing: Pairing,
    /// The seed; equal seeds give equal games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Which game of the batch that simulate plays with this seed; A starts the even ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    first_game: u64,
    #[command(flatten)]
    output: Output,
}

/// One decision, the position that it was taken in, and what came of it.
struct Move {
    position: Position,
    decision: Decision,
    explanation: Option<Explanation>,
    events: Explanation,
}

impl Watch {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let arena = options::arena(self.pairing.setup(console)?, &self.pairing.settings.all)?;
        let mut game = arena.deal(self.seed, self.first_game);
        let format = console.format(self.output);
        let mut turns = Vec::new();
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            if format.json {
                let (number, seat) = (game.turn(), game.mover());
                let moves: Vec<_> =
                    self.play_turn(&mut game, format)?.iter().map(Move::as_json).collect();
                turns.push(
                    json!({ "turn": number, "seat": seat, "moves": moves, "life": lives(&game) }),
                );
            } else {
                let mut text = self.picture(&game, format.palette);
                text.extend(self.play_turn(&mut game, format)?.iter().map(Move::as_text));
                console.print(Reply::Text(text + "\n"))?;
            }
        };
        let winner = match outcome {
            Outcome::Win(seat) => Some(seat),
            Outcome::Draw => None,
        };
        console.print(format.reply(
            None,
            || json!({ "winner": winner, "life": lives(&game), "turns": turns }),
            || {
                let result = winner.map_or("A draw".into(), |seat| self.name(seat) + " wins");
                let [a, b] = lives(&game);
                format!("{result} in turn {}. Life left: A {a}, B {b}.", game.turn())
            },
        ))
    }

    fn play_turn(&self, game: &mut Game<'_>, format: Format) -> Result<Vec<Move>, Failure> {
        let player = self.pairing.player(game.mover());
        let mut moves = Vec::new();
        loop {
            let position = game.position().clone();
            let (mut explanation, mut events) = (format.trace(), Explanation::new());
            let decision = game.ask(&player, &mut explanation);
            game.apply(decision, &mut events).map_err(Failure::input)?;
            moves.push(Move { position, decision, explanation, events });
            if decision.action == Action::Spacebar {
                return Ok(moves);
            }
        }
    }

    fn name(&self, seat: Seat) -> String {
        format!("{seat:?} ({})", self.pairing.player(seat))
    }

    /// The start of a turn. A is always on the left.
    fn picture(&self, game: &Game<'_>, palette: Palette) -> String {
        let (position, mover) = (game.position(), game.mover());
        let side = |seat| Side {
            heading: format!("{}: {} life", self.name(seat), game.life(seat)),
            cards: Square::ALL.map(|square| {
                if seat == mover { position.own(square) } else { position.enemy(square) }
            }),
        };
        let hand = Slot::ALL.map(|slot| match position.held(slot) {
            Some(card) => format!("{} ({})", Printable(&card.name), card.cost),
            None => ".".into(),
        });
        format!(
            "{}\n{}  Points: {}. Hand: {}\n",
            palette
                .paint(Color::Bold, format_args!("Turn {} of {}", game.turn(), self.name(mover))),
            picture::board(&side(Seat::A), &side(Seat::B), palette),
            position.setup().spawn_points,
            hand.join(", "),
        )
    }
}

fn lives(game: &Game<'_>) -> [u32; 2] {
    [Seat::A, Seat::B].map(|seat| game.life(seat))
}

impl Move {
    fn as_json(&self) -> Value {
        let mut object = decide::as_json(&self.position, &self.decision);
        object["events"] = json!(self.events);
        if let Some(explanation) = &self.explanation {
            object["explanation"] = json!(explanation);
        }
        object
    }

    fn as_text(&self) -> String {
        let reason = self.decision.reason(&self.position);
        let mut text = format!("  [{}] {}\n", self.decision.routine, Printable(&reason));
        for detail in self.explanation.iter().chain([&self.events]).flat_map(Explanation::reasons) {
            text += &format!("      {}\n", Printable(&detail.to_string()));
        }
        text
    }
}
