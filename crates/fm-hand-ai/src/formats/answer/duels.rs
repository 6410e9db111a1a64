//! The answer of `duel` for a batch.

use serde_json::{Map, Value, json};
use tiebreak_support::names::Printable;
use tiebreak_support::stats::{Mean, Rate};

use crate::analysis::Tally;
use crate::rules::{Duelist, Ending, Seat, Victory};

const VICTORIES: [(Victory, &str); 3] = [
    (Victory::LifePoints, "life_points"),
    (Victory::DeckOut, "deck_out"),
    (Victory::Exodia, "exodia"),
];

fn win_rate(tally: &Tally) -> Rate {
    Rate { hits: tally.wins(Seat::Player), trials: tally.games() }
}

fn turns(tally: &Tally) -> Mean {
    let mut mean = Mean::default();
    tally.lengths().for_each(|(turns, count)| mean.add(turns.into(), count));
    mean
}

fn total(results: &[(&Duelist, Tally)]) -> Tally {
    let mut total = Tally::default();
    results.iter().for_each(|(_, tally)| total.merge(tally));
    total
}

fn summary(tally: &Tally) -> Value {
    let by_victory = |seat| -> Map<_, _> {
        let entry =
            |(how, key): (_, &str)| (key.into(), tally.count(Ending::Won(seat, how)).into());
        VICTORIES.into_iter().map(entry).collect()
    };
    let lengths: Vec<_> = tally.lengths().collect();
    json!({
        "games": tally.games(),
        "player_wins": tally.wins(Seat::Player),
        "ai_wins": tally.wins(Seat::Ai),
        "soft_locks": tally.count(Ending::SoftLock),
        "win_rate": win_rate(tally).share(),
        "interval": win_rate(tally).interval(),
        "player_wins_by": by_victory(Seat::Player),
        "ai_wins_by": by_victory(Seat::Ai),
        "turns": { "mean": turns(tally).value(), "margin": turns(tally).margin(), "counts": lengths },
    })
}

pub fn json(results: &[(&Duelist, Tally)]) -> Value {
    let entry = |(duelist, tally): &(&Duelist, Tally)| {
        let mut entry = summary(tally);
        entry["opponent"] = json!(duelist.number);
        entry["name"] = json!(duelist.name);
        entry
    };
    let mut answer = summary(&total(results));
    answer["opponents"] = results.iter().map(entry).collect();
    answer
}

pub fn text(results: &[(&Duelist, Tally)]) -> String {
    let line = |title: &str, tally: &Tally| {
        let [won, lost] = Seat::BOTH.map(|seat| tally.wins(seat));
        let (rate, turns) = (win_rate(tally).to_string(), turns(tally).value());
        format!("{:<24}{won:>8}{lost:>8}  {rate:<28}{turns:>5.1}\n", Printable(title))
    };
    let mut text = format!(
        "{:<24}{:>8}{:>8}  {:<28}Turns\n",
        "Opponent", "Won", "Lost", "Win rate (95% interval)"
    );
    for (duelist, tally) in results {
        text += &line(&format!("{:>2} {}", duelist.number, duelist.name), tally);
    }
    let total = total(results);
    if results.len() > 1 {
        text += &line("   All", &total);
    }
    text += "\n";
    for (seat, title) in [(Seat::Player, "Won"), (Seat::Ai, "Lost")] {
        let [points, deck, exodia] = VICTORIES.map(|(how, _)| total.count(Ending::Won(seat, how)));
        text +=
            &format!("{title}: {points} on life points, {deck} by deck-out, {exodia} by Exodia.\n");
    }
    text + &format!("Soft locks: {}.\n", total.count(Ending::SoftLock))
}
