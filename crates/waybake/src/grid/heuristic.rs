//! The H of A*: what the rest of the way costs at least.

use super::{Directions, Grid, GridFrame, direction::Direction, frame::position, window::Window};
use crate::{geometry::Vec2, navmesh::Links};

/// A range of one cell must reach the next centre, however the game's coordinates round it.
const RANGE_SLACK: f64 = 1.0 + 1e-6;

/// Positions here are in columns and rows, and lengths and costs in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic {
    pub frame: GridFrame,
    /// The steps that may be taken.
    pub(super) directions: Directions,
    /// The length of a step across and of one down, and what a falling and a rising diagonal add to their sum.
    lengths: [f64; 2],
    diagonals: [f64; 2],
    /// It may be off the grid.
    goal: Vec2,
    range: f64,
    /// The most that the steps to a cell at that range can measure.
    range_in_steps: f64,
    /// The cost of the cheapest ground, and 0 if there is no goal.
    rate: f64,
    weight: f64,
    /// If links beat walking: the corners of the box round their entries, and the least cost from one to the goal.
    shortcuts: Option<([Vec2; 2], f64)>,
}

impl Heuristic {
    /// For a search that spreads in all directions.
    pub fn aimless(grid: &Grid, directions: Directions) -> Heuristic {
        let [across, _, down, ..] = grid.lengths;
        let diagonals = [1, 3].map(Direction::from_index).map(|diagonal| {
            if directions.has(diagonal) { grid.lengths[diagonal.index()] - across - down } else { 0.0 }
        });
        let lengths = [across, down];
        Heuristic { frame: grid.frame, directions, lengths, diagonals, range: -1.0, ..Heuristic::default() }
    }

    /// For a search with the same steps that ends within `range` of the cell that holds a pixel.
    pub fn towards(self, goal: Vec2, range: f64, weight: f64, grid: &Grid, links: Links<'_>) -> Heuristic {
        let goal = self.frame.tiling.square_at(goal);
        let [across, down] = self.frame.tiling.gradients();
        let [across, down] = [across * self.lengths[0], down * self.lengths[1]];
        let range_in_steps = range * (across + down).length().max((across - down).length());
        let mut aimed = Heuristic { goal, range, range_in_steps, rate: grid.least_cost, weight, ..self };
        for hop in grid.open_hops(links) {
            let [from, to] = [hop.from, hop.to].map(|cell| position(grid.frame.square(cell)));
            let cost = links.cost_on_grid(hop.link);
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
        self.frame.tiling.centre(self.goal)
    }

    /// The straight distance to the goal.
    pub fn distance(&self, square: [i32; 2]) -> f64 {
        self.frame.tiling.offset(self.goal - position(square)).length()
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
        self.frame.window_near(self.goal_centre(), self.range * RANGE_SLACK)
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
        let to_entry = self.steps_past(entry - at);
        self.walking(at).min(self.rate * to_entry + onward)
    }

    #[inline]
    fn walking(&self, at: Vec2) -> f64 {
        let length = self.steps_over(self.goal - at) - self.range_in_steps;
        if length > 0.0 { self.rate * length } else { 0.0 }
    }

    /// The least length of steps that go at least as far along each axis as an offset does.
    fn steps_past(&self, offset: Vec2) -> f64 {
        let [across, down] = self.lengths;
        let diagonal = across + down + self.diagonals[0].min(self.diagonals[1]);
        let (x, y) = (offset.x.abs(), offset.y.abs());
        // On slanted axes a diagonal may be shorter than a straight step.
        x.min(y) * diagonal + (x - y).abs() * diagonal.min(if x > y { across } else { down })
    }

    /// The length of the steps over open ground.
    #[inline]
    fn steps_over(&self, offset: Vec2) -> f64 {
        let (x, y) = (offset.x.abs(), offset.y.abs());
        let diagonal = self.diagonals[usize::from(offset.x * offset.y < 0.0)];
        x * self.lengths[0] + y * self.lengths[1] + if x < y { x } else { y } * diagonal
    }
}
