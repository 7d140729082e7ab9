//! Bisecting a graph of triangles along a small cut, by inertial flow (Schild and Sommer, "On Balanced Separators in
//! Road Networks", 2015): line the triangles up, tie the two ends to a source and a sink, and take a minimum cut.

use super::{overlay::NONE, workers};
use waybake::internal::Point;

const DIRECTIONS: [[i64; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];
/// Each end is one part in this many of the triangles.
const ENDS: usize = 4;
/// A piece of one side goes over to the other if the largest piece is this many times its size.
const CRUMB: usize = 4;
/// From this many triangles on, the directions are tried in parallel.
const LARGE: usize = 8192;

/// Triangles, and the edges that they share. Edge `3 * triangle + corner` belongs to that triangle.
#[derive(Default)]
pub struct Graph {
    /// Per triangle: its number in the mesh, in ascending order.
    pub triangles: Vec<u32>,
    pub centres: Vec<Point>,
    /// Per edge: its twin in this graph or `NONE`, and the price of cutting it.
    pub twins: Vec<u32>,
    pub weights: Vec<u8>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.triangles.len()
    }

    /// The graphs of the triangles for which `is_second` is false, and true.
    pub fn split(&self, is_second: &[bool]) -> [Graph; 2] {
        let mut halves = [Graph::default(), Graph::default()];
        let mut numbers = Vec::with_capacity(self.len());
        for (index, &side) in is_second.iter().enumerate() {
            let half = &mut halves[usize::from(side)];
            numbers.push(half.len() as u32);
            half.triangles.push(self.triangles[index]);
            half.centres.push(self.centres[index]);
            half.weights.extend_from_slice(&self.weights[3 * index..][..3]);
        }
        for (edge, &twin) in self.twins.iter().enumerate() {
            let side = is_second[edge / 3];
            let is_kept = twin != NONE && is_second[twin as usize / 3] == side;
            halves[usize::from(side)].twins.push(if is_kept {
                3 * numbers[twin as usize / 3] + twin % 3
            } else {
                NONE
            });
        }
        halves
    }

    /// The connected pieces of the triangles that `includes` accepts, the largest first.
    pub fn pieces(&self, includes: impl Fn(usize) -> bool) -> Vec<Vec<u32>> {
        let (mut is_free, mut pieces): (Vec<bool>, _) = ((0..self.len()).map(includes).collect(), Vec::new());
        for seed in 0..self.len() {
            if !std::mem::take(&mut is_free[seed]) {
                continue;
            }
            let (mut piece, mut next) = (vec![seed as u32], 0);
            while let Some(&triangle) = piece.get(next) {
                next += 1;
                for &twin in &self.twins[3 * triangle as usize..][..3] {
                    if twin != NONE && std::mem::take(&mut is_free[twin as usize / 3]) {
                        piece.push(twin / 3);
                    }
                }
            }
            pieces.push(piece);
        }
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        pieces
    }

    /// Per triangle of a connected graph of at least two: which side of a small cut it is on.
    pub fn bisect(&self) -> Vec<bool> {
        let mut best = (u32::MAX, Vec::new());
        if self.len() >= LARGE {
            let cuts = workers::map(DIRECTIONS.to_vec(), |direction| self.cut_across(direction, u32::MAX));
            best = cuts.into_iter().flatten().min_by_key(|cut| cut.0).unwrap_or(best);
        } else {
            for direction in DIRECTIONS {
                best = self.cut_across(direction, best.0).unwrap_or(best);
            }
        }
        // The ends were chosen by position alone, so a side may hold crumbs that hang on the other.
        let mut sides = best.1;
        for side in [true, false] {
            let pieces = self.pieces(|triangle| sides[triangle] == side);
            for crumb in pieces.iter().filter(|piece| piece.len() * CRUMB <= pieces[0].len()) {
                crumb.iter().for_each(|&triangle| sides[triangle as usize] = !side);
            }
        }
        sides
    }

    /// The weight and the source side of the minimum cut between the two ends, unless it weighs `limit` or more.
    fn cut_across(&self, [x, y]: [i64; 2], limit: u32) -> Option<(u32, Vec<bool>)> {
        const UNSEEN: u32 = NONE;
        const SOURCE: u32 = NONE - 1;
        const SINK: u32 = NONE - 2;
        let mut order: Vec<(i64, u32)> =
            self.centres.iter().map(|at| x * i64::from(at.x) + y * i64::from(at.y)).zip(0..).collect();
        let end = (self.len() / ENDS).max(1);
        order.select_nth_unstable(end);
        order[end..].select_nth_unstable(self.len() - 2 * end);
        // Per triangle: the edge by which the search came, or a mark.
        let mut came = vec![UNSEEN; self.len()];
        order[..end].iter().for_each(|&(_, triangle)| came[triangle as usize] = SOURCE);
        order[self.len() - end..].iter().for_each(|&(_, triangle)| came[triangle as usize] = SINK);
        let leaves_source = |&triangle: &u32| {
            let twins = &self.twins[3 * triangle as usize..][..3];
            came[triangle as usize] == SOURCE
                && twins.iter().any(|&twin| twin != NONE && came[twin as usize / 3] != SOURCE)
        };
        let mut queue: Vec<u32> = (0..self.len() as u32).filter(leaves_source).collect();
        let rim = queue.len();

        // One breadth-first search serves all the paths that it finds.
        let mut room: Vec<u8> = self
            .weights
            .iter()
            .zip(&self.twins)
            .map(|(&weight, &twin)| if twin == NONE { 0 } else { weight })
            .collect();
        let (mut flow, mut arrivals) = (0, Vec::new());
        while flow < limit {
            queue.drain(rim..).for_each(|triangle| came[triangle as usize] = UNSEEN);
            let mut next = 0;
            while let Some(&triangle) = queue.get(next) {
                next += 1;
                for edge in (3 * triangle..3 * triangle + 3).filter(|&edge| room[edge as usize] > 0) {
                    let beyond = self.twins[edge as usize] / 3;
                    match came[beyond as usize] {
                        UNSEEN => {
                            came[beyond as usize] = edge;
                            queue.push(beyond);
                        }
                        SINK => arrivals.push(edge),
                        _ => {}
                    }
                }
            }
            if arrivals.is_empty() {
                return Some((flow, came.iter().map(|&edge| edge != UNSEEN && edge != SINK).collect()));
            }
            for last in arrivals.drain(..) {
                let path = || {
                    std::iter::successors(Some(last), |&edge| {
                        Some(came[edge as usize / 3]).filter(|&edge| edge != SOURCE)
                    })
                };
                let narrowest = path()
                    .try_fold(u8::MAX, |least, edge| Some(least.min(room[edge as usize])).filter(|&least| least > 0));
                let Some(push) = narrowest else { continue };
                for edge in path() {
                    room[edge as usize] -= push;
                    room[self.twins[edge as usize] as usize] += push;
                }
                flow += u32::from(push);
            }
        }
        None
    }
}
