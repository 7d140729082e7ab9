//! Which cells can be reached from which, with no search.

use super::{
    Grid,
    direction::{Direction, Directions},
    graph::Hop,
};
use crate::{base::sort::sort_by, navmesh::Links};

/// The sets of cells that can be walked between, and the links from one to another.
#[derive(Clone, Debug)]
pub struct Islands {
    /// Per cell: its island.
    labels: Vec<u32>,
    /// Their ends are islands. In ascending order.
    hops: Vec<Hop>,
}

impl Islands {
    pub(super) fn new(steps: &[Directions], columns: usize, hops: &[Hop]) -> Islands {
        let labels = label_islands(steps, columns);
        let hops = hops.iter().map(|hop| Hop { from: labels[hop.from] as usize, to: labels[hop.to] as usize, ..*hop });
        let mut hops: Vec<Hop> = hops.filter(|hop| hop.from != hop.to).collect();
        sort_by(&mut hops, Ord::cmp);
        Islands { labels, hops }
    }
}

/// The islands that steps and links lead to from a cell.
#[derive(Clone, Debug, Default)]
pub struct GridReach {
    /// In ascending order.
    islands: Vec<usize>,
    /// Those whose links have yet to be followed.
    waiting: Vec<usize>,
}

impl GridReach {
    pub fn flood(&mut self, grid: &Grid, links: Links<'_>, start: usize) -> &GridReach {
        let Islands { labels, hops } = grid.islands();
        self.islands.clear();
        self.add(labels[start] as usize);
        while let Some(island) = self.waiting.pop() {
            let onward = hops[hops.partition_point(|hop| hop.from < island)..].iter();
            for hop in onward.take_while(|hop| hop.from == island).filter(|hop| links.is_open(hop.link)) {
                self.add(hop.to);
            }
        }
        self
    }

    fn add(&mut self, island: usize) {
        if let Err(index) = self.islands.binary_search(&island) {
            self.islands.insert(index, island);
            self.waiting.push(island);
        }
    }

    pub fn holds(&self, grid: &Grid, cell: usize) -> bool {
        self.islands.binary_search(&(grid.islands().labels[cell] as usize)).is_ok()
    }
}

/// Per cell: the first cell of its island. It is union-find in one pass, in which each cell points to an earlier one.
fn label_islands(steps: &[Directions], columns: usize) -> Vec<u32> {
    fn root(parents: &mut [u32], mut cell: u32) -> u32 {
        while parents[cell as usize] != cell {
            parents[cell as usize] = parents[parents[cell as usize] as usize];
            cell = parents[cell as usize];
        }
        cell
    }
    fn join(parents: &mut [u32], cell: usize, other: usize) {
        let [own, other] = [cell, other].map(|cell| root(parents, cell as u32));
        parents[own.max(other) as usize] = own.min(other);
    }
    let mut parents = vec![0; steps.len()];
    for (cell, own) in steps.iter().enumerate() {
        parents[cell] = if own.has(Direction::WEST) { parents[cell - 1] } else { cell as u32 };
        // Past an open diagonal, the cell to the north is joined to the one to the west already.
        if own.has(Direction::NORTH) && !own.has(Direction::NORTH.turned(-1)) {
            join(&mut parents, cell, cell - columns);
        }
        // Only between hexagons can a diagonal be the sole way.
        if own.has(Direction::NORTH_EAST) && !(own.has(Direction::NORTH) && steps[cell - columns].has(Direction::EAST))
        {
            join(&mut parents, cell, cell - columns + 1);
        }
    }
    for cell in 0..parents.len() {
        parents[cell] = parents[parents[cell] as usize];
    }
    parents
}
