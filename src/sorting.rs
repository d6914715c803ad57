//! Sorts for code that does not run on every tick.
//!
//! The standard library's add about 6 KB to the module for each type that they sort, and collecting
//! into a `BTreeMap` or a `BTreeSet` uses one. These take a tenth of that.

use std::collections::BinaryHeap;
use std::mem;

pub fn sort<T: Ord>(items: &mut Vec<T>) {
    *items = BinaryHeap::from(mem::take(items)).into_sorted_vec();
}

/// Items with equal keys keep their order.
pub fn sort_by_key<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u32) {
    let mut order: Vec<_> = items.iter().map(key).zip(0usize..).collect();
    sort(&mut order);
    let mut unplaced: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|(_, index)| unplaced[index].take()));
}

/// A map or a set of these entries, which are inserted one by one.
pub fn tree_of<T, Tree: Default + Extend<T>>(entries: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(entries);
    tree
}

#[cfg(test)]
mod tests {
    use super::sort_by_key;

    #[test]
    fn items_with_equal_keys_keep_their_order() {
        let mut items = vec![(2, 'b'), (1, 'z'), (2, 'a'), (1, 'y')];
        sort_by_key(&mut items, |item| item.0);
        assert_eq!(items, [(1, 'z'), (1, 'y'), (2, 'b'), (2, 'a')]);
    }
}
