//! What one player sees when it has to decide.

use super::{AnySetup, Card, Fighter, Setup, SetupError, Slot, Square, Unit};

/// A checked position, seen by the player who is to act. It holds nothing that is hidden from
/// that player.
///
/// ```
/// use evo_discard_ai::{Action, CardSet, IllegalAction, Position, Setup, Slot, Square};
///
/// let cards = CardSet::starter();
/// let mut setup = Setup::new(&cards);
/// setup.hand[Slot::One] = cards.find("Dragon");
/// let play = Action::Play { stack: Slot::One.into(), square: Square::One };
/// assert_eq!(Position::new(setup)?.check(play), Err(IllegalAction::TooDear));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "AnySetup"))]
pub struct Position(pub(super) AnySetup);

impl Position {
    /// Checks a setup. It allocates nothing unless it fails.
    ///
    /// # Errors
    ///
    /// Fails on a number out of range, an id outside the card set, a card outside the shape, or a
    /// latest draw in an empty slot.
    pub fn new<const SLOTS: usize, const SQUARES: usize>(
        setup: Setup<SLOTS, SQUARES>,
    ) -> Result<Self, SetupError> {
        setup.check()?;
        Ok(Self(setup.widened()))
    }

    /// The position as plain data.
    pub fn setup(&self) -> &AnySetup {
        &self.0
    }

    /// Gives the plain data back, to be changed and checked again.
    pub fn into_setup(self) -> AnySetup {
        self.0
    }

    /// The card in a hand slot.
    #[inline]
    pub fn held(&self, slot: Slot) -> Option<&Card> {
        self.0.hand[slot].map(|id| self.0.cards.card(id))
    }

    /// The player's own card on a square.
    #[inline]
    pub fn own(&self, square: Square) -> Option<Fighter<'_>> {
        self.0.board[square].map(|unit| self.fighter(unit, square))
    }

    /// The enemy's card that faces a square.
    #[inline]
    pub fn enemy(&self, square: Square) -> Option<Fighter<'_>> {
        self.0.enemy_board[square].map(|unit| self.fighter(unit, square))
    }

    #[inline]
    pub(crate) fn fighter(&self, unit: Unit, square: Square) -> Fighter<'_> {
        Fighter::new(unit, self.0.cards.card(unit.card), square, &self.0.rules)
    }
}

impl TryFrom<AnySetup> for Position {
    type Error = SetupError;

    fn try_from(setup: AnySetup) -> Result<Self, SetupError> {
        Self::new(setup)
    }
}
