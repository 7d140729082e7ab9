//! An order in a save, with how far the mover has got with it.

use super::Fault;
use crate::base::{DoorId, LinkId, ProfileId, require};
use crate::crowd::agent::errand::{Errand, OwnSpot};
use crate::crowd::agent::{order::Order, state::MoverId};
use crate::format::save::crowd::{IdData, OrderData, RouteData};
use crate::format::save::pack::FARTHEST_POINT;
use crate::geometry::{Coordinates, Vec2};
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
    let &Order { ref stops, ref fallbacks, repeats, quarry, ref route, dwell, range, partial, speed, patience } = order;
    (!stops.is_empty() || quarry.is_some()).then(|| OrderData {
        stops: stops.clone().into(),
        fallbacks: fallbacks.clone().into(),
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
    let (quarry, route) = (record.quarry.map(id), record.route.map(|route| read_route(*route)).transpose()?);
    let order = Order { stops, fallbacks, repeats, quarry, route, dwell, range, partial, speed, patience };
    order.check().or(Err("an order makes no sense"))?;
    let on_route = order.route.iter().flat_map(|route| &route.points);
    for &stop in order.stops.iter().chain(&order.fallbacks).chain(on_route) {
        point(coordinates.to_pixels(stop))?;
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
    let &Route {
        ref points,
        length,
        cost,
        is_partial,
        is_on_grid,
        ref doors,
        ref links,
        ref waypoints,
        profile,
        revision,
    } = route;
    RouteData {
        points: points.clone().into(),
        length,
        cost,
        is_partial,
        is_on_grid,
        doors: doors.iter().map(|door| door.0).collect(),
        links: links.iter().map(|taken| [taken.link.0, taken.point as u32]).collect(),
        waypoints: waypoints.iter().map(|&index| index as u32).collect(),
        profile: profile.0,
        revision,
    }
}

fn read_route(record: RouteData) -> Result<Box<Route>, Fault> {
    let RouteData { points, length, cost, is_partial, is_on_grid, doors, links, waypoints, profile, revision } = record;
    let last = points.len().checked_sub(1).ok_or("a route has no points")?;
    let has_points_for_all = links.iter().all(|&[_, point]| (point as usize) < last)
        && links.is_sorted_by(|a, b| a[1] < b[1])
        && waypoints.iter().all(|&index| index as usize <= last);
    require(has_points_for_all, "a route names points that it lacks")?;
    Ok(Box::new(Route {
        points: points.into_vec(),
        length,
        cost,
        is_partial,
        is_on_grid,
        doors: doors.iter().copied().map(DoorId).collect(),
        links: links.iter().map(|&[link, point]| RouteLink { link: LinkId(link), point: point as usize }).collect(),
        waypoints: waypoints.iter().map(|&index| index as usize).collect(),
        profile: ProfileId(profile),
        revision,
    }))
}
