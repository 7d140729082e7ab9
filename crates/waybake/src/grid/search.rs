//! A* over flat arrays. Only the cells that the last search touched are cleared.

use super::{
    cells::{Grid, HAS_LINK},
    heuristic::Heuristic,
};
use crate::{base::LinkId, geometry::Vec2, navmesh::Links};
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
    seen: Vec<u32>,
    /// Ordered by F and then by H, so that of equal ways the one nearest to the goal goes on.
    open: BinaryHeap<Reverse<u128>>,
    heuristic: Heuristic,
}

impl GridSearch {
    pub fn clear(&mut self) {
        self.seen.drain(..).for_each(|cell| self.states[cell as usize] = 0);
        self.open.clear();
    }

    /// Searches until it finds a goal of the heuristic, or has seen all that costs at most `budget` pixels.
    pub fn run(
        &mut self,
        grid: &Grid,
        links: Links<'_>,
        start: usize,
        heuristic: Heuristic,
        budget: f64,
    ) -> Option<usize> {
        self.clear();
        if self.states.len() < grid.open.len() {
            self.states = vec![0; grid.open.len()];
            self.costs = vec![0.0; grid.open.len()];
        }
        self.heuristic = heuristic;
        self.offer(start, grid.frame.square(start), 0.0, start as u32);
        while let Some(Reverse(entry)) = self.open.pop() {
            let cell = entry as u32 as usize;
            if self.states[cell] & CLOSED != 0 {
                continue;
            }
            self.states[cell] |= CLOSED;
            let square = grid.frame.square(cell);
            let paid = self.costs[cell];
            let rate = grid.cost(cell);
            if heuristic.is_goal(square) {
                return Some(cell);
            }
            grid.steps(cell, heuristic.has_diagonals, |next, step| {
                let cost = paid + heuristic.step_length(step) * 0.5 * (rate + grid.cost(next));
                if cost <= budget {
                    self.offer(next, square + Vec2::new(step[0].into(), step[1].into()), cost, cell as u32);
                }
            });
            if grid.open[cell] & HAS_LINK != 0 {
                self.take_links(grid, links, cell, budget);
            }
        }
        None
    }

    fn take_links(&mut self, grid: &Grid, links: Links<'_>, cell: usize, budget: f64) {
        for (index, jump) in grid.jumps_from(cell) {
            let cost = self.costs[cell] + links.cost(jump.link);
            if cost <= budget && links.is_open(jump.link) {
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
        self.states[cell] = SEEN | origin;
        self.costs[cell] = cost;
        // Neither number is negative, so their bits order as they do.
        let rest = self.heuristic.estimate(square);
        let key = u128::from((cost + rest).to_bits()) << 64 | u128::from((rest as f32).to_bits()) << 32;
        self.open.push(Reverse(key | cell as u128));
    }

    /// In pixels, for a cell that has been seen.
    pub fn cost(&self, cell: usize) -> f64 {
        self.costs[cell]
    }

    pub fn is_closed(&self, cell: usize) -> bool {
        self.states[cell] & CLOSED != 0
    }

    /// The cell before this one on the way to it, and the link between them if there is one. The start has none.
    pub fn before(&self, grid: &Grid, cell: usize) -> Option<(usize, Option<LinkId>)> {
        let origin = (self.states[cell] & ORIGIN) as usize;
        match self.states[cell] & JUMPED {
            0 => (origin != cell).then_some((origin, None)),
            _ => Some((grid.jumps[origin].from, Some(grid.jumps[origin].link))),
        }
    }

    /// The cells that the last search has found a way to.
    pub fn seen(&self) -> impl Iterator<Item = usize> {
        self.seen.iter().map(|&cell| cell as usize)
    }

    /// That of the last search.
    pub fn heuristic(&self) -> &Heuristic {
        &self.heuristic
    }
}

/// The islands that steps and links lead to from a cell.
#[derive(Clone, Debug, Default)]
pub struct GridReach {
    /// In ascending order.
    islands: Vec<u32>,
}

impl GridReach {
    pub fn flood(&mut self, grid: &Grid, links: Links<'_>, start: usize) -> &GridReach {
        let islands = grid.islands();
        self.islands.clear();
        self.islands.push(islands[start]);
        let mut known = 0;
        while known < self.islands.len() {
            known = self.islands.len();
            for jump in grid.open_jumps(links) {
                let [here, there] = [jump.from, jump.to].map(|cell| self.islands.binary_search(&islands[cell]));
                if let (Ok(_), Err(index)) = (here, there) {
                    self.islands.insert(index, islands[jump.to]);
                }
            }
        }
        self
    }

    pub fn holds(&self, grid: &Grid, cell: usize) -> bool {
        self.islands.binary_search(&grid.islands()[cell]).is_ok()
    }
}
