//! How many things stand behind each clue, where some of them are, and what else is on their layers.

use super::{
    clue::{Clue, Subject, Suspicion},
    names,
    properties::in_properties,
    words::{Dictionary, Sense},
};
use crate::{
    diagnostic::Diagnostic,
    level::Level,
    read::tiled::{
        document::{Document, Layer, for_each_layer},
        meaning::{Basis, Role, Thing, Verdict},
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// Each clue costs a pass over the walls. Nobody reads this many warnings anyway.
const MOST_CLUES: usize = 200;
/// When a clue has this many sample points, all but each [`THINNING`]th are dropped.
const MOST_SAMPLES: usize = 150;
/// Not 2, since that would soon sample just one column of a map whose width is a power of two.
const THINNING: usize = 3;

pub(crate) struct Survey {
    words: Dictionary,
    /// In lower case.
    layer_names: BTreeSet<String>,
    pub(super) clues: Vec<(Clue, Evidence)>,
    indexes: BTreeMap<Clue, usize>,
    /// From the bottom up.
    pub(super) layers: Vec<LayerRecord>,
    /// Whether collision shapes block.
    pub(super) has_tile_shapes: bool,
    /// The properties by which things block.
    pub(super) blocking_properties: BTreeSet<&'static str>,
    /// Whether the config says what something is.
    pub(super) has_settled_things: bool,
    /// Whether it asks for quiet about something.
    pub(super) has_quiet_things: bool,
    /// Of a finite map.
    pub(super) cell_count: Option<usize>,
}

pub(super) struct Evidence {
    pub count: usize,
    /// The middles of some of the things, evenly spread in the order in which they were met.
    pub samples: Vec<[f64; 2]>,
    /// Every so many things give a sample.
    stride: usize,
    /// Indexes into the survey's layers, in rising order.
    pub layers: Vec<usize>,
    /// The first thing, for a message.
    pub first_tile: Option<String>,
}

#[derive(Default)]
pub(super) struct LayerRecord {
    pub name: String,
    pub path: String,
    pub is_of_tiles: bool,
    /// Whether its name, its class or those of a group have a word for collisions.
    pub is_for_collisions: bool,
    /// Whether that word is a tag on another name, as in `trees_blocking`.
    pub is_tagged_for_collisions: bool,
    /// How many walls and terrain shapes the level had before this layer.
    pub first_wall: usize,
    pub first_terrain: usize,
    /// How many different tiles or how many objects it has, and how many of those block.
    pub kinds: usize,
    pub blocking_kinds: usize,
    /// Whether it has something about which neither the map nor the config says if it blocks.
    pub has_unmarked: bool,
}

impl Survey {
    pub fn new(document: &Document) -> Result<Survey, Diagnostic> {
        let mut layer_names = BTreeSet::new();
        for_each_layer(document, |layer| {
            layer_names.insert(layer.own.name.trim().to_lowercase());
            Ok(())
        })?;
        let map = &document.map;
        Ok(Survey {
            words: Dictionary::default(),
            layer_names,
            clues: Vec::new(),
            indexes: BTreeMap::new(),
            layers: Vec::new(),
            has_tile_shapes: false,
            blocking_properties: BTreeSet::new(),
            has_settled_things: false,
            has_quiet_things: false,
            cell_count: (!map.infinite()).then_some((map.width as usize).saturating_mul(map.height as usize)),
        })
    }

    /// `level` is as it stands before the layer.
    pub fn start_layer(&mut self, layer: &Layer, level: &Level) {
        let mut names = layer.tags.iter().flat_map(|tags| [&tags.name, &tags.class]);
        self.layers.push(LayerRecord {
            is_for_collisions: names.any(|name| self.words.senses(name).main() == Some(Sense::Collision)),
            is_tagged_for_collisions: self.words.senses(&layer.own.name).is_tagged_for_collisions,
            name: layer.own.name.clone(),
            path: layer.path.clone(),
            is_of_tiles: layer.own.as_tile_layer().is_some(),
            first_wall: level.walls.len(),
            first_terrain: level.terrain.len(),
            ..LayerRecord::default()
        });
    }

    /// Looks at an object, or at a tile once for the current layer. Gives the clues to [`Survey::count`] it for.
    pub fn observe(&mut self, thing: Thing, verdict: &Verdict) -> Vec<usize> {
        self.record(verdict);
        if verdict.is_ignored || verdict.is_quiet {
            return Vec::new();
        }
        let unknown_tile =
            thing.tile.filter(|tile| !tile.exists()).map(|_| (Suspicion::UnknownTile, Subject::layer_of(thing)));
        let clues = [unknown_tile, self.clue(thing, verdict)];
        clues.into_iter().flatten().filter_map(|clue| self.index_of(clue, thing)).collect()
    }

    /// Counts some more things behind a clue. `middle` gives the place of the nth of them.
    pub fn count(&mut self, clue: usize, more: usize, middle: impl Fn(usize) -> [f64; 2]) {
        let (_, evidence) = &mut self.clues[clue];
        let before = evidence.count;
        evidence.count += more;
        while evidence.samples.len() * evidence.stride < evidence.count {
            evidence.samples.push(middle(evidence.samples.len() * evidence.stride - before));
            if evidence.samples.len() == MOST_SAMPLES {
                evidence.samples = evidence.samples.iter().step_by(THINNING).copied().collect();
                evidence.stride *= THINNING;
            }
        }
    }

    /// Whether a layer that is not empty is named for collisions.
    pub(super) fn has_collision_layer(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_for_collisions && layer.kinds > 0)
    }

    fn clue(&mut self, thing: Thing, verdict: &Verdict) -> Option<Clue> {
        if verdict.is_settled {
            return None;
        }
        if verdict.blocks() {
            return names::about_blocking(thing, verdict, &mut self.words);
        }
        if !verdict.is_idle() {
            return None;
        }
        let by_property = in_properties(thing, &self.layer_names, &mut self.words);
        if verdict.statement.is_some() {
            let one_sided = by_property.filter(|(suspicion, _)| *suspicion == Suspicion::OneSided);
            return one_sided.or_else(|| names::about_exempt(thing, verdict, &mut self.words));
        }
        by_property.or_else(|| names::about_unmarked(thing, &mut self.words))
    }

    fn record(&mut self, verdict: &Verdict) {
        let blocks = verdict.blocks();
        self.has_tile_shapes |=
            verdict.effects.iter().any(|effect| effect.role == Role::Solid && effect.shape.is_some());
        self.has_settled_things |= verdict.is_settled;
        self.has_quiet_things |= verdict.is_quiet;
        if let Some(Basis::Property { name, .. }) =
            verdict.statement.as_ref().filter(|_| blocks).map(|statement| &statement.basis)
        {
            self.blocking_properties.insert(name);
        }
        let layer = self.layers.last_mut().expect("a layer has been started");
        layer.kinds += 1;
        layer.blocking_kinds += usize::from(blocks);
        layer.has_unmarked |= verdict.is_idle() && !verdict.is_settled && verdict.statement.is_none();
    }

    fn index_of(&mut self, clue: Clue, thing: Thing) -> Option<usize> {
        if !self.indexes.contains_key(&clue) && self.clues.len() < MOST_CLUES {
            let first_tile = thing.tile.map(|tile| tile.place());
            self.indexes.insert(clue.clone(), self.clues.len());
            self.clues.push((
                clue.clone(),
                Evidence { count: 0, samples: Vec::new(), stride: 1, layers: Vec::new(), first_tile },
            ));
        }
        let index = *self.indexes.get(&clue)?;
        let layers = &mut self.clues[index].1.layers;
        let current = self.layers.len() - 1;
        if layers.last() != Some(&current) {
            layers.push(current);
        }
        Some(index)
    }
}
