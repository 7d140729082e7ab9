//! Targets that move: a quarry, a place in a formation, or a point that the game moves.

use super::roster::Roster;
use crate::crowd::agent::Claim;
use crate::crowd::agent::activity::{Activity, Rest};
use crate::geometry::Vec2;

/// In a mover's sizes: how far a target has to move for a spot that was chosen beside it to be given up.
const RESTLESS: f64 = 1.0;

/// Follows a target that moves. A mover that has got there sets out again once the target has clearly left.
pub fn shift_target(roster: &mut Roster, index: usize, target: Vec2) {
    let mut actor = roster.actor(index);
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    let has_left = target.distance(agent.target) > RESTLESS * body.size();
    let is_under_way = agent.activity.is_under_way() || agent.activity == Activity::AtLink;
    match agent.activity.rest() {
        None if is_under_way && (has_left || agent.arrival.claim == Claim::None) => {
            agent.target = target;
            actor.drop_claim();
        }
        // It sets out when it finds itself out of range.
        Some(Rest::Arrived) if agent.errand.has_range() => agent.target = target,
        Some(Rest::Arrived | Rest::Waiting) if has_left => actor.set_out(target),
        Some(Rest::Unreachable | Rest::AtDoor { .. }) if has_left && agent.has_cooled_down(actor.dispatch.now) => {
            agent.target = target;
            actor.try_again();
        }
        _ => {}
    }
}
