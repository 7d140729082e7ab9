//! What waybake's own crates need from the runtime. It is no part of the API, and changes without notice.

pub use crate::{
    bindings::*,
    blob::{
        CoordinatesData, DoorData, LevelData, LinkData, List, MarkerData, MeshData, Outlines, ProfileData, SectionInfo,
        SurfaceData, SurfaceKind, Text, ZoneData, sections, source_hash,
    },
    error::{invalid, not_finite, unknown_id},
    geometry::*,
    grid::{
        GridCells, GridData, GridFrame, GridLayer, MOST_GRID_CELLS, Marks, SearchedCell, grid_cells, searched_cells,
    },
    hierarchy::{ClusterId, Hierarchy, Layout, OneThread, Workers},
    limits::*,
    map::{
        Carving, EdgeKind, GroundTriangle, MeshTriangle, Placed, ProfileStats, assemble, carve, fits_link, ground,
        heap_bytes, hierarchy, mesh, next_obstacle, obstacle_rings, open_ground, radius, stats, to_bytes,
    },
    mesh::{Across, Edge, Patch, Portal, Triangle, border_parts, portal_parts},
};
