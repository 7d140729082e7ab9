//! The one way in which a mover is changed on account of another.

use super::{actor::Actor, roster::Roster};
use crate::crowd::agent::Agent;
use crate::crowd::agent::activity::{Aside, Until};
use crate::crowd::agent::rank::{LOAN_TIME, Rank};
use crate::crowd::{agent::Shove, effect::Effect, events::EventKind};
use crate::geometry::Vec2;
use std::mem::replace;

/// In seconds: how long a mover that has failed to make room is taken to be unable to.
const CORNERED_TIME: f64 = 2.0;
/// In seconds: a mover that another has moved thinks within this time.
const REACTION_TIME: f64 = 0.1;

pub fn apply(roster: &mut Roster, effect: Effect) {
    let now = roster.dispatch.now;
    match effect {
        Effect::LendRank { to, rank } => lend_rank(roster, to, rank),
        Effect::FallIn { follower, leader } => fall_in(roster, follower, leader),
        Effect::StandAside { mover, to, refuge, until, rank } => stand_aside(roster, mover, to, refuge, until, rank),
        Effect::Resume { mover } => roster.actor(mover).resume(),
        Effect::Cornered { mover } => roster.store.agents[mover].cornered_until = now + CORNERED_TIME,
        Effect::Deadlock { mover, with } => {
            let with = roster.store.id(with);
            if !replace(&mut roster.store.agents[mover].progress.has_reported.deadlock, true) {
                roster.actor(mover).report(EventKind::Deadlock { with });
            }
        }
        Effect::RetreatFailed { mover, from } => {
            let from = roster.store.id(from);
            let progress = &mut roster.store.agents[mover].progress;
            progress.arbitrated_at = now;
            if !replace(&mut progress.has_reported.retreat_failed, true) {
                roster.actor(mover).report(EventKind::RetreatFailed { from });
            }
        }
        Effect::Reassign { mover, spot } => reassign(&mut roster.actor(mover), spot),
        Effect::Crossed { .. } => {}
        Effect::Shoved { mover, by, is_parting } => note_shove(roster, mover, by, is_parting),
        Effect::Parted { mover } => note_parting(roster, mover),
        Effect::Halted { mover } => roster.dispatch.schedule.wake(mover),
    }
}

fn reassign(actor: &mut Actor, spot: Vec2) {
    let (waypoint, spots) = (actor.agent.errand.waypoint, &mut actor.agent.errand.spots);
    if let Some(Some(own)) = spots.get_mut(waypoint) {
        own.at = spot;
    }
    actor.claim(spot);
    actor.agent.plan.is_diverted = false;
    actor.wake();
}

fn lend_rank(roster: &mut Roster, to: usize, rank: Rank) {
    let mut borrower = roster.actor(to);
    let seconds = LOAN_TIME * borrower.agent.tuning.detail.stretch();
    borrower.agent.rank.lent.offer(rank, borrower.dispatch.now, seconds);
    borrower.update_rank();
}

/// The leader speaks for its queue, so it takes on the follower's rank and wait. The follower shares the leader's rank,
/// so that a door is used in runs. In a street it does not: a whole queue would then force its way into a junction on
/// the strength of its first mover.
fn fall_in(roster: &mut Roster, follower: usize, leader: usize) {
    let now = roster.dispatch.now;
    lend_rank(roster, leader, roster.store.agents[follower].rank_to_lend(now).raised(1));
    let (rank, agents) = (roster.store.bodies[leader].rank, &mut roster.store.agents);
    let waited = agents[follower].held_up_for(now);
    agents[leader].holdup.lengthen_to(waited, now);
    let is_equal = rank.priority() == agents[follower].own_rank(now).priority();
    if is_equal && !roster.store.bodies[follower].is_in_street && !agents[leader].activity.is_yielding() {
        agents[follower].rank.shared.offer(rank.raised(-1), now, LOAN_TIME);
    }
}

fn stand_aside(roster: &mut Roster, mover: usize, to: usize, refuge: Vec2, until: Until, rank: Rank) {
    let (to_id, now) = (roster.store.id(to), roster.dispatch.now);
    let is_for_traveller = roster.store.agents[to].activity.rest().is_none();
    let unrest = unrest_passed_on(&roster.store.agents[to]);
    let mut actor = roster.actor(mover);
    let returns = &mut actor.agent.arrival.returns;
    *returns = if is_for_traveller { 0 } else { returns.saturating_add(1).max(unrest) };
    let began_at = actor.agent.activity.aside().map(|before| before.began_at);
    if began_at.is_none() {
        actor.agent.yields = actor.agent.yields.saturating_add(1);
        actor.report(EventKind::Yielded { to: to_id });
    }
    actor.retreat(Aside { to: to_id, refuge, rank, until, began_at: began_at.unwrap_or(now), renewed_at: now });
    lend_rank(roster, to, rank);
}

/// The walks back to its spot that a mover counts as its own when this one displaces it on such a walk. Each would
/// otherwise start with all its patience, and a tight pack would go on pushing until every one had lost that.
fn unrest_passed_on(by: &Agent) -> u8 {
    if by.activity.rest().is_some() { by.arrival.returns.saturating_sub(1) } else { 0 }
}

fn note_shove(roster: &mut Roster, mover: usize, by: usize, is_parting: bool) {
    let store = &roster.store;
    let is_by_traveller = || store.agents[by].activity.rest().is_none() && !store.are_mates(mover, by);
    let regains_patience = store.agents[mover].arrival.returns > 0 && is_by_traveller();
    let (now, unrest) = (roster.dispatch.now, unrest_passed_on(&store.agents[by]));
    let agent = &mut roster.store.agents[mover];
    agent.last_shove = Shove { at: now, by };
    if agent.activity.rest().is_some() {
        agent.arrival.returns = agent.arrival.returns.max(unrest);
    }
    if regains_patience {
        agent.arrival.returns = 0;
    }
    if is_parting {
        note_parting(roster, mover);
    } else {
        // It was where it belongs, and goes back there.
        agent.arrival.is_provisional = false;
        roster.dispatch.schedule.wake_by(mover, now + REACTION_TIME);
    }
}

/// An idle mover belongs wherever it gets to in coming apart from others.
fn note_parting(roster: &mut Roster, mover: usize) {
    let agent = &mut roster.store.agents[mover];
    agent.arrival.is_provisional |= agent.activity.is_idle();
    roster.dispatch.schedule.wake_by(mover, roster.dispatch.now + REACTION_TIME);
}
