//! The map's own file.

use super::{
    budgets::Budgets,
    context::{Context, Purpose},
    layer::{Parent, write_layers},
    notes::Notes,
    tileset::tileset_file,
    values::{Values, colour},
    writer::Writer,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        inputs::Inputs,
        quotas::SIDE,
        tiled::parse::{Element, parse},
    },
};
use std::{collections::BTreeMap, path::Path};

const ORIENTATIONS: [&str; 5] = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];
const RENDER_ORDERS: [&str; 4] = ["right-down", "right-up", "left-down", "left-up"];

/// A map and the files that it names.
pub(crate) struct Repaired<'a> {
    /// The number of a file is its index.
    pub files: Vec<String>,
    pub map_file: usize,
    pub notes: Notes<'a>,
}

struct Sizes {
    /// In pixels.
    tile: [u32; 2],
    /// In tiles, unless the map is infinite.
    map: Option<[u32; 2]>,
}

pub(crate) fn repair<'a>(
    path: &Path,
    text: &'a str,
    inputs: &mut Inputs,
    purpose: Purpose,
) -> Result<Repaired<'a>, Diagnostic> {
    let mut budgets = Budgets::new();
    let map = parse(text, "map", &mut budgets.items)?;
    let mut out = Writer::default();
    let sizes = write_attributes(&map, out.open("map")).map_err(|error| error.in_place("map"))?;
    let mut context = Context {
        inputs,
        purpose,
        tile_size: sizes.tile,
        budgets,
        files: Vec::new(),
        notes: Notes::default(),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
    };
    write_tilesets(&map, path, &mut context, &mut out)?;
    write_layers(map.children, &Parent { file: path, path: "", map_size: sizes.map }, &mut context, &mut out)?;
    out.close("map");
    let map_file = context.add_file(out);
    Ok(Repaired { files: context.files, map_file, notes: context.notes })
}

fn write_attributes(map: &Element, out: &mut Writer) -> Result<Sizes, Diagnostic> {
    let mut values = Values::of(map);
    let tile = [values.require("tilewidth", Values::size)?, values.require("tileheight", Values::size)?];
    let is_infinite = values.flag("infinite").unwrap_or(false);
    let size = if is_infinite {
        ["width", "height"].map(|name| values.whole(name).unwrap_or(0))
    } else {
        [values.require("width", Values::size)?, values.require("height", Values::size)?]
    };
    SIDE.check(size[0].max(size[1]) as usize)?;
    let orientation = values.keyword("orientation", &ORIENTATIONS).unwrap_or("orthogonal");
    out.set("version", 1).set("orientation", orientation).set("infinite", u8::from(is_infinite));
    out.set("width", size[0]).set("height", size[1]);
    out.set("tilewidth", tile[0]).set("tileheight", tile[1]);
    if orientation == "oblique" {
        out.set_some("skewx", values.whole::<i32>("skewx"));
        out.set_some("skewy", values.whole::<i32>("skewy"));
    }
    if matches!(orientation, "staggered" | "hexagonal") {
        out.set_some("staggeraxis", values.keyword("staggeraxis", &["x", "y"]));
        out.set_some("staggerindex", values.keyword("staggerindex", &["odd", "even"]));
    }
    if orientation == "hexagonal" {
        out.set_some("hexsidelength", values.whole::<u16>("hexsidelength"));
    }
    values.finish()?;

    // These only affect drawing, so a fault in them is passed over.
    out.set_some("renderorder", Values::of(map).keyword("renderorder", &RENDER_ORDERS));
    out.set_text("backgroundcolor", colour(map, "backgroundcolor"));
    Ok(Sizes { tile, map: Some(size).filter(|_| !is_infinite) })
}

/// Lists them in rising order and from gid 1, so that every gid has a tileset.
fn write_tilesets(map: &Element, path: &Path, context: &mut Context, out: &mut Writer) -> Result<(), Diagnostic> {
    let mut listed = vec![(1, context.add_no_tileset())];
    for (tileset, number) in map.children_tagged("tileset").zip(1..) {
        context.budgets.tilesets.spend(1)?;
        let first_gid = match tileset.get("firstgid") {
            None if number == 1 => Ok(1),
            _ => Values::of(tileset).require("firstgid", Values::size),
        };
        let first_gid = first_gid.map_err(|error| error.in_place(&*format!("tileset {number}")))?;
        listed.push((first_gid, tileset_file(tileset, path, context)?));
    }
    listed.sort_by_key(|&(first_gid, _)| first_gid);
    // Old tilesets state no count, and the size that they give for their image is often out of date. But Tiled left
    // room for all their tiles before the next one.
    for (&(first_gid, file), &(next_gid, _)) in listed.iter().zip(&listed[1..]).skip(1) {
        if let Some(notes) = context.notes.tilesets.get_mut(&file).filter(|notes| !notes.states_tile_count) {
            notes.tile_count = notes.tile_count.map(|count| count.max(next_gid - first_gid));
        }
    }
    for (first_gid, file) in listed {
        out.open("tileset").set("firstgid", first_gid).set("source", file).close("tileset");
        context.notes.first_gids.push(first_gid);
    }
    Ok(())
}
