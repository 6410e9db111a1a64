//! The answer of `predict`.

use serde_json::{Value, json};
use tiebreak_support::stats::{Mean, Rate};

use super::{board, monster, name, names};
use crate::analysis::{Forecast, Prediction, Situation};
use crate::rules::{CardId, Monster};

/// The text lists this many plays, and sums up the rest.
const SHOWN_PLAYS: usize = 15;
/// The chance of a strong monster is given at every multiple of this ATK.
const ATTACK_STEP: usize = 500;

/// The action as `odds` words it, and the card.
fn parts(forecast: Forecast) -> (&'static str, Option<CardId>) {
    match forecast {
        Forecast::Single(card) | Forecast::Combination(card) => ("play", Some(card)),
        Forecast::Set(card) => ("set", Some(card)),
        Forecast::Activate(card) => ("activate", Some(card)),
        Forecast::SoftLock => ("soft_lock", None),
    }
}

fn mean_attack(prediction: &Prediction) -> Mean {
    let mut mean = Mean::default();
    prediction.attacks().for_each(|(attack, count)| mean.add(attack.into(), count));
    mean
}

/// The chance of a monster with at least each ATK, from 0 up to the highest that occurred.
fn at_least(prediction: &Prediction) -> impl Iterator<Item = (u16, Rate)> {
    let rate = |floor: u16| {
        let strong = prediction.attacks().filter(|&(attack, _)| attack >= floor);
        (floor, Rate { hits: strong.map(|(_, count)| count).sum(), trials: prediction.samples() })
    };
    (0..).step_by(ATTACK_STEP).map(rate).take_while(|(_, rate)| rate.hits > 0)
}

fn conditions(situation: &Situation<'_>) -> String {
    let seen = match &situation.seen[..] {
        [] => "no cards seen".into(),
        seen => format!("a deck that held {}", names(situation.cards, seen)),
    };
    let unknown = match situation.hidden.len() {
        0 => String::new(),
        count => format!(", {count} unknown face-down card(s) dealt from its deck"),
    };
    format!(
        "the board{unknown}, {seen}, a deck count of {} and the {} rules; not what its \
         earlier choices say about the rest of its hand",
        situation.deck_size, situation.rules
    )
}

pub fn json(situation: &Situation<'_>, prediction: &Prediction) -> Value {
    let trials = prediction.samples();
    let with_rate = |mut entry: Value, rate: Rate| {
        entry["count"] = json!(rate.hits);
        entry["probability"] = json!(rate.share());
        entry["interval"] = json!(rate.interval());
        entry
    };
    let play = |(forecast, hits)| {
        let (action, card) = parts(forecast);
        let name = card.map(|card| situation.cards.label(card));
        let combined = matches!(forecast, Forecast::Combination(_));
        let entry = json!({ "action": action, "card": card, "name": name, "combined": combined });
        with_rate(entry, Rate { hits, trials })
    };
    let floors =
        at_least(prediction).map(|(attack, rate)| with_rate(json!({ "attack": attack }), rate));
    let mean = mean_attack(prediction);
    json!({
        "samples": trials,
        "conditions": conditions(situation),
        "plays": prediction.plays().into_iter().map(play).collect::<Vec<_>>(),
        "attack": { "mean": mean.value(), "margin": mean.margin(), "at_least": floors.collect::<Vec<_>>() },
    })
}

pub fn text(situation: &Situation<'_>, ai_name: &str, prediction: &Prediction) -> String {
    let (cards, trials) = (situation.cards, prediction.samples());
    let line = |hits, what: &str| format!("{:>27}  {what}\n", Rate { hits, trials }.to_string());
    let mut text = board(cards, &situation.board, ai_name);
    text += &format!("\nIts next play, from {trials} deals, with 95% intervals:\n");
    let plays = prediction.plays();
    let (shown, rest) = plays.split_at(plays.len().min(SHOWN_PLAYS));
    for &(forecast, hits) in shown {
        let summoned = |card| monster(cards, Monster::new(card), situation.board.terrain);
        let what = match forecast {
            Forecast::Single(card) => format!("play {}", summoned(card)),
            Forecast::Combination(card) => format!("combine into {}", summoned(card)),
            Forecast::Set(card) => format!("set {}", name(cards, card)),
            Forecast::Activate(card) => format!("activate {}", name(cards, card)),
            Forecast::SoftLock => "soft lock".into(),
        };
        text += &line(hits, &what);
    }
    if !rest.is_empty() {
        text += &line(rest.iter().map(|&(_, hits)| hits).sum(), &format!("{} others", rest.len()));
    }
    if prediction.attacks().next().is_some() {
        let mean = mean_attack(prediction);
        text += &format!(
            "\nThe monster's ATK, equips included, averages {:.0} ± {:.0}:\n",
            mean.value(),
            mean.margin()
        );
    }
    for (floor, rate) in at_least(prediction) {
        let what = if floor == 0 { "any monster".into() } else { format!("{floor} or more") };
        text += &line(rate.hits, &what);
    }
    text + &format!("\nThis conditions on {}.\n", conditions(situation))
}
