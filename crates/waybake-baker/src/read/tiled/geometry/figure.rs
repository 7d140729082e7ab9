//! The outline of each kind of object that is not a tile.

use super::affine::{Affine, direction};
use crate::{level::Shape, read::tiled::document::exact};
use tiled::{ObjectData, ObjectShape};

/// How far the polygon for a curve may be from it, in pixels.
const CURVE_TOLERANCE: f64 = 0.25;
/// Keeps to the tolerance up to a radius of 800,000 pixels.
const MOST_STEPS_A_QUARTER: f64 = 1024.0;

/// An object on the screen. Its shape has one path, of at least one point.
pub(crate) struct Figure {
    pub shape: Shape,
    /// Whether it has an area or, as a line, a length.
    pub has_extent: bool,
}

impl Figure {
    /// An object that is not a tile: projected, turned, and then moved by `after`.
    pub fn of(object: &ObjectData, projection: Affine, after: Affine) -> Figure {
        let to_screen = projection.linear().then(pose(object, projection)).then(after);
        let size @ [width, height] = size_of(&object.shape);
        let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [x, y].map(exact)).collect::<Vec<_>>();
        let shape = match &object.shape {
            ObjectShape::Polyline { points } => Shape::polyline(listed(points)),
            ObjectShape::Polygon { points } => Shape::polygon(listed(points)),
            _ if size == [0.0; 2] => Shape::polygon([[0.0; 2]]),
            ObjectShape::Ellipse { .. } => rounded(size, size.map(|side| side.abs() / 2.0), to_screen),
            ObjectShape::Capsule { .. } => rounded(size, [width.abs().min(height.abs()) / 2.0; 2], to_screen),
            _ => Shape::rectangle(0.0, 0.0, width, height),
        };
        Figure { has_extent: has_extent(&shape), shape: shape.transformed(|point| to_screen.apply(point)) }
    }
}

/// How many points the file gives for an object.
pub(crate) fn listed_corners(object: &ObjectData) -> usize {
    match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => points.len(),
        _ => 1,
    }
}

/// Turns by the object's rotation, then moves to its projected position.
pub(super) fn pose(object: &ObjectData, projection: Affine) -> Affine {
    Affine::turn(exact(object.rotation)).then_shift(projection.apply([object.x, object.y].map(exact)))
}

pub(super) fn size_of(shape: &ObjectShape) -> [f64; 2] {
    match *shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => [width, height].map(exact),
        _ => [0.0; 2],
    }
}

fn has_extent(shape: &Shape) -> bool {
    let points = &shape.paths[0];
    let mut away = points.iter().map(|[x, y]| [x - points[0][0], y - points[0][1]]).filter(|&step| step != [0.0; 2]);
    away.next().is_some_and(|first| shape.is_line || away.any(|other| first[0] * other[1] != first[1] * other[0]))
}

/// A box from the origin, whose corners are quarters of an ellipse with these radii.
fn rounded(size: [f64; 2], radii: [f64; 2], to_screen: Affine) -> Shape {
    let radius = Affine::scale(radii).then(to_screen).stretch().max(CURVE_TOLERANCE);
    let widest_step = 2.0 * libm::acos(1.0 - CURVE_TOLERANCE / radius).to_degrees();
    let steps = (90.0 / widest_step).ceil().clamp(2.0, MOST_STEPS_A_QUARTER) as u32;
    let mut points = Vec::new();
    for (quarter, side) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        let centre = [0, 1].map(|axis| size[axis] / 2.0 + side[axis] * (size[axis].abs() / 2.0 - radii[axis]));
        points.extend((0..=steps).map(|step| {
            let [cos, sin] = direction(90.0 * f64::from(quarter * steps + step) / f64::from(steps));
            [centre[0] + radii[0] * cos, centre[1] + radii[1] * sin]
        }));
    }
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    Shape::polygon(points)
}
