//! What a mover's order asks of it at each thought, whatever else it is doing.

use super::roster::{Context, Roster};
use super::{actor::Actor, chase, doors, spots, squads, steered};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::body::at_most;
use crate::map::{MapState, ProfileView};
use crate::{crowd::relevance, geometry::Vec2};

pub fn see_to_order(roster: &mut Roster, context: &mut Context, index: usize) {
    let agent = &roster.store.agents[index];
    if agent.errand.quarry().or(agent.leader).is_some_and(|other| roster.store.find(other).is_none()) {
        return roster.actor(index).dismiss();
    }
    if let Some(quarry) = roster.store.quarry_of(index).map(|quarry| quarry.position) {
        chase::shift_target(roster, index, quarry);
    }
    let mut actor = roster.actor(index);
    let view = actor.body.view(context.map);
    match (actor.agent.activity, actor.agent.activity.rest()) {
        (Activity::Steered { .. }, _) if actor.body.is_tile_locked => {}
        (Activity::Steered { velocity }, _) => {
            obey_steering(&mut actor, velocity);
            steered::meet_links(roster, context, index);
        }
        (_, Some(Rest::Dwelling { until })) => dwell(&mut actor, until),
        (_, Some(Rest::Unreachable)) => retry_unreachable(&mut actor, context.map),
        (_, Some(Rest::AtDoor { door })) => doors::wait(&mut actor, context.map, door),
        _ if actor.body.is_tile_locked && actor.agent.errand.has_range() => {}
        (_, Some(Rest::Arrived)) if actor.agent.errand.has_range() => spots::stay_in_range(roster, context, index),
        (_, Some(Rest::Arrived)) => finish_if_cleared(&mut actor, view),
        (_, Some(Rest::Waiting)) if actor.agent.errand.has_range() => spots::wait_for_room(roster, context, index),
        _ => {}
    }
    squads::lead(roster, context.map, index);
}

fn obey_steering(actor: &mut Actor, velocity: Vec2) {
    let speed = if actor.body.is_rooted { 0.0 } else { actor.agent.tuning.speed };
    actor.body.wanted = at_most(velocity, speed) * f64::from(actor.body.ground_speed);
    actor.body.heading = velocity.unit();
}

fn dwell(actor: &mut Actor, until: f64) {
    if actor.dispatch.now >= until {
        actor.go_to_next_waypoint();
    } else {
        actor.dispatch.schedule.wake_by(actor.index, until);
    }
}

/// Sets out again if a way may have opened since there was no route.
fn retry_unreachable(actor: &mut Actor, map: &MapState) {
    let Some(revision) = &mut actor.agent.plan.fell_short_at else { return };
    if !relevance::may_give_way(map, *revision, actor.body) {
        *revision = map.revision();
    } else if actor.agent.has_cooled_down(actor.dispatch.now) {
        actor.try_again();
    }
}

/// A mover that has stopped beside a building on its target goes on when that has gone.
fn finish_if_cleared(actor: &mut Actor, view: ProfileView) {
    let Some(revision) = &mut actor.agent.plan.fell_short_at else { return };
    if std::mem::replace(revision, view.revision()) != view.revision() && view.is_walkable(actor.agent.target) {
        actor.try_again();
    }
}
