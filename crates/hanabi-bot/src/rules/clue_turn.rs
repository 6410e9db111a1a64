//! Which clues are legal. It depends on nothing that their giver cannot see.

use super::{Card, Clue, ClueType, IllegalAction, Rules, Seat, Tokens};

/// A turn on which a clue is to be given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClueTurn<'a> {
    pub rules: &'a Rules,
    pub giver: Seat,
    pub tokens: Tokens,
    /// The type of the last clue, where clues must alternate.
    pub last: Option<ClueType>,
}

impl ClueTurn<'_> {
    /// Checks a clue for the player who holds `hand`.
    pub fn check(
        self,
        to: Seat,
        clue: Clue,
        mut hand: impl Iterator<Item = Card>,
    ) -> Result<(), IllegalAction> {
        let variant = self.rules.variant();
        if self.tokens.whole() == 0 {
            return Err(IllegalAction::NoToken);
        }
        if to.0 >= self.rules.players() {
            return Err(IllegalAction::NoSuchSeat);
        }
        if to == self.giver {
            return Err(IllegalAction::ClueToSelf);
        }
        variant.check_clue(clue)?;
        if self.last == Some(clue.clue_type()) {
            return Err(IllegalAction::SameClueType);
        }
        let may_be_empty = self.rules.setup().empty_clues || variant.is_blind_to(clue.clue_type());
        (may_be_empty || hand.any(|card| variant.touches(clue, card)))
            .then_some(())
            .ok_or(IllegalAction::EmptyClue)
    }
}
