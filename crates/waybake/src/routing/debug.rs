//! A map's insides as lines and triangles, for a game to draw over itself.

use crate::{
    base::FloorId,
    geometry::{Point, Vec2},
    grid::Grid,
    map::ProfileView,
    navmesh::{
        Content,
        leaf::{Across, Edge},
    },
};
use std::collections::BTreeSet;

/// One kind of [debug lines](crate::NavMap::debug_lines).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugLayer {
    /// The true walls, which rays hit. Blocked terrain, closed doors and obstacles count.
    Walls,
    /// The edges of the mesh, which covers where a mover's centre can be.
    Triangles,
    /// The outlines of the smallest clusters of triangles.
    Clusters,
    /// The sides of the grid's walkable cells. A map with no grid has none.
    Cells,
}

/// A [triangle of the mesh](crate::NavMap::debug_triangles).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DebugTriangle {
    corners: [[f32; 2]; 3],
    cost: f32,
    cluster: u32,
}

impl DebugTriangle {
    /// Its corners.
    pub fn corners(&self) -> [[f32; 2]; 3] {
        self.corners
    }

    /// What a unit of length costs in it: 1 on plain ground.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// A number that the triangles of one cluster share, to colour them by. An edit may change it.
    pub fn cluster(&self) -> u32 {
        self.cluster
    }
}

pub fn triangles(view: ProfileView<'_>, floor: FloorId) -> Vec<DebugTriangle> {
    let mut triangles = Vec::new();
    each_triangle(view, floor, &mut |Face { corners, cost, cluster, .. }| {
        let corners = corners.map(|corner| view.coordinates().position_out(corner.to_pixels()));
        triangles.push(DebugTriangle { corners, cost, cluster });
    });
    triangles
}

/// `extent` is the least and the greatest corner of the plane.
pub fn lines(view: ProfileView<'_>, floor: FloorId, extent: [Vec2; 2], layer: DebugLayer) -> Vec<[[f32; 2]; 2]> {
    let mut lines = Lines::default();
    match layer {
        DebugLayer::Walls => add_walls(view, extent, &mut lines),
        DebugLayer::Triangles | DebugLayer::Clusters => each_triangle(view, floor, &mut |face| {
            for side in (0..3).filter(|&side| layer == DebugLayer::Triangles || face.is_outline[side]) {
                lines.add([face.corners[side], face.corners[(side + 1) % 3]]);
            }
        }),
        DebugLayer::Cells => view.grid(false).into_iter().for_each(|grid| add_cells(grid, &mut lines)),
    }
    let coordinates = view.coordinates();
    let in_pixels = lines.0.into_iter().map(|ends| ends.map(Point::to_pixels));
    let on_floor = in_pixels.filter(|&[from, to]| coordinates.floor_at((from + to) * 0.5) == floor);
    on_floor.map(|ends| ends.map(|end| coordinates.position_out(end))).collect()
}

/// Each line once, whichever way round it is added.
#[derive(Default)]
struct Lines(BTreeSet<[Point; 2]>);

impl Lines {
    fn add(&mut self, [from, to]: [Point; 2]) {
        self.0.insert([from.min(to), from.max(to)]);
    }
}

struct Face {
    corners: [Point; 3],
    /// Per side, from a corner to the next: whether its cluster ends there.
    is_outline: [bool; 3],
    cost: f32,
    cluster: u32,
}

/// Leaves out those under closed doors.
fn each_triangle(view: ProfileView<'_>, floor: FloorId, visit: &mut dyn FnMut(Face)) {
    for (id, cluster) in view.mesh().clusters() {
        let Content::Leaf(placed) = &cluster.content else { continue };
        let patch = &placed.leaf.patch;
        for triangle in (0..patch.triangles.len()).filter(|_| placed.is_open) {
            let corners = patch.corners(triangle);
            if view.coordinates().floor_at(corners[0].to_pixels()) == floor {
                let is_outline = Edge::of(triangle).map(|edge| !matches!(patch.across(edge), Across::Twin(_)));
                visit(Face { corners, is_outline, cost: patch.cost(triangle), cluster: id.0 });
            }
        }
    }
}

fn add_walls(view: ProfileView<'_>, [least, greatest]: [Vec2; 2], lines: &mut Lines) {
    let middle = (least + greatest) * 0.5;
    view.walls().near(middle, middle, least.distance(greatest), |wall| {
        lines.add([wall.from, wall.to].map(Point::from_pixels));
    });
}

fn add_cells(grid: &Grid, lines: &mut Lines) {
    let corners: Vec<Vec2> = grid.frame.tiling.corners().collect();
    for cell in (0..grid.frame.cells()).filter(|&cell| grid.is_walkable(cell)) {
        let corner = |index: usize| Point::from_pixels(grid.frame.centre(cell) + corners[index % corners.len()]);
        (0..corners.len()).for_each(|side| lines.add([corner(side), corner(side + 1)]));
    }
}
