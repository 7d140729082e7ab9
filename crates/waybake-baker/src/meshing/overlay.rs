//! One constrained Delaunay triangulation of several layers of rings, in which each triangle knows its layers.

use super::{
    area::simplify,
    snap::{Segment, snap},
};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, handles::FixedVertexHandle};
use std::{collections::BTreeMap, ops::Range};
use waybake::internal::geometry::{Bounds, Point, Ring, edges};

/// No edge, or no label.
pub const NONE: u32 = u32::MAX;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// What to triangulate.
#[derive(Default)]
pub struct Layers {
    segments: Vec<Segment>,
    points: Vec<Point>,
}

/// Edge `3 * triangle + corner` runs from that corner to the next, with its triangle on its left.
#[derive(Default)]
pub struct Overlay {
    pub points: Vec<Point>,
    /// Per edge: the point that it starts at, and the same edge the other way round.
    pub starts: Vec<u32>,
    pub twins: Vec<u32>,
    /// Per triangle.
    pub labels: Vec<u32>,
    /// Per label: the layers that cover it, in ascending order.
    pub layers: Vec<Vec<u32>>,
}

/// Rounding left two edges crossing, near this point.
#[derive(Debug)]
pub struct Tangle(pub Point);

pub fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub fn previous(edge: u32) -> u32 {
    next(next(edge))
}

impl Layers {
    pub fn add_ring(&mut self, layer: usize, ring: &[Point]) {
        self.segments.extend(edges(ring).map(|ends| Segment::new(ends, layer as u32, 1)));
    }

    /// The edges of a layer must close up into rings.
    pub fn add_edge(&mut self, layer: usize, ends: [Point; 2]) {
        self.segments.push(Segment::new(ends, layer as u32, 1));
    }

    pub fn add_rings(&mut self, layer: usize, rings: &[Ring]) {
        rings.iter().for_each(|ring| self.add_ring(layer, ring));
    }

    /// Adds a vertex that outlines nothing.
    pub fn add_point(&mut self, point: Point) {
        self.points.push(point);
    }

    pub fn triangulate(self) -> Result<Overlay, Tangle> {
        let segments = snap(self.segments);
        if segments.is_empty() {
            return Ok(Overlay::default());
        }
        let mut points: Vec<Point> = segments.iter().flat_map(|segment| segment.ends).chain(self.points).collect();
        points.sort_unstable();
        points.dedup();
        let (mut cdt, handles) = insert(&points)?;
        let handle = |point: Point| handles[points.partition_point(|&other| other < point)];

        // The segments that have the same ends, and the vertex that those start at. A loose point may lie on them.
        let mut constraints = Vec::new();
        let mut first = 0;
        for same in segments.chunk_by(|a, b| a.ends == b.ends) {
            let pieces = cdt.try_add_constraint(handle(same[0].ends[0]), handle(same[0].ends[1]));
            if pieces.is_empty() {
                return Err(Tangle(same[0].ends[0]));
            }
            constraints
                .extend(pieces.into_iter().map(|piece| (piece.as_undirected(), first..first + same.len() as u32)));
            first += same.len() as u32;
        }
        let mut by_edge = vec![0..0; cdt.num_undirected_edges()];
        constraints.into_iter().for_each(|(edge, segments)| by_edge[edge.index()] = segments);

        let mut numbers = vec![NONE; cdt.num_directed_edges()];
        let all_edges = || cdt.inner_faces().flat_map(|face| face.adjacent_edges());
        all_edges().zip(0..).for_each(|(edge, number)| numbers[edge.index()] = number);
        let mut overlay = Overlay {
            points: cdt
                .vertices()
                .map(|vertex| Point { x: vertex.position().x as i32, y: vertex.position().y as i32 })
                .collect(),
            starts: all_edges().map(|edge| edge.from().index() as u32).collect(),
            twins: all_edges().map(|edge| numbers[edge.rev().index()]).collect(),
            ..Overlay::default()
        };
        overlay.label(
            &segments,
            &all_edges().map(|edge| by_edge[edge.as_undirected().index()].clone()).collect::<Vec<_>>(),
        );
        Ok(overlay)
    }
}

