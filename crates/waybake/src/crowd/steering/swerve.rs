//! Which way to pass those that a mover would otherwise run into.

use super::fan::Fan;
use super::walker::{Neighbour, Walker};
use crate::geometry::Vec2;

/// In a mover's sizes: how near its goal it stops queueing.
const HOME_STRETCH: f64 = 16.0;
/// In a mover's sizes: a swerve that is clear of walls this far is clear until well after the next thought.
const SURE_SWERVE: f64 = 3.0;
/// The share of its present distance that a mover tries to keep from one that is already within its separation.
const NO_NEARER: f64 = 0.98;

/// The direction of the swerve, if it needs one and there is one.
pub fn swerve(walker: &Walker, mut fan: Fan, neighbours: &[Neighbour]) -> Option<Vec2> {
    let body = walker.body;
    if neighbours.is_empty() || walker.agent.progress.is_dithering(walker.now) {
        return None;
    }
    add_neighbours(walker, &mut fan, neighbours);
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
    walker.leads_on(swerve, distance).then_some(swerve)
}

fn add_neighbours(&Walker { body, agent, bodies, now, .. }: &Walker, fan: &mut Fan, neighbours: &[Neighbour]) {
    let is_queueing =
        agent.progress.is_queueing(now) && body.position.distance(agent.goal) > HOME_STRETCH * body.size();
    for neighbour in neighbours {
        let other = &bodies[neighbour.index];
        let is_same_way = other.goes_same_way_as(body);
        let is_lesser = other.is_walking() && !other.is_immovable && other.rank.priority() < body.rank.priority();
        let is_quarry = agent.order.quarry.is_some_and(|quarry| quarry.index() == neighbour.index);
        if (is_lesser && !is_same_way) || is_quarry {
            continue;
        }
        // One that is held up in the same queue is not overtaken: it is taken to be walking on.
        let is_in_queue = is_same_way && is_queueing && other.is_walking();
        let velocity = if is_in_queue { other.heading * other.top_speed } else { other.velocity };
        let apart = (neighbour.touching + agent.lengths.separation).min(NO_NEARER * neighbour.offset.length());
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
