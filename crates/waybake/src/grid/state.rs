//! A map's grids, as its doors, links and obstacles leave them.

use super::{
    GridData,
    cells::{Grid, HAS_LINK, Jump},
};
use crate::{Error, NavMap, ProfileId, Route, geometry::Vec2, sort::sort_by};
use std::sync::{Arc, OnceLock};

/// Grids are unpacked when they are first used, so a game pays only for those that it needs.
#[derive(Clone, Debug)]
pub struct Grids {
    /// With, per profile, the grid that has every door open and no obstacle.
    baked: Arc<(GridData, Vec<OnceLock<Grid>>)>,
    /// Per profile.
    current: Vec<OnceLock<Arc<Grid>>>,
}

impl Grids {
    pub fn new(data: GridData) -> Grids {
        let profiles = data.layers.len();
        Grids { baked: Arc::new((data, vec![OnceLock::new(); profiles])), current: vec![OnceLock::new(); profiles] }
    }

    pub fn data(&self) -> &GridData {
        &self.baked.0
    }

    /// To be called when a door or an obstacle has changed.
    pub fn forget(&mut self) {
        self.current.fill(OnceLock::new());
    }

    /// As they are loaded, before any is unpacked.
    pub fn heap_bytes(&self) -> usize {
        self.data().heap_bytes()
    }
}

impl NavMap {
    /// The width and the height of a cell, if the map was baked with a grid.
    pub fn grid_cell(&self) -> Option<[f32; 2]> {
        Some(self.grids()?.data().frame.cell.map(|side| self.coordinates().length_out(side)))
    }

    pub(super) fn grid(&self, profile: ProfileId) -> Result<&Grid, Error> {
        let grids = self.grids().ok_or(Error::NoGrid)?;
        Ok(grids.current[profile.0 as usize].get_or_init(|| Arc::new(self.current_grid(grids, profile))))
    }

    fn current_grid(&self, grids: &Grids, profile: ProfileId) -> Grid {
        let ((data, unpacked), level, index) = (&*grids.baked, &self.world.level, profile.0 as usize);
        let layer = &data.layers[index];
        let mut grid =
            unpacked[index].get_or_init(|| Grid::new(data.frame, layer, &level.profiles[index].costs)).clone();
        for (door, _) in level.doors.iter().zip(self.doors()).filter(|(_, door)| !self.is_door_open(door.id())) {
            grid.block(door.outlines.iter().map(|ring| &ring[..]), layer.clearance);
        }
        for rings in self.obstacle_outlines() {
            grid.block(rings.iter().map(|ring| &ring[..]), layer.clearance);
        }
        for (link, data) in level.links.iter().enumerate() {
            if let [Some(from), Some(to)] = data.ends.map(|end| self.cell_for_link(&grid, profile, end.to_pixels())) {
                grid.jumps.push(Jump { from, to, link });
                grid.jumps.extend((!data.is_one_way).then_some(Jump { from: to, to: from, link }));
            }
        }
        sort_by(&mut grid.jumps, Ord::cmp);
        grid.jumps.iter().for_each(|jump| grid.open[jump.from] |= HAS_LINK);
        grid
    }

    /// A link is used from the nearest centre that is in sight of its end.
    fn cell_for_link(&self, grid: &Grid, profile: ProfileId, end: Vec2) -> Option<usize> {
        // The end may be on a wall's outline.
        let is_in_sight = |centre: Vec2| self.is_clear(profile, end.towards(centre, 0.01), centre, 0.0);
        grid.nearest(end, 1.5 * self.radius_px(profile) + grid.frame.diagonal(), is_in_sight)
    }

    /// Whether a cell or a step of a grid route is closed now.
    pub(crate) fn grid_blocks(&self, route: &Route) -> bool {
        let Ok(grid) = self.grid(route.profile) else { return true };
        let cell = |index: usize| grid.cell_for(self.coordinates().to_pixels(route.points[index]).into(), false);
        let is_step = |from: usize, to: usize| {
            let mut is_step = from == to;
            grid.steps(from, true, |next, _| is_step |= next == to);
            is_step
        };
        (0..route.points.len()).any(|index| cell(index).is_none())
            || route.walked().any(|index| !cell(index).zip(cell(index + 1)).is_some_and(|(a, b)| is_step(a, b)))
    }
}
