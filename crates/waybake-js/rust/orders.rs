//! Orders to and from plain objects.

use crate::{
    error::{Result, invalid},
    input::{expect_keys, field, is_set, items, number, optional, point, points, single},
    map::{RawMap, unpack},
    mover_ids::{id, number_of},
    output::{ToJs, array, set},
};
use wasm_bindgen::prelude::*;
use waybake::{
    Order,
    internal::bindings::pack_route,
    names::{OrderParts, Target, order_parts},
};

const KEYS: &str = "goTo goThrough patrol chase follow dwell range orElse patience speed partial floor floors";

/// `kind` is the key of `Order` in TypeScript that holds the target. A quarry comes as its id, and a route packed.
pub fn read_order(map: &RawMap, kind: &str, target: &JsValue, options: &JsValue) -> Result<Order> {
    expect_keys(options, KEYS)?;
    let order = match kind {
        "goTo" => Order::go_to(point(target, "goal")?),
        "goThrough" => Order::through(points(target, "waypoints")?),
        "patrol" => Order::patrol(points(target, "waypoints")?),
        "chase" => Order::chase(id(number(target, "quarry")?)),
        "follow" => {
            let packed = items(target, "route")?.map(|item| number(&item?, "route"));
            Order::follow(&unpack(&packed.collect::<Result<Vec<_>>>()?)?)
        }
        _ => return Err(invalid("order", "of a known kind")),
    };
    let mut order = optional(options, "orElse", points)?.into_iter().flatten().fold(order, Order::or_else);
    let setters = [
        ("dwell", Order::dwell as fn(Order, f32) -> Order),
        ("range", Order::range),
        ("speed", Order::speed),
        ("patience", Order::patience),
    ];
    for (name, setter) in setters {
        order = optional(options, name, single)?.into_iter().fold(order, setter);
    }
    let floors = |list: &JsValue, what| -> Result<Vec<_>> {
        items(list, what)?.map(|floor| Ok(map.floor_id(&floor?)?.unwrap_or_default())).collect()
    };
    order = order.on_floors(optional(options, "floors", floors)?.unwrap_or_default());
    order = map.floor_id(&field(options, "floor")?)?.into_iter().fold(order, Order::on_floor);
    Ok(order.partial(is_set(options, "partial")?))
}

/// The target is in the form that [`read_order`] takes.
pub fn write_order(map: &RawMap, order: &Order) -> JsValue {
    let OrderParts { target, or_else, on_floors, dwell, range, partial, speed, patience } = order_parts(order);
    let written = object! {
        dwell: dwell, range: range, orElse: or_else, partial: partial, speed: speed, patience: patience,
    };
    let (kind, target) = match target {
        Target::Point(goal) => ("goTo", goal.to_js()),
        Target::Waypoints(waypoints) => ("goThrough", waypoints.to_js()),
        Target::Patrol(waypoints) => ("patrol", waypoints.to_js()),
        Target::Quarry(quarry) => ("chase", number_of(quarry).to_js()),
        Target::Route(route) => ("follow", array(pack_route(route))),
    };
    if !on_floors.is_empty() {
        set(&written, "floors", map.things.floors_of(on_floors));
    }
    set(&written, kind, target);
    written
}
