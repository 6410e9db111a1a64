//! The three things that a player can do, and when each is legal.

use std::fmt::{self, Debug};

use strum::{Display, IntoStaticStr, VariantArray};

use super::{MAX_SLOTS, Position, Row, Slot, Square, Unit};

/// One or more hand slots that are played together, bottom card first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<Slot>", into = "Vec<Slot>"))]
pub struct Stack {
    /// Those past `len` are always [`Slot::One`], so that the derived comparisons hold.
    slots: [Slot; MAX_SLOTS],
    len: u8,
}

impl Stack {
    /// A stack of these slots; `None` for no slots or more than ten.
    pub fn new(bottom_first: &[Slot]) -> Option<Self> {
        let len = u8::try_from(bottom_first.len()).ok().filter(|&len| len > 0)?;
        let mut slots = [Slot::One; MAX_SLOTS];
        slots.get_mut(..bottom_first.len())?.copy_from_slice(bottom_first);
        Some(Self { slots, len })
    }

    /// The slots, bottom card first.
    pub fn slots(&self) -> &[Slot] {
        &self.slots[..usize::from(self.len)]
    }

    /// The stack with one more card on top. The caller sees to it that there is room.
    #[inline]
    pub(crate) fn beneath(mut self, top: Slot) -> Self {
        self.slots[usize::from(self.len)] = top;
        Self { len: self.len + 1, ..self }
    }

    /// The same at the bottom.
    pub(crate) fn on_top_of(self, bottom: Slot) -> Self {
        let mut slots = [bottom; MAX_SLOTS];
        slots[1..].copy_from_slice(&self.slots[..MAX_SLOTS - 1]);
        Self { slots, len: self.len + 1 }
    }
}

impl From<Slot> for Stack {
    #[inline]
    fn from(slot: Slot) -> Self {
        Self { slots: [Slot::One; MAX_SLOTS], len: 0 }.beneath(slot)
    }
}

impl TryFrom<Vec<Slot>> for Stack {
    type Error = &'static str;

    fn try_from(slots: Vec<Slot>) -> Result<Self, Self::Error> {
        Self::new(&slots).ok_or("a stack has at least one slot, and no more than a hand")
    }
}

impl From<Stack> for Vec<Slot> {
    fn from(stack: Stack) -> Self {
        stack.slots().into()
    }
}

impl Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.slots().fmt(f)
    }
}

/// One step of a turn. After a play or a discard the turn goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Action {
    /// Put cards on an empty square, or on the card that the bottom one evolves.
    Play {
        /// The cards, each of which evolves the one before.
        stack: Stack,
        /// Where they go.
        square: Square,
    },
    /// Put a card in the trash.
    Discard(Slot),
    /// End the turn and draw.
    Spacebar,
}

/// An [`Action`] without its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ActionKind {
    Play,
    Discard,
    Spacebar,
}

impl Action {
    /// Which of the three it is.
    pub const fn kind(&self) -> ActionKind {
        match self {
            Self::Play { .. } => ActionKind::Play,
            Self::Discard(_) => ActionKind::Discard,
            Self::Spacebar => ActionKind::Spacebar,
        }
    }

    /// The hand slots that it empties, bottom card first.
    pub fn slots(&self) -> &[Slot] {
        match self {
            Self::Play { stack, .. } => stack.slots(),
            Self::Discard(slot) => std::slice::from_ref(slot),
            Self::Spacebar => &[],
        }
    }

    /// Where a play goes.
    pub const fn square(&self) -> Option<Square> {
        match self {
            Self::Play { square, .. } => Some(*square),
            Self::Discard(_) | Self::Spacebar => None,
        }
    }
}

