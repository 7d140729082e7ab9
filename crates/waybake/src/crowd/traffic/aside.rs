//! For how long a mover that has made room keeps out of the way.

use super::refuge::is_lane;
use crate::crowd::agent::activity::{Aside, Until};
use crate::crowd::{agent::rank::Rank, scene::Scene};
use crate::geometry::Vec2;

/// In seconds: the longest that a mover waits for one other, for a run of others, and for those with deeper goals.
const LONGEST_WAIT: f64 = 15.0;
const LONGEST_RUN: f64 = 8.0;
const LONGEST_IN_ALL: f64 = 60.0;
/// In seconds: a mover that has been held up in one place for this long waits for no more runs.
const OVERDUE: f64 = 15.0;
/// In seconds: how long a mover waits for one that is getting nowhere.
const PATIENCE: f64 = 3.0;
/// In a mover's sizes: how near another has to be to count as part of a run, and as bound for the same lane.
const RUN_DISTANCE: f64 = 8.0;
const LANE_DISTANCE: f64 = 24.0;
/// The most movers, each waiting for the next, that are looked through.
const LONGEST_LINE: usize = 8;
/// The share of two radii within which a course passes a point.
const PASSING: f64 = 0.8;

/// What a mover that stands aside does next.
pub enum Verdict {
    /// The mover in this slot has yet to pass.
    KeepWaiting(usize),
    /// That one has passed, and this one follows close behind it.
    WaitForNext(usize),
    /// Nobody is about to pass, but these may have goals beyond its own in a lane.
    AskRivals(Vec<usize>),
    Resume,
}

pub fn review(scene: &Scene, index: usize, aside: &Aside) -> Verdict {
    let Some(to) = scene.store.find(aside.to) else { return Verdict::Resume };
    if scene.now < aside.renewed_at + LONGEST_WAIT && is_still_needed(scene, index, to, aside) {
        return Verdict::KeepWaiting(to);
    }
    let Until::Passed(gate) = aside.until else { return Verdict::Resume };
    let waited = scene.now - aside.began_at;
    if !scene.body(index).is_standing() || waited >= LONGEST_IN_ALL {
        return Verdict::Resume;
    }
    let is_patient = waited < LONGEST_RUN && scene.agent(index).held_up_for(scene.now) < OVERDUE;
    match next_in_run(scene, index, to, gate).filter(|_| is_patient) {
        Some(next) => Verdict::WaitForNext(next),
        None => Verdict::AskRivals(rivals_for_lane(scene, index)),
    }
}

/// A mover, the one that it stands aside for, and so on.
pub fn line_from(scene: &Scene, index: usize) -> impl Iterator<Item = usize> {
    let next = |&index: &usize| scene.store.find(scene.agent(index).activity.aside()?.to);
    std::iter::successors(Some(index), next).take(LONGEST_LINE)
}

/// The rank that a mover gives the one that it stands aside for.
pub fn rank_of_pair(scene: &Scene, index: usize, to: usize) -> Rank {
    scene.body(to).rank.max(scene.body(index).rank.min(scene.agent(index).own_rank(scene.now)))
}

fn is_still_needed(scene: &Scene, index: usize, to: usize, aside: &Aside) -> bool {
    let (body, other) = (scene.body(to), scene.agent(to));
    let is_getting_on = is_getting_on(scene, to) || (body.is_walking() && scene.now < aside.renewed_at + PATIENCE);
    match (aside.until, other.activity.aside()) {
        (Until::StoodAside, theirs) => theirs.is_some() && (is_getting_on || scene.body(index).is_walking()),
        (Until::Passed(_), Some(theirs)) => {
            let is_circle = line_from(scene, to).any(|other| other == index) && theirs.until != Until::StoodAside;
            !is_circle && (is_getting_on || body.is_standing())
        }
        (Until::Passed(gate), None) => {
            is_getting_on && (other.course.is_empty() || has_to_pass(scene, to, index, gate))
        }
    }
}

fn is_getting_on(scene: &Scene, index: usize) -> bool {
    scene.body(index).is_walking() && scene.agent(index).progress.stalled_for(scene.now) < PATIENCE
}

fn has_to_pass(scene: &Scene, walker: usize, bystander: usize, point: Vec2) -> bool {
    let berth = scene.body(walker).radius + scene.body(bystander).radius;
    let mut legs = scene.agent(walker).course.legs(scene.body(walker).position);
    legs.any(|[from, to]| point.nearest_on(from, to).distance(point) < PASSING * berth)
}

/// The nearest mover that follows the one that has passed the gate.
fn next_in_run(scene: &Scene, index: usize, passed: usize, gate: Vec2) -> Option<usize> {
    let (body, agent) = (scene.body(index), scene.agent(index));
    let is_parked = !agent.activity.is_under_way();
    let (mut next, mut least) = (None, RUN_DISTANCE * body.size());
    scene.broadphase.near(gate, least, |near| {
        let is_coming = near != passed && is_getting_on(scene, near) && !scene.agent(near).activity.is_yielding();
        let has_right = is_parked || scene.body(near).rank.priority() >= agent.own_rank(scene.now).priority();
        let distance = scene.body(near).position.distance(gate);
        let passes = |at| has_to_pass(scene, near, index, at);
        let follows = || passes(gate) && passes(scene.body(passed).position) && !passes(body.position);
        if is_coming && has_right && distance < least && follows() {
            (next, least) = (Some(near), distance);
        }
    });
    next
}

/// If a mover's goal is near and in a lane: the movers that are under way round it.
fn rivals_for_lane(scene: &Scene, index: usize) -> Vec<usize> {
    let (body, goal) = (scene.body(index), scene.agent(index).goal);
    let (reach, mut rivals) = (LANE_DISTANCE * body.size(), Vec::new());
    if body.position.distance(goal) <= reach && is_lane(scene.view(index).walls(), goal, body, body) {
        scene.broadphase.near(goal, reach, |near| {
            let is_under_way = scene.agent(near).activity.is_yielding() || is_getting_on(scene, near);
            rivals.extend((is_under_way && near != index && !scene.store.can_trade(index, near)).then_some(near));
        });
    }
    rivals
}
