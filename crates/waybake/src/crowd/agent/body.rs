//! The part of a mover that changes at every step: where it is, and how its velocity and facing follow its will.

use super::{clear_area::ClearArea, rank::Rank, settings::Detail, settings::MoverSettings};
use crate::base::{ProfileId, tolerances::BODY_SLACK};
use crate::crowd::constraints::{Constraints, walls_within};
use crate::format::save::pack::packed;
use crate::geometry::{Coordinates, Vec2};
use crate::map::{Access, MapState, ProfileView};
use crate::walls::Wall;
use std::hint::select_unpredictable;

/// In pixels: how much nearer than its clearance a line may come to a wall, and still count as one that a body can walk.
const BRUSHING: f64 = 0.05;
/// In a body's sizes: the farthest that it should go in one move.
const LONGEST_STRIDE: f64 = 0.75;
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
    /// The layers that it is on, and those that it collides with.
    pub layers: u16,
    pub collides_with: u16,

    pub rank: Rank,
    /// Its own slot, and that of a mover which it never shoves: its quarry, or its leader on the march.
    pub index: u32,
    pub spares: u32,
    /// The teams that it makes way for, and its own.
    allies: u32,
    team: u8,
    pub is_rooted: bool,
    is_forward_only: bool,
    /// At its last thought it was keeping to one side of a passage with traffic both ways.
    pub is_in_street: bool,
    /// On the ground that it is on.
    pub top_speed: f64,
    pub wanted: Vec2,
    /// Until then, it keeps to one side of a passage.
    pub keeps_side_until: f64,
    /// Where it brakes to a halt, once that is near and straight ahead.
    pub halt: Option<Vec2>,
    pub facing: Vec2,
    pub spin: f32,
    keys: u32,

    pub clear_area: ClearArea,
    /// What it keeps from walls.
    pub clearance: f64,
    pub acceleration: f64,
    pub profile: ProfileId,
    /// The factor of the ground on its speed, and how far it can surely walk before that or its zones change.
    pub ground_speed: f32,
    pub even_ground: f32,
    braking: f32,
    smoothing: f32,
    turn_rate: f32,
    turn_damping: f32,
    /// It steps from tile to tile, and the solver leaves it alone.
    pub is_tile_locked: bool,
}

const _: () = assert!(size_of::<Body>() == 256);

impl Body {
    pub const NOBODY: u32 = u32::MAX;

    pub fn standing_at(index: usize, position: Vec2) -> Body {
        Body {
            index: index as u32,
            position,
            facing: Vec2::new(1.0, 0.0),
            mode: Mode::Standing,
            spares: Body::NOBODY,
            ground_speed: 1.0,
            ..Body::default()
        }
    }

    /// Takes its measure from a profile, and forgets what it knew of the walls.
    pub fn fit(&mut self, view: ProfileView) {
        self.profile = view.profile();
        self.clearance = (view.radius() - BODY_SLACK).max(LEAST_CLEARANCE);
        self.clear_area = ClearArea::default();
    }

    pub fn tune(&mut self, settings: &MoverSettings, coordinates: Coordinates) {
        let pixels = |length| coordinates.length_in(length);
        self.radius = pixels(settings.radius());
        self.top_speed = pixels(settings.speed()) * f64::from(self.ground_speed);
        self.acceleration = pixels(settings.acceleration());
        self.braking = (pixels(settings.braking()) as f32).clamp(f32::MIN_POSITIVE, f32::MAX);
        self.smoothing = settings.smoothing();
        self.turn_rate = settings.turn_rate();
        self.turn_damping = settings.turn_damping();
        self.is_forward_only = settings.forward_only();
        self.is_rooted = settings.rooted();
        self.layers = if settings.detail() == Detail::RouteOnly { 0 } else { settings.layers() };
        self.collides_with = settings.collides_with();
        self.is_tile_locked = settings.grid_steps().is_some();
        self.keys = settings.keys();
        self.team = settings.team();
        self.allies = settings.makes_way_for();
    }

