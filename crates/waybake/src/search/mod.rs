//! Finding the cheapest walk between two locations of a mesh, on the lattice, and choosing the links between walks.

mod climb;
mod exact;
mod links;
mod plain;
mod polish;
mod tables;
mod terrain;
mod unpack;

pub use links::{LinkSearch, LinkTable, LinkView};

use crate::{
    geometry::Point,
    navmesh::{Location, NavMesh},
};
use plain::PlainSearch;
use tables::TableSearch;
use terrain::TerrainSearch;

/// Scratch space for finding walks.
#[derive(Clone, Debug, Default)]
pub struct Search {
    tables: TableSearch,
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
        if mesh.island(from.triangle.leaf) != mesh.island(to.triangle.leaf) {
            return None;
        }
        if mesh.has_terrain() {
            self.terrain.walk(mesh, &mut self.tables, from, to)
        } else {
            self.plain.walk(mesh, &mut self.tables, from, to)
        }
    }

    /// The cost of that walk, in lattice units.
    pub fn cost(&mut self, mesh: &NavMesh, from: Location, to: Location) -> Option<f32> {
        self.walk(mesh, from, to).map(|walk| walk.cost)
    }
}
