//! `waybake.toml`: rules for reading a map, and the options to bake it with.

mod conventions;
mod presets;
mod rule;
mod value;

pub(crate) use conventions::{CONVENTIONS, Convention, GRID_ENGINE, STARDEW_VALLEY};
pub(super) use rule::{Action, Expected, Kind, Rule, Selector};

use super::{inputs::Inputs, quotas::CONFIG_BYTES};
use crate::{
    diagnostic::Diagnostic,
    options::{BakeOptions, GridOptions, ProfileOptions},
};
use rule::RULE_KEYS;
use std::path::{Path, PathBuf};
use value::{Table, Value};
use waybake::Coordinates;

pub(crate) const FILE_NAME: &str = "waybake.toml";
const SETTING_KEYS: [&str; 11] = [
    "radius",
    "profiles",
    "presets",
    "coordinates",
    "grid",
    "open_ground_spacing",
    "compact",
    "conventions",
    "default_rules",
    "tile_shapes",
    "project",
];

/// Which Tiled project gives the map's classes and enums.
#[derive(Debug)]
pub(super) enum ProjectChoice {
    Nearest,
    Named(PathBuf),
    None,
}

#[derive(Debug)]
pub(super) struct Config {
    /// Empty if there is no file.
    pub path: PathBuf,
    /// Whether the usual names, properties and classes make things solid.
    pub has_default_rules: bool,
    /// Whether shapes from the collision editor block.
    pub has_tile_shapes: bool,
    pub has_convention: bool,
    /// Whether the user has turned the default rules off, and so means what the rules leave out not to block.
    pub lists_all_walls: bool,
    pub project: ProjectChoice,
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
        for path in inputs.folders_above(map).iter().map(|folder| folder.join(FILE_NAME)) {
            if let Some(text) = inputs.text_if_present(&path)? {
                return Config::parse(&path, &text);
            }
        }
        Config::parse(Path::new(""), "")
    }

    pub fn parse(path: &Path, text: &str) -> Result<Config, Diagnostic> {
        let config = CONFIG_BYTES.check(text.len()).and_then(|()| {
            let root = value::parse(text)?;
            let keys = [&SETTING_KEYS[..], &RULE_KEYS].concat();
            Config::read(path, &Value::root(text, &root, &keys).table(&keys)?)
        });
        config.map_err(|error| error.in_file(path))
    }

    fn read(path: &Path, table: &Table) -> Result<Config, Diagnostic> {
        let (coordinates, named_origin) = table.read("coordinates", coordinates)?.unwrap_or_default();
        let profiles = profiles(table)?;
        let options = BakeOptions {
            presets: presets::read_all(table, &profiles)?,
            profiles,
            coordinates,
            grid: table.read("grid", grid)?,
            open_ground_spacing: table.read("open_ground_spacing", Value::positive)?,
            is_compact: table.read("compact", Value::flag)?.unwrap_or(false),
        };
        let default_rules = table.read("default_rules", Value::flag)?;
        let tile_shapes = table.read("tile_shapes", Value::flag)?;
        let convention = table.read("conventions", Config::of_convention)?;
        let has_default_rules = default_rules.or(convention.as_ref().map(|usual| usual.has_default_rules));
        let has_tile_shapes = tile_shapes.or(convention.as_ref().map(|usual| usual.has_tile_shapes));
        let has_convention = convention.is_some();
        let mut rules = convention.map_or(Vec::new(), |usual| usual.rules);
        rules.extend(rule::read_all(table)?);
        // No other rule may look at what is ignored.
        rules.sort_by_key(|rule| rule.action != Action::Ignore);
        Ok(Config {
            path: path.to_owned(),
            has_default_rules: has_default_rules.unwrap_or(true),
            has_tile_shapes: has_tile_shapes.unwrap_or(true),
            has_convention,
            lists_all_walls: default_rules == Some(false),
            project: table.read("project", |value| project(value, path))?.unwrap_or(ProjectChoice::Nearest),
            rules,
            options,
            named_origin,
        })
    }

    fn of_convention(value: Value) -> Result<Config, Diagnostic> {
        let convention = value.choice(&CONVENTIONS.map(|convention| (convention.name, convention)))?;
        let mut config = Config::parse(Path::new(""), convention.config)?;
        for rule in &mut config.rules {
            rule.origin = format!("conventions of {}", convention.name);
            rule.is_optional = true;
        }
        Ok(config)
    }

    /// Whether `[[walkable]]` rules give the walkable area, in place of the whole map.
    pub fn says_what_is_walkable(&self) -> bool {
        self.rules.iter().any(|rule| rule.action == Action::Walkable)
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

fn project(value: Value, config: &Path) -> Result<ProjectChoice, Diagnostic> {
    match (value.as_text(), value.flag()) {
        (Some(name), _) => Ok(ProjectChoice::Named(config.with_file_name(name.replace('\\', "/")))),
        (_, Ok(true)) => Ok(ProjectChoice::Nearest),
        (_, Ok(false)) => Ok(ProjectChoice::None),
        _ => Err(value.is_not("the path of a .tiled-project file, or false")),
    }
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
