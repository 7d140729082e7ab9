//! A tile or an object on its layer, with the properties that it has or inherits.

use crate::{
    Diagnostic,
    read::{
        config::{Expected, Selector},
        text::quoted,
        tiled::{
            document::Tile,
            layers::{Layer, layer_place, object_place},
            repair::{FAULT, unreadable},
        },
    },
};
use tiled::{ObjectData, Properties, PropertyValue};

/// A cell has only a tile, a shape has only an object, and a tile object has both.
#[derive(Clone, Copy)]
pub(in crate::read::tiled) struct Thing<'t> {
    pub layer: &'t Layer<'t>,
    pub object: Option<&'t ObjectData>,
    pub tile: Option<&'t Tile<'t>>,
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

/// A property that is set. An empty one is not.
#[derive(Clone, Copy)]
pub(super) struct Property<'t> {
    pub name: &'t str,
    pub value: &'t str,
}

impl<'t> Source<'t> {
    fn get(self, lower_case_name: &str) -> Option<&'t str> {
        match self.properties.get(lower_case_name)? {
            PropertyValue::StringValue(value) => Some(value),
            _ => None,
        }
    }

    pub fn property(self, name: &'static str) -> Option<Property<'t>> {
        self.get(&name.to_ascii_lowercase()).filter(|value| !value.is_empty()).map(|value| Property { name, value })
    }
}

impl Property<'_> {
    pub fn flag(self) -> Result<bool, Diagnostic> {
        flag(self.value)
            .ok_or_else(|| self.is_not("true or false").with_help("make it a bool, or give it another name"))
    }

    pub fn positive(self) -> Result<f64, Diagnostic> {
        let help = if self.value.contains(',') {
            "write a decimal point, as in 1.5"
        } else {
            "use a number above 0, such as 3"
        };
        match self.value.parse::<f64>().ok().filter(|number| number.is_finite()) {
            Some(number) if number > 0.0 => Ok(number),
            Some(_) => Err(self.is_not("above 0").with_help(help)),
            None => Err(self.is_not("a number").with_help(help)),
        }
    }

    fn is_not(self, expected: &str) -> Diagnostic {
        Diagnostic::new(format!("{} is {}, which is not {expected}", self.name, quoted(self.value)))
    }
}

fn flag(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_true = is_among(["true", "1", "yes", "1.0"]);
    (is_true || is_among(["false", "0", "no", "0.0"])).then_some(is_true)
}

impl<'t> Thing<'t> {
    pub fn name(self) -> &'t str {
        self.object.map_or("", |object| &object.name)
    }

    /// A tile object without a class has its tile's.
    pub fn class(self) -> &'t str {
        let own = self.object.map(|object| object.user_type.trim()).filter(|class| !class.is_empty());
        own.or_else(|| Some(self.tile?.data.as_ref()?.user_type.trim())).unwrap_or_default()
    }

    pub(super) fn is_object_of(self, class: &str) -> bool {
        self.object.is_some() && self.class().eq_ignore_ascii_case(class)
    }

    /// Its name or, lacking one, a name that lasts as long as its id: `door-7`.
    pub fn name_or(self, kind: &str) -> String {
        match self.name() {
            "" => format!("{kind}-{}", self.object.map_or(0, ObjectData::id)),
            name => name.to_owned(),
        }
    }

    /// From the nearest: the object, its tile, its layer, and the groups round that.
    pub(super) fn sources(self) -> impl Iterator<Item = Source<'t>> + Clone {
        let object = self.object.map(|object| (Owner::Object, &object.properties));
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
            (Some(object), _) => object_place(&layer, object.id(), &object.name),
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
        let mut sources = self.sources().filter(|source| uses_picture || source.owner == Owner::Layer);
        if let Some((owner, fault)) = sources.find_map(|source| Some((source.owner, source.get(FAULT)?))) {
            return Err(self.blame(owner, unreadable(fault)));
        }
        let Some(tile) = self.tile.filter(|_| uses_picture) else { return Ok(()) };
        let mut shapes = tile.shapes().iter().map(|shape| Source { owner: Owner::Tile, properties: &shape.properties });
        let in_shape = shapes.find_map(|shape| shape.get(FAULT)).map(|fault| format!("in a collision shape, {fault}"));
        let in_tileset = || tile.notes.fault.as_ref().map(|fault| format!("in the tileset, {fault}"));
        in_shape.or_else(in_tileset).map_or(Ok(()), |fault| Err(self.blame(Owner::Tile, unreadable(fault))))
    }

    pub(super) fn is_selected_by(self, selector: &Selector) -> Result<bool, Diagnostic> {
        let layers = self.layer.lineage.iter().map(|layer| &*layer.name).chain([&*self.layer.path]);
        let tilesets = self.tile.into_iter().flat_map(|tile| [&*tile.tileset.name, &*tile.notes.title]);
        let has_id = |tile: &Tile| selector.tiles.iter().any(|ids| ids.contains(&tile.id));
        let meets_the_rest = selector.is_object.is_none_or(|is_object| is_object == self.object.is_some())
            && (selector.tiles.is_empty() || self.tile.is_some_and(has_id))
            && selector.layers.allow(layers)
            && selector.names.allow(self.object.map(|object| &*object.name))
            && selector.classes.allow([self.class()])
            && selector.tilesets.allow(tilesets);
        match &selector.property {
            Some(name) if meets_the_rest => self.has_value(name, &selector.values),
            _ => Ok(meets_the_rest),
        }
    }

    fn has_value(self, name: &str, any_of: &[Expected]) -> Result<bool, Diagnostic> {
        let Some((owner, value)) = self.sources().find_map(|source| Some((source.owner, source.get(name)?))) else {
            return Ok(false);
        };
        if any_of.is_empty() && !value.is_empty() {
            let help = "make it a bool, or give the config's rule a value, such as value = \"*\"";
            return Property { name, value }.flag().map_err(|error| self.blame(owner, error.with_help(help)));
        }
        Ok(any_of.iter().any(|expected| match expected {
            Expected::Flag(expected) => flag(value) == Some(*expected),
            Expected::Number(expected) => value.parse() == Ok(*expected),
            Expected::Text(pattern) => pattern.allow([value]),
        }))
    }
}
