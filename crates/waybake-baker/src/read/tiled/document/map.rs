//! Loading a map through the `tiled` crate, and looking things up in it.

use super::{project::Project, tags::Tagger, tile::Tile};
use crate::{
    diagnostic::Diagnostic,
    read::{
        inputs::Inputs,
        tiled::{
            gid::Gid,
            repair::{LayerNotes, Notes, ObjectNotes, Purpose, repair},
        },
    },
};
use std::{io, path::Path};

pub(crate) struct Document<'a> {
    pub map: tiled::Map,
    pub tagger: Tagger,
    notes: Notes<'a>,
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
    pub fn load(
        path: &Path,
        text: &'a str,
        project: Project,
        inputs: &mut Inputs,
        purpose: Purpose,
    ) -> Result<Document<'a>, Diagnostic> {
        let repaired = repair(path, text, inputs, purpose)?;
        let map = tiled::Loader::with_reader(Numbered(&repaired.files))
            .load_tmx_map(repaired.map_file.to_string())
            .map_err(|error| Diagnostic::new(format!("cannot load the map: {error}")))?;
        Ok(Document { map, tagger: Tagger::new(project), notes: repaired.notes })
    }

    pub fn layer_notes(&self, layer: &tiled::Layer) -> &LayerNotes<'a> {
        &self.notes.layers[layer.id() as usize]
    }

    pub fn object_notes(&self, object: &tiled::ObjectData) -> &ObjectNotes {
        &self.notes.objects[object.id() as usize]
    }

    pub fn tile(&self, gid: Gid) -> Option<Tile<'_>> {
        let first_gids = &self.notes.first_gids;
        let index = first_gids.partition_point(|&first| first <= gid.tile()).checked_sub(1)?;
        self.tile_of(&self.map.tilesets()[index], gid.tile() - first_gids[index], gid)
    }

    pub fn tile_of_object<'d>(&'d self, object: &tiled::Object<'d>) -> Option<Tile<'d>> {
        let tile = object.get_tile()?;
        let flags = [(tile.flip_h, Gid::MIRROR_X), (tile.flip_v, Gid::MIRROR_Y), (tile.flip_d, Gid::DIAGONAL)];
        let flips = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum();
        self.tile_of(tile.get_tileset(), tile.id(), Gid(flips))
    }

    /// The error of each tileset that could not be read.
    pub fn failed_tilesets(&self) -> impl Iterator<Item = &Diagnostic> {
        self.notes.tilesets.values().filter_map(|notes| notes.failure.as_ref())
    }

    fn tile_of<'d>(&'d self, tileset: &'d tiled::Tileset, id: u32, flips: Gid) -> Option<Tile<'d>> {
        let notes = self.notes.tilesets.get(&number(&tileset.source)?)?;
        Some(Tile { tileset, notes, id, data: tileset.get_tile(id), flips })
    }
}

/// The decimal that the file held, which the `tiled` crate rounded to an `f32`. With it, 10.1 + 20.2 meets 30.3.
pub(crate) fn exact(number: f32) -> f64 {
    if number.fract() == 0.0 { number.into() } else { number.to_string().parse().unwrap_or(number.into()) }
}
