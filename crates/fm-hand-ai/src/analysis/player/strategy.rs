//! The human's side of a duel.

use tiebreak_core::Trace;

use crate::rules::{Action, CardId, Placement, Play, View};

/// Whoever plays against the AI in a [`Duel`](crate::duel::Duel), as [`Sensible`](super::Sensible)
/// does.
///
/// A move that the rules forbid ends the duel with a [`Foul`](crate::duel::Foul).
///
/// ```
/// use fm_hand_ai::duel::{Action, Deck, Duel, DuelSetup, Roster, Seat, Strategy, View};
/// use fm_hand_ai::{CardTable, Play, Slot, Trace, Zone};
///
/// /// Plays its first card, and never attacks.
/// struct Meek;
///
/// impl Strategy for Meek {
///     fn play(&mut self, view: &View<'_>, _: &mut dyn Trace) -> Play {
///         let zone = view.board().player.monsters.first_free().unwrap_or(Zone::ALL[0]);
///         Play::Summon(Slot::new(0).into(), zone)
///     }
///
///     fn act(&mut self, _: &View<'_>, _: &mut dyn Trace) -> Action {
///         Action::EndTurn
///     }
/// }
///
/// let cards = CardTable::sample();
/// let forty: Vec<_> = cards.iter().take(40).map(|card| card.id).collect();
/// let duelist = Roster::original().find("Duel Master K")?.clone();
/// let duel = Duel::new(DuelSetup::new(duelist, Deck::new(&forty, &cards)?), &cards)?;
/// assert!(duel.simulate(|| Meek, 7, 0..20)?.wins(Seat::Ai) > 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
