//! The records of the section `CRWD`, which is what lasts of a crowd. Its integers are of variable length.
//!
//! An order is in the game's coordinates, as the game gave it. All else is in pixels.

use crate::format::container::Section;
use crate::format::list::{List, Text};
use bincode::{Decode, Encode};

pub const LASTING: Section = Section { tag: *b"CRWD", version: 1, is_required: true };
/// The name of the release, and then all else that a crowd needs to go on bit for bit, [packed](super::pack).
pub const WORKING: Section = Section { tag: *b"WORK", version: 1, is_required: false };

/// A mover's slot, and its generation.
pub type IdData = [u32; 2];

/// How many things of each kind a map has. A crowd names no others.
#[derive(Clone, Copy, Default, Encode, Decode)]
pub struct Things {
    pub doors: u32,
    pub links: u32,
    pub zones: u32,
}

#[derive(Encode, Decode)]
pub struct CrowdData {
    pub things: Things,
    /// The most plans, and the most thoughts.
    pub budget: [u32; 2],
    /// Those that any of the settings refer to.
    pub setting_names: List<Text>,
    pub settings: List<SettingsData>,
    pub slots: List<SlotData>,
    /// The slots with no mover. The last is used first.
    pub vacant: List<u32>,
    /// How many movers have ever been added.
    pub births: u64,
    /// Those that were sent since the last step, and so have no spots yet.
    pub new_groups: List<GroupData>,
}

#[derive(Encode, Decode)]
pub struct SettingsData {
    pub radius: f32,
    pub speed: f32,
    /// Those that are not the defaults for that radius and speed, each after the index of its name.
    pub values: List<(u32, f64)>,
}

#[derive(Encode, Decode)]
pub struct SlotData {
    pub generation: u32,
    pub mover: Option<MoverData>,
}

#[derive(Encode, Decode)]
pub struct MoverData {
    /// How many movers had been added before it.
    pub birth: u64,
    /// An index into the crowd's.
    pub settings: u32,
    pub position: [f64; 2],
    /// `None` for zero.
    pub velocity: Option<[f64; 2]>,
    pub facing: [f64; 2],
    pub zones: List<u32>,
    pub doing: Doing,
    /// Where it rests, if it has been moved off that and means to go back.
    pub home: Option<[f64; 2]>,
    pub order: Option<OrderData>,
    pub leader: Option<IdData>,
    pub squad: Option<SquadData>,
}

#[derive(Clone, Copy, Encode, Decode)]
pub enum Doing {
    Idle,
    UnderWay,
    Dwelling { seconds_left: f32 },
    Arrived,
    Unreachable,
    AtLink { link: u32, exit: [f64; 2], has_jumped: bool },
    Steered { velocity: [f64; 2] },
    AtDoor { door: u32 },
}

#[derive(Encode, Decode)]
pub struct OrderData {
    pub stops: List<[f32; 2]>,
    pub fallbacks: List<[f32; 2]>,
    /// Those of the stops and then of the fallbacks. One past its end is on the first floor.
    pub floors: List<u32>,
    pub repeats: bool,
    pub quarry: Option<IdData>,
    pub route: Option<Box<RouteData>>,
    pub dwell: f32,
    pub range: f32,
    pub partial: bool,
    pub speed: Option<f32>,
    pub patience: f32,
    pub waypoint: u32,
    pub fallbacks_used: u32,
    pub has_used_route: bool,
    /// 0 if it was not sent with a group.
    pub group: u64,
    pub keeps_spots: bool,
    /// Per stop, or empty: its own spot, and the radius of the pack there.
    pub spots: List<Option<([f64; 2], f64)>>,
}

#[derive(Encode, Decode)]
pub struct RouteData {
    pub points: List<[f32; 2]>,
    pub length: f32,
    pub cost: f32,
    pub is_partial: bool,
    /// On a grid, per point: what the way to it costs.
    pub paid: List<f32>,
    pub is_by_tile: bool,
    pub doors: List<u32>,
    /// Each link, and the point at which it is entered.
    pub links: List<[u32; 2]>,
    /// The same for the links on ramps.
    pub ramps: List<[u32; 2]>,
    /// Per point, or none on a map with one floor.
    pub floors: List<u32>,
    pub waypoints: List<u32>,
    pub profile: u32,
    pub keys: u32,
    pub opens_doors: bool,
    pub extra_costs: u32,
    pub revision: u64,
}

#[derive(Encode, Decode)]
pub struct SquadData {
    /// Each follower, with its offset along the leader's way and to its left.
    pub places: List<(IdData, [f64; 2])>,
    pub is_uniform: bool,
}

#[derive(Encode, Decode)]
pub struct GroupData {
    pub key: u64,
    pub members: List<IdData>,
    pub offsets: Option<List<[f64; 2]>>,
}
