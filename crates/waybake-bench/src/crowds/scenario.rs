//! Movers with goals on a grid of tiles: a generated town, or one from files.

use crate::maps::{BLOCKED, CELL, Cells, PLAIN, generate};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The side of a tile, in pixels.
pub const TILE: f32 = 32.0;
/// From one street of a town to the next, in tiles.
const BLOCK: i32 = 10;
/// The peers need a mesh that is eroded already. It is made of cells this many pixels wide.
const FINE_CELL: f32 = 4.0;
/// The peers' units in one pixel.
pub const PEER_SCALE: f32 = CELL / FINE_CELL;

#[derive(Clone, Copy, serde::Deserialize)]
pub struct Trip {
    x: f32,
    y: f32,
    goal_x: f32,
    goal_y: f32,
    pub radius: f32,
    pub speed: f32,
}

impl Trip {
    pub fn new([x, y]: [f32; 2], [goal_x, goal_y]: [f32; 2], radius: f32, speed: f32) -> Trip {
        Trip { x, y, goal_x, goal_y, radius, speed }
    }

    pub fn start(&self) -> [f32; 2] {
        [self.x, self.y]
    }

    pub fn goal(&self) -> [f32; 2] {
        [self.goal_x, self.goal_y]
    }
}

pub struct Scenario {
    pub name: String,
    pub tiles: Cells,
    pub trips: Vec<Trip>,
}

impl Scenario {
    /// Blocks of houses, with eleven open tiles for each mover. Each goal is about fifteen seconds' walk away.
    pub fn town(movers: usize) -> Scenario {
        const FARTHEST_GOAL: usize = 45;
        let (side, mut rng) = (((17 * movers).isqrt() as i32).max(2 * BLOCK) + 4, generate::seeded());
        let tiles = town_tiles(side, &mut rng);
        let mut starts: Vec<[i32; 2]> =
            (0..side * side).map(|at| [at % side, at / side]).filter(|&[x, y]| tiles.is_open(x, y)).collect();
        rng.shuffle(&mut starts);
        let mut is_taken = vec![false; (side * side) as usize];
        let trip = |&start: &[i32; 2]| {
            let mut near = || start.map(|part| part + rng.usize(..2 * FARTHEST_GOAL) as i32 - FARTHEST_GOAL as i32);
            let mut is_free = |&[x, y]: &[i32; 2]| {
                tiles.is_open(x, y) && !std::mem::replace(&mut is_taken[(y * side + x) as usize], true)
            };
            let goal = std::iter::repeat_with(&mut near).find(&mut is_free).unwrap_or(start);
            let [start, goal] = [start, goal].map(|tile| tile.map(|part| (part as f32 + 0.5) * TILE));
            Trip::new(start, goal, 12.0, 90.0 + 20.0 * rng.f32())
        };
        let trips = starts.iter().take(movers).map(trip).collect();
        Scenario { name: format!("town of {movers}"), tiles, trips }
    }

    /// Those in the files or, if there are none, towns with these numbers of movers.
    pub fn read_or_generate(paths: &[PathBuf], towns: &[usize]) -> Result<Vec<Scenario>> {
        match paths {
            [] => Ok(towns.iter().copied().map(Scenario::town).collect()),
            _ => paths.iter().map(|path| Scenario::read(path)).collect(),
        }
    }

    /// From `NAME.txt`, in which `#` is a wall, and `NAME.movers.tsv` beside it.
    fn read(path: &Path) -> Result<Scenario> {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let rows: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
        let is_open = |x: i32, y: i32| rows[y as usize].get(x as usize).is_some_and(|&tile| tile != b'#');
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let tiles = Cells::new(width as i32, rows.len() as i32, |x, y| if is_open(x, y) { PLAIN } else { BLOCKED });
        let table = path.with_extension("movers.tsv");
        let read = || csv::ReaderBuilder::new().delimiter(b'\t').from_path(&table)?.deserialize().collect();
        let trips: csv::Result<Vec<Trip>> = read();
        let trips = trips.with_context(|| table.display().to_string())?;
        ensure!(!trips.is_empty(), "{}: the table has no movers", table.display());
        Ok(Scenario { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), tiles, trips })
    }

    pub fn widest(&self) -> f32 {
        self.trips.iter().map(|trip| trip.radius).fold(0.0, f32::max)
    }

    /// Where the centre of the widest mover can be.
    pub fn eroded(&self) -> Cells {
        let (per_tile, margin) = ((TILE / FINE_CELL) as i32, (self.widest() / FINE_CELL) as i32);
        let tiles_near = |cell: i32| (cell - margin).div_euclid(per_tile)..=(cell + margin).div_euclid(per_tile);
        Cells::new(self.tiles.width * per_tile, self.tiles.height * per_tile, |x, y| {
            if tiles_near(y).all(|row| tiles_near(x).all(|column| self.tiles.is_open(column, row))) {
                PLAIN
            } else {
                BLOCKED
            }
        })
    }

    /// How many are within their radius of their goal.
    #[cfg(test)]
    pub fn arrived(&self, positions: &[[f32; 2]]) -> usize {
        self.trips.iter().zip(positions).filter(|&(trip, &at)| distance(at, trip.goal()) <= trip.radius).count()
    }

    /// As a share of the sum of the two radii.
    pub fn deepest_overlap(&self, positions: &[[f32; 2]]) -> f32 {
        let mut discs: Vec<_> = positions.iter().zip(&self.trips).map(|(&at, trip)| (at, trip.radius)).collect();
        discs.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let (reach, mut deepest) = (2.0 * self.widest(), 0.0_f32);
        for (index, &(at, radius)) in discs.iter().enumerate() {
            for &(there, other) in discs[index + 1..].iter().take_while(|other| other.0[0] < at[0] + reach) {
                deepest = deepest.max(1.0 - distance(at, there) / (radius + other));
            }
        }
        deepest
    }
}

/// A house in each block. The first two rows and columns of a block are always street.
pub fn town_tiles(side: i32, rng: &mut Rng) -> Cells {
    let houses: Vec<[i32; 2]> = (0..(side / BLOCK + 1).pow(2)).map(|_| [rng.i32(5..9), rng.i32(4..9)]).collect();
    Cells::new(side, side, |x, y| {
        let [width, height] = houses[(y / BLOCK * (side / BLOCK + 1) + x / BLOCK) as usize];
        let is_house = x % BLOCK >= BLOCK - width && y % BLOCK >= BLOCK - height;
        if is_house { BLOCKED } else { PLAIN }
    })
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
