//! The ways in which a map can change, and what each does to the changes and the meshes.

use super::{
    changes::{Changes, Obstacle},
    history::Dirty,
    level::Level,
};
use crate::{
    base::{DoorId, Error, LinkId, ObstacleId, invalid, unknown_id},
    format::Layout,
    geometry::{Bounds, UNITS_PER_PIXEL},
    navmesh::{ClusterId, NavMesh},
};
use std::sync::Arc;

/// One change to a map. Where it needs triangles, the baker has made them, since the runtime cannot.
#[derive(Debug)]
pub enum Edit {
    SetDoor { door: DoorId, is_open: bool },
    SetLink { link: LinkId, is_open: bool },
    PlaceObstacle { obstacle: Obstacle, carving: Carving },
    RemoveObstacle { obstacle: ObstacleId, carving: Carving },
}

/// Per profile: the slots that change, each with its carved tree or with `None` for its baked leaf.
pub type Carving = Vec<Vec<(ClusterId, Option<Layout>)>>;

/// What each kind of edit mixes into the revision first.
const DOOR: u64 = 1;
const LINK: u64 = 2;
const OBSTACLE: u64 = 3;

/// Applies an edit whole, or fails and changes nothing. Returns whether walls have come or gone.
pub fn apply(edit: Edit, level: &Level, changes: &mut Changes, meshes: &mut Vec<NavMesh>) -> Result<bool, Error> {
    match edit {
        Edit::SetDoor { door, is_open } => set_door(level, changes, meshes, door, is_open),
        Edit::SetLink { link, is_open } => set_link(level, changes, link, is_open),
        Edit::PlaceObstacle { obstacle, carving } => place_obstacle(changes, meshes, obstacle, carving),
        Edit::RemoveObstacle { obstacle, carving } => remove_obstacle(changes, meshes, obstacle, carving),
    }
}

fn set_door(
    level: &Level,
    changes: &mut Changes,
    meshes: &mut [NavMesh],
    door: DoorId,
    is_open: bool,
) -> Result<bool, Error> {
    let state = changes.open_doors.get_mut(door.index()).ok_or(unknown_id("door"))?;
    if *state == is_open {
        return Ok(false);
    }
    *state = is_open;
    let mut bounds = Bounds::EMPTY;
    for (mesh, profile) in meshes.iter_mut().zip(level.record.profiles.iter()) {
        // A rounded corner reaches a little further than the radius, and never twice as far.
        let reach = level.door_bounds(door).grown((2.0 * profile.radius * UNITS_PER_PIXEL) as i32 + 2);
        mesh.update_doors(reach, &changes.open_doors);
        bounds = bounds.union(reach);
    }
    changes.history.record([DOOR, door.0.into()], &[Dirty { bounds, may_open: is_open }]);
    Ok(true)
}

fn set_link(level: &Level, changes: &mut Changes, link: LinkId, is_open: bool) -> Result<bool, Error> {
    let state = changes.open_links.get_mut(link.index()).ok_or(unknown_id("link"))?;
    if *state == is_open {
        return Ok(false);
    }
    *state = is_open;
    let ends = level.links[link.index()].ends.map(|end| Dirty { bounds: Bounds::around([end]), may_open: is_open });
    changes.history.record([LINK, link.0.into()], &ends);
    Ok(false)
}

fn place_obstacle(
    changes: &mut Changes,
    meshes: &mut Vec<NavMesh>,
    obstacle: Obstacle,
    carving: Carving,
) -> Result<bool, Error> {
    *meshes = carved(meshes, carving, &changes.open_doors)?;
    let outline = obstacle.outline.iter().flatten().map(|value| value.to_bits().into());
    let dirty = Dirty { bounds: obstacle.bounds(), may_open: false };
    changes.history.record([OBSTACLE, obstacle.id.0].into_iter().chain(outline), &[dirty]);
    changes.obstacles.push(Arc::new(obstacle));
    changes.next_obstacle.0 += 1;
    Ok(true)
}

fn remove_obstacle(
    changes: &mut Changes,
    meshes: &mut Vec<NavMesh>,
    id: ObstacleId,
    carving: Carving,
) -> Result<bool, Error> {
    let index = changes.obstacles.binary_search_by_key(&id, |obstacle| obstacle.id).or(Err(unknown_id("obstacle")))?;
    *meshes = carved(meshes, carving, &changes.open_doors)?;
    let obstacle = changes.obstacles.remove(index);
    changes.history.record([OBSTACLE, id.0], &[Dirty { bounds: obstacle.bounds(), may_open: true }]);
    Ok(true)
}

/// Copies of the meshes with a carving in them, so that a failure harms none.
fn carved(meshes: &[NavMesh], carving: Carving, open_doors: &[bool]) -> Result<Vec<NavMesh>, Error> {
    let too_intricate = invalid("obstacle", "simple enough for the mesh round it to stay within the limits");
    let mut meshes = meshes.to_vec();
    for (mesh, slots) in meshes.iter_mut().zip(carving) {
        mesh.refill(slots, open_doors).or(Err(too_intricate.clone()))?;
    }
    Ok(meshes)
}
