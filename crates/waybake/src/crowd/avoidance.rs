//! Seeing others coming: which way to pass them, and whom to wait for.
//!
//! Everyone steers round everyone, but of any two only one waits: the one behind if they go much the same way, and
//! the one of lower rank if they meet. The other walks on, and shoves if it has to.

use super::{Crowd, fan::Fan, rank::priority};
use crate::mover::body::{Body, Gait};
use crate::{NavMap, geometry::Vec2};

/// In seconds: how far ahead a mover looks.
const HORIZON: f64 = 1.0;
/// In seconds: the time that a mover keeps between itself and one that it waits for.
const HEADWAY: f64 = 0.22;
/// The cosine of the angle between two headings above which they cross or merge, and below which they meet.
const MEETING: f64 = -0.4;
/// The cosine of the angle between two headings above which they are the same way.
const SAME_WAY: f64 = 0.5;
/// The share of its top speed under which a mover stands and waits, and does not creep.
const CREEP: f64 = 0.12;
/// The share of its top speed at which a mover walks into one that has to make room.
const SHOVING_SPEED: f64 = 0.6;
/// In seconds: how long a mover stands after it has been shoved.
const SHOVE_PAUSE: f64 = 0.15;
/// In a mover's sizes: the gap within which it is following the one ahead.
const CONVOY_GAP: f64 = 2.5;

/// A neighbour, as a mover sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    index: usize,
    offset: Vec2,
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub velocity: Vec2,
    pub is_straight: bool,
    /// The one that it has slowed down most for.
    pub waits_for: Option<usize>,
    /// The nearest that ought to make room for it.
    pub obstructed_by: Option<InTheWay>,
}

impl Sighting {
    /// How far the mover can go along a direction before it touches this neighbour, if it does.
    fn gap_along(&self, direction: Vec2) -> Option<f64> {
        let (ahead, aside) = (direction.dot(self.offset), direction.cross(self.offset));
        let half_chord_squared = self.touching * self.touching - aside * aside;
        (ahead > 0.0 && half_chord_squared > 0.0).then(|| (ahead - half_chord_squared.sqrt()).max(0.0))
    }
}

/// Whether `body` has to wait for `other` where their ways cross.
pub(super) fn defers(body: &Body, other: &Body) -> bool {
    let alike = body.heading.dot(other.heading);
    let is_merging = alike > SAME_WAY || (alike > MEETING && priority(body.rank) == priority(other.rank));
    if other.is_immovable || other.gait == Gait::Steered {
        other.is_immovable || priority(other.rank) >= priority(body.rank)
    } else if other.gait == Gait::Walking
        && body.gait == Gait::Walking
        && is_merging
        && !body.is_pressing
        && !other.is_pressing
    {
        // For two that make for one point, this is so exactly if the other is nearer to it.
        (other.position - body.position).dot(body.heading + other.heading) > 0.0
    } else {
        other.rank > body.rank && !body.is_immovable
    }
}

impl Crowd {
    /// Chooses a velocity of up to `speed`, for a mover whose heading holds for `distance`.
    pub(super) fn look_around(&mut self, map: &NavMap, index: usize, speed: f64, distance: f64) -> Outlook {
        let body = &self.bodies[index];
        let mut outlook =
            Outlook { velocity: body.heading * speed, is_straight: true, waits_for: None, obstructed_by: None };
        if body.is_ghost || speed <= 0.0 || distance <= 0.0 {
            return outlook;
        }
        let horizon = (HORIZON * speed).clamp(4.0 * body.size(), 12.0 * body.size());
        let mut sightings = std::mem::take(&mut self.scratch.sightings);
        self.sight_neighbours(index, horizon, &mut sightings);
        if !sightings.is_empty() {
            let swerve = self.swerve(map, index, speed, distance.min(horizon), &sightings);
            outlook.is_straight = swerve.is_none();
            self.keep_distance(
                index,
                swerve.unwrap_or(self.bodies[index].heading),
                speed,
                distance,
                &sightings,
                &mut outlook,
            );
        }
        self.scratch.sightings = sightings;
        outlook
    }

