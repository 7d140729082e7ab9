//! Makes whatever Tiled opens fit for the `tiled` crate, which takes only XML, and only some of that.
//!
//! Each file is parsed into a tree, and what matters in it is written again as plain XML, within the limits. The crate
//! is given those texts under numbers in place of paths. Cells go round it, since it would spend 16 bytes on each.

mod layer;
mod object;
mod tileset;
mod values;
mod writer;

pub(super) use values::unreadable;

use super::{
    layer_data::LayerData,
    parse::{Element, parse},
};
use crate::{
    Diagnostic,
    read::{
        inputs::Inputs,
        limits::{self, Budget},
        text::clipped,
    },
};
use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};
use values::Values;
use writer::Writer;

/// The property that carries what could not be read of an object, a layer or a tile. Users' names are in lower case.
pub(super) const FAULT: &str = "FAULT";

/// What the crate does not keep of a tileset.
#[derive(Debug, Default)]
pub(super) struct TilesetNotes {
    /// For messages: its file's name, or its own.
    pub title: String,
    /// The size of its `<grid>`, if that is isometric.
    pub isometric_grid: Option<[u32; 2]>,
    /// What keeps its tiles from being placed.
    pub fault: Option<String>,
    /// Why nothing is known of its tiles.
    pub failure: Option<Diagnostic>,
}

/// A map and the files that it names. The number of a file is its index.
#[derive(Default)]
pub(super) struct Repaired<'a> {
    /// The map is the last.
    pub files: Vec<String>,
    pub tilesets: BTreeMap<usize, TilesetNotes>,
    /// For each of the map's tilesets, in rising order.
    pub first_gids: Vec<u32>,
    /// By the id that each tile layer is given.
    pub layer_data: Vec<LayerData<'a>>,
}

pub(super) struct Repair<'a, 'i, 'f> {
    inputs: &'i mut Inputs<'f>,
    /// Whether to open images for sizes that only drawing needs.
    is_for_art: bool,
    repaired: Repaired<'a>,
    tile_size: [u32; 2],
    tileset_files: BTreeMap<PathBuf, usize>,
    templates: BTreeMap<PathBuf, object::Template>,
    budgets: Budgets,
}

struct Budgets {
    items: Budget,
    layers: Budget,
    cells: Budget,
    tilesets: Budget,
    tiles: Budget,
    objects: Budget,
    properties: Budget,
    text: Budget,
    corners: Budget,
}

impl<'a, 'i, 'f> Repair<'a, 'i, 'f> {
    pub fn new(inputs: &'i mut Inputs<'f>, is_for_art: bool) -> Self {
        let budgets = Budgets {
            items: limits::ITEMS.budget(),
            layers: limits::LAYERS.budget(),
            cells: limits::CELLS.budget(),
            tilesets: limits::TILESETS.budget(),
            tiles: limits::LISTED_TILES.budget(),
            objects: limits::OBJECTS.budget(),
            properties: limits::PROPERTIES.budget(),
            text: limits::TEXT_BYTES.budget(),
            corners: limits::CORNERS.budget(),
        };
        let (tileset_files, templates) = Default::default();
        Repair {
            inputs,
            is_for_art,
            repaired: Repaired::default(),
            tile_size: [1; 2],
            tileset_files,
            templates,
            budgets,
        }
    }

