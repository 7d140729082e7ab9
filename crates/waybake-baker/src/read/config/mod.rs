//! `waybake.toml`: rules for reading a map, and the options to bake it with.

mod conventions;
mod coordinates;
mod exit;
mod floors;
mod presets;
mod rule;
mod sides;
mod value;

pub(crate) use conventions::{CONVENTIONS, Convention, GRID_ENGINE, STARDEW_VALLEY, TUXEMON};
pub(super) use coordinates::Engine;
pub(super) use exit::ExitRule;
pub(super) use floors::{FloorConfig, FloorSource};
pub(super) use rule::{Action, Expected, Kind, Rule, Selector};
pub(super) use sides::{Passage, Side, Sides};

use super::{inputs::Inputs, quotas::CONFIG_BYTES, reading::Reading};
use crate::{
    diagnostic::Diagnostic,
    options::{BakeOptions, CellChoice, GridOptions, ProfileOptions},
};
use coordinates::CoordinatesConfig;
use rule::RULE_KEYS;
use std::path::{Path, PathBuf};
use value::{Table, Value};
use waybake::Coordinates;

pub(crate) const FILE_NAME: &str = "waybake.toml";
const SETTING_KEYS: [&str; 13] = [
    "radius",
    "profiles",
    "presets",
    "coordinates",
    "floors",
    "grid",
    "open_ground_spacing",
    "compact",
    "memory_limit",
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
    /// Empty if it names none.
    pub floors: Vec<FloorConfig>,
    pub coordinates: CoordinatesConfig,
    options: BakeOptions,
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
        let coordinates = table.read("coordinates", CoordinatesConfig::read)?.unwrap_or_default();
        let profiles = profiles(table)?;
        let options = BakeOptions {
            presets: presets::read_all(table, &profiles)?,
            profiles,
            coordinates: Coordinates::default(),
            grid: table.read("grid", grid)?,
            open_ground_spacing: table.read("open_ground_spacing", Value::positive)?,
            is_compact: table.read("compact", Value::flag)?.unwrap_or(false),
            memory_limit: table.read("memory_limit", Value::count)?,
        };
        let default_rules = table.read("default_rules", Value::flag)?;
        let tile_shapes = table.read("tile_shapes", Value::flag)?;
        let convention = table.read("conventions", Config::of_convention)?;
        let has_default_rules = default_rules.or(convention.as_ref().map(|usual| usual.has_default_rules));
        let has_tile_shapes = tile_shapes.or(convention.as_ref().map(|usual| usual.has_tile_shapes));
        let has_convention = convention.is_some();
        let mut rules = convention.map_or(Vec::new(), |usual| usual.rules);
        rules.extend(rule::read_all(table)?);
        put_ignoring_first(&mut rules);
        Ok(Config {
            path: path.to_owned(),
            has_default_rules: has_default_rules.unwrap_or(true),
            has_tile_shapes: has_tile_shapes.unwrap_or(true),
            has_convention,
            lists_all_walls: default_rules == Some(false),
            project: table.read("project", |value| project(value, path))?.unwrap_or(ProjectChoice::Nearest),
            rules,
            floors: floors::read_all(table, path)?,
            coordinates,
            options,
        })
    }

    /// Adds the rules in a text that is not in the config's file.
    pub fn with_rules(mut self, text: &str) -> Result<Config, Diagnostic> {
        let added = Config::parse(Path::new(""), text)?.rules.into_iter();
        self.rules.extend(added.map(|rule| Rule { origin: "a rule on trial".into(), ..rule }));
        put_ignoring_first(&mut self.rules);
        Ok(self)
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

    /// The options for a map that has been read.
    pub fn into_options(self, reading: &Reading) -> BakeOptions {
        self.options.coordinates(self.coordinates.for_map(
            reading.bounds,
            reading.engine_origin,
            reading.advice.slant(),
        ))
    }
}

/// No other rule may look at what is ignored.
fn put_ignoring_first(rules: &mut [Rule]) {
    rules.sort_by_key(|rule| rule.action != Action::Ignore);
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

fn grid(value: Value) -> Result<GridOptions, Diagnostic> {
    let table = value.table(&["cell", "divisions", "tolerance"])?;
    let cell = table.read("cell", |cell| match (&cell.items()[..], cell.as_text()) {
        (_, Some(word)) if word.eq_ignore_ascii_case("tile") => Ok(CellChoice::Tile),
        (_, Some(_)) => Err(cell.is_not("a number above 0, or \"tile\"")),
        ([width, height], _) => Ok(CellChoice::Upright(Some([width.positive()?, height.positive()?]))),
        _ => Ok(CellChoice::Upright(Some([cell.positive()?; 2]))),
    })?;
    Ok(GridOptions {
        cell: cell.unwrap_or(CellChoice::Upright(None)),
        divisions: table.read("divisions", Value::count)?.unwrap_or(1),
        tolerance: table.read("tolerance", Value::length)?.unwrap_or(0.0),
    })
}
