//! Tilesets, embedded or in files of their own. Each becomes a file, whose number leads to its notes.

use super::{
    context::{Context, Purpose, beside},
    image::write_image,
    notes::TilesetNotes,
    properties::{write_class, write_name_and_class, write_properties},
    template::{Group, write_objects},
    terrain_set::write_terrain_sets,
    values::Values,
    writer::Writer,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        quote::quoted,
        tiled::parse::{Element, parse},
    },
};
use std::path::Path;

const ALIGNMENTS: [&str; 10] =
    ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

/// Repairs the tileset that an element of the file `owner` holds or names, and gives its number.
///
/// A file that cannot be read gives a blank tileset that knows why, since the map may not use its tiles.
pub(super) fn tileset_file(tileset: &Element, owner: &Path, context: &mut Context) -> Result<usize, Diagnostic> {
    let Some(source) = tileset.get("source").filter(|source| !source.is_empty()) else {
        let title = format!("tileset {}", quoted(tileset.get("name").unwrap_or_default()));
        return write_tileset(tileset, owner, title, context);
    };
    // The tiles for automapping are built into Tiled.
    if source.starts_with(":/") || source.starts_with("qrc:") {
        return Ok(context
            .add_blank_tileset(TilesetNotes { title: "the tiles for automapping".into(), ..TilesetNotes::default() }));
    }
    let path = beside(owner, source);
    if let Some(&file) = context.tilesets.get(&path) {
        return Ok(file);
    }
    let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let file = match read_tileset(&path, title.clone(), context).map_err(|error| error.in_file(&path)) {
        Ok(file) => file,
        Err(error) if error.is_over_limit() => return Err(error),
        Err(error) => {
            context.add_blank_tileset(TilesetNotes { title, failure: Some(error), ..TilesetNotes::default() })
        }
    };
    context.tilesets.insert(path, file);
    Ok(file)
}

fn read_tileset(path: &Path, title: String, context: &mut Context) -> Result<usize, Diagnostic> {
    let text = context.inputs.named_text(path)?;
    let tileset = parse(&text, "tileset", &mut context.budgets.items)?;
    write_tileset(&tileset, path, title, context)
}

fn write_tileset(tileset: &Element, file: &Path, title: String, context: &mut Context) -> Result<usize, Diagnostic> {
    let mut notes = TilesetNotes { title, ..TilesetNotes::default() };
    let mut values = Values::of(tileset);
    // A collection of images may give its size as 0.
    let size = [("tilewidth", 0), ("tileheight", 1)].map(|(name, axis)| {
        values.whole::<u16>(name).filter(|&size| size > 0).map_or(context.tile_size[axis], u32::from)
    });
    let mut out = Writer::default();
    write_name_and_class(tileset, &mut context.budgets, out.open_tileset(size))?;
    out.set_some("objectalignment", values.keyword("objectalignment", &ALIGNMENTS));
    out.set_some("tilerendersize", values.keyword("tilerendersize", &["tile", "grid"]));
    out.set_some("fillmode", values.keyword("fillmode", &["stretch", "preserve-aspect-fit"]));
    let mut looks = Values::of(tileset);
    for name in ["columns", "margin", "spacing"] {
        out.set(name, looks.whole::<u16>(name).unwrap_or(0));
    }
    write_image(tileset, file, context.purpose == Purpose::Drawing, [0; 2], context, &mut out)?;
    if let Some(offset) = tileset.child("tileoffset") {
        values = values.then(offset);
        let [x, y] = ["x", "y"].map(|name| values.whole::<i32>(name).unwrap_or(0));
        out.open("tileoffset").set("x", x).set("y", y).close("tileoffset");
    }
    if let Some(grid) = tileset.child("grid") {
        values = values.then(grid);
        if values.keyword("orientation", &["orthogonal", "isometric"]) == Some("isometric") {
            notes.isometric_grid =
                Some([values.size("width").unwrap_or(size[0]), values.size("height").unwrap_or(size[1])]);
        }
    }
    notes.fault = values.fault;
    notes.tile_count = tile_count(tileset, size);
    notes.states_tile_count = tileset.get("tilecount").is_some();
    write_properties(&[tileset], &mut context.budgets, &mut out)?;
    write_terrain_sets(tileset, &mut context.budgets, &mut out)?;
    for tile in tileset.children_tagged("tile") {
        write_tile(tile, file, size, &mut notes, context, &mut out)?;
    }
    out.close("tileset");
    Ok(context.add_tileset(out, notes))
}

/// Tiled counts the tiles that fit in the image, so a stated count may be out of date.
fn tile_count(tileset: &Element, tile_size: [u32; 2]) -> Option<u32> {
    let mut values = Values::of(tileset);
    let stated = values.whole::<u32>("tilecount").filter(|&count| count > 0);
    let Some(image) = tileset.child("image") else {
        let is_collection = tileset.children_tagged("tile").any(|tile| tile.child("image").is_some());
        return if is_collection { Some(0) } else { stated };
    };
    let [margin, spacing] = ["margin", "spacing"].map(|name| values.whole::<u16>(name).map_or(0, u32::from));
    let fitting =
        |name, tile: u32| Some((Values::of(image).size(name)? + spacing).saturating_sub(margin) / (tile + spacing));
    let columns_and_rows = fitting("width", tile_size[0]).zip(fitting("height", tile_size[1]));
    stated.max(columns_and_rows.map(|(columns, rows)| columns.saturating_mul(rows)))
}

fn write_tile(
    tile: &Element,
    file: &Path,
    usual_size: [u32; 2],
    notes: &mut TilesetNotes,
    context: &mut Context,
    out: &mut Writer,
) -> Result<(), Diagnostic> {
    let mut values = Values::of(tile);
    let id: u32 =
        values.require("id", Values::whole).map_err(|error| error.in_place(&*format!("a tile of {}", notes.title)))?;
    context.budgets.tiles.spend(1)?;
    write_class(tile, &mut context.budgets, out.open("tile").set("id", id))?;
    for name in ["x", "y", "width", "height"] {
        out.set_some(name, values.whole::<u16>(name).filter(|&pixels| pixels > 0));
    }
    let fault_in_image = write_image(tile, file, true, usual_size, context, out)?;
    if let Some(fault) = values.fault.or(fault_in_image) {
        notes.picture_faults.insert(id, fault);
    }
    // The crate drops the properties of the group of collision shapes, which speak of the tile too.
    let owners: Vec<_> = tile.child("objectgroup").into_iter().chain([tile]).collect();
    write_properties(&owners, &mut context.budgets, out)?;
    if let Some(shapes) = tile.child("objectgroup") {
        let place = format!("tile {id} of {}", notes.title);
        let group = Group { element: shapes, file, place: &place, read_tileset: None };
        if let Some(fault) = write_objects(&group, context, out.open("objectgroup"))? {
            notes.shape_faults.insert(id, fault);
        }
        out.close("objectgroup");
    }
    out.close("tile");
    Ok(())
}
