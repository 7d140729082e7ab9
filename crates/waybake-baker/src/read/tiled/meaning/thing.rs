//! A tile or an object on its layer, with the properties that it has or inherits.

use super::property::Property;
use crate::{
    diagnostic::Diagnostic,
    read::tiled::{
        document::{Layer, Tile},
        place::{layer_place, object_place},
        repair::{ObjectNotes, unreadable},
    },
};
use tiled::{ObjectData, Properties, PropertyValue};

/// A cell has only a tile, a shape has only an object, and a tile object has both.
#[derive(Clone, Copy)]
pub(crate) struct Thing<'t> {
    pub layer: &'t Layer<'t>,
    pub object: Option<Object<'t>>,
    pub tile: Option<&'t Tile<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Object<'t> {
    pub data: &'t ObjectData,
    pub notes: &'t ObjectNotes,
}

/// Whose properties these are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Object,
    Tile,
    Layer,
}

#[derive(Clone, Copy)]
pub(super) struct Source<'t> {
    pub owner: Owner,
    properties: &'t Properties,
}

impl<'t> Source<'t> {
    pub fn get(self, lower_case_name: &str) -> Option<&'t str> {
        match self.properties.get(lower_case_name)? {
            PropertyValue::StringValue(value) => Some(value),
            _ => None,
        }
    }

    pub fn property(self, name: &'static str) -> Option<Property<'t>> {
        self.get(&name.to_ascii_lowercase()).filter(|value| !value.is_empty()).map(|value| Property { name, value })
    }
}

impl<'t> Thing<'t> {
    pub fn name(self) -> &'t str {
        self.object.map_or("", |object| &object.data.name)
    }

    /// A tile object without a class has its tile's.
    pub fn class(self) -> &'t str {
        let own = self.object.map(|object| object.data.user_type.trim()).filter(|class| !class.is_empty());
        own.or_else(|| Some(self.tile?.data.as_ref()?.user_type.trim())).unwrap_or_default()
    }

    pub(super) fn is_object_of(self, class: &str) -> bool {
        self.object.is_some() && self.class().eq_ignore_ascii_case(class)
    }

    /// Its name or, lacking one, a name that lasts as long as its id: `door-7`.
    pub fn name_or(self, kind: &str) -> String {
        match self.name() {
            "" => format!("{kind}-{}", self.object.map_or(0, |object| object.notes.id)),
            name => name.to_owned(),
        }
    }

    /// From the nearest: the object, its tile, its layer, and the groups round that.
    pub(super) fn sources(self) -> impl Iterator<Item = Source<'t>> + Clone {
        let object = self.object.map(|object| (Owner::Object, &object.data.properties));
        let tile = self.tile.and_then(|tile| tile.data.as_ref()).map(|data| (Owner::Tile, &data.properties));
        let layers = self.layer.lineage.iter().map(|layer| (Owner::Layer, &layer.properties));
        let all = object.into_iter().chain(tile).chain(layers);
        all.filter(|(_, properties)| !properties.is_empty()).map(|(owner, properties)| Source { owner, properties })
    }

    /// The property of the object or its tile, and that of each layer: an object overrides its tile, as in Tiled.
    pub(super) fn each(self, name: &'static str) -> impl Iterator<Item = (Owner, Property<'t>)> {
        let mut has_own = false;
        let found = self.sources().filter_map(move |source| Some((source.owner, source.property(name)?)));
        found.filter(move |(owner, _)| *owner == Owner::Layer || !std::mem::replace(&mut has_own, true))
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
            (Owner::Tile, Some(tile)) => format!("{}, {}", self.place(), tile.place()),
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
