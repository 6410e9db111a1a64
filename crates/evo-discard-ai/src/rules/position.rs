//! What one player sees when it has to decide.

use std::fmt::Display;

use super::card_set::MAX_CARDS;
use super::parameters::{MAX_COPIES, STARTING_LIFE};
use super::{
    Card, CardId, CardSet, Fighter, Rules, SetupError, SetupErrorKind, Slot, Square, Unit,
};

/// A position as plain data. [`Position::new`] checks it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Setup {
    /// The cards that all ids refer to. A card with no next stage here is fully evolved.
    pub cards: CardSet,
    /// The five hand slots.
    pub hand: [Option<CardId>; 5],
    /// The player's four squares.
    pub board: [Option<Unit>; 4],
    /// The enemy's four squares.
    pub enemy_board: [Option<Unit>; 4],
    /// The player's total life, at least 1.
    pub life: u32,
    /// The points that it can spend now.
    pub spawn_points: u32,
    /// The cards left in its pile, in any order; `None` when they are unknown.
    pub draw_pile: Option<Vec<CardId>>,
    /// The slot of the card drawn last. Only [`Rules::latest_draw_only`] looks at it.
    pub latest_draw: Option<Slot>,
    /// Whether the previous decision [waited for a build](crate::Decision::waits_for_build).
    pub build_in_progress: bool,
    /// The thresholds and options.
    pub rules: Rules,
}

impl Setup {
    /// An empty hand and board, 300 life, no points, an unknown pile and the default rules.
    pub fn new(cards: &CardSet) -> Self {
        Self {
            cards: cards.clone(),
            hand: [None; 5],
            board: [None; 4],
            enemy_board: [None; 4],
            life: STARTING_LIFE,
            spawn_points: 0,
            draw_pile: None,
            latest_draw: None,
            build_in_progress: false,
            rules: Rules::default(),
        }
    }

    fn check(&self) -> Result<(), SetupError> {
        self.rules.check()?;
        SetupError::unless_in_range("life", self.life, 1..=u32::MAX)?;
        self.check_ids("hand", self.hand)?;
        for (key, board) in [("board", self.board), ("enemy_board", self.enemy_board)] {
            self.check_ids(key, board.map(|unit| Some(unit?.card)))?;
            for (index, unit) in board.iter().enumerate() {
                if let Some(life) = unit.and_then(|unit| unit.life) {
                    SetupError::unless_in_range(
                        format_args!("{key}[{index}].life"),
                        life,
                        1..=u32::MAX,
                    )?;
                }
            }
        }
        if let Some(pile) = &self.draw_pile {
            SetupError::unless_of_length(
                "draw_pile",
                pile.len(),
                0..=MAX_CARDS * MAX_COPIES as usize,
            )?;
            self.check_ids("draw_pile", pile.iter().copied().map(Some))?;
        }
        match self.latest_draw {
            Some(slot) if self.hand[slot].is_none() => {
                Err(SetupError::at("latest_draw", SetupErrorKind::EmptySlot))
            }
            _ => Ok(()),
        }
    }

    fn check_ids(
        &self,
        key: impl Display,
        ids: impl IntoIterator<Item = Option<CardId>>,
    ) -> Result<(), SetupError> {
        let is_foreign = |id: Option<CardId>| id.is_some_and(|id| self.cards.get(id).is_none());
        ids.into_iter().position(is_foreign).map_or(Ok(()), |index| {
            Err(SetupError::at(format_args!("{key}[{index}]"), SetupErrorKind::ForeignCard))
        })
    }
}

/// A checked position, seen by the player who is to act. It holds nothing that is hidden from
/// that player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Setup"))]
pub struct Position(pub(super) Setup);

impl Position {
    /// Checks a setup. It allocates nothing unless it fails.
    ///
    /// # Errors
    ///
    /// Fails on a number out of range, an id outside the card set, or a latest draw in an empty
    /// slot.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        Ok(Self(setup))
    }

    /// The position as plain data.
    pub fn setup(&self) -> &Setup {
        &self.0
    }

    /// Gives the plain data back, to be changed and checked again.
    pub fn into_setup(self) -> Setup {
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

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }
}
