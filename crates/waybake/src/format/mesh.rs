//! The records of the sections `MESH` and `TABL`. `navmesh` checks them as it turns them into its own structs.

use super::List;
use crate::geometry::Point;
use bincode::{Decode, Encode};

/// One profile's walkable area.
#[derive(Clone, Debug, Encode, Decode)]
pub struct MeshData {
    /// The level's scale in lattice units, by which portals and cost borders are divided.
    pub cell: f32,
    /// The vertices that are on no wall, in ascending order.
    pub free_vertices: List<Point>,
    pub layout: Layout,
}

/// A tree in preorder: `None` is a pair, which its two children follow. With no items, nothing is walkable.
pub type Layout = List<Option<PatchData>>;

/// The triangles of one leaf.
#[derive(Clone, Debug, Encode, Decode)]
pub struct PatchData {
    pub vertices: List<Point>,
    pub triangles: List<TriangleData>,
    /// The edges that lead to other patches, in the order of their ends.
    pub portals: List<PortalData>,
    /// Per triangle. Empty in a profile whose ground all costs 1.
    pub costs: List<f32>,
    /// The patch is a wall while one of these is closed.
    pub doors: List<u32>,
}

/// Corners in the order that gives a positive area. Edge `4 * triangle + i` runs from corner `i` to the next.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub struct TriangleData {
    pub corners: [u8; 3],
    /// Per edge: `0xffff` for a wall, `0x8000 + n` for portal `n`, or else the same edge in the neighbouring triangle.
    pub across: [u16; 3],
}

#[derive(Clone, Copy, Debug, Encode, Decode)]
pub struct PortalData {
    pub edge: u16,
    /// The portal is divided into at most this many equal parts.
    pub parts: u8,
}

/// What takes long to derive for one patch.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct TablesData {
    /// Per node and sample. Empty with terrain, where they follow from the steps.
    pub costs: List<u16>,
    /// Per ordered pair of portals or, with terrain, per node; and one more: its first step.
    pub starts: List<u32>,
    /// Each an action and a vertex or, with terrain, a node and a triangle.
    pub steps: List<(u8, u8)>,
    /// With terrain, per node and sample: which of the node's steps the way begins with.
    pub firsts: List<u8>,
}
