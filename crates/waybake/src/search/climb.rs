//! The heart of a query: costs from each end to the samples of every cluster above it, one min-plus product a level.
//! There is no heap. The cheapest route crosses the cut of a cluster that holds both ends, or else leaves their blocks.

use crate::{
    geometry::Point,
    navmesh::{
        ClusterId, Location, NavMesh, Table,
        leaf::Sight,
        minplus::{FAR, LANES, Row, Rows, is_way, least_sum, min_plus, padded},
    },
};
use std::hint::black_box;

/// Costs are reset this many at a time.
const CHUNK: usize = 256;

/// One end's costs.
#[derive(Clone, Debug, Default)]
pub struct Climb {
    pub sight: Sight,
    /// The end's leaf, and then each cluster above it that has been entered.
    pub levels: Vec<Level>,
    /// Every level's costs, one after another. Those of a cut are of the ways that have not crossed it.
    costs: Vec<f32>,
    /// The costs to the top level's cut, by any way in its cluster.
    across: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub cluster: ClusterId,
    /// Where its costs start, where those of its border do, and where the next level's may.
    start: usize,
    border: usize,
    end: usize,
}

/// The cheapest crossing of a cut.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Per end: the level of the cluster, and the cost to the sample.
    pub levels: [usize; 2],
    pub costs: [f32; 2],
    pub sample: usize,
}

impl Meeting {
    pub fn cost(self) -> f32 {
        self.costs[0] + self.costs[1]
    }
}

impl Climb {
    /// Finds the costs from a location to the samples of its leaf.
    pub fn start(&mut self, mesh: &NavMesh, from: Location) {
        let leaf = mesh.leaf(from.triangle.leaf);
        self.sight.look_outwards(leaf, from.triangle.index, from.point);
        self.levels.clear();
        self.costs.clear();
        self.push_level(from.triangle.leaf, 0, 0, leaf.samples());
        min_plus(
            &mut self.costs[..padded(leaf.samples())],
            &leaf.costs,
            leaf.samples(),
            self.sight.seen.iter().copied(),
        );
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn push_level(&mut self, cluster: ClusterId, start: usize, cut: usize, samples: usize) {
        let end = start + samples + LANES;
        if self.costs.len() < end {
            self.costs.resize(end + CHUNK, FAR);
        }
        self.levels.push(Level { cluster, start, border: start + cut, end });
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn top(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }

    /// The costs to a level's samples, and a few that mean nothing after them.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn costs(&self, level: Level) -> &[f32] {
        &self.costs[level.start..level.end]
    }

    /// The costs to the top level's border.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn border_costs(&self) -> &[f32] {
        &self.costs[self.top().border..self.top().end - LANES]
    }

    /// Whether the top level is a block, above which there are no tables.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn is_at_top(&self, mesh: &NavMesh) -> bool {
        mesh.cluster(self.top().cluster).block.is_some()
    }

    /// Moves up to the parent, with the costs of the ways that stay in the child.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn enter_parent(&mut self, mesh: &NavMesh) {
        let below = self.top();
        let child = mesh.cluster(below.cluster);
        let table = mesh.table(child.parent);
        self.push_level(child.parent, below.end, table.cut(), table.samples());
        let (old, new) = self.costs.split_at_mut(below.end);
        for (&cost, &sample) in old[below.border..].iter().zip(table.up(child.side.into())) {
            new[usize::from(sample)] = cost;
        }
    }

    /// Adds the ways to the top level's border that cross its cut.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn cross_to_border(&mut self, mesh: &NavMesh) {
        let level = self.top();
        let table = mesh.table(level.cluster);
        let (cut, border) = self.costs[level.start..].split_at_mut(table.cut());
        let border = &mut border[..padded(table.samples() - table.cut())];
        min_plus(border, &table.costs[table.cut()..], table.samples(), rows(cut));
    }

    /// The costs to the top level's cut, by ways that may cross it.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn across_cut(&mut self, mesh: &NavMesh) -> &[f32] {
        let level = self.top();
        let table = mesh.table(level.cluster);
        self.across.clear();
        self.across.resize(padded(table.cut()), FAR);
        min_plus(&mut self.across, &table.costs, table.samples(), rows(&self.costs[level.start..level.border]));
        &self.across[..table.cut()]
    }

    /// Forgets the top level's border samples from which even a straight line to `target` would cost `bound`.
    /// Returns whether any are left.
    #[cfg_attr(feature = "full", inline(always))]
    fn prune(&mut self, mesh: &NavMesh, target: Point, bound: f32) -> bool {
        let (level, rate) = (self.top(), mesh.least_cost());
        if !is_way(bound) {
            return true;
        }
        let mut any_left = false;
        for (cost, &point) in self.costs[level.border..].iter_mut().zip(&*mesh.table(level.cluster).border_points) {
            let can_win = *cost + rate * point.distance(target) < bound;
            *cost = if can_win { *cost } else { FAR };
            any_left |= can_win;
        }
        any_left
    }
}

