//! The `NAV` that most commands take: a blob, or a map that is baked in memory.

use crate::{output::Output, pixels};
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
};
use waybake::{NavMap, ProfileId, internal::profiles};
use waybake_baker::{Baked, MapSource, internal::is_map_name};

/// How to bake a map.
#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Baking")]
pub struct BakeFlags {
    /// The radius of the first profile [default: the config's, or 0]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, value_parser = pixels::not_negative)]
    pub radius: Option<f64>,
    /// Also bake a grid with cells of this size
    #[arg(long, value_name = "PX", allow_negative_numbers = true, value_parser = pixels::positive)]
    pub grid_cell: Option<f64>,
    /// The config [default: waybake.toml beside the map, or above it]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

impl BakeFlags {
    /// The map at `path`, to be baked as the flags say.
    pub fn source(&self, path: &Path) -> MapSource {
        let mut source = MapSource::new(path);
        if let Some(radius) = self.radius {
            source = source.radius(radius);
        }
        if let Some(cell) = self.grid_cell {
            source = source.grid_cell(cell);
        }
        if let Some(config) = &self.config {
            source = source.config(config);
        }
        source
    }
}

#[derive(clap::Args)]
pub struct NavArguments {
    /// A baked blob, or a map to bake in memory
    #[arg(value_name = "NAV", help_heading = None)]
    pub path: PathBuf,
    #[command(flatten)]
    pub flags: BakeFlags,
}

impl NavArguments {
    /// The map to bake, or `None` if `NAV` is a blob.
    pub fn source(&self) -> Option<MapSource> {
        is_map_name(&self.path).then(|| self.flags.source(&self.path))
    }

    /// Loads the blob, or bakes the map and prints the bake's warnings.
    pub fn load(&self, output: &mut Output) -> Result<NavMap> {
        match self.source() {
            Some(source) => Ok(bake(&source, output)?.into_map()),
            None => Ok(self.load_with_blob(output)?.0),
        }
    }

    /// The same, with the bytes that a game would load.
    pub fn load_with_blob(&self, output: &mut Output) -> Result<(NavMap, Vec<u8>)> {
        let name = || self.path.display().to_string();
        let blob = match self.source() {
            Some(source) => bake(&source, output)?.to_bytes(),
            None => self.read_blob().with_context(name)?,
        };
        Ok((NavMap::from_bytes(&blob).with_context(name)?, blob))
    }

    fn read_blob(&self) -> Result<Vec<u8>> {
        ensure!(!self.path.is_dir(), "this is a folder, not a blob or a map");
        let blob = fs::read(&self.path)?;
        ensure!(
            self.flags == BakeFlags::default(),
            "--radius, --grid-cell and --config cannot change a blob\n  help: give the map instead, or bake it again"
        );
        Ok(blob)
    }
}

fn bake(source: &MapSource, output: &mut Output) -> Result<Baked> {
    let baked = source.bake()?;
    baked.warnings().iter().for_each(|warning| output.warn(warning));
    Ok(baked)
}

#[derive(clap::Args)]
pub struct ProfileFlag {
    /// The kind of mover [default: the first]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

impl ProfileFlag {
    pub fn of(&self, map: &NavMap) -> Result<ProfileId, waybake::Error> {
        profiles::profile_or_first(map, self.profile.as_deref())
    }
}
