//! A map's grids: the baked cells, and keeping a profile's grid in step with the edits.
//!
//! A grid is unpacked when it is first used, so a game pays only for those that it needs.

use super::{endpoint::LINK_REACH, state::MapState, view::ProfileView};
use crate::{
    base::{DoorId, ProfileId},
    format::GridData,
    geometry::{Bounds, UNITS_PER_PIXEL},
    grid::{Cells, Grid, GridFrame},
};
use std::sync::{Arc, OnceLock};

/// A link's end may be on a wall's outline, so sight of it starts this share of the way from it.
const OFF_OUTLINE: f64 = 0.01;

#[derive(Debug)]
pub struct BakedGrids {
    pub record: GridData,
    pub frame: GridFrame,
    /// Per profile.
    unpacked: Vec<OnceLock<Cells>>,
}

impl BakedGrids {
    /// `record` has passed its check.
    pub fn new(record: GridData) -> BakedGrids {
        BakedGrids { frame: record.frame.into(), unpacked: vec![OnceLock::new(); record.layers.len()], record }
    }

    /// A profile's cells with every door open and no edit.
    fn cells(&self, view: ProfileView<'_>) -> &Cells {
        let profile = view.profile().index();
        self.unpacked[profile]
            .get_or_init(|| Cells::unpack(self.frame, &self.record.layers[profile], view.terrain_costs()))
    }
}

/// A profile's whole grid, as the edits leave it.
pub fn build(state: &MapState, baked: &BakedGrids, profile: ProfileId) -> Grid {
    let view = state.view(profile);
    let mut grid = Grid::new(edited(state, profile, baked.cells(view).clone()));
    attach_links(view, &mut grid, Bounds::EMPTY);
    grid
}

/// Brings the grids that are in use up to date with an edit inside a box. `grids` are per profile.
pub fn refresh(state: &MapState, grids: &mut [OnceLock<Arc<Grid>>], bounds: Bounds) {
    let Some(baked) = &state.grids else { return };
    for (profile, grid) in (0..).map(ProfileId).zip(grids) {
        if let Some(grid) = grid.get_mut().map(Arc::make_mut) {
            let view = state.view(profile);
            let cells = edited(state, profile, baked.cells(view).around(bounds));
            grid.set_cells(&cells);
            attach_links(view, grid, cells.reach());
        }
    }
}

/// Some baked cells, with all the edits that reach them.
fn edited(state: &MapState, profile: ProfileId, mut cells: Cells) -> Cells {
    let reach = cells.reach();
    for (door, is_open) in (0..).map(DoorId).zip(&state.changes.open_doors) {
        if !is_open && state.level.door_bounds(door).meets(reach) {
            cells.block(state.level.door_rings(door));
        }
    }
    for obstacle in state.obstacles().filter(|obstacle| obstacle.grown[profile.index()].bounds.meets(reach)) {
        cells.block(obstacle.rings.iter().map(|ring| &ring[..]));
    }
    cells
}

/// A link is used from the nearest centre that is in sight of its end. Cells or walls have changed inside the box.
fn attach_links(view: ProfileView<'_>, grid: &mut Grid, changed: Bounds) {
    let reach = LINK_REACH * view.radius() + grid.frame.diagonal();
    grid.attach_links(view.links().all(), changed.grown((reach * UNITS_PER_PIXEL) as i32), |grid, end| {
        grid.nearest(end, reach, &|cell| {
            let centre = grid.frame.centre(cell);
            view.walls().is_clear(end.towards(centre, OFF_OUTLINE), centre, 0.0)
        })
    });
}
