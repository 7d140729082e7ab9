//! Following a leader in formation. Only the leader plans: it tells each follower where its place is now.

use super::{chase, roster::Roster};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::{Agent, body::Body, squad::Squad, state::MoverId};
use crate::crowd::store::Store;
use crate::{geometry::Vec2, map::MapState};

/// In seconds: a follower makes for where its place will be this much later, and paces itself to get there then.
const LEAD_TIME: f64 = 0.45;
/// The share of the slowest member's speed at which a squad marches, which leaves some for catching up.
const MARCH: f64 = 0.85;
/// The share of that speed that the leader keeps however far behind its followers are.
const SLOWEST_MARCH: f64 = 0.35;
/// In a follower's sizes: the lag at which the leader starts to slow down, and at which it is slowest.
const LAG: [f64; 2] = [2.0, 10.0];
/// How often all pairs of followers are offered each other's places.
const SWAPPING_ROUNDS: usize = 3;

/// Replaces a leader's squad. With `may_swap`, any follower may take any of the offsets.
pub fn form(roster: &mut Roster, index: usize, mut places: Vec<(MoverId, Vec2)>, may_swap: bool) {
    let leader = roster.store.id(index);
    for (former, _) in roster.store.agents[index].squad.take().map_or(Vec::new(), |squad| squad.places) {
        if follows(&roster.store, former, leader) {
            roster.actor(former.index()).dismiss();
        }
    }
    for (follower, _) in &places {
        let mut actor = roster.actor(follower.index());
        actor.dismiss();
        actor.agent.leader = Some(leader);
    }
    if may_swap {
        untangle(&roster.store.bodies, index, &mut places);
    }
    let mut actor = roster.actor(index);
    actor.agent.squad = (!places.is_empty()).then(|| Box::new(Squad::new(places)));
    actor.agent.pace = f64::MAX;
    actor.wake();
}

/// Swaps places between followers wherever that shortens their walks, so that few cross on the way.
fn untangle(bodies: &[Body], leader: usize, places: &mut [(MoverId, Vec2)]) {
    let leader = &bodies[leader];
    let walk = |follower: MoverId, offset: Vec2| {
        let place = leader.position + leader.facing * offset.x + leader.facing.left() * offset.y;
        (place - bodies[follower.index()].position).length_squared()
    };
    for _ in 0..SWAPPING_ROUNDS {
        for (one, other) in (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let ((a, here), (b, there)) = (places[one], places[other]);
            if walk(a, there) + walk(b, here) < walk(a, here) + walk(b, there) {
                (places[one].0, places[other].0) = (b, a);
            }
        }
    }
}

fn follows(store: &Store, follower: MoverId, leader: MoverId) -> bool {
    store.find(follower).is_some_and(|index| store.agents[index].leader == Some(leader))
}

/// Whether a mover follows a leader that has not come to rest.
pub fn is_on_the_march(store: &Store, index: usize) -> bool {
    store.agents[index].leader.is_some_and(|leader| is_marching(&store.agents[leader.index()]))
}

fn is_marching(leader: &Agent) -> bool {
    match leader.activity {
        Activity::Steered { velocity } => velocity != Vec2::ZERO,
        activity => activity.is_under_way(),
    }
}

/// Tells each follower where its place is now, and slows the leader for those that lag.
pub fn lead(roster: &mut Roster, map: &MapState, index: usize) {
    let Some(mut squad) = roster.store.agents[index].squad.take() else { return };
    squad.places.retain(|&(follower, _)| follows(&roster.store, follower, roster.store.id(index)));
    let leader = roster.store.bodies[index].clone();
    let is_marching = is_marching(&roster.store.agents[index]);
    squad.extend_trail(&leader);
    let lead = if is_marching { LEAD_TIME * leader.velocity.length() } else { 0.0 };
    let (mut slowest, mut lag) = (leader.top_speed, 0.0_f64);
    for &(follower, offset) in &squad.places {
        let mut actor = roster.actor(follower.index());
        let (body, activity) = (&*actor.body, actor.agent.activity);
        if !activity.is_under_way() && !activity.is_idle() && !is_marching {
            continue;
        }
        let place = squad.place(map.view(body.profile), &leader, body, offset + Vec2::new(lead, 0.0));
        let distance = body.position.distance(place);
        if !actor.agent.plan.is_cut_off {
            slowest = slowest.min(body.top_speed);
            lag = lag.max((distance - lead) / body.size());
        }
        actor.agent.pace = if is_marching { distance / LEAD_TIME } else { f64::MAX };
        match activity.rest() {
            Some(Rest::Idle | Rest::Arrived) => actor.set_out(place),
            _ => chase::shift_goal(roster, follower.index(), place),
        }
    }
    let haste = ((LAG[1] - lag) / (LAG[1] - LAG[0])).clamp(SLOWEST_MARCH, 1.0);
    let agent = &mut roster.store.agents[index];
    if agent.leader.is_none() {
        agent.pace = if squad.places.is_empty() { f64::MAX } else { MARCH * slowest * haste };
    }
    agent.squad = (!squad.places.is_empty()).then_some(squad);
}
