//! Coming to rest: getting to the end of a course, and keeping one's spot afterwards.

use super::roster::{Context, Roster};
use super::{actor::Actor, doors, links, spots, squads};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::body::{Body, THERE};
use crate::crowd::agent::{Agent, Claim, progress::STALLED};
use crate::crowd::{events::EventKind, places::claims, scene::Scene};
use crate::{geometry::Vec2, map::Ramp};

/// In a mover's sizes: how far it may be moved from its spot without walking back.
const NUDGE: f64 = 0.2;
/// In a mover's sizes: how far from its spot one of a pack stops, if it would have to shove others to get nearer.
const PLAY_IN_A_PACK: f64 = 1.2;
/// In seconds: one of a pack stops anywhere within its rim when it has gained nothing, or has pushed, for this long.
const FRUITLESS_IN_A_PACK: f64 = 0.7;
const PUSHING_IN_A_PACK: f64 = 1.75;
/// In a mover's sizes a second: how fast it takes the rim to grow while it pushes.
const RIM_GROWTH: f64 = 1.0;
/// A mover puts off walking back while a traveller is coming within this many sizes of its spot, for at most this
/// many seconds.
const BUSY_DISTANCE: f64 = 2.0;
const LONGEST_HOLD: f64 = 4.0;
/// In a mover's sizes: how near it has to come to a link or a refuge.
const AT_STAGE_END: f64 = 0.05;
/// In a mover's sizes: how near it has to come to a link that it takes in its stride.
const STRIDE_ONTO_LINK: f64 = 1.0;
/// The share of a nudge that will do where a parked mover is in the way.
const NEAR_ENOUGH_BESIDE_PARKED: f64 = 0.75;
/// In a mover's sizes: the farthest from the end of a stage that can count as there.
pub const LAST_STRETCH: f64 = 3.0;
/// In seconds without a gain: when a mover that others keep from its spot starts to make do with less, and how much
/// longer it takes to accept each further size.
const CROWDED_OUT: f64 = 2.0;
const TIME_PER_SIZE: f64 = 1.5;
/// In seconds without a gain: when a mover gives up walking back to its spot, and how long it then leaves that.
const GIVEN_UP: f64 = 6.0;
const RETRY_DELAY: f64 = 2.0;
/// A mover walks back this often before it starts to accept being off its spot, by a nudge more each time.
const PATIENT_RETURNS: u8 = 3;
/// The same for one of a pack.
const PATIENT_RETURNS_IN_A_PACK: u8 = 0;
/// In seconds: a mover that has been left in peace for this long has its patience back.
const PEACE: f64 = 60.0;
/// In seconds: how long a mover that has been shoved waits before it walks back, at least and at most.
const RETURN_DELAY: [f64; 2] = [0.3, 2.5];

/// Ends a walking mover's stage if it has got to the end, or as near as it needs to or can. Returns whether it has.
pub fn end_stage_if_there(roster: &mut Roster, context: &mut Context, index: usize) -> bool {
    let is_at_end = is_at_end(&roster.scene(context), index);
    end_stage(roster, context, index, is_at_end)
}

/// The same for a mover that is known to be at the end or not.
pub fn end_stage(roster: &mut Roster, context: &mut Context, index: usize, is_at_end: bool) -> bool {
    let agent = &roster.store.agents[index];
    let is_in_range =
        agent.activity.is_travelling() && agent.errand.has_range() && spots::is_in_range(roster, context, index, 0.0);
    if is_in_range && may_stop_here(&roster.scene(context), index) {
        let mut actor = roster.actor(index);
        actor.agent.plan.is_cut_off = false;
        actor.report(EventKind::Arrived);
        actor.rest_here(Rest::Arrived);
        return true;
    }
    if !is_at_end {
        return false;
    }
    if let Some((link, exit)) = roster.store.agents[index].course.link() {
        links::enter(roster, context, index, link, exit);
        return true;
    }
    if let Some(door) = roster.store.agents[index].door_ahead() {
        doors::arrive(&mut roster.actor(index), context.map, door);
        return true;
    }
    let is_squad_cut_off = squads::is_cut_off(&roster.store, index);
    let mut actor = roster.actor(index);
    if actor.agent.course.remaining(actor.body.position) <= NUDGE * actor.body.size() && !actor.agent.passes_through() {
        actor.body.velocity = Vec2::ZERO;
    }
    match actor.agent.activity {
        Activity::Retreating { aside, rest } => actor.stand(Activity::StandingAside { aside, rest }),
        Activity::Returning(rest) => actor.stand(Activity::Parked(rest)),
        _ if actor.agent.passes_through() && !actor.agent.plan.is_cut_off => actor.go_to_next_waypoint(),
        _ => park(&mut actor, is_in_range, is_squad_cut_off),
    }
    true
}

