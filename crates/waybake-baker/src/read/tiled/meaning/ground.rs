//! Terrain, slow ground and zones, as properties and classes mark them.

use super::{
    effect::{Effect, Role},
    property::Property,
    thing::{Owner, Source, Thing},
};
use crate::{diagnostic::Diagnostic, level::Terrain};

const COSTS: [&str; 3] = ["moveCost", "terrainCost", "cost"];
const WATER: &str = "water";
/// The zone that `isHidden` puts a thing in, unless it is an object with a name.
const HIDDEN: &str = "hidden";
/// The factor on speed that `isSlow` stands for.
const SLOW: f64 = 0.5;

pub(super) fn terrain(thing: Thing) -> Result<Option<Effect>, Diagnostic> {
    let mut name = None;
    for source in thing.sources() {
        let is_water = source.property("isWater").map(Property::flag).transpose();
        if is_water.map_err(|error| thing.blame(source.owner, error))? == Some(true)
            && !is_overridden(thing, source, "isWater")
        {
            return Ok(Some(Effect::new(Role::Terrain(Terrain::blocked().named(WATER)), "isWater")));
        }
        name = source.property("terrain").filter(|_| marks_ground(thing, source));
        if name.is_some() {
            break;
        }
    }
    let cost = nearest(thing, &COSTS).map(|(owner, cost)| {
        cost.positive().map_err(|error| thing.blame(owner, error)).map(|value| (cost.name, value))
    });
    let cost = cost.transpose()?;
    let rules =
        [name.map(|name| format!("terrain = {}", name.value)), cost.map(|(name, value)| format!("{name} = {value}"))];
    let terrain =
        Terrain { name: name.map(|name| name.value.to_owned()), cost: Some(cost.map_or(1.0, |(_, value)| value)) };
    let rule = rules.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Ok((!rule.is_empty()).then(|| Effect::new(Role::Terrain(terrain), rule)))
}

pub(super) fn slow_ground(thing: Thing) -> Result<Option<Effect>, Diagnostic> {
    for source in thing.sources().filter(|source| marks_ground(thing, *source)) {
        let blame = |error| thing.blame(source.owner, error);
        let factor = source.property("speed").map(Property::positive).transpose().map_err(blame)?;
        let is_slow = source.property("isSlow").map(Property::flag).transpose().map_err(blame)? == Some(true);
        match factor {
            Some(factor) if factor != 1.0 || !is_slow => {
                return Ok(Some(Effect::new(Role::Slow(factor), format!("speed = {factor}"))));
            }
            _ if is_slow && !is_overridden(thing, source, "isSlow") => {
                return Ok(Some(Effect::new(Role::Slow(SLOW), "isSlow")));
            }
            _ => {}
        }
    }
    Ok(None)
}

pub(super) fn zone(thing: Thing) -> Result<Option<Effect>, Diagnostic> {
    if thing.is_object_of("zone") {
        return Ok(Some(Effect::new(Role::Zone(thing.name_or("zone")), "class zone")));
    }
    for (owner, property) in thing.each("isHidden") {
        if property.flag().map_err(|error| thing.blame(owner, error))? {
            let name = Some(thing.name()).filter(|name| !name.is_empty()).unwrap_or(HIDDEN);
            return Ok(Some(Effect::new(Role::Zone(name.to_owned()), "isHidden")));
        }
    }
    Ok(None)
}

/// What is probably a mistake in an object that has these effects.
pub(crate) fn doubt(thing: Thing, effects: &[Effect]) -> Option<Diagnostic> {
    let has_none = effects.iter().all(|effect| effect.role == Role::Marker);
    let warning = match unheeded(thing).filter(|_| has_none) {
        Some(name) => {
            Diagnostic::new(format!("{name} does nothing on this object")).with_help("give it the class terrain")
        }
        None if has_none && thing.is_object_of("terrain") => Diagnostic::new("this terrain changes nothing")
            .with_help("give it a property such as moveCost, terrain or speed"),
        None => return None,
    };
    Some(warning)
}

/// A property that surely speaks of the ground, on an object whose class keeps it from counting.
fn unheeded(thing: Thing) -> Option<&'static str> {
    let own = thing.sources().next().filter(|source| !marks_ground(thing, *source))?;
    ["moveCost", "terrainCost", "isSlow"].into_iter().find(|name| own.property(name).is_some())
}

/// The `cost` of a potion and the `speed` of a goblin are not the ground's.
fn marks_ground(thing: Thing, source: Source) -> bool {
    source.owner != Owner::Object || thing.is_object_of("terrain")
}

/// Whether this is a tile's property, and its object has one of that name.
fn is_overridden(thing: Thing, source: Source, name: &'static str) -> bool {
    source.owner == Owner::Tile && thing.each(name).next().is_some_and(|(owner, _)| owner == Owner::Object)
}

fn nearest<'t>(thing: Thing<'t>, names: &[&'static str]) -> Option<(Owner, Property<'t>)> {
    let mut sources = thing.sources().filter(|source| marks_ground(thing, *source));
    sources.find_map(|source| Some((source.owner, names.iter().find_map(|name| source.property(name))?)))
}
