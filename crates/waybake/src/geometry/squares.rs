//! A uniform grid of squares on the lattice.

use super::{Bounds, Point};
use crate::base::sort::sort_by;
use std::ops::RangeInclusive;

/// Long slivers may not fill more squares than this each, on average: the grid is made coarser instead.
const MOST_SQUARES_PER_SHAPE: u64 = 16;

/// They are numbered row by row. A square holds its least sides, and not its greatest.
#[derive(Clone, Copy, Debug)]
pub struct Squares {
    origin: Point,
    /// A square's side is `1 << shift` lattice units.
    shift: u32,
    columns: i64,
    rows: i64,
}

impl Squares {
    /// At most about `most_squares`, for an index of shapes with these boxes.
    pub(super) fn fitting(boxes: impl ExactSizeIterator<Item = Bounds>, most_squares: usize) -> Squares {
        let size =
            |bounds: Bounds| [bounds.max.x.abs_diff(bounds.min.x), bounds.max.y.abs_diff(bounds.min.y)].map(u64::from);
        let count = boxes.len() as u64;
        let mut whole = Bounds::EMPTY;
        let mut extents = 0;
        for bounds in boxes {
            whole = whole.union(bounds);
            extents += size(bounds).iter().sum::<u64>();
        }
        if whole.is_empty() {
            return Squares { origin: Point::default(), shift: 0, columns: 0, rows: 0 };
        }
        let counts = |shift: u32| size(whole).map(|side| (side >> shift) + 1);
        let fits = |&shift: &u32| {
            counts(shift).iter().product::<u64>() <= most_squares as u64
                && extents >> shift <= MOST_SQUARES_PER_SHAPE * count
        };
        let shift = (0..31).find(fits).unwrap_or(31);
        let [columns, rows] = counts(shift).map(|count| count as i64);
        Squares { origin: whole.min, shift, columns, rows }
    }

    /// Squares with a side of `1 << shift` that cover a box, and have a corner at the lattice's origin.
    pub fn over(Bounds { min, max }: Bounds, shift: u32) -> Squares {
        let origin = Point { x: min.x >> shift << shift, y: min.y >> shift << shift };
        let count = |from: i32, to: i32| ((i64::from(to) - i64::from(from) - 1).max(0) >> shift) + 1;
        Squares { origin, shift, columns: count(origin.x, max.x), rows: count(origin.y, max.y) }
    }

    pub fn shift(&self) -> u32 {
        self.shift
    }

    #[inline]
    pub fn count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// The box round all of them.
    pub fn whole(&self) -> Bounds {
        Bounds { min: self.origin, max: self.corner(self.columns, self.rows) }
    }

    pub fn bounds(&self, square: usize) -> Bounds {
        let (column, row) = (square as i64 % self.columns, square as i64 / self.columns);
        Bounds { min: self.corner(column, row), max: self.corner(column + 1, row + 1) }
    }

    #[inline]
    pub fn at(&self, point: Point) -> Option<usize> {
        let (column, row) = (self.column(point.x.into()), self.row(point.y.into()));
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then(|| (row * self.columns + column) as usize)
    }

    #[inline]
    pub fn nearest(&self, point: Point) -> usize {
        let column = self.column(point.x.into()).min(self.columns - 1).max(0);
        let row = self.row(point.y.into()).min(self.rows - 1).max(0);
        (row * self.columns + column) as usize
    }

    /// Those that hold a point of a box, in ascending order.
    pub fn within(&self, Bounds { min, max }: Bounds) -> impl Iterator<Item = usize> + use<> {
        let columns = self.column(min.x.into()).max(0)..(self.column(max.x.into()) + 1).min(self.columns);
        let rows = self.row(min.y.into()).max(0)..(self.row(max.y.into()) + 1).min(self.rows);
        let width = self.columns;
        rows.flat_map(move |row| columns.clone().map(move |column| (row * width + column) as usize))
    }

