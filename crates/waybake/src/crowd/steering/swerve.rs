//! Which way to pass those that a mover would otherwise run into.

use super::fan::Fan;
use super::walker::{Neighbour, Walker};
use crate::{crowd::agent::Claim, geometry::Vec2};

/// In a mover's sizes: how near its goal it stops queueing.
const HOME_STRETCH: f64 = 16.0;
/// In a mover's sizes: a swerve that is clear of walls this far is clear until well after the next thought.
const SURE_SWERVE: f64 = 3.0;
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
    for neighbour in neighbours {
        let other = &bodies[neighbour.index];
        let is_same_way = other.goes_same_way_as(body);
        let is_lesser = other.is_walking() && other.makes_way_for(body) && other.rank.priority() < body.rank.priority();
        let is_quarry =
            agent.errand.quarry().is_some() && body.spares == other.index && agent.arrival.claim == Claim::None;
        let is_own_follower = agent.squad.is_some() && other.spares == body.index && other.makes_way_for(body);
        if (is_lesser && !is_same_way) || is_quarry || is_own_follower {
            continue;
        }
        // One that is held up in the same queue is not overtaken: it is taken to be walking on.
        let is_in_queue = is_same_way && (is_queueing || is_in_street) && other.is_walking();
        let velocity = if is_in_queue { other.heading * other.top_speed } else { other.velocity };
        let apart = (neighbour.touching + agent.tuning.separation).min(NO_NEARER * neighbour.offset.length());
        fan.add_disc(neighbour.offset, velocity, apart.max(neighbour.touching));
    }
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
