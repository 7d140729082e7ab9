//! The part of a mover that changes at every step: where it is, and how its velocity and facing follow its will.

use super::{
    limits::{Limits, walls_within},
    room::Room,
};
use crate::{MoverSettings, NavMap, ProfileId, geometry::Vec2, walls::Wall};
use std::hint::select_unpredictable;

/// In pixels: how much nearer than its radius a body may come to a wall. Routes come 0.03 nearer, so that a gap
/// exactly as wide as the mover is open, and the body has to be able to follow them.
const WALL_SLACK: f64 = 0.05;
/// In pixels: even a point keeps this far from walls, so that it always knows which side it is on.
const LEAST_CLEARANCE: f64 = 0.02;
/// In pixels: distances that scale with a mover take it to be at least this large.
const LEAST_SIZE: f64 = 2.0;
/// Within this share of its top speed of the velocity that it wants, a body takes it on, where easing never would.
const CLOSE_ENOUGH: f64 = 0.03;
/// In pixels: a body this near to where it wants to stop is there.
pub(crate) const THERE: f64 = 0.05;
/// In a body's sizes: how far it looks for walls when its room has run out.
const ROOM: f64 = 5.0;
/// The share of its braking that a body plans with, which leaves some for being late.
const PLANNED_BRAKING: f64 = 0.6;

/// How a body takes part in a crowd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gait {
    /// The slot holds no mover.
    #[default]
    Vacant,
    Standing,
    Walking,
    Steered,
}

/// In pixels and seconds.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))] // What neighbours read comes first, within one cache line.
pub(crate) struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The way that its route leads, whatever it does about other movers. Zero while it stands.
    pub heading: Vec2,
    pub radius: f64,
    pub gait: Gait,
    pub is_immovable: bool,
    /// It passes through other movers, and they through it.
    pub is_ghost: bool,
    /// It has been stuck, and now goes by rank alone where it would otherwise queue.
    pub is_pressing: bool,

    pub profile: ProfileId,
    /// The higher goes first.
    pub rank: i64,
    /// On the ground that it is on.
    pub top_speed: f64,
    pub wanted: Vec2,
    /// Until then, it keeps to one side of a passage.
    pub keeps_side_until: f64,
    /// Where it brakes to a halt, once that is near and straight ahead.
    pub halt: Option<Vec2>,
    pub facing: Vec2,
    pub spin: f64,

    pub room: Room,
    /// What it keeps from walls.
    pub clearance: f64,
    pub acceleration: f64,
    braking: f64,
    smoothing: f64,
    turn_rate: f64,
    is_forward_only: bool,
}

impl Body {
    pub fn standing_at(position: Vec2) -> Body {
        Body { position, facing: Vec2::new(1.0, 0.0), gait: Gait::Standing, ..Body::default() }
    }

    pub fn tune(&mut self, map: &NavMap, settings: &MoverSettings, profile: ProfileId) {
        let pixels = |length| map.coordinates().length_in(length);
        self.profile = profile;
        self.radius = pixels(settings.radius());
        self.clearance = (map.state().view(profile).radius() - WALL_SLACK).max(LEAST_CLEARANCE);
        self.top_speed = pixels(settings.speed());
        self.acceleration = pixels(settings.acceleration());
        self.braking = pixels(settings.braking());
        self.smoothing = settings.smoothing().into();
        self.turn_rate = settings.turn_rate().into();
        self.is_forward_only = settings.forward_only();
        self.is_immovable = settings.immovable();
        self.room = Room::default();
    }

    /// Reads from each of its cache lines. The result means nothing.
    #[inline]
    pub fn fetch(&self) -> f64 {
        self.radius + self.top_speed + self.facing.x + self.clearance
    }

    /// The length that its other distances are measured in.
    #[inline]
    pub fn size(&self) -> f64 {
        self.radius.max(LEAST_SIZE)
    }

    #[inline]
    pub fn is_still(&self) -> bool {
        self.velocity == Vec2::ZERO && self.wanted == Vec2::ZERO
    }

    /// The gap between two bodies, which is negative if they overlap.
    #[inline]
    pub fn gap_to(&self, other: &Body) -> f64 {
        self.position.distance(other.position) - self.radius - other.radius
    }

    /// Whether it could walk straight from one point to another, at most brushing a wall.
    pub fn fits_along(&self, map: &NavMap, from: Vec2, to: Vec2) -> bool {
        (self.room.holds(from) && self.room.holds(to))
            || map.state().view(self.profile).walls().is_clear(
                from,
                to,
                (self.clearance - WALL_SLACK).max(LEAST_CLEARANCE / 4.0),
            )
    }

    #[inline]
    pub fn sees(&self, map: &NavMap, point: Vec2) -> bool {
        self.fits_along(map, self.position, point)
    }

    /// How far it needs to come to a halt from its top speed.
    pub fn braking_distance(&self) -> f64 {
        self.top_speed * self.top_speed / (2.0 * PLANNED_BRAKING * self.braking)
    }

