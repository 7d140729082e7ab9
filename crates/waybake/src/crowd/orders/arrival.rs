//! Coming to rest: getting to the end of a course, keeping a place, and sharing one with others that were sent to it.
//!
//! Movers whose goals are too close for both to stand on are mates. A mover that runs into a parked mate stops there
//! if the clump is dense enough as far out as it is. If not it presses on, which centres the clump on the goal.

use super::roster::{Context, Roster};
use super::{actor::Actor, effects, links, squads};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::body::{Body, THERE};
use crate::crowd::{effect::Effect, events::EventKind, scene::Scene, steering::Steering, traffic::flood::DIRECTIONS};
use crate::geometry::Vec2;

/// The share of a disc round the goal that mates must cover for one more to stop on its rim, and to stay there.
const DENSITY_TO_STOP: f64 = 0.63;
const DENSITY_TO_STAY: f64 = 0.57;
/// The share of that disc's radius out to which walls are looked for.
const CLUMP_CORE: f64 = 0.7;
/// In seconds: after pressing for this long a mover stops where it is, however loose the clump is.
const LONGEST_PRESS: f64 = 6.0;
/// In a mover's sizes: how far it may be moved from its place without walking back.
const NUDGE: f64 = 0.2;
/// In a mover's sizes: how near it has to come to a link or a refuge.
const AT_STAGE_END: f64 = 0.05;
/// The share of a nudge that will do where a parked mover is in the way.
const NEAR_ENOUGH_BESIDE_PARKED: f64 = 0.75;
/// In a mover's sizes: the gap, beyond its separation, at which it has run into a mate.
const TOUCHING_GAP: f64 = 0.4;
/// The share of its clearance that a line of sight keeps from walls.
const SIGHT_CLEARANCE: f64 = 0.01;
/// In seconds: how long a mover that has been shoved waits before it walks back, at least and at most.
const RETURN_DELAY: [f64; 2] = [0.3, 2.5];

/// Whether a walking mover has got to the end of this stage of its course, or near enough.
pub fn has_reached_end(roster: &Roster, context: &Context, index: usize) -> bool {
    let scene = roster.scene(context);
    let (body, agent) = (scene.body(index), scene.agent(index));
    let has_range = agent.order.range > 0.0 || agent.order.quarry.is_some();
    if has_range && agent.is_on_last_stage() && !agent.has_more_waypoints() {
        let view = scene.view(index);
        let target = || view.nearest_walkable(agent.goal).unwrap_or(agent.goal);
        if body.position.distance(agent.goal) < roster.range(index)
            && view.walls().is_clear(body.position, target(), SIGHT_CLEARANCE * body.clearance)
        {
            return true;
        }
    }
    let remaining = agent.course.remaining(body.position);
    if remaining > body.size() {
        return false;
    }
    let near_enough = if agent.passes_through() {
        body.size()
    } else if agent.activity.is_yielding() || agent.course.link().is_some() {
        AT_STAGE_END * body.size()
    } else if is_touching_parked(&scene, index) {
        NEAR_ENOUGH_BESIDE_PARKED * NUDGE * body.size()
    } else {
        THERE
    };
    let has_goal_left = agent.goal != agent.plan.destination || squads::is_on_the_march(scene.store, index);
    remaining <= near_enough && !(agent.is_on_last_stage() && has_goal_left)
}

/// Acts on having got to the end of a stage.
pub fn end_stage(actor: &mut Actor) {
    let is_on_the_spot = actor.agent.course.remaining(actor.body.position) <= NUDGE * actor.body.size();
    if is_on_the_spot && !actor.agent.passes_through() {
        actor.body.velocity = Vec2::ZERO;
    }
    match actor.agent.course.link() {
        Some((link, exit)) => links::wait(actor, link, exit),
        None => reach_destination(actor),
    }
}

fn reach_destination(actor: &mut Actor) {
    match actor.agent.activity {
        Activity::Retreating { aside, rest } => actor.stand(Activity::StandingAside { aside, rest }),
        Activity::Returning(rest) => actor.stand(Activity::Parked(rest)),
        _ if actor.agent.passes_through() && !actor.agent.plan.is_cut_off => actor.go_to_next_waypoint(),
        _ => park(actor),
    }
}

fn park(actor: &mut Actor) {
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    if !agent.arrival.is_shared {
        let is_at_end = agent.course.end().distance(body.position) < body.size();
        agent.goal = if is_at_end { agent.course.end() } else { body.position };
        agent.arrival.is_provisional = !is_at_end;
    }
    let rest = if agent.plan.is_cut_off {
        Rest::Unreachable
    } else if agent.has_more_waypoints() {
        let (until, waypoint) = (actor.dispatch.now + f64::from(agent.order.dwell), agent.waypoint);
        actor.report(EventKind::Dwelling { waypoint });
        Rest::Dwelling { until }
    } else {
        actor.report(EventKind::Arrived);
        Rest::Arrived
    };
    actor.stand(Activity::Parked(rest));
}

