//! One profile's grid, in the form that the search reads.
//!
//! It starts wholly open, and things are only ever taken away, each with all that depends on it. So whatever a blob
//! says, no step leaves the grid, ends on a blocked cell or cuts a corner.

use super::GridFrame;
use crate::{
    base::{LinkId, sort::sort_by},
    format::{GridLayer, Marks},
    geometry::{Point, Vec2},
    navmesh::{Links, OffMeshLink},
};
use std::sync::{Arc, OnceLock};

/// In a cell's byte, beside its [`Marks`]: a link is entered here.
pub const HAS_LINK: u8 = 32;

#[derive(Clone, Debug)]
pub struct Grid {
    pub frame: GridFrame,
    /// Per cell: the [`Marks`] that are open.
    pub open: Vec<u8>,
    /// Per cell. Empty if all cost the same.
    costs: Arc<[f32]>,
    pub least_cost: f64,
    /// How far centres and steps keep from walls, in pixels.
    clearance: f64,
    /// In ascending order.
    pub jumps: Vec<Jump>,
    /// Per cell: a number that is the same for the cells that can be walked between. It is worked out only once a
    /// search has failed, since a search near a door that has just closed is far quicker than this.
    islands: OnceLock<Vec<u32>>,
}

/// One direction of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Jump {
    pub from: usize,
    pub to: usize,
    pub link: LinkId,
}

impl Grid {
    /// `terrain_costs` are the profile's costs, by terrain.
    pub fn new(frame: GridFrame, layer: &GridLayer, terrain_costs: &[f32]) -> Grid {
        let used = layer.runs().filter(|run| run.cut.0 & Marks::CENTRE == 0).map(|run| terrain_costs[run.terrain]);
        let (least, most) = used.fold((f32::MAX, 0.0_f32), |(least, most), cost| (least.min(cost), most.max(cost)));
        let costs = layer.runs().filter(|_| least < most);
        let costs =
            costs.flat_map(|run| std::iter::repeat_n(*terrain_costs.get(run.terrain).unwrap_or(&most), run.count));
        let mut grid = Grid {
            frame,
            open: vec![Marks::ALL; frame.cells()],
            costs: costs.collect(),
            least_cost: least.into(),
            clearance: layer.clearance,
            jumps: Vec::new(),
            islands: OnceLock::new(),
        };
        let (columns, cells) = (frame.columns(), frame.cells());
        (columns - 1..cells).step_by(columns).for_each(|cell| grid.cut(cell, Marks(Marks::EAST)));
        (cells - columns..cells).for_each(|cell| grid.cut(cell, Marks(Marks::SOUTH)));
        let mut first = 0;
        for run in layer.runs() {
            if run.cut.0 != 0 {
                (first..first + run.count).for_each(|cell| grid.cut(cell, run.cut));
            }
            first += run.count;
        }
        grid
    }

