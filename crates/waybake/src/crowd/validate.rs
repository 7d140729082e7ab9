//! What has to be true of a crowd between steps. The property tests ask after each command.

use super::agent::activity::Activity;
use super::simulation::Simulation;
use crate::map::MapState;

/// How far the square of a unit vector's length may be from 1.
const UNIT_ERROR: f64 = 1e-6;

/// Names the first rule that is broken, and the mover that breaks it.
pub fn validate(crowd: &Simulation, map: &MapState) -> Result<(), String> {
    let store = &crowd.roster.store;
    if store.indices().count() != store.len() {
        return Err("the list of vacant slots does not agree with the bodies".into());
    }
    let mut is_waiting = vec![false; store.bodies.len()];
    crowd.roster.dispatch.planner.waiting().for_each(|index| is_waiting[index] = true);
    for index in store.indices() {
        if let Some((_, rule)) = rules(crowd, map, index, is_waiting[index]).into_iter().find(|(holds, _)| !holds) {
            return Err(format!("mover {index} breaks the rule that {rule}: {:?}", store.agents[index]));
        }
    }
    Ok(())
}

fn rules(crowd: &Simulation, map: &MapState, index: usize, is_waiting: bool) -> Vec<(bool, &'static str)> {
    let store = &crowd.roster.store;
    let (body, agent) = (&store.bodies[index], &store.agents[index]);
    let (is_at_link, has_course) = (agent.activity == Activity::AtLink, !agent.course.is_empty());
    let vectors = [body.position, body.velocity, body.wanted, body.heading, agent.goal];
    let squad = agent.leader.and_then(|leader| store.find(leader)).map(|leader| &store.agents[leader].squad);
    let has_place = squad.is_none_or(|squad| {
        squad.as_ref().is_some_and(|squad| squad.places.iter().any(|place| place.0 == store.id(index)))
    });
    let reservations =
        crowd.roster.dispatch.reservations.iter().filter(|reservation| reservation.mover == index).count();
    let quarry = agent.errand.quarry().map_or(u32::MAX, |quarry| quarry.index);
    vec![
        (vectors.iter().all(|vector| vector.is_finite()), "its vectors are finite"),
        ((body.facing.length_squared() - 1.0).abs() < UNIT_ERROR, "its facing has the length 1"),
        (store.positions[index] == map.coordinates().position_out(body.position), "the game sees where it is"),
        (body.mode == agent.activity.mode(), "its body's mode follows from its activity"),
        (
            body.is_immovable == (agent.settings.immovable() || agent.settings.rooted() || is_at_link),
            "only settings and links make it immovable",
        ),
        (!is_at_link || agent.course.link().is_some(), "it waits at a link that is on its course"),
        (!has_course || body.is_walking() || is_at_link, "a mover that stands has no course"),
        (has_course || !body.is_walking() || agent.plan.is_queued, "a walker has a course or has asked for one"),
        (!agent.plan.is_queued || is_waiting, "a mover that has asked for a route is in line"),
        (agent.errand.waypoint < agent.errand.order.stops.len().max(1), "its waypoint is one of its order's"),
        (agent.activity.aside().is_none_or(|aside| aside.to != store.id(index)), "it makes room only for others"),
        (body.index as usize == index, "its body knows its slot"),
        (agent.leader.is_some() || body.spares == quarry, "it spares its quarry, or else only its leader"),
        (reservations == usize::from(is_at_link), "it has ground reserved exactly while it is at a link"),
        (has_place, "a follower has a place in its leader's squad"),
    ]
}
