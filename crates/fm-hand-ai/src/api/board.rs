//! A board, as an answer has it.

use serde::Serialize;

use super::narrator::Narrator;
use crate::analysis::{Aftermath, Tabletop};
use crate::rules::{Board, CardId, Counters, Monster, Row, Seat, Side, Stats, Terrain};

/// The board after some moves. It can be given back as a file's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownBoard {
    /// The terrain.
    pub terrain: Terrain,
    /// The player's side.
    pub player: ShownSide,
    /// The AI's.
    pub ai: ShownSide,
    /// What the moves added to the player's counters.
    pub counters: Counters,
    /// Who has won, if anybody has.
    pub winner: Option<Seat>,
    #[serde(skip)]
    board: Board,
}

/// One side of a board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownSide {
    /// Its life points.
    pub lp: u16,
    /// Its monster zones.
    pub monsters: Row<ShownMonster>,
    /// Its spell zones.
    pub spells: Row<CardId>,
    /// Above 0 under Swords of Revealing Light.
    pub swords_turns: u8,
}

/// A monster on a board.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownMonster {
    /// Its card and state.
    #[serde(flatten)]
    pub monster: Monster,
    /// Its true stats.
    pub stats: Stats,
}

impl ShownBoard {
    pub(super) fn new(Aftermath { board, counters, winner }: Aftermath, table: &Tabletop) -> Self {
        let [player, ai] =
            [board.player, board.ai].map(|Side { lp, monsters, spells, swords_turns }| {
                let show = |monster| ShownMonster {
                    monster,
                    stats: table.cards.stats(monster, board.terrain),
                };
                ShownSide {
                    lp,
                    monsters: Row(monsters.0.map(|zone| zone.map(show))),
                    spells,
                    swords_turns,
                }
            });
        Self { terrain: board.terrain, player, ai, counters, winner, board }
    }

    pub(super) fn picture(&self, narrator: &Narrator) -> String {
        let mut text = super::text::board(&narrator.cards, &self.board, &narrator.ai_name);
        let Counters {
            effective_attacks,
            defensive_wins,
            face_down_plays,
            fusions,
            equips,
            pure_magic,
            traps_triggered,
        } = self.counters;
        let counts = [
            ("effective attacks", effective_attacks),
            ("defensive wins", defensive_wins),
            ("face-down plays", face_down_plays),
            ("fusions", fusions),
            ("equips", equips),
            ("pure magic", pure_magic),
            ("traps triggered", traps_triggered),
        ];
        let counts: Vec<_> = counts
            .iter()
            .filter(|count| count.1 > 0)
            .map(|(what, count)| format!("{what} +{count}"))
            .collect();
        if !counts.is_empty() {
            text += &format!("For the rank: {}.\n", counts.join(", "));
        }
        text + &self
            .winner
            .map_or_else(String::new, |winner| format!("{} wins.\n", narrator.who(winner)))
    }
}

impl Tabletop {
    pub(super) fn narrator(&self) -> Narrator {
        let ai_name =
            self.setup.duelist.as_ref().map_or("Opponent", |duelist| &duelist.name).into();
        Narrator { cards: self.cards.clone(), ai_name }
    }

    pub(super) fn glitches(&self) -> Vec<String> {
        super::warnings::of_hand(&self.setup.hand, &self.setup.board.player, &self.cards)
    }
}
