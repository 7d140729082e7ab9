//! Loading and saving a map, its switches and rules, and its debug geometry.

use crate::{
    error::{WaybakeResult, call, invalid, item},
    handles::{Handle, WaybakeMap},
    pointers::{Room, give, slice},
    shapes::{WaybakeLine, WaybakePoint, WaybakeTriangle},
    things::{door, floor, link, profile},
};
use waybake::{DebugTriangle, ExtraCost, NavMap, names::DEBUG_LAYERS};
use waybake_baker::Edits;

/// An area that costs extra: a polygon, or a disc if it has one point.
#[repr(C)]
pub struct WaybakeExtraCost {
    /// How many of the points that are given beside the areas are its own.
    pub point_count: usize,
    /// That of a disc.
    pub radius: f32,
    /// It is added to the cost of the ground.
    pub cost: f32,
}

/// Loads a blob, which `waybake bake` has made. The bytes are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_load(bytes: *const u8, length: usize, map: *mut WaybakeMap) -> WaybakeResult {
    call(|| give(map, || Ok(WaybakeMap::new(NavMap::from_bytes(slice(bytes, length, "blob")?)?))))
}

/// A cheap copy that changes on its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_clone(map: WaybakeMap, clone: *mut WaybakeMap) -> WaybakeResult {
    call(|| give(clone, || Ok(WaybakeMap::new(map.now()?))))
}

/// Its crowds and goal fields can then only be freed.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_map_free(map: WaybakeMap) -> WaybakeResult {
    call(|| map.free())
}

/// The least and the greatest corner of a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_bounds(map: WaybakeMap, floor: u32, corners: *mut WaybakeLine) -> WaybakeResult {
    call(|| give(corners, || Ok(map.on(floor)?.bounds().into())))
}

/// Opens or closes a door. Movers notice at their next step.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_map_set_door_open(map: WaybakeMap, index: u32, is_open: bool) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.set_door_open(door(map, index)?, is_open)?)))
}

/// Switches a link on or off.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_map_set_link_open(map: WaybakeMap, index: u32, is_open: bool) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.set_link_open(link(map, index)?, is_open)?)))
}

/// Lets only those use a door that have one of these keys, with a bit for each. With 0, anyone may.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_map_lock_door(map: WaybakeMap, index: u32, keys: u32) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.lock_door(door(map, index)?, keys)?)))
}

/// The same for a link.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_map_lock_link(map: WaybakeMap, index: u32, keys: u32) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.lock_link(link(map, index)?, keys)?)))
}

/// Lets those that open doors plan through this one while it is closed, for a cost. With `INFINITY`, nobody can.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_map_set_opening_cost(map: WaybakeMap, index: u32, cost: f32) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.set_opening_cost(door(map, index)?, (cost != f32::INFINITY).then_some(cost))?)))
}

/// Replaces the areas in one of 32 layers of extra costs. Each takes its points from the list in turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_set_extra_costs(
    map: WaybakeMap,
    floor_index: u32,
    layer: u8,
    areas: *const WaybakeExtraCost,
    area_count: usize,
    points: *const WaybakePoint,
    point_count: usize,
) -> WaybakeResult {
    call(|| {
        let mut points = slice(points, point_count, "points")?;
        let area = |area: &WaybakeExtraCost| match points.split_off(..area.point_count) {
            Some(&[centre]) => Ok(ExtraCost::disc(centre, area.radius, area.cost)),
            Some(corners) => Ok(ExtraCost::polygon(corners.iter().copied(), area.cost)),
            None => Err(invalid("points", "as many as the areas have")),
        };
        let areas = slice(areas, area_count, "areas")?.iter().map(area).collect::<Result<Vec<_>, _>>()?;
        map.with(|map| Ok(map.on_floor_mut(floor(map, floor_index)?)?.set_extra_costs(layer, areas)?))
    })
}

/// All that has changed since the map was loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_save(
    map: WaybakeMap,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| Room::new(bytes, capacity, count)?.fill(map.now()?.save()))
}

/// Makes the map what one with the same blob was when it was saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_restore(map: WaybakeMap, bytes: *const u8, length: usize) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.restore(slice(bytes, length, "save")?)?)))
}

/// The same, but it also takes a save that was made before a later release baked the same level anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_restore_anew(map: WaybakeMap, bytes: *const u8, length: usize) -> WaybakeResult {
    call(|| map.with(|map| Ok(map.restore_anew(slice(bytes, length, "save")?)?)))
}

/// A number that differs after each edit, and between different maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_revision(map: WaybakeMap, revision: *mut u64) -> WaybakeResult {
    call(|| give(revision, || Ok(map.now()?.revision())))
}

/// The same for maps that have had the same edits in the same order. Compare it between players to find a desync.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_checksum(map: WaybakeMap, checksum: *mut u64) -> WaybakeResult {
    call(|| give(checksum, || Ok(map.now()?.checksum())))
}

/// The lines of a `WaybakeDebugLayer`. It takes time in proportion to the map, so keep them until the revision changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_debug_lines(
    map: WaybakeMap,
    floor: u32,
    profile_index: u32,
    layer: u32,
    lines: *mut WaybakeLine,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let (map, layer) = (map.on(floor)?, item(DEBUG_LAYERS.values(), layer, "debug layer")?);
        Room::new(lines, capacity, count)?.fill(map.debug_lines(profile(&map, profile_index)?, layer)?)
    })
}

/// The same for the mesh, which covers where a mover's centre can be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_debug_triangles(
    map: WaybakeMap,
    floor: u32,
    profile_index: u32,
    triangles: *mut WaybakeTriangle,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let map = map.on(floor)?;
        let mesh = map.debug_triangles(profile(&map, profile_index)?)?;
        Room::new(triangles, capacity, count)?.fill(mesh.iter().map(DebugTriangle::corners))
    })
}
