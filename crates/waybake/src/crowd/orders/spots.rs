//! Getting a spot of one's own.
//!
//! A mover that comes near its target claims the ground that it will stand on: the target itself, a free spot beside it,
//! or one within its range. Others then choose elsewhere, so nobody is pushed off. Movers with the same target are
//! *mates*, and one that finds a parked mate in its way takes that one's spot and sends it on to its own. That is target
//! swapping (Okumura and Défago, "Solving simultaneous target assignment and path planning efficiently", 2022).

use super::effects;
use super::roster::{Context, Roster};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::{Agent, Claim, body::Body};
use crate::crowd::places::claims::{self, CLAIMING_DISTANCE};
use crate::crowd::places::{circling, matching::gain_from_trade, rings, sight::is_in_sight};
use crate::crowd::{effect::Effect, scene::Scene, steering::Steering};
use crate::geometry::Vec2;

/// In seconds: how often a mover checks its spot in range, and how often one that waits looks for such a spot.
const CHECKING_INTERVAL: f64 = 0.4;
const WAITING_INTERVAL: f64 = 1.0;
/// In a mover's sizes: how far out of its range one that has arrived may get before it sets out again.
const OUT_OF_RANGE: f64 = 0.3;
/// In a mover's sizes: how much nearer to its target one that waits has to get by moving up.
const WORTH_A_STEP: f64 = 0.6;
/// In a mover's sizes: how far from its range it looks for a spot if others hold it up.
const THRONG_DEPTH: f64 = 40.0;
/// The share of a mover's speed under which its quarry counts as standing.
const SLOW_QUARRY: f64 = 0.25;
/// In a mover's sizes: the gap within which it trades with a mate, and the least that a trade has to save it.
const TRADING_GAP: f64 = 2.0;
const TRADING_GAIN: f64 = 0.5;
/// In a mover's sizes: two that are both still walking trade only this near to their spots.
const TRADING_DISTANCE: f64 = 12.0;
/// In a mover's sizes: one that has arrived this near to a target which was taken steps onto it when it is free.
const NEXT_IN_LINE: f64 = 7.0;
/// In a mover's sizes: a parked mate whose spot lies this much farther on is sent on to it.
const STOPPED_SHORT: f64 = 1.0;
/// The share by which the radii of two that trade may differ.
const SIMILAR: f64 = 0.1;

/// Whether a mover is near enough to its goal to claim a spot, or to check the one that it has in range.
#[inline]
pub fn is_time_to_claim(body: &Body, agent: &Agent, range: f64) -> bool {
    let is_settled = agent.arrival.claim == Claim::Held && !agent.errand.has_range();
    !is_settled
        && agent.is_on_last_stage()
        && agent.course.remaining(body.position) < claiming_distance(body) + range
        && !agent.passes_through()
}

fn claiming_distance(body: &Body) -> f64 {
    CLAIMING_DISTANCE * body.size() + body.braking_distance()
}

/// Gives a travelling mover a spot, if it is time for that. `is_held_up` if a standing body is in its way.
pub fn claim(roster: &mut Roster, context: &mut Context, index: usize, is_held_up: bool) {
    let (range, scene) = (roster.range(index), roster.scene(context));
    let (body, agent) = (scene.body(index), scene.agent(index));
    let is_early =
        is_held_up && agent.is_on_last_stage() && !agent.passes_through() && agent.arrival.claim == Claim::None;
    let is_due = (is_early || is_time_to_claim(body, agent, range)) && scene.now >= agent.arrival.retry_at;
    if !is_due || agent.leader.is_some() || !roster.dispatch.planner.can_search() {
        return;
    }
    if agent.errand.has_range() && !agent.plan.is_cut_off {
        claim_in_range(roster, context, index, range);
    } else if agent.goal == agent.plan.destination {
        claim_near_end(roster, context, index);
    }
}

fn claim_near_end(roster: &mut Roster, context: &Context, index: usize) {
    let scene = roster.scene(context);
    let (agent, end) = (scene.agent(index), scene.agent(index).course.end());
    if claims::is_free(&scene, index, end) {
        // A goal that is free from afar may be taken by the time that the mover gets there.
        if is_time_to_claim(scene.body(index), agent, 0.0) {
            let mut actor = roster.actor(index);
            actor.claim(end);
            actor.agent.plan.destination = end;
        }
        return;
    }
    let has_spot_by_target =
        agent.arrival.claim == Claim::Tentative && !agent.errand.keeps_spots && agent.errand.group == 0;
    let anchor = if has_spot_by_target { scene.view(index).nearest_walkable(agent.target).unwrap_or(end) } else { end };
    claim_near(roster, context, index, anchor);
}

fn claim_near(roster: &mut Roster, context: &Context, index: usize, anchor: Vec2) {
    let (spot, work) = claims::spot_near(&roster.scene(context), index, anchor);
    roster.dispatch.planner.work.places_searched += work as u32;
    let mut actor = roster.actor(index);
    actor.agent.arrival.retry_at = actor.dispatch.now + WAITING_INTERVAL;
    if let Some(spot) = spot {
        actor.claim(spot);
        actor.agent.arrival.is_beside = true;
        actor.ask_for_route();
    }
}

