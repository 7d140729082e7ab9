//! The true walls, which no radius has moved: what movers collide with and rays hit. All is in pixels.

mod index;
mod moved;
mod placed;
mod sweep;
mod wall;

pub use index::WallIndex;
pub use moved::MovedWalls;
pub use placed::PlacedWalls;
pub use sweep::Contact;
pub use wall::{Wall, WallOwner};

use crate::{
    base::{DoorId, sort::sort_by},
    geometry::{Bounds, Point, Vec2, closest_approach},
};
use index::Nearby;

/// The walls that stop one profile now. Blocked terrain, closed doors and obstacles count.
#[derive(Clone, Copy, Debug)]
pub struct Walls<'a> {
    /// The outline of the profile's open ground, and the squares in which that has changed.
    pub baked: &'a WallIndex<()>,
    pub moved: &'a MovedWalls,
    /// The outlines of the baked doors, and of the doors and obstacles that the game has placed.
    pub doors: &'a WallIndex<DoorId>,
    pub placed: &'a PlacedWalls,
    pub open_doors: &'a [bool],
    /// In ascending order. They are open, and no longer doors.
    pub removed_doors: &'a [u32],
}

impl Walls<'_> {
    /// Visits every wall within `reach` of a segment, which may be a point. It may visit others, and may visit one
    /// twice.
    #[inline]
    pub fn near(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(Wall)) {
        let (nearby, is_as_baked) = (Nearby::new(from, to, reach), self.moved.is_unused());
        self.baked.near(nearby, |ends, ()| {
            if is_as_baked || !self.moved.has_dropped(ends) {
                visit(wall(ends, WallOwner::Map));
            }
        });
        if !(is_as_baked && self.placed.is_unused() && self.open_doors.is_empty()) {
            self.changeable(nearby, &mut visit);
        }
    }

    /// The same, for those that may not have been there when the map was loaded.
    pub fn changeable_near(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(Wall)) {
        self.changeable(Nearby::new(from, to, reach), &mut visit);
    }

    fn changeable(self, nearby: Nearby, visit: &mut dyn FnMut(Wall)) {
        self.solids(nearby, |ends, owner| match owner {
            WallOwner::Door(door) if self.open_doors[door.index()] => {}
            _ => visit(wall(ends, owner)),
        });
        if !self.moved.is_unused() {
            self.moved.near(nearby, &mut |ends| visit(wall(ends, WallOwner::Map)));
        }
    }

    /// The outlines of the doors, open or not, and of the obstacles.
    #[inline]
    fn solids(self, nearby: Nearby, mut visit: impl FnMut([Point; 2], WallOwner)) {
        if !self.open_doors.is_empty() {
            self.doors.near(nearby, |ends, door| visit(ends, WallOwner::Door(door)));
        }
        if !self.placed.is_unused() {
            self.placed.near(nearby, &mut visit);
        }
    }

    /// Those of the open ground that enter a box, and perhaps others. Doors and obstacles are left out.
    pub fn of_map_in(self, bounds: Bounds) -> Vec<[Point; 2]> {
        let mut walls = Vec::new();
        self.baked.meeting(bounds, &mut |wall| walls.extend((!self.moved.has_dropped(wall)).then_some(wall)));
        walls.extend(self.moved.within(bounds));
        sort_by(&mut walls, Ord::cmp);
        walls.dedup();
        walls
    }

    /// Visits the open doors that a segment comes nearer to than `reach`, each with how far along the segment that is.
    pub fn open_doors_on(self, from: Vec2, to: Vec2, reach: f64, mut visit: impl FnMut(DoorId, f64)) {
        self.solids(Nearby::new(from, to, reach), |ends, owner| {
            let WallOwner::Door(door) = owner else { return };
            let (at, gap) = closest_approach([from, to], ends.map(Point::to_pixels));
            if gap < reach && self.open_doors[door.index()] && self.removed_doors.binary_search(&door.0).is_err() {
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

#[inline]
fn wall([from, to]: [Point; 2], owner: WallOwner) -> Wall {
    Wall { from: from.to_pixels(), to: to.to_pixels(), owner }
}
