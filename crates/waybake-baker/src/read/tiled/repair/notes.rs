//! Side tables for what the `tiled` crate does not keep.
//!
//! A *fault* is a value that could not be read, in words. It becomes an error only if its owner turns out to affect
//! walking, so that a damaged decoration does not stop a bake.

use crate::{diagnostic::Diagnostic, read::tiled::cells::Cells};
use std::collections::BTreeMap;

/// Layers and objects are given new ids for the crate, which are their indexes here.
#[derive(Default)]
pub(crate) struct Notes<'a> {
    pub layers: Vec<LayerNotes<'a>>,
    pub objects: Vec<ObjectNotes>,
    /// By the number of the tileset's repaired file.
    pub tilesets: BTreeMap<usize, TilesetNotes>,
    /// For each of the map's tilesets, in rising order.
    pub first_gids: Vec<u32>,
}

pub(crate) struct LayerNotes<'a> {
    /// Empty unless it is a tile layer. The crate would spend 16 bytes on each cell.
    pub cells: Cells<'a>,
    /// In its offset.
    pub fault: Option<String>,
}

pub(crate) struct ObjectNotes {
    /// The id that Tiled shows, or 0 if it has none.
    pub id: u32,
    /// In its position, size or points, or in those of its template.
    pub fault: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct TilesetNotes {
    /// For messages: its file's name, or its own.
    pub title: String,
    /// It has every id below this, besides the tiles that it lists. `None` if that is not known.
    pub tile_count: Option<u32>,
    pub states_tile_count: bool,
    /// The size of its `<grid>`, if that is isometric.
    pub isometric_grid: Option<[u32; 2]>,
    /// In what places all of its tiles, such as their offset.
    pub fault: Option<String>,
    /// In the size of a tile's picture, by the tile's id.
    pub picture_faults: BTreeMap<u32, String>,
    /// The first among a tile's collision shapes, by the tile's id.
    pub shape_faults: BTreeMap<u32, String>,
    /// The error, if its file could not be read at all.
    pub failure: Option<Diagnostic>,
}
