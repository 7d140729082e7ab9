//! The level while it is being filled, with the tally of what each rule matched.

use super::floor::FloorCells;
use crate::{
    diagnostic::Diagnostic,
    level::{Level, Shape, cells::CellSet},
    read::{
        matches::RuleMatch,
        quotas::{self, Budget},
        reading::Reading,
        tiled::{
            geometry::{Affine, Grid},
            meaning::{Effect, Role},
            place::layer_place,
        },
    },
};
use std::collections::BTreeMap;

/// What a shape takes in memory beside its corners, counted in corners.
const SHAPE_OVERHEAD: usize = 2;
/// One mistake made a thousand times should not bury the others.
const MOST_WARNINGS: usize = 20;

pub(crate) struct Draft {
    pub level: Level,
    corners: Budget,
    pub tile_kinds: Budget,
    floor_cells: FloorCells,
    pub matches: Vec<RuleMatch>,
    warnings: Vec<Diagnostic>,
    unlisted_warnings: usize,
    /// Into `matches`, for the current layer.
    match_indexes: BTreeMap<(&'static str, String), usize>,
    /// The path of the current layer.
    layer: String,
}

impl Draft {
    pub fn new([width, height]: [f64; 2]) -> Draft {
        let mut level = Level::with_floors([]);
        level.set_tile_size(width, height);
        Draft {
            level,
            corners: quotas::CORNERS.budget(),
            tile_kinds: quotas::TILE_KINDS.budget(),
            floor_cells: FloorCells::new(),
            matches: Vec::new(),
            warnings: Vec::new(),
            unlisted_warnings: 0,
            match_indexes: BTreeMap::new(),
            layer: String::new(),
        }
    }

    pub fn start_layer(&mut self, path: &str) {
        path.clone_into(&mut self.layer);
        self.match_indexes.clear();
    }

    /// The index of the current layer's entry in `matches` for an effect.
    pub fn tally(&mut self, effect: &Effect) -> usize {
        *self.match_indexes.entry((effect.meaning(), effect.rule.clone())).or_insert_with(|| {
            self.matches.push(RuleMatch::new(effect.meaning(), &effect.rule, &self.layer));
            self.matches.len() - 1
        })
    }

    /// Adds cells of the current layer, which has this offset.
    pub fn add_cells(
        &mut self,
        effect: &Effect,
        cells: CellSet,
        offset: [f64; 2],
        grid: &Grid,
    ) -> Result<(), Diagnostic> {
        if effect.role == Role::Floor {
            return self.floor_cells.add(cells, offset);
        }
        let label = format!("{} ({})", layer_place(&self.layer), effect.rule);
        let shape = self.outline(cells, offset, grid)?;
        self.add(&effect.role, shape.labelled(label))
    }

    fn outline(&self, cells: CellSet, offset: [f64; 2], grid: &Grid) -> Result<Shape, Diagnostic> {
        let shift = Affine::shift(offset);
        Ok(grid.outlines(cells, self.corners.left())?.transformed(|point| shift.apply(point)))
    }

    /// Adds a shape in any role but those that only objects have.
    pub fn add(&mut self, role: &Role, shape: Shape) -> Result<(), Diagnostic> {
        self.spend(&shape)?;
        match role {
            Role::Solid | Role::TileShapes => self.level.walls.push(shape),
            Role::Floor => self.level.floors.push(shape),
            Role::Terrain(terrain) => self.level.terrain.push((shape, terrain.clone())),
            Role::Slow(factor) => self.level.slow_ground.push((shape, *factor)),
            Role::Zone(name) => _ = self.level.add_zone(name, shape),
            Role::Door { .. } | Role::Link { .. } | Role::Marker => {}
        }
        Ok(())
    }

    pub fn spend(&mut self, shape: &Shape) -> Result<(), Diagnostic> {
        self.corners.spend(SHAPE_OVERHEAD + shape.paths().map(<[_]>::len).sum::<usize>())
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.len() < MOST_WARNINGS { self.warnings.push(warning) } else { self.unlisted_warnings += 1 }
    }

    /// Adds the walkable area. `rules_give_floor` says whether the config has `[[walkable]]` rules.
    pub fn finish(mut self, map: &tiled::Map, grid: &Grid, rules_give_floor: bool) -> Result<Reading, Diagnostic> {
        for (cells, offset) in self.floor_cells.take() {
            let shape = self.outline(cells, offset, grid)?;
            self.add(&Role::Floor, shape.labelled("the painted cells"))?;
        }
        let mut bounds = bounds_of(&self.level.floors);
        if !map.infinite() {
            let whole = vec![grid.block([map.width, map.height])?.labelled("the map's cells")];
            bounds = bounds_of(&whole);
            if !rules_give_floor {
                self.level.floors = whole;
            }
        }
        if !rules_give_floor {
            // That an infinite map is walkable where it is painted is no news.
            self.matches.retain(|found| found.meaning != "walkable");
        }
        if self.unlisted_warnings > 0 {
            self.warnings.push(Diagnostic::new(format!("and {} more warnings", self.unlisted_warnings)));
        }
        Ok(Reading { level: self.level, bounds, matches: self.matches, warnings: self.warnings })
    }
}

/// The least and the greatest corner.
fn bounds_of(shapes: &[Shape]) -> [[f64; 2]; 2] {
    let mut points = shapes.iter().flat_map(Shape::paths).flatten();
    let Some(&first) = points.next() else { return [[0.0; 2]; 2] };
    points.fold([first; 2], |[least, most], &[x, y]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    })
}
