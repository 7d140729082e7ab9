//! Routes over ground of several costs. The tables give a way from node to node, which is then polished.

use super::{
    Search,
    climb::meet,
    hops::{END, Hop},
    polish::{Stop, follow_lines, polish},
};
use crate::{
    geometry::Point,
    hierarchy::{ClusterId, Hierarchy, Place, Spot, settle},
    mesh::Leaf,
    table::{FAR, Row, Via, is_way},
};

/// Sampling errs by a fixed cost, which can hide the best of two ways on a short route. So ends this near, in cells,
/// also try some plain guesses.
const NEAR: f32 = 32.0;
/// The guesses: the straight line, and a bend to each side. Each is a point, in shares of the way along and beside.
const DETOURS: [[f64; 2]; 5] = [[1.0, 0.0], [0.3, 0.25], [0.3, -0.25], [0.7, 0.25], [0.7, -0.25]];
/// A guess is polished if it costs less than this factor of the best way so far.
const PROMISING: f32 = 1.3;
/// Two stops this close, in lattice units, are one sample as the leaves on both sides of its portal round it.
const SAME_STOP: f32 = 3.0;

impl Search {
    pub(super) fn over_terrain(&mut self, mesh: &Hierarchy, from: Place, to: Place) -> Option<f32> {
        let mut cost = self.follow_tables(mesh, from, to).map_or(FAR, |()| polish(mesh, &mut self.stops[0]));
        let (distance, [best, other]) = (from.point.distance(to.point), &mut self.stops);
        if from.spot.leaf == to.spot.leaf || distance < NEAR * mesh.cell {
            let (start, along) = (from.point.to_units(), to.point.to_units() - from.point.to_units());
            for [forwards, sideways] in DETOURS {
                if cost <= distance * mesh.least_cost.unwrap_or(1.0) {
                    break;
                }
                let bend = Point::rounded(start + along * forwards + along.left() * sideways);
                if follow_lines(mesh, from, [bend, to.point], other).is_some_and(|rough| rough < PROMISING * cost) {
                    let polished = polish(mesh, other);
                    if polished < cost {
                        cost = polished;
                        best.clone_from(other);
                    }
                }
            }
        }
        self.way.clear();
        self.way.extend(best.iter().map(|stop| stop.place.point));
        is_way(cost).then_some(cost)
    }

    /// Writes the cheapest way through nodes to the first list of stops.
    fn follow_tables(&mut self, mesh: &Hierarchy, from: Place, to: Place) -> Option<()> {
        let (leaf, shares_leaf) = (mesh.leaf(from.spot.leaf), from.spot.leaf == to.spot.leaf);
        self.climbs[0].start(mesh, from, if shares_leaf { leaf.columns() } else { leaf.nodes.samples() });
        self.climbs[1].start(mesh, to, mesh.leaf(to.spot.leaf).nodes.samples());

        let costs = self.climbs[0].costs(self.climbs[0].top());
        let seen = self.climbs[1].sight.seen.iter().filter(|_| shares_leaf);
        let within = cheapest(seen.map(|row| Row { cost: costs[row.node as usize] + row.cost, ..*row }));
        match meet(mesh, &mut self.climbs, [from.point, to.point], within.map_or(FAR, |row| row.cost)) {
            Some(meeting) => self.hops.trace(mesh, &self.climbs, meeting)?,
            None => {
                let (cluster, node) = (from.spot.leaf, within?.node as usize);
                self.hops.list.clear();
                self.hops.list.extend([Hop { cluster, from: END, to: node }, Hop { cluster, from: node, to: END }]);
            }
        }

        let stops = &mut self.stops[0];
        stops.clear();
        stops.push(Stop::new(from, 0.0));
        for &Hop { cluster, from, to: onward } in &self.hops.list {
            let mut nodes = NodeWay { mesh, cluster, leaf: mesh.leaf(cluster), stops };
            if from == END {
                let first = nodes.best_seen(&self.climbs[0].sight.seen, onward)?;
                nodes.visit(first.node as usize, first.cost);
                nodes.follow(first.node as usize, onward)?;
            } else if onward == END {
                let last = nodes.best_seen(&self.climbs[1].sight.seen, from)?;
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
    mesh: &'a Hierarchy,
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
        let triangle = self.leaf.nodes.edges[node].triangle();
        let point = settle(self.leaf.patch.corners(triangle), self.leaf.nodes.points[node].to_units());
        let place = Place { point, spot: Spot { leaf: self.cluster, triangle } };
        match &mut self.stops[..] {
            [_, .., last] if last.place.point.distance(point) < SAME_STOP => {
                // A way along a border has to start on its cheaper side.
                if self.mesh.cost_at(place.spot) < self.mesh.cost_at(last.place.spot) {
                    last.place = place;
                }
            }
            _ => self.stops.push(Stop::new(place, leg)),
        }
    }
}
