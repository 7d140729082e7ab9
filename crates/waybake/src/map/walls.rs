//! The true walls as they stand now, and what they mean to a route.

use super::NavMap;
use crate::{
    DoorId, ProfileId, Route,
    geometry::Vec2,
    limits::CLEARANCE_SLACK,
    world::{Wall, WallIndex, WallOwner},
};
use std::sync::Arc;

/// A route this near to a wall, in pixels, touches it.
const TOUCHING: f64 = 0.01;
/// How far along and beside a route to look, in pixels, to tell touching a wall from being stopped by it.
const PROBE: f64 = 0.1;

impl NavMap {
    /// Whether a door, link or obstacle that has changed since a route was found now blocks it.
    /// It takes no time if the map has not changed.
    pub fn blocks(&self, route: &Route) -> bool {
        if route.revision == self.revision() || route.points.is_empty() {
            return false;
        }
        if self.check_profile(route.profile).is_err() || route.links.iter().any(|taken| !self.is_link_open(taken.link))
        {
            return true;
        }
        if route.is_on_grid {
            return self.grid_blocks(route);
        }
        let pixel = |index: usize| Vec2::from(self.coordinates().to_pixels(route.points[index]));
        // A walk that lies wholly under an obstacle meets none of its walls.
        let mut starts = [0].into_iter().chain(route.links.iter().map(|taken| taken.point + 1));
        starts.any(|index| !self.is_walkable_px(route.profile, pixel(index)))
            || route.walked().any(|index| self.change_blocks(route.profile, pixel(index), pixel(index + 1)))
    }

    /// Whether a closed door or an obstacle is in the way of a straight stretch.
    fn change_blocks(&self, profile: ProfileId, from: Vec2, to: Vec2) -> bool {
        let (needed, mut is_blocked) = (self.needed_clearance(profile), false);
        self.changed_walls_near(from, to, needed, |wall| {
            let (at, gap) = wall.approach(from, to);
            is_blocked =
                is_blocked || (gap < needed && (needed > TOUCHING || self.stops_at(profile, wall, at, [from, to])));
        });
        is_blocked
    }

    /// A route that is nearer than this to a wall, in pixels, has no room there or, with no radius, touches it.
    fn needed_clearance(&self, profile: ProfileId) -> f64 {
        (self.radius_px(profile) - 2.0 * CLEARANCE_SLACK).max(TOUCHING)
    }

    /// Whether a stretch of no width is stopped where it touches a wall: it crosses, or has ground on neither side.
    fn stops_at(&self, profile: ProfileId, wall: Wall, at: Vec2, [from, to]: [Vec2; 2]) -> bool {
        let along = (to - from).unit() * PROBE;
        let is_free = |point: Vec2| self.is_walkable_px(profile, point);
        let is_squeezed = |point: Vec2| !is_free(point + along.left()) && !is_free(point - along.left());
        let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
            let [one, other] = [c, d].map(|end| (b - a).unit().cross(end - a));
            one.min(other) < -TOUCHING && one.max(other) > TOUCHING
        };
        let ends = [wall.from, wall.to];
        (straddles(ends, [from, to]) && straddles([from, to], ends))
            || [at - along, at, at + along]
                .into_iter()
                .filter(|point| point.nearest_on(from, to).distance(*point) < TOUCHING)
                .any(is_squeezed)
    }

    /// Visits the open doors whose closing could block a stretch, each with how far along the stretch it is.
    pub(crate) fn doors_on(&self, profile: ProfileId, from: Vec2, to: Vec2, mut visit: impl FnMut(DoorId, f64)) {
        let needed = self.needed_clearance(profile);
        self.world.door_walls.near(from, to, needed, |ends, door| {
            let (at, gap) = Wall { from: ends[0], to: ends[1], owner: WallOwner::Door(door) }.approach(from, to);
            if gap < needed && self.is_door_open(door) {
                visit(door, from.distance(at));
            }
        });
    }

    /// Visits every wall within `reach` pixels of a segment, which may be a point. Blocked terrain, closed doors and
    /// obstacles count. It may visit others, and may visit one twice.
    #[inline]
    pub(crate) fn walls_near(&self, profile: ProfileId, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(Wall)) {
        let walls = &self.world.walls[self.world.level.profiles[profile.0 as usize].open_ground as usize];
        walls.near(from, to, reach, |[from, to], ()| visit(Wall { from, to, owner: WallOwner::Map }));
        self.changed_walls_near(from, to, reach, visit);
    }

    #[inline]
    fn changed_walls_near(&self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(Wall)) {
        if !self.doors().is_empty() {
            self.world.door_walls.near(from, to, reach, |[from, to], door| {
                if !self.is_door_open(door) {
                    visit(Wall { from, to, owner: WallOwner::Door(door) });
                }
            });
        }
        if !self.state.obstacles.is_empty() {
            let index = self.state.obstacle_walls.get_or_init(|| {
                let obstacles = self.state.obstacles.iter();
                Arc::new(WallIndex::outside(obstacles.flat_map(|one| one.rings.iter().map(|ring| (&ring[..], one.id)))))
            });
            index.near(from, to, reach, |[from, to], id| visit(Wall { from, to, owner: WallOwner::Obstacle(id) }));
        }
    }

    /// Whether a disc that is swept along a segment keeps `radius` pixels from every wall, and touches none.
    pub(crate) fn is_clear(&self, profile: ProfileId, from: Vec2, to: Vec2, radius: f64) -> bool {
        let low = Vec2::new(from.x.min(to.x) - radius, from.y.min(to.y) - radius);
        let high = Vec2::new(from.x.max(to.x) + radius, from.y.max(to.y) + radius);
        let mut is_clear = true;
        self.walls_near(profile, from, to, radius, |wall| {
            let (a, b) = (wall.from, wall.to);
            let is_aside = (a.x < low.x && b.x < low.x) | (a.x > high.x && b.x > high.x);
            let is_aside = is_aside | (a.y < low.y && b.y < low.y) | (a.y > high.y && b.y > high.y);
            if is_clear && !is_aside {
                let gap = wall.approach(from, to).1;
                is_clear = gap >= radius && gap > 0.0;
            }
        });
        is_clear
    }
}
