//! Planning routes within the budget, and again when the map or the goal has changed.

use super::roster::{Context, Roster};
use super::{actor::Actor, congestion, detours, doors, rush, spots};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::{Agent, Claim, PlanRecord, body::Body};
use crate::crowd::places::{approach, rings, sight::is_in_sight};
use crate::crowd::{events::EventKind, terrain, tiles::Board};
use crate::geometry::{Point, Vec2};
use crate::map::{MapState, ProfileView};
use crate::routing::{self, Path, RouteQuery, Router};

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

/// The same for any mover. One that is locked to tiles is on all of its tile.
fn covered_by(agent: &Agent, view: ProfileView) -> f64 {
    let frame = agent.footing.as_ref().and_then(|_| view.grid(true).ok()).map(|grid| grid.frame);
    frame.map_or(covered(view), |frame| 0.5 * frame.diagonal() + COVERED_SLACK)
}

/// How a mover asks for its routes.
pub fn query_for(agent: &Agent) -> RouteQuery {
    RouteQuery { snap: true, grid: agent.settings.grid_steps(), by_tile: true, ..RouteQuery::default() }
}

/// To a tile-locked mover, the two floors of a ramp are one.
pub fn pass_ramps(agent: &mut Agent, board: Board) {
    agent.course.drop_links(|entry, exit| board.tile_at(entry) == board.tile_at(exit));
}

/// Whether the extra costs that a mover minds have changed since it last looked.
#[inline]
pub fn has_new_extra_costs(agent: &Agent, map: &MapState) -> bool {
    agent.plan.extra_costs != map.rules().surcharges(agent.settings.extra_costs()).digest()
}

