//! Doors and obstacles: changing some leaves, and then the tables above them.
//!
//! A baked leaf's place in the tree is a *slot*. Obstacles replace what is in a slot by a small tree that the baker
//! carves from the baked leaf, never from an earlier carving, so a mesh does not degrade with use.

use super::{Body, Cluster, ClusterId, Hierarchy, Layout, OneThread, PlacedLeaf, build::is_open};
use crate::{
    geometry::{Bounds, Point},
    mesh::Patch,
    sort::sort_by,
};
use std::sync::Arc;

impl Hierarchy {
    /// Brings the leaves that meet `bounds` into line with the doors.
    pub(crate) fn update_doors(&mut self, bounds: Bounds, open_doors: &[bool]) {
        let mut changed = Vec::new();
        self.descend(ClusterId::ROOT, bounds, &mut |id, cluster| {
            if let Body::Leaf(placed) = &cluster.body
                && placed.is_open != is_open(&placed.leaf, open_doors)
            {
                changed.push(id);
            }
            true
        });
        for &id in &changed {
            if let Body::Leaf(placed) = &mut self.cluster_mut(id).body {
                placed.is_open = !placed.is_open;
            }
        }
        self.reprice(self.ancestors(&changed), &OneThread);
    }

    /// Puts a carved tree in each slot, or with `None` its baked leaf. After an error the hierarchy is unusable.
    pub(crate) fn refill(
        &mut self,
        slots: Vec<(ClusterId, Option<Layout>)>,
        open_doors: &[bool],
    ) -> Result<(), &'static str> {
        let ancestors = self.ancestors(&slots.iter().map(|slot| slot.0).collect::<Vec<_>>());
        let mut unpriced = ancestors.clone();
        for (slot, layout) in slots {
            let baked = Arc::new(self.baked(slot).clone());
            self.clear(slot);
            if let Some(layout) = layout {
                self.cluster_mut(slot).baked = Some(baked);
                unpriced.extend(self.plant(slot, layout, None, open_doors, &OneThread)?);
            } else {
                let placed = PlacedLeaf { is_open: is_open(&baked.leaf, open_doors), ..Arc::unwrap_or_clone(baked) };
                let cluster = self.cluster_mut(slot);
                (cluster.body, cluster.baked) = (Body::Leaf(placed), None);
            }
        }
        for id in ancestors {
            let pair = self.join(self.pair(id).children)?;
            let bounds = self.cluster(pair.children[0]).bounds.union(self.cluster(pair.children[1]).bounds);
            let cluster = self.cluster_mut(id);
            (cluster.body, cluster.bounds) = (Body::Pair(pair), bounds);
        }
        // A portal that has met no twin on the way to the root is a wall.
        for portal in self.border(ClusterId::ROOT) {
            self.set_neighbour(portal, None);
        }
        self.reprice(unpriced, &OneThread);
        Ok(())
    }

    /// Empties a cluster, and frees the ids of those below it.
    fn clear(&mut self, id: ClusterId) {
        if let Body::Pair(pair) = std::mem::replace(&mut self.cluster_mut(id).body, Body::Empty) {
            for child in pair.children {
                self.clear(child);
                self.vacant.push(child);
            }
        }
    }

    /// The clusters above these, the deepest first.
    fn ancestors(&self, ids: &[ClusterId]) -> Vec<ClusterId> {
        let parent = |&id: &ClusterId| (id != ClusterId::ROOT).then(|| self.cluster(id).parent);
        let mut ancestors: Vec<_> = ids.iter().flat_map(|id| std::iter::successors(parent(id), parent)).collect();
        sort_by(&mut ancestors, |&a, &b| (self.cluster(b).depth, a).cmp(&(self.cluster(a).depth, b)));
        ancestors.dedup();
        ancestors
    }

    /// Visits the clusters that meet `bounds`, from the top, and below each for which `visit` returns true.
    pub(crate) fn descend(&self, id: ClusterId, bounds: Bounds, visit: &mut impl FnMut(ClusterId, &Cluster) -> bool) {
        let cluster = self.cluster(id);
        if cluster.bounds.meets(bounds)
            && visit(id, cluster)
            && let Body::Pair(pair) = &cluster.body
        {
            pair.children.iter().for_each(|&child| self.descend(child, bounds, visit));
        }
    }

    fn baked(&self, slot: ClusterId) -> &PlacedLeaf {
        self.cluster(slot).baked.as_deref().unwrap_or_else(|| self.placed(slot))
    }

    /// The slots whose bounds meet these.
    pub fn slots_in(&self, bounds: Bounds) -> Vec<ClusterId> {
        let mut slots = Vec::new();
        self.descend(ClusterId::ROOT, bounds, &mut |id, cluster| {
            let is_slot = cluster.baked.is_some() || matches!(cluster.body, Body::Leaf(_));
            slots.extend(is_slot.then_some(id));
            !is_slot
        });
        slots
    }

    pub fn baked_patch(&self, slot: ClusterId) -> &Patch {
        &self.baked(slot).leaf.patch
    }

    /// The baked triangles, as a slot and a number in it, that may hold a point.
    #[inline]
    pub fn baked_triangles_at(&self, point: Point) -> impl Iterator<Item = (ClusterId, usize)> {
        self.locator.at(point).iter().map(|&packed| (ClusterId(packed >> 8), (packed & 0xff) as usize))
    }

    /// The keys of the portals that lead out of a slot as it is now, in ascending order.
    pub fn portals_of(&self, slot: ClusterId) -> Vec<[Point; 2]> {
        let key = |portal| self.edge_of(portal);
        self.border(slot).into_iter().map(key).map(|at| self.leaf(at.leaf).patch.key(at.edge)).collect()
    }

    /// The level's scale, in lattice units.
    pub fn cell(&self) -> f32 {
        self.cell
    }
}
