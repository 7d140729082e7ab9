//! Taking a link. A mover first reserves free ground at the far end, so that it never lands on another.

use super::roster::{Context, Roster};
use super::{actor::Actor, ledges};
use crate::crowd::agent::{activity::Activity, body::Body};
use crate::crowd::places::lattice::Lattice;
use crate::crowd::{broadphase::BroadPhase, events::EventKind, motion::Reservation};
use crate::{base::LinkId, format::LinkKindData, geometry::Vec2, map::ProfileView};

/// In a mover's sizes: how far from a link's end it may land, and the steps in which that ground is searched.
const LANDING_DISTANCE: f64 = 6.0;
const LANDING_STEP: f64 = 0.7;
/// In seconds: how long a mover that has landed goes before those who wait to go the other way.
const RIGHT_OF_WAY_TIME: f64 = 3.0;
/// In pixels: the gap that a landing keeps from other bodies.
const LANDING_GAP: f64 = 0.05;

/// Has a mover that has come to a link wait for the game to play the jump, or cross a ledge by itself, if there is
/// room for it at the far end.
pub fn enter(roster: &mut Roster, context: &Context, index: usize, link: LinkId, exit: Vec2) {
    let view = roster.store.bodies[index].view(context.map);
    if matches!(view.link_kind(link), LinkKindData::Ledge { .. }) {
        if ledges::start(roster, context, index, link, exit) {
            return go_on(&mut roster.actor(index));
        }
        return roster.store.bodies[index].relax();
    }
    let landing = find_landing(roster, context.broadphase, view, index, exit);
    let mut actor = roster.actor(index);
    let Some(landing) = landing else { return actor.body.relax() };
    wait(&mut actor, landing);
    actor.report(EventKind::LinkReached { link, exit: actor.dispatch.coordinates.position_out(landing) });
}

/// Stands at the link, with the ground for its landing reserved.
pub fn wait(actor: &mut Actor, landing: Vec2) {
    actor.body.velocity = Vec2::ZERO;
    actor.stand(Activity::AtLink);
    actor.agent.has_jumped = false;
    actor.dispatch.reservations.push(Reservation {
        mover: actor.index,
        at: landing,
        radius: actor.body.radius,
        crossing_since: None,
    });
}

/// Where a mover that waits at a link can land now: on its reservation, unless the game has put something there.
pub fn landing(roster: &Roster, broadphase: &BroadPhase, view: ProfileView, index: usize) -> Option<Vec2> {
    let reserved = roster.dispatch.reservations.iter().find(|reservation| reservation.mover == index)?.at;
    if view.is_walkable(reserved) && is_vacant(roster, broadphase, index, reserved, -LANDING_GAP) {
        return Some(reserved);
    }
    let (_, exit) = roster.store.agents[index].course.link()?;
    find_landing(roster, broadphase, view, index, exit)
}

/// Goes on from the far end of the link, once the mover has been put there.
pub fn go_on(actor: &mut Actor) {
    actor.set_activity(Activity::Travelling);
    actor.agent.progress.restart(actor.body.position, actor.dispatch.now);
    actor.agent.course.cross_link();
    actor.agent.timetable.review_at = actor.dispatch.now;
    // Like one that comes out of a lane, it has to get clear of those who wait to go in.
    actor.agent.passage.in_lane_until = actor.dispatch.now + RIGHT_OF_WAY_TIME;
    actor.wake();
}

/// The free ground that is nearest to the far end of a link.
pub fn find_landing(
    roster: &Roster,
    broadphase: &BroadPhase,
    view: ProfileView,
    index: usize,
    exit: Vec2,
) -> Option<Vec2> {
    let size = roster.store.bodies[index].size();
    let spots =
        Lattice::new(view, exit, LANDING_STEP * size).take_while(|spot| spot.distance <= LANDING_DISTANCE * size);
    spots.map(|spot| spot.at).find(|&at| is_vacant(roster, broadphase, index, at, LANDING_GAP) && view.is_walkable(at))
}

/// Whether a mover at this point would keep a gap from every body and every other reservation.
fn is_vacant(roster: &Roster, broadphase: &BroadPhase, index: usize, at: Vec2, gap: f64) -> bool {
    let (bodies, reservations) = (&roster.store.bodies, &roster.dispatch.reservations);
    let (body, reach) = (&bodies[index], bodies[index].radius + gap);
    let minds = |other: &Body| other.index != body.index && body.collides(other);
    let is_on = |other: &Reservation| {
        other.keeps_out(body, &bodies[other.mover]) && other.at.distance(at) < reach + other.radius
    };
    !reservations.iter().any(is_on)
        && !broadphase.within(bodies, at, reach).into_iter().any(|other| minds(&bodies[other]))
}
