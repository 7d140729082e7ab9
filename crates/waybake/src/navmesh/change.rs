//! Doors and obstacles: changing some leaves, and then the tables above them.
//!
//! A baked leaf's place in the tree is a *slot*. Obstacles replace what is in a slot by a small tree that the baker
//! carves from the baked leaf, never from an earlier carving, so a mesh does not degrade with use.

use super::{
    Cluster, ClusterId, Content, NavMesh, OneThread, PlacedLeaf,
    build::Tree,
    leaf::{Leaf, Patch},
};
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
            let placed = self.placed_mut(id);
            placed.is_open = !placed.is_open;
        }
        self.update_tables(&changed, &OneThread);
    }

    /// Puts a carved tree in each slot, or with `None` its baked leaf. After an error the hierarchy is as it was.
    pub(crate) fn refill(
        &mut self,
        slots: Vec<(ClusterId, Option<Layout>)>,
        open_doors: &[bool],
    ) -> Result<(), &'static str> {
        let check = |(slot, layout): (ClusterId, Option<Layout>)| {
            let depth = self.cluster(slot).depth;
            Ok((slot, layout.map(|layout| Tree::new(layout, self.cell, open_doors.len(), depth)).transpose()?))
        };
        let trees = slots.into_iter().map(check).collect::<Result<Vec<_>, _>>()?;
        let slots: Vec<ClusterId> = trees.iter().map(|tree| tree.0).collect();
        for (slot, tree) in trees {
            let baked = self.baked(slot).clone();
            self.clear(slot);
            self.cluster_mut(slot).baked = tree.is_some().then(|| baked.clone());
            self.plant(slot, tree.unwrap_or_else(|| Tree::of(baked)), open_doors);
        }
        self.update(&slots);
        Ok(())
    }

    /// Empties a cluster, and frees the ids of those below it.
    fn clear(&mut self, id: ClusterId) {
        if let Content::Pair(pair) = std::mem::replace(&mut self.cluster_mut(id).content, Content::Empty) {
            for child in pair.children {
                self.clear(child);
                *self.cluster_mut(child) = Cluster::empty(child, 0, 0);
                self.vacant.push(child);
            }
        }
    }

    fn baked(&self, slot: ClusterId) -> &Arc<Leaf> {
        self.cluster(slot).baked.as_ref().unwrap_or_else(|| &self.placed(slot).leaf)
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
        &self.baked(slot).patch
    }

    /// The baked triangles, as a slot and a number in it, that may hold a point.
    #[inline]
    pub fn baked_triangles_at(&self, point: Point) -> impl Iterator<Item = (ClusterId, usize)> {
        self.locator.at(point).iter().map(|&packed| (ClusterId(packed >> 8), (packed & 0xff) as usize))
    }

    /// The keys of the portals that lead out of a slot as it is now, in ascending order.
    pub fn portals_of(&self, slot: ClusterId) -> Vec<[Point; 2]> {
        let mut keys = Vec::new();
        self.descend(slot, self.cluster(slot).bounds, &mut |_, cluster| {
            if let Content::Leaf(PlacedLeaf { leaf, .. }) = &cluster.content {
                keys.extend(leaf.patch.portals.iter().map(|portal| leaf.patch.key(portal.edge)));
            }
            true
        });
        sort_by(&mut keys, Ord::cmp);
        keys.chunk_by(|a, b| a == b).filter(|same| same.len() == 1).map(|same| same[0]).collect()
    }

    /// The level's scale, in lattice units.
    pub fn cell(&self) -> f32 {
        self.cell
    }
}
