//! The open list of a best-first search.

use std::{cmp::Reverse, collections::BinaryHeap};

/// Gives back the item with the least key first, and of equals the one that came first.
#[derive(Debug)]
pub struct Frontier<T> {
    heap: BinaryHeap<Reverse<(u64, usize)>>,
    items: Vec<T>,
}

impl<T> Default for Frontier<T> {
    fn default() -> Frontier<T> {
        Frontier { heap: BinaryHeap::new(), items: Vec::new() }
    }
}

impl<T: Copy> Frontier<T> {
    /// The key is not negative, so its bits order as it does.
    pub fn push(&mut self, key: f64, item: T) {
        self.heap.push(Reverse((key.to_bits(), self.items.len())));
        self.items.push(item);
    }

    pub fn pop(&mut self) -> Option<(f64, T)> {
        self.heap.pop().map(|Reverse((key, index))| (f64::from_bits(key), self.items[index]))
    }
}
