//! The true walls, which no radius has moved: what movers collide with and rays hit.

use crate::{
    DoorId, ObstacleId,
    geometry::{Buckets, Point, UNITS_PER_PIXEL, Vec2, edges},
};

/// A wall, in pixels. Open ground is on the left of `from → to`.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub from: Vec2,
    pub to: Vec2,
    pub owner: WallOwner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallOwner {
    Map,
    Door(DoorId),
    Obstacle(ObstacleId),
}

impl Wall {
    #[inline]
    pub fn distance_squared(&self, point: Vec2) -> f64 {
        (point.nearest_on(self.from, self.to) - point).length_squared()
    }

    /// The point of the segment `from → to` that is nearest to the wall, and its distance.
    pub fn approach(&self, from: Vec2, to: Vec2) -> (Vec2, f64) {
        let (along, wall) = (to - from, self.to - self.from);
        let (before, after) = (wall.cross(from - self.from), wall.cross(to - self.from));
        if before * after < 0.0 && along.cross(self.from - from) * along.cross(self.to - from) < 0.0 {
            return (from.towards(to, before / (before - after)), 0.0);
        }
        let pairs = [
            (from, from.nearest_on(self.from, self.to)),
            (to, to.nearest_on(self.from, self.to)),
            (self.from.nearest_on(from, to), self.from),
            (self.to.nearest_on(from, to), self.to),
        ];
        let gaps = pairs.map(|(on_segment, on_wall)| (on_segment, (on_wall - on_segment).length_squared()));
        let nearest = gaps.into_iter().fold(gaps[0], |best, gap| if gap.1 < best.1 { gap } else { best });
        (nearest.0, nearest.1.sqrt())
    }
}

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
