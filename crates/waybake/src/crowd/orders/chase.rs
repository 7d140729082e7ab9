//! Goals that move: a quarry, a place in a formation, or a point that the game moves.

use super::roster::Roster;
use crate::crowd::agent::activity::{Activity, Rest};
use crate::geometry::Vec2;

/// In a mover's sizes: how far a goal has to move for a mover that has arrived to mind.
const RESTLESS: f64 = 0.5;

/// Follows a goal that moves. A mover that has got there sets out again once the goal has clearly left.
pub fn shift_goal(roster: &mut Roster, index: usize, goal: Vec2) {
    let range = roster.range(index);
    let mut actor = roster.actor(index);
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    if agent.activity.is_under_way() || agent.activity == Activity::AtLink {
        agent.goal = goal;
        return;
    }
    let moved = goal.distance(agent.plan.destination);
    match agent.activity.rest() {
        Some(Rest::Arrived) if goal.distance(body.position) > range + body.size() && moved > RESTLESS * body.size() => {
            actor.set_out(goal);
        }
        Some(Rest::Unreachable) if agent.has_cooled_down(actor.dispatch.now) && moved > body.size() => {
            actor.set_out(goal);
            actor.agent.plan.is_cut_off = true;
        }
        _ => {}
    }
}
