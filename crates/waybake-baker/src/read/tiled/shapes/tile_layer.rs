//! A tile layer into shapes. The rules run once for each different tile, and cells that mean the same are outlined
//! together.

use super::{custom::properties_of, draft::Draft, groups::connected_groups, scene::Scene};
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
            document::Layer,
            geometry::{Grid, Placement},
            gid::Gid,
            meaning::{Effect, Role, Rules, Thing},
            place::layer_place,
            survey::Survey,
        },
    },
};
use std::collections::{BTreeMap, HashMap};
use waybake::Properties;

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
    /// Collision shapes that are not the whole cell, placed from the cell's anchor.
    shapes: Vec<(Paint, Shape)>,
    /// The matches that count the cell, as indexes into [`Draft::matches`].
    tallies: Vec<usize>,
    /// The survey's clues that count it.
    clues: Vec<usize>,
}

/// An effect, with what the game can read of the tile if the effect has a name.
#[derive(Debug, PartialEq)]
struct Paint {
    effect: Effect,
    class: String,
    properties: Properties,
    /// What a copy of the properties counts against their quota.
    weight: usize,
}

/// The state of one layer while its cells are read.
struct Painter<'p, 'c> {
    layer: &'p Layer<'p>,
    scene: &'p Scene<'p>,
    places: Places<'p>,
    rules: &'p mut Rules<'c>,
    draft: &'p mut Draft,
    survey: &'p mut Survey,
    brushes: Vec<Brush>,
    /// By gid. Only ever looked up, so its order cannot matter.
    brush_indexes: HashMap<u32, usize>,
    /// A gid and the index of its brush.
    cache: Vec<(u32, usize)>,
    /// The cells that have each effect.
    sets: Vec<(Paint, CellSet)>,
    set_indexes: BTreeMap<String, usize>,
    runs: Budget,
}