    fn sight_neighbours(&self, index: usize, horizon: f64, sightings: &mut Vec<Sighting>) {
        let body = &self.bodies[index];
        sightings.clear();
        self.neighbours.near(body.position + body.heading * (0.55 * horizon), 0.55 * horizon + body.radius, |near| {
            let other = &self.bodies[near];
            let (offset, touching) = (other.position - body.position, body.radius + other.radius);
            if near != index && !other.is_ghost && offset.dot(body.heading) > -0.5 * touching {
                sightings.push(Sighting { index: near, offset, touching });
            }
        });
    }

    fn swerve(&self, map: &NavMap, index: usize, speed: f64, distance: f64, sightings: &[Sighting]) -> Option<Vec2> {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let is_patient = member.progress.is_queueing(self.now);
        let mut fan = Fan::new(body.heading, speed, distance);
        for sighting in sightings {
            let other = &self.bodies[sighting.index];
            let is_walking = other.gait == Gait::Walking;
            let is_same_way = is_walking && other.heading.dot(body.heading) > SAME_WAY;
            let makes_way =
                is_walking && !is_same_way && !other.is_immovable && priority(other.rank) < priority(body.rank);
            if makes_way || member.order.quarry.is_some_and(|quarry| quarry.index() == sighting.index) {
                continue;
            }
            // One that is held up in the same queue is not overtaken: it is taken to be walking on.
            let velocity = if is_same_way && is_patient { other.heading * other.top_speed } else { other.velocity };
            let apart = (sighting.touching + member.lengths.separation).min(0.98 * sighting.offset.length());
            fan.add_disc(sighting.offset, velocity, apart.max(sighting.touching));
        }
        if fan.is_clear_ahead() {
            return None;
        }
        if body.room < distance {
            let (from, middle) = (body.position, body.position + body.heading * (0.5 * distance));
            map.walls_near(body.profile, middle, middle, 0.5 * distance + body.clearance, |wall| {
                fan.add_wall(wall.from - from, wall.to - from, body.clearance);
            });
        }
        fan.swerve(if body.wanted == Vec2::ZERO { body.heading } else { body.wanted.unit() })
    }

    /// Slows for those in the chosen direction.
    fn keep_distance(
        &mut self,
        index: usize,
        direction: Vec2,
        pace: f64,
        distance: f64,
        sightings: &[Sighting],
        outlook: &mut Outlook,
    ) {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let (mut speed, mut leader) = (pace, None::<InTheWay>);
        let nearer = |best: Option<InTheWay>, next: InTheWay| best.filter(|best| best.gap <= next.gap).or(Some(next));
        for sighting in sightings {
            let Some(gap) = sighting.gap_along(direction).filter(|&gap| gap < distance) else { continue };
            let (other, in_the_way) = (&self.bodies[sighting.index], InTheWay { index: sighting.index, gap });
            let leaving = other.velocity.dot(direction).max(0.0);
            if defers(body, other) {
                let allowed = leaving + (gap - member.lengths.separation) / HEADWAY;
                if allowed < speed {
                    (speed, outlook.waits_for) = (allowed, Some(sighting.index));
                }
                if other.gait == Gait::Walking
                    && other.heading.dot(body.heading) > MEETING
                    && gap < CONVOY_GAP * body.size()
                {
                    leader = nearer(leader, in_the_way);
                }
            } else {
                speed = speed.min(leaving.max(SHOVING_SPEED * body.top_speed) + gap / HEADWAY);
                outlook.obstructed_by = nearer(outlook.obstructed_by, in_the_way);
            }
        }
        let is_shoved = self.now < member.shoved_at + SHOVE_PAUSE && member.aside.is_none();
        if is_shoved {
            outlook.waits_for = Some(member.shoved_by);
        }
        let stands = is_shoved || (outlook.waits_for.is_some() && speed < CREEP * body.top_speed);
        outlook.velocity = if stands { Vec2::ZERO } else { direction * speed };
        if let Some(leader) = leader {
            self.fall_in(index, leader.index);
        }
    }
}
