//! The part of a mover that changes at every step: where it is, and how its velocity and facing follow its will.

use super::{clear_area::ClearArea, rank::Rank, settings::MoverSettings};
use crate::base::ProfileId;
use crate::crowd::constraints::{Constraints, walls_within};
use crate::{geometry::Vec2, map::ProfileView, walls::Wall};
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
pub const THERE: f64 = 0.05;
/// In pixels: two bodies that are this far into each other were put there, and come apart.
pub const OVERLAP: f64 = 0.02;
/// In a body's sizes: how far it looks for walls when it has left its clear area.
const WALL_SIGHT: f64 = 5.0;
/// The share of its braking that a body plans with, which leaves some for being late.
const PLANNED_BRAKING: f64 = 0.6;
/// The cosine of the angle between two headings under which they meet.
pub const MEETING: f64 = -0.4;
/// The cosine of the angle between two headings over which they go the same way.
pub const SAME_WAY: f64 = 0.55;

/// How a body takes part in a crowd. It follows from the mover's activity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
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
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The way that its route leads, whatever it does about other movers. Zero while it stands.
    pub heading: Vec2,
    pub radius: f64,
    pub mode: Mode,
    pub is_immovable: bool,
    /// It passes through other movers, and they through it.
    pub is_ghost: bool,
    /// It has been stuck, and now goes by rank alone where it would otherwise queue.
    pub is_pressing: bool,

    pub profile: ProfileId,
    pub rank: Rank,
    /// On the ground that it is on.
    pub top_speed: f64,
    pub wanted: Vec2,
    /// Until then, it keeps to one side of a passage.
    pub keeps_side_until: f64,
    /// Where it brakes to a halt, once that is near and straight ahead.
    pub halt: Option<Vec2>,
    pub facing: Vec2,
    pub spin: f64,

    pub clear_area: ClearArea,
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
        Body { position, facing: Vec2::new(1.0, 0.0), mode: Mode::Standing, ..Body::default() }
    }

    pub fn tune(&mut self, view: ProfileView, settings: &MoverSettings) {
        let pixels = |length| view.coordinates().length_in(length);
        self.profile = view.profile();
        self.radius = pixels(settings.radius());
        self.clearance = (view.radius() - WALL_SLACK).max(LEAST_CLEARANCE);
        self.top_speed = pixels(settings.speed());
        self.acceleration = pixels(settings.acceleration());
        self.braking = pixels(settings.braking());
        self.smoothing = settings.smoothing().into();
        self.turn_rate = settings.turn_rate().into();
        self.is_forward_only = settings.forward_only();
        self.clear_area = ClearArea::default();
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
    pub fn is_present(&self) -> bool {
        self.mode != Mode::Vacant
    }

    #[inline]
    pub fn is_walking(&self) -> bool {
        self.mode == Mode::Walking
    }

    #[inline]
    pub fn is_standing(&self) -> bool {
        self.mode == Mode::Standing
    }

    #[inline]
    pub fn is_still(&self) -> bool {
        self.velocity == Vec2::ZERO && self.wanted == Vec2::ZERO
    }

    /// Whether no other mover can have it make room.
    #[inline]
    pub fn stays_put(&self) -> bool {
        self.is_immovable || self.mode == Mode::Steered
    }

    /// The gap between two bodies, which is negative if they overlap.
    #[inline]
    pub fn gap_to(&self, other: &Body) -> f64 {
        self.position.distance(other.position) - self.radius - other.radius
    }

    #[inline]
    pub fn overlaps(&self, other: &Body) -> bool {
        let deep = (self.radius + other.radius - OVERLAP).max(0.0);
        (self.position - other.position).length_squared() < deep * deep
    }

    #[inline]
    pub fn goes_same_way_as(&self, other: &Body) -> bool {
        self.heading.dot(other.heading) > SAME_WAY
    }

    /// Whether it has to wait for the other where their ways cross: the one behind does if they go the same way, and
    /// else the one of lower rank.
    pub fn defers_to(&self, other: &Body) -> bool {
        let queues = |body: &Body| body.is_walking() && !body.is_pressing;
        if other.stays_put() {
            other.is_immovable || other.rank.priority() >= self.rank.priority()
        } else if queues(self) && queues(other) && self.goes_same_way_as(other) {
            // For two that make for one point, this is so exactly if the other is nearer to it.
            (other.position - self.position).dot(self.heading + other.heading) > 0.0
        } else {
            other.rank > self.rank && !self.is_immovable
        }
    }

    /// Whether it could walk straight from one point to another, at most brushing a wall.
    pub fn fits_along(&self, view: ProfileView, from: Vec2, to: Vec2) -> bool {
        (self.clear_area.holds(from) && self.clear_area.holds(to))
            || view.walls().is_clear(from, to, (self.clearance - WALL_SLACK).max(LEAST_CLEARANCE / 4.0))
    }

    #[inline]
    pub fn sees(&self, view: ProfileView, point: Vec2) -> bool {
        self.fits_along(view, self.position, point)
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
        self.wanted = Vec2::ZERO;
        self.halt = None;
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
        let (distance, direction) = (offset.length(), offset.unit());
        let mut speed = self.wanted.length();
        if self.is_forward_only {
            // Any faster, and the halt would lie inside its turning circle.
            speed = speed.min(self.turn_rate * distance / (4.0 * self.facing.cross(direction).abs()).max(1e-3));
        }
        let step = at_most(self.eased(direction * speed, seconds), self.speed_before(distance, 0.0)) * seconds;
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
        let most_change = seconds * select_unpredictable(is_braking, self.braking, self.acceleration);
        let mut velocity = self.velocity + at_most(change, most_change);
        if self.is_forward_only {
            velocity = self.facing * velocity.dot(self.facing).max(0.0);
        }
        select_unpredictable(is_close, wanted, velocity)
    }

    /// Adds the walls that a move of `reach` could touch, and renews its clear area. `walls` is scratch space.
    pub fn constrain_by_walls(
        &mut self,
        view: ProfileView,
        reach: f64,
        walls: &mut Vec<Wall>,
        constraints: &mut Constraints,
    ) {
        if self.clear_area.holds_round(self.position, reach) {
            return;
        }
        let (at, sight) = (self.position, reach + WALL_SIGHT * self.size());
        walls_within(view.walls(), at, self.clearance + sight, walls);
        self.clear_area = ClearArea::among(walls, at, self.clearance, sight);
        if !self.clear_area.holds_round(at, reach) {
            walls.iter().for_each(|wall| constraints.add_wall(wall, at, self.clearance, reach));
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
        /// In radians: within this it faces the right way, and stops turning.
        const ALIGNED: f64 = 4e-3;
        /// The weight of the velocity that it wants beside the one that it has, so that it leads with its face.
        const ANTICIPATION: f64 = 0.25;
        let wanted = self.halt.map_or(self.wanted, |halt| (halt - self.position).unit() * self.wanted.length());
        let follows_velocity = !self.is_forward_only & (self.velocity.dot(wanted) > 0.0);
        let target = select_unpredictable(follows_velocity, self.velocity + wanted * ANTICIPATION, wanted);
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
pub fn at_most(vector: Vec2, length: f64) -> Vec2 {
    let squared = vector.length_squared();
    vector * select_unpredictable(squared > length * length, length / squared.sqrt(), 1.0)
}
