//! A priority queue of numbered things.

use std::{cmp::Reverse, collections::BinaryHeap};

/// Of two things with the same cost, the one with the lower number comes first.
#[derive(Clone, Debug, Default)]
pub struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The cost is not negative, so its bits order as it does.
    #[inline]
    pub fn push(&mut self, cost: f32, number: usize) {
        self.0.push(Reverse(u64::from(cost.to_bits()) << 32 | number as u64));
    }

    /// Infinite if the queue is empty.
    #[inline]
    pub fn least(&self) -> f32 {
        self.0.peek().map_or(f32::INFINITY, |key| f32::from_bits((key.0 >> 32) as u32))
    }

    /// Takes the cheapest, if it costs less than `bound`.
    #[inline]
    pub fn pop_below(&mut self, bound: f32) -> Option<(f32, usize)> {
        let cost = Some(self.least()).filter(|&cost| cost < bound)?;
        self.0.pop().map(|key| (cost, key.0 as u32 as usize))
    }
}
