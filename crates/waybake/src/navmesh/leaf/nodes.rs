//! The points of a leaf that its table holds the costs of ways between.
//!
//! They are the samples of its portals, the corners that a way can bend round and, with terrain, points along the
//! borders between costs.

use super::{
    Across, Edge, Patch,
    sampling::{Sampling, border_parts, divide},
};
use crate::{
    base::sort::sort_by,
    geometry::{Point, cross, dot},
};
use std::ops::Range;

const NO_NODE: u16 = u16::MAX;

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    /// The samples come first: each portal's own, and then those that portals share.
    pub points: Box<[Point]>,
    /// Per sample: a portal that it is on.
    pub portal_of: Box<[u8]>,
    /// Per portal, and one more: the first of its own samples.
    portal_starts: Box<[u16]>,
    /// Per vertex: its node, if a way can bend there.
    of_vertex: Box<[u16]>,
    /// With terrain, per triangle and edge: the nodes inside a cost border. Empty if there are none.
    on_border: Box<[[[u8; 2]; 3]]>,
    /// With terrain, per node: a triangle that it is on.
    triangles: Box<[u8]>,
    /// The greatest distance between neighbouring samples of a portal, in lattice units.
    pub widest_spacing: f32,
}

impl Nodes {
    /// `sampling` is per portal, and `cell` is the level's scale in lattice units.
    pub fn new(patch: &Patch, sampling: &[Sampling], cell: f32) -> Nodes {
        let mut nodes: Vec<(Point, Edge)> = Vec::new();
        let mut portal_of = Vec::new();
        let mut portal_starts = vec![0];
        let mut of_vertex = vec![NO_NODE; patch.vertices.len()];
        let bends = bends(patch);
        let mut widest_spacing = 0.0_f32;
        for (index, (portal, sampling)) in patch.portals.iter().zip(sampling).enumerate() {
            let key = patch.key(portal.edge);
            widest_spacing = widest_spacing.max(sampling.spacing(key));
            for point in sampling.own_samples(key) {
                let end = patch.end_at(portal.edge, point).map(|end| patch.vertex(end));
                let is_own_end = !sampling.is_centred && !sampling.is_shared[usize::from(point == key[1])];
                if let Some(vertex) = end.filter(|&vertex| bends[vertex] && is_own_end) {
                    of_vertex[vertex] = nodes.len() as u16;
                }
                nodes.push((point, portal.edge));
            }
            portal_of.resize(nodes.len(), index as u8);
            portal_starts.push(nodes.len() as u16);
        }
        for (index, (portal, sampling)) in patch.portals.iter().zip(sampling).enumerate() {
            let shared = patch.key(portal.edge).into_iter().zip(sampling.is_shared).filter(|end| end.1);
            for end in shared.filter_map(|(point, _)| patch.end_at(portal.edge, point)) {
                if of_vertex[patch.vertex(end)] == NO_NODE {
                    of_vertex[patch.vertex(end)] = nodes.len() as u16;
                    nodes.push((patch.start(end), end));
                    portal_of.push(index as u8);
                }
            }
        }

        let mut on_border = vec![[[0; 2]; 3]; patch.costs.len()];
        for edge in patch.edges() {
            let vertex = patch.vertex(edge);
            if bends[vertex] && of_vertex[vertex] == NO_NODE {
                of_vertex[vertex] = nodes.len() as u16;
                nodes.push((patch.start(edge), edge));
            }
            if let Some((twin, parts)) = cost_border(patch, edge, cell) {
                let (key, first) = (patch.key(edge), nodes.len() as u8);
                nodes.extend((1..parts).map(|part| (divide(key, f64::from(part) / f64::from(parts)), edge)));
                for side in [edge, twin] {
                    on_border[side.triangle()][side.corner()] = [first, nodes.len() as u8];
                }
            }
        }
        if on_border.as_flattened().iter().all(|[first, end]| first == end) {
            on_border.clear();
        }
        Nodes {
            points: nodes.iter().map(|node| node.0).collect(),
            triangles: nodes.iter().filter(|_| patch.has_terrain()).map(|node| node.1.triangle() as u8).collect(),
            portal_of: portal_of.into(),
            portal_starts: portal_starts.into(),
            of_vertex: of_vertex.into(),
            on_border: on_border.into(),
            widest_spacing,
        }
    }

    /// No sampling within the portals' `parts` gives a patch more nodes than this.
    pub fn most(patch: &Patch, cell: f32) -> usize {
        let samples = patch.portals.iter().map(|portal| portal.parts + 1);
        let on_borders = patch.edges().filter_map(|edge| Some(cost_border(patch, edge, cell)?.1 - 1));
        patch.vertices.len() + samples.chain(on_borders).map(usize::from).sum::<usize>()
    }

    /// A triangle that a node is on. Without terrain, the node must be a sample.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn triangle(&self, patch: &Patch, node: usize) -> usize {
        let of_portal = || patch.portals[usize::from(self.portal_of[node])].edge.triangle();
        self.triangles.get(node).map_or_else(of_portal, |&triangle| triangle.into())
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn samples(&self) -> usize {
        self.portal_of.len()
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn of_vertex(&self, vertex: usize) -> Option<usize> {
        Some(self.of_vertex[vertex]).filter(|&node| node != NO_NODE).map(usize::from)
    }

    /// A portal's own samples, from its lesser end.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn of_portal(&self, portal: usize) -> Range<usize> {
        self.portal_starts[portal].into()..self.portal_starts[portal + 1].into()
    }

    #[cfg_attr(feature = "full", inline(always))]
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
        let numbers = self.portal_starts.len() + self.of_vertex.len();
        let bytes = self.portal_of.len() + self.triangles.len();
        size_of_val(&*self.points) + bytes + 2 * numbers + size_of_val(&*self.on_border)
    }
}

/// The twin of an edge that has dearer ground across it, and the parts that it is divided into. A border's nodes belong
/// to its cheaper side, which is the one that a way along it pays for.
fn cost_border(patch: &Patch, edge: Edge, cell: f32) -> Option<(Edge, u8)> {
    let Across::Twin(twin) = patch.across(edge) else { return None };
    let [from, to] = patch.ends(edge);
    (patch.cost(edge.triangle()) < patch.cost(twin.triangle())).then(|| (twin, border_parts(from.distance(to) / cell)))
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
