//! A tile as one cell or object shows it.

use crate::read::tiled::{gid::Gid, repair::TilesetNotes};

pub(crate) struct Tile<'d> {
    pub tileset: &'d tiled::Tileset,
    pub notes: &'d TilesetNotes,
    pub id: u32,
    /// `None` unless the tileset lists the tile.
    pub data: Option<tiled::Tile<'d>>,
    /// Only its flags count.
    pub flips: Gid,
}

impl Tile<'_> {
    /// Whether the tileset has this id, as far as is known.
    pub fn exists(&self) -> bool {
        self.data.is_some() || self.notes.tile_count.is_none_or(|count| self.id < count)
    }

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

    /// What could not be read of its picture.
    pub fn picture_fault(&self) -> Option<&str> {
        self.notes.picture_faults.get(&self.id).map(String::as_str)
    }

    /// What could not be read of its collision shapes.
    pub fn shape_fault(&self) -> Option<&str> {
        self.notes.shape_faults.get(&self.id).map(String::as_str)
    }

    pub fn place(&self) -> String {
        format!("tile {} of {}", self.id, self.notes.title)
    }
}
