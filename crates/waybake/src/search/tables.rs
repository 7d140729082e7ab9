//! The part of a search that plain ground and terrain share: from two leaves to the hops between them.

use super::{
    climb::{Climb, meet},
    unpack::{Hop, Unpacker},
};
use crate::{geometry::Point, navmesh::NavMesh};

#[derive(Clone, Debug, Default)]
pub struct TableSearch {
    /// From the start, and from the goal.
    pub climbs: [Climb; 2],
    unpacker: Unpacker,
}

/// What the tables say of two ends.
pub enum Verdict {
    /// The hops have been written.
    Found,
    /// No way through a portal costs less than the bound.
    NothingCheaper,
}

impl TableSearch {
    /// Writes the hops of the cheapest way between the ends of the climbs, which have been started, if it costs less
    /// than `bound`. `None` only if a blob's tables contradict each other.
    pub fn find(&mut self, mesh: &NavMesh, ends: [Point; 2], bound: f32, hops: &mut Vec<Hop>) -> Option<Verdict> {
        let Some(meeting) = meet(mesh, &mut self.climbs, ends, bound) else { return Some(Verdict::NothingCheaper) };
        self.unpacker.trace(mesh, &self.climbs, meeting, hops)?;
        Some(Verdict::Found)
    }
}
