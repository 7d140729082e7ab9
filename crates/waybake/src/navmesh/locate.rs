//! Finding the triangle that holds a point, or else the nearest point that has one.

use super::{ClusterId, Content, NavMesh};
use crate::geometry::{Bounds, Point, Vec2, edges, triangle_holds};

/// A triangle anywhere in the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TriangleId {
    pub leaf: ClusterId,
    /// Its number in the leaf.
    pub index: usize,
}

impl TriangleId {
    /// A number that no other triangle of the mesh has.
    pub(crate) fn key(self) -> u64 {
        u64::from(self.leaf.0) << 32 | self.index as u64
    }
}

/// A point, and an open triangle that holds it. Where walls touch, the triangle says which side it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub point: Point,
    pub triangle: TriangleId,
}

impl NavMesh {
    #[inline]
    pub(crate) fn locate(&self, point: Point) -> Option<Location> {
        let mut searched = None;
        for (slot, triangle) in self.baked_triangles_at(point) {
            let cluster = self.cluster(slot);
            if let (Content::Leaf(placed), None) = (&cluster.content, &cluster.baked) {
                if triangle_holds(placed.leaf.patch.corners(triangle), point) && placed.is_open {
                    return Some(Location { point, triangle: TriangleId { leaf: slot, index: triangle } });
                }
            } else if searched.replace(slot) != Some(slot)
                && let Some(triangle) = self.locate_below(slot, point)
            {
                return Some(Location { point, triangle });
            }
        }
        // Ground that has been dug is under no baked triangle.
        let triangle = self.has_parcels().then(|| self.locate_below(ClusterId::ROOT, point))??;
        Some(Location { point, triangle })
    }

    /// The baked triangles, as a slot and a number in it, that may hold a point.
    #[inline]
    pub fn baked_triangles_at(&self, point: Point) -> impl Iterator<Item = (ClusterId, usize)> {
        self.locator.at(point).iter().map(|&packed| (ClusterId(packed >> 8), (packed & 0xff) as usize))
    }

    fn locate_below(&self, slot: ClusterId, point: Point) -> Option<TriangleId> {
        let mut found = None;
        self.descend(slot, Bounds::around([point]), &mut |leaf, cluster| {
            if let Content::Leaf(placed) = &cluster.content
                && placed.is_open
            {
                found = found.or_else(|| {
                    placed.leaf.patch.triangle_at(point).map(|triangle| TriangleId { leaf, index: triangle })
                });
            }
            found.is_none()
        });
        found
    }

    /// Visits the triangles that may meet a box, in the leaves that `accept` allows.
    pub(crate) fn triangles_in(
        &self,
        within: Bounds,
        accept: impl Fn(ClusterId) -> bool,
        mut visit: impl FnMut(TriangleId, [Point; 3]),
    ) {
        self.descend(ClusterId::ROOT, within, &mut |leaf, cluster| {
            if let Content::Leaf(placed) = &cluster.content
                && accept(leaf)
            {
                for index in 0..placed.leaf.patch.triangles.len() {
                    let corners = placed.leaf.patch.corners(index);
                    if Bounds::around(corners).meets(within) {
                        visit(TriangleId { leaf, index }, corners);
                    }
                }
            }
            true
        });
    }

    /// The nearest location within `reach` lattice units, in the open leaves that `accept` allows.
    pub(crate) fn nearest(&self, to: Point, reach: f64, accept: &impl Fn(ClusterId) -> bool) -> Option<Location> {
        let mut best = (reach * reach, None);
        self.nearest_below(ClusterId::ROOT, to, accept, &mut best);
        best.1
    }

    /// `best` is the location so far, and the squared distance to beat.
    fn nearest_below(
        &self,
        id: ClusterId,
        to: Point,
        accept: &impl Fn(ClusterId) -> bool,
        best: &mut (f64, Option<Location>),
    ) {
        let gap = |id: ClusterId| self.cluster(id).bounds.distance_squared(to);
        match &self.cluster(id).content {
            _ if gap(id) >= best.0 => {}
            Content::Pair(pair) => {
                let nearer = usize::from(gap(pair.children[1]) < gap(pair.children[0]));
                self.nearest_below(pair.children[nearer], to, accept, best);
                self.nearest_below(pair.children[1 - nearer], to, accept, best);
            }
            Content::Leaf(placed) if placed.is_open && accept(id) => {
                for triangle in 0..placed.leaf.patch.triangles.len() {
                    let corners = placed.leaf.patch.corners(triangle);
                    if Bounds::around(corners).distance_squared(to) < best.0 {
                        let point = snap_into(corners, nearest_in(corners, to));
                        let distance = (point.to_units() - to.to_units()).length_squared();
                        if distance < best.0 {
                            *best = (
                                distance,
                                Some(Location { point, triangle: TriangleId { leaf: id, index: triangle } }),
                            );
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

/// The nearest position in a triangle, in lattice units.
fn nearest_in(corners: [Point; 3], to: Point) -> Vec2 {
    let target = to.to_units();
    if triangle_holds(corners, to) {
        return target;
    }
    let on_edges = edges(&corners).map(|[a, b]| target.nearest_on(a.to_units(), b.to_units()));
    on_edges.min_by(|a, b| (*a - target).length_squared().total_cmp(&(*b - target).length_squared())).unwrap_or(target)
}

/// A lattice point in a triangle, close to a position in it or on its outline, which is in lattice units.
pub fn snap_into(corners: [Point; 3], at: Vec2) -> Point {
    let rounded = Point::rounded(at);
    let beside = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Point { x: rounded.x + x, y: rounded.y + y });
    if let Some(&point) = beside.iter().find(|&&point| triangle_holds(corners, point)) {
        return point;
    }
    // Near a sharp corner there is no room: go towards the middle, by ever longer steps.
    let middle = corners.iter().fold(Vec2::ZERO, |sum, corner| sum + corner.to_units()) * (1.0 / 3.0);
    let (inwards, room) = ((middle - at).unit(), at.distance(middle));
    let steps = std::iter::successors(Some(1.0), |step| Some(step * 1.5)).take_while(|&step| step < room);
    let inside = steps.map(|step| Point::rounded(at + inwards * step)).find(|&point| triangle_holds(corners, point));
    let distance = |point: &Point| (point.to_units() - at).length_squared();
    corners.into_iter().chain(inside).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(rounded)
}
