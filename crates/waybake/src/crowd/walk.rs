//! The part of a thought that every walking mover has: following its course, and choosing a velocity.
//!
//! It changes only the mover's own agent, and reads only the others' bodies, so many movers can do it at once.

use super::agent::activity::Activity;
use super::agent::{Agent, body::Body, course::Aim, rank::Rank, settings::Detail};
use super::steering::{self, Neighbour, Steering, Walker};
use super::{broadphase::BroadPhase, orders::jams, schedule};
use crate::geometry::Vec2;
use crate::map::{MapState, ProfileView};

/// The thoughts that a mover skips on a straight with nobody in its way.
const CALM_BEATS: f64 = 2.0;
/// In a mover's sizes: the least that it looks ahead for others, even where it is about to turn.
const LEAST_OUTLOOK: f64 = 3.0;
/// In thoughts: how long before it has to brake a mover is near the end of its course.
const BRAKING_NOTICE: f64 = 3.0;
/// In thoughts: a mover that will reach its aim this soon thinks early, when it has gone this share of the way.
const AIM_NOTICE: f64 = 2.0;
const AIM_SHARE: f64 = 0.7;

/// What all walkers read.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub map: &'a MapState,
    pub bodies: &'a [Body],
    pub broadphase: &'a BroadPhase,
    pub now: f64,
}

/// What a mover has decided for its body, which the others are still reading.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    heading: Vec2,
    halt: Option<Vec2>,
    keeps_side_until: f64,
    is_pressing: bool,
    rank: Rank,
    pub steering: Steering,
    pub next_thought: f64,
    /// It cannot see its course, or has been pushed far off it.
    pub is_lost: bool,
    /// It has been getting nowhere, or someone is in its way.
    pub is_in_trouble: bool,
}

impl Decision {
    #[inline]
    pub fn concerns_others(&self) -> bool {
        self.is_lost || self.is_in_trouble || self.steering.leader.is_some() || self.steering.faces_fixture
    }

    #[inline]
    pub fn apply(&self, body: &mut Body) {
        body.heading = self.heading;
        body.wanted = self.steering.velocity;
        body.halt = self.halt;
        body.keeps_side_until = self.keeps_side_until;
        body.is_pressing = self.is_pressing;
        body.is_in_street = self.steering.side_keeping.is_some_and(|side_keeping| side_keeping.is_in_street);
        body.rank = self.rank;
    }
}

/// How a mover would walk on if it were alone.
struct Stride {
    aim: Aim,
    to_aim: f64,
    /// The length of this stage of the course.
    remaining: f64,
    speed: f64,
    /// It does not stop at the end of the stage.
    runs_on: bool,
    is_lost: bool,
}

/// `seen` is scratch space.
pub fn decide(around: &Surroundings, index: usize, agent: &mut Agent, seen: &mut Vec<Neighbour>) -> Decision {
    let (mut body, now) = (around.bodies[index].clone(), around.now);
    let view = body.view(around.map);
    let stride = follow_course(&mut body, agent, view);

    let walker = Walker { index, body: &body, agent, view, bodies: around.bodies, now };
    let outlook = stride.to_aim.max(LEAST_OUTLOOK * body.size()).min(stride.remaining);
    let steering = steering::choose_velocity(&walker, around.broadphase, stride.speed, outlook, seen);
    agent.passage = steering.side_keeping.map_or(agent.passage, |side_keeping| side_keeping.passage);
    agent.has_company = steering.has_company;

    let interval = agent.thought_interval(&body);
    let is_near_end = stride.remaining < body.braking_distance() + BRAKING_NOTICE * interval * body.top_speed;
    let is_stopping = !stride.runs_on && stride.aim.is_end && is_near_end && steering.is_straight;
    let mut next_thought = schedule::next_beat(index, now, interval);
    if steering.is_calm && !is_near_end {
        next_thought += interval * beats_to_skip(&body, agent, &stride, &steering, interval);
    }
    if !is_stopping && stride.to_aim < AIM_NOTICE * interval * stride.speed {
        next_thought = next_thought.min(now + AIM_SHARE * stride.to_aim / stride.speed);
    }
    let is_in_trouble = jams::note_progress(&body, agent, &steering, stride.remaining, now);
    Decision {
        heading: body.heading,
        halt: is_stopping.then_some(stride.aim.point),
        keeps_side_until: steering.side_keeping.map_or(body.keeps_side_until, |side_keeping| side_keeping.until),
        is_pressing: now < agent.progress.presses_until,
        rank: agent.present_rank(now),
        steering,
        next_thought,
        is_lost: stride.is_lost,
        is_in_trouble,
    }
}

fn follow_course(body: &mut Body, agent: &mut Agent, view: ProfileView) -> Stride {
    let tuning = agent.tuning;
    let margin = if matches!(agent.activity, Activity::Retreating { .. }) { 0.0 } else { tuning.corner_margin };
    let aim = agent.course.aim(view, body, tuning.look_ahead, margin);
    agent.aim = aim.point;
    body.heading = (aim.point - body.position).unit();
    let remaining = agent.course.remaining(body.position);
    let stray = body.position - agent.course.foot(body.position);
    let has_strayed = stray.length_squared() > tuning.stray_distance * tuning.stray_distance;
    let runs_on = agent.passes_through() || agent.walks_over_link(view);
    Stride {
        aim,
        to_aim: body.position.distance(aim.point),
        remaining,
        speed: steering::speed_along_course(body, agent, &aim, remaining, runs_on),
        runs_on,
        is_lost: aim.is_hidden || has_strayed,
    }
}

/// A mover with nobody in its way thinks less often, most of all on a long straight.
fn beats_to_skip(body: &Body, agent: &Agent, stride: &Stride, steering: &Steering, interval: f64) -> f64 {
    let is_on_straight = stride.to_aim > agent.tuning.look_ahead + (CALM_BEATS + 1.0) * interval * body.top_speed;
    if agent.is_watching() || agent.errand.has_range() {
        0.0
    } else if is_on_straight && steering.is_straight {
        CALM_BEATS
    } else {
        f64::from(agent.tuning.detail != Detail::RouteOnly)
    }
}
