//! The part of a tiling that a grid covers, and which of its cells a shape touches.

use super::{Tiling, window::Window};
use crate::{
    base::{sort::sort_by, tolerances::GRID_CONTACT},
    format::{GridFrameData, Marks},
    geometry::{Bounds, Point, Vec2, closest_approach, edges},
};
use std::ops::Range;

/// Its columns and rows run along the axes of the tiling, and cells are numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridFrame {
    /// Its origin is that of the first cell.
    pub tiling: Tiling,
    /// The first cell's square in the tiling of the whole map.
    pub first: [i32; 2],
    /// Columns and rows.
    pub counts: [u32; 2],
}

impl From<GridFrameData> for GridFrame {
    fn from(GridFrameData { origin, axes, stagger, first, counts }: GridFrameData) -> GridFrame {
        GridFrame { tiling: Tiling { origin: origin.into(), axes: axes.map(Vec2::from), stagger }, first, counts }
    }
}

/// A column and a row, to compute with.
#[inline]
pub(super) fn position([column, row]: [i32; 2]) -> Vec2 {
    Vec2::new(column.into(), row.into())
}

impl GridFrame {
    pub fn record(self) -> GridFrameData {
        let GridFrame { tiling: Tiling { origin, axes, stagger }, first, counts } = self;
        GridFrameData { origin: origin.into(), axes: axes.map(Vec2::into), stagger, first, counts }
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.counts[0] as usize
    }

    pub fn cells(&self) -> usize {
        self.columns() * self.counts[1] as usize
    }

    /// A cell's column and row.
    #[inline]
    pub(crate) fn square(&self, cell: usize) -> [i32; 2] {
        [(cell as u32 % self.counts[0]) as i32, (cell as u32 / self.counts[0]) as i32]
    }

    /// The cell in a column and row of the grid.
    #[inline]
    pub(crate) fn cell_of(&self, [column, row]: [i32; 2]) -> usize {
        row as usize * self.columns() + column as usize
    }

    #[inline]
    pub(super) fn whole(&self) -> Window {
        Window { start: [0; 2], end: [self.counts[0] as i32, self.counts[1] as i32] }
    }

    pub(crate) fn cell_at(&self, at: Vec2) -> Option<usize> {
        let Vec2 { x, y } = self.tiling.square_at(at);
        let is_inside = (0.0..self.counts[0].into()).contains(&x) && (0.0..self.counts[1].into()).contains(&y);
        is_inside.then(|| y as usize * self.columns() + x as usize)
    }

    /// Tiled's column and row of the cell that holds a pixel, which may be outside the grid.
    pub(crate) fn tile_at(&self, at: Vec2) -> [i32; 2] {
        let tile = self.tiling.tile_of(self.tiling.square_at(at) + position(self.first));
        [tile.x as i32, tile.y as i32]
    }

    /// The centre of the cell in Tiled's column and row.
    pub(crate) fn centre_of_tile(&self, tile: [i32; 2]) -> Vec2 {
        self.tiling.centre(self.tiling.square_of(position(tile)) - position(self.first))
    }

    pub(crate) fn diagonal(&self) -> f64 {
        self.tiling.diagonal()
    }

    /// What each step counts as, clockwise from the one to the next column and as far as the rising diagonal. Between
    /// hexagons all are as long as the longest, so that a budget pays for as many in every direction.
    pub(crate) fn step_lengths(&self) -> [f64; 4] {
        let [across, down] = self.tiling.axes;
        let lengths = [across, across + down, down, down - across].map(Vec2::length);
        if self.tiling.is_hexagonal() { [lengths[0].max(lengths[2]).max(lengths[3]); 4] } else { lengths }
    }

    pub fn centre(&self, cell: usize) -> Vec2 {
        self.centre_of(self.square(cell))
    }

    #[inline]
    pub(crate) fn centre_of(&self, square: [i32; 2]) -> Vec2 {
        self.tiling.centre(position(square))
    }

    /// The columns (axis 0) or rows (axis 1) whose centres are at or after `low` steps from the origin, and before `high`.
    fn between(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let first = |steps: f64| ((steps - 0.5).ceil() as usize).min(self.counts[axis] as usize);
        first(low)..first(high)
    }

