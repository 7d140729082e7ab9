//! The records of a map's save: the sections `EDIT` and `PIEC`. `map` checks them as it takes them in.

use super::Section;
use crate::{
    base::ZoneId,
    format::{Layout, LevelData, LinkData, List, Outlines, Text},
    geometry::{Bounds, Point},
};
use bincode::{
    BorrowDecode, Decode, Encode,
    de::{BorrowDecoder, Decoder},
    enc::Encoder,
    error::{DecodeError, EncodeError},
};
use std::sync::Arc;

/// What the game has changed. It names no triangle, so it outlasts a new bake of the same level.
pub const EDITS: Section = Section { tag: *b"EDIT", version: 1, is_required: true };
/// Per profile, a list of [`PieceData`]: the triangles that those changes have led to.
pub const PIECES: Section = Section { tag: *b"PIEC", version: 1, is_required: false };

#[derive(Clone, Debug, Encode, Decode)]
pub struct ChangesData {
    pub revision: u64,
    /// The same hash, of the edits that are not switches.
    pub shape: u64,
    /// Each with the revision before its edit, and whether a way may have opened.
    pub areas: List<(u64, Bounds, bool)>,
    /// Per door and link, the baked ones first.
    pub open_doors: List<bool>,
    pub open_links: List<bool>,
    pub fixtures: FixturesData,
    pub next_obstacle: u64,
    /// The added doors and then the obstacles, each in the order of their ids.
    pub solids: List<Arc<SolidData>>,
    /// A plot's side is `1 << plot_shift` lattice units.
    pub plot_shift: u8,
    /// Each with the number of its square.
    pub plots: List<(u32, PlotData)>,
    /// The least cost that has ever been painted, or infinity.
    pub least_cost: f32,
    /// Whether a speed or a zone has ever been painted.
    pub is_felt: bool,
}

/// The doors, links and zones that have been added or removed. Those that are added follow the baked ones.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct FixturesData {
    pub doors: List<Text>,
    pub links: List<LinkData>,
    pub zones: List<Text>,
    /// In ascending order.
    pub removed_doors: List<u32>,
    pub removed_links: List<u32>,
}

/// An obstacle, or a door that has been added.
#[derive(Clone, Debug, Encode, Decode)]
pub struct SolidData {
    pub is_obstacle: bool,
    pub id: u64,
    /// As the game gave it, in its coordinates.
    pub outline: List<[f32; 2]>,
    pub rings: Outlines,
    /// Per profile: where it keeps a mover's centre from being.
    pub grown: List<Outlines>,
}

/// The ground of one square of the map, which counts there in place of what was baked.
#[derive(Clone, Debug, Encode, Decode)]
pub struct PlotData {
    /// Together they fill the square.
    pub regions: List<(CoverData, Outlines)>,
    /// Per profile, once its walls have moved in or near the square.
    pub walls: List<Option<PlotWalls>>,
}

/// What lies on some ground.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CoverData {
    /// False in a wall.
    pub is_floor: bool,
    /// As baked. 0 is plain ground, and the level's terrains follow.
    pub terrain: u32,
    pub speed: f32,
    /// In ascending order.
    pub zones: List<ZoneId>,
    /// It hides the baked terrain and speed.
    pub paint: Option<Arc<PaintData>>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PaintData {
    /// It may be empty.
    pub name: Text,
    /// Per profile. Infinite where it is blocked.
    pub costs: List<f32>,
    pub speed: f32,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct PlotWalls {
    /// The true walls that have open ground of the square on their left.
    pub edges: List<[Point; 2]>,
    /// Where in the square the mover's centre can be, doors and obstacles aside.
    pub walkable: Outlines,
}

/// A tree of triangles that an edit has put in a mesh.
#[derive(Clone, Debug, Encode, Decode)]
pub struct PieceData {
    /// The number of a baked leaf in its mesh's layout.
    pub slot: u32,
    /// Both are 0 for what is left of that leaf.
    pub parcel: u32,
    pub district: u32,
    pub layout: Layout,
}

// Hidden, so that bincode is no part of the public API.
#[doc(hidden)]
impl Encode for ZoneId {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        self.0.encode(encoder)
    }
}

#[doc(hidden)]
impl<C> Decode<C> for ZoneId {
    fn decode<D: Decoder<Context = C>>(decoder: &mut D) -> Result<ZoneId, DecodeError> {
        u32::decode(decoder).map(ZoneId)
    }
}

#[doc(hidden)]
impl<'de, C> BorrowDecode<'de, C> for ZoneId {
    fn borrow_decode<D: BorrowDecoder<'de, Context = C>>(decoder: &mut D) -> Result<ZoneId, DecodeError> {
        ZoneId::decode(decoder)
    }
}

impl CoverData {
    pub fn plain() -> CoverData {
        CoverData { is_floor: true, terrain: 0, speed: 1.0, zones: List::default(), paint: None }
    }

    /// What it costs a profile, wall or not.
    #[inline]
    pub fn cost(&self, level: &LevelData, profile: usize) -> f32 {
        self.paint
            .as_ref()
            .map_or_else(|| level.profiles[profile].costs[self.terrain as usize], |paint| paint.costs[profile])
    }

    /// The same, but infinite in a wall.
    pub fn cost_to_walk(&self, level: &LevelData, profile: usize) -> f32 {
        if self.is_floor { self.cost(level, profile) } else { f32::INFINITY }
    }

    #[inline]
    pub(crate) fn current_speed(&self) -> f32 {
        self.paint.as_ref().map_or(self.speed, |paint| paint.speed)
    }

    /// Whether a mover has to notice that it is on it.
    pub(crate) fn is_felt(&self) -> bool {
        self.current_speed() != 1.0 || !self.zones.is_empty()
    }
}
