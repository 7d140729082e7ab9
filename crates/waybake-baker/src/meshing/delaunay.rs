//! A constrained Delaunay triangulation, made in slabs side by side if it is large.
//!
//! Whether a triangle belongs in it depends only on what lies within its circumcircle. So each slab triangulates its
//! own points, and keeps the triangles whose circles stay inside it. What is left, the *seams*, has few points, and is
//! triangulated last, with the rims of what was kept as further constraints. The slabs depend on the points alone, so the
//! result does not depend on the number of threads.

use super::{
    overlay::{NONE, Tangle, next},
    snap::Segment,
    workers,
};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, handles::FixedVertexHandle};
use std::ops::Range;
use waybake::internal::geometry::{Bounds, Point, cross, dot};

/// The least points in a slab. With fewer, the seams are too large a share.
const SLAB_POINTS: usize = 4096;
const MOST_SLABS: usize = 16;
/// How far a circle keeps from a slab's sides, as a share of its radius. It is far more than rounding can err.
const CIRCLE_MARGIN: f64 = 1e-9;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Edge `3 * triangle + corner` runs from that corner to the next, with its triangle on its left.
#[derive(Default)]
pub struct Triangles {
    /// Per edge: the point that it starts at, the same edge the other way round, and the first segment that lies on it.
    pub starts: Vec<u32>,
    pub twins: Vec<u32>,
    pub segments: Vec<u32>,
}

/// An edge that must be there: its two points, and the first segment on it or `NONE`.
type Constraint = ([u32; 2], u32);

/// What a slab has settled, and what it leaves to the seams.
struct Slab {
    kept: Triangles,
    open_points: Vec<u32>,
    open_constraints: Vec<Constraint>,
}

/// Puts four corners round some points that are in ascending order, and keeps that order.
pub fn framed(mut points: Vec<Point>) -> Vec<Point> {
    let Bounds { min, max } = Bounds::around(points.iter().copied()).grown(1);
    points.splice(..0, [min, Point { x: min.x, ..max }]);
    points.extend([Point { x: max.x, ..min }, max]);
    points
}

/// The points are [`framed`]. The segments are sorted, end at points, and pass through none.
pub fn triangulate(points: &[Point], segments: &[Segment]) -> Result<Triangles, Tangle> {
    let slabs = 1 << (points.len() / SLAB_POINTS).clamp(1, MOST_SLABS).ilog2();
    triangulate_in(slabs, points, segments)
}

fn triangulate_in(slabs: usize, points: &[Point], segments: &[Segment]) -> Result<Triangles, Tangle> {
    let inner = 2..points.len() - 2;
    if slabs == 1 {
        let constraints = constraints_between(i32::MIN, i32::MAX, points, segments);
        return Ok(triangulate_part(points, inner.map(|index| index as u32).collect(), &constraints)?.0);
    }
    let first = |slab: usize| inner.start + inner.len() * slab / slabs;
    let ranges = (0..slabs).map(|slab| first(slab)..first(slab + 1)).collect();
    let slabs = workers::map(ranges, |own| Slab::new(points, own, segments));
    sew(points, slabs.into_iter().collect::<Result<_, _>>()?)
}

/// Those of the segments that reach between two values of x.
fn constraints_between(left: i32, right: i32, points: &[Point], segments: &[Segment]) -> Vec<Constraint> {
    let index = |point: Point| points.partition_point(|&other| other < point) as u32;
    let is_first = |at: usize| at == 0 || segments[at - 1].ends != segments[at].ends;
    let begun = 0..segments.partition_point(|segment| segment.ends[0].x <= right);
    let reaching = begun.filter(|&at| segments[at].ends[1].x >= left && is_first(at));
    reaching.map(|at| (segments[at].ends.map(index), at as u32)).collect()
}

