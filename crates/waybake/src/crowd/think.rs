//! One thought of one mover.

use super::agent::activity::Activity;
use super::agent::{Agent, body::Body, course::Aim};
use super::effect::Effect;
use super::orders::roster::{Context, Roster};
use super::orders::{actor::Actor, arrival, effects, errand, ground, jams, routes, yielding};
use super::steering::{self, Neighbour, Steering, Walker};
use crate::map::ProfileView;

/// In seconds: how often a mover thinks while nothing is happening to it.
const IDLE_INTERVAL: f64 = 0.5;
/// In seconds: how long after a shove a mover stays alert.
const ALERT_TIME: f64 = 3.0;
/// The thoughts that a mover skips on a straight with nobody in its way.
const CALM_BEATS: f64 = 2.0;
/// In a mover's sizes: the least that it looks ahead for others, even where it is about to turn.
const LEAST_OUTLOOK: f64 = 3.0;
/// In thoughts: how long before it has to brake a mover is near the end of its course.
const BRAKING_NOTICE: f64 = 3.0;
/// In thoughts: a mover that will reach its aim this soon thinks early, when it has gone this share of the way.
const AIM_NOTICE: f64 = 2.0;
const AIM_SHARE: f64 = 0.7;

/// `seen` is scratch space.
pub fn think(roster: &mut Roster, context: &mut Context, index: usize, seen: &mut Vec<Neighbour>) {
    let view = context.map.view(roster.store.bodies[index].profile);
    schedule_next_thought(&mut roster.actor(index));
    ground::feel_ground(&mut roster.actor(index), view);
    errand::see_to_order(roster, context, index);
    yielding::review(roster, context, index);
    match roster.store.agents[index].activity {
        Activity::Travelling | Activity::Returning(_) | Activity::Retreating { .. } => {
            walk(roster, context, index, seen)
        }
        Activity::Parked(rest) => arrival::keep_place(roster, context, index, rest),
        Activity::StandingAside { .. } | Activity::AtLink | Activity::Steered { .. } => {}
    }
    roster.actor(index).update_rank();
}

/// Keeps a mover whose thought has been put off from running past the point that it last saw.
pub fn coast(body: &mut Body, agent: &Agent) {
    if body.is_walking() && body.halt.is_none() {
        body.halt = Some(agent.aim);
    }
}

fn schedule_next_thought(Actor { index, body, agent, dispatch }: &mut Actor) {
    let is_alert = agent.is_watching() || dispatch.now <= agent.last_shove.at + ALERT_TIME;
    let is_idle = body.is_standing() && body.is_still() && !is_alert;
    let interval = if is_idle { IDLE_INTERVAL } else { agent.thought_interval(body) };
    dispatch.schedule.keep_beat(*index, dispatch.now, interval);
}

fn walk(roster: &mut Roster, context: &mut Context, index: usize, seen: &mut Vec<Neighbour>) {
    if !routes::review_course(roster, context, index) {
        return roster.store.bodies[index].relax();
    }
    if arrival::has_reached_end(roster, context, index) {
        arrival::end_stage(&mut roster.actor(index));
        // A mover goes on from a waypoint without a break in its stride.
        if !roster.store.bodies[index].is_walking() || !routes::review_course(roster, context, index) {
            return;
        }
    }
    let view = context.map.view(roster.store.bodies[index].profile);
    let stride = follow_course(&mut roster.actor(index), view);

    let (body, agent) = (&roster.store.bodies[index], &roster.store.agents[index]);
    let walker = Walker { index, body, agent, view, bodies: &roster.store.bodies, now: roster.dispatch.now };
    let outlook = stride.to_aim.max(LEAST_OUTLOOK * body.size()).min(stride.remaining);
    let steering = steering::choose_velocity(&walker, context.broadphase, stride.speed, outlook, seen);
    let interval = agent.thought_interval(body);

    take_on(&mut roster.actor(index), &stride, &steering, interval, context.map.surface().has_speeds_or_zones());
    if let Some(leader) = steering.leader {
        effects::apply(roster, Effect::FallIn { follower: index, leader });
    }
    if !arrival::gather(roster, context, index, &steering, interval) {
        jams::note_progress(&mut roster.actor(index), &steering, stride.remaining, interval);
        jams::relieve(roster, context, index, &steering);
    }
}

/// How a mover would walk on if it were alone.
struct Stride {
    aim: Aim,
    to_aim: f64,
    /// The length of this stage of the course.
    remaining: f64,
    speed: f64,
    /// It cannot see its course, or has been pushed far off it.
    is_lost: bool,
}

fn follow_course(Actor { body, agent, .. }: &mut Actor, view: ProfileView) -> Stride {
    let lengths = agent.lengths;
    let margin = if agent.activity.is_yielding() { 0.0 } else { lengths.corner_margin };
    let aim = agent.course.aim(view, body, lengths.look_ahead, margin);
    agent.aim = aim.point;
    body.heading = (aim.point - body.position).unit();
    let remaining = agent.course.remaining(body.position);
    let stray = body.position - agent.course.foot(body.position);
    Stride {
        aim,
        to_aim: body.position.distance(aim.point),
        remaining,
        speed: steering::speed_along_course(body, agent, &aim, remaining),
        is_lost: aim.is_hidden || stray.length_squared() > lengths.stray_distance * lengths.stray_distance,
    }
}

/// Gives the body the velocity that was chosen, and decides how long that can hold.
fn take_on(actor: &mut Actor, stride: &Stride, steering: &Steering, interval: f64, has_ground_to_feel: bool) {
    let Actor { index, body, agent, dispatch } = actor;
    if let Some(side_keeping) = steering.side_keeping {
        body.keeps_side_until = side_keeping.until;
        agent.passage = side_keeping.passage;
    }
    let is_near_end = stride.remaining < body.braking_distance() + BRAKING_NOTICE * interval * body.top_speed;
    let is_stopping = !agent.passes_through() && stride.aim.is_end && is_near_end && steering.is_straight;
    body.wanted = steering.velocity;
    body.halt = is_stopping.then_some(stride.aim.point);

    // A mover with nobody in its way thinks less often, most of all on a long straight.
    if steering.is_calm && !is_near_end && !agent.is_watching() && agent.order.range == 0.0 && !has_ground_to_feel {
        let is_on_straight = stride.to_aim > agent.lengths.look_ahead + (CALM_BEATS + 1.0) * interval * body.top_speed;
        let skipped = if is_on_straight && steering.is_straight { CALM_BEATS } else { 1.0 };
        dispatch.schedule.delay(*index, interval * skipped);
    }
    if !is_stopping && stride.to_aim < AIM_NOTICE * interval * stride.speed {
        dispatch.schedule.wake_by(*index, dispatch.now + AIM_SHARE * stride.to_aim / stride.speed);
    }
    if stride.is_lost {
        actor.replan();
    }
}
