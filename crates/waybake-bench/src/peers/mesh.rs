//! The mesh that the peers search: the exact outline of the open cells, triangulated, and merged into convex polygons.
//!
//! It has no vertex but the walls' own corners, so nothing that waybake adds to its own mesh slows a peer.

use crate::maps::{BLOCKED, Cells};
use anyhow::{Context, Result};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, handles::FixedVertexHandle};
use std::collections::HashMap;

/// Positions are in cells. A polygon lies to the left of its edges, taking y as up.
pub struct Mesh {
    /// A point at which two walls touch is there twice, so that no route slips between them.
    pub vertices: Vec<Vertex>,
    pub polygons: Vec<Vec<Edge>>,
}

pub struct Vertex {
    pub position: [i32; 2],
    /// The polygons round it, anticlockwise from one wall to the other.
    pub fan: Vec<usize>,
    /// Whether its wall juts out, so that a shortest route can bend there.
    pub is_corner: bool,
}

/// It runs from its vertex to that of the polygon's next edge.
#[derive(Clone, Copy)]
pub struct Edge {
    pub vertex: usize,
    pub neighbour: Option<usize>,
}

/// One side of an edge of the triangulation, in a ring of them round a polygon.
#[derive(Clone, Copy)]
struct Side {
    from: [i32; 2],
    next: usize,
    previous: usize,
    /// `None` along a wall.
    twin: Option<usize>,
    is_dissolved: bool,
}

impl Mesh {
    pub fn new(cells: &Cells, most_corners: usize) -> Result<Mesh> {
        let mut sides = triangulate(cells)?;
        merge(&mut sides, most_corners);

        let (mut rings, mut polygon_of) = (Vec::new(), vec![usize::MAX; sides.len()]);
        for first in 0..sides.len() {
            if !sides[first].is_dissolved && polygon_of[first] == usize::MAX {
                ring(&sides, first).for_each(|side| polygon_of[side] = rings.len());
                rings.push(first);
            }
        }
        // Every vertex is on a wall, and one stretch of wall starts at each.
        let (mut vertices, mut vertex_of) = (Vec::new(), vec![0; sides.len()]);
        for wall in (0..sides.len()).filter(|&side| sides[side].twin.is_none()) {
            let fan: Vec<usize> = std::iter::successors(Some(wall), |&side| sides[sides[side].previous].twin).collect();
            fan.iter().for_each(|&side| vertex_of[side] = vertices.len());
            let is_corner = turn(&sides, sides[fan[fan.len() - 1]].previous, wall) < 0;
            vertices.push(Vertex {
                position: sides[wall].from,
                fan: fan.iter().map(|&side| polygon_of[side]).collect(),
                is_corner,
            });
        }
        let edge =
            |side: usize| Edge { vertex: vertex_of[side], neighbour: sides[side].twin.map(|twin| polygon_of[twin]) };
        Ok(Mesh { vertices, polygons: rings.iter().map(|&first| ring(&sides, first).map(edge).collect()).collect() })
    }
}

fn triangulate(cells: &Cells) -> Result<Vec<Side>> {
    let (mut points, mut index_of, mut walls) = (Vec::new(), HashMap::new(), Vec::new());
    for outline in cells.shape(1.0, |price| price != BLOCKED).paths() {
        let index = |&[x, y]: &[f64; 2]| {
            *index_of.entry([x as i32, y as i32]).or_insert_with(|| {
                points.push(Point2::new(x, y));
                points.len() - 1
            })
        };
        let corners: Vec<usize> = outline.iter().map(index).collect();
        walls.extend((0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]]));
    }
    let triangulation = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load_cdt(points, walls.clone())?;

    // The open triangles are those that can be reached from the left of a wall without crossing another.
    let wall_edge = |wall: [usize; 2]| {
        let [from, to] = wall.map(FixedVertexHandle::from_index);
        triangulation.get_edge_from_neighbors(from, to).context("a wall is missing from the triangulation")
    };
    let (mut edges, mut side_of) = (Vec::new(), vec![None; triangulation.num_directed_edges()]);
    let mut pending = walls.into_iter().map(wall_edge).collect::<Result<Vec<_>>>()?;
    while let Some(first) = pending.pop() {
        if side_of[first.index()].is_none() {
            for edge in [first, first.next(), first.prev()] {
                side_of[edge.index()] = Some(edges.len());
                edges.push(edge);
                pending.extend((!edge.is_constraint_edge()).then(|| edge.rev()));
            }
        }
    }
    let sides = edges.iter().enumerate().map(|(index, edge)| Side {
        from: [edge.from().position().x as i32, edge.from().position().y as i32],
        next: index - index % 3 + (index + 1) % 3,
        previous: index - index % 3 + (index + 2) % 3,
        twin: side_of[edge.rev().index()].filter(|_| !edge.is_constraint_edge()),
        is_dissolved: false,
    });
    Ok(sides.collect())
}

/// Dissolves each edge, the longest first, if the polygon that results is convex and small enough.
fn merge(sides: &mut [Side], most_corners: usize) {
    let pairs =
        sides.iter().enumerate().filter_map(|(index, side)| Some([index, side.twin.filter(|&twin| index < twin)?]));
    let mut pairs: Vec<[usize; 2]> = pairs.collect();
    pairs.sort_by_key(|&[side, _]| -direction(sides, side).iter().map(|part| part * part).sum::<i64>());
    for pair @ [a, b] in pairs {
        let joints = [[sides[a].previous, sides[b].next], [sides[b].previous, sides[a].next]];
        let is_convex = joints.iter().all(|&[into, out]| turn(sides, into, out) >= 0);
        if is_convex && ring(sides, a).count() + ring(sides, b).count() - 2 <= most_corners {
            for [into, out] in joints {
                (sides[into].next, sides[out].previous) = (out, into);
            }
            pair.iter().for_each(|&side| sides[side].is_dissolved = true);
        }
    }
}

fn ring(sides: &[Side], first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&side| Some(sides[side].next).filter(|&next| next != first))
}

fn direction(sides: &[Side], side: usize) -> [i64; 2] {
    [0, 1].map(|axis| (sides[sides[side].next].from[axis] - sides[side].from[axis]).into())
}

/// Positive where `out` turns left from `into`.
fn turn(sides: &[Side], into: usize, out: usize) -> i64 {
    let (into, out) = (direction(sides, into), direction(sides, out));
    into[0] * out[1] - into[1] * out[0]
}
