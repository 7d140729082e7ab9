//! What has to be true of a crowd between steps. The property tests ask after each command, and a restored crowd is
//! refused unless it keeps all these rules, since the other parts take them for granted.

use super::agent::activity::{Activity, Rest};
use super::agent::rank::MOST_TICKETS;
use super::{orders::groups::Group, simulation::Simulation, store::Store};
use crate::base::ranges::MAX_RADIUS;
use crate::map::MapState;
use std::fmt;

/// How far the square of a unit vector's length may be from 1.
const UNIT_ERROR: f64 = 1e-6;
/// In seconds: no game gets its clock so far.
const LATEST: f64 = 1e15;
/// In pixels a second: no settings make a mover so fast, and the square of this is still finite.
const FASTEST: f64 = 1e100;

type Rule = (bool, &'static str);

pub struct BrokenRule {
    /// The slot of the mover that breaks it, unless the crowd as a whole does.
    pub mover: Option<usize>,
    rule: &'static str,
}

impl fmt::Display for BrokenRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mover {
            Some(index) => write!(f, "mover {index} breaks the rule that {}", self.rule),
            None => write!(f, "the crowd breaks the rule that {}", self.rule),
        }
    }
}

/// Names the first rule that is broken, and describes the mover that breaks it.
pub fn validate(crowd: &Simulation, map: &MapState) -> Result<(), String> {
    let describe =
        |broken: BrokenRule| format!("{broken}: {:?}", broken.mover.map(|index| &crowd.roster.store.agents[index]));
    broken_rule(crowd, map).map(describe).map_or(Ok(()), Err)
}

pub fn broken_rule(crowd: &Simulation, map: &MapState) -> Option<BrokenRule> {
    let first_broken =
        |mover, rules: &[Rule]| rules.iter().find(|rule| !rule.0).map(|&(_, rule)| BrokenRule { mover, rule });
    first_broken(None, &rules_of_crowd(crowd)).or_else(|| {
        let tallies = tally(crowd);
        let mut movers = crowd.roster.store.indices();
        movers.find_map(|index| first_broken(Some(index), &rules_of_mover(crowd, map, index, tallies[index])))
    })
}

fn rules_of_crowd(crowd: &Simulation) -> [Rule; 8] {
    let (store, dispatch) = (&crowd.roster.store, &crowd.roster.dispatch);
    let is_present = |index: usize| store.bodies.get(index).is_some_and(|body| body.is_present());
    let is_slot = |index: usize| index < store.bodies.len();
    let has_one_order = |group: &Group| {
        let errands =
            group.members.iter().filter_map(|&mover| store.find(mover)).map(|index| &store.agents[index].errand);
        let mut stops = errands.filter(|errand| errand.group == group.key).map(|errand| errand.order.stops.len());
        stops.next().is_none_or(|first| stops.all(|count| count == first))
    };
    [
        (store.indices().count() == store.len(), "the list of vacant slots agrees with the bodies"),
        ((0.0..LATEST).contains(&dispatch.now), "its clock runs from 0"),
        ((0..MOST_TICKETS).contains(&dispatch.tickets), "its tickets fit into a rank"),
        (dispatch.schedule.fits(store.bodies.iter().map(|body| body.is_present())), "only its movers think"),
        (dispatch.planner.waiting().chain(crowd.newcomers.iter().copied()).all(is_slot), "it lists only its own slots"),
        (dispatch.reservations.iter().all(|reservation| is_present(reservation.mover)), "only movers reserve ground"),
        (crowd.reported <= dispatch.events.len(), "it has the events that it reports"),
        (crowd.fresh.groups.iter().all(has_one_order), "a group has one order"),
    ]
}

/// How the crowd's lists name one mover.
#[derive(Clone, Copy, Default)]
struct Tally {
    is_waiting: bool,
    reservations: usize,
    has_place: bool,
    /// Its leader, that one's leader and so on come to an end.
    has_chief: bool,
}

