//! A leaf of the hierarchy: a small mesh, with the costs of the cheapest ways from its nodes to its samples.

mod funnel;
mod legs;
mod nodes;
mod patch;
mod sampling;
mod sight;
mod strips;

pub use funnel::Funnel;
pub use legs::{Leg, Legs};
pub use patch::{Across, Edge, Patch};
pub use sampling::{Sampling, portal_parts, terrain_parts};
pub use sight::Sight;

use super::minplus::{Entry, FAR, LANES, LEAST_COST, NO_WAY, Tags, close, cost_of, entry_of, padded};
use crate::{base::require, format::TablesData};
use legs::Closure;
use nodes::Nodes;
use strips::{Corridors, Strips};

/// The most nodes in a leaf of plain ground, whose table grows with their square. The baker stays far below it.
const MOST_NODES: usize = 1024;
/// With terrain they are numbered in a byte.
const MOST_TERRAIN_NODES: usize = 255;

/// An immutable leaf. It holds no index into the rest of the map, so every version of a map can share it.
#[derive(Clone, Debug, Default)]
pub struct Leaf {
    pub patch: Patch,
    /// The cost of its cheapest ground.
    pub least_cost: f32,
    /// On plain ground.
    pub corridors: Corridors,
    /// Per portal. This and all below it are empty until the leaf has been [sampled](Leaf::sampled).
    sampling: Box<[Sampling]>,
    pub nodes: Nodes,
    /// A row for each node, with an entry for each sample.
    pub costs: Box<[Entry]>,
    /// The ways behind the costs: strips on plain ground, and legs with terrain.
    pub strips: Strips,
    pub legs: Option<Box<Legs>>,
}

