//! Keeping to one side. Movers that only dodge the nearest neighbour fill a passage from wall to wall and meet in a
//! knot. So where traffic comes the other way they file along one wall, and they go round a throng all the same way.

use super::walker::{Neighbour, Walker};
use crate::crowd::agent::PassageMemory;
use crate::crowd::agent::body::{Body, MEETING, SAME_WAY};
use crate::{geometry::Vec2, walls::Walls};

/// In seconds: how long a mover keeps its side after it last saw traffic.
const SIDE_TIME: f64 = 1.5;
/// In seconds: how much less it does if it has that from the mover ahead, so that the warning fades along a column.
const HEARSAY: f64 = 0.1;
/// In seconds: how long a mover keeps the right of way of a lane after it, to get clear of those who wait at its mouth.
const LANE_TIME: f64 = 2.0;
/// In seconds: how long a mover that has found itself in the open takes that to hold, unless walls close in.
const OPEN_TIME: f64 = 0.5;
/// In a mover's sizes: the most room beside it that is still a passage.
const WIDEST_PASSAGE: f64 = 7.0;
/// In a mover's sizes: the gap that it keeps from the wall, and the distance over which it gets there.
const WALL_GAP: f64 = 0.15;
const MERGING_DISTANCE: f64 = 4.0;
/// In a mover's sizes: how far the way to its side has to be free of walls.
const SIDE_SIGHT: f64 = 2.0;
/// A mover keeps no side when it has less than this many times the distance that it looks ahead still to go.
const NEARLY_THERE: f64 = 1.5;
/// More movers than this across its way are a throng. Each further one adds to the tangent of its slant, up to a limit.
const NO_THRONG: f64 = 2.0;
const SLANT_PER_MOVER: f64 = 0.4;
const MOST_SLANT: f64 = 1.5;

/// What a mover remembers for its next thoughts.
#[derive(Clone, Copy, Debug)]
pub struct SideKeeping {
    /// It keeps to its side until then.
    pub until: f64,
    pub passage: PassageMemory,
    /// It is in a passage with traffic both ways, and room for that to pass.
    pub is_in_street: bool,
}

/// The direction in which a mover keeps to its side, if it has reason to. It looks `distance` ahead.
pub fn keep_side(walker: &Walker, distance: f64, neighbours: &[Neighbour]) -> (Option<Vec2>, SideKeeping) {
    let &Walker { body, agent, view, now, .. } = walker;
    let (until, crossers) = watch_traffic(walker, neighbours);
    let mut memory = SideKeeping { until, passage: agent.passage, is_in_street: false };
    let throng = ((crossers - NO_THRONG) * SLANT_PER_MOVER).clamp(0.0, MOST_SLANT);
    let is_still_in_the_open =
        || body.clear_area.is_open_beside(body.position, 2.0 * body.radius) && now < agent.passage.in_the_open_until;
    if now >= until || (throng == 0.0 && is_still_in_the_open()) {
        return (None, memory);
    }
    let widest = WIDEST_PASSAGE * body.size();
    let [kept, other] = room_beside(view.walls(), body, widest);
    if kept + other < 2.0 * body.radius {
        memory.passage.in_lane_until = now + LANE_TIME;
        return (None, memory);
    }
    if kept + other >= widest {
        memory.passage.in_the_open_until = now + OPEN_TIME;
    }
    memory.is_in_street = kept + other < widest;
    let to_wall = (kept / body.size() - WALL_GAP) / MERGING_DISTANCE;
    let slant = if kept + other < widest { to_wall } else { throng.min(to_wall) };
    if slant == 0.0 || agent.activity.is_yielding() || agent.course.remaining(body.position) < NEARLY_THERE * distance {
        return (None, memory);
    }
    let side = (body.heading + body.heading.left() * slant).unit();
    let is_open = body.sees(view, body.position + side * (SIDE_SIGHT * body.size())) && !walker.meets_dear_ground(side);
    ((is_open && walker.leads_on(side, distance)).then_some(side), memory)
}

/// Returns until when the mover keeps its side, and how many are crossing its way or coming towards it.
fn watch_traffic(&Walker { body, bodies, now, .. }: &Walker, neighbours: &[Neighbour]) -> (f64, f64) {
    let (mut until, mut crossers) = (body.keeps_side_until, 0.0);
    for neighbour in neighbours {
        let other = &bodies[neighbour.index];
        let alike = other.heading.dot(body.heading);
        if alike < MEETING {
            until = now + SIDE_TIME;
        } else if alike > SAME_WAY && neighbour.offset.dot(body.heading) > 0.0 {
            until = until.max(other.keeps_side_until - HEARSAY);
        }
        crossers += f64::from(other.is_walking() && alike < SAME_WAY);
    }
    (until, crossers)
}

/// How far a body could step to the left of its heading and to the right, up to `most`.
fn room_beside(walls: Walls, body: &Body, most: f64) -> [f64; 2] {
    let mut room = [most; 2];
    let across = body.heading.left() * (most + body.clearance);
    // Walls count that come this near to being level with it.
    let level = 0.5 * body.size();
    let local =
        |point: Vec2| Vec2::new(body.heading.dot(point - body.position), body.heading.cross(point - body.position));
    walls.near(body.position - across, body.position + across, level, |wall| {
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
