//! Doors that a mover opens. It plans its route through them, but its course ends before the first that is closed. There
//! it waits until the game has opened that, and then plans again.

use super::actor::Actor;
use crate::base::DoorId;
use crate::crowd::agent::activity::Rest;
use crate::crowd::{events::EventKind, tiles::Board};
use crate::geometry::Vec2;
use crate::map::MapState;
use crate::walls::WallOwner;

/// In a mover's sizes: how far it stays from the door.
const GAP: f64 = 0.25;

/// Ends a course that has just been planned before the first closed door on it.
pub fn stop_short(actor: &mut Actor, map: &MapState) {
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    if !agent.settings.opens_doors() || agent.course.is_empty() {
        return;
    }
    let (view, planned, board) = (body.view(map), agent.planning_view(body, map), Board::of(map, body, agent));
    let first_door = |from: Vec2, to: Vec2| {
        if board.is_some_and(|board| board.joins(from, to)) {
            return None;
        }
        let mut first: Option<(DoorId, f64)> = None;
        let reach = board.map_or(view.least_clearance(), |board| view.radius() + 0.5 * board.stride());
        planned.walls().open_doors_on(from, to, reach, |door, along| {
            if !view.is_door_open(door) && first.is_none_or(|(_, least)| along < least) {
                first = Some((door, along));
            }
        });
        let (door, along) = first?;
        let contact =
            view.walls().sweep(from, to, view.radius().max(GAP), view.radius().max(GAP) - reach.min(view.radius()));
        let contact = contact.filter(|contact| matches!(contact.owner, WallOwner::Door(_)));
        let free =
            if board.is_some() { 0.0 } else { contact.map_or(along - view.radius(), |contact| contact.distance) };
        Some((from + (to - from).unit() * (free - GAP * body.size()).max(0.0), door))
    };
    // A course that has only been rejoined keeps the door that it had.
    agent.plan.door = agent.course.cut_at(first_door).or(agent.plan.door);
}

/// The mover has got to the end of such a course.
pub fn arrive(actor: &mut Actor, map: &MapState, door: DoorId) {
    if is_waiting_over(actor, map, door) {
        return actor.try_again();
    }
    actor.rest_here(Rest::AtDoor { door });
    actor.agent.progress.set_out_at = actor.dispatch.now;
    actor.report(EventKind::DoorReached { door });
}

/// A thought while it waits.
pub fn wait(actor: &mut Actor, map: &MapState, door: DoorId) {
    let waited = actor.dispatch.now - actor.agent.progress.set_out_at;
    if is_waiting_over(actor, map, door) {
        actor.try_again();
    } else if actor.agent.errand.has_fallback() && waited > actor.agent.errand.order.patience.into() {
        actor.fall_back();
    }
}

/// Whether the door is open, or no longer one that the mover can open.
fn is_waiting_over(Actor { body, agent, .. }: &Actor, map: &MapState, door: DoorId) -> bool {
    body.view(map).is_door_open(door) || !agent.planning_view(body, map).is_door_open(door)
}
