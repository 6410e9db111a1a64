//! One sort for all of the search's short lists, since each use of the library's is compiled anew.

use smallvec::SmallVec;

/// Sorts by a rising key, and keeps the order of equals.
pub(super) fn sort_by_key<T: Copy>(items: &mut [T], key: impl Fn(&T) -> i64) {
    let mut keys: SmallVec<[(i64, u32); 32]> = items.iter().map(key).zip(0..).collect();
    keys.sort_unstable();
    let unsorted = SmallVec::<[T; 16]>::from_slice(items);
    items.iter_mut().zip(keys).for_each(|(item, (_, index))| *item = unsorted[index as usize]);
}
