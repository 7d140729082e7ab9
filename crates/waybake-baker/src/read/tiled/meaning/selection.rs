//! Which of the config's rules select a thing.

use super::{
    effect::{Effect, Role},
    thing::Thing,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        config::{Action, Expected, Kind, Rule, Selector},
        tiled::document::Tile,
    },
};

/// The config's rules that select one thing.
pub(super) struct Selected<'c>(pub Vec<&'c Rule>);

impl Selected<'_> {
    pub fn has(&self, action: &Action) -> bool {
        self.0.iter().any(|rule| rule.action == *action)
    }

    /// By the first rule with this action.
    pub fn effect(&self, action: &Action, role: Role) -> Option<Effect> {
        self.0.iter().find(|rule| rule.action == *action).map(|rule| Effect::new(role, &rule.origin))
    }

    /// By each rule for whose action there is a role. A later rule beats an earlier one, where only one can count.
    pub fn effects(&self, role: impl Fn(&Action) -> Option<Role>) -> impl DoubleEndedIterator<Item = Effect> {
        self.0.iter().filter_map(move |rule| Some(Effect::new(role(&rule.action)?, &rule.origin)))
    }
}

pub(super) fn selects(selector: &Selector, thing: Thing) -> Result<bool, Diagnostic> {
    let is_of_kind = |kind| match kind {
        Kind::Tile => thing.object.is_none(),
        Kind::Object => thing.object.is_some(),
        Kind::Shape => thing.shape.is_some(),
    };
    let has_id = |tile: &Tile| selector.tiles.iter().any(|ids| ids.contains(&tile.id));
    let layers = thing.layer.tags.iter().map(|tags| &*tags.name).chain([&*thing.layer.path]);
    let names = thing.object.map(|object| object.tags).into_iter().chain(thing.shape_tags()).map(|tags| &*tags.name);
    let inherited_classes = thing.sources().map(|source| source.class).filter(|class| !class.is_empty());
    let tilesets = thing.tile.into_iter().flat_map(|tile| [&*tile.tileset.name, &*tile.notes.title]);
    let terrains = thing.tile_tags.into_iter().flat_map(|tags| &tags.terrains).map(|tags| &*tags.name);
    let meets_the_rest = selector.kind.is_none_or(is_of_kind)
        && (selector.tiles.is_empty() || thing.tile.is_some_and(has_id))
        && selector.layers.allow(layers)
        && selector.names.allow(names)
        && selector.classes.allow([thing.class()].into_iter().chain(inherited_classes))
        && selector.tilesets.allow(tilesets)
        && selector.terrain_sets.allow(terrains);
    match &selector.property {
        Some(name) if meets_the_rest => has_value(thing, name, &selector.values),
        _ => Ok(meets_the_rest),
    }
}

/// With no values to expect, the property must be true.
fn has_value(thing: Thing, name: &str, any_of: &[Expected]) -> Result<bool, Diagnostic> {
    let Some(property) = thing.sources().find_map(|source| source.get(name)) else { return Ok(false) };
    let value = property.value;
    if any_of.is_empty() && !value.text().is_empty() {
        let help = "make it a bool, or give the config's rule a value, such as value = \"*\"";
        return value.flag().ok_or_else(|| thing.is_not(property, "true or false").with_help(help));
    }
    let texts = value.texts();
    Ok(any_of.iter().any(|expected| match expected {
        Expected::Flag(expected) => value.flag() == Some(*expected),
        Expected::Number(expected) => texts.iter().any(|text| text.parse() == Ok(*expected)),
        Expected::Text(pattern) => pattern.allow(texts.iter().map(|text| &**text)),
    }))
}
