//! The answers of `odds` and `decide`.

use serde_json::{Map, Value, json};
use tiebreak_core::Probability;
use tiebreak_support::cli::{Color, Palette};

use super::{board, name, numbered_line, step};
use crate::rules::{HELD, Outcome, Play, Position};

const INDENT: &str = "           ";

pub fn json(position: &Position<'_>, play: Play, probability: Probability) -> Value {
    let action = match play {
        Play::Activate(_) => "activate",
        Play::Summon(..) => "play",
        Play::Set(..) => "set",
        Play::SoftLock => "soft_lock",
    };
    let mut answer = Map::new();
    let mut put = |key: &str, value| answer.insert(key.into(), value);
    put("probability", json!(probability));
    put("action", json!(action));
    if let Some(outcome) = position.outcome(play) {
        put("hand", json!(play.slots()));
        if let Some(zone) = play.zone() {
            put("zone", json!(zone));
        }
        put("card", json!(outcome.card));
        put("name", json!(position.cards.label(outcome.card)));
        put("stats", json!(outcome.stats));
        put("guardian_star", json!(outcome.guardian_star));
        put("face_down", json!(outcome.face_down));
        put("swaps", json!(play.swaps().collect::<Vec<_>>()));
        put("steps", json!(outcome.steps));
    }
    answer.into()
}

pub fn text(
    position: &Position<'_>,
    ai_name: &str,
    plays: &[(Play, Probability)],
    palette: Palette,
) -> String {
    let cards = position.cards;
    let hand = || position.hand.iter().map(|&card| name(cards, card)).enumerate();
    let mut text = board(cards, &position.board, ai_name);
    text += &numbered_line("hand", hand().take(HELD));
    text += &numbered_line("ahead", hand().skip(HELD));
    text += "\n";
    for &(play, probability) in plays {
        let percent = format!("{:>6.2}%", 100.0 * probability.to_f64());
        let outcome = position.outcome(play);
        let headline = outcome.as_ref().map_or_else(
            || "soft lock: the game hangs".into(),
            |outcome| headline(position, play, outcome),
        );
        text += &format!("{}  {headline}\n", palette.paint(Color::Bold, percent));
        for &combined in outcome.iter().flat_map(|outcome| &outcome.steps) {
            text += &format!("{INDENT}{}\n", step(cards, combined));
        }
        for (ahead, held) in play.swaps() {
            let swapped = name(cards, position.hand[held.index()]);
            text +=
                &format!("{INDENT}{ahead} comes from the deck, and {swapped} takes its place\n");
        }
    }
    text
}

fn headline(position: &Position<'_>, play: Play, outcome: &Outcome) -> String {
    let used = play.slots().iter().map(|slot| {
        format!("[{}] {}", slot.index() + 1, name(position.cards, position.hand[slot.index()]))
    });
    let used = used.collect::<Vec<_>>().join(" + ");
    let mut line = match play {
        Play::Summon(_, zone) => format!("play {used} in monster {zone}"),
        Play::Set(_, zone) => format!("set {used} in spell {zone}"),
        Play::Activate(_) | Play::SoftLock => format!("activate {used}"),
    };
    if let Some(stats) = outcome.stats {
        let star = outcome.guardian_star.map_or_else(String::new, |star| format!(", {star}"));
        let face = if outcome.face_down { "face-down" } else { "face-up" };
        line += &format!(": {stats}{star}, {face}");
    }
    line
}
