//! Areas on the lattice, and set operations on them.

use crate::Shape;
use geo::{BooleanOps, LineString, MultiPolygon, OpType, Polygon, bool_ops::FillRule};
use std::collections::BTreeMap;
use waybake::internal::geometry::{Point, Ring, UNITS_PER_PIXEL, Vec2, cross, edges};

/// Half the thickness that a line is given, in lattice units: enough to survive rounding, too little to see.
const LINE_HALF_WIDTH: f64 = 2.0;
/// A vertex this near to the line between its neighbours, in lattice units, is only there because of rounding.
const STRAIGHT: f64 = 0.75;

/// A connected area: its outer ring, and then its holes.
pub type Region = Vec<Ring>;

/// Rings that wind round a shape's points at least once, and round no other point.
pub fn fill(shape: &Shape) -> Vec<Ring> {
    let on_lattice = |path: &[[f64; 2]]| path.iter().map(|&point| Point::from_pixels(point.into())).collect::<Ring>();
    if shape.is_line() {
        let segments = shape.paths().flat_map(|path| path.windows(2));
        return segments.filter_map(|ends| thicken(ends[0].into(), ends[1].into())).collect();
    }
    let mut rings: Vec<Ring> = shape.paths().map(on_lattice).collect();
    if shape.is_traced {
        rings = rings.into_iter().filter_map(|ring| simplify(ring.into_iter(), 0.0)).collect();
        if size(&rings) < 0.0 {
            rings.iter_mut().for_each(|ring| ring.reverse());
        }
        return rings;
    }
    // Most shapes are rectangles and triangles, which cannot cross themselves if they turn one way.
    if let [ring] = &mut rings[..]
        && (3..=4).contains(&ring.len())
    {
        let turn =
            |index: usize| cross(ring[index], ring[(index + 1) % ring.len()], ring[(index + 2) % ring.len()]).signum();
        let turns: i64 = (0..ring.len()).map(turn).sum();
        if turns.unsigned_abs() as usize == ring.len() {
            if turns < 0 {
                ring.reverse();
            }
            return rings;
        }
    }
    combine(&rings, &[], OpType::Union, FillRule::EvenOdd).concat()
}

fn thicken(from: Vec2, to: Vec2) -> Option<Ring> {
    let along = (to - from).unit() * (LINE_HALF_WIDTH / UNITS_PER_PIXEL);
    let corners = [
        from - along - along.left(),
        to + along - along.left(),
        to + along + along.left(),
        from - along + along.left(),
    ];
    (from != to).then(|| corners.map(Point::from_pixels).to_vec())
}

/// What the rings wind round, on balance, in the positive sense.
pub fn union(rings: &[Ring]) -> Vec<Region> {
    subtract(rings, &[])
}

pub fn subtract(rings: &[Ring], other: &[Ring]) -> Vec<Region> {
    combine(rings, other, OpType::Difference, FillRule::Positive)
}

pub fn intersect(rings: &[Ring], other: &[Ring]) -> Vec<Region> {
    combine(rings, other, OpType::Intersection, FillRule::Positive)
}

fn combine(rings: &[Ring], other: &[Ring], operation: OpType, rule: FillRule) -> Vec<Region> {
    let to_geo = |rings: &[Ring]| {
        let line =
            |ring: &Ring| ring.iter().map(|point| (f64::from(point.x), f64::from(point.y))).collect::<LineString>();
        MultiPolygon(
            rings.iter().filter(|ring| ring.len() >= 3).map(|ring| Polygon::new(line(ring), Vec::new())).collect(),
        )
    };
    let from_geo =
        |line: &LineString| simplify(line.coords().map(|at| Point::rounded(Vec2::new(at.x, at.y))), STRAIGHT);
    let result = to_geo(rings).boolean_op_with_fill_rule(&to_geo(other), operation, rule);
    let region = |polygon: &Polygon| {
        let outer = from_geo(polygon.exterior())?;
        Some([outer].into_iter().chain(polygon.interiors().iter().filter_map(from_geo)).collect())
    };
    result.iter().filter_map(region).collect()
}

/// Drops the vertices of a ring that are within `tolerance` lattice units of the line between their neighbours.
/// `None` if no area is left.
pub fn simplify(points: impl Iterator<Item = Point>, tolerance: f64) -> Option<Ring> {
    let is_needless = |a: Point, b: Point, c: Point, tolerance: f64| {
        cross(a, c, b).abs() as f64 <= tolerance * a.to_units().distance(c.to_units())
    };
    let mut ring = Ring::new();
    let mut allowed = tolerance;
    for point in points {
        let kept = ring.len();
        while let [.., a, b] = ring[..]
            && is_needless(a, b, point, std::mem::take(&mut allowed))
        {
            ring.pop();
        }
        // Only one vertex in a row may be off the line, or a fine curve would be flattened bit by bit.
        allowed = if ring.len() == kept { tolerance } else { 0.0 };
        ring.push(point);
    }
    while let [first, second, .., last] = ring[..] {
        if is_needless(ring[ring.len() - 2], last, first, 0.0) {
            ring.pop();
        } else if is_needless(last, first, second, 0.0) {
            ring.remove(0);
        } else {
            return Some(ring);
        }
    }
    None
}

/// In square lattice units; holes count against it.
pub fn size(rings: &[Ring]) -> f64 {
    rings.iter().flat_map(|ring| edges(ring).map(|[a, b]| cross(ring[0], a, b) as f64)).sum::<f64>() / 2.0
}

/// Whether a point is inside rings that do not cross, or on one.
pub fn holds(rings: &[Ring], point: Point) -> bool {
    let mut is_inside = false;
    for [a, b] in
        rings.iter().flat_map(|ring| edges(ring)).filter(|[a, b]| (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y))
    {
        let side = cross(a, b, point);
        if side == 0 && (a.x.min(b.x)..=a.x.max(b.x)).contains(&point.x) {
            return true;
        }
        is_inside ^= (a.y > point.y) != (b.y > point.y) && (side > 0) == (b.y > a.y);
    }
    is_inside
}

/// The union of the shapes of each name, in the order in which the names first come.
pub fn by_name<'a>(shapes: impl Iterator<Item = (&'a str, &'a Shape)>) -> Vec<(&'a str, Vec<Ring>)> {
    let mut groups = Vec::new();
    let mut indices = BTreeMap::new();
    for (name, shape) in shapes {
        let index = *indices.entry(name).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[index].1.extend(fill(shape));
    }
    groups.into_iter().map(|(name, rings)| (name, union(&rings).concat())).collect()
}
