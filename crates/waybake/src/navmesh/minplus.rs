//! Tables of costs, and the min-plus products that fill and read them.
//!
//! A stored [`Entry`] is a float of 16 bits, so it errs by 0.05% at most, whether the way is short or long and its ground
//! cheap or dear. Sums are `f32`. While a table is being filled, the lowest mantissa bits of each sum are a tag, the *via*,
//! which says how the way is made up. Positive floats order as their bits do, so one `min` keeps both cost and way.

use fearless_simd::{Level, dispatch, f32x8, prelude::*, u16x8, u32x8};

/// Lanes in a vector. A table ends with this many spare entries, so that a whole vector can be read anywhere in it.
pub const LANES: usize = 8;
/// The cost of no way, about 10¹⁸. Sums of these stay finite, so tagging one never makes a NaN.
pub const FAR: f32 = cost_of(NO_WAY);
/// The least cost between two different nodes, in lattice units. A tag on zero would make a slow subnormal.
pub const LEAST_COST: f32 = 1.0;

/// A cost in lattice units, with 6 bits of exponent and 10 of mantissa. Every value is a cost above zero.
pub type Entry = u16;
pub const NO_WAY: Entry = Entry::MAX;
/// The mantissa bits of an `f32` that an entry lacks.
const DROPPED_BITS: u32 = 13;
/// The bits of the cost that the entry 0 stands for.
const LEAST_BITS: u32 = 0.0625_f32.to_bits();

#[inline(always)]
pub const fn cost_of(entry: Entry) -> f32 {
    f32::from_bits(((entry as u32) << DROPPED_BITS) + LEAST_BITS)
}

/// The entry that is nearest to a cost.
#[inline(always)]
pub fn entry_of(cost: f32) -> Entry {
    let rounded = (cost.to_bits() as i32 - (LEAST_BITS as i32 - (1 << (DROPPED_BITS - 1)))) >> DROPPED_BITS;
    rounded.clamp(0, NO_WAY.into()) as Entry
}

/// How the way behind an entry is made up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    /// It stays in this child of a cluster. In a leaf, it is a straight line.
    Child(usize),
    /// It passes through this node.
    Node(usize),
}

/// The tag bits of one table.
#[derive(Clone, Copy, Debug)]
pub struct Tags(u32);

impl Tags {
    /// For a table whose ways pass through nodes numbered below `nodes`.
    #[inline]
    pub fn for_nodes(nodes: usize) -> Tags {
        Tags((nodes as u32 + 2).next_power_of_two() - 1)
    }

    #[inline]
    pub fn in_child(self, cost: f32, child: usize) -> f32 {
        f32::from_bits(cost.to_bits() & !self.0 | child as u32)
    }

    /// 0 and 1 name a child, and the nodes follow.
    #[inline(always)]
    pub fn raw(self, cost: f32) -> usize {
        (cost.to_bits() & self.0) as usize
    }

    #[inline]
    pub fn via(self, cost: f32) -> Via {
        match self.raw(cost) {
            child @ 0..2 => Via::Child(child),
            node => Via::Node(node - 2),
        }
    }

    /// Tags costs with a node. It rounds up, so a way costs more than either of its halves and unpacking ends.
    #[inline(always)]
    fn through<S: Simd>(self, costs: f32x8<S>, node: u32) -> f32x8<S> {
        let bits: u32x8<S> = costs.to_bits();
        f32x8::from_bits((bits | self.0) + (node + 3))
    }
}

/// Whether a cost is that of a way. Tags move `FAR` a little.
#[inline(always)]
pub fn is_way(cost: f32) -> bool {
    cost < FAR / 2.0
}

#[inline(always)]
pub fn padded(length: usize) -> usize {
    length.next_multiple_of(LANES)
}

/// A row of a table, and the cost of getting to its node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub node: u32,
    pub cost: f32,
}

/// The rows to add to each other. The iterator is run once for every few vectors.
pub trait Rows: Iterator<Item = Row> + Clone {}
impl<T: Iterator<Item = Row> + Clone> Rows for T {}

/// Lowers each of `costs`, a whole number of vectors, to the least of a row's cost plus that row's entry.
#[inline]
pub fn min_plus(costs: &mut [f32], table: &[Entry], stride: usize, rows: impl Rows) {
    dispatch!(Level::new(), simd => product(simd, costs, table, stride, rows, None));
}

/// The same, tagging each cost that it lowers with the row's node.
pub fn min_plus_tagged(costs: &mut [f32], table: &[Entry], stride: usize, rows: impl Rows, tags: Tags) {
    dispatch!(Level::new(), simd => product(simd, costs, table, stride, rows, Some(tags)));
}

#[inline(always)]
fn product<S: Simd>(simd: S, costs: &mut [f32], table: &[Entry], stride: usize, rows: impl Rows, tags: Option<Tags>) {
    // Up to four vectors stay in registers while the rows go by.
    let most = if cfg!(feature = "full") { 4 } else { 2 };
    for (index, block) in costs.chunks_mut(most * LANES).enumerate() {
        let (table, rows) = (&table[index * most * LANES..], rows.clone());
        match (block.len() / LANES).clamp(1, most) {
            1 => block_product::<S, 1>(simd, block, table, stride, rows, tags),
            2 => block_product::<S, 2>(simd, block, table, stride, rows, tags),
            3 => block_product::<S, 3>(simd, block, table, stride, rows, tags),
            _ => block_product::<S, 4>(simd, block, table, stride, rows, tags),
        }
    }
}

