//! The cheapest walk between two locations, on plain ground or over terrain.

use super::{
    plain::PlainSearch,
    tables::{Guide, TableSearch},
    terrain::TerrainSearch,
    unpack::Hop,
};
use crate::{
    geometry::Point,
    navmesh::{Location, NavMesh},
};

/// Scratch space for finding walks.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub(super) tables: TableSearch,
    /// The hops that [`Search::walk_on`] begins with.
    pub(super) known: Vec<Hop>,
    plain: PlainSearch,
    terrain: TerrainSearch,
}

/// A way over the mesh that takes no link.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a> {
    /// From the start to the goal, both included.
    pub points: &'a [Point],
    /// In lattice units.
    pub cost: f32,
}

impl Search {
    /// The cheapest walk between two locations, if they are on one island.
    pub fn walk(&mut self, mesh: &NavMesh, from: Location, to: Location) -> Option<Walk<'_>> {
        self.known.clear();
        self.walk_on(mesh, from, to)
    }

    /// The cost of that walk, in lattice units.
    pub fn cost(&mut self, mesh: &NavMesh, from: Location, to: Location) -> Option<f32> {
        self.walk(mesh, from, to).map(|walk| walk.cost)
    }

    /// The cheapest walk that begins with the known hops.
    pub(super) fn walk_on(&mut self, mesh: &NavMesh, from: Location, to: Location) -> Option<Walk<'_>> {
        if mesh.island(from.triangle.leaf) != mesh.island(to.triangle.leaf) {
            return None;
        }
        let guide = Guide { tables: &mut self.tables, known: &self.known };
        let found = match mesh.has_terrain() {
            true => self.terrain.walk(mesh, guide, from, to),
            false => self.plain.walk(mesh, guide, from, to),
        };
        found.map(|(points, cost)| Walk { points, cost })
    }
}
