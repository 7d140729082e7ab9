//! Doors and links.

use super::{
    effect::{Effect, Role},
    exit::floor_named_by,
    ground::positive,
    selection::Selected,
    thing::{Owner, Thing},
};
use crate::{
    diagnostic::Diagnostic,
    read::{config::Action, tiled::document::Value},
};

const START_NAMES: [&str; 2] = ["from", "start"];
const END_NAMES: [&str; 4] = ["to", "end", "target", "destination"];

/// `would_block` says whether the thing is solid if it is no door. Such a door starts closed unless it is said to be
/// open, so that naming a door opens no wall. An object that has the class itself is drawn to be walked through.
pub(super) fn door(
    thing: Thing,
    selected: &Selected,
    would_block: bool,
    doubts: &mut Vec<Diagnostic>,
) -> Option<Effect> {
    let rule = selected.0.iter().rev().find_map(|rule| match &rule.action {
        Action::Door { name, is_open } => Some((name.clone(), *is_open, &*rule.origin)),
        _ => None,
    });
    let nearest_class = thing.sources().map(|source| source.class).find(|class| !class.is_empty());
    let by_class = nearest_class.is_some_and(|class| class.eq_ignore_ascii_case("door"));
    let (name, is_open, why) = rule.or(by_class.then_some((None, None, "class door")))?;
    let is_open = is_open.or_else(|| flag(thing, "open", doubts)).unwrap_or(thing.is_shape_of("door") || !would_block);
    Some(Effect::new(Role::Door { name, is_open }, why))
}

pub(super) fn link(thing: Thing, has_floors: bool, doubts: &mut Vec<Diagnostic>) -> Result<Option<Effect>, Diagnostic> {
    if !thing.is_shape_of("link") {
        return Ok(None);
    }
    let cost = thing.property("cost");
    let role = Role::Link {
        cost: cost.map_or(Ok(None), |cost| positive(thing, cost, doubts))?,
        is_one_way: flag(thing, "oneWay", doubts).unwrap_or(false),
        is_open: flag(thing, "open", doubts).unwrap_or(true),
        to_floor: floor_named_by(thing).filter(|_| has_floors),
    };
    Ok(Some(Effect::new(role, "class link")))
}

/// The ids of the objects that a link names as its start and its end. A lone reference is the end, whatever its name.
pub(crate) fn link_references(thing: Thing) -> [Option<u32>; 2] {
    let id = |value: &Value| if let Value::Object(id @ 1..) = *value { Some(id) } else { None };
    let named = |names: &[&str]| names.iter().find_map(|name| id(thing.property(name)?.value));
    let start = named(&START_NAMES);
    let own = thing.sources().filter(|source| source.owner == Owner::Object).flat_map(|source| source.members.iter());
    let others: Vec<_> = own.filter_map(|member| id(&member.value)).filter(|&other| Some(other) != start).collect();
    [start, named(&END_NAMES).or(others.first().copied().filter(|_| others.len() == 1))]
}

fn flag(thing: Thing, name: &str, doubts: &mut Vec<Diagnostic>) -> Option<bool> {
    thing.flag(thing.property(name)?, doubts)
}
