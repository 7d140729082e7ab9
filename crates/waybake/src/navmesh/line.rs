//! Tracing a straight line across the triangles, with exact predicates.

use super::{ClusterId, Location, MapEdge, NavMesh, TriangleId, leaf::Edge};
use crate::geometry::{Point, cross};

/// The part of a line that lies in one triangle.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub triangle: TriangleId,
    /// The share of the line that is behind at its end.
    pub until: f32,
    /// The triangle's cost or, along an edge, that of the cheaper side.
    pub cost: f32,
    /// Along an edge: the leaf on its other side.
    pub beside: Option<ClusterId>,
}

impl NavMesh {
    /// Where a straight line ends, unless a wall is in its way. Touching a wall is allowed.
    #[inline]
    pub(crate) fn trace_line(&self, from: Location, to: Point) -> Option<Location> {
        self.trace_line_with::<false>(from, to, |_| {})
    }

    /// Whether the straight line between two locations is free.
    #[inline]
    pub(crate) fn sees(&self, from: Location, to: Location) -> bool {
        self.trace_line(from, to.point).is_some()
    }

    /// Where a straight line ends, and the line's cost in lattice units.
    pub(crate) fn line_cost(&self, from: Location, to: Point) -> Option<(Location, f32)> {
        let mut done = 0.0;
        let mut paid = 0.0;
        let end = self.trace_line_with::<true>(from, to, |stretch| {
            paid += (stretch.until - done) * stretch.cost;
            done = stretch.until;
        })?;
        Some((end, paid * from.point.distance(to)))
    }

    /// The same, reporting each stretch if `REPORT` is set.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn trace_line_with<const REPORT: bool>(
        &self,
        from: Location,
        to: Point,
        mut report: impl FnMut(Stretch),
    ) -> Option<Location> {
        let start = from.point;
        let mut triangle = from.triangle;
        loop {
            let patch = &self.leaf(triangle.leaf).patch;
            let corners = patch.corners(triangle.index);
            let sides = [cross(start, to, corners[0]), cross(start, to, corners[1]), cross(start, to, corners[2])];
            let edge_at = |corner: usize| MapEdge { leaf: triangle.leaf, edge: Edge::new(triangle.index, corner) };
            // The line leaves by an edge that runs from its right to its left, unless it ends before that.
            let exit = [(0, 1), (1, 2), (2, 0)]
                .into_iter()
                .find(|&(a, b)| sides[a] <= 0 && sides[b] >= 0 && sides[a] != sides[b]);
            let Some((right, left)) = exit else {
                // The line has no length, or its start was never in its triangle.
                return (start == to).then_some(from);
            };
            let beyond = -cross(corners[right], corners[left], to);
            if REPORT {
                let before = cross(corners[right], corners[left], start) as f32;
                let along = [(0, 1), (1, 2), (2, 0)].into_iter().find(|&(a, b)| (sides[a] | sides[b]) == 0);
                let beside = along.and_then(|(corner, _)| self.twin(edge_at(corner)));
                let cost =
                    beside.map_or(f32::INFINITY, |twin| self.cost_at(twin.triangle())).min(patch.cost(triangle.index));
                report(Stretch {
                    triangle,
                    until: if beyond > 0 { before / (before + beyond as f32) } else { 1.0 },
                    cost,
                    beside: beside.map(|twin| twin.leaf),
                });
            }
            if beyond <= 0 {
                return Some(Location { point: to, triangle });
            }
            triangle = if sides[right] != 0 && sides[left] != 0 {
                self.twin(edge_at(right))?.triangle()
            } else {
                let vertex = edge_at(if sides[right] == 0 { right } else { left });
                self.fan(vertex).find(|&edge| self.opens_towards(edge, to))?.triangle()
            };
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn cost_at(&self, triangle: TriangleId) -> f32 {
        self.leaf(triangle.leaf).patch.cost(triangle.index)
    }

    /// Whether the triangle's angle at the start of an edge holds the direction to a point.
    fn opens_towards(&self, at: MapEdge, to: Point) -> bool {
        let patch = &self.leaf(at.leaf).patch;
        let [vertex, right] = patch.ends(at.edge);
        let left = patch.start(at.edge.previous());
        cross(vertex, right, to) >= 0 && cross(vertex, left, to) <= 0
    }

    /// One edge of each open triangle round a vertex, as far as the walls: those that start where `first` does.
    pub(crate) fn fan(&self, first: MapEdge) -> impl Iterator<Item = MapEdge> {
        let mut next = Some(first);
        let mut is_turning_left = true;
        let right_of = move |at: MapEdge| self.twin(at).map(|twin| MapEdge { edge: twin.edge.next(), ..twin });
        std::iter::from_fn(move || {
            let at = next?;
            next = if is_turning_left {
                match self.twin(MapEdge { edge: at.edge.previous(), ..at }) {
                    Some(left) => Some(left).filter(|&left| left != first),
                    None => {
                        is_turning_left = false;
                        right_of(first)
                    }
                }
            } else {
                right_of(at)
            };
            Some(at)
        })
    }
}
