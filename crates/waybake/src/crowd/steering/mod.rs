//! The velocity that a walking mover wants. This reads the mover's own agent and its neighbours' bodies, and changes
//! nothing.
//!
//! Everyone steers round everyone, but of any two only one waits: the one behind if they go the same way, and else
//! the one of lower rank. The other walks on, and shoves if it has to.

mod fan;
mod following;
mod junction;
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

/// In a mover's sizes: the least that it looks ahead, however slowly it walks, unless its settings ask for less.
const LEAST_HORIZON: f64 = 4.0;
/// In a mover's sizes: how near another that goes its way has to be to keep it company.
const COMPANY: f64 = 6.0;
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
    /// Others walk its way beside it.
    pub has_company: bool,
    /// It sees a body that it would have to walk round.
    pub faces_fixture: bool,
    /// The one that it waits for stands.
    pub waits_for_standing: bool,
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
    let Body { heading, is_ghost, layers, .. } = *walker.body;
    if is_ghost || layers == 0 || speed <= 0.0 || distance <= 0.0 {
        return Steering { velocity: heading * speed, is_straight: true, ..Steering::default() };
    }
    let (tuning, size) = (&walker.agent.tuning, walker.body.size());
    // It has to see those that it is about to touch, whatever its settings say.
    let least = tuning.avoidance_distance.clamp(0.5 * LEAST_HORIZON * size, LEAST_HORIZON * size);
    let horizon = (tuning.avoidance_distance * speed / tuning.speed).max(least);
    look_ahead(walker, broadphase, horizon, seen);

    let (side, side_keeping) = passage::keep_side(walker, distance.min(horizon), seen);
    let fan =
        Fan::new(side.unwrap_or(heading), speed, distance.min(horizon), walker.agent.settings.avoidance_strength());
    // In a street, movers that weave round each other fill it from wall to wall. There they only go round those who stand.
    let is_in_street = side_keeping.is_in_street;
    let keeps_in_file = is_in_street && seen.iter().all(|neighbour| walker.bodies[neighbour.index].is_walking());
    let turn = if keeps_in_file { side } else { swerve::swerve(walker, fan, seen, is_in_street).or(side) };
    let stop_line = if is_in_street { junction::stop_line(walker, heading, seen) } else { None };
    let following = following::keep_distance(walker, turn.unwrap_or(heading), speed, distance, seen, stop_line);
    let following =
        following.across_floors(|other| broadphase.meetings.of(walker.index).any(|meeting| meeting.other == other));
    Steering {
        has_company: has_company(walker, seen),
        faces_fixture: seen.iter().any(|neighbour| is_fixture(walker, neighbour)),
        waits_for_standing: following.waits_for.is_some_and(|other| walker.bodies[other].is_standing()),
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
    let mut look_at = |index: usize, position: Vec2| {
        let other = &walker.bodies[index];
        let (offset, touching) = (position - body.position, body.radius + other.radius);
        let is_seen =
            (index != walker.index) & body.collides(other) & (offset.dot(body.heading) > -CORNER_OF_EYE * touching);
        // Pushing and taking back needs no branch, and this one would be unpredictable.
        seen.push(Neighbour { index, offset, touching });
        seen.truncate(seen.len() - usize::from(!is_seen));
    };
    broadphase.near(body.position + body.heading * half, half, |index| look_at(index, walker.bodies[index].position));
    for meeting in broadphase.meetings.of(walker.index) {
        look_at(meeting.other, walker.bodies[meeting.other].position + meeting.shift);
    }
}

/// Whether at least two others go its way beside it. One could be someone that it is overtaking.
fn has_company(&Walker { body, bodies, .. }: &Walker, neighbours: &[Neighbour]) -> bool {
    /// The share of the distance at which two touch by which one is beside the other, and not in the same file.
    const BESIDE: f64 = 0.7;
    let reach = COMPANY * body.size();
    let is_companion = |&&Neighbour { index, offset, touching }: &&Neighbour| {
        let is_beside = body.heading.cross(offset).abs() > BESIDE * touching;
        is_beside & (offset.length_squared() < reach * reach) & bodies[index].goes_same_way_as(body)
    };
    neighbours.iter().filter(is_companion).count() >= 2
}

#[inline]
fn is_fixture(walker: &Walker, neighbour: &Neighbour) -> bool {
    let other = &walker.bodies[neighbour.index];
    (!other.is_walking() || other.is_rooted) && walker.body.is_stopped_by(other)
}

fn misses_all(walker: &Walker, velocity: Vec2, neighbours: &[Neighbour]) -> bool {
    neighbours.iter().all(|neighbour| {
        let drift = (walker.bodies[neighbour.index].velocity - velocity) * CALM_TIME;
        let nearest = Vec2::ZERO.nearest_on(neighbour.offset, neighbour.offset + drift);
        let apart = neighbour.touching + CALM_GAP * walker.body.size();
        nearest.length_squared() > apart * apart
    })
}
