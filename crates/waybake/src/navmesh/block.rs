//! Blocks: the highest clusters that have tables. A route between two of them is searched for over their borders.
//!
//! Where narrow passages divide a map, it is one block. On rough ground a block is a few dozen tiles across.

use super::{
    ClusterId, Content, NavMesh,
    minplus::{Entry, LANES, NO_WAY, cost_of, entry_of},
};
use std::sync::Arc;

#[derive(Debug, PartialEq)]
pub struct Block {
    /// A full row for each border sample.
    pub square: Arc<[Entry]>,
    /// Per border sample, and one more: its first twin.
    starts: Box<[u32]>,
    twins: Box<[Twin]>,
}

/// A border sample of another block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Twin {
    pub block: ClusterId,
    pub sample: u16,
}

impl Block {
    /// A border sample in each other block that has it.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn twins(&self, sample: usize) -> &[Twin] {
        &self.twins[self.starts[sample] as usize..self.starts[sample + 1] as usize]
    }

    /// The blocks that touch this one. Most come more than once.
    pub fn neighbours(&self) -> impl Iterator<Item = ClusterId> {
        self.twins.iter().map(|twin| twin.block)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Block>() + size_of_val(&*self.square) + size_of_val(&*self.starts) + size_of_val(&*self.twins)
    }
}

impl NavMesh {
    pub(super) fn is_block(&self, id: ClusterId) -> bool {
        let cluster = self.cluster(id);
        let is_highest = id == ClusterId::ROOT || self.border_points(cluster.parent).is_none();
        is_highest && self.border_points(id).is_some() && !matches!(cluster.content, Content::Empty)
    }

    /// The block that a leaf is in.
    fn block_above(&self, mut id: ClusterId) -> ClusterId {
        while id != ClusterId::ROOT && self.pair(self.cluster(id).parent).table.is_some() {
            id = self.cluster(id).parent;
        }
        id
    }

    /// With `kept`, the cluster's table is the one that it had then, and only these neighbours may have new ones.
    pub(super) fn compute_block(&self, id: ClusterId, kept: Option<(&Block, &[ClusterId])>) -> Block {
        let count = self.border_points(id).map_or(0, <[_]>::len);
        let (mut starts, mut twins) = (vec![0], Vec::new());
        for sample in 0..count {
            let first = twins.len();
            let known = kept.map(|(block, changed)| (block.twins(sample), changed)).filter(|(twins, changed)| {
                let stands = |block| self.cluster(block).block.is_some() && changed.binary_search(&block).is_err();
                twins.iter().all(|twin| stands(twin.block))
            });
            if let Some((known, _)) = known {
                twins.extend_from_slice(known);
            } else {
                let (leaf, sample) = self.sample_below(id, sample);
                self.twins_of(leaf, sample, |leaf, sample| {
                    let block = self.block_above(leaf);
                    if block != id && twins[first..].iter().all(|twin: &Twin| twin.block != block) {
                        twins
                            .extend(self.sample_above(leaf, sample, block).map(|at| Twin { block, sample: at as u16 }));
                    }
                });
            }
            starts.push(twins.len() as u32);
        }
        let square = kept.map_or_else(|| self.compute_square(id, count), |(block, _)| block.square.clone());
        Block { square, starts: starts.into(), twins: twins.into() }
    }

    fn compute_square(&self, id: ClusterId, count: usize) -> Arc<[Entry]> {
        let mut square = vec![NO_WAY; count * count + LANES];
        let toll = self.toll(id);
        for a in 0..count {
            for (b, &entry) in self.border_row(id, a).iter().enumerate() {
                let entry = if toll > 0.0 { entry_of(cost_of(entry) + toll) } else { entry };
                square[a * count + b] = entry;
                square[b * count + a] = entry;
            }
        }
        square.into()
    }
}
