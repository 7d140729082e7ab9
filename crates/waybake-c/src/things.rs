//! The named things of a map. Each is known by its index in the list of its kind.

use crate::{
    error::{Result, WaybakeResult, call, invalid, item},
    handles::WaybakeMap,
    pointers::{Room, give, text},
    shapes::{WaybakeLine, WaybakePoint},
};
use std::ffi::c_char;
use waybake::{DoorId, FloorId, LinkId, LinkKind, NavMap, ObstacleId, ProfileId, Properties, PropertyValue};

/// Stands where there is no index.
pub const WAYBAKE_NONE: u32 = 0xFFFF_FFFF;

/// The kinds of named things.
pub const WAYBAKE_THING_PROFILE: u32 = 0;
pub const WAYBAKE_THING_FLOOR: u32 = 1;
pub const WAYBAKE_THING_DOOR: u32 = 2;
pub const WAYBAKE_THING_LINK: u32 = 3;
pub const WAYBAKE_THING_ZONE: u32 = 4;
pub const WAYBAKE_THING_MARKER: u32 = 5;

#[repr(C)]
pub struct WaybakeMarkerInfo {
    /// The point itself, or the middle of the box round an object.
    pub position: WaybakePoint,
    pub floor: u32,
}

#[repr(C)]
pub struct WaybakeDoorInfo {
    /// The keys that it is locked with.
    pub keys: u32,
    /// `INFINITY` if nobody can open it.
    pub opening_cost: f32,
    pub is_open: bool,
    pub is_removed: bool,
}

#[repr(C)]
pub struct WaybakeLinkInfo {
    pub ends: WaybakeLine,
    pub start_floor: u32,
    pub end_floor: u32,
    pub cost: f32,
    /// The keys that it is locked with.
    pub keys: u32,
    pub is_open: bool,
    pub is_removed: bool,
    pub is_one_way: bool,
    /// Whether movers cross it by themselves. At any other link they wait for the game.
    pub is_ledge: bool,
}

/// A custom property from the map.
#[repr(C)]
pub struct WaybakeProperty {
    /// Its value if it is a number, 0 or 1 if it is a bool, and NaN otherwise.
    pub number: f64,
    pub exists: bool,
    pub is_text: bool,
}

/// How many things of a kind there are. Doors and links that have been removed stay listed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_count(map: WaybakeMap, kind: u32, count: *mut usize) -> WaybakeResult {
    call(|| give(count, || Ok(listed(&map.now()?, kind)?.len())))
}

/// The index of the first thing of a kind and a name. The error lists those that the map has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_find(
    map: WaybakeMap,
    kind: u32,
    name: *const c_char,
    index: *mut u32,
) -> WaybakeResult {
    call(|| {
        let (map, name) = (map.now()?, text(name, "name")?);
        let found = match kind {
            WAYBAKE_THING_PROFILE => map.profile(name)?.index(),
            WAYBAKE_THING_FLOOR => map.floor(name)?.index(),
            WAYBAKE_THING_DOOR => map.door(name)?.index(),
            WAYBAKE_THING_LINK => map.link(name)?.index(),
            WAYBAKE_THING_ZONE => map.zone(name)?.index(),
            WAYBAKE_THING_MARKER => {
                map.marker(name)?;
                map.markers().iter().take_while(|marker| marker.name() != name).count()
            }
            _ => return Err(invalid("kind", KINDS)),
        };
        give(index, || Ok(found as u32))
    })
}

/// The name of a thing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_name(
    map: WaybakeMap,
    kind: u32,
    index: u32,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| Room::new(name, capacity, count)?.fill_text(item(listed(&map.now()?, kind)?, index, "thing")?.0))
}

/// A custom property of a door, a link, a zone or a marker. `value` gets it if it is a text, and is empty otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_property(
    map: WaybakeMap,
    kind: u32,
    index: u32,
    name: *const c_char,
    property: *mut WaybakeProperty,
    value: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let (map, name, room) = (map.now()?, text(name, "name")?, Room::new(value, capacity, count)?);
        let value = item(listed(&map, kind)?, index, "thing")?.1.and_then(|properties| properties.get(name));
        let number = value.and_then(|value| value.as_bool().map(f64::from).or(value.as_float()));
        let text = value.and_then(PropertyValue::as_str);
        let found =
            WaybakeProperty { number: number.unwrap_or(f64::NAN), exists: value.is_some(), is_text: text.is_some() };
        give(property, || room.fill_text(text.unwrap_or_default()).map(|()| found))
    })
}

