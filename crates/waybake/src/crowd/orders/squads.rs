//! Following a leader in formation. Only the leader plans: it tells each follower where its spot is now.
//!
//! A follower never walks back against the march to get to its spot. It waits until the squad comes by, and followers
//! trade places whenever that shortens their ways. So a squad turns about where it stands.

use super::roster::Roster;
use super::{chase, effects};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::squad::{Spot, Squad};
use crate::crowd::agent::{Agent, body::Body, state::MoverId};
use crate::crowd::{effect::Effect, places::matching::gain_from_trade, store::Store};
use crate::{geometry::Vec2, map::MapState};

/// In seconds: a follower makes for where its spot will be this much later, and paces itself to get there then.
const LEAD_TIME: f64 = 0.45;
/// The share of the slowest member's speed at which a squad marches, which leaves some for catching up.
const MARCH: f64 = 0.85;
/// The share of that speed that the leader keeps however far behind its followers are.
const SLOWEST_MARCH: f64 = 0.35;
/// In a follower's sizes: the lag at which the leader starts to slow down, and at which it is slowest.
const LAG: [f64; 2] = [2.0, 10.0];
/// In a follower's sizes: how far ahead of its spot it stops to wait for the squad.
const AHEAD: f64 = 1.0;
/// In the leader's sizes: a turn this near to the end of its course does not turn the squad.
const LAST_STEPS: f64 = 3.0;
/// In a follower's sizes, squared: the least that a trade of places has to gain.
const TRADING_GAIN: f64 = 0.5;
/// How many of the places before its own each follower is offered.
const TRADING_PARTNERS: usize = 128;

/// Replaces a leader's squad. With `is_uniform`, any follower may take any of the offsets.
pub fn form(roster: &mut Roster, index: usize, places: Vec<(MoverId, Vec2)>, is_uniform: bool) {
    let leader = roster.store.id(index);
    for (former, _) in roster.store.agents[index].squad.take().map_or(Vec::new(), |squad| squad.places) {
        if follows(&roster.store, former, leader) {
            roster.actor(former.index()).dismiss();
        }
    }
    let mut size = 0.0_f64;
    for (follower, _) in &places {
        let mut actor = roster.actor(follower.index());
        actor.dismiss();
        actor.agent.leader = Some(leader);
        size = size.max(actor.body.size());
    }
    let mut actor = roster.actor(index);
    actor.agent.squad = (!places.is_empty()).then(|| Box::new(Squad::new(places, is_uniform, size)));
    actor.agent.pace = f64::MAX;
    actor.wake();
}

fn follows(store: &Store, follower: MoverId, leader: MoverId) -> bool {
    store.find(follower).is_some_and(|index| store.agents[index].leader == Some(leader))
}

/// Whether a mover follows a leader that has not come to rest.
pub fn is_on_the_march(store: &Store, index: usize) -> bool {
    store.agents[index].leader.is_some_and(|leader| is_marching(&store.agents[leader.index()]))
}

/// Whether a mover follows a leader that cannot get to its goal.
pub fn is_cut_off(store: &Store, index: usize) -> bool {
    let leader = store.agents[index].leader.map(|leader| &store.agents[leader.index()]);
    leader.is_some_and(|leader| leader.activity.rest() == Some(Rest::Unreachable))
}

fn is_marching(leader: &Agent) -> bool {
    match leader.activity {
        Activity::Steered { velocity } => velocity != Vec2::ZERO,
        activity => {
            activity.is_under_way()
                || activity == Activity::AtLink
                || matches!(activity.rest(), Some(Rest::AtDoor { .. }))
        }
    }
}

