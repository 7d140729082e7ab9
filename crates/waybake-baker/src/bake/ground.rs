//! What of a level is not a wall.

use crate::{
    Level, Shape,
    meshing::{area, workers},
};
use waybake::internal::geometry::Ring;

/// The walkable area with the openings, before any wall is taken from it.
pub fn extent(level: &Level) -> Vec<Ring> {
    [fill_all(&level.floors), fill_all(&level.openings)].concat()
}

pub fn open_area(level: &Level) -> Vec<Ring> {
    area::subtract(&extent(level), &standing_walls(level)).concat()
}

/// The walls, less the openings.
pub fn standing_walls(level: &Level) -> Vec<Ring> {
    let walls = fill_all(&level.walls);
    if level.openings.is_empty() { walls } else { area::subtract(&walls, &fill_all(&level.openings)).concat() }
}

fn fill_all(shapes: &[Shape]) -> Vec<Ring> {
    workers::map(shapes.iter().collect(), area::fill).into_iter().flatten().collect()
}
