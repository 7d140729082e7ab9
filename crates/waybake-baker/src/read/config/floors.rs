//! The tables `[floors.NAME]`: which layers or which other map each floor is made of.

use super::{
    rule::Patterns,
    value::{Table, Value},
};
use crate::{diagnostic::Diagnostic, read::quotas::MAPS};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub(crate) struct FloorConfig {
    pub name: String,
    pub source: FloorSource,
    pub line: usize,
}

#[derive(Debug)]
pub(crate) enum FloorSource {
    /// All that no other floor claims.
    Rest,
    Layers {
        patterns: Patterns,
        /// Whether it is walkable all over the map, and not only where its layers have tiles.
        is_whole_map: bool,
        /// Whether a map may have no such layer.
        is_optional: bool,
    },
    Map(PathBuf),
}

/// In the order of the file. `path` is the config's own.
pub(super) fn read_all(config: &Table, path: &Path) -> Result<Vec<FloorConfig>, Diagnostic> {
    let listed = config.read("floors", Value::entries);
    let listed =
        listed.map_err(|error| error.with_help("give each floor a table of its own, such as [floors.street]"))?;
    let listed = listed.unwrap_or_default();
    MAPS.check(listed.len())?;
    listed.into_iter().enumerate().map(|(index, value)| read_floor(value, index == 0, path)).collect()
}

fn read_floor(floor: Value, is_first: bool, config: &Path) -> Result<FloorConfig, Diagnostic> {
    let table = floor.table(&["layer", "map", "whole_map", "optional"])?;
    let is_set = |key| Ok::<_, Diagnostic>(table.read(key, Value::flag)?.unwrap_or(false));
    let has_layers = table.get("layer").is_some_and(|layers| !layers.items().is_empty());
    let source = match (is_first, has_layers, table.read("map", Value::text)?) {
        (true, false, None) => FloorSource::Rest,
        (true, ..) => {
            let error = floor.error("the first floor holds all that no other claims, so it takes no layer and no map");
            return Err(error.with_help("put a floor before it, as a bare line such as [floors.ground]"));
        }
        (false, true, None) => FloorSource::Layers {
            patterns: Patterns::read(&table, "layer")?,
            is_whole_map: is_set("whole_map")?,
            is_optional: is_set("optional")?,
        },
        (false, false, Some(map)) => FloorSource::Map(config.with_file_name(map.replace('\\', "/"))),
        _ => {
            let error = floor.error("a floor is made either of layers or of a map");
            return Err(error.with_help("give it one of layer = \"bridge*\" and map = \"cellar.tmx\""));
        }
    };
    Ok(FloorConfig { name: floor.key.to_owned(), source, line: floor.line() })
}
