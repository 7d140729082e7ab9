//! What the repairs of one map's files have in common.

use super::{
    budgets::{Budgets, Weight},
    notes::{Notes, TilesetNotes},
    writer::Writer,
};
use crate::read::{inputs::Inputs, quote::clipped};
use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

/// How many letters of a path are kept. No system allows more.
const LONGEST_PATH: usize = 4096;

/// What a map is loaded for. Drawing needs the sizes of more images than baking does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Baking,
    Drawing,
}

pub(super) struct Context<'a, 'i, 'f> {
    pub inputs: &'i mut Inputs<'f>,
    pub purpose: Purpose,
    /// The map's, which stands in for a tileset's where that is missing.
    pub tile_size: [u32; 2],
    pub budgets: Budgets,
    /// The repaired files. The number of a file is its index.
    pub files: Vec<String>,
    pub notes: Notes<'a>,
    /// The numbers of the tilesets that have been read, by their paths.
    pub tilesets: BTreeMap<PathBuf, usize>,
    /// By its path, and by whether its tileset was read with it.
    pub templates: BTreeMap<(PathBuf, bool), Template>,
}

/// A template that has been repaired.
#[derive(Clone)]
pub(super) struct Template {
    pub file: usize,
    pub weight: Weight,
    pub fault: Option<String>,
}

impl Context<'_, '_, '_> {
    /// Gives the file's number.
    pub fn add_file(&mut self, out: Writer) -> usize {
        self.files.push(out.xml);
        self.files.len() - 1
    }

    /// Gives the file's number.
    pub fn add_tileset(&mut self, out: Writer, notes: TilesetNotes) -> usize {
        let file = self.add_file(out);
        self.notes.tilesets.insert(file, notes);
        file
    }

    /// A tileset that says nothing of its tiles. Gives the file's number.
    pub fn add_blank_tileset(&mut self, notes: TilesetNotes) -> usize {
        let mut out = Writer::default();
        out.open_tileset(self.tile_size).set("columns", 0).close("tileset");
        self.add_tileset(out, notes)
    }

    /// The stand-in for tiles that belong to no tileset. Gives the file's number.
    pub fn add_no_tileset(&mut self) -> usize {
        self.add_blank_tileset(TilesetNotes {
            title: "no tileset".into(),
            tile_count: Some(0),
            ..TilesetNotes::default()
        })
    }
}

/// The file that another one names. As in Tiled, `..` undoes the folder before it, even one that is a link.
pub(super) fn beside(file: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.with_file_name("").join(clipped(name.trim(), LONGEST_PATH).replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}