/// The samples of a cut that can be reached.
#[cfg_attr(feature = "full", inline(always))]
fn rows(costs: &[f32]) -> impl Rows {
    costs.iter().enumerate().filter(|(_, cost)| is_way(**cost)).map(|(node, &cost)| Row { node: node as u32, cost })
}

/// What two climbs have found.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The best crossing of a cut, if one costs less than the bound.
    pub meeting: Option<Meeting>,
    /// Whether both have got to the borders of their blocks, where a cheaper route may still lead on.
    pub may_leave: bool,
}

/// In a game's frame little of the map is in the cache. Reading ahead what both climbs will need, up to where they meet,
/// lets the processor wait for all of it at once.
fn prefetch_ancestors(mesh: &NavMesh, mut ids: [ClusterId; 2]) {
    let mut read = 0;
    while ids[0] != ids[1] {
        let deeper = usize::from(mesh.cluster(ids[1]).depth > mesh.cluster(ids[0]).depth);
        ids[deeper] = mesh.cluster(ids[deeper]).parent;
        read ^= mesh.pair(ids[deeper]).table.as_ref().map_or(0, Table::prefetch);
    }
    black_box(read);
}

/// Climbs from both ends, which have been started, for as long as a route could cost less than `bound`.
pub fn meet(mesh: &NavMesh, climbs: &mut [Climb; 2], ends: [Point; 2], mut bound: f32) -> Outcome {
    prefetch_ancestors(mesh, [climbs[0].top().cluster, climbs[1].top().cluster]);
    // Up to the children of the lowest cluster that holds both ends, or to their blocks.
    loop {
        let tops = [mesh.cluster(climbs[0].top().cluster), mesh.cluster(climbs[1].top().cluster)];
        let next = match tops.map(|top| top.block.is_some()) {
            [true, true] => return Outcome { meeting: None, may_leave: true },
            [false, false] if tops[0].parent == tops[1].parent => break,
            [false, false] => usize::from(tops[1].depth > tops[0].depth),
            [is_first_done, _] => usize::from(is_first_done),
        };
        climbs[next].enter_parent(mesh);
        climbs[next].cross_to_border(mesh);
        if !climbs[next].prune(mesh, ends[1 - next], bound) {
            return Outcome { meeting: None, may_leave: false };
        }
    }

    // A route may also leave that cluster and come back, so go on for as long as such a route could win.
    let [start, goal] = climbs;
    let rate = mesh.least_cost();
    let mut meeting = None;
    while !start.is_at_top(mesh) {
        start.enter_parent(mesh);
        goal.enter_parent(mesh);
        let levels = [start.levels.len() - 1, goal.levels.len() - 1];
        let from_start = start.across_cut(mesh);
        let from_goal = goal.costs(goal.top());
        let least = least_sum(from_start, from_goal);
        if least < bound
            && is_way(least)
            && let Some(sample) = from_start.iter().zip(from_goal).position(|(a, b)| a + b == least)
        {
            bound = least;
            meeting = Some(Meeting { levels, costs: [from_start[sample], from_goal[sample]], sample });
        }

        let can_win = |point: &Point| rate * (point.distance(ends[0]) + point.distance(ends[1])) < bound;
        if !mesh.table(start.top().cluster).border_points.iter().fold(false, |any, point| any | can_win(point)) {
            return Outcome { meeting, may_leave: false };
        }
        for (climb, target) in [(&mut *start, ends[1]), (&mut *goal, ends[0])] {
            climb.cross_to_border(mesh);
            if !climb.prune(mesh, target, bound) {
                return Outcome { meeting, may_leave: false };
            }
        }
    }
    Outcome { meeting, may_leave: true }
}
