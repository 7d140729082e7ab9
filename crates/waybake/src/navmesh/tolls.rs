//! What it costs to open the doors on the way, in a mesh for movers that do so.
//!
//! The tables add a door's toll to every way across a leaf under it, and so choose between doors. A way that has been
//! found is then traced, to learn what it really pays.

use super::{ClusterId, Content, Location, NavMesh, OneThread};
use crate::geometry::{Bounds, Point};
use std::sync::Arc;

impl NavMesh {
    /// Per door, in lattice units, or none if all are 0. They differ from before only for doors within some bounds.
    pub(crate) fn set_tolls(&mut self, tolls: Arc<[f32]>, within: Bounds) {
        self.tolls = tolls;
        let mut changed = Vec::new();
        self.descend(ClusterId::ROOT, within, &mut |id, cluster| {
            if let Content::Leaf(placed) = &cluster.content
                && placed.toll != self.toll_under(&placed.leaf.patch.doors)
            {
                changed.push(id);
            }
            true
        });
        changed.iter().for_each(|&id| self.placed_mut(id).toll = self.toll_under(&self.leaf(id).patch.doors));
        self.update_tables(&changed, &OneThread);
    }

    /// In lattice units.
    pub(crate) fn door_toll(&self, door: usize) -> f32 {
        self.tolls.get(door).copied().unwrap_or(0.0)
    }

    pub(super) fn toll_under(&self, doors: &[u32]) -> f32 {
        doors.iter().fold(0.0, |sum, &door| sum + self.door_toll(door as usize))
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn has_tolls(&self) -> bool {
        cfg!(feature = "full") && !self.tolls.is_empty()
    }

    /// What a way across a cluster pays besides the entry of its table.
    #[inline]
    pub(crate) fn toll(&self, id: ClusterId) -> f32 {
        if let Content::Leaf(placed) = &self.cluster(id).content { placed.toll } else { 0.0 }
    }

    /// What it costs to step from one leaf into the next. The ground under one door may be several.
    #[inline]
    pub(crate) fn toll_between(&self, [from, to]: [ClusterId; 2]) -> f32 {
        if self.placed(to).toll == 0.0 { 0.0 } else { self.toll_of_entering(&self.leaf(from).patch.doors, to) }
    }

    fn toll_of_entering(&self, paid: &[u32], leaf: ClusterId) -> f32 {
        let unpaid = self.leaf(leaf).patch.doors.iter().filter(|door| !paid.contains(door));
        unpaid.fold(0.0, |sum, &door| sum + self.door_toll(door as usize))
    }

    /// What straight lines through some points pay for the doors that they pass through, or start in.
    pub(crate) fn tolls_on(&self, mut from: Location, points: &mut dyn Iterator<Item = Point>) -> f32 {
        let (mut sum, mut paid): (f32, &[u32]) = (0.0, &[]);
        for to in points {
            let mut done = 0.0;
            let end = self.trace_line_with::<true>(from, to, |stretch| {
                if stretch.until > done {
                    // A line along the edge of a door stays outside it.
                    let is_cheaper = |beside: &ClusterId| self.toll(*beside) < self.toll(stretch.triangle.leaf);
                    let leaf = stretch.beside.filter(is_cheaper).unwrap_or(stretch.triangle.leaf);
                    sum += self.toll_of_entering(paid, leaf);
                    (done, paid) = (stretch.until, &self.leaf(leaf).patch.doors);
                }
            });
            from = end.or_else(|| self.locate(to)).unwrap_or(from);
        }
        sum
    }
}
