//! A tile or an object on its layer, with the classes and properties that it has or inherits.

use crate::{
    diagnostic::Diagnostic,
    read::{
        quote::quoted,
        tiled::{
            document::{Layer, Members, Tags, Tile, TileTags, Value},
            place::{layer_place, object_place},
            repair::{ObjectNotes, unreadable},
        },
    },
};
use tiled::ObjectData;

/// A cell has only a tile, a shape has only an object, and a tile object has both.
#[derive(Clone, Copy)]
pub(crate) struct Thing<'t> {
    pub layer: &'t Layer<'t>,
    pub object: Option<Object<'t>>,
    pub tile: Option<&'t Tile<'t>>,
    /// There are some if there is a tile.
    pub tile_tags: Option<&'t TileTags>,
    /// The index of one of the tile's collision shapes, if that shape is meant and not the whole.
    pub shape: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Object<'t> {
    pub data: &'t ObjectData,
    pub notes: &'t ObjectNotes,
    pub tags: &'t Tags,
}

/// Whose statement something is, from the nearest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Owner {
    Object,
    Shape,
    Tile,
    /// Also its terrain sets and their terrains.
    Tileset,
    Layer,
}

/// One place where something may be said of a thing.
#[derive(Clone, Copy)]
pub(crate) struct Source<'t> {
    pub owner: Owner,
    pub name: &'t str,
    pub class: &'t str,
    pub members: &'t Members,
    /// Whether these are the defaults of a class.
    pub is_default: bool,
    /// How many of the thing's sources are nearer.
    distance: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Property<'t> {
    /// As the map spells it.
    pub name: &'t str,
    pub value: &'t Value,
    pub owner: Owner,
    /// That of its source.
    pub distance: usize,
}

impl<'t> Source<'t> {
    fn own(owner: Owner, tags: &'t Tags) -> Source<'t> {
        Source { owner, name: &tags.name, class: &tags.class, members: &tags.own, is_default: false, distance: 0 }
    }

    fn defaults(owner: Owner, tags: &'t Tags) -> Source<'t> {
        Source { owner, name: "", class: "", members: &tags.defaults, is_default: true, distance: 0 }
    }

    fn both(owner: Owner, tags: &'t Tags) -> [Source<'t>; 2] {
        [Source::own(owner, tags), Source::defaults(owner, tags)]
    }

    /// By a name in lower case, even if it is empty.
    pub fn get(self, key: &str) -> Option<Property<'t>> {
        self.members.get(key).map(|member| Property {
            name: &member.name,
            value: &member.value,
            owner: self.owner,
            distance: self.distance,
        })
    }

    /// By a name in any letter case, unless it is empty. Tiled gives a new number in a class the default 0, which is no
    /// cost or speed that anyone chose.
    pub fn property(self, name: &str) -> Option<Property<'t>> {
        if self.members.is_empty() {
            return None;
        }
        let is_unset = |value: &Value| match value {
            Value::Int(0) | Value::Float(0.0) => self.is_default,
            _ => value.text().is_empty(),
        };
        self.get(&name.to_ascii_lowercase()).filter(|property| !is_unset(property.value))
    }
}

