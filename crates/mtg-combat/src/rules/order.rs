//! One sort for all short lists. Each use of the library's is compiled anew, and together they
//! would be a tenth of what the page downloads.

use std::cmp::Ordering;

use smallvec::SmallVec;

type Short<T> = SmallVec<[T; 16]>;

/// Sorts by a rising key, and keeps the order of equals.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let keys: Short<K> = items.iter().map(key).collect();
    let swaps = swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    swaps.iter().enumerate().for_each(|(place, &from)| items.swap(place, from));
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Short<usize> {
    let mut order: Short<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item from an earlier place has been swapped away by now.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn it_sorts_as_the_library_does(mut ours: Vec<u8>) {
        let mut expected = ours.clone();
        expected.sort_by_key(|number| number % 7);
        sort_by_key(&mut ours, |number| number % 7);
        assert_eq!(ours, expected);
    }
}
