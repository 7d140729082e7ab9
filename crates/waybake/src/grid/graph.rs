//! One profile's grid as a graph: the steps from each cell, its links, and what speeds the searches up.
//!
//! Steps are worked out from the cells. So whatever a blob says, no step leaves the grid, ends on a blocked cell or cuts
//! a corner.

use super::{
    Cells, GridFrame, GridSteps,
    blocks::{Block, Blocks},
    direction::{Direction, Directions},
    reach::Islands,
    stops::{Stop, Stops, forced_turns},
    table::{Table, TableCache},
    window::Window,
};
use crate::{
    base::{LinkId, sort::sort_by},
    format::Marks,
    geometry::{Bounds, FloorRow, Vec2},
    navmesh::{Links, OffMeshLink},
};
use std::sync::OnceLock;

/// In a cell's flags: a link is entered here, and a walkable cell beside it has another cost.
const HAS_LINK: u8 = 1;
const ON_COST_BORDER: u8 = 2;
/// Tables beat jump points once one cell in this many is on a border between costs.
const CELLS_PER_BORDER_CELL: usize = 32;
/// A larger grid gets no tables, which take about 90 bytes a cell.
const MOST_TABLED_CELLS: usize = 1 << 21;

#[derive(Clone, Debug)]
pub struct Grid {
    pub frame: GridFrame,
    floors: FloorRow,
    cells: Cells,
    /// Per cell: the steps that lead out of it, and its flags.
    steps: Vec<Directions>,
    flags: Vec<u8>,
    /// How many cells are on a border between costs.
    border_cells: usize,
    /// Per row: the cost of its cheapest walkable cell.
    least_row_costs: Vec<f32>,
    pub(super) least_cost: f64,
    /// Per direction: a step's length in pixels. It has only 24 bits, so that sums are exact and equal ways tie.
    pub(super) lengths: [f64; 8],
    /// Per link: the cells from which its ends are used.
    link_ends: Vec<[Option<usize>; 2]>,
    /// The ways between floors on ramps, from every cell that they cover.
    crossings: Vec<Hop>,
    /// In ascending order.
    hops: Vec<Hop>,
    pub(super) stops: Stops,
    pub(super) blocks: Blocks,
    /// Per block: whether a link is entered in it.
    pub(super) has_link: Vec<bool>,
    tables: TableCache,
    /// They are worked out only once a search has failed, since a search near a door that has just closed is far quicker.
    islands: OnceLock<Islands>,
}

/// One direction of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hop {
    pub from: usize,
    pub to: usize,
    pub link: LinkId,
}

/// A cell that a step leads to.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub cell: usize,
    /// In pixels.
    pub cost: f64,
    /// The cells on either side of a step across a corner.
    pub beside: Option<[usize; 2]>,
}

impl Grid {
    /// Takes the cells of a whole grid.
    pub fn new(cells: Cells, floors: FloorRow) -> Grid {
        let frame = cells.frame();
        let lengths = frame.step_lengths().map(|length| f64::from(length as f32));
        let blocks = Blocks::new(frame.whole());
        let mut grid = Grid {
            frame,
            floors,
            cells,
            steps: vec![Directions::NONE; frame.cells()],
            flags: vec![0; frame.cells()],
            border_cells: 0,
            least_row_costs: vec![f32::MAX; frame.whole().rows().len()],
            least_cost: 0.0,
            lengths: std::array::from_fn(|direction| lengths[direction % 4]),
            link_ends: Vec::new(),
            crossings: Vec::new(),
            hops: Vec::new(),
            stops: Stops::new(frame.whole()),
            blocks,
            has_link: vec![false; blocks.len()],
            tables: TableCache::new(blocks),
            islands: OnceLock::new(),
        };
        grid.derive(frame.whole());
        grid
    }

    /// Replaces a window of cells. It takes time by the size of the window, and links must be attached again near it.
    pub fn set_cells(&mut self, cells: &Cells) {
        self.cells.paste(cells, cells.window());
        self.derive(cells.window());
    }

    /// Works out again all that depends on some cells.
    fn derive(&mut self, changed: Window) {
        let near = changed.grown(1, self.frame.whole());
        near.for_each(|square| self.derive_straight_steps(square));
        if self.frame.tiling.is_hexagonal() {
            near.for_each(|square| self.derive_rising_steps(square));
        } else {
            near.for_each(|square| self.derive_diagonal_steps(square));
        }
        if cfg!(feature = "full") {
            self.derive_for_fast_searches(changed, near);
        }
        self.derive_least_cost(changed);
        self.islands = OnceLock::new();
    }