impl<'t> Thing<'t> {
    pub fn name(self) -> &'t str {
        self.object.map_or("", |object| &object.tags.name)
    }

    /// A tile object without a class has its tile's.
    pub fn class(self) -> &'t str {
        self.class_tags().map_or("", |(_, tags)| &tags.class)
    }

    fn class_tags(self) -> Option<(Owner, &'t Tags)> {
        let object = self.object.map(|object| (Owner::Object, object.tags)).filter(|(_, tags)| !tags.class.is_empty());
        object.or(self.tile_tags.map(|tags| (Owner::Tile, &tags.tile)))
    }

    pub fn shape_tags(self) -> Option<&'t Tags> {
        Some(&self.tile_tags?.shapes[self.shape?])
    }

    /// Whether it is an object of this class or, if a collision shape is meant, whether that is.
    pub fn is_shape_of(self, class: &str) -> bool {
        match self.shape_tags() {
            Some(shape) => shape.class.eq_ignore_ascii_case(class),
            None => self.object.is_some() && self.class().eq_ignore_ascii_case(class),
        }
    }

    /// Its name or, lacking one, a name that lasts as long as its id: `door-7`.
    pub fn name_or(self, kind: &str) -> String {
        match self.name() {
            "" => format!("{kind}-{}", self.object.map_or(0, |object| object.notes.id)),
            name => name.to_owned(),
        }
    }

    /// From the nearest: the object, the collision shape, the tile, the defaults of the class, the tile's terrains and
    /// its tileset, the layer, and the groups round that.
    pub fn sources(self) -> impl Iterator<Item = Source<'t>> {
        let class = self.class_tags();
        let object = self.object.map(|object| Source::own(Owner::Object, object.tags));
        let shape = self.shape_tags().into_iter().flat_map(|tags| Source::both(Owner::Shape, tags));
        let has_tiles_class = class.is_some_and(|(owner, _)| owner == Owner::Tile);
        let tile = self.tile_tags.map(|tags| Source::own(Owner::Tile, &tags.tile));
        let tile = tile.map(|tile| Source { class: if has_tiles_class { tile.class } else { "" }, ..tile });
        let defaults = class.map(|(owner, tags)| Source::defaults(owner, tags));
        let sets = self.tile_tags.into_iter().flat_map(|tags| tags.terrains.iter().chain([&tags.tileset]));
        let sets = sets.flat_map(|tags| Source::both(Owner::Tileset, tags));
        let layers = self.layer.tags.iter().flat_map(|tags| Source::both(Owner::Layer, tags));
        let all = object.into_iter().chain(shape).chain(tile).chain(defaults).chain(sets).chain(layers);
        all.enumerate().map(|(distance, source)| Source { distance, ..source })
    }

    /// The nearest property of this name that is not empty.
    pub fn property(self, name: &str) -> Option<Property<'t>> {
        self.sources().find_map(|source| source.property(name))
    }

    /// Reads a property as a bool. One that is none means something else, and adds to the `doubts`.
    pub(super) fn flag(self, property: Property, doubts: &mut Vec<Diagnostic>) -> Option<bool> {
        let flag = property.value.flag();
        if flag.is_none() {
            doubts.push(
                self.is_not(property, "true or false, so it is passed over")
                    .with_help("make it a bool, or give it another name"),
            );
        }
        flag
    }

    pub(super) fn is_not(self, property: Property, expected: &str) -> Diagnostic {
        let message = format!("{} is {}, which is not {expected}", property.name, quoted(&property.value.text()));
        self.blame(property.owner, Diagnostic::new(message))
    }

    pub fn place(self) -> String {
        let layer = layer_place(&self.layer.path);
        match (self.object, self.tile) {
            (Some(object), _) => object_place(&layer, object.notes.id, &object.data.name),
            (None, Some(tile)) => format!("{layer}, {}", tile.place()),
            (None, None) => layer,
        }
    }

    /// Says where a property is that could not be read.
    pub(super) fn blame(self, owner: Owner, error: Diagnostic) -> Diagnostic {
        let place = match (owner, self.object.and(self.tile)) {
            (Owner::Layer, _) => layer_place(&self.layer.path),
            (Owner::Shape | Owner::Tile | Owner::Tileset, Some(tile)) => format!("{}, {}", self.place(), tile.place()),
            _ => self.place(),
        };
        error.in_place(&*place)
    }

    /// Fails if something that places it could not be read. Only objects and collision shapes depend on a tile's picture.
    pub fn check_placeable(self, uses_picture: bool) -> Result<(), Diagnostic> {
        let tile = self.tile.filter(|_| uses_picture);
        let faults = [
            (Owner::Object, "", self.object.and_then(|object| object.notes.fault.as_deref())),
            (Owner::Tile, "", tile.and_then(Tile::picture_fault)),
            (Owner::Layer, "", self.layer.fault),
            (Owner::Tile, "in a collision shape, ", tile.and_then(Tile::shape_fault)),
            (Owner::Tile, "in the tileset, ", tile.and_then(|tile| tile.notes.fault.as_deref())),
        ];
        for (owner, lead_in, fault) in faults {
            if let Some(fault) = fault {
                return Err(self.blame(owner, unreadable(format!("{lead_in}{fault}"))));
            }
        }
        Ok(())
    }
}
