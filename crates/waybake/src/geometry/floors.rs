//! How a map's floors lie in the plane: side by side, each shifted one pitch further than the last.
//!
//! The floors are too far apart to affect each other, and only links join them. So meshes, walls, grids and searches
//! know nothing of floors, and a point of the plane says by itself which floor it is on.

use super::Vec2;
use crate::base::FloorId;

/// The share of the gap that a point beside a floor may be moved into. It is then still nearest to that floor.
const MARGIN: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorRow {
    pub count: u32,
    /// The x at which the first floor's strip starts, half a gap before its ground.
    pub left: f64,
    pub pitch: Vec2,
    /// The void between two floors, which is longer than any straight line on one.
    pub gap: f64,
}

impl FloorRow {
    pub const SINGLE: FloorRow = FloorRow { count: 1, left: 0.0, pitch: Vec2::ZERO, gap: f64::INFINITY };

    #[inline]
    pub fn is_single(&self) -> bool {
        self.count == 1
    }

    #[inline]
    pub fn floor_at(&self, point: Vec2) -> FloorId {
        if self.is_single() {
            return FloorId::default();
        }
        FloorId((((point.x - self.left) / self.pitch.x) as u32).min(self.count - 1))
    }

    #[inline]
    pub fn shift(&self, floor: FloorId) -> Vec2 {
        self.pitch * f64::from(floor.0)
    }

    /// The same place on the first floor.
    #[inline]
    pub fn folded(&self, point: Vec2) -> Vec2 {
        if self.is_single() { point } else { point - self.shift(self.floor_at(point)) }
    }

    /// A place of the first floor, on another. One that is far beside the map is drawn in, so that it stays on its floor.
    #[inline]
    pub fn unfolded(&self, point: Vec2, floor: FloorId) -> Vec2 {
        if self.is_single() || !point.is_finite() {
            return point;
        }
        let margin = MARGIN * self.gap;
        Vec2::new(point.x.min(self.left + self.pitch.x - margin).max(self.left + margin), point.y) + self.shift(floor)
    }

    /// A distance in a straight line, cut down so that it does not reach another floor.
    pub fn confined(&self, distance: f64) -> f64 {
        distance.min((1.0 - MARGIN) * self.gap)
    }
}