/// Whether a mover has arrived beside its target, near enough to step onto it if that is left.
#[inline]
pub fn covets_target(body: &Body, agent: &Agent) -> bool {
    agent.arrival.is_beside
        && agent.activity == Activity::Parked(Rest::Arrived)
        && agent.errand.group == 0
        && agent.leader.is_none()
        && agent.plan.fell_short_at.is_none()
        && agent.goal.distance(agent.target) < NEXT_IN_LINE * body.size()
}

pub fn take_target_if_free(roster: &mut Roster, context: &Context, index: usize) {
    let scene = roster.scene(context);
    let (body, agent) = (scene.body(index), scene.agent(index));
    if covets_target(body, agent)
        && let Some(target) = scene.view(index).nearest_walkable(agent.target)
        && claims::is_free(&scene, index, target)
    {
        let mut actor = roster.actor(index);
        actor.agent.arrival.is_beside = false;
        actor.agent.arrival.rim = 0.0;
        actor.claim(target);
    }
}

fn claim_in_range(roster: &mut Roster, context: &mut Context, index: usize, range: f64) {
    let scene = roster.scene(context);
    let (body, agent) = (scene.body(index), scene.agent(index));
    let is_fleeing =
        scene.store.quarry_of(index).is_some_and(|quarry| quarry.velocity.length() > SLOW_QUARRY * body.top_speed);
    let has_spot = agent.arrival.claim == Claim::Held;
    if is_fleeing {
        return;
    }
    let is_still_good = has_spot && claims::is_free(&scene, index, agent.goal);
    let entry = if is_still_good { None } else { entry_into_range(&scene, index, range) };
    let spot = entry.and_then(|entry| rings::spot_round_target(&scene, context.router, index, range, entry));
    let anchor =
        entry.map(|entry| if body.fits_along(scene.view(index), entry, agent.target) { agent.target } else { entry });
    let mut actor = roster.actor(index);
    actor.agent.arrival.retry_at = actor.dispatch.now + if has_spot { CHECKING_INTERVAL } else { 0.0 };
    match (spot, anchor) {
        (Some(spot), _) => {
            actor.claim(spot);
            actor.agent.arrival.is_beside = false;
            actor.ask_for_route();
        }
        // There is no room in range, so it finds somewhere to wait.
        (None, Some(anchor)) => claim_near(roster, context, index, anchor),
        (None, None) => {}
    }
}

/// Leads a course that has just been planned to a spot in range round the outside of that range.
pub fn circle_to_spot(roster: &mut Roster, context: &Context, index: usize) {
    let (agent, position) = (&roster.store.agents[index], roster.store.bodies[index].position);
    let has_spot_in_range = agent.errand.has_range() && agent.arrival.claim == Claim::Held && !agent.arrival.is_beside;
    if has_spot_in_range
        && agent.is_on_last_stage()
        && let Some(way) = circling::way_round(&roster.scene(context), index)
    {
        let agent = &mut roster.store.agents[index];
        agent.course.divert(position, &way, f64::MAX);
        agent.course.keep_corners(way.len());
        agent.plan.is_diverted = true;
    }
}

/// Where a mover would come into range and sight of its target, if that is near.
fn entry_into_range(scene: &Scene, index: usize, range: f64) -> Option<Vec2> {
    let (body, agent, view) = (scene.body(index), scene.agent(index), scene.view(index));
    let ring = rings::outer_ring(range, body.size());
    let (offset, depth) = (body.position - agent.target, THRONG_DEPTH * body.size());
    let straight_in = agent.target + if offset == Vec2::ZERO { body.facing } else { offset.unit() } * ring;
    if offset.length() < range + depth && body.sees(view, straight_in) && is_in_sight(view, straight_in, agent.target) {
        return Some(straight_in);
    }
    if agent.course.is_empty() {
        return None;
    }
    let mut ahead =
        (0..=THRONG_DEPTH as u32).map(|sizes| agent.course.point_ahead(body.position, f64::from(sizes) * body.size()));
    ahead.find(|&point| point.distance(agent.target) <= range && is_in_sight(view, point, agent.target))
}

/// Whether a mover is in range and in sight of its target, give or take `slack` sizes.
pub fn is_in_range(roster: &Roster, context: &Context, index: usize, slack: f64) -> bool {
    let (body, agent) = (&roster.store.bodies[index], &roster.store.agents[index]);
    let target = roster.store.quarry_of(index).map_or(agent.target, |quarry| quarry.position);
    body.position.distance(target) <= roster.range(index) + slack * body.size()
        && is_in_sight(body.view(context.map), body.position, target)
}

/// Sends a mover that has arrived after its target again, if it has been shoved out of range or the target has left.
pub fn stay_in_range(roster: &mut Roster, context: &Context, index: usize) {
    if !roster.store.agents[index].activity.is_yielding() && !is_in_range(roster, context, index, OUT_OF_RANGE) {
        roster.actor(index).try_again();
    }
}

