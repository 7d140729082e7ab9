//! The `NAV` that most commands take: a blob, or a map that is baked in memory.

use crate::{
    output::Output,
    pixels::{self, Place},
};
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
};
use waybake::{FloorId, NavMap, ProfileId, internal::profiles};
use waybake_baker::{Baked, MapSource, internal::is_map_name};

/// How to bake a map.
#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Baking")]
pub struct BakeFlags {
    /// The radius of the first profile [default: the config's, or 0]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, value_parser = pixels::not_negative)]
    pub radius: Option<f64>,
    /// Also bake a grid with cells of this size, or of the map's own tiles
    #[arg(long, value_name = "PX|tile", allow_negative_numbers = true, value_parser = grid_cell)]
    pub grid_cell: Option<GridCell>,
    /// The config [default: waybake.toml beside the map, or above it]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GridCell {
    Pixels(f64),
    Tile,
}

fn grid_cell(text: &str) -> Result<GridCell, String> {
    if text == "tile" { Ok(GridCell::Tile) } else { pixels::positive(text).map(GridCell::Pixels) }
}

impl BakeFlags {
    /// The map at `path`, to be baked as the flags say.
    pub fn source(&self, path: &Path) -> MapSource {
        let mut source = MapSource::new(path);
        if let Some(radius) = self.radius {
            source = source.radius(radius);
        }
        source = match self.grid_cell {
            Some(GridCell::Pixels(side)) => source.grid_cell(side),
            Some(GridCell::Tile) => source.grid_of_tiles(),
            None => source,
        };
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
    /// The floor that positions, changes and pictures are on [default: a marker's own, or the first]
    #[arg(long, value_name = "NAME", help_heading = None)]
    floor: Option<String>,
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
            Some(source) => self.on_its_floor(bake(&source, output)?.map()),
            None => Ok(self.load_with_blob(output)?.0),
        }
    }

    /// The map on the floor that the flag names.
    pub fn on_its_floor(&self, map: &NavMap) -> Result<NavMap> {
        Ok(map.on_floor(floor_named(map, self.floor.as_deref()).context("--floor")?.unwrap_or_default())?)
    }

    /// The map on the floor of a place, which is a marker's own unless the flag names another.
    pub fn on_floor_of(&self, map: &NavMap, place: Option<&Place>) -> Result<NavMap> {
        let own = place.filter(|_| self.floor.is_none()).and_then(|place| place.floor(map));
        Ok(map.on_floor(own.unwrap_or(map.present_floor()))?)
    }

    /// The same, with the bytes that a game would load.
    pub fn load_with_blob(&self, output: &mut Output) -> Result<(NavMap, Vec<u8>)> {
        let name = || self.path.display().to_string();
        let blob = match self.source() {
            Some(source) => bake(&source, output)?.to_bytes(),
            None => self.read_blob().with_context(name)?,
        };
        Ok((self.on_its_floor(&NavMap::from_bytes(&blob).with_context(name)?)?, blob))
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

#[derive(clap::Args)]
pub struct GoalFloorFlag {
    /// The floor of the goals [default: a marker's own, or that of the start]
    #[arg(long, value_name = "NAME")]
    goal_floor: Option<String>,
}

impl GoalFloorFlag {
    /// `map` is on the floor of the start.
    pub fn of(&self, map: &NavMap, goal: Option<&Place>) -> Result<FloorId> {
        let named = floor_named(map, self.goal_floor.as_deref()).context("--goal-floor")?;
        Ok(named.or_else(|| goal?.floor(map)).unwrap_or(map.present_floor()))
    }
}

fn floor_named(map: &NavMap, name: Option<&str>) -> Result<Option<FloorId>, waybake::Error> {
    name.map(|name| map.floor(name)).transpose()
}

/// The name of a floor, unless the map has only the one.
pub fn floor_name(map: &NavMap, floor: FloorId) -> Option<&str> {
    map.floors().get(floor.index()).filter(|_| map.floors().len() > 1).map(|floor| floor.name())
}
