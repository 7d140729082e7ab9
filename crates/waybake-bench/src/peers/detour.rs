//! Detour, on polygons of up to six corners. The mesh is given to it directly, which spares it Recast's voxels.

use super::{Router, mesh::Mesh};
use crate::maps::{CELL, Cells};
use anyhow::{Context, Result, ensure};
use std::{ffi::c_void, ptr::NonNull};

const CORNERS: usize = 6;
/// What a tile's 16-bit indices allow.
const MOST_POLYGONS: usize = 0x8000;
const MOST_VERTICES: usize = 0xffff;
const MOST_CELLS_ACROSS: i32 = u16::MAX as i32 / CELL as i32;
/// The side of a tile in cells, where the map does not fit in one. One tile is faster.
const TILE_SIDE: i32 = 128;
/// In a polygon's neighbours: a wall, and the mark of a portal to the next tile.
const NOTHING: u16 = 0xffff;
const PORTAL: u16 = 0x8000;

/// The indices of a polygon's vertices, and then those of its neighbours.
type Polygon = [[u16; CORNERS]; 2];

unsafe extern "C" {
    safe fn detour_new(tile_side: f32, tiles: i32, polygons_per_tile: i32) -> Option<NonNull<c_void>>;
    fn detour_free(detour: NonNull<c_void>);
    fn detour_add_tile(
        detour: NonNull<c_void>,
        column: i32,
        row: i32,
        vertices: *const [u16; 3],
        vertex_count: i32,
        polygons: *const Polygon,
        polygon_count: i32,
    ) -> i32;
    fn detour_route(detour: NonNull<c_void>, start: &[f32; 3], goal: &[f32; 3]) -> i32;
    fn detour_points(detour: NonNull<c_void>) -> *const [f32; 3];
}

pub struct Detour {
    /// Owned, and valid until this is dropped.
    handle: NonNull<c_void>,
    bytes: usize,
    points: usize,
}

impl Detour {
    pub fn new(cells: &Cells) -> Result<Detour> {
        let (whole, side) = (Mesh::new(cells, CORNERS)?, cells.width.max(cells.height));
        if whole.polygons.len() < MOST_POLYGONS && whole.vertices.len() < MOST_VERTICES && side <= MOST_CELLS_ACROSS {
            return Detour::from_tiles(side, &[([0, 0], whole)]);
        }
        Detour::tiled(cells, TILE_SIDE)
    }

    /// Points at a struct whose first member is the `dtNavMesh`.
    pub fn handle(&self) -> NonNull<c_void> {
        self.handle
    }

    fn tiled(cells: &Cells, side: i32) -> Result<Detour> {
        let mut tiles = Vec::new();
        for top in (0..cells.height).step_by(side as usize) {
            for left in (0..cells.width).step_by(side as usize) {
                let part = Cells::new(side, side, |x, y| cells.price(left + x, top + y));
                tiles.push(([left / side, top / side], Mesh::new(&part, CORNERS)?));
            }
        }
        tiles.retain(|(_, mesh)| !mesh.polygons.is_empty());
        Detour::from_tiles(side, &tiles)
    }

    /// Each tile has its column and row.
    fn from_tiles(side: i32, tiles: &[([i32; 2], Mesh)]) -> Result<Detour> {
        let most_polygons = tiles.iter().map(|(_, mesh)| mesh.polygons.len()).max().unwrap_or(1);
        let handle = detour_new(side as f32 * CELL, tiles.len() as i32, most_polygons as i32);
        let mut detour = Detour { handle: handle.context("the map is too large for Detour")?, bytes: 0, points: 0 };
        for ([column, row], mesh) in tiles {
            let in_pixels = |[x, y]: [i32; 2]| [x, 0, y].map(|cells| (cells * CELL as i32) as u16);
            let vertices: Vec<[u16; 3]> = mesh.vertices.iter().map(|vertex| in_pixels(vertex.position)).collect();
            let polygons: Vec<Polygon> = (0..mesh.polygons.len()).map(|index| polygon(mesh, index, side)).collect();
            let (vertex_count, polygon_count) = (vertices.len() as i32, polygons.len() as i32);
            // SAFETY: the counts are those of the arrays, which Detour copies.
            let bytes = unsafe {
                detour_add_tile(
                    detour.handle,
                    *column,
                    *row,
                    vertices.as_ptr(),
                    vertex_count,
                    polygons.as_ptr(),
                    polygon_count,
                )
            };
            ensure!(bytes > 0, "Detour refuses tile {column}, {row}");
            detour.bytes += bytes as usize;
        }
        Ok(detour)
    }
}

/// Detour winds its polygons the other way.
fn polygon(mesh: &Mesh, index: usize, tile_side: i32) -> Polygon {
    let edges = &mesh.polygons[index];
    let mut polygon = [[NOTHING; CORNERS]; 2];
    for (slot, at) in (0..edges.len()).rev().enumerate() {
        let ends = [edges[(at + 1) % edges.len()].vertex, edges[at].vertex];
        // In the order of Detour's directions.
        let borders = [(0, 0), (1, tile_side), (0, tile_side), (1, 0)];
        let border =
            borders.iter().position(|&(axis, line)| ends.iter().all(|&end| mesh.vertices[end].position[axis] == line));
        let portal = border.map_or(NOTHING, |direction| PORTAL | direction as u16);
        polygon[0][slot] = ends[0] as u16;
        polygon[1][slot] = edges[at].neighbour.map_or(portal, |neighbour| neighbour as u16);
    }
    polygon
}

impl Router for Detour {
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
        let [start, goal] = [start, goal].map(|[x, y]| [x, 0.0, y]);
        // SAFETY: the handle is valid.
        self.points = unsafe { detour_route(self.handle, &start, &goal) } as usize;
        self.points > 0
    }

    fn last_cost(&self) -> f64 {
        // SAFETY: the last route left that many points.
        let points = unsafe { std::slice::from_raw_parts(detour_points(self.handle), self.points) };
        points.windows(2).map(|pair| f64::from((pair[1][0] - pair[0][0]).hypot(pair[1][2] - pair[0][2]))).sum()
    }

    fn foreign_bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        // SAFETY: the handle is valid, and is not used again.
        unsafe { detour_free(self.handle) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maps::PLAIN;

    #[test]
    fn routes_cross_the_borders_of_tiles_in_every_direction() {
        let mut detour = Detour::tiled(&Cells::new(8, 8, |_, _| PLAIN), 4).unwrap();
        for (start, goal) in [([8.0, 8.0], [108.0, 8.0]), ([8.0, 8.0], [8.0, 108.0])] {
            assert!(detour.route(start, goal) && detour.last_cost() == 100.0);
            assert!(detour.route(goal, start) && detour.last_cost() == 100.0);
        }
    }
}
