//! The signatures of the core, ahead of their bodies.
#![allow(unused, missing_docs)]

use crate::geometry::Vec2;
use crate::*;

#[derive(Clone, Debug)]
pub struct NavMap;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    NotABlob,
}
impl std::fmt::Display for LoadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        todo!()
    }
}
impl std::error::Error for LoadError {}

/// A true, uneroded wall in pixels. Open ground is on the left of `from → to` (`Vec2::left`).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub from: Vec2,
    pub to: Vec2,
    pub owner: WallOwner,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WallOwner {
    Map,
    Door(DoorId),
    Obstacle(ObstacleId),
}

impl NavMap {
    pub fn from_bytes(bytes: &[u8]) -> Result<NavMap, LoadError> {
        todo!()
    }
    pub fn coordinates(&self) -> Coordinates {
        todo!()
    }
    /// The least and the greatest corner of the map.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        todo!()
    }
    pub fn profiles(&self) -> &[Profile] {
        todo!()
    }
    pub fn profile(&self, name: &str) -> Result<ProfileId, Error> {
        todo!()
    }
    pub fn doors(&self) -> &[Door] {
        todo!()
    }
    pub fn door(&self, name: &str) -> Result<DoorId, Error> {
        todo!()
    }
    pub fn is_door_open(&self, door: DoorId) -> bool {
        todo!()
    }
    pub fn set_door_open(&mut self, door: DoorId, open: bool) -> Result<(), Error> {
        todo!()
    }
    pub fn links(&self) -> &[Link] {
        todo!()
    }
    pub fn link(&self, name: &str) -> Result<LinkId, Error> {
        todo!()
    }
    pub fn is_link_open(&self, link: LinkId) -> bool {
        todo!()
    }
    pub fn set_link_open(&mut self, link: LinkId, open: bool) -> Result<(), Error> {
        todo!()
    }
    pub fn zones(&self) -> &[Zone] {
        todo!()
    }
    pub fn zone(&self, name: &str) -> Result<ZoneId, Error> {
        todo!()
    }
    pub fn markers(&self) -> &[Marker] {
        todo!()
    }
    pub fn marker(&self, name: &str) -> Result<&Marker, Error> {
        todo!()
    }
    /// The obstacles placed at run time, with their outlines.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &[[f32; 2]])> {
        std::iter::empty()
    }
    pub fn is_walkable(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<bool, Error> {
        todo!()
    }
    /// `Error::Unreachable` if nothing is walkable.
    pub fn nearest_walkable(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<[f32; 2], Error> {
        todo!()
    }
    pub fn ground_at(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<Ground<'_>, Error> {
        todo!()
    }
    /// Allocates; `Pathfinder` does not.
    pub fn route(&self, start: impl Into<[f32; 2]>, goal: impl Into<[f32; 2]>) -> Result<Route, Error> {
        todo!()
    }
    /// Whether a door, link or obstacle that changed since the route was found now blocks it.
    pub fn blocks(&self, route: &Route) -> bool {
        todo!()
    }

    // Inside the crate, in pixels. A `ProfileId` must have passed `check_profile` for this map.
    pub(crate) fn check_profile(&self, profile: ProfileId) -> Result<(), Error> {
        todo!()
    }
    pub(crate) fn radius_px(&self, profile: ProfileId) -> f64 {
        todo!()
    }
    /// Differs after each change of a door, link or obstacle, and between different maps.
    pub(crate) fn revision(&self) -> u64 {
        todo!()
    }
    pub(crate) fn ground_px(&self, profile: ProfileId, at: Vec2) -> Ground<'_> {
        todo!()
    }
    pub(crate) fn is_walkable_px(&self, profile: ProfileId, at: Vec2) -> bool {
        todo!()
    }
    pub(crate) fn nearest_walkable_px(&self, profile: ProfileId, at: Vec2) -> Option<Vec2> {
        todo!()
    }
    /// Visits every wall (blocked terrain, closed doors and obstacles too) within `reach` of the segment
    /// `from → to`, which may be a point. It may visit others, and may visit one twice.
    pub(crate) fn walls_near(&self, profile: ProfileId, from: Vec2, to: Vec2, reach: f64, visit: impl FnMut(Wall)) {
        todo!()
    }
    /// Whether a disc swept from `from` to `to` keeps `radius` from every wall.
    pub(crate) fn is_clear(&self, profile: ProfileId, from: Vec2, to: Vec2, radius: f64) -> bool {
        todo!()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pathfinder;

impl Pathfinder {
    pub fn new() -> Pathfinder {
        todo!()
    }
    pub fn route(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<&Route, Error> {
        todo!()
    }
    pub fn route_with(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
        options: &RouteOptions,
    ) -> Result<&Route, Error> {
        todo!()
    }
    /// The same from pixels. The route is in the game's coordinates, as always.
    pub(crate) fn route_px(
        &mut self,
        map: &NavMap,
        start: Vec2,
        goal: Vec2,
        options: &RouteOptions,
    ) -> Result<&Route, Error> {
        todo!()
    }
}

/// One triangle of a profile's mesh, in pixels, for pictures.
#[derive(Clone, Copy, Debug)]
pub struct MeshTriangle {
    pub corners: [[f64; 2]; 3],
    /// Per edge, from corner `i` to the next.
    pub edges: [EdgeKind; 3],
    /// Its leaf cluster.
    pub cluster: u32,
    /// Equal for triangles that can be walked between; `None` under a closed door.
    pub island: Option<u32>,
    pub cost: f32,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Wall,
    Inner,
    Portal,
}
#[derive(Clone, Copy, Debug)]
pub struct ProfileStats {
    pub triangles: usize,
    pub clusters: usize,
    pub depth: usize,
    pub widest_cut: usize,
    pub islands: usize,
}
#[derive(Clone, Debug)]
pub struct SectionInfo {
    pub tag: String,
    pub version: u32,
    pub bytes: usize,
}
/// A triangle of terrain, slow ground or a zone, in pixels. Plain ground has none.
#[derive(Clone, Copy, Debug)]
pub struct GroundTriangle<'a> {
    pub corners: [[f64; 2]; 3],
    pub ground: Ground<'a>,
}

pub fn mesh(map: &NavMap, profile: ProfileId) -> Vec<MeshTriangle> {
    todo!()
}
pub fn ground(map: &NavMap, profile: ProfileId) -> Vec<GroundTriangle<'_>> {
    todo!()
}
/// The outlines of the open ground, uneroded and in pixels; they fill even-odd. Blocked terrain counts as wall.
pub fn open_ground(map: &NavMap, profile: ProfileId) -> Vec<Vec<[f64; 2]>> {
    todo!()
}
pub fn stats(map: &NavMap, profile: ProfileId) -> ProfileStats {
    todo!()
}
pub fn heap_bytes(map: &NavMap) -> usize {
    todo!()
}
pub fn sections(blob: &[u8]) -> Result<Vec<SectionInfo>, LoadError> {
    todo!()
}
/// The hash of all that went into a blob. Checks every checksum, but builds nothing.
pub fn source_hash(blob: &[u8]) -> Result<[u8; 32], LoadError> {
    todo!()
}
