//! What a reader makes of a map.

use super::{advice::Advice, exits::Exit, matches::RuleMatch, tiled::TileGrid};
use crate::{diagnostic::Diagnostic, level::Level};

#[derive(Default)]
pub(super) struct Reading {
    /// One for each floor of the config, or just one if it names none. Those at the end may be left out.
    pub levels: Vec<Level>,
    /// The least and the greatest corner of the map, in pixels.
    pub bounds: [[f64; 2]; 2],
    /// The pixel of its first map that is at the origin of the engine that the config names.
    pub engine_origin: Option<[f64; 2]>,
    pub tiles: Option<TileGrid>,
    pub exits: Vec<Exit>,
    pub matches: Vec<RuleMatch>,
    pub warnings: Vec<Diagnostic>,
    /// A warning for each of the config's rules and floors that has matched nothing, with its place among them.
    pub idle_rules: Vec<(usize, Diagnostic)>,
    /// A warning that counts only if the grid is one of tiles.
    pub off_grid: Option<Diagnostic>,
    pub advice: Advice,
}

impl Reading {
    /// The two as one, floor by floor. A floor's tiles are those of the first that has ground there.
    pub fn joined(mut self, other: Reading) -> Reading {
        let ([least, most], [other_least, other_most]) = (self.bounds, other.bounds);
        self.bounds = [
            [0, 1].map(|axis| least[axis].min(other_least[axis])),
            [0, 1].map(|axis| most[axis].max(other_most[axis])),
        ];
        let mut others = other.levels.into_iter();
        let join = |mut level: Level, other: Level| {
            if level.floors.is_empty() && !other.floors.is_empty() {
                level.tiling = other.tiling;
            }
            level.joined(other)
        };
        self.levels = self.levels.into_iter().map(|level| others.next().into_iter().fold(level, join)).collect();
        self.levels.extend(others);
        self.exits.extend(other.exits);
        for found in other.matches {
            match self.matches.iter_mut().find(|known| known.is_like(&found)) {
                Some(known) => known.count_in(&found),
                None => self.matches.push(found),
            }
        }
        self.warnings.extend(other.warnings);
        self.idle_rules.retain(|(rule, _)| other.idle_rules.iter().any(|(idle, _)| idle == rule));
        self.advice.absorb(other.advice);
        self
    }

    /// Makes what is its only level that of a floor, with empty ones before it.
    pub fn on_floor(mut self, floor: usize) -> Reading {
        self.levels.splice(..0, vec![Level::with_floors([]); floor]);
        self.exits.iter_mut().for_each(|exit| exit.floor = floor);
        self
    }

    /// Takes its levels as one, whose floors have these names.
    pub fn take_level<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) -> Level {
        let mut levels = std::mem::take(&mut self.levels).into_iter();
        let mut next = || levels.next().unwrap_or_else(|| Level::with_floors([]));
        let (mut whole, mut names) = (next(), names.into_iter());
        if let Some(first) = names.next() {
            whole.set_floor_name(first);
        }
        names.for_each(|name| _ = whole.add_floor(name, next()));
        whole
    }
}
