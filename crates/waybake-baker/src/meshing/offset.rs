//! Moving walls out by a mover's radius.
//!
//! A corner becomes a few tangents to the true arc, so that it lies outside the circle and clearance is never lost.
//! Few tangents keep routes fast, but would close a slanted gap that the mover just fits. So where another wall is
//! about a diameter away, one more tangent faces it.

use super::area::{self, Region};
use std::f64::consts::PI;
use waybake::internal::{
    geometry::{Buckets, Point, Ring, UNITS_PER_PIXEL, Vec2, edges},
    ranges::CLEARANCE_SLACK,
};

/// How far a corner may stand out from the true arc, in lattice units, if the limits on its steps allow.
const BULGE: f64 = 0.25 * UNITS_PER_PIXEL;
/// The least and the greatest turn between two tangents, in radians.
const STEPS: [f64; 2] = [PI / 16.0, PI / 4.0];
/// Tangents closer than this, in radians, are one.
const SAME_DIRECTION: f64 = 1e-3;

/// Offsets outlines by one radius.
pub struct Offsetter {
    /// In lattice units, less the slack.
    radius: f64,
    step: f64,
    /// The walls that corners may have to face.
    walls: Buckets<[Point; 2]>,
}

impl Offsetter {
    /// `radius` is in pixels.
    pub fn new<'a>(radius: f64, walls: impl Iterator<Item = &'a Ring>) -> Offsetter {
        let radius = (radius - CLEARANCE_SLACK).max(0.0) * UNITS_PER_PIXEL;
        let walls: Vec<_> =
            walls.filter(|_| radius > 0.0).flat_map(|ring| edges(ring)).map(|edge| (edge, edge)).collect();
        let step = (2.0 * libm::acos(radius / (radius + BULGE))).clamp(STEPS[0], STEPS[1]);
        Offsetter { radius, step, walls: Buckets::new(&walls, walls.len()) }
    }

    /// Where in a region the mover's centre can be.
    pub fn erode(&self, region: &Region) -> Vec<Region> {
        if self.radius == 0.0 {
            return vec![region.clone()];
        }
        area::union(&region.iter().map(|ring| self.move_left(ring)).collect::<Vec<_>>())
    }

    /// Where a solid shape keeps the mover's centre from being.
    pub fn grow(&self, rings: &[Ring]) -> Vec<Ring> {
        if self.radius == 0.0 {
            return rings.to_vec();
        }
        let reversed = |ring: &Ring| ring.iter().rev().copied().collect::<Ring>();
        area::union(&rings.iter().map(|ring| reversed(&self.move_left(&reversed(ring)))).collect::<Vec<_>>()).concat()
    }

    /// A ring that winds once less round all that is within the radius on the left of this one. It may cross itself.
    fn move_left(&self, ring: &Ring) -> Ring {
        let mut moved = Vec::with_capacity(2 * ring.len());
        for (index, &vertex) in ring.iter().enumerate() {
            let at = vertex.to_units();
            let incoming = at - ring[(index + ring.len() - 1) % ring.len()].to_units();
            let outgoing = ring[(index + 1) % ring.len()].to_units() - at;
            let normals = [incoming, outgoing].map(|edge| edge.unit().left());
            let sine = normals[0].cross(normals[1]);
            let cosine = normals[0].dot(normals[1]);
            if sine < 0.0 {
                self.round_corner(vertex, normals, &mut moved);
            } else if 2.0 * self.radius * sine.max(sine / (1.0 + cosine)) < incoming.length().min(outgoing.length())
                && cosine > -0.5
            {
                moved.push(self.meeting(at, normals));
            } else {
                // Going by the vertex keeps the winding right however short the edges are.
                moved.extend([at + normals[0] * self.radius, at, at + normals[1] * self.radius].map(Point::rounded));
            }
        }
        moved
    }

    /// Where the tangents with two normals meet.
    fn meeting(&self, centre: Vec2, [a, b]: [Vec2; 2]) -> Point {
        Point::rounded(centre + (a + b) * (self.radius / (1.0 + a.dot(b))))
    }

    /// Goes round a vertex, turning right from one normal to the other.
    fn round_corner(&self, vertex: Point, [first, last]: [Vec2; 2], moved: &mut Ring) {
        let at = vertex.to_units();
        let turn_to = |direction: Vec2| libm::atan2(direction.cross(first), direction.dot(first));
        let whole = turn_to(last);
        let mut turns = vec![0.0, whole];
        let gaps = 2.0 * self.radius..2.0 * self.radius / libm::cos(self.step / 2.0) + 0.1 * UNITS_PER_PIXEL;
        self.walls.near([vertex], gaps.end as i32 + 1, |[from, to]| {
            let across = at.nearest_on(from.to_units(), to.to_units()) - at;
            if gaps.contains(&across.length()) {
                turns.extend(
                    Some(turn_to(across)).filter(|turn| (SAME_DIRECTION..whole - SAME_DIRECTION).contains(turn)),
                );
            }
        });
        turns.sort_by(f64::total_cmp);
        turns.dedup_by(|later, earlier| *later != whole && *later - *earlier < SAME_DIRECTION);

        let mut normal = first;
        for span in turns.windows(2) {
            let steps = ((span[1] - span[0]) / self.step - 1e-6).ceil().max(1.0);
            for step in 1..=steps as u32 {
                let (sine, cosine) = libm::sincos(span[0] + (span[1] - span[0]) * f64::from(step) / steps);
                let next = first * cosine - first.left() * sine;
                moved.push(self.meeting(at, [normal, next]));
                normal = next;
            }
        }
    }
}
