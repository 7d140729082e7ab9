//! Planning routes within the budget, and again when the map or the goal has changed.

use super::actor::Actor;
use super::roster::{Context, Roster};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::{agent::PlanRecord, events::EventKind};
use crate::{map::ProfileView, routing, routing::RouteQuery};

/// In a mover's sizes: a goal that has moved this near is walked straight to, whatever the ground costs.
const STRAIGHT_CHASE: f64 = 8.0;
/// The share of the way that is left by which a goal may move before its route is planned again.
const GOAL_DRIFT: f64 = 0.1;
/// In its profile's radii: a goal this near to where a mover can stand is under its body, even in a square corner.
const COVERED: f64 = 1.5;
/// In pixels: what that is widened by for rounding, and for a mover with no radius.
const COVERED_SLACK: f64 = 0.1;

/// Serves those that wait for a route, until the step has planned `allowance` routes.
pub fn plan_waiting(roster: &mut Roster, context: &mut Context, allowance: u32) {
    while let Some(index) = roster.dispatch.planner.next_within(allowance) {
        let mut actor = roster.actor(index);
        if std::mem::take(&mut actor.agent.plan.is_queued) && actor.body.is_walking() {
            plan(&mut actor, context);
            actor.wake();
        }
    }
}

/// Keeps a walking mover's course up to date with the map and the goal. Returns whether there is one to walk.
pub fn review_course(roster: &mut Roster, context: &mut Context, index: usize) -> bool {
    if roster.store.agents[index].course.is_empty() {
        plan_waiting(roster, context, roster.dispatch.planner.budget.plans());
        return !roster.store.agents[index].course.is_empty();
    }
    let mut actor = roster.actor(index);
    let (view, revision) = (context.map.view(actor.body.profile), context.map.revision());
    let has_changed = std::mem::replace(&mut actor.agent.plan.checked, revision) != revision;
    if has_changed && actor.agent.course.is_blocked(view, actor.body) {
        actor.drop_course();
        return false;
    }
    if actor.agent.activity.is_under_way() {
        follow_drift(&mut actor, view);
    }
    // The change may have opened a better way. That can wait until nobody needs a route more.
    if actor.agent.plan.revision != revision && actor.dispatch.planner.is_quiet() {
        actor.replan();
    }
    true
}

/// Bends the course to a destination that has moved since it was planned.
fn follow_drift(actor: &mut Actor, view: ProfileView) {
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    let destination = agent.destination();
    let drift = destination - agent.plan.destination;
    if drift.length_squared() == 0.0 {
        return;
    }
    if body.position.distance(destination) < STRAIGHT_CHASE * body.size() && body.sees(view, destination) {
        agent.course.set_points(body.position, [destination]);
        agent.plan.destination = destination;
        agent.plan.is_cut_off = false;
        agent.progress.forget_best(actor.dispatch.now);
    } else if drift.length() > GOAL_DRIFT * agent.course.remaining(body.position) {
        actor.replan();
    }
}

fn plan(actor: &mut Actor, context: &mut Context) {
    let (body, agent, now) = (&*actor.body, &mut *actor.agent, actor.dispatch.now);
    let (view, coordinates) = (context.map.view(body.profile), actor.dispatch.coordinates);
    let (destination, revision) = (agent.destination(), view.revision());
    actor.dispatch.planner.work.plans += 1;
    agent.plan = PlanRecord { made_at: now, destination, revision, checked: revision, ..agent.plan };
    agent.progress.forget_best(now);
    if let Some(route) = agent.order.route.take().filter(|route| !routing::blocks(context.map, route)) {
        agent.course.set_route(body.position, &route, coordinates);
        return agent.course.keep_corners();
    }

    let is_errand = agent.activity.is_travelling();
    let makes_do = (agent.order.partial && agent.order.fallbacks.is_empty()) || agent.leader.is_some();
    let query = RouteQuery { snap: true, partial: makes_do, ..RouteQuery::default() };
    // A goal that the mover cannot stand on counts as reached from where its body, or its range, covers it.
    let covered = COVERED * view.radius() + coordinates.length_in(agent.order.range) + COVERED_SLACK;
    let route = context.router.route(view, body.position, destination, &query).ok().filter(|route| {
        let end = coordinates.to_pixels(route.points()[route.points().len() - 1]);
        if is_errand { makes_do || destination.distance(end.into()) <= covered } else { route.links().is_empty() }
    });
    match (route, agent.activity) {
        (Some(route), _) => agent.course.set_route(body.position, route, coordinates),
        (None, Activity::Retreating { aside, rest }) => actor.stand(Activity::StandingAside { aside, rest }),
        (None, Activity::Returning(rest)) => actor.rest_here(rest),
        (None, _) if !agent.order.fallbacks.is_empty() => return actor.fall_back(),
        (None, _) => actor.rest_here(Rest::Unreachable),
    }
    if is_errand {
        let is_cut_off = route.is_none_or(|route| route.is_partial());
        let was_cut_off = std::mem::replace(&mut actor.agent.plan.is_cut_off, is_cut_off);
        if is_cut_off && !was_cut_off {
            actor.report(EventKind::Unreachable);
        }
    }
}
