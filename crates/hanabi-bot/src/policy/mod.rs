//! What a strategy is, and the one of the specification.

mod adapt;
mod sight;
pub(crate) mod spec;

use tiebreak_core::Trace;

use crate::rules::{Ply, View};

pub(crate) use adapt::{adapted, steered};
pub use sight::Sight;
pub use spec::Spec;

/// A way to play. It sees every hand, unless it is a `Strategy<PlayerView>`.
///
/// ```
/// use hanabi_bot::{Move, Rules, Setup, Strategy, Trace, View, simulate};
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
///
/// assert!(simulate(&Eager, Rules::new(Setup::new(3))?, 1, 0..20)?.mean_score() > 15.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A bot for the real game gets a [`PlayerView`](crate::PlayerView), and names its clues:
///
/// ```
/// use hanabi_bot::{Action, PlayerView, Rules, Setup, Strategy, Trace, simulate};
///
/// /// Plays what it knows to be playable, and otherwise clues at random or discards.
/// struct Careful;
///
/// impl Strategy<PlayerView> for Careful {
///     fn choose(&self, view: &PlayerView, _: &mut impl Trace) -> Action {
///         let own: Vec<_> = view.hand(view.seat()).collect();
///         let is_sure = |&card: &_| view.possibilities(card).into_iter().all(|c| view.is_playable(c));
///         let play = own.iter().copied().find(is_sure).map(Action::Play);
///         let clues: Vec<_> = view.legal_clues().collect();
///         let clue = clues.iter().cycle().nth(view.events().len()).copied();
///         play.or(clue).unwrap_or(Action::Discard(own[0]))
///     }
/// }
///
/// assert!(simulate(&Careful, Rules::new(Setup::new(2))?, 1, 0..20)?.mean_score() > 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy<V: Sight = View> {
    /// The choice of the player whose turn it is. It must be legal unless the game is over.
    fn choose(&self, view: &V, trace: &mut impl Trace) -> V::Choice;

    /// The players of one game, who are asked for each of its turns in order. Override this to keep
    /// work from one turn to the next. It must choose as [`choose`](Self::choose) does, and so must
    /// not tell one player what another has seen.
    #[inline(always)]
    fn team(&self) -> impl FnMut(&V) -> V::Choice {
        #[inline(always)]
        |view| self.choose(view, &mut ())
    }
}

impl<V: Sight, S: Strategy<V> + ?Sized> Strategy<V> for &S {
    #[inline]
    fn choose(&self, view: &V, trace: &mut impl Trace) -> V::Choice {
        S::choose(self, view, trace)
    }

    fn team(&self) -> impl FnMut(&V) -> V::Choice {
        S::team(self)
    }
}

impl<V: Sight, S: Strategy<V> + ?Sized> Strategy<V> for Box<S> {
    fn choose(&self, view: &V, trace: &mut impl Trace) -> V::Choice {
        S::choose(self, view, trace)
    }

    fn team(&self) -> impl FnMut(&V) -> V::Choice {
        S::team(self)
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
pub trait DynStrategy<V: Sight = View>: Send + Sync {
    /// As [`Strategy::choose`].
    fn choose_dyn(&self, view: &V, trace: &mut dyn Trace) -> V::Choice;

    /// As [`Strategy::team`].
    fn team_dyn(&self) -> BoxedTeam<'_, V>;
}

type BoxedTeam<'a, V> = Box<dyn FnMut(&V) -> <V as Sight>::Choice + 'a>;

impl<V: Sight, S: Strategy<V> + Send + Sync> DynStrategy<V> for S {
    fn choose_dyn(&self, view: &V, mut trace: &mut dyn Trace) -> V::Choice {
        self.choose(view, &mut trace)
    }

    fn team_dyn(&self) -> BoxedTeam<'_, V> {
        Box::new(self.team())
    }
}

impl<V: Sight> Strategy<V> for dyn DynStrategy<V> + '_ {
    fn choose(&self, view: &V, trace: &mut impl Trace) -> V::Choice {
        self.choose_dyn(view, trace)
    }

    fn team(&self) -> impl FnMut(&V) -> V::Choice {
        self.team_dyn()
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