    fn derive_for_fast_searches(&mut self, changed: Window, near: Window) {
        if self.cells.only_cost().is_none() {
            near.for_each(|square| self.derive_cost_border(square));
        }
        self.derive_stops(changed.grown(2, self.frame.whole()));
        self.blocks.meeting(near).for_each(|block| self.tables.forget(self.blocks.index(Block(block))));
    }

    #[inline]
    fn derive_straight_steps(&mut self, [column, row]: [i32; 2]) {
        let Window { end, .. } = self.frame.whole();
        let (cell, columns) = (self.frame.cell_of([column, row]), self.frame.columns());
        let keeps = |cell: usize, mark: u8| self.cells.keeps(cell, Marks::CENTRE | mark);
        let east = column + 1 < end[0] && keeps(cell, Marks::EAST) && keeps(cell + 1, 0);
        let south = row + 1 < end[1] && keeps(cell, Marks::SOUTH) && keeps(cell + columns, 0);
        let west = column > 0 && keeps(cell, 0) && keeps(cell - 1, Marks::EAST);
        let north = row > 0 && keeps(cell, 0) && keeps(cell - columns, Marks::SOUTH);
        self.steps[cell] = Direction::EAST.alone().when(east)
            | Direction::SOUTH.alone().when(south)
            | Direction::WEST.alone().when(west)
            | Direction::NORTH.alone().when(north);
    }

    /// A diagonal needs the four straight steps round it.
    #[inline]
    fn derive_diagonal_steps(&mut self, square: [i32; 2]) {
        let (cell, columns) = (self.frame.cell_of(square), self.frame.columns());
        // Each starts from a side. Its mark is with the top left cell of its square, this far back.
        let squares = [
            (Direction::EAST, 0, Marks::FALLING),
            (Direction::SOUTH, 1, Marks::RISING),
            (Direction::WEST, columns + 1, Marks::FALLING),
            (Direction::NORTH, columns, Marks::RISING),
        ];
        let mut steps = self.steps[cell];
        for (side, back, mark) in squares {
            let goes = |first, second| steps.has(first) && self.steps[self.next(cell, first)].has(second);
            let is_open =
                goes(side, side.turned(2)) && goes(side.turned(2), side) && self.cells.keeps(cell - back, mark);
            steps |= side.turned(1).alone().when(is_open);
        }
        self.steps[cell] = steps;
    }

    /// Between hexagons the rising diagonal crosses a side, like any other step.
    fn derive_rising_steps(&mut self, square: [i32; 2]) {
        let cell = self.frame.cell_of(square);
        for (direction, marked) in [(Direction::SOUTH_WEST, Direction::WEST), (Direction::NORTH_EAST, Direction::NORTH)]
        {
            let is_open = self.frame.whole().holds(direction.advance(square, 1))
                && self.is_walkable(cell)
                && self.is_walkable(self.next(cell, direction))
                && self.cells.keeps(self.next(cell, marked), Marks::RISING);
            self.steps[cell] |= direction.alone().when(is_open);
        }
    }

    fn derive_cost_border(&mut self, square: [i32; 2]) {
        let cell = self.frame.cell_of(square);
        let differs = |direction: Direction| {
            let other = self.next(cell, direction);
            self.frame.whole().holds(direction.advance(square, 1))
                && self.cells.cost(other) != self.cells.cost(cell)
                && self.is_walkable(other)
        };
        let is_on_border = self.is_walkable(cell) && Directions::ALL.iter().any(differs);
        self.border_cells -= usize::from(self.flags[cell] & ON_COST_BORDER != 0);
        self.border_cells += usize::from(is_on_border);
        self.flags[cell] = self.flags[cell] & !ON_COST_BORDER | if is_on_border { ON_COST_BORDER } else { 0 };
    }

    fn derive_stops(&mut self, window: Window) {
        for direction in Directions::STRAIGHT.iter() {
            window.for_each(|square| {
                let cell = self.frame.cell_of(square);
                // No run comes into any other cell, so its stop is never read.
                if self.steps[cell].has(direction.opposite()) {
                    let stop = if !self.is_regular(cell) || !self.turns(cell, direction).is_empty() {
                        Stop::JumpPoint
                    } else if self.steps[cell].has(direction) {
                        Stop::None
                    } else {
                        Stop::DeadEnd
                    };
                    self.stops.set(square, direction, stop);
                }
            });
        }
    }

