//! Seeing others coming: which way to pass them, and whom to wait for.
//!
//! Everyone steers round everyone, but of any two only one waits: the one behind if they go the same way, and else
//! the one of lower rank. The other walks on, and shoves if it has to.

use super::{Crowd, fan::Fan, rank::priority};
use crate::mover::body::{Body, Gait};
use crate::{NavMap, geometry::Vec2};

/// Cosines of the angle between two headings: under the first they meet, and over the second they go the same way.
pub(super) const MEETING: f64 = -0.4;
pub(super) const SAME_WAY: f64 = 0.55;
/// How far ahead a mover looks: in seconds, and at least and at most in its sizes.
const HORIZON: f64 = 1.0;
const HORIZON_SIZES: [f64; 2] = [4.0, 12.0];
/// In seconds: the time in which a mover would close the gap to one that it waits for.
const HEADWAY: f64 = 0.18;
/// In seconds: a mover is calm if it would touch nobody within this time.
const CALM_TIME: f64 = 0.6;
/// The share of its top speed under which a mover stands and waits, and does not creep.
const CREEP: f64 = 0.25;
/// In seconds: how long a mover stands after it has been shoved, so that it does not walk straight into the next shove.
const SHOVE_PAUSE: f64 = 0.13;
/// In a mover's sizes: the gap within which it follows the one ahead, and how near its goal it stops queueing.
const CONVOY_GAP: f64 = 2.5;
const HOME_STRETCH: f64 = 16.0;
/// In a mover's sizes: a swerve that is clear of walls this far is clear until well after the next thought.
const SURE_SWERVE: f64 = 3.0;

/// A neighbour, as a mover sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub index: usize,
    pub offset: Vec2,
    /// The distance between the centres at which they touch.
    touching: f64,
}

/// A neighbour in a mover's path.
#[derive(Clone, Copy, Debug)]
pub(super) struct InTheWay {
    pub index: usize,
    /// How far the mover can walk before it touches the neighbour where that is now.
    pub gap: f64,
}

/// What a mover makes of its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub velocity: Vec2,
    pub is_straight: bool,
    /// The one that it has slowed down most for.
    pub waits_for: Option<usize>,
    /// The first in its path, if that one ought to make room.
    pub obstructed_by: Option<InTheWay>,
    /// The one that it is close behind.
    leader: Option<InTheWay>,
    /// Nobody is about to come close.
    pub is_calm: bool,
}

impl Sighting {
    fn in_the_way(&self, direction: Vec2) -> Option<InTheWay> {
        let (ahead, aside) = (direction.dot(self.offset), direction.cross(self.offset));
        let half_chord_squared = self.touching * self.touching - aside * aside;
        (ahead > 0.0 && half_chord_squared > 0.0)
            .then(|| InTheWay { index: self.index, gap: (ahead - half_chord_squared.sqrt()).max(0.0) })
    }
}

impl InTheWay {
    fn or_nearer(self, other: Option<InTheWay>) -> Option<InTheWay> {
        other.filter(|other| other.gap <= self.gap).or(Some(self))
    }
}

/// Whether `body` has to wait for `other` where their ways cross.
pub(super) fn defers(body: &Body, other: &Body) -> bool {
    let queues = |body: &Body| body.gait == Gait::Walking && !body.is_pressing;
    if other.is_immovable || other.gait == Gait::Steered {
        other.is_immovable || priority(other.rank) >= priority(body.rank)
    } else if queues(body) && queues(other) && body.heading.dot(other.heading) > SAME_WAY {
        // For two that make for one point, this is so exactly if the other is nearer to it.
        (other.position - body.position).dot(body.heading + other.heading) > 0.0
    } else {
        other.rank > body.rank && !body.is_immovable
    }
}

impl Crowd {
    /// Chooses a velocity of up to `speed`, for a mover whose heading holds for `distance`.
    pub(super) fn look_around(&mut self, map: &NavMap, index: usize, speed: f64, distance: f64) -> Outlook {
        let Body { heading, is_ghost, .. } = self.bodies[index];
        if is_ghost || speed <= 0.0 || distance <= 0.0 {
            return Outlook { velocity: heading * speed, is_straight: true, ..Outlook::default() };
        }
        let [least, most] = HORIZON_SIZES.map(|sizes| sizes * self.bodies[index].size());
        let horizon = (HORIZON * speed).clamp(least, most);
        let mut sightings = std::mem::take(&mut self.scratch.sightings);
        self.sight_neighbours(index, horizon, &mut sightings);
        let side = self.keep_side(map, index, distance.min(horizon), &sightings);
        let fan = Fan::new(side.unwrap_or(heading), speed, distance.min(horizon));
        let turn = self.swerve(map, index, fan, &sightings).or(side);
        let outlook = self.keep_distance(index, turn.unwrap_or(heading), speed, distance, &sightings);
        let body = &self.bodies[index];
        let is_calm = sightings.iter().all(|sighting| {
            let later = (self.bodies[sighting.index].velocity - outlook.velocity) * CALM_TIME;
            let nearest = Vec2::ZERO.nearest_on(sighting.offset, sighting.offset + later);
            nearest.length_squared() > (sighting.touching + 0.1 * body.size()) * (sighting.touching + 0.1 * body.size())
        });
        self.scratch.sightings = sightings;
        if let Some(leader) = outlook.leader {
            self.fall_in(index, leader.index);
        }
        Outlook { is_straight: turn.is_none(), is_calm: is_calm && outlook.waits_for.is_none(), ..outlook }
    }

