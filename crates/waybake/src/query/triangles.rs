//! Finding a mesh's triangles by where they are, and cutting them along a line.

use crate::{
    geometry::{Bounds, Point, Vec2},
    hierarchy::{Body, ClusterId, Hierarchy, Spot},
};

/// The box round a disc, which is in pixels and may be infinite.
pub fn box_round(centre: Vec2, radius: f64) -> Bounds {
    let corner = Vec2::new(1.0, 1.0) * radius;
    Bounds::around([centre - corner, centre + corner].map(Point::from_pixels)).grown(1)
}

/// Visits the triangles that may meet a box, on the islands of a sorted list.
pub fn triangles_in(mesh: &Hierarchy, islands: &[u32], within: Bounds, mut visit: impl FnMut(Spot, [Point; 3])) {
    mesh.descend(ClusterId::ROOT, within, &mut |leaf, cluster| {
        if let Body::Leaf(placed) = &cluster.body
            && islands.binary_search(&mesh.island(leaf)).is_ok()
        {
            for triangle in 0..placed.leaf.patch.triangles.len() {
                let corners = placed.leaf.patch.corners(triangle);
                if Bounds::around(corners).meets(within) {
                    visit(Spot { leaf, triangle }, corners);
                }
            }
        }
        true
    });
}

/// The part of a triangle where a linear function, given at its corners, is not above 0: up to two triangles.
pub fn clip(corners: [Vec2; 3], values: [f64; 3]) -> impl Iterator<Item = [Vec2; 3]> {
    let (mut kept, mut count) = ([Vec2::ZERO; 4], 0);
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

/// Where the line through `from` along `step` enters and leaves a disc, in steps. `None` if it passes by.
pub fn through_disc(from: Vec2, step: Vec2, centre: Vec2, radius: f64) -> Option<[f64; 2]> {
    let (offset, squared) = (centre - from, step.length_squared());
    let (middle, aside) = (offset.dot(step) / squared, step.cross(offset));
    let half = ((radius * radius - aside * aside / squared) / squared).sqrt();
    (half >= 0.0).then_some([middle - half, middle + half])
}
