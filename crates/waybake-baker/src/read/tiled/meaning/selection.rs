//! Which of the config's rules select a thing.

use super::{
    effect::{Effect, Role},
    property::{Property, flag},
    thing::Thing,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        config::{Action, Expected, Rule, Selector},
        tiled::document::Tile,
    },
};

/// The config's rules that select one thing.
pub(super) struct Selected<'c>(pub Vec<&'c Rule>);

impl Selected<'_> {
    pub fn has(&self, action: &Action) -> bool {
        self.0.iter().any(|rule| rule.action == *action)
    }

    pub fn effect(&self, action: &Action, role: Role) -> Option<Effect> {
        self.0.iter().find(|rule| rule.action == *action).map(|rule| by_rule(role, rule))
    }

    /// The terrain and the slow ground. A later rule beats an earlier one.
    pub fn ground(&self) -> (Option<Effect>, Option<Effect>) {
        let (mut last_terrain, mut last_speed) = (None, None);
        for rule in &self.0 {
            if let Action::Ground { terrain, speed } = &rule.action {
                last_terrain = terrain.clone().map(|terrain| by_rule(Role::Terrain(terrain), rule)).or(last_terrain);
                last_speed = speed.map(|factor| by_rule(Role::Slow(factor), rule)).or(last_speed);
            }
        }
        (last_terrain, last_speed)
    }
}

fn by_rule(role: Role, rule: &Rule) -> Effect {
    Effect::new(role, format!("config, line {}", rule.line))
}

pub(super) fn selects(selector: &Selector, thing: Thing) -> Result<bool, Diagnostic> {
    let layers = thing.layer.lineage.iter().map(|layer| &*layer.name).chain([&*thing.layer.path]);
    let tilesets = thing.tile.into_iter().flat_map(|tile| [&*tile.tileset.name, &*tile.notes.title]);
    let has_id = |tile: &Tile| selector.tiles.iter().any(|ids| ids.contains(&tile.id));
    let meets_the_rest = selector.is_object.is_none_or(|is_object| is_object == thing.object.is_some())
        && (selector.tiles.is_empty() || thing.tile.is_some_and(has_id))
        && selector.layers.allow(layers)
        && selector.names.allow(thing.object.map(|object| &*object.data.name))
        && selector.classes.allow([thing.class()])
        && selector.tilesets.allow(tilesets);
    match &selector.property {
        Some(name) if meets_the_rest => has_value(thing, name, &selector.values),
        _ => Ok(meets_the_rest),
    }
}

fn has_value(thing: Thing, name: &str, any_of: &[Expected]) -> Result<bool, Diagnostic> {
    let Some((owner, value)) = thing.sources().find_map(|source| Some((source.owner, source.get(name)?))) else {
        return Ok(false);
    };
    if any_of.is_empty() && !value.is_empty() {
        let help = "make it a bool, or give the config's rule a value, such as value = \"*\"";
        return Property { name, value }.flag().map_err(|error| thing.blame(owner, error.with_help(help)));
    }
    Ok(any_of.iter().any(|expected| match expected {
        Expected::Flag(expected) => flag(value) == Some(*expected),
        Expected::Number(expected) => value.parse() == Ok(*expected),
        Expected::Text(pattern) => pattern.allow([value]),
    }))
}
