//! One bake of the map, and the options that the page tries out on it.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};
use waybake_baker::{BakeOptions, Baked, Diagnostic, GridOptions, ReadMap};

pub struct Bake {
    /// The map as it was read, so that it can be baked again without the files.
    pub read: Arc<ReadMap>,
    pub baked: Baked,
    /// How long it took.
    pub time: Duration,
}

impl Bake {
    pub fn new(read: &Arc<ReadMap>, options: &BakeOptions, started: Instant) -> Result<Arc<Bake>, Diagnostic> {
        let baked = read.bake_with(options)?;
        Ok(Arc::new(Bake { read: read.clone(), baked, time: started.elapsed() }))
    }
}

/// Options that are tried out on top of the config's.
#[derive(Clone, Default, PartialEq)]
pub struct Trial {
    /// By the name of the profile.
    pub radii: BTreeMap<String, f64>,
    /// Whether to add a grid, if the config has none.
    pub has_grid: bool,
    /// Each as lines of config.
    pub rules: Vec<String>,
}

impl Trial {
    /// Bakes again with the radii and the grid. If they change nothing, it gives the same bake.
    pub fn apply_to(&self, bake: &Arc<Bake>) -> Result<Arc<Bake>, Diagnostic> {
        let map = bake.baked.map();
        let mut options = bake.read.options().clone();
        for (profile, &radius) in self.radii.iter().filter(|(profile, _)| map.profile(profile).is_ok()) {
            options = options.radius_of(profile, radius);
        }
        if self.has_grid && map.grid_cell().is_none() {
            options = options.grid(GridOptions::new().tiles());
        }
        if options == *bake.read.options() { Ok(bake.clone()) } else { Bake::new(&bake.read, &options, Instant::now()) }
    }
}
