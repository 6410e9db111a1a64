//! Playing a range of games, on all threads of the current pool when `rayon` is on.

use std::ops::Range;

use tiebreak_core::Progress;

/// Plays every game into a tally and merges the tallies, earlier games on the left.
///
/// The result is the same for any number of threads if `merge` is associative: tally integers,
/// not floats.
pub fn tally<T: Send>(
    games: Range<u64>,
    empty: impl Fn() -> T + Send + Sync,
    play: impl Fn(&mut T, u64) + Send + Sync,
    merge: impl Fn(&mut T, T) + Send + Sync,
) -> T {
    let add_game = |mut tally: T, game: u64| {
        play(&mut tally, game);
        tally
    };
    let join = |mut earlier: T, later: T| {
        merge(&mut earlier, later);
        earlier
    };
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::{IntoParallelIterator, ParallelIterator};
        games.into_par_iter().fold(&empty, add_game).reduce(&empty, join)
    }
    #[cfg(not(feature = "rayon"))]
    join(empty(), games.fold(empty(), add_game))
}

/// As [`tally`], where a game can fail.
///
/// # Errors
///
/// Gives the error of the earliest game that fails, whatever the number of threads.
pub fn try_tally<T: Send, E: Send>(
    games: Range<u64>,
    empty: impl Fn() -> T + Send + Sync,
    play: impl Fn(&mut T, u64) -> Result<(), E> + Send + Sync,
    merge: impl Fn(&mut T, T) + Send + Sync,
) -> Result<T, E> {
    tally(
        games,
        || Ok(empty()),
        |so_far, game| {
            if let Ok(tally) = so_far
                && let Err(error) = play(tally, game)
            {
                *so_far = Err(error);
            }
        },
        |earlier, later| match (earlier.as_mut(), later) {
            (Ok(tally), Ok(later)) => merge(tally, later),
            (Ok(_), Err(error)) => *earlier = Err(error),
            (Err(_), _) => {}
        },
    )
}

/// A range of games in the parts that `progress` asks for, until it ends or `progress` stops it.
pub fn parts(
    games: Range<u64>,
    progress: &mut (impl Progress + ?Sized),
) -> impl Iterator<Item = Range<u64>> {
    let mut next = games.start;
    let parts = std::iter::from_fn(move || {
        let size = progress.next_part(next - games.start);
        let part = next..games.end.min(next.saturating_add(size));
        next = part.end;
        (!part.is_empty()).then_some(part)
    });
    parts.fuse()
}
