//! The maps to measure on: grids of cells, which every peer can take, with queries in pixels.

mod files;
pub mod generate;

use crate::Options;
use anyhow::{Result, ensure};
use waybake_baker::{Level, Shape, Terrain};

/// The side of a cell, in pixels.
pub const CELL: f32 = 16.0;
/// The price of plain ground. A price is a cost in tenths, so that grid A* can add whole numbers.
pub const PLAIN: u8 = 10;
pub const BLOCKED: u8 = 0;

pub struct Map {
    pub name: String,
    pub cells: Cells,
    /// Shuffled, so that any first few are a fair sample.
    pub queries: Vec<Query>,
    pub short_queries: Vec<Query>,
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub start: [f32; 2],
    pub goal: [f32; 2],
    /// The least cost at radius 0, if it is known. It is infinite where there is no route.
    pub optimal: Option<f64>,
}

#[derive(Clone)]
pub struct Cells {
    pub width: i32,
    pub height: i32,
    prices: Vec<u8>,
}

impl Cells {
    pub fn new(width: i32, height: i32, mut price: impl FnMut(i32, i32) -> u8) -> Cells {
        Cells { width, height, prices: (0..width * height).map(|index| price(index % width, index / width)).collect() }
    }

    /// Outside the map is blocked.
    pub fn price(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.prices[(y * self.width + x) as usize] } else { BLOCKED }
    }

    pub fn is_open(&self, x: i32, y: i32) -> bool {
        self.price(x, y) != BLOCKED
    }

    /// The prices of the open cells, each once, the lowest first.
    pub fn open_prices(&self) -> impl Iterator<Item = u8> {
        let mut is_used = [false; 256];
        self.prices.iter().for_each(|&price| is_used[usize::from(price)] = true);
        (BLOCKED + 1..=u8::MAX).filter(move |&price| is_used[usize::from(price)])
    }

    pub fn has_terrain(&self) -> bool {
        self.open_prices().any(|price| price != PLAIN)
    }

    /// The outlines of the cells whose price passes a test.
    pub fn shape(&self, cell_size: f64, holds: impl Fn(u8) -> bool) -> Shape {
        Shape::cells(self.width as u32, self.height as u32, cell_size, |x, y| holds(self.price(x as i32, y as i32)))
    }

    pub fn level(&self) -> Level {
        let cell = f64::from(CELL);
        let mut level = Level::new(f64::from(self.width) * cell, f64::from(self.height) * cell);
        level.set_tile_size(cell, cell).add_wall(self.shape(cell, |price| price == BLOCKED));
        for terrain in self.open_prices().filter(|&price| price != PLAIN) {
            let cost = f64::from(terrain) / f64::from(PLAIN);
            level.add_terrain(self.shape(cell, |price| price == terrain), Terrain::costing(cost));
        }
        level
    }
}

pub fn load(options: &Options) -> Result<Vec<Map>> {
    let mut maps = Vec::new();
    for folder in &options.from {
        maps.extend(files::read_folder(folder, |name| options.wants_map(name))?);
    }
    if options.from.is_empty() {
        let kinds = generate::KINDS.iter().filter(|kind| options.wants_map(kind.name));
        maps.extend(kinds.map(|kind| kind.map(kind.side)));
    }
    ensure!(!maps.is_empty(), "no map is left to measure: see --from and --maps");
    Ok(maps)
}
