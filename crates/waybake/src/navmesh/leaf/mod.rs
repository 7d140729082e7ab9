//! A leaf of the hierarchy: a small mesh, with the costs of the cheapest ways between its nodes.

mod funnel;
mod nodes;
mod patch;
mod sight;
mod strips;

pub use funnel::Funnel;
pub use patch::{Across, Edge, Patch, border_parts, portal_parts};
pub use sight::Sight;

use super::minplus::{FAR, LANES, LEAST_COST, Tags, close, is_sane, padded};
use crate::{base::require, format::TablesData};
use nodes::Nodes;
use strips::{Corridors, Strips};

/// The most nodes in a leaf, whose table grows with their square. The baker stays far below it.
const MOST_NODES: usize = 1024;

/// An immutable leaf. It holds no index into the rest of the map, so every version of a map can share it.
#[derive(Debug)]
pub struct Leaf {
    pub patch: Patch,
    pub nodes: Nodes,
    pub corridors: Corridors,
    /// A row for each node, of [`Leaf::columns`] entries.
    pub costs: Box<[f32]>,
    pub strips: Strips,
}

impl Leaf {
    /// The tables are computed unless they are given.
    pub fn new(patch: Patch, cell: f32, stored: Option<TablesData>) -> Result<Leaf, &'static str> {
        let corridors = if patch.has_terrain() { Some(Corridors::default()) } else { Corridors::new(&patch) };
        let corridors = corridors.ok_or("a patch has a hole or a loose part")?;
        let nodes = Nodes::new(&patch, cell);
        require(nodes.points.len() <= MOST_NODES, "a patch has too many samples")?;
        let mut leaf = Leaf { patch, nodes, corridors, costs: Box::default(), strips: Strips::default() };
        if let Some(TablesData { costs, strip_starts, strip_steps }) = stored {
            leaf.costs = costs.into_vec().into();
            leaf.strips = Strips::from_record(strip_starts, strip_steps);
            require(leaf.tables_fit(), "a table does not fit its patch")?;
        } else {
            leaf.costs = leaf.compute_costs();
            if !leaf.patch.has_terrain() {
                leaf.strips = Strips::new(&leaf.patch, &leaf.corridors);
            }
        }
        Ok(leaf)
    }

    pub fn table_record(&self) -> TablesData {
        let (strip_starts, strip_steps) = self.strips.record();
        TablesData { costs: self.costs.to_vec().into(), strip_starts, strip_steps }
    }

    /// The nodes that the table has ways to. On plain ground only the samples are needed: the funnel finds the rest.
    #[inline(always)]
    pub fn columns(&self) -> usize {
        if self.patch.has_terrain() { self.nodes.points.len() } else { self.nodes.samples() }
    }

    #[inline(always)]
    pub fn cost(&self, from: usize, to: usize) -> f32 {
        self.costs[from * self.columns() + to]
    }

    pub fn tags(&self) -> Tags {
        Tags::for_nodes(self.nodes.points.len())
    }

    fn tables_fit(&self) -> bool {
        self.costs.len() == self.nodes.points.len() * self.columns() + LANES
            && is_sane(&self.costs)
            && (self.patch.has_terrain() || self.strips.fits(&self.patch))
    }

    /// Closes the graph of the nodes that see each other.
    fn compute_costs(&self) -> Box<[f32]> {
        let Leaf { patch, nodes, .. } = self;
        let count = nodes.points.len();
        let stride = padded(nodes.points.len());
        let tags = self.tags();
        let mut table = vec![FAR; count * stride];
        let mut sight = Sight::default();
        let mut look = |node: usize, triangle: usize, on_edge: Option<Edge>| {
            sight.seen.clear();
            sight.look_from::<true>(self, triangle, nodes.points[node], on_edge);
            for seen in &sight.seen {
                let other = seen.node as usize;
                let cost = tags.in_child(seen.cost.max(LEAST_COST), 0);
                for entry in [node * stride + other, other * stride + node] {
                    table[entry] = table[entry].min(cost);
                }
            }
        };
        // Per vertex: the samples that stand on it. They look into every triangle round it.
        let mut at_vertex = vec![Vec::new(); patch.vertices.len()];
        for (index, portal) in patch.portals.iter().enumerate() {
            for sample in nodes.of_portal(index) {
                match [portal.edge, portal.edge.next()].iter().find(|&&end| patch.start(end) == nodes.points[sample]) {
                    Some(&end) => at_vertex[patch.vertex(end)].push(sample),
                    None => look(sample, portal.edge.triangle(), Some(portal.edge)),
                }
            }
        }
        for edge in patch.edges().filter(|_| self.columns() > 0) {
            let corner = nodes.of_vertex(patch.vertex(edge)).filter(|&node| node >= nodes.samples());
            at_vertex[patch.vertex(edge)]
                .iter()
                .copied()
                .chain(corner)
                .for_each(|node| look(node, edge.triangle(), None));
            nodes.on_border(edge).for_each(|node| look(node, edge.triangle(), Some(edge)));
        }
        (0..count).for_each(|node| table[node * stride + node] = 0.0);
        close(&mut table, stride, &nodes.bends(), tags);
        let mut costs = Vec::with_capacity(count * self.columns() + LANES);
        (0..count).for_each(|node| costs.extend_from_slice(&table[node * stride..][..self.columns()]));
        costs.extend([FAR; LANES]);
        costs.into()
    }

    pub fn heap_bytes(&self) -> usize {
        let tables = size_of_val(&*self.costs) + self.strips.heap_bytes();
        size_of::<Leaf>() + self.patch.heap_bytes() + self.nodes.heap_bytes() + self.corridors.heap_bytes() + tables
    }
}
