//! The ways through a leaf with terrain, as straight *legs* from node to node.

use crate::{
    format::List,
    navmesh::minplus::{Entry, FAR, LANES, LEAST_COST, NO_WAY, Tags, Via, entry_of, is_way},
};

/// A straight line from a node, over ground of one cost.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub to: u8,
    /// A triangle of that cost.
    pub triangle: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Legs {
    /// Per node, and one more: its first leg.
    starts: Box<[u16]>,
    /// Only those that are the cheapest way between their ends.
    legs: Box<[Leg]>,
    /// Per node and sample: which of the node's legs the cheapest way there begins with.
    firsts: Box<[u8]>,
}

/// The costs between all the nodes of a leaf, while they still have their tags.
pub struct Closure {
    pub nodes: usize,
    pub stride: usize,
    pub tags: Tags,
    pub costs: Vec<f32>,
    /// Beside `costs`: the triangle that gives a straight line its cost.
    pub triangles: Vec<u8>,
}

impl Legs {
    pub fn new(closure: &Closure, samples: usize) -> Legs {
        let Closure { nodes, stride, tags, .. } = *closure;
        let mut starts = vec![0];
        let mut legs = Vec::new();
        let mut firsts = Vec::with_capacity(nodes * samples);
        for from in 0..nodes {
            let row = &closure.costs[from * stride..][..nodes];
            let mut numbers = [u8::MAX; 256];
            let straight = (0..nodes).filter(|&to| to != from && is_way(row[to]) && tags.via(row[to]) == Via::Child(0));
            for (number, to) in straight.enumerate() {
                numbers[to] = number as u8;
                legs.push(Leg { to: to as u8, triangle: closure.triangles[from * stride + to] });
            }
            starts.push(legs.len() as u16);
            firsts.extend((0..samples).map(|mut to| {
                // The way is halved until it is straight.
                while let (Via::Node(node), true) = (tags.via(row[to]), is_way(row[to])) {
                    to = node;
                }
                numbers[to]
            }));
        }
        Legs { starts: starts.into(), legs: legs.into(), firsts: firsts.into() }
    }

    /// The result has still to be checked with [`Legs::fits`].
    pub fn from_record(starts: List<u32>, legs: List<(u8, u8)>, firsts: List<u8>) -> Legs {
        let legs = legs.iter().map(|&(to, triangle)| Leg { to, triangle }).collect();
        Legs { starts: starts.iter().map(|&start| start as u16).collect(), legs, firsts: firsts.into_vec().into() }
    }

    pub fn record(&self) -> (List<u32>, List<(u8, u8)>, List<u8>) {
        let legs = self.legs.iter().map(|leg| (leg.to, leg.triangle)).collect();
        (self.starts.iter().copied().map(u32::from).collect(), legs, self.firsts.to_vec().into())
    }

    pub fn fits(&self, nodes: usize, samples: usize) -> bool {
        self.starts.len() == nodes + 1
            && self.starts.is_sorted()
            && usize::from(self.starts[nodes]) == self.legs.len()
            && self.legs.iter().all(|leg| usize::from(leg.to) < nodes)
            && self.firsts.len() == nodes * samples
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn from(&self, node: usize) -> &[Leg] {
        &self.legs[self.starts[node].into()..self.starts[node + 1].into()]
    }

    /// The first leg of the way from a node to another that is one of the leaf's `samples`.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn first(&self, node: usize, sample: usize, samples: usize) -> Option<Leg> {
        self.from(node).get(usize::from(self.firsts[node * samples + sample])).copied()
    }

    /// A leaf's table: per node and sample, the cost of following the first legs there. Legs that go round in a circle
    /// are no way.
    pub fn costs(&self, samples: usize, cost_of_leg: impl Fn(usize, Leg) -> f32) -> Box<[Entry]> {
        const UNKNOWN: f32 = -1.0;
        let nodes = self.starts.len() - 1;
        let mut entries = vec![NO_WAY; nodes * samples + LANES];
        let (mut costs, mut trail) = (vec![UNKNOWN; nodes], Vec::new());
        for sample in 0..samples {
            costs.fill(UNKNOWN);
            costs[sample] = 0.0;
            for start in 0..nodes {
                let mut node = start;
                while costs[node] == UNKNOWN {
                    costs[node] = FAR;
                    let Some(leg) = self.first(node, sample, samples) else { break };
                    trail.push((node, leg));
                    node = leg.to.into();
                }
                while let Some((node, leg)) = trail.pop() {
                    costs[node] = costs[usize::from(leg.to)] + cost_of_leg(node, leg).max(LEAST_COST);
                }
                entries[start * samples + sample] = entry_of(costs[start]);
            }
        }
        entries.into()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Legs>() + size_of_val(&*self.starts) + size_of_val(&*self.legs) + self.firsts.len()
    }
}