    /// Makes rings that fill even-odd a wall.
    pub fn block<'a>(&mut self, rings: impl Iterator<Item = &'a [Point]> + Clone) {
        let frame = self.frame;
        frame.fill(rings.clone(), |cells| cells.for_each(|cell| self.cut(cell, Marks(Marks::CENTRE))));
        frame.trace(rings, self.clearance, |cell, marks| self.cut(cell, marks));
    }

    /// Adds the links, once all walls are in place. `cell_for` says from which cell an end is used.
    pub fn attach_links(&mut self, links: &[OffMeshLink], cell_for: impl Fn(&Grid, Vec2) -> Option<usize>) {
        for (link, data) in (0..).map(LinkId).zip(links) {
            if let [Some(from), Some(to)] = data.ends.map(|end| cell_for(self, end.to_pixels())) {
                self.jumps.push(Jump { from, to, link });
                self.jumps.extend((!data.is_one_way).then_some(Jump { from: to, to: from, link }));
            }
        }
        sort_by(&mut self.jumps, Ord::cmp);
        self.jumps.iter().for_each(|jump| self.open[jump.from] |= HAS_LINK);
    }

    /// The jumps that may be taken.
    pub fn open_jumps(&self, links: Links<'_>) -> impl Iterator<Item = &Jump> {
        self.jumps.iter().filter(move |jump| links.is_open(jump.link))
    }

    /// Before the first column comes the last of the row above, which has no step to the east to lose.
    fn cut(&mut self, cell: usize, Marks(marks): Marks) {
        let columns = self.frame.columns();
        let mut clear = |back: usize, marks: u8| {
            if let Some(open) = self.open.get_mut(cell.wrapping_sub(back)) {
                *open &= !marks;
            }
        };
        clear(0, marks);
        if marks & Marks::CENTRE != 0 {
            clear(0, Marks::ALL);
            clear(1, Marks::EAST | Marks::DIAGONALS);
            clear(columns, Marks::SOUTH | Marks::DIAGONALS);
            clear(columns + 1, Marks::DIAGONALS);
        }
        for (side, other_square) in [(Marks::EAST, columns), (Marks::SOUTH, 1)] {
            if marks & side != 0 {
                clear(0, Marks::DIAGONALS);
                clear(other_square, Marks::DIAGONALS);
            }
        }
    }

    pub fn is_walkable(&self, cell: usize) -> bool {
        self.open[cell] & Marks::CENTRE != 0
    }

    #[inline]
    pub fn cost(&self, cell: usize) -> f64 {
        self.costs.get(cell).map_or(self.least_cost, |&cost| cost.into())
    }

    /// Visits the cells one step away, each with the step in columns and rows.
    #[inline(always)]
    pub fn steps(&self, cell: usize, has_diagonals: bool, mut visit: impl FnMut(usize, [i8; 2])) {
        let columns = self.frame.columns();
        let open = |back: usize| self.open.get(cell.wrapping_sub(back)).copied().unwrap_or(0);
        let here = open(0);
        let west = open(1);
        let north = open(columns);
        let mut step = |is_open: u8, [x, y]: [i8; 2]| {
            if is_open != 0 {
                visit(cell.wrapping_add_signed(isize::from(y) * columns as isize + isize::from(x)), [x, y]);
            }
        };
        step(here & Marks::EAST, [1, 0]);
        step(here & Marks::SOUTH, [0, 1]);
        step(west & Marks::EAST, [-1, 0]);
        step(north & Marks::SOUTH, [0, -1]);
        if has_diagonals {
            step(here & Marks::FALLING, [1, 1]);
            step(west & Marks::RISING, [-1, 1]);
            step(open(columns + 1) & Marks::FALLING, [-1, -1]);
            step(north & Marks::RISING, [1, -1]);
        }
    }

    /// Each with its index.
    pub fn jumps_from(&self, cell: usize) -> impl Iterator<Item = (usize, &Jump)> {
        let first = self.jumps.partition_point(|jump| jump.from < cell);
        (first..).zip(&self.jumps[first..]).take_while(move |(_, jump)| jump.from == cell)
    }

    /// The walkable cell that holds a pixel or, with `snap`, else the nearest one.
    pub fn cell_for(&self, at: Vec2, snap: bool) -> Option<usize> {
        let own = self.frame.cell_at(at).filter(|&cell| self.is_walkable(cell));
        if own.is_some() || !snap {
            return own;
        }
        let whole =
            self.frame.centre(0).distance(at) + self.frame.scaled(self.frame.counts.map(f64::from).into()).length();
        let mut reach = self.frame.diagonal();
        while reach < 4.0 * whole {
            if let Some(cell) = self.nearest(at, reach, |_| true) {
                return Some(cell);
            }
            reach *= 2.0;
        }
        None
    }

    /// The nearest walkable cell within `reach` pixels whose centre `accept` allows.
    pub fn nearest(&self, at: Vec2, reach: f64, accept: impl Fn(Vec2) -> bool) -> Option<usize> {
        let distance = |cell: usize| self.frame.centre(cell).distance(at);
        let near = self.frame.cells_near(at, reach).filter(|&cell| self.is_walkable(cell) && distance(cell) <= reach);
        near.filter(|&cell| accept(self.frame.centre(cell))).min_by_key(|&cell| distance(cell).to_bits())
    }

    /// Whether [`Grid::islands`] would take no time.
    pub fn knows_islands(&self) -> bool {
        self.islands.get().is_some()
    }

    /// A diagonal is open only where the sides round it are, so the islands are the same for four steps and for eight.
    pub fn islands(&self) -> &[u32] {
        self.islands.get_or_init(|| {
            let mut islands = vec![0; self.open.len()];
            let mut stack = Vec::new();
            for seed in (0..self.open.len()).filter(|&cell| self.is_walkable(cell)) {
                stack.push(seed);
                while let Some(cell) = stack.pop() {
                    if islands[cell] == 0 {
                        islands[cell] = seed as u32 + 1;
                        self.steps(cell, false, |next, _| stack.extend((islands[next] == 0).then_some(next)));
                    }
                }
            }
            islands
        })
    }
}
