//! The moves that touch nothing, as half-planes.
//!
//! Every wall and every body is convex, so it lies wholly behind the line through its nearest point. A move that
//! stays before all those lines is safe however long it is, and standing still always does. The nearest such move is
//! found by Seidel's incremental linear programming, as in ORCA.

use crate::geometry::Vec2;
use crate::walls::{Wall, Walls};
use std::f64::consts::FRAC_1_SQRT_2;

/// In pixels: what a move may exceed a constraint by, so that rounding does not count as crossing it.
const OVERSHOOT: f64 = 1e-9;
/// Lines that meet at less than this angle, in radians, are parallel.
const PARALLEL: f64 = 1e-7;

/// The points of the compass.
pub const DIRECTIONS: [Vec2; 8] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
];

/// A move `step` is allowed if `towards · step ≤ gap`.
#[derive(Clone, Copy, Debug)]
struct HalfPlane {
    towards: Vec2,
    gap: f64,
}

/// The constraints on one move.
#[derive(Clone, Debug, Default)]
pub struct Constraints(Vec<HalfPlane>);

impl Constraints {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Allows `gap` pixels along the unit vector `towards`.
    #[inline]
    pub fn add(&mut self, towards: Vec2, gap: f64) {
        self.0.push(HalfPlane { towards, gap: gap.max(0.0) });
    }

    /// Adds a wall if a disc at `at` could touch it within `reach`.
    #[inline]
    pub fn add_wall(&mut self, wall: &Wall, at: Vec2, clearance: f64, reach: f64) {
        let within = clearance + reach;
        if wall.distance_squared(at) < within * within {
            let (towards, distance) = wall.direction_from(at);
            self.add(towards, distance - clearance);
        }
    }

    /// The allowed move that is nearest to the wanted one. It is never longer.
    pub fn nearest(&self, wanted: Vec2) -> Vec2 {
        let mut step = wanted;
        for (index, plane) in self.0.iter().enumerate() {
            if step.dot(plane.towards) <= plane.gap + OVERSHOOT {
                continue;
            }
            // The answer now lies on this plane's line, within the stretch that the earlier ones leave.
            let (foot, along) = (plane.towards * plane.gap, plane.towards.left());
            let (mut low, mut high) = (f64::MIN, f64::MAX);
            for earlier in &self.0[..index] {
                let (slope, slack) = (along.dot(earlier.towards), earlier.gap - foot.dot(earlier.towards));
                if slope > PARALLEL {
                    high = high.min(slack / slope);
                } else if slope < -PARALLEL {
                    low = low.max(slack / slope);
                }
            }
            if low > high + OVERSHOOT {
                return Vec2::ZERO;
            }
            step = foot + along * wanted.dot(along).max(low).min(high);
        }
        step
    }
}

/// Fills `found` with the walls within `distance` of a point, and a few that are nearly so.
pub fn walls_within(walls: Walls, at: Vec2, distance: f64, found: &mut Vec<Wall>) {
    found.clear();
    walls.near(at, at, distance, |wall| {
        let (from, to) = (wall.from - at, wall.to - at);
        let is_beyond =
            |from: f64, to: f64| ((from > distance) & (to > distance)) | ((from < -distance) & (to < -distance));
        if !(is_beyond(from.x, to.x) | is_beyond(from.y, to.y)) {
            found.push(wall);
        }
    });
}

/// The centre of a disc of this radius that fits near `at`, found by pushing it out of one wall after another.
pub fn fit_disc(walls: Walls, mut at: Vec2, radius: f64) -> Option<Vec2> {
    const PUSHES: usize = 5;
    /// The share of the radius by which a disc that fits may still touch.
    const SLACK: f64 = 0.01;
    for _ in 0..PUSHES {
        match walls.nearest(at, radius * (1.0 - SLACK)) {
            Some((towards, distance)) => at += towards * (distance - radius),
            None => return Some(at),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_slides_along_one_constraint_and_stops_between_two() {
        let mut constraints = Constraints::default();
        constraints.add(Vec2::new(1.0, 0.0), 1.0);
        assert_eq!(constraints.nearest(Vec2::new(3.0, 4.0)), Vec2::new(1.0, 4.0));
        constraints.add(Vec2::new(0.0, 1.0), 2.0);
        assert_eq!(constraints.nearest(Vec2::new(3.0, 4.0)), Vec2::new(1.0, 2.0));
    }

    #[test]
    fn a_lane_with_no_slack_still_allows_a_move_along_it() {
        let mut constraints = Constraints::default();
        constraints.add(Vec2::new(0.0, 1.0), 0.0);
        constraints.add(Vec2::new(0.0, -1.0), -0.01);
        assert_eq!(constraints.nearest(Vec2::new(3.0, 1.0)), Vec2::new(3.0, 0.0));
    }
}
