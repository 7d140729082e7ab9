//! What a mover's order asks of it at each thought, whatever else it is doing.

use super::roster::{Context, Roster};
use super::{actor::Actor, chase, squads};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::body::at_most;
use crate::geometry::Vec2;

pub fn see_to_order(roster: &mut Roster, context: &Context, index: usize) {
    let agent = &roster.store.agents[index];
    if agent.order.quarry.or(agent.leader).is_some_and(|other| roster.store.find(other).is_none()) {
        return roster.actor(index).dismiss();
    }
    if let Some(quarry) = roster.store.quarry_of(index).map(|quarry| quarry.position) {
        chase::shift_goal(roster, index, quarry);
    }
    let mut actor = roster.actor(index);
    match (actor.agent.activity, actor.agent.activity.rest()) {
        (Activity::Steered { velocity }, _) => obey_steering(&mut actor, velocity),
        (_, Some(Rest::Dwelling { until })) => dwell(&mut actor, until),
        (_, Some(Rest::Unreachable)) => retry_unreachable(&mut actor, context.map.revision()),
        _ => {}
    }
    squads::lead(roster, context.map, index);
}

fn obey_steering(actor: &mut Actor, velocity: Vec2) {
    let plain_speed = actor.agent.lengths.speed;
    actor.body.wanted = at_most(velocity, plain_speed) * (actor.body.top_speed / plain_speed);
    actor.body.heading = velocity.unit();
}

fn dwell(actor: &mut Actor, until: f64) {
    if actor.dispatch.now >= until {
        actor.go_to_next_waypoint();
    } else {
        actor.dispatch.schedule.wake_by(actor.index, until);
    }
}

/// Sets out again if the map has changed since there was no route.
fn retry_unreachable(actor: &mut Actor, revision: u64) {
    let agent = &*actor.agent;
    if agent.plan.revision != revision && agent.has_cooled_down(actor.dispatch.now) {
        let stop = agent.order.stops.get(agent.waypoint).map(|&stop| actor.dispatch.coordinates.to_pixels(stop));
        actor.set_out(stop.map_or(agent.plan.destination, Vec2::from));
        actor.agent.plan.is_cut_off = true;
    }
}
