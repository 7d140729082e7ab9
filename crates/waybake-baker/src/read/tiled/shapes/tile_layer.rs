//! A tile layer into shapes. The rules run once for each different tile, and cells that mean the same are outlined
//! together.

use super::draft::Draft;
use crate::{
    diagnostic::Diagnostic,
    level::{
        Shape,
        cells::{CellSet, Run},
    },
    read::{
        quotas::{Budget, RUNS},
        tiled::{
            cells::{Cells, Chunk},
            document::{Document, Layer},
            geometry::{Grid, Placement},
            gid::Gid,
            meaning::{Effect, Role, Rules, Thing},
            place::layer_place,
        },
    },
};
use std::collections::{BTreeMap, HashMap};

/// Slots in the cache of recent gids, which spares most cells a look-up in the hash map.
const CACHE_SLOTS: usize = 1024;
/// Brings a gid's flips down among the bits that choose its slot.
const FLIPS_TO_SLOT: u32 = Gid::MIRROR_X.ilog2() + 1 - CACHE_SLOTS.ilog2();
/// How many of a layer's first brushes a new one is compared with. Most tiles of a layer mean the same.
const SHARED_BRUSHES: usize = 16;

/// What a cell with one gid adds to the level.
#[derive(Default, PartialEq)]
struct Brush {
    /// The sets that the cell joins, as indexes into [`Painter::sets`].
    sets: Vec<usize>,
    /// Walls that are not the whole cell, placed from the cell's anchor.
    shapes: Vec<Shape>,
    /// The matches that count the cell, as indexes into [`Draft::matches`].
    tallies: Vec<usize>,
}

/// The state of one layer while its cells are read.
struct Painter<'p, 'c> {
    layer: &'p Layer<'p>,
    document: &'p Document<'p>,
    grid: &'p Grid,
    rules: &'p mut Rules<'c>,
    draft: &'p mut Draft,
    brushes: Vec<Brush>,
    /// By gid. Only ever looked up, so its order cannot matter.
    brush_indexes: HashMap<u32, usize>,
    /// A gid and the index of its brush.
    cache: Vec<(u32, usize)>,
    /// The cells that have each effect.
    sets: Vec<(Effect, CellSet)>,
    set_indexes: BTreeMap<String, usize>,
    runs: Budget,
}

pub(crate) fn add_tile_layer(
    layer: &Layer,
    document: &Document,
    grid: &Grid,
    rules: &mut Rules,
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    let painter = Painter {
        layer,
        document,
        grid,
        rules,
        draft,
        // Gid 0 is an empty cell. It has brush 0, which adds nothing.
        brushes: vec![Brush::default()],
        brush_indexes: HashMap::new(),
        cache: vec![(0, 0); CACHE_SLOTS],
        sets: Vec::new(),
        set_indexes: BTreeMap::new(),
        runs: RUNS.budget(),
    };
    let in_layer =
        |error: Diagnostic| if error.place().is_some() { error } else { error.in_place(&*layer_place(&layer.path)) };
    painter.paint_layer(&document.layer_notes(&layer.own).cells).map_err(in_layer)
}

impl Painter<'_, '_> {
    fn paint_layer(mut self, cells: &Cells) -> Result<(), Diagnostic> {
        for chunk in &cells.chunks {
            self.paint_chunk(chunk, &chunk.decode(cells.encoding)?)?;
        }
        for (effect, cells) in self.sets {
            self.draft.add_cells(&effect, cells, self.layer.offset, self.grid)?;
        }
        Ok(())
    }

    fn paint_chunk(&mut self, chunk: &Chunk, gids: &[u32]) -> Result<(), Diagnostic> {
        let [x, y] = chunk.corner;
        let width = chunk.size[0].max(1) as usize;
        if self.grid.runs_down_columns() {
            (0..width).try_for_each(|column| {
                let line: Vec<u32> = gids.iter().skip(column).step_by(width).copied().collect();
                self.paint_line(&line, x + column as i32, y)
            })
        } else {
            gids.chunks(width).zip(y..).try_for_each(|(line, row)| self.paint_line(line, row, x))
        }
    }

