//! Planning routes within the budget, and again when the map or the goal has changed.

use super::roster::{Context, Roster};
use super::{actor::Actor, congestion, detours, spots};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::{Claim, PlanRecord};
use crate::crowd::places::{approach, rings};
use crate::crowd::{events::EventKind, terrain};
use crate::routing::{self, RouteQuery, Router};
use crate::{geometry::Vec2, map::ProfileView};

/// In a mover's sizes: a goal that has moved this near is walked straight to, unless dear ground lies between.
const STRAIGHT_CHASE: f64 = 8.0;
/// The share of the way that is left by which a goal may move before its route is planned again.
const GOAL_DRIFT: f64 = 0.1;
/// In its profile's radii: a goal this near to where a mover can stand is under its body, even in a square corner.
const COVERED: f64 = 1.5;
/// In pixels: what that is widened by for rounding, and for a mover with no radius.
const COVERED_SLACK: f64 = 0.1;
/// In seconds, for each time beyond the first that a change has blocked its way: how long a mover then takes no shorter
/// way that opens. That keeps it from pacing before a gate that opens and shuts.
const DISTRUST: f64 = 15.0;
/// In a mover's sizes: how far ahead one that has lost a diverted course joins it again.
const REJOINING: f64 = 10.0;

/// How far from a target a mover may stand, and still be on it.
pub fn covered(view: ProfileView) -> f64 {
    COVERED * view.radius() + COVERED_SLACK
}

/// Serves those that wait for a route, until the step has planned `allowance` routes.
pub fn plan_waiting(roster: &mut Roster, context: &mut Context, allowance: u32) {
    while let Some(index) = roster.dispatch.planner.next_within(allowance) {
        if !std::mem::take(&mut roster.store.agents[index].plan.is_queued) || !roster.store.bodies[index].is_walking() {
            continue;
        }
        let range = roster.range(index);
        plan(&mut roster.actor(index), context, range);
        if !roster.store.agents[index].course.is_empty() {
            spots::circle_to_spot(roster, context, index);
            congestion::start(roster, context, index);
            detours::go_round_blockers(roster, context, index);
        }
        roster.actor(index).wake();
    }
}

/// Keeps a walking mover's course up to date with the map and the goal. Returns whether there is one to walk.
pub fn review_course(roster: &mut Roster, context: &mut Context, index: usize) -> bool {
    if roster.store.agents[index].course.is_empty() {
        plan_waiting(roster, context, roster.dispatch.planner.budget.plans());
        return !roster.store.agents[index].course.is_empty();
    }
    let mut actor = roster.actor(index);
    let (view, revision, now) = (context.map.view(actor.body.profile), context.map.revision(), actor.dispatch.now);
    let has_changed = std::mem::replace(&mut actor.agent.plan.checked, revision) != revision;
    if has_changed && actor.agent.course.is_blocked(view, actor.body) {
        actor.agent.plan.letdowns = actor.agent.plan.letdowns.saturating_add(1);
        actor.agent.plan.let_down_at = now;
        actor.drop_course();
        return false;
    }
    if !actor.agent.activity.is_yielding() {
        follow_drift(&mut actor, view);
    }
    // The change may have opened a better way. That can wait until nobody needs a route more.
    let plan = actor.agent.plan;
    let is_trusting =
        plan.is_cut_off || now >= plan.let_down_at + DISTRUST * f64::from(plan.letdowns.saturating_sub(1));
    if plan.revision != revision && is_trusting && actor.dispatch.planner.is_quiet() {
        if plan.fell_short_at.is_some() && actor.agent.activity.is_travelling() {
            actor.drop_claim();
        }
        actor.replan();
    }
    true
}

/// Bends the course to a goal that has moved since it was planned.
fn follow_drift(actor: &mut Actor, view: ProfileView) {
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    let drift = agent.goal - agent.plan.destination;
    if drift == Vec2::ZERO {
        return;
    }
    let is_near = body.position.distance(agent.goal) < STRAIGHT_CHASE * body.size();
    let is_open = || {
        let dear = terrain::dear_at(view, agent.goal);
        body.sees(view, agent.goal) && terrain::first_dear(view, body.position, agent.goal, body.size(), dear).is_none()
    };
    if is_near && !agent.plan.is_diverted && is_open() {
        agent.course.set_straight(body.position, agent.goal);
        agent.plan.destination = agent.goal;
        agent.plan.is_cut_off &= agent.arrival.claim != Claim::None;
        agent.progress.forget_best(actor.dispatch.now);
    } else if drift.length() > GOAL_DRIFT * agent.course.remaining(body.position) {
        actor.replan();
    }
}

