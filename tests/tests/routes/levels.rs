//! Levels for the tests: drawn as text, or made of seeded random convex shapes.

use crate::plane::{Point, from_angle, gap, rectangle, wide};
use fastrand::Rng;
use std::f64::consts::{PI, TAU};
use waybake::{NavMap, Route, internal::inspect::validate};
use waybake_baker::{BakeOptions, Level, Shape, bake};

pub const TILE: f64 = 16.0;
/// The side of a random level.
pub const SIDE: f64 = 40.0 * TILE;

/// The cells of a drawing that hold this character.
pub fn cells(rows: &[&str], mark: char) -> Shape {
    Shape::cells(rows[0].len() as u32, rows.len() as u32, TILE, |x, y| {
        rows[y as usize].as_bytes()[x as usize] == mark as u8
    })
}

/// `#` is a wall.
pub fn drawn(rows: &[&str]) -> Level {
    let mut level = Level::new(rows[0].len() as f64 * TILE, rows.len() as f64 * TILE);
    level.add_wall(cells(rows, '#'));
    level
}

pub fn centre(column: u32, row: u32) -> [f32; 2] {
    [column, row].map(|cells| (cells as f32 + 0.5) * TILE as f32)
}

/// Bakes, loads the blob as a game would, and validates the mesh.
pub fn baked(level: &Level, options: &BakeOptions) -> NavMap {
    let map = NavMap::from_bytes(&bake(level, options).unwrap().to_bytes()).unwrap();
    assert_eq!(validate(&map), Ok(()));
    map
}

pub fn for_radius(level: &Level, radius: f64) -> NavMap {
    baked(level, &BakeOptions::for_radius(radius))
}

/// A block of tiles. Such blocks often touch, along an edge or at a corner.
pub fn random_block(rng: &mut Rng, longest: u32) -> Vec<Point> {
    let [long, short] = [rng.u32(1..=longest), rng.u32(1..=2.max(longest / 4))].map(|tiles| f64::from(tiles) * TILE);
    let [x, y] = [(); 2].map(|()| f64::from(rng.u32(0..40)) * TILE);
    if rng.bool() { rectangle(x, y, long, short) } else { rectangle(x, y, short, long) }
}

/// A turned rectangle or triangle, which may be a sliver and may hang over the edge.
pub fn random_turned(rng: &mut Rng) -> Vec<Point> {
    let (middle, reach, turn) = ([rng.f64() * SIDE, rng.f64() * SIDE], 10.0 + rng.f64() * 90.0, rng.f64() * TAU);
    let opening = 0.01 + rng.f64() * rng.f64();
    let angles = [0.0, opening, PI, PI + opening];
    angles[..rng.usize(3..=4)].iter().map(|angle| from_angle(middle, reach, turn + angle)).collect()
}

/// Blocks alone, turned shapes alone or both, as the seed has it.
pub fn random_walls(rng: &mut Rng, count: usize) -> Vec<Vec<Point>> {
    let share_of_blocks = [1.0, 0.0, 0.5][rng.usize(0..3)];
    (0..count).map(|_| if rng.f64() < share_of_blocks { random_block(rng, 10) } else { random_turned(rng) }).collect()
}

pub fn level_of(walls: &[Vec<Point>]) -> Level {
    let mut level = Level::new(SIDE, SIDE);
    for wall in walls {
        level.add_wall(Shape::polygon(wall.clone()));
    }
    level
}

/// How near a segment comes to a wall or to the edge of the level.
pub fn clearance(walls: &[Vec<Point>], from: Point, to: Point) -> f64 {
    let to_edge = [from, to].concat().into_iter().map(|value| value.min(SIDE - value)).fold(f64::MAX, f64::min);
    walls.iter().map(|wall| gap(wall, from, to)).fold(to_edge, f64::min)
}

/// The least clearance of the stretches that a route walks.
pub fn route_clearance(walls: &[Vec<Point>], route: &Route) -> f64 {
    let walked = route
        .points()
        .windows(2)
        .enumerate()
        .filter(|(index, _)| route.links().iter().all(|link| link.point() != *index));
    walked.map(|(_, ends)| clearance(walls, wide(ends[0]), wide(ends[1]))).fold(f64::MAX, f64::min)
}

/// A point at which the mover fits. Half are on the lattice of half tiles, where edges and vertices are.
pub fn random_point(rng: &mut Rng, walls: &[Vec<Point>], radius: f64) -> [f32; 2] {
    loop {
        let is_round = rng.bool();
        let point = [(); 2].map(|()| if is_round { rng.u32(0..=80) as f32 * 8.0 } else { rng.f32() * SIDE as f32 });
        if clearance(walls, wide(point), wide(point)) >= radius.max(0.05) {
            return point;
        }
    }
}
