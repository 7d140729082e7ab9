//! Where shapes are, and which points they cover.

use crate::level::Shape;

/// The least and the greatest corner.
pub(crate) fn bounds_of(shapes: &[Shape]) -> [[f64; 2]; 2] {
    let mut points = shapes.iter().flat_map(Shape::paths).flatten();
    let Some(&first) = points.next() else { return [[0.0; 2]; 2] };
    points.fold([first; 2], |[least, most], &[x, y]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    })
}

/// The middle of the box round a shape.
pub(crate) fn middle_of(shape: &Shape) -> [f64; 2] {
    let [least, most] = bounds_of(std::slice::from_ref(shape));
    [0, 1].map(|axis| f64::midpoint(least[axis], most[axis]))
}

/// For each point, whether it is inside one of the shapes. Each edge meets only the points at its own height.
pub(crate) fn covered<'s>(points: &[[f64; 2]], shapes: impl IntoIterator<Item = &'s Shape>) -> Vec<bool> {
    let mut by_height: Vec<usize> = (0..points.len()).collect();
    by_height.sort_by(|&a, &b| points[a][1].total_cmp(&points[b][1]));
    let first_from = |y: f64| by_height.partition_point(|&point| points[point][1] < y);

    let mut is_covered = vec![false; points.len()];
    // Within one shape: whether an odd number of its edges lie to the right of each point.
    let mut is_odd = vec![false; points.len()];
    let mut changed = Vec::new();
    for shape in shapes.into_iter().filter(|shape| !shape.is_line()) {
        for (from, to) in shape.paths().flat_map(|path| path.iter().zip(path.iter().cycle().skip(1))) {
            for &point in &by_height[first_from(from[1].min(to[1]))..first_from(from[1].max(to[1]))] {
                let [x, y] = points[point];
                if x < from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]) {
                    is_odd[point] ^= true;
                    changed.push(point);
                }
            }
        }
        for point in changed.drain(..) {
            is_covered[point] |= std::mem::take(&mut is_odd[point]);
        }
    }
    is_covered
}