    /// The speed from which it can slow to `then` within a distance.
    #[inline]
    pub fn speed_before(&self, distance: f64, then: f64) -> f64 {
        (then * then + 2.0 * PLANNED_BRAKING * self.braking * distance).sqrt()
    }

    #[inline]
    pub fn is_at_halt(&self) -> bool {
        self.halt.is_some_and(|halt| (halt - self.position).length_squared() < THERE * THERE)
    }

    /// Lets it come to rest.
    pub fn relax(&mut self) {
        (self.wanted, self.halt) = (Vec2::ZERO, None);
    }

    /// The move that it would make in the next `seconds` if nothing were in the way.
    #[inline]
    pub fn free_step(&self, seconds: f64) -> Vec2 {
        match self.halt {
            Some(halt) => self.step_to_halt(halt, seconds),
            None => self.eased(self.wanted, seconds) * seconds,
        }
    }

    fn step_to_halt(&self, halt: Vec2, seconds: f64) -> Vec2 {
        let offset = halt - self.position;
        let distance = offset.length();
        let (direction, limit) = (offset.unit(), self.speed_before(distance, 0.0));
        let mut speed = self.wanted.length();
        if self.is_forward_only {
            // Any faster, and the halt would lie inside its turning circle.
            speed = speed.min(self.turn_rate * distance / (4.0 * self.facing.cross(direction).abs()).max(1e-3));
        }
        let step = at_most(self.eased(direction * speed, seconds), limit) * seconds;
        let lands = step.dot(direction) >= distance || distance < THERE;
        if lands { at_most(offset, self.top_speed * seconds) } else { step }
    }

    /// Its velocity after `seconds` of trying for another.
    #[inline]
    fn eased(&self, mut wanted: Vec2, seconds: f64) -> Vec2 {
        if self.is_forward_only {
            let alignment = self.facing.dot(wanted.unit()).max(0.0);
            wanted = self.facing * (wanted.length() * alignment * alignment * alignment);
        }
        let close = (CLOSE_ENOUGH * self.top_speed).min(self.acceleration * seconds);
        let is_close = (wanted - self.velocity).length_squared() < close * close;
        let change = (wanted - self.velocity) * (seconds / (self.smoothing + seconds));
        let is_braking = wanted.dot(self.velocity) < 0.5 * self.velocity.length_squared();
        let mut velocity = self.velocity
            + at_most(change, seconds * select_unpredictable(is_braking, self.braking, self.acceleration));
        if self.is_forward_only {
            velocity = self.facing * velocity.dot(self.facing).max(0.0);
        }
        select_unpredictable(is_close, wanted, velocity)
    }

    /// Adds the walls that a move of `reach` could touch, and notes its room. `walls` is scratch space.
    pub fn limit_by_walls(&mut self, map: &NavMap, reach: f64, walls: &mut Vec<Wall>, limits: &mut Limits) {
        if self.room.holds_round(self.position, reach) {
            return;
        }
        let (at, sight) = (self.position, reach + ROOM * self.size());
        walls_within(map, self.profile, at, self.clearance + sight, walls);
        self.room = Room::among(walls, at, self.clearance, sight);
        if !self.room.holds_round(at, reach) {
            walls.iter().for_each(|wall| limits.add_wall(wall, at, self.clearance, reach));
        }
    }

    /// Makes a move that has been found to be safe.
    #[inline]
    pub fn advance(&mut self, step: Vec2, seconds: f64) {
        self.position += step;
        self.velocity = step * (1.0 / seconds);
    }

    /// Turns towards where it is going of its own will: a shove does not spin it round.
    #[inline]
    pub fn turn(&mut self, seconds: f64) {
        const ALIGNED: f64 = 4e-3;
        let wanted = self.halt.map_or(self.wanted, |halt| (halt - self.position).unit() * self.wanted.length());
        let follows_velocity = !self.is_forward_only & (self.velocity.dot(wanted) > 0.0);
        let target = select_unpredictable(follows_velocity, self.velocity + wanted * 0.25, wanted);
        let (ahead, aside) = (self.facing.dot(target), self.facing.cross(target));
        // Rotations are given by the tangent of half their angle, which needs no trigonometry.
        let error = select_unpredictable(ahead > 0.0, aside / (target.length() + ahead), 1_f64.copysign(aside));
        let error = select_unpredictable(aside.abs() <= ALIGNED * ahead, 0.0, error);
        let most = 0.5 * self.turn_rate * seconds;
        let half = (error * seconds / (0.5 * self.smoothing + seconds)).clamp(-most, most);
        self.facing =
            (self.facing * (1.0 - half * half) + self.facing.left() * (2.0 * half)) * (1.0 / (1.0 + half * half));
        self.spin = 2.0 * half / seconds;
    }
}

/// The vector, shortened to `length` if it is longer.
#[inline]
pub(crate) fn at_most(vector: Vec2, length: f64) -> Vec2 {
    let squared = vector.length_squared();
    vector * select_unpredictable(squared > length * length, length / squared.sqrt(), 1.0)
}
