//! Letting the movers think.
//!
//! Most thoughts are routine: a mover follows its course, or stands where it belongs. Those run side by side. A mover
//! that has more to see to, or that finds itself in trouble, is then attended to on the calling thread. The order of
//! that is fixed, so the result is the same on any number of threads.

use super::agent::activity::{Activity, Rest};
use super::agent::{Agent, body::Body};
use super::effect::Effect;
use super::orders::roster::{Context, Roster};
use super::orders::{arrival, congestion, detours, effects, errand, jams, routes, spots, tiles, yielding};
use super::steering::Neighbour;
use super::threads::{CHUNK, Threads, per_chunk};
use super::walk::{self, Decision, Surroundings};
use super::{bookings::Bookings, relevance, schedule, traffic::diversion::Price};
use crate::base::sort::sort_by;

/// In seconds: how often a mover thinks while nothing is happening to it.
const IDLE_INTERVAL: f64 = 0.5;
/// In seconds: how long after a shove a mover stays alert.
const ALERT_TIME: f64 = 3.0;
/// The thinkers that are fetched from memory together.
const BATCH: usize = 32;

/// Buffers that are kept from one substep to the next.
#[derive(Debug, Default)]
pub struct Scratch {
    due: Vec<usize>,
    shares: Vec<Share>,
    seen: Vec<Neighbour>,
}

/// What the thinkers of one chunk need and leave.
#[derive(Debug, Default)]
struct Share {
    seen: Vec<Neighbour>,
    decisions: Vec<(usize, Decision)>,
    chores: Vec<(usize, Chore)>,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "most thoughts end in the large one, and a box would allocate for each")]
enum Outcome {
    /// With the price of its course, if it was time to look at the traffic.
    Walks(Decision, Option<Price>),
    /// It has nothing to do until then.
    Rests(f64),
    NeedsAttention,
}

/// What is left of a thought for the calling thread.
#[derive(Debug)]
enum Chore {
    Everything,
    /// Of the decision at this place in the share.
    FollowUp(usize),
    Rebook(Price),
}

/// Lets those think whose time has come, as far as the budget goes.
pub fn let_movers_think(roster: &mut Roster, context: &mut Context, scratch: &mut Scratch, threads: Threads) {
    let Scratch { due, shares, seen } = scratch;
    let dispatch = &mut roster.dispatch;
    let allowed = dispatch.schedule.take_due(dispatch.now, dispatch.planner.budget.thoughts() as usize, due);
    let (thinkers, postponed) = due.split_at_mut(allowed);
    dispatch.planner.work.thoughts += thinkers.len() as u32;
    dispatch.planner.work.postponed_thoughts += postponed.len() as u32;
    postponed.iter().for_each(|&index| coast(&mut roster.store.bodies[index], &roster.store.agents[index]));

    sort_by(thinkers, Ord::cmp);
    let shares = per_chunk(shares, roster.store.agents.len());
    think_routinely(roster, context, thinkers, shares, threads);
    threads.each(roster.store.bodies.chunks_mut(CHUNK).zip(&*shares), |(bodies, share)| {
        share.decisions.iter().for_each(|(index, decision)| decision.apply(&mut bodies[index % CHUNK]));
    });
    for Share { decisions, chores, .. } in shares {
        for (index, chore) in chores.drain(..) {
            match chore {
                Chore::Everything => attend(roster, context, index, seen),
                Chore::FollowUp(place) => follow_up(roster, context, index, &decisions[place].1),
                Chore::Rebook(price) if is_still_walking(roster, index) => {
                    congestion::finish_review(roster, context, index, price)
                }
                Chore::Rebook(_) => {}
            }
        }
    }
}

/// A thought of one mover, out of turn.
pub fn think_now(roster: &mut Roster, context: &mut Context, scratch: &mut Scratch, index: usize) {
    roster.dispatch.planner.work.thoughts += 1;
    attend(roster, context, index, &mut scratch.seen);
}

