//! A Tiled map into a level. Each stage uses only those before it:
//!
//! | stage | gives |
//! |---|---|
//! | `parse` | one tree for XML and JSON alike, within the quotas |
//! | `repair` | plain XML that the `tiled` crate accepts, and notes of what the crate does not keep |
//! | `document` | the crate's model of the map, with those notes and the `cells` beside it |
//! | `geometry` | where Tiled draws each cell, tile and object |
//! | `meaning` | what each tile and object is for walking, by the default rules and the config's |
//! | `shapes` | the level's walls, ground, doors, links and markers |
//!
//! `art` is a second user of `document` and `geometry`: it lists what Tiled draws, for pictures.

mod art;
mod cells;
mod document;
mod geometry;
mod gid;
mod meaning;
mod parse;
mod place;
mod repair;
mod shapes;

pub(super) use art::art;
pub use art::{Art, ArtImage, Sprite};

use super::{config::Config, inputs::Inputs, quote::quoted, reading::Reading};
use crate::{diagnostic::Diagnostic, level::Level};
use document::{Document, Purpose, for_each_layer};
use geometry::Grid;
use meaning::Rules;
use shapes::{Draft, add_object, add_tile_layer};
use std::path::Path;
use tiled::LayerType;

/// How many layers a warning lists.
const MOST_LISTED: usize = 40;

pub(super) fn read(path: &Path, text: &str, config: &Config, inputs: &mut Inputs) -> Result<Reading, Diagnostic> {
    let document = Document::load(path, text, inputs, Purpose::Baking)?;
    let grid = Grid::of(&document.map);
    let mut rules = Rules::new(config, document.map.infinite());
    let mut draft = Draft::new(grid.tile_size);
    let mut layer_names = Vec::new();
    for_each_layer(&document, |layer| {
        draft.start_layer(&layer.path);
        match layer.own.layer_type() {
            LayerType::Tiles(_) => add_tile_layer(layer, &document, &grid, &mut rules, &mut draft)?,
            LayerType::Objects(group) => {
                for object in group.objects() {
                    add_object(&object, layer, &document, &grid, &mut rules, &mut draft)?;
                }
            }
            LayerType::Image(_) | LayerType::Group(_) => return Ok(()),
        }
        layer_names.push(quoted(&layer.path));
        Ok(())
    })?;

    let mut reading = draft.finish(&document.map, &grid, rules.say_what_is_walkable())?;
    let unused_tilesets =
        document.failed_tilesets().map(|error| error.clone().caused("baked without the unused tileset"));
    reading.warnings.extend(unused_tilesets);
    let layers = list_of_layers(&layer_names);
    reading.warnings.extend(rules.unmatched().map(|rule| {
        let message = format!("this [[{}]] rule matches nothing in {}", rule.kind, path.display());
        Diagnostic::new(message).in_file(&config.path).in_place(&*format!("line {}", rule.line)).with_help(&layers)
    }));
    if blocks_nothing(&reading.level) && !rules.say_what_is_walkable() {
        reading.warnings.push(Diagnostic::new(format!("nothing is solid; {layers}")).with_help(
            "name a layer \"collision\", give tiles the property collides = true, or add a [[solid]] rule to waybake.toml",
        ));
    }
    Ok(reading)
}

fn blocks_nothing(level: &Level) -> bool {
    level.walls.is_empty() && level.terrain.iter().all(|(_, terrain)| terrain.cost.is_some())
}

fn list_of_layers(names: &[String]) -> String {
    match names.len() {
        0 => "the map has no layers".to_owned(),
        1..=MOST_LISTED => format!("the map's layers are {}", names.join(", ")),
        _ => format!("the map's layers are {}, …", names[..MOST_LISTED].join(", ")),
    }
}
