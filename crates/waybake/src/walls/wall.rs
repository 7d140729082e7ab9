//! One wall.

use crate::{
    base::{DoorId, ObstacleId, tolerances::NO_DIRECTION},
    geometry::{Vec2, closest_approach},
};

/// Open ground is on the left of `from → to`.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub from: Vec2,
    pub to: Vec2,
    pub owner: WallOwner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WallOwner {
    Map,
    Door(DoorId),
    Obstacle(ObstacleId),
}

impl Wall {
    /// Whether a point is on its open side.
    #[inline]
    pub fn faces(&self, point: Vec2) -> bool {
        (self.to - self.from).cross(point - self.from) > 0.0
    }

    #[inline]
    pub fn distance_squared(&self, point: Vec2) -> f64 {
        (point.nearest_on(self.from, self.to) - point).length_squared()
    }

    /// The point of the segment `from → to` that is nearest to the wall, and its distance.
    #[inline]
    pub fn approach(&self, from: Vec2, to: Vec2) -> (Vec2, f64) {
        closest_approach([from, to], [self.from, self.to])
    }

    /// The direction of the wall's nearest point, and its distance. From a point on the wall, that is into it.
    #[inline]
    pub fn direction_from(&self, at: Vec2) -> (Vec2, f64) {
        let offset = at.nearest_on(self.from, self.to) - at;
        let distance = offset.length();
        if distance > NO_DIRECTION {
            (offset * (1.0 / distance), distance)
        } else {
            ((self.from - self.to).left().unit(), 0.0)
        }
    }
}
