//! A *rush* is many movers that wait for routes to the same target. Where routes are slow to find, one flood serves them all.

use super::{
    actor::Actor,
    roster::{Context, Roster},
};
use crate::{
    base::mix,
    crowd::agent::{Agent, Claim, body::Body},
    map::MapState,
    routing::Path,
};

/// A flood takes about as long as it saves on one route for each so many clusters of the mesh.
const CLUSTERS_PER_MOVER: usize = 24;
const FEWEST_MOVERS: usize = 16;
/// A flood cannot be spread over steps, so there is none that would take longer than this many steps' plans.
const MOST_STEPS: usize = 4;
/// With more links than this, a route is slow on any ground.
const MANY_LINKS: usize = 64;

/// Whether a mover whose turn it is to plan is part of a rush. It starts one if enough of those behind it in the line have its target.
pub fn joins(roster: &mut Roster, map: &MapState, index: usize) -> bool {
    let Roster { store, dispatch } = roster;
    let key_of = |index: usize| key(&store.bodies[index], &store.agents[index], map);
    let Some(own) = key_of(index) else { return false };
    let planner = &mut dispatch.planner;
    if planner.rush != Some(own) {
        let needed = (store.bodies[index].view(map).mesh().cluster_count() / CLUSTERS_PER_MOVER).max(FEWEST_MOVERS);
        let is_affordable = needed / MOST_STEPS <= planner.budget.plans() as usize;
        let are_enough = planner.waiting().len() >= needed;
        if is_affordable && are_enough && planner.waiting().take(needed).all(|other| key_of(other) == Some(own)) {
            planner.rush = Some(own);
            planner.work.plans = planner.work.plans.saturating_add(needed as u32 / 2);
        }
    }
    planner.rush == Some(own)
}

/// A hash of all that a flood depends on. `None` if a flood would not serve the mover, or would not be worth it.
fn key(body: &Body, agent: &Agent, map: &MapState) -> Option<u64> {
    let (view, access) = (body.view(map), agent.settings.access());
    let is_slow = view.mesh().is_rough() || view.links().all().len() > MANY_LINKS;
    let is_plain = !agent.errand.has_range() && agent.footing.is_none() && access.extra_costs == 0;
    let target = [agent.target.x, agent.target.y].map(f64::to_bits);
    let rules = [body.profile.index() as u64, access.keys.into(), access.opens_doors.into()];
    let hash = || target.into_iter().chain(rules).fold(map.revision(), mix);
    (is_slow && is_plain && agent.activity.is_travelling()).then(hash)
}

/// The way of a mover that has [joined](joins) to its spot, or to the target if it has none. `None` if the flood does not
/// lead there.
pub fn path<'a>(actor: &Actor, context: &'a mut Context) -> Option<&'a Path> {
    let (body, agent) = (&*actor.body, &*actor.agent);
    let to = if agent.arrival.claim == Claim::None { agent.target } else { agent.goal };
    let view = agent.planning_view(body, context.map);
    context.rush_goal.set(key(body, agent, context.map)?, agent.target);
    context.rush_goal.path(context.router, view, body.position, to)
}
