//! Bisecting a graph of triangles along a small cut, by inertial flow (Schild and Sommer, "On Balanced Separators in
//! Road Networks", 2015): line the triangles up, tie the two ends to a source and a sink, and take a minimum cut.

use super::{overlay::NONE, workers};
use waybake::internal::geometry::Point;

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
            let mut piece = vec![seed as u32];
            let mut next = 0;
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
        let heights: Vec<i64> = self.centres.iter().map(|at| x * i64::from(at.x) + y * i64::from(at.y)).collect();
        let mut order: Vec<(i64, u32)> = heights.iter().copied().zip(0..).collect();
        let end = (self.len() / ENDS).max(1);
        order.select_nth_unstable(end);
        order[end..].select_nth_unstable(self.len() - 2 * end);
        let mut came = vec![UNSEEN; self.len()];
        order[..end].iter().for_each(|&(_, triangle)| came[triangle as usize] = SOURCE);
        order[self.len() - end..].iter().for_each(|&(_, triangle)| came[triangle as usize] = SINK);
        let leaves_source = |&triangle: &u32| {
            let twins = &self.twins[3 * triangle as usize..][..3];
            came[triangle as usize] == SOURCE
                && twins.iter().any(|&twin| twin != NONE && came[twin as usize / 3] != SOURCE)
        };
        let rim: Vec<u32> = (0..self.len() as u32).filter(leaves_source).collect();
        let room = self
            .weights
            .iter()
            .zip(&self.twins)
            .map(|(&weight, &twin)| if twin == NONE { 0 } else { weight })
            .collect();

        // In one round no triangle is searched twice. A round that finds no path has seen the whole source side.
        let mut flow = Flow { twins: &self.twins, heights, room, came, seen: Vec::new(), stack: Vec::new() };
        let mut total = 0;
        while total < limit {
            flow.seen.drain(..).for_each(|triangle| flow.came[triangle as usize] = UNSEEN);
            match rim.iter().map(|&triangle| flow.augment_from(triangle)).sum::<u32>() {
                0 => return Some((total, flow.came.iter().map(|&edge| edge != UNSEEN && edge != SINK).collect())),
                more => total += more,
            }
        }
        None
    }
}

const UNSEEN: u32 = NONE;
const SOURCE: u32 = NONE - 1;
const SINK: u32 = NONE - 2;

/// A flow from the low end of a graph to the high end.
struct Flow<'a> {
    twins: &'a [u32],
    /// Per triangle: how far along the direction it is.
    heights: Vec<i64>,
    /// Per edge: how much more may flow across it.
    room: Vec<u8>,
    /// Per triangle: the edge by which this round's search came, or a mark.
    came: Vec<u32>,
    seen: Vec<u32>,
    stack: Vec<u32>,
}

impl Flow<'_> {
    /// Searches depth first and uphill first, which in a plane goes almost straight to the sink. Returns the new flow.
    fn augment_from(&mut self, source: u32) -> u32 {
        self.stack.clear();
        self.stack.push(source);
        while let Some(triangle) = self.stack.pop() {
            let first = self.stack.len();
            for edge in 3 * triangle..3 * triangle + 3 {
                let beyond = self.twins[edge as usize] / 3;
                match (self.room[edge as usize] > 0).then(|| self.came[beyond as usize]) {
                    Some(SINK) => return self.push_along(edge),
                    Some(UNSEEN) => {
                        self.came[beyond as usize] = edge;
                        self.seen.push(beyond);
                        self.stack.push(beyond);
                    }
                    _ => {}
                }
            }
            if let [lower, .., upper] = &mut self.stack[first..]
                && self.heights[*lower as usize] > self.heights[*upper as usize]
            {
                std::mem::swap(lower, upper);
            }
        }
        0
    }

    /// Fills the path that ends by crossing an edge.
    fn push_along(&mut self, last: u32) -> u32 {
        let before = |&edge: &u32| Some(self.came[edge as usize / 3]).filter(|&edge| edge != SOURCE);
        let narrowest =
            std::iter::successors(Some(last), before).map(|edge| self.room[edge as usize]).min().unwrap_or(0);
        for edge in std::iter::successors(Some(last), before) {
            self.room[edge as usize] -= narrowest;
            self.room[self.twins[edge as usize] as usize] += narrowest;
        }
        narrowest.into()
    }
}
