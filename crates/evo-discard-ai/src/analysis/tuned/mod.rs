//! `tuned`: our own player, which weighs every play and makes the best that is worth its cost.
//!
//! It looks no further than the duels on the board. All its figures come from the position and
//! from the typical card of the set.

pub(super) mod holding;
pub(super) mod lane;
pub(super) mod lethal;
pub(super) mod play;
pub(super) mod scale;
pub(super) mod weights;

use std::fmt::{self, Debug};

use tiebreak_core::{Reason, Trace};

use self::holding::Holding;
use self::play::{Play, Squares};
use self::scale::Scale;
use self::weights::Weights;
use crate::policy::scan::Scan;
use crate::policy::{Decision, Routine};
use crate::rules::{Action, AnySetup};

pub(super) fn decide(scan: &Scan<'_>, weights: &Weights, trace: &mut impl Trace) -> Decision {
    let may_play = play::is_possible(scan);
    if !may_play {
        trace.note("tuned", "no card has both the points and a square");
        if !needs_room(scan) {
            return Decision::new(Action::Spacebar, Routine::Draw, "nothing can be played");
        }
    }
    let scale = Scale::of(scan.setup(), weights);
    let holding = Holding::of(scan, &scale);
    if may_play
        && let Some(decision) = lethal::decide(scan, &scale, &holding, trace)
            .or_else(|| best_play(scan, &scale, &holding, trace))
    {
        return decision;
    }
    pass(scan, &holding, trace)
}

fn best_play(
    scan: &Scan<'_>,
    scale: &Scale,
    holding: &Holding,
    trace: &mut impl Trace,
) -> Option<Decision> {
    // With no card to come there is nothing to save points or squares for.
    let is_final = scale.luck == 0.0;
    // An explanation also shows the plays that are not worth their cost.
    let mut bar = if is_final || trace.is_on() { f32::MIN } else { 0.0 };
    let (mut best, mut second) = (None::<Play<'_>>, None::<Play<'_>>);
    play::each(scan, scale, holding, Squares::Distinct, |play| {
        if is_final && play.gain <= 0.0 {
            return;
        }
        if play.net > bar {
            bar = play.net;
            second = best.replace(*play).filter(|_| trace.is_on());
        } else if trace.is_on() && second.is_none_or(|second| play.net > second.net) {
            second = Some(*play);
        }
    });
    if trace.is_on() {
        explain(scale, best, second, trace);
    }
    best.filter(|best| is_final || best.net > 0.0).map(|best| best.decision(scan))
}

fn explain(
    scale: &Scale,
    best: Option<Play<'_>>,
    second: Option<Play<'_>>,
    trace: &mut impl Trace,
) {
    let (cost, price) = (scale.cost, scale.price);
    let text =
        format_args!("a typical card costs {cost:.1}, and here a point is worth {price:.2} cards");
    trace.note("tuned scale", text);
    let Some(best) = best else { return };
    if let Some(second) = second {
        let [won, lost] = [best, second].map(|play| format!("{:.2}", play.net));
        let reason = Reason::new("tuned play", "higher net worth").comparing(won, lost);
        trace.record(reason.choosing(best).over(second));
    }
    let (gain, outlay) = (best.gain, best.gain - best.net);
    trace.note(
        "tuned play",
        format_args!("{best} gains {gain:.2} on the board, and gives up {outlay:.2}"),
    );
}

/// Whether a card would stay in the pile for want of a slot.
fn needs_room(scan: &Scan<'_>) -> bool {
    let AnySetup { draw_pile, cards_per_turn, .. } = scan.setup();
    scan.hand.is_full()
        && *cards_per_turn > 0
        && draw_pile.as_ref().is_none_or(|pile| !pile.is_empty())
}

/// The way to end the turn without a play.
pub(super) fn pass(scan: &Scan<'_>, holding: &Holding, trace: &mut impl Trace) -> Decision {
    match needs_room(scan).then(|| holding.least(scan, trace)).flatten() {
        Some(held) => {
            let because = "the hand is full, and this card is worth the least";
            Decision::new(Action::Discard(held.slot), Routine::Discard, because)
        }
        None => Decision::new(Action::Spacebar, Routine::Draw, "no play is worth its cost yet"),
    }
}

/// A worth in thousandths of a typical card, which can be ordered and reads well in a reason.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Worth(i32);

impl From<f32> for Worth {
    fn from(cards: f32) -> Self {
        Self((1000.0 * cards) as i32)
    }
}

impl Debug for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", f64::from(self.0) / 1000.0)
    }
}
