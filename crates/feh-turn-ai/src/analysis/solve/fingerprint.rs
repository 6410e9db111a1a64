//! Telling positions apart by a hash.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::rules::Board;

/// Positions with equal fingerprints count as one. With 64 bits, ten million of them collide in
/// about one search of 400,000.
pub(super) type Fingerprint = u64;

pub(super) fn fingerprint(board: &Board<'_>) -> Fingerprint {
    let mut hasher = FxHasher::default();
    board.hash(&mut hasher);
    hasher.finish()
}

/// The same for all positions that lead to the same enemy phase, whoever has acted.
pub(super) fn fingerprint_at_end(board: &Board<'_>) -> Fingerprint {
    let mut board = *board;
    board.wait_all();
    fingerprint(&board)
}
