//! The answer of `duel --log`: one duel, event by event.

use serde_json::{Value, json};
use tiebreak_support::names::Printable;
use tiebreak_core::{Explanation, Reason, Trace};

use super::{name, names, step};
use crate::analysis::DuelResult;
use crate::rules::{CardTable, Ending, Event, Observer, Seat, Terrain, Victory};

enum Entry {
    Event(Event),
    Reason(Reason),
}

/// Events and reasons, in the order that they arose.
pub struct Log {
    entries: Vec<Entry>,
    explains: bool,
}

impl Trace for Log {
    fn is_on(&self) -> bool {
        self.explains
    }

    fn record(&mut self, reason: Reason) {
        self.entries.push(Entry::Reason(reason));
    }
}

impl Observer for Log {
    fn observe(&mut self, event: Event) {
        self.entries.push(Entry::Event(event));
    }
}

impl Log {
    pub const fn new(explains: bool) -> Self {
        Self { entries: Vec::new(), explains }
    }

    pub fn json(self, result: &DuelResult) -> Value {
        let (mut events, mut explanation) = (Vec::new(), Explanation::new());
        for entry in self.entries {
            match entry {
                Entry::Event(event) => events.push(event),
                Entry::Reason(reason) => explanation.record(reason),
            }
        }
        let (winner, ending) = match result.ending {
            Ending::Won(winner, how) => (Some(winner), json!(how)),
            Ending::SoftLock => (None, json!(Ending::SoftLock)),
        };
        let mut answer = json!({
            "games": 1,
            "player_wins": u8::from(winner == Some(Seat::Player)),
            "ai_wins": u8::from(winner == Some(Seat::Ai)),
            "ending": ending,
            "length": result.turns,
            "events": events,
        });
        if self.explains {
            answer["explanation"] = json!(explanation);
        }
        answer
    }

    pub fn text(
        self,
        cards: &CardTable,
        ai_name: &str,
        start: Terrain,
        result: &DuelResult,
    ) -> String {
        let narrator = Narrator { cards, ai_name };
        let line = |entry: Entry| match entry {
            Entry::Event(event) => narrator.tell(event),
            Entry::Reason(reason) => Some(format!("      {}", Printable(&reason.to_string()))),
        };
        let lines: Vec<_> = self.entries.into_iter().filter_map(line).collect();
        format!("Terrain: {start}\n{}\n\n{}", lines.join("\n"), narrator.conclude(result.ending))
    }
}

struct Narrator<'a> {
    cards: &'a CardTable,
    ai_name: &'a str,
}

impl Narrator<'_> {
    fn who(&self, seat: Seat) -> Printable<'_> {
        Printable(if seat == Seat::Player { "Player" } else { self.ai_name })
    }

    fn tell(&self, event: Event) -> Option<String> {
        let name = |card| name(self.cards, card);
        let line = match event {
            Event::Turn { seat, number, hand } => {
                let hand = names(self.cards, &hand);
                return Some(format!("\nTurn {number}, {}: {hand}", self.who(seat)));
            }
            Event::Played { card, from_deck: true, .. } => {
                format!("takes {} from its deck", name(card))
            }
            Event::Played { .. } | Event::Spent { .. } | Event::Summoned { .. } => return None,
            Event::Combined { step: combined, .. } => step(self.cards, combined),
            Event::Arrived { zone, monster, stats, .. } => {
                let star = monster.star.map_or_else(String::new, |star| format!(", {star}"));
                let face = if monster.face_down { ", face-down" } else { "" };
                format!("{} {stats} takes {zone}{star}{face}", name(monster.card))
            }
            Event::Set { zone, card, .. } => format!("sets {} in spell {zone}", name(card)),
            Event::Activated { seat, card } => format!("{} uses {}", self.who(seat), name(card)),
            Event::Attacked { card, target: Some(target), attack, against, .. } => {
                format!("{} attacks {}: {attack} against {against}", name(card), name(target))
            }
            Event::Attacked { card, attack, .. } => {
                format!("{} attacks directly with {attack}", name(card))
            }
            Event::Turned { card, stance, .. } => format!("{} turns to {stance}", name(card)),
            Event::LifePoints { seat, lp } => format!("{} has {lp} LP", self.who(seat)),
            Event::Destroyed { seat, card } => format!("{} loses {}", self.who(seat), name(card)),
        };
        Some(format!("  {line}"))
    }

    fn conclude(&self, ending: Ending) -> String {
        let Ending::Won(winner, how) = ending else {
            return "Soft lock: the game hangs, with five monsters at 9999.".into();
        };
        let how = match how {
            Victory::LifePoints => "on life points",
            Victory::DeckOut => "by deck-out",
            Victory::Exodia => "with Exodia",
        };
        format!("{} wins {how}.", self.who(winner))
    }
}
