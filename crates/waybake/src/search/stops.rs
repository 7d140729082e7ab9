//! Writing the hops of a way over terrain as stops, from node to node.

use super::{
    polish::Stop,
    tables::node_location,
    unpack::{END, Hop},
};
use crate::{
    base::tolerances::OFF_EDGE_UNITS,
    geometry::Point,
    navmesh::{
        ClusterId, Location, NavMesh, TriangleId,
        leaf::{Funnel, Leaf, Sight},
        minplus::{FAR, Row, is_way},
    },
};

#[derive(Clone, Debug, Default)]
pub struct StopWriter {
    /// The nodes of one hop, each with the cost of the leg that leads to it.
    trail: Vec<Row>,
    funnel: Funnel<(Point, usize)>,
    sights: [Sight; 2],
    /// Per node of a leaf that is being searched.
    marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    cost: f32,
    /// With the least that the rest can cost, until its legs have been followed.
    due: f32,
    /// The node before, or `END`, and the cost of the leg from it.
    before: Row,
    /// The cost of the straight line to the goal, if it is in sight.
    last_leg: f32,
}

impl StopWriter {
    /// `seen` has the nodes that each end sees. `None` only if a blob's tables are not its mesh's.
    pub fn follow(
        &mut self,
        mesh: &NavMesh,
        ends: [Location; 2],
        seen: [&[Row]; 2],
        hops: &[Hop],
        stops: &mut Vec<Stop>,
    ) -> Option<()> {
        stops.clear();
        stops.push(Stop::new(ends[0], 0.0));
        for &Hop { cluster, from, to } in hops {
            let leaf = mesh.leaf(cluster);
            if !leaf.patch.has_terrain() {
                let place = |sample, end| if sample == END { end } else { node_location(mesh, cluster, sample) };
                self.pull_taut(mesh, [place(from, ends[0]), place(to, ends[1])], stops);
            } else if to == END {
                // The tables lead towards samples, so this hop is found from its end.
                self.lay_trail(leaf, best_seen(leaf, seen[1], from)?, from)?;
                let mut leg = 0.0;
                for step in self.trail.iter().rev() {
                    visit(mesh, stops, node_location(mesh, cluster, step.node as usize), leg);
                    leg = step.cost;
                }
                stops.push(Stop::new(ends[1], leg));
            } else {
                let first =
                    if from == END { best_seen(leaf, seen[0], to)? } else { Row { node: from as u32, cost: 0.0 } };
                self.lay_trail(leaf, first, to)?;
                self.visit_trail(mesh, cluster, stops);
            }
        }
        end_at(stops, ends[1]);
        Some(())
    }

    /// Writes the cheapest way through nodes between two locations of one leaf that stays in it. Returns its cost.
    pub fn within_leaf(&mut self, mesh: &NavMesh, ends: [Location; 2], stops: &mut Vec<Stop>) -> Option<f32> {
        let cluster = ends[0].triangle.leaf;
        stops.clear();
        stops.push(Stop::new(ends[0], 0.0));
        if mesh.leaf(cluster).patch.has_terrain() {
            let last_leg = self.search_leaf(mesh.leaf(cluster), ends, mesh.least_cost())?;
            self.visit_trail(mesh, cluster, stops);
            stops.push(Stop::new(ends[1], last_leg));
        } else {
            self.pull_taut(mesh, ends, stops);
            end_at(stops, ends[1]);
        }
        Some(stops.iter().map(|stop| stop.leg).sum())
    }

