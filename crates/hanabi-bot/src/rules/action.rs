//! What a player can do, and the rules that can forbid it.

use super::{Card, CardIndex, Kind, Seat};

/// A strategy's choice. With open hands a clue only passes the turn, so it has no content here;
/// [`Game::action_for`](super::Game::action_for) makes a legal one of it.
///
/// A caller has to carry out whatever is chosen, so there will never be a fourth kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Move {
    /// Play this card of the hand, or under `deckPlays` the pile's last card. It may be a misplay.
    Play(Card),
    /// Discard this card of the hand.
    Discard(Card),
    /// Spend a token to pass.
    Clue,
}

/// A [`Move`] in the engine's own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ply {
    Play(Kind),
    Discard(Kind),
    Clue,
}

/// One entry of a game's record, as hanab.live keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Action {
    /// Play or misplay a card.
    Play(CardIndex),
    /// Discard a card.
    Discard(CardIndex),
    /// Give that player a clue.
    Clue(Seat, Clue),
    /// Stop the game, which then scores 0.
    Abandon {
        /// Who stopped it or ran out of time; `None` for a vote.
        by: Option<Seat>,
        /// The site's code: 3 for a timeout, 4 for a termination, 6 for idling, 10 for a vote.
        code: u8,
    },
}

/// What a clue says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Clue {
    /// A colour, counted from 0 in the order in which the suits bring them in.
    Color(u8),
    /// A rank from 1 to 5.
    Rank(u8),
}

impl Clue {
    /// Whether it names a colour or a rank.
    pub const fn clue_type(self) -> ClueType {
        match self {
            Self::Color(_) => ClueType::Color,
            Self::Rank(_) => ClueType::Rank,
        }
    }
}

/// The two types of [`Clue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum ClueType {
    /// It names a colour.
    Color,
    /// It names a rank.
    Rank,
}

/// The rule that an action breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum IllegalAction {
    /// No action follows the end.
    #[error("the game is already over")]
    GameOver,
    /// The card is in another hand, in the pile, gone, or not of this deck.
    #[error("the card is not in the hand of the player whose turn it is")]
    NotInHand,
    /// The team has all its tokens.
    #[error("no card may be discarded at 8 clue tokens")]
    DiscardAtFullTokens,
    /// The team has less than one token.
    #[error("a clue needs a whole clue token, and none is left")]
    NoToken,
    /// The clue is for the player whose turn it is.
    #[error("a clue must go to another player, not to the one who gives it")]
    ClueToSelf,
    /// The action names a seat that is not at the table.
    #[error("there is no such player")]
    NoSuchSeat,
    /// The colour is past the last that the variant has.
    #[error("the variant has no such clue colour")]
    NoSuchColor,
    /// The variant has no clue for that rank.
    #[error("the variant has no such rank clue")]
    NoSuchRank,
    /// The clue touches none of the cards in that hand.
    #[error("a clue must touch a card, unless the option emptyClues is set")]
    EmptyClue,
    /// In Alternating Clues, the last clue was of the same type.
    #[error("colour clues and rank clues must alternate in this variant")]
    SameClueType,
}

/// An action that breaks a rule, with its place. No built-in strategy commits one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "action {index}{} is illegal: {broken}",
    game.map(|game| format!(" of game {game}")).unwrap_or_default()
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Foul {
    /// The game's index, if it is part of a batch.
    pub game: Option<u64>,
    /// How many actions came before it.
    pub index: usize,
    /// The rule that it breaks.
    pub broken: IllegalAction,
}

impl Foul {
    pub(crate) const fn at(index: usize, broken: IllegalAction) -> Self {
        Self { game: None, index, broken }
    }

    pub(crate) const fn in_game(self, game: u64) -> Self {
        Self { game: Some(game), ..self }
    }
}
