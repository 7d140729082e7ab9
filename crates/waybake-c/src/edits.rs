//! Digging, painting and building on a map. A polygon has either winding, and fills even-odd.

use crate::{
    error::{Result, WaybakeResult, call},
    handles::{Handle, WaybakeEdit, WaybakeMap},
    pointers::{Room, give, optional_text, required, slice, text},
    queries::{Query, WaybakeOptions},
    shapes::{WaybakeLine, WaybakePoint},
    things::{door, floor, link, obstacle, obstacle_number},
};
use std::ffi::c_char;
use waybake_baker::{Edits, MapEdit, NewLink, Obstacles, Paint};

/// A terrain to paint. All zeros is plain ground.
#[repr(C)]
pub struct WaybakePaint {
    /// A terrain that the map was baked with, at what it costs each profile. If it is null, `cost` counts.
    pub terrain: *const c_char,
    /// What a unit of length costs. 0 means 1, and `INFINITY` blocks it.
    pub cost: f32,
    /// The factor on the speed of movers. 0 means 1.
    pub speed: f32,
}

#[repr(C)]
pub struct WaybakeNewLink {
    pub name: *const c_char,
    pub ends: WaybakeLine,
    /// With `has_end_floor`. Otherwise it ends on the floor of the edit.
    pub end_floor: u32,
    /// With `has_cost`. Otherwise it costs its own length.
    pub cost: f32,
    pub has_end_floor: bool,
    pub has_cost: bool,
    pub is_one_way: bool,
}

/// An edit with no changes. They are checked when it is made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_new(edit: *mut WaybakeEdit) -> WaybakeResult {
    call(|| give(edit, || Ok(WaybakeEdit::new(MapEdit::new()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_edit_free(edit: WaybakeEdit) -> WaybakeResult {
    call(|| edit.free())
}

/// Takes away the baked walls in a polygon. Terrain, doors and obstacles stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_dig(
    edit: WaybakeEdit,
    polygon: *const WaybakePoint,
    corner_count: usize,
) -> WaybakeResult {
    call(|| {
        let polygon = corners(polygon, corner_count)?;
        list(edit, |edit| edit.dig(polygon))
    })
}

/// Paints over the terrain and the slow ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_paint(
    edit: WaybakeEdit,
    polygon: *const WaybakePoint,
    corner_count: usize,
    paint: *const WaybakePaint,
) -> WaybakeResult {
    call(|| {
        let (polygon, given) = (corners(polygon, corner_count)?, required(paint, "paint")?);
        let paint = match optional_text(given.terrain, "terrain")? {
            Some(terrain) => Paint::terrain(terrain),
            None => Paint::costing(if given.cost == 0.0 { 1.0 } else { given.cost }),
        };
        let paint = if given.speed == 0.0 { paint } else { paint.speed(given.speed) };
        list(edit, |edit| edit.paint(polygon, &paint))
    })
}

/// Takes all paint off, which shows what was baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_clear_paint(
    edit: WaybakeEdit,
    polygon: *const WaybakePoint,
    corner_count: usize,
) -> WaybakeResult {
    call(|| {
        let polygon = corners(polygon, corner_count)?;
        list(edit, |edit| edit.clear_paint(polygon))
    })
}

/// Adds to the zone of a name, which is made if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_paint_zone(
    edit: WaybakeEdit,
    name: *const c_char,
    polygon: *const WaybakePoint,
    corner_count: usize,
) -> WaybakeResult {
    call(|| {
        let (name, polygon) = (text(name, "name")?, corners(polygon, corner_count)?);
        list(edit, |edit| edit.paint_zone(name, polygon))
    })
}

/// Takes out of the zone of a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_clear_zone(
    edit: WaybakeEdit,
    name: *const c_char,
    polygon: *const WaybakePoint,
    corner_count: usize,
) -> WaybakeResult {
    call(|| {
        let (name, polygon) = (text(name, "name")?, corners(polygon, corner_count)?);
        list(edit, |edit| edit.clear_zone(name, polygon))
    })
}

/// Makes a polygon a wall that can be taken away again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_place_obstacle(
    edit: WaybakeEdit,
    polygon: *const WaybakePoint,
    corner_count: usize,
) -> WaybakeResult {
    call(|| {
        let polygon = corners(polygon, corner_count)?;
        list(edit, |edit| edit.place_obstacle(polygon))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_edit_remove_obstacle(edit: WaybakeEdit, id: u64) -> WaybakeResult {
    call(|| list(edit, |edit| edit.remove_obstacle(obstacle(id))))
}

/// It takes away no wall: dig its doorway too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_add_door(
    edit: WaybakeEdit,
    name: *const c_char,
    polygon: *const WaybakePoint,
    corner_count: usize,
    is_open: bool,
) -> WaybakeResult {
    call(|| {
        let (name, polygon) = (text(name, "name")?, corners(polygon, corner_count)?);
        list(edit, |edit| edit.add_door(name, polygon, is_open))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_edit_remove_door(edit: WaybakeEdit, map: WaybakeMap, index: u32) -> WaybakeResult {
    call(|| {
        let door = door(&map.now()?, index)?;
        list(edit, |edit| edit.remove_door(door))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_edit_add_link(
    edit: WaybakeEdit,
    map: WaybakeMap,
    link: *const WaybakeNewLink,
) -> WaybakeResult {
    call(|| {
        let given = required(link, "link")?;
        let mut link =
            NewLink::new(text(given.name, "name")?, given.ends.from, given.ends.to).one_way(given.is_one_way);
        if given.has_cost {
            link = link.cost(given.cost);
        }
        if given.has_end_floor {
            link = link.to_floor(floor(&map.now()?, given.end_floor)?);
        }
        list(edit, |edit| edit.add_link(link))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_edit_remove_link(edit: WaybakeEdit, map: WaybakeMap, index: u32) -> WaybakeResult {
    call(|| {
        let link = link(&map.now()?, index)?;
        list(edit, |edit| edit.remove_link(link))
    })
}

/// Makes all of an edit's changes on a floor, or none. It gives the ids of the new obstacles, which are never 0. New
/// doors, links and zones come at the ends of their lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_edit(
    map: WaybakeMap,
    floor_index: u32,
    edit: WaybakeEdit,
    obstacles: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let room = Room::new(obstacles, capacity, count)?;
        let added = edit.with(|edit| map.with(|map| Ok(map.on_floor_mut(floor(map, floor_index)?)?.edit(edit)?)))?;
        room.fill(added.obstacles().iter().copied().map(obstacle_number))
    })
}

/// Whether an obstacle would take away the last route from `start` to `goal`, or cover one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_would_separate(
    map: WaybakeMap,
    polygon: *const WaybakePoint,
    corner_count: usize,
    start: WaybakePoint,
    goal: WaybakePoint,
    options: *const WaybakeOptions,
    answer: *mut bool,
) -> WaybakeResult {
    call(|| {
        let (Query { map, profile, .. }, polygon) = (Query::new(map, options)?, corners(polygon, corner_count)?);
        give(answer, || Ok(map.would_separate(polygon, profile, start, goal)?))
    })
}

unsafe fn corners(polygon: *const WaybakePoint, count: usize) -> Result<Vec<WaybakePoint>> {
    Ok(slice(polygon, count, "polygon")?.to_vec())
}

fn list(edit: WaybakeEdit, change: impl FnOnce(&mut MapEdit) -> &mut MapEdit) -> Result<()> {
    edit.with(|edit| {
        change(edit);
        Ok(())
    })
}
