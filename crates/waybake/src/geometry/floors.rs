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
    /// A further shift, of less than a tile, for the floors whose tiles would otherwise not lie on the first floor's grid.
    pub nudge: Vec2,
    /// A bit for each of the first floors, which is set if it is nudged.
    pub nudged: u128,
}

impl FloorRow {
    /// As a share of the gap.
    pub const LONGEST_NUDGE: f64 = 0.5 * MARGIN;
    pub const SINGLE: FloorRow =
        FloorRow { count: 1, left: 0.0, pitch: Vec2::ZERO, gap: f64::INFINITY, nudge: Vec2::ZERO, nudged: 0 };

    #[inline]
    pub fn is_single(&self) -> bool {
        !cfg!(feature = "full") || self.count == 1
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
        let is_nudged = self.nudged.checked_shr(floor.0).is_some_and(|bits| bits & 1 == 1);
        self.pitch * f64::from(floor.0) + if is_nudged { self.nudge } else { Vec2::ZERO }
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
        let [least, most] = self.strip();
        Vec2::new(point.x.min(most).max(least), point.y) + self.shift(floor)
    }

    /// The same place as a point, on the floor of another.
    pub fn level_with(&self, point: Vec2, other: Vec2) -> Vec2 {
        self.unfolded(self.folded(point), self.floor_at(other))
    }

    /// The least and the greatest x that a point of the first floor may have, if there are several.
    pub fn strip(&self) -> [f64; 2] {
        let margin = MARGIN * self.gap;
        [self.left + margin, self.left + self.pitch.x - margin]
    }

    /// A polygon of the first floor, on another. What hangs far over the side of the map is flattened against the strip's
    /// edge, and the rest keeps its shape.
    pub fn unfolded_polygon(&self, corners: &[Vec2], floor: FloorId) -> Vec<Vec2> {
        let mut points = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [one, other] = self.strip().map(|x| (x - from.x) / (to.x - from.x));
            let crossings = [one.min(other), one.max(other)].into_iter();
            let crossings = crossings.filter(|&share| !self.is_single() && 0.0 < share && share < 1.0);
            points.push(from);
            points.extend(crossings.map(|share| from.towards(to, share)));
        }
        points.into_iter().map(|point| self.unfolded(point, floor)).collect()
    }

    /// A distance in a straight line, cut down so that it does not reach another floor.
    pub fn confined(&self, distance: f64) -> f64 {
        distance.min((1.0 - MARGIN) * self.gap)
    }
}
