//! `waybake.toml`: rules for reading a map, and the options to bake it with.

mod rule;
mod value;

pub(super) use rule::{Action, Expected, Rule, Selector};

use super::{inputs::Inputs, quotas::CONFIG_BYTES};
use crate::{
    diagnostic::Diagnostic,
    options::{BakeOptions, GridOptions, ProfileOptions},
};
use std::path::{Path, PathBuf};
use value::{Table, Value};
use waybake::Coordinates;

const FILE_NAME: &str = "waybake.toml";
const KEYS: [&str; 13] = [
    "radius",
    "profiles",
    "coordinates",
    "grid",
    "open_ground_spacing",
    "compact",
    "default_rules",
    "tile_shapes",
    "solid",
    "not_solid",
    "ignore",
    "walkable",
    "terrain",
];

#[derive(Debug)]
pub(super) struct Config {
    /// Empty if there is no file.
    pub path: PathBuf,
    /// Whether the usual names, properties and classes make things solid.
    pub has_default_rules: bool,
    /// Whether shapes from the collision editor block.
    pub has_tile_shapes: bool,
    pub rules: Vec<Rule>,
    options: BakeOptions,
    /// As shares of the map's bounds, if the config names a corner.
    named_origin: Option<[f64; 2]>,
}

impl Config {
    /// Reads the config that was asked for, or else the nearest one to the map, or else gives the defaults.
    pub fn find(asked_for: Option<&Path>, map: &Path, inputs: &mut Inputs) -> Result<Config, Diagnostic> {
        if let Some(path) = asked_for {
            return Config::parse(path, &inputs.text(path)?);
        }
        for path in folders_above(map, inputs).iter().map(|folder| folder.join(FILE_NAME)) {
            if let Some(text) = inputs.text_if_present(&path)? {
                return Config::parse(&path, &text);
            }
        }
        Config::parse(Path::new(""), "")
    }

    fn parse(path: &Path, text: &str) -> Result<Config, Diagnostic> {
        let config = CONFIG_BYTES.check(text.len()).and_then(|()| {
            let root = value::parse(text)?;
            Config::read(path, &Value::root(text, &root, &KEYS).table(&KEYS)?)
        });
        config.map_err(|error| error.in_file(path))
    }

    fn read(path: &Path, table: &Table) -> Result<Config, Diagnostic> {
        let (coordinates, named_origin) = table.read("coordinates", coordinates)?.unwrap_or_default();
        let options = BakeOptions {
            profiles: profiles(table)?,
            coordinates,
            grid: table.read("grid", grid)?,
            open_ground_spacing: table.read("open_ground_spacing", Value::positive)?,
            is_compact: table.read("compact", Value::flag)?.unwrap_or(false),
        };
        Ok(Config {
            path: path.to_owned(),
            has_default_rules: table.read("default_rules", Value::flag)?.unwrap_or(true),
            has_tile_shapes: table.read("tile_shapes", Value::flag)?.unwrap_or(true),
            rules: rule::read_all(table)?,
            options,
            named_origin,
        })
    }

    /// The options for a map with this least and greatest corner.
    pub fn into_options(mut self, [least, most]: [[f64; 2]; 2]) -> BakeOptions {
        if let Some(shares) = self.named_origin {
            let origin = [0, 1].map(|axis| least[axis] + shares[axis] * (most[axis] - least[axis]));
            self.options.coordinates = self.options.coordinates.with_origin(origin);
        }
        self.options
    }
}

/// The map's folder and each one above it. They keep the user's spelling for as long as that names the same folder.
fn folders_above(map: &Path, inputs: &Inputs) -> Vec<PathBuf> {
    let folder = map.parent().unwrap_or(map);
    let Some(full) = inputs.files.full_path(folder) else {
        return folder.ancestors().map(Path::to_owned).collect();
    };
    let mut spelled = folder.ancestors();
    let mut respell = |full: &Path| {
        spelled.next().filter(|short| inputs.files.full_path(short).as_deref() == Some(full)).unwrap_or(full).to_owned()
    };
    full.ancestors().map(&mut respell).collect()
}

/// The top-level radius is that of the only profile, or of each profile that gives none.
fn profiles(config: &Table) -> Result<Vec<ProfileOptions>, Diagnostic> {
    let usual_radius = config.read("radius", Value::length)?;
    let listed = config.read("profiles", Value::entries);
    let Some(listed) =
        listed.map_err(|error| error.with_help("give each profile a table of its own, such as [profiles.boat]"))?
    else {
        return Ok(usual_radius.map(|radius| ProfileOptions::new("default", radius)).into_iter().collect());
    };
    let profile = |value: Value| {
        let table = value.table(&["radius", "costs"])?;
        let radius = table.read("radius", Value::length)?.or(usual_radius).unwrap_or(0.0);
        let costs = table.read("costs", Value::entries)?.unwrap_or_default();
        let costs =
            costs.into_iter().map(|cost| Ok((cost.key.to_owned(), cost.cost()?))).collect::<Result<_, Diagnostic>>()?;
        Ok(ProfileOptions { costs, ..ProfileOptions::new(value.key, radius) })
    };
    listed.into_iter().map(profile).collect()
}

fn coordinates(value: Value) -> Result<(Coordinates, Option<[f64; 2]>), Diagnostic> {
    const CORNERS: [(&str, [f64; 2]); 3] =
        [("top-left", [0.0, 0.0]), ("bottom-left", [0.0, 1.0]), ("center", [0.5, 0.5])];
    let table = value.table(&["y_up", "scale", "origin"])?;
    let coordinates = Coordinates::default()
        .with_y_up(table.read("y_up", Value::flag)?.unwrap_or(false))
        .with_scale(table.read("scale", Value::positive)?.unwrap_or(1.0));
    let Some(origin) = table.get("origin") else { return Ok((coordinates, None)) };
    match origin.items()[..] {
        [x, y] => Ok((coordinates.with_origin([x.number()?, y.number()?]), None)),
        _ => Ok((
            coordinates,
            Some(origin.choice(&CORNERS).map_err(|error| error.with_help("or give a pixel of the map, as [x, y]"))?),
        )),
    }
}

fn grid(value: Value) -> Result<GridOptions, Diagnostic> {
    let table = value.table(&["cell", "tolerance"])?;
    let cell = table.read("cell", |cell| match cell.items()[..] {
        [width, height] => Ok([width.positive()?, height.positive()?]),
        _ => Ok([cell.positive()?; 2]),
    })?;
    Ok(GridOptions { cell, tolerance: table.read("tolerance", Value::length)?.unwrap_or(0.0) })
}
