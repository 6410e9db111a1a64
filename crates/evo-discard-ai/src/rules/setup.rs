//! A position as plain data, and its checks.

use super::card_set::MAX_CARDS;
use super::parameters::{INCOME, MAX_COPIES, STARTING_LIFE};
use super::{
    CardId, CardSet, MAX_SLOTS, MAX_SQUARES, Rules, SetupError, SetupErrorKind, Slot, Unit,
};

/// A position as plain data. [`Position::new`](super::Position::new) checks it.
///
/// Its arrays have the post's five slots and four squares, unless the caller's game has others:
///
/// ```
/// use evo_discard_ai::{CardSet, Position, Setup, Square, Unit};
///
/// let cards = CardSet::starter();
/// let mut setup = Setup::<3, 6>::shaped(&cards);
/// setup.hand = ["Wolf", "Troll", "Imp"].map(|name| cards.find(name));
/// setup.enemy_board[Square::Six] = cards.find("Hag").map(Unit::new);
/// assert_eq!(Position::new(setup)?.setup().rules.row_squares, 3);
/// # Ok::<(), evo_discard_ai::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "[Option<CardId>; SLOTS]: serde::Serialize, \
                     [Option<Unit>; SQUARES]: serde::Serialize",
        deserialize = "[Option<CardId>; SLOTS]: serde::Deserialize<'de>, \
                       [Option<Unit>; SQUARES]: serde::Deserialize<'de>"
    ))
)]
#[non_exhaustive]
pub struct Setup<const SLOTS: usize = 5, const SQUARES: usize = 4> {
    /// The cards that all ids refer to. A card with no next stage here is fully evolved.
    pub cards: CardSet,
    /// The hand slots.
    pub hand: [Option<CardId>; SLOTS],
    /// The player's squares, front row first.
    pub board: [Option<Unit>; SQUARES],
    /// The enemy's squares.
    pub enemy_board: [Option<Unit>; SQUARES],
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
    /// The shape, thresholds and options.
    pub rules: Rules,
    /// The enemy's total life; 300 by default. The post's AI ignores this and all that follows.
    pub enemy_life: u32,
    /// The points that the enemy will have in its turn; `None` when they are unknown.
    pub enemy_spawn_points: Option<u32>,
    /// How many cards the enemy holds; `None` when that is unknown.
    pub enemy_hand_size: Option<u32>,
    /// The points that a player gains each turn; 3 by default.
    pub income: u32,
    /// Income never takes a player's points above this.
    pub spawn_cap: Option<u32>,
    /// The cards that a player draws each turn, as far as slots are open; 1 by default.
    pub cards_per_turn: u32,
    /// The player's turns, this one included, until more life wins; `None` without a limit.
    pub turns_left: Option<u32>,
}

/// A setup with room for any shape, for one that is only known at run time. Its
/// [`Rules::hand_slots`] and [`Rules::row_squares`] say how much of the arrays is in use.
pub type AnySetup = Setup<MAX_SLOTS, MAX_SQUARES>;

impl Setup {
    /// An empty hand and board, 300 life, no points, an unknown pile and the default rules.
    pub fn new(cards: &CardSet) -> Self {
        Self::shaped(cards)
    }
}

impl<const SLOTS: usize, const SQUARES: usize> Setup<SLOTS, SQUARES> {
    /// As [`Setup::new`], in a game with 3 to 10 hand slots, and 2, 4, 6 or 8 squares a side.
    pub fn shaped(cards: &CardSet) -> Self {
        const { assert!(SLOTS <= MAX_SLOTS && SQUARES <= MAX_SQUARES && SQUARES.is_multiple_of(2)) };
        Self {
            cards: cards.clone(),
            hand: [None; SLOTS],
            board: [None; SQUARES],
            enemy_board: [None; SQUARES],
            life: STARTING_LIFE,
            spawn_points: 0,
            draw_pile: None,
            latest_draw: None,
            build_in_progress: false,
            rules: Rules {
                hand_slots: SLOTS as u32,
                row_squares: SQUARES as u32 / 2,
                ..Rules::default()
            },
            enemy_life: STARTING_LIFE,
            enemy_spawn_points: None,
            enemy_hand_size: None,
            income: INCOME,
            spawn_cap: None,
            cards_per_turn: 1,
            turns_left: None,
        }
    }