/// Why an action cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum IllegalAction {
    /// The slot holds no card.
    #[error("{0} is empty")]
    EmptySlot(Slot),
    /// The slot's card is not the next stage of the card that it would cover.
    #[error("the card in {0} does not evolve the card beneath it")]
    NoEvolution(Slot),
    /// The slot's card may not go on the front row.
    #[error("the card in {0} may only go on the back row")]
    RearOnly(Slot),
    /// The board is smaller than that.
    #[error("the board has no {0}")]
    NoSquare(Square),
    /// The cards cost more points than the player has.
    #[error("there are too few spawn points")]
    TooDear,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// Says whether the player may take an action.
    ///
    /// # Errors
    ///
    /// Gives the first rule that the action breaks.
    pub fn check(&self, action: Action) -> Result<(), IllegalAction> {
        match action {
            Action::Play { stack, square } => self.outcome_of_play(stack, square).map(drop),
            Action::Discard(slot) => {
                self.held(slot).map(drop).ok_or(IllegalAction::EmptySlot(slot))
            }
            Action::Spacebar => Ok(()),
        }
    }

    /// Every legal action on at most one card: plays, then discards, then spacebar. Playing a
    /// stack is the same as playing its cards one by one.
    pub fn legal_actions(&self) -> impl Iterator<Item = Action> {
        let rules = &self.0.rules;
        let plays_from = |slot: Slot| {
            rules.squares().map(move |square| Action::Play { stack: slot.into(), square })
        };
        let plays = rules.slots().flat_map(plays_from);
        let actions = plays.chain(rules.slots().map(Action::Discard)).chain([Action::Spacebar]);
        actions.filter(|&action| self.check(action).is_ok())
    }

    /// An action in words, such as `Discard Rat from slot 2`.
    pub fn describe(&self, action: Action) -> String {
        let cards = || action.slots().iter().filter_map(|&slot| self.held(slot));
        let names = cards().map(|card| card.name.as_str()).collect::<Vec<_>>().join(" + ");
        match action {
            Action::Play { square, .. } => {
                let cost: u32 = cards().map(|card| card.cost).sum();
                format!("Play {names} on {square} for {cost} of {} points", self.0.spawn_points)
            }
            Action::Discard(slot) => format!("Discard {names} from {slot}"),
            Action::Spacebar => "Hit spacebar".into(),
        }
    }

    /// What a play leaves on its square, and the points that it leaves the player.
    fn outcome_of_play(
        &self,
        stack: Stack,
        square: Square,
    ) -> Result<(Option<Unit>, u32), IllegalAction> {
        let setup = &self.0;
        if square as u32 >= 2 * setup.rules.row_squares {
            return Err(IllegalAction::NoSquare(square));
        }
        let (mut top, mut points) = (setup.board[square], setup.spawn_points);
        for &slot in stack.slots() {
            let id = setup.hand[slot].ok_or(IllegalAction::EmptySlot(slot))?;
            let card = setup.cards.card(id);
            if top.is_some_and(|unit| setup.cards.next_stage(unit.card) != Some(id)) {
                return Err(IllegalAction::NoEvolution(slot));
            }
            if card.rear_only && setup.rules.row_of(square) == Row::Front {
                return Err(IllegalAction::RearOnly(slot));
            }
            points = points.checked_sub(card.cost).ok_or(IllegalAction::TooDear)?;
            let evolutions = top.map_or(0, |unit| unit.evolutions.saturating_add(1));
            top = Some(Unit { evolutions, ..Unit::new(id) });
        }
        Ok((top, points))
    }

    /// Moves an action's cards out of the hand. An illegal action changes nothing.
    #[inline]
    pub(super) fn move_cards(&mut self, action: Action) -> Result<(), IllegalAction> {
        match action {
            Action::Spacebar => return Ok(()),
            Action::Play { stack, square } => {
                (self.0.board[square], self.0.spawn_points) =
                    self.outcome_of_play(stack, square)?;
            }
            Action::Discard(_) => self.check(action)?,
        }
        for &slot in action.slots() {
            self.0.hand[slot] = None;
            self.0.latest_draw.take_if(|latest| *latest == slot);
        }
        Ok(())
    }
}
