//! The cells of one-way ground, gathered from all layers, and the walls and ways that they come to.
//!
//! A ledge is a wall, with a way from the cell before it to the cell after it. On any other cell, a side that cannot be
//! passed both ways is a thin wall, with a way between the two cells if it can be passed one way.

use crate::{
    diagnostic::Diagnostic,
    level::{
        Level, Shape,
        cells::{CellSet, Run},
    },
    read::{
        config::{Passage, Side},
        quotas::{Budget, CORNERS, ONE_WAY_CELLS},
        tiled::geometry::{Affine, Grid},
    },
};
use std::collections::BTreeMap;

const LABEL: &str = "one-way ground";

type Cell = [i32; 2];

pub(super) struct OneWayCells {
    /// By the bits of their layers' offset, since only layers with one offset share a grid.
    by_offset: BTreeMap<[u64; 2], BTreeMap<Cell, Passage>>,
    count: Budget,
}

impl OneWayCells {
    pub fn new() -> OneWayCells {
        OneWayCells { by_offset: BTreeMap::new(), count: ONE_WAY_CELLS.budget() }
    }

    /// A cell allows only what each of its layers does.
    pub fn add(&mut self, cells: &CellSet, offset: [f64; 2], passage: Passage) -> Result<(), Diagnostic> {
        let known = self.by_offset.entry(offset.map(f64::to_bits)).or_default();
        for run in &cells.runs {
            self.count.spend((run.end - run.start) as usize)?;
            for column in run.start..run.end {
                known.entry([column, run.row]).and_modify(|before| *before = before.and(passage)).or_insert(passage);
            }
        }
        Ok(())
    }

    /// The grid's cells have four sides each, and lie in columns and rows.
    pub fn add_to(&self, level: &mut Level, grid: &Grid) -> Result<(), Diagnostic> {
        for (offset, cells) in &self.by_offset {
            let sheet = Sheet { cells, grid, shift: Affine::shift(offset.map(f64::from_bits)) };
            sheet.add_ledges(level)?;
            sheet.add_sides(level);
        }
        Ok(())
    }
}

/// The cells that have one offset.
struct Sheet<'s> {
    cells: &'s BTreeMap<Cell, Passage>,
    grid: &'s Grid,
    shift: Affine,
}

impl Sheet<'_> {
    fn add_ledges(&self, level: &mut Level) -> Result<(), Diagnostic> {
        let (mut wall, mut ways) = (CellSet::default(), Vec::new());
        for (&cell @ [column, row], passage) in self.cells {
            let Some(direction) = passage.as_ledge() else { continue };
            wall.add(Run { row, start: column, end: column + 1 });
            let before = direction.opposite().beside(cell);
            if self.at(before) != *passage {
                let mut onward = std::iter::successors(Some(cell), |&cell| Some(direction.beside(cell)));
                ways.extend(
                    onward
                        .find(|&after| self.at(after) != *passage)
                        .and_then(|after| self.way(before, after, direction)),
                );
            }
        }
        if !wall.runs.is_empty() {
            let wall = self.grid.outlines(wall, CORNERS.most)?.transformed(|point| self.shift.apply(point));
            level.add_ledge(wall.labelled(LABEL), ways);
        }
        Ok(())
    }

    fn add_sides(&self, level: &mut Level) {
        let is_ledge = |cell| self.at(cell).as_ledge().is_some();
        for (&cell, side) in self.cells.keys().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let next = side.beside(cell);
            let is_seen_from_next = next < cell && self.cells.contains_key(&next);
            if is_seen_from_next || is_ledge(cell) || is_ledge(next) {
                continue;
            }
            let wall = Shape::polyline(side.ends(cell).map(|corner| self.shift.apply(self.grid.corner(corner))));
            match (self.way(cell, next, side), self.way(next, cell, side.opposite())) {
                (Some(_), Some(_)) => {}
                (None, None) => _ = level.add_wall(wall.labelled(LABEL)),
                (forth, back) => _ = level.add_ledge(wall.labelled(LABEL), forth.or(back)),
            }
        }
    }

    fn at(&self, cell: Cell) -> Passage {
        self.cells.get(&cell).copied().unwrap_or(Passage::FREE)
    }

    /// From the middle of one cell to that of another, if both allow a step in that direction.
    fn way(&self, from: Cell, to: Cell, direction: Side) -> Option<[[f64; 2]; 2]> {
        let is_allowed = self.at(from).left.has(direction) && self.at(to).entered.has(direction.opposite());
        is_allowed.then(|| [from, to].map(|cell| self.shift.apply(self.grid.middle(cell))))
    }
}
