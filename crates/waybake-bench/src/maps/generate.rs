//! Seeded maps of the usual kinds, at any size, and queries on them.

use super::{BLOCKED, CELL, Cells, Map, PLAIN, Query};
use fastrand::Rng;

/// How many cells apart the ends of a short query may be, along each axis.
pub const SHORT_SPAN: i32 = 12;
const QUERIES: usize = 300;

pub struct Kind {
    pub name: &'static str,
    /// The usual size, in cells.
    pub side: i32,
    price: fn(i32, i32) -> u8,
}

pub const KINDS: [Kind; 7] = [
    Kind { name: "caves", side: 320, price: caves },
    Kind { name: "city", side: 320, price: city },
    Kind { name: "rooms", side: 320, price: rooms },
    Kind { name: "scattered", side: 128, price: scattered },
    Kind { name: "hills", side: 192, price: hills },
    Kind { name: "patchwork", side: 128, price: patchwork },
    Kind { name: "colony", side: 250, price: colony },
];

impl Kind {
    pub fn map(&self, side: i32) -> Map {
        let cells = Cells::new(side, side, self.price);
        let (queries, short_queries) = (queries(&cells, None), queries(&cells, Some(SHORT_SPAN)));
        Map { name: self.name.into(), cells, queries, short_queries }
    }
}

pub fn seeded() -> Rng {
    Rng::with_seed(1)
}

/// Between the centres of cells in the largest open region, at most `span` cells apart if that is given.
pub fn queries(cells: &Cells, span: Option<i32>) -> Vec<Query> {
    let (region, mut rng) = (largest_region(cells), seeded());
    let centre = |cell: [i32; 2]| cell.map(|index| (index as f32 + 0.5) * CELL);
    let query = |_| {
        let start = region[rng.usize(..region.len())];
        let is_near =
            |goal: &[i32; 2]| span.is_none_or(|span| (0..2).all(|axis| (goal[axis] - start[axis]).abs() <= span));
        let goal = std::iter::repeat_with(|| region[rng.usize(..region.len())]).find(is_near).unwrap_or(start);
        Query { start: centre(start), goal: centre(goal), optimal: None }
    };
    (0..QUERIES).map(query).collect()
}

fn largest_region(cells: &Cells) -> Vec<[i32; 2]> {
    let mut unseen = cells.clone();
    let mut take = |&[x, y]: &[i32; 2]| {
        let is_new = unseen.is_open(x, y);
        if is_new {
            unseen.prices[(y * cells.width + x) as usize] = BLOCKED;
        }
        is_new
    };
    let flood = |index: i32| {
        let mut region: Vec<_> = [[index % cells.width, index / cells.width]].into_iter().filter(&mut take).collect();
        let mut next = 0;
        while let Some(&[x, y]) = region.get(next) {
            region.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]].into_iter().filter(&mut take));
            next += 1;
        }
        region
    };
    (0..cells.width * cells.height).map(flood).max_by_key(Vec::len).unwrap_or_default()
}

fn open_if(is_open: bool) -> u8 {
    if is_open { PLAIN } else { BLOCKED }
}

/// Winding caverns with ragged walls, as in a role-playing game.
fn caves(x: i32, y: i32) -> u8 {
    open_if(0.75 * noise(x, y, 18, 1) + 0.25 * noise(x, y, 5, 2) < 0.55)
}

/// Blocks of buildings between streets that run aslant of the cells.
fn city(x: i32, y: i32) -> u8 {
    const BLOCK: i32 = 24;
    // A turn by the angle of a 3-4-5 triangle.
    let [across, down] = [(4 * x + 3 * y).div_euclid(5), (4 * y - 3 * x).div_euclid(5)];
    let street = |position: i32, salt| {
        position.rem_euclid(BLOCK) < 3 + (6.0 * chance(across.div_euclid(BLOCK), down.div_euclid(BLOCK), salt)) as i32
    };
    let is_park = chance(across.div_euclid(BLOCK), down.div_euclid(BLOCK), 3) < 0.12;
    open_if(is_park || street(across, 1) || street(down, 2))
}

/// Square rooms, with a doorway of one cell in most walls.
fn rooms(x: i32, y: i32) -> u8 {
    const ROOM: i32 = 16;
    let is_doorway = |along: i32, salt| along == 1 + (chance(x / ROOM, y / ROOM, salt) * 1.2 * ROOM as f32) as i32;
    open_if(match (x % ROOM, y % ROOM) {
        (0, along) => is_doorway(along, 1),
        (along, 0) => is_doorway(along, 2),
        _ => true,
    })
}

/// Single blocked cells, the worst case for a hierarchy.
fn scattered(x: i32, y: i32) -> u8 {
    open_if(chance(x, y, 1) > 0.1)
}

/// Lakes, swamp, meadow, woods and rock, crossed by roads.
fn hills(x: i32, y: i32) -> u8 {
    match 0.8 * noise(x, y, 24, 1) + 0.2 * noise(x, y, 7, 2) {
        ..0.2 => BLOCKED,
        _ if x % 48 == 24 || y % 48 == 24 => 8,
        ..0.3 => 30,
        ..0.6 => PLAIN,
        ..0.72 => 15,
        ..0.8 => 50,
        _ => BLOCKED,
    }
}

/// Another cost on nearly every cell.
fn patchwork(x: i32, y: i32) -> u8 {
    [8, PLAIN, 15, 30][(4.0 * chance(x, y, 1)) as usize]
}

/// Mountains to dig in, single trees, and small patches of marsh and scrub.
fn colony(x: i32, y: i32) -> u8 {
    match noise(x, y, 5, 2) {
        _ if noise(x, y, 30, 1) > 0.7 || chance(x, y, 3) < 0.05 => BLOCKED,
        ..0.2 => 30,
        ..0.7 => PLAIN,
        _ => 15,
    }
}

/// From 0 to 1, and always the same for the same arguments.
fn chance(x: i32, y: i32, salt: u64) -> f32 {
    let seed = [x as u64, y as u64].iter().fold(salt, |seed, part| Rng::with_seed(seed).u64(..) ^ part);
    Rng::with_seed(Rng::with_seed(seed).u64(..)).f32()
}

/// Chances that are `period` cells apart, blended.
fn noise(x: i32, y: i32, period: i32, salt: u64) -> f32 {
    let blend = |position: i32, [from, to]: [f32; 2]| {
        let share = (position % period) as f32 / period as f32;
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    };
    blend(y, [0, 1].map(|down| blend(x, [0, 1].map(|across| chance(x / period + across, y / period + down, salt)))))
}
