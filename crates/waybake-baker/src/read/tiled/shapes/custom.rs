//! The custom properties that a marker, a door, a link or a zone takes into the game.

use super::scene::Scene;
use crate::{
    diagnostic::Diagnostic,
    read::{
        quotas::Budget,
        tiled::{
            document::{Members, Value},
            meaning::{Owner, Thing},
        },
    },
};
use waybake::{Properties, PropertyValue};

/// Those that Tiled shows for the thing: its own, over its tile's, over the defaults of its class.
pub(super) fn properties_of(thing: Thing, scene: &Scene, budget: &mut Budget) -> Result<Properties, Diagnostic> {
    let nearest_first: Vec<_> = thing.sources().take_while(|source| source.owner <= Owner::Tile).collect();
    budget.spend(nearest_first.iter().map(|source| source.members.weight()).sum())?;
    Ok(nearest_first.iter().rev().flat_map(|source| converted_members(source.members, scene)).collect())
}

fn converted_members<'m>(members: &'m Members, scene: &Scene) -> impl Iterator<Item = (&'m str, PropertyValue)> {
    members.iter().filter_map(move |member| Some((&*member.name, converted(&member.value, scene)?)))
}

/// `None` for a reference to no object.
fn converted(value: &Value, scene: &Scene) -> Option<PropertyValue> {
    Some(match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.clone().into(),
        Value::Object(id) => scene.name_of(*id)?.into(),
        Value::Enum { stored, names, .. } => converted(names.as_ref().unwrap_or(stored), scene)?,
        Value::List(items) => PropertyValue::List(items.iter().filter_map(|item| converted(item, scene)).collect()),
        Value::Class { members, .. } => PropertyValue::Class(converted_members(members, scene).collect()),
    })
}
