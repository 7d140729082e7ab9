//! The baked grids of a map. They are unpacked when they are first used, so a game pays only for those that it needs.

use crate::{
    base::ProfileId,
    format::GridData,
    grid::{Grid, GridFrame},
};
use std::sync::OnceLock;

#[derive(Debug)]
pub struct BakedGrids {
    pub record: GridData,
    pub frame: GridFrame,
    /// Per profile.
    unpacked: Vec<OnceLock<Grid>>,
}

impl BakedGrids {
    /// `record` has passed its check.
    pub fn new(record: GridData) -> BakedGrids {
        BakedGrids { frame: record.frame.into(), unpacked: vec![OnceLock::new(); record.layers.len()], record }
    }

    /// A profile's grid with every door open, and no obstacle or link. `costs` are the profile's, by terrain.
    pub fn grid(&self, profile: ProfileId, costs: &[f32]) -> &Grid {
        self.unpacked[profile.index()]
            .get_or_init(|| Grid::new(self.frame, &self.record.layers[profile.index()], costs))
    }
}
