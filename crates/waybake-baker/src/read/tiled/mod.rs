//! A Tiled map into a level.
//!
//! ```text
//! text ─► parse ─► repair ─► document ─► meaning ─► tile_layer, object_layer ─► draft
//!         a tree   plain XML  `tiled`     the rules  placed by grid and placement
//! ```

mod affine;
mod art;
mod document;
mod draft;
mod gid;
mod grid;
mod layer_data;
mod layers;
mod meaning;
mod object_layer;
mod parse;
mod placement;
mod repair;
mod tile_layer;

pub(super) use art::art;
pub use art::{Art, ArtImage, Sprite};

use super::{
    Reading,
    config::Config,
    inputs::Inputs,
    limits::{self, Budget},
    text::quoted,
};
use crate::{Diagnostic, Shape, level::cells::CellSet};
use document::Document;
use draft::Draft;
use grid::Grid;
use layers::{Layer, for_each_layer};
use meaning::{Role, Rules};
use std::{collections::BTreeMap, path::Path};
use tiled::LayerType;

/// How many layers a warning lists.
const MOST_LISTED: usize = 40;

struct Reader<'d> {
    document: &'d Document<'d>,
    grid: Grid,
    rules: Rules<'d>,
    draft: Draft,
    /// By the bits of their layers' offset.
    floor_cells: BTreeMap<[u64; 2], CellSet>,
    floor_runs: Budget,
    tile_kinds: Budget,
    layer_names: Vec<String>,
}

pub(super) fn read(path: &Path, text: &str, config: &Config, inputs: &mut Inputs) -> Result<Reading, Diagnostic> {
    let document = Document::load(path, text, inputs, false)?;
    let grid = Grid::of(&document.map);
    let mut reader = Reader {
        document: &document,
        rules: Rules::new(config, document.map.infinite()),
        draft: Draft::new(grid.tile_size),
        grid,
        floor_cells: BTreeMap::new(),
        floor_runs: limits::RUNS.budget(),
        tile_kinds: limits::TILE_KINDS.budget(),
        layer_names: Vec::new(),
    };
    for_each_layer(&document.map, |layer| reader.layer(layer))?;
    let bounds = reader.add_floors()?;
    let mut warnings = reader.draft.take_warnings();
    warnings.extend(reader.warnings_about_the_whole(path, config));
    // That an infinite map is walkable where it is painted is no news.
    reader.draft.matches.retain(|found| reader.rules.say_what_is_walkable() || found.meaning != "walkable");
    Ok(Reading { level: reader.draft.level, bounds, matches: reader.draft.matches, warnings })
}

impl Reader<'_> {
    fn layer(&mut self, layer: &Layer) -> Result<(), Diagnostic> {
        self.draft.start_layer(&layer.path);
        match layer.own.layer_type() {
            LayerType::Tiles(_) => self.tile_layer(layer)?,
            LayerType::Objects(group) => group.objects().try_for_each(|object| self.object(&object, layer))?,
            LayerType::Image(_) | LayerType::Group(_) => return Ok(()),
        }
        self.layer_names.push(quoted(&layer.path));
        Ok(())
    }

    /// Gives the map's bounds.
    fn add_floors(&mut self) -> Result<[[f64; 2]; 2], Diagnostic> {
        for (offset, cells) in std::mem::take(&mut self.floor_cells) {
            let shape = self.outline(cells, offset.map(f64::from_bits))?;
            self.draft.add(&Role::Floor, shape.labelled("the painted cells"))?;
        }
        let map = &self.document.map;
        if map.infinite() {
            return Ok(bounds(&self.draft.level.floors));
        }
        let whole = [self.grid.block([map.width, map.height])?.labelled("the map's cells")];
        if !self.rules.say_what_is_walkable() {
            self.draft.level.floors = whole.to_vec();
        }
        Ok(bounds(&whole))
    }

    fn warnings_about_the_whole(&self, path: &Path, config: &Config) -> Vec<Diagnostic> {
        let layers = match self.layer_names.len() {
            0 => "the map has no layers".to_owned(),
            1..=MOST_LISTED => format!("the map's layers are {}", self.layer_names.join(", ")),
            _ => format!("the map's layers are {}, …", self.layer_names[..MOST_LISTED].join(", ")),
        };
        let failures =
            self.document.failed_tilesets().map(|error| error.clone().caused("baked without the unused tileset"));
        let mut warnings: Vec<_> = failures.collect();
        warnings.extend(self.rules.unmatched().map(|rule| {
            let message = format!("this [[{}]] rule matches nothing in {}", rule.kind, path.display());
            Diagnostic::new(message).in_file(&config.path).in_place(&*format!("line {}", rule.line)).with_help(&layers)
        }));
        let level = &self.draft.level;
        let is_any_blocked = level.terrain.iter().any(|(_, terrain)| terrain.cost.is_none());
        if level.walls.is_empty() && !is_any_blocked && !self.rules.say_what_is_walkable() {
            warnings.push(Diagnostic::new(format!("nothing is solid; {layers}")).with_help(
                "name a layer \"collision\", give tiles the property collides = true, or add a [[solid]] rule to waybake.toml",
            ));
        }
        warnings
    }
}

fn bounds(shapes: &[Shape]) -> [[f64; 2]; 2] {
    let boxes = shapes.iter().flat_map(Shape::paths).flatten().map(|&point| [point, point]);
    let join = |[least, most]: [[f64; 2]; 2], [[x, y], _]: [[f64; 2]; 2]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    };
    boxes.reduce(join).unwrap_or_default()
}
