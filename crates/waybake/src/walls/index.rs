//! Finding walls by where they are.

use crate::geometry::{Bounds, Buckets, Point, Squares, UNITS_PER_PIXEL, Vec2, edges};

/// Walls by where they are. Each has a `T` that says whose it is.
#[derive(Clone, Debug)]
pub struct WallIndex<T>(Buckets<([Point; 2], T)>);

/// All that is within some distance of a segment.
#[derive(Clone, Copy)]
pub(super) struct Nearby {
    ends: [Point; 2],
    /// In lattice units.
    margin: i32,
}

impl Nearby {
    #[inline]
    pub fn new(from: Vec2, to: Vec2, reach: f64) -> Nearby {
        Nearby {
            ends: [from, to].map(Point::from_pixels),
            margin: ((reach * UNITS_PER_PIXEL) as i32).saturating_add(2),
        }
    }

    pub fn squares(self, squares: &Squares, visit: &mut dyn FnMut(usize)) {
        squares.cover(self.ends, self.margin.into(), |span| span.for_each(&mut *visit));
    }

    #[inline]
    pub fn may_meet(self, wall: [Point; 2]) -> bool {
        Bounds::around(self.ends).grown(self.margin).meets(Bounds::around(wall))
    }
}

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

    /// It may visit walls that are not near, and may visit one twice.
    #[inline]
    pub(super) fn near(&self, nearby: Nearby, mut visit: impl FnMut([Point; 2], T)) {
        self.0.near(nearby.ends, nearby.margin, |&(wall, owner)| visit(wall, owner));
    }

    /// Visits the walls whose boxes meet one, or at least all that enter it. It may visit one twice.
    pub fn meeting(&self, bounds: Bounds, visit: &mut dyn FnMut([Point; 2])) {
        self.0.near(bounds.corners(), 1, |&(wall, _)| {
            if Bounds::around(wall).meets(bounds) {
                visit(wall);
            }
        });
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
