//! How much input is taken. Each quota is checked before the memory that it guards is used; `docs/limits.md` lists them.

use crate::diagnostic::Diagnostic;

/// The most that is allowed of something, and its name for the error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub most: usize,
    what: &'static str,
}

const fn quota(most: usize, what: &'static str) -> Quota {
    Quota { most, what }
}

/// Holds two layers of 4096 by 4096 tiles as CSV.
pub(crate) const FILE_BYTES: Quota = quota(128 << 20, "bytes in a map and the files that it names");
pub(crate) const CONFIG_BYTES: Quota = quota(256 << 10, "bytes in a config");
pub(crate) const PROJECT_BYTES: Quota = quota(4 << 20, "bytes in a Tiled project");
/// Classes within classes multiply. A text counts once for each 64 bytes.
pub(crate) const COPIED_VALUES: Quota = quota(1_000_000, "values copied from classes and tiles");
/// About a hundred bytes each while a file is parsed.
pub(crate) const ITEMS: Quota = quota(2_000_000, "elements and attributes in a map and the files that it names");
/// Parsing recurses, and this fits a small stack in a debug build.
pub(crate) const NESTING: Quota = quota(100, "levels of nesting");
/// Tiles along one side of a map or a layer, and from the origin to a chunk.
pub(crate) const SIDE: Quota = quota(1 << 20, "tiles along one side");
/// Four bytes each; one layer is held at a time.
pub(crate) const LAYER_CELLS: Quota = quota(1 << 25, "cells in one layer");
/// Sixteen layers of 4096 by 4096 tiles. This bounds time, not memory.
pub(crate) const CELLS: Quota = quota(1 << 28, "cells in all layers together");
pub(crate) const MAPS: Quota = quota(4096, "maps in one blob");
pub(crate) const LAYERS: Quota = quota(10_000, "layers");
pub(crate) const TILESETS: Quota = quota(4096, "tilesets");
pub(crate) const LISTED_TILES: Quota = quota(200_000, "tiles with properties, shapes or images of their own");
pub(crate) const OBJECTS: Quota = quota(200_000, "objects");
/// Each use of a template counts again towards this and the next two.
pub(crate) const PROPERTIES: Quota = quota(500_000, "properties");
pub(crate) const TEXT_BYTES: Quota = quota(32 << 20, "bytes of names and properties");
pub(crate) const CORNERS: Quota = quota(4_000_000, "corners in all shapes together");
pub(crate) const TILE_KINDS: Quota = quota(1_000_000, "different tiles, counted layer by layer");
pub(crate) const NAMED_CELLS: Quota = quota(200_000, "doors, zones and markers made of tiles");
pub(crate) const ONE_WAY_CELLS: Quota = quota(50_000, "cells of one-way ground");
pub(crate) const RUNS: Quota = quota(4_000_000, "separate stretches of tiles along the rows of a layer");

impl Quota {
    pub fn check(self, count: usize) -> Result<(), Diagnostic> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(self) -> Diagnostic {
        Diagnostic::new(format!("over the limit of {} {}", self.most, self.what))
            .with_help("if the map really is this large, split it into several")
            .over_limit()
    }

    pub fn budget(self) -> Budget {
        Budget { quota: self, spent: 0 }
    }
}

/// A running count against a quota.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    quota: Quota,
    pub spent: usize,
}

impl Budget {
    pub fn spend(&mut self, count: usize) -> Result<(), Diagnostic> {
        self.spent = self.spent.saturating_add(count);
        self.quota.check(self.spent)
    }

    pub fn left(&self) -> usize {
        self.quota.most.saturating_sub(self.spent)
    }
}
