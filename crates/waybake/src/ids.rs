//! Opaque ids of the things in a map. They hold for that map and for all its clones.

use bincode::{Decode, Encode};

/// Names a profile: a radius and a set of terrain costs. The default is the map's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProfileId(pub(crate) u32);

/// Names a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct DoorId(pub(crate) u32);

/// Names a link: a jump, a ladder or a teleporter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u32);

/// Names a zone. All the shapes that have one name are one zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct ZoneId(pub(crate) u32);

/// Names an obstacle placed at run time. A map never gives the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) u64);

/// Lets the baker name the doors of a level by their order.
pub fn door_id(index: usize) -> DoorId {
    DoorId(index as u32)
}

/// Lets the baker name the zones of a level by their order.
pub fn zone_id(index: usize) -> ZoneId {
    ZoneId(index as u32)
}
