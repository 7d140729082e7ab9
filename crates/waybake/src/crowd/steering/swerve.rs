//! Which way to pass those that a mover would otherwise run into.

use super::fan::Fan;
use super::walker::{Neighbour, Walker};
use crate::crowd::agent::{Claim, body::Body};
use crate::geometry::Vec2;

/// In a mover's sizes: how near its goal it stops queueing.
const HOME_STRETCH: f64 = 16.0;
/// In a mover's sizes: a swerve that is clear of walls this far is clear until well after the next thought.
const SURE_SWERVE: f64 = 3.0;
/// In a mover's sizes: within this of its spot in range, it expects to stand shoulder to shoulder with the others.
const CLOSING_UP: f64 = 5.0;
/// In a mover's sizes: how far outside its spot it keeps from its quarry, until it is this nearly level with the spot.
const RING_BERTH: f64 = 2.0;
const LEVEL: f64 = 1.0;
/// The share of its present distance that a mover tries to keep from one that is already within its separation.
const NO_NEARER: f64 = 0.98;

/// The direction of the swerve, if it needs one and there is one.
pub fn swerve(walker: &Walker, mut fan: Fan, neighbours: &[Neighbour], is_in_street: bool) -> Option<Vec2> {
    let body = walker.body;
    if neighbours.is_empty() || walker.agent.progress.is_dithering(walker.now) {
        return None;
    }
    add_neighbours(walker, &mut fan, neighbours, is_in_street);
    if fan.is_clear_ahead() {
        return None;
    }
    let distance = fan.distance();
    let before = if body.wanted == Vec2::ZERO { body.heading } else { body.wanted.unit() };
    let mut swerve = fan.swerve(before)?;
    // Walls are looked up only if the best way past the movers is not known to be clear of them.
    if !body.clear_area.holds(body.position + swerve * distance.min(SURE_SWERVE * body.size())) {
        add_walls(walker, &mut fan);
        swerve = fan.swerve(before)?;
    }
    while walker.meets_dear_ground(swerve) {
        fan.close_from(swerve);
        swerve = fan.swerve(before)?;
    }
    walker.leads_on(swerve, distance).then_some(swerve)
}

fn add_neighbours(
    &Walker { body, agent, bodies, now, .. }: &Walker,
    fan: &mut Fan,
    neighbours: &[Neighbour],
    is_in_street: bool,
) {
    let is_queueing = agent.progress.is_queueing(now)
        && (agent.is_packed() || body.position.distance(agent.goal) > HOME_STRETCH * body.size());
    let has_spot_in_range = agent.errand.has_range() && agent.arrival.claim == Claim::Held;
    // A swerve round the others who close up would leave a gap in the ring that nobody fits.
    let is_closing_up = has_spot_in_range && agent.course.remaining(body.position) < CLOSING_UP * body.size();
    for neighbour in neighbours {
        let other = &bodies[neighbour.index];
        let is_same_way = other.goes_same_way_as(body);
        let is_lesser = other.is_walking() && other.makes_way_for(body) && other.rank.priority() < body.rank.priority();
        let is_quarry = agent.errand.quarry().is_some() && body.spares == other.index;
        let is_chased = is_quarry && agent.arrival.claim == Claim::None;
        let is_own_follower = agent.squad.is_some() && other.spares == body.index && other.makes_way_for(body);
        if (is_lesser && !is_same_way) || is_chased || is_own_follower || (is_closing_up && other.is_walking()) {
            continue;
        }
        // One that is held up in the same queue is not overtaken: it is taken to be walking on.
        let is_in_queue = is_same_way && (is_queueing || is_in_street) && other.is_walking();
        let velocity = if is_in_queue { other.heading * other.top_speed } else { other.velocity };
        let at_ease = neighbour.touching + if is_closing_up { 0.0 } else { agent.tuning.separation };
        let round_ring = if is_quarry && has_spot_in_range { berth_of_quarry(body, agent.goal, other) } else { None };
        let apart = round_ring.unwrap_or(at_ease).min(NO_NEARER * neighbour.offset.length());
        fan.add_disc(neighbour.offset, velocity, apart.max(neighbour.touching));
    }
}

/// How far a mover keeps from its quarry on the way round to a spot, so that it does not come into range on another's.
fn berth_of_quarry(body: &Body, spot: Vec2, quarry: &Body) -> Option<f64> {
    let ring = spot.distance(quarry.position);
    let straight_in = quarry.position + (body.position - quarry.position).unit() * ring;
    (straight_in.distance(spot) > LEVEL * body.size()).then_some(ring + RING_BERTH * body.size())
}

fn add_walls(&Walker { body, view, .. }: &Walker, fan: &mut Fan) {
    let half = 0.5 * fan.distance();
    let (middle, reach) = (body.position + body.heading * half, half + body.clearance);
    view.walls().near(middle, middle, reach, |wall| {
        if wall.distance_squared(middle) < reach * reach {
            fan.add_wall(wall.from - body.position, wall.to - body.position, body.clearance);
        }
    });
}
