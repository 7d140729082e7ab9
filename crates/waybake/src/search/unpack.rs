//! Unpacking what the tables have found into the samples that the route passes, leaf by leaf.

use super::climb::Climb;
use crate::navmesh::{
    ClusterId, Content, NavMesh,
    minplus::{cost_of, is_way},
};
use std::hint::select_unpredictable;

/// In a hop: the route's start or goal, in place of a sample.
pub const END: usize = u16::MAX as usize;

/// A way between two samples of a cluster.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub cluster: ClusterId,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Unpacker {
    /// Hops in any cluster. While they are unpacked, they are a linked list.
    pieces: Vec<Piece>,
    /// The pieces that are in pairs, and have still to be unpacked.
    queue: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    cluster: ClusterId,
    ends: [u16; 2],
    next: u32,
}

impl Unpacker {
    /// A way is put together backwards. This begins it, with the part from a sample of a climb's level to its end.
    pub fn begin(&mut self, mesh: &NavMesh, goal: &Climb, level: usize, sample: usize, cost: f32) -> Option<()> {
        self.pieces.clear();
        self.trace_down(mesh, goal, level, sample, cost)?;
        self.turn_round();
        Some(())
    }

    fn turn_round(&mut self) {
        self.pieces.reverse();
        self.pieces.iter_mut().for_each(|piece| piece.ends.reverse());
    }

    /// Adds the part before, which is a way between two border samples of a block.
    pub fn add(&mut self, mesh: &NavMesh, Hop { cluster, from, to }: Hop) {
        let cut = mesh.cut_of(cluster);
        self.pieces.push(Piece { cluster, ends: [(cut + to) as u16, (cut + from) as u16], next: 0 });
    }

    /// Adds the parts from a sample of a level, which costs `cost`, to the climb's end.
    pub fn trace_down(
        &mut self,
        mesh: &NavMesh,
        climb: &Climb,
        top: usize,
        mut sample: usize,
        mut cost: f32,
    ) -> Option<()> {
        for levels in climb.levels[..=top].windows(2).rev() {
            let (below, level) = (levels[0], levels[1]);
            let table = mesh.table(level.cluster);
            let side = usize::from(mesh.cluster(below.cluster).side);
            // A climb records no ways. The same sum gives the same bits, so the way is found by adding again.
            if table.down(sample, side).is_none_or(|sample| climb.costs(below)[sample] != cost) {
                let cut = &climb.costs(level)[..table.cut()];
                let sum = |node: usize| cost_of(table.costs[node * table.samples() + sample]) + cut[node];
                let node = (0..cut.len()).find(|&node| is_way(cut[node]) && sum(node) == cost)?;
                if node != sample {
                    self.pieces.push(Piece { cluster: level.cluster, ends: [sample as u16, node as u16], next: 0 });
                }
                (sample, cost) = (node, cut[node]);
            }
            sample = table.down(sample, side)?;
        }
        self.pieces.push(Piece { cluster: climb.levels[0].cluster, ends: [sample as u16, END as u16], next: 0 });
        Some(())
    }

    /// Appends the hops from the start to the goal, each in one leaf. `None` only if a blob's tables are not its mesh's.
    pub fn finish(&mut self, mesh: &NavMesh, hops: &mut Vec<Hop>) -> Option<()> {
        self.turn_round();
        self.queue.clear();
        for (piece, index) in self.pieces.iter_mut().zip(0..) {
            piece.next = index + 1;
            if let Content::Pair(_) = mesh.cluster(piece.cluster).content {
                self.queue.push(index);
            }
        }
        let last = self.pieces.len() - 1;
        self.unpack(mesh)?;

        hops.push(self.pieces[0].hop());
        let mut at = 0;
        while at != last {
            at = self.pieces[at].next as usize;
            let hop = self.pieces[at].hop();
            let Content::Leaf(placed) = &mesh.cluster(hop.cluster).content else { return None };
            let is_sample = |sample: usize| sample < placed.leaf.samples();
            (placed.is_open && is_sample(hop.from) && (is_sample(hop.to) || at == last)).then(|| hops.push(hop))?;
        }
        Some(())
    }

    /// Takes each queued piece down to a child, or splits it at a sample of the cut, until all are in leaves.
    ///
    /// Which it will be cannot be predicted, and most entries are not in the cache. So the pieces take turns, and both
    /// outcomes are computed without a branch: the processor can then wait for many entries at once.
    fn unpack(&mut self, mesh: &NavMesh) -> Option<()> {
        let most_turns = 4096 + 64 * mesh.cluster_count();
        let mut turn = 0;
        while let Some(&index) = self.queue.get(turn) {
            turn += 1;
            let Piece { cluster, ends: [from, to], next } = self.pieces[index as usize];
            let (children, table) = (mesh.pair(cluster).children, mesh.table(cluster));
            if turn > most_turns || usize::from(from.max(to)) >= table.samples() {
                return None;
            }
            let via = usize::from(table.via(from.into(), to.into()));
            let is_split = via >= 2;
            let side = via % 2;
            let node = via.wrapping_sub(2) as u16;
            let new = self.pieces.len() as u32;
            let ends = [from, to].map(|end| table.down_or_absent(end.into(), side).into());
            self.pieces[index as usize] = Piece {
                cluster: select_unpredictable(is_split, cluster, children[side]),
                ends: select_unpredictable(is_split, [from, node], ends),
                next: select_unpredictable(is_split, new, next),
            };
            self.pieces.push(Piece { cluster, ends: [node, to], next });
            self.pieces.truncate(new as usize + usize::from(is_split));
            let queued = self.queue.len() + usize::from(is_split | !table.is_leaf[side]) + usize::from(is_split);
            self.queue.extend([index, new]);
            self.queue.truncate(queued);
        }
        Some(())
    }
}

impl Piece {
    fn hop(self) -> Hop {
        Hop { cluster: self.cluster, from: self.ends[0].into(), to: self.ends[1].into() }
    }
}
