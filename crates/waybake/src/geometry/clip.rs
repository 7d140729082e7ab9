//! Clipping a triangle by a half-plane.

use super::Vec2;

/// The part of a triangle where a linear function, given at its corners, is not above 0: up to two triangles.
pub fn clip_triangle(corners: [Vec2; 3], values: [f64; 3]) -> impl Iterator<Item = [Vec2; 3]> {
    let mut kept = [Vec2::ZERO; 4];
    let mut count = 0;
    for (a, b) in [(0, 1), (1, 2), (2, 0)] {
        let crosses = (values[a] <= 0.0) != (values[b] <= 0.0);
        let crossing = crosses.then(|| corners[a].towards(corners[b], values[a] / (values[a] - values[b])));
        for point in (values[a] <= 0.0).then_some(corners[a]).into_iter().chain(crossing) {
            kept[count] = point;
            count += 1;
        }
    }
    (2..count).map(move |last| [kept[0], kept[last - 1], kept[last]])
}
