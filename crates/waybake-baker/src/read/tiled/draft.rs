//! The level while it is being filled, with the tally of what each rule matched.

use super::{
    layers::layer_place,
    meaning::{Effect, Role},
};
use crate::{
    Diagnostic, Level, Shape,
    read::{
        RuleMatch,
        limits::{self, Budget},
    },
};
use std::collections::BTreeMap;

/// What a shape takes in memory beside its corners, counted in corners.
const SHAPE_OVERHEAD: usize = 2;
/// One mistake made a thousand times should not bury the others.
const MOST_WARNINGS: usize = 20;

pub(super) struct Draft {
    pub level: Level,
    pub corners: Budget,
    pub matches: Vec<RuleMatch>,
    warnings: Vec<Diagnostic>,
    unlisted_warnings: usize,
    /// Into `matches`, for the current layer.
    match_indexes: BTreeMap<(&'static str, String), usize>,
    layer: String,
}

impl Draft {
    pub fn new([width, height]: [f64; 2]) -> Draft {
        let mut level = Level::with_floors([]);
        level.set_tile_size(width, height);
        let (matches, warnings, match_indexes, layer) = Default::default();
        Draft {
            level,
            corners: limits::CORNERS.budget(),
            matches,
            warnings,
            unlisted_warnings: 0,
            match_indexes,
            layer,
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

    pub fn label(&self, effect: &Effect) -> String {
        format!("{} ({})", layer_place(&self.layer), effect.rule)
    }

    /// Adds a shape in any role but those that only objects have.
    pub fn add(&mut self, role: &Role, shape: Shape) -> Result<(), Diagnostic> {
        self.spend(&shape)?;
        match role {
            Role::Solid | Role::TileShapes => self.level.walls.push(shape),
            Role::Floor => self.level.floors.push(shape),
            Role::Terrain(terrain) => self.level.terrain.push((shape, terrain.clone())),
            Role::Slow(factor) => self.level.slow_ground.push((shape, *factor)),
            Role::Zone(name) => self.level.zones.push((name.clone(), shape)),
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

    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        let more = (self.unlisted_warnings > 0)
            .then(|| Diagnostic::new(format!("and {} more warnings", self.unlisted_warnings)));
        self.warnings.drain(..).chain(more).collect()
    }
}
