//! Slowing for those that a mover has to wait for.

use super::walker::{Neighbour, Walker};
use crate::{crowd::agent::STANDING_GAP, geometry::Vec2};

/// In seconds: the time in which a mover would close the gap to one that it waits for.
const HEADWAY: f64 = 0.18;
/// The share of its top speed under which a mover stands and waits, and does not creep.
const CREEP: f64 = 0.25;
/// In seconds: how long a mover stands after it has been shoved, so that it does not walk straight into the next shove.
const SHOVE_PAUSE: f64 = 0.13;
/// In a mover's sizes: the gap within which it follows the one ahead.
const CONVOY_GAP: f64 = 2.5;
/// In a mover's sizes: one that it would touch only this near to where it stops is not in its way.
const LAST_BIT: f64 = 0.1;

/// A neighbour in a mover's path.
#[derive(Clone, Copy, Debug)]
pub struct InTheWay {
    pub index: usize,
    /// How far the mover can walk before it touches the neighbour where that is now.
    pub gap: f64,
}

#[derive(Default)]
pub struct Following {
    pub velocity: Vec2,
    pub waits_for: Option<usize>,
    pub obstructed_by: Option<InTheWay>,
    pub leader: Option<InTheWay>,
}

impl Following {
    /// One on the other floor of a ramp can only be waited for: it cannot be followed, or sent aside.
    #[inline]
    pub fn across_floors(mut self, is_on_other_floor: impl Fn(usize) -> bool) -> Following {
        self.leader.take_if(|leader| is_on_other_floor(leader.index));
        let obstacle = self.obstructed_by.take_if(|other| is_on_other_floor(other.index));
        Following { waits_for: self.waits_for.or(obstacle.map(|other| other.index)), ..self }
    }
}

impl InTheWay {
    fn of(neighbour: &Neighbour, direction: Vec2) -> Option<InTheWay> {
        let (ahead, aside) = (direction.dot(neighbour.offset), direction.cross(neighbour.offset));
        let half_chord_squared = neighbour.touching * neighbour.touching - aside * aside;
        (ahead > 0.0 && half_chord_squared > 0.0)
            .then(|| InTheWay { index: neighbour.index, gap: (ahead - half_chord_squared.sqrt()).max(0.0) })
    }

    fn or_nearer(self, other: Option<InTheWay>) -> Option<InTheWay> {
        other.filter(|other| other.gap <= self.gap).or(Some(self))
    }
}

/// The velocity for a mover that would walk `distance` along `direction` at `speed`.
pub fn keep_distance(
    &Walker { body, agent, bodies, now, .. }: &Walker,
    direction: Vec2,
    mut speed: f64,
    distance: f64,
    neighbours: &[Neighbour],
    stop_line: Option<(f64, usize)>,
) -> Following {
    let (mut found, mut nearest) = (Following::default(), f64::MAX);
    if let Some((gap, crosser)) = stop_line.filter(|&(gap, _)| gap / HEADWAY < speed) {
        speed = gap / HEADWAY;
        found.waits_for = Some(crosser);
    }
    let in_the_way = neighbours.iter().filter_map(|neighbour| InTheWay::of(neighbour, direction));
    for next in in_the_way.filter(|next| next.gap < distance - LAST_BIT * body.size()) {
        let other = &bodies[next.index];
        nearest = nearest.min(next.gap);
        if !body.defers_to(other) {
            found.obstructed_by = next.or_nearer(found.obstructed_by);
            continue;
        }
        // What the other is about to do counts too, so that a queue starts off together.
        let leaving = other.velocity.towards(other.wanted, 0.5).dot(direction).max(0.0);
        let allowed = leaving + (next.gap - STANDING_GAP * agent.tuning.separation) / HEADWAY;
        if allowed < speed {
            speed = allowed;
            found.waits_for = Some(next.index);
        }
        if other.is_walking() && other.goes_same_way_as(body) && next.gap < CONVOY_GAP * body.size() {
            found.leader = next.or_nearer(found.leader);
        }
    }
    found.obstructed_by.take_if(|other| other.gap > nearest + body.size());
    let is_shoved = now < agent.last_shove.at + SHOVE_PAUSE && !agent.activity.is_yielding();
    if is_shoved {
        found.waits_for = Some(agent.last_shove.by);
    }
    let stands = is_shoved || (found.waits_for.is_some() && speed < CREEP * body.top_speed.min(agent.pace()));
    Following { velocity: if stands { Vec2::ZERO } else { direction * speed }, ..found }
}
