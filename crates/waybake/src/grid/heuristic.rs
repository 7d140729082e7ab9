//! The H of A*: what the rest of the way costs at least.

use super::{Directions, Grid, GridFrame, window::Window};
use crate::{geometry::Vec2, navmesh::Links};
use std::f64::consts::SQRT_2;

/// A range of one cell must reach the next centre, however the game's coordinates round it.
const RANGE_SLACK: f64 = 1.0 + 1e-6;

/// Positions here are in columns and rows, and lengths and costs in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic {
    pub frame: GridFrame,
    /// The steps that may be taken.
    pub(super) directions: Directions,
    /// The length of a step across and of one down, and what a diagonal adds to their sum.
    lengths: [f64; 3],
    /// It may be off the grid.
    goal: Vec2,
    range: f64,
    /// The cost of the cheapest ground, and 0 if there is no goal.
    rate: f64,
    weight: f64,
    /// If links beat walking: the corners of the box round their entries, and the least cost from one to the goal.
    shortcuts: Option<([Vec2; 2], f64)>,
}

fn position([column, row]: [i32; 2]) -> Vec2 {
    Vec2::new(column.into(), row.into())
}

impl Heuristic {
    /// For a search that spreads in all directions.
    pub fn aimless(grid: &Grid, directions: Directions) -> Heuristic {
        let [across, diagonal, down, ..] = grid.lengths;
        let lengths = [across, down, if directions == Directions::ALL { diagonal - across - down } else { 0.0 }];
        Heuristic { frame: grid.frame, directions, lengths, range: -1.0, ..Heuristic::default() }
    }

    /// For a search with the same steps that ends within `range` of the cell that holds a pixel.
    pub fn towards(self, goal: Vec2, range: f64, weight: f64, grid: &Grid, links: Links<'_>) -> Heuristic {
        let mut aimed = Heuristic { goal: self.frame.square_at(goal), range, rate: grid.least_cost, weight, ..self };
        for hop in grid.open_hops(links) {
            let [from, to] = [hop.from, hop.to].map(|cell| position(grid.frame.square(cell)));
            let cost = links.cost(hop.link);
            if cost < aimed.rate * aimed.steps_over(to - from) {
                let ([low, high], least) = aimed.shortcuts.unwrap_or(([from; 2], f64::INFINITY));
                let low = Vec2::new(low.x.min(from.x), low.y.min(from.y));
                let high = Vec2::new(high.x.max(from.x), high.y.max(from.y));
                aimed.shortcuts = Some(([low, high], least.min(cost + aimed.walking(to))));
            }
        }
        aimed
    }

    /// The centre of the goal's cell, in pixels.
    pub fn goal_centre(&self) -> Vec2 {
        Vec2::from(self.frame.origin) + self.frame.scaled(self.goal + Vec2::new(0.5, 0.5))
    }

    /// The straight distance to the goal.
    pub fn distance(&self, square: [i32; 2]) -> f64 {
        self.frame.scaled(self.goal - position(square)).length()
    }

    #[inline]
    pub fn is_goal(&self, square: [i32; 2]) -> bool {
        if self.range == 0.0 {
            position(square) == self.goal
        } else {
            self.distance(square) <= self.range * RANGE_SLACK
        }
    }

    /// Cells of the grid, among which are all goals.
    pub(super) fn goal_window(&self) -> Window {
        let reach = Vec2::new(1.0, 1.0) * (self.range * RANGE_SLACK + 0.5 * self.frame.cell[0].min(self.frame.cell[1]));
        self.frame.window_between(self.goal_centre() - reach, self.goal_centre() + reach)
    }

    /// Weighted.
    #[inline]
    pub fn estimate(&self, square: [i32; 2]) -> f64 {
        let at = position(square);
        self.weight * if self.shortcuts.is_some() { self.by_link_or_walking(at) } else { self.walking(at) }
    }

    #[inline(never)]
    fn by_link_or_walking(&self, at: Vec2) -> f64 {
        let Some(([low, high], onward)) = self.shortcuts else { return self.walking(at) };
        let entry = Vec2::new(at.x.max(low.x).min(high.x), at.y.max(low.y).min(high.y));
        self.walking(at).min(self.rate * self.steps_over(entry - at) + onward)
    }

    /// Steps are at most √2 times as long as the straight line.
    #[inline]
    fn walking(&self, at: Vec2) -> f64 {
        let length = self.steps_over(self.goal - at) - SQRT_2 * self.range;
        if length > 0.0 { self.rate * length } else { 0.0 }
    }

    /// The length of the steps over open ground.
    #[inline]
    fn steps_over(&self, offset: Vec2) -> f64 {
        let (x, y) = (offset.x.abs(), offset.y.abs());
        x * self.lengths[0] + y * self.lengths[1] + if x < y { x } else { y } * self.lengths[2]
    }
}
