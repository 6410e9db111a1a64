//! A search for the wins that hang on saving every clue.
//!
//! A depth-first search learns too late that it has spent a token too many. This one goes through
//! the pile draw by draw and keeps only the thriftiest positions, so it proves nothing.

use std::cmp::Reverse;

use tiebreak_core::{Budget, Chance, Exhausted, Seeded};

use super::bounds::Bounds;
use super::node::{Node, Step};
use super::pile::Pile;
use crate::analysis::outlook::Outlook;
use crate::analysis::table::Table;
use crate::rules::{Kind, Kinds, MAX_PLAYERS};

/// A wider beam would take more than some tens of megabytes.
const MAX_WIDTH: u64 = 20_000;

// What a position's assets are worth, against each other.
const HALF_TOKEN: i32 = 5;
const REFUND: i32 = 13;
const CARD_IN_HAND: i32 = 6;
const PLAY_THIS_ROUND: i32 = 5;
const SEAT_TO_SKIP: i32 = -4;
const NOISE: u32 = 25;

/// How a position was reached from the layer before.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Step,
}

/// A winning line, if there is one among the `width` best positions of each [`phase`] after
/// each draw.
pub(super) fn winning_line(
    bounds: &mut Bounds<'_>,
    root: &Node,
    width: u64,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, Exhausted> {
    let pile = bounds.pile;
    let mut chance = Seeded::new(width);
    let mut layer = vec![*root];
    let mut trail: Vec<Vec<Link>> = Vec::new();
    while !layer.is_empty() {
        let mut candidates = Vec::new();
        for (parent, node) in (0..).zip(&layer) {
            match node.result() {
                Some(true) => return Ok(Some(line_to(parent, &trail))),
                Some(false) => continue,
                None => budget.spend(1)?,
            }
            for step in node.steps(pile) {
                let noise = chance.below("noise", NOISE).cast_signed();
                candidates
                    .push((promise(&node.after(step, pile), pile) + noise, Link { parent, step }));
            }
        }
        candidates.sort_by_key(|&(promise, _)| Reverse(promise));

        let (mut next, mut links, mut seen) = (Vec::new(), Vec::new(), Table::new());
        let mut rooms = [width.min(MAX_WIDTH); 2 * MAX_PLAYERS];
        for (_, link) in candidates {
            let node = layer[link.parent as usize].after(link.step, pile);
            let room = &mut rooms[phase(&node, pile)];
            if *room == 0 || seen.get(&node.key()) >= Some(node.misplays) {
                continue;
            }
            seen.insert(node.key(), node.misplays);
            if !bounds.rule_out(&node, link.step.is_play(), budget)? {
                next.push(node);
                links.push(link);
                *room -= 1;
            }
        }
        layer = next;
        trail.push(links);
    }
    Ok(None)
}

fn line_to(mut index: u32, trail: &[Vec<Link>]) -> Vec<Step> {
    let mut line = Vec::new();
    for links in trail.iter().rev() {
        let link = links[index as usize];
        line.push(link.step);
        index = link.parent;
    }
    line.reverse();
    line
}

/// A clue moves the turn on by one seat and costs one token, so it leaves the sum of the two
/// alone. Positions after the same draw differ in that sum only by the refunds that they wasted
/// at 8 tokens, and some endings can be reached only with the right amount of waste.
fn phase(node: &Node, pile: &Pile) -> usize {
    let outlook = &node.outlook;
    let credit = outlook.tokens.halves() + outlook.refund.halves() * refunds(node, pile);
    let halves = credit + 2 * outlook.to_move.0;
    usize::from(halves % (2 * outlook.players))
}

/// The pace and the unfinished suits, each of which can bring a token back.
fn refunds(Node { outlook, left, .. }: &Node, pile: &Pile) -> u8 {
    let fives = outlook.needed & outlook.bonus_cards();
    pile.pace(outlook.needed, *left).max(0).cast_unsigned() + fives.len()
}

/// Tokens now and to come, and a guess at how few clues the cards in hand will take.
fn promise(node: &Node, pile: &Pile) -> i32 {
    let outlook = &node.outlook;
    HALF_TOKEN * i32::from(outlook.tokens.halves())
        + REFUND * i32::from(refunds(node, pile))
        + CARD_IN_HAND * i32::from(outlook.held().0.len())
        + PLAY_THIS_ROUND * i32::from(plays_this_round(outlook))
        + SEAT_TO_SKIP * seats_to_skip(outlook)
}

fn plays_this_round(outlook: &Outlook) -> u8 {
    let mut needed = outlook.needed;
    for turns in 0..outlook.players {
        let plays = outlook.hand(outlook.to_move.after(turns, outlook.players)) & needed.bottoms();
        needed -= plays.lowest().map_or(Kinds::NONE, Kind::alone);
    }
    (outlook.needed - needed).len()
}

/// The seats between each held card and its held successor.
fn seats_to_skip(outlook: &Outlook) -> i32 {
    let (held, _) = outlook.held();
    let players = usize::from(outlook.players);
    // Twice around the table, so that the hands at any distance are a slice.
    let mut around = [Kinds::NONE; 2 * MAX_PLAYERS];
    around[..MAX_PLAYERS].copy_from_slice(&outlook.hands);
    around[players..][..MAX_PLAYERS].copy_from_slice(&outlook.hands);
    let mut waiting = held.successors() & held;
    let mut seats = 0;
    for distance in 1..players {
        for (hand, &later) in outlook.hands.iter().zip(&around[distance..]) {
            waiting -= hand.successors() & later;
        }
        seats += i32::from(waiting.len());
    }
    seats
}
