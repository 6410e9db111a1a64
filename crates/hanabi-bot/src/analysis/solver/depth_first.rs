//! The complete search: it finds most wins at once, and proves the losses.

use tiebreak_core::{Budget, Exhausted};

use super::bounds::Bounds;
use super::node::{Node, Step};
use super::pile::Pile;
use crate::analysis::outlook::Deed;
use crate::rules::RANKS;

// The costs only decide what is tried first.
const CLUE: u32 = 6;
const DISCARD: u32 = 8;
const LAST_PACE: u32 = 30;
const GIVE_UP: u32 = 10;
const MISPLAY: u32 = 1000;

/// The steps that lead to a winning final round, if any do.
pub(super) fn winning_line(
    bounds: &mut Bounds<'_>,
    root: &Node,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, Exhausted> {
    let mut line = Vec::new();
    Ok(extend(&mut line, bounds, root, budget)?.then_some(line))
}

/// Extends the line that led to `node` into a win, or leaves it as it was.
fn extend(
    line: &mut Vec<Step>,
    bounds: &mut Bounds<'_>,
    node: &Node,
    budget: &mut Budget<'_>,
) -> Result<bool, Exhausted> {
    if let Some(is_won) = node.result() {
        return Ok(is_won);
    }
    if bounds.rule_out(node, line.last().is_some_and(|step| step.is_play()), budget)? {
        return Ok(false);
    }
    let pile = bounds.pile;
    let mut steps = node.steps(pile);
    let pace = pile.pace(node.outlook.needed, node.left).max(1).cast_unsigned();
    steps.sort_by_key(|&step| cost(node, step, pace.into(), pile));
    for step in steps {
        line.push(step);
        if extend(line, bounds, &node.after(step, pile), budget)? {
            return Ok(true);
        }
        line.pop();
    }
    bounds.refute(node);
    Ok(false)
}

/// Low plays come first, then trash, then cards that return soon and are not wanted yet.
fn cost(node: &Node, step: Step, pace: u32, pile: &Pile) -> u32 {
    let discard = DISCARD + LAST_PACE / pace + if node.is_misplay(step) { MISPLAY } else { 0 };
    let deed = match step.deed {
        Deed::Play(card) => card.height().into(),
        Deed::DropTrash => discard,
        Deed::GiveUp(card) => {
            let is_held_twice = node.outlook.held().1.contains(card);
            let wait = if is_held_twice { 0 } else { pile.distance(card, node.left) };
            let urgency = RANKS - (node.outlook.needed & card.under()).len();
            discard + GIVE_UP + u32::from(wait + 3 * urgency)
        }
    };
    CLUE * u32::from(step.clues) + deed
}
