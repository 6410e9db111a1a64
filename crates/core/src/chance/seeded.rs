//! The seeded generator. Its output is frozen: saved seeds must keep their games.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::Chance;

/// A generator that gives the same numbers on every platform and in every release.
///
/// It is PCG32 with this crate's own range reduction and shuffle. It is not for secrets.
///
/// ```
/// use tiebreak_core::{Chance, Seeded};
///
/// let mut dice = Seeded::for_game(2026, 7);
/// let saved = dice.state();
/// let roll = dice.below("die", 6);
/// assert_eq!(Seeded::from(saved).below("die", 6), roll);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeded {
    generator: Pcg32,
    state: SeededState,
}

/// All that is needed to resume a [`Seeded`] generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SeededState {
    /// The seed of the batch.
    pub seed: u64,
    /// The game's index in the batch.
    pub game: u64,
    /// How many 32-bit words have been drawn.
    pub words: u64,
}

impl Seeded {
    /// The stream of game 0 under this seed.
    pub fn new(seed: u64) -> Self {
        Self::for_game(seed, 0)
    }

    /// The stream of one game of a batch. It depends on the seed and the index alone, so games
    /// can be played in any order, on any thread or machine.
    pub fn for_game(seed: u64, game: u64) -> Self {
        // PCG streams that share a state are correlated, so both halves depend on both inputs.
        let start = split_mix(split_mix(seed) ^ game);
        let stream = split_mix(start ^ seed);
        Self { generator: Pcg32::new(start, stream), state: SeededState { seed, game, words: 0 } }
    }

    /// Where the generator stands. `Seeded::from` resumes from there.
    pub fn state(&self) -> SeededState {
        self.state
    }

    /// The next 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.state.words = self.state.words.wrapping_add(1);
        self.generator.next_u32()
    }

    /// The next 64 random bits: two words, the low one first.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// Shuffles fairly, by Fisher and Yates from the back. Items past the first `u32::MAX` stay.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let len = u32::try_from(items.len()).unwrap_or(u32::MAX);
        for last in (1..len).rev() {
            items.swap(last as usize, self.below("shuffle", last + 1) as usize);
        }
    }
}

impl From<SeededState> for Seeded {
    fn from(state: SeededState) -> Self {
        let mut generator = Self::for_game(state.seed, state.game).generator;
        generator.advance(state.words);
        Self { generator, state }
    }
}

impl Chance for Seeded {
    /// Lemire's method: the high half of a product, drawn again in the few biased cases.
    #[inline]
    fn below(&mut self, _: &'static str, n: u32) -> u32 {
        loop {
            let product = u64::from(self.next_u32()) * u64::from(n);
            let low = product as u32;
            if low >= n || low >= n.wrapping_neg() % n {
                return (product >> 32) as u32;
            }
        }
    }
}

/// One output of `SplitMix64` from the given state.
fn split_mix(state: u64) -> u64 {
    let mut z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
