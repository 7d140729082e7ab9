//! Plain geometry that shares nothing with the product.

pub type Point = [f64; 2];

pub fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

pub fn between(a: Point, b: Point, share: f64) -> Point {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

pub fn from_angle(centre: Point, radius: f64, angle: f64) -> Point {
    [centre[0] + radius * angle.cos(), centre[1] + radius * angle.sin()]
}

pub fn wide(point: [f32; 2]) -> Point {
    point.map(f64::from)
}

pub fn narrow(point: Point) -> [f32; 2] {
    point.map(|value| value as f32)
}

fn side(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn to_segment(point: Point, a: Point, b: Point) -> f64 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    let share = ((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y).max(1e-18);
    let nearest = between(a, b, share.clamp(0.0, 1.0));
    ((point[0] - nearest[0]).powi(2) + (point[1] - nearest[1]).powi(2)).sqrt()
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    (0..polygon.len()).map(|index| (polygon[index], polygon[(index + 1) % polygon.len()]))
}

/// Whether a convex polygon of positive area holds a point.
pub fn holds(polygon: &[Point], point: Point) -> bool {
    edges(polygon).all(|(a, b)| side(a, b, point) >= 0.0)
}

/// How near a segment comes to a convex polygon of positive area. If it gets inside, minus how deep.
pub fn gap(polygon: &[Point], from: Point, to: Point) -> f64 {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (a, b) in edges(polygon) {
        match (side(a, b, from), side(a, b, to)) {
            (before, after) if before < 0.0 && after < 0.0 => leave = -1.0,
            (before, after) if before < 0.0 => enter = enter.max(before / (before - after)),
            (before, after) if after < 0.0 => leave = leave.min(before / (before - after)),
            _ => {}
        }
    }
    if enter <= leave {
        let middle = between(from, to, (enter + leave) / 2.0);
        return -edges(polygon).map(|(a, b)| to_segment(middle, a, b)).fold(f64::MAX, f64::min);
    }
    let to_edge = |(a, b)| to_segment(a, from, to).min(to_segment(from, a, b)).min(to_segment(to, a, b));
    edges(polygon).map(to_edge).fold(f64::MAX, f64::min)
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Vec<Point> {
    vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}
