//! The heart of a query: costs from each end to the samples of every cluster above it, one min-plus product a level.
//! There is no heap. The cheapest route crosses the cut of a cluster that holds both ends.

use crate::{
    geometry::Point,
    navmesh::{
        ClusterId, Content, Location, NavMesh,
        leaf::Sight,
        minplus::{FAR, LANES, Row, Rows, is_way, least_sum, min_plus, padded},
    },
};
use std::hint::black_box;

/// A cut of this many samples takes so long to cross that it pays to guess at the route's cost first.
const WIDE_CUT: usize = 48;
/// The guesses, as factors on the straight line's cost. Each is given a few cells more, for the sampling.
const GUESSES: [f32; 2] = [1.03, 1.15];
const GUESS_SLACK: f32 = 3.0;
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

impl Climb {
    /// Finds the costs from a location to the first `nodes` nodes of its leaf.
    pub fn start(&mut self, mesh: &NavMesh, from: Location, nodes: usize) {
        self.sight.look_outwards(mesh.leaf(from.triangle.leaf), from.triangle.index, from.point);
        self.restart(mesh, from.triangle.leaf, nodes);
    }

    fn restart(&mut self, mesh: &NavMesh, id: ClusterId, nodes: usize) {
        let leaf = mesh.leaf(id);
        self.levels.clear();
        self.costs.clear();
        self.push_level(id, 0, 0, nodes);
        min_plus(&mut self.costs[..padded(nodes)], &leaf.costs, leaf.columns(), self.sight.seen.iter().copied());
    }

    #[inline(always)]
    fn push_level(&mut self, cluster: ClusterId, start: usize, cut: usize, samples: usize) {
        let end = start + samples + LANES;
        if self.costs.len() < end {
            self.costs.resize(end + CHUNK, FAR);
        }
        self.levels.push(Level { cluster, start, border: start + cut, end });
    }

    #[inline(always)]
    pub fn top(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }

    /// The costs to a level's samples, and a few that mean nothing after them.
    #[inline(always)]
    pub fn costs(&self, level: Level) -> &[f32] {
        &self.costs[level.start..level.end]
    }

    /// Moves up to the parent, with the costs of the ways that stay in the child.
    #[inline(always)]
    pub fn enter_parent(&mut self, mesh: &NavMesh) {
        let below = self.top();
        let child = mesh.cluster(below.cluster);
        let pair = mesh.pair(child.parent);
        self.push_level(child.parent, below.end, pair.cut(), pair.samples());
        let (old, new) = self.costs.split_at_mut(below.end);
        for (&cost, &sample) in old[below.border..].iter().zip(pair.up(child.side.into())) {
            new[usize::from(sample)] = cost;
        }
    }

    /// Adds the ways to the top level's border that cross its cut.
    #[inline(always)]
    pub fn cross_to_border(&mut self, mesh: &NavMesh) {
        let level = self.top();
        let pair = mesh.pair(level.cluster);
        let (cut, border) = self.costs[level.start..].split_at_mut(pair.cut());
        let border = &mut border[..padded(pair.samples() - pair.cut())];
        min_plus(border, &pair.table[pair.cut()..], pair.samples(), rows(cut));
    }

    /// The costs to the top level's cut, by ways that may cross it.
    #[inline(always)]
    pub fn across_cut(&mut self, mesh: &NavMesh) -> &[f32] {
        let level = self.top();
        let pair = mesh.pair(level.cluster);
        self.across.clear();
        self.across.resize(padded(pair.cut()), FAR);
        min_plus(&mut self.across, &pair.table, pair.samples(), rows(&self.costs[level.start..level.border]));
        &self.across[..pair.cut()]
    }

    /// Forgets the top level's border samples from which even a straight line to `target` would cost `bound`.
    /// Returns whether any are left.
    #[inline(always)]
    fn prune(&mut self, mesh: &NavMesh, target: Point, bound: f32) -> bool {
        let (level, rate) = (self.top(), mesh.least_cost());
        let (Content::Pair(pair), true) = (&mesh.cluster(level.cluster).content, is_way(bound)) else { return true };
        let mut any_left = false;
        for (cost, &point) in self.costs[level.border..].iter_mut().zip(&*pair.border_points) {
            let can_win = *cost + rate * distance(point, target) < bound;
            *cost = if can_win { *cost } else { FAR };
            any_left |= can_win;
        }
        any_left
    }
}

