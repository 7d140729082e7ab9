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
pub(super) use geometry::{Grid as TileGrid, middle_of};

use super::{
    advice::Advice,
    config::{Config, FloorSource},
    inputs::Inputs,
    quote::quoted,
    reading::Reading,
};
use crate::{diagnostic::Diagnostic, level::Shape};
use document::{Document, Project, Purpose, for_each_layer};
use meaning::Rules;
use shapes::{Draft, Scene, add_image_layer, add_object, add_tile_layer};
use std::{collections::BTreeSet, path::Path};
use survey::{Survey, layout, review};
use tiled::LayerType;

/// How many layers a warning lists.
const MOST_LISTED: usize = 40;

/// `home` is the index of the floor that holds all that no other claims. Only a map of the first has floors of layers.
pub(super) fn read(
    path: &Path,
    text: &str,
    config: &Config,
    home: usize,
    inputs: &mut Inputs,
) -> Result<Reading, Diagnostic> {
    let project = Project::find(&config.project, path, inputs)?;
    let document = Document::load(path, text, project, inputs, Purpose::Baking)?;
    let scene = Scene::of(&document, &config.floors, home)?;
    let mut layers = Vec::new();
    let mut floors = BTreeSet::new();
    for_each_layer(&document, |layer| {
        layers.extend(layer.own.as_image_layer().is_none().then(|| quoted(&layer.path)));
        floors.insert(scene.floor_of(layer));
        Ok(())
    })?;
    let layers = list_of_layers(&layers);

    let mut rules = Rules::new(config, document.map.infinite());
    let mut reading = read_floor(&scene, home, None, &mut rules, config, &layers)?;
    for &floor in floors.iter().filter(|&&floor| floor != home) {
        let is_whole_map = matches!(config.floors[floor].source, FloorSource::Layers { is_whole_map: true, .. });
        let area = if is_whole_map { reading.levels[home].floors.clone() } else { Vec::new() };
        rules.take_paint_for_floor();
        reading = reading.joined(read_floor(&scene, floor, Some(area), &mut rules, config, &layers)?);
    }

    let unused_tilesets =
        document.failed_tilesets().map(|error| error.clone().caused("baked without the unused tileset"));
    reading.warnings.extend(unused_tilesets);
    let idle_rules =
        rules.unmatched().map(|(index, rule)| (index, rule.line, format!("[[{}]] rule", rule.kind), "rule"));
    let idle_floors = config.floors.iter().enumerate().filter(|(index, floor)| {
        matches!(floor.source, FloorSource::Layers { is_optional: false, .. }) && !floors.contains(index)
    });
    let idle_floors =
        idle_floors.map(|(index, floor)| (config.rules.len() + index, floor.line, "floor".into(), "floor"));
    reading.idle_rules.extend(idle_rules.chain(idle_floors).map(|(index, line, what, noun)| {
        let message = format!("this {what} matches nothing in {}", path.display());
        let help = format!("{layers}; if the {noun} is for other maps, give it optional = true");
        (index, Diagnostic::new(message).in_file(&config.path).in_place(&*format!("line {line}")).with_help(help))
    }));
    let (storeys, exits) = (layout::storeys(&document)?, layout::exits(&document)?);
    let advice = Advice { diamond: scene.grid.diamond(), storeys, exits, ..reading.advice };
    let engine = config.coordinates.engine;
    reading.warnings.extend(engine.and_then(|engine| geometry::engine_doubt(engine, &document.map)));
    let engine_origin = engine.map(|engine| geometry::engine_origin(engine, &document, &scene.grid));
    Ok(Reading { advice, engine_origin, tiles: Some(scene.grid), ..reading })
}

/// Reads the layers of one floor. A storey is walkable where they have tiles, and in the area that is given for it.
fn read_floor(
    scene: &Scene,
    floor: usize,
    storey_area: Option<Vec<Shape>>,
    rules: &mut Rules,
    config: &Config,
    layers: &str,
) -> Result<Reading, Diagnostic> {
    let mut draft = Draft::new(scene.grid.tile_size, floor);
    draft.level.tiling = scene.grid.tiling();
    let mut survey = Survey::new(scene.document)?;
    for_each_layer(scene.document, |layer| {
        if scene.floor_of(layer) != floor {
            return Ok(());
        }
        rules.start_layer(layer);
        draft.start_layer(&layer.path);
        survey.start_layer(layer, &draft.level);
        match layer.own.layer_type() {
            LayerType::Tiles(_) => add_tile_layer(layer, scene, rules, &mut draft, &mut survey)?,
            LayerType::Objects(group) => {
                for object in group.objects() {
                    add_object(&object, layer, scene, rules, &mut draft, &mut survey)?;
                }
            }
            LayerType::Image(_) | LayerType::Group(_) => add_image_layer(layer, &mut draft),
        }
        Ok(())
    })?;
    let is_storey = storey_area.is_some();
    draft.level.floors.extend(storey_area.into_iter().flatten());
    let mut reading = draft.finish(&scene.document.map, &scene.grid, is_storey || config.says_what_is_walkable())?;
    let (doubts, advice) = review(&survey, &reading.levels[0], config, layers, is_storey);
    reading.warnings.extend(doubts);
    Ok(Reading { advice, ..reading }.on_floor(floor))
}

fn list_of_layers(names: &[String]) -> String {
    match names.len() {
        0 => "the map has no layers".to_owned(),
        1..=MOST_LISTED => format!("the map's layers are {}", names.join(", ")),
        _ => format!("the map's layers are {}, …", names[..MOST_LISTED].join(", ")),
    }
}
