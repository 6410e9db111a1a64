//! A duel as the player sees it.

use std::fmt;

use super::{Briefing, Game, Memory, Pile, Veiled};
use crate::rules::{Board, CardId, CardTable, Field, Opponent, Row, Seat, Stance, Zone};

/// All that a [`Strategy`](crate::duel::Strategy) may know: nothing of the AI's hand, deck or face-down
/// cards, nor the order of its own deck.
#[derive(Clone)]
pub struct View<'a> {
    /// With stand-ins for the cards that `memory` links to.
    pub(crate) field: Field<'a>,
    pub(crate) briefing: &'a Briefing,
    pub(crate) memory: &'a Memory,
    /// How many cards the AI has in its hand and deck.
    pub(crate) ai_cards: usize,
    board: Board,
    hand: &'a [CardId],
    /// In draw order, which must not get out.
    deck: &'a [CardId],
    face_down: Row<Stance>,
    turn: u8,
}

impl Game<'_> {
    pub fn view(&self) -> View<'_> {
        let mut board = self.field.board;
        let field = Field { board: Veiled::new(board, self.memory.links).board, ..self.field };
        let hidden = board.ai.monsters.filtered(|monster| monster.face_down);
        board.ai.monsters = board.ai.monsters.filtered(|monster| !monster.face_down);
        board.ai.spells = Row::default();
        let (hand, deck) = self.pile(Seat::Player).split_at(self.held);
        View {
            field,
            briefing: self.briefing,
            memory: &self.memory,
            ai_cards: self.pile(Seat::Ai).len(),
            board,
            hand,
            deck,
            face_down: Row(hidden.0.map(|zone| zone.map(|monster| monster.stance))),
            turn: self.turn,
        }
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("board", &self.board)
            .field("hand", &self.hand)
            .finish_non_exhaustive()
    }
}

impl<'a> View<'a> {
    /// The table that the duel is played with.
    pub const fn cards(&self) -> &'a CardTable {
        self.field.cards
    }

    /// The board, without the AI's face-down monsters and set cards.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The player's hand: five cards before the turn's play, and what is left of them after it.
    pub const fn hand(&self) -> &'a [CardId] {
        self.hand
    }

    /// The duel with stand-ins for its unseen cards, and no pile but the player's hand.
    pub(crate) fn without_decks(&self) -> Game<'a> {
        let Self { field, briefing, turn, .. } = *self;
        let piles = [self.hand.iter().copied().collect(), Pile::new()];
        Game { field, briefing, turn, piles, held: self.hand.len(), memory: self.memory.clone() }
    }

    /// The opponent's figures.
    pub const fn opponent(&self) -> &'a Opponent {
        &self.briefing.opponent
    }

    /// The cards that the player has yet to draw, by number.
    pub fn deck(&self) -> impl ExactSizeIterator<Item = CardId> + use<> {
        let mut deck: Pile = self.deck.iter().copied().collect();
        deck.sort_unstable();
        deck.into_iter()
    }

    /// The AI's face-down monsters, of which only the position shows.
    pub const fn face_down(&self) -> &Row<Stance> {
        &self.face_down
    }

    /// How many cards the AI has in its spell row.
    pub fn set_cards(&self) -> usize {
        self.field.board.ai.spells.count()
    }

    /// Whether the player has a monster in this zone that can still attack or change position.
    pub fn is_ready(&self, zone: Zone) -> bool {
        self.board.player.monsters[zone].is_some() && !self.field.attacked.contains(zone)
    }

    /// False under Swords of Revealing Light, and on the opening turn.
    pub fn may_attack(&self) -> bool {
        self.field.may_attack()
    }

    /// The number of the player's turn, from 1.
    pub const fn turn(&self) -> u8 {
        self.turn
    }
}
