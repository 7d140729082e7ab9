//! A loaded map: what the `tiled` crate made of it, and what went round the crate.

use super::{
    gid::Gid,
    layer_data::LayerData,
    repair::{Repair, Repaired, TilesetNotes},
};
use crate::{Diagnostic, read::inputs::Inputs};
use std::{io, path::Path};

pub(super) struct Document<'a> {
    pub map: tiled::Map,
    repaired: Repaired<'a>,
}

/// A tile as one cell or object shows it.
pub(super) struct Tile<'d> {
    pub tileset: &'d tiled::Tileset,
    pub notes: &'d TilesetNotes,
    pub id: u32,
    /// `None` unless the tileset lists the tile.
    pub data: Option<tiled::Tile<'d>>,
    /// Only its flags count.
    pub flips: Gid,
}

/// Serves the repaired files, whose paths are their numbers.
struct Numbered<'f>(&'f [String]);

fn number(path: &Path) -> Option<usize> {
    path.to_str()?.parse().ok()
}

impl<'f> tiled::ResourceReader for Numbered<'f> {
    type Resource = &'f [u8];
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<&'f [u8]> {
        number(path).and_then(|file| self.0.get(file)).map(String::as_bytes).ok_or(io::ErrorKind::NotFound.into())
    }
}

impl<'a> Document<'a> {
    pub fn load(path: &Path, text: &'a str, inputs: &mut Inputs, is_for_art: bool) -> Result<Document<'a>, Diagnostic> {
        let mut repaired = Repair::new(inputs, is_for_art).map(path, text)?;
        let files = std::mem::take(&mut repaired.files);
        let map = tiled::Loader::with_reader(Numbered(&files)).load_tmx_map((files.len() - 1).to_string());
        Ok(Document { map: map.map_err(|error| Diagnostic::new(format!("cannot load the map: {error}")))?, repaired })
    }

    pub fn data_of(&self, tile_layer: &tiled::Layer) -> &LayerData<'a> {
        &self.repaired.layer_data[tile_layer.id() as usize]
    }

    pub fn tile(&self, gid: Gid) -> Option<Tile<'_>> {
        let first_gids = &self.repaired.first_gids;
        let index = first_gids.partition_point(|&first| first <= gid.tile()).checked_sub(1)?;
        self.tile_of(&self.map.tilesets()[index], gid.tile() - first_gids[index], gid)
    }

    pub fn tile_of_object<'d>(&'d self, object: &tiled::Object<'d>) -> Option<Tile<'d>> {
        let tile = object.get_tile()?;
        let flags = [(tile.flip_h, Gid::MIRROR_X), (tile.flip_v, Gid::MIRROR_Y), (tile.flip_d, Gid::DIAGONAL)];
        self.tile_of(
            tile.get_tileset(),
            tile.id(),
            Gid(flags.iter().map(|&(is_set, flag)| u32::from(is_set) * flag).sum()),
        )
    }

    /// Why each tileset that could not be read could not.
    pub fn failed_tilesets(&self) -> impl Iterator<Item = &Diagnostic> {
        self.repaired.tilesets.values().filter_map(|notes| notes.failure.as_ref())
    }

    fn tile_of<'d>(&'d self, tileset: &'d tiled::Tileset, id: u32, flips: Gid) -> Option<Tile<'d>> {
        let notes = self.repaired.tilesets.get(&number(&tileset.source)?)?;
        Some(Tile { tileset, notes, id, data: tileset.get_tile(id), flips })
    }
}

impl Tile<'_> {
    /// The size of its picture.
    pub fn size(&self) -> [f64; 2] {
        match self.data.as_ref().and_then(|data| data.image_rect) {
            Some(part) => [part.width, part.height].map(|pixels| f64::from(pixels.max(1))),
            None => [self.tileset.tile_width, self.tileset.tile_height].map(f64::from),
        }
    }

    /// What was drawn on it in the collision editor.
    pub fn shapes(&self) -> &[tiled::ObjectData] {
        self.data.as_ref().and_then(|data| data.collision.as_ref()).map_or(&[], |group| group.object_data())
    }

    pub fn place(&self) -> String {
        format!("tile {} of {}", self.id, self.notes.title)
    }
}
