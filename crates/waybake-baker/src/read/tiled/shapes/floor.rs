//! The cells that are the walkable area, gathered from all layers.
//!
//! Most layers lie within the ground, so together they have far fewer corners than apart.

use crate::{
    diagnostic::Diagnostic,
    level::cells::CellSet,
    read::quotas::{Budget, RUNS},
};
use std::collections::BTreeMap;

pub(super) struct FloorCells {
    /// By the bits of their layers' offset, since only layers with one offset share a grid.
    by_offset: BTreeMap<[u64; 2], CellSet>,
    runs: Budget,
}

impl FloorCells {
    pub fn new() -> FloorCells {
        FloorCells { by_offset: BTreeMap::new(), runs: RUNS.budget() }
    }

    pub fn add(&mut self, cells: CellSet, offset: [f64; 2]) -> Result<(), Diagnostic> {
        let floor = self.by_offset.entry(offset.map(f64::to_bits)).or_default();
        let before = floor.runs.len();
        floor.runs.extend(cells.runs);
        floor.tidy();
        self.runs.spend(floor.runs.len().saturating_sub(before))
    }

    /// Takes each set of cells, with its offset.
    pub fn take(&mut self) -> impl Iterator<Item = (CellSet, [f64; 2])> + use<> {
        std::mem::take(&mut self.by_offset).into_iter().map(|(offset, cells)| (cells, offset.map(f64::from_bits)))
    }
}
