//! The heart of a query: costs from each end to the samples of every cluster above it, one min-plus product a level.
//! There is no heap. The cheapest route crosses the cut of a cluster that holds both ends.

use crate::{
    geometry::Point,
    hierarchy::{Body, ClusterId, Hierarchy, Place},
    mesh::Sight,
    table::{FAR, LANES, Row, is_way, min_plus, padded},
};

/// One end's costs.
#[derive(Clone, Debug, Default)]
pub struct Climb {
    pub sight: Sight,
    /// The end's leaf, and then each cluster above it that has been entered.
    pub levels: Vec<Level>,
    /// Every level's costs. It only grows, so `used` says how much of it is current.
    costs: Vec<f32>,
    used: usize,
    /// The samples of the top level's cut that can be reached.
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub cluster: ClusterId,
    /// Where the costs of its cut start, and those of its border.
    cut: usize,
    border: usize,
}

impl Level {
    /// The number of samples on the cluster's cut.
    #[inline(always)]
    pub fn cut_size(self) -> usize {
        self.border - self.cut
    }
}

/// The cheapest crossing of a cut.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Per end: the level of the cluster.
    pub levels: [usize; 2],
    pub sample: usize,
}

impl Climb {
    /// Finds the costs from a place to the first `nodes` nodes of its leaf.
    pub fn start(&mut self, mesh: &Hierarchy, from: Place, nodes: usize) {
        let leaf = mesh.leaf(from.spot.leaf);
        self.sight.look_outwards(leaf, from.spot.triangle, from.point);
        self.levels.clear();
        self.used = 0;
        self.push_level(from.spot.leaf, 0, nodes);
        min_plus(&mut self.costs[..padded(nodes)], &leaf.tables.costs, leaf.columns(), &self.sight.seen);
    }

    #[inline(always)]
    fn push_level(&mut self, cluster: ClusterId, cut: usize, samples: usize) {
        let start = self.used;
        self.used += samples + LANES;
        if self.costs.len() < self.used {
            self.costs.resize(self.used, FAR);
        }
        self.costs[start..self.used].fill(FAR);
        self.levels.push(Level { cluster, cut: start, border: start + cut });
    }

    #[inline(always)]
    pub fn top(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }

    /// The costs to a level's samples, and some that mean nothing after them.
    #[inline(always)]
    pub fn costs(&self, level: Level) -> &[f32] {
        &self.costs[level.cut..]
    }

    #[inline(always)]
    pub fn border_costs(&self, level: Level) -> &[f32] {
        &self.costs[level.border..]
    }

    /// Moves up to the parent, with the costs of the ways that stay in the child.
    #[inline(always)]
    pub fn enter_parent(&mut self, mesh: &Hierarchy) {
        let (below, start) = (self.top(), self.used);
        let child = mesh.cluster(below.cluster);
        let pair = mesh.pair(child.parent);
        self.push_level(child.parent, pair.cut(), pair.samples());
        let (old, new) = self.costs.split_at_mut(start);
        for (&cost, &sample) in old[below.border..].iter().zip(pair.up(child.side.into())) {
            new[usize::from(sample)] = cost;
        }
        self.rows.clear();
        self.rows.extend(
            (0..).zip(&new[..pair.cut()]).map(|(node, &cost)| Row { node, cost }).filter(|row| is_way(row.cost)),
        );
    }

    /// Adds the ways that cross the top level's cut: to its border and, if asked, to the cut itself.
    #[inline(always)]
    pub fn cross_cut(&mut self, mesh: &Hierarchy, to_cut: bool) {
        let level = self.top();
        let pair = mesh.pair(level.cluster);
        let first = if to_cut { 0 } else { pair.cut() };
        let costs = &mut self.costs[level.cut + first..][..padded(pair.samples() - first)];
        min_plus(costs, &pair.table[first..], pair.samples(), &self.rows);
    }

    /// Forgets the top level's border samples from which even a straight line to `target` would cost `bound`.
    /// Returns whether any are left.
    #[inline(always)]
    fn prune(&mut self, mesh: &Hierarchy, target: Point, bound: f32) -> bool {
        let (level, rate) = (self.top(), mesh.least_cost.unwrap_or(1.0));
        let mut any_left = false;
        let mut judge = |cost: &mut f32, [x, y]: [f32; 2]| {
            let (x, y) = (x - target.x as f32, y - target.y as f32);
            let can_win = *cost + rate * (x * x + y * y).sqrt() < bound;
            *cost = if can_win { *cost } else { FAR };
            any_left |= can_win;
        };
        let costs = self.costs[level.border..].iter_mut();
        match &mesh.cluster(level.cluster).body {
            Body::Pair(pair) => costs.zip(&*pair.border_points).for_each(|(cost, &point)| judge(cost, point)),
            Body::Leaf(placed) => {
                let samples = &placed.leaf.nodes.points[..placed.leaf.nodes.samples()];
                costs.zip(samples).for_each(|(cost, point)| judge(cost, [point.x as f32, point.y as f32]));
            }
            Body::Empty => {}
        }
        any_left
    }
}

/// Climbs from both ends, which have been started. Returns the best crossing of a cut that costs less than `bound`.
pub fn meet(mesh: &Hierarchy, climbs: &mut [Climb; 2], ends: [Point; 2], mut bound: f32) -> Option<Meeting> {
    // Up to the children of the lowest cluster that holds both ends.
    loop {
        let tops = [0, 1].map(|end| mesh.cluster(climbs[end].top().cluster));
        if tops[0].parent == tops[1].parent && tops[0].depth == tops[1].depth {
            break;
        }
        let deeper = &mut climbs[usize::from(tops[1].depth > tops[0].depth)];
        deeper.enter_parent(mesh);
        deeper.cross_cut(mesh, false);
    }

    // A route may also leave that cluster and come back, so go on for as long as such a route could win.
    let ([start, goal], mut best, mut goal_lags) = (climbs, None, false);
    while start.top().cluster != ClusterId::ROOT {
        if is_way(bound) && !start.prune(mesh, ends[1], bound) {
            break;
        }
        if goal_lags {
            goal.cross_cut(mesh, false);
        }
        if is_way(bound) && !goal.prune(mesh, ends[0], bound) {
            break;
        }
        start.enter_parent(mesh);
        start.cross_cut(mesh, true);
        goal.enter_parent(mesh);
        goal_lags = true;
        let costs = start.costs(start.top());
        for row in &goal.rows {
            let cost = costs[row.node as usize] + row.cost;
            if cost < bound && is_way(cost) {
                let levels = [start.levels.len() - 1, goal.levels.len() - 1];
                (bound, best) = (cost, Some(Meeting { levels, sample: row.node as usize }));
            }
        }
    }
    best
}
