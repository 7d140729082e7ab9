//! One profile's walls in the squares where digging or painting has moved them.
//!
//! Such a square has walls of its own. A baked wall that enters it is dropped whole, and its other parts are kept as
//! remnants in their squares. So a query never has to cut a wall.

use super::{WallIndex, index::Nearby};
use crate::geometry::{Bounds, Point, Quilt, Squares};

#[derive(Clone, Debug)]
pub struct MovedWalls(Quilt<SquareWalls>);

#[derive(Clone, Debug, Default)]
struct SquareWalls {
    /// Whether `walls` are the square's own. Otherwise they are remnants, in ascending order.
    is_moved: bool,
    walls: Vec<[Point; 2]>,
    /// The dropped walls that start here.
    dropped: Vec<[Point; 2]>,
}

impl MovedWalls {
    pub fn new(squares: Squares) -> MovedWalls {
        MovedWalls(Quilt::new(squares))
    }

    #[inline]
    pub fn is_unused(&self) -> bool {
        self.0.is_unused()
    }

    /// Gives a square walls of its own.
    pub fn set(&mut self, square: usize, walls: &[[Point; 2]], baked: &WallIndex<()>) {
        let own = self.0.get_mut(square);
        own.walls = walls.to_vec();
        if !std::mem::replace(&mut own.is_moved, true) {
            baked.meeting(self.0.squares.bounds(square), &mut |wall| self.drop_if_in(square, wall));
        }
    }

    fn drop_if_in(&mut self, moved: usize, wall: [Point; 2]) {
        if self.has_dropped(wall) {
            return;
        }
        let mut parts = Vec::new();
        self.0.squares.split(wall, &mut |square, part| parts.push((square, part)));
        if parts.iter().all(|part| part.0 != moved) {
            return;
        }
        self.0.get_mut(self.0.squares.nearest(wall[0])).dropped.push(wall);
        for (square, part) in parts {
            let SquareWalls { is_moved, walls, .. } = self.0.get_mut(square);
            if !*is_moved {
                walls.insert(walls.partition_point(|other| *other < part), part);
            }
        }
    }

    /// Whether a baked wall no longer counts.
    #[inline]
    pub(super) fn has_dropped(&self, wall: [Point; 2]) -> bool {
        self.0.get(self.0.squares.nearest(wall[0])).is_some_and(|square| square.dropped.contains(&wall))
    }

    pub(super) fn near(&self, nearby: Nearby, visit: &mut dyn FnMut([Point; 2])) {
        nearby.squares(&self.0.squares, &mut |square| {
            let walls = self.0.get(square).into_iter().flat_map(|square| &square.walls);
            walls.filter(|&&wall| nearby.may_meet(wall)).for_each(|&wall| visit(wall));
        });
    }

    pub(super) fn within(&self, bounds: Bounds) -> impl Iterator<Item = [Point; 2]> {
        self.0.within(bounds).flat_map(|(_, square)| square.walls.iter().copied())
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.heap_bytes(|square| size_of_val(&square.walls[..]) + size_of_val(&square.dropped[..]))
    }
}