/// The samples of a cut that can be reached.
#[inline(always)]
fn rows(costs: &[f32]) -> impl Rows {
    costs.iter().enumerate().filter(|(_, cost)| is_way(**cost)).map(|(node, &cost)| Row { node: node as u32, cost })
}

#[inline(always)]
fn distance([x, y]: [f32; 2], to: Point) -> f32 {
    let (x, y) = (x - to.x as f32, y - to.y as f32);
    (x * x + y * y).sqrt()
}

/// Climbs from both ends, which have been started. Returns the best crossing of a cut that costs less than `bound`.
pub fn meet(mesh: &NavMesh, climbs: &mut [Climb; 2], ends: [Point; 2], bound: f32) -> Option<Meeting> {
    prefetch_ancestors(mesh, [climbs[0].top().cluster, climbs[1].top().cluster]);
    // Among scattered obstacles cuts are wide, and routes nearly straight. A guess that is too low costs little, and
    // one that holds finds the same route while it leaves most rows of the tables unread.
    if mesh.widest_cut >= WIDE_CUT && !mesh.has_terrain() {
        let guesses = GUESSES.map(|factor| factor * ends[0].distance(ends[1]) + GUESS_SLACK * mesh.cell);
        for guess in guesses.into_iter().filter(|&guess| guess < bound) {
            if let Some(meeting) = meet_below(mesh, climbs, ends, guess) {
                return Some(meeting);
            }
            for climb in climbs.iter_mut() {
                let leaf = climb.levels[0];
                climb.restart(mesh, leaf.cluster, leaf.end - LANES);
            }
        }
    }
    meet_below(mesh, climbs, ends, bound)
}

/// In a game's frame little of the map is in the cache. Reading ahead what both climbs will need, up to where they meet,
/// lets the processor wait for all of it at once.
fn prefetch_ancestors(mesh: &NavMesh, mut ids: [ClusterId; 2]) {
    let mut read = 0;
    while ids[0] != ids[1] {
        let deeper = usize::from(mesh.cluster(ids[1]).depth > mesh.cluster(ids[0]).depth);
        ids[deeper] = mesh.cluster(ids[deeper]).parent;
        read ^= mesh.pair(ids[deeper]).prefetch();
    }
    black_box(read);
}

fn meet_below(mesh: &NavMesh, climbs: &mut [Climb; 2], ends: [Point; 2], mut bound: f32) -> Option<Meeting> {
    // Up to the children of the lowest cluster that holds both ends.
    loop {
        let tops = [mesh.cluster(climbs[0].top().cluster), mesh.cluster(climbs[1].top().cluster)];
        if tops[0].parent == tops[1].parent && tops[0].depth == tops[1].depth {
            break;
        }
        let deeper = usize::from(tops[1].depth > tops[0].depth);
        climbs[deeper].enter_parent(mesh);
        climbs[deeper].cross_to_border(mesh);
        if !climbs[deeper].prune(mesh, ends[1 - deeper], bound) {
            return None;
        }
    }

    // A route may also leave that cluster and come back, so go on for as long as such a route could win.
    let [start, goal] = climbs;
    let rate = mesh.least_cost();
    let mut best = None;
    while start.top().cluster != ClusterId::ROOT {
        start.enter_parent(mesh);
        goal.enter_parent(mesh);
        let levels = [start.levels.len() - 1, goal.levels.len() - 1];
        let from_start = start.across_cut(mesh);
        let from_goal = goal.costs(goal.top());
        let least = least_sum(from_start, from_goal);
        if least < bound && is_way(least) {
            let sample = from_start.iter().zip(from_goal).position(|(a, b)| a + b == least)?;
            bound = least;
            best = Some(Meeting { levels, costs: [from_start[sample], from_goal[sample]], sample });
        }

        let border = mesh.pair(start.top().cluster).border_points.iter();
        if !border
            .fold(false, |any, &point| any | (rate * (distance(point, ends[0]) + distance(point, ends[1])) < bound))
        {
            break;
        }
        for (climb, target) in [(&mut *start, ends[1]), (&mut *goal, ends[0])] {
            climb.cross_to_border(mesh);
            if !climb.prune(mesh, target, bound) {
                return best;
            }
        }
    }
    best
}
