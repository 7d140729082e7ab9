//! The walls of the obstacles and doors that a game has placed, by where they are.

use super::{WallOwner, index::Nearby};
use crate::geometry::{Point, Quilt, Squares};

/// A wall is listed whole in each square that it touches, in the order of the owners. So the order in which walls are
/// visited does not depend on that of the edits.
#[derive(Clone, Debug)]
pub struct PlacedWalls(Quilt<Vec<([Point; 2], WallOwner)>>);

impl PlacedWalls {
    pub fn new(squares: Squares) -> PlacedWalls {
        PlacedWalls(Quilt::new(squares))
    }

    #[inline]
    pub fn is_unused(&self) -> bool {
        self.0.is_unused()
    }

    pub fn add(&mut self, wall: [Point; 2], owner: WallOwner) {
        for square in self.squares_of(wall) {
            let walls = self.0.get_mut(square);
            walls.insert(walls.partition_point(|other| other.1 <= owner), (wall, owner));
        }
    }

    /// Takes an owner's walls out of the squares that this one of them touches.
    pub fn remove(&mut self, wall: [Point; 2], owner: WallOwner) {
        for square in self.squares_of(wall) {
            let walls = self.0.get_mut(square);
            walls.retain(|other| other.1 != owner);
            if walls.is_empty() {
                self.0.set(square, None);
            }
        }
    }

    fn squares_of(&self, wall: [Point; 2]) -> Vec<usize> {
        let mut squares = Vec::new();
        self.0.squares.cover(wall, 0, |span| squares.extend(span));
        squares
    }

    pub(super) fn near(&self, nearby: Nearby, visit: &mut dyn FnMut([Point; 2], WallOwner)) {
        nearby.squares(&self.0.squares, &mut |square| {
            for &(wall, owner) in self.0.get(square).into_iter().flatten() {
                if nearby.may_meet(wall) {
                    visit(wall, owner);
                }
            }
        });
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.heap_bytes(|walls| size_of_val(&walls[..]))
    }
}
