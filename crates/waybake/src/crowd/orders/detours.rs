//! Getting past bodies that stand in the way: round them if that can be done nearby, and else by another door.

use super::roster::{Context, Roster};
use crate::crowd::agent::Claim;
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::traffic::detour::{self, Detour};
use crate::crowd::traffic::diversion::{Traveller, is_blockaded};
use crate::crowd::traffic::refuge::Barrier;

/// In a mover's sizes: how far along its course it looks for bodies that will not make room.
const LOOKOUT: f64 = 14.0;
/// In seconds: the least time between two searches of one mover, and what each failure adds to that.
const SEARCH_INTERVAL: f64 = 0.5;
const BACK_OFF: f64 = 0.75;
/// Beyond this many failures on end, a mover's searches grow no rarer.
const MOST_FAILURES: u8 = 4;

/// Looks for a way round, if a body that will not make room stands on the next stretch of a mover's course.
pub fn go_round_blockers(roster: &mut Roster, context: &mut Context, index: usize) {
    if !may_search(roster, index) {
        return;
    }
    let scene = roster.scene(context);
    if let Some(blocked_at) = detour::first_blocker(&scene, index, LOOKOUT * scene.body(index).size()) {
        go_round(roster, context, index, blocked_at);
    }
}

/// Looks for a way round parked movers that a mover is not getting through.
pub fn go_round_parked(roster: &mut Roster, context: &mut Context, index: usize) {
    if may_search(roster, index) {
        go_round(roster, context, index, 0.0);
        let plan = &mut roster.store.agents[index].plan;
        plan.next_detour_at += f64::from(MOST_FAILURES) * BACK_OFF;
    }
}

fn may_search(roster: &Roster, index: usize) -> bool {
    let (body, agent) = (&roster.store.bodies[index], &roster.store.agents[index]);
    let is_due = roster.dispatch.now >= agent.plan.next_detour_at || agent.plan.made_at == roster.dispatch.now;
    is_due && roster.dispatch.planner.can_search() && !body.is_ghost && !agent.activity.is_yielding()
}

fn go_round(roster: &mut Roster, context: &mut Context, index: usize, blocked_at: f64) {
    let (range, scene) = (roster.range(index), roster.scene(context));
    let agent = scene.agent(index);
    let slack = if agent.errand.has_range() && agent.arrival.claim == Claim::None { range } else { 0.0 };
    let detour = detour::search(&scene, context.flood, index, blocked_at, slack);
    roster.dispatch.planner.work.places_searched += context.flood.nodes.len() as u32;
    let is_found = match detour {
        Detour::Found { points, skipped } => {
            let (position, course) = (roster.store.bodies[index].position, &mut roster.store.agents[index].course);
            course.divert(position, &points, skipped);
            course.keep_corners(points.len());
            true
        }
        Detour::Shut(met) => take_other_door(roster, context, index, &met),
    };
    let mut actor = roster.actor(index);
    let (agent, now) = (&mut *actor.agent, actor.dispatch.now);
    agent.plan.is_diverted |= is_found;
    agent.plan.failed_detours = if is_found { 0 } else { agent.plan.failed_detours.min(MOST_FAILURES - 1) + 1 };
    agent.plan.next_detour_at = now + SEARCH_INTERVAL + BACK_OFF * f64::from(agent.plan.failed_detours);
    if is_found {
        agent.progress.rebase(agent.course.remaining(actor.body.position));
    } else if agent.errand.has_range() && agent.arrival.claim == Claim::Held && agent.activity == Activity::Travelling {
        // Its spot is walled in, so there is no room for it after all.
        agent.arrival.retry_at = agent.plan.next_detour_at;
        actor.report_no_room();
        actor.rest_here(Rest::Waiting);
    }
}

/// Looks for another way over the whole map. Returns whether there is one.
fn take_other_door(roster: &mut Roster, context: &Context, index: usize, met: &[Barrier]) -> bool {
    let scene = roster.scene(context);
    let (position, end) = (scene.body(index).position, scene.agent(index).course.end());
    let is_barred = |from, to, is_narrow| is_blockaded(&scene, index, met, from, to, is_narrow);
    let (way, work) = Traveller::new(&scene, index).search(&roster.dispatch.bookings, end, f64::MAX, is_barred);
    roster.dispatch.planner.work.triangles_searched += work as u32;
    // With no corner in it, the way leads through the same bodies.
    let Some(way) = way.filter(|way| way.len() > 1) else { return false };
    roster.store.agents[index].course.divert(position, &way, f64::MAX);
    true
}
