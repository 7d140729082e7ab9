//! From the baker's records to a map, and from that to a blob.

pub use crate::{
    grid::{GridFrame, Tiling},
    navmesh::{
        Workers,
        leaf::{Across, Edge, portal_parts, terrain_parts},
    },
};

use crate::{
    api::NavMap,
    base::{FloorId, ProfileId},
    format::{Contents, GridData, LevelData, List, MeshData, PresetData, PropertiesData, fingerprint},
    map::MapState,
};

/// The id of the floor that has this place in the level.
pub fn floor_id(index: usize) -> FloorId {
    FloorId(index as u32)
}

/// Makes a map of what the baker has built, computing its tables.
pub fn assemble(
    level: LevelData,
    meshes: List<MeshData>,
    grids: Vec<GridData>,
    properties: PropertiesData,
    presets: List<PresetData>,
    tile_side: Option<u32>,
    workers: &impl Workers,
) -> Result<NavMap, &'static str> {
    let fingerprint = fingerprint(&level, &meshes);
    MapState::new(Contents { level, meshes, tables: None, grids, properties, presets, tile_side }, fingerprint, workers)
        .map(NavMap::new)
}

/// The blob of a map that has not been edited since it was assembled. A compact one has no tables.
pub fn to_bytes(map: &NavMap, source_hash: [u8; 32], is_compact: bool) -> Vec<u8> {
    map.state().contents(!is_compact).write(source_hash)
}

/// Whether a profile's mover has room at both ends of a link, given by its index.
pub fn fits_link(map: &NavMap, profile: ProfileId, link: usize) -> bool {
    let view = map.state().view(profile);
    view.links().all()[link].ends.into_iter().all(|end| view.fits_link_end(end))
}
