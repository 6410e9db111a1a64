//! `duel --log`: one duel, event by event.

use std::fmt::{self, Display};

use serde::Serialize;
use tiebreak_core::{Explanation, ReadError, Reason, Trace};
use tiebreak_support::names::Printable;

use super::DuelRequest;
use super::text::{name, names, step};
use crate::analysis::Sensible;
use crate::rules::{CardTable, Deck, Ending, Event, GameData, Observer, Seat, Terrain, Victory};

/// The answer of [`log`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LogAnswer {
    /// Always 1.
    pub games: u8,
    /// 1 if the player won.
    pub player_wins: u8,
    /// 1 if the AI won.
    pub ai_wins: u8,
    /// How it ended. It serializes as the kind of victory, or as `soft_lock`.
    #[serde(serialize_with = "without_winner")]
    pub ending: Ending,
    /// How many turns the player began.
    pub length: u8,
    /// What happened.
    pub events: Vec<Event>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// For each event, how many reasons came before it.
    #[serde(skip)]
    reasons_before: Vec<usize>,
    #[serde(skip)]
    narrator: Narrator,
    #[serde(skip)]
    terrain: Terrain,
}

fn without_winner<S: serde::Serializer>(ending: &Ending, to: S) -> Result<S::Ok, S::Error> {
    match ending {
        Ending::Won(_, how) => how.serialize(to),
        Ending::SoftLock => ending.serialize(to),
    }
}

#[derive(Default)]
struct Log {
    events: Vec<Event>,
    explanation: Option<Explanation>,
    reasons_before: Vec<usize>,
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

/// The duel with this index in the batch of [`duel`](super::duel), move by move.
///
/// # Errors
///
/// Fails unless the request names one opponent, who has a usable deck pool.
pub fn log(
    data: &GameData,
    deck: &Deck,
    game: u64,
    request: &DuelRequest,
) -> Result<LogAnswer, ReadError> {
    let duelist = data.roster.find(&request.opponent)?;
    let duel = request.pair(duelist, deck, data)?;
    let mut log = Log { explanation: request.explain.then(Explanation::new), ..Log::default() };
    let result = duel
        .play(&mut Sensible::default(), request.seed, game, &mut log)
        .map_err(ReadError::new)?;
    let wins = |seat| u8::from(matches!(result.ending, Ending::Won(winner, _) if winner == seat));
    Ok(LogAnswer {
        games: 1,
        player_wins: wins(Seat::Player),
        ai_wins: wins(Seat::Ai),
        ending: result.ending,
        length: result.turns,
        events: log.events,
        explanation: log.explanation,
        reasons_before: log.reasons_before,
        narrator: Narrator { cards: data.cards.clone(), ai_name: duelist.name.clone() },
        terrain: duel.terrain,
    })
}

impl Display for LogAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = self.explanation.as_ref().map_or(&[][..], Explanation::reasons);
        let mut reasons = reasons.iter().enumerate().peekable();
        writeln!(f, "Terrain: {}", self.terrain)?;
        for (&event, &before) in self.events.iter().zip(&self.reasons_before) {
            while let Some((_, reason)) = reasons.next_if(|&(index, _)| index < before) {
                writeln!(f, "      {}", Printable(&reason.to_string()))?;
            }
            self.narrator.tell(event).map_or(Ok(()), |line| writeln!(f, "{line}"))?;
        }
        writeln!(f, "\n{}", self.narrator.conclude(self.ending))
    }
}

#[derive(Clone, Debug)]
struct Narrator {
    cards: CardTable,
    ai_name: String,
}

impl Narrator {
    fn who(&self, seat: Seat) -> Printable<'_> {
        Printable(if seat == Seat::Player { "Player" } else { &self.ai_name })
    }

    fn tell(&self, event: Event) -> Option<String> {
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
