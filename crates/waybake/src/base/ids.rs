//! Opaque ids of the things in a map. They hold for that map and for all its clones.

/// Names a profile: a radius and a set of terrain costs. The default is the map's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProfileId(pub(crate) u32);

/// Names a floor: a storey, a bridge or an interior. The default is the map's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloorId(pub(crate) u32);

/// Names a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DoorId(pub(crate) u32);

/// Names a link: a jump, a ladder or a teleporter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u32);

/// Names a zone. All the shapes that have one name are one zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZoneId(pub(crate) u32);

/// Names an obstacle placed at run time. A map never gives the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) u64);

impl ObstacleId {
    /// The id as a number, for a game's own saves. It is below 2⁵³.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that a number from [`to_bits`](ObstacleId::to_bits) stands for.
    pub fn from_bits(bits: u64) -> ObstacleId {
        ObstacleId(bits)
    }
}

macro_rules! index_in {
    ($id:ident, $list:literal) => {
        impl $id {
            #[doc = concat!("Its place in [`NavMap::", $list, "`](crate::NavMap::", $list, ").")]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_in!(ProfileId, "profiles");
index_in!(FloorId, "floors");
index_in!(DoorId, "doors");
index_in!(LinkId, "links");
index_in!(ZoneId, "zones");