fn tally(crowd: &Simulation) -> Vec<Tally> {
    let (store, dispatch) = (&crowd.roster.store, &crowd.roster.dispatch);
    let mut tallies = vec![Tally::default(); store.bodies.len()];
    dispatch.planner.waiting().for_each(|index| tallies[index].is_waiting = true);
    dispatch.reservations.iter().for_each(|reservation| tallies[reservation.mover].reservations += 1);
    // Each chief's squad is gone through, then those of its followers, and so on.
    let mut led: Vec<_> = store.indices().filter(|&index| leader_of(store, index).is_none()).collect();
    while let Some(leader) = led.pop() {
        tallies[leader].has_chief = true;
        let places = store.agents[leader].squad.iter().flat_map(|squad| &squad.places);
        for follower in places.filter_map(|&(follower, _)| store.find(follower)) {
            if leader_of(store, follower) == Some(leader) && !std::mem::replace(&mut tallies[follower].has_place, true)
            {
                led.push(follower);
            }
        }
    }
    tallies
}

fn leader_of(store: &Store, index: usize) -> Option<usize> {
    store.find(store.agents[index].leader?)
}

fn rules_of_mover(crowd: &Simulation, map: &MapState, index: usize, tally: Tally) -> [Rule; 23] {
    let store = &crowd.roster.store;
    let (body, agent) = (&store.bodies[index], &store.agents[index]);
    let (is_at_link, has_course) = (agent.activity == Activity::AtLink, !agent.course.is_empty());
    let quarry = agent.errand.quarry().map_or(u32::MAX, |quarry| quarry.index);
    let ids = [agent.leader, agent.errand.quarry(), agent.activity.aside().map(|aside| aside.to)];
    let slots =
        [agent.progress.waits_for, Some(agent.last_shove.by), agent.footing.as_ref().and_then(|own| own.follows)];
    let mut others = ids.map(|id| id.map(|id| id.index())).into_iter().chain(slots).flatten();
    let is_dwelling = matches!(agent.activity.rest(), Some(Rest::Dwelling { .. }));
    [
        (body.position.is_finite() && agent.goal.is_finite(), "its position and its goal are finite"),
        (body.velocity.length() < FASTEST && body.wanted.length() < FASTEST, "its velocities are finite"),
        ((body.facing.length_squared() - 1.0).abs() < UNIT_ERROR, "its facing has the length 1"),
        (
            body.heading.length_squared() < 1.0 + UNIT_ERROR && body.spin.is_finite(),
            "its heading and its spin are in range",
        ),
        (agent.pace >= 0.0, "its pace is a speed"),
        (body.ground_speed > 0.0 && body.ground_speed.is_finite(), "its ground has a speed"),
        (body.clearance > 0.0 && body.clearance <= MAX_RADIUS, "it keeps a radius from walls"),
        (store.positions[index] == map.coordinates().position_out(body.position), "the game sees where it is"),
        (body.mode == agent.activity.mode(), "its body's mode follows from its activity"),
        (
            body.is_immovable
                == (agent.settings.immovable() || agent.settings.rooted() || body.is_tile_locked || is_at_link),
            "only settings and links make it immovable",
        ),
        (!is_at_link || agent.course.link().is_some(), "it waits at a link that is on its course"),
        (!has_course || body.is_walking() || is_at_link, "a mover that stands has no course"),
        (has_course || !body.is_walking() || agent.plan.is_queued, "a walker has a course or has asked for one"),
        (!agent.plan.is_queued || tally.is_waiting, "a mover that has asked for a route is in line"),
        (
            agent.errand.waypoint < agent.errand.order.stops.len().max(usize::from(!is_dwelling)),
            "its waypoint is one of its order's",
        ),
        (agent.activity.aside().is_none_or(|aside| aside.to != store.id(index)), "it makes room only for others"),
        (
            agent
                .footing
                .as_ref()
                .is_none_or(|own| body.is_tile_locked && (0.0..1.0).contains(&own.done) && own.stride > 0.0),
            "only a tile-locked mover has a tile, and is less than a step from it",
        ),
        (body.index as usize == index, "its body knows its slot"),
        (others.all(|other| other < store.bodies.len()), "the movers that it knows of have slots"),
        ((0..=crowd.roster.dispatch.tickets + 1).contains(&agent.rank.ticket), "its ticket has been given out"),
        (agent.leader.is_some() || body.spares == quarry, "it spares its quarry, or else only its leader"),
        (
            tally.reservations == usize::from(is_at_link || crowd.roster.dispatch.is_crossing(index)),
            "it has ground reserved exactly while it is at a link or crosses a ledge",
        ),
        (tally.has_chief, "a follower has a place in its leader's squad, and nobody follows in a circle"),
    ]
}
