//! `duel --log`: one duel, event by event.

use std::fmt::{self, Display};

use serde::Serialize;
use tiebreak_core::{Explanation, ReadError};
use tiebreak_support::names::Printable;

use super::DuelRequest;
use super::narrator::{Log, Narrator};
use super::warnings::{self, Warnings};
use crate::rules::{Deck, Ending, Event, GameData, Rank, Seat, Terrain};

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
    /// The player's rank, if it won.
    pub rank: Option<Rank>,
    /// What a user should know, such as that the deck is not legal in the unmodified game.
    pub warnings: Vec<String>,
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

/// The duel with this index in the batch of [`duel`](super::duel), move by move.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api, duel::Deck};
///
/// let data = GameData::new(CardTable::sample());
/// let list: Vec<_> = data.cards.iter().take(40).map(|card| card.id).collect();
/// let mut request = api::DuelRequest::default();
/// request.opponent = "Duel Master K".into();
/// let answer = api::log(&data, &Deck::new(&list, &data.cards)?, 0, &request)?;
/// assert!(answer.to_string().contains("Turn 1, Player"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        .play(&mut request.player.build(), request.seed, game, &mut log)
        .map_err(ReadError::new)?;
    let wins = |seat| u8::from(matches!(result.ending, Ending::Won(winner, _) if winner == seat));
    Ok(LogAnswer {
        games: 1,
        player_wins: wins(Seat::Player),
        ai_wins: wins(Seat::Ai),
        ending: result.ending,
        length: result.turns,
        events: log.events,
        rank: result.rank,
        warnings: warnings::of_deck(deck, &data.cards),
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
        writeln!(f, "\n{}", self.narrator.conclude(self.ending))?;
        self.rank.map_or(Ok(()), |rank| writeln!(f, "Rank: {rank}."))?;
        Warnings(&self.warnings).fmt(f)
    }
}
