//! Doors and obstacles: changing some leaves, and then the tables above them.
//!
//! A baked leaf's place in the tree is a *slot*. Obstacles replace what is in a slot by a small tree that the baker
//! carves from the baked leaf, never from an earlier carving, so a mesh does not degrade with use.

use super::{Cluster, ClusterId, Content, NavMesh, OneThread, PlacedLeaf, build::checked, leaf::Patch};
use crate::{
    base::sort::sort_by,
    format::Layout,
    geometry::{Bounds, Point},
};
use std::sync::Arc;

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
            if let Content::Leaf(placed) = &mut self.cluster_mut(id).content {
                placed.is_open = !placed.is_open;
            }
        }
        self.compute_tables(self.ancestors(&changed), &OneThread);
    }

    /// Puts a carved tree in each slot, or with `None` its baked leaf. After an error the hierarchy is unusable.
    pub(crate) fn refill(
        &mut self,
        slots: Vec<(ClusterId, Option<Layout>)>,
        open_doors: &[bool],
    ) -> Result<(), &'static str> {
        let ancestors = self.ancestors(&slots.iter().map(|slot| slot.0).collect::<Vec<_>>());
        let mut pending = ancestors.clone();
        for (slot, layout) in slots {
            let baked = Arc::new(self.baked(slot).clone());
            self.clear(slot);
            if let Some(layout) = layout {
                self.cluster_mut(slot).baked = Some(baked);
                pending.extend(self.plant(slot, checked(layout, open_doors.len())?, None, open_doors, &OneThread)?);
            } else {
                let placed =
                    PlacedLeaf { is_open: baked.leaf.patch.is_open(open_doors), ..Arc::unwrap_or_clone(baked) };
                let cluster = self.cluster_mut(slot);
                cluster.content = Content::Leaf(placed);
                cluster.baked = None;
            }
        }
        for id in ancestors {
            let pair = self.join(self.pair(id).children)?;
            let bounds = self.cluster(pair.children[0]).bounds.union(self.cluster(pair.children[1]).bounds);
            let cluster = self.cluster_mut(id);
            cluster.content = Content::Pair(pair);
            cluster.bounds = bounds;
        }
        // A portal that has met no twin on the way to the root is a wall.
        for portal in self.border(ClusterId::ROOT) {
            self.set_neighbour(portal, None);
        }
        self.compute_tables(pending, &OneThread);
        Ok(())
    }

    /// Empties a cluster, and frees the ids of those below it.
    fn clear(&mut self, id: ClusterId) {
        if let Content::Pair(pair) = std::mem::replace(&mut self.cluster_mut(id).content, Content::Empty) {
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
            && let Content::Pair(pair) = &cluster.content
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
            let is_slot = cluster.baked.is_some() || matches!(cluster.content, Content::Leaf(_));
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
