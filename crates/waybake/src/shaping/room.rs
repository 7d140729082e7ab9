//! Judging new stretches: whether the mover fits along them, and what they cost.

use crate::{
    NavMap, ProfileId,
    geometry::{Point, UNITS_PER_PIXEL, Vec2},
    limits::CLEARANCE_SLACK,
    map::ROUNDING,
};

/// For the sake of its looks, a part of a route may cost this many times as much for its length. So a curve can brush
/// a lawn beside a road, but does not cut across lava.
const MOST_DEARER: f64 = 1.1;
/// A stretch that leaves the mesh is priced in parts of this length, in pixels.
const PRICED_PART: f64 = 0.25;

/// The ground as one profile finds it. All is in pixels.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub map: &'a NavMap,
    pub profile: ProfileId,
}

impl Room<'_> {
    /// Whether the mover can walk a line whose first point is on the route.
    pub fn is_free(self, line: &[Vec2]) -> bool {
        let Room { map, profile } = self;
        if map.is_point_sized(profile) {
            // Each stretch starts in the triangle where the last one ended, so none slips between walls that touch.
            let walk = |place, &to| map.mesh(profile).walk(place, Point::from_pixels(to));
            return map
                .end_at(profile, line[0])
                .and_then(|start| line[1..].iter().try_fold(start.place, walk))
                .is_some();
        }
        let needed = map.radius_px(profile) - CLEARANCE_SLACK - 0.75 * ROUNDING;
        line.windows(2).all(|pair| map.is_clear(profile, pair[0], pair[1], needed))
    }

    /// Whether a line is free, and on ground that is not much dearer than that under the one that it replaces.
    pub fn allows(self, new: &[Vec2], old: &[Vec2]) -> bool {
        let is_plain = self.map.mesh(self.profile).least_cost.is_none();
        self.is_free(new) && (is_plain || self.cost(new) * length(old) <= MOST_DEARER * self.cost(old) * length(new))
    }

    pub fn cost(self, line: &[Vec2]) -> f64 {
        match self.map.mesh(self.profile).least_cost {
            None => length(line),
            Some(_) => line.windows(2).map(|pair| self.stretch_cost(pair[0], pair[1])).sum(),
        }
    }

    fn stretch_cost(self, from: Vec2, to: Vec2) -> f64 {
        let (mesh, middle) = (self.map.mesh(self.profile), from.towards(to, 0.5));
        let start = mesh.locate(Point::from_pixels(from));
        match start.and_then(|start| mesh.price_line(start, Point::from_pixels(to))) {
            Some((_, cost)) => f64::from(cost) / UNITS_PER_PIXEL,
            None if from.distance(to) > PRICED_PART => self.stretch_cost(from, middle) + self.stretch_cost(middle, to),
            None => {
                let beside = || self.map.end_near(self.profile, middle).map(|end| mesh.cost_at(end.place.spot));
                let cost = Some(self.map.ground_px(self.profile, middle).cost).filter(|cost| cost.is_finite());
                from.distance(to) * f64::from(cost.or_else(beside).unwrap_or(1.0))
            }
        }
    }

    /// The distance from a stretch to the nearest wall, or `most` if that is less.
    pub fn clearance(self, from: Vec2, to: Vec2, most: f64) -> f64 {
        let mut least = most;
        self.map.walls_near(self.profile, from, to, most, |wall| least = least.min(wall.approach(from, to).1));
        least
    }
}

fn length(line: &[Vec2]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The direction that points out of a bend. Zero where there is none.
pub fn outwards(before: Vec2, corner: Vec2, after: Vec2) -> Vec2 {
    ((corner - before).unit() + (corner - after).unit()).unit()
}