pub(crate) fn add_tile_layer(
    layer: &Layer,
    scene: &Scene,
    rules: &mut Rules,
    draft: &mut Draft,
    survey: &mut Survey,
) -> Result<(), Diagnostic> {
    let painter = Painter {
        layer,
        scene,
        places: Places { grid: &scene.grid, offset: layer.offset },
        rules,
        draft,
        survey,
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
    painter.paint_layer(&scene.document.layer_notes(&layer.own).cells).map_err(in_layer)
}

impl Painter<'_, '_> {
    fn paint_layer(mut self, cells: &Cells) -> Result<(), Diagnostic> {
        for chunk in &cells.chunks {
            self.paint_chunk(chunk, &chunk.decode(cells.encoding)?)?;
        }
        for (paint, cells) in std::mem::take(&mut self.sets) {
            self.add_set(&paint, cells)?;
        }
        Ok(())
    }

    fn paint_chunk(&mut self, chunk: &Chunk, gids: &[u32]) -> Result<(), Diagnostic> {
        let [x, y] = chunk.corner;
        let width = chunk.size[0].max(1) as usize;
        if self.scene.grid.runs_down_columns() {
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
            let brush = self.cached_brush(same[0], run)?;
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
        let places = self.places;
        for &clue in &brush.clues {
            self.survey
                .count(clue, (run.end - run.start) as usize, |nth| places.middle(run.start + nth as i32, run.row));
        }
        for (paint, shape) in &brush.shapes {
            for step in run.start..run.end {
                let [x, y] = places.anchor(step, run.row);
                let placed = shape.clone().transformed(|point| [point[0] + x, point[1] + y]);
                paint.add(placed, || places.name("door", step, run.row), self.draft)?;
            }
        }
        Ok(())
    }

    /// The index of the brush for a run of one gid.
    fn cached_brush(&mut self, gid: u32, run: Run) -> Result<usize, Diagnostic> {
        let slot = (gid ^ gid >> FLIPS_TO_SLOT) as usize % CACHE_SLOTS;
        if self.cache[slot].0 != gid {
            let middle = self.places.middle(run.start, run.row);
            self.cache[slot] = (gid, self.brush_index(Gid(gid), middle).map_err(|error| error.at(middle))?);
        }
        Ok(self.cache[slot].1)
    }

    fn brush_index(&mut self, gid: Gid, middle: [f64; 2]) -> Result<usize, Diagnostic> {
        if let Some(&index) = self.brush_indexes.get(&gid.0) {
            return Ok(index);
        }
        self.draft.tile_kinds.spend(1)?;
        let brush = self.new_brush(gid, middle)?;
        let index = self.brushes.iter().take(SHARED_BRUSHES).position(|known| *known == brush).unwrap_or_else(|| {
            self.brushes.push(brush);
            self.brushes.len() - 1
        });
        self.brush_indexes.insert(gid.0, index);
        Ok(index)
    }

    /// `middle` is that of the first cell with this gid.
    fn new_brush(&mut self, gid: Gid, middle: [f64; 2]) -> Result<Brush, Diagnostic> {
        let mut brush = Brush::default();
        let Some(tile) = self.scene.document.tile(gid) else { return Ok(brush) };
        let tags = self.scene.document.tagger.tile(&tile)?;
        let thing = Thing { layer: self.layer, object: None, tile: Some(&tile), tile_tags: Some(&tags), shape: None };
        let verdict = self.rules.judge(thing)?;
        verdict.doubts.iter().for_each(|doubt| self.draft.warn(doubt.clone().at(middle)));
        brush.clues = self.survey.observe(thing, &verdict);
        for effect in verdict.effects {
            thing.check_placeable(effect.shape.is_some())?;
            brush.tallies.push(self.draft.tally(&effect));
            let mut paint = Paint { class: String::new(), properties: Properties::default(), weight: 0, effect };
            if paint.effect.role.is_named() {
                let spent_before = self.draft.copied_values.spent;
                thing.class().clone_into(&mut paint.class);
                paint.properties = properties_of(
                    Thing { shape: paint.effect.shape, ..thing },
                    self.scene,
                    &mut self.draft.copied_values,
                )?;
                paint.weight = self.draft.copied_values.spent - spent_before;
            }
            if let Some(index) = paint.effect.shape.take() {
                let shape = Placement::in_cell(&tile, &self.scene.grid).shape(&tile, index).shape;
                self.draft.spend(&shape)?;
                if !self.scene.grid.is_whole_cell(&shape) {
                    let label = format!("{} ({})", thing.place(), paint.effect.rule);
                    brush.shapes.push((paint, shape.labelled(label)));
                    continue;
                }
            }
            brush.sets.push(self.set_index(paint));
        }
        brush.tallies.sort_unstable();
        brush.tallies.dedup();
        Ok(brush)
    }

    fn set_index(&mut self, paint: Paint) -> usize {
        *self.set_indexes.entry(format!("{paint:?}")).or_insert_with(|| {
            self.sets.push((paint, CellSet::default()));
            self.sets.len() - 1
        })
    }

    fn add_set(&mut self, paint: &Paint, mut cells: CellSet) -> Result<(), Diagnostic> {
        let places = self.places;
        let groups = match &paint.effect.role {
            Role::Zone(_) => vec![cells],
            Role::Door { .. } => connected_groups(cells),
            Role::Marker { .. } => {
                cells.tidy();
                let kind = if paint.class.is_empty() { "marker" } else { &paint.class };
                for (step, row) in cells.runs.iter().flat_map(|run| (run.start..run.end).map(|step| (step, run.row))) {
                    paint.add(
                        Shape::polygon([places.middle(step, row)]),
                        || places.name(kind, step, row),
                        self.draft,
                    )?;
                }
                return Ok(());
            }
            _ => return self.draft.add_cells(&paint.effect, cells, places.offset, places.grid),
        };
        for group in groups {
            let first = group.runs[0];
            let shape =
                self.draft.outline(group, places.offset, places.grid)?.labelled(self.draft.label(&paint.effect));
            paint.add(shape, || places.name("door", first.start, first.row), self.draft)?;
        }
        Ok(())
    }
}

impl Paint {
    /// A door or a marker that no rule has named gets the name `after_cell`.
    fn add(&self, shape: Shape, after_cell: impl FnOnce() -> String, draft: &mut Draft) -> Result<(), Diagnostic> {
        let role = &self.effect.role;
        if !role.is_named() {
            return draft.add(role, shape);
        }
        draft.spend(&shape)?;
        draft.named_cells.spend(1)?;
        draft.copied_values.spend(self.weight)?;
        let properties = self.properties.clone();
        match role {
            Role::Zone(name) => draft.level.add_zone_with(name, shape, properties),
            Role::Door { name, is_open } => {
                draft.level.add_door_with(name.clone().unwrap_or_else(after_cell), shape, *is_open, properties)
            }
            Role::Marker { name } => draft.level.add_marker_with(
                name.clone().unwrap_or_else(after_cell),
                &self.class,
                shape.paths.concat(),
                properties,
            ),
            _ => unreachable!("only an object is a link"),
        };
        Ok(())
    }
}

/// Where the cells of a layer are. A cell is given as in a [`CellSet`]: by its step along a row, and that row.
#[derive(Clone, Copy)]
struct Places<'p> {
    grid: &'p Grid,
    offset: [f64; 2],
}

impl Places<'_> {
    /// Its column and row in Tiled.
    fn cell(self, step: i32, row: i32) -> [i32; 2] {
        if self.grid.runs_down_columns() { [row, step] } else { [step, row] }
    }

    /// Such as `door-12-7`.
    fn name(self, kind: &str, step: i32, row: i32) -> String {
        let [column, row] = self.cell(step, row);
        format!("{kind}-{column}-{row}")
    }

    /// The bottom left corner of its box.
    fn anchor(self, step: i32, row: i32) -> [f64; 2] {
        let [x, y] = self.grid.anchor(self.cell(step, row));
        [x + self.offset[0], y + self.offset[1]]
    }

    fn middle(self, step: i32, row: i32) -> [f64; 2] {
        let [x, y] = self.grid.middle(self.cell(step, row));
        [x + self.offset[0], y + self.offset[1]]
    }
}
