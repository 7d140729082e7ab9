//! A Tiled map into a level. Each stage uses only those before it:
//!
//! | stage | gives |
//! |---|---|
//! | `parse` | one tree for XML and JSON alike, within the quotas |
//! | `repair` | plain XML that the `tiled` crate accepts, and notes of what the crate does not keep |
//! | `document` | the crate's model of the map, with those notes and the `cells` beside it |
//! | `geometry` | where Tiled draws each cell, tile and object |
//! | `meaning` | what each tile and object is for walking, by the default rules and the config's |
//! | `survey` | warnings and advice, where a name or a property looks as if it meant something else |
//! | `shapes` | the level's walls, ground, doors, links and markers |
//!
//! `art` is a second user of `document` and `geometry`: it lists what Tiled draws, for pictures.

mod art;
mod cells;
mod contents;
mod document;
mod geometry;
mod gid;
mod meaning;
mod parse;
mod place;
mod repair;
mod shapes;
mod survey;

pub(super) use art::art;
pub use art::{Art, ArtImage, Sprite};
pub(super) use contents::{Contents, contents_of};

use super::{config::Config, inputs::Inputs, quote::quoted, reading::Reading};
use crate::diagnostic::Diagnostic;
use document::{Document, Project, Purpose, for_each_layer};
use meaning::Rules;
use shapes::{Draft, Scene, add_image_layer, add_object, add_tile_layer};
use std::path::Path;
use survey::{Survey, review};
use tiled::LayerType;

/// How many layers a warning lists.
const MOST_LISTED: usize = 40;

pub(super) fn read(path: &Path, text: &str, config: &Config, inputs: &mut Inputs) -> Result<Reading, Diagnostic> {
    let project = Project::find(&config.project, path, inputs)?;
    let document = Document::load(path, text, project, inputs, Purpose::Baking)?;
    let scene = Scene::of(&document)?;
    let mut rules = Rules::new(config, document.map.infinite());
    let mut draft = Draft::new(scene.grid.tile_size);
    let mut survey = Survey::new(&document)?;
    let mut layer_names = Vec::new();
    for_each_layer(&document, |layer| {
        rules.start_layer(layer);
        draft.start_layer(&layer.path);
        survey.start_layer(layer, &draft.level);
        match layer.own.layer_type() {
            LayerType::Tiles(_) => add_tile_layer(layer, &scene, &mut rules, &mut draft, &mut survey)?,
            LayerType::Objects(group) => {
                for object in group.objects() {
                    add_object(&object, layer, &scene, &mut rules, &mut draft, &mut survey)?;
                }
            }
            LayerType::Image(_) | LayerType::Group(_) => {
                add_image_layer(layer, &mut draft);
                return Ok(());
            }
        }
        layer_names.push(quoted(&layer.path));
        Ok(())
    })?;

    let mut reading = draft.finish(&document.map, &scene.grid, config.says_what_is_walkable())?;
    let unused_tilesets =
        document.failed_tilesets().map(|error| error.clone().caused("baked without the unused tileset"));
    reading.warnings.extend(unused_tilesets);
    let layers = list_of_layers(&layer_names);
    reading.warnings.extend(rules.unmatched().map(|rule| {
        let message = format!("this [[{}]] rule matches nothing in {}", rule.kind, path.display());
        let help = format!("{layers}; if the rule is for other maps, give it optional = true");
        Diagnostic::new(message).in_file(&config.path).in_place(&*format!("line {}", rule.line)).with_help(help)
    }));
    let (doubts, advice) = review(&survey, &reading.level, config, &layers);
    reading.warnings.extend(doubts);
    Ok(Reading { advice, ..reading })
}

fn list_of_layers(names: &[String]) -> String {
    match names.len() {
        0 => "the map has no layers".to_owned(),
        1..=MOST_LISTED => format!("the map's layers are {}", names.join(", ")),
        _ => format!("the map's layers are {}, …", names[..MOST_LISTED].join(", ")),
    }
}
