//! Watching and stopping a batch of games.

/// Sets the pace of a batch, which is played in parts. This is how a caller brings in a progress
/// bar, a clock or a stop button. The size of the parts never changes a result.
///
/// Pass `&mut ()` to play the whole batch at once, or a closure:
///
/// ```
/// use tiebreak_core::Progress;
///
/// let mut a_hundred_at_a_time = |played| if played < 300 { 100 } else { 0 };
/// assert_eq!(a_hundred_at_a_time.next_part(200), 100);
/// ```
pub trait Progress {
    /// Hears how many games have been played, and says how many more to play before it is asked
    /// again. 0 ends the batch, whose answer then covers the games played.
    fn next_part(&mut self, played: u64) -> u64;
}

impl Progress for () {
    fn next_part(&mut self, _: u64) -> u64 {
        u64::MAX
    }
}

impl<F: FnMut(u64) -> u64> Progress for F {
    fn next_part(&mut self, played: u64) -> u64 {
        self(played)
    }
}
