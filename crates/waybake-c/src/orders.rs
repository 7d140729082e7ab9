//! Orders and formations as plain structs.

use crate::{
    error::{Result, invalid, item},
    handles::{Handle, WaybakeCrowd, WaybakeRoute},
    pointers::{required, slice},
    route::found,
    shapes::{WaybakeMover, WaybakePoint},
    things::floor,
};
use waybake::{Formation, Order, names::FORMATIONS};

/// It has exactly one of `points`, `quarry` and `route`. Zero in any other field means its default.
#[repr(C)]
pub struct WaybakeOrder {
    /// The goal, or waypoints that end with it.
    pub points: *const WaybakePoint,
    pub point_count: usize,
    /// A mover to catch up with, and again whenever it moves away.
    pub quarry: WaybakeMover,
    /// A route to follow. It is copied.
    pub route: WaybakeRoute,
    /// Goals to go to instead, in order, if those before them are unreachable or the way stays blocked.
    pub or_else: *const WaybakePoint,
    pub or_else_count: usize,
    /// The floor of each point, and then of each goal in `or_else`.
    pub floors: *const u32,
    pub floor_count: usize,
    /// The floor of those that `floors` does not reach.
    pub floor: u32,
    /// The seconds to wait at each waypoint.
    pub dwell: f32,
    /// Stops once the goal is this near and in sight.
    pub range: f32,
    /// Its top speed for as long as the order lasts.
    pub speed: f32,
    /// The seconds for which the way has to stay blocked for `or_else` to apply.
    pub patience: f32,
    /// Goes round the points for ever.
    pub is_patrol: bool,
    /// Gets as near as it can to a goal that is in a wall or out of reach.
    pub partial: bool,
}

#[repr(C)]
pub struct WaybakeFormation {
    /// A `WaybakeFormationShape`.
    pub shape: u32,
    /// From centre to centre.
    pub spacing: f32,
    /// If there are any, they replace the shape: each mover's place beside a leader that faces along the x axis.
    pub offsets: *const WaybakePoint,
    pub offset_count: usize,
}

pub unsafe fn read_order(crowd: WaybakeCrowd, given: *const WaybakeOrder) -> Result<Order> {
    let (given, map) = (required(given, "order")?, crowd.with(|(_, map)| map.now())?);
    let points = slice(given.points, given.point_count, "order's points")?.iter().copied();
    let mut order = match (given.point_count > 0, given.quarry.generation > 0, given.route.id > 0) {
        (true, false, false) if given.is_patrol => Order::patrol(points),
        (true, false, false) => Order::through(points),
        (false, true, false) => Order::chase(given.quarry.into()),
        (false, false, true) => given.route.with(|route| Ok(Order::follow(found(route)?)))?,
        _ => return Err(invalid("order", "one with either points, a quarry or a route")),
    };
    order =
        slice(given.or_else, given.or_else_count, "order's other goals")?.iter().copied().fold(order, Order::or_else);
    for &index in slice(given.floors, given.floor_count, "order's floors")? {
        order = order.on_floors([floor(&map, index)?]);
    }
    for (amount, setter) in [(given.speed, Order::speed as fn(Order, f32) -> Order), (given.patience, Order::patience)]
    {
        order = if amount == 0.0 { order } else { setter(order, amount) };
    }
    Ok(order.on_floor(floor(&map, given.floor)?).dwell(given.dwell).range(given.range).partial(given.partial))
}

pub unsafe fn read_formation(given: &WaybakeFormation) -> Result<Formation> {
    Ok(match slice(given.offsets, given.offset_count, "formation's offsets")? {
        [] => item(FORMATIONS.values(), given.shape, "formation")?(given.spacing),
        offsets => Formation::offsets(offsets.iter().copied()),
    })
}