fn is_touching_parked(scene: &Scene, index: usize) -> bool {
    let body = scene.body(index);
    let mut others = scene.broadphase.contacts(index).iter().map(|&other| scene.body(other as usize));
    others.any(|other| other.is_standing() && body.gap_to(other) < NUDGE * body.size())
}

/// Stops a mover that has come as near to its goal as others let it. Returns whether it has.
pub fn gather(roster: &mut Roster, context: &Context, index: usize, steering: &Steering, interval: f64) -> bool {
    let arrival = &mut roster.store.agents[index].arrival;
    if arrival.pressed_for > 0.0 {
        arrival.pressed_for += interval;
    }
    let Some(other) = steering.held_up_by() else { return false };
    let scene = roster.scene(context);
    let (body, agent, obstacle) = (scene.body(index), scene.agent(index), scene.body(other));
    let is_touching = body.gap_to(obstacle) < agent.lengths.separation + TOUCHING_GAP * body.size();
    if !is_touching || obstacle.is_walking() || agent.activity.is_yielding() {
        return false;
    }
    let is_taken = obstacle.stays_put() && obstacle.position.distance(agent.goal) < body.radius + obstacle.radius;
    let is_mate = scene.store.are_mates(index, other) && !scene.agent(other).activity.is_under_way();
    if !(is_taken || is_mate) || agent.course.link().is_some() || squads::is_on_the_march(scene.store, index) {
        return false;
    }
    let is_done = is_taken || agent.has_more_waypoints() || is_in_clump(&scene, index, DENSITY_TO_STOP);
    if is_mate {
        effects::apply(roster, Effect::Joined { mover: other });
    }
    let mut actor = roster.actor(index);
    let arrival = &mut actor.agent.arrival;
    arrival.pressed_for = if is_taken { LONGEST_PRESS } else { arrival.pressed_for.max(interval) };
    if is_done {
        arrival.is_shared = true;
        reach_destination(&mut actor);
    }
    is_done
}

fn is_in_clump(scene: &Scene, index: usize, density: f64) -> bool {
    let (body, agent) = (scene.body(index), scene.agent(index));
    if agent.arrival.pressed_for >= LONGEST_PRESS {
        return true;
    }
    let (distance, mut covered) = (body.position.distance(agent.goal), body.radius * body.radius);
    scene.broadphase.near(agent.goal, distance, |near| {
        let other = scene.body(near);
        let is_inside = other.position.distance(agent.goal) < distance + other.radius;
        if near != index && is_inside && other.is_standing() && scene.store.are_mates(index, near) {
            covered += other.radius * other.radius;
        }
    });
    // Walls may leave only a part of the disc to be filled.
    let walls = scene.view(index).walls();
    let is_open =
        |&&direction: &&Vec2| walls.is_clear(agent.goal, agent.goal + direction * (CLUMP_CORE * distance), 0.0);
    let open = DIRECTIONS.iter().filter(is_open).count() as f64 / DIRECTIONS.len() as f64;
    covered >= density * open * open * distance * distance
}

/// Sends a parked mover back to its place, once whoever moved it has gone by.
pub fn keep_place(roster: &mut Roster, context: &Context, index: usize, rest: Rest) {
    let mut actor = roster.actor(index);
    if actor.agent.arrival.is_provisional {
        actor.agent.goal = actor.body.position;
        actor.agent.arrival.is_provisional = !actor.body.is_still();
    } else if should_return(&roster.scene(context), index) {
        actor = roster.actor(index);
        actor.take_ticket();
        actor.start_walking(Activity::Returning(rest));
    }
}

fn should_return(scene: &Scene, index: usize) -> bool {
    let (body, agent) = (scene.body(index), scene.agent(index));
    let shover = scene.body(agent.last_shove.by);
    let is_in_place = body.position.distance(agent.goal) < NUDGE * body.size();
    let is_passing = !shover.is_standing() && !has_gone_by(shover, agent.goal, body.radius);
    if is_in_place || scene.now - agent.last_shove.at < RETURN_DELAY[usize::from(is_passing)] {
        return false;
    }
    !(agent.arrival.is_shared && is_in_clump(scene, index, DENSITY_TO_STAY))
}

fn has_gone_by(shover: &Body, place: Vec2, radius: f64) -> bool {
    let offset = place - shover.position;
    offset.dot(shover.heading) <= 0.0 && offset.length() > shover.radius + radius
}
