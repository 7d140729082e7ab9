//! The H of A*: what the rest of the way costs at least.

use super::{GridFrame, cells::Grid};
use crate::{geometry::Vec2, navmesh::Links};
use std::f64::consts::SQRT_2;

/// Positions here are in columns and rows, and lengths and costs in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic {
    pub frame: GridFrame,
    pub has_diagonals: bool,
    /// Across, down and diagonally. They have only 24 bits, so that sums of them are exact and equal ways tie.
    lengths: [f64; 3],
    goal: Vec2,
    range: f64,
    /// The cost of the cheapest ground, and 0 if there is no goal.
    rate: f64,
    weight: f64,
    /// If links beat walking: the corners of the box round their entries, and the least cost from one to the goal.
    shortcuts: Option<([Vec2; 2], f64)>,
}

impl Heuristic {
    /// For a search that spreads in all directions.
    pub fn aimless(frame: GridFrame, has_diagonals: bool) -> Heuristic {
        let lengths = [frame.cell[0], frame.cell[1], frame.diagonal()].map(|length| f64::from(length as f32));
        Heuristic { frame, has_diagonals, lengths, range: -1.0, ..Heuristic::default() }
    }

    /// For a search with the same steps that ends within `range` of a goal.
    pub fn towards(self, goal: Vec2, range: f64, weight: f64, grid: &Grid, links: Links<'_>) -> Heuristic {
        let mut aimed = Heuristic { goal, range, rate: grid.least_cost, weight, ..self };
        for jump in grid.open_jumps(links) {
            let [from, to] = [jump.from, jump.to].map(|cell| grid.frame.square(cell));
            let cost = links.cost(jump.link);
            if cost < aimed.rate * aimed.steps_over(to - from) {
                let ([low, high], least) = aimed.shortcuts.unwrap_or(([from; 2], f64::INFINITY));
                let low = Vec2::new(low.x.min(from.x), low.y.min(from.y));
                let high = Vec2::new(high.x.max(from.x), high.y.max(from.y));
                aimed.shortcuts = Some(([low, high], least.min(cost + aimed.walking(to))));
            }
        }
        aimed
    }

    #[inline(always)]
    pub fn step_length(&self, [x, y]: [i8; 2]) -> f64 {
        self.lengths[if y == 0 { 0 } else { 1 + usize::from(x != 0) }]
    }

    /// The straight distance to the goal.
    pub fn distance(&self, square: Vec2) -> f64 {
        self.frame.scaled(self.goal - square).length()
    }

    #[inline(always)]
    pub fn is_goal(&self, square: Vec2) -> bool {
        // A range of one cell must reach the next centre, however the game's coordinates round it.
        if self.range == 0.0 { square == self.goal } else { self.distance(square) <= self.range * (1.0 + 1e-6) }
    }

    /// Weighted.
    #[inline(always)]
    pub fn estimate(&self, square: Vec2) -> f64 {
        let by_link = self.shortcuts.map_or(f64::INFINITY, |([low, high], onward)| {
            let entry = Vec2::new(square.x.clamp(low.x, high.x), square.y.clamp(low.y, high.y));
            self.rate * self.steps_over(entry - square) + onward
        });
        self.weight * self.walking(square).min(by_link)
    }

    /// Steps are at most √2 times as long as the straight line.
    #[inline(always)]
    fn walking(&self, square: Vec2) -> f64 {
        self.rate * (self.steps_over(self.goal - square) - SQRT_2 * self.range).max(0.0)
    }

    /// The length of the steps over open ground.
    #[inline(always)]
    fn steps_over(&self, offset: Vec2) -> f64 {
        let (x, y) = (offset.x.abs(), offset.y.abs());
        let both = if self.has_diagonals { x.min(y) } else { 0.0 };
        (x - both) * self.lengths[0] + (y - both) * self.lengths[1] + both * self.lengths[2]
    }
}
