//! Doors, links and obstacles changing at run time. The state is copied only if a clone still shares it.

use super::{NavMap, Obstacle, State};
use crate::{
    DoorId, Error, LinkId, ObstacleId, ProfileId,
    geometry::{Bounds, Ring, UNITS_PER_PIXEL},
    hierarchy::{ClusterId, Layout},
};
use std::sync::{Arc, OnceLock};

impl NavMap {
    /// Opens or closes a door, for every profile.
    pub fn set_door_open(&mut self, door: DoorId, open: bool) -> Result<(), Error> {
        let level = &self.world.level;
        let data = level.doors.get(door.0 as usize).ok_or(Error::UnknownId { kind: "door" })?;
        if self.is_door_open(door) == open {
            return Ok(());
        }
        let bounds = Bounds::around(data.outlines.iter().flat_map(|ring| ring.iter().copied()));
        let state = Arc::make_mut(&mut self.state);
        state.open_doors[door.0 as usize] = open;
        for (mesh, profile) in state.meshes.iter_mut().zip(level.profiles.iter()) {
            // A rounded corner reaches a little further than the radius, and never twice as far.
            mesh.update_doors(bounds.grown((2.0 * profile.radius * UNITS_PER_PIXEL) as i32 + 2), &state.open_doors);
        }
        state.forget_derived();
        state.revise([1, door.0.into()]);
        Ok(())
    }

    /// Switches a link on or off.
    pub fn set_link_open(&mut self, link: LinkId, open: bool) -> Result<(), Error> {
        self.links().get(link.0 as usize).ok_or(Error::UnknownId { kind: "link" })?;
        if self.is_link_open(link) != open {
            let state = Arc::make_mut(&mut self.state);
            state.open_links[link.0 as usize] = open;
            state.revise([2, link.0.into()]);
        }
        Ok(())
    }
}

impl State {
    /// Drops what was worked out from the walls as they stood.
    fn forget_derived(&mut self) {
        self.link_tables.fill(OnceLock::new());
        self.grids.iter_mut().for_each(|grids| grids.forget());
    }

    /// Mixes the numbers that describe a change into the revision.
    fn revise(&mut self, change: impl IntoIterator<Item = u64>) {
        for number in change {
            self.revision =
                (self.revision.rotate_left(29) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}

/// What the baker has made of placing or removing an obstacle.
pub struct Carving {
    pub obstacle: ObstacleId,
    /// `None` when it is removed.
    pub placed: Option<Placed>,
    /// Per profile: the slots that change, each with its carved tree or with `None` for its baked leaf.
    pub slots: Vec<Vec<(ClusterId, Option<Layout>)>>,
}

pub struct Placed {
    /// In the game's coordinates.
    pub outline: Vec<[f32; 2]>,
    pub rings: Vec<Ring>,
    /// Per profile: the rings, grown by its radius.
    pub grown: Vec<Vec<Ring>>,
}

/// The id that the next obstacle gets.
pub fn next_obstacle(map: &NavMap) -> ObstacleId {
    map.state.next_obstacle
}

/// Each obstacle, grown by a profile's radius, with the bounds of that.
pub fn obstacle_rings(map: &NavMap, profile: ProfileId) -> impl Iterator<Item = (ObstacleId, &[Ring], Bounds)> {
    map.state.obstacles.iter().map(move |obstacle| {
        let (rings, bounds) = &obstacle.grown[profile.0 as usize];
        (obstacle.id, &rings[..], *bounds)
    })
}

/// Applies a carving, whole or not at all.
pub fn carve(map: &mut NavMap, carving: Carving) -> Result<(), Error> {
    let mut state = State::clone(&map.state);
    for (mesh, slots) in state.meshes.iter_mut().zip(carving.slots) {
        mesh.refill(slots, &state.open_doors).map_err(|_| Error::too_intricate())?;
    }
    state.revise([3, carving.obstacle.0]);
    if let Some(Placed { outline, rings, grown }) = carving.placed {
        state.revise(outline.iter().flatten().map(|value| value.to_bits().into()));
        let with_bounds = |rings: Vec<Ring>| {
            let bounds = Bounds::around(rings.iter().flatten().copied());
            (rings, bounds)
        };
        let grown = grown.into_iter().map(with_bounds).collect();
        state.obstacles.push(Arc::new(Obstacle { id: carving.obstacle, outline, rings, grown }));
        state.next_obstacle.0 += 1;
    } else {
        state.obstacles.retain(|obstacle| obstacle.id != carving.obstacle);
    }
    state.obstacle_walls = OnceLock::new();
    state.forget_derived();
    map.state = Arc::new(state);
    Ok(())
}
