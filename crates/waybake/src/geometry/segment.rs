//! Segments and lines of floats.

use super::Vec2;

/// The point of the segment `from → to` that is nearest to the segment `other`, and its distance from that.
pub fn closest_approach([from, to]: [Vec2; 2], other: [Vec2; 2]) -> (Vec2, f64) {
    let along = to - from;
    let [before, after] = [from, to].map(|end| (other[1] - other[0]).cross(end - other[0]));
    if before * after < 0.0 && along.cross(other[0] - from) * along.cross(other[1] - from) < 0.0 {
        return (from.towards(to, before / (before - after)), 0.0);
    }
    let pairs = [
        (from, from.nearest_on(other[0], other[1])),
        (to, to.nearest_on(other[0], other[1])),
        (other[0].nearest_on(from, to), other[0]),
        (other[1].nearest_on(from, to), other[1]),
    ];
    let gaps = pairs.map(|(on_segment, on_other)| (on_segment, (on_other - on_segment).length_squared()));
    let nearest = gaps.into_iter().fold(gaps[0], |best, gap| if gap.1 < best.1 { gap } else { best });
    (nearest.0, nearest.1.sqrt())
}

/// Where the line through `from` along `step` enters and leaves a disc, in steps. `None` if it passes by.
pub fn line_through_disc(from: Vec2, step: Vec2, centre: Vec2, radius: f64) -> Option<[f64; 2]> {
    let offset = centre - from;
    let squared = step.length_squared();
    let middle = offset.dot(step) / squared;
    let aside = step.cross(offset);
    let half = ((radius * radius - aside * aside / squared) / squared).sqrt();
    (half >= 0.0).then_some([middle - half, middle + half])
}

pub fn polyline_length(points: &[Vec2]) -> f64 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The share of a segment that lies before the point where it crosses another. An end that is on a line counts as
/// being to its right, so that a chain of segments is crossed exactly once.
pub fn crossing_share([from, to]: [Vec2; 2], other: [Vec2; 2]) -> Option<f64> {
    let [first, second] = other.map(|end| (to - from).cross(end - from) > 0.0);
    let [before, after] = [from, to].map(|end| (other[1] - other[0]).cross(end - other[0]));
    (first != second && (before > 0.0) != (after > 0.0)).then(|| before / (before - after))
}
