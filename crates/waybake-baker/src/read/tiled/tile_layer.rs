//! A tile layer into shapes. The rules run once for each different tile, and cells that mean the same are outlined
//! together.

use super::{
    Reader,
    affine::Affine,
    gid::Gid,
    layer_data::Chunk,
    layers::{Layer, layer_place},
    meaning::{Effect, Role, Thing},
    placement::Placement,
};
use crate::{
    Diagnostic, Shape,
    level::cells::{CellSet, Run},
    read::limits::{Budget, RUNS},
};
use std::collections::{BTreeMap, HashMap};

/// Slots in the table of recent gids, which spares most cells a search.
const RECENT: usize = 1024;
/// How many of a layer's first brushes a new gid is compared with.
const SHARED_BRUSHES: usize = 16;

/// What a cell with one gid adds.
#[derive(Default, PartialEq)]
struct Brush {
    /// Into [`Canvas::sets`].
    sets: Vec<usize>,
    /// Solid, from the cell's anchor.
    shapes: Vec<Shape>,
    /// Into the draft's matches.
    tallies: Vec<usize>,
}

struct Canvas<'l> {
    layer: &'l Layer<'l>,
    brushes: Vec<Brush>,
    /// By gid. Only ever looked up, so its order cannot matter.
    brush_indexes: HashMap<u32, usize>,
    recent: Vec<(u32, usize)>,
    sets: Vec<(Effect, CellSet)>,
    set_indexes: BTreeMap<String, usize>,
    runs: Budget,
}