/// How far the routes of a profile keep from walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_profile_radius(map: WaybakeMap, index: u32, radius: *mut f32) -> WaybakeResult {
    call(|| give(radius, || Ok(item(map.now()?.profiles(), index, "profile")?.radius())))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_marker(
    map: WaybakeMap,
    index: u32,
    info: *mut WaybakeMarkerInfo,
) -> WaybakeResult {
    call(|| {
        let map = map.now()?;
        let marker = item(map.markers(), index, "marker")?;
        give(info, || {
            Ok(WaybakeMarkerInfo { position: marker.position().into(), floor: marker.floor().index() as u32 })
        })
    })
}

/// A marker's class in Tiled, which may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_marker_class(
    map: WaybakeMap,
    index: u32,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| Room::new(name, capacity, count)?.fill_text(item(map.now()?.markers(), index, "marker")?.class()))
}

/// A marker's point, the vertices of its path, or the corners of its outline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_marker_points(
    map: WaybakeMap,
    index: u32,
    points: *mut WaybakePoint,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        Room::new(points, capacity, count)?.fill(item(map.now()?.markers(), index, "marker")?.points().iter().copied())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_door(map: WaybakeMap, index: u32, info: *mut WaybakeDoorInfo) -> WaybakeResult {
    call(|| {
        let map = map.now()?;
        let door = item(map.doors(), index, "door")?;
        give(info, || {
            Ok(WaybakeDoorInfo {
                keys: map.door_lock(door.id()),
                opening_cost: map.opening_cost(door.id()).unwrap_or(f32::INFINITY),
                is_open: map.is_door_open(door.id()),
                is_removed: door.is_removed(),
            })
        })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_link(map: WaybakeMap, index: u32, info: *mut WaybakeLinkInfo) -> WaybakeResult {
    call(|| {
        let map = map.now()?;
        let link = item(map.links(), index, "link")?;
        let [start_floor, end_floor] = link.floors().map(|floor| floor.index() as u32);
        give(info, || {
            Ok(WaybakeLinkInfo {
                ends: [link.start(), link.end()].into(),
                start_floor,
                end_floor,
                cost: link.cost(),
                keys: map.link_lock(link.id()),
                is_open: map.is_link_open(link.id()),
                is_removed: link.is_removed(),
                is_one_way: link.is_one_way(),
                is_ledge: link.kind() == LinkKind::Ledge,
            })
        })
    })
}

const KINDS: &str = "one of the WAYBAKE_THING constants";

fn listed(map: &NavMap, kind: u32) -> Result<Vec<(&str, Option<&Properties>)>> {
    Ok(match kind {
        WAYBAKE_THING_PROFILE => map.profiles().iter().map(|profile| (profile.name(), None)).collect(),
        WAYBAKE_THING_FLOOR => map.floors().iter().map(|floor| (floor.name(), None)).collect(),
        WAYBAKE_THING_DOOR => map.doors().iter().map(|door| (door.name(), Some(door.properties()))).collect(),
        WAYBAKE_THING_LINK => map.links().iter().map(|link| (link.name(), Some(link.properties()))).collect(),
        WAYBAKE_THING_ZONE => map.zones().iter().map(|zone| (zone.name(), Some(zone.properties()))).collect(),
        WAYBAKE_THING_MARKER => map.markers().iter().map(|marker| (marker.name(), Some(marker.properties()))).collect(),
        _ => return Err(invalid("kind", KINDS)),
    })
}

pub fn profile(map: &NavMap, index: u32) -> Result<ProfileId> {
    Ok(item(map.profiles(), index, "profile")?.id())
}

pub fn floor(map: &NavMap, index: u32) -> Result<FloorId> {
    Ok(item(map.floors(), index, "floor")?.id())
}

pub fn door(map: &NavMap, index: u32) -> Result<DoorId> {
    Ok(item(map.doors(), index, "door")?.id())
}

pub fn link(map: &NavMap, index: u32) -> Result<LinkId> {
    Ok(item(map.links(), index, "link")?.id())
}

/// An obstacle's id in C, where 0 is none.
pub fn obstacle_number(obstacle: ObstacleId) -> u64 {
    obstacle.to_bits() + 1
}

pub fn obstacle(number: u64) -> ObstacleId {
    ObstacleId::from_bits(number.wrapping_sub(1))
}
