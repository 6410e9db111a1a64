//! Telling positions apart by 64 bits, in the manner of Zobrist hashing: a sum over the units.
//!
//! This is no `Hasher`, since what the search finds must be the same on every platform.

use crate::rules::{Board, PendingCanto, UnitId, UnitSet, UnitState};

/// Positions with equal fingerprints count as one. With 64 bits, ten million of them collide in
/// about one search of 400,000.
pub(super) type Fingerprint = u64;

#[inline]
fn mix(a: u64, b: u64) -> u64 {
    let fold = |a: u64, b: u64| {
        let wide = u128::from(a) * u128::from(b);
        wide as u64 ^ (wide >> 64) as u64
    };
    fold(fold(a ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15) ^ b, 0xd6e8_feb8_6659_fd93)
}

#[inline]
fn of_unit(index: usize, state: &UnitState) -> u64 {
    let [place, modifiers, status] = state.words();
    mix(mix(place, status).wrapping_add(index as u64), modifiers)
}

/// The fingerprints of one position.
#[derive(Clone, Copy)]
pub(super) struct Fingerprints {
    pub whole: Fingerprint,
    /// The same for all positions that lead to the same enemy phase, whoever has acted.
    pub ending: Fingerprint,
}

impl Fingerprints {
    pub fn of(board: &Board<'_>) -> Self {
        let (state, ready) = (&board.state, board.ready());
        let blocks = state.blocks.words().into_iter().chain(state.sturdy_blocks.words());
        let mut whole = blocks.fold(state.waiting.word(), mix);
        // What changes as the units that have not acted wait.
        let mut waiting = 0_u64;
        for unit in (board.living() | state.waiting).iter() {
            let mut state = *board.at(unit);
            let now = of_unit(unit.index(), &state);
            whole = whole.wrapping_add(now);
            if ready.contains(unit) && state.is_afflicted() {
                state.finish_action();
                waiting = waiting.wrapping_add(of_unit(unit.index(), &state)).wrapping_sub(now);
            }
        }
        let spent = state.spent;
        let used =
            [spent.action, spent.extra_action, spent.canto, spent.first_combat].map(UnitSet::word);
        let canto = state.canto.map_or(0, PendingCanto::word);
        Self {
            whole: used.into_iter().fold(mix(whole, canto), mix),
            ending: whole.wrapping_add(waiting),
        }
    }
}

/// The same for positions in which everyone has the same HP, wherever they stand.
pub(super) fn tally(board: &Board<'_>) -> Fingerprint {
    let of_unit = |unit: UnitId| mix(board.at(unit).hp as u64, unit.index() as u64);
    board.living().iter().map(of_unit).fold(0, u64::wrapping_add)
}