/// Tells each follower where its spot is now, and slows the leader for those that lag.
pub fn lead(roster: &mut Roster, map: &MapState, index: usize) {
    let Some(mut squad) = roster.store.agents[index].squad.take() else { return };
    squad.places.retain(|&(follower, _)| follows(&roster.store, follower, roster.store.id(index)));
    let (agent, mut leader) = (&roster.store.agents[index], roster.store.bodies[index].clone());
    let (is_marching, rest) = (is_marching(agent), agent.activity.rest());
    let mut lead = if is_marching { LEAD_TIME * leader.velocity.length() } else { 0.0 };
    if !is_marching {
        // A leader that has been shoved comes back, and takes nobody with it meanwhile.
        leader.position = if rest.is_some() { agent.goal } else { leader.position };
        leader.heading = Vec2::ZERO;
    } else if agent.activity.is_travelling() && !agent.course.is_empty() {
        // The squad follows the leader's course, and does not copy its swerves.
        let remaining = agent.course.remaining(leader.position);
        let is_nearly_there = remaining < LAST_STEPS * leader.size();
        if agent.is_on_last_stage() && !agent.passes_through() && agent.errand.quarry().is_none() {
            lead = lead.min(remaining);
        }
        leader.position = agent.course.foot(leader.position);
        leader.heading = if is_nearly_there { Vec2::ZERO } else { leader.heading };
    }
    let has_to_report =
        |follower: &Agent| (follower.activity.rest() == Some(Rest::Arrived)) == (rest == Some(Rest::Unreachable));
    let is_settled = |&(follower, _): &(MoverId, Vec2)| {
        let follower = &roster.store.agents[follower.index()];
        matches!(follower.activity, Activity::Parked(Rest::Arrived | Rest::Unreachable))
            && (follower.plan.is_cut_off || !has_to_report(follower))
    };
    if is_marching || !squad.places.iter().all(is_settled) {
        squad.extend_trail(&leader);
        let spots = find_spots(&roster.store, map, &squad, &leader, lead);
        if squad.is_uniform {
            trade_places(&roster.store.bodies, &mut squad.places, &spots);
        }
        if is_marching {
            march(roster, index, &squad, &spots, lead);
        } else {
            squad.places.iter().zip(spots).for_each(|(&(follower, _), spot)| halt(roster, follower.index(), spot.at));
        }
    }
    let agent = &mut roster.store.agents[index];
    if squad.places.is_empty() && agent.leader.is_none() {
        agent.pace = f64::MAX;
    }
    agent.squad = (!squad.places.is_empty()).then_some(squad);
}

fn find_spots(store: &Store, map: &MapState, squad: &Squad, leader: &Body, lead: f64) -> Vec<Spot> {
    let mut spots = vec![squad.leaders_spot(leader, lead)];
    for &(follower, offset) in &squad.places {
        let body = &store.bodies[follower.index()];
        spots.push(squad.spot(body.view(map), leader, body, offset + Vec2::new(lead, 0.0), &spots));
    }
    spots.split_off(1)
}

/// Swaps places between followers wherever that shortens their walks, so that few cross on the way.
fn trade_places(bodies: &[Body], places: &mut [(MoverId, Vec2)], spots: &[Spot]) {
    for one in 0..places.len() {
        for other in one.saturating_sub(TRADING_PARTNERS)..one {
            let [a, b] = [one, other].map(|place| &bodies[places[place].0.index()]);
            if gain_from_trade([a.position, b.position], [spots[one].at, spots[other].at])
                > TRADING_GAIN * a.size() * b.size()
            {
                (places[one].0, places[other].0) = (places[other].0, places[one].0);
            }
        }
    }
}

fn march(roster: &mut Roster, index: usize, squad: &Squad, spots: &[Spot], lead: f64) {
    let (mut slowest, mut lag) = (roster.store.bodies[index].top_speed, 0.0_f64);
    for (&(follower, _), spot) in squad.places.iter().zip(spots) {
        let mut actor = roster.actor(follower.index());
        actor.body.spares = index as u32;
        let (body, activity) = (&*actor.body, actor.agent.activity);
        let (distance, ahead) = (body.position.distance(spot.at), (body.position - spot.at).dot(spot.forward));
        let is_waiting = activity.rest().is_some();
        if distance < 2.0 * squad.extent && ahead > if is_waiting { 0.0 } else { AHEAD * body.size() } {
            if activity.is_travelling() || matches!(activity, Activity::Parked(_) | Activity::Returning(_)) {
                actor.rest_here(Rest::Waiting);
            }
            continue;
        }
        if !actor.agent.plan.is_cut_off && !body.is_rooted {
            slowest = slowest.min(body.top_speed);
            lag = lag.max((distance - lead) / body.size());
        }
        actor.agent.pace = distance / LEAD_TIME;
        if is_waiting && !actor.agent.plan.is_cut_off {
            actor.set_out(spot.at);
        } else {
            chase::shift_target(roster, follower.index(), spot.at);
        }
    }
    let haste = ((LAG[1] - lag) / (LAG[1] - LAG[0])).clamp(SLOWEST_MARCH, 1.0);
    let agent = &mut roster.store.agents[index];
    if agent.leader.is_none() {
        agent.pace = MARCH * slowest * haste;
    }
}

/// Sends a follower to its spot beside a leader that has stopped.
fn halt(roster: &mut Roster, index: usize, spot: Vec2) {
    let wanted = if is_cut_off(&roster.store, index) { Rest::Unreachable } else { Rest::Arrived };
    let mut actor = roster.actor(index);
    actor.agent.pace = f64::MAX;
    actor.body.spares = Body::NOBODY;
    match actor.agent.activity.rest() {
        _ if actor.agent.plan.is_cut_off => chase::shift_target(roster, index, spot),
        None => chase::shift_target(roster, index, spot),
        Some(rest) if rest != wanted => actor.set_out(spot),
        Some(_) if spot.distance(actor.agent.goal) > AHEAD * actor.body.size() => {
            actor.agent.target = spot;
            effects::apply(roster, Effect::Reassign { mover: index, spot });
        }
        Some(_) => {}
    }
}