/// A mover in range that has a spot farther on does not stop on another's.
fn may_stop_here(scene: &Scene, index: usize) -> bool {
    scene.agent(index).arrival.claim != Claim::Held || claims::is_free(scene, index, scene.body(index).position)
}

fn is_at_end(scene: &Scene, index: usize) -> bool {
    let (body, agent) = (scene.body(index), scene.agent(index));
    let (remaining, fruitless_for) = (agent.course.remaining(body.position), agent.progress.fruitless_for(scene.now));
    let pushed_for = agent.progress.pushed_for;
    let is_held_up = agent.progress.waits_for.is_some();
    let patience = GIVEN_UP / (1.0 + 2.0 * f64::from(agent.arrival.returns.saturating_sub(PATIENT_RETURNS)));
    if matches!(agent.activity, Activity::Returning(_)) && is_held_up && fruitless_for > patience.max(STALLED) {
        return true;
    }
    let is_held_up_by_parked =
        agent.progress.waits_for.is_some_and(|other| scene.agent(other).activity.rest().is_some());
    let is_in_pack = !agent.passes_through()
        && !agent.activity.is_yielding()
        && is_in_pack(body, agent, (NUDGE + RIM_GROWTH * pushed_for) * body.size());
    if is_in_pack
        && is_held_up_by_parked
        && (fruitless_for > FRUITLESS_IN_A_PACK || pushed_for > PUSHING_IN_A_PACK)
        && agent.course.link().is_none()
    {
        return true;
    }
    // It changes floors on the way, in `ramps`.
    let is_on_ramp = |(link, _)| Ramp::of_link(scene.view(index), link).is_some();
    if remaining > LAST_STRETCH * body.size() || agent.course.link().is_some_and(is_on_ramp) {
        return false;
    }
    let near_enough = if agent.passes_through() {
        let is_past = (body.position - agent.course.end()).dot(body.velocity) > 0.0;
        body.size() * if is_held_up || is_past { LAST_STRETCH } else { 1.0 }
    } else if agent.activity.is_yielding() {
        AT_STAGE_END * body.size()
    } else if agent.walks_over_link(scene.view(index)) {
        body.size() * if is_held_up { STRIDE_ONTO_LINK + 2.0 * fruitless_for } else { STRIDE_ONTO_LINK }
    } else if agent.course.link().is_some() || agent.door_ahead().is_some() {
        body.size() * if is_held_up { AT_STAGE_END + 2.0 * fruitless_for } else { AT_STAGE_END }
    } else if is_in_pack && (is_held_up_by_parked || is_touching_parked(scene, index)) {
        PLAY_IN_A_PACK * body.size()
    } else if is_held_up && fruitless_for > CROWDED_OUT {
        body.size() * (NUDGE + (fruitless_for - CROWDED_OUT) / TIME_PER_SIZE)
    } else if remaining < body.size() && is_touching_parked(scene, index) {
        NEAR_ENOUGH_BESIDE_PARKED * NUDGE * body.size()
    } else {
        THERE
    };
    let has_goal_left = || agent.goal != agent.plan.destination || squads::is_on_the_march(scene.store, index);
    remaining <= near_enough && !(agent.is_on_last_stage() && has_goal_left())
}

fn is_touching_parked(scene: &Scene, index: usize) -> bool {
    let body = scene.body(index);
    let mut others = scene.broadphase.contacts(index).iter().map(|&other| scene.body(other as usize));
    others.any(|other| other.is_standing() && body.gap_to(other) < NUDGE * body.size())
}

