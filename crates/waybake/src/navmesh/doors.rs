//! Opening and closing doors: switching some leaves, and then computing the tables above them.

use super::{ClusterId, Content, NavMesh, OneThread};
use crate::geometry::Bounds;

impl NavMesh {
    /// Brings the leaves that meet `bounds` into line with the doors.
    pub(crate) fn update_doors(&mut self, bounds: Bounds, open_doors: &[bool]) {
        let mut changed = Vec::new();
        self.descend(ClusterId::ROOT, bounds, &mut |id, cluster| {
            if let Content::Leaf(placed) = &cluster.content
                && placed.is_open != placed.leaf.patch.is_open(open_doors)
            {
                changed.push(id);
            }
            true
        });
        for &id in &changed {
            let placed = self.placed_mut(id);
            placed.is_open = !placed.is_open;
        }
        self.update_tables(&changed, &OneThread);
    }
}
