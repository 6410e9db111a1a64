//! Look-ahead over the unknown order of the pile.

mod chances;
mod exact;
mod pair;
mod race;
mod sample;

use tiebreak_core::{Budget, Trace};

use super::attempt;
use super::{EXACT_PILE, Tuned};
use crate::policy::Strategy;
use crate::rules::{Move, Ply, View};
pub use chances::Chances;
#[cfg(feature = "cli")]
pub use pair::training;

/// Up to this pile the search is exact, if so many units are enough for that.
const COUNTED_PILE: u8 = 6;
const COUNTING_UNITS: u64 = 8000;
/// Far more than the look-ahead for two has been seen to take.
const PAIR_UNITS: u64 = 400_000;
/// From this pile on every move is searched.
const LATE_PILE: u8 = 12;

// The orders of the first round: late, to discard a card that is in two hands, and to discard one
// that is not.
const LATE_ORDERS: usize = 72;
const DUPLICATE_ORDERS: usize = 100;
const SACRIFICE_ORDERS: usize = 250;

/// Our strongest strategy: [`Tuned`], except where trying the moves on the possible orders of the
/// pile shows a better one. In the standard game for two it looks ahead on every turn, with the
/// help of a table learnt from self-play. Its moves may improve from one release to the next.
///
/// It is a function of the view alone: the orders that it samples are seeded from the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search;

impl Strategy for Search {
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        self.choose_within(view, &mut Budget::unlimited(), trace)
    }
}

impl Search {
    /// The strategy at its standard effort.
    pub const fn new() -> Self {
        Self
    }

    /// Chooses under a budget, and falls back on [`Tuned`] when that runs out. A unit is one
    /// position of the exact search; a learnt estimate takes 4, and a game that is played out 16.
    /// Even without a limit a move takes under half a million.
    ///
    /// A trace that is on also gets each move's [`Chances`], whose work is not counted.
    pub fn choose_within(
        &self,
        view: &View,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Move {
        let favourite = Tuned::decide(view, trace);
        let chosen = look_ahead(view, favourite, budget, trace);
        if chosen != favourite && trace.is_on() {
            let (chosen, favourite) = (view.describe(chosen), view.describe(favourite));
            trace.note("search", format_args!("\"{chosen}\" is preferred to \"{favourite}\""));
        }
        if trace.is_on()
            && let Ok(chances) = Chances::new(view, &mut Budget::unlimited())
        {
            chances.explain(view, trace);
        }
        view.move_of(chosen)
    }
}

fn look_ahead(view: &View, favourite: Ply, budget: &mut Budget<'_>, trace: &mut impl Trace) -> Ply {
    if pair::applies(view) {
        let best = attempt(budget, PAIR_UNITS, |portion| pair::best(view, portion, trace));
        return best.ok().flatten().flatten().unwrap_or(favourite);
    }
    let pile = view.pile_size();
    let Some(orders) = first_sample(view, favourite) else { return favourite };
    let rivals: Vec<Ply> = sensible_plies(view).filter(|&ply| ply != favourite).collect();
    if rivals.is_empty() {
        return favourite;
    }
    if pile <= COUNTED_PILE
        && let Ok(Some(best)) =
            attempt(budget, COUNTING_UNITS, |portion| exact::best(view, favourite, portion))
    {
        trace.note("search", "every order of the pile was counted");
        return best;
    }
    trace.note(
        "search",
        format_args!("the moves were tried on at least {orders} orders of the pile"),
    );
    race::best(view, favourite, &rivals, orders, budget)
}

/// How many orders to start with, where a search has been found to pay: late in the game, and
/// where a useful card may have to go.
fn first_sample(view: &View, favourite: Ply) -> Option<usize> {
    let (own, pile) = (view.hand_after(0), view.pile_size());
    let must_part = view.trash_after(0).is_empty() && !own.meets(view.playable());
    if pile <= EXACT_PILE || !view.may_become_perfect() {
        None
    } else if pile <= LATE_PILE {
        Some(LATE_ORDERS)
    } else if must_part && own.meets(view.held().twice) {
        Some(DUPLICATE_ORDERS)
    } else {
        (must_part && favourite != Ply::Clue).then_some(SACRIFICE_ORDERS)
    }
}

/// The legal moves but those that are never better than another.
fn sensible_plies(view: &View) -> impl Iterator<Item = Ply> {
    let trash = view.trash_after(0).lowest();
    view.legal_plies().filter(move |ply| match *ply {
        Ply::Play(card) => view.playable().contains(card),
        Ply::Discard(card) => {
            view.pace() > 0 && trash.map_or(!view.critical().contains(card), |trash| trash == card)
        }
        Ply::Clue => true,
    })
}