#[inline(always)]
fn block_product<S: Simd, const VECTORS: usize>(
    simd: S,
    costs: &mut [f32],
    table: &[Entry],
    stride: usize,
    rows: impl Rows,
    tags: Option<Tags>,
) {
    let mut least = [f32x8::splat(simd, FAR); VECTORS];
    for (index, least) in least.iter_mut().enumerate() {
        *least = f32x8::from_slice(simd, &costs[index * LANES..][..LANES]);
    }
    for row in rows {
        let entries = &table[row.node as usize * stride..][..VECTORS * LANES];
        for (index, least) in least.iter_mut().enumerate() {
            let sum = costs_of(simd, &entries[index * LANES..][..LANES]) + row.cost;
            *least = least.min(if let Some(tags) = tags { tags.through(sum, row.node) } else { sum });
        }
    }
    for (index, least) in least.iter().enumerate() {
        least.store_slice(&mut costs[index * LANES..][..LANES]);
    }
}

#[inline(always)]
fn costs_of<S: Simd>(simd: S, entries: &[Entry]) -> f32x8<S> {
    let (low, high) = u16x8::from_slice(simd, entries).widen();
    f32x8::from_bits((low.combine(high) << DROPPED_BITS) + LEAST_BITS)
}

/// The least sum of a cost from each list.
#[inline]
pub fn least_sum(a: &[f32], b: &[f32]) -> f32 {
    // Costs are positive, so their bits order as they do, and a minimum of integers vectorises.
    let sums = a.iter().zip(b).map(|(a, b)| (a + b).to_bits() as i32);
    f32::from_bits(sums.fold(FAR.to_bits() as i32, i32::min) as u32)
}

/// Lists the places at which an offer is below the cost, and below `limit` together with the rest. The lists are of one
/// length, a whole number of vectors.
#[inline]
pub fn places_below(offers: &[f32], costs: &[f32], rests: &[f32], limit: f32, places: &mut Vec<u16>) {
    places.clear();
    dispatch!(Level::new(), simd => places_below_with(simd, [offers, costs, rests], limit, places));
}

#[inline(always)]
fn places_below_with<S: Simd>(simd: S, [offers, costs, rests]: [&[f32]; 3], limit: f32, places: &mut Vec<u16>) {
    for first in (0..offers.len()).step_by(LANES) {
        let offers = f32x8::from_slice(simd, &offers[first..][..LANES]);
        let is_better = offers.simd_lt(f32x8::from_slice(simd, &costs[first..][..LANES]));
        let is_of_use = (offers + f32x8::from_slice(simd, &rests[first..][..LANES])).simd_lt(limit);
        let mut lanes = (is_better & is_of_use).to_bitmask();
        while lanes != 0 {
            places.push(first as u16 + lanes.trailing_zeros() as u16);
            lanes &= lanes - 1;
        }
    }
}

/// Floyd–Warshall: lets the ways of every row pass through the `pivots`, which must be in ascending order.
/// The stride is a whole number of vectors.
pub fn close(table: &mut [f32], stride: usize, pivots: &[usize], tags: Tags) {
    dispatch!(Level::new(), simd => close_with(simd, table, stride, pivots, tags));
}

#[inline(always)]
fn close_with<S: Simd>(simd: S, table: &mut [f32], stride: usize, pivots: &[usize], tags: Tags) {
    let mut onward = vec![0.0; stride];
    for &pivot in pivots {
        onward.copy_from_slice(&table[pivot * stride..][..stride]);
        for row in table.chunks_exact_mut(stride) {
            let to_pivot = row[pivot];
            if !is_way(to_pivot) {
                continue;
            }
            for (entries, onward) in row.chunks_exact_mut(LANES).zip(onward.chunks_exact(LANES)) {
                let through = tags.through(f32x8::from_slice(simd, onward) + to_pivot, pivot as u32);
                f32x8::from_slice(simd, entries).min(through).store_slice(entries);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_matches_plain_loops_at_every_width() {
        for width in 1..80 {
            let table: Vec<f32> = (0..3 * width + LANES).map(|index| (1 + index * 37 % 101) as f32).collect();
            let entries: Vec<Entry> = table.iter().copied().map(entry_of).collect();
            let rows = [Row { node: 0, cost: 9.0 }, Row { node: 2, cost: 4.0 }];
            let mut costs = vec![60.0; padded(width)];
            min_plus(&mut costs, &entries, width, rows.into_iter());
            for column in 0..width {
                assert_eq!(costs[column], 60_f32.min(table[column] + 9.0).min(table[2 * width + column] + 4.0));
            }
        }
    }

    #[test]
    fn an_entry_keeps_any_cost_to_a_twentieth_of_a_percent() {
        for cost in std::iter::successors(Some(0.1_f32), |cost| Some(cost * 1.0137)).take_while(|&cost| cost < 1e17) {
            assert!((cost_of(entry_of(cost)) / cost - 1.0).abs() < 0.0005, "{cost}");
        }
        assert_eq!([0.0, FAR, 3.0 * FAR].map(entry_of), [0, NO_WAY, NO_WAY]);
    }

    #[test]
    fn closing_records_the_node_that_a_way_passes_through() {
        let (tags, mut table) = (Tags::for_nodes(3), vec![FAR; 3 * LANES]);
        for (from, to, cost) in [(0, 0, 0.0), (1, 1, 0.0), (2, 2, 0.0), (0, 1, 4.0), (1, 2, 8.0)] {
            table[from * LANES + to] = cost;
            table[to * LANES + from] = cost;
        }
        close(&mut table, LANES, &[0, 1, 2], tags);
        assert_eq!(tags.via(table[1]), Via::Child(0));
        assert_eq!(tags.via(table[2]), Via::Node(1));
        assert!((table[2] - 12.0).abs() < 1e-4);
    }
}