    fn derive_least_cost(&mut self, changed: Window) {
        for row in changed.rows() {
            let first = self.frame.cell_of([0, row]);
            let mut costs = (first..first + self.frame.columns())
                .filter(|&cell| self.cells.is_walkable(cell))
                .map(|cell| self.cells.cost(cell));
            let least = if self.cells.only_cost().is_some() { costs.next() } else { costs.reduce(f32::min) };
            self.least_row_costs[row as usize] = least.unwrap_or(f32::MAX);
        }
        self.least_cost = self.least_row_costs.iter().copied().fold(f32::MAX, f32::min).into();
    }

    /// Once the walls are in place, finds the cells of the links that are new or have an end in `bounds`. `cell_for`
    /// says from which cell an end is used. `crossings` are all the hops on ramps.
    pub fn attach_links(
        &mut self,
        links: &[OffMeshLink],
        crossings: Vec<Hop>,
        bounds: Bounds,
        cell_for: impl Fn(&Grid, Vec2) -> Option<usize>,
    ) {
        let known = self.link_ends.len();
        self.link_ends.resize(links.len(), [None; 2]);
        let mut has_changed = known != links.len() || crossings != self.crossings;
        self.crossings = crossings;
        for (index, link) in links.iter().enumerate() {
            for (side, end) in link.ends.into_iter().enumerate() {
                if index >= known || bounds.meets(Bounds { min: end, max: end }) {
                    let cell = cell_for(self, end.to_pixels());
                    has_changed |= std::mem::replace(&mut self.link_ends[index][side], cell) != cell;
                }
            }
        }
        if has_changed {
            self.flag_link_entries(0);
            self.list_hops(links);
            self.flag_link_entries(HAS_LINK);
            self.islands = OnceLock::new();
        }
    }

    fn list_hops(&mut self, links: &[OffMeshLink]) {
        self.hops.clone_from(&self.crossings);
        for ((link, data), ends) in (0..).map(LinkId).zip(links).zip(&self.link_ends) {
            if let [Some(from), Some(to)] = *ends {
                self.hops.push(Hop { from, to, link });
                if !data.is_one_way {
                    self.hops.push(Hop { from: to, to: from, link });
                }
            }
        }
        sort_by(&mut self.hops, Ord::cmp);
        self.hops.dedup();
    }

    fn flag_link_entries(&mut self, flag: u8) {
        for index in 0..self.hops.len() {
            let cell = self.hops[index].from;
            self.flags[cell] = self.flags[cell] & !HAS_LINK | flag;
            if !cfg!(feature = "full") {
                continue;
            }
            let [column, row] = self.frame.square(cell);
            self.derive_stops(Window { start: [column, row], end: [column + 1, row + 1] });
            let blocks = self.blocks;
            blocks.holding([column, row]).for_each(|block| self.has_link[blocks.index(Block(block))] = flag != 0);
        }
    }

    /// The hops that may be taken.
    pub(super) fn open_hops(&self, links: Links<'_>) -> impl Iterator<Item = &Hop> {
        self.hops.iter().filter(move |hop| links.is_open(hop.link))
    }

    /// For a cell on a ramp: the same cell on the ramp's other floor.
    pub fn twins(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.hops_from(cell).iter().filter(|hop| self.crossings.contains(hop)).map(|hop| hop.to)
    }

    /// Open or not.
    #[inline]
    pub fn hops_from(&self, cell: usize) -> &[Hop] {
        if self.flags[cell] & HAS_LINK == 0 {
            return &[];
        }
        let rest = &self.hops[self.hops.partition_point(|hop| hop.from < cell)..];
        &rest[..rest.iter().take_while(|hop| hop.from == cell).count()]
    }

    #[inline]
    pub fn is_walkable(&self, cell: usize) -> bool {
        self.cells.is_walkable(cell)
    }

    /// Whether a cell has no link, and costs the same as all round it.
    #[inline]
    pub(super) fn is_regular(&self, cell: usize) -> bool {
        self.flags[cell] == 0
    }

    /// Where a cheapest way may turn at a regular cell that it has come into by a straight step.
    #[inline]
    pub(super) fn turns(&self, cell: usize, direction: Direction) -> Directions {
        forced_turns(direction, self.steps[self.next(cell, direction.opposite())], self.steps[cell])
    }

    #[inline]
    pub(super) fn steps(&self, cell: usize) -> Directions {
        self.steps[cell]
    }

    /// The cell that a step leads to.
    #[inline]
    pub(super) fn next(&self, cell: usize, direction: Direction) -> usize {
        let [x, y] = direction.offset();
        cell.wrapping_add_signed(y as isize * self.frame.columns() as isize + x as isize)
    }

