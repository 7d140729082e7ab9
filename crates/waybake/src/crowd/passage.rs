//! Keeping to one side. Movers that only dodge the nearest neighbour fill a passage from wall to wall and meet in a
//! knot. So where traffic comes the other way they file along one wall, and they go round a throng all the same way.

use super::Crowd;
use super::avoidance::{MEETING, SAME_WAY, Sighting};
use crate::mover::body::{Body, Gait};
use crate::{NavMap, geometry::Vec2};

/// In seconds: how long a mover keeps its side after it last saw traffic, and how much less if it has that from the
/// mover ahead, so that the warning fades along a column.
const SIDE_TIME: f64 = 1.5;
const HEARSAY: f64 = 0.1;
/// In seconds: how long a mover keeps the right of way of a lane after it, to get clear of those who wait at its mouth.
const LANE_TIME: f64 = 2.0;
/// In seconds: how long a mover that has found itself in the open takes that to hold, unless walls close in.
const OPEN_TIME: f64 = 0.5;
/// In a mover's sizes: the most room beside it that is still a passage, the gap that it keeps from the wall, and the
/// distance over which it gets there.
const WIDEST_PASSAGE: f64 = 7.0;
const WALL_GAP: f64 = 0.15;
const MERGING_DISTANCE: f64 = 4.0;
/// More movers than this across its way are a throng. Each further one adds to the tangent of its slant, up to a limit.
const NO_THRONG: f64 = 2.0;
const SLANT_PER_MOVER: f64 = 0.4;
const MOST_SLANT: f64 = 1.5;

impl Crowd {
    /// The direction in which a mover keeps to its side, if it has reason to. It looks `distance` ahead.
    pub(super) fn keep_side(
        &mut self,
        map: &NavMap,
        index: usize,
        distance: f64,
        sightings: &[Sighting],
    ) -> Option<Vec2> {
        let crossers = self.note_traffic(index, sightings);
        let (body, member) = (&self.bodies[index], &mut self.members[index]);
        let throng = ((crossers - NO_THRONG) * SLANT_PER_MOVER).clamp(0.0, MOST_SLANT);
        let widest = WIDEST_PASSAGE * body.size();
        if self.now >= body.keeps_side_until
            || (throng == 0.0
                && body.room.is_open_beside(body.position, 2.0 * body.radius)
                && self.now < member.in_the_open_until)
        {
            return None;
        }
        let [kept, other] = room_beside(map, body, widest);
        if kept + other < 2.0 * body.radius {
            member.in_lane_until = self.now + LANE_TIME;
            return None;
        }
        if kept + other >= widest {
            member.in_the_open_until = self.now + OPEN_TIME;
        }
        let to_wall = (kept / body.size() - WALL_GAP) / MERGING_DISTANCE;
        let slant = if kept + other < widest { to_wall } else { throng.min(to_wall) };
        if slant == 0.0 || member.aside.is_some() || member.course.remaining(body.position) < 1.5 * distance {
            return None;
        }
        let side = (body.heading + body.heading.left() * slant).unit();
        let is_open = body.sees(map, body.position + side * (2.0 * body.size()));
        (is_open && self.leads_on(map, index, side, distance)).then_some(side)
    }

    /// Returns how many are crossing its way or coming towards it.
    fn note_traffic(&mut self, index: usize, sightings: &[Sighting]) -> f64 {
        let (heading, mut until, mut crossers) = (self.bodies[index].heading, self.bodies[index].keeps_side_until, 0.0);
        for sighting in sightings {
            let other = &self.bodies[sighting.index];
            let alike = other.heading.dot(heading);
            if alike < MEETING {
                until = self.now + SIDE_TIME;
            } else if alike > SAME_WAY && sighting.offset.dot(heading) > 0.0 {
                until = until.max(other.keeps_side_until - HEARSAY);
            }
            crossers += f64::from(other.gait == Gait::Walking && alike < SAME_WAY);
        }
        self.bodies[index].keeps_side_until = until;
        crossers
    }
}

/// How far a body could step to the left of its heading and to the right, up to `most`.
fn room_beside(map: &NavMap, body: &Body, most: f64) -> [f64; 2] {
    let (mut room, across, level) = ([most; 2], body.heading.left() * (most + body.clearance), 0.5 * body.size());
    let local =
        |point: Vec2| Vec2::new(body.heading.dot(point - body.position), body.heading.cross(point - body.position));
    map.state().view(body.profile).walls().near(body.position - across, body.position + across, level, |wall| {
        let (from, to) = (local(wall.from), local(wall.to));
        if from.x.min(to.x) < level && from.x.max(to.x) > -level {
            let share = if from.x == to.x { f64::from(to.y.abs() < from.y.abs()) } else { from.x / (from.x - to.x) };
            let aside = from.towards(to, share.clamp(0.0, 1.0)).y;
            let side = &mut room[usize::from(aside < 0.0)];
            *side = side.min(aside.abs() - body.clearance);
        }
    });
    room
}
