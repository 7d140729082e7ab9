//! 8-way A* from the `pathfinding` crate, with the octile heuristic and whole-number costs.

use super::Router;
use crate::maps::{CELL, Cells, PLAIN};

const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// The lengths of steps. 577/408 is the square root of two to five places.
const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;
/// A route's time grows with the map, up to a tenth of a second. So it runs only a sample: this many queries
/// times cells, and never fewer queries than the least.
const QUERY_CELLS: i32 = 12_000_000;
const LEAST_QUERIES: i32 = 30;

pub struct GridAStar {
    cells: Cells,
    lowest_price: u32,
    cost: u32,
}

impl GridAStar {
    pub fn new(cells: &Cells) -> GridAStar {
        GridAStar { cells: cells.clone(), lowest_price: cells.open_prices().next().unwrap_or(PLAIN).into(), cost: 0 }
    }

    /// A step pays for half its length in each cell, so all costs are doubled. It never cuts a corner.
    fn steps(&self, (x, y): (i32, i32)) -> impl Iterator<Item = ((i32, i32), u32)> {
        let cells = &self.cells;
        let is_clear = move |&[i, j]: &[i32; 2]| {
            cells.is_open(x + i, y + j) && (i * j == 0 || (cells.is_open(x + i, y) && cells.is_open(x, y + j)))
        };
        STEPS.into_iter().filter(is_clear).map(move |[i, j]| {
            let prices = u32::from(cells.price(x, y)) + u32::from(cells.price(x + i, y + j));
            ((x + i, y + j), prices * if i * j == 0 { STRAIGHT } else { DIAGONAL })
        })
    }
}

impl Router for GridAStar {
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
        let [start, goal] = [start, goal].map(|[x, y]| ((x / CELL) as i32, (y / CELL) as i32));
        let estimate = |&(x, y): &(i32, i32)| {
            let (across, down) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            2 * self.lowest_price * (STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down))
        };
        let found = pathfinding::prelude::astar(&start, |&cell| self.steps(cell), estimate, |&cell| cell == goal);
        found.map(|(_, cost)| self.cost = cost).is_some()
    }

    fn last_cost(&self) -> f64 {
        f64::from(self.cost) * f64::from(CELL) / f64::from(2 * STRAIGHT * u32::from(PLAIN))
    }

    fn most_queries(&self) -> usize {
        (QUERY_CELLS / (self.cells.width * self.cells.height)).max(LEAST_QUERIES) as usize
    }
}
