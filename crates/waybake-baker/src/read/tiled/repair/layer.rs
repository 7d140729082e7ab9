//! Layers and groups.

use super::{Repair, Values, Writer};
use crate::{
    Diagnostic,
    read::{
        limits::{LAYER_CELLS, SIDE},
        tiled::{
            layer_data::{Chunk, Encoding, LayerData},
            layers::{layer_path, layer_place},
            parse::Element,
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

impl<'a> Repair<'a, '_, '_> {
    pub(super) fn layers(
        &mut self,
        elements: Vec<Element<'a>>,
        parent: &Parent,
        out: &mut Writer,
    ) -> Result<(), Diagnostic> {
        for layer in elements {
            if let Some(tag) = ["layer", "objectgroup", "imagelayer", "group"].into_iter().find(|tag| layer.is(tag)) {
                self.budgets.layers.spend(1)?;
                let path = layer_path(parent.path, layer.get("name").unwrap_or_default());
                self.layer(layer, tag, &Parent { path: &path, ..*parent }, out.open(tag))?;
                out.close(tag);
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut layer: Element<'a>, tag: &str, own: &Parent, out: &mut Writer) -> Result<(), Diagnostic> {
        let place = layer_place(own.path);
        if tag == "layer" {
            out.set("id", self.repaired.layer_data.len()).set("width", 0).set("height", 0);
            let data = self.layer_data(&mut layer, own.map_size).map_err(|error| error.in_place(&*place))?;
            self.repaired.layer_data.push(data);
        }
        self.text("name", layer.get("name"), out)?;
        let mut looks = Values::of(&layer);
        out.set_some("visible", looks.flag("visible").map(u8::from)).set_some("opacity", looks.real("opacity"));
        out.set_some("draworder", looks.keyword("draworder", &["index", "topdown"]));
        let mut values = Values::of(&layer);
        for (offset, before_tiled_0_15) in [("offsetx", "x"), ("offsety", "y")] {
            let old = looks.real(before_tiled_0_15).filter(|_| tag == "imagelayer");
            out.set_some(offset, values.real(offset).or(old));
        }
        self.properties(&layer, values.fault, out)?;
        match tag {
            "group" => self.layers(layer.children, own, out),
            "objectgroup" => self.objects(&layer, own.file, &place, out),
            "imagelayer" => self.image(&layer, own.file, self.is_for_art, [0; 2], out).map(drop),
            _ => Ok(()),
        }
    }

    fn layer_data(&mut self, layer: &mut Element<'a>, map_size: Option<[u32; 2]>) -> Result<LayerData<'a>, Diagnostic> {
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
            LAYER_CELLS.check(chunk.cells())?;
            SIDE.check(chunk.corner.map(i32::unsigned_abs).into_iter().chain(chunk.size).max().unwrap_or(0) as usize)?;
            self.budgets.cells.spend(chunk.cells())?;
        }
        Ok(LayerData { encoding, chunks })
    }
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