    /// Columns and rows among which are all the cells whose centres are within `reach` of a pixel.
    pub(crate) fn ranges_near(&self, at: Vec2, reach: f64) -> [Range<usize>; 2] {
        let middle: [f64; 2] = self.tiling.steps_to(at).into();
        let spans = self.tiling.gradients().map(|gradient| (reach + GRID_CONTACT) * gradient.length());
        [0, 1].map(|axis| self.between(axis, middle[axis] - spans[axis], middle[axis] + spans[axis]))
    }

    /// The same as a window.
    pub(super) fn window_near(&self, at: Vec2, reach: f64) -> Window {
        let [columns, rows] = self.ranges_near(at, reach);
        Window { start: [columns.start as i32, rows.start as i32], end: [columns.end as i32, rows.end as i32] }
    }

    /// The same for the cells whose centres are within `reach` pixels of a box.
    pub(super) fn window_round(&self, bounds: Bounds, reach: f64) -> Window {
        let [low, high] = [bounds.min, bounds.max].map(Point::to_pixels);
        let corners = [low, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y), high];
        let [a, b, c, d] = corners.map(|corner| self.window_near(corner, reach));
        a.joined(b).joined(c).joined(d)
    }

    pub(crate) fn cells_near(&self, at: Vec2, reach: f64) -> impl Iterator<Item = usize> + Clone + use<> {
        let [columns, rows] = self.ranges_near(at, reach);
        let width = self.columns();
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// Visits the runs of cells whose centres are inside rings that fill even-odd.
    pub fn fill<'a>(&self, rings: impl Iterator<Item = &'a [Point]>, mut visit: impl FnMut(Range<usize>)) {
        let mut crossings = Vec::new();
        for [a, b] in rings.flat_map(edges) {
            let [a, b] = [a.min(b), a.max(b)].map(|end| self.tiling.steps_to(end.to_pixels()));
            for row in self.between(1, a.y.min(b.y), a.y.max(b.y)) {
                let x = a.towards(b, (row as f64 + 0.5 - a.y) / (b.y - a.y)).x;
                crossings.push(row * self.columns() + self.between(0, x, x).start);
            }
        }
        sort_by(&mut crossings, Ord::cmp);
        crossings.chunks_exact(2).for_each(|run| visit(run[0]..run[1]));
    }

    /// Visits the cells whose centre or steps are nearer than `clearance` pixels to the outlines of some rings.
    pub fn trace<'a>(
        &self,
        rings: impl Iterator<Item = &'a [Point]>,
        clearance: f64,
        mut visit: impl FnMut(usize, Marks),
    ) {
        let reach = clearance.max(GRID_CONTACT);
        let [columns, rows] = self.tiling.gradients().map(|gradient| reach * gradient.length());
        for wall in rings.flat_map(edges).map(|ends| ends.map(Point::to_pixels)) {
            let [from, to] = wall.map(|end| self.tiling.steps_to(end));
            let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
            for row in self.between(1, top - rows - 1.0, bottom + rows) {
                let y = row as f64 + 0.5;
                let x_at = |y: f64| from.towards(to, (y.clamp(top, bottom) - from.y) / (to.y - from.y)).x;
                let [a, b] = if top == bottom { [from.x, to.x] } else { [y - rows, y + 1.0 + rows].map(x_at) };
                for column in self.between(0, a.min(b) - columns - 1.0, a.max(b) + columns) {
                    let cell = row * self.columns() + column;
                    visit(cell, self.marks(cell, |a, b| closest_approach([a, b], wall).1 < reach));
                }
            }
        }
    }

    fn marks(&self, cell: usize, is_cut: impl Fn(Vec2, Vec2) -> bool) -> Marks {
        let at = self.centre(cell);
        let [east, south] = self.tiling.axes;
        let mark = |from, to, mark: u8| if is_cut(from, to) { mark } else { 0 };
        let rising = || mark(at + east, at + south, Marks::RISING);
        let sides = mark(at, at + east, Marks::EAST) | mark(at, at + south, Marks::SOUTH);
        Marks(match sides {
            _ if self.tiling.is_hexagonal() => sides | rising() | mark(at, at, Marks::CENTRE),
            // A wall that cuts neither side can cut a diagonal alone. One that cuts a side takes both with it.
            0 => mark(at, at + east + south, Marks::FALLING) | rising(),
            _ => sides | mark(at, at, Marks::CENTRE),
        })
    }
}
