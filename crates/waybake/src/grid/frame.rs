//! Where a grid's cells are, and which of them a shape touches.

use super::window::Window;
use crate::{
    base::{sort::sort_by, tolerances::GRID_CONTACT},
    format::{GridFrameData, Marks},
    geometry::{Point, Vec2, closest_approach, edges},
};
use std::ops::Range;

/// Cells are numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridFrame {
    /// The top left corner of the first cell, in pixels.
    pub origin: [f64; 2],
    /// A cell's width and height, in pixels.
    pub cell: [f64; 2],
    /// Columns and rows.
    pub counts: [u32; 2],
}

impl From<GridFrameData> for GridFrame {
    fn from(GridFrameData { origin, cell, counts }: GridFrameData) -> GridFrame {
        GridFrame { origin, cell, counts }
    }
}

impl GridFrame {
    pub fn record(self) -> GridFrameData {
        GridFrameData { origin: self.origin, cell: self.cell, counts: self.counts }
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

    /// The cells whose centres are in a box, which is in pixels.
    pub(super) fn window_between(&self, low: Vec2, high: Vec2) -> Window {
        let (columns, rows) = (self.between(0, low.x, high.x), self.between(1, low.y, high.y));
        Window { start: [columns.start as i32, rows.start as i32], end: [columns.end as i32, rows.end as i32] }
    }

    /// The column and row that hold a pixel, which may be outside the grid.
    pub(crate) fn square_at(&self, at: Vec2) -> Vec2 {
        let [x, y] = [(0, at.x), (1, at.y)].map(|(axis, at)| ((at - self.origin[axis]) / self.cell[axis]).floor());
        Vec2::new(x, y)
    }

    pub(crate) fn cell_at(&self, at: Vec2) -> Option<usize> {
        let Vec2 { x, y } = self.square_at(at);
        let is_inside = (0.0..self.counts[0].into()).contains(&x) && (0.0..self.counts[1].into()).contains(&y);
        is_inside.then(|| y as usize * self.columns() + x as usize)
    }

    /// Turns a number of columns and rows into pixels.
    #[inline]
    pub(crate) fn scaled(&self, squares: Vec2) -> Vec2 {
        Vec2::new(squares.x * self.cell[0], squares.y * self.cell[1])
    }

    pub(crate) fn diagonal(&self) -> f64 {
        Vec2::from(self.cell).length()
    }

    pub fn centre(&self, cell: usize) -> Vec2 {
        self.centre_of(self.square(cell))
    }

    #[inline]
    pub(crate) fn centre_of(&self, [column, row]: [i32; 2]) -> Vec2 {
        Vec2::from(self.origin) + self.scaled(Vec2::new(f64::from(column) + 0.5, f64::from(row) + 0.5))
    }

    /// The columns (axis 0) or rows (axis 1) whose centres are at or after `low`, and before `high`.
    pub(crate) fn between(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let first = |at: f64| ((at - self.origin[axis]) / self.cell[axis] - 0.5).ceil() as usize;
        first(low).min(self.counts[axis] as usize)..first(high).min(self.counts[axis] as usize)
    }

    /// The columns and the rows of the cells whose centres are within `reach` of a pixel along both axes.
    pub(crate) fn window(&self, at: Vec2, reach: f64) -> [Range<usize>; 2] {
        [(0, at.x), (1, at.y)].map(|(axis, at)| self.between(axis, at - reach, at + reach + GRID_CONTACT))
    }

    pub(crate) fn cells_near(&self, at: Vec2, reach: f64) -> impl Iterator<Item = usize> + Clone + use<> {
        let [columns, rows] = self.window(at, reach);
        let width = self.columns();
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// Visits the runs of cells whose centres are inside rings that fill even-odd.
    pub fn fill<'a>(&self, rings: impl Iterator<Item = &'a [Point]>, mut visit: impl FnMut(Range<usize>)) {
        let mut crossings = Vec::new();
        for [a, b] in rings.flat_map(edges).map(|[a, b]| [a.min(b), a.max(b)].map(Point::to_pixels)) {
            for row in self.between(1, a.y.min(b.y), a.y.max(b.y)) {
                let x = a.towards(b, (self.centre(row * self.columns()).y - a.y) / (b.y - a.y)).x;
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
        let [width, height] = self.cell;
        for [from, to] in rings.flat_map(edges).map(|ends| ends.map(Point::to_pixels)) {
            let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
            for row in self.between(1, top - reach - height, bottom + reach) {
                let y = self.centre(row * self.columns()).y;
                let x_at = |y: f64| from.towards(to, (y.clamp(top, bottom) - from.y) / (to.y - from.y)).x;
                let [a, b] = if top == bottom { [from.x, to.x] } else { [y - reach, y + height + reach].map(x_at) };
                for column in self.between(0, a.min(b) - reach - width, a.max(b) + reach) {
                    let cell = row * self.columns() + column;
                    visit(cell, self.marks(cell, |a, b| closest_approach([a, b], [from, to]).1 < reach));
                }
            }
        }
    }

    fn marks(&self, cell: usize, is_cut: impl Fn(Vec2, Vec2) -> bool) -> Marks {
        let at = self.centre(cell);
        let east = Vec2::new(self.cell[0], 0.0);
        let south = Vec2::new(0.0, self.cell[1]);
        let mark = |from, to, mark: u8| if is_cut(from, to) { mark } else { 0 };
        let sides = mark(at, at + east, Marks::EAST) | mark(at, at + south, Marks::SOUTH);
        Marks(match sides {
            // A wall that cuts neither side can cut a diagonal alone. One that cuts a side takes both with it.
            0 => mark(at, at + east + south, Marks::FALLING) | mark(at + east, at + south, Marks::RISING),
            _ => sides | mark(at, at, Marks::CENTRE),
        })
    }
}