impl Slab {
    fn new(points: &[Point], own: Range<usize>, segments: &[Segment]) -> Result<Slab, Tangle> {
        let [left, right] = [own.start - 1, own.end].map(|index| points[index].x);
        let constraints = constraints_between(left, right, points, segments);
        let own = own.start as u32..own.end as u32;
        let guests = constraints.iter().flat_map(|constraint| constraint.0).filter(|end| !own.contains(end));
        let (all, _) = triangulate_part(points, own.clone().chain(guests).collect(), &constraints)?;

        let corners = all.starts.as_chunks::<3>().0.iter();
        let is_kept: Vec<bool> =
            corners.map(|corners| is_between(left, right, corners.map(|at| points[at as usize]))).collect();
        let open_edges = (0..all.starts.len() as u32).filter(|&edge| !is_kept[edge as usize / 3]);
        let own_edges = open_edges.filter(|&edge| own.contains(&all.starts[edge as usize]));
        let on_segments = own_edges.clone().filter(|&edge| all.segments[edge as usize] != NONE);
        Ok(Slab {
            open_points: own_edges.map(|edge| all.starts[edge as usize]).collect(),
            open_constraints: on_segments.map(|edge| all.constraint(edge)).collect(),
            kept: all.only(&is_kept).0,
        })
    }
}

/// Whether a triangle's circumcircle lies strictly between two values of x.
fn is_between(left: i32, right: i32, [a, b, c]: [Point; 3]) -> bool {
    let [to_b, to_c] = [b, c].map(|corner| i128::from(dot(a, corner, corner)));
    let offset = |of_b: i32, of_c: i32| {
        (to_b * i128::from(of_c) - to_c * i128::from(of_b)) as f64 / (2.0 * cross(a, b, c) as f64)
    };
    let [x, y] = [offset(b.y - a.y, c.y - a.y), offset(b.x - a.x, c.x - a.x)];
    let reach = (x * x + y * y).sqrt() * (1.0 + CIRCLE_MARGIN) + 0.5;
    f64::from(left - a.x) < x - reach && x + reach < f64::from(right - a.x)
}

/// Joins the slabs, and fills the seams between them.
fn sew(points: &[Point], slabs: Vec<Slab>) -> Result<Triangles, Tangle> {
    let (mut whole, mut open_points, mut open_constraints) = (Triangles::default(), Vec::new(), Vec::new());
    for slab in slabs {
        whole.append(slab.kept);
        open_points.extend(slab.open_points);
        open_constraints.extend(slab.open_constraints);
    }
    let rim: Vec<u32> = (0..whole.twins.len() as u32).filter(|&edge| whole.twins[edge as usize] == NONE).collect();
    let constraints: Vec<Constraint> = rim.iter().map(|&edge| whole.constraint(edge)).chain(open_constraints).collect();
    let (spanning, edges) = triangulate_part(points, open_points, &constraints)?;

    // Those triangles also span what the slabs have kept.
    let inward = &edges[..rim.len()];
    let (seams, numbers) = spanning.only(&spanning.outside(inward));
    let first = whole.starts.len() as u32;
    whole.append(seams);
    for (&edge, &same) in rim.iter().zip(inward) {
        let twin = first + numbers[spanning.twins[same as usize] as usize];
        whole.twins[edge as usize] = twin;
        whole.twins[twin as usize] = edge;
    }
    Ok(whole)
}

impl Triangles {
    fn constraint(&self, edge: u32) -> Constraint {
        ([edge, next(edge)].map(|edge| self.starts[edge as usize]), self.segments[edge as usize])
    }

    fn append(&mut self, other: Triangles) {
        let first = self.starts.len() as u32;
        self.starts.extend(other.starts);
        self.twins.extend(other.twins.into_iter().map(|twin| if twin == NONE { NONE } else { first + twin }));
        self.segments.extend(other.segments);
    }

