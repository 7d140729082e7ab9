//! A uniform grid that lists the segments or triangles which touch each of its squares.

use super::{Bounds, Point, Squares};

/// Finds the shapes near a point or a segment. It may name a shape that is not near, and may name one twice.
#[derive(Clone, Debug)]
pub struct Buckets<T> {
    squares: Squares,
    /// Per square, and one more: where its items start.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Buckets<T> {
    /// Indexes convex shapes of `N` corners, with at most about `most_squares` squares.
    pub fn new<const N: usize>(shapes: &[([Point; N], T)], most_squares: usize) -> Buckets<T> {
        let squares = Squares::fitting(shapes.iter().map(|shape| Bounds::around(shape.0)), most_squares);
        let mut spans = Vec::with_capacity(2 * shapes.len());
        let mut starts = vec![0_u32; squares.count() + 1];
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
        let Some(square) = self.squares.at(point) else { return &[] };
        &self.items[self.starts[square] as usize..self.starts[square + 1] as usize]
    }

    /// Visits the shapes that may come within `margin` lattice units of a convex shape, along either axis.
    #[inline]
    pub fn near<const N: usize>(&self, corners: [Point; N], margin: i32, mut visit: impl FnMut(&T)) {
        self.squares.cover(corners, margin.into(), |span| {
            let items = self.starts[*span.start()] as usize..self.starts[span.end() + 1] as usize;
            for item in &self.items[items] {
                visit(item);
            }
        });
    }

    /// The same, with the list of each square. A list is in the order in which the shapes were given.
    #[inline]
    pub fn lists_near<const N: usize>(&self, corners: [Point; N], margin: i32, mut visit: impl FnMut(&[T])) {
        self.squares.cover(corners, margin.into(), |span| {
            for range in self.starts[*span.start()..=span.end() + 1].windows(2) {
                visit(&self.items[range[0] as usize..range[1] as usize]);
            }
        });
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}