    fn paint_line(&mut self, gids: &[u32], row: i32, mut start: i32) -> Result<(), Diagnostic> {
        for same in gids.chunk_by(u32::eq) {
            let run = Run { row, start, end: start + same.len() as i32 };
            let brush = self.cached_brush(same[0]).map_err(|error| error.at(self.middle(run.start, row)))?;
            self.paint_run(brush, run)?;
            start = run.end;
        }
        Ok(())
    }

    fn paint_run(&mut self, brush: usize, run: Run) -> Result<(), Diagnostic> {
        let brush = &self.brushes[brush];
        for &tally in &brush.tallies {
            self.draft.matches[tally].tiles += (run.end - run.start) as usize;
        }
        for &set in &brush.sets {
            let is_new_run = self.sets[set].1.add(run);
            self.runs.spend(usize::from(is_new_run))?;
        }
        for shape in &brush.shapes {
            for step in run.start..run.end {
                let [x, y] = self.anchor(step, run.row);
                self.draft.add(&Role::Solid, shape.clone().transformed(|point| [point[0] + x, point[1] + y]))?;
            }
        }
        Ok(())
    }

    /// The bottom left corner of the box of a cell, which is `step` along a row of a [`CellSet`].
    fn anchor(&self, step: i32, row: i32) -> [f64; 2] {
        let [x, y] = self.grid.anchor(if self.grid.runs_down_columns() { [row, step] } else { [step, row] });
        [x + self.layer.offset[0], y + self.layer.offset[1]]
    }

    fn middle(&self, step: i32, row: i32) -> [f64; 2] {
        let [x, y] = self.anchor(step, row);
        let [width, height] = self.grid.tile_size;
        [x + width / 2.0, y - height / 2.0]
    }

    /// The index of a gid's brush.
    fn cached_brush(&mut self, gid: u32) -> Result<usize, Diagnostic> {
        let slot = (gid ^ gid >> FLIPS_TO_SLOT) as usize % CACHE_SLOTS;
        if self.cache[slot].0 != gid {
            self.cache[slot] = (gid, self.brush_index(Gid(gid))?);
        }
        Ok(self.cache[slot].1)
    }

    fn brush_index(&mut self, gid: Gid) -> Result<usize, Diagnostic> {
        if let Some(&index) = self.brush_indexes.get(&gid.0) {
            return Ok(index);
        }
        self.draft.tile_kinds.spend(1)?;
        let brush = self.new_brush(gid)?;
        let index = self.brushes.iter().take(SHARED_BRUSHES).position(|known| *known == brush).unwrap_or_else(|| {
            self.brushes.push(brush);
            self.brushes.len() - 1
        });
        self.brush_indexes.insert(gid.0, index);
        Ok(index)
    }

    fn new_brush(&mut self, gid: Gid) -> Result<Brush, Diagnostic> {
        let mut brush = Brush::default();
        let Some(tile) = self.document.tile(gid) else { return Ok(brush) };
        let thing = Thing { layer: self.layer, object: None, tile: Some(&tile) };
        for effect in self.rules.effects(thing)? {
            thing.check_placeable(effect.role == Role::TileShapes)?;
            brush.tallies.push(self.draft.tally(&effect));
            let mut fills_cell = true;
            if effect.role == Role::TileShapes {
                let label = format!("{} ({})", thing.place(), effect.rule);
                fills_cell = false;
                for shape in Placement::in_cell(&tile, self.grid).shapes(&tile) {
                    self.draft.spend(&shape)?;
                    if self.grid.is_whole_cell(&shape) {
                        fills_cell = true;
                    } else {
                        brush.shapes.push(shape.labelled(&*label));
                    }
                }
            }
            if fills_cell {
                brush.sets.push(self.set_index(effect));
            }
        }
        Ok(brush)
    }

    fn set_index(&mut self, effect: Effect) -> usize {
        *self.set_indexes.entry(format!("{effect:?}")).or_insert_with(|| {
            self.sets.push((effect, CellSet::default()));
            self.sets.len() - 1
        })
    }
}