    pub fn neighbours(&self, cell: usize, steps: GridSteps) -> impl Iterator<Item = Neighbour> {
        (self.steps[cell] & steps.directions()).iter().map(move |direction| Neighbour {
            cell: self.next(cell, direction),
            cost: self.step_cost(cell, direction),
            beside: (steps == GridSteps::Eight && !Directions::STRAIGHT.has(direction))
                .then(|| [-1, 1].map(|eighths| self.next(cell, direction.turned(eighths)))),
        })
    }

    /// From a centre to the next in each direction, in pixels.
    pub fn offsets(&self, steps: GridSteps) -> impl Iterator<Item = Vec2> {
        steps.directions().iter().map(|direction| self.frame.tiling.offset(direction.offset().map(f64::from).into()))
    }

    /// Whether one step leads from a cell to another.
    pub fn is_step(&self, from: usize, to: usize) -> bool {
        self.steps[from].iter().any(|direction| self.next(from, direction) == to)
    }

    /// What a pixel of the way between two neighbours costs: half of it is in each.
    #[inline]
    pub(super) fn rate(&self, from: usize, to: usize) -> f64 {
        0.5 * (f64::from(self.cells.cost(from)) + f64::from(self.cells.cost(to)))
    }

    #[inline]
    pub(super) fn step_cost(&self, cell: usize, direction: Direction) -> f64 {
        self.lengths[direction.index()] * self.rate(cell, self.next(cell, direction))
    }

    /// Whether routes are found faster by tables than by jump points, which also do not serve hexagons.
    pub(super) fn wants_tables(&self) -> bool {
        let is_rough = self.border_cells * CELLS_PER_BORDER_CELL > self.steps.len();
        cfg!(feature = "full")
            && (is_rough || self.frame.tiling.is_hexagonal())
            && self.steps.len() <= MOST_TABLED_CELLS
    }

    /// It is filled when it is first asked for.
    #[inline]
    pub(super) fn table(&self, block: Block, directions: Directions) -> &Table {
        self.tables.get(self.blocks.index(block), directions, || Table::new(self, block, directions))
    }

    /// Works out the islands, and the tables that routes with some steps would otherwise fill as they need them.
    pub fn prepare(&self, tabled: Option<Directions>) {
        if let Some(directions) = tabled.filter(|_| self.wants_tables()) {
            self.blocks.meeting(self.frame.whole()).for_each(|block| _ = self.table(Block(block), directions));
        }
        self.islands();
    }

    /// The walkable cell that holds a pixel or, with `snap`, else the nearest one.
    pub fn cell_for(&self, at: Vec2, snap: bool) -> Option<usize> {
        let own = self.frame.cell_at(at).filter(|&cell| self.is_walkable(cell));
        if own.is_some() || !snap { own } else { self.nearest_anywhere(at, &|_| true) }
    }

    /// The nearest walkable cell on the same floor that `accept` allows.
    pub fn nearest_anywhere(&self, at: Vec2, accept: &dyn Fn(usize) -> bool) -> Option<usize> {
        let floor = self.floors.floor_at(at);
        let accept = &|cell: usize| accept(cell) && self.floors.floor_at(self.frame.centre(cell)) == floor;
        let [columns, rows] = self.frame.counts.map(f64::from);
        let whole = self.frame.centre(0).distance(at) + (columns + rows) * self.frame.diagonal();
        let mut reach = self.frame.diagonal();
        while reach < 2.0 * whole {
            if let Some(cell) = self.nearest(at, reach, accept) {
                return Some(cell);
            }
            reach *= 2.0;
        }
        None
    }

    /// The same within `reach` pixels.
    pub fn nearest(&self, at: Vec2, reach: f64, accept: &dyn Fn(usize) -> bool) -> Option<usize> {
        let distance = |cell: usize| self.frame.centre(cell).distance(at);
        let near = self.frame.cells_near(at, reach).filter(|&cell| self.is_walkable(cell) && distance(cell) <= reach);
        near.filter(|&cell| accept(cell)).min_by_key(|&cell| distance(cell).to_bits())
    }

    /// Whether [`Grid::islands`] would take no time.
    pub fn knows_islands(&self) -> bool {
        self.islands.get().is_some()
    }

    /// A diagonal is open only where the sides round it are, so the islands are the same for four steps and for eight.
    pub fn islands(&self) -> &Islands {
        self.islands.get_or_init(|| Islands::new(&self.steps, self.frame.columns(), &self.hops))
    }
}
