//! From a blob, or from the baker, to a map; and back to a blob.

use super::{NavMap, State};
use crate::{
    LoadError, ObstacleId,
    blob::{Contents, LevelData, List, MeshData, fingerprint},
    grid::{GridData, Grids},
    hierarchy::{Hierarchy, OneThread, Workers},
    world::World,
};
use std::sync::{Arc, OnceLock};

impl NavMap {
    /// Loads a blob. Everything in it is checked here, once.
    pub fn from_bytes(bytes: &[u8]) -> Result<NavMap, LoadError> {
        let (contents, revision) = Contents::read(bytes)?;
        build(contents, revision, &OneThread).map_err(LoadError::damaged)
    }
}

/// Makes a map of what the baker has built, computing its tables.
pub fn assemble(
    level: LevelData,
    meshes: List<MeshData>,
    grid: Option<GridData>,
    workers: &impl Workers,
) -> Result<NavMap, &'static str> {
    let revision = fingerprint(&level, &meshes);
    build(Contents { level, meshes, tables: None, grid }, revision, workers)
}

/// The blob of a map that has not been changed since it was assembled. A compact one has no tables.
pub fn to_bytes(map: &NavMap, source_hash: [u8; 32], is_compact: bool) -> Vec<u8> {
    let (meshes, tables): (Vec<_>, Vec<_>) = map.state.meshes.iter().map(Hierarchy::stored).unzip();
    let grid = map.grids().map(|grids| grids.data().clone());
    Contents {
        level: map.world.level.clone(),
        meshes: meshes.into(),
        tables: (!is_compact).then(|| tables.into()),
        grid,
    }
    .write(source_hash)
}

fn build(contents: Contents, revision: u64, workers: &impl Workers) -> Result<NavMap, &'static str> {
    let Contents { level, meshes, tables, grid } = contents;
    level.check()?;
    grid.iter().try_for_each(|grid| grid.check(&level))?;
    let profiles = level.profiles.len();
    if meshes.len() != profiles || tables.as_ref().is_some_and(|tables| tables.len() != profiles) {
        return Err("it does not have a mesh for each profile");
    }
    let open_doors: Vec<bool> = level.doors.iter().map(|door| door.is_open).collect();
    let mut tables = tables.into_iter().flat_map(List::into_vec).map(List::into_vec);
    let meshes = meshes.into_vec().into_iter().map(|mesh| Hierarchy::new(mesh, tables.next(), &open_doors, workers));
    let state = State {
        revision,
        meshes: meshes.collect::<Result<_, _>>()?,
        open_doors,
        open_links: level.links.iter().map(|link| link.is_open).collect(),
        obstacles: Vec::new(),
        next_obstacle: ObstacleId(0),
        obstacle_walls: OnceLock::new(),
        link_tables: vec![OnceLock::new(); profiles],
        grids: grid.map(Grids::new),
    };
    Ok(NavMap { world: Arc::new(World::new(level)), state: Arc::new(state) })
}
