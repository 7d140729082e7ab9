//! The points of a leaf that its table holds the costs of ways between.
//!
//! They are the samples of its portals, the corners that a way can bend round and, with terrain, points along the
//! borders between costs.

use super::{Across, Edge, Patch, border_parts};
use crate::{
    base::sort::sort_by,
    geometry::{Point, cross, dot},
};
use std::ops::Range;

const NO_NODE: u16 = u16::MAX;

#[derive(Debug, Default)]
pub struct Nodes {
    /// The samples come first, portal by portal.
    pub points: Box<[Point]>,
    /// Per sample.
    pub portal_of: Box<[u8]>,
    /// Per portal, and one more: its first sample.
    portal_starts: Box<[u16]>,
    /// Per vertex: its node, if a way can bend there.
    of_vertex: Box<[u16]>,
    /// With terrain, per triangle and edge: the nodes inside a cost border.
    on_border: Box<[[[u16; 2]; 3]]>,
    /// With terrain, per node: an edge that it lies on.
    pub edges: Box<[Edge]>,
    /// The greatest distance between neighbouring samples of a portal, in lattice units.
    pub widest_spacing: f32,
}

impl Nodes {
    /// `cell` is the level's scale, in lattice units.
    pub fn new(patch: &Patch, cell: f32) -> Nodes {
        let mut nodes: Vec<(Point, Edge)> = Vec::new();
        let mut portal_of = Vec::new();
        let mut portal_starts = vec![0];
        let mut of_vertex = vec![NO_NODE; patch.vertices.len()];
        let bends = bends(patch);
        let mut widest_spacing = 0.0_f32;
        for (index, portal) in patch.portals.iter().enumerate() {
            let key = patch.key(portal.edge);
            widest_spacing = widest_spacing.max(key[0].distance(key[1]) / f32::from(portal.parts));
            for end in [portal.edge, portal.edge.next()].into_iter().filter(|&end| bends[patch.vertex(end)]) {
                let offset = if patch.start(end) == key[0] { 0 } else { portal.parts };
                of_vertex[patch.vertex(end)] = nodes.len() as u16 + u16::from(offset);
            }
            nodes.extend((0..=portal.parts).map(|part| (divide(key, part, portal.parts), portal.edge)));
            portal_of.resize(nodes.len(), index as u8);
            portal_starts.push(nodes.len() as u16);
        }

        let mut on_border = vec![[[0; 2]; 3]; patch.costs.len()];
        for edge in patch.edges() {
            let vertex = patch.vertex(edge);
            if bends[vertex] && of_vertex[vertex] == NO_NODE {
                of_vertex[vertex] = nodes.len() as u16;
                nodes.push((patch.start(edge), edge));
            }
            // A border's nodes belong to its cheaper side, which is the one that a way along it pays for.
            if let Across::Twin(twin) = patch.across(edge)
                && patch.cost(edge.triangle()) < patch.cost(twin.triangle())
            {
                let (key, first) = (patch.key(edge), nodes.len() as u16);
                let parts = border_parts(key[0].distance(key[1]) / cell);
                nodes.extend((1..parts).map(|part| (divide(key, part, parts), edge)));
                for side in [edge, twin] {
                    on_border[side.triangle()][side.corner()] = [first, nodes.len() as u16];
                }
            }
        }
        Nodes {
            points: nodes.iter().map(|node| node.0).collect(),
            edges: nodes.iter().filter(|_| patch.has_terrain()).map(|node| node.1).collect(),
            portal_of: portal_of.into(),
            portal_starts: portal_starts.into(),
            of_vertex: of_vertex.into(),
            on_border: on_border.into(),
            widest_spacing,
        }
    }

    #[inline(always)]
    pub fn samples(&self) -> usize {
        self.portal_of.len()
    }

    #[inline(always)]
    pub fn of_vertex(&self, vertex: usize) -> Option<usize> {
        Some(self.of_vertex[vertex]).filter(|&node| node != NO_NODE).map(usize::from)
    }

    #[inline(always)]
    pub fn of_portal(&self, portal: usize) -> Range<usize> {
        self.portal_starts[portal].into()..self.portal_starts[portal + 1].into()
    }

    #[inline(always)]
    pub fn on_border(&self, edge: Edge) -> Range<usize> {
        let [first, end] = self.on_border.get(edge.triangle()).map_or([0; 2], |edges| edges[edge.corner()]);
        first.into()..end.into()
    }

    /// The nodes that a way can bend at, in ascending order.
    pub fn bends(&self) -> Vec<usize> {
        let samples = self.of_vertex.iter().map(|&node| usize::from(node)).filter(|&node| node < self.samples());
        let mut bends: Vec<usize> = samples.chain(self.samples()..self.points.len()).collect();
        sort_by(&mut bends, Ord::cmp);
        bends
    }

    pub fn heap_bytes(&self) -> usize {
        let numbers = self.portal_starts.len() + self.of_vertex.len() + self.edges.len();
        size_of_val(&*self.points) + self.portal_of.len() + 2 * numbers + size_of_val(&*self.on_border)
    }
}

fn divide([from, to]: [Point; 2], part: u8, parts: u8) -> Point {
    Point::rounded(from.to_units().towards(to.to_units(), f64::from(part) / f64::from(parts)))
}

/// Per vertex: whether the patch's outline turns outwards there, or the cost changes.
fn bends(patch: &Patch) -> Vec<bool> {
    let mut bends = vec![false; patch.vertices.len()];
    let mut neighbours = vec![[None; 2]; patch.vertices.len()];
    for edge in patch.edges() {
        if let Across::Twin(twin) = patch.across(edge) {
            bends[patch.vertex(edge)] |= patch.cost(edge.triangle()) != patch.cost(twin.triangle());
        } else {
            let [from, to] = patch.ends(edge);
            neighbours[patch.vertex(edge)][1] = Some(to);
            neighbours[patch.vertex(edge.next())][0] = Some(from);
        }
    }
    for ((bends, &vertex), neighbours) in bends.iter_mut().zip(&*patch.vertices).zip(neighbours) {
        if let [Some(before), Some(after)] = neighbours {
            let turn = cross(before, vertex, after);
            *bends |= turn < 0 || (turn == 0 && dot(vertex, before, after) > 0);
        }
    }
    bends
}