    pub fn map(mut self, path: &Path, text: &'a str) -> Result<Repaired<'a>, Diagnostic> {
        let map = parse(text, "map", &mut self.budgets.items)?;
        let mut out = Writer::default();
        let size = self.map_attributes(&map, out.open("map")).map_err(|error| error.in_place("map"))?;
        self.map_tilesets(&map, path, &mut out)?;
        self.layers(map.children, &layer::Parent { file: path, path: "", map_size: size }, &mut out)?;
        out.close("map");
        self.add_file(out);
        Ok(self.repaired)
    }

    /// Gives the map's size, unless it is infinite.
    fn map_attributes(&mut self, map: &Element, out: &mut Writer) -> Result<Option<[u32; 2]>, Diagnostic> {
        let mut values = Values::of(map);
        self.tile_size = [values.require("tilewidth", Values::size)?, values.require("tileheight", Values::size)?];
        let is_infinite = values.flag("infinite").unwrap_or(false);
        let size = if is_infinite {
            ["width", "height"].map(|name| values.whole(name).unwrap_or(0))
        } else {
            [values.require("width", Values::size)?, values.require("height", Values::size)?]
        };
        limits::SIDE.check(size[0].max(size[1]) as usize)?;
        let orientation =
            values.keyword("orientation", &["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]);
        out.set("version", 1)
            .set("orientation", orientation.unwrap_or("orthogonal"))
            .set("infinite", u8::from(is_infinite));
        out.set("width", size[0])
            .set("height", size[1])
            .set("tilewidth", self.tile_size[0])
            .set("tileheight", self.tile_size[1]);
        if orientation == Some("oblique") {
            out.set_some("skewx", values.whole::<i32>("skewx")).set_some("skewy", values.whole::<i32>("skewy"));
        }
        if matches!(orientation, Some("staggered" | "hexagonal")) {
            out.set_some("staggeraxis", values.keyword("staggeraxis", &["x", "y"]));
            out.set_some("staggerindex", values.keyword("staggerindex", &["odd", "even"]));
        }
        if orientation == Some("hexagonal") {
            out.set_some("hexsidelength", values.whole::<u16>("hexsidelength"));
        }
        let order = Values::of(map).keyword("renderorder", &["right-down", "right-up", "left-down", "left-up"]);
        out.set_some("renderorder", order).set_text("backgroundcolor", colour(map, "backgroundcolor"));
        values.finish().map(|()| Some(size).filter(|_| !is_infinite))
    }

    fn add_file(&mut self, out: Writer) -> usize {
        self.repaired.files.push(out.xml);
        self.repaired.files.len() - 1
    }

    /// Writes a name, a class or a value, which each use of a template copies.
    fn text(&mut self, name: &str, text: Option<&str>, out: &mut Writer) -> Result<(), Diagnostic> {
        let before = out.xml.len();
        out.set_text(name, text);
        self.budgets.text.spend(out.xml.len() - before)
    }

    /// Tiled 1.9 alone calls it `class` on objects and tiles.
    fn class(&mut self, element: &Element, out: &mut Writer) -> Result<(), Diagnostic> {
        let class = ["class", "type"].into_iter().filter_map(|name| element.get(name)).find(|class| !class.is_empty());
        self.text("type", class, out)
    }

    /// Writes properties as strings with names in lower case, whatever their types.
    fn properties(&mut self, owner: &Element, fault: Option<String>, out: &mut Writer) -> Result<(), Diagnostic> {
        if fault.is_some() || owner.child("properties").is_some() {
            out.open("properties");
            fault.map_or(Ok(()), |fault| self.property(FAULT, &fault, out))?;
            self.members(owner, "", out)?;
            out.close("properties");
        }
        Ok(())
    }

    /// The members of a class get names such as `physics.solid`. Lists are left out.
    fn members(&mut self, owner: &Element, prefix: &str, out: &mut Writer) -> Result<(), Diagnostic> {
        for property in owner.children_tagged("properties").flat_map(|list| list.children_tagged("property")) {
            let Some(name) = property.get("name") else { continue };
            let name = format!("{prefix}{}", clipped(name.trim(), 256).to_lowercase());
            if property.children.is_empty() {
                self.property(&name, property.get("value").unwrap_or(&property.text).trim(), out)?;
            } else {
                self.members(property, &(name + "."), out)?;
            }
        }
        Ok(())
    }

    fn property(&mut self, name: &str, value: &str, out: &mut Writer) -> Result<(), Diagnostic> {
        self.budgets.properties.spend(1)?;
        self.text("name", Some(name), out.open("property"))?;
        self.text("value", Some(value), out)?;
        out.close("property");
        Ok(())
    }
}

fn colour<'e>(element: &'e Element, name: &str) -> Option<&'e str> {
    element.get(name).filter(|text| text.parse::<tiled::Color>().is_ok())
}

/// The file that another one names. As in Tiled, `..` undoes the folder before it, even one that is a link.
fn beside(file: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.with_file_name("").join(clipped(name.trim(), 4096).replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}
