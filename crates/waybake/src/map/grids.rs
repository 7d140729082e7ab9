//! A map's grids: the baked cells, and keeping a profile's grid in step with the edits.
//!
//! A grid is unpacked when it is first used, so a game pays only for those that it needs.

use super::{endpoint::LINK_REACH, ramps::Ramp, state::MapState, view::ProfileView};
use crate::{
    base::{DoorId, LinkId, ProfileId},
    format::GridData,
    geometry::{Bounds, Point, UNITS_PER_PIXEL, Vec2},
    grid::{Cells, Grid, GridFrame, Hop},
    walls::WallOwner,
};
use std::sync::{Arc, OnceLock};

/// A link's end may be on a wall's outline, so sight of it starts this share of the way from it.
const OFF_OUTLINE: f64 = 0.01;

/// One profile's grids as the edits leave them, in the order of the baked ones.
pub type LiveGrids = [OnceLock<Arc<Grid>>; 2];

#[derive(Debug)]
pub struct BakedGrid {
    pub record: GridData,
    pub frame: GridFrame,
    /// Per profile.
    unpacked: Vec<OnceLock<Cells>>,
}

impl BakedGrid {
    /// `record` has passed its check.
    pub fn new(record: GridData) -> BakedGrid {
        BakedGrid { frame: record.frame.into(), unpacked: vec![OnceLock::new(); record.layers.len()], record }
    }

    /// A profile's cells with every door open and no edit.
    fn cells(&self, view: ProfileView<'_>) -> &Cells {
        let profile = view.profile().index();
        self.unpacked[profile]
            .get_or_init(|| Cells::unpack(self.frame, &self.record.layers[profile], view.terrain_costs()))
    }
}

/// Which of a map's grids is searched. Only one that is finer than the tiles has a second.
pub fn index(state: &MapState, by_tile: bool) -> usize {
    usize::from(by_tile && state.grids.len() > 1)
}

/// A profile's whole grid, as the edits leave it.
pub fn build(state: &MapState, baked: &BakedGrid, profile: ProfileId) -> Grid {
    let view = state.view(profile);
    let mut grid = Grid::new(edited(state, profile, baked.cells(view).clone()), view.floors());
    attach_links(view, &mut grid, Bounds::EMPTY);
    grid
}

/// Brings the grids that are in use up to date with the links, and with an edit inside some boxes. `grids` are per profile.
pub fn refresh(state: &MapState, grids: &mut [LiveGrids], areas: &[Bounds]) {
    for (profile, grids) in (0..).map(ProfileId).zip(grids) {
        for (grid, baked) in grids.iter_mut().zip(&*state.grids) {
            let Some(grid) = grid.get_mut().map(Arc::make_mut) else { continue };
            let (view, mut changed) = (state.view(profile), Bounds::EMPTY);
            for &area in areas.iter().filter(|area| !area.is_empty()) {
                let cells = edited(state, profile, baked.cells(view).around(area));
                grid.set_cells(&cells);
                changed = changed.union(cells.reach());
            }
            attach_links(view, grid, changed);
        }
    }
}

/// Some baked cells, with all the edits that reach them.
fn edited(state: &MapState, profile: ProfileId, mut cells: Cells) -> Cells {
    let (MapState { level, changes, .. }, reach) = (state, cells.reach());
    let plots = &changes.plots;
    let squares: Vec<Bounds> =
        plots.quilt.within(reach).map(|(square, _)| plots.quilt.squares.bounds(square)).collect();
    if !squares.is_empty() {
        let cost_at =
            |at: Vec2| Some(plots.cover_at(Point::from_pixels(at))?.cost_to_walk(&level.record, profile.index()));
        cells.redraw(&squares, &cost_at, &state.view(profile).walls().of_map_in(reach));
    }
    let toll = |door: DoorId| f64::from(state.meshes[profile.index()].door_toll(door.index())) / UNITS_PER_PIXEL;
    for (door, _) in (0..).map(DoorId).zip(&level.door_reaches).filter(|(_, bounds)| bounds.meets(reach)) {
        if !state.is_door_open(door) {
            cells.block(level.door_rings(door));
        } else if toll(door) > 0.0 {
            cells.charge(level.door_rings(door), toll(door));
        }
    }
    for solid in changes.solids.meeting(reach) {
        match solid.owner {
            WallOwner::Door(door) if toll(door) > 0.0 => cells.charge(solid.rings(), toll(door)),
            WallOwner::Door(door) if state.is_door_open(door) => {}
            _ => cells.block(solid.rings()),
        }
    }
    cells
}

/// A link is used from the nearest centre that is in sight of its end. Cells or walls have changed inside the box.
fn attach_links(view: ProfileView<'_>, grid: &mut Grid, changed: Bounds) {
    let reach = LINK_REACH * view.radius() + grid.frame.diagonal();
    let crossings = if view.floors().is_single() { Vec::new() } else { crossings(view, grid) };
    grid.attach_links(view.links().all(), crossings, changed.grown((reach * UNITS_PER_PIXEL) as i32), |grid, end| {
        grid.nearest(end, reach, &|cell| {
            let centre = grid.frame.centre(cell);
            view.walls().is_clear(end.towards(centre, OFF_OUTLINE), centre, 0.0)
        })
    });
}

/// A ramp can be crossed both ways in each cell whose centre is on it. They all count as its first link.
fn crossings(view: ProfileView<'_>, grid: &Grid) -> Vec<Hop> {
    let (mut hops, mut last_ramp) = (Vec::new(), None);
    for link in (0..view.plane().link_kinds.len() as u32).map(LinkId) {
        let Some(ramp) = Ramp::of_link(view, link).filter(|ramp| last_ramp.replace(ramp.index) != Some(ramp.index))
        else {
            continue;
        };
        let (middle, radius) = ramp.disc();
        for from in grid.frame.cells_near(ramp.unfolded(middle)[0], radius).filter(|&cell| grid.is_walkable(cell)) {
            let centre = grid.frame.centre(from);
            if let Some(to) =
                grid.cell_for(ramp.twin(centre), false).filter(|_| ramp.holds(view.floors().folded(centre)))
            {
                hops.extend([Hop { from, to, link }, Hop { from: to, to: from, link }]);
            }
        }
    }
    hops
}