    /// A* over a leaf's legs. Lays the trail, and returns the cost from its last node to the goal.
    fn search_leaf(&mut self, leaf: &Leaf, ends: [Location; 2], rate: f32) -> Option<f32> {
        let (legs, marks) = (leaf.legs.as_deref()?, &mut self.marks);
        marks.clear();
        marks.resize(leaf.nodes.points.len(), Mark { cost: FAR, due: FAR, before: Row::default(), last_leg: FAR });
        for (sight, end) in self.sights.iter_mut().zip(ends) {
            sight.look_outwards(leaf, end.triangle.index, end.point);
        }
        let offer = |marks: &mut [Mark], node: usize, cost: f32, before: Row| {
            if cost < marks[node].cost {
                let due = cost + rate * leaf.nodes.points[node].distance(ends[1].point);
                marks[node] = Mark { cost, due, before, ..marks[node] };
            }
        };
        for row in &self.sights[0].seen {
            offer(marks, row.node as usize, row.cost, Row { node: END as u32, ..*row });
        }
        for row in &self.sights[1].seen {
            marks[row.node as usize].last_leg = row.cost.min(marks[row.node as usize].last_leg);
        }
        let mut best = (FAR / 2.0, None);
        while let Some(node) = (0..marks.len()).min_by_key(|&node| marks[node].due.to_bits())
            && marks[node].due < best.0
        {
            let Mark { cost, last_leg, .. } = marks[node];
            marks[node].due = FAR;
            if cost + last_leg < best.0 {
                best = (cost + last_leg, Some(node));
            }
            for &leg in legs.from(node) {
                let before = Row { node: node as u32, cost: leaf.cost_of_leg(node, leg) };
                offer(marks, leg.to.into(), cost + before.cost, before);
            }
        }
        let nodes =
            std::iter::successors(best.1, |&node| Some(marks[node].before.node as usize).filter(|&node| node != END));
        self.trail.clear();
        self.trail.extend(nodes.map(|node| Row { node: node as u32, cost: marks[node].before.cost }));
        self.trail.reverse();
        Some(marks[best.1?].last_leg)
    }

    /// Lays the trail from a node, which has been reached by a leg of some cost, to a sample.
    #[inline]
    fn lay_trail(&mut self, leaf: &Leaf, first: Row, sample: usize) -> Option<()> {
        let legs = leaf.legs.as_deref()?;
        let mut node = first.node as usize;
        self.trail.clear();
        self.trail.push(first);
        while node != sample {
            let leg =
                legs.first(node, sample, leaf.samples()).filter(|_| self.trail.len() <= leaf.nodes.points.len())?;
            self.trail.push(Row { node: leg.to.into(), cost: leaf.cost_of_leg(node, leg) });
            node = leg.to.into();
        }
        Some(())
    }

    fn visit_trail(&self, mesh: &NavMesh, cluster: ClusterId, stops: &mut Vec<Stop>) {
        self.trail
            .iter()
            .for_each(|step| visit(mesh, stops, node_location(mesh, cluster, step.node as usize), step.cost));
    }

    /// Visits the taut way between two locations of a leaf of plain ground.
    fn pull_taut(&mut self, mesh: &NavMesh, [from, to]: [Location; 2], stops: &mut Vec<Stop>) {
        let Leaf { patch, corridors, .. } = mesh.leaf(from.triangle.leaf);
        let funnel = &mut self.funnel;
        funnel.start((from.point, END));
        corridors.follow(patch, [from.triangle.index, to.triangle.index], [None; 2], |side, vertex| {
            funnel.feed(side, (patch.vertices[vertex], vertex));
        });
        funnel.finish((to.point, END), std::iter::empty());
        visit(mesh, stops, from, 0.0);
        for pair in funnel.way.windows(2) {
            let [(before, _), (point, vertex)] = [pair[0], pair[1]];
            let edge = patch.edges().find(|&edge| patch.vertex(edge) == vertex);
            let index = edge.map_or(to.triangle.index, |edge| edge.triangle());
            visit(
                mesh,
                stops,
                Location { point, triangle: TriangleId { index, ..to.triangle } },
                before.distance(point),
            );
        }
    }
}

/// Which of the nodes that an end sees is on its cheapest way to a sample.
fn best_seen(leaf: &Leaf, seen: &[Row], sample: usize) -> Option<Row> {
    let total = |row: &Row| row.cost + leaf.cost(row.node as usize, sample);
    seen.iter().copied().min_by_key(|row| total(row).to_bits()).filter(|row| is_way(total(row)))
}

#[inline]
fn visit(mesh: &NavMesh, stops: &mut Vec<Stop>, location: Location, leg: f32) {
    match &mut stops[..] {
        // Two stops this close are one sample, as the leaves on both sides of its portal round it.
        [_, .., last] if last.location.point.distance(location.point) < OFF_EDGE_UNITS => {
            // A way along a border has to start on its cheaper side.
            if mesh.cost_at(location.triangle) < mesh.cost_at(last.location.triangle) {
                last.location = location;
            }
        }
        _ => stops.push(Stop::new(location, leg)),
    }
}

/// The goal may have been taken for a sample beside it.
fn end_at(stops: &mut Vec<Stop>, goal: Location) {
    if stops.last().is_some_and(|last| last.location != goal) {
        stops.push(Stop::new(goal, 0.0));
    }
}
