//! A moment at which the AI must play from its hand.

use super::{Board, CardId, CardTable, DECK_SIZE, MAX_DECK_COUNT, Opponent, SetupError};

/// Which account of the AI to follow where the two differ.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Rules {
    /// The guide as it is written.
    #[strum(to_string = "spec")]
    Spec,
    /// The guide with the corrections G1 to G5, which come from the decompiled game.
    #[default]
    #[strum(to_string = "game_code")]
    GameCode,
}

impl Rules {
    /// Every one.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// The plain data of a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Setup {
    /// Who is playing.
    pub opponent: Opponent,
    /// The five held cards, then the deck in draw order. Only the opponent's `hand_size` count.
    pub hand: Vec<CardId>,
    /// The deck count that the AI tests, 0 to 35: its cards other than the five held.
    pub deck_size: u8,
    /// Both sides' cards and life points, and the terrain.
    pub board: Board,
    /// Which account of the AI to follow.
    pub rules: Rules,
}

impl Setup {
    /// The first turn on an empty board, under [`Rules::GameCode`].
    pub fn new(opponent: Opponent, hand: Vec<CardId>) -> Self {
        let (board, rules) = Default::default();
        Self { opponent, hand, deck_size: MAX_DECK_COUNT, board, rules }
    }
}

/// A checked position, with the AI to play from its hand. It serializes as its [`Setup`].
///
/// ```
/// use fm_hand_ai::{CardTable, Opponent, PlayKind, Position, Seeded, Setup};
///
/// let cards = CardTable::sample();
/// let mut setup = Setup::new(Opponent::named("Jono")?, cards.find_all(["Zanki", "Ookazi"])?);
/// setup.board.player.lp = 500;
/// let play = Position::new(setup, &cards)?.decide(&mut Seeded::new(0), &mut ());
/// assert_eq!(play.kind(), PlayKind::Activate);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Position {
    pub(crate) setup: Setup,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) cards: CardTable,
    /// The opponent's name, for a picture of the board.
    #[cfg(feature = "json")]
    #[serde(skip)]
    pub(crate) name: Option<String>,
}

/// All that the hand AI looks at, borrowed from a position or from a duel in progress.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub cards: &'a CardTable,
    pub opponent: &'a Opponent,
    /// Never empty.
    pub hand: &'a [CardId],
    pub deck_size: u8,
    pub board: &'a Board,
    pub rules: Rules,
}

impl Position {
    /// Checks a position against a card table.
    ///
    /// # Errors
    ///
    /// Fails on an empty hand or one of over 40 cards, a card that is not in the table or is in
    /// the wrong row, a figure out of range, and percentages that do not sum to 100.
    pub fn new(setup: Setup, cards: &CardTable) -> Result<Self, SetupError> {
        setup.opponent.check()?;
        SetupError::unless_of_length("hand", setup.hand.len(), 1..=DECK_SIZE)?;
        cards.require_all("hand", &setup.hand)?;
        SetupError::unless_in_range("deck_size", setup.deck_size, 0..=MAX_DECK_COUNT)?;
        setup.board.check(cards)?;
        Ok(Self {
            setup,
            cards: cards.clone(),
            #[cfg(feature = "json")]
            name: None,
        })
    }

    /// The cards that the AI chooses from, which a [`Slot`](super::Slot) indexes.
    pub fn hand(&self) -> &[CardId] {
        self.setup.opponent.window(&self.setup.hand)
    }

    /// The board, as it was set up.
    pub const fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The plain data that it was made from.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn moment(&self) -> Moment<'_> {
        let Setup { ref opponent, deck_size, ref board, rules, .. } = self.setup;
        Moment { cards: &self.cards, opponent, hand: self.hand(), deck_size, board, rules }
    }
}

impl Opponent {
    /// The part of its hand and deck that this opponent chooses from.
    pub(crate) fn window<'a>(&self, cards: &'a [CardId]) -> &'a [CardId] {
        &cards[..cards.len().min(self.hand_size.into())]
    }
}
