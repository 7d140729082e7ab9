//! Points in a grid of squares, to be gone through in rings of doubling width round any place.

use crate::geometry::{Bounds, Point};

/// So few points are all in one square.
const FEW: usize = 16;

#[derive(Debug)]
pub struct Rings {
    origin: Point,
    /// In lattice units.
    side: i32,
    counts: [i32; 2],
    /// Per square, row by row, and one more: its first item.
    starts: Vec<u32>,
    items: Vec<(u32, Point)>,
}

impl Rings {
    /// Each point has a number, and there is at least one. A square holds about one.
    pub fn new(points: &[(u32, Point)]) -> Rings {
        let Bounds { min, max } = Bounds::around(points.iter().map(|item| item.1));
        let [width, height] = [max.x - min.x + 1, max.y - min.y + 1];
        let (count, longer) = (points.len() as f64, width.max(height));
        let even = (f64::from(width) * f64::from(height) / count).sqrt().max(f64::from(longer) / count) as i32 + 1;
        let side = if points.len() <= FEW { longer } else { even };
        let counts = [width, height].map(|length| (length - 1) / side + 1);
        let mut rings = Rings { origin: min, side, counts, starts: Vec::new(), items: Vec::new() };

        let index = |point| rings.square(point).into_iter().rev().fold(0, |row, at| row * counts[0] + at) as usize;
        let mut starts = vec![0; (counts[0] * counts[1]) as usize + 1];
        points.iter().for_each(|&(_, point)| starts[index(point)] += 1);
        (1..starts.len()).for_each(|square| starts[square] += starts[square - 1]);
        let mut items = points.to_vec();
        for &(number, point) in points.iter().rev() {
            starts[index(point)] -= 1;
            items[starts[index(point)] as usize] = (number, point);
        }
        (rings.starts, rings.items) = (starts, items);
        rings
    }

    /// The column and row of the square that is nearest to a point.
    fn square(&self, point: Point) -> [i32; 2] {
        let offsets = [point.x - self.origin.x, point.y - self.origin.y];
        [0, 1].map(|axis| (offsets[axis] / self.side).clamp(0, self.counts[axis] - 1))
    }

    /// Nothing in a ring or beyond it is nearer than this, in lattice units. `None` past the last ring.
    pub fn gap(&self, ring: u32) -> Option<f32> {
        let inner = (1 << ring) / 2;
        (ring == 0 || inner + 1 < self.counts[0].max(self.counts[1])).then_some(inner as f32 * self.side as f32)
    }

    /// Visits the points in a ring, each with its number. The first is three squares across.
    #[inline]
    pub fn visit(&self, centre: Point, ring: u32, mut visit: impl FnMut(usize, Point)) {
        let ([x, y], outer) = (self.square(centre), 1_i32 << ring);
        let inner = if ring == 0 { -1 } else { outer / 2 };
        for row in (y - outer).max(0)..(y + outer + 1).min(self.counts[1]) {
            let is_split = (row - y).abs() <= inner;
            let columns = if is_split { [x - outer, x - inner, x + inner + 1] } else { [x - outer, x, x] };
            for span in [[columns[0], columns[1]], [columns[2], x + outer + 1]] {
                let [from, to] =
                    span.map(|at| self.starts[(row * self.counts[0] + at.clamp(0, self.counts[0])) as usize]);
                self.items[from as usize..to as usize].iter().for_each(|&(number, at)| visit(number as usize, at));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rings_hold_each_point_once_and_no_nearer_than_their_gaps() {
        let point = |index: u32| Point { x: (index * 7919 % 1000) as i32, y: (index * 104_729 % 313) as i32 - 100 };
        for count in [1, 16, 17, 300] {
            let rings = Rings::new(&(0..count).map(|index| (index, point(index))).collect::<Vec<_>>());
            for centre in [point(5), point(77), Point { x: -4000, y: 90 }] {
                let mut found = Vec::new();
                for (ring, gap) in (0..).map_while(|ring| Some((ring, rings.gap(ring)?))) {
                    rings.visit(centre, ring, |number, at| {
                        assert!(at == point(number as u32) && at.distance(centre) >= gap);
                        found.push(number as u32);
                    });
                }
                found.sort_unstable();
                assert!(found.into_iter().eq(0..count));
            }
        }
    }
}
