//! Events, kept and told in words.

use tiebreak_core::{Explanation, Reason, Trace};
use tiebreak_support::names::Printable;

use super::text::{name, names, step};
use crate::rules::{CardTable, Ending, Event, Observer, Seat, Victory};

#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    pub explanation: Option<Explanation>,
    /// For each event, how many reasons came before it.
    pub reasons_before: Vec<usize>,
}

impl Trace for Log {
    fn is_on(&self) -> bool {
        self.explanation.is_on()
    }

    fn record(&mut self, reason: Reason) {
        self.explanation.record(reason);
    }
}

impl Observer for Log {
    fn observe(&mut self, event: Event) {
        self.events.push(event);
        self.reasons_before.push(self.explanation.as_ref().map_or(0, |why| why.reasons().len()));
    }
}

#[derive(Clone, Debug)]
pub struct Narrator {
    pub cards: CardTable,
    pub ai_name: String,
}

impl Narrator {
    pub fn who(&self, seat: Seat) -> Printable<'_> {
        Printable(if seat == Seat::Player { "Player" } else { &self.ai_name })
    }

    pub fn tell(&self, event: Event) -> Option<String> {
        let name = |card| name(&self.cards, card);
        let line = match event {
            Event::Turn { seat, number, hand } => {
                let hand = names(&self.cards, &hand);
                return Some(format!("\nTurn {number}, {}: {hand}", self.who(seat)));
            }
            Event::Played { card, from_deck: true, .. } => {
                format!("takes {} from its deck", name(card))
            }
            Event::Played { .. } | Event::Spent { .. } | Event::Summoned { .. } => return None,
            Event::Combined { step: combined, .. } => step(&self.cards, combined),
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

    pub fn conclude(&self, ending: Ending) -> String {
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
