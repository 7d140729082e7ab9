//! The narrow passages of a mesh. A triangle with a wall on one side, and another wall at the opposite corner, can be
//! crossed in only one way, and has a width (Demyen and Buro, "Efficient triangulation-based pathfinding", 2006).

use crate::crowd::{bookings::Gate, table::cell_key};
use crate::geometry::{Point, UNITS_PER_PIXEL, Vec2};
use crate::map::ProfileView;
use crate::navmesh::{MapEdge, TriangleId, leaf::Edge};

/// In a mover's sizes: the width that each further mover side by side needs.
const LANE_WIDTH: f64 = 2.2;
/// In the level's cells: gates whose middles are within about this of each other are one gate.
const MERGING: f64 = 1.3;

/// The gate in a triangle, if it has one that is at most `widest` across, for a mover that crosses it in `direction`.
pub fn gate_in(view: ProfileView, triangle: TriangleId, direction: Vec2, size: f64, widest: f64) -> Option<Gate> {
    let mesh = view.mesh();
    let edges = Edge::of(triangle.index).map(|edge| MapEdge { leaf: triangle.leaf, edge });
    let wall = match edges.map(|edge| mesh.twin(edge).is_none()) {
        [true, false, false] => 0,
        [false, true, false] => 1,
        [false, false, true] => 2,
        _ => return None,
    };
    let corners = mesh.leaf(triangle.leaf).patch.corners(triangle.index).map(Point::to_pixels);
    let apex = corners[(wall + 2) % 3];
    let across = apex - apex.nearest_on(corners[wall], corners[(wall + 1) % 3]);
    if across.length_squared() > widest * widest {
        return None;
    }
    // Borders between costs have corners in the open.
    if mesh.has_terrain() && mesh.fan(edges[(wall + 2) % 3]).all(|edge| mesh.twin(edge).is_some()) {
        return None;
    }
    let cell = (apex - across * 0.5) * (UNITS_PER_PIXEL / (MERGING * f64::from(mesh.cell)));
    let runs_along_x = across.y.abs() > across.x.abs();
    let through = across.left() * across.left().dot(direction);
    Some(Gate {
        key: cell_key(2 * cell.x.floor() as i32 + i32::from(runs_along_x), cell.y.floor() as i32),
        is_forward: if runs_along_x { through.x > 0.0 } else { through.y > 0.0 },
        lanes: 1.0 + across.length() / (LANE_WIDTH * size),
    })
}
