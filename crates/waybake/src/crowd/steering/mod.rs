//! The velocity that a walking mover wants. This reads the mover's own agent and its neighbours' bodies, and changes
//! nothing.
//!
//! Everyone steers round everyone, but of any two only one waits: the one behind if they go the same way, and else
//! the one of lower rank. The other walks on, and shoves if it has to.

mod fan;
mod following;
mod passage;
mod speed;
mod swerve;
mod walker;

pub use following::InTheWay;
pub use passage::SideKeeping;
pub use speed::speed_along_course;
pub use walker::{Neighbour, Walker};

use super::{agent::body::Body, broadphase::BroadPhase};
use crate::geometry::Vec2;
use fan::Fan;

/// In seconds: how far ahead a mover looks.
const HORIZON: f64 = 1.0;
/// In a mover's sizes: the least and the most that that comes to.
const HORIZON_SIZES: [f64; 2] = [4.0, 12.0];
/// In seconds: a mover is calm if it would touch nobody within this time.
const CALM_TIME: f64 = 0.6;
/// In a mover's sizes: the gap by which it has to miss them.
const CALM_GAP: f64 = 0.1;
/// The share of the distance at which two touch by which a neighbour may be behind a mover, and still be seen.
const CORNER_OF_EYE: f64 = 0.5;

/// What a mover makes of its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    pub velocity: Vec2,
    /// It keeps to its heading.
    pub is_straight: bool,
    /// Nobody is about to come close.
    pub is_calm: bool,
    /// The one that it has slowed down most for.
    pub waits_for: Option<usize>,
    /// The first in its path, if that one ought to make room.
    pub obstructed_by: Option<InTheWay>,
    /// The one that it is close behind.
    pub leader: Option<usize>,
    /// What it has learnt of the passage that it is in.
    pub side_keeping: Option<SideKeeping>,
}

impl Steering {
    /// The one that holds it up, rightly or not.
    pub fn held_up_by(&self) -> Option<usize> {
        self.waits_for.or(self.obstructed_by.map(|other| other.index))
    }
}

/// Chooses a velocity of up to `speed`, for a mover whose heading holds for `distance`. `seen` is scratch space.
pub fn choose_velocity(
    walker: &Walker,
    broadphase: &BroadPhase,
    speed: f64,
    distance: f64,
    seen: &mut Vec<Neighbour>,
) -> Steering {
    let Body { heading, is_ghost, .. } = *walker.body;
    if is_ghost || speed <= 0.0 || distance <= 0.0 {
        return Steering { velocity: heading * speed, is_straight: true, ..Steering::default() };
    }
    let [least, most] = HORIZON_SIZES.map(|sizes| sizes * walker.body.size());
    let horizon = (HORIZON * speed).clamp(least, most);
    look_ahead(walker, broadphase, horizon, seen);

    let (side, side_keeping) = passage::keep_side(walker, distance.min(horizon), seen);
    let fan = Fan::new(side.unwrap_or(heading), speed, distance.min(horizon));
    let turn = swerve::swerve(walker, fan, seen).or(side);
    let following = following::keep_distance(walker, turn.unwrap_or(heading), speed, distance, seen);
    Steering {
        velocity: following.velocity,
        is_straight: turn.is_none(),
        is_calm: following.waits_for.is_none() && misses_all(walker, following.velocity, seen),
        waits_for: following.waits_for,
        obstructed_by: following.obstructed_by,
        leader: following.leader.map(|leader| leader.index),
        side_keeping: Some(side_keeping),
    }
}

/// Lists the neighbours in a disc that reaches from the mover to its horizon.
fn look_ahead(walker: &Walker, broadphase: &BroadPhase, horizon: f64, seen: &mut Vec<Neighbour>) {
    let (body, half) = (walker.body, 0.5 * horizon);
    seen.clear();
    broadphase.near(body.position + body.heading * half, half, |index| {
        let other = &walker.bodies[index];
        let (offset, touching) = (other.position - body.position, body.radius + other.radius);
        let is_seen =
            (index != walker.index) & !other.is_ghost & (offset.dot(body.heading) > -CORNER_OF_EYE * touching);
        // Pushing and taking back needs no branch, and this one would be unpredictable.
        seen.push(Neighbour { index, offset, touching });
        seen.truncate(seen.len() - usize::from(!is_seen));
    });
}

fn misses_all(walker: &Walker, velocity: Vec2, neighbours: &[Neighbour]) -> bool {
    neighbours.iter().all(|neighbour| {
        let drift = (walker.bodies[neighbour.index].velocity - velocity) * CALM_TIME;
        let nearest = Vec2::ZERO.nearest_on(neighbour.offset, neighbour.offset + drift);
        let apart = neighbour.touching + CALM_GAP * walker.body.size();
        nearest.length_squared() > apart * apart
    })
}
