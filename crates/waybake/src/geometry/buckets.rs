//! A uniform grid that lists the segments or triangles which touch each of its squares.

use super::{Bounds, Point};
use std::ops::RangeInclusive;

/// Long slivers may not fill more squares than this each, on average: the grid is made coarser instead.
const MOST_SQUARES_PER_SHAPE: u64 = 16;

/// Finds the shapes near a point or a segment. It may name a shape that is not near, and may name one twice.
#[derive(Clone, Debug)]
pub struct Buckets<T> {
    squares: Squares,
    /// Per square, and one more: where its items start.
    starts: Vec<u32>,
    items: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
struct Squares {
    origin: Point,
    /// A square's side is `1 << shift` lattice units.
    shift: u32,
    columns: i64,
    rows: i64,
}

impl<T: Copy> Buckets<T> {
    /// Indexes convex shapes of `N` corners, with at most about `most_squares` squares.
    pub fn new<const N: usize>(shapes: &[([Point; N], T)], most_squares: usize) -> Buckets<T> {
        let squares = Squares::fitting(shapes.iter().map(|shape| Bounds::around(shape.0)), most_squares);
        let mut spans = Vec::with_capacity(2 * shapes.len());
        let mut starts = vec![0_u32; (squares.columns * squares.rows) as usize + 1];
        for (corners, item) in shapes {
            squares.cover(*corners, 0, |span| {
                starts[span.clone()].iter_mut().for_each(|count| *count += 1);
                spans.push((*span.start() as u32, *span.end() as u32, *item));
            });
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = shapes.first().map_or(Vec::new(), |shape| vec![shape.1; total as usize]);
        for &(first, last, item) in spans.iter().rev() {
            for start in &mut starts[first as usize..=last as usize] {
                *start -= 1;
                items[*start as usize] = item;
            }
        }
        Buckets { squares, starts, items }
    }

    /// The shapes that may hold a point.
    #[inline]
    pub fn at(&self, point: Point) -> &[T] {
        let column = self.squares.column(point.x.into());
        let row = self.squares.row(point.y.into());
        if !(0..self.squares.columns).contains(&column) || !(0..self.squares.rows).contains(&row) {
            return &[];
        }
        let square = (row * self.squares.columns + column) as usize;
        &self.items[self.starts[square] as usize..self.starts[square + 1] as usize]
    }

    /// Visits the shapes that may come within `margin` lattice units of a convex shape, along either axis.
    #[inline]
    pub fn near<const N: usize>(&self, corners: [Point; N], margin: i32, mut visit: impl FnMut(&T)) {
        self.squares.cover(corners, margin.into(), |span| {
            let items = self.starts[*span.start()] as usize..self.starts[span.end() + 1] as usize;
            self.items[items].iter().for_each(&mut visit);
        });
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

impl Squares {
    fn fitting(boxes: impl ExactSizeIterator<Item = Bounds>, most_squares: usize) -> Squares {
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
    fn cover<const N: usize>(&self, corners: [Point; N], margin: i64, mut span: impl FnMut(RangeInclusive<usize>)) {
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
