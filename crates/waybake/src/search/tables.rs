//! The part of a search that plain ground and terrain share: from two locations to the hops between them.

use super::{
    climb::{Climb, Meeting, meet},
    flood::{Arrival, Flood, Grain},
    unpack::{Hop, Unpacker},
};
use crate::{
    geometry::Bounds,
    navmesh::{
        ClusterId, Location, NavMesh, TriangleId,
        minplus::{FAR, Row},
        snap_into,
    },
};

#[derive(Clone, Debug, Default)]
pub struct TableSearch {
    /// From the start, and from the goal.
    pub climbs: [Climb; 2],
    flood: Flood,
    unpacker: Unpacker,
}

/// Where the two halves of the cheapest way come together.
#[derive(Clone, Copy)]
enum Junction {
    Cut(Meeting),
    /// A border sample of the goal's block.
    Border {
        sample: usize,
        cost: f32,
    },
}

impl Junction {
    fn cost(self) -> f32 {
        match self {
            Junction::Cut(meeting) => meeting.cost(),
            Junction::Border { cost, .. } => cost,
        }
    }
}

impl TableSearch {
    /// The cost of the cheapest way through samples, if it is under `bound`.
    pub fn cost(&mut self, mesh: &NavMesh, ends: [Location; 2], bound: f32) -> Option<f32> {
        self.search(mesh, ends, bound).map(Junction::cost)
    }

    fn search(&mut self, mesh: &NavMesh, ends: [Location; 2], bound: f32) -> Option<Junction> {
        for (climb, end) in self.climbs.iter_mut().zip(ends) {
            climb.start(mesh, end);
        }
        let outcome = meet(mesh, &mut self.climbs, ends.map(|end| end.point), bound);
        let within = outcome.meeting.map(Junction::Cut);
        if !outcome.may_leave {
            return within;
        }
        let [start, goal] = &self.climbs;
        let bound = within.map_or(bound, Junction::cost);
        self.flood.begin(mesh, Grain::Blocks, Bounds::around([ends[1].point]), bound);
        self.flood.seed(mesh, 0, start.top().cluster, 0.0, start.border_costs());
        let beyond = self.flood.reach(mesh, goal.top().cluster, goal.border_costs(), bound);
        beyond.map(|(cost, sample)| Junction::Border { sample, cost }).or(within)
    }

    /// Appends the hops of a way. `None` only if a blob's tables are not its mesh's.
    fn trace(&mut self, mesh: &NavMesh, junction: Junction, hops: &mut Vec<Hop>) -> Option<()> {
        let TableSearch { climbs: [start, goal], flood, unpacker } = self;
        match junction {
            Junction::Cut(Meeting { levels, costs, sample }) => {
                unpacker.begin(mesh, goal, levels[1], sample, costs[1])?;
                unpacker.trace_down(mesh, start, levels[0], sample, costs[0])?;
            }
            Junction::Border { mut sample, .. } => {
                let mut block = goal.top().cluster;
                let top = goal.levels.len() - 1;
                unpacker.begin(mesh, goal, top, mesh.cut_of(block) + sample, goal.border_costs()[sample])?;
                let sample = loop {
                    match flood.arrival(block, sample) {
                        Arrival::FromSeed { sample, .. } => break sample,
                        Arrival::Across(hop) => {
                            unpacker.add(mesh, hop);
                            (block, sample) = (hop.cluster, hop.from);
                        }
                    }
                };
                let (top, cut) = (start.levels.len() - 1, mesh.cut_of(start.top().cluster));
                unpacker.trace_down(mesh, start, top, cut + sample, start.border_costs()[sample])?;
            }
        }
        unpacker.finish(mesh, hops)
    }
}

/// What leads a walk from leaf to leaf: any hops that it is known to begin with, and the tables for the rest.
pub struct Guide<'a> {
    pub tables: &'a mut TableSearch,
    pub known: &'a [Hop],
}

impl Guide<'_> {
    /// Writes the hops of the cheapest way through samples, if it costs less than `bound`, and returns that cost. After
    /// known hops there is no bound, and the cost is that of the rest.
    pub fn find(&mut self, mesh: &NavMesh, [from, to]: [Location; 2], bound: f32, hops: &mut Vec<Hop>) -> Option<f32> {
        let last = self.known.last();
        let junction = match last {
            None => self.tables.search(mesh, [from, to], bound)?,
            Some(hop) => self.tables.search(mesh, [node_location(mesh, hop.cluster, hop.to), to], FAR)?,
        };
        hops.clear();
        hops.extend_from_slice(self.known);
        self.tables.trace(mesh, junction, hops)?;
        if let Some(hop) = last {
            hops[self.known.len()].from = hop.to;
            self.tables.climbs[0].start(mesh, from);
        }
        Some(junction.cost())
    }

    /// The nodes that each end of the last way sees.
    pub fn seen(&self) -> [&[Row]; 2] {
        self.tables.climbs.each_ref().map(|climb| &climb.sight.seen[..])
    }
}

/// Where a sample is or, with terrain, any node.
#[inline]
pub fn node_location(mesh: &NavMesh, cluster: ClusterId, node: usize) -> Location {
    let leaf = mesh.leaf(cluster);
    let index = leaf.nodes.triangle(&leaf.patch, node);
    let point = snap_into(leaf.patch.corners(index), leaf.nodes.points[node].to_units());
    Location { point, triangle: TriangleId { leaf: cluster, index } }
}
