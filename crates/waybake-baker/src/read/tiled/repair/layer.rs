//! Layers and groups.

use super::{
    context::{Context, Purpose},
    image::write_image,
    notes::LayerNotes,
    properties::{write_name_and_class, write_properties},
    template::{Group, write_objects},
    tileset::tileset_file,
    values::Values,
    writer::Writer,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        quotas::{Budget, LAYER_CELLS, SIDE},
        tiled::{
            cells::{Cells, Chunk, Encoding},
            parse::Element,
            place::{layer_path, layer_place},
        },
    },
};
use std::path::Path;

/// The map or the group that layers are in.
pub(super) struct Parent<'p> {
    pub file: &'p Path,
    pub path: &'p str,
    /// `None` on an infinite map.
    pub map_size: Option<[u32; 2]>,
}

pub(super) fn write_layers<'a>(
    elements: Vec<Element<'a>>,
    parent: &Parent,
    context: &mut Context<'a, '_, '_>,
    out: &mut Writer,
) -> Result<(), Diagnostic> {
    for layer in elements {
        if let Some(tag) = ["layer", "objectgroup", "imagelayer", "group"].into_iter().find(|tag| layer.is(tag)) {
            context.budgets.layers.spend(1)?;
            let path = layer_path(parent.path, layer.get("name").unwrap_or_default());
            write_layer(layer, tag, &Parent { path: &path, ..*parent }, context, out.open(tag))?;
            out.close(tag);
        }
    }
    Ok(())
}

/// `own` has the layer's own path.
fn write_layer<'a>(
    mut layer: Element<'a>,
    tag: &str,
    own: &Parent,
    context: &mut Context<'a, '_, '_>,
    out: &mut Writer,
) -> Result<(), Diagnostic> {
    let place = layer_place(own.path);
    let mut cells = Cells::default();
    if tag == "layer" {
        cells = take_cells(&mut layer, own.map_size, &mut context.budgets.cells)
            .map_err(|error| error.in_place(&*place))?;
        out.set("width", 0).set("height", 0);
    }
    out.set("id", context.notes.layers.len());
    write_name_and_class(&layer, &mut context.budgets, out)?;
    let fault = write_looks_and_offset(&layer, tag, out);
    context.notes.layers.push(LayerNotes { cells, fault });
    write_properties(&[&layer], &mut context.budgets, out)?;
    match tag {
        "group" => write_layers(layer.children, own, context, out)?,
        "objectgroup" => {
            let group = Group { element: &layer, file: own.file, place: &place, read_tileset: Some(tileset_file) };
            write_objects(&group, context, out)?;
        }
        "imagelayer" => {
            // An infinite map may have nothing but an image to give its extent.
            let may_open = context.purpose == Purpose::Drawing || own.map_size.is_none();
            write_image(&layer, own.file, may_open, [0; 2], context, out)?;
        }
        _ => {}
    }
    Ok(())
}

/// Gives the fault in the offset. One in what only affects drawing is passed over.
fn write_looks_and_offset(layer: &Element, tag: &str, out: &mut Writer) -> Option<String> {
    let mut looks = Values::of(layer);
    out.set_some("visible", looks.flag("visible").map(u8::from));
    out.set_some("opacity", looks.real("opacity"));
    out.set_some("draworder", looks.keyword("draworder", &["index", "topdown"]));
    let mut values = Values::of(layer);
    for (offset, before_tiled_0_15) in [("offsetx", "x"), ("offsety", "y")] {
        let old = looks.real(before_tiled_0_15).filter(|_| tag == "imagelayer");
        out.set_some(offset, values.real(offset).or(old));
    }
    values.fault
}

fn take_cells<'a>(
    layer: &mut Element<'a>,
    map_size: Option<[u32; 2]>,
    budget: &mut Budget,
) -> Result<Cells<'a>, Diagnostic> {
    let data = layer.take_child("data").unwrap_or_default();
    let encoding = encoding(&data)?;
    let mut values = Values::of(layer);
    let [x, y] = ["x", "y"].map(|name| values.whole::<i32>(name).unwrap_or(0));
    let size =
        [0, 1].map(|axis| values.whole(["width", "height"][axis]).or(map_size.map(|size| size[axis])).unwrap_or(0));
    values.finish()?;

    let mut chunks = Vec::new();
    let has_chunks = data.child("chunk").is_some();
    if !has_chunks && (map_size.is_some() || !data.text.is_empty()) {
        chunks.push(Chunk { corner: [x, y], size, text: data.text });
    }
    for chunk in data.children.into_iter().filter(|child| child.is("chunk")) {
        let mut values = Values::of(&chunk);
        let corner = [
            x.saturating_add(values.require("x", Values::whole)?),
            y.saturating_add(values.require("y", Values::whole)?),
        ];
        let size = [values.require("width", Values::size)?, values.require("height", Values::size)?];
        chunks.push(Chunk { corner, size, text: chunk.text });
    }
    for chunk in &chunks {
        LAYER_CELLS.check(chunk.count())?;
        SIDE.check(chunk.corner.map(i32::unsigned_abs).into_iter().chain(chunk.size).max().unwrap_or(0) as usize)?;
        budget.spend(chunk.count())?;
    }
    Ok(Cells { encoding, chunks })
}

fn encoding(data: &Element) -> Result<Encoding, Diagnostic> {
    let mut values = Values::of(data);
    let encoding = match values.keyword("encoding", &["csv", "base64"]) {
        Some("base64") => match values.keyword("compression", &["zlib", "gzip", "zstd"]) {
            Some("zlib") => Encoding::Zlib,
            Some("gzip") => Encoding::Gzip,
            Some(_) => Encoding::Zstd,
            None => Encoding::Base64,
        },
        _ => Encoding::Csv,
    };
    values.finish().map(|()| encoding)
}
