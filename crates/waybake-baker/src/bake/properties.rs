//! Writing down the custom properties of a level's zones, doors, links and markers.

use crate::{diagnostic::Diagnostic, level::Level};
use std::collections::BTreeMap;
use waybake::{
    Properties, PropertyValue,
    internal::{
        format::{LevelData, List, PropertiesData, StoredProperties, Text},
        ranges::DEEPEST_PROPERTY,
    },
};

/// `record` is the level's, and gives the order of its zones and doors.
pub fn records(level: &Level, record: &LevelData) -> Result<PropertiesData, Diagnostic> {
    let zone_parts = level.zones.iter().map(|(name, _, properties)| (name, properties));
    let door_parts = level.doors.iter().map(|door| (&door.name, &door.properties));
    Ok(PropertiesData {
        zones: stored(merged(record.zones.iter().map(|zone| &zone.name), zone_parts))?,
        doors: stored(merged(record.doors.iter().map(|door| &door.name), door_parts))?,
        links: stored(level.links.iter().map(|link| link.properties.clone()).collect())?,
        markers: stored(level.markers.iter().map(|marker| marker.properties.clone()).collect())?,
    })
}

/// For each of the `names`, the properties of all the parts that share it.
fn merged<'a>(
    names: impl Iterator<Item = &'a Text>,
    parts: impl Iterator<Item = (&'a String, &'a Properties)>,
) -> Vec<Properties> {
    let mut by_name: BTreeMap<&String, Vec<_>> = BTreeMap::new();
    for (name, properties) in parts {
        by_name.entry(name).or_default().extend(properties.iter().map(|(key, value)| (key, value.clone())));
    }
    names.map(|name| by_name.remove(&name.0).into_iter().flatten().collect()).collect()
}

fn stored(mut all: Vec<Properties>) -> Result<List<StoredProperties>, Diagnostic> {
    if let Some((name, _)) = all.iter().flat_map(Properties::iter).find(|(_, value)| !fits(value, DEEPEST_PROPERTY)) {
        let message = format!("it has more than {DEEPEST_PROPERTY} lists and classes within each other");
        return Err(Diagnostic::new(message).in_place(&*format!("property {name:?}")));
    }
    while all.last().is_some_and(Properties::is_empty) {
        all.pop();
    }
    Ok(all.into_iter().map(StoredProperties).collect())
}

/// Whether it has no more than `levels` of lists and classes.
fn fits(value: &PropertyValue, levels: usize) -> bool {
    match value {
        PropertyValue::List(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
        PropertyValue::Class(members) => levels > 0 && members.iter().all(|(_, member)| fits(member, levels - 1)),
        _ => true,
    }
}
