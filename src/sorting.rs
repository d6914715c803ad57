//! Sorts and lookups for code that does not run on every tick.
//!
//! The standard library's add about 6 KB to the module for each type that they sort, and so does
//! each type of `BTreeMap`. These take a tenth of that.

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

/// Finds names by their place in a list.
pub struct NameIndex<'a>(Vec<(&'a str, usize)>);

impl<'a> NameIndex<'a> {
    /// An element with no name keeps its place, and is never found.
    pub fn new(names: impl Iterator<Item = Option<&'a str>>) -> Self {
        let mut places =
            names.enumerate().filter_map(|(place, name)| Some((name?, place))).collect();
        sort(&mut places);
        Self(places)
    }

    pub fn has_repeats(&self) -> bool {
        self.0.windows(2).any(|pair| pair[0].0 == pair[1].0)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let index = self.0.binary_search_by(|entry| entry.0.cmp(name)).ok()?;
        Some(self.0[index].1)
    }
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
