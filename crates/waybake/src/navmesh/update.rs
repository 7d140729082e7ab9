//! Bringing all that follows from the patches into line with them: portals, samples, tables, blocks and islands.
//!
//! The work is that of the clusters that have changed. The result is what building the same tree afresh would give.

use super::{ClusterId, Content, NavMesh, OneThread, Workers};
use crate::{base::sort::sort_by, format::TablesData, geometry::Bounds};
use std::sync::Arc;

impl NavMesh {
    /// Joins the portals in some areas, and returns the leaves that meet them.
    pub(super) fn rejoin(&mut self, areas: &[Bounds]) -> Vec<ClusterId> {
        let mut near = Vec::new();
        areas.iter().for_each(|&area| self.join_portals(area, &mut near));
        sort_by(&mut near, Ord::cmp);
        near.dedup();
        near
    }

    /// Call it once some clusters are new or have other children. `near` are the leaves that have been rejoined.
    pub(super) fn update(&mut self, mut changed: Vec<ClusterId>, near: Vec<ClusterId>) {
        changed.extend(self.update_samples(near, Vec::new(), &OneThread));
        self.update_tables(&changed, &OneThread);
    }

    /// Gives some leaves the samples that suit their neighbours, and returns those that had others. `stored` may have
    /// tables for each.
    pub(super) fn update_samples(
        &mut self,
        leaves: Vec<ClusterId>,
        stored: Vec<TablesData>,
        workers: &impl Workers,
    ) -> Vec<ClusterId> {
        let (mut changed, mut jobs, mut stored) = (Vec::new(), Vec::new(), stored.into_iter());
        for (id, (sampling, sharing)) in workers.map(leaves, |id| (id, self.choose_samples(id))) {
            let (placed, stored) = (self.placed_mut(id), stored.next());
            let is_sampled = placed.leaf.is_sampled_by(&sampling);
            if std::mem::replace(&mut placed.sharing, sharing) != sharing || !is_sampled {
                changed.push(id);
            }
            if !is_sampled {
                jobs.push((id, std::mem::take(Arc::make_mut(&mut placed.leaf)), sampling, stored));
            }
        }
        let cell = self.cell;
        for (id, leaf) in workers.map(jobs, |(id, leaf, sampling, stored)| (id, leaf.sampled(sampling, cell, stored))) {
            *Arc::make_mut(&mut self.placed_mut(id).leaf) = leaf;
        }
        changed
    }

    /// Computes all that lies above some clusters, whose samples are in order.
    pub(super) fn update_tables(&mut self, changed: &[ClusterId], workers: &impl Workers) {
        let touched = self.with_ancestors(changed);
        let is_pair = |id: &ClusterId| matches!(self.cluster(*id).content, Content::Pair(_));
        let mut pairs: Vec<ClusterId> = touched.iter().copied().filter(is_pair).collect();
        sort_by(&mut pairs, |&a, &b| self.cluster(a).depth.cmp(&self.cluster(b).depth));
        let mut children: Vec<ClusterId> = pairs.iter().flat_map(|&id| self.pair(id).children).collect();
        while let Some(&deepest) = pairs.last() {
            let depth = self.cluster(deepest).depth;
            let level = pairs.split_off(pairs.partition_point(|&id| self.cluster(id).depth < depth));
            for (id, table) in workers.map(level, |id| (id, self.compute_table(id))) {
                if let Content::Pair(pair) = &mut self.cluster_mut(id).content {
                    pair.table = table;
                }
            }
        }
        children.extend(touched.first());
        self.update_blocks(children, &touched, workers);
        let is_leaf = |id: &ClusterId| matches!(self.cluster(*id).content, Content::Leaf(_));
        self.update_islands(&touched.into_iter().filter(is_leaf).collect::<Vec<_>>());
    }

    /// `clusters` may have become blocks or ceased to be. Those that are `touched` have new tables.
    fn update_blocks(&mut self, clusters: Vec<ClusterId>, touched: &[ClusterId], workers: &impl Workers) {
        let mut new = Vec::new();
        for id in clusters {
            if !self.is_block(id) {
                self.cluster_mut(id).block = None;
            } else if self.cluster(id).block.is_none() || touched.binary_search(&id).is_ok() {
                new.push(id);
            }
        }
        sort_by(&mut new, Ord::cmp);
        let mut neighbours = Vec::new();
        for (id, block) in workers.map(new.clone(), |id| (id, self.compute_block(id, None))) {
            neighbours.extend(block.neighbours().filter(|neighbour| new.binary_search(neighbour).is_err()));
            self.cluster_mut(id).block = Some(Arc::new(block));
        }
        sort_by(&mut neighbours, Ord::cmp);
        neighbours.dedup();
        for id in neighbours {
            let block = self.compute_block(id, self.cluster(id).block.as_deref().map(|kept| (kept, &new[..])));
            self.cluster_mut(id).block = Some(Arc::new(block));
        }
    }

    /// Some clusters and all those above them, in ascending order, and so with the root first.
    fn with_ancestors(&self, ids: &[ClusterId]) -> Vec<ClusterId> {
        let (mut all, mut level) = (Vec::new(), ids.to_vec());
        while !level.is_empty() {
            sort_by(&mut level, Ord::cmp);
            level.dedup();
            all.extend_from_slice(&level);
            level.retain(|&id| id != ClusterId::ROOT);
            level.iter_mut().for_each(|id| *id = self.cluster(*id).parent);
        }
        sort_by(&mut all, Ord::cmp);
        all.dedup();
        all
    }
}
