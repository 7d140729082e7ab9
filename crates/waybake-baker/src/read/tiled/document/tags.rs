//! What a map's author wrote on a layer, an object, a tile or a tileset, completed from the project.

use super::{project::Project, tile::Tile, value::Members};
use crate::{
    diagnostic::Diagnostic,
    read::quotas::{Budget, COPIED_VALUES},
};
use std::{cell::RefCell, collections::BTreeMap, path::PathBuf, rc::Rc};
use tiled::{ObjectData, Properties, WangSetType};

/// A tile counts as part of no more terrain sets than this.
const MOST_TERRAIN_SETS: usize = 16;

/// A name, a class and custom properties.
#[derive(Default)]
pub(crate) struct Tags {
    pub name: String,
    pub class: String,
    pub own: Members,
    /// The properties that come with the class.
    pub defaults: Rc<Members>,
}

/// All that is written of one tile.
pub(crate) struct TileTags {
    pub tile: Tags,
    /// One for each of its collision shapes.
    pub shapes: Vec<Tags>,
    /// For each terrain set that it is in, the terrain that covers most of it and then the set.
    pub terrains: Vec<Rc<Tags>>,
    pub tileset: Rc<Tags>,
}

struct TilesetTags {
    tileset: Rc<Tags>,
    /// As in [`TileTags`], by the tile's id.
    terrains: BTreeMap<u32, Vec<Rc<Tags>>>,
}

/// Makes tags. Those of a tile are made once, however often it is used.
pub(crate) struct Tagger {
    project: Project,
    budget: RefCell<Budget>,
    /// By class and usage.
    defaults: Cache<(String, &'static str), Members>,
    tilesets: Cache<PathBuf, TilesetTags>,
    tiles: Cache<(PathBuf, u32), TileTags>,
}

struct Cache<K, V>(RefCell<BTreeMap<K, Rc<V>>>);

impl<K: Ord, V> Cache<K, V> {
    fn new() -> Cache<K, V> {
        Cache(RefCell::default())
    }

    fn get_or(&self, key: K, make: impl FnOnce() -> Result<V, Diagnostic>) -> Result<Rc<V>, Diagnostic> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        let made = Rc::new(make()?);
        self.0.borrow_mut().insert(key, made.clone());
        Ok(made)
    }
}

impl Tagger {
    pub fn new(project: Project) -> Tagger {
        Tagger {
            project,
            budget: COPIED_VALUES.budget().into(),
            defaults: Cache::new(),
            tilesets: Cache::new(),
            tiles: Cache::new(),
        }
    }

    pub fn layer(&self, layer: &tiled::Layer) -> Result<Tags, Diagnostic> {
        self.tags(&layer.name, &layer.user_type, &layer.properties, "layer")
    }

    pub fn object(&self, object: &ObjectData) -> Result<Tags, Diagnostic> {
        self.tags(&object.name, &object.user_type, &object.properties, "object")
    }

    pub fn tile(&self, tile: &Tile) -> Result<Rc<TileTags>, Diagnostic> {
        let file = &tile.tileset.source;
        self.tiles.get_or((file.clone(), tile.id), || {
            let tileset = self.tilesets.get_or(file.clone(), || self.tileset(tile.tileset))?;
            let own = tile.data.as_ref().map(|data| self.tags("", &data.user_type, &data.properties, "tile"));
            Ok(TileTags {
                tile: own.transpose()?.unwrap_or_default(),
                shapes: tile.shapes().iter().map(|shape| self.object(shape)).collect::<Result<_, _>>()?,
                terrains: tileset.terrains.get(&tile.id).cloned().unwrap_or_default(),
                tileset: tileset.tileset.clone(),
            })
        })
    }

    fn tileset(&self, tileset: &tiled::Tileset) -> Result<TilesetTags, Diagnostic> {
        let mut by_tile: BTreeMap<u32, Vec<Rc<Tags>>> = BTreeMap::new();
        for set in &tileset.wang_sets {
            let set_tags = Rc::new(self.tags(&set.name, &set.user_type, &set.properties, "wangset")?);
            let terrains = set
                .wang_colors
                .iter()
                .map(|one| self.tags(&one.name, &one.user_type, &one.properties, "wangcolor").map(Rc::new));
            let terrains = terrains.collect::<Result<Vec<_>, _>>()?;
            // Each tile has a list of its own, so the order of the hash map cannot matter.
            for (&id, tile) in &set.wang_tiles {
                let list = by_tile.entry(id).or_default();
                if list.len() < 2 * MOST_TERRAIN_SETS {
                    let main = main_terrain(tile.wang_id.0, set.wang_set_type).and_then(|index| terrains.get(index));
                    list.extend(main.into_iter().chain([&set_tags]).cloned());
                }
            }
        }
        let own = self.tags(&tileset.name, &tileset.user_type, &tileset.properties, "tileset")?;
        Ok(TilesetTags { tileset: own.into(), terrains: by_tile })
    }

    fn tags(&self, name: &str, class: &str, properties: &Properties, usage: &'static str) -> Result<Tags, Diagnostic> {
        let class = class.trim();
        let budget = &mut self.budget.borrow_mut();
        Ok(Tags {
            name: name.to_owned(),
            class: class.to_owned(),
            own: self.project.complete(Members::of(properties), budget)?,
            defaults: self
                .defaults
                .get_or((class.to_owned(), usage), || self.project.defaults(class, usage, budget))?,
        })
    }
}

/// The index of the terrain that has more than half of a tile. `places` count terrains from 1, and 0 is none.
fn main_terrain(places: [u8; 8], kind: WangSetType) -> Option<usize> {
    let marked = || places.into_iter().filter(|&terrain| terrain != 0);
    let whole = match kind {
        WangSetType::Corner => places.len() / 2,
        // A fence or a path runs through the tile's middle, however few of the edges it reaches.
        WangSetType::Edge => marked().count(),
        WangSetType::Mixed => places.len(),
    };
    let main = marked().find(|terrain| 2 * marked().filter(|other| other == terrain).count() > whole)?;
    Some(usize::from(main) - 1)
}