/// `range` is the mover's, if its errand has one.
fn plan(actor: &mut Actor, context: &mut Context, range: f64) {
    let (body, agent, now) = (&*actor.body, &mut *actor.agent, actor.dispatch.now);
    let view = context.map.view(body.profile);
    let (destination, revision, before) = (agent.destination(), view.revision(), agent.plan);
    actor.dispatch.planner.work.plans += 1;
    agent.plan = PlanRecord { made_at: now, destination, revision, checked: revision, is_diverted: false, ..before };
    agent.progress.forget_best(now);
    let is_same_journey = before.destination == destination && before.revision == revision && !agent.course.is_empty();
    if is_same_journey && before.is_diverted && rejoin(actor, context.router, view) {
        return;
    }
    if actor.agent.activity.is_travelling() {
        return plan_errand(actor, context, range);
    } else if walk_to(actor, context.router, view, destination) {
        return;
    }
    match actor.agent.activity {
        Activity::Retreating { aside, rest } => actor.stand(Activity::StandingAside { aside, rest }),
        // It has been shut out from its spot, so it is no longer there.
        Activity::Returning(Rest::Arrived) if actor.agent.leader.is_none() => actor.try_again(),
        activity => actor.rest_here(activity.rest().unwrap_or(Rest::Idle)),
    }
}

/// Finds the way back to a diverted course, so that a shove does not undo the diversion. Returns whether there is one.
fn rejoin(actor: &mut Actor, router: &mut Router, view: ProfileView) -> bool {
    let (from, course) = (actor.body.position, &mut actor.agent.course);
    let skipped = REJOINING * actor.body.size();
    let query = RouteQuery { snap: true, ..RouteQuery::default() };
    let path = router.path(view, from, course.point_ahead(from, skipped), &query);
    let Some(path) = path.ok().filter(|path| path.links.is_empty()) else { return false };
    course.divert(from, &path.points[1..], skipped);
    actor.agent.plan.is_diverted = true;
    true
}

/// Plans a walk with no link in it. Returns whether there is one.
fn walk_to(actor: &mut Actor, router: &mut Router, view: ProfileView, to: Vec2) -> bool {
    let path = router.path(view, actor.body.position, to, &RouteQuery { snap: true, ..RouteQuery::default() });
    let path = path.ok().filter(|path| path.links.is_empty() && path.end().distance(to) <= covered(view));
    path.map(|path| actor.agent.course.set_path(view, actor.body.position, path)).is_some()
}

fn plan_errand(actor: &mut Actor, context: &mut Context, range: f64) {
    let (from, agent) = (actor.body.position, &mut *actor.agent);
    let (view, router) = (context.map.view(actor.body.profile), &mut *context.router);
    if let Some(route) = &agent.errand.order.route
        && !std::mem::replace(&mut agent.errand.has_used_route, true)
        && !routing::blocks(context.map, route)
    {
        return agent.course.set_route(from, route, view.coordinates());
    }
    if agent.arrival.claim != Claim::None {
        let path = router.path(view, from, agent.goal, &RouteQuery { snap: true, ..RouteQuery::default() });
        if let Some(path) = path.ok().filter(|path| path.end().distance(agent.goal) <= COVERED_SLACK) {
            // A spot that was given out round the target is as good as the target.
            agent.plan.is_cut_off &= agent.arrival.claim == Claim::Held;
            return agent.course.set_path(view, from, path);
        }
        actor.drop_claim();
        actor.agent.plan.destination = actor.agent.goal;
    }
    plan_to_target(actor, router, view, range);
}

fn plan_to_target(actor: &mut Actor, router: &mut Router, view: ProfileView, range: f64) {
    let (from, agent) = (actor.body.position, &mut *actor.agent);
    let makes_do = (agent.errand.order.partial && !agent.errand.has_fallback()) || agent.leader.is_some();
    let is_in_wall = || view.nearest_walkable(agent.target).is_some_and(|at| at.distance(agent.target) > covered(view));
    let in_range = agent.errand.has_range().then(|| rings::outer_ring(range, actor.body.size()));
    let in_range = in_range.and_then(|range| approach::into_range(router, view, from, agent.target, range));
    let mut near_face = || (makes_do && is_in_wall()).then(|| approach::near_face(router, view, from, agent.target));
    let to = in_range.or_else(|| near_face().flatten()).unwrap_or(agent.target);

    let path = router.path(view, from, to, &RouteQuery { snap: true, partial: makes_do, ..RouteQuery::default() });
    let path = path.ok().filter(|path| makes_do || path.end().distance(to) <= covered(view));
    let is_cut_off = path.is_none_or(|path| path.is_partial);
    let falls_short = path.is_none_or(|path| in_range.is_none() && path.end().distance(agent.target) > covered(view));
    agent.plan.fell_short_at = (is_cut_off || falls_short).then_some(view.revision());
    match path {
        Some(path) => agent.course.set_path(view, from, path),
        None if agent.errand.has_fallback() => return actor.fall_back(),
        None => actor.rest_here(Rest::Unreachable),
    }
    let was_cut_off = std::mem::replace(&mut actor.agent.plan.is_cut_off, is_cut_off);
    if is_cut_off && !was_cut_off {
        actor.report(EventKind::Unreachable);
    }
}