    /// Cuts an edge at the sides of the squares, and visits each part with its square. A part that runs along a side
    /// belongs to the square on its left.
    pub fn split(&self, [from, to]: [Point; 2], visit: &mut dyn FnMut(usize, [Point; 2])) {
        let [a, b] = [from, to].map(Point::to_units);
        let Bounds { min, max } = Bounds::around([from, to]);
        let mut shares = vec![1.0];
        for column in self.column(min.x.into()).max(0) + 1..=self.column(i64::from(max.x) - 1).min(self.columns - 1) {
            shares.push((f64::from(self.corner(column, 0).x) - a.x) / (b.x - a.x));
        }
        for row in self.row(min.y.into()).max(0) + 1..=self.row(i64::from(max.y) - 1).min(self.rows - 1) {
            shares.push((f64::from(self.corner(0, row).y) - a.y) / (b.y - a.y));
        }
        sort_by(&mut shares, f64::total_cmp);
        let mut start = from;
        for end in shares.into_iter().map(|share| Point::rounded(a.towards(b, share))) {
            if start != end {
                let least = Bounds::around([start, end]).min;
                let x = least.x - i32::from(start.x == end.x && start.y < end.y);
                let y = least.y - i32::from(start.y == end.y && start.x > end.x);
                visit(self.nearest(Point { x, y }), [start, end]);
            }
            start = end;
        }
    }

    fn corner(&self, column: i64, row: i64) -> Point {
        Point { x: self.origin.x + (column << self.shift) as i32, y: self.origin.y + (row << self.shift) as i32 }
    }

    #[inline]
    fn column(&self, x: i64) -> i64 {
        (x - i64::from(self.origin.x)) >> self.shift
    }

    #[inline]
    fn row(&self, y: i64) -> i64 {
        (y - i64::from(self.origin.y)) >> self.shift
    }

    /// Reports, row by row, the squares within `margin` of a convex shape.
    #[inline]
    pub fn cover<const N: usize>(&self, corners: [Point; N], margin: i64, mut span: impl FnMut(RangeInclusive<usize>)) {
        let Bounds { min, max } = Bounds::around(corners);
        let rows = self.row(i64::from(min.y) - margin).max(0)..(self.row(i64::from(max.y) + margin) + 1).min(self.rows);
        let is_small = rows.end - rows.start <= 1 || (i64::from(max.x) - i64::from(min.x)) >> self.shift == 0;
        for row in rows {
            let [mut left, mut right] = [min.x, max.x].map(i64::from);
            if !is_small {
                let top = i64::from(self.origin.y) + (row << self.shift);
                let [low, high] = extent_between(corners, top - margin, top + (1 << self.shift) + margin);
                (left, right) = (left.max(low), right.min(high));
            }
            let first = self.column(left - margin).max(0);
            let last = self.column(right + margin).min(self.columns - 1);
            if first <= last {
                span((row * self.columns + first) as usize..=(row * self.columns + last) as usize);
            }
        }
    }
}

/// The least and greatest x of a convex shape between two heights, rounded outwards.
fn extent_between<const N: usize>(corners: [Point; N], top: i64, bottom: i64) -> [i64; 2] {
    let mut low = f64::from(i32::MAX);
    let mut high = f64::from(i32::MIN);
    for index in 0..N {
        let a = corners[index].to_units();
        let b = corners[(index + 1) % N].to_units();
        let from = a.y.min(b.y).max(top as f64);
        let to = a.y.max(b.y).min(bottom as f64);
        if from <= to {
            let slope = (b.x - a.x) / (b.y - a.y);
            let ends = if a.y == b.y { [a.x, b.x] } else { [from, to].map(|y| a.x + (y - a.y) * slope) };
            low = low.min(ends[0]).min(ends[1]);
            high = high.max(ends[0]).max(ends[1]);
        }
    }
    [low as i64 - 1, high as i64 + 1]
}
