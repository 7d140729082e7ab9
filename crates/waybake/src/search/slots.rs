//! A number for each triangle that a search has come to, at a cost that does not grow with the map.

use crate::navmesh::{ClusterId, NavMesh, TriangleId};

pub const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// Per cluster: where its triangles are in `numbers`.
    starts: Vec<u32>,
    seen: Vec<ClusterId>,
    numbers: Vec<u32>,
}

impl Slots {
    /// Makes every triangle [`UNSEEN`].
    pub fn clear(&mut self, mesh: &NavMesh) {
        self.seen.drain(..).for_each(|leaf| self.starts[leaf.0 as usize] = UNSEEN);
        self.starts.resize(mesh.cluster_count(), UNSEEN);
        self.numbers.clear();
    }

    #[inline]
    pub fn of(&mut self, mesh: &NavMesh, TriangleId { leaf, index }: TriangleId) -> &mut u32 {
        let start = &mut self.starts[leaf.0 as usize];
        if *start == UNSEEN {
            *start = self.numbers.len() as u32;
            self.seen.push(leaf);
            self.numbers.resize(self.numbers.len() + mesh.leaf(leaf).patch.triangles.len(), UNSEEN);
        }
        &mut self.numbers[*start as usize + index]
    }
}
