//! The records of the sections `GRID` and `TILE`: runs of cells that are alike.

use super::{LevelData, List};
use crate::base::{
    ranges::{GRID_SIDES, MAX_COORDINATE, MAX_RADIUS, MOST_GRID_CELLS},
    require,
};
use crate::geometry::Vec2;
use bincode::{Decode, Encode};

/// Of the angle between a grid's axes.
const LEAST_SINE: f64 = 0.01;

/// A set of a cell's centre and of the steps in the square between it and the centres to its east and south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u8);

impl Marks {
    pub const CENTRE: u8 = 1;
    pub const EAST: u8 = 2;
    pub const SOUTH: u8 = 4;
    /// The diagonal from this cell to the one south-east of it.
    pub const FALLING: u8 = 8;
    /// The diagonal between the cells to the south and to the east.
    pub const RISING: u8 = 16;
    pub const DIAGONALS: u8 = Marks::FALLING | Marks::RISING;
    pub const ALL: u8 = 31;
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct GridData {
    pub frame: GridFrameData,
    /// Per profile.
    pub layers: List<GridLayer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct GridFrameData {
    /// Half of each axis before the centre of the first cell, in pixels.
    pub origin: [f64; 2],
    /// From a cell to the one in the next column and to the one in the next row, in pixels.
    pub axes: [[f64; 2]; 2],
    pub stagger: Option<Stagger>,
    /// The steps along the axes from the map's first tile to the first cell.
    pub first: [i32; 2],
    /// Columns and rows.
    pub counts: [u32; 2],
}

/// Tiles in rows or columns, of which every other one is shifted by half a tile.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Stagger {
    /// Whether it is the columns that are shifted.
    pub is_along_x: bool,
    pub shifts_even: bool,
    /// For hexagons: how far a tip is from the centre, in rows. Without it the tiles are diamonds.
    pub tip: Option<f64>,
}

/// A grid of upright rectangles from the map's origin, which is all that `GRID` can hold.
#[derive(Encode, Decode)]
pub(super) struct UprightGridData {
    origin: [f64; 2],
    cell: [f64; 2],
    counts: [u32; 2],
    layers: List<GridLayer>,
}

impl UprightGridData {
    pub fn of(grid: &GridData) -> Option<UprightGridData> {
        let GridFrameData { origin, axes: [[width, _], [_, height]], counts, .. } = grid.frame;
        let upright = UprightGridData { origin, cell: [width, height], counts, layers: grid.layers.clone() };
        (upright.frame() == grid.frame).then_some(upright)
    }

    fn frame(&self) -> GridFrameData {
        let UprightGridData { origin, cell, counts, .. } = *self;
        let first = [0, 1].map(|axis| (origin[axis] / cell[axis] + 0.5).floor() as i32);
        GridFrameData { origin, axes: [[cell[0], 0.0], [0.0, cell[1]]], stagger: None, first, counts }
    }

    pub fn into_grid(self) -> GridData {
        GridData { frame: self.frame(), layers: self.layers }
    }
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct GridLayer {
    /// How far centres and steps keep from walls, in pixels.
    pub clearance: f64,
    /// Pairs of LEB128 numbers: a count of cells, and their `terrain << 5 | marks`. The marks are what walls take away.
    runs: List<u8>,
}

/// Cells in a row that are alike.
pub(crate) struct Run {
    pub count: usize,
    pub cut: Marks,
    /// An index into a profile's costs.
    pub terrain: usize,
}

impl GridLayer {
    /// Takes, for each cell, what walls take away from it, and its terrain.
    pub fn new(clearance: f64, cells: impl Iterator<Item = (Marks, u32)>) -> GridLayer {
        let mut values = cells.map(|(cut, terrain)| terrain << 5 | u32::from(cut.0)).peekable();
        let mut runs = Vec::new();
        while let Some(value) = values.next() {
            let count = 1 + std::iter::from_fn(|| values.next_if_eq(&value)).count();
            for mut number in [count as u32, value] {
                while number >= 0x80 {
                    runs.push(number as u8 | 0x80);
                    number >>= 7;
                }
                runs.push(number as u8);
            }
        }
        GridLayer { clearance, runs: runs.into() }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let value = |bytes: &[u8]| bytes.iter().rfold(0_u32, |high, byte| high << 7 | u32::from(byte & 0x7f));
        let mut numbers = self.runs.split_inclusive(|&byte| byte < 0x80).map(value);
        std::iter::from_fn(move || {
            let (count, value) = (numbers.next()?, numbers.next()?);
            Some(Run { count: count as usize, cut: Marks(value as u8 & Marks::ALL), terrain: (value >> 5) as usize })
        })
    }
}

impl GridFrameData {
    fn cells(&self) -> u64 {
        u64::from(self.counts[0]) * u64::from(self.counts[1])
    }

    /// Whether the cells have sides in range, and are no slivers.
    pub fn has_fit_cells(&self) -> bool {
        let [across, down] = self.axes.map(Vec2::from);
        [across, down].iter().all(|axis| GRID_SIDES.contains(&axis.length()))
            && across.unit().cross(down.unit()).abs() >= LEAST_SINE
            && self.stagger.and_then(|stagger| stagger.tip).is_none_or(|tip| (0.5..=1.0).contains(&tip))
    }

    fn is_valid(&self) -> bool {
        (1..=MOST_GRID_CELLS as u64).contains(&self.cells())
            && self.has_fit_cells()
            && self.origin.iter().all(|value| value.abs() <= 2.0 * MAX_COORDINATE / LEAST_SINE)
    }
}

impl GridData {
    /// Checks every index and range, so that searches can trust them. `level` has passed its own check.
    pub(crate) fn check(&self, level: &LevelData) -> Result<(), &'static str> {
        require(self.frame.is_valid(), "the grid's size is out of range")?;
        require(self.layers.len() == level.profiles.len(), "it does not have a grid for each profile")?;
        for (layer, profile) in self.layers.iter().zip(level.profiles.iter()) {
            require((0.0..=MAX_RADIUS).contains(&layer.clearance), "a grid's clearance is out of range")?;
            let mut cells = 0;
            for run in layer.runs() {
                let is_priced = profile.costs.get(run.terrain).is_some_and(|cost| cost.is_finite());
                require(is_priced || run.cut.0 & Marks::CENTRE != 0, "a cell of a grid has no cost")?;
                cells += run.count as u64;
            }
            require(cells == self.frame.cells(), "a grid has a wrong number of cells")?;
        }
        Ok(())
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.runs.heap_bytes()).sum()
    }
}
