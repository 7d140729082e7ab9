//! Drawing the part of a large area that lies in a box, at the cost of that part.
//!
//! The edges that meet the box are drawn whole, so that they cross its sides at the same points whichever box they are
//! drawn for. Their loose ends are tied together round the outside.

use crate::meshing::overlay::Layers;
use waybake::internal::{
    edit::WallIndex,
    geometry::{Bounds, Point, Ring, edges, winding},
};

/// The ends are tied this many lattice units from the box, where rounding cannot bring them into it.
const OUTSIDE: i32 = 4;

/// Draws the area inside some rings.
pub fn add_rings(layers: &mut Layers, layer: usize, window: Bounds, rings: &[Ring]) {
    let all = || rings.iter().flat_map(|ring| edges(ring));
    let near: Vec<_> = all().filter(|&edge| Bounds::around(edge).meets(window.grown(OUTSIDE))).collect();
    let at_corner = winding(all(), window.min);
    add(layers, layer, window, &near, at_corner);
}

/// Draws the open ground of some baked walls.
pub fn add_ground(layers: &mut Layers, layer: usize, window: Bounds, walls: &WallIndex<()>) {
    let meeting = |bounds: Bounds| {
        let mut found = Vec::new();
        walls.meeting(bounds, &mut |wall| found.push(wall));
        found.sort_unstable();
        found.dedup();
        found
    };
    let ray = Bounds { min: window.min, max: Point { x: FAR_RIGHT, ..window.min } };
    let at_corner = winding(meeting(ray).into_iter(), window.min);
    add(layers, layer, window, &meeting(window.grown(OUTSIDE)), at_corner);
}

/// Beyond every point of the lattice.
const FAR_RIGHT: i32 = 1 << 30;

/// `near` has every edge that meets the box and its margin. The area winds `at_corner` times round the least corner.
fn add(layers: &mut Layers, layer: usize, window: Bounds, near: &[[Point; 2]], at_corner: i32) {
    let frame @ Bounds { min, max } = window.grown(OUTSIDE);
    let to_knot = |end: Point| {
        let on_frame = Point { x: end.x.clamp(min.x, max.x), y: end.y.clamp(min.y, max.y) };
        let is_on_far_side = on_frame.x == max.x && on_frame.y != min.y;
        let corner = if is_on_far_side { Point { y: min.y, ..max } } else { Point { x: min.x, ..on_frame } };
        [[end, on_frame], [on_frame, corner], [corner, min]]
    };
    let is_loose = |end: Point| !frame.meets(Bounds::around([end]));
    let mut drawn = near.to_vec();
    for &[from, to] in near {
        if is_loose(to) {
            drawn.extend(to_knot(to));
        }
        if is_loose(from) {
            drawn.extend(to_knot(from).map(|[a, b]| [b, a]));
        }
    }
    // The ties wind equally often round every point of the box, which the frame makes up for.
    let lacking = at_corner - winding(drawn.iter().copied(), window.min);
    for _ in 0..lacking.abs() {
        drawn.extend(edges(&frame.corners()).map(|[a, b]| if lacking > 0 { [a, b] } else { [b, a] }));
    }
    drawn.into_iter().for_each(|edge| layers.add_edge(layer, edge));
}
