//! Finding walls by where they are.

use crate::geometry::{Buckets, Point, UNITS_PER_PIXEL, Vec2, edges};

/// Walls by where they are. Each has a `T` that says whose it is.
#[derive(Clone, Debug)]
pub struct WallIndex<T>(Buckets<([Point; 2], T)>);

impl<T: Copy> WallIndex<T> {
    /// The walls round open ground.
    pub fn inside<'a>(rings: impl Iterator<Item = (&'a [Point], T)>) -> WallIndex<T> {
        WallIndex::new(rings.flat_map(|(ring, owner)| edges(ring).map(move |edge| (edge, owner))))
    }

    /// The walls round solid shapes.
    pub fn outside<'a>(rings: impl Iterator<Item = (&'a [Point], T)>) -> WallIndex<T> {
        WallIndex::new(rings.flat_map(|(ring, owner)| edges(ring).map(move |[from, to]| ([to, from], owner))))
    }

    fn new(walls: impl Iterator<Item = ([Point; 2], T)>) -> WallIndex<T> {
        let walls: Vec<_> = walls.map(|wall| (wall.0, wall)).collect();
        WallIndex(Buckets::new(&walls, walls.len()))
    }

    /// Visits each wall within `reach` pixels of a segment. It may visit others, and may visit one twice.
    #[inline]
    pub fn near(&self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut([Vec2; 2], T)) {
        let margin = ((reach * UNITS_PER_PIXEL) as i32).saturating_add(2);
        self.0.near([from, to].map(Point::from_pixels), margin, |&(ends, owner)| {
            visit(ends.map(Point::to_pixels), owner)
        });
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
