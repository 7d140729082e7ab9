//! The level while it is being filled, with the tally of what each rule matched.

use super::{floor::FloorCells, one_way::OneWayCells};
use crate::{
    diagnostic::Diagnostic,
    level::{Level, LevelLink, Shape, Terrain, cells::CellSet},
    read::{
        exits::Exit,
        matches::RuleMatch,
        quotas::{self, Budget},
        reading::Reading,
        tiled::{
            geometry::{Affine, Grid, bounds_of, covered},
            meaning::{Effect, Role, plain_ground},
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
    /// The index of the floor that it is.
    pub floor: usize,
    pub exits: Vec<Exit>,
    corners: Budget,
    pub tile_kinds: Budget,
    pub named_cells: Budget,
    pub copied_values: Budget,
    floor_cells: FloorCells,
    one_way_cells: OneWayCells,
    /// The outlines of the image layers.
    pub images: Vec<Shape>,
    openings: Vec<(Shape, Terrain)>,
    pub links_by_reference: Vec<LevelLink>,
    pub matches: Vec<RuleMatch>,
    warnings: Vec<Diagnostic>,
    unlisted_warnings: usize,
    /// Into `matches`, for the current layer.
    match_indexes: BTreeMap<(&'static str, String), usize>,
    /// The path of the current layer.
    layer: String,
}

impl Draft {
    pub fn new([width, height]: [f64; 2], floor: usize) -> Draft {
        let mut level = Level::with_floors([]);
        level.set_tile_size(width, height);
        Draft {
            level,
            floor,
            exits: Vec::new(),
            corners: quotas::CORNERS.budget(),
            tile_kinds: quotas::TILE_KINDS.budget(),
            named_cells: quotas::NAMED_CELLS.budget(),
            copied_values: quotas::COPIED_VALUES.budget(),
            floor_cells: FloorCells::new(),
            one_way_cells: OneWayCells::new(),
            images: Vec::new(),
            openings: Vec::new(),
            links_by_reference: Vec::new(),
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

    /// Adds cells of the current layer, which has this offset, in any role that has no name.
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
        if let Role::OneWay(passage) = effect.role {
            if !grid.is_staggered() {
                return self.one_way_cells.add(&cells, offset, passage);
            }
            let warning = Diagnostic::new("one-way tiles are passed over on a staggered or hexagonal map");
            let help = "make them solid, and draw links with oneWay = true across them";
            self.warn(warning.in_place(&*self.label(effect)).with_help(help));
            return Ok(());
        }
        let shape = self.outline(cells, offset, grid)?;
        self.add(&effect.role, shape.labelled(self.label(effect)))
    }

    pub fn label(&self, effect: &Effect) -> String {
        format!("{} ({})", layer_place(&self.layer), effect.rule)
    }

    pub fn outline(&self, cells: CellSet, offset: [f64; 2], grid: &Grid) -> Result<Shape, Diagnostic> {
        let shift = Affine::shift(offset);
        Ok(grid.outlines(cells, self.corners.left())?.transformed(|point| shift.apply(point)))
    }

    /// Adds a shape in any role that has no name.
    pub fn add(&mut self, role: &Role, shape: Shape) -> Result<(), Diagnostic> {
        self.spend(&shape)?;
        match role {
            Role::Solid => self.level.walls.push(shape),
            Role::Open(terrain) => self.openings.push((shape, terrain.clone())),
            Role::Floor => self.level.floors.push(shape),
            Role::Terrain(terrain) => self.level.terrain.push((shape, terrain.clone())),
            Role::Slow(factor) => self.level.slow_ground.push((shape, *factor)),
            Role::Ramp { to } => _ = self.level.add_ramp(shape, to),
            Role::OneWay(_) => unreachable!("only whole cells are one-way"),
            Role::Zone(_) | Role::Door { .. } | Role::Link { .. } | Role::Exit { .. } | Role::Marker { .. } => {
                unreachable!("{role:?} has a name")
            }
        }
        Ok(())
    }

    pub fn spend(&mut self, shape: &Shape) -> Result<(), Diagnostic> {
        self.corners.spend(SHAPE_OVERHEAD + shape.paths().map(<[_]>::len).sum::<usize>())
    }

    /// A property of a layer is met again with each thing on it, and is named once.
    pub fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.iter().any(|known| known.place() == warning.place() && known.message() == warning.message()) {
            return;
        }
        if self.warnings.len() < MOST_WARNINGS { self.warnings.push(warning) } else { self.unlisted_warnings += 1 }
    }

    /// An opening is over all terrain, so that a bridge also crosses water.
    fn add_openings(&mut self) {
        let has_terrain = !self.level.terrain.is_empty();
        for (shape, terrain) in std::mem::take(&mut self.openings) {
            if has_terrain || terrain != plain_ground() {
                self.level.add_terrain(shape.clone(), terrain);
            }
            self.level.add_opening(shape);
        }
    }

    /// An object that a link refers to may be a lever or a sign in a wall. Such a link must not stop the bake.
    fn add_links_by_reference(&mut self) {
        let ends: Vec<_> = self.links_by_reference.iter().flat_map(|link| link.ends).collect();
        let [on_floor, in_wall, in_opening] =
            [&self.level.floors, &self.level.walls, &self.level.openings].map(|shapes| covered(&ends, shapes));
        for (index, link) in std::mem::take(&mut self.links_by_reference).into_iter().enumerate() {
            match (2 * index..2 * index + 2).find(|&end| !(on_floor[end] && !in_wall[end] || in_opening[end])) {
                None => self.level.links.push(link),
                Some(end) => {
                    let warning =
                        Diagnostic::new("this link is left out, since an end of it is in a wall or outside the map");
                    self.warn(
                        warning
                            .in_place(link.label.as_deref())
                            .at(ends[end])
                            .with_help("move that object onto open ground"),
                    );
                }
            }
        }
    }

    /// Adds the walkable area. `rules_give_floor` says whether the config has `[[walkable]]` rules.
    pub fn finish(mut self, map: &tiled::Map, grid: &Grid, rules_give_floor: bool) -> Result<Reading, Diagnostic> {
        for (cells, offset) in self.floor_cells.take() {
            let shape = self.outline(cells, offset, grid)?;
            self.add(&Role::Floor, shape.labelled("the painted cells"))?;
        }
        if self.level.floors.is_empty() && !rules_give_floor {
            self.level.floors = std::mem::take(&mut self.images);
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
        self.one_way_cells.add_to(&mut self.level, grid)?;
        self.add_openings();
        self.add_links_by_reference();
        if self.unlisted_warnings > 0 {
            self.warnings.push(Diagnostic::new(format!("and {} more warnings", self.unlisted_warnings)));
        }
        Ok(Reading {
            levels: vec![self.level],
            bounds,
            exits: self.exits,
            matches: self.matches,
            warnings: self.warnings,
            ..Reading::default()
        })
    }
}
