//! The cheapest ways between the gates of a block, by steps that stay inside it.

use super::{
    Grid,
    blocks::{Block, Blocks, GATES, SPAN},
    direction::{Direction, Directions},
};
use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};
use std::sync::{Arc, OnceLock};

const CELLS: usize = (SPAN * SPAN) as usize;
/// The gates that are worked on at once.
const LANES: usize = 16;
/// Directions of three bits that fit in a word.
const PER_WORD: usize = 10;

#[derive(Debug)]
pub struct Table {
    /// From each gate to each, in pixels. Infinite where there is no way.
    costs: Vec<[f32; GATES]>,
    /// Per ten cells and gate: the last step of the way from that gate to each of them.
    last_steps: Vec<[u32; GATES]>,
}

/// The least costs to some gates, and the gate that each comes from.
pub struct Crossings {
    pub costs: [f32; GATES],
    pub entries: [u32; GATES],
}

/// One cell of a block while its table is filled.
#[derive(Clone, Copy, Default)]
struct Steps {
    open: Directions,
    /// Per direction.
    costs: [f32; 8],
}

/// Per cell of a block, for the ways from a few gates: their costs, and their last steps.
struct Field {
    costs: Vec<[f32; LANES]>,
    last_steps: Vec<[u32; LANES]>,
    /// Whether a cost has fallen since the cell last passed them on.
    is_fresh: [bool; CELLS],
}

impl Table {
    pub fn new(grid: &Grid, block: Block, directions: Directions) -> Table {
        let window = block.window();
        let steps = steps_inside(grid, block, directions);
        let mut table = Table {
            costs: vec![[f32::INFINITY; GATES]; GATES],
            last_steps: vec![[0; GATES]; CELLS.div_ceil(PER_WORD)],
        };
        for first in (0..GATES).step_by(LANES) {
            let mut field = Field {
                costs: vec![[f32::INFINITY; LANES]; CELLS],
                last_steps: vec![[0; LANES]; CELLS],
                is_fresh: [false; CELLS],
            };
            for lane in 0..LANES {
                let cell = window.index(block.gate_square(first + lane));
                field.costs[cell][lane] = 0.0;
                field.is_fresh[cell] = true;
            }
            dispatch!(Level::new(), simd => settle(simd, &mut field, &steps, first / LANES));
            table.take(&field, block, first);
        }
        table
    }

    /// Keeps the ways from the gates that begin with `first`.
    fn take(&mut self, field: &Field, block: Block, first: usize) {
        for exit in 0..GATES {
            let costs = &field.costs[block.window().index(block.gate_square(exit))];
            for (row, &cost) in self.costs[first..].iter_mut().zip(costs) {
                row[exit] = cost;
            }
        }
        for (cell, last_steps) in field.last_steps.iter().enumerate() {
            for (word, step) in self.last_steps[cell / PER_WORD][first..].iter_mut().zip(last_steps) {
                *word |= step << (3 * (cell % PER_WORD));
            }
        }
    }

    /// The least cost to each gate, from gates that are entered at some costs.
    #[inline]
    pub fn cross(&self, entries: &[(u32, f32)]) -> Crossings {
        let mut crossings = Crossings { costs: [f32::INFINITY; GATES], entries: [0; GATES] };
        dispatch!(Level::new(), simd => min_plus(simd, &mut crossings, &self.costs, entries));
        crossings
    }

    /// The last step of the way from a gate to a cell, which is counted within the block.
    #[inline]
    pub fn last_step(&self, gate: usize, cell: usize) -> Direction {
        Direction::from_index(self.last_steps[cell / PER_WORD][gate] >> (3 * (cell % PER_WORD)))
    }
}

fn steps_inside(grid: &Grid, block: Block, directions: Directions) -> Vec<Steps> {
    let window = block.window();
    let mut all = vec![Steps::default(); CELLS];
    window.grown(0, grid.frame.whole()).for_each(|square| {
        let (cell, steps) = (grid.frame.cell_of(square), &mut all[window.index(square)]);
        for direction in (grid.steps(cell) & directions).iter() {
            steps.open |= direction.alone().when(window.holds(direction.advance(square, 1)));
            steps.costs[direction.index()] = grid.step_cost(cell, direction) as f32;
        }
    });
    all
}

/// Bellman–Ford by sweeps, each from the next corner, until no cost falls. `side` is where the ways start.
#[cfg_attr(feature = "full", inline(always))]
fn settle<S: Simd>(simd: S, field: &mut Field, steps: &[Steps], side: usize) {
    let mut corner = side;
    while field.is_fresh.contains(&true) {
        for place in 0..CELLS as i32 {
            let [x, y] = [place % SPAN, place / SPAN];
            let [column, row] =
                [[x, y], [SPAN - 1 - y, x], [SPAN - 1 - x, SPAN - 1 - y], [y, SPAN - 1 - x]][corner % 4];
            let cell = (row * SPAN + column) as usize;
            if !std::mem::take(&mut field.is_fresh[cell]) {
                continue;
            }
            let paid = f32x16::load_array_ref(simd, &field.costs[cell]);
            for direction in steps[cell].open.iter() {
                let [column, row] = direction.advance([column, row], 1);
                let next = (row * SPAN + column) as usize;
                let offered = paid + steps[cell].costs[direction.index()];
                let known = f32x16::load_array_ref(simd, &field.costs[next]);
                let is_better = offered.simd_lt(known);
                let last_steps = u32x16::load_array_ref(simd, &field.last_steps[next]);
                let step = u32x16::splat(simd, direction.index() as u32);
                is_better.select(offered, known).store_array(&mut field.costs[next]);
                is_better.select(step, last_steps).store_array(&mut field.last_steps[next]);
                field.is_fresh[next] |= is_better.any_true();
            }
        }
        corner += 1;
    }
}

#[cfg_attr(feature = "full", inline(always))]
fn min_plus<S: Simd>(simd: S, crossings: &mut Crossings, table: &[[f32; GATES]], entries: &[(u32, f32)]) {
    for first in (0..GATES).step_by(LANES) {
        let mut least = f32x16::splat(simd, f32::INFINITY);
        let mut best_entries = u32x16::splat(simd, 0);
        for &(gate, paid) in entries {
            let offered = f32x16::from_slice(simd, &table[gate as usize][first..][..LANES]) + paid;
            let is_better = offered.simd_lt(least);
            least = is_better.select(offered, least);
            best_entries = is_better.select(u32x16::splat(simd, gate), best_entries);
        }
        least.store_slice(&mut crossings.costs[first..][..LANES]);
        best_entries.store_slice(&mut crossings.entries[first..][..LANES]);
    }
}

/// The tables that have been filled so far. A copy shares them.
#[derive(Clone, Debug)]
pub struct TableCache(
    /// Per block: for four steps and for eight.
    Vec<[OnceLock<Arc<Table>>; 2]>,
);

impl TableCache {
    pub fn new(blocks: Blocks) -> TableCache {
        TableCache(vec![Default::default(); blocks.len()])
    }

    #[inline]
    pub fn get(&self, block: usize, directions: Directions, fill: impl FnOnce() -> Table) -> &Table {
        self.0[block][usize::from(directions == Directions::ALL)].get_or_init(|| Arc::new(fill()))
    }

    pub fn forget(&mut self, block: usize) {
        self.0[block] = Default::default();
    }
}
