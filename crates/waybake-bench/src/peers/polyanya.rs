//! The `polyanya` crate, which finds the exact shortest route.

use super::{
    Router,
    mesh::{self, Mesh},
};
use crate::maps::{CELL, Cells, Query};
use anyhow::Result;
use glam::{IVec2, Vec2};

/// What stands for a wall among the polygons round a vertex.
const WALL: u32 = u32::MAX;

pub struct Polyanya {
    /// In cells, since the crate's tolerances suit small numbers.
    mesh: polyanya::Mesh,
    length: f32,
}

impl Polyanya {
    /// On merged polygons, with dead ends and true corners marked. This is faster than the crate's own merging.
    pub fn fastest(cells: &Cells) -> Result<Polyanya> {
        Polyanya::new(&Mesh::new(cells, usize::MAX)?)
    }

    /// Finds the optimum of each query that has none. It searches plain triangles, on which it is most reliable.
    pub fn fill_in_optima(cells: &Cells, queries: &mut [Query]) -> Result<()> {
        if queries.iter().any(|query| query.optimal.is_none()) {
            let mut exact = Polyanya::new(&Mesh::new(cells, 3)?)?;
            for query in queries.iter_mut().filter(|query| query.optimal.is_none()) {
                query.optimal = exact.route(query.start, query.goal).then(|| exact.last_cost());
            }
        }
        Ok(())
    }

    fn new(mesh: &Mesh) -> Result<Polyanya> {
        let vertex = |vertex: &mesh::Vertex| {
            let polygons = vertex.fan.iter().map(|&polygon| polygon as u32).chain([WALL]).collect();
            polyanya::Vertex { coords: IVec2::from(vertex.position).as_vec2(), polygons, is_corner: vertex.is_corner }
        };
        let polygon = |edges: &Vec<mesh::Edge>| {
            let is_dead_end = edges.iter().filter(|edge| edge.neighbour.is_some()).count() <= 1;
            polyanya::Polygon::new(edges.iter().map(|edge| edge.vertex as u32).collect(), is_dead_end)
        };
        let mut mesh = polyanya::Mesh::new(
            mesh.vertices.iter().map(vertex).collect(),
            mesh.polygons.iter().map(polygon).collect(),
        )?;
        mesh.bake();
        Ok(Polyanya { mesh, length: 0.0 })
    }
}

impl Router for Polyanya {
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
        self.mesh
            .path(Vec2::from(start) / CELL, Vec2::from(goal) / CELL)
            .map(|path| self.length = path.length)
            .is_some()
    }

    fn last_cost(&self) -> f64 {
        (self.length * CELL).into()
    }
}
