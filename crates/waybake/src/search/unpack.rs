//! Unpacking a meeting of two climbs into the samples that the route passes, leaf by leaf.

use super::climb::{Climb, Meeting};
use crate::navmesh::{
    ClusterId, Content, NavMesh,
    minplus::{Tags, is_way},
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
    /// A linked list of hops in any cluster.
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
    /// Writes the hops from the start to the goal, each in one leaf. `None` only if a blob's tables contradict each other.
    pub fn trace(&mut self, mesh: &NavMesh, climbs: &[Climb; 2], meeting: Meeting, hops: &mut Vec<Hop>) -> Option<()> {
        self.pieces.clear();
        self.trace_down(mesh, &climbs[0], meeting.levels[0], meeting.sample, meeting.costs[0])?;
        self.pieces.reverse();
        self.pieces.iter_mut().for_each(|piece| piece.ends.reverse());
        self.trace_down(mesh, &climbs[1], meeting.levels[1], meeting.sample, meeting.costs[1])?;
        self.pieces.iter_mut().zip(1..).for_each(|(piece, next)| piece.next = next);
        let last = self.pieces.len() - 1;
        self.queue.clear();
        self.queue.extend(1..last as u32);
        self.unpack(mesh)?;

        hops.clear();
        hops.push(self.pieces[0].hop());
        let mut at = 0;
        while at != last {
            at = self.pieces[at].next as usize;
            let hop = self.pieces[at].hop();
            let Content::Leaf(placed) = &mesh.cluster(hop.cluster).content else { return None };
            (placed.is_open && hop.from != END && (hop.to != END || at == last)).then(|| hops.push(hop))?;
        }
        Some(())
    }

    /// Appends the pieces from a sample of a level, which costs `cost`, to the climb's end.
    fn trace_down(
        &mut self,
        mesh: &NavMesh,
        climb: &Climb,
        top: usize,
        mut sample: usize,
        mut cost: f32,
    ) -> Option<()> {
        for levels in climb.levels[..=top].windows(2).rev() {
            let (below, level) = (levels[0], levels[1]);
            let pair = mesh.pair(level.cluster);
            let side = usize::from(mesh.cluster(below.cluster).side);
            // A climb records no ways. The same sum gives the same bits, so the way is found by adding again.
            if pair.down(sample, side).is_none_or(|sample| climb.costs(below)[sample] != cost) {
                let cut = &climb.costs(level)[..pair.cut()];
                let stride = pair.samples();
                let node = (0..cut.len())
                    .find(|&node| is_way(cut[node]) && pair.table[node * stride + sample] + cut[node] == cost)?;
                self.pieces.push(Piece { cluster: level.cluster, ends: [sample as u16, node as u16], next: 0 });
                (sample, cost) = (node, cut[node]);
            }
            sample = pair.down(sample, side)?;
        }
        self.pieces.push(Piece { cluster: climb.levels[0].cluster, ends: [sample as u16, END as u16], next: 0 });
        Some(())
    }

    /// Takes each queued piece down to a child, or splits it at a sample of the cut, until all are in leaves.
    ///
    /// Which it will be cannot be predicted, and most entries are not in the cache. So the pieces take turns, and both
    /// outcomes are computed without a branch: the processor can then wait for many entries at once.
    fn unpack(&mut self, mesh: &NavMesh) -> Option<()> {
        let most_turns = 4096 + 64 * mesh.islands().len();
        let mut turn = 0;
        while let Some(&index) = self.queue.get(turn) {
            turn += 1;
            let Piece { cluster, ends: [from, to], next } = self.pieces[index as usize];
            let pair = mesh.pair(cluster);
            if turn > most_turns || usize::from(from.max(to)) >= pair.samples() {
                return None;
            }
            let via = Tags::for_nodes(pair.cut()).raw(pair.entry(from.into(), to.into()));
            let is_split = via >= 2;
            let side = via % 2;
            let node = via.wrapping_sub(2) as u16;
            let new = self.pieces.len() as u32;
            let ends = [pair.down_or_absent(from.into(), side), pair.down_or_absent(to.into(), side)];
            self.pieces[index as usize] = Piece {
                cluster: select_unpredictable(is_split, cluster, pair.children[side]),
                ends: select_unpredictable(is_split, [from, node], ends),
                next: select_unpredictable(is_split, new, next),
            };
            self.pieces.push(Piece { cluster, ends: [node, to], next });
            self.pieces.truncate(new as usize + usize::from(is_split));
            let queued = self.queue.len() + usize::from(is_split | !pair.is_leaf[side]) + usize::from(is_split);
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
