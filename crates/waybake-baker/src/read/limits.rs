//! How much input is taken. Each limit is checked before the memory that it guards is used; `docs/limits.md` lists them.

use crate::Diagnostic;

/// A most, and the name of what it counts.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

/// Holds two layers of 4096 by 4096 tiles as CSV.
pub(crate) const FILE_BYTES: Limit = Limit { most: 128 << 20, what: "bytes of text in a map and its files" };
/// Four bytes each while the map is read. Holds four layers of 4096 by 4096 tiles.
pub(crate) const CELLS: Limit = Limit { most: 1 << 26, what: "cells in all tile layers together" };

impl Limit {
    pub fn check(self, count: usize) -> Result<(), Diagnostic> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(self) -> Diagnostic {
        Diagnostic::new(format!("over the limit of {} {}", self.most, self.what))
            .with_help("if the map really is this large, split it into several")
    }
}
