//! The walkable triangles of an overlay, and copying some of them out as a patch.

use super::overlay::{NONE, Overlay, next, previous};
use waybake::internal::{
    bake::{Across, Edge, portal_parts, terrain_parts},
    format::{PatchData, PortalData, TriangleData},
    geometry::Point,
};

/// A gap this narrow, in lattice units, is two shapes that touched before they were rounded.
const HAIRLINE: f64 = 1.5;

/// What a walkable triangle is like.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub cost: f32,
    pub doors: Vec<u32>,
}

pub struct Mesh {
    pub overlay: Overlay,
    /// Per label of the overlay. A triangle whose label is `NONE` is not walkable either.
    floors: Vec<Option<Floor>>,
    pub has_terrain: bool,
    /// The level's scale, in lattice units.
    cell: f32,
}

impl Mesh {
    /// `floor` says what ground under these layers is like, if it is walkable.
    pub fn new(overlay: Overlay, cell: f32, floor: impl Fn(&[u32]) -> Option<Floor>) -> Mesh {
        let floors = overlay.layers.iter().map(|layers| floor(layers)).collect();
        Mesh::with_floors(overlay, cell, floors)
    }

    /// `floors` are per label of the overlay.
    pub fn with_floors(overlay: Overlay, cell: f32, floors: Vec<Option<Floor>>) -> Mesh {
        let has_terrain = floors.iter().flatten().any(|floor| floor.cost != 1.0);
        let mut mesh = Mesh { overlay, floors, has_terrain, cell };
        mesh.seal_hairlines();
        mesh
    }

    pub fn floor(&self, triangle: u32) -> Option<&Floor> {
        self.floors.get(*self.overlay.labels.get(triangle as usize)? as usize)?.as_ref()
    }

    pub fn triangles(&self) -> impl Iterator<Item = u32> {
        (0..self.overlay.labels.len() as u32).filter(|&triangle| self.floor(triangle).is_some())
    }

    /// The same edge the other way round, unless a wall is there.
    pub fn twin(&self, edge: u32) -> Option<u32> {
        Some(self.overlay.twins[edge as usize]).filter(|twin| self.floor(twin / 3).is_some())
    }

    pub fn ends(&self, edge: u32) -> [Point; 2] {
        [self.overlay.start(edge), self.overlay.start(next(edge))]
    }

    fn cost(&self, edge: u32) -> f32 {
        self.floor(edge / 3).map_or(1.0, |floor| floor.cost)
    }

    pub fn is_cost_border(&self, edge: u32) -> bool {
        self.has_terrain && self.twin(edge).is_some_and(|twin| self.cost(twin) != self.cost(edge))
    }

    /// The parts that an edge is divided into if it becomes a portal. They are the same from both sides.
    pub fn parts(&self, edge: u32) -> u8 {
        let [from, to] = self.ends(edge);
        let cells = from.distance(to) / self.cell;
        let costs = [edge, self.twin(edge).unwrap_or(edge)].map(|side| self.cost(side));
        if self.has_terrain { terrain_parts(cells, costs) } else { portal_parts(cells) }
    }

    fn walls(&self) -> impl Iterator<Item = u32> {
        self.triangles().flat_map(|triangle| 3 * triangle..3 * triangle + 3).filter(|&edge| self.twin(edge).is_none())
    }

    /// Per point of the overlay.
    fn is_on_wall(&self) -> Vec<bool> {
        let mut is_on_wall = vec![false; self.overlay.points.len()];
        self.walls().for_each(|wall| is_on_wall[self.overlay.starts[wall as usize] as usize] = true);
        is_on_wall
    }

    /// Turns into wall each triangle between a wall and a corner that all but touches it.
    fn seal_hairlines(&mut self) {
        let is_on_wall = self.is_on_wall();
        let is_hairline = |&wall: &u32| {
            let [from, to] = self.ends(wall).map(Point::to_units);
            let apex = self.overlay.start(previous(wall)).to_units();
            is_on_wall[self.overlay.starts[previous(wall) as usize] as usize]
                && apex.nearest_on(from, to).distance(apex) <= HAIRLINE
        };
        for wall in self.walls().filter(is_hairline).collect::<Vec<_>>() {
            self.overlay.labels[wall as usize / 3] = NONE;
        }
    }

    /// The walkable vertices that are on no wall, in ascending order.
    pub fn free_vertices(&self) -> Vec<Point> {
        let is_on_wall = self.is_on_wall();
        let corners = self.triangles().flat_map(|triangle| &self.overlay.starts[3 * triangle as usize..][..3]);
        let mut free: Vec<Point> = corners
            .filter(|&&point| !is_on_wall[point as usize])
            .map(|&point| self.overlay.points[point as usize])
            .collect();
        free.sort_unstable();
        free.dedup();
        free
    }

    /// Copies out a few triangles, given in ascending order, that are under the same doors.
    pub fn patch(&self, triangles: &[u32]) -> PatchData {
        let global = |edge: u32| 3 * triangles[edge as usize / 3] + edge % 3;
        let local =
            |edge: u32| triangles.binary_search(&(edge / 3)).ok().map(|triangle| 3 * triangle as u32 + edge % 3);
        let stored = |edge: u32| Edge::new(edge as usize / 3, edge as usize % 3);
        let edges = 0..3 * triangles.len() as u32;
        let twins: Vec<Option<u32>> = edges.clone().map(|edge| self.twin(global(edge)).and_then(local)).collect();

        // A vertex is a fan of triangles that share edges, so where walls touch, each side gets its own.
        let mut vertices = Vec::new();
        let mut corners = vec![None; twins.len()];
        for first in edges.clone() {
            if corners[first as usize].is_some() {
                continue;
            }
            let mut fan = vec![first];
            while let Some(edge) = fan.pop() {
                if corners[edge as usize].replace(vertices.len() as u8).is_none() {
                    fan.extend(twins[previous(edge) as usize].into_iter().chain(twins[edge as usize].map(next)));
                }
            }
            vertices.push(self.overlay.start(global(first)));
        }

        let mut portals: Vec<u32> =
            edges.filter(|&edge| twins[edge as usize].is_none() && self.twin(global(edge)).is_some()).collect();
        portals.sort_by_key(|&edge| key(self.ends(global(edge))));
        let mut across: Vec<Across> =
            twins.iter().map(|twin| twin.map_or(Across::Wall, |twin| Across::Twin(stored(twin)))).collect();
        portals.iter().enumerate().for_each(|(index, &edge)| across[edge as usize] = Across::Portal(index));
        let triangle = |index: usize| TriangleData {
            corners: [0, 1, 2].map(|corner| corners[3 * index + corner].unwrap_or_default()),
            across: [0, 1, 2].map(|corner| across[3 * index + corner].pack()),
        };
        PatchData {
            vertices: vertices.into(),
            triangles: (0..triangles.len()).map(triangle).collect(),
            portals: portals
                .iter()
                .map(|&edge| PortalData { edge: stored(edge).pack(), parts: self.parts(global(edge)) })
                .collect(),
            costs: triangles.iter().filter(|_| self.has_terrain).map(|&triangle| self.cost(3 * triangle)).collect(),
            doors: self.floor(triangles[0]).map(|floor| floor.doors.clone()).unwrap_or_default().into(),
        }
    }
}

/// An edge's ends in ascending order, which are the same from both sides.
pub fn key([from, to]: [Point; 2]) -> [Point; 2] {
    [from.min(to), from.max(to)]
}