/// Triangulates points inside a frame. spade's bulk loader may iterate a hash set, which would make the choice between
/// a square's two diagonals differ from run to run. So they go in one by one: a few along a space-filling curve, then
/// more along it, then the rest.
fn insert(points: &[Point]) -> Result<(Cdt, Vec<FixedVertexHandle>), Tangle> {
    let Bounds { min, max } = Bounds::around(points.iter().copied()).grown(1);
    let mut cdt = Cdt::with_capacity(points.len() + 4, 3 * points.len() + 8, 2 * points.len() + 4);
    let mut add = |point: Point| cdt.insert(Point2::new(point.x.into(), point.y.into())).map_err(|_| Tangle(point));
    let corner = add(min)?;
    for point in [Point { x: max.x, ..min }, max, Point { x: min.x, ..max }] {
        add(point)?;
    }
    let along_curve = |point: Point| spread(point.x.abs_diff(min.x)) << 1 | spread(point.y.abs_diff(min.y));
    let mut order: Vec<(u64, usize)> = points.iter().map(|&point| along_curve(point)).zip(0..).collect();
    order.sort_unstable();
    let mut handles = vec![corner; points.len()];
    for round in (0..=3).rev() {
        for (_, &(_, index)) in order.iter().enumerate().filter(|(rank, _)| (rank.trailing_zeros() / 3).min(3) == round)
        {
            handles[index] = add(points[index])?;
        }
    }
    Ok((cdt, handles))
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

impl Overlay {
    pub fn start(&self, edge: u32) -> Point {
        self.points[self.starts[edge as usize] as usize]
    }

    pub fn corners(&self, triangle: u32) -> [Point; 3] {
        [0, 1, 2].map(|corner| self.start(3 * triangle + corner))
    }

    /// Floods in from the frame, where every winding number is 0. `on_edge` says which segments lie on each edge.
    fn label(&mut self, segments: &[Segment], on_edge: &[Range<u32>]) {
        let mut windings: Vec<Vec<(u32, i32)>> = vec![Vec::new()];
        let mut known = BTreeMap::from([(Vec::new(), 0)]);
        self.labels = vec![NONE; self.starts.len() / 3];
        // Each entry is an edge to come in by, with the label outside it. Those on no segment go first.
        let mut free: Vec<(u32, u32)> =
            (0..).zip(&self.twins).filter(|(_, twin)| **twin == NONE).map(|(edge, _)| (edge, 0)).collect();
        let mut walled = Vec::new();
        while let Some((entry, mut label)) = free.pop().or_else(|| walled.pop()) {
            if self.labels[entry as usize / 3] != NONE {
                continue;
            }
            let crossed = &segments[on_edge[entry as usize].start as usize..on_edge[entry as usize].end as usize];
            if !crossed.is_empty() {
                let sign = if self.start(entry) < self.start(next(entry)) { 1 } else { -1 };
                label = *known.entry(wind(&windings[label as usize], crossed, sign)).or_insert_with_key(|winding| {
                    windings.push(winding.clone());
                    windings.len() as u32 - 1
                });
            }
            self.labels[entry as usize / 3] = label;
            for edge in [entry, next(entry), previous(entry)] {
                let twin = self.twins[edge as usize];
                if twin != NONE && self.labels[twin as usize / 3] == NONE {
                    if on_edge[edge as usize].is_empty() { &mut free } else { &mut walled }.push((twin, label));
                }
            }
        }
        let covering =
            |winding: &Vec<(u32, i32)>| winding.iter().filter(|layer| layer.1 > 0).map(|layer| layer.0).collect();
        self.layers = windings.iter().map(covering).collect();
    }

    /// The outlines of each class of triangles. `classes` gives each label a class below `count`, or none.
    pub fn outlines(&self, classes: &[Option<usize>], count: usize) -> Vec<Vec<Ring>> {
        let class = |edge: u32| self.labels.get(edge as usize / 3).and_then(|&label| classes[label as usize]);
        let is_border = |edge: u32| class(edge) != class(self.twins[edge as usize]);
        let mut outlines = vec![Vec::new(); count];
        let mut is_traced = vec![false; self.starts.len()];
        for first in 0..self.starts.len() as u32 {
            let Some(class) = class(first).filter(|_| is_border(first)) else { continue };
            let mut edge = first;
            let points = std::iter::from_fn(|| {
                let point = (!std::mem::replace(&mut is_traced[edge as usize], true)).then(|| self.start(edge))?;
                edge = next(edge);
                while !is_border(edge) {
                    edge = next(self.twins[edge as usize]);
                }
                Some(point)
            });
            outlines[class].extend(simplify(points, 0.0));
        }
        outlines
    }
}

/// The winding numbers that are not 0, by layer, after crossing some segments.
fn wind(before: &[(u32, i32)], crossed: &[Segment], sign: i32) -> Vec<(u32, i32)> {
    let mut after = before.to_vec();
    for segment in crossed {
        match after.binary_search_by_key(&segment.layer, |layer| layer.0) {
            Ok(index) => after[index].1 += sign * segment.winding,
            Err(index) => after.insert(index, (segment.layer, sign * segment.winding)),
        }
    }
    after.retain(|layer| layer.1 != 0);
    after
}