    fn sight_neighbours(&self, index: usize, horizon: f64, sightings: &mut Vec<Sighting>) {
        let (body, half) = (&self.bodies[index], 0.5 * horizon);
        sightings.clear();
        self.neighbours.near(body.position + body.heading * half, half, |near| {
            let other = &self.bodies[near];
            let (offset, touching) = (other.position - body.position, body.radius + other.radius);
            let is_seen = (near != index) & !other.is_ghost & (offset.dot(body.heading) > -0.5 * touching);
            sightings.push(Sighting { index: near, offset, touching });
            sightings.truncate(sightings.len() - usize::from(!is_seen));
        });
    }

    /// The direction in which to pass those that it would otherwise run into.
    fn swerve(&self, map: &NavMap, index: usize, mut fan: Fan, sightings: &[Sighting]) -> Option<Vec2> {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        if sightings.is_empty() || member.progress.is_dithering(self.now) {
            return None;
        }
        let is_queueing =
            member.progress.is_queueing(self.now) && body.position.distance(member.goal) > HOME_STRETCH * body.size();
        for sighting in sightings {
            let other = &self.bodies[sighting.index];
            let is_same_way = other.heading.dot(body.heading) > SAME_WAY;
            let is_lesser =
                other.gait == Gait::Walking && !other.is_immovable && priority(other.rank) < priority(body.rank);
            if (is_lesser && !is_same_way) || member.order.quarry.is_some_and(|quarry| quarry.index() == sighting.index)
            {
                continue;
            }
            // One that is held up in the same queue is not overtaken: it is taken to be walking on.
            let is_in_queue = is_same_way && is_queueing && other.gait == Gait::Walking;
            let velocity = if is_in_queue { other.heading * other.top_speed } else { other.velocity };
            let apart = (sighting.touching + member.lengths.separation).min(0.98 * sighting.offset.length());
            fan.add_disc(sighting.offset, velocity, apart.max(sighting.touching));
        }
        if fan.is_clear_ahead() {
            return None;
        }
        let distance = fan.distance();
        let before = if body.wanted == Vec2::ZERO { body.heading } else { body.wanted.unit() };
        let mut swerve = fan.swerve(before)?;
        // Walls are looked up only if the best way past the movers is not known to be clear of them.
        if !body.room.holds(body.position + swerve * distance.min(SURE_SWERVE * body.size())) {
            let (from, middle, reach) =
                (body.position, body.position + body.heading * (0.5 * distance), 0.5 * distance + body.clearance);
            map.state().view(body.profile).walls().near(middle, middle, reach, |wall| {
                if wall.distance_squared(middle) < reach * reach {
                    fan.add_wall(wall.from - from, wall.to - from, body.clearance);
                }
            });
            swerve = fan.swerve(before)?;
        }
        self.leads_on(map, index, swerve, distance).then_some(swerve)
    }

    /// Whether a detour finds the course again, and does not lead behind a wall or past the door that it has to take.
    pub(super) fn leads_on(&self, map: &NavMap, index: usize, direction: Vec2, distance: f64) -> bool {
        let (body, course) = (&self.bodies[index], &self.members[index].course);
        const SLIGHT: f64 = 0.97;
        if direction.dot(body.heading) > SLIGHT {
            return true;
        }
        let (farthest, back) =
            (body.position + direction * (0.6 * distance), course.point_ahead(body.position, 1.4 * distance));
        map.state().view(body.profile).walls().is_clear(farthest, back, 0.2 * body.clearance)
    }

    /// Slows for those that it has to wait for in the chosen direction.
    fn keep_distance(
        &self,
        index: usize,
        direction: Vec2,
        mut speed: f64,
        distance: f64,
        sightings: &[Sighting],
    ) -> Outlook {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let (mut outlook, mut nearest) = (Outlook::default(), f64::MAX);
        let in_the_way = sightings.iter().filter_map(|sighting| sighting.in_the_way(direction));
        for next in in_the_way.filter(|next| next.gap < distance - 0.1 * body.size()) {
            let other = &self.bodies[next.index];
            nearest = nearest.min(next.gap);
            if !defers(body, other) {
                outlook.obstructed_by = next.or_nearer(outlook.obstructed_by);
                continue;
            }
            // What the other is about to do counts too, so that a queue starts off together.
            let leaving = other.velocity.towards(other.wanted, 0.5).dot(direction).max(0.0);
            let allowed = leaving + (next.gap - 0.6 * member.lengths.separation) / HEADWAY;
            if allowed < speed {
                (speed, outlook.waits_for) = (allowed, Some(next.index));
            }
            if other.gait == Gait::Walking
                && other.heading.dot(body.heading) > SAME_WAY
                && next.gap < CONVOY_GAP * body.size()
            {
                outlook.leader = next.or_nearer(outlook.leader);
            }
        }
        outlook.obstructed_by.take_if(|other| other.gap > nearest + body.size());
        let is_shoved = self.now < member.shoved_at + SHOVE_PAUSE && member.aside.is_none();
        if is_shoved {
            outlook.waits_for = Some(member.shoved_by);
        }
        let stands = is_shoved || (outlook.waits_for.is_some() && speed < CREEP * body.top_speed.min(member.pace));
        Outlook { velocity: if stands { Vec2::ZERO } else { direction * speed }, ..outlook }
    }
}
