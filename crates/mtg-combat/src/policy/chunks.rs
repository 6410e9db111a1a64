//! The old AI: a large battle is dealt into battles of at most four a side, each solved alone.

use tiebreak_core::Budget;

use super::Enumeration;
use super::choose::Found;
use crate::rules::{AttackerId, Block, BlockerId, Model, Score};

const CHUNK: usize = 4;

/// Solves each chunk and joins the answers. It is complete only if there was a single chunk, and
/// only then does the score mean anything.
fn by_chunks<T>(
    model: &Model,
    attackers: &[AttackerId],
    mut solve: impl FnMut(&[AttackerId], &[BlockerId]) -> Found<T>,
) -> Found<T> {
    let lineup = Enumeration::safe().line_up(model, attackers.to_vec(), model.blockers().collect());
    let mut blockers = lineup.blockers;
    blockers.sort_unstable();
    let chunks = attackers.len().max(blockers.len()).div_ceil(CHUNK).max(1);
    let mut all = Found { best: Vec::new(), score: Score::default(), is_complete: chunks == 1 };
    for chunk in 0..chunks {
        let mut found = solve(&deal(attackers, chunk, chunks), &deal(&blockers, chunk, chunks));
        all.best.append(&mut found.best);
        all.score = found.score;
        all.is_complete &= found.is_complete;
    }
    all
}

fn deal<T: Copy>(items: &[T], chunk: usize, chunks: usize) -> Vec<T> {
    items.iter().copied().skip(chunk).step_by(chunks).collect()
}

pub(crate) fn best_block(
    model: &Model,
    attackers: &[AttackerId],
    budget: &mut Budget<'_>,
) -> Found<Block> {
    by_chunks(model, attackers, |attackers, blockers| {
        Enumeration::safe().best_block(model, attackers, blockers, budget)
    })
}

pub(crate) fn best_attack(model: &Model, budget: &mut Budget<'_>) -> Found<AttackerId> {
    let able: Vec<_> =
        model.attackers().filter(|&id| model.attacker_body(id).can_attack()).collect();
    by_chunks(model, &able, |attackers, blockers| {
        Enumeration::safe().best_attack(model, attackers, blockers, budget)
    })
}
