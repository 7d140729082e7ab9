//! A crowd's events as flat structs, filled by the runtime's table of their fields.

use crate::{
    error::{WaybakeResult, call, item},
    handles::{Handle, WaybakeCrowd},
    pointers::Room,
    shapes::{WaybakeLine, WaybakeMover, WaybakePoint},
    things::{WAYBAKE_NONE, obstacle_number},
};
use waybake::{
    Blocker, Event, EventKind,
    names::{EVENTS, EventField, blocker_parts, event_fields},
};

/// Something that happened to a mover during a step. The fields that its kind lacks are zero or `WAYBAKE_NONE`.
#[repr(C)]
pub struct WaybakeEvent {
    /// A `WaybakeEventKind`.
    pub kind: u32,
    pub mover: WaybakeMover,
    /// The other mover that it is about.
    pub other: WaybakeMover,
    pub door: u32,
    pub link: u32,
    pub zone: u32,
    /// A link's exit, the new goal, or where the mover was moved out from.
    pub point: WaybakePoint,
    /// The index of a waypoint, or how often the mover has been blocked by the same one lately.
    pub number: u32,
    /// Where it is blocked by one of the map's own walls, the ends of that.
    pub wall: WaybakeLine,
}

/// Something in a mover's way. If it is none of these, it is one of the map's own walls.
#[repr(C)]
pub struct WaybakeBlocker {
    pub obstacle: u64,
    pub mover: WaybakeMover,
    pub door: u32,
}

/// What happened during the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_events(
    crowd: WaybakeCrowd,
    events: *mut WaybakeEvent,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Room::new(events, capacity, count)?.fill(crowd.events().iter().map(flat_event))))
}

/// All that stands in the way, for the event of this index. Only a `WAYBAKE_EVENT_KIND_BLOCKED` has any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_blockers(
    crowd: WaybakeCrowd,
    event_index: u32,
    blockers: *mut WaybakeBlocker,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        crowd.with(|(crowd, _)| {
            let listed = match item(crowd.events(), event_index, "event")?.kind() {
                EventKind::Blocked { blockers, .. } => &blockers[..],
                _ => &[],
            };
            Room::new(blockers, capacity, count)?.fill(listed.iter().map(flat_blocker))
        })
    })
}

fn flat_event(event: &Event) -> WaybakeEvent {
    let letters = || event.kind().name().bytes().filter(|&letter| letter != b'_');
    let kind =
        EVENTS.iter().position(|(variant, _)| variant.bytes().map(|letter| letter.to_ascii_lowercase()).eq(letters()));
    let (other, point, number, wall) = Default::default();
    let [door, link, zone] = [WAYBAKE_NONE; 3];
    let kind = kind.map_or(WAYBAKE_NONE, |kind| kind as u32);
    let mut flat = WaybakeEvent { kind, mover: event.mover().into(), other, door, link, zone, point, number, wall };
    for (_, field) in event_fields(event.kind()) {
        match field {
            EventField::Mover(&other) => flat.other = other.into(),
            EventField::Door(door) => flat.door = door.index() as u32,
            EventField::Link(link) => flat.link = link.index() as u32,
            EventField::Zone(zone) => flat.zone = zone.index() as u32,
            EventField::Point(&point) => flat.point = point.into(),
            EventField::Segment(wall) => flat.wall = wall.unwrap_or_default().into(),
            EventField::Whole(&number) => flat.number = number as u32,
            EventField::Obstacle(_) | EventField::Blockers(_) => {}
        }
    }
    flat
}

fn flat_blocker(blocker: &Blocker) -> WaybakeBlocker {
    let mut flat = WaybakeBlocker { obstacle: 0, mover: WaybakeMover::default(), door: WAYBAKE_NONE };
    match blocker_parts(blocker).1 {
        Some(EventField::Mover(&mover)) => flat.mover = mover.into(),
        Some(EventField::Door(door)) => flat.door = door.index() as u32,
        Some(EventField::Obstacle(&obstacle)) => flat.obstacle = obstacle_number(obstacle),
        _ => {}
    }
    flat
}
