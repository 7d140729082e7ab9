//! One constrained Delaunay triangulation of several layers of rings, in which each triangle knows its layers.

use super::{
    area::simplify,
    delaunay::{self, Triangles},
    snap::{Segment, snap},
    workers,
};
use std::collections::BTreeMap;
use waybake::internal::geometry::{Point, Ring, edges};

/// No edge, or no label.
pub const NONE: u32 = u32::MAX;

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
        let segments = snap(self.segments, &self.points);
        if segments.is_empty() {
            return Ok(Overlay::default());
        }
        let mut points: Vec<Point> = segments.iter().flat_map(|segment| segment.ends).chain(self.points).collect();
        workers::sort(&mut points);
        points.dedup();
        let points = delaunay::framed(points);
        let Triangles { starts, twins, segments: on_edge } = delaunay::triangulate(&points, &segments)?;
        let mut overlay = Overlay { points, starts, twins, ..Overlay::default() };
        overlay.label(&segments, &on_edge);
        Ok(overlay)
    }
}

impl Overlay {
    pub fn start(&self, edge: u32) -> Point {
        self.points[self.starts[edge as usize] as usize]
    }

    pub fn corners(&self, triangle: u32) -> [Point; 3] {
        [0, 1, 2].map(|corner| self.start(3 * triangle + corner))
    }

    /// Floods in from the frame, where every winding number is 0. `on_edge` has the first segment on each edge.
    fn label(&mut self, segments: &[Segment], on_edge: &[u32]) {
        let mut windings: Vec<Vec<(u32, i32)>> = vec![Vec::new()];
        let mut known = BTreeMap::from([(Vec::new(), 0)]);
        self.labels = vec![NONE; self.starts.len() / 3];
        // Each entry is an edge to come in by, with the label outside it. Those on no segment go first.
        let mut free: Vec<(u32, u32)> =
            (0..).zip(&self.twins).filter(|(_, twin)| **twin == NONE).map(|(edge, _)| (edge, 0)).collect();
        let mut walled = Vec::new();
        let mut winding = Vec::new();
        while let Some((entry, mut label)) = free.pop().or_else(|| walled.pop()) {
            if self.labels[entry as usize / 3] != NONE {
                continue;
            }
            if let Some(onward @ [first, ..]) = segments.get(on_edge[entry as usize] as usize..) {
                let crossed = onward.iter().take_while(|segment| segment.ends == first.ends);
                let sign = if self.start(entry) == first.ends[0] { 1 } else { -1 };
                winding.clone_from(&windings[label as usize]);
                wind(&mut winding, crossed, sign);
                label = known.get(&winding).copied().unwrap_or(windings.len() as u32);
                if label as usize == windings.len() {
                    known.insert(winding.clone(), label);
                    windings.push(winding.clone());
                }
            }
            self.labels[entry as usize / 3] = label;
            for edge in [entry, next(entry), previous(entry)] {
                let twin = self.twins[edge as usize];
                if twin != NONE && self.labels[twin as usize / 3] == NONE {
                    if on_edge[edge as usize] == NONE { &mut free } else { &mut walled }.push((twin, label));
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

/// Takes the winding numbers that are not 0, by layer, across some segments.
fn wind<'a>(winding: &mut Vec<(u32, i32)>, crossed: impl Iterator<Item = &'a Segment>, sign: i32) {
    for segment in crossed {
        match winding.binary_search_by_key(&segment.layer, |layer| layer.0) {
            Ok(index) => winding[index].1 += sign * segment.winding,
            Err(index) => winding.insert(index, (segment.layer, sign * segment.winding)),
        }
    }
    winding.retain(|layer| layer.1 != 0);
}
