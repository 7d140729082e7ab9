//! Casting a mover's disc along a straight line, against the true walls.

use super::triangles::through_disc;
use crate::{
    DoorId, Error, NavMap, ObstacleId, ProfileId,
    geometry::{Point, Vec2},
    limits::CLEARANCE_SLACK,
    map::ROUNDING,
    world::{Wall, WallOwner},
};

/// A mover with less radius than this, in pixels, is a point. Distances cannot tell a point that touches a wall from one
/// that enters it, so it is walked through the mesh instead, whose predicates are exact.
const POINT_RADIUS: f64 = 0.1;
/// A sweep is made in parts of this length, in pixels, so that a long ray which hits early looks at few walls.
const PART: f64 = 128.0;
/// Distances that differ by less than this, in pixels, are equal.
const NOISE: f64 = 1e-7;

/// Where a [ray cast](NavMap::raycast) met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    position: [f32; 2],
    point: [f32; 2],
    normal: [f32; 2],
    distance: f32,
    owner: WallOwner,
}

impl Hit {
    /// Where the mover's centre stops.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The point of the wall that it touches there. With no radius, that is the position.
    pub fn point(&self) -> [f32; 2] {
        self.point
    }

    /// The direction away from the wall, with a length of 1.
    pub fn normal(&self) -> [f32; 2] {
        self.normal
    }

    /// How far the position is from the start.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The closed door that was hit, if it was one.
    pub fn door(&self) -> Option<DoorId> {
        if let WallOwner::Door(door) = self.owner { Some(door) } else { None }
    }

    /// The placed obstacle that was hit, if it was one.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        if let WallOwner::Obstacle(obstacle) = self.owner { Some(obstacle) } else { None }
    }
}

/// A hit, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub distance: f64,
    pub point: Vec2,
    pub normal: Vec2,
    owner: WallOwner,
}

impl NavMap {
    /// The first wall that a profile's mover meets on the straight way from `start` to `goal`, or `None` if the way
    /// is clear. Blocked terrain, closed doors and obstacles are walls. To brush past one is no hit.
    ///
    /// Fails with [`Error::StartOutside`] if the mover does not fit at the start.
    ///
    /// ```
    /// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (profile, [x, y]) = (map.profiles()[0].id(), map.markers()[0].position());
    /// let hit = map.raycast(profile, [x, y], [x + 10_000.0, y])?.expect("the map has an edge");
    /// assert!(hit.normal()[0] < 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast(
        &self,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<Option<Hit>, Error> {
        let ([from, to], coordinates) = (self.line_in(profile, start.into(), goal.into())?, self.coordinates());
        let contact = self.cast(profile, from, to, CLEARANCE_SLACK + ROUNDING);
        Ok(contact.filter(|contact| contact.distance < from.distance(to) - ROUNDING).map(|contact| Hit {
            position: coordinates.position_out(from + (to - from).unit() * contact.distance),
            point: coordinates.position_out(contact.point),
            normal: coordinates.with_scale(1.0).vector_out(contact.normal),
            distance: coordinates.length_out(contact.distance),
            owner: contact.owner,
        }))
    }

    /// A line that starts where the mover fits, in pixels. It is cut off well outside the map.
    pub(super) fn line_in(&self, profile: ProfileId, start: [f32; 2], goal: [f32; 2]) -> Result<[Vec2; 2], Error> {
        self.check_profile(profile)?;
        let [from, to] = self.ends_in(start, goal)?;
        self.end_at(profile, from).ok_or(Error::StartOutside)?;
        let bounds = self.world.level.bounds;
        let longest = 2.0 * bounds.min.to_pixels().distance(bounds.max.to_pixels());
        Ok([from, if from.distance(to) > longest { from + (to - from).unit() * longest } else { to }])
    }

    pub(crate) fn is_point_sized(&self, profile: ProfileId) -> bool {
        self.radius_px(profile) < POINT_RADIUS
    }

    /// Where the mover first touches a wall that it would go on to enter by more than `graze` pixels.
    pub(super) fn cast(&self, profile: ProfileId, from: Vec2, to: Vec2, graze: f64) -> Option<Contact> {
        if self.is_point_sized(profile) { self.trace(profile, from, to) } else { self.sweep(profile, from, to, graze) }
    }

    fn sweep(&self, profile: ProfileId, from: Vec2, to: Vec2, graze: f64) -> Option<Contact> {
        let (radius, length, direction) = (self.radius_px(profile), from.distance(to), (to - from).unit());
        let (mut first, mut done) = (None::<(f64, Wall)>, 0.0);
        while done < first.map_or(length, |first| first.0) {
            let [near, far] = [done, length.min(done + PART)].map(|distance| from + direction * distance);
            self.walls_near(profile, near, far, radius, |wall| {
                let gap = wall.approach(from, to).1;
                // A mover that starts too near to a wall may stay as near.
                if gap < radius - graze && gap < wall.distance_squared(from).sqrt() - NOISE {
                    let distance = first_touch(wall, from, direction, radius).min(length);
                    if first.is_none_or(|first| distance < first.0) {
                        first = Some((distance, wall));
                    }
                }
            });
            done += PART;
        }
        first.map(|(distance, wall)| {
            let centre = from + direction * distance;
            let point = centre.nearest_on(wall.from, wall.to);
            Contact { distance, point, normal: (centre - point).unit(), owner: wall.owner }
        })
    }

    fn trace(&self, profile: ProfileId, from: Vec2, to: Vec2) -> Option<Contact> {
        let mut share = 0.0_f32;
        if let Some(start) = self.end_at(profile, from)
            && let Some(_) = self.mesh(profile).walk_with::<true>(start.place, Point::from_pixels(to), |stretch| {
                share = stretch.until.max(0.0);
            })
        {
            return None;
        }
        let (at, direction) = (from.towards(to, share.into()), (to - from).unit());
        let distance = from.distance(at);
        let mut contact = Contact { distance, point: at, normal: -direction, owner: WallOwner::Map };
        let mut least = 2.0 * POINT_RADIUS + distance * f64::from(f32::EPSILON);
        self.walls_near(profile, at, at, least, |wall| {
            let (point, normal) = (at.nearest_on(wall.from, wall.to), (wall.to - wall.from).left().unit());
            // Of two walls that meet at the hit, prefer the one that faces the ray.
            let rank = at.distance(point) + ROUNDING * (1.0 + normal.dot(direction));
            if normal.dot(direction) < POINT_RADIUS && rank < least {
                (least, contact) = (rank, Contact { distance, point, normal, owner: wall.owner });
            }
        });
        Some(contact)
    }
}

/// How far a disc goes along a unit direction before it touches a wall that is in its way.
fn first_touch(wall: Wall, from: Vec2, direction: Vec2, radius: f64) -> f64 {
    if wall.distance_squared(from).sqrt() <= radius + NOISE {
        return 0.0;
    }
    let along = (wall.to - wall.from).unit();
    let (height, rise) = (along.cross(from - wall.from), along.cross(direction));
    let to_face = (radius.copysign(height) - height) / rise;
    let foot = along.dot(from + direction * to_face - wall.from);
    let face = (0.0..=wall.from.distance(wall.to)).contains(&foot).then_some(to_face);
    let ends = [wall.from, wall.to].map(|end| through_disc(from, direction, end, radius).map(|[entry, _]| entry));
    ends.into_iter().chain([face]).flatten().filter(|&distance| distance >= 0.0).reduce(f64::min).unwrap_or(0.0)
}