/// Lets a mover that found no room in range look again, now and then.
pub fn wait_for_room(roster: &mut Roster, context: &mut Context, index: usize) {
    let (range, scene) = (roster.range(index), roster.scene(context));
    let agent = scene.agent(index);
    if scene.now < agent.arrival.retry_at || agent.activity.is_yielding() || !roster.dispatch.planner.can_search() {
        return;
    }
    let entry = entry_into_range(&scene, index, range);
    let spot = entry.and_then(|entry| rings::spot_round_target(&scene, context.router, index, range, entry));
    let (target, size) = (agent.target, scene.body(index).size());
    let nearer = range.max(agent.goal.distance(target) - WORTH_A_STEP * size);
    let spot = spot.filter(|spot| spot.distance(target) <= nearer);
    let is_there = is_in_range(roster, context, index, 0.0);
    let mut actor = roster.actor(index);
    let patience = 1.0 + f64::from(actor.agent.plan.failed_detours);
    actor.agent.arrival.retry_at = actor.dispatch.now + patience * WAITING_INTERVAL;
    if let Some(spot) = spot.or(is_there.then_some(actor.body.position)) {
        actor.travel();
        actor.claim(spot);
        actor.agent.arrival.is_beside = false;
    }
}

/// Trades spots with a mate that is in a walking mover's way, if that brings both nearer. Returns whether it has.
pub fn trade(roster: &mut Roster, context: &Context, index: usize, steering: &Steering) -> bool {
    let scene = roster.scene(context);
    let mut in_the_way = steering.waits_for.into_iter().chain(steering.obstructed_by.map(|other| other.index));
    let Some(other) = in_the_way.find(|&other| may_trade(&scene, index, other)) else { return false };
    if !gains_by_trade(&scene, index, other) {
        if has_stopped_short(&scene, index, other) {
            effects::apply(roster, Effect::Reassign { mover: other, spot: roster.store.agents[other].goal });
        }
        return false;
    }
    let [own, theirs] = [index, other].map(|mover| roster.store.agents[mover].goal);
    let is_any_beside = [index, other].iter().any(|&mover| roster.store.agents[mover].arrival.is_beside);
    [index, other].into_iter().for_each(|mover| roster.store.agents[mover].arrival.is_beside = is_any_beside);
    effects::apply(roster, Effect::Reassign { mover: index, spot: theirs });
    effects::apply(roster, Effect::Reassign { mover: other, spot: own });
    true
}

fn may_trade(scene: &Scene, index: usize, other: usize) -> bool {
    let (body, obstacle) = (scene.body(index), scene.body(other));
    let is_willing = |agent: &Agent| {
        let is_bound = match agent.activity {
            Activity::Travelling => agent.arrival.claim != Claim::None && !agent.passes_through(),
            Activity::Parked(Rest::Arrived) if agent.errand.has_range() => true,
            Activity::Parked(_) | Activity::Returning(_) => agent.arrival.claim != Claim::None,
            _ => false,
        };
        is_bound && agent.leader.is_none() && agent.course.link().is_none()
    };
    body.gap_to(obstacle) < TRADING_GAP * body.size()
        && !obstacle.is_immovable
        && body.profile == obstacle.profile
        && (body.radius - obstacle.radius).abs() <= SIMILAR * body.radius
        && scene.store.can_trade(index, other)
        && scene.agent(index).plan.is_cut_off == scene.agent(other).plan.is_cut_off
        && is_willing(scene.agent(index))
        && is_willing(scene.agent(other))
        && scene.agent(index).errand.order.range == scene.agent(other).errand.order.range
}

/// Whether a parked mate would be out of a traveller's way if it went on to its own spot.
fn has_stopped_short(scene: &Scene, index: usize, other: usize) -> bool {
    let (body, obstacle) = (scene.body(index), scene.body(other));
    let onward = (scene.agent(other).goal - obstacle.position).dot(body.heading);
    scene.agent(index).activity.is_travelling() && obstacle.is_standing() && onward > STOPPED_SHORT * body.size()
}

fn gains_by_trade(scene: &Scene, index: usize, other: usize) -> bool {
    let (body, agent, obstacle, theirs) =
        (scene.body(index), scene.agent(index), scene.body(other), scene.agent(other));
    let (remaining, least_gain) = (agent.course.remaining(body.position), TRADING_GAIN * body.size());
    // One that has arrived in range is not sent out of it.
    let loses_range = theirs.errand.has_range()
        && agent.goal.distance(agent.target)
            > theirs.goal.distance(agent.target).max(obstacle.position.distance(agent.target));
    if loses_range || !body.sees(scene.view(index), theirs.goal) {
        return false;
    }
    if obstacle.is_standing() {
        return body.position.distance(theirs.goal) + least_gain < remaining;
    }
    remaining < TRADING_DISTANCE * body.size()
        && gain_from_trade([body.position, obstacle.position], [agent.goal, theirs.goal]) > least_gain * body.size()
        && obstacle.sees(scene.view(other), agent.goal)
}
