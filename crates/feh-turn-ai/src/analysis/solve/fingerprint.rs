//! Telling positions apart by 64 bits, in the manner of Zobrist hashing: a sum over the units.
//!
//! This is no `Hasher`, since what the search finds must be the same on every platform.

use crate::rules::{Board, PendingCanto, Spent, UnitId, UnitSet, UnitState};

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
fn mix_all<const N: usize>(start: u64, words: [u64; N]) -> u64 {
    words.iter().fold(start, |all, &word| mix(all, word))
}

#[inline]
fn of_unit(index: usize, state: &UnitState) -> u64 {
    let [place, modifiers, status] = state.words();
    mix(mix(place, status).wrapping_add(index as u64), modifiers)
}

/// The fingerprint of a position with so many turns left.
pub(super) fn fingerprint(board: &Board<'_>, turns_left: u8) -> Fingerprint {
    let state = &board.state;
    let Spent { action, extra_action, canto, first_combat } = state.spent;
    let sets = [state.waiting, action, extra_action, canto, first_combat].map(UnitSet::word);
    let (blocks, sturdy_blocks) = (state.blocks.words(), state.sturdy_blocks.words());
    let common = mix(state.canto.map_or(0, PendingCanto::word), turns_left.into());
    let common = mix_all(mix_all(mix_all(common, sets), blocks), sturdy_blocks);
    let units = (board.living() | state.waiting).iter();
    units.map(|unit| of_unit(unit.index(), board.at(unit))).fold(common, u64::wrapping_add)
}

/// The same for positions in which the same units have acted and everyone has the same HP,
/// wherever they stand.
pub(super) fn tally(board: &Board<'_>) -> Fingerprint {
    let of_unit = |unit: UnitId| mix(board.at(unit).hp as u64, unit.index() as u64);
    board
        .living()
        .iter()
        .map(of_unit)
        .fold(mix(board.state.spent.action.word(), 0), u64::wrapping_add)
}
