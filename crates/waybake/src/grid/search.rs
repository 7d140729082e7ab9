//! A* over flat arrays. Only the cells that the last search touched are cleared.

use super::{
    cells::{Grid, HAS_LINK},
    guide::Guide,
};
use crate::{NavMap, geometry::Vec2};
use std::{cmp::Reverse, collections::BinaryHeap};

/// In a cell's state: a way to it is known, that way is the best, and it ends with a link.
const SEEN: u32 = 1 << 31;
const CLOSED: u32 = 1 << 30;
const JUMPED: u32 = 1 << 29;
/// The rest of the state: the cell that the way came from or, after a link, the index of the jump.
const ORIGIN: u32 = JUMPED - 1;

/// Scratch space for grid searches, and the result of the last.
#[derive(Clone, Debug, Default)]
pub struct GridSearch {
    /// Per cell. It starts as zeros, which take no memory until they are written.
    states: Vec<u32>,
    /// Per cell that has been seen: the G of A*, in pixels.
    costs: Vec<f64>,
    pub(super) seen: Vec<u32>,
    /// Ordered by F and then by H, so that of equal ways the one nearest to the goal goes on.
    open: BinaryHeap<Reverse<u128>>,
    pub(super) guide: Guide,
    /// The islands that the start leads to.
    islands: Vec<u32>,
}

impl GridSearch {
    pub(super) fn clear(&mut self) {
        self.seen.drain(..).for_each(|cell| self.states[cell as usize] = 0);
        self.open.clear();
    }

    /// Searches until it finds a goal of the guide, or has seen all that costs at most `budget` pixels.
    pub(super) fn run(&mut self, map: &NavMap, grid: &Grid, start: usize, guide: Guide, budget: f64) -> Option<usize> {
        self.clear();
        if self.states.len() < grid.open.len() {
            (self.states, self.costs) = (vec![0; grid.open.len()], vec![0.0; grid.open.len()]);
        }
        self.guide = guide;
        self.offer(start, grid.frame.square(start), 0.0, start as u32);
        while let Some(Reverse(entry)) = self.open.pop() {
            let cell = entry as u32 as usize;
            if self.states[cell] & CLOSED != 0 {
                continue;
            }
            self.states[cell] |= CLOSED;
            let (square, paid, rate) = (grid.frame.square(cell), self.costs[cell], grid.cost(cell));
            if guide.is_goal(square) {
                return Some(cell);
            }
            grid.steps(cell, guide.has_diagonals, |next, step| {
                let cost = paid + guide.step_length(step) * 0.5 * (rate + grid.cost(next));
                if cost <= budget {
                    self.offer(next, square + Vec2::new(step[0].into(), step[1].into()), cost, cell as u32);
                }
            });
            if grid.open[cell] & HAS_LINK != 0 {
                self.take_links(map, grid, cell, budget);
            }
        }
        None
    }

    fn take_links(&mut self, map: &NavMap, grid: &Grid, cell: usize, budget: f64) {
        for (index, jump) in grid.jumps_from(cell) {
            let cost = self.costs[cell] + map.world.level.links[jump.link].cost;
            if cost <= budget && map.is_link_open(map.links()[jump.link].id()) {
                self.offer(jump.to, grid.frame.square(jump.to), cost, JUMPED | index as u32);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, cell: usize, square: Vec2, cost: f64, origin: u32) {
        match self.states[cell] {
            0 => self.seen.push(cell as u32),
            state if state & CLOSED != 0 || self.costs[cell] <= cost => return,
            _ => {}
        }
        (self.states[cell], self.costs[cell]) = (SEEN | origin, cost);
        // Neither number is negative, so their bits order as they do.
        let rest = self.guide.estimate(square);
        let key = u128::from((cost + rest).to_bits()) << 64 | u128::from((rest as f32).to_bits()) << 32;
        self.open.push(Reverse(key | cell as u128));
    }

    /// In pixels, for a cell that has been seen.
    pub(super) fn cost(&self, cell: usize) -> f64 {
        self.costs[cell]
    }

    pub(super) fn is_closed(&self, cell: usize) -> bool {
        self.states[cell] & CLOSED != 0
    }

    /// The cell before this one on the way to it, and the link between them if there is one. The start has none.
    pub(super) fn before(&self, grid: &Grid, cell: usize) -> Option<(usize, Option<usize>)> {
        let origin = (self.states[cell] & ORIGIN) as usize;
        match self.states[cell] & JUMPED {
            0 => (origin != cell).then_some((origin, None)),
            _ => Some((grid.jumps[origin].from, Some(grid.jumps[origin].link))),
        }
    }

    /// Lists the islands that steps and links lead to from a cell.
    pub(super) fn find_islands(&mut self, map: &NavMap, grid: &Grid, start: usize) {
        let (islands, mut known) = (grid.islands(), 0);
        self.islands.clear();
        self.islands.push(islands[start]);
        while known < self.islands.len() {
            known = self.islands.len();
            for jump in grid.jumps.iter().filter(|jump| map.is_link_open(map.links()[jump.link].id())) {
                let [here, there] = [jump.from, jump.to].map(|cell| self.islands.binary_search(&islands[cell]));
                if let (Ok(_), Err(index)) = (here, there) {
                    self.islands.insert(index, islands[jump.to]);
                }
            }
        }
    }

    /// Whether a cell is on one of the islands that were last listed.
    pub(super) fn leads_to(&self, grid: &Grid, cell: usize) -> bool {
        self.islands.binary_search(&grid.islands()[cell]).is_ok()
    }
}
