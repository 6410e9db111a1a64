//! Look-ahead over the unknown order of the pile.

mod chances;
mod exact;
mod expectimax;
mod pair;
mod race;
mod sample;

use arrayvec::ArrayVec;
use tiebreak_core::{Budget, Exhausted, Trace};

use super::{Tuned, attempt};
use crate::policy::Strategy;
use crate::rules::{FATAL_STRIKE, Kind, Kinds, Move, Ply, View};
pub use chances::Chances;
pub(super) use exact::Positions;
use expectimax::Expectimax;
#[cfg(feature = "cli")]
pub use pair::training;

/// Up to this pile the search is exact, if so many units are enough for that.
const COUNTED_PILE: u8 = 6;
const COUNTING_UNITS: u64 = 100_000;
/// Up to this one a shorter try is made, which mostly finds a sure win.
const TRIED_PILE: u8 = 8;
const TRYING_UNITS: u64 = 5000;
/// Far more than the look-ahead for two has been seen to take.
const PAIR_UNITS: u64 = 400_000;
/// From this pile on every move is raced.
const LATE_PILE: u8 = 12;

// The orders of the first round: late, to be divided by the other players, since each makes an
// endgame costlier; to discard a card that is in two hands; and to discard one that is not.
const LATE_ORDERS: usize = 300;
const DUPLICATE_ORDERS: usize = 100;
const SACRIFICE_ORDERS: usize = 250;

/// What a team plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The best chance of a perfect game.
    Perfect,
    /// The best mean score.
    Score,
}

/// Our strongest strategy with open hands. It looks ahead over the possible orders of the pile for
/// the best chance of a perfect game, and once no order allows one, for the best mean score. Its
/// moves may improve from one release to the next.
///
/// It is a function of the view alone: the orders that it samples are seeded from the view.
///
/// ```
/// use hanabi_bot::{Budget, Game, Rules, Search, Setup};
///
/// let game = Game::seeded(Rules::new(Setup::new(2))?, 1, 0);
/// let chosen = Search::new().choose_within(game.view(), &mut Budget::new(10_000), &mut ());
/// assert!(game.action_for(chosen).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// Even without a limit a move takes a few million at most.
    ///
    /// A trace that is on also gets each move's [`Chances`] or mean score, whose work is not counted.
    pub fn choose_within(
        &self,
        view: &View,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Move {
        let favourite = Tuned.choose(view, trace);
        if view.is_over() {
            return favourite;
        }
        let mut aim = if view.may_become_perfect() { Aim::Perfect } else { Aim::Score };
        let chosen = look_ahead(view, favourite, &mut aim, budget, trace).unwrap_or(favourite);
        if !trace.is_on() {
            return chosen;
        }
        if aim == Aim::Score {
            trace.note(
                "aim",
                "no order of the pile allows a perfect game, so the mean score counts",
            );
        }
        if chosen != favourite {
            let (chosen, favourite) = (view.describe(chosen), view.describe(favourite));
            trace.note("search", format_args!("\"{chosen}\" is preferred to \"{favourite}\""));
        }
        if let Ok(chances) = Chances::weigh(view, aim, Some(chosen), &mut Budget::unlimited()) {
            chances.explain(view, aim, trace);
        }
        chosen
    }
}

/// Tries the methods from the most exact. It lowers the aim if it finds that no order can be won.
fn look_ahead(
    view: &View,
    favourite: Move,
    aim: &mut Aim,
    budget: &mut Budget<'_>,
    trace: &mut impl Trace,
) -> Result<Move, Exhausted> {
    budget.spend(1)?;
    if view.pile_size() <= TRIED_PILE
        && let Some(best) = count_out(view, favourite, aim, budget)?
    {
        trace.note("search", "every order of the pile was counted");
        return Ok(best);
    }
    if *aim == Aim::Perfect
        && pair::applies(view)
        && let Some(Some(best)) =
            attempt(budget, PAIR_UNITS, |portion| pair::best(view, portion, trace))?
        && view.check(best).is_ok()
    {
        return Ok(view.move_of(best));
    }
    let Some(orders) = first_sample(view, favourite) else { return Ok(favourite) };
    let is_rival = |chosen: &Move| match *chosen {
        Move::Play(card) => view.is_playable(card),
        Move::Discard(card) => *aim == Aim::Score || (view.pace() > 0 && !view.is_critical(card)),
        Move::Clue => true,
    };
    let rivals: Vec<Move> =
        sensible_moves(view).into_iter().filter(|&m| m != favourite && is_rival(&m)).collect();
    if !rivals.is_empty() {
        trace.note(
            "search",
            format_args!("the moves were tried on at least {orders} orders of the pile"),
        );
    }
    Ok(race::best(view, *aim, favourite, &rivals, orders, budget))
}

/// The best move over every order of the pile, unless that takes too much work.
fn count_out(
    view: &View,
    favourite: Move,
    aim: &mut Aim,
    budget: &mut Budget<'_>,
) -> Result<Option<Move>, Exhausted> {
    let units = if view.pile_size() <= COUNTED_PILE { COUNTING_UNITS } else { TRYING_UNITS };
    if let (Aim::Perfect, true, Ok(ply)) = (*aim, view.rules().is_regular(), view.ply_of(favourite))
    {
        match attempt(budget, units, |portion| exact::best(view, ply, portion))? {
            Some(None) => *aim = Aim::Score,
            counted => return Ok(counted.flatten().map(|ply| view.move_of(ply))),
        }
    }
    let ceiling = view.rules().variant().top_score() - u8::from(*aim == Aim::Score);
    attempt(budget, units, |portion| Expectimax::new(*aim, ceiling, portion).best(view, favourite))
}

/// How many orders to start with, where a race has been found to pay: late in the game, and where a
/// useful card may have to go.
fn first_sample(view: &View, favourite: Move) -> Option<usize> {
    let (own, pile) = (view.hand_after(0), view.pile_size());
    let must_part = view.trash_after(0).is_empty() && !own.meets(view.playable());
    if pile <= LATE_PILE {
        Some(LATE_ORDERS / usize::from(view.players() - 1))
    } else if must_part && own.meets(view.held().twice) {
        Some(DUPLICATE_ORDERS)
    } else {
        (must_part && favourite != Move::Clue).then_some(SACRIFICE_ORDERS)
    }
}

/// The legal moves of a game that goes on, but for those that are never better than another.
fn sensible_moves(view: &View) -> ArrayVec<Move, 16> {
    if !view.rules().is_regular() {
        let may_misplay =
            !view.can_discard() && (view.strikes() + 1 < FATAL_STRIKE || !view.can_clue());
        let is_sensible = |chosen: &Move| !matches!(*chosen, Move::Play(card) if !may_misplay && !view.is_playable(card));
        return view.legal_moves().filter(is_sensible).collect();
    }
    let hand = view.hand_after(0);
    let plays = (hand | view.deck_play()) & view.playable();
    let mut plies: ArrayVec<Ply, 16> = plays.into_iter().map(Ply::Play).collect();
    // A play never hurts in the final round.
    if view.pile_size() > 0 || plies.is_empty() {
        let loose = if view.can_discard() { hand } else { hand - plays };
        let spare: Kinds = (view.trash_after(0) & loose).lowest().map_or(loose, Kind::alone);
        plies.extend(view.can_clue().then_some(Ply::Clue));
        plies.extend(spare.into_iter().map(if view.can_discard() {
            Ply::Discard
        } else {
            Ply::Play
        }));
    }
    plies.into_iter().map(|ply| view.move_of(ply)).collect()
}
