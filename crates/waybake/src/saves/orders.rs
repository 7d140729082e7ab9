//! An order in a save, with how far the mover has got with it.

use super::Fault;
use crate::base::{DoorId, FloorId, LinkId, ProfileId, require};
use crate::crowd::agent::errand::{Errand, OwnSpot};
use crate::crowd::agent::{order::Order, state::MoverId};
use crate::format::save::crowd::{IdData, OrderData, RouteData};
use crate::format::save::pack::FARTHEST_POINT;
use crate::geometry::{Coordinates, Vec2};
use crate::map::Access;
use crate::routing::{Route, RouteLink};

pub fn id_data(id: MoverId) -> IdData {
    [id.index, id.generation]
}

pub fn id([index, generation]: IdData) -> MoverId {
    MoverId { index, generation }
}

pub fn pair(vector: Vec2) -> [f64; 2] {
    [vector.x, vector.y]
}

pub fn point(pixel: [f64; 2]) -> Result<Vec2, Fault> {
    require(pixel.iter().all(|part| part.abs() < FARTHEST_POINT), "a point is out of range")?;
    Ok(pixel.into())
}

/// `None` if the mover has no order.
pub fn record(errand: &Errand) -> Option<OrderData> {
    let &Errand { ref order, waypoint, fallbacks_used, has_used_route, ref spots, group, keeps_spots } = errand;
    let &Order {
        ref stops,
        ref fallbacks,
        ref floors,
        repeats,
        quarry,
        ref route,
        dwell,
        range,
        partial,
        speed,
        patience,
    } = order;
    (!stops.is_empty() || quarry.is_some()).then(|| OrderData {
        stops: stops.clone().into(),
        fallbacks: fallbacks.clone().into(),
        floors: floors.iter().map(|floor| floor.0).collect(),
        repeats,
        quarry: quarry.map(id_data),
        route: route.as_deref().map(route_record).map(Box::new),
        dwell,
        range,
        partial,
        speed,
        patience,
        waypoint: waypoint as u32,
        fallbacks_used: fallbacks_used as u32,
        has_used_route,
        group,
        keeps_spots,
        spots: spots.iter().map(|spot| spot.map(|OwnSpot { at, rim }| (pair(at), rim))).collect(),
    })
}

pub fn read(record: OrderData, coordinates: Coordinates) -> Result<Errand, Fault> {
    let OrderData { repeats, dwell, range, partial, speed, patience, has_used_route, group, keeps_spots, .. } = record;
    let (stops, fallbacks) = (record.stops.into_vec(), record.fallbacks.into_vec());
    let (quarry, floors) = (record.quarry.map(id), read_floors(&record.floors, coordinates)?);
    require(floors.len() <= stops.len() + fallbacks.len(), "an order has more floors than points")?;
    let route = record.route.map(|route| read_route(*route, coordinates)).transpose()?;
    let order = Order { stops, fallbacks, floors, repeats, quarry, route, dwell, range, partial, speed, patience };
    order.check().or(Err("an order makes no sense"))?;
    let on_route = order.route.iter().flat_map(|route| &route.points);
    for &stop in order.stops.iter().chain(&order.fallbacks).chain(on_route) {
        point(coordinates.to_plane(stop).into())?;
    }

    let (waypoint, fallbacks_used) = (record.waypoint as usize, record.fallbacks_used as usize);
    let is_at_a_stop = waypoint < order.stops.len().max(1) && fallbacks_used <= order.fallbacks.len();
    require(is_at_a_stop, "a mover makes for a stop that its order lacks")?;
    require(order.quarry.is_none() || order.stops.is_empty(), "a chase has waypoints")?;
    let mut spots = Vec::new();
    for spot in record.spots.iter() {
        require(spot.is_none_or(|(_, rim)| (0.0..FARTHEST_POINT).contains(&rim)), "a pack's radius is out of range")?;
        spots.push(spot.map(|(at, rim)| point(at).map(|at| OwnSpot { at, rim })).transpose()?);
    }
    Ok(Errand { order, waypoint, fallbacks_used, has_used_route, spots, group, keeps_spots })
}

fn route_record(route: &Route) -> RouteData {
    let Route { points, paid, doors, links, ramps, floors, waypoints, .. } = route;
    let taken = |links: &[RouteLink]| links.iter().map(|taken| [taken.link.0, taken.point as u32]).collect();
    RouteData {
        points: points.clone().into(),
        length: route.length,
        cost: route.cost,
        is_partial: route.is_partial,
        paid: paid.clone().into(),
        is_by_tile: route.is_by_tile,
        doors: doors.iter().map(|door| door.0).collect(),
        links: taken(links),
        ramps: taken(ramps),
        floors: floors.iter().map(|floor| floor.0).collect(),
        waypoints: waypoints.iter().map(|&index| index as u32).collect(),
        profile: route.profile.0,
        keys: route.access.keys,
        opens_doors: route.access.opens_doors,
        extra_costs: route.access.extra_costs,
        revision: route.revision,
    }
}

fn read_route(record: RouteData, coordinates: Coordinates) -> Result<Box<Route>, Fault> {
    let RouteData { points, paid, doors, links, ramps, floors, waypoints, .. } = record;
    let last = points.len().checked_sub(1).ok_or("a route has no points")?;
    let are_on_route = |links: &[[u32; 2]]| {
        links.iter().all(|&[_, point]| (point as usize) < last) && links.is_sorted_by(|a, b| a[1] < b[1])
    };
    let has_points_for_all = are_on_route(&links)
        && are_on_route(&ramps)
        && ramps.iter().all(|ramp| links.binary_search_by_key(&ramp[1], |link| link[1]).is_err())
        && waypoints.iter().all(|&index| index as usize <= last)
        && [paid.len(), floors.len()].iter().all(|&count| count == 0 || count == points.len());
    require(has_points_for_all, "a route names points that it lacks")?;
    let taken = |&[link, point]: &[u32; 2]| RouteLink { link: LinkId(link), point: point as usize };
    Ok(Box::new(Route {
        points: points.into_vec(),
        length: record.length,
        cost: record.cost,
        is_partial: record.is_partial,
        paid: paid.into_vec(),
        is_by_tile: record.is_by_tile,
        doors: doors.iter().copied().map(DoorId).collect(),
        links: links.iter().map(taken).collect(),
        ramps: ramps.iter().map(taken).collect(),
        floors: read_floors(&floors, coordinates)?,
        waypoints: waypoints.iter().map(|&index| index as usize).collect(),
        profile: ProfileId(record.profile),
        access: Access { keys: record.keys, opens_doors: record.opens_doors, extra_costs: record.extra_costs },
        revision: record.revision,
        stretch: coordinates.stretch(),
    }))
}

fn read_floors(floors: &[u32], coordinates: Coordinates) -> Result<Vec<FloorId>, Fault> {
    require(floors.iter().all(|&floor| floor < coordinates.floors().count), "it names a floor that the map lacks")?;
    Ok(floors.iter().copied().map(FloorId).collect())
}
