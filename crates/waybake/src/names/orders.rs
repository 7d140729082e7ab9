//! An order taken apart, for a binding that shows it as plain data.

use crate::crowd::agent::{order::Order, state::MoverId};
use crate::{base::FloorId, routing::Route};

/// The constructor that makes an order, with its argument.
#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    /// [`Order::go_to`].
    Point([f32; 2]),
    /// [`Order::through`].
    Waypoints(&'a [[f32; 2]]),
    /// [`Order::patrol`].
    Patrol(&'a [[f32; 2]]),
    /// [`Order::chase`].
    Quarry(MoverId),
    /// [`Order::follow`].
    Route(&'a Route),
}

/// All that it takes to make an order again. Each field but the target has the name of its setter in [`Order`].
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct OrderParts<'a> {
    pub target: Target<'a>,
    pub or_else: &'a [[f32; 2]],
    pub on_floors: &'a [FloorId],
    pub dwell: f32,
    pub range: f32,
    pub partial: bool,
    pub speed: Option<f32>,
    pub patience: f32,
}

/// Takes an order apart. A field that is left out here does not compile.
pub fn order_parts(order: &Order) -> OrderParts<'_> {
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
    let target = match (quarry, route, &stops[..]) {
        (Some(quarry), ..) => Target::Quarry(quarry),
        // Once its goal has been moved, the route no longer leads there.
        (_, Some(route), _) if route.points().last() == stops.last() => Target::Route(route),
        _ if repeats => Target::Patrol(stops),
        (_, _, &[goal]) => Target::Point(goal),
        _ => Target::Waypoints(stops),
    };
    OrderParts { target, or_else: fallbacks, on_floors: floors, dwell, range, partial, speed, patience }
}