/// Keeps a mover whose thought has been put off from running past the point that it last saw.
fn coast(body: &mut Body, agent: &Agent) {
    if body.is_walking() && body.halt.is_none() {
        body.halt = Some(agent.aim);
    }
}

fn think_routinely(roster: &mut Roster, context: &Context, thinkers: &[usize], shares: &mut [Share], threads: Threads) {
    let Roster { store, dispatch } = roster;
    let around =
        Surroundings { map: context.map, bodies: &store.bodies, broadphase: context.broadphase, now: dispatch.now };
    let chunks = store.agents.chunks_mut(CHUNK).zip(dispatch.schedule.times_mut().chunks_mut(CHUNK));
    threads.each(chunks.zip(shares).enumerate(), |(number, ((agents, think_at), share))| {
        let first = number * CHUNK;
        let [start, end] = [first, first + CHUNK].map(|bound| thinkers.partition_point(|&index| index < bound));
        share.decisions.clear();
        for batch in thinkers[start..end].chunks(BATCH) {
            batch.iter().for_each(|&index| agents[index - first].prefetch());
            let fetch = |&index: &usize| agents[index - first].course.fetch() + around.bodies[index].fetch();
            std::hint::black_box(batch.iter().map(fetch).sum::<f64>());
            for &index in batch {
                let outcome = routine(&around, &dispatch.bookings, index, &mut agents[index - first], &mut share.seen);
                share.note(index, outcome, &mut think_at[index - first]);
            }
        }
    });
}

impl Share {
    #[inline]
    fn note(&mut self, index: usize, outcome: Outcome, think_at: &mut f64) {
        match outcome {
            Outcome::Walks(decision, price) => {
                *think_at = decision.next_thought;
                if let Some(price) = price {
                    self.chores.push((index, Chore::Rebook(price)));
                }
                if decision.concerns_others() {
                    self.chores.push((index, Chore::FollowUp(self.decisions.len())));
                }
                self.decisions.push((index, decision));
            }
            Outcome::Rests(until) => *think_at = until,
            Outcome::NeedsAttention => self.chores.push((index, Chore::Everything)),
        }
    }
}

fn routine(
    around: &Surroundings,
    bookings: &Bookings,
    index: usize,
    agent: &mut Agent,
    seen: &mut Vec<Neighbour>,
) -> Outcome {
    let (body, now, revision) = (&around.bodies[index], around.now, around.map.revision());
    relevance::pass_over_far_edits(around.map, body, agent);
    if agent.is_watching() || agent.errand.has_range() || body.is_rooted || body.is_tile_locked {
        return Outcome::NeedsAttention;
    }
    match agent.activity {
        Activity::Travelling
            if is_walk_routine(body, agent, now, revision) && !routes::has_new_extra_costs(agent, around.map) =>
        {
            let is_due = congestion::is_review_due(body, agent, now);
            let price = is_due.then(|| congestion::survey(body.view(around.map), body, agent, bookings, now));
            Outcome::Walks(walk::decide(around, index, agent, seen), price)
        }
        Activity::Parked(Rest::Idle | Rest::Arrived) if is_rest_routine(body, agent) => {
            Outcome::Rests(schedule::next_beat(index, now, interval(body, agent, now)))
        }
        _ => Outcome::NeedsAttention,
    }
}

fn is_walk_routine(body: &Body, agent: &Agent, now: f64, revision: u64) -> bool {
    !agent.course.is_empty()
        && agent.plan.revision == revision
        && agent.plan.checked == revision
        && agent.goal == agent.plan.destination
        && agent.course.remaining(body.position) > arrival::LAST_STRETCH * body.size()
        && agent.progress.waits_for.is_none_or(|_| !agent.is_packed())
        && !spots::is_time_to_claim(body, agent, 0.0)
        && !congestion::is_lane_due(body, agent, now)
}

fn is_rest_routine(body: &Body, agent: &Agent) -> bool {
    !agent.arrival.is_provisional
        && agent.plan.fell_short_at.is_none()
        && !spots::covets_target(body, agent)
        && arrival::is_in_place(body, agent)
}

