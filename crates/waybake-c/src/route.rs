//! Reading and shaping a route.

use crate::{
    error::{Result, WaybakeResult, call, invalid},
    handles::{Handle, WaybakeMap, WaybakeRoute},
    pointers::{Room, give},
    shapes::WaybakePoint,
};
use waybake::{Route, RouteLink};

/// Keeps the route `amount` from walls, where there is room.
pub const WAYBAKE_SHAPE_MARGIN: u32 = 0;
/// Rounds its corners to arcs with a radius of `amount`.
pub const WAYBAKE_SHAPE_ROUND: u32 = 1;
/// Makes it a smooth curve, with points about `amount` apart.
pub const WAYBAKE_SHAPE_SPLINE: u32 = 2;
/// Drops the points that can be passed by in a straight line.
pub const WAYBAKE_SHAPE_THIN: u32 = 3;

#[repr(C)]
pub struct WaybakeRouteInfo {
    /// 0 until a query has filled the route, and then at least 2.
    pub point_count: usize,
    pub length: f32,
    pub cost: f32,
    /// Whether it stops short of the goal.
    pub is_partial: bool,
}

/// Where a route takes a link.
#[repr(C)]
pub struct WaybakeRouteLink {
    pub link: u32,
    /// The index of the point at which the link is entered. The next is where it is left.
    pub point: u32,
}

/// An empty route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_new(route: *mut WaybakeRoute) -> WaybakeResult {
    call(|| give(route, || Ok(WaybakeRoute::new(Route::default()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_route_free(route: WaybakeRoute) -> WaybakeResult {
    call(|| route.free())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_info(route: WaybakeRoute, info: *mut WaybakeRouteInfo) -> WaybakeResult {
    call(|| {
        give(info, || {
            route.with(|route| {
                let (length, cost, is_partial) = (route.length(), route.cost(), route.is_partial());
                Ok(WaybakeRouteInfo { point_count: route.points().len(), length, cost, is_partial })
            })
        })
    })
}

/// The start, each corner and the goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_points(
    route: WaybakeRoute,
    points: *mut WaybakePoint,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| route.with(|route| Room::new(points, capacity, count)?.fill(route.points().iter().copied())))
}

/// The floor of each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_floors(
    route: WaybakeRoute,
    floors: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        route.with(|route| Room::new(floors, capacity, count)?.fill(route.floors().map(|floor| floor.index() as u32)))
    })
}

/// The doors that it passes through, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_doors(
    route: WaybakeRoute,
    doors: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        route
            .with(|route| Room::new(doors, capacity, count)?.fill(route.doors().iter().map(|door| door.index() as u32)))
    })
}

/// The links that it takes, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_links(
    route: WaybakeRoute,
    links: *mut WaybakeRouteLink,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let link =
            |taken: &RouteLink| WaybakeRouteLink { link: taken.link().index() as u32, point: taken.point() as u32 };
        route.with(|route| Room::new(links, capacity, count)?.fill(route.links().iter().map(link)))
    })
}

/// The point at this distance along it. A distance beyond either end gives that end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_point_at(
    route: WaybakeRoute,
    distance: f32,
    point: *mut WaybakePoint,
) -> WaybakeResult {
    call(|| give(point, || route.with(|route| Ok(found(route)?.point_at(distance).into()))))
}

/// Whether a door, link or obstacle that has changed since it was found now blocks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_route_is_blocked(
    route: WaybakeRoute,
    map: WaybakeMap,
    answer: *mut bool,
) -> WaybakeResult {
    call(|| give(answer, || route.with(|route| Ok(map.now()?.blocks(found(route)?)))))
}

/// Changes it by one of the `WAYBAKE_SHAPE` constants. It stays on walkable ground.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_route_shape(route: WaybakeRoute, map: WaybakeMap, shape: u32, amount: f32) -> WaybakeResult {
    call(|| {
        let map = map.now()?;
        route.with(|route| {
            *route = match shape {
                WAYBAKE_SHAPE_MARGIN => found(route)?.with_margin(&map, amount)?,
                WAYBAKE_SHAPE_ROUND => found(route)?.rounded(&map, amount)?,
                WAYBAKE_SHAPE_SPLINE => found(route)?.splined(&map, amount)?,
                WAYBAKE_SHAPE_THIN => found(route)?.thinned(&map)?,
                _ => return Err(invalid("shape", "one of the WAYBAKE_SHAPE constants")),
            };
            Ok(())
        })
    })
}

pub fn found(route: &Route) -> Result<&Route> {
    if route.points().is_empty() { Err(invalid("route", "one that a query has filled")) } else { Ok(route) }
}
