//! Exploring the ground round a mover, nearest first, by the steps that its body could really take.
//!
//! Each step slides along walls as a mover's does, so the flood finds its way into a lane of any width and angle.

use crate::crowd::agent::body::Body;
use crate::crowd::constraints::{Constraints, DIRECTIONS, walls_within};
use crate::geometry::Vec2;
use crate::walls::{Wall, Walls};

/// The side, in cells, of the square that a flood can cover.
const WINDOW: usize = 256;
/// The parts that a step is taken in where it meets a wall, so that it can curl round a corner.
const SLIDES: usize = 2;
/// The share of a step that counts as all of it, and the share of a part under which a wall has stopped it.
const FULL_STEP: f64 = 0.9;
const STOPPED: f64 = 0.05;
/// In steps: how far from a node walls can matter.
const WALL_SIGHT: f64 = 1.5;

/// How finely a flood covers the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    /// In the mover's sizes: the length of a step, and the side of the cells that hold one node each.
    pub step: f64,
    pub cell: f64,
    pub most_nodes: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: Vec2,
    /// The node that it was reached from. The first is its own.
    pub parent: usize,
    pub distance: f64,
    /// The distance, and the tolls on the way.
    pub cost: f64,
}

#[derive(Debug, Default)]
pub struct Flood {
    pub nodes: Vec<Node>,
    stride: Stride,
    /// Two bits a cell: whether it has a node in the open, and one against a wall.
    seen: Vec<u64>,
    walls: Vec<Wall>,
    constraints: Constraints,
}

impl Flood {
    pub fn start(&mut self, at: Vec2, stride: Stride) {
        self.stride = stride;
        self.nodes.clear();
        self.nodes.push(Node { at, parent: 0, distance: 0.0, cost: 0.0 });
        self.seen.clear();
        self.seen.resize(2 * WINDOW * WINDOW / 64, 0);
    }

    /// Adds the nodes one step on from this one. `toll` gives the extra cost of each pixel of a step, or bars it.
    pub fn spread(&mut self, walls: Walls, body: &Body, parent: usize, toll: impl Fn(Vec2, Vec2) -> Option<f64>) {
        let (from, step) = (self.nodes[parent], self.stride.step * body.size());
        walls_within(walls, from.at, body.clearance + WALL_SIGHT * step, &mut self.walls);
        for direction in DIRECTIONS {
            let (at, has_slid) = self.slide(body, from.at, direction * step);
            let Some(bit) = self.bit(body, at, has_slid) else { continue };
            if self.seen[bit / 64] >> (bit % 64) & 1 == 0
                && self.nodes.len() < self.stride.most_nodes
                && let Some(toll) = toll(from.at, at)
            {
                self.seen[bit / 64] |= 1 << (bit % 64);
                let length = from.at.distance(at);
                self.nodes.push(Node {
                    at,
                    parent,
                    distance: from.distance + length,
                    cost: from.cost + length * (1.0 + toll),
                });
            }
        }
    }

    /// Where a step ends, and whether a wall has turned it.
    fn slide(&mut self, body: &Body, mut at: Vec2, step: Vec2) -> (Vec2, bool) {
        let (part, mut has_slid) = (step * (1.0 / SLIDES as f64), false);
        let mut left = FULL_STEP * SLIDES as f64;
        for _ in 0..3 * SLIDES {
            self.constraints.clear();
            for wall in &self.walls {
                self.constraints.add_wall(wall, at, body.clearance, self.stride.step * body.size() / SLIDES as f64);
            }
            let allowed = self.constraints.nearest(part);
            at += allowed;
            has_slid |= allowed != part;
            let share = if has_slid { allowed.length() / part.length() } else { 1.0 };
            left -= share;
            if left <= 0.0 || share < STOPPED {
                break;
            }
        }
        (at, has_slid)
    }

    fn bit(&self, body: &Body, at: Vec2, has_slid: bool) -> Option<usize> {
        let cell = (at - self.nodes[0].at) * (1.0 / (self.stride.cell * body.size()));
        let [column, row] = [cell.x, cell.y].map(|cells| cells + 0.5 * WINDOW as f64 + 0.5);
        let is_inside = [column, row].iter().all(|cells| (0.0..WINDOW as f64).contains(cells));
        is_inside.then(|| 2 * (row as usize * WINDOW + column as usize) + usize::from(has_slid))
    }

    /// The points by which a node was reached, from it back to the start.
    pub fn way_back(&self, node: usize) -> impl Iterator<Item = Vec2> {
        let parent = |&node: &usize| (node > 0).then(|| self.nodes[node].parent);
        std::iter::successors(Some(node), parent).map(|node| self.nodes[node].at)
    }
}