impl Leaf {
    /// A leaf that has no samples yet, since they depend on its neighbours. `cell` is the level's scale.
    pub fn new(patch: Patch, cell: f32) -> Result<Leaf, &'static str> {
        let (corridors, most_nodes) = match patch.has_terrain() {
            true => (Corridors::default(), MOST_TERRAIN_NODES),
            false => (Corridors::new(&patch).ok_or("a patch has a hole or a loose part")?, MOST_NODES),
        };
        require(Nodes::most(&patch, cell) <= most_nodes, "a patch has too many samples")?;
        let least_cost = patch.costs.iter().copied().reduce(f32::min).unwrap_or(1.0);
        Ok(Leaf { patch, least_cost, corridors, ..Leaf::default() })
    }

    pub fn is_sampled_by(&self, sampling: &[Sampling]) -> bool {
        !self.costs.is_empty() && *self.sampling == *sampling
    }

    /// The leaf with these samples. Its tables are computed, unless some are given that fit it.
    pub fn sampled(self, sampling: Vec<Sampling>, cell: f32, stored: Option<TablesData>) -> Leaf {
        let nodes = Nodes::new(&self.patch, &sampling, cell);
        let mut leaf = Leaf { nodes, sampling: sampling.into(), ..self };
        if !stored.is_some_and(|stored| leaf.take_tables(stored)) {
            leaf.compute_tables();
        }
        leaf
    }

    /// Returns whether they fit.
    fn take_tables(&mut self, TablesData { costs, starts, steps, firsts }: TablesData) -> bool {
        let (nodes, samples) = (self.nodes.points.len(), self.samples());
        if self.patch.has_terrain() {
            let legs = Some(Legs::from_record(starts, steps, firsts)).filter(|legs| legs.fits(nodes, samples));
            return legs.map(|legs| self.take_legs(legs)).is_some();
        }
        (self.costs, self.strips) = (costs.into_vec().into(), Strips::from_record(starts, steps));
        self.strips.fits(&self.patch) && self.costs.len() == nodes * samples + LANES
    }

    /// The costs follow from the legs in little time, so a blob does not hold them.
    fn take_legs(&mut self, legs: Legs) {
        self.costs = legs.costs(self.samples(), |from, leg| self.cost_of_leg(from, leg));
        self.legs = Some(Box::new(legs));
    }

    pub fn table_record(&self) -> TablesData {
        let (starts, steps, firsts) = self.legs.as_deref().map_or_else(|| self.strips.record(), Legs::record);
        let costs = if self.legs.is_some() { Vec::new() } else { self.costs.to_vec() };
        TablesData { costs: costs.into(), starts, steps, firsts }
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn samples(&self) -> usize {
        self.nodes.samples()
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn cost(&self, node: usize, sample: usize) -> f32 {
        cost_of(self.costs[node * self.samples() + sample])
    }

    /// In lattice units.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn cost_of_leg(&self, from: usize, leg: Leg) -> f32 {
        self.patch.cost(leg.triangle.into()) * self.nodes.points[from].distance(self.nodes.points[usize::from(leg.to)])
    }

    fn compute_tables(&mut self) {
        let closure = self.close_graph();
        if self.patch.has_terrain() {
            return self.take_legs(Legs::new(&closure, self.samples()));
        }
        let rows = closure.costs.chunks(closure.stride.max(1)).flat_map(|row| &row[..self.samples()]);
        self.costs = rows.copied().map(entry_of).chain([NO_WAY; LANES]).collect();
        self.strips = Strips::new(&self.patch, &self.corridors);
    }

    /// Closes the graph of the nodes that see each other.
    fn close_graph(&self) -> Closure {
        let Leaf { patch, nodes, .. } = self;
        let count = nodes.points.len();
        let (stride, tags) = (padded(count), Tags::for_nodes(count));
        let (mut costs, mut triangles) = (vec![FAR; count * stride], vec![0; count * stride]);
        let mut sight = Sight::default();
        let mut look = |node: usize, triangle: usize, on_edge: Option<Edge>| {
            sight.seen.clear();
            sight.look_from::<true>(self, triangle, nodes.points[node], on_edge);
            for seen in &sight.seen {
                let other = seen.node as usize;
                let cost = tags.in_child(seen.cost.max(LEAST_COST), 0);
                if cost < costs[node * stride + other] {
                    for entry in [node * stride + other, other * stride + node] {
                        (costs[entry], triangles[entry]) = (cost, triangle as u8);
                    }
                }
            }
        };
        // Per vertex: the nodes that stand on it. They look into every triangle round it.
        let mut at_vertex: Vec<_> = (0..patch.vertices.len()).map(|at| Vec::from_iter(nodes.of_vertex(at))).collect();
        for (index, portal) in patch.portals.iter().enumerate() {
            for sample in nodes.of_portal(index) {
                match patch.end_at(portal.edge, nodes.points[sample]).map(|end| patch.vertex(end)) {
                    Some(vertex) if nodes.of_vertex(vertex) == Some(sample) => {}
                    Some(vertex) => at_vertex[vertex].push(sample),
                    None => look(sample, portal.edge.triangle(), Some(portal.edge)),
                }
            }
        }
        for edge in patch.edges().filter(|_| self.samples() > 0 || patch.has_terrain()) {
            at_vertex[patch.vertex(edge)].iter().for_each(|&node| look(node, edge.triangle(), None));
            nodes.on_border(edge).for_each(|node| look(node, edge.triangle(), Some(edge)));
        }
        (0..count).for_each(|node| costs[node * stride + node] = 0.0);
        close(&mut costs, stride, &nodes.bends(), tags);
        Closure { nodes: count, stride, tags, costs, triangles }
    }

    pub fn heap_bytes(&self) -> usize {
        let ways = self.strips.heap_bytes() + self.legs.as_deref().map_or(0, Legs::heap_bytes);
        let tables = size_of_val(&*self.sampling) + self.nodes.heap_bytes() + size_of_val(&*self.costs) + ways;
        size_of::<Leaf>() + self.patch.heap_bytes() + self.corridors.heap_bytes() + tables
    }
}
