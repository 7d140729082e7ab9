//! Crossing one-way ground. To the solver that is a wall, so a mover glides over it to ground that it has reserved.
//!
//! The crossing belongs to the reservation and not to the mover's activity, so that no order can strand it halfway.

use super::actor::Actor;
use super::links;
use super::roster::{Context, Roster};
use crate::crowd::agent::body::at_most;
use crate::crowd::{events::EventKind, motion::Reservation};
use crate::{base::LinkId, geometry::Vec2};

/// Starts a mover on the way across, if there is room on the far side. `exit` is where it stands at the link's end.
/// Returns whether it has.
pub fn start(roster: &mut Roster, context: &Context, index: usize, link: LinkId, exit: Vec2) -> bool {
    let body = &roster.store.bodies[index];
    if body.is_rooted || roster.dispatch.is_crossing(index) {
        return false;
    }
    let view = body.view(context.map);
    let Some(ends) = view.links().all().get(link.index()).map(|link| link.ends) else { return false };
    // It goes straight across from where it is, and not by the middle of the tile.
    let aside = (ends[1].to_pixels() - ends[0].to_pixels()).unit().left();
    let opposite = body.reach_towards(view, exit, exit + aside * aside.dot(body.position - exit));
    let Some(landing) = links::find_landing(roster, context.broadphase, view, index, opposite) else { return false };
    let mut actor = roster.actor(index);
    let crossing_since = Some(actor.dispatch.now);
    actor.dispatch.reservations.push(Reservation {
        mover: index,
        at: landing,
        radius: actor.body.radius,
        crossing_since,
    });
    actor.report(EventKind::LedgeReached { link, exit: actor.dispatch.coordinates.position_out(landing) });
    hold(&mut actor);
    true
}

/// Keeps a mover that is crossing from thinking, and the solver from moving it.
pub fn hold(actor: &mut Actor) {
    actor.body.relax();
    actor.body.velocity = Vec2::ZERO;
    actor.body.is_ghost = true;
    actor.dispatch.schedule.sleep_until(actor.index, f64::MAX);
}

/// Moves it on for a time. Returns whether it is across.
pub fn glide(Actor { body, .. }: &mut Actor, landing: Vec2, seconds: f64) -> bool {
    let (rest, speed) = (landing - body.position, if body.is_rooted { 0.0 } else { body.top_speed });
    body.position += at_most(rest, speed * seconds);
    body.velocity = rest.unit() * speed;
    body.wanted = body.velocity;
    body.turn(seconds);
    rest.length() <= speed * seconds
}

/// Ends a crossing, if the mover is on one.
pub fn end(actor: &mut Actor) {
    let reservations = &mut actor.dispatch.reservations;
    let is_own = |reservation: &Reservation| reservation.mover == actor.index && reservation.crossing_since.is_some();
    let Some(place) = reservations.iter().position(is_own) else { return };
    // A route that was planned meanwhile may start on the wrong side.
    if reservations.remove(place).crossing_since <= Some(actor.agent.plan.made_at) {
        actor.drop_course();
    }
    actor.body.is_ghost = false;
    actor.body.relax();
    actor.agent.progress.restart(actor.body.position, actor.dispatch.now);
    actor.wake();
}
