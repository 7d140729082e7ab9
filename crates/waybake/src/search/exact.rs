//! An exact search over plain ground, for ends that are close together.
//!
//! It is a best-first search over corridors. Each corridor carries its funnel, so the shortest way through its last
//! edge to the goal is known exactly, and is a lower bound on all that continue it. The funnels share one tree of
//! taut ways from the start.

use crate::{
    geometry::{Point, cross},
    navmesh::{Location, MapEdge, NavMesh, leaf::Edge, minplus::is_way},
};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A way must be shorter than the known one by this share to be worth finding. It is above the error of the sums.
const WORTHWHILE_GAIN: f32 = 1e-4;

#[derive(Clone, Debug, Default)]
pub struct ExactSearch {
    corners: Vec<Corner>,
    corridors: Vec<Corridor>,
    /// The bits of a corridor's bound above the complement of its number, so that the newest wins a tie.
    open: BinaryHeap<Reverse<u64>>,
}

/// A vertex in the tree of taut ways.
#[derive(Clone, Copy, Debug)]
struct Corner {
    point: Point,
    parent: u32,
    distance: f32,
    /// An edge that starts there.
    edge: MapEdge,
}

#[derive(Clone, Copy, Debug)]
struct Corridor {
    /// Its last edge, in the triangle that it leads into.
    entry: MapEdge,
    /// The corners at the edge's left and right end, and the last that the ways to both share.
    left: u32,
    right: u32,
    apex: u32,
    /// Per end: the vertex that was across from it when it came. Meeting that again is a full turn round the end.
    turn_starts: [Point; 2],
}

impl ExactSearch {
    /// Looks for the shortest way, if it is shorter than `known`, and puts it in `way`. Returns whether the search was
    /// complete: if so, no way is shorter than what `way` then holds.
    pub fn improve(
        &mut self,
        mesh: &NavMesh,
        from: Location,
        to: Location,
        known: f32,
        budget: usize,
        way: &mut Vec<Point>,
    ) -> bool {
        let bound = known * (1.0 - WORTHWHILE_GAIN);
        self.corners.clear();
        self.corridors.clear();
        self.open.clear();
        self.corners.push(Corner { point: from.point, parent: 0, distance: 0.0, edge: MapEdge::default() });
        let points = mesh.leaf(from.triangle.leaf).patch.corners(from.triangle.index);
        for (point, edge) in points.into_iter().zip(Edge::of(from.triangle.index)) {
            let edge = MapEdge { leaf: from.triangle.leaf, edge };
            self.corners.push(Corner { point, parent: 0, distance: from.point.distance(point), edge });
        }
        for (right, left) in [(0, 1), (1, 2), (2, 0)] {
            let entry = MapEdge { leaf: from.triangle.leaf, edge: Edge::new(from.triangle.index, right) };
            let turn_starts = [points[right], points[left]];
            self.extend(
                mesh,
                Corridor { entry, left: left as u32 + 1, right: right as u32 + 1, apex: 0, turn_starts },
                to,
                bound,
            );
        }

        while let Some(Reverse(key)) = self.open.pop() {
            let corridor = self.corridors[!(key as u32) as usize];
            if corridor.entry.triangle() == to.triangle {
                self.write_way(self.tangent(&corridor, to.point).0, to.point, way);
                return true;
            }
            if self.corners.len() > budget {
                return false;
            }
            let MapEdge { leaf, edge } = corridor.entry;
            let point = mesh.leaf(leaf).patch.start(edge.previous());
            let new = self.corners.len() as u32;
            let (parent, is_left) = self.tangent(&corridor, point);
            let distance = self.distance_by(parent, point);
            self.corners.push(Corner { point, parent, distance, edge: MapEdge { leaf, edge: edge.previous() } });
            let [left, right] = [corridor.left, corridor.right].map(|end| self.corners[end as usize].point);
            // One of the two ways on may have to bend at the parent. With no wall there, another corridor is shorter.
            let may_bend = parent == corridor.apex || !self.is_in_the_open(mesh, parent);
            if point != corridor.turn_starts[0] && (may_bend || !is_left) {
                let entry = MapEdge { leaf, edge: edge.previous() };
                let turn_starts = [corridor.turn_starts[0], left];
                let apex = if is_left { parent } else { corridor.apex };
                self.extend(mesh, Corridor { entry, right: new, apex, turn_starts, ..corridor }, to, bound);
            }
            if point != corridor.turn_starts[1] && (may_bend || is_left) {
                let entry = MapEdge { leaf, edge: edge.next() };
                let turn_starts = [right, corridor.turn_starts[1]];
                let apex = if is_left { corridor.apex } else { parent };
                self.extend(mesh, Corridor { entry, left: new, apex, turn_starts, ..corridor }, to, bound);
            }
        }
        is_way(known)
    }

    fn is_in_the_open(&self, mesh: &NavMesh, corner: u32) -> bool {
        let Corner { point, edge, .. } = self.corners[corner as usize];
        mesh.may_be_free(point) && mesh.fan(edge).all(|edge| mesh.twin(edge).is_some())
    }

    /// Queues a corridor whose `entry` is still the edge that it leaves by.
    #[cfg_attr(feature = "full", inline(always))]
    fn extend(&mut self, mesh: &NavMesh, mut corridor: Corridor, to: Location, bound: f32) {
        let exit = corridor.entry;
        if exit.leaf != to.triangle.leaf && !mesh.leaf(exit.leaf).corridors.leads_out(exit.edge) {
            return;
        }
        let Some(entry) = mesh.twin(exit) else { return };
        corridor.entry = entry;
        // A goal behind the edge is at least as far, through the edge, as its mirror image.
        let [left, right] = [corridor.left, corridor.right].map(|end| self.corners[end as usize].point);
        let behind = cross(right, left, to.point);
        let mut aim = to.point;
        if behind > 0 {
            let along = left.to_units() - right.to_units();
            aim = Point::rounded(aim.to_units() - along.left() * (2.0 * behind as f64 / along.length_squared()));
        }
        let least = self.distance_by(self.tangent(&corridor, aim).0, aim);
        if least < bound {
            self.open.push(Reverse(u64::from(least.to_bits()) << 32 | u64::from(!(self.corridors.len() as u32))));
            self.corridors.push(corridor);
        }
    }

    /// The last corner on the taut way to a point beyond a corridor, and whether it is left of the apex.
    #[cfg_attr(feature = "full", inline(always))]
    fn tangent(&self, corridor: &Corridor, to: Point) -> (u32, bool) {
        let turn = |corner: u32| {
            let corner = self.corners[corner as usize];
            cross(self.corners[corner.parent as usize].point, corner.point, to)
        };
        let mut left = corridor.left;
        let mut right = corridor.right;
        while left > corridor.apex {
            if turn(left) > 0 {
                return (left, true);
            }
            left = self.corners[left as usize].parent;
        }
        while right > corridor.apex && turn(right) >= 0 {
            right = self.corners[right as usize].parent;
        }
        (right, false)
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn distance_by(&self, corner: u32, to: Point) -> f32 {
        let corner = self.corners[corner as usize];
        corner.distance + corner.point.distance(to)
    }

    fn write_way(&self, last: u32, goal: Point, way: &mut Vec<Point>) {
        let corners = std::iter::successors(Some(last), |&at| (at != 0).then(|| self.corners[at as usize].parent));
        way.clear();
        way.push(goal);
        way.extend(corners.map(|corner| self.corners[corner as usize].point));
        way.reverse();
    }
}