/// Ends the journey at the end of the course.
fn park(actor: &mut Actor, is_in_range: bool, is_squad_cut_off: bool) {
    let (agent, now) = (&mut *actor.agent, actor.dispatch.now);
    agent.goal = agent.course.end();
    let (rest, event) = if agent.plan.is_cut_off {
        (Rest::Unreachable, None)
    } else if is_squad_cut_off {
        (Rest::Unreachable, Some(EventKind::Unreachable))
    } else if agent.errand.has_more_waypoints() {
        let until = now + f64::from(agent.errand.order.dwell);
        (Rest::Dwelling { until }, Some(EventKind::Dwelling { waypoint: agent.errand.waypoint }))
    } else if agent.errand.has_range() && !is_in_range {
        actor.report_no_room();
        (Rest::Waiting, None)
    } else {
        (Rest::Arrived, Some(EventKind::Arrived))
    };
    event.into_iter().for_each(|event| actor.report(event));
    // One that has stopped outside its pack does not start pressing in again.
    let Actor { body, agent, .. } = actor;
    if agent.is_packed() {
        agent.arrival.rim = agent.arrival.rim.max(body.position.distance(agent.target));
    }
    actor.stand(Activity::Parked(rest));
}

/// Whether a parked mover is as near to its spot as it cares to be.
#[inline]
pub fn is_in_place(body: &Body, agent: &Agent) -> bool {
    let patience = if agent.is_packed() { PATIENT_RETURNS_IN_A_PACK } else { PATIENT_RETURNS };
    let impatience = f64::from(agent.arrival.returns.saturating_sub(patience));
    let slack = NUDGE * body.size() * (1.0 + impatience * impatience);
    body.position.distance(agent.goal) < slack || is_in_pack(body, agent, slack)
}

/// Whether a mover is one of a pack, and within its rim. It does not matter where.
fn is_in_pack(body: &Body, agent: &Agent, slack: f64) -> bool {
    let rim = || agent.arrival.rim.max(agent.goal.distance(agent.target)) + slack;
    agent.is_packed() && !agent.errand.has_range() && body.position.distance(agent.target) < rim()
}

/// Sends a parked mover back to its spot, once whoever moved it has gone by.
pub fn keep_place(roster: &mut Roster, context: &Context, index: usize, rest: Rest) {
    let mut actor = roster.actor(index);
    let (body, agent) = (&*actor.body, &mut *actor.agent);
    // Anywhere in range will do, and a follower that waits for its squad has no spot yet.
    let is_content =
        (rest == Rest::Arrived && agent.errand.has_range()) || (rest == Rest::Waiting && agent.leader.is_some());
    if agent.arrival.is_provisional || is_content {
        agent.goal = body.position;
        agent.arrival.is_provisional = !body.is_still();
        return;
    }
    if !should_return(&roster.scene(context), index) {
        return spots::take_target_if_free(roster, context, index);
    }
    let is_taken = !claims::is_free(&roster.scene(context), index, roster.store.agents[index].goal);
    actor = roster.actor(index);
    let (arrival, now) = (&mut actor.agent.arrival, actor.dispatch.now);
    if is_taken && actor.agent.leader.is_none() {
        arrival.is_provisional = true;
        arrival.is_beside = true;
        return;
    }
    arrival.returns = if now > arrival.retry_at + PEACE { 1 } else { arrival.returns.saturating_add(1) };
    arrival.retry_at = now + RETRY_DELAY * f64::from(arrival.returns.saturating_sub(PATIENT_RETURNS));
    actor.take_ticket();
    actor.start_walking(Activity::Returning(rest));
}

fn should_return(scene: &Scene, index: usize) -> bool {
    let (body, agent) = (scene.body(index), scene.agent(index));
    let shover = scene.body(agent.last_shove.by);
    let is_passing = !shover.is_standing() && !has_gone_by(shover, agent.goal, body.radius);
    let has_waited = scene.now - agent.last_shove.at >= RETURN_DELAY[usize::from(is_passing)];
    let is_patient = agent.arrival.returns <= PATIENT_RETURNS || scene.now >= agent.arrival.retry_at;
    let is_quiet = || scene.now - agent.last_shove.at >= LONGEST_HOLD || !has_travellers_near(scene, index);
    !is_in_place(body, agent) && has_waited && is_patient && !body.is_rooted && is_quiet()
}

fn has_travellers_near(scene: &Scene, index: usize) -> bool {
    let (goal, mut is_busy) = (scene.agent(index).goal, false);
    scene.broadphase.near(goal, BUSY_DISTANCE * scene.body(index).size(), |near| {
        let is_coming = scene.body(near).heading.dot(goal - scene.body(near).position) > 0.0;
        is_busy |= is_coming && scene.agent(near).activity.is_travelling();
    });
    is_busy
}

fn has_gone_by(shover: &Body, place: Vec2, radius: f64) -> bool {
    let offset = place - shover.position;
    offset.dot(shover.heading) <= 0.0 && offset.length() > shover.radius + radius
}
