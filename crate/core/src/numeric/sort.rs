//! One sort for every type. Each use of the standard library's own adds some 7 KB to the page's download.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// The indices below `count`, in the stable order that `compare` gives.
pub fn ordering(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|&left, &right| compare(left, right));
    indices
}

/// A stable sort.
pub fn sort_by<Item>(items: &mut [Item], compare: impl Fn(&Item, &Item) -> Ordering) {
    let mut sources = ordering(items.len(), &|left, right| compare(&items[left], &items[right]));
    for first in 0..items.len() {
        let mut place = first;
        while sources[place] != first && sources[place] != place {
            items.swap(place, sources[place]);
            place = core::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
}

/// A stable sort.
pub fn sort_by_key<Item, Key: Ord>(items: &mut [Item], key: impl Fn(&Item) -> Key) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

#[cfg(test)]
mod tests {
    use crate::numeric::Rng;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = Rng::from_word(3);
        for length in 0..60 {
            let mut items: Vec<(usize, usize)> = (0..length).map(|index| (rng.below(8), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
