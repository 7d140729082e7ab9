//! Unpacking a meeting of two climbs into the samples that the route passes, leaf by leaf.

use super::climb::{Climb, Meeting};
use crate::{
    hierarchy::{Body, ClusterId, Hierarchy},
    table::Via,
};

/// In a hop: the route's start or goal, in place of a sample.
pub const END: usize = usize::MAX;

/// A way between two samples of a cluster.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub cluster: ClusterId,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Hops {
    /// From the start to the goal, each in one leaf.
    pub list: Vec<Hop>,
    pending: Vec<Hop>,
}

impl Hops {
    /// `None` only if a blob's tables contradict each other.
    pub fn trace(&mut self, mesh: &Hierarchy, climbs: &[Climb; 2], meeting: Meeting) -> Option<()> {
        self.list.clear();
        self.trace_down(mesh, &climbs[0], meeting.levels[0], meeting.sample)?;
        self.list.reverse();
        self.list.iter_mut().for_each(|hop| (hop.from, hop.to) = (hop.to, hop.from));
        self.trace_down(mesh, &climbs[1], meeting.levels[1], meeting.sample)
    }

    /// Appends the hops from a sample of a level to the climb's end.
    fn trace_down(&mut self, mesh: &Hierarchy, climb: &Climb, top: usize, mut sample: usize) -> Option<()> {
        let mut budget = 4096 + 64 * mesh.islands().len();
        for levels in climb.levels[..=top].windows(2).rev() {
            let (below, level) = (levels[0], levels[1]);
            let (pair, side) = (mesh.pair(level.cluster), usize::from(mesh.cluster(below.cluster).side));
            let (cost, costs_below) = (climb.costs(level)[sample], climb.border_costs(below));
            // A climb records no ways. The same sum gives the same bits, so the way is found by adding again.
            let place = match pair.down(sample, side) {
                Some(place) if costs_below[place] == cost => place,
                _ => {
                    let mut crossings = (0..pair.cut()).filter_map(|node| Some((node, pair.down(node, side)?)));
                    let entry = |node: usize| pair.table[node * pair.samples() + sample];
                    let (node, place) = crossings.find(|&(node, place)| entry(node) + costs_below[place] == cost)?;
                    self.unpack(mesh, Hop { cluster: level.cluster, from: sample, to: node }, &mut budget)?;
                    place
                }
            };
            sample = below.cut_size() + place;
        }
        self.list.push(Hop { cluster: climb.levels[0].cluster, from: sample, to: END });
        Some(())
    }

    /// Appends the hops in leaves that make up a hop in any cluster.
    fn unpack(&mut self, mesh: &Hierarchy, whole: Hop, budget: &mut usize) -> Option<()> {
        self.pending.clear();
        self.pending.push(whole);
        while let Some(mut hop) = self.pending.pop() {
            while hop.from != hop.to {
                *budget = budget.checked_sub(1)?;
                let pair = match &mesh.cluster(hop.cluster).body {
                    Body::Pair(pair) => pair,
                    Body::Leaf(placed) if placed.is_open => {
                        self.list.push(hop);
                        break;
                    }
                    _ => return None,
                };
                match pair.via(hop.from, hop.to) {
                    Via::Node(node) if node >= pair.cut() => return None,
                    Via::Node(node) => {
                        self.pending.push(Hop { from: node, ..hop });
                        hop.to = node;
                    }
                    Via::Child(side) => {
                        let cluster = pair.children[side];
                        let cut = if let Body::Pair(child) = &mesh.cluster(cluster).body { child.cut() } else { 0 };
                        hop =
                            Hop { cluster, from: cut + pair.down(hop.from, side)?, to: cut + pair.down(hop.to, side)? };
                    }
                }
            }
        }
        Some(())
    }
}
