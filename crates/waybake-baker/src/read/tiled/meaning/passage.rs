//! Doors and links.

use super::{
    effect::{Effect, Role},
    property::Property,
    thing::Thing,
};
use crate::diagnostic::Diagnostic;

pub(super) fn passage(thing: Thing) -> Result<Option<Effect>, Diagnostic> {
    let flag = |name, usual| {
        let nearest = thing.each(name).next();
        nearest.map_or(Ok(usual), |(owner, property)| property.flag().map_err(|error| thing.blame(owner, error)))
    };
    if thing.is_object_of("door") {
        return Ok(Some(Effect::new(Role::Door { is_open: flag("open", true)? }, "class door")));
    }
    if !thing.is_object_of("link") {
        return Ok(None);
    }
    let cost = thing
        .each("cost")
        .next()
        .map(|(owner, cost)| Property::positive(cost).map_err(|error| thing.blame(owner, error)));
    let role = Role::Link { cost: cost.transpose()?, is_one_way: flag("oneWay", false)?, is_open: flag("open", true)? };
    Ok(Some(Effect::new(role, "class link")))
}
