//! Routes over ground of several costs. The tables give a way from node to node, which is then polished.

use super::{
    Walk,
    polish::{Stop, follow_lines, polish},
    tables::{TableSearch, Verdict},
    unpack::{END, Hop},
};
use crate::{
    base::tolerances::OFF_EDGE_UNITS,
    geometry::Point,
    navmesh::{
        ClusterId, Location, NavMesh, TriangleId,
        leaf::Leaf,
        minplus::{FAR, Row, Via, is_way},
        snap_into,
    },
};

/// Sampling errs by a fixed cost, which can hide the best of two ways on a short route. So ends this near, in cells,
/// also try some plain guesses.
const NEAR: f32 = 32.0;
/// The guesses: the straight line, and a bend to each side. Each is a point, in shares of the way along and beside.
const DETOURS: [[f64; 2]; 5] = [[1.0, 0.0], [0.3, 0.25], [0.3, -0.25], [0.7, 0.25], [0.7, -0.25]];
/// A guess is polished if it costs less than this factor of the best way so far.
const PROMISING: f32 = 1.3;

#[derive(Clone, Debug, Default)]
pub struct TerrainSearch {
    hops: Vec<Hop>,
    /// The best way so far, and a guess that may beat it.
    best: Vec<Stop>,
    guess: Vec<Stop>,
    way: Vec<Point>,
}

impl TerrainSearch {
    pub fn walk(&mut self, mesh: &NavMesh, tables: &mut TableSearch, from: Location, to: Location) -> Option<Walk<'_>> {
        let mut cost = self.follow_tables(mesh, tables, from, to).map_or(FAR, |()| polish(mesh, &mut self.best));
        if from.triangle.leaf == to.triangle.leaf || from.point.distance(to.point) < NEAR * mesh.cell {
            cost = self.try_guesses(mesh, from, to, cost);
        }
        self.way.clear();
        self.way.extend(self.best.iter().map(|stop| stop.location.point));
        is_way(cost).then_some(Walk { points: &self.way, cost })
    }

    /// Replaces the best way, which costs `cost`, by any guess that polishes to less. Returns what the best then costs.
    fn try_guesses(&mut self, mesh: &NavMesh, from: Location, to: Location, mut cost: f32) -> f32 {
        let start = from.point.to_units();
        let along = to.point.to_units() - start;
        for [forwards, sideways] in DETOURS {
            if cost <= from.point.distance(to.point) * mesh.least_cost() {
                break;
            }
            let bend = Point::rounded(start + along * forwards + along.left() * sideways);
            if follow_lines(mesh, from, [bend, to.point], &mut self.guess).is_some_and(|rough| rough < PROMISING * cost)
            {
                let polished = polish(mesh, &mut self.guess);
                if polished < cost {
                    cost = polished;
                    self.best.clone_from(&self.guess);
                }
            }
        }
        cost
    }

    /// Makes the cheapest way through nodes the best so far.
    fn follow_tables(&mut self, mesh: &NavMesh, tables: &mut TableSearch, from: Location, to: Location) -> Option<()> {
        let leaf = mesh.leaf(from.triangle.leaf);
        let shares_leaf = from.triangle.leaf == to.triangle.leaf;
        let [start, goal] = &mut tables.climbs;
        start.start(mesh, from, if shares_leaf { leaf.columns() } else { leaf.nodes.samples() });
        goal.start(mesh, to, mesh.leaf(to.triangle.leaf).nodes.samples());

        let costs = start.costs(start.top());
        let seen = goal.sight.seen.iter().filter(|_| shares_leaf);
        let within = cheapest(seen.map(|row| Row { cost: costs[row.node as usize] + row.cost, ..*row }));
        let bound = within.map_or(FAR, |row| row.cost);
        if let Verdict::NothingCheaper = tables.find(mesh, [from.point, to.point], bound, &mut self.hops)? {
            let (cluster, node) = (from.triangle.leaf, within?.node as usize);
            self.hops.clear();
            self.hops.extend([Hop { cluster, from: END, to: node }, Hop { cluster, from: node, to: END }]);
        }

        let stops = &mut self.best;
        stops.clear();
        stops.push(Stop::new(from, 0.0));
        for &Hop { cluster, from, to: onward } in &self.hops {
            let mut nodes = NodeWay { mesh, cluster, leaf: mesh.leaf(cluster), stops };
            if from == END {
                let first = nodes.best_seen(&tables.climbs[0].sight.seen, onward)?;
                nodes.visit(first.node as usize, first.cost);
                nodes.follow(first.node as usize, onward)?;
            } else if onward == END {
                let last = nodes.best_seen(&tables.climbs[1].sight.seen, from)?;
                nodes.visit(from, 0.0);
                nodes.follow(from, last.node as usize)?;
                stops.push(Stop::new(to, last.cost));
            } else {
                nodes.visit(from, 0.0);
                nodes.follow(from, onward)?;
            }
        }
        Some(())
    }
}

fn cheapest(rows: impl Iterator<Item = Row>) -> Option<Row> {
    rows.filter(|row| is_way(row.cost)).min_by(|a, b| a.cost.total_cmp(&b.cost))
}

/// Writes ways between the nodes of one leaf as stops.
struct NodeWay<'a> {
    mesh: &'a NavMesh,
    cluster: ClusterId,
    leaf: &'a Leaf,
    stops: &'a mut Vec<Stop>,
}

impl NodeWay<'_> {
    /// Which of the nodes that an end sees is on its cheapest way to `node`.
    fn best_seen(&self, seen: &[Row], node: usize) -> Option<Row> {
        let total =
            |(index, row): (u32, &Row)| Row { node: index, cost: row.cost + self.leaf.cost(row.node as usize, node) };
        cheapest((0..).zip(seen).map(total)).map(|best| seen[best.node as usize])
    }

    /// Visits the nodes after `from`, up to `to`. `None` only if a blob's table contradicts itself.
    fn follow(&mut self, mut from: usize, to: usize) -> Option<()> {
        let count = self.leaf.columns();
        for _ in 0..=count {
            if from == to {
                return Some(());
            }
            // The first node on the way: halve it until it is straight.
            let mut next = to;
            for _ in 0..count {
                let Via::Node(node) = self.leaf.tags().via(self.leaf.cost(from, next)) else { break };
                next = (node < count).then_some(node)?;
            }
            self.visit(next, self.leaf.cost(from, next));
            from = next;
        }
        None
    }

    fn visit(&mut self, node: usize, leg: f32) {
        let index = self.leaf.nodes.edges[node].triangle();
        let point = snap_into(self.leaf.patch.corners(index), self.leaf.nodes.points[node].to_units());
        let location = Location { point, triangle: TriangleId { leaf: self.cluster, index } };
        match &mut self.stops[..] {
            // Two stops this close are one sample, as the leaves on both sides of its portal round it.
            [_, .., last] if last.location.point.distance(point) < OFF_EDGE_UNITS => {
                // A way along a border has to start on its cheaper side.
                if self.mesh.cost_at(location.triangle) < self.mesh.cost_at(last.location.triangle) {
                    last.location = location;
                }
            }
            _ => self.stops.push(Stop::new(location, leg)),
        }
    }
}
