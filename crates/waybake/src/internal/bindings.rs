//! Routes and ids as plain numbers, so that a scripting language can hold them and need not free them.

use crate::{
    api::{Crowd, Mover, NavMap},
    base::{DoorId, Error, FloorId, LinkId, ProfileId, ZoneId, sort::sort_by},
    crowd::agent::state::MoverId,
    format::save::Kind,
    map::Access,
    routing::{Route, RouteLink},
};

/// The place of a door in [`NavMap::doors`](crate::NavMap::doors).
pub fn door_index(door: DoorId) -> usize {
    door.0 as usize
}

/// The place of a link in [`NavMap::links`](crate::NavMap::links).
pub fn link_index(link: LinkId) -> usize {
    link.0 as usize
}

/// The place of a profile in [`NavMap::profiles`](crate::NavMap::profiles).
pub fn profile_index(profile: ProfileId) -> usize {
    profile.0 as usize
}

/// The place of a zone in [`NavMap::zones`](crate::NavMap::zones).
pub fn zone_index(zone: ZoneId) -> usize {
    zone.0 as usize
}

/// Writes a route as its length, cost, whether it is partial, its profile, whether it goes by tile, the two halves
/// of its revision and its stretch. Seven lists follow, each after its count of numbers: points, doors, links with their points,
/// waypoints, on a grid the cost of the way to each point, the floor of each, and the links on ramps with their points.
/// Last come its keys, whether it opens doors, and its layers of extra costs.
pub fn pack_route(route: &Route) -> Vec<f64> {
    let Route {
        points,
        length,
        cost,
        is_partial,
        paid,
        is_by_tile,
        doors,
        links,
        ramps,
        floors,
        waypoints,
        profile,
        access,
        revision,
        stretch,
    } = route;
    let listed = doors.len() + 2 * links.len() + waypoints.len() + paid.len() + floors.len() + 2 * ramps.len();
    let mut numbers = Vec::with_capacity(18 + 2 * points.len() + listed);
    numbers.extend([length, cost].map(|&value| f64::from(value)));
    numbers.extend(
        [(*is_partial).into(), profile.0, (*is_by_tile).into(), (revision >> 32) as u32, *revision as u32]
            .map(f64::from),
    );
    numbers.push(*stretch);
    numbers.push(2.0 * points.len() as f64);
    numbers.extend(points.as_flattened().iter().map(|&value| f64::from(value)));
    numbers.push(doors.len() as f64);
    numbers.extend(doors.iter().map(|door| f64::from(door.0)));
    numbers.push(2.0 * links.len() as f64);
    numbers.extend(links.iter().flat_map(|taken| [taken.link.0.into(), taken.point as f64]));
    numbers.push(waypoints.len() as f64);
    numbers.extend(waypoints.iter().map(|&point| point as f64));
    numbers.push(paid.len() as f64);
    numbers.extend(paid.iter().map(|&paid| f64::from(paid)));
    numbers.push(floors.len() as f64);
    numbers.extend(floors.iter().map(|floor| f64::from(floor.0)));
    numbers.push(2.0 * ramps.len() as f64);
    numbers.extend(ramps.iter().flat_map(|taken| [taken.link.0.into(), taken.point as f64]));
    numbers.extend([access.keys, access.opens_doors.into(), access.extra_costs].map(f64::from));
    numbers
}

/// The route that [`pack_route`] wrote.
pub fn unpack_route(numbers: &[f64]) -> Option<Route> {
    let (&[length, cost, is_partial, profile, is_by_tile, high, low, stretch], mut rest) =
        numbers.split_first_chunk()?;
    let mut list = || {
        let count = *rest.split_off_first()?;
        rest.split_off(..count as usize)
    };
    let taken = |&[link, point]: &[f64; 2]| RouteLink { link: LinkId(link as u32), point: point as usize };
    Some(Route {
        points: list()?.as_chunks().0.iter().map(|&[x, y]| [x as f32, y as f32]).collect(),
        doors: list()?.iter().map(|&door| DoorId(door as u32)).collect(),
        links: list()?.as_chunks().0.iter().map(taken).collect(),
        waypoints: list()?.iter().map(|&point| point as usize).collect(),
        paid: list()?.iter().map(|&paid| paid as f32).collect(),
        floors: list()?.iter().map(|&floor| FloorId(floor as u32)).collect(),
        ramps: list()?.as_chunks().0.iter().map(taken).collect(),
        access: rest.first_chunk().map(|&[keys, opens, layers]| Access {
            keys: keys as u32,
            opens_doors: opens != 0.0,
            extra_costs: layers as u32,
        })?,
        length: length as f32,
        cost: cost as f32,
        is_partial: is_partial != 0.0,
        is_by_tile: is_by_tile != 0.0,
        profile: ProfileId(profile as u32),
        revision: (high as u64) << 32 | low as u64,
        stretch,
    })
}

/// Every mover, in the order in which they were added.
pub fn movers_by_age(crowd: &Crowd) -> Vec<MoverId> {
    let store = &crowd.simulation.roster.store;
    let mut slots: Vec<_> = store.indices().collect();
    sort_by(&mut slots, |&a, &b| (store.agents[a].birth, a).cmp(&(store.agents[b].birth, b)));
    slots.into_iter().map(|index| store.id(index)).collect()
}

/// What [`Mover::save`] gives, for a binding whose mover is a crowd of one.
pub fn save_as_mover(crowd: &Crowd, map: &NavMap) -> Result<Vec<u8>, Error> {
    crowd.save_as(map, Kind::Mover)
}

/// The crowd of one that a mover is.
pub fn crowd_of(mover: Mover) -> Crowd {
    mover.crowd
}