/// Serves those that wait for a route, until the step has planned `allowance` routes.
pub fn plan_waiting(roster: &mut Roster, context: &mut Context, allowance: u32) {
    while let Some(index) = roster.dispatch.planner.next_within(allowance) {
        if !std::mem::take(&mut roster.store.agents[index].plan.is_queued) || !roster.store.bodies[index].is_walking() {
            continue;
        }
        let (range, is_in_rush) = (roster.range(index), rush::joins(roster, context.map, index));
        plan(&mut roster.actor(index), context, range, is_in_rush);
        let mut actor = roster.actor(index);
        let board = Board::of(context.map, actor.body, actor.agent).filter(|_| !actor.agent.course.is_empty());
        board.into_iter().for_each(|board| pass_ramps(actor.agent, board));
        doors::stop_short(&mut actor, context.map);
        if !actor.agent.course.is_empty() && board.is_none() {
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
    let (revision, now) = (context.map.revision(), actor.dispatch.now);
    let has_changed = std::mem::replace(&mut actor.agent.plan.checked, revision) != revision;
    if has_changed && is_course_blocked(actor.body, actor.agent, context.map) {
        actor.agent.plan.letdowns = actor.agent.plan.letdowns.saturating_add(1);
        actor.agent.plan.let_down_at = now;
        actor.drop_course();
        return false;
    }
    if !actor.agent.activity.is_yielding() {
        follow_drift(&mut actor, context.map);
    }
    if has_new_extra_costs(actor.agent, context.map) {
        mind_extra_costs(&mut actor, context.map);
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

fn is_course_blocked(body: &Body, agent: &Agent, map: &MapState) -> bool {
    match Board::of(map, body, agent) {
        Some(board) => agent.course.has_leg(board.view, agent.foothold(body), &|from, to| !board.joins(from, to)),
        None => agent.course.is_blocked(body.view(map), body),
    }
}

/// Plans again if the course went round an area that costs extra, or now leads through one.
fn mind_extra_costs(actor: &mut Actor, map: &MapState) {
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    let surcharges = map.rules().surcharges(agent.settings.extra_costs());
    let pays = |from, to| surcharges.along(Point::from_pixels(from), Point::from_pixels(to)) > 0.0;
    let is_concerned = || agent.plan.is_surcharged || agent.course.has_leg(body.view(map), body.position, &pays);
    if agent.activity.is_travelling() && is_concerned() {
        actor.replan();
    } else {
        agent.plan.extra_costs = surcharges.digest();
    }
}

/// Bends the course to a goal that has moved since it was planned.
fn follow_drift(actor: &mut Actor, map: &MapState) {
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    let drift = agent.goal - agent.plan.destination;
    if drift == Vec2::ZERO {
        return;
    }
    if let Some(board) = Board::of(map, body, agent) {
        if board.tile_at(agent.goal) != board.tile_at(agent.plan.destination) {
            actor.replan();
        }
        return;
    }
    let view = body.view(map);
    let is_near = body.position.distance(agent.goal) < STRAIGHT_CHASE * body.size();
    let is_open = || {
        let dear = terrain::dear_at(view, agent.goal);
        body.sees(view, agent.goal) && terrain::first_dear(view, body.position, agent.goal, body.size(), dear).is_none()
    };
    if is_near && !agent.plan.is_diverted && !agent.plan.is_surcharged && is_open() {
        agent.course.set_straight(body.position, agent.goal);
        (agent.plan.destination, agent.plan.door) = (agent.goal, None);
        agent.plan.is_cut_off &= agent.arrival.claim != Claim::None;
        agent.progress.forget_best(actor.dispatch.now);
    } else if drift.length() > GOAL_DRIFT * agent.course.remaining(body.position) {
        actor.replan();
    }
}

/// `range` is the mover's, if its errand has one.
fn plan(actor: &mut Actor, context: &mut Context, range: f64, is_in_rush: bool) {
    let (body, agent, now) = (&*actor.body, &mut *actor.agent, actor.dispatch.now);
    let view = body.view(context.map);
    let (destination, revision, before) = (agent.destination(), view.revision(), agent.plan);
    actor.dispatch.planner.work.plans += 1;
    agent.plan = PlanRecord { made_at: now, destination, revision, checked: revision, is_diverted: false, ..before };
    agent.plan.extra_costs = agent.planning_view(body, context.map).surcharges().digest();
    agent.progress.forget_best(now);
    let is_same_map = before.revision == revision && before.extra_costs == agent.plan.extra_costs;
    let is_same_journey = before.destination == destination && is_same_map && !agent.course.is_empty();
    if is_same_journey && before.is_diverted && rejoin(actor, context.router, view) {
        return;
    }
    (actor.agent.plan.door, actor.agent.plan.is_surcharged) = (None, false);
    if actor.agent.activity.is_travelling() {
        return plan_errand(actor, context, range, is_in_rush);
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
    let (from, agent) = (actor.agent.foothold(actor.body), &mut *actor.agent);
    let path = router.path(view, from, to, &query_for(agent));
    let path = path.ok().filter(|path| path.links.is_empty() && path.end().distance(to) <= covered_by(agent, view));
    path.map(|path| take_path(agent, view, from, path)).is_some()
}

fn take_path(agent: &mut Agent, view: ProfileView, from: Vec2, path: &Path) {
    agent.course.set_path(view, from, path);
    agent.plan.is_surcharged = path.is_surcharged;
}

fn plan_errand(actor: &mut Actor, context: &mut Context, range: f64, is_in_rush: bool) {
    let (from, agent) = (actor.agent.foothold(actor.body), &mut *actor.agent);
    let view = agent.planning_view(actor.body, context.map);
    if let Some(route) = &agent.errand.order.route
        && !std::mem::replace(&mut agent.errand.has_used_route, true)
        && !routing::blocks(context.map, route)
    {
        return agent.course.set_route(from, route, view.coordinates());
    }
    if is_in_rush && let Some(path) = rush::path(actor, context) {
        let agent = &mut *actor.agent;
        agent.plan.is_cut_off &= agent.arrival.claim == Claim::Held;
        agent.plan.fell_short_at = agent.plan.fell_short_at.filter(|_| agent.arrival.claim != Claim::None);
        return take_path(agent, view, from, path);
    }
    let (agent, router) = (&mut *actor.agent, &mut *context.router);
    if agent.arrival.claim != Claim::None {
        let path = router.path(view, from, agent.goal, &query_for(agent));
        if let Some(path) =
            path.ok().filter(|path| agent.footing.is_some() || path.end().distance(agent.goal) <= COVERED_SLACK)
        {
            // A spot that was given out round the target is as good as the target.
            agent.plan.is_cut_off &= agent.arrival.claim == Claim::Held;
            return take_path(agent, view, from, path);
        }
        actor.drop_claim();
        actor.agent.plan.destination = actor.agent.goal;
    }
    plan_to_target(actor, router, view, range);
}

fn plan_to_target(actor: &mut Actor, router: &mut Router, view: ProfileView, range: f64) {
    let (from, agent) = (actor.agent.foothold(actor.body), &mut *actor.agent);
    let (query, covered) = (query_for(agent), covered_by(agent, view));
    let makes_do = (agent.errand.order.partial && !agent.errand.has_fallback()) || agent.leader.is_some();
    let is_in_wall = || view.nearest_walkable(agent.target).is_some_and(|at| at.distance(agent.target) > covered);
    let in_range = match (agent.errand.has_range(), query.grid) {
        (false, _) => None,
        (true, None) => {
            approach::into_range(router, view, from, agent.target, rings::outer_ring(range, actor.body.size()))
        }
        (true, Some(_)) => {
            let stop =
                router.path(view, from, agent.target, &RouteQuery { range, snap: false, ..query }).map(Path::end);
            stop.ok().filter(|&stop| stop.distance(agent.target) <= range && is_in_sight(view, stop, agent.target))
        }
    };
    let mut near_face = || (makes_do && is_in_wall()).then(|| approach::near_face(router, view, from, agent.target));
    let to = in_range.or_else(|| near_face().flatten()).unwrap_or(agent.target);

    let path = router.path(view, from, to, &RouteQuery { partial: makes_do, ..query });
    let path = path.ok().filter(|path| makes_do || path.end().distance(to) <= covered);
    let is_cut_off = path.is_none_or(|path| path.is_partial);
    let falls_short = path.is_none_or(|path| in_range.is_none() && path.end().distance(agent.target) > covered);
    agent.plan.fell_short_at = (is_cut_off || falls_short).then_some(view.revision());
    match path {
        Some(path) => take_path(agent, view, from, path),
        None if agent.errand.has_fallback() => return actor.fall_back(),
        None => actor.rest_here(Rest::Unreachable),
    }
    let was_cut_off = std::mem::replace(&mut actor.agent.plan.is_cut_off, is_cut_off);
    if is_cut_off && !was_cut_off {
        actor.report(EventKind::Unreachable);
    }
}
