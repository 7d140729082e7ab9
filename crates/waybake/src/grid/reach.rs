//! Which cells can be reached from which, with no search.

use super::{
    Grid,
    direction::{Direction, Directions},
};
use crate::navmesh::Links;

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
            for hop in grid.open_hops(links) {
                let [here, there] = [hop.from, hop.to].map(|cell| self.islands.binary_search(&islands[cell]));
                if let (Ok(_), Err(index)) = (here, there) {
                    self.islands.insert(index, islands[hop.to]);
                }
            }
        }
        self
    }

    pub fn holds(&self, grid: &Grid, cell: usize) -> bool {
        self.islands.binary_search(&grid.islands()[cell]).is_ok()
    }
}

/// Per cell: the first cell of its island. It is union-find in one pass, in which each cell points to an earlier one.
pub(super) fn label_islands(steps: &[Directions], columns: usize) -> Vec<u32> {
    fn root(parents: &mut [u32], mut cell: u32) -> u32 {
        while parents[cell as usize] != cell {
            parents[cell as usize] = parents[parents[cell as usize] as usize];
            cell = parents[cell as usize];
        }
        cell
    }
    let mut parents = vec![0; steps.len()];
    for (cell, steps) in steps.iter().enumerate() {
        parents[cell] = if steps.has(Direction::WEST) { parents[cell - 1] } else { cell as u32 };
        // Past an open diagonal, the cell to the north is joined to the one to the west already.
        if steps.has(Direction::NORTH) && !steps.has(Direction::NORTH.turned(-1)) {
            let own = root(&mut parents, cell as u32);
            let north = root(&mut parents, (cell - columns) as u32);
            parents[own.max(north) as usize] = own.min(north);
        }
    }
    for cell in 0..parents.len() {
        parents[cell] = parents[parents[cell] as usize];
    }
    parents
}
