//! The true walls, which no radius has moved: what movers collide with and rays hit. All is in pixels.

mod index;
mod sweep;
mod wall;

pub use index::WallIndex;
pub use sweep::Contact;
pub use wall::{Wall, WallOwner};

use crate::{
    base::{DoorId, ObstacleId},
    geometry::{Vec2, closest_approach},
};

/// The walls that stop one profile now. Blocked terrain, closed doors and obstacles count.
#[derive(Clone, Copy, Debug)]
pub struct Walls<'a> {
    /// The outline of the profile's open ground.
    pub baked: &'a WallIndex<()>,
    /// The outlines of all doors, and which doors are open.
    pub doors: &'a WallIndex<DoorId>,
    pub open_doors: &'a [bool],
    pub obstacles: Option<&'a WallIndex<ObstacleId>>,
}

impl Walls<'_> {
    /// Visits every wall within `reach` of a segment, which may be a point. It may visit others, and may visit one
    /// twice.
    #[inline]
    pub fn near(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(Wall)) {
        self.baked.near(from, to, reach, |[from, to], ()| visit(Wall { from, to, owner: WallOwner::Map }));
        self.changeable_near(from, to, reach, visit);
    }

    /// The same, for closed doors and obstacles alone.
    #[inline]
    pub fn changeable_near(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(Wall)) {
        if !self.open_doors.is_empty() {
            self.doors.near(from, to, reach, |[from, to], door| {
                if !self.open_doors[door.index()] {
                    visit(Wall { from, to, owner: WallOwner::Door(door) });
                }
            });
        }
        if let Some(obstacles) = self.obstacles {
            obstacles.near(from, to, reach, |[from, to], id| visit(Wall { from, to, owner: WallOwner::Obstacle(id) }));
        }
    }

    /// Visits the open doors that a segment comes nearer to than `reach`, each with how far along the segment that is.
    pub fn open_doors_on(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(DoorId, f64)) {
        self.doors.near(from, to, reach, |ends, door| {
            let (at, gap) = closest_approach([from, to], ends);
            if gap < reach && self.open_doors[door.index()] {
                visit(door, from.distance(at));
            }
        });
    }

    /// Whether a disc that is swept along a segment keeps `radius` from every wall, and touches none.
    pub fn is_clear(self, from: Vec2, to: Vec2, radius: f64) -> bool {
        let low = Vec2::new(from.x.min(to.x) - radius, from.y.min(to.y) - radius);
        let high = Vec2::new(from.x.max(to.x) + radius, from.y.max(to.y) + radius);
        let mut is_clear = true;
        self.near(from, to, radius, |wall| {
            let (a, b) = (wall.from, wall.to);
            let is_aside = (a.x < low.x && b.x < low.x) | (a.x > high.x && b.x > high.x);
            let is_aside = is_aside | (a.y < low.y && b.y < low.y) | (a.y > high.y && b.y > high.y);
            if is_clear && !is_aside {
                let (_, gap) = wall.approach(from, to);
                is_clear = gap >= radius && gap > 0.0;
            }
        });
        is_clear
    }

    /// The distance from a segment to the nearest wall, or `most` if that is less.
    pub fn clearance(self, from: Vec2, to: Vec2, most: f64) -> f64 {
        let mut least = most;
        self.near(from, to, most, |wall| least = least.min(wall.approach(from, to).1));
        least
    }

    /// The direction and the distance of the nearest wall, if one is within `reach`.
    pub fn nearest(self, at: Vec2, reach: f64) -> Option<(Vec2, f64)> {
        let mut nearest = None;
        let mut least = reach * reach;
        self.near(at, at, reach, |wall| {
            let squared = wall.distance_squared(at);
            if squared < least {
                nearest = Some(wall);
                least = squared;
            }
        });
        nearest.map(|wall| wall.direction_from(at))
    }

    /// Where a disc that moves along a segment first touches a wall that it would go on to enter by more than `graze`.
    pub fn sweep(self, from: Vec2, to: Vec2, radius: f64, graze: f64) -> Option<Contact> {
        sweep::sweep(self, from, to, radius, graze)
    }
}