    /// Some of the triangles, and per edge its number among them or `NONE`.
    fn only(&self, is_kept: &[bool]) -> (Triangles, Vec<u32>) {
        let kept: Vec<usize> = (0..self.starts.len()).filter(|edge| is_kept[edge / 3]).collect();
        let mut numbers = vec![NONE; self.starts.len()];
        kept.iter().zip(0..).for_each(|(&edge, number)| numbers[edge] = number);
        let triangles = Triangles {
            starts: kept.iter().map(|&edge| self.starts[edge]).collect(),
            twins: kept.iter().map(|&edge| numbers.get(self.twins[edge] as usize).copied().unwrap_or(NONE)).collect(),
            segments: kept.iter().map(|&edge| self.segments[edge]).collect(),
        };
        (triangles, numbers)
    }

    /// Per triangle: whether it is outside the area that lies on the left of some closed rings of edges.
    fn outside(&self, rings: &[u32]) -> Vec<bool> {
        let mut is_on_ring = vec![false; self.starts.len()];
        rings.iter().for_each(|&edge| is_on_ring[edge as usize] = true);
        let mut is_outside = vec![true; self.starts.len() / 3];
        let mut waiting: Vec<usize> = rings.iter().map(|&edge| edge as usize / 3).collect();
        while let Some(triangle) = waiting.pop() {
            if std::mem::take(&mut is_outside[triangle]) {
                let inner = (3 * triangle..3 * triangle + 3).filter(|&edge| !is_on_ring[edge]);
                waiting.extend(inner.map(|edge| self.twins[edge] as usize / 3));
            }
        }
        is_outside
    }
}

/// Triangulates the frame and some of the points inside it. Also gives the edge that each constraint has become.
fn triangulate_part(
    points: &[Point],
    mut part: Vec<u32>,
    constraints: &[Constraint],
) -> Result<(Triangles, Vec<u32>), Tangle> {
    part.sort_unstable();
    part.dedup();
    let order = insertion_order(points, &part);
    let mut cdt = Cdt::with_capacity(order.len(), 3 * order.len(), 2 * order.len());
    // Per point of the part.
    let mut handles = vec![FixedVertexHandle::from_index(0); part.len()];
    let last = points.len() as u32 - 1;
    let mut vertices = vec![0, last - 1, last, 1];
    let mut add = |index: u32| {
        let point = points[index as usize];
        cdt.insert(Point2::new(point.x.into(), point.y.into())).map_err(|_| Tangle(point))
    };
    vertices.iter().try_for_each(|&corner| add(corner).map(drop))?;
    for place in order {
        handles[place] = add(part[place])?;
        vertices.push(part[place]);
    }

    let mut constrained = Vec::with_capacity(constraints.len());
    for &(ends, _) in constraints {
        let [from, to] = ends.map(|end| handles[part.partition_point(|&other| other < end)]);
        let [edge] = cdt.try_add_constraint(from, to)[..] else { return Err(Tangle(points[ends[0] as usize])) };
        constrained.push(if cdt.directed_edge(edge).from().fix() == from { edge } else { edge.rev() });
    }

    let edges: Vec<_> = cdt.inner_faces().flat_map(|face| face.adjacent_edges()).map(|edge| edge.fix()).collect();
    let mut numbers = vec![NONE; cdt.num_directed_edges()];
    edges.iter().zip(0..).for_each(|(edge, number)| numbers[edge.index()] = number);
    let mut triangles = Triangles {
        starts: edges.iter().map(|&edge| vertices[cdt.directed_edge(edge).from().index()]).collect(),
        twins: edges.iter().map(|edge| numbers[edge.rev().index()]).collect(),
        segments: vec![NONE; edges.len()],
    };
    for (edge, &(_, segment)) in constrained.iter().zip(constraints) {
        [*edge, edge.rev()].iter().for_each(|side| triangles.segments[numbers[side.index()] as usize] = segment);
    }
    Ok((triangles, constrained.iter().map(|edge| numbers[edge.index()]).collect()))
}