fn interval(body: &Body, agent: &Agent, now: f64) -> f64 {
    let is_alert = agent.is_watching() || now <= agent.last_shove.at + ALERT_TIME;
    if body.is_standing() && body.is_still() && !is_alert { IDLE_INTERVAL } else { agent.thought_interval(body) }
}

/// A whole thought.
fn attend(roster: &mut Roster, context: &mut Context, index: usize, seen: &mut Vec<Neighbour>) {
    let actor = roster.actor(index);
    let now = actor.dispatch.now;
    actor.dispatch.schedule.sleep_until(index, schedule::next_beat(index, now, interval(actor.body, actor.agent, now)));
    errand::see_to_order(roster, context, index);
    yielding::review(roster, context, index);
    match roster.store.agents[index].activity {
        _ if roster.store.bodies[index].is_tile_locked => tiles::review::review(roster, context, index),
        Activity::Parked(rest) => arrival::keep_place(roster, context, index, rest),
        Activity::Travelling | Activity::Returning(_) | Activity::Retreating { .. } => {
            if prepare_to_walk(roster, context, index) {
                let Roster { store, .. } = roster;
                let around =
                    Surroundings { map: context.map, bodies: &store.bodies, broadphase: context.broadphase, now };
                let decision = walk::decide(&around, index, &mut store.agents[index], seen);
                take_decision(roster, index, &decision);
                follow_up(roster, context, index, &decision);
            }
        }
        Activity::StandingAside { .. } | Activity::AtLink | Activity::Steered { .. } => {}
    }
    roster.actor(index).update_rank();
}

/// Brings a walking mover's course and goal up to date. Returns whether it walks on.
fn prepare_to_walk(roster: &mut Roster, context: &mut Context, index: usize) -> bool {
    if !routes::review_course(roster, context, index) {
        roster.store.bodies[index].relax();
        return false;
    }
    spots::claim(roster, context, index, false);
    let waypoint = roster.store.agents[index].errand.waypoint;
    if arrival::end_stage_if_there(roster, context, index) {
        // A mover goes on from a waypoint without a break in its stride.
        let goes_on = roster.store.agents[index].errand.waypoint != waypoint;
        if !goes_on || !routes::review_course(roster, context, index) {
            return false;
        }
    }
    let mut actor = roster.actor(index);
    let now = actor.dispatch.now;
    if actor.body.is_rooted {
        jams::wait_rooted(&mut actor);
        return false;
    }
    if congestion::is_review_due(actor.body, actor.agent, now) {
        congestion::review(roster, context, index);
    }
    if congestion::is_lane_due(&roster.store.bodies[index], &roster.store.agents[index], now) {
        congestion::choose_lane(roster, context, index);
    }
    true
}

#[inline]
fn take_decision(roster: &mut Roster, index: usize, decision: &Decision) {
    decision.apply(&mut roster.store.bodies[index]);
    roster.dispatch.schedule.sleep_until(index, decision.next_thought);
}

/// Another mover's thought may have changed this one's plans since it decided.
fn is_still_walking(roster: &Roster, index: usize) -> bool {
    roster.store.bodies[index].is_walking() && !roster.store.agents[index].course.is_empty()
}

/// Does whatever of a decision concerns other movers.
#[inline]
fn follow_up(roster: &mut Roster, context: &mut Context, index: usize, decision: &Decision) {
    let steering = &decision.steering;
    if !decision.concerns_others() || !is_still_walking(roster, index) {
        return;
    }
    if let Some(leader) = steering.leader {
        effects::apply(roster, Effect::FallIn { follower: index, leader });
    }
    if decision.is_lost {
        roster.actor(index).replan();
    }
    if let Some(other) = steering.held_up_by() {
        if spots::trade(roster, context, index, steering) {
            return;
        }
        if roster.store.bodies[other].is_standing() {
            spots::claim(roster, context, index, true);
        }
    }
    if steering.faces_fixture {
        detours::go_round_blockers(roster, context, index);
    }
    if decision.is_in_trouble && roster.store.bodies[index].is_walking() {
        jams::relieve(roster, context, index, steering);
    }
}
