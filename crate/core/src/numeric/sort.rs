//! A stable sort whose code all callers share. Each use of a slice's own `sort_by` adds about 2 KB to the engine's
//! download, so that is kept for the few places where sorting takes much of the time.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Gives the order that [`slice::sort_by`] does, ties included.
pub fn sort_by<Item>(items: &mut [Item], compare: impl Fn(&Item, &Item) -> Ordering) {
    let swaps = sorting_swaps(items.len(), &|left, right| compare(&items[left], &items[right]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// Gives the order that [`slice::sort_by_key`] does, ties included.
pub fn sort_by_key<Item, Key: Ord>(items: &mut [Item], key: impl Fn(&Item) -> Key) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

/// Makes a `BTreeMap` or a `BTreeSet` by insertion, where `collect` would bring a sort of its own.
pub fn collect_tree<Item, Tree: Default + Extend<Item>>(items: impl IntoIterator<Item = Item>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    for place in 0..count {
        // An item that began in an earlier place has been swapped away from it, perhaps several times.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn the_order_is_that_of_the_standard_stable_sort(keys in prop::collection::vec(0..20u8, 0..200)) {
            let mut items: Vec<(usize, u8)> = keys.into_iter().enumerate().collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.1);
            sort_by_key(&mut items, |item| item.1);
            prop_assert_eq!(items, expected);
        }
    }
}
