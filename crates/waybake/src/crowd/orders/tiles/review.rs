//! The thought of a tile-locked mover: keeping in range, and doing something about being stuck.

use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::progress::BLOCKED;
use crate::crowd::events::{Blocker, EventKind};
use crate::crowd::orders::roster::{Context, Roster};
use crate::crowd::orders::{jams, routes, spots};
use crate::crowd::tiles::{Board, makes_room};
use crate::{grid::Occupant, routing::RouteQuery};

/// In seconds: how often one that has found no room in range looks again.
const WAITING_INTERVAL: f64 = 1.0;
/// In seconds: how long it waits behind one that will not make room before it looks for another way, and what each
/// search that has failed adds to that, up to a number of them.
const PATIENCE: f64 = 0.3;
const BACK_OFF: f64 = 0.75;
const MOST_FAILURES: u8 = 4;
/// In the times that a step takes: a mover that has gained nothing for this long lets all others go first.
const HOPELESS: f64 = 30.0;
/// In steps: less than this is getting nowhere.
const STRIDE: f64 = 0.2;

pub fn review(roster: &mut Roster, context: &mut Context, index: usize) {
    let (agent, now) = (&roster.store.agents[index], roster.dispatch.now);
    match agent.activity {
        Activity::Parked(Rest::Arrived) if agent.errand.has_range() => spots::stay_in_range(roster, context, index),
        Activity::Parked(Rest::Waiting) if agent.errand.has_range() && now >= agent.arrival.retry_at => {
            let mut actor = roster.actor(index);
            actor.drop_claim();
            actor.travel();
        }
        Activity::Travelling | Activity::Returning(_) if agent.settings.rooted() => {
            jams::wait_rooted(&mut roster.actor(index));
        }
        Activity::Travelling | Activity::Returning(_) => {
            let is_stuck = routes::review_course(roster, context, index) && note_progress(roster, index);
            if is_stuck {
                relieve(roster, context, index);
            }
        }
        _ => {}
    }
}

/// Returns whether it is stuck.
fn note_progress(roster: &mut Roster, index: usize) -> bool {
    let actor = roster.actor(index);
    let (body, agent, now) = (actor.body, actor.agent, actor.dispatch.now);
    let (at, stride) = (agent.foothold(body), agent.footing.as_ref().map_or(0.0, |footing| footing.stride));
    let is_keeping_up = agent.leader.is_some() && agent.progress.waits_for.is_none();
    agent.progress.note(
        body.position,
        agent.course.remaining(at),
        if is_keeping_up { 0.0 } else { STRIDE * stride },
        now,
    );
    body.is_ghost &= now < agent.progress.presses_until;
    let is_stuck = agent.progress.fruitless_for(now) > PATIENCE + stride / body.top_speed;
    if is_stuck {
        agent.trouble.note_stuck(now, agent.thought_interval(body));
    }
    is_stuck
}

fn relieve(roster: &mut Roster, context: &mut Context, index: usize) {
    let (scene, now) = (roster.scene(context), roster.dispatch.now);
    let (body, agent) = (scene.body(index), scene.agent(index));
    let blocker = agent.progress.waits_for.filter(|&other| scene.body(other).is_present());
    let is_barred = blocker.is_some_and(|other| !scene.body(other).is_tile_locked || !makes_room(&scene, other, index));
    let step_time = agent.footing.as_ref().map_or(0.0, |footing| footing.stride) / body.top_speed;
    let (by, may_search) = (blocker.map(|other| scene.store.id(other)), now >= agent.plan.next_detour_at);
    if is_barred && may_search && roster.dispatch.planner.take_plan() && go_round(roster, context, index) {
        return;
    }

    let mut actor = roster.actor(index);
    let progress = &mut actor.agent.progress;
    let (fruitless_for, is_blocked) =
        (progress.fruitless_for(now), progress.stalled_for(now) > BLOCKED && by.is_some());
    progress.jammed_since = is_blocked.then(|| progress.jammed_since.unwrap_or(now));
    if is_blocked && !std::mem::replace(&mut progress.has_reported.blocked, true) {
        let times = actor.agent.trouble.note_blocked(by) as usize;
        actor.report(EventKind::Blocked { blockers: by.into_iter().map(Blocker::Mover).collect(), times, wall: None });
    }
    let agent = &mut *actor.agent;
    if by.is_some()
        && !actor.body.is_ghost
        && agent.settings.push_through_after().is_some_and(|after| fruitless_for > after.into())
    {
        actor.body.is_ghost = true;
        agent.progress.presses_until = now + 2.0 * step_time;
        actor.report(EventKind::PushedThrough);
    } else if is_blocked
        && fruitless_for > agent.errand.order.patience.into()
        && agent.activity.is_travelling()
        && agent.errand.has_fallback()
    {
        actor.fall_back();
    } else if !is_barred && fruitless_for > HOPELESS * step_time {
        actor.take_ticket();
        actor.ask_for_route();
    }
}

/// Looks for a way round all that will not make room. Returns whether that has settled what the mover does.
fn go_round(roster: &mut Roster, context: &mut Context, index: usize) -> bool {
    let (range, scene) = (roster.range(index), roster.scene(context));
    let (body, agent) = (scene.body(index), scene.agent(index));
    let Some(board) = Board::of(context.map, body, agent) else { return false };
    let is_fixture = |&other: &usize| {
        let stands = if scene.body(other).is_tile_locked {
            !scene.agent(other).is_stepping() && !makes_room(&scene, other, index)
        } else {
            !scene.body(other).is_walking()
        };
        other != index && stands && body.collides(scene.body(other))
    };
    let fixtures =
        scene.store.indices().filter(is_fixture).map(|other| (scene.body(other).position, Occupant::Blocking));
    *context.router.occupants() = fixtures.collect();
    let has_range = agent.errand.has_range() && agent.activity.is_travelling();
    let (goal, range) = if has_range { (agent.target, range) } else { (agent.course.destination(), 0.0) };
    let (from, query) = (agent.foothold(body), RouteQuery { range, has_occupants: true, ..routes::query_for(agent) });
    let path = context.router.path(board.view, from, goal, &RouteQuery { snap: false, ..query });

    let mut actor = roster.actor(index);
    let (agent, now) = (&mut *actor.agent, actor.dispatch.now);
    agent.plan.failed_detours = if path.is_ok() { 0 } else { agent.plan.failed_detours.min(MOST_FAILURES - 1) + 1 };
    agent.plan.next_detour_at = now + PATIENCE + BACK_OFF * f64::from(agent.plan.failed_detours);
    match path {
        Ok(path) => {
            agent.course.set_path(board.view, from, path);
            routes::pass_ramps(agent, board);
            agent.progress.rebase(agent.course.remaining(from));
        }
        Err(_) if has_range => {
            agent.arrival.retry_at = agent.plan.next_detour_at + WAITING_INTERVAL;
            actor.report_no_room();
            actor.rest_here(Rest::Waiting);
        }
        Err(_) => return false,
    }
    true
}
