//! Open-hands strategies: the specification, and our tuning of it.

pub(crate) mod endgame;
pub(crate) mod outlook;
mod spec;
mod tuned;

use tiebreak_core::Trace;

use crate::rules::{Move, Ply, View};

pub use spec::Spec;
pub(crate) use tuned::EXACT_PILE;
pub use tuned::Tuned;

/// A way to play with open hands.
///
/// ```
/// use hanabi_bot::{Move, Strategy, Trace, View};
///
/// /// Plays what it can, and otherwise spends tokens before cards.
/// struct Eager;
///
/// impl Strategy for Eager {
///     fn choose(&self, view: &View, _: &mut impl Trace) -> Move {
///         let hand = || view.hand(view.to_move());
///         match hand().find(|&card| view.is_playable(card)) {
///             Some(card) => Move::Play(card),
///             None if view.clues() > 0 => Move::Clue,
///             None => hand().min_by_key(|&card| view.is_needed(card)).map_or(Move::Clue, Move::Discard),
///         }
///     }
/// }
/// ```
pub trait Strategy {
    /// The move for the player whose turn it is. It must be legal unless the game is over.
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move;
}

impl<S: Strategy> Strategy for &S {
    #[inline]
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        S::choose(self, view, trace)
    }
}

/// A labelled rule of a strategy.
#[derive(Clone, Copy, Debug)]
struct Rule {
    label: &'static str,
    text: &'static str,
}

impl Rule {
    const fn new(label: &'static str, text: &'static str) -> Self {
        Self { label, text }
    }

    /// Makes the move on this rule's authority.
    #[inline(always)]
    fn decides(self, ply: Ply, trace: &mut impl Trace) -> Ply {
        trace.note(self.label, self.text);
        ply
    }
}
