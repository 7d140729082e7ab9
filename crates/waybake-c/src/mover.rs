//! Adding, reading and commanding one mover of a crowd.

use crate::{
    error::{WaybakeResult, call},
    handles::{Handle, WaybakeCrowd},
    orders::{WaybakeOrder, read_order},
    pointers::{Room, give},
    settings::{self, WaybakeSettings},
    shapes::{WaybakeMover, WaybakePoint},
    things::{WAYBAKE_NONE, floor},
};
use waybake::{Order, names::STATUSES};

#[repr(C)]
pub struct WaybakeMoverState {
    pub position: WaybakePoint,
    pub velocity: WaybakePoint,
    /// The way that it faces, with a length of 1.
    pub facing: WaybakePoint,
    /// What it is making for or has reached, unless `goal_floor` is `WAYBAKE_NONE`.
    pub goal: WaybakePoint,
    pub floor: u32,
    pub goal_floor: u32,
    /// A `WaybakeStatus`.
    pub status: u32,
    /// In radians a second, from the x axis towards the y axis.
    pub angular_velocity: f32,
    /// From 0 to 1. It grows while the mover gets nowhere.
    pub stress: f32,
}

/// Adds a mover, which stands until it is given an order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_mover_add(
    crowd: WaybakeCrowd,
    floor_index: u32,
    position: WaybakePoint,
    settings: *const WaybakeSettings,
    mover: *mut WaybakeMover,
) -> WaybakeResult {
    call(|| {
        give(mover, || {
            crowd.with(|(crowd, map)| {
                let map = map.on(floor_index)?;
                Ok(crowd.add(&map, position, settings::read(&map, settings)?)?.into())
            })
        })
    })
}

/// Those that chase or follow it stop.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_remove(crowd: WaybakeCrowd, mover: WaybakeMover) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.remove(mover.into())?)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_mover_state(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    state: *mut WaybakeMoverState,
) -> WaybakeResult {
    call(|| {
        let now = crowd.with(|(crowd, _)| Ok(crowd.state(mover.into())?))?;
        give(state, || {
            Ok(WaybakeMoverState {
                position: now.position().into(),
                velocity: now.velocity().into(),
                facing: now.facing().into(),
                goal: now.goal().unwrap_or_default().into(),
                floor: now.floor().index() as u32,
                goal_floor: now.goal_floor().map_or(WAYBAKE_NONE, |floor| floor.index() as u32),
                status: STATUSES.values().take_while(|&status| status != now.status()).count() as u32,
                angular_velocity: now.angular_velocity(),
                stress: now.stress(),
            })
        })
    })
}

/// The points that it has still to pass on its present route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_mover_points_ahead(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    points: *mut WaybakePoint,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Room::new(points, capacity, count)?.fill(crowd.points_ahead(mover.into())?)))
}

/// Replaces its order, unless it already has this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_mover_order(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    order: *const WaybakeOrder,
) -> WaybakeResult {
    call(|| {
        let order = read_order(crowd, order)?;
        crowd.with(|(crowd, _)| Ok(crowd.order(mover.into(), order)?))
    })
}

/// Short for an order with one point.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_go_to(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    floor_index: u32,
    goal: WaybakePoint,
) -> WaybakeResult {
    call(|| {
        crowd.with_map(|crowd, map| {
            Ok(crowd.order(mover.into(), Order::go_to(goal).on_floor(floor(map, floor_index)?))?)
        })
    })
}

/// Moves the goal of its order, to chase something that moves. It can be called in every frame.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_move_goal(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    floor_index: u32,
    goal: WaybakePoint,
) -> WaybakeResult {
    call(|| crowd.with_map(|crowd, map| Ok(crowd.move_goal_on(mover.into(), floor(map, floor_index)?, goal)?)))
}

/// Takes its order away. It brakes, and stays where it comes to rest.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_stop(crowd: WaybakeCrowd, mover: WaybakeMover) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.stop(mover.into())?)))
}

/// Steers it as a player does, until it is stopped or given an order.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_steer(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    velocity: WaybakePoint,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.steer(mover.into(), velocity)?)))
}

/// Feeds back its real position from a physics engine, or teleports it. One put in a wall is moved out.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_set_position(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    floor_index: u32,
    position: WaybakePoint,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, map)| Ok(crowd.set_position(&map.on(floor_index)?, mover.into(), position)?)))
}

/// Gives it a velocity at once, as a knock does.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_set_velocity(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    velocity: WaybakePoint,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.set_velocity(mover.into(), velocity)?)))
}

/// Turns it at once to face along a vector.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_set_facing(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    direction: WaybakePoint,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.set_facing(mover.into(), direction)?)))
}

/// Changes its top speed, with its handling following. At 0 it is rooted.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_set_speed(crowd: WaybakeCrowd, mover: WaybakeMover, speed: f32) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.set_speed(mover.into(), speed)?)))
}

/// Puts it at the far end of the link that it waits at, and lets it go on.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_finish_link(crowd: WaybakeCrowd, mover: WaybakeMover) -> WaybakeResult {
    call(|| crowd.with_map(|crowd, map| Ok(crowd.finish_link(map, mover.into())?)))
}

/// Replaces all its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_mover_set_settings(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    settings: *const WaybakeSettings,
) -> WaybakeResult {
    call(|| crowd.with_map(|crowd, map| Ok(crowd.set_settings(map, mover.into(), settings::read(map, settings)?)?)))
}

/// Changes one `WaybakeSetting`, and no other.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_mover_set_setting(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    setting: u32,
    value: f64,
) -> WaybakeResult {
    call(|| {
        crowd.with_map(|crowd, map| {
            let changed = settings::set(map, crowd.settings(mover.into())?, setting, value)?;
            Ok(crowd.set_settings(map, mover.into(), changed)?)
        })
    })
}

/// The value of one `WaybakeSetting`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_mover_setting(
    crowd: WaybakeCrowd,
    mover: WaybakeMover,
    setting: u32,
    value: *mut f64,
) -> WaybakeResult {
    call(|| give(value, || crowd.with(|(crowd, _)| settings::get(&crowd.settings(mover.into())?, setting))))
}