    pub(super) fn widened(self) -> AnySetup {
        fn padded<T: Copy, const N: usize>(places: &[Option<T>]) -> [Option<T>; N] {
            std::array::from_fn(|index| *places.get(index)?)
        }
        AnySetup {
            cards: self.cards,
            hand: padded(&self.hand),
            board: padded(&self.board),
            enemy_board: padded(&self.enemy_board),
            life: self.life,
            spawn_points: self.spawn_points,
            draw_pile: self.draw_pile,
            latest_draw: self.latest_draw,
            build_in_progress: self.build_in_progress,
            rules: self.rules,
            enemy_life: self.enemy_life,
            enemy_spawn_points: self.enemy_spawn_points,
            enemy_hand_size: self.enemy_hand_size,
            income: self.income,
            spawn_cap: self.spawn_cap,
            cards_per_turn: self.cards_per_turn,
            turns_left: self.turns_left,
        }
    }

    /// The player's points after so many turns in which it spends none.
    pub(crate) fn points_after(&self, turns: u32) -> u32 {
        let uncapped = self.spawn_points.saturating_add(self.income.saturating_mul(turns));
        self.spawn_cap.map_or(uncapped, |cap| uncapped.min(cap).max(self.spawn_points))
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        self.rules.check()?;
        let (slots, squares) = (self.rules.hand_slots, 2 * self.rules.row_squares);
        for (key, number, allowed) in [
            ("life", self.life, 1..=u32::MAX),
            ("enemy_hand_size", self.enemy_hand_size.unwrap_or(0), 0..=slots),
            ("cards_per_turn", self.cards_per_turn, 0..=MAX_SLOTS as u32),
        ] {
            SetupError::unless_in_range(key, number, allowed)?;
        }
        self.check_ids("hand", self.hand, slots)?;
        for (key, board) in [("board", &self.board), ("enemy_board", &self.enemy_board)] {
            self.check_ids(key, board.iter().map(|unit| unit.map(|unit| unit.card)), squares)?;
            for (index, unit) in board.iter().enumerate() {
                let life = unit.and_then(|unit| unit.life).unwrap_or(1);
                SetupError::unless_in_range(
                    format_args!("{key}[{index}].life"),
                    life,
                    1..=u32::MAX,
                )?;
            }
        }
        if let Some(pile) = &self.draw_pile {
            let most = MAX_CARDS * MAX_COPIES as usize;
            SetupError::unless_of_length("draw_pile", pile.len(), 0..=most)?;
            self.check_ids("draw_pile", pile.iter().copied().map(Some), u32::MAX)?;
        }
        match self.latest_draw {
            Some(slot) if self.hand.get(slot as usize).is_none_or(Option::is_none) => {
                Err(SetupError::at("latest_draw", SetupErrorKind::EmptySlot))
            }
            _ => Ok(()),
        }
    }

    /// Checks a list of places, of which the shape has the first `in_use`.
    fn check_ids(
        &self,
        key: &str,
        ids: impl IntoIterator<Item = Option<CardId>>,
        in_use: u32,
    ) -> Result<(), SetupError> {
        for (index, id) in (0..).zip(ids) {
            let kind = match id {
                Some(_) if index >= in_use => SetupErrorKind::OutsideShape,
                Some(id) if self.cards.get(id).is_none() => SetupErrorKind::ForeignCard,
                _ => continue,
            };
            return Err(SetupError::at(format_args!("{key}[{index}]"), kind));
        }
        Ok(())
    }
}
