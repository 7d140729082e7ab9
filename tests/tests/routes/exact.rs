//! The shortest way for a disc among convex walls: Dijkstra's algorithm over tangents and arcs.

use crate::{
    levels::clearance,
    plane::{Point, distance, from_angle},
};
use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::TAU};

pub struct Exact {
    /// Per node: its neighbours, and how far they are. The first nodes are the given points.
    ways: Vec<Vec<(usize, f64)>>,
}

impl Exact {
    pub fn new(walls: &[Vec<Point>], radius: f64, points: &[Point]) -> Exact {
        // A gap as wide as the mover is open, and walls that touch are closed.
        let radius = (radius - 0.03).max(0.005);
        let is_free = |from, to| clearance(walls, from, to) > radius - 1e-6;
        let corners = walls.iter().flatten().map(|&corner| (corner, radius));
        let circles: Vec<(Point, f64)> = points.iter().map(|&point| (point, 0.0)).chain(corners).collect();
        let mut exact = Exact { ways: vec![Vec::new(); points.len()] };
        let mut touches: Vec<Vec<(f64, usize)>> = vec![Vec::new(); circles.len()];
        for (first, &(a, a_radius)) in circles.iter().enumerate() {
            for (second, &(b, b_radius)) in circles.iter().enumerate().skip(first + 1) {
                let heading = (b[1] - a[1]).atan2(b[0] - a[0]);
                for (side, is_inner) in [(1.0, false), (-1.0, false), (1.0, true), (-1.0, true)] {
                    let across = if is_inner { a_radius + b_radius } else { a_radius - b_radius };
                    let angle = heading + side * (across / distance(a, b).max(1e-9)).acos();
                    let angles = [angle, if is_inner { angle + TAU / 2.0 } else { angle }];
                    let (from, to) = (from_angle(a, a_radius, angles[0]), from_angle(b, b_radius, angles[1]));
                    if angle.is_finite() && is_free(from, to) {
                        let [from_node, to_node] = [(first, angles[0]), (second, angles[1])].map(|(circle, angle)| {
                            if circle < points.len() {
                                return circle;
                            }
                            touches[circle].push((angle.rem_euclid(TAU), exact.ways.len()));
                            exact.ways.push(Vec::new());
                            exact.ways.len() - 1
                        });
                        exact.join(from_node, to_node, distance(from, to));
                    }
                }
            }
        }
        for (touches, &(centre, _)) in touches.iter_mut().zip(&circles) {
            touches.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (index, &(from, from_node)) in touches.iter().enumerate() {
                let (to, to_node) = touches[(index + 1) % touches.len()];
                let turn = (to - from).rem_euclid(TAU);
                let steps = (turn / 0.02).ceil().max(1.0);
                let mut on_arc =
                    (0..steps as u32).map(|step| from_angle(centre, radius, from + turn * f64::from(step) / steps));
                if on_arc.all(|point| is_free(point, point)) {
                    exact.join(from_node, to_node, turn * radius);
                }
            }
        }
        exact
    }

    fn join(&mut self, a: usize, b: usize, length: f64) {
        self.ways[a].push((b, length));
        self.ways[b].push((a, length));
    }

    /// The length of the shortest way from one of the given points to each. Infinite where there is none.
    pub fn lengths_from(&self, start: usize) -> Vec<f64> {
        cheapest_from(start, self.ways.len(), |node| self.ways[node].clone())
    }
}

pub fn cheapest_from(start: usize, nodes: usize, ways: impl Fn(usize) -> Vec<(usize, f64)>) -> Vec<f64> {
    let (mut costs, mut open) = (vec![f64::INFINITY; nodes], BinaryHeap::from([Reverse((0, start))]));
    while let Some(Reverse((bits, node))) = open.pop() {
        if costs[node].is_infinite() {
            costs[node] = f64::from_bits(bits);
            let onward = ways(node).into_iter().filter(|way| costs[way.0].is_infinite());
            open.extend(onward.map(|(next, cost)| Reverse(((costs[node] + cost).to_bits(), next))));
        }
    }
    costs
}
