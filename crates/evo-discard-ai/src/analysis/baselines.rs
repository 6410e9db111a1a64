//! The simple players that the AI is measured against. They choose among squares at random.

use arrayvec::ArrayVec;
use tiebreak_core::Chance;

use crate::policy::evolve::upgrades;
use crate::policy::hand::{Held, Run, weakest};
use crate::policy::scan::Scan;
use crate::policy::{Decision, Routine};
use crate::rules::{Action, MAX_SLOTS, MAX_SQUARES, Position};

const PASS: Decision = because(Action::Spacebar, "it has nothing to play");

/// The AI that the post criticises: it plays weak cards and never discards.
pub(super) fn current(scan: &Scan<'_>, chance: &mut impl Chance) -> Decision {
    evolve(scan, chance)
        .or_else(|| {
            let held = weakest().best(placeable(scan), &mut ())?;
            Some(because(place(scan, held, chance)?, "it is the weakest playable card"))
        })
        .unwrap_or(PASS)
}

pub(super) fn random(position: &Position, chance: &mut impl Chance) -> Decision {
    let action = any_of(position.legal_actions(), chance).unwrap_or(Action::Spacebar);
    because(action, "it was drawn from all legal actions")
}

pub(super) fn greedy(scan: &Scan<'_>, chance: &mut impl Chance) -> Decision {
    let evolves_board = |held: &Held<'_>| scan.own_cards().any(|own| held.card.evolves(own.card));
    evolve(scan, chance)
        .or_else(|| {
            let held = strongest(placeable(scan))?;
            Some(because(place(scan, held, chance)?, "it is the strongest playable card"))
        })
        .or_else(|| make_room(scan, scan.hand.cards().filter(|held| !evolves_board(held))))
        .unwrap_or(PASS)
}

pub(super) fn strong(scan: &Scan<'_>, chance: &mut impl Chance) -> Decision {
    let strong_cards = placeable(scan).filter(|held| held.card.is_strong());
    strongest(upgrades(scan).map(|upgrade| upgrade.held).chain(strong_cards))
        .and_then(|held| upgrade(scan, held, chance).or_else(|| place(scan, held, chance)))
        .map(|action| because(action, "it is the strongest sergeant, captain or evolution"))
        .or_else(|| make_room(scan, scan.hand.cards()))
        .unwrap_or(PASS)
}

const fn because(action: Action, why: &'static str) -> Decision {
    Decision::new(action, Routine::Other, why)
}

fn evolve(scan: &Scan<'_>, chance: &mut impl Chance) -> Option<Decision> {
    let held = strongest(upgrades(scan).map(|upgrade| upgrade.held))?;
    Some(because(upgrade(scan, held, chance)?, "it evolves the card there"))
}

fn make_room<'a>(scan: &Scan<'a>, spare: impl Iterator<Item = Held<'a>>) -> Option<Decision> {
    let held = scan.hand.is_full().then(|| weakest().best(spare, &mut ()))??;
    Some(because(Action::Discard(held.slot), "the hand is full, and it is the weakest spare card"))
}

fn strongest<'a>(cards: impl Iterator<Item = Held<'a>>) -> Option<Held<'a>> {
    cards.min_by_key(|held| std::cmp::Reverse(held.card.value()))
}

/// The affordable cards that have an empty square to go to.
fn placeable<'a>(scan: &Scan<'a>) -> impl Iterator<Item = Held<'a>> {
    // The last empty square is on the back row if any is, and so admits a card if any does.
    let last = scan.empty_squares().last();
    let cards = scan.affordable_cards().take_while(move |_| last.is_some());
    cards.filter(move |&held| last.is_some_and(|square| scan.admits(&held.into(), square)))
}

fn place<'a>(scan: &Scan<'a>, held: Held<'a>, chance: &mut impl Chance) -> Option<Action> {
    let run = Run::from(held);
    any_of(scan.placements(run).map(|placed| run.play_on(placed.square)), chance)
}

fn upgrade(scan: &Scan<'_>, held: Held<'_>, chance: &mut impl Chance) -> Option<Action> {
    let with_card = upgrades(scan).filter(|upgrade| upgrade.held.id == held.id);
    any_of(with_card.map(|upgrade| upgrade.action()), chance)
}

fn any_of(actions: impl Iterator<Item = Action>, chance: &mut impl Chance) -> Option<Action> {
    // Each card can go to each square or the trash, and there is spacebar.
    let mut all = ArrayVec::<Action, { MAX_SLOTS * (MAX_SQUARES + 1) + 1 }>::new();
    all.extend(actions);
    match all[..] {
        [] => None,
        [only] => Some(only),
        _ => Some(all[chance.below("action", all.len() as u32) as usize]),
    }
}
