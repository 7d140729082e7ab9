//! Extra vertices for a wide plain beside fine detail, such as one road of tiles.
//!
//! Each corner of the detail otherwise has an edge to a far corner of the plain. With terrain, such edges have many
//! samples, and every route crosses many of them. So vertices are put beside the detail, ever further apart the further
//! they are from it, as the squares of a balanced quadtree are (Bern, Eppstein and Gilbert, "Provably good mesh
//! generation", 1994).

use super::mesh::Mesh;
use std::collections::BTreeSet;
use waybake::internal::geometry::{Bounds, Point};

/// A mesh is graded if it has more than so many edges that are longer than so many cells.
const MOST_LONG_EDGES: usize = 500;
const LONG_EDGE: f32 = 100.0;
/// In cells: the side of the smallest squares.
const FINEST: f32 = 16.0;

/// The vertices that a mesh should be made again with. Most need none. `cell` is the level's scale, in lattice units.
pub fn grading(mesh: &Mesh, cell: f32) -> Vec<Point> {
    let edges = mesh.triangles().flat_map(|triangle| 3 * triangle..3 * triangle + 3);
    let is_long = |&edge: &u32| {
        let [from, to] = mesh.ends(edge);
        from < to && from.distance(to) > LONG_EDGE * cell && mesh.twin(edge).is_some()
    };
    if !mesh.has_terrain || edges.filter(is_long).nth(MOST_LONG_EDGES).is_none() {
        return Vec::new();
    }
    let corners = &mesh.overlay.points;
    let Bounds { min, max } = Bounds::around(corners.iter().copied());
    let [width, height] = [max.x - min.x, max.y - min.y].map(i64::from);
    let sides = std::iter::successors(Some((FINEST * cell) as i64), |side| Some(2 * side));
    let mut points = Vec::new();
    for side in sides.take_while(|&side| side < width.max(height)) {
        let square = |point: &Point| [point.x - min.x, point.y - min.y].map(|offset| i64::from(offset) / side);
        let taken: BTreeSet<[i64; 2]> = corners.iter().map(square).collect();
        let beside = taken.iter().flat_map(|&[x, y]| [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        let middles =
            beside.filter(|square| !taken.contains(square)).map(|square| square.map(|at| at * side + side / 2));
        let inside = middles.filter(|[x, y]| (1..width).contains(x) && (1..height).contains(y));
        points.extend(inside.map(|[x, y]| Point { x: min.x + x as i32, y: min.y + y as i32 }));
    }
    points.sort_unstable();
    points.dedup();
    points
}
