//! What a strategy is, and the one of the specification.

mod adapt;
mod spec;

use tiebreak_core::Trace;

use crate::rules::{Move, Ply, View};

pub(crate) use adapt::{adapted, steered};
pub use spec::Spec;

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

impl<S: Strategy + ?Sized> Strategy for &S {
    #[inline]
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        S::choose(self, view, trace)
    }
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        S::choose(self, view, trace)
    }
}

/// Any [`Strategy`] in a form that can be boxed, to pick one at run time.
///
/// ```
/// use hanabi_bot::{DynStrategy, Rules, Setup, Spec, Tuned, simulate};
///
/// let players: [Box<dyn DynStrategy>; 2] = [Box::new(Spec), Box::new(Tuned)];
/// assert_eq!(simulate(&players[1], Rules::new(Setup::new(3))?, 1, 0..10)?.games(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait DynStrategy: Send + Sync {
    /// As [`Strategy::choose`].
    fn choose_dyn(&self, view: &View, trace: &mut dyn Trace) -> Move;
}

impl<S: Strategy + Send + Sync> DynStrategy for S {
    fn choose_dyn(&self, view: &View, mut trace: &mut dyn Trace) -> Move {
        self.choose(view, &mut trace)
    }
}

impl Strategy for dyn DynStrategy + '_ {
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        self.choose_dyn(view, trace)
    }
}

/// A labelled rule of a strategy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub label: &'static str,
    pub text: &'static str,
}

impl Rule {
    pub const fn new(label: &'static str, text: &'static str) -> Self {
        Self { label, text }
    }

    /// Makes the move on this rule's authority.
    #[inline(always)]
    pub fn decides(self, ply: Ply, trace: &mut impl Trace) -> Ply {
        trace.note(self.label, self.text);
        ply
    }
}