    /// The map as it stops this body.
    #[inline]
    pub fn view<'a>(&self, map: &'a MapState) -> ProfileView<'a> {
        map.view_for(self.profile, Access { keys: self.keys, ..Access::default() })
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

    /// Whether it stands, and will not be moved by anyone.
    #[inline]
    pub fn is_fixture(&self) -> bool {
        self.is_rooted || (self.is_immovable && self.is_standing()) || (self.mode == Mode::Steered && self.is_still())
    }

    /// Whether it collides with anyone at all.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.layers != 0 && self.collides_with != 0
    }

    /// Whether the two could ever touch.
    #[inline]
    pub fn shares_layer(&self, other: &Body) -> bool {
        (self.layers & other.collides_with != 0) & (other.layers & self.collides_with != 0)
    }

    /// Whether the two are solid to each other now.
    #[inline]
    pub fn collides(&self, other: &Body) -> bool {
        self.shares_layer(other) & !self.is_ghost & !other.is_ghost
    }

    /// Whether it lets the other shove it or send it aside.
    #[inline]
    pub fn makes_way_for(&self, other: &Body) -> bool {
        !self.is_immovable && self.is_well_disposed_to(other)
    }

    /// The same, if it can be moved at all.
    #[inline]
    pub fn is_well_disposed_to(&self, other: &Body) -> bool {
        self.allies >> other.team & 1 == 1 && other.spares != self.index
    }

    /// Whether the other stands, and has to be walked round.
    #[inline]
    pub fn is_stopped_by(&self, other: &Body) -> bool {
        let holds_ground = other.is_standing() && !other.makes_way_for(self);
        (holds_ground || (other.is_fixture() && self.defers_to(other))) && self.collides(other)
    }

    /// The moves that it needs to cover this time at its top speed.
    #[inline]
    pub fn moves_for(&self, seconds: f64) -> u32 {
        let (distance, stride) = (self.top_speed * seconds, LONGEST_STRIDE * self.size());
        if distance <= stride { 1 } else { (distance / stride).ceil() as u32 }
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
        if !other.makes_way_for(self) {
            true
        } else if other.mode == Mode::Steered {
            other.rank.priority() >= self.rank.priority()
        } else if queues(self) && queues(other) && self.goes_same_way_as(other) {
            // For two that make for one point, this is so exactly if the other is nearer to it.
            (other.position - self.position).dot(self.heading + other.heading) > 0.0
        } else {
            other.rank > self.rank && self.makes_way_for(other)
        }
    }

    /// Whether it could walk straight from one point to another, at most brushing a wall.
    pub fn fits_along(&self, view: ProfileView, from: Vec2, to: Vec2) -> bool {
        (self.clear_area.holds(from) && self.clear_area.holds(to))
            || view.walls().is_clear(from, to, (self.clearance - BRUSHING).max(LEAST_CLEARANCE / 4.0))
    }

    /// How far along a line it could walk before it met a wall.
    pub fn reach_towards(&self, view: ProfileView, from: Vec2, to: Vec2) -> Vec2 {
        let contact = view.walls().sweep(from, to, view.radius().max(2.0 * BRUSHING), 1.5 * BRUSHING);
        contact.map_or(to, |contact| from + (to - from).unit() * (contact.distance - BRUSHING).max(0.0))
    }

    #[inline]
    pub fn sees(&self, view: ProfileView, point: Vec2) -> bool {
        self.fits_along(view, self.position, point)
    }

    /// How far it needs to come to a halt from its top speed.
    pub fn braking_distance(&self) -> f64 {
        self.top_speed * self.top_speed / (2.0 * PLANNED_BRAKING * f64::from(self.braking))
    }

    /// The speed from which it can slow to `then` within a distance.
    #[inline]
    pub fn speed_before(&self, distance: f64, then: f64) -> f64 {
        (then * then + 2.0 * PLANNED_BRAKING * f64::from(self.braking) * distance).sqrt()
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
            speed =
                speed.min(f64::from(self.turn_rate) * distance / (4.0 * self.facing.cross(direction).abs()).max(1e-3));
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
        let change = (wanted - self.velocity) * (seconds / (f64::from(self.smoothing) + seconds));
        let is_braking = wanted.dot(self.velocity) < 0.5 * self.velocity.length_squared();
        let most_change = seconds * select_unpredictable(is_braking, self.braking.into(), self.acceleration);
        let mut velocity = self.velocity + at_most(change, most_change);
        if self.is_forward_only {
            // Not `max`, which leaves the sign of a zero to the platform. It would show in a save.
            let ahead = velocity.dot(self.facing);
            velocity = self.facing * if ahead > 0.0 { ahead } else { 0.0 };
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
        let (most, damping) = (0.5 * f64::from(self.turn_rate) * seconds, f64::from(self.turn_damping));
        let mut half = (error * seconds / (0.5 * f64::from(self.smoothing) + damping + seconds)).clamp(-most, most);
        if damping > 0.0 {
            // With a quarter of the time to gain and lose spin, the turn is critically damped.
            let before = 0.5 * f64::from(self.spin) * seconds;
            half = before + (half - before) * seconds / (0.25 * damping + seconds);
        }
        self.facing =
            (self.facing * (1.0 - half * half) + self.facing.left() * (2.0 * half)) * (1.0 / (1.0 + half * half));
        self.spin = (2.0 * half / seconds) as f32;
    }
}

/// The vector, shortened to `length` if it is longer.
#[inline]
pub fn at_most(vector: Vec2, length: f64) -> Vec2 {
    let squared = vector.length_squared();
    vector * select_unpredictable(squared > length * length, length / squared.sqrt(), 1.0)
}

packed!(part of Body {
    heading, is_ghost, is_pressing, is_in_street, rank, spares, keeps_side_until, halt, spin, clear_area, clearance, profile,
    ground_speed, even_ground,
} without {
    position, velocity, facing, wanted, radius, mode, is_immovable, layers, collides_with, index, allies, team, is_rooted,
    is_forward_only, is_tile_locked, keys, top_speed, acceleration, braking, smoothing, turn_rate, turn_damping,
});
