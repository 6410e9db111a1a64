//! Lets a strategy for the regular game play any other.

use crate::rules::{Kind, Kinds, Move, Ply, View};

/// The move of a strategy that takes a token for a pass, and each stack's order as given.
#[inline(always)]
pub(crate) fn adapted(view: &View, decide: impl FnOnce(&View) -> Ply) -> Move {
    if view.rules().is_regular() { view.move_of(decide(view)) } else { irregular(view, decide) }
}

#[cold]
#[inline(never)]
fn irregular(view: &View, decide: impl FnOnce(&View) -> Ply) -> Move {
    let view = steered(view);
    let ply = decide(&view);
    view.move_of(if view.check(ply).is_ok() { ply } else { without_a_clue(&view) })
}

/// The view with each undecided stack going the way that loses no card and that the hands favour.
pub(crate) fn steered(view: &View) -> View {
    view.undecided_suits().fold(*view, |best, suit| {
        let promise = |view: &View| {
            let needed = view.needed() & Kinds::of_suit(suit);
            let (held, missing) = (view.held().any & needed, needed - view.held().any);
            // Cards that can be played without a draw count most, and low ones more than high ones.
            let lowness: u8 = held.into_iter().map(|card| 5 - card.height()).sum();
            (needed.len(), 4 * (held - missing.and_above()).len() + lowness)
        };
        std::cmp::max_by_key(best.turned(suit), best, promise)
    })
}

/// The least harm that a player can do who would rather pass.
fn without_a_clue(view: &View) -> Ply {
    let hand = view.hand_after(0);
    let spare = [view.trash_after(0), hand & view.held().twice, hand - view.critical(), hand];
    let card: Option<Kind> = spare.into_iter().find_map(Kinds::highest);
    match (hand & view.playable()).lowest() {
        Some(playable) => Ply::Play(playable),
        None => card.map_or(Ply::Clue, if view.can_discard() { Ply::Discard } else { Ply::Play }),
    }
}
