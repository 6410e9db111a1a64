//! The human's side of a duel.

use tiebreak_core::Trace;

use crate::rules::{Action, CardId, Placement, Play, View};

/// Whoever plays against the AI in a [`Duel`](crate::duel::Duel), as [`Sensible`](super::Sensible)
/// does.
///
/// A move that the rules forbid ends the duel with a [`Foul`](crate::duel::Foul).
pub trait Strategy {
    /// The turn's one play, from the five held cards.
    fn play(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Play;

    /// How a monster that has just come to the field is placed.
    fn place(&mut self, _view: &View<'_>, _monster: CardId) -> Placement {
        Placement::default()
    }

    /// The next action after the play. It is asked again until it ends the turn, up to a hundred
    /// times.
    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action;
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn play(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Play {
        S::play(self, view, trace)
    }

    fn place(&mut self, view: &View<'_>, monster: CardId) -> Placement {
        S::place(self, view, monster)
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        S::act(self, view, trace)
    }
}