impl Reader<'_> {
    pub(super) fn tile_layer(&mut self, layer: &Layer) -> Result<(), Diagnostic> {
        let in_layer = |error: Diagnostic| {
            if error.place().is_some() { error } else { error.in_place(&*layer_place(&layer.path)) }
        };
        let (brush_indexes, sets, set_indexes) = Default::default();
        // Gid 0 has brush 0, which adds nothing.
        let (brushes, recent) = (vec![Brush::default()], vec![(0, 0); RECENT]);
        let mut canvas = Canvas { layer, brushes, brush_indexes, recent, sets, set_indexes, runs: RUNS.budget() };
        let data = self.document.data_of(&layer.own);
        for chunk in &data.chunks {
            chunk.decode(data.encoding).and_then(|gids| self.chunk(chunk, &gids, &mut canvas)).map_err(in_layer)?;
        }
        canvas
            .sets
            .into_iter()
            .try_for_each(|(effect, cells)| self.add_cells(&effect, cells, layer.offset))
            .map_err(in_layer)
    }

    fn chunk(&mut self, chunk: &Chunk, gids: &[u32], canvas: &mut Canvas) -> Result<(), Diagnostic> {
        let ([x, y], width) = (chunk.corner, chunk.size[0].max(1) as usize);
        if self.grid.runs_down_columns() {
            (0..width).try_for_each(|column| {
                let line: Vec<u32> = gids.iter().skip(column).step_by(width).copied().collect();
                self.line(&line, x + column as i32, y, canvas)
            })
        } else {
            gids.chunks(width).zip(y..).try_for_each(|(line, row)| self.line(line, row, x, canvas))
        }
    }

    fn line(&mut self, gids: &[u32], row: i32, mut start: i32, canvas: &mut Canvas) -> Result<(), Diagnostic> {
        for same in gids.chunk_by(u32::eq) {
            let (gid, run) = (same[0], Run { row, start, end: start + same.len() as i32 });
            start = run.end;
            let slot = (gid ^ gid >> 22) as usize % RECENT;
            if canvas.recent[slot].0 != gid {
                let brush = self.brush_for(Gid(gid), canvas).map_err(|error| self.at_cell(error, run, canvas.layer))?;
                canvas.recent[slot] = (gid, brush);
            }
            self.paint(canvas.recent[slot].1, run, canvas)?;
        }
        Ok(())
    }

    fn paint(&mut self, brush: usize, run: Run, canvas: &mut Canvas) -> Result<(), Diagnostic> {
        let brush = &canvas.brushes[brush];
        for &tally in &brush.tallies {
            self.draft.matches[tally].tiles += (run.end - run.start) as usize;
        }
        for &set in &brush.sets {
            if canvas.sets[set].1.add(run) {
                canvas.runs.spend(1)?;
            }
        }
        for shape in &brush.shapes {
            for step in run.start..run.end {
                let [x, y] = self.anchor(step, run.row, canvas.layer);
                self.draft.add(&Role::Solid, shape.clone().transformed(|point| [point[0] + x, point[1] + y]))?;
            }
        }
        Ok(())
    }

    fn anchor(&self, step: i32, row: i32, layer: &Layer) -> [f64; 2] {
        let [x, y] = self.grid.anchor(if self.grid.runs_down_columns() { [row, step] } else { [step, row] });
        [x + layer.offset[0], y + layer.offset[1]]
    }

    fn at_cell(&self, error: Diagnostic, run: Run, layer: &Layer) -> Diagnostic {
        let ([x, y], [width, height]) = (self.anchor(run.start, run.row, layer), self.grid.tile_size);
        error.at([x + width / 2.0, y - height / 2.0])
    }

    fn brush_for(&mut self, gid: Gid, canvas: &mut Canvas) -> Result<usize, Diagnostic> {
        if let Some(&index) = canvas.brush_indexes.get(&gid.0) {
            return Ok(index);
        }
        self.tile_kinds.spend(1)?;
        let brush = self.new_brush(gid, canvas)?;
        // Most tiles of a layer mean the same.
        let index = canvas.brushes.iter().take(SHARED_BRUSHES).position(|known| *known == brush).unwrap_or_else(|| {
            canvas.brushes.push(brush);
            canvas.brushes.len() - 1
        });
        canvas.brush_indexes.insert(gid.0, index);
        Ok(index)
    }

    fn new_brush(&mut self, gid: Gid, canvas: &mut Canvas) -> Result<Brush, Diagnostic> {
        let mut brush = Brush::default();
        let Some(tile) = self.document.tile(gid) else { return Ok(brush) };
        let thing = Thing { layer: canvas.layer, object: None, tile: Some(&tile) };
        for effect in self.rules.effects(thing)? {
            thing.check_placeable(effect.role == Role::TileShapes)?;
            brush.tallies.push(self.draft.tally(&effect));
            if effect.role == Role::TileShapes {
                let label = format!("{} ({})", thing.place(), effect.rule);
                for shape in Placement::in_cell(&tile, &self.grid).shapes(&tile) {
                    self.draft.spend(&shape)?;
                    brush.shapes.push(shape.labelled(&*label));
                }
                if !brush.shapes.iter().any(|shape| self.grid.is_whole_cell(shape)) {
                    continue;
                }
                brush.shapes.retain(|shape| !self.grid.is_whole_cell(shape));
            }
            brush.sets.push(*canvas.set_indexes.entry(format!("{effect:?}")).or_insert_with(|| {
                canvas.sets.push((effect, CellSet::default()));
                canvas.sets.len() - 1
            }));
        }
        Ok(brush)
    }

    fn add_cells(&mut self, effect: &Effect, cells: CellSet, offset: [f64; 2]) -> Result<(), Diagnostic> {
        if effect.role == Role::Floor {
            // Most layers lie within the ground, so together they have far fewer corners than apart.
            let floor = self.floor_cells.entry(offset.map(f64::to_bits)).or_default();
            let before = floor.runs.len();
            floor.runs.extend(cells.runs);
            floor.tidy();
            return self.floor_runs.spend(floor.runs.len().saturating_sub(before));
        }
        let shape = self.outline(cells, offset)?.labelled(self.draft.label(effect));
        self.draft.add(&effect.role, shape)
    }

    pub(super) fn outline(&self, cells: CellSet, offset: [f64; 2]) -> Result<Shape, Diagnostic> {
        let shift = Affine::shift(offset);
        Ok(self.grid.outlines(cells, self.draft.corners.left())?.transformed(|point| shift.apply(point)))
    }
}
