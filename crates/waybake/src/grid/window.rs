//! A rectangle of a grid's cells.

use std::ops::Range;

/// Its first column and row, and those after its last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub start: [i32; 2],
    pub end: [i32; 2],
}

impl Window {
    pub fn columns(self) -> Range<i32> {
        self.start[0]..self.end[0]
    }

    pub fn rows(self) -> Range<i32> {
        self.start[1]..self.end[1]
    }

    pub fn len(self) -> usize {
        self.columns().len() * self.rows().len()
    }

    #[inline]
    pub fn holds(self, [column, row]: [i32; 2]) -> bool {
        self.columns().contains(&column) && self.rows().contains(&row)
    }

    /// The place of one of its cells, counted row by row.
    #[inline]
    pub fn index(self, [column, row]: [i32; 2]) -> usize {
        ((row - self.start[1]) * (self.end[0] - self.start[0]) + column - self.start[0]) as usize
    }

    /// With a margin of cells round it, as far as those are in `whole`.
    pub fn grown(self, margin: i32, whole: Window) -> Window {
        Window {
            start: [(self.start[0] - margin).max(whole.start[0]), (self.start[1] - margin).max(whole.start[1])],
            end: [(self.end[0] + margin).min(whole.end[0]), (self.end[1] + margin).min(whole.end[1])],
        }
    }

    /// The least window round two.
    pub fn joined(self, other: Window) -> Window {
        Window {
            start: [self.start[0].min(other.start[0]), self.start[1].min(other.start[1])],
            end: [self.end[0].max(other.end[0]), self.end[1].max(other.end[1])],
        }
    }

    /// Visits the column and row of each cell, row by row.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut([i32; 2])) {
        for row in self.rows() {
            for column in self.columns() {
                visit([column, row]);
            }
        }
    }
}
