//! How much input is taken. Each limit is checked before the memory that it guards is used; `docs/limits.md` lists them.

use crate::Diagnostic;

/// A most, and the name of what it counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

const fn limit(most: usize, what: &'static str) -> Limit {
    Limit { most, what }
}

/// Holds two layers of 4096 by 4096 tiles as CSV.
pub(crate) const FILE_BYTES: Limit = limit(128 << 20, "bytes in a map and the files that it names");
pub(crate) const CONFIG_BYTES: Limit = limit(256 << 10, "bytes in a config");
/// About a hundred bytes each while a file is parsed.
pub(crate) const ITEMS: Limit = limit(2_000_000, "elements and attributes in a map and the files that it names");
/// Parsing recurses, and this fits a small stack in a debug build.
pub(crate) const NESTING: Limit = limit(100, "levels of nesting");
/// Tiles along one side of a map or a layer, and from the origin to a chunk.
pub(crate) const SIDE: Limit = limit(1 << 20, "tiles along one side");
/// Four bytes each; one layer is held at a time.
pub(crate) const LAYER_CELLS: Limit = limit(1 << 25, "cells in one layer");
/// Sixteen layers of 4096 by 4096 tiles. This bounds time, not memory.
pub(crate) const CELLS: Limit = limit(1 << 28, "cells in all layers together");
pub(crate) const LAYERS: Limit = limit(10_000, "layers");
pub(crate) const TILESETS: Limit = limit(4096, "tilesets");
pub(crate) const LISTED_TILES: Limit = limit(200_000, "tiles with properties, shapes or images of their own");
pub(crate) const OBJECTS: Limit = limit(200_000, "objects");
/// Each use of a template counts again towards this and the next two.
pub(crate) const PROPERTIES: Limit = limit(500_000, "properties");
pub(crate) const TEXT_BYTES: Limit = limit(32 << 20, "bytes of names and properties");
pub(crate) const CORNERS: Limit = limit(4_000_000, "corners in all shapes together");
pub(crate) const TILE_KINDS: Limit = limit(1_000_000, "different tiles, counted layer by layer");
pub(crate) const RUNS: Limit = limit(4_000_000, "separate stretches of tiles along the rows of a layer");

impl Limit {
    pub fn check(self, count: usize) -> Result<(), Diagnostic> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(self) -> Diagnostic {
        Diagnostic::new(format!("over the limit of {} {}", self.most, self.what))
            .with_help("if the map really is this large, split it into several")
            .over_limit()
    }

    pub fn budget(self) -> Budget {
        Budget { limit: self, spent: 0 }
    }
}

/// A running count against a limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    limit: Limit,
    pub spent: usize,
}

impl Budget {
    pub fn spend(&mut self, count: usize) -> Result<(), Diagnostic> {
        self.spent = self.spent.saturating_add(count);
        self.limit.check(self.spent)
    }

    pub fn left(&self) -> usize {
        self.limit.most.saturating_sub(self.spent)
    }
}
