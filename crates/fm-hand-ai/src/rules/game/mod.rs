//! A duel in progress: the field, both decks, and what the player has seen.

mod memory;
#[cfg(test)]
mod tests;
mod view;

use arrayvec::ArrayVec;

pub use self::memory::{Clue, Links, Memory, Sighting, Veiled};
pub use self::view::View;
use super::{
    Action, Arrival, Board, CardId, CardTable, DECK_SIZE, Deal, DeckSource, Ending, Event, Field,
    HELD, IllegalAction, MAX_DECK_COUNT, Observer, Opponent, Play, Rules, Seat, Terrain, Victory,
    Zones, known,
};

/// The held cards and then the deck.
pub type Pile = ArrayVec<CardId, DECK_SIZE>;

/// Points that the sources leave open. Both are off by default; the manual gives the reasons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Rulings {
    /// The AI also uses a set Swords of Revealing Light when the best monsters tie.
    pub swords_on_tie: bool,
    /// In choosing a terrain, an AI with no monster counts as having a Dragon.
    pub empty_field_is_dragon: bool,
}

/// What a player can look up before a duel.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub opponent: Opponent,
    /// Where the opponent's deck comes from, as far as is known.
    pub source: DeckSource,
    /// The player's cards, by number.
    pub deck: [CardId; DECK_SIZE],
    pub rules: Rules,
    pub rulings: Rulings,
}

#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub field: Field<'a>,
    pub briefing: &'a Briefing,
    /// The number of this turn among those of the side to move, from 1.
    pub turn: u8,
    /// By seat.
    pub piles: [Pile; 2],
    /// How many cards the player holds.
    pub held: usize,
    pub memory: Memory,
}

impl<'a> Game<'a> {
    pub fn new(
        cards: &'a CardTable,
        briefing: &'a Briefing,
        deal: &Deal,
        terrain: Terrain,
    ) -> Self {
        // It is the AI's turn 0, so that the first turn to begin is the player's.
        let field = Field::new(cards, Board { terrain, ..Board::default() }, Seat::Ai);
        let piles = [deal.player.into(), deal.ai.into()];
        Self { field, briefing, turn: 0, piles, held: 0, memory: Memory::default() }
    }

    pub fn pile(&self, seat: Seat) -> &[CardId] {
        &self.piles[seat as usize]
    }

    /// Passes the turn and draws, which can end the duel.
    pub fn begin_turn(&mut self, observer: &mut impl Observer) -> Option<Ending> {
        let seat = self.field.seat.other();
        if seat == Seat::Player {
            self.memory.see_idle_monsters(&self.field, &self.briefing.opponent);
            (self.turn, self.held) = (self.turn + 1, HELD.min(self.pile(seat).len()));
        }
        let field = &mut self.field;
        (field.seat, field.attacked) = (seat, Zones::default());
        field.is_opening = seat == Seat::Player && self.turn == 1;
        field.board[seat].swords_turns = field.board[seat].swords_turns.saturating_sub(1);
        let Some(&hand) = self.pile(seat).first_chunk::<HELD>() else {
            return Some(Ending::Won(seat.other(), Victory::DeckOut));
        };
        observer.observe(Event::Turn { seat, number: self.turn, hand });
        known::holds_exodia(&hand).then_some(Ending::Won(seat, Victory::Exodia))
    }

    /// Carries out the turn's play from the hand.
    pub fn play(
        &mut self,
        play: Play,
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        let (seat, before) = (self.field.seat, self.field.board);
        let pile = &mut self.piles[seat as usize];
        let hand = if seat == Seat::Player { &pile[..self.held] } else { &pile[..] };
        let arrival = self.field.play(play, hand, observer)?;
        match seat {
            Seat::Ai => self.memory.see_play(play, hand, &before, &self.field.board),
            Seat::Player => {
                self.memory.see_changes(&before, &self.field.board, false);
                self.held -= play.slots().len();
            }
        }
        play.take_from(pile);
        Ok(arrival)
    }

    /// Carries out one action after the turn's play from the hand.
    pub fn act(
        &mut self,
        action: Action,
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        let before = self.field;
        let arrival = self.field.act(action, observer)?;
        self.memory.see_action(action, &before, &self.field.board);
        Ok(arrival)
    }
}

impl Rules {
    /// The deck count that the AI tests on a turn of its own, with so many cards in hand and deck.
    pub(crate) fn deck_count(self, turn: u8, cards_left: usize) -> u8 {
        match self {
            Self::Spec => cards_left.saturating_sub(HELD) as u8,
            // G5: the game's count falls by one a turn, however many cards were fused.
            Self::GameCode => (MAX_DECK_COUNT + 1).saturating_sub(turn),
        }
    }
}