/// spade's bulk loader may iterate a hash set, which would make the choice between a square's two diagonals differ from
/// run to run. So the points of a part go in one by one: a few along a space-filling curve, then more, then the rest.
fn insertion_order(points: &[Point], part: &[u32]) -> Vec<usize> {
    let along_curve = |point: Point| spread(point.x.abs_diff(points[0].x)) << 1 | spread(point.y.abs_diff(points[0].y));
    let mut curve: Vec<(u64, usize)> = part.iter().map(|&index| along_curve(points[index as usize])).zip(0..).collect();
    curve.sort_unstable();
    let in_round = |round: u32| {
        let ranked = curve.iter().enumerate();
        ranked.filter(move |(rank, _)| (rank.trailing_zeros() / 3).min(3) == round).map(|(_, &(_, place))| place)
    };
    (0..=3).rev().flat_map(in_round).collect()
}

/// Puts a zero before each bit.
fn spread(value: u32) -> u64 {
    let masks = [
        0x0000_ffff_0000_ffff,
        0x00ff_00ff_00ff_00ff,
        0x0f0f_0f0f_0f0f_0f0f,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    [16, 8, 4, 2, 1].into_iter().zip(masks).fold(value.into(), |bits: u64, (shift, mask)| (bits | bits << shift) & mask)
}

#[cfg(test)]
mod tests {
    use super::{super::snap::snap, *};
    use crate::meshing::overlay::previous;

    /// Whether a point is strictly inside the circumcircle of a triangle.
    fn is_in_circle(corners: [Point; 3], point: Point) -> bool {
        let term = |at: usize| {
            let [a, b, c] = [0, 1, 2].map(|next| corners[(at + next) % 3]);
            i128::from(dot(point, a, a)) * i128::from(cross(point, b, c))
        };
        term(0) + term(1) + term(2) > 0
    }

    /// On a coarse lattice many points share a line or a circle, and on a fine one segments cross anywhere.
    #[test]
    fn slabs_give_a_constrained_delaunay_triangulation() {
        let mut state = 1_u64;
        let mut below = |limit: i32| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as i32 % limit
        };
        for case in 0..60 {
            let (unit, side) = [(256, 40), (1, 10_000), (4096, 25)][case % 3];
            let mut segments = Vec::new();
            for index in 0..300 {
                let from = [below(side), below(side)];
                let reach = if index % 50 == 0 { side } else { side / 20 };
                let to = from.map(|at| at + below(2 * reach + 1) - reach);
                segments.push(Segment::new([from, to].map(|[x, y]| Point { x: x * unit, y: y * unit }), index % 2, 1));
            }
            let loose: Vec<Point> = (0..400).map(|_| Point { x: below(side) * unit, y: below(side) * unit }).collect();
            let segments = snap(segments, &loose);
            let mut points: Vec<Point> = segments.iter().flat_map(|segment| segment.ends).chain(loose).collect();
            points.sort_unstable();
            points.dedup();
            let points = framed(points);
            let mesh = triangulate_in(1 << (case % 5), &points, &segments).unwrap();

            assert_eq!(mesh.starts.len() / 3, 2 * points.len() - 6, "case {case}");
            assert_eq!(mesh.twins.iter().filter(|&&twin| twin == NONE).count(), 4, "case {case}");
            let at = |edge: u32| points[mesh.starts[edge as usize] as usize];
            let mut on_segments = 0;
            for (edge, (&twin, &segment)) in (0..).zip(mesh.twins.iter().zip(&mesh.segments)) {
                let corners @ [a, b, c] = [edge, next(edge), previous(edge)].map(at);
                assert!(cross(a, b, c) > 0, "case {case}");
                if twin != NONE {
                    assert_eq!((at(twin), at(next(twin)), mesh.twins[twin as usize]), (b, a, edge), "case {case}");
                    match segments.get(segment as usize) {
                        Some(segment) => assert_eq!(segment.ends, [a.min(b), a.max(b)], "case {case}"),
                        None => assert!(!is_in_circle(corners, at(previous(twin))), "case {case}"),
                    }
                }
                on_segments += usize::from(segment != NONE);
            }
            assert_eq!(on_segments, 2 * segments.chunk_by(|a, b| a.ends == b.ends).count(), "case {case}");
        }
    }
}
